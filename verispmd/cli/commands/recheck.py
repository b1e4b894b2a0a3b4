"""`verispmd recheck`."""

from __future__ import annotations

import argparse

from verispmd.cli.options import add_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("directory", nargs="?", metavar="DIR", help="stored proofs (default: proofs)")
    parser.add_argument(
        "--cvc5", action=argparse.BooleanOptionalAction, help="ask cvc5 too (default: if it is installed)"
    )
    add_options(parser, "jobs")


def run(args: argparse.Namespace) -> int:
    from verispmd.cli.output import present
    from verispmd.stored_proofs import recheck

    return present(recheck(args.directory, cvc5=args.cvc5, jobs=args.jobs), args)
