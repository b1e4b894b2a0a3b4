"""The ways to rewrite a torch op that has no definition in terms of other ops, best first."""

from __future__ import annotations

import functools
import inspect
import math
from collections.abc import Callable
from typing import Any

import torch
import torch._decomp
import torch._refs.linalg
from torch._library.custom_ops import OPDEFS
from torch.utils._pytree import tree_map

from verispmd.semantics.registry import definition_of
from verispmd.semantics.tracing.foreach import one_by_one

aten = torch.ops.aten
_Key = torch._C.DispatchKey


@functools.cache
def decompositions(func: Any) -> list[Callable[..., Any]]:
    if func.namespace == "prims":
        return [func.impl_aten] if hasattr(func, "impl_aten") else []
    ways = [
        _UNINITIALISED.get(func.overloadpacket) if not mutates(func) else None,
        _view_of_copy(func),
        one_by_one(func),
        func.py_kernels.get(_Key.CompositeImplicitAutograd),
        _composite_kernel(func),
        torch._decomp.decomposition_table.get(func) or _reference(func),
    ]
    return [way for way in ways if way is not None]


def _composite_kernel(func: Any) -> Callable[..., Any] | None:
    key = _Key.CompositeImplicitAutograd
    if torch._C._dispatch_has_kernel_for_dispatch_key(func.name(), key):
        return functools.partial(func._op_dk, key)
    return None


def _reference(func: Any) -> Callable[..., Any] | None:
    """PyTorch's Python version of a composite op, for where the C++ one cannot take symbols."""
    name = func.overloadpacket.__name__
    module = torch._refs.linalg if name.startswith("linalg_") else torch._refs
    name = name.removeprefix("linalg_")
    return getattr(module, name) if name in module.__all__ and _composite_kernel(func) else None


def reference_of(func: Any) -> Callable[..., Any] | None:
    """The plain function that the user gave `torch_op` under the name of a `torch.library` op."""
    names = (str(func).removesuffix(".default"), str(func))
    kernels = (op.kernel for op in map(definition_of, names) if op is not None)
    return next((kernel for kernel in kernels if inspect.isfunction(kernel)), None)


def python_kernel(func: Any) -> Callable[..., Any] | None:
    """The body of a `torch.library` op, if it is written in Python. A compiled one would read memory."""
    if (custom := OPDEFS.get(func.name())) is not None:
        kernels = custom._backend_fns
        found: Callable[..., Any] = kernels.get("cpu") or kernels.get(None) or custom._init_fn
        return found
    for key in (_Key.CPU, _Key.CompositeExplicitAutograd, _Key.CompositeImplicitAutograd):
        if f"{func.name().replace('::', '/')}/{key.name}" in torch.library._impls:
            kernel = torch.library.get_kernel(func, _Key.CPU)
            return functools.partial(kernel.call_boxed, torch._C.DispatchKeySet(_Key.CPU))
    return None


def mutates(func: Any) -> bool:
    return bool(func._schema.is_mutable)


def _argument_types(func: Any) -> list[str]:
    return [str(argument.real_type) for argument in func._schema.arguments if not argument.is_out]


def _overload_like(func: Any, packet_name: str) -> Any:
    """The overload of another op that takes the same arguments and writes to none."""
    packet = getattr(aten, packet_name, None)
    others = [getattr(packet, name) for name in packet.overloads()] if packet is not None else []
    return next((o for o in others if not mutates(o) and _argument_types(o) == _argument_types(func)), None)


@functools.cache
def functional_form(func: Any) -> Any:
    """`add` for `add_` and for `add.out`, or None."""
    name = func.overloadpacket.__name__
    if func.namespace != "aten" or not mutates(func):
        return None
    if name.startswith("__i"):
        return _overload_like(func, f"__{name[3:]}")
    return _overload_like(func, name.removesuffix("_"))


def _view_of_copy(func: Any) -> Callable[..., Any] | None:
    view = _overload_like(func, func.overloadpacket.__name__.removesuffix("_copy"))
    if torch.Tag.view_copy not in func.tags or view is None:
        return None
    return lambda *args, **kwargs: tree_map(torch.clone, view(*args, **kwargs))


def _undefined(size: Any, dtype: Any) -> Any:
    """NaN is an entry without a value here, and stays one through a cast."""
    return aten.full(size, math.nan, dtype=torch.float32).to(dtype or torch.get_default_dtype())


_UNINITIALISED: dict[Any, Callable[..., Any]] = {
    **dict.fromkeys(
        (aten.empty, aten.empty_strided, aten.empty_permuted),
        lambda size, *_, dtype=None, **__: _undefined(size, dtype),
    ),
    **dict.fromkeys(
        (aten.new_empty, aten.new_empty_strided),
        lambda x, size, *_, dtype=None, **__: _undefined(size, dtype or x.dtype),
    ),
    aten.empty_like: lambda x, dtype=None, **_: _undefined(x.shape, dtype or x.dtype),
}
