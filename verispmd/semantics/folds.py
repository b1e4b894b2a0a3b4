"""Primitives that combine many entries: reductions, scans and contractions."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Literal, TypeAlias

from verispmd.core import terms as t
from verispmd.semantics.movement import broadcast_to, iota, scalar_body, select, unsqueeze, where
from verispmd.semantics.recording import primitive
from verispmd.semantics.tensor import (
    Counter,
    Operand,
    Size,
    Tensor,
    axis_variables,
    broadcast_shapes,
    normalize_axes,
    normalize_axis,
    require,
)
from verispmd.symbolic.numbers import term_of

Reduction: TypeAlias = Literal["sum", "prod", "max", "min", "any", "all"]
AxisChoice: TypeAlias = int | Sequence[int] | None


def _foldable(kind: Reduction, x: Tensor) -> tuple[str, Tensor]:
    """The fold to use, and `x` in the type of the result."""
    if kind in t.BOOLEAN_FOLDS:
        return kind, x.to("bool")
    if kind in t.ORDER_FOLDS:
        return ({"max": "any", "min": "all"}[kind] if x.kind == "bool" else kind), x
    return kind, x if x.kind == "float" else x.to("int64")


@primitive
def fold(kind: Reduction, sizes: Sequence[Size], entry: Callable[..., Operand]) -> Tensor:
    """The sum, prod, ... of `entry(*index)` over a box of indices. A max or min of nothing is undefined."""
    index = [Counter(size) for size in sizes]
    fold_kind, body = _foldable(kind, scalar_body(entry(*index)))
    term = body.term
    for counter in reversed(index):
        if counter.term.op == "var":
            term = t.fold(fold_kind, counter.term, term_of(counter.size), term)
    return Tensor((), body.dtype, term)


@primitive
def reduce(kind: Reduction, x: Tensor, axes: AxisChoice = None, keepdim: bool = False) -> Tensor:
    """None means every axis, and an empty list none. A max or min over an empty axis is rejected."""
    reduced = normalize_axes(axes, x.ndim)
    fold_kind, x = _foldable(kind, x)
    term, variables = x.term, axis_variables(x.ndim)
    for axis in reversed(reduced):
        if kind in t.ORDER_FOLDS:
            require(x.shape[axis] > 0, f"the {kind} over an empty dim has no value")
        term = t.fold(fold_kind, variables[axis], term_of(x.shape[axis]), term)
    if keepdim:
        return Tensor([1 if dim in reduced else n for dim, n in enumerate(x.shape)], x.dtype, term)
    kept = [dim for dim in range(x.ndim) if dim not in reduced]
    renamed = {variables[dim]: variables[position] for position, dim in enumerate(kept)}
    return Tensor([x.shape[dim] for dim in kept], x.dtype, t.substitute(term, renamed))


@primitive
def scan(kind: Reduction, x: Tensor, axis: int) -> Tensor:
    """Each entry reduced with all that come before it on the axis."""
    axis = normalize_axis(axis, x.ndim)
    fold_kind, x = _foldable(kind, x)
    if not x.ndim:
        return x
    position, earlier = axis_variables(x.ndim)[axis], t.fresh_index()
    body = t.substitute(x.term, {position: earlier})
    return Tensor(x.shape, x.dtype, t.fold(fold_kind, earlier, t.add(position, t.ONE), body))


def sum_(x: Tensor, axes: AxisChoice = None, keepdim: bool = False) -> Tensor:
    return reduce("sum", x, axes, keepdim)


def max_(x: Tensor, axes: AxisChoice = None, keepdim: bool = False) -> Tensor:
    return reduce("max", x, axes, keepdim)


def min_(x: Tensor, axes: AxisChoice = None, keepdim: bool = False) -> Tensor:
    return reduce("min", x, axes, keepdim)


def count(x: Tensor, axes: AxisChoice = None) -> Size:
    """How many entries a reduction over these axes combines."""
    return Tensor([x.shape[axis] for axis in normalize_axes(axes, x.ndim)], x.dtype, x.term).numel


def mean(x: Tensor, axes: AxisChoice = None, keepdim: bool = False) -> Tensor:
    return sum_(x, axes, keepdim) / count(x, axes)


@primitive
def arg_reduce(kind: Literal["max", "min"], x: Tensor, axis: int, keepdim: bool = False) -> Tensor:
    """The first position on the axis at which the max or min stands."""
    axis = normalize_axis(axis, x.ndim)
    if not x.ndim:
        return Tensor((), "int64", t.ZERO)
    best = x == reduce(kind, x, axis, keepdim=True)
    return reduce("min", where(best, iota(x.shape, axis), x.shape[axis]), axis, keepdim)


@primitive
def matmul(a: Tensor, b: Tensor) -> Tensor:
    """NumPy's matmul: vectors count as one row or one column, and batch dims broadcast."""
    require(a.ndim > 0 and b.ndim > 0, "matmul needs at least one dim on each side")
    if a.ndim == 1:
        return select(matmul(unsqueeze(a, 0), b), -2 if b.ndim > 1 else 0, 0)
    if b.ndim == 1:
        return select(matmul(a, unsqueeze(b, 1)), -1, 0)
    require(a.shape[-1] == b.shape[-2], "the contracted dims differ in size")
    batch = broadcast_shapes(a.shape[:-2], b.shape[:-2])
    a, b = broadcast_to(a, batch + a.shape[-2:]), broadcast_to(b, batch + b.shape[-2:])
    *outer, row, column = axis_variables(len(batch) + 2)
    k = t.fresh_index()
    left, right = (
        Tensor((), a.dtype, a.entry((*outer, row, k))),
        Tensor((), b.dtype, b.entry((*outer, k, column))),
    )
    product = left * right
    term = t.fold("any" if product.kind == "bool" else "sum", k, term_of(a.shape[-1]), product.term)
    return Tensor((*batch, a.shape[-2], b.shape[-1]), product.dtype, term)
