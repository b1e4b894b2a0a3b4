"""Sum, mean and max, forward and backward. No axis, or an empty list, means every axis."""

from collections.abc import Sequence
from typing import Any

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Axes, Tensor
from verispmd.semantics.formulas.shapes import require_shape
from verispmd.semantics.kernels.equivalents import Kernel, builtin, gradient_of, pullback, torch
from verispmd.semantics.ops.declare import typed_op


def over_axes(reduction: Kernel) -> Kernel:
    def kernel(x: Any, axis: int | Sequence[int] | None, keepdim: bool) -> Any:
        return reduction(x, [axis] if isinstance(axis, int) else list(axis or range(x.ndim)), keepdim)

    return kernel


def spread(reduced: Tensor, x: Tensor, axis: Sequence[int] | None, keepdim: bool) -> Tensor:
    """A tensor of the shape that reducing `x` gives, stretched back over the reduced axes."""
    require_shape(reduced, v.sum(x, axis or None, keepdim).shape, "a reduced tensor")
    if not keepdim:
        for dim in v.normalize_axes(axis or None, x.ndim):
            reduced = v.unsqueeze(reduced, dim)
    return v.broadcast_to(reduced, x.shape)


@builtin("sum", kernel=over_axes(torch.sum))
def sum_(x: Tensor, axis: Axes | None = None, keepdim: bool = False) -> Tensor:
    return v.sum(x, axis or None, keepdim)


@typed_op("sum_grad", kernel=gradient_of(over_axes(torch.sum), 1))
def sum_grad(x: Tensor, out_grad: Tensor, axis: Axes | None = None, keepdim: bool = False) -> Tensor:
    return spread(out_grad, x, axis, keepdim)


@typed_op("mean", kernel=over_axes(torch.mean))
def mean(x: Tensor, axis: Axes | None = None, keepdim: bool = False) -> Tensor:
    return v.mean(x, axis or None, keepdim)


@typed_op("mean_grad", kernel=gradient_of(over_axes(torch.mean), 1))
def mean_grad(x: Tensor, out_grad: Tensor, axis: Axes | None = None, keepdim: bool = False) -> Tensor:
    return spread(out_grad, x, axis, keepdim) / v.count(x, axis or None)


@builtin("max", kernel=over_axes(torch.amax))
def max_(x: Tensor, axis: Axes | None = None, keepdim: bool = False) -> Tensor:
    return v.max(x, axis or None, keepdim)


def torch_max_grad(x: Any, out: Any, out_grad: Any, axis: Sequence[int] | None, keepdim: bool) -> Any:
    def stretch(reduced: Any) -> Any:
        return pullback(lambda x: over_axes(torch.sum)(x, axis, keepdim), [x], reduced)[0]

    return torch.where(x == stretch(out), stretch(out_grad), 0)


@typed_op("max_grad", kernel=torch_max_grad)
def max_grad(
    x: Tensor, out: Tensor, out_grad: Tensor, axis: Axes | None = None, keepdim: bool = False
) -> Tensor:
    """Every entry that equals the maximum gets the whole gradient."""
    return v.where(x == spread(out, x, axis, keepdim), spread(out_grad, x, axis, keepdim), 0)
