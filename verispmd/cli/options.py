"""The flags that several commands share."""

from __future__ import annotations

import argparse
from typing import Any


def positive_integer(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def _switch(purpose: str) -> dict[str, Any]:
    return {"action": "store_true", "help": purpose}


def _value(metavar: str, purpose: str, **more: Any) -> dict[str, Any]:
    return {"metavar": metavar, "help": purpose, **more}


_OPTIONS = {
    "json": _switch("print one JSON object a line, and nothing else"),
    "ops": _value("FILE|MODULE", "load your own ops; may be repeated", action="append", default=[]),
    "op": _value("OP", "the op of one-line claims that name none"),
    "mesh": _value("SIZES", "their mesh, such as 4, 2x2 or p,q (default: any size)"),
    "split": {
        "choices": ("any", "nonempty", "even"),
        "help": "what they may assume of shards (default: any)",
    },
    "call": _value(
        "'OP(...)'",
        "only this call of the op, such as 'aten.mm([m,k], [k,n])'; may be repeated",
        action="append",
        default=[],
    ),
    "jobs": _value("N", "the number of processes (default: one per core)", type=positive_integer),
    "no-cache": _switch("neither read nor write the cache"),
    "scheduler": _value("ADDRESS", "run on the Dask cluster at this address"),
    "quiet": _switch("leave out the results that pass"),
    "strict": _switch("count a proof whose scope is only sampled as unknown"),
    "explain": _switch("show each verdict as a derivation, primitive by primitive"),
    "proofs": _value("DIR", "store the proofs as SMT-LIB, for `verispmd recheck`"),
    "emit-tests": _value("DIR", "write a pytest file for each distinct fault"),
    "baseline": _value("FILE", "known findings, which do not fail the run"),
    "update-baseline": _switch("record this run's findings in the --baseline file"),
    "html": _value("FILE", "write a self-contained HTML report"),
    "markdown": _value("FILE", "write a Markdown summary for a pull request"),
    "github": _switch("print GitHub annotations, and add the summary to the job's page"),
}
CLAIM_DEFAULTS = ("op", "mesh", "split")
RUNNING = ("jobs", "no-cache", "scheduler")
REPORTING = (
    "quiet", "strict", "explain", "proofs", "emit-tests", "baseline", "update-baseline", "html", "markdown",
    "github",
)  # fmt: skip


def add_options(parser: argparse.ArgumentParser, *names: str) -> None:
    """Adds flags by name, without their dashes. The frame adds `json` and `ops` to every command."""
    for name in names:
        parser.add_argument(f"--{name}", **_OPTIONS[name])
