"""What is run for one verdict, and whether what it showed agrees with that verdict."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from verispmd.core.claim import Claim
from verispmd.core.result import Result
from verispmd.gpu_check.observation import Observation


class Job(NamedTuple):
    result: Result
    strategies: tuple[Claim, ...] = ()  # for a rule: claims that it answers, in place of `result.claim`
    unsampled: int = 0  # how many more it answers
    # For a program or a plan: what runs it on processes of its own, given the device and a time limit.
    program: Callable[[str, float], Observation] | None = None


def cross_checked(job: Job, seen: Observation, environment: dict[str, Any]) -> Result:
    """The verdict, unchanged, with the observation in its `details`."""
    result = job.result
    expected = {"proved": "match", "refuted": "mismatch"}.get(result.verdict)
    optional = {
        "agrees": seen.observed == expected if expected and seen.observed != "skipped" else None,
        "hazard": seen.hazard,
        "notes": list(seen.notes) or None,
        "failed": seen.failed or None,
    }
    details = {
        **result.details,
        "observed": seen.observed,
        "observation": seen.message,
        **{name: value for name, value in optional.items() if value is not None},
        **environment,
    }
    return replace(result, counterexample=result.counterexample or seen.counterexample, details=details)


def status_of(result: Result) -> int:
    """The exit status that one cross-checked result alone would give."""
    if result.verdict == "error" or result.details.get("failed"):
        return 2
    if result.verdict == "unknown":
        return 1 if (result.expect, result.details["observed"]) == ("valid", "mismatch") else 3
    return int(result.details.get("agrees") is False)
