"""Where a user's torch code must be read otherwise than PyTorch would run it on stand-ins."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import torch
from torch.overrides import TorchFunctionMode

from verispmd.core.claim import leaves
from verispmd.semantics.tracing import products
from verispmd.semantics.tracing.captured import may_change
from verispmd.semantics.tracing.refusals import refuse
from verispmd.semantics.tracing.tensors import StandIn

_sqrt = math.sqrt

# Stand-ins all claim to be contiguous, and have no memory.
_ABOUT_MEMORY = {
    getattr(torch.Tensor, name)
    for name in ("stride", "storage_offset", "data_ptr", "untyped_storage", "numpy", "tolist", "__array__")
}


def perhaps_copied(x: Any, is_contiguous: bool) -> Any:
    """After a write to one of the two, the other cannot be read."""
    copy = x.clone()
    copy.memory.share(x.memory)
    copy.memory.is_contiguous = is_contiguous
    return copy


def _contiguous(x: Any, memory_format: Any = torch.contiguous_format) -> Any:
    """The real one may copy or not, which is what a view by `view` stands for here."""
    if memory_format != torch.contiguous_format:
        return perhaps_copied(x, False)
    result = x.view(x.shape)
    result.memory.is_contiguous = True
    return result


def _one_hot(tensor: Any, num_classes: Any = -1) -> Any:
    if not isinstance(num_classes, torch.SymInt):
        return torch.nn.functional.one_hot(tensor, num_classes)
    return torch.nn.functional.embedding(tensor, torch.eye(num_classes, dtype=torch.int64))


def _linspace(start: Any, end: Any, steps: Any, **options: Any) -> Any:
    dtype = options.get("dtype") or torch.get_default_dtype()
    if not (isinstance(steps, torch.SymInt) and dtype.is_floating_point):
        return torch.linspace(start, end, steps, **options)
    return start + (end - start) * torch.arange(steps, dtype=dtype) / torch.sym_max(steps - 1, 1)


def _tensor(data: Any, **options: Any) -> Any:
    if isinstance(data, torch.SymInt | torch.SymFloat):
        return torch.full((), data, **options)
    if not any(isinstance(x, torch.SymInt | torch.SymFloat) for x in leaves(data)):
        return torch.tensor(data, **options)
    return torch.stack([_tensor(x, **options) for x in data])


_REPLACEMENTS: dict[Any, Callable[..., Any]] = {
    **dict.fromkeys((torch.matmul, torch.Tensor.matmul, torch.Tensor.__matmul__), products.matmul),
    torch.nn.functional.linear: products.linear,
    torch.nn.functional.scaled_dot_product_attention: products.attention,
    torch.einsum: products.einsum,
    torch.Tensor.contiguous: _contiguous,
    # PyTorch's own would ask for the value of a size.
    torch.nn.functional.one_hot: _one_hot,
    torch.linspace: _linspace,
    torch.tensor: _tensor,
}


def _sqrt_of_size(x: Any) -> Any:
    return x**0.5 if isinstance(x, torch.SymInt | torch.SymFloat) else _sqrt(x)


class UserCode(TorchFunctionMode):  # type: ignore[misc]
    """Sees only the calls that the user's code makes itself. It also lets `math.sqrt` take a size."""

    def __enter__(self) -> Any:
        self._outer_sqrt, math.sqrt = math.sqrt, _sqrt_of_size
        return super().__enter__()

    def __exit__(self, *error: object) -> None:
        math.sqrt = self._outer_sqrt
        super().__exit__(*error)

    def __torch_function__(self, func: Any, _types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if args and isinstance(args[0], StandIn):
            if func in _ABOUT_MEMORY:
                refuse(f"it calls .{func.__name__}(), which depends on a tensor's memory")
            if func is torch.Tensor.is_contiguous and not args[0].is_argument:
                refuse("it asks whether a computed tensor is contiguous")
        elif func in (torch.Tensor.numpy, torch.Tensor.__array__) and may_change(args[0]):
            refuse("it hands a parameter or a buffer to NumPy")
        kwargs = kwargs or {}
        if func in _REPLACEMENTS and "out" not in kwargs:
            func = _REPLACEMENTS[func]
        return func(*args, **kwargs)
