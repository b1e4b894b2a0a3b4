"""`verispmd gpu-check`."""

from __future__ import annotations

import argparse
import sys

from verispmd.cli.options import CLAIM_DEFAULTS, add_options, positive_integer
from verispmd.gpu_check.settings import DTYPES, MAX_STRATEGIES, TIMEOUT, Settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("sources", nargs="+", metavar="FILE|TARGET", help="claims, exported verdicts, or rules as for prove")
    add("--device", choices=("cuda", "cpu"), help="default: CUDA if there is a GPU")
    add("--dtype", default="float32", help=f"one of {', '.join(DTYPES)} (default: %(default)s)")
    add("--nproc", type=positive_integer, metavar="N", help="one process per device, with real collectives")
    add("--seed", type=int, default=0, help="of the inputs (default: %(default)s)")
    add(
        "--timeout",
        type=positive_integer,
        default=TIMEOUT,
        metavar="SECONDS",
        help="for one claim, or one collective (default: %(default)s)",
    )
    add(
        "--max-strategies",
        type=positive_integer,
        default=MAX_STRATEGIES,
        metavar="N",
        help="how many of a rule's strategies are run (default: %(default)s)",
    )
    add("--export", metavar="FILE", help="run nothing, and write the claims with their verdicts")
    add_options(parser, *CLAIM_DEFAULTS, "jobs", "no-cache", "quiet")


def run(args: argparse.Namespace) -> int:
    from verispmd import cross_checking
    from verispmd.cli.output import present
    from verispmd.gpu_check import export, machine
    from verispmd.gpu_check.jobs import Job, status_of
    from verispmd.gpu_check.launch import find_launch
    from verispmd.report.observations import Tally

    def gather_jobs() -> list[Job]:
        options = {name: getattr(args, name) for name in (*CLAIM_DEFAULTS, "max_strategies", "seed")}
        return cross_checking.gather_jobs(args.sources, workers=args.jobs, **options)

    if args.export:
        export.check_destination(args.export)
        return export.write_jobs(gather_jobs(), args.export)
    launch = find_launch(args.nproc)
    settings = machine.with_device(Settings(args.device, args.dtype, args.seed, realistic=True), launch)
    if launch and not launch.leads:
        cross_checking.follow(args.sources, settings, launch, args.timeout)
        return 0

    from verispmd.gpu_check.running import run_jobs

    jobs, tally = gather_jobs(), Tally(alarms_to_stderr=args.json)
    results = tally.counting(run_jobs(jobs, settings, launch, args.timeout, args.jobs))
    status = present(
        results, args, status=status_of, render=tally.text, closing=tally.closing, total=len(jobs)
    )
    if status or tally.ran_any:
        return status
    print("verispmd: everything was skipped, which is no pass", file=sys.stderr)
    return 3
