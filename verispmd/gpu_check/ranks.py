"""Starts one process per device, keeps them in step, and ends them all when one fails."""

from __future__ import annotations

import contextlib
import ipaddress
import os
import socket
import tempfile
import time
from collections.abc import Iterator
from datetime import timedelta
from multiprocessing.connection import wait
from typing import Any, NamedTuple

import torch
import torch.distributed as dist

from verispmd.gpu_check.collectives import WAITING, OutOfStep, ProcessMesh
from verispmd.gpu_check.examining import examine
from verispmd.gpu_check.jobs import Job
from verispmd.gpu_check.launch import Launch
from verispmd.gpu_check.machine import backend_of
from verispmd.gpu_check.observation import Observation
from verispmd.gpu_check.settings import Settings
from verispmd.run.worker import Worker, WorkerFailure, progress

# Under torchrun the other ranks wait while rank 0 decides the claims. Later waits are ended by `Team`.
_JOIN_SECONDS = 1800
_WATCH_SECONDS = 0.2
_NO_MEMORY_LIMIT = 2**62


class RankFailed(OSError):
    """The message names the rank, and what became of it."""


class _Rank:
    """What one process does with each item that it is sent. The first makes it join the group."""

    def __init__(self, launch: Launch, rank: int, settings: Settings, meeting_place: str) -> None:
        self._launch, self._rank, self._settings, self._meeting_place = launch, rank, settings, meeting_place
        self._mesh: ProcessMesh | None = None

    def __call__(self, job: Job | None) -> Observation | None:
        if self._mesh is None:
            self._mesh = self._join()
            return None
        job = self._mesh.from_leader(job)
        if job is None:
            dist.barrier()
            dist.destroy_process_group()
            return None
        try:
            seen = examine(job, self._settings, self._mesh)
            self._mesh.first_fault(
                None, f"skipped it: {seen.message}" if seen.observed == "skipped" else "ran it"
            )
        except OutOfStep as error:
            return Observation("skipped", str(error), failed=True)
        return seen

    def _join(self) -> ProcessMesh:
        launch, device = self._launch, torch.device("cpu")
        progress(WAITING, _JOIN_SECONDS if launch.by_torchrun else None)
        if self._settings.device == "cuda":
            device = torch.device("cuda", int(os.environ["LOCAL_RANK"]) if launch.by_torchrun else self._rank)
            torch.cuda.set_device(device)
        dist.init_process_group(
            backend_of(self._settings),
            store=_torchrun_store(launch) if launch.by_torchrun else self._local_store(),
            rank=self._rank,
            world_size=launch.processes,
            timeout=timedelta(seconds=_JOIN_SECONDS),
        )
        # A backend may connect only at its first collective, and the later ones have little time.
        dist.all_reduce(greeting := torch.zeros(1, device=device))
        greeting.cpu()
        return ProcessMesh(device)

    def _local_store(self) -> Any:
        """Ranks on one machine need not be reachable from any other."""
        loopback = next((name for _, name in socket.if_nameindex() if name.startswith("lo")), "lo")
        os.environ.update(GLOO_SOCKET_IFNAME=loopback, NCCL_SOCKET_IFNAME=loopback)
        return dist.FileStore(os.path.join(self._meeting_place, "store"), self._launch.processes)


def _torchrun_store(launch: Launch) -> Any:
    address, port = os.environ["MASTER_ADDR"], int(os.environ["MASTER_PORT"])
    hosts = launch.leads and os.environ.get("TORCHELASTIC_USE_AGENT_STORE") != "True"
    # Left to itself, the store would listen on every interface even when it is addressed on loopback.
    local = hosts and ipaddress.ip_address(socket.gethostbyname(address)).is_loopback
    listening = socket.create_server((address, port)).detach() if local else None
    store = dist.TCPStore(
        address, port, launch.processes, hosts, timedelta(seconds=_JOIN_SECONDS), master_listen_fd=listening
    )
    return dist.PrefixStore(f"verispmd/{os.environ.get('TORCHELASTIC_RESTART_COUNT', 0)}", store)


class _Failure(NamedTuple):
    rank: int
    failure: WorkerFailure


class Team:
    """The ranks that this process watches: all of them, or under torchrun its own."""

    def __init__(self, workers: dict[int, Worker], timeout: float) -> None:
        self._workers, self._timeout = workers, timeout

    def step(self, job: Job | None) -> Observation | None:
        """Has every rank run the job of rank 0, where None ends the run. Raises `RankFailed`."""
        for rank, worker in self._workers.items():
            worker.assign([(0, job if rank == 0 else None)])
        outcomes: dict[int, Any] = {}
        while len(outcomes) < len(self._workers):
            self._collect(outcomes)
            if any(isinstance(outcome, WorkerFailure) for outcome in outcomes.values()):
                raise RankFailed(self._culprit(outcomes))
        seen: Observation | None = outcomes[min(outcomes)]
        return seen

    def _collect(self, outcomes: dict[int, Any]) -> None:
        busy = {rank: worker for rank, worker in self._workers.items() if rank not in outcomes}
        ready = wait([worker.connection for worker in busy.values()], _WATCH_SECONDS)
        for rank, worker in busy.items():
            if worker.connection in ready:
                outcomes[rank] = worker.receive()[0]
                worker.tasks.clear()
            elif not ready and (failure := worker.inspect(self._timeout, _NO_MEMORY_LIMIT)):
                outcomes[rank] = failure
                return

    def _culprit(self, outcomes: dict[int, Any]) -> str:
        """The ranks that wait for a failed one fail too, and may be heard from first."""
        if not any(getattr(outcome, "kind", None) == "timeout" for outcome in outcomes.values()):
            time.sleep(_WATCH_SECONDS)
            for rank, worker in self._workers.items():
                if rank not in outcomes and worker.connection.poll():
                    outcomes[rank] = worker.receive()[0]
        failures = [_Failure(rank, x) for rank, x in sorted(outcomes.items()) if isinstance(x, WorkerFailure)]
        rank, failure = min(
            failures, key=lambda each: (each.failure.kind != "crashed", each.failure.note == WAITING)
        )
        if failure.kind == "crashed" or failure.note != WAITING:
            return f"rank {rank} {failure.message}"
        stuck = [r for r, worker in self._workers.items() if r not in outcomes and _is_stuck(worker)]
        if failure.kind == "timeout" and stuck:
            return f"rank {stuck[0]} {failure.message}"
        return f"rank {rank} {failure.message} while it was {WAITING}"


def _is_stuck(worker: Worker) -> bool:
    import psutil

    return bool(worker.note != WAITING or psutil.Process(worker.pid).status() == psutil.STATUS_STOPPED)


@contextlib.contextmanager
def assembled(launch: Launch, settings: Settings, timeout: float) -> Iterator[Team]:
    """No rank outlives the block. Raises `RankFailed`."""
    with tempfile.TemporaryDirectory(prefix="verispmd-") as meeting_place, contextlib.ExitStack() as stack:
        workers = {}
        for rank in launch.own_ranks:
            workers[rank] = Worker(_Rank(launch, rank, settings, meeting_place))
            stack.callback(workers[rank].stop)
        team = Team(workers, timeout)
        team.step(None)
        yield team
