"""`verispmd check`."""

from __future__ import annotations

import argparse

from verispmd.cli.options import CLAIM_DEFAULTS, REPORTING, RUNNING, add_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sources", nargs="+", metavar="FILE|-|CLAIM", help="a claim file, stdin, or one claim"
    )
    add_options(parser, *CLAIM_DEFAULTS, *RUNNING, *REPORTING)


def run(args: argparse.Namespace) -> int:
    from verispmd.checking import check_entries
    from verispmd.cli.output import present
    from verispmd.run.inputs import read_inputs

    entries = read_inputs(args.sources, op=args.op, mesh=args.mesh, split=args.split)
    return present(check_entries(entries, jobs=args.jobs, scheduler=args.scheduler), args)
