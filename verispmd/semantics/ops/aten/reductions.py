"""Reductions, norms and scans."""

import math
from collections.abc import Callable
from typing import Any, Literal

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Axes, Axis, DType, Scalar, Shape, Tensor
from verispmd.semantics.formulas import arrangement, statistics
from verispmd.semantics.formulas.arithmetic import never_nan
from verispmd.semantics.formulas.shapes import sum_to
from verispmd.semantics.ops.aten.binding import Pair, aten
from verispmd.semantics.ops.aten.checks import all_if_empty, require_float, require_number, require_rank

_ORDERS = [2, 1, 0, 3, math.inf, -math.inf, -1]


@aten("sum.dim_IntList")
def sum_dims(self: Tensor, dim: Axes | None, keepdim: bool = False, *, dtype: DType | None = None) -> Tensor:
    kind: Any = "any" if dtype == "bool" else "sum"
    return v.reduce(kind, self.to(dtype), all_if_empty(dim), keepdim).to(dtype)


@aten("sum")
def sum_all(self: Tensor, *, dtype: DType | None = None) -> Tensor:
    return sum_dims(self, None, dtype=dtype)


@aten("nansum")
def nansum(
    self: Tensor, dim: Axes | None = None, keepdim: bool = False, *, dtype: DType | None = None
) -> Tensor:
    return sum_dims(never_nan(self), dim, keepdim, dtype=dtype)


@aten("sum_to_size", shape_of={"size": 0})
def sum_to_size(self: Tensor, size: Shape) -> Tensor:
    if self.kind != "float" and len(size) == self.ndim > 0 and tuple(size) == self.shape:
        return self  # with nothing to sum, the dtype is not widened
    return sum_to(self, size)


@aten("mean.dim")
def mean_dims(self: Tensor, dim: Axes | None, keepdim: bool = False, *, dtype: DType | None = None) -> Tensor:
    require_float(self.to(dtype))
    return v.mean(self.to(dtype), all_if_empty(dim), keepdim)


@aten("mean")
def mean_all(self: Tensor, *, dtype: DType | None = None) -> Tensor:
    return mean_dims(self, None, dtype=dtype)


@aten("nanmean")
def nanmean(
    self: Tensor, dim: Axes | None = None, keepdim: bool = False, *, dtype: DType | None = None
) -> Tensor:
    require_float(self)
    return mean_dims(never_nan(self), dim, keepdim, dtype=dtype)


@aten("prod.dim_int")
def prod_dim(self: Tensor, dim: Axis, keepdim: bool = False, *, dtype: DType | None = None) -> Tensor:
    return v.reduce("all" if dtype == "bool" else "prod", self.to(dtype), dim, keepdim).to(dtype)


@aten("prod")
def prod_all(self: Tensor, *, dtype: DType | None = None) -> Tensor:
    return v.reduce("all" if dtype == "bool" else "prod", self.to(dtype)).to(dtype)


@aten("trace")
def trace(self: Tensor) -> Tensor:
    require_rank(self, 2)
    require_number(self)
    return v.sum(arrangement.diagonal(self))


@aten("count_nonzero.dim_IntList")
def count_nonzero_dims(self: Tensor, dim: Axes) -> Tensor:
    return v.sum(self != 0, all_if_empty(dim))


@aten("count_nonzero")
def count_nonzero(self: Tensor, dim: Axis | None = None) -> Tensor:
    return v.sum(self != 0, dim)


def _define_logical(kind: Literal["any", "all"]) -> None:
    def reduced(x: Tensor, dim: Any, keepdim: bool) -> Tensor:
        return v.reduce(kind, x, dim, keepdim).to("uint8" if x.dtype == "uint8" else "bool")

    @aten(kind, dtypes=("uint8",))
    def of_all(self: Tensor) -> Tensor:
        return reduced(self, None, False)

    @aten(f"{kind}.dim", dtypes=("uint8",))
    def of_dim(self: Tensor, dim: Axis, keepdim: bool = False) -> Tensor:
        return reduced(self, dim, keepdim)

    @aten(f"{kind}.dims", dtypes=("uint8",))
    def of_dims(self: Tensor, dim: Axes | None = None, keepdim: bool = False) -> Tensor:
        return reduced(self, dim, keepdim)


def _define_extreme(kind: Literal["max", "min"]) -> None:
    @aten(kind)
    def of_all(self: Tensor) -> Tensor:
        return v.reduce(kind, self)

    @aten(f"a{kind}")
    def of_dims(self: Tensor, dim: Axes = (), keepdim: bool = False) -> Tensor:
        return v.reduce(kind, self, all_if_empty(dim), keepdim)

    @aten(f"{kind}.dim")
    def with_position(self: Tensor, dim: Axis, keepdim: bool = False) -> Pair:
        return v.reduce(kind, self, dim, keepdim), v.arg_reduce(kind, self, dim, keepdim)

    @aten(f"arg{kind}")
    def position(self: Tensor, dim: Axis | None = None, keepdim: bool = False) -> Tensor:
        require_number(self)
        if dim is not None:
            return v.arg_reduce(kind, self, dim, keepdim)
        return v.full([1] * self.ndim if keepdim else [], v.arg_reduce(kind, arrangement.flatten(self), 0))

    @aten(f"cum{kind}")
    def running(self: Tensor, dim: Axis) -> Pair:
        return statistics.running_extreme(kind, self, dim)


_define_logical("any")
_define_logical("all")
_define_extreme("max")
_define_extreme("min")


