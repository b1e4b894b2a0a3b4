"""Runs both sides on real tensors in this process. The ranks are threads, of which one runs at a time."""

from __future__ import annotations

import contextlib
import functools
import linecache
import random
import re
import threading
import traceback
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import torch
from torch.utils._python_dispatch import TorchDispatchMode

from verispmd.core import shards
from verispmd.core.claim import TensorArg
from verispmd.core.errors import InputError, Rejected, Unsupported
from verispmd.core.layout import Layout
from verispmd.programs import functional
from verispmd.programs.exchange import Deadlock, Exchange, Meeting
from verispmd.programs.hazards import Race, check_access, check_certain, is_wrapper
from verispmd.programs.interception import OnTheCpu
from verispmd.programs.meshes import device_mesh
from verispmd.programs.places import innermost
from verispmd.programs.statement import Value
from verispmd.programs.values import Fault, Given, Results
from verispmd.programs.world import Collective, Device, rank_of
from verispmd.semantics.numbers import Array
from verispmd.semantics.tracing.cross_check import first_line
from verispmd.semantics.tracing.refusals import Refusal, insisting

_REDUCE = {"sum": torch.sum, "avg": torch.sum, "max": torch.amax, "min": torch.amin, "prod": torch.prod}
_NOT_MODELLED = {
    "/fsdp/": "FSDP",
    "/pipelining/": "a pipeline",
    "/parallel/distributed.py": "DDP",
    "/_composable/": "FSDP or DDP",
    "/torch/cuda/": "a call of torch.cuda",
    "/torch/accelerator/": "a call of torch.accelerator",
    "/triton/": "a Triton kernel",
}


class RealInputs:
    """Those of the unsharded side, or with a `device` those of one rank."""

    def __init__(self, given: Given, device: shards.Device | None = None, on: str = "cpu") -> None:
        self._given, self._device, self._on = given, device, on

    def tensor(self, number: int, layout: Layout | None = None) -> Any:
        given, dtype = self._given, getattr(torch, self._given.tensors[number].dtype)
        array = given.whole(number) if self._device is None else given.shard(number, self._device, layout)
        dtype = given.statement.floats or dtype if dtype.is_floating_point else dtype
        return torch.tensor(np.array(array), dtype=dtype, device=self._on)

    def gradient(self, number: int, output: Any, layout: Layout) -> Any:
        if self._device is None:
            self._given.add_gradient(
                number, TensorArg(tuple(output.shape), layout, str(output.dtype).removeprefix("torch."))
            )
        number += len(self._given.claim.inputs)
        grad = self.tensor(number, layout).to(output.dtype) if number in self._given.tensors else None
        # A wrong shape is reported as that, and not as autograd's complaint.
        return grad if grad is not None and grad.shape == output.shape else torch.zeros_like(output)


def arrays(values: Sequence[Value]) -> dict[str, Array]:
    tensors = ((value.name, value.tensor.detach().cpu()) for value in values if value.tensor is not None)
    return {name: (x.double() if x.is_floating_point() else x).numpy() for name, x in tensors}


@contextlib.contextmanager
def _without_chance() -> Iterator[None]:
    before = torch.get_rng_state(), random.getstate()
    yield
    if not torch.equal(before[0], torch.get_rng_state()) or before[1] != random.getstate():
        raise Unsupported("it draws random numbers, as dropout does, so no run can be compared with another")


def run_whole(given: Given) -> dict[str, Array]:
    """Raises `Rejected` if the reference does, or gives no numbers."""
    try:
        with given.statement.state.holding(), _without_chance(), OnTheCpu():
            values = given.statement.whole(given.claim, RealInputs(given))
    except (InputError, Unsupported):
        raise
    except Exception as error:
        raise Rejected(described(error)) from None
    found = arrays(values)
    if any(np.isnan(x).any() or np.isposinf(x).any() for x in found.values()):
        raise Rejected("it gives NaN or infinity")
    return found


class _Stop(BaseException):
    pass


class _Guard(TorchDispatchMode):  # type: ignore[misc]
    """Answers the functional collectives, and watches the buffers of those in flight."""

    def __init__(self, device: Device) -> None:
        super().__init__()
        self._device, self.rounds = device, False

    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        return False

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if any(map(is_wrapper, types)):
            return NotImplemented
        check_access(self._device, func, args, kwargs or {})
        if (dtype := (kwargs or {}).get("dtype")) is not None:
            self.rounds |= dtype.is_floating_point and dtype.itemsize < 4
        return (
            functional.answer(func, args) if functional.is_collective(func) else func(*args, **kwargs or {})
        )


