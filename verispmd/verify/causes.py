"""Sorts a rule's failures by cause.

A failure has circumstances, such as a partial input or an empty shard. One that has all the circumstances
of a simpler failure of its kind is put down to the same cause.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from verispmd.calls.drawing import LegalCall
from verispmd.calls.traits import Trait
from verispmd.calls.values import shapes_of
from verispmd.core.claim import Claim, Placed, placed_tensors
from verispmd.core.placement import Placement
from verispmd.core.result import FINDING_KINDS
from verispmd.core.splits import meets
from verispmd.verify.adapter import Answer
from verispmd.verify.judge import Judgement

_RARE = 0.75
_SEVERAL_AXES = ("two mesh axes", "a third mesh axis")
_EMPTY, _UNEVEN = "an empty shard", "uneven shards"


class Failure(NamedTuple):
    call: LegalCall
    question: Claim
    answer: Answer | None  # None if the rule raised or crashed
    judgement: Judgement
    place: str = ""  # where it raised
    stage: int = 0  # of the questions; a later stage adds causes, and renames none that baselines hold
    is_smallest: bool = False  # its sizes were solved for, so there is nothing to shrink

    @property
    def kind(self) -> str:
        assert self.judgement.reason is not None
        return FINDING_KINDS[self.judgement.reason]

    @property
    def claim(self) -> Claim:
        return self.question if self.answer is None else self.answer.claim

    @property
    def size(self) -> tuple[int, ...]:
        """Smaller is easier to check by eye and to reproduce. A tensor without entries convinces nobody."""
        shapes = shapes_of(self.call.arguments)
        moved = self.question.inputs != self.claim.inputs
        devices = math.prod(n for n in self.claim.mesh if isinstance(n, int))
        entries = sum(math.prod(shape) + len(shape) for shape in shapes)
        unusual = sum(p.op not in (None, "sum") for p in _placements(self.claim))
        wrong_shape = self.judgement.reason == "shape"
        return (
            moved,
            any(0 in shape for shape in shapes),
            devices,
            wrong_shape,
            entries,
            self.call.changes,
            unusual,
        )

    @property
    def circumstances(self) -> frozenset[str]:
        if self.answer is None:
            return frozenset([self.place])
        found = set(_SEVERAL_AXES[: len(self.claim.mesh) - 1])
        if self.answer.mechanism:
            found.add(self.answer.mechanism)
        if self.judgement.reason != "ill-formed":
            found.update(_layout_circumstances(self.claim, self.call))
        if self.judgement.reason == "kernel" and _EMPTY in found:
            return frozenset((_EMPTY, _UNEVEN))
        return frozenset(found)


def _placements(claim: Claim) -> Iterator[Placement]:
    for x in claim.inputs:
        yield from x.layout.placements or ()


def _layout_circumstances(claim: Claim, call: LegalCall) -> Iterator[str]:
    tensors = placed_tensors(claim, call.outputs)
    inputs, outputs = tensors[: len(claim.inputs)], tensors[len(claim.inputs) :]
    for x, spread in inputs:
        for placement in spread.placements:
            if placement.dim is not None:
                yield from ["a sharded input"] + ["a strided shard"] * (placement.pieces > 1)
            elif placement.op is not None and not placement.startswith("P("):
                yield f"a {placement.partition('(')[0]} input"
            elif placement.op is not None:
                yield "a partial input of bools" if x.dtype == "bool" else "a partial input"
    if _partial_axes(outputs) - _partial_axes(inputs):
        yield "a partial output"
    if not meets("even", inputs, claim.mesh):
        yield _UNEVEN
    if not meets("nonempty", inputs, claim.mesh):
        yield from (_UNEVEN, _EMPTY)
    if any(0 in x.shape for x, _ in inputs):
        yield "a tensor without entries"


def _partial_axes(tensors: Placed) -> set[int]:
    return {axis for _, spread in tensors for axis in spread.partial}


class Cause(NamedTuple):
    kind: str
    circumstances: frozenset[str]
    failures: list[Failure]  # the simplest first

    @property
    def name(self) -> str:
        shown = self.circumstances - ({_UNEVEN} if _EMPTY in self.circumstances else set())
        return " and ".join(sorted(shown)) or "one mesh axis"

    def explains(self, failure: Failure, circumstances: frozenset[str]) -> bool:
        """A layout that gives wrong results at some sizes often makes the kernel raise at others."""
        if not self.circumstances <= circumstances:
            return False
        if (self.kind, failure.kind) == (FINDING_KINDS["value"], FINDING_KINDS["kernel"]):
            return _EMPTY not in circumstances
        if failure.judgement.reason == "value" and circumstances != self.circumstances:
            # A wrong shape in a corner must not hide a wrong value elsewhere.
            return any(other.judgement.reason == "value" for other in self.failures)
        return failure.kind == self.kind

    def is_shown_by(self, failure: Failure) -> bool:
        return failure.kind == self.kind and failure.circumstances == self.circumstances

    def triggers(self, calls: Sequence[LegalCall]) -> list[Trait]:
        """What the arguments of every failing call have in common, unless nearly all calls have it."""
        shared = frozenset.intersection(*(failure.call.traits for failure in self.failures))
        if len({failure.call.claim for failure in self.failures}) < 2:
            return []
        counts = {trait: sum(trait in call.traits for call in calls) for trait in shared if trait.telling}
        rare = (trait for trait, count in counts.items() if count <= _RARE * len(calls))
        # Within an argument, the rarest trait implies the others more often than not.
        ordered = sorted(rare, key=lambda trait: (counts[trait], len(trait.predicate), trait), reverse=True)
        return sorted({trait.parameter: trait for trait in ordered}.values())


def causes_of(failures: Iterable[Failure]) -> list[Cause]:
    order = list(FINDING_KINDS.values())
    described = [(failure, failure.circumstances) for failure in failures]
    described.sort(key=lambda pair: (pair[0].stage, order.index(pair[0].kind), len(pair[1]), pair[0].size))
    causes: list[Cause] = []
    for failure, circumstances in described:
        known = next((cause for cause in causes if cause.explains(failure, circumstances)), None)
        if known is None:
            causes.append(Cause(failure.kind, circumstances, [failure]))
        else:
            known.failures.append(failure)
    return sorted(causes, key=lambda cause: order.index(cause.kind))
