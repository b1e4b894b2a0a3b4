"""A mesh of processes, which combine their shards through `torch.distributed`."""

from __future__ import annotations

import contextlib
import itertools
import math
import zlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeVar

import torch
import torch.distributed as dist

from verispmd.gpu_check.fabric import VirtualMesh
from verispmd.gpu_check.observation import OutOfMemory
from verispmd.gpu_check.sharding import Spread
from verispmd.run.pool import progress

T = TypeVar("T")

WAITING = "waiting for the other ranks"
COMPUTING = "running kernels"

_REDUCE_OPS = {"sum": "SUM", "prod": "PRODUCT", "max": "MAX", "min": "MIN", "any": "MAX", "all": "MIN"}


class OutOfStep(Exception):
    """The same call went differently on two ranks. All of them raise this together."""


@contextlib.contextmanager
def _together() -> Iterator[None]:
    """Lets the supervisor tell a rank that hangs from those that wait for it."""
    progress(WAITING)
    yield
    progress(COMPUTING)


class ProcessMesh(VirtualMesh):
    """Rank r is device r of each claim's mesh. Ranks beyond the mesh contribute nothing.

    Every collective spans the one process group of the run. The groups along a partial axis each reduce in
    a slot of their own, to which the other ranks bring the reduction's identity.
    """

    def __init__(self, device: Any) -> None:
        super().__init__(device)
        self.processes: int = dist.get_world_size()
        self._rank: int = dist.get_rank()

    def own_devices(self, count: int) -> Sequence[int]:
        return [self._rank] if self._rank < count else []

    def from_leader(self, value: T) -> T:
        box = [value]
        with _together():
            dist.broadcast_object_list(box, src=0)
        return box[0]

    def first_fault(self, fault: T | None, state: str) -> T | None:
        code = zlib.crc32(state.encode(errors="replace"))
        extremes = torch.tensor([fault is not None, code, -code], device=self.device)
        reports: list[Any] = [None] * self.processes
        with _together():
            dist.all_reduce(extremes, dist.ReduceOp.MAX)
            anywhere, highest, negated_lowest = extremes.tolist()
            if not anywhere and highest == -negated_lowest:
                return None
            dist.all_gather_object(reports, (fault, state))
        faults, states = zip(*reports, strict=True)
        found: T | None = next((each for each in faults if each is not None), None)
        odd = next((rank for rank, each in enumerate(states) if each != states[0]), None)
        if odd is not None and not isinstance(found, OutOfMemory):
            raise OutOfStep(f"rank {odd} {states[odd]}, while rank 0 {states[0]}")
        return found

    def fetch(self, summary: Any) -> Any:
        """Rank 0's, since GPUs of different makes may round a borderline result differently."""
        shared = summary.to(torch.uint8) if summary.dtype == torch.bool else summary.contiguous()
        with _together():
            dist.broadcast(shared, src=0)
            return super().fetch(shared.to(summary.dtype))

    def combine(self, held: Mapping[int, Any], layout: Spread, reduction: str | None, like: list[Any]) -> Any:
        if not any(shard.numel() for shard in like):
            return torch.cat(like, 1)
        mine = held.get(self._rank)
        with _together():
            if reduction is None:
                return self._gathered(mine, like)
            return self._reduced(mine, layout, reduction, like)

    def _gathered(self, mine: Any, like: list[Any]) -> Any:
        padded = like[0].new_zeros(len(like[0]), max(shard.shape[1] for shard in like))
        if mine is not None:
            padded[:, : mine.shape[1]] = mine
        # As bytes, because neither backend takes every dtype.
        parts = [torch.empty_like(padded) for _ in range(self.processes)]
        dist.all_gather([part.view(torch.uint8) for part in parts], padded.view(torch.uint8))
        return torch.cat([part[:, : shard.shape[1]] for part, shard in zip(parts, like, strict=False)], 1)

    def _reduced(self, mine: Any, layout: Spread, reduction: str, like: list[Any]) -> Any:
        logical, dtype = reduction in ("any", "all"), like[0].dtype
        carrier = (
            torch.uint8 if logical else dtype if dtype.is_floating_point or dtype.is_complex else torch.int64
        )
        starts = [0, *itertools.accumulate(shard.shape[1] for shard in like)]
        slots = like[0].new_full((len(like[0]), starts[-1]), _identity(reduction, carrier), dtype=carrier)
        if mine is not None:
            slot = next(k for k, group in enumerate(layout.groups) if self._rank in group)
            slots[:, starts[slot] : starts[slot + 1]] = mine.bool() if logical else mine
        may_drop_nan = reduction in ("max", "min") and carrier.is_floating_point
        if may_drop_nan:
            not_numbers = slots.isnan().to(torch.uint8)
            dist.all_reduce(not_numbers, dist.ReduceOp.MAX)
        dist.all_reduce(slots, getattr(dist.ReduceOp, _REDUCE_OPS[reduction]))
        if may_drop_nan:
            slots.masked_fill_(not_numbers.bool(), math.nan)
        return slots.to(torch.bool if logical else dtype)


def _identity(reduction: str, dtype: Any) -> float:
    if reduction in ("max", "min"):
        largest = math.inf if dtype.is_floating_point else torch.iinfo(dtype).max
        return -largest if reduction == "max" else largest
    return int(reduction in ("prod", "all"))
