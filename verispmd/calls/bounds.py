"""How far the calls of an op are enumerated."""

from __future__ import annotations

from dataclasses import dataclass

from verispmd.core.errors import InputError

RANKS_BEYOND, MESH_AXES_BEYOND = (4, 5), 3
_RANGES = {"max_rank": range(9), "max_mesh_axes": range(1, 9), "max_tensors": range(1, 9)}


class _Default(int):
    """A bound that the user did not set."""


@dataclass(frozen=True)
class Bounds:
    """How far a rule is proved. With neither of the first two set, it is also tried beyond them."""

    max_rank: int = _Default(3)
    max_mesh_axes: int = _Default(2)
    max_tensors: int = 3  # in a list
    co_shard: bool = False  # give every rule several axes on one dim, whether or not it asks for them
    exhaustive: bool = False  # never fall back on a sample, however many calls there are

    def __post_init__(self) -> None:
        for name, allowed in _RANGES.items():
            if getattr(self, name) not in allowed:
                raise InputError(
                    f"{name} must be from {allowed[0]} to {allowed[-1]}, not {getattr(self, name)!r}"
                )


def are_default(bounds: Bounds) -> bool:
    return isinstance(bounds.max_rank, _Default) and isinstance(bounds.max_mesh_axes, _Default)


def highest_rank(bounds: Bounds) -> int:
    """To which the calls of an op may go if it takes none within the bounds."""
    return RANKS_BEYOND[-1] if isinstance(bounds.max_rank, _Default) else bounds.max_rank
