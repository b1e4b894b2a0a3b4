"""Notices a buffer that is touched while a collective owns it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import torch

from verispmd.core.claim import leaves
from verispmd.core.errors import Unsupported
from verispmd.programs.places import here
from verispmd.programs.world import Buffers, Collective, Device
from verispmd.semantics.tracing.tensors import QUERIES, StandIn

REAL = (torch.Tensor, torch.nn.Parameter)
RAW = "a collective of _c10d_functional"


class Race(Exception):
    pass


def is_wrapper(kind: type) -> bool:
    """Whether tensors of this class turn each op into others, as DTensors do."""
    return hasattr(kind, "_local_tensor") or hasattr(kind, "to_local")


def _addresses(x: Any) -> set[int]:
    every = torch.arange(x.untyped_storage().nbytes() // x.element_size())
    return set(every.as_strided(x.shape, x.stride(), x.storage_offset()).flatten().tolist())


def _is_shared(a: Any, b: Any) -> bool:
    if isinstance(a, StandIn) or isinstance(b, StandIn):
        return isinstance(a, StandIn) and isinstance(b, StandIn) and a.memory.family is b.memory.family
    is_real = type(a) in REAL and type(b) in REAL
    return is_real and a.untyped_storage().data_ptr() == b.untyped_storage().data_ptr()


def overlap(a: Any, b: Any) -> bool:
    return _is_shared(a, b) and bool(isinstance(a, StandIn) or (a.numel() and _addresses(a) & _addresses(b)))


def use(device: Device, tensors: Sequence[Any]) -> None:
    """The first use of a functional collective's result waits for it."""
    device.unused = [pair for pair in device.unused if not any(_is_shared(x, pair[1]) for x in tensors)]


def check_access(device: Device, func: Any, args: Sequence[Any], kwargs: Mapping[str, Any]) -> None:
    """Raises `Race`. Without a `func`, the arguments are read."""
    if device.unused:
        use(device, list(leaves([args, [*kwargs.values()]])))
    if not (device.in_flight or device.unused) or (func is not None and not _touches_entries(func)):
        return
    parameters = func._schema.arguments if func is not None else ()
    named = dict(zip((p.name for p in parameters), args, strict=False)) | dict(kwargs)
    changed = [named.get(p.name) for p in parameters if p.alias_info and p.alias_info.is_write]
    if any(overlap(x, given) for x in leaves(changed) for given, _ in device.unused):
        raise Race(f"the input of a functional collective is written at {here()}, before its result is used")
    for pending in device.in_flight:
        call, read, written = pending
        for verb, tensors, buffers in (
            ("written", changed, [*read, *written]),
            ("read", [args, [*kwargs.values()]], written),
        ):
            if any(overlap(x, buffer) for x in leaves(tensors) if torch.is_tensor(x) for buffer in buffers):
                check_certain(device, pending)
                where = f"{verb} at {place}" if func is not None and (place := here()) else "returned"
                raise Race(f"a buffer of {call} is {where}, before its wait")


def check_start(device: Device, new: Buffers) -> None:
    """Raises `Race`. A collective may write from its start, though ours do so only at the wait."""
    for pending in device.in_flight:
        if any(overlap(x, buffer) for x in new.written for buffer in pending.read):
            check_certain(device, pending)
            raise Race(f"a buffer of {pending.call} is written by {new.call}, before its wait")


def check_certain(device: Device, pending: Buffers) -> None:
    if any(x is pending for x in device.maybe_done):
        raise Unsupported(f"whether {pending.call} has ended without its wait depends on the backend")


def queued_before(call: Collective, earlier: Sequence[Buffers]) -> list[Buffers]:
    """NCCL runs the collectives of one group in order."""
    return [
        x
        for x in earlier
        if (x.call.team, x.call.group) == (call.team, call.group)
        and not {x.call.kind, call.kind} & {"send", "receive"}
    ]


def release(device: Device, result: Any) -> None:
    """Of a functional collective, which is waited for by its result."""
    device.in_flight[:] = [
        x for x in device.in_flight if not (x.call.label == RAW and _is_shared(x.written[0], result))
    ]


def _touches_entries(func: Any) -> bool:
    is_factory = func.overloadpacket.__name__.startswith("new_") or func.overloadpacket.__name__.endswith(
        "_like"
    )
    is_query = func.overloadpacket in QUERIES or func.namespace == "prim"
    return not (func.is_view or is_factory or is_query or func.overloadpacket.__name__ == "wait_tensor")
