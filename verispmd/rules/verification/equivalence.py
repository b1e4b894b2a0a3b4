"""Answers that say the same, so that one proof does for them all."""

from __future__ import annotations

import functools
from collections.abc import Hashable, Sequence
from typing import TypeAlias

from verispmd.core.claim import Extent
from verispmd.core.layout import Distribution, Layout
from verispmd.core.placement import REPLICATE
from verispmd.rules.enumeration.patterns import CallPattern
from verispmd.rules.verification.asking import Layouts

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
