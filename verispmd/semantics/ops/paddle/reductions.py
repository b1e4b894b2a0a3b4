"""Reductions, forward and backward. An empty list of axes means every axis."""

import math
from collections.abc import Callable, Sequence
from typing import Any, Literal

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Axes, Axis, DType, Scalar, Tensor
from verispmd.semantics.folds import AxisChoice, Reduction
from verispmd.semantics.formulas import arithmetic, statistics
from verispmd.semantics.formulas.shapes import at_least_1d, require_shape, sum_to
from verispmd.semantics.kernels.equivalents import Kernel, cast, gradient_of, torch
from verispmd.semantics.kernels.paddle_kernels import REDUCE_TYPES
from verispmd.semantics.ops.declare import ANY, NUMBERS, paddle_op, zeros_if_empty
from verispmd.semantics.ops.library import reductions as bare
from verispmd.semantics.ops.library.reductions import over_axes, spread

_ORDERS = {"porder": (2.0, 1.0, 3.0, 0.0, math.inf, -math.inf), "epsilon": (1e-12,)}


def _chosen(axis: Sequence[int], reduce_all: bool = False) -> Sequence[int] | None:
    return None if reduce_all else axis or None


def _or_all(reduction: Kernel) -> Kernel:
    return lambda x, axis, keepdim, everything: over_axes(reduction)(x, () if everything else axis, keepdim)


def _torch_sum(x: Any, axis: Sequence[int], keepdim: bool, dtype: str | None) -> Any:
    return cast(over_axes(torch.sum)(cast(x, dtype), axis, keepdim), dtype)


@paddle_op("sum", "reduce_sum", kinds=ANY, kernel=_torch_sum)
def sum_(x: Tensor, axis: Axes = (), keep_dim: bool = False, dtype: DType | None = None) -> Tensor:
    return v.sum(x.to(dtype), _chosen(axis), keep_dim).to(dtype)


@paddle_op("nansum", kinds=ANY, kernel=_torch_sum)
def nansum(x: Tensor, axis: Axes = (), keep_dim: bool = False, dtype: DType | None = None) -> Tensor:
    v.note(arithmetic.FINITE_INPUTS)
    return sum_(x, axis, keep_dim, dtype)


@paddle_op("sum_grad", "nansum_grad", kernel=gradient_of(_or_all(torch.sum), 1))
@zeros_if_empty("x", "x")
def sum_grad(
    x: Tensor, out_grad: Tensor, axis: Axes = (), keepdim: bool = False, reduce_all: bool = False
) -> Tensor:
    return bare.sum_grad(x, out_grad, _chosen(axis, reduce_all), keepdim)


@paddle_op("mean", truncates=True, kernel=over_axes(torch.mean))
def mean(x: Tensor, axis: Axes = (), keepdim: bool = False) -> Tensor:
    return v.mean(x, _chosen(axis), keepdim)


@paddle_op("mean_grad", kernel=gradient_of(_or_all(torch.mean), 1))
@zeros_if_empty("x", "x")
def mean_grad(
    x: Tensor, out_grad: Tensor, axis: Axes = (), keepdim: bool = False, reduce_all: bool = False
) -> Tensor:
    return bare.mean_grad(x, out_grad, _chosen(axis, reduce_all), keepdim)


@paddle_op("mean_all", kernel=torch.mean)
def mean_all(x: Tensor) -> Tensor:
    return v.mean(x)


@paddle_op("mean_all_grad", kernel=gradient_of(torch.mean, 1))
def mean_all_grad(x: Tensor, out_grad: Tensor) -> Tensor:
    return bare.mean_grad(x, out_grad)


def _declare_spread(name: str, finish: Callable[[Tensor], Tensor]) -> None:
    @paddle_op(name, samples={"correction": (1.0, 0.0)})
    def forward(
        x: Tensor, axis: Axes = (), keepdim: bool = False, unbiased: bool = True, correction: Scalar = 1.0
    ) -> Tensor:
        if correction not in (0, 1):
            raise v.Unsupported("only the corrections 0 and 1 are modelled")
        return finish(statistics.variance(x, _chosen(axis), correction, keepdim))


