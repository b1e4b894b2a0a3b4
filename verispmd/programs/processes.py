"""Runs a statement's sharded side on real processes, with real collectives, on this machine alone."""

from __future__ import annotations

import contextlib
import functools
import os
import re
import socket
import tempfile
import time
import warnings
from datetime import timedelta
from multiprocessing.connection import wait
from typing import Any

import torch
import torch.distributed as dist
from torch.distributed.device_mesh import init_device_mesh

from verispmd.core import shards
from verispmd.core.errors import Unsupported
from verispmd.programs.dtensor import loss_parallel_for_good
from verispmd.programs.interception import OnTheCpu, without_cuda
from verispmd.programs.lockstep import RealInputs, arrays, described
from verispmd.programs.values import Fault, Given, Results
from verispmd.run.pool import can_fork
from verispmd.run.worker import Worker, WorkerFailure

MAX_PROCESSES = 16
SECONDS = 20  # for one collective


def _rank(given: Given, folder: str, device: str, seconds: float, rank: int) -> Any:
    loopback = next((name for _, name in socket.if_nameindex() if name.startswith("lo")), "lo")
    os.environ.update(GLOO_SOCKET_IFNAME=loopback, NCCL_SOCKET_IFNAME=loopback)
    positions, statement = list(shards.devices(given.mesh)), given.statement
    own_gpu = device == "cuda" and torch.cuda.device_count() >= len(positions)
    if device == "cuda":
        torch.cuda.set_device(rank if own_gpu else 0)
    store = dist.FileStore(os.path.join(folder, "store"), len(positions))
    timeout = timedelta(seconds=seconds)
    dist.init_process_group(
        "nccl" if own_gpu else "gloo", store=store, rank=rank, world_size=len(positions), timeout=timeout
    )
    mesh = functools.cache(lambda: init_device_mesh(device, given.mesh, mesh_dim_names=statement.names))
    with contextlib.ExitStack() as stack:
        stack.enter_context(warnings.catch_warnings(action="ignore"))
        if statement.is_model:
            stack.enter_context(loss_parallel_for_good())
        for context in (without_cuda(rank), OnTheCpu()) if device == "cpu" else ():
            stack.enter_context(context)
        try:
            values = statement.local(given.claim, RealInputs(given, positions[rank], device), mesh)
            found = arrays(
                [x._replace(tensor=x.tensor.wait()) if hasattr(x.tensor, "wait") else x for x in values]
            )
            dist.barrier()  # which fails if a collective is left over
        except Exception as error:
            return described(error)
    return found, {value.name: value.layout for value in values if value.layout}


def run_on_processes(
    given: Given, whole: dict[str, Any], device: str = "cpu", seconds: float = SECONDS
) -> Results | Fault:
    """No process outlives the call. Raises `Unsupported`."""
    count = len(list(shards.devices(given.mesh)))
    if count > MAX_PROCESSES or not can_fork():
        raise Unsupported(f"it needs {count} processes that fork, and at most {MAX_PROCESSES} are started")
    with tempfile.TemporaryDirectory(prefix="verispmd-") as folder, contextlib.ExitStack() as stack:
        workers = []
        for rank in range(count):
            workers.append(Worker(functools.partial(_rank, given, folder, device, seconds)))
            stack.callback(workers[-1].stop)
            workers[-1].assign([(0, rank)])
        outcomes: dict[int, Any] = {}
        deadline = time.monotonic() + 6 * seconds
        while busy := {
            worker.connection: rank for rank, worker in enumerate(workers) if rank not in outcomes
        }:
            if not (ready := wait(list(busy), max(deadline - time.monotonic(), 0))):
                return Fault("deadlock", f"rank {min(busy.values())} did not end")
            for rank in (busy[connection] for connection in busy if connection in ready):
                outcome = outcomes[rank] = workers[rank].receive()[0]
                if isinstance(outcome, WorkerFailure):
                    return Fault("crashes", f"rank {rank} {outcome.message}")
                if isinstance(outcome, str):
                    return Fault(
                        "deadlock" if "imed out" in outcome else "raises", f"rank {rank} raises {outcome}"
                    )
    return Results(whole, [outcomes[rank][0] for rank in range(count)], outcomes[0][1])


def raises_on_processes(given: Given, message: str) -> bool:
    """Gloo may raise for reasons of its own, so an error that our stand-ins can cause must be the same."""
    try:
        outcome = run_on_processes(given, {})
    except Unsupported:
        return False
    kinds = re.findall("raises (?:Attribute|Key|Type|NotImplemented)Error", message)
    return isinstance(outcome, Fault) and all(kind in outcome.message for kind in kinds)
