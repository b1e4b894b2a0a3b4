"""Applies a function to a stream of items on many cores, so that a fault costs only its own item."""

from __future__ import annotations

import functools
import heapq
import itertools
import os
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from verispmd.core.errors import InputError
from verispmd.run.worker import Worker, WorkerFailure, attempt, progress

__all__ = ["WorkerFailure", "available_cores", "can_fork", "in_child", "map_ordered", "progress"]

T = TypeVar("T")
R = TypeVar("R")

MEMORY_LIMIT = 4 << 30
_BATCH_SECONDS = 0.02
_MAX_BATCH = 64
_MAX_WAITING = 512  # per worker: how far the work may run ahead of the result that is due
_WATCH_SECONDS = 0.1


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def can_fork() -> bool:
    """With a GPU, the first backward pass starts threads, after which torch forbids autograd in a child."""
    if not hasattr(os, "fork") or "torch.autograd" not in sys.modules:
        return hasattr(os, "fork")
    import psutil

    threads = frozenset(thread.id for thread in psutil.Process().threads())
    return len(threads) <= threading.active_count() or _children_have_autograd(threads)


@functools.cache
def _children_have_autograd(threads: frozenset[int]) -> bool:
    """The answer can change only when the process has other threads."""
    if child := os.fork():
        return os.waitpid(child, 0)[1] == 0
    status = 0
    try:
        sys.modules["torch"].ones((), requires_grad=True).backward()
    except RuntimeError as error:
        status = int("fork" in str(error))
    finally:
        os._exit(status)


def map_ordered(
    function: Callable[[T], R],
    items: Iterable[T],
    *,
    jobs: int | None = None,
    timeout: float | None = None,
    scheduler: str | None = None,
    files: Sequence[str] = (),
    trusted: bool = False,
    memory: int = MEMORY_LIMIT,
) -> Iterator[R | WorkerFailure]:
    """Yields one outcome per item, in order. Items and results must be picklable.

    `timeout` is the seconds that an item may take between two calls of `progress`, and `memory` the bytes
    that a child may add. `trusted` work runs in this process if there is only one job or one item,
    and so does all work in a process that cannot fork.
    `scheduler` is the address of a Dask cluster, for which the function must be picklable too. Its workers
    first run `files`, the user's code that the function comes from.
    """
    if scheduler:
        from verispmd.run.cluster import map_on_cluster

        in_children = functools.partial(map_ordered, jobs=1, timeout=timeout, memory=memory)
        yield from map_on_cluster(function, items, scheduler, files, in_children)
        return
    if jobs is not None and jobs < 1:
        raise InputError(f"jobs must be at least 1, not {jobs}")
    jobs = jobs or available_cores()
    items = iter(items)
    if trusted and jobs > 1:
        first = list(itertools.islice(items, 2))
        jobs, items = jobs if len(first) == 2 else 1, itertools.chain(first, items)
    if (trusted and jobs == 1) or not can_fork():
        yield from (attempt(function, item) for item in items)
        return
    pool = _Pool(function, items, jobs, timeout, memory)
    try:
        yield from pool.outcomes()
    finally:
        for worker in pool.workers:
            worker.stop()


class _Pool:
    def __init__(
        self,
        function: Callable[[Any], Any],
        items: Iterator[Any],
        jobs: int,
        timeout: float | None,
        memory: int,
    ) -> None:
        self.workers: list[Worker] = []
        self._function, self._jobs, self._timeout, self._memory = function, jobs, timeout, memory
        self._fresh = enumerate(items)
        self._orphaned: list[tuple[int, Any]] = []  # a heap of the tasks that waited behind a fault
        self._done: dict[int, Any] = {}
        self._seconds_per_item = _BATCH_SECONDS
        self._watched = time.monotonic()

    def outcomes(self) -> Iterator[Any]:
        for due in itertools.count():
            while due not in self._done:
                self._hand_out()
                if not any(worker.tasks for worker in self.workers):
                    return
                self._collect()
            yield self._done.pop(due)

    def _hand_out(self) -> None:
        idle = [worker for worker in self.workers if not worker.tasks]
        while (idle or len(self.workers) < self._jobs) and (batch := self._next_batch()):
            if not idle:
                self.workers.append(Worker(self._function))
                idle.append(self.workers[-1])
            idle.pop().assign(batch)

    def _next_batch(self) -> list[tuple[int, Any]]:
        size = max(1, min(_MAX_BATCH, int(_BATCH_SECONDS / (self._seconds_per_item + 1e-9))))
        if self._orphaned:
            return [heapq.heappop(self._orphaned) for _ in range(min(size, len(self._orphaned)))]
        if len(self._done) >= _MAX_WAITING * self._jobs:
            return []
        return list(itertools.islice(self._fresh, size))

    def _collect(self) -> None:
        from multiprocessing.connection import wait

        busy = {worker.connection: worker for worker in self.workers if worker.tasks}
        ready = wait(list(busy), _WATCH_SECONDS)
        for connection, worker in busy.items():
            if connection in ready:
                outcome, seconds = worker.receive()
                self._seconds_per_item += (seconds - self._seconds_per_item) / 4
                self._settle(worker, outcome)
        if time.monotonic() - self._watched >= _WATCH_SECONDS:
            self._watched = time.monotonic()
            for worker in busy.values():
                running = worker.tasks and not worker.stopped
                if running and (failure := worker.inspect(self._timeout, self._memory)):
                    self._settle(worker, failure)

    def _settle(self, worker: Worker, outcome: Any) -> None:
        self._done[worker.tasks.popleft()[0]] = outcome
        if worker.stopped:
            self.workers.remove(worker)
            for task in worker.tasks:
                heapq.heappush(self._orphaned, task)


def in_child(work: Callable[[], R]) -> R | WorkerFailure:
    (outcome,) = map_ordered(lambda _: work(), [None], jobs=1)
    return outcome
