"""Reductions that are built from sums and maxima."""

import math
from typing import Literal

from verispmd.semantics import dsl as v
from verispmd.semantics.folds import AxisChoice
from verispmd.semantics.formulas.arithmetic import only_where
from verispmd.semantics.formulas.shapes import plainly_zero, replaced
from verispmd.semantics.parameters import Scalar
from verispmd.semantics.tensor import Operand, Tensor


def variance(x: Tensor, axes: AxisChoice = None, correction: Operand = 0, keepdim: bool = False) -> Tensor:
    squares = v.sum((x - v.mean(x, axes, keepdim=True)) ** 2, axes, keepdim)
    count = v.as_tensor(v.count(x, axes))
    spread = squares / v.maximum(count - correction, 0)
    # A negative correction would otherwise give no entries a variance.
    return (
        spread if isinstance(correction, int | float) and correction >= 0 else only_where(count > 0, spread)
    )


def logsumexp(x: Tensor, axes: AxisChoice = None, keepdim: bool = False) -> Tensor:
    total = v.sum(v.exp(x), axes, keepdim)
    if plainly_zero(v.count(x, axes)):
        return v.full(total.shape, -math.inf, total.dtype)
    if x.term.mentions_infinity:  # a row may be masked out entirely
        return v.where(total <= 0, -math.inf, v.log(total))
    return v.log(total)


def power_sum(x: Tensor, order: Scalar, axes: AxisChoice = None, keepdim: bool = False) -> Tensor:
    return v.sum(x * x if order == 2 else abs(x) ** order, axes, keepdim)


def vector_norm(x: Tensor, order: Scalar = 2, axes: AxisChoice = None, keepdim: bool = False) -> Tensor:
    if isinstance(order, float) and math.isinf(order):
        return v.reduce("max" if order > 0 else "min", abs(x), axes, keepdim)
    if order == 0:
        return v.sum(x != 0, axes, keepdim).to(x.dtype)
    norm = power_sum(x, order, axes, keepdim) ** (1 / order)
    return norm if order > 0 else v.where(v.reduce("any", x == 0, axes, keepdim), 0, norm)


def running_extreme(kind: Literal["max", "min"], x: Tensor, axis: int) -> tuple[Tensor, Tensor]:
    """The max or min so far, and the last position at which it stood."""
    axis, best = v.normalize_axis(axis, x.ndim), v.scan(kind, x, axis)
    if not x.ndim:
        return best, v.as_tensor(0)

    def position(*i: Tensor) -> Tensor:
        return v.fold(
            "max",
            [x.shape[axis]],
            lambda j: v.where((j <= i[axis]) & (x.at(*replaced(i, axis, j)) == best.at(*i)), j, 0),
        )

    return best, v.tabulate(x.shape, position)


def histogram(x: Tensor, bins: int, low: Tensor, high: Tensor) -> Tensor:
    """How many entries fall into each of the equal bins. The last one holds `high` too."""
    chosen = v.minimum(v.floor((x - low) * bins / (high - low)), bins - 1)
    return v.tabulate([bins], lambda k: v.sum((chosen == k) & (x <= high))).to(x.dtype)
