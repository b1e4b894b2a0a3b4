"""`verispmd infer`."""

from __future__ import annotations

import argparse

from verispmd.cli.options import add_options, positive_integer


def _numbers(text: str) -> tuple[float, ...]:
    try:
        return tuple(map(float, text.split(",")))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number, or one for each mesh axis") from None


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sources",
        nargs="+",
        metavar="FILE|-|CLAIM",
        help='claims that need no outputs, as in "matmul([64,32] S(1), [32,16] R) on 4"',
    )
    parser.add_argument("--limit", type=positive_integer, metavar="N", help="list only the N cheapest ways")
    parser.add_argument("--backward", action="store_true", help="count the backward pass too")
    for flag, metavar, purpose in (
        ("--latency", "SECONDS[,...]", "of one hop, for all mesh axes or for each (default: 5e-6)"),
        ("--bandwidth", "BYTES[,...]", "a second, for all mesh axes or for each (default: 1e11)"),
    ):
        parser.add_argument(flag, type=_numbers, metavar=metavar, help=purpose)
    parser.add_argument("--flops", type=float, metavar="N", help="of one device, a second (default: 1e14)")
    add_options(parser, "op", "mesh", "no-cache")


def run(args: argparse.Namespace) -> int:
    from verispmd.cli.output import present
    from verispmd.discovery.cost import CostModel
    from verispmd.discovery.infer import infer
    from verispmd.report.strategies import WayPrinter

    rates = {name: getattr(args, name) for name in ("latency", "bandwidth", "flops")}
    model = CostModel(backward=args.backward, **{name: x for name, x in rates.items() if x is not None})
    ways = infer(*args.sources, op=args.op, mesh=args.mesh, model=model, limit=args.limit)
    return present(ways, args, render=WayPrinter())
