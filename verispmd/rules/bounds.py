"""How far the calls of an op are enumerated."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Bounds:
    max_rank: int = 3
    max_mesh_axes: int = 2
    max_tensors: int = 3  # in a list
    co_shard: bool = False  # give every rule several axes on one dim, whether or not it asks for them
    exhaustive: bool = False  # never fall back on a sample, however many calls there are
