"""How far the calls of an op are enumerated."""

from __future__ import annotations

from dataclasses import dataclass

from verispmd.core.errors import InputError

_RANGES = {"max_rank": range(9), "max_mesh_axes": range(1, 9), "max_tensors": range(1, 9)}


@dataclass(frozen=True)
class Bounds:
    max_rank: int = 3
    max_mesh_axes: int = 2
    max_tensors: int = 3  # in a list
    co_shard: bool = False  # give every rule several axes on one dim, whether or not it asks for them
    exhaustive: bool = False  # never fall back on a sample, however many calls there are

    def __post_init__(self) -> None:
        for name, allowed in _RANGES.items():
            if getattr(self, name) not in allowed:
                raise InputError(
                    f"{name} must be from {allowed[0]} to {allowed[-1]}, not {getattr(self, name)!r}"
                )
