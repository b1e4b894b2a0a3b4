"""Decides claims, in the order in which they come."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import replace

from verispmd.core.result import Result
from verispmd.formats.claim_files import Entry
from verispmd.run import cache
from verispmd.run.pool import WorkerFailure, map_ordered
from verispmd.semantics import registry

# The solver stops at its own limits, which do not depend on the clock. This one is for an op that loops.
CLAIM_TIMEOUT = 300


def check_entries(
    entries: Iterable[Entry | Result], *, jobs: int | None = None, scheduler: str | None = None
) -> Iterator[Result]:
    work, asked = itertools.tee(entries)
    outcomes = map_ordered(
        _decide,
        work,
        jobs=jobs,
        scheduler=scheduler,
        timeout=CLAIM_TIMEOUT,
        trusted=not registry.loaded_targets(),
    )
    for outcome, entry in zip(outcomes, asked, strict=True):
        if isinstance(entry, Result):
            yield entry
        else:
            yield _placed(
                _undecided(entry, outcome) if isinstance(outcome, WorkerFailure) else outcome, entry
            )


def _decide(entry: Entry | Result) -> Result:
    return entry if isinstance(entry, Result) else cache.decide(entry.claim)


def _undecided(entry: Entry, failure: WorkerFailure) -> Result:
    claim, message = entry.claim, f"the process that was deciding it {failure.message}"
    return Result(claim.id or "", claim.op, "unknown", message, claim, expect=claim.expect)


def _placed(result: Result, entry: Entry) -> Result:
    if result.verdict == "error" and entry.location:
        result = replace(result, message=f"{entry.location}: {result.message}")
    return replace(result, location=entry.location)
