"""`verispmd prove`."""

from __future__ import annotations

import argparse
import sys

from verispmd.cli.options import REPORTING, RUNNING, add_options
from verispmd.cli.rule_options import add_rule_options, rule_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "targets",
        nargs="*",
        metavar="TARGET",
        help="a .py or .cc file, FILE::RULE, a folder, a module or a built-in rule (default: all of those)",
    )
    parser.add_argument(
        "--if-any",
        action="store_true",
        help="pass over files that hold no rule, without running those that mention none (for hooks)",
    )
    add_rule_options(parser)
    add_options(parser, *RUNNING, *REPORTING)


def run(args: argparse.Namespace) -> int:
    from verispmd.cli.output import present, show_status
    from verispmd.frameworks.loading import holds_rules, load_targets
    from verispmd.proving import prove_targets

    named = list(filter(holds_rules, args.targets)) if args.if_any else args.targets
    if args.targets and not named:
        print("verispmd: none of these files holds a rule", file=sys.stderr)
        return 0
    options, targets = rule_options(args), load_targets(named, dict(args.bind))
    results = prove_targets(
        targets, options, scheduler=args.scheduler, report=lambda text: show_status(text, args)
    )
    return present(results, args, total=len(targets))
