"""`verispmd check`."""

from __future__ import annotations

import argparse

from verispmd.cli.options import REPORTING, RUNNING, add_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sources", nargs="+", metavar="FILE|-|CLAIM", help="a claim file, stdin, or one claim"
    )
    add_options(parser, *RUNNING, *REPORTING)


def run(args: argparse.Namespace) -> int:
    from verispmd.cli.output import present
    from verispmd.core.claim_files import read_claims
    from verispmd.run.checking import check_entries

    entries = (entry for source in args.sources for entry in read_claims(source))
    return present(check_entries(entries, jobs=args.jobs, scheduler=args.scheduler), args)
