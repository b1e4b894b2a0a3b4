"""Where a user's torch code must be read otherwise than PyTorch would run it on stand-ins."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import torch
from torch.overrides import TorchFunctionMode

from verispmd.semantics.tracing.refusals import refuse

aten = torch.ops.aten
_sqrt = math.sqrt

# Stand-ins all claim to be contiguous, and have no memory.
_ABOUT_MEMORY = {
    getattr(torch.Tensor, name)
    for name in ("stride", "storage_offset", "data_ptr", "untyped_storage", "numpy", "tolist", "__array__")
}


class _Matmul(torch.autograd.Function):  # type: ignore[misc]
    """PyTorch's own merges batch dims into one, which hides from the prover which of them is sharded."""

    @staticmethod
    def forward(ctx: Any, a: Any, b: Any) -> Any:
        ctx.save_for_backward(a, b)
        with torch._C._AutoDispatchBelowAutograd():
            return aten.matmul(a, b)

    @staticmethod
    def backward(ctx: Any, grad: Any) -> tuple[Any, Any]:
        a, b = ctx.saved_tensors
        with torch._C._AutoDispatchBelowAutograd():
            return _summed_to(aten.matmul(grad, b.mT), a.shape), _summed_to(aten.matmul(a.mT, grad), b.shape)


def _summed_to(x: Any, shape: Any) -> Any:
    lead = x.dim() - len(shape)
    x = x.sum(list(range(lead))) if lead else x
    stretched = [dim for dim, size in enumerate(shape) if size != x.shape[dim]]
    return x.sum(stretched, keepdim=True) if stretched else x


def _matmul(a: Any, b: Any) -> Any:
    return _Matmul.apply(a, b) if min(a.dim(), b.dim()) > 1 else torch.matmul(a, b)


def _linear(input: Any, weight: Any, bias: Any = None) -> Any:
    product = _matmul(input, weight.t())
    return product if bias is None else product + bias.expand_as(product)


def _contiguous(x: Any, **_: Any) -> Any:
    """The real one may copy or not, which is what a view by `view` stands for here."""
    return x.view(x.shape)


_REPLACEMENTS: dict[Any, Callable[..., Any]] = {
    **dict.fromkeys((torch.matmul, torch.Tensor.matmul, torch.Tensor.__matmul__), _matmul),
    torch.nn.functional.linear: _linear,
    torch.Tensor.contiguous: _contiguous,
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
        if func in _ABOUT_MEMORY:
            refuse(f"it calls .{func.__name__}(), which depends on a tensor's memory")
        if func is torch.Tensor.is_contiguous and not getattr(args[0], "is_argument", False):
            refuse("it asks whether a computed tensor is contiguous")
        kwargs = kwargs or {}
        if func in _REPLACEMENTS and not kwargs.keys() & {"out", "other"}:
            func = _REPLACEMENTS[func]
        return func(*args, **kwargs)