@aten("aminmax")
def aminmax(self: Tensor, *, dim: Axis | None = None, keepdim: bool = False) -> Pair:
    return v.min(self, dim, keepdim), v.max(self, dim, keepdim)


@aten("logsumexp")
def logsumexp(self: Tensor, dim: Axes, keepdim: bool = False) -> Tensor:
    v.require(bool(dim) or keepdim or not self.ndim, "the kernel needs a dim to reduce")
    return statistics.logsumexp(self, all_if_empty(dim), keepdim)


def _define_spread(name: str, finish: Callable[[Tensor], Tensor], with_mean: bool) -> None:
    @aten(f"{name}.correction", samples={"correction": [None, 0, 2, -1]})
    def corrected(
        self: Tensor, dim: Axes | None = None, *, correction: Scalar | None = None, keepdim: bool = False
    ) -> Tensor | Pair:
        require_float(self)
        axes = all_if_empty(dim)
        spread = finish(statistics.variance(self, axes, 1 if correction is None else correction, keepdim))
        return (spread, v.mean(self, axes, keepdim)) if with_mean else spread

    @aten(f"{name}.dim")
    def of_dims(
        self: Tensor, dim: Axes | None, unbiased: bool = True, keepdim: bool = False
    ) -> Tensor | Pair:
        return corrected(self, dim, correction=int(unbiased), keepdim=keepdim)

    @aten(name)
    def of_all(self: Tensor, unbiased: bool = True) -> Tensor | Pair:
        return of_dims(self, None, unbiased)


_define_spread("var", lambda variance: variance, with_mean=False)
_define_spread("var_mean", lambda variance: variance, with_mean=True)
_define_spread("std", v.sqrt, with_mean=False)
_define_spread("std_mean", v.sqrt, with_mean=True)


def _norm_input(x: Tensor, dtype: str | None) -> Tensor:
    require_float(x)
    v.require(dtype is None or v.result_type(x, x.to(dtype)) == dtype, "the dtype would narrow the input")
    return x.to(dtype)


@aten("linalg_vector_norm", samples={"ord": _ORDERS})
def vector_norm(
    self: Tensor,
    ord: Scalar = 2,
    dim: Axes | None = None,
    keepdim: bool = False,
    *,
    dtype: DType | None = None,
) -> Tensor:
    axes = all_if_empty(dim)
    v.require((ord >= 0) | (v.count(self, axes) > 0), "a norm of negative order needs an entry")
    return statistics.vector_norm(_norm_input(self, dtype), ord, axes, keepdim)


@aten("linalg__powsum", samples={"ord": [2, 1, 3]})
def power_sum(
    self: Tensor,
    ord: Scalar = 2,
    dim: Axes | None = None,
    keepdim: bool = False,
    *,
    dtype: DType | None = None,
) -> Tensor:
    require_float(self.to(dtype))
    if not 0 < ord < math.inf:
        raise v.Unsupported("only positive, finite orders are modelled")
    return statistics.power_sum(self.to(dtype), ord, all_if_empty(dim), keepdim)


@aten("norm.Scalar", samples={"p": _ORDERS})
def norm(self: Tensor, p: Scalar = 2) -> Tensor:
    return vector_norm(self, p)


@aten("norm.ScalarOpt_dim", samples={"p": _ORDERS})
def norm_dims(self: Tensor, p: Scalar | None, dim: Axes, keepdim: bool = False) -> Tensor:
    return vector_norm(self, 2 if p is None else p, dim, keepdim)


@aten("cumsum")
def cumsum(self: Tensor, dim: Axis, *, dtype: DType | None = None) -> Tensor:
    return _accumulated("sum", self, dim, dtype)


@aten("cumprod")
def cumprod(self: Tensor, dim: Axis, *, dtype: DType | None = None) -> Tensor:
    return _accumulated("prod", self, dim, dtype)


@aten("cumsum_")
def cumsum_in_place(self: Tensor, dim: Axis, *, dtype: DType | None = None) -> Tensor:
    v.require(dtype in (None, self.dtype), "the dtype must be the tensor's")
    return _accumulated("sum", self, dim, self.dtype)


def _accumulated(kind: Literal["sum", "prod"], x: Tensor, dim: int, dtype: str | None) -> Tensor:
    v.require(dtype != "bool" or not x.ndim, "the kernel is not implemented for bool")
    return v.scan(kind, x.to(dtype), dim).to(dtype)


@aten("logcumsumexp")
def logcumsumexp(self: Tensor, dim: Axis) -> Tensor:
    require_float(self)
    return v.log(v.scan("sum", v.exp(self), dim))


@aten("histc", samples={"bins": [1, 4], "min": [0, -1], "max": [0, 2]})
def histc(self: Tensor, bins: int = 100, min: Scalar = 0, max: Scalar = 0) -> Tensor:
    """Equal bounds stand for those of the entries."""
    require_float(self)
    v.require(bins > 0 and min <= max, "it needs a bin, and min at most max")
    if any(v.as_tensor(bound).term.mentions_infinity for bound in (min, max)):
        raise v.Unsupported("infinite bounds are not modelled")
    low, high = v.as_tensor(min, self.dtype), v.as_tensor(max, self.dtype)
    if min == max:
        if self.numel == 0:
            return v.full([bins], 0, self.dtype)
        margin = (v.min(self) == v.max(self)).to(self.dtype)
        low, high = v.min(self) - margin, v.max(self) + margin
    return statistics.histogram(self, bins, low, high)