class _Rank(Device):
    def __init__(self, given: Given, position: shards.Device, exchange: Exchange) -> None:
        super().__init__(given.mesh, position)
        self._given, self._exchange, self.rank = given, exchange, rank_of(given.mesh, position)
        self._go, self._paused = threading.Semaphore(0), threading.Semaphore(0)
        self._awaited: Meeting | None = None
        self._is_stopped = False
        self.error: BaseException | None = None
        self.values: list[Value] = []
        self.guard = _Guard(self)
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def _compute(self) -> None:
        statement = self._given.statement
        mesh = functools.cache(lambda: device_mesh(statement.names))
        with insisting(), self.running(), self.guard, OnTheCpu():
            self.values = statement.local(self._given.claim, RealInputs(self._given, self.position), mesh)
            for value in (value for value in self.values if not value.name.startswith("the argument")):
                check_access(self, None, [value.tensor], {})
            for pending in self.in_flight:
                check_certain(self, pending)

    def _run(self) -> None:
        self._go.acquire()
        try:
            if not self._is_stopped:
                self._compute()
        except BaseException as error:
            self.error = error
        self._awaited = None
        self._paused.release()

    def turns(self) -> Iterator[Meeting]:
        state = self._given.statement.state
        own = state.initial()
        while True:
            with state.holding(own):
                self._go.release()
                self._paused.acquire()
            if self.error is not None:
                raise self.error
            if self._awaited is None:
                return
            yield self._awaited

    def stop(self) -> None:
        self._is_stopped = True
        with self._given.statement.state.holding():
            self._go.release()
            self._thread.join()

    def post(self, call: Collective, tensor: Any) -> Callable[[], Any]:
        members = call.team.members(self.mesh, self.position)
        meeting = self._exchange.post(self.rank, call, tensor, members)

        def result() -> Any:
            if not meeting.is_complete:
                self._awaited = meeting
                self._paused.release()
                self._go.acquire()
            if self._is_stopped:
                raise _Stop
            return _combined(call, meeting, tensor, members.index(self.rank))

        return result


def _combined(call: Collective, meeting: Meeting, own: Any, place: int) -> Any:
    for other in (x for x in meeting.tensors.values() if (x.numel(), x.dtype) != (own.numel(), own.dtype)):
        forms = (f"{str(x.dtype).removeprefix('torch.')}{list(x.shape)}" for x in (own, other))
        raise Deadlock("in {}, one rank has {} and another {}".format(call, *forms))
    if len({x.is_contiguous() or x.stride() for x in meeting.tensors.values()}) > 1:
        raise Unsupported(f"the ranks' tensors in {call} lie differently in memory, which backends ignore")
    tensors = [meeting.tensors[member].reshape(own.shape) for member in meeting.members]
    if call.kind in ("root", "receive", "send"):
        return tensors[call.detail if call.kind == "root" else 0].clone()
    stacked = torch.stack([x[place] for x in tensors] if call.kind == "exchange" else tensors)
    if call.kind != "reduce":
        return stacked
    total = _REDUCE[call.detail](stacked, 0)
    return (total / len(tensors) if call.detail == "avg" else total).to(own.dtype)


def _frames(error: BaseException) -> list[tuple[str, int]]:
    frames = error.frames if isinstance(error, Refusal) else traceback.walk_tb(error.__traceback__)
    return [(frame.f_code.co_filename, line) for frame, line in frames]


def described(error: BaseException) -> str:
    place = innermost(reversed(_frames(error)))
    return f"{type(error).__name__}: {first_line(error)}" + (f" (at {place})" if place else "")


def unmodelled(error: BaseException) -> str | None:
    """What the error came from, if that needs more of a cluster than our devices offer."""
    frames = _frames(error)
    if re.search("GPU|CUDA", str(error)) or any("is_cuda" in linecache.getline(*x) for x in frames[-1:]):
        return "code that insists on a GPU"
    files = [file for file, _ in frames]
    return next((what for part, what in _NOT_MODELLED.items() if any(part in file for file in files)), None)


def run_ranks(given: Given, whole: dict[str, Array]) -> Results | Fault:
    """Call it under `intercepted`. Raises `Unsupported`."""
    exchange, ranks = Exchange(), list[_Rank]()
    try:
        for position in shards.devices(given.mesh):
            ranks.append(_Rank(given, position, exchange))
        with _without_chance():
            exchange.run([rank.turns() for rank in ranks])
    except (Deadlock, Race) as error:
        return Fault("race" if isinstance(error, Race) else "deadlock", str(error))
    except (Unsupported, InputError):
        raise
    except Exception as error:
        if what := unmodelled(error):
            raise Unsupported(f"{what} has no semantics") from None
        rank = next(rank for rank in ranks if rank.error is error)
        return Fault("raises", f"rank {rank.rank} raises {described(error)}", device=rank.position)
    finally:
        for rank in ranks:
            rank.stop()
    layouts = {value.name: value.layout for value in ranks[0].values if value.layout}
    local = [arrays([x for x in rank.values if x.name in whole]) for rank in ranks]
    return Results(whole, local, layouts, any(rank.guard.rounds for rank in ranks))
