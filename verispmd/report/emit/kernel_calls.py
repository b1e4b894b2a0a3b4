"""A counterexample as kernel calls: the unsharded one, and each device's."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from verispmd.core.claim import Claim, TensorArg, known_sizes
from verispmd.core.dtypes import KINDS
from verispmd.core.errors import Rejected, Unsupported
from verispmd.core.result import Counterexample
from verispmd.core.shards import devices, local_shape, positions
from verispmd.semantics.call import Call, bind_claim
from verispmd.semantics.op import with_tensors

_REDUCE: dict[str, Any] = {
    "sum": np.sum,
    "avg": np.mean,
    "max": np.max,
    "min": np.min,
    "prod": np.prod,
    "any": np.any,
    "all": np.all,
}


class KernelArguments(NamedTuple):
    """NumPy arrays stand for tensors, and `np.dtype`s for dtypes. Every float is a float64."""

    op: str
    args: tuple[Any, ...]
    kwargs: dict[str, Any]


class Calls(NamedTuple):
    claim: Claim
    mesh: tuple[int, ...]
    unsharded: KernelArguments
    local: list[KernelArguments]
    outputs: list[TensorArg | None]  # in their claimed layouts


def _dtype(name: str) -> np.dtype[Any]:
    return np.dtype("float64" if KINDS[name] == "float" else name)


def calls_of(found: Counterexample) -> Calls:
    call = bind_claim(found.claim)
    claim, outputs = call.claim, _outputs(call, found)
    mesh = known_sizes(claim.mesh)

    def shape_on(x: TensorArg, device: tuple[int, ...]) -> tuple[int, ...]:
        return local_shape(known_sizes(x.shape), x.layout.resolve(len(x.shape), len(mesh)), mesh, device)

    held: list[list[Any]] = [
        [
            np.array(shard, _dtype(x.dtype)).reshape(shape_on(x, at))
            for shard, at in zip(shards, devices(mesh), strict=True)
        ]
        for x, shards in zip(claim.inputs, found.shards, strict=True)
    ]
    local = []
    for number, at in enumerate(devices(mesh)):
        tensors = [shards[number] for shards in held]
        shapes = [shape_on(y, at) if y else None for y in outputs]
        local.append(_arguments(call, call.local_arguments(tensors, shapes)))
    wholes = [_whole(x, shards, mesh) for x, shards in zip(claim.inputs, held, strict=True)]
    unsharded = _arguments(call, with_tensors(call.arguments, wholes))
    return Calls(claim, mesh, unsharded, local, outputs)


def _outputs(call: Call, found: Counterexample) -> list[TensorArg | None]:
    described: list[Any]
    try:
        described = [None if y is None else (tuple(map(int, y.shape)), y.dtype) for y in call.trace().outputs]
    except (Unsupported, Rejected):  # the counterexample then comes from the real kernel
        described = [None if y is None else (np.shape(y), np.array(y).dtype.name) for y in found.expected]
    pairs = zip(described, call.claim.outputs, strict=True)
    return [TensorArg(y[0], layout, y[1]) if y and layout else None for y, layout in pairs]


def _whole(tensor: TensorArg, shards: Sequence[Any], mesh: tuple[int, ...]) -> Any:
    shape = known_sizes(tensor.shape)
    layout = tensor.layout.resolve(len(shape), len(mesh))
    pieces: Any = np.zeros((*(mesh[axis] for axis in layout.partial), *shape), shards[0].dtype)
    for at, shard in zip(devices(mesh), shards, strict=True):
        held = [
            np.array(positions(n, cuts, mesh, at), int) for n, cuts in zip(shape, layout.cuts, strict=True)
        ]
        pieces[(*(at[axis] for axis in layout.partial), *np.ix_(*held))] = shard
    whole = functools.reduce(lambda x, op: _REDUCE[op](x, axis=0), layout.partial.values(), pieces)
    return np.asarray(whole).astype(pieces.dtype)


def _arguments(call: Call, by_name: dict[str, Any]) -> KernelArguments:
    dtypes = {parameter.name for parameter in call.op.parameters if parameter.kind == "dtype"}
    items = [(name, _dtype(x) if name in dtypes and x is not None else x) for name, x in by_name.items()]
    count = len(call.claim.args)
    return KernelArguments(call.op.name, tuple(x for _, x in items[:count]), dict(items[count:]))
