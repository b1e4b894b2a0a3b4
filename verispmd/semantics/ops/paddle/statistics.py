"""Norms, medians, counts and searches."""

import math
from typing import Any, Literal

import numpy as np

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Axes, Axis, Index, Scalar, Tensor
from verispmd.semantics.formulas import arithmetic, ordering, statistics
from verispmd.semantics.formulas.arrangement import stack
from verispmd.semantics.formulas.shapes import require_shape, without
from verispmd.semantics.kernels.equivalents import torch
from verispmd.semantics.ops.declare import NUMBERS, paddle_op
from verispmd.semantics.ops.library.arithmetic import Pair
from verispmd.semantics.ops.library.reductions import over_axes

Middle = Literal["avg", "min"]


@paddle_op("variance", kernel=over_axes(lambda x, axes, keepdim: x.var(axes, False, keepdim)))
def variance(x: Tensor, axis: Axes = (), keepdim: bool = False) -> Tensor:
    return statistics.variance(x, axis or None, 0, keepdim)


@paddle_op("norm", samples={"epsilon": (1e-10, 0.5), "is_test": (False,)})
def norm(
    x: Tensor, axis: Axis, epsilon: Scalar = 1e-10, is_test: bool = False
) -> tuple[Tensor, Tensor | None]:
    """`x` scaled to length 1 along the axis, and the length that it had."""
    if not x.ndim:
        raise v.Unsupported("the kernel reads a dim that a tensor of rank 0 lacks")
    length = v.sqrt(v.sum(x * x, axis, keepdim=True) + epsilon)
    return x / length, None if is_test else length


@paddle_op("renorm", samples={"p": (2.0, 1.0, 3.0), "max_norm": (1.0, 2.5)})
def renorm(x: Tensor, p: Scalar, axis: Axis, max_norm: Scalar) -> Tensor:
    if not 0 <= axis < x.ndim:
        raise v.Unsupported("the kernel misreads an axis that is negative or out of range")
    if not 0 < p < math.inf:
        raise v.Unsupported("only a positive and finite p is modelled")
    length = statistics.vector_norm(x, p, without(range(x.ndim), axis), keepdim=True)
    return v.where(length > max_norm, x * max_norm / length, x)


