"""Which processes make up a run with real collectives."""

from __future__ import annotations

import os
from typing import NamedTuple

from verispmd.core.errors import InputError

MAX_LOCAL_PROCESSES = 256
_TORCHRUN_VARIABLES = ("RANK", "LOCAL_RANK", "WORLD_SIZE", "MASTER_ADDR", "MASTER_PORT")


class Launch(NamedTuple):
    processes: int
    own_ranks: range  # those that this process starts and watches
    on_this_machine: int
    by_torchrun: bool = False

    @property
    def leads(self) -> bool:
        """Whether this process has rank 0, and so reads the claims and reports."""
        return 0 in self.own_ranks


def find_launch(nproc: int | None) -> Launch | None:
    """None stands for a virtual mesh. Under torchrun, its processes are the ranks."""
    if all(variable in os.environ for variable in _TORCHRUN_VARIABLES):
        rank, processes = int(os.environ["RANK"]), int(os.environ["WORLD_SIZE"])
        here = int(os.environ.get("LOCAL_WORLD_SIZE", 1))
        if nproc not in (None, processes, here):
            raise InputError(f"--nproc is {nproc}, and torchrun started {processes} processes; leave it out")
        return Launch(processes, range(rank, rank + 1), here, by_torchrun=True)
    if nproc is not None and not 1 <= nproc <= MAX_LOCAL_PROCESSES:
        raise InputError(f"--nproc must be from 1 to {MAX_LOCAL_PROCESSES}")
    if nproc is not None and not hasattr(os, "fork"):
        raise InputError("--nproc needs a system that can fork; leave it out, and one device plays them all")
    return None if nproc is None else Launch(nproc, range(nproc), nproc)
