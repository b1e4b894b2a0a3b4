"""Cuts torch tensors as a layout says. The first dim of every tensor here counts trials."""

from __future__ import annotations

import functools
import itertools
import math
from typing import Any

import torch

from verispmd.core.layout import Distribution, Layout

_ON_BOOLS = {"sum": "any", "max": "any", "prod": "all", "min": "all"}


class Spread:
    """A layout on a concrete mesh. Devices are numbered in row-major order.

    The devices of one *group* differ only on partial axes: they hold the *pieces* of one shard.
    """

    def __init__(self, distribution: Distribution, mesh: tuple[int, ...]) -> None:
        self.mesh, self.cuts = mesh, distribution.cuts
        self.coordinates = list(itertools.product(*map(range, mesh)))
        partial = distribution.partial
        groups: dict[tuple[int, ...], list[int]] = {}
        self.piece_of: list[int] = []
        for device, at in enumerate(self.coordinates):
            group = groups.setdefault(tuple(i for axis, i in enumerate(at) if axis not in partial), [])
            self.piece_of.append(len(group))
            group.append(device)
        self.groups = list(groups.values())
        self.pieces = len(self.groups[0])
        self.divisor = math.prod(mesh[axis] for axis, op in partial.items() if op == "avg")
        self._op = next((op.replace("avg", "sum") for op in partial.values()), None)

    def reduction(self, of_bools: bool) -> str | None:
        """How the pieces combine, before they are divided by `divisor`."""
        averages = self.divisor > 1
        return _ON_BOOLS.get(self._op or "", self._op) if of_bools and not averages else self._op

    def shard(self, trials: Any, device: int) -> Any:
        at = self.coordinates[device]
        for dim, cuts in enumerate(self.cuts, 1):
            for axis, pieces in cuts:
                if pieces == 1:
                    trials = _chunk(trials, dim, self.mesh[axis], at[axis])
                else:
                    strides = trials.chunk(pieces, dim)
                    trials = torch.cat([_chunk(x, dim, self.mesh[axis], at[axis]) for x in strides], dim)
        return trials

    def positions(self, shape: tuple[int, ...], device: int) -> list[int]:
        """Where in the flattened tensor each entry of a device's shard belongs."""
        return list(self.shard(torch.arange(math.prod(shape)).reshape(1, *shape), device).flatten().tolist())


def _chunk(x: Any, dim: int, parts: int, part: int) -> Any:
    size = x.shape[dim]
    step = -(-size // parts)
    start = min(part * step, size)
    return x.narrow(dim, start, min(step, size - start))


@functools.lru_cache(maxsize=512)
def spread(layout: Layout, rank: int, mesh: tuple[int, ...]) -> Spread:
    """Raises `IllFormed`."""
    return Spread(layout.resolve(rank, len(mesh)), mesh)
