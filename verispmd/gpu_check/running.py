"""Runs many jobs in other processes, so that a kernel that hangs or crashes loses no result."""

from __future__ import annotations

import contextlib
import functools
import importlib.metadata
import os
from collections.abc import Generator, Iterator, Sequence

import torch

from verispmd.core.errors import InputError
from verispmd.core.result import Result
from verispmd.gpu_check import machine
from verispmd.gpu_check.examining import examine, examine_on_paddle, with_paddle
from verispmd.gpu_check.fabric import VirtualMesh
from verispmd.gpu_check.jobs import Job, cross_checked
from verispmd.gpu_check.launch import Launch
from verispmd.gpu_check.observation import Observation, describe
from verispmd.gpu_check.ranks import RankFailed, assembled
from verispmd.gpu_check.settings import Settings
from verispmd.run.pool import MEMORY_LIMIT, WorkerFailure, map_ordered, progress
from verispmd.semantics import registry

_CUDA_MEMORY_LIMIT = 64 << 30  # of host memory: CUDA's libraries alone take gigabytes


def run_jobs(
    jobs: Sequence[Job], settings: Settings, launch: Launch | None, timeout: float, workers: int | None
) -> Generator[Result]:
    """`settings` must name its device. The results come in the order of the jobs."""
    environment = machine.environment(settings, launch and launch.processes)
    paddle = _paddle_version()
    for_paddle = [job for job in jobs if paddle and _has_paddle_kernel(job)]
    if for_paddle:
        environment["versions"]["paddle"] = paddle
    on_paddle = map_ordered(
        functools.partial(examine_on_paddle, seed=settings.seed), for_paddle, jobs=1, timeout=timeout
    )
    programs = {id(job): job.program(str(settings.device), timeout) for job in jobs if job.program}
    claims = [job for job in jobs if not job.program]
    on_torch = (
        _on_ranks(claims, settings, launch, timeout)
        if launch
        else _on_one_device(claims, settings, timeout, workers)
    )
    with contextlib.closing(on_torch), contextlib.closing(on_paddle):  # type: ignore[type-var]
        for job in jobs:
            seen = programs.get(id(job)) or next(on_torch)
            if paddle and _has_paddle_kernel(job) and not seen.failed:
                seen = with_paddle(seen, _observation(next(on_paddle)))
            yield cross_checked(job, seen, environment)
        next(on_torch, None)  # which lets the ranks go


def _paddle_version() -> str | None:
    for distribution in ("paddlepaddle", "paddlepaddle-gpu"):
        with contextlib.suppress(importlib.metadata.PackageNotFoundError):
            return importlib.metadata.version(distribution)
    return None


def _has_paddle_kernel(job: Job) -> bool:
    result = job.result
    runs = result.verdict != "error" and result.reason not in ("raises", "crashes")
    return runs and result.op.startswith("paddle.") and registry.is_built_in(result.op)


def _observation(outcome: Observation | WorkerFailure) -> Observation:
    if isinstance(outcome, WorkerFailure):
        cause = f" after {outcome.note}" if outcome.note else ""
        return Observation("skipped", f"the process that ran it {outcome.message}{cause}", failed=True)
    return outcome


def _on_one_device(
    jobs: Sequence[Job], settings: Settings, timeout: float, workers: int | None
) -> Iterator[Observation]:
    on_gpu, parent = settings.device == "cuda", os.getpid()

    def run(job: Job) -> Observation:
        try:
            seen = examine(job, settings, VirtualMesh(settings.device))
            if on_gpu:
                torch.cuda.synchronize()  # or this claim's error would be raised in the next
            return seen
        except torch.AcceleratorError as error:
            if os.getpid() == parent:
                raise
            progress(describe(error))
            os._exit(1)  # the CUDA context is lost, and only a new process gets another

    outcomes = map_ordered(
        run,
        jobs,
        jobs=1 if on_gpu else workers,
        timeout=timeout,
        trusted=not machine.can_fork(settings),
        memory=_CUDA_MEMORY_LIMIT if on_gpu else MEMORY_LIMIT,
    )
    with contextlib.closing(outcomes):  # type: ignore[type-var]
        yield from map(_observation, outcomes)


def _on_ranks(
    jobs: Sequence[Job], settings: Settings, launch: Launch, timeout: float
) -> Iterator[Observation]:
    """After a failure no collective can be trusted, so the remaining jobs are not run."""
    if not machine.can_fork(settings):
        raise InputError(
            "this process has already used CUDA or autograd, so it cannot start ranks; run verispmd gpu-check"
        )
    done = 0
    try:
        with assembled(launch, settings, timeout) as team:
            for job in jobs:
                seen = team.step(job)
                assert seen is not None
                done += 1
                yield seen
            team.step(None)
    except RankFailed as failure:
        for number in range(done, len(jobs)):
            message = str(failure) if number == done else "it was not run, since a rank had failed"
            yield Observation("skipped", message, failed=True)


def follow(settings: Settings, launch: Launch, timeout: float) -> None:
    """Under torchrun, does the part of a rank other than 0. Raises `RankFailed`."""
    with assembled(launch, settings, timeout) as team:
        while team.step(None) is not None:
            pass
