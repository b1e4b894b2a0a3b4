"""Moves a tensor from one layout to another, one mesh axis at a time."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import NamedTuple

from verispmd.core.errors import IllFormed
from verispmd.core.layout import Cut, Distribution, Layout
from verispmd.core.placement import REPLICATE, Placement, partial, shard


class Step(NamedTuple):
    """What the devices along one mesh axis do, and the layouts that this is said to lead between."""

    before: Distribution
    after: Distribution
    axis: int
    reduces: str | None = None  # they combine their tensors by this op
    gathers: int | None = None  # they join their tensors along this dim, in the order of the devices
    scatters: int | None = None  # each keeps only its own chunk of this dim
    shares: str | None = (
        None  # the first keeps its tensor, and the others what leaves it the same under this op
    )

    @property
    def name(self) -> str:
        if self.reduces:
            return "all-reduce" if self.scatters is None else "reduce-scatter"
        if self.gathers is not None:
            return "all-gather" if self.scatters is None else "all-to-all"
        return "make-partial" if self.shares else "slice"

    @property
    def communicates(self) -> bool:
        return self.reduces is not None or self.gathers is not None


def steps_from(layout: Distribution, wanted_ops: Collection[tuple[int, str]] = ()) -> Iterator[Step]:
    """Every step that fits the layout. A replicated axis is made partial only as in `wanted_ops`."""
    for axis, old in enumerate(layout.placements):
        if old.dim is not None and layout.cuts[old.dim][-1].axis != axis:
            continue  # the axes that cut its shards further must go first
        shared = [partial(op) for wanted, op in wanted_ops if wanted == axis and old == REPLICATE]
        for new in (REPLICATE, *map(shard, range(len(layout.cuts))), *shared):
            if new != old and (after := _replaced(layout, axis, new)) is not None:
                yield Step(layout, after, axis, old.op, old.dim, new.dim, new.op)


def _replaced(layout: Distribution, axis: int, new: Placement) -> Distribution | None:
    placements = (*layout.placements[:axis], new, *layout.placements[axis + 1 :])
    try:
        Layout(placements=placements).resolve(len(layout.cuts), len(placements))
    except IllFormed:
        return None
    cuts = (
        tuple(cut for cut in cuts if cut.axis != axis) + ((Cut(axis),) if dim == new.dim else ())
        for dim, cuts in enumerate(layout.cuts)
    )
    return Distribution(placements, tuple(cuts))
