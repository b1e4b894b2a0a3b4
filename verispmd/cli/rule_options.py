"""The flags that `prove` and `audit` share: which calls a rule is asked, and which op it is for."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from verispmd.calls.bounds import Bounds
from verispmd.cli.options import add_options

if TYPE_CHECKING:
    from verispmd.verify.examination import Options

_LIMITS = {
    "max_rank": "the highest rank of a tensor",
    "max_mesh_axes": "the most axes of a mesh",
    "max_tensors": "the most tensors in a list",
}


def _binding(text: str) -> tuple[str, str]:
    function, _, op = (part.strip() for part in text.partition("="))
    if not (function and op):
        raise argparse.ArgumentTypeError(f"{text!r} is not FUNCTION=OP, as in FlipInferSpmd=flip")
    return function, op


def add_rule_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    for name, purpose in _LIMITS.items():
        flag = f"--{name.replace('_', '-')}"
        add(
            flag,
            type=int,
            default=getattr(Bounds, name),
            metavar="N",
            help=f"{purpose} (default: %(default)s)",
        )
    add("--co-shard", action="store_true", help="also give several mesh axes on one dim")
    add("--exhaustive", action="store_true", help="ask every layout, however long it takes")
    add_options(parser, "call")
    add(
        "--bind",
        type=_binding,
        action="append",
        default=[],
        metavar="FUNCTION=OP",
        help="the op of a C++ rule whose name does not tell; may be repeated",
    )


def rule_options(args: argparse.Namespace) -> Options:
    from verispmd.verify.examination import Options

    bounds = Bounds(args.max_rank, args.max_mesh_axes, args.max_tensors, args.co_shard, args.exhaustive)
    seed = getattr(args, "seed", 0)
    return Options(bounds, tuple(args.call), seed, keep_proofs=args.proofs is not None, jobs=args.jobs)