@paddle_op("median", "nanmedian", kinds=NUMBERS)
def median(x: Tensor, axis: Axes = (), keepdim: bool = True, mode: Middle = "avg") -> Pair:
    """With "avg", a last dim holds the positions of both middle entries."""
    v.note(arithmetic.FINITE_INPUTS)
    axes = v.normalize_axes(axis or None, x.ndim)
    kept = without(range(x.ndim), *axes)
    shape, count = v.sum(x, axes, keepdim).shape, v.count(x, axes)
    position_shape = (*shape, 2) if mode == "avg" else shape
    if count == 0:
        nothing = arithmetic.only_where(v.as_tensor(False), v.full(shape, 0, x.dtype))
        return nothing, v.full(position_shape, 0, "int64")
    rows = v.reshape(v.transpose(x, [*kept, *axes]), [*(x.shape[dim] for dim in kept), count])
    middle, positions = ordering.lower_median(rows, -1)
    if mode == "avg":
        upper, upper_positions = ordering.kth_smallest(rows, count // 2 + 1, -1)
        middle = (middle + upper) / 2 if x.kind == "float" else arithmetic.trunc_divide(middle + upper, 2)
        positions = stack([positions, upper_positions], -1)
    return v.reshape(middle, shape), v.reshape(positions, position_shape)


@paddle_op("mode", kinds=NUMBERS, kernel=torch.mode)
def mode(x: Tensor, axis: Axis = -1, keepdim: bool = False) -> Pair:
    """Without keepdim, an empty last dim gives zeros. Any other kills the kernel."""
    if keepdim and not x.ndim:
        raise v.Unsupported("with keepdim, the kernel reads a dim that a tensor of rank 0 lacks")
    if x.ndim and not keepdim and axis in (-1, x.ndim - 1) and x.shape[-1] == 0:
        return v.full(x.shape[:-1], 0, x.dtype), v.full(x.shape[:-1], 0, "int64")
    return ordering.mode(x, axis, keepdim)


def _insertion_point(row: Any, value: Any, right: int) -> Any:
    if (row[1:] < row[:-1]).any():
        raise v.Unspecified
    return np.searchsorted(row, value, "right" if right else "left")


@paddle_op(
    "searchsorted",
    kinds=NUMBERS,
    kernel=lambda rows, values, narrow, right: torch.searchsorted(
        rows, values, out_int32=narrow, right=right
    ),
)
def searchsorted(
    sorted_sequence: Tensor, values: Tensor, out_int32: bool = False, right: bool = False
) -> Tensor:
    """The kernel also answers for a sequence that is not sorted, by wherever its bisection ends."""
    v.require(sorted_sequence.ndim > 0, "the sorted sequence needs a dim")
    if sorted_sequence.ndim > 1:
        v.require(values.ndim > 0, "each sequence needs a row of values")
        require_shape(values, (*sorted_sequence.shape[:-1], values.shape[-1]), "values")
        sorted_sequence = v.unsqueeze(sorted_sequence, -2)
    dtype = "int32" if out_int32 else "int64"
    return v.opaque(_insertion_point, [sorted_sequence, values], [1, 0], [], dtype, [int(right)])


@paddle_op("histogram", kinds=NUMBERS, samples={"bins": (2, 3), "min": (0.0, -1.0), "max": (0.0, 2.0)})
def histogram(
    input: Tensor,
    weight: Tensor | None = None,
    bins: int = 100,
    min: Scalar = 0.0,
    max: Scalar = 0.0,
    density: bool = False,
) -> Tensor:
    """Equal bounds stand for the least and the greatest entry."""
    v.require((bins >= 1) & (min <= max), "there must be a bin, and min must not exceed max")
    if weight is not None:
        require_shape(weight, input.shape, "weight")
    if input.numel == 0:
        return v.full([bins], 0, input.dtype)
    dtype = "int64" if weight is None and not density else "float32"
    low, high = v.as_tensor(min, input.dtype), v.as_tensor(max, input.dtype)
    low, high = v.where(low == high, v.min(input), low), v.where(low == high, v.max(input), high)
    low, high = v.where(low == high, low - 1, low), v.where(low == high, high + 1, high)
    chosen = v.minimum((input - low) * bins // (high - low), bins - 1)
    amounts = v.where((input >= low) & (input <= high), 1 if weight is None else weight, 0)
    totals = v.tabulate([bins], lambda k: v.sum(v.where(chosen == k, amounts, 0)))
    return (totals * bins / ((high - low) * v.sum(totals)) if density else totals).to(dtype)


@paddle_op("accuracy")
def accuracy(x: Tensor, indices: Index, label: Index) -> tuple[Tensor, Tensor, Tensor]:
    """The share of the rows whose label is among their indices, how many those are, and how many in all."""
    v.require(indices.dtype == label.dtype == "int64", "indices and label must be of int64")
    v.require(x.ndim == 2, "x must be a matrix")
    require_shape(indices, x.shape, "indices")
    require_shape(label, (x.shape[0], 1), "label")
    v.require(label >= 0, "a label is negative")
    correct = v.sum(v.reduce("any", indices == label, 1))
    total = v.size(x, 0)
    # Without rows, the kernel leaves both counts unwritten.
    hits, rows = (arithmetic.only_where(total > 0, count.to("int32")) for count in (correct, total))
    return v.where(total > 0, correct / total, 0), hits, rows


@paddle_op("identity_loss")
def identity_loss(x: Tensor, reduction: Literal[0, 1, 2] = 1) -> Tensor:
    """The sum, the mean, or `x` itself."""
    return x if reduction == 2 else v.mean(x) if reduction else v.sum(x)
