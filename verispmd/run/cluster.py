"""Runs the pool's work on a Dask cluster."""

from __future__ import annotations

import concurrent.futures
import contextlib
import functools
import importlib
import importlib.util
import itertools
import pickle
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from verispmd.core.errors import InputError
from verispmd.core.version import VERSION
from verispmd.run import cache
from verispmd.run.worker import WorkerFailure
from verispmd.semantics import registry
from verispmd.semantics.user_code import load_module

Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]  # how a worker runs a batch

_CONNECT_SECONDS = 15
_WORKER_SECONDS = 120
_REPLACEMENT_SECONDS = 30
_BATCH_SECONDS = 3.0
_MAX_BATCH = 512
_preparing = threading.Lock()


class _Shipped:
    """A function that is unpacked only where it is called, since a scheduler lacks the user's code."""

    def __init__(self, function: Callable[[Any], Any], files: Sequence[str]) -> None:
        import cloudpickle

        self._packed, self._files = cloudpickle.dumps(function), tuple(files)

    @functools.cached_property
    def _function(self) -> Any:
        for file in self._files:
            load_module(file)
        return pickle.loads(self._packed)

    def __call__(self, item: Any) -> Any:
        return self._function(item)


class _Job(NamedTuple):
    """All that a Dask worker must know to treat an item as this process would."""

    function: _Shipped
    mapper: Mapper
    ops: tuple[str, ...]
    cached: bool
    version: str


def map_on_cluster(
    function: Callable[[Any], Any],
    items: Iterable[Any],
    address: str,
    files: Sequence[str],
    mapper: Mapper,
) -> Iterator[Any]:
    """Dask runs a batch again if its worker is lost."""
    items, size = iter(items), 1
    with _connect(address) as client:
        shipped = _Shipped(function, files)
        job = _Job(shipped, mapper, registry.loaded_targets(), cache.enabled(), VERSION)
        pending: deque[tuple[Any, int]] = deque()
        while True:
            window = 3 * max(1, sum(client.nthreads().values()))
            while len(pending) < window and (batch := tuple(itertools.islice(items, size))):
                pending.append((client.submit(_run_batch, _Batch(job, batch), pure=False), len(batch)))
            if not pending:
                return
            outcomes, seconds = _gather(client, *pending.popleft())
            size = max(1, min(_MAX_BATCH, 2 * size, int(_BATCH_SECONDS * len(outcomes) / (seconds + 1e-3))))
            yield from outcomes


def _connect(address: str) -> Any:
    if importlib.util.find_spec("distributed") is None:
        raise InputError("--scheduler needs Dask: pip install 'verispmd[dask]'")
    from distributed import Client

    client = Client.__new__(Client)  # one that fails to connect must still be closed, or its thread lives on
    try:
        client.__init__(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        with contextlib.suppress(Exception):
            client.close()
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    try:
        client.wait_for_workers(1, timeout=_WORKER_SECONDS)
    except TimeoutError:
        client.close()
        raise InputError(f"the Dask scheduler at {address} has no workers") from None
    return client


def _await(client: Any, future: Any) -> None:
    """Dask itself would wait for ever for a worker to replace the last."""
    deadline = time.monotonic() + _REPLACEMENT_SECONDS
    while not future.done():
        with contextlib.suppress(TimeoutError, concurrent.futures.CancelledError):
            future.exception(timeout=1)
        if future.done() or client.nthreads():
            deadline = time.monotonic() + _REPLACEMENT_SECONDS
        elif time.monotonic() > deadline:
            raise InputError(f"the Dask cluster has had no worker for {_REPLACEMENT_SECONDS} s")


def _gather(client: Any, future: Any, count: int) -> tuple[list[Any], float]:
    from distributed import KilledWorker

    _await(client, future)
    try:
        outcomes, seconds = future.result()
    except KilledWorker:
        return [WorkerFailure("crashed", "was lost with its Dask worker, on every retry")] * count, 0.0
    except Exception as error:
        raise InputError(f"the Dask cluster failed: {error}") from None
    return outcomes, seconds


class _Batch:
    """A plain class, because Dask looks inside tuples and would take one that holds a function for a task."""

    def __init__(self, job: _Job, items: tuple[Any, ...]) -> None:
        self.job, self.items = job, items


def _run_batch(batch: _Batch) -> tuple[list[Any], float]:
    """In a child, since Z3 is not safe in a worker's threads, and so that a fault costs one item."""
    job = batch.job
    if job.version != VERSION:
        raise InputError(f"a worker has verispmd {VERSION}, and this is {job.version}")
    with _preparing:
        # Loaded once here, these are inherited by every child.
        for module in ("psutil", "multiprocessing.connection", "verispmd.solver"):
            importlib.import_module(module)
        registry.defined_ops()
        for target in job.ops:
            registry.load_ops(target)
    start = time.monotonic()
    with cache.using(job.cached):
        outcomes = list(job.mapper(job.function, batch.items))
    return outcomes, time.monotonic() - start
