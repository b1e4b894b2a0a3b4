"""The layouts that a rule may be given."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import TypeAlias

from verispmd.core import terms as t
from verispmd.core.claim import Extent, Split, TensorArg
from verispmd.core.dtypes import KINDS
from verispmd.core.layout import DimAxes, Layout
from verispmd.core.terms import Term

Sharding: TypeAlias = tuple[DimAxes, ...]  # a dims mapping
Pending: TypeAlias = tuple[tuple[int, str], ...]  # each partial mesh axis with its op

# An average of integers need not be one. On bool, four of the ops are other names for any and all.
PARTIAL_OPS_BY_KIND = {
    "float": ("sum", "avg", "max", "min", "prod"),
    "int": ("sum", "max", "min", "prod"),
    "bool": ("sum", "max", "min", "prod", "any", "all"),
}
_ALL_OPS = tuple(dict.fromkeys(itertools.chain(*PARTIAL_OPS_BY_KIND.values())))


@cache
def shardings(rank: int, mesh_axes: int, co_shard: bool) -> tuple[Sharding, ...]:
    """Those that use the fewest mesh axes come first."""
    found: dict[Sharding, None] = {}
    for count in range(mesh_axes + 1):
        for axes in itertools.permutations(range(mesh_axes), count):
            for dims in itertools.product(range(rank), repeat=count):
                if co_shard or len(set(dims)) == count:
                    cuts = (tuple(a for a, d in zip(axes, dims, strict=True) if d == k) for k in range(rank))
                    found[tuple(c if len(c) > 1 else c[0] if c else -1 for c in cuts)] = None
    return tuple(found)


@cache
def pendings(sharding: Sharding, mesh_axes: int) -> tuple[Pending, ...]:
    """Every well-formed way to make partial some of the mesh axes that shard nothing."""
    used = {axis for axes in sharding for axis in _axes(axes)}
    free = [axis for axis in range(mesh_axes) if axis not in used]
    return tuple(
        tuple(zip(axes, ops, strict=True))
        for count in range(len(free) + 1)
        for axes in itertools.combinations(free, count)
        for ops in itertools.product(_ALL_OPS, repeat=count)
        if len(set(ops)) <= 1 or set(ops) == {"sum", "avg"}
    )


def fits(pending: Pending, dtype: str) -> bool:
    return all(op in PARTIAL_OPS_BY_KIND[KINDS[dtype]] for _, op in pending)


@cache
def layout_of(sharding: Sharding, pending: Pending, mesh_axes: int) -> Layout:
    return Layout(dims_mapping=sharding, partial=dict(pending)).resolve(len(sharding), mesh_axes).layout()


def all_layouts(rank: int, dtype: str, mesh_axes: int, co_shard: bool = False) -> list[Layout]:
    return [
        layout_of(sharding, pending, mesh_axes)
        for sharding in shardings(rank, mesh_axes, co_shard)
        for pending in pendings(sharding, mesh_axes)
        if fits(pending, dtype)
    ]


def _axes(axes: DimAxes) -> tuple[int, ...]:
    return axes if isinstance(axes, tuple) else () if axes == -1 else (axes,)


def split_conditions(
    shape: Sequence[Extent], sharding: Sharding, mesh: Sequence[Extent], split: Split
) -> Iterator[Term]:
    """What the sizes satisfy if a tensor's shards are `nonempty` or `even`."""
    for size, axes in zip(shape, sharding, strict=True):
        length, parts = t.lift(size), [t.lift(mesh[axis]) for axis in _axes(axes)]
        if split != "any" and length is t.ONE:
            yield from (t.eq(count, t.ONE) for count in parts)
        elif split == "even" and parts:
            yield t.eq(t.mod(length, t.product(parts)), t.ZERO)
        elif split == "nonempty":
            yield from _nonempty(length, parts)


def conditions_on(tensors: Iterable[TensorArg], mesh: Sequence[Extent], split: Split) -> Iterator[Term]:
    """The same for tensors in their own layouts. Of strided ones it says nothing."""
    for x in tensors:
        laid = x.layout.resolve(len(x.shape), len(mesh))
        if all(placement.pieces == 1 for placement in laid.placements):
            yield from split_conditions(x.shape, laid.dims_mapping, mesh, split)


def _nonempty(length: Term, parts: Sequence[Term]) -> Iterator[Term]:
    """A cut leaves shards of two lengths at most: the last one's, and that of the others."""
    if parts:
        full = t.floordiv(t.add(length, t.sub(parts[0], t.ONE)), parts[0])
        last = t.sub(length, t.mul(full, t.sub(parts[0], t.ONE)))
        yield t.and_(t.le(parts[0], length), t.lt(t.ZERO, last))
        for shard in (full, last):
            yield from _nonempty(shard, parts[1:])
