"""How the devices of a mesh exchange what they computed."""

from __future__ import annotations

import functools
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

import torch

from verispmd.gpu_check.sharding import Spread

T = TypeVar("T")

_JOIN = {
    "sum": torch.add,
    "prod": torch.mul,
    "max": torch.maximum,
    "min": torch.minimum,
    "any": torch.logical_or,
    "all": torch.logical_and,
}


def reduce_pieces(pieces: Sequence[Any], reduction: str | None) -> Any:
    """One after another and in their own dtype, as a ring does."""
    if reduction in ("any", "all"):
        pieces = [piece.bool() for piece in pieces]
    return functools.reduce(_JOIN[reduction], pieces) if reduction else pieces[0]


class VirtualMesh:
    """One device plays every device of the mesh."""

    processes: int | None = None  # the most devices that a mesh may have, if there is a limit

    def __init__(self, device: Any) -> None:
        self.device = torch.device(device)

    def own_devices(self, count: int) -> Sequence[int]:
        """Those of a mesh's devices whose kernels this process runs."""
        return range(count)

    def first_fault(self, fault: T | None, state: str) -> T | None:
        """The same answer in every process, so that all take the same branch.

        `state` says what this process has just done, which must be what all the others have.
        """
        return fault

    def fetch(self, summary: Any) -> Any:
        """A small tensor as lists. This is the only wait for the device."""
        return summary.cpu().tolist()

    def combine(self, held: Mapping[int, Any], layout: Spread, reduction: str | None, like: list[Any]) -> Any:
        """The reduced shard of every group, side by side.

        `held` has a trials-by-entries matrix for each of `own_devices`, and `like` one for each group.
        """
        pieces = zip(*layout.groups, strict=True)
        return reduce_pieces([torch.cat([held[d] for d in devices], 1) for devices in pieces], reduction)
