"""`verispmd prove`."""

from __future__ import annotations

import argparse

from verispmd.cli.options import REPORTING, RUNNING, add_options
from verispmd.cli.rule_options import add_rule_options, rule_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "targets",
        nargs="*",
        metavar="TARGET",
        help="a .py or .cc file, FILE::RULE, a folder, a module or a built-in rule (default: all of those)",
    )
    add_rule_options(parser)
    add_options(parser, *RUNNING, *REPORTING)


def run(args: argparse.Namespace) -> int:
    from verispmd.cli.output import present, show_status
    from verispmd.frameworks.loading import load_targets
    from verispmd.proving import prove_targets

    options, targets = rule_options(args), load_targets(args.targets, dict(args.bind))
    results = prove_targets(
        targets, options, scheduler=args.scheduler, report=lambda text: show_status(text, args)
    )
    return present(results, args, total=len(targets))
