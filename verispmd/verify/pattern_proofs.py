"""Proves answers for all sizes of a listed call. Answers that say the same share one proof."""

from __future__ import annotations

import functools
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from verispmd import solver
from verispmd.calls.patterns import MESH_SYMBOLS, CallPattern
from verispmd.core.claim import Claim, Extent, Split, amended
from verispmd.core.layout import Distribution, Layout
from verispmd.core.placement import REPLICATE
from verispmd.core.result import Obligation, Proof
from verispmd.rules.answers import Layouts, layouts_of


@dataclass
class ProofCount:
    claims: int = 0
    obligations: dict[Obligation, None] = field(default_factory=dict)
    caveats: dict[str, None] = field(default_factory=dict)
    proved: dict[Claim, None] = field(default_factory=dict)  # kept with the obligations

    def add(self, other: ProofCount) -> None:
        self.claims += other.claims
        self.obligations |= other.obligations
        self.caveats |= other.caveats
        self.proved |= other.proved


class PatternProofs:
    """All its patterns come from one listing."""

    def __init__(self, split: Split, keep_proofs: bool) -> None:
        self._split, self._keep_proofs = split, keep_proofs
        self.count = ProofCount()
        self._proved: dict[Hashable, bool] = {}
        self._holding: dict[Hashable, bool] = {}
        self._too_wide: set[Hashable] = set()

    def counts(self, proof: Proof | None) -> bool:
        if proof is not None:
            self.count.claims += 1
            self.count.caveats |= dict.fromkeys(proof.caveats)
            if self._keep_proofs:
                self.count.obligations |= dict.fromkeys(proof.obligations)
                self.count.proved |= dict.fromkeys(proof.claims)
        return proof is not None

    def proves_all(self, pattern: CallPattern, claims: Iterable[Claim]) -> bool:
        """For claims that differ from the pattern's in layouts, mesh and conditions alone."""
        for claim in claims:
            key = _key(pattern, claim)
            if key not in self._proved:
                self._proved[key] = self._is_implied(pattern, claim) or self.counts(solver.prove(claim))
            if not self._proved[key]:
                return False
        return True

    def _is_implied(self, pattern: CallPattern, claim: Claim) -> bool:
        general = pattern.general
        if general is None or claim.assume != general.claim.assume:
            return False
        wider = replace(general.claim, mesh=claim.mesh, split=claim.split).with_layouts(*layouts_of(claim))
        # It often fails, as a rule may test the scalar, and the thorough attempt is then the costliest.
        key = _key(general, wider)
        if key not in self._proved and key not in self._too_wide:
            if self.counts(solver.prove(wider, thorough=False)):
                self._proved[key] = True
            else:
                self._too_wide.add(key)
        return self._proved.get(key, False)

    def always_holds(self, pattern: CallPattern, answer: Layouts, mesh_axes: int) -> bool:
        """Whether an answer is proved whatever the rule found out about the sizes, as most are."""
        key = (pattern.meaning, answer, mesh_axes)
        if (known := self._proved.get(key)) is None:
            known = pattern.general is not None and self.always_holds(pattern.general, answer, mesh_axes)
            columns = up_to_renaming(answer, ranks_of(pattern), mesh_axes)
            # An answer cannot hold unless its part on each axis does, and failed proofs are the slowest.
            doomed = any(self._holding.get((pattern.meaning, (column,))) is False for column in columns)
            if not (known := known or self._holding.get((pattern.meaning, columns), False)) and not doomed:
                claim = amended(pattern.claim, mesh=MESH_SYMBOLS[:mesh_axes], split=self._split)
                known = self.counts(solver.prove(claim.with_layouts(*answer), thorough=False))
            self._holding[pattern.meaning, columns] = known
            self._proved[key] = known
        return known


def _key(pattern: CallPattern, claim: Claim) -> Hashable:
    return pattern.meaning, claim.inputs, claim.outputs, claim.mesh, claim.split, claim.assume


Ranks: TypeAlias = tuple[int | None, ...]  # of the inputs, then of the outputs


def ranks_of(pattern: CallPattern) -> Ranks:
    return tuple(len(x.shape) if x else None for x in (*pattern.claim.inputs, *pattern.outputs))


@functools.lru_cache(maxsize=1 << 14)
def up_to_renaming(answer: Layouts, ranks: Ranks, mesh_axes: int) -> tuple[Hashable, ...]:
    """What is left of an answer without the order of the mesh axes, and those that replicate everything.

    Neither bears on a claim for all mesh sizes. How several axes nest on one dim does, and is kept.
    """
    pairs = zip((*answer[0], *answer[1]), ranks, strict=True)
    laid = [layout.resolve(rank, mesh_axes) for layout, rank in pairs if layout and rank is not None]
    if any(len(cuts) > 1 for x in laid for cuts in x.cuts):
        return ((answer, mesh_axes),)
    columns = zip(*(x.placements for x in laid), strict=True)
    return tuple(sorted(column for column in columns if set(column) != {REPLICATE}))


def without_lone_axes(answer: Layouts, ranks: Ranks, mesh: Sequence[Extent]) -> Layouts:
    """Along an axis of one device, that device holds the whole tensor in any placement."""

    def plain(layout: Layout, rank: int | None) -> Layout:
        laid = layout.resolve(rank or 0, len(mesh))
        placements = (REPLICATE if size == 1 else p for size, p in zip(mesh, laid.placements, strict=True))
        cuts = (tuple(cut for cut in cuts if mesh[cut.axis] != 1) for cuts in laid.cuts)
        return Distribution(tuple(placements), tuple(cuts)).layout()

    inputs, outputs = answer
    of_outputs = zip(outputs, ranks[len(inputs) :], strict=True)
    return tuple(map(plain, inputs, ranks)), tuple(y and plain(y, rank) for y, rank in of_outputs)
