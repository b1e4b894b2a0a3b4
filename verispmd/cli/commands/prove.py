"""`verispmd prove`."""

from __future__ import annotations

import argparse

from verispmd.cli.options import REPORTING, RUNNING, add_options
from verispmd.rules.bounds import Bounds


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "targets",
        nargs="*",
        metavar="TARGET",
        help="a .py file, FILE::RULE, a folder, a module or a built-in rule (default: all built-in rules)",
    )
    limits = {
        "max_rank": "the highest rank of a tensor",
        "max_mesh_axes": "the most axes of a mesh",
        "max_tensors": "the most tensors in a list",
    }
    for name, purpose in limits.items():
        parser.add_argument(
            f"--{name.replace('_', '-')}",
            type=int,
            default=getattr(Bounds, name),
            metavar="N",
            help=f"{purpose} (default: %(default)s)",
        )
    parser.add_argument("--co-shard", action="store_true", help="also give several mesh axes on one dim")
    parser.add_argument(
        "--exhaustive", action="store_true", help="never sample, however many calls there are"
    )
    add_options(parser, *RUNNING, *REPORTING)


def run(args: argparse.Namespace) -> int:
    from verispmd.cli.output import present, show_status
    from verispmd.rules.loading import load_rules
    from verispmd.rules.proving import prove_rules

    bounds = Bounds(args.max_rank, args.max_mesh_axes, args.max_tensors, args.co_shard, args.exhaustive)
    rules = load_rules(args.targets)
    results = prove_rules(
        rules,
        bounds,
        jobs=args.jobs,
        scheduler=args.scheduler,
        keep_proofs=args.proofs is not None,
        report=lambda text: show_status(text, args),
    )
    return present(results, args, total=len(rules))
