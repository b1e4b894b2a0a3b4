"""`verispmd discover`."""

from __future__ import annotations

import argparse

from verispmd.calls.bounds import Bounds
from verispmd.cli.options import add_options
from verispmd.core.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="+", metavar="OP", help="an op, such as aten.mm.default")
    parser.add_argument(
        "--max-rank",
        type=int,
        choices=range(9),
        default=Bounds.max_rank,
        metavar="N",
        help="the highest rank (default: 3)",
    )
    parser.add_argument(
        "--all-arguments",
        action="store_true",
        help="also vary the dtypes, and the numbers that have a default",
    )
    parser.add_argument(
        "--as", dest="style", choices=("verispmd", "dtensor"), help="print a rule that offers the strategies"
    )
    parser.add_argument(
        "--split",
        choices=("any", "nonempty", "even"),
        default="any",
        help="what that rule may assume of shards (default: any)",
    )
    add_options(parser, "call", "jobs", "no-cache")


def run(args: argparse.Namespace) -> int:
    from verispmd.core.result import exit_status
    from verispmd.discovery.discover import discover, held_at_default
    from verispmd.formats.one_line.claims import is_call_of
    from verispmd.rules.rule import op_name
    from verispmd.semantics.lookup import find_op
    from verispmd.semantics.registry import is_built_in, is_derived

    if args.json and args.style:
        raise InputError("--as prints Python, so it does not go with --json")
    ops = [find_op(op_name(name)) for name in args.names]
    if args.style == "dtensor":  # DTensor knows an op by its overload
        ops = [
            find_op(f"{op.name}.default") if op.name.count(".") == 1 and not is_built_in(op.name) else op
            for op in ops
        ]
    if stray := [line for line in args.call if not any(is_call_of(line, op.name) for op in ops)]:
        raise InputError(f"the call {stray[0][:80]!r} is of none of these ops")
    options = {
        "max_rank": args.max_rank,
        "all_arguments": args.all_arguments,
        "jobs": args.jobs,
        "lines": args.call,
    }
    found = []
    for op in ops:
        short = args.style == "dtensor" and is_derived(op.name)  # a custom op gets the rule of an author
        found.append(
            (op, list(discover(op.name, all_spellings=bool(args.style), sums_only=short, **options)))
        )
        if args.json:
            from verispmd.report.json_lines import json_line

            print(
                "\n".join(json_line(result.to_json()) for result in found[-1][1]),
                file=args.stdout,
                flush=True,
            )
        elif not args.style:
            from verispmd.report.strategies import strategy_lines

            held = () if args.all_arguments else held_at_default(op)
            print("\n".join(strategy_lines(op, found[-1][1], held)), flush=True)
    if args.style:
        from verispmd.report.strategy_code import rule_source

        print(rule_source(args.style, found, args.split), end="")
    return exit_status(result.status for _, results in found for result in results)