_declare_spread("var", lambda variance: variance)
_declare_spread("std", v.sqrt)


@paddle_op("reduce_as", kinds=NUMBERS, kernel=lambda x, target: x.sum_to_size(target.shape))
def reduce_as(x: Tensor, target: Tensor) -> Tensor:
    return sum_to(x, target.shape)


def _declare(kind: Reduction, names: Sequence[str], kinds: Sequence[str], kernel: Kernel) -> None:
    @paddle_op(*names, kinds=kinds, kernel=over_axes(kernel))
    def forward(x: Tensor, axis: Axes = (), keep_dim: bool = False) -> Tensor:
        return v.reduce(kind, x, _chosen(axis), keep_dim)


_declare("max", ["max", "amax", "reduce_max"], NUMBERS, torch.amax)
_declare("min", ["min", "amin"], NUMBERS, torch.amin)
_declare("any", ["any"], ANY, torch.any)
_declare("all", ["all"], ANY, torch.all)


@paddle_op("max_grad", "min_grad", "amax_grad", "amin_grad")
@zeros_if_empty("x", "x")
def extreme_grad(
    x: Tensor, out: Tensor, out_grad: Tensor, axis: Axes = (), keepdim: bool = False, reduce_all: bool = False
) -> Tensor:
    """The entries that equal the extreme share its gradient."""
    axes = _chosen(axis, reduce_all)
    is_extreme = (x == spread(out, x, axes, keepdim)).to(x.dtype)
    unreduced = (v.count(x, axes) == 1) & (x.numel != 1)  # the kernel then skips the division
    ties = v.where(unreduced, 1, v.sum(is_extreme, axes, keepdim=True))
    return spread(out_grad, x, axes, keepdim) * is_extreme / ties


def _torch_prod(x: Any, axes: Sequence[int], keepdim: bool) -> Any:
    for axis in sorted((axis % max(x.ndim, 1) for axis in axes), reverse=True):
        x = x.prod(axis, keepdim)
    return x


@paddle_op("prod", kinds=NUMBERS, kernel=_or_all(_torch_prod))
def prod(x: Tensor, axis: Axes = (), keep_dim: bool = False, reduce_all: bool = False) -> Tensor:
    v.normalize_axes(axis, x.ndim)
    return v.reduce("prod", x, _chosen(axis, reduce_all), keep_dim).to(x.dtype)


@paddle_op("reduce_base", kinds=NUMBERS, samples={"reduce_type": range(len(REDUCE_TYPES))})
def reduce_base(x: Tensor, axis: Axes, keep_dim: bool, reduce_type: int) -> Tensor:
    """The rule of this name serves the reduction that its last argument names."""
    v.require(0 <= reduce_type < len(REDUCE_TYPES), "there is no such reduce type")
    kind: Any = REDUCE_TYPES[reduce_type]
    v.require(kind != "avg" or x.kind == "float", "a mean needs floats")
    return mean(x, axis, keep_dim) if kind == "avg" else v.reduce(kind, x, _chosen(axis), keep_dim)


@paddle_op("frobenius_norm", kernel=_or_all(lambda x, axes, keepdim: (x * x).sum(axes, keepdim).sqrt()))
def frobenius_norm(x: Tensor, axis: Axes = (), keep_dim: bool = False, reduce_all: bool = False) -> Tensor:
    v.normalize_axes(axis, x.ndim)
    return statistics.vector_norm(x, 2, _chosen(axis, reduce_all), keep_dim)


@paddle_op("squared_l2_norm", kernel=lambda x, *_: (x * x).sum().reshape(1), samples={"axis": [()]})
def squared_l2_norm(x: Tensor, axis: Axes = (), keep_dim: bool = False) -> Tensor:
    """The registered rule takes the arguments of a reduction, and the kernel only `x`."""
    if axis or keep_dim:
        raise v.Unsupported("the kernel of squared_l2_norm takes no axis and no keep_dim")
    return v.unsqueeze(v.sum(x * x), 0)


