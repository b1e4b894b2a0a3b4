"""The placements and layouts that a tensor can have."""

from __future__ import annotations

import itertools
from functools import cache
from typing import TypeAlias

from verispmd.core.dtypes import KINDS
from verispmd.core.layout import Layout, Sharding, mesh_axes_of
from verispmd.core.placement import REPLICATE, Placement, partial, shard

Partials: TypeAlias = tuple[tuple[int, str], ...]  # each partial mesh axis with its op

# An average of integers need not be one. On bool, four of the ops are other names for any and all.
PARTIAL_OPS_BY_KIND = {
    "float": ("sum", "avg", "max", "min", "prod"),
    "int": ("sum", "max", "min", "prod"),
    "bool": ("sum", "max", "min", "prod", "any", "all"),
}
_ALL_OPS = tuple(dict.fromkeys(itertools.chain(*PARTIAL_OPS_BY_KIND.values())))

_ON_BOOLS = ("sum", "max", "min", "prod")


@cache
def placements_of(rank: int, dtype: str, *, distinct: bool = True) -> tuple[Placement, ...]:
    """On one mesh axis. Unless `distinct`, also those that are other names for one of the rest."""
    kind = KINDS[dtype]
    ops = [op for op in PARTIAL_OPS_BY_KIND[kind] if not (distinct and kind == "bool" and op in _ON_BOOLS)]
    return (REPLICATE, *map(shard, range(rank)), *map(partial, ops))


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
def partial_choices(sharding: Sharding, mesh_axes: int) -> tuple[Partials, ...]:
    """Every well-formed way to make partial some of the mesh axes that shard nothing."""
    used = {axis for axes in sharding for axis in mesh_axes_of(axes)}
    free = [axis for axis in range(mesh_axes) if axis not in used]
    return tuple(
        tuple(zip(axes, ops, strict=True))
        for count in range(len(free) + 1)
        for axes in itertools.combinations(free, count)
        for ops in itertools.product(_ALL_OPS, repeat=count)
        if len(set(ops)) <= 1 or set(ops) == {"sum", "avg"}
    )


def fits(partials: Partials, dtype: str) -> bool:
    return all(op in PARTIAL_OPS_BY_KIND[KINDS[dtype]] for _, op in partials)


@cache
def layout_of(sharding: Sharding, partials: Partials, mesh_axes: int) -> Layout:
    return Layout(dims_mapping=sharding, partial=dict(partials)).resolve(len(sharding), mesh_axes).layout()


def all_layouts(rank: int, dtype: str, mesh_axes: int, co_shard: bool = False) -> list[Layout]:
    return [
        layout_of(sharding, partials, mesh_axes)
        for sharding in shardings(rank, mesh_axes, co_shard)
        for partials in partial_choices(sharding, mesh_axes)
        if fits(partials, dtype)
    ]
