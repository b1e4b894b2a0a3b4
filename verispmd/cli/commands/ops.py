"""`verispmd ops`."""

from __future__ import annotations

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "wanted",
        nargs="*",
        metavar="OP|CALL|PATTERN",
        help="an op to show, a call such as 'softmax([a,b,c] R, 1)', or text or a glob to search for",
    )
    parser.add_argument(
        "--traced", action="store_true", help="also list the ATen ops that PyTorch has a decomposition for"
    )


def run(args: argparse.Namespace) -> int:
    from verispmd.cli.output import write_json
    from verispmd.report.ops import describe_ops, op_text

    for description in describe_ops(args.wanted, traced=args.traced):
        if args.json:
            write_json(description, args)
        else:
            print(op_text(description))
    return 0