def _norm(x: Tensor, order: Scalar, axes: AxisChoice = None, keepdim: bool = False) -> Tensor:
    """The kernels give 0 for no entries, also where the order leaves that without a value."""
    if not 0 <= order < math.inf and v.count(x, axes) == 0:
        return v.sum(x, axes, keepdim)
    return statistics.vector_norm(x, order, axes, keepdim)


@paddle_op("dist", samples={"p": _ORDERS["porder"]})
def dist(x: Tensor, y: Tensor, p: Scalar = 2.0) -> Tensor:
    return _norm(x - y, p)


def _torch_p_norm(x: Any, order: float, axis: int, epsilon: float, keepdim: bool, asvector: bool) -> Any:
    return torch.linalg.vector_norm(x, order if x.numel() else 2, None if asvector else axis, keepdim)


@paddle_op("p_norm", kernel=_torch_p_norm, samples=_ORDERS)
def p_norm(
    x: Tensor,
    porder: Scalar = 2.0,
    axis: Axis = -1,
    epsilon: Scalar = 1e-12,
    keepdims: bool = False,
    asvector: bool = False,
) -> Tensor:
    v.normalize_axis(axis, x.ndim)
    if not x.ndim:
        raise v.Unsupported("the kernel gives no norm of a tensor of rank 0")
    return _norm(x, porder, None if asvector else axis, keepdims)


@paddle_op("p_norm_grad", samples=_ORDERS)
@zeros_if_empty("x", "x")
def p_norm_grad(
    x: Tensor,
    out: Tensor,
    out_grad: Tensor,
    porder: Scalar = 2.0,
    axis: Axis = -1,
    epsilon: Scalar = 1e-12,
    keepdims: bool = False,
    asvector: bool = False,
) -> Tensor:
    v.normalize_axis(axis, x.ndim)
    norm, grad = (spread(reduced, x, None if asvector else [axis], keepdims) for reduced in (out, out_grad))
    if porder == 0:
        return 0 * grad
    if isinstance(porder, float) and math.isinf(porder):
        return v.where(abs(x) == norm, grad * v.sign(x), 0)
    return grad * v.sign(x) * abs(x) ** (porder - 1) / (norm ** (porder - 1) + epsilon)


@paddle_op("logsumexp", kernel=_or_all(torch.logsumexp))
def logsumexp(x: Tensor, axis: Axes = (), keepdims: bool = False, reduce_all: bool = False) -> Tensor:
    v.require(x.ndim <= 4, "the kernel takes at most 4 dims")
    return statistics.logsumexp(x, _chosen(axis, reduce_all), keepdims)


@paddle_op("logsumexp_grad")
@zeros_if_empty("x", "x")
def logsumexp_grad(
    x: Tensor,
    out: Tensor,
    out_grad: Tensor,
    axis: Axes = (),
    keepdims: bool = False,
    reduce_all: bool = False,
) -> Tensor:
    require_shape(out_grad, out.shape, "out_grad")
    total, grad = (spread(reduced, x, _chosen(axis, reduce_all), keepdims) for reduced in (out, out_grad))
    return grad * v.exp(x - total)


def _declare_position(kind: Literal["max", "min"], kernel: Callable[..., Any]) -> None:
    def equivalent(x: Any, axis: int, keepdims: bool, flatten: bool, dtype: str) -> Any:
        return cast(kernel(torch.atleast_1d(x), None if flatten else axis, keepdims), dtype)

    @paddle_op(f"arg{kind}", kinds=NUMBERS, kernel=equivalent, samples={"dtype": ["int64"]})
    def position(
        x: Tensor, axis: Axis, keepdims: bool = False, flatten: bool = False, dtype: DType = "int64"
    ) -> Tensor:
        v.require(dtype in ("int32", "int64"), "positions are of int32 or int64")
        v.normalize_axis(axis, x.ndim)
        if not flatten:
            return v.arg_reduce(kind, at_least_1d(x), axis, keepdims).to(dtype)
        found = v.arg_reduce(kind, v.reshape(x, [x.numel]), 0).to(dtype)
        return v.reshape(found, [1] * max(x.ndim, 1)) if keepdims else found


_declare_position("max", torch.argmax)
_declare_position("min", torch.argmin)
