"""What running a claim showed."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias

from verispmd.core.result import Counterexample, Reason

Observed: TypeAlias = Literal["match", "mismatch", "skipped"]
Hazard: TypeAlias = Literal["loses-accuracy", "overflows"]


@dataclass(frozen=True)
class Observation:
    observed: Observed
    message: str
    reason: Reason | None = None  # of a mismatch
    counterexample: Counterexample | None = None  # of a mismatch, if it is small enough to read
    hazard: Hazard | None = None  # of a match: what rounding does to it in the dtype that was run
    notes: tuple[str, ...] = ()  # where the run differs from what was asked
    failed: bool = False  # it was skipped because a process raised, hung or died


class CannotRun(Exception):
    """The claim has to be skipped, for the reason given."""


class Rejects(CannotRun):
    """The unsharded kernel takes none of the inputs tried."""


class OutOfMemory(Exception):
    """A smaller case may fit."""


def describe(error: BaseException) -> str:
    """The first line of what a kernel raised."""
    lines = str(error).strip().splitlines()
    return f"{type(error).__name__}: {lines[0][:200]}" if lines else type(error).__name__


def is_out_of_memory(error: BaseException) -> bool:
    """Only CUDA's allocator has an exception class of its own."""
    text = str(error)
    return isinstance(error, MemoryError) or "out of memory" in text or "can't allocate memory" in text
