"""`verispmd audit`."""

from __future__ import annotations

import argparse
import os

from verispmd.cli.options import REPORTING, RUNNING, add_options
from verispmd.cli.rule_options import add_rule_options, rule_options


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("framework", metavar="paddle|dtensor", help="whose installed rules to audit")
    parser.add_argument(
        "--op", type=_names, action="extend", metavar="NAME,...", help="only these ops (default: all)"
    )
    parser.add_argument(
        "--rules",
        action="append",
        default=[],
        metavar="FILE|MODULE",
        help="your own register_sharding or C++ rules; without --op only those are audited; may be repeated",
    )
    add_rule_options(parser)
    parser.add_argument(
        "--seed", type=int, default=0, metavar="N", help="of the sampled layouts (default: 0)"
    )
    add_options(parser, *RUNNING, *REPORTING)


def run(args: argparse.Namespace) -> int:
    os.environ.setdefault("TORCH_CPP_LOG_LEVEL", "ERROR")
    from verispmd.cli.output import present
    from verispmd.proving import audit
    from verispmd.report.audit import TextReport

    results = audit(
        args.framework,
        args.op,
        rule_options(args),
        rules=args.rules,
        bind=dict(args.bind),
        scheduler=args.scheduler,
    )
    if args.json:
        return present(results, args)
    report = TextReport()
    return present(report.abridged(results), args, render=report.render, closing=report.closing)
