"""Calls the real kernel, to learn whether a call is legal and how it reaches DTensor."""

from __future__ import annotations

import functools
import warnings
from collections.abc import Callable
from typing import Any

import torch
from torch.utils._python_dispatch import TorchDispatchMode

from verispmd.core.claim import Claim, TensorArg, leaves
from verispmd.core.dtypes import KINDS
from verispmd.frameworks.adapter import UNPLACED, Outputs

TorchArguments = tuple[tuple[Any, ...], dict[str, Any]]


@functools.cache
def overload_named(name: str) -> Any:
    return functools.reduce(getattr, name.split("."), torch.ops)


@functools.cache
def dtype_arguments(name: str) -> frozenset[int | str]:
    """The positions and the names of an op's arguments that are dtypes."""
    arguments = enumerate(overload_named(name)._schema.arguments)
    return frozenset(key for k, a in arguments if "ScalarType" in str(a.real_type) for key in (k, a.name))


def torch_arguments(call: Claim, tensor: Callable[[TensorArg], Any]) -> TorchArguments:
    def convert(key: int | str, value: Any) -> Any:
        if isinstance(value, tuple):
            return [convert(key, item) for item in value]
        if isinstance(value, str) and key in dtype_arguments(call.op):
            return getattr(torch, value)
        return tensor(value) if isinstance(value, TensorArg) else value

    args = tuple(convert(position, value) for position, value in enumerate(call.args))
    return args, {name: convert(name, value) for name, value in call.kwargs}


def harmless_tensor(x: TensorArg, integer: int = 0) -> Any:
    """Floats lie between 0 and 1, and square matrices are positive definite."""
    dtype = getattr(torch, x.dtype)
    if KINDS[x.dtype] != "float":
        return torch.full(x.shape, integer, dtype=dtype)
    values = torch.full(x.shape, 0.125, dtype=dtype)
    return (
        values + torch.eye(x.shape[-1], dtype=dtype) / 2 if x.shape[-2:] == x.shape[-1:] * 2 != () else values
    )


def meta_tensor(x: TensorArg) -> Any:
    return torch.empty(x.shape, dtype=getattr(torch, x.dtype), device="meta")


def kernel_outputs(call: Claim, tensor: Callable[[TensorArg], Any]) -> Outputs | None:
    """None if the kernel raises, or returns what no claim can speak of."""
    args, kwargs = torch_arguments(call, tensor)
    try:
        with warnings.catch_warnings(action="ignore"):
            result = overload_named(call.op)(*args, **kwargs)
    except Exception:
        return None
    outputs = tuple(None if x is None else described(torch.as_tensor(x)) for x in leaves(result))
    return outputs if any(outputs) and all(x is None or x.dtype in KINDS for x in outputs) else None


def described(tensor: Any) -> TensorArg:
    return TensorArg(tuple(tensor.shape), UNPLACED, str(tensor.dtype).removeprefix("torch."))


class _Captured(Exception):
    """Carries a dispatched call out of the dispatcher."""


class _Capture(TorchDispatchMode):  # type: ignore[misc]
    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        raise _Captured(func, args, kwargs or {})


def as_dispatched(call: Claim) -> TorchArguments:
    """The arguments as DTensor gets them, with meta tensors. The dispatcher drops and converts some."""
    overload = overload_named(call.op)
    args, kwargs = torch_arguments(call, meta_tensor)
    try:
        # Only in inference mode does a composite op arrive whole.
        with torch.inference_mode(), _Capture():
            overload(*args, **kwargs)
    except _Captured as captured:
        if captured.args[0] is overload:
            return tuple(captured.args[1]), captured.args[2]
    return args, kwargs
