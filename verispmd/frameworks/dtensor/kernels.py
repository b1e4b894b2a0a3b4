"""Calls the real kernel, to learn whether a call is legal and how it reaches DTensor."""

from __future__ import annotations

import functools
import warnings
from collections.abc import Callable
from typing import Any

import torch
from torch.utils._python_dispatch import TorchDispatchMode

from verispmd.core.claim import Claim, Outputs, TensorArg, leaves
from verispmd.core.dtypes import COMPLEX, KINDS
from verispmd.core.layout import UNPLACED
from verispmd.semantics.tracing.schemas import for_torch, parameters_from_schema

TorchArguments = tuple[tuple[Any, ...], dict[str, Any]]


@functools.cache
def overload_named(name: str) -> Any:
    return functools.reduce(getattr, name.split("."), torch.ops)


schema_parameters = functools.cache(lambda name: parameters_from_schema(overload_named(name)))


def torch_arguments(call: Claim, tensor: Callable[[TensorArg], Any]) -> TorchArguments:
    def leaf(value: Any) -> Any:
        return tensor(value) if isinstance(value, TensorArg) else value

    parameters = {parameter.name: parameter for parameter in schema_parameters(call.op)}
    args = tuple(for_torch(*pair, leaf) for pair in zip(parameters.values(), call.args, strict=False))
    return args, {name: for_torch(parameters[name], value, leaf) for name, value in call.kwargs}


def harmless_tensor(x: TensorArg, integer: int = 0) -> Any:
    """Floats lie between 0 and 1, and square matrices are positive definite."""
    dtype = getattr(torch, x.dtype)
    if KINDS[x.dtype] != "float":
        return torch.full(x.shape, integer, dtype=dtype)
    values = torch.full(x.shape, 0.125)
    return (values + torch.eye(x.shape[-1]) / 2 if x.shape[-2:] == x.shape[-1:] * 2 != () else values).to(
        dtype
    )


def meta_tensor(x: TensorArg) -> Any:
    return torch.empty(x.shape, dtype=getattr(torch, x.dtype), device="meta")


def outputs_on_harmless_inputs(call: Claim, kernel: Callable[..., Any] | None = None) -> Outputs | None:
    integers = (0, 1) if any(KINDS[x.dtype] != "float" for x in call.inputs) else (0,)
    tries = (kernel_outputs(call, functools.partial(harmless_tensor, integer=n), kernel) for n in integers)
    return next(filter(None, tries), None)


def kernel_outputs(
    call: Claim, tensor: Callable[[TensorArg], Any], kernel: Callable[..., Any] | None = None
) -> Outputs | None:
    """None if the kernel raises, or returns what no claim can speak of."""
    args, kwargs = torch_arguments(call, tensor)
    try:
        with warnings.catch_warnings(action="ignore"):
            result = (kernel or overload_named(call.op))(*args, **kwargs)
    except Exception:
        return None
    if result is None and kernel is None:
        result = [tensor(call.inputs[number]) for number in written_inputs(call)]
    outputs = tuple(None if x is None else described(torch.as_tensor(x)) for x in leaves(result))
    return (
        outputs if any(outputs) and all(x is None or x.dtype in (*KINDS, *COMPLEX) for x in outputs) else None
    )


def written_inputs(call: Claim) -> list[int]:
    """They are the outputs of an op that returns nothing, such as a foreach op in place."""
    parameters = overload_named(call.op)._schema.arguments
    written = {p.name for p in parameters if p.alias_info and p.alias_info.is_write}
    given = [*zip((p.name for p in parameters), call.args, strict=False), *call.kwargs]
    owners = [name for name, value in given for x in leaves(value) if isinstance(x, TensorArg)]
    return [number for number, name in enumerate(owners) if name in written]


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
