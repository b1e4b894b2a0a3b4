"""Rearranging entries: squeezing, joining, cutting, padding, rolling, tiling, triangles and diagonals."""

import itertools
import math
from collections.abc import Callable, Sequence
from typing import Literal, TypeAlias

from verispmd.semantics import dsl as v
from verispmd.semantics.formulas.shapes import (
    ceil_divide,
    inside,
    plainly_zero,
    replaced,
    require_shape,
    without,
)
from verispmd.semantics.movement import slice_bounds
from verispmd.semantics.tensor import Operand, Size, Tensor

Margins: TypeAlias = Sequence[tuple[Size, Size]]  # before and after, for each of the last axes in order
EdgeMode: TypeAlias = Literal["reflect", "replicate", "circular"]
_MOST_PIECES = 16


def remap(x: Tensor, axis: int, length: Size, source: Callable[[Tensor], Operand]) -> Tensor:
    """Position i of the axis holds what stood at `source(i)`."""
    return v.tabulate(replaced(x.shape, axis, length), lambda *i: x.at(*replaced(i, axis, source(i[axis]))))


def remap_grad(grad: Tensor, axis: int, length: Size, source: Callable[[Tensor], Operand]) -> Tensor:
    """The adjoint of `remap`, for an input of this length."""

    def entry(*i: Tensor) -> Tensor:
        return v.fold(
            "sum",
            [grad.shape[axis]],
            lambda j: v.where(i[axis] == source(j), grad.at(*replaced(i, axis, j)), 0),
        )

    return v.tabulate(replaced(grad.shape, axis, length), entry).to(grad.dtype)


def squeeze(x: Tensor, axes: Sequence[int] | None = None) -> Tensor:
    """Drops those of the axes that have size 1."""
    for axis in reversed(v.normalize_axes(axes, x.ndim)):
        if x.shape[axis] == 1:
            x = v.select(x, axis, 0)
    return x


def flatten(x: Tensor, first: int = 0, last: int = -1) -> Tensor:
    first, last = v.normalize_axis(first, x.ndim), v.normalize_axis(last, x.ndim)
    v.require(first <= last, "the first axis comes after the last")
    return v.reshape(x, (*x.shape[:first], math.prod(x.shape[first : last + 1]), *x.shape[last + 1 :]))


def swap_axes(x: Tensor, a: int = -2, b: int = -1) -> Tensor:
    a, b = v.normalize_axis(a, x.ndim), v.normalize_axis(b, x.ndim)
    return v.transpose(x, [{a: b, b: a}.get(axis, axis) for axis in range(x.ndim)])


def move_axes(x: Tensor, sources: Sequence[int], targets: Sequence[int]) -> Tensor:
    v.require(len(sources) == len(targets), "each moved axis needs one target")
    rest = iter(without(range(x.ndim), *v.normalize_axes(sources, x.ndim)))
    v.normalize_axes(targets, x.ndim)
    moved = {v.normalize_axis(to, x.ndim): axis for axis, to in zip(sources, targets, strict=True)}
    return v.transpose(x, [moved[axis] if axis in moved else next(rest) for axis in range(x.ndim)])


def expand(x: Tensor, shape: Sequence[Size]) -> Tensor:
    """Broadcasting, where a size of -1 keeps the dim as it is."""
    v.require(len(shape) >= x.ndim, "the shape has fewer dims than the tensor")
    lead = len(shape) - x.ndim
    kept = [have if want == -1 else want for have, want in zip(x.shape, shape[lead:], strict=True)]
    return v.broadcast_to(x, (*shape[:lead], *kept))


def stack(parts: Sequence[Tensor], axis: int) -> Tensor:
    return v.concat([v.unsqueeze(part, axis) for part in parts], axis)


def piece_count(length: Size, piece: Size = 1) -> int:
    """How many pieces cover a length. A symbolic count is followed through its first values only."""
    if isinstance(length, int) and isinstance(piece, int):
        return -(-length // piece) if length else 0
    for count in range(_MOST_PIECES + 1):
        if count * piece >= length:
            return count
    raise v.Unsupported("the number of its outputs depends on a symbolic size")


def unbind(x: Tensor, axis: int) -> list[Tensor]:
    v.require(x.ndim > 0, "a tensor of rank 0 has no axis")
    return [v.select(x, axis, k) for k in range(piece_count(x.shape[v.normalize_axis(axis, x.ndim)]))]


def split(x: Tensor, lengths: Sequence[Size], axis: int) -> list[Tensor]:
    v.require(x.ndim > 0, "a tensor of rank 0 has no axis")
    v.require(sum(lengths) == x.shape[v.normalize_axis(axis, x.ndim)], "the lengths must add up to the dim")
    starts = itertools.accumulate(lengths, initial=0)
    return [v.narrow(x, axis, start, length) for start, length in zip(starts, lengths, strict=False)]


def _slice_range(length: Size, start: Size | None, stop: Size | None, step: Size) -> tuple[Size, Size]:
    if step <= 0:
        raise v.Rejected("the step must be positive")
    first, end = slice_bounds(length, start, stop)
    return first, ceil_divide(v.max_size(end - first, 0), step)


def set_slice(
    x: Tensor, source: Tensor, axis: int, start: Size | None, stop: Size | None, step: Size = 1
) -> Tensor:
    """`x` with `source` in place of a slice."""
    v.require(x.ndim > 0, "a tensor of rank 0 has no axis")
    axis = v.normalize_axis(axis, x.ndim)
    first, count = _slice_range(x.shape[axis], start, stop, step)
    require_shape(source, replaced(x.shape, axis, count), "the source")
    source = source.to(x.dtype)

    def entry(*i: Tensor) -> Tensor:
        k = (i[axis] - first) // step
        hit = inside([k], [count]) & ((i[axis] - first) % step == 0)
        return v.where(hit, source.at(*replaced(i, axis, k)), x.at(*i))

    return v.tabulate(x.shape, entry)


def set_select(x: Tensor, source: Tensor, axis: int, position: Size) -> Tensor:
    """`x` with `source` at one position of an axis."""
    require_shape(source, v.select(x, axis, position).shape, "the source")
    axis = v.normalize_axis(axis, x.ndim)
    position = position + x.shape[axis] if position < 0 else position
    source = source.to(x.dtype)
    return v.tabulate(
        x.shape, lambda *i: v.where(i[axis] == position, source.at(*without(i, axis)), x.at(*i))
    )


def flip(x: Tensor, axes: Sequence[int]) -> Tensor:
    flipped = v.normalize_axes(axes, x.ndim)
    return v.tabulate(
        x.shape, lambda *i: x.at(*(x.shape[d] - 1 - k if d in flipped else k for d, k in enumerate(i)))
    )


def roll(x: Tensor, shift: Size, axis: int) -> Tensor:
    v.require(x.ndim > 0, "a tensor of rank 0 has no axis")
    axis = v.normalize_axis(axis, x.ndim)
    return remap(x, axis, x.shape[axis], lambda i: (i - shift) % x.shape[axis])


def tile(x: Tensor, repeats: Sequence[Size]) -> Tensor:
    """Whichever of the shape and `repeats` is shorter gets ones in front."""
    while x.ndim < len(repeats):
        x = v.unsqueeze(x, 0)
    for axis, count in enumerate(repeats, x.ndim - len(repeats)):
        v.require(count >= 0, "a repeat count is negative")
        if count != 1:
            x = _cycled(x, axis, count)
    return x


def _cycled(x: Tensor, axis: int, count: Size) -> Tensor:
    return remap(x, axis, x.shape[axis] * count, lambda i: i % x.shape[axis])


def repeat_each(x: Tensor, count: Size, axis: int) -> Tensor:
    axis = v.normalize_axis(axis, x.ndim)
    v.require(count >= 0, "the repeat count is negative")
    return remap(x, axis, x.shape[axis] * count, lambda i: i // count)


def pad(x: Tensor, margins: Margins, value: Operand = 0) -> Tensor:
    """A negative margin cuts."""
    v.require(len(margins) <= x.ndim, "there are more margins than dims")
    margins = [(0, 0)] * (x.ndim - len(margins)) + list(margins)
    padded = [axis for axis, pair in enumerate(margins) if any(not isinstance(n, int) or n > 0 for n in pair)]
    filler = v.as_tensor(value, x.dtype)

    def entry(*i: Tensor) -> Tensor:
        source = [
            k if plainly_zero(before) else k - before for k, (before, _) in zip(i, margins, strict=True)
        ]
        return v.where(
            inside([source[d] for d in padded], [x.shape[d] for d in padded]), x.at(*source), filler
        )

    return v.tabulate(
        [n + before + after for n, (before, after) in zip(x.shape, margins, strict=True)], entry
    )


def _edge_source(mode: EdgeMode, length: Size, before: Size) -> Callable[[Tensor], Tensor]:
    if mode == "reflect":
        return lambda i: length - 1 - abs(length - 1 - abs(i - before))
    if mode == "replicate":
        return lambda i: v.minimum(v.maximum(i - before, 0), length - 1)
    return lambda i: (i - before) % length


def pad_edges(x: Tensor, margins: Margins, mode: EdgeMode) -> Tensor:
    """Padding with the tensor's own entries."""
    v.require(len(margins) <= x.ndim, "there are more margins than dims")
    for axis, (before, after) in enumerate(margins, x.ndim - len(margins)):
        if before != 0 or after != 0:
            x = remap(x, axis, x.shape[axis] + before + after, _edge_source(mode, x.shape[axis], before))
    return x


def pad_edges_grad(grad: Tensor, margins: Margins, mode: EdgeMode) -> Tensor:
    for axis, (before, after) in enumerate(margins, grad.ndim - len(margins)):
        if before != 0 or after != 0:
            length = grad.shape[axis] - before - after
            grad = remap_grad(grad, axis, length, _edge_source(mode, length, before))
    return grad


def triangle(x: Tensor, diagonal: Size, lower: bool) -> Tensor:
    v.require(x.ndim >= 2, "a triangle needs two dims")
    offset = v.iota(x.shape, -1) - v.iota(x.shape, -2)
    return v.where(offset <= diagonal if lower else offset >= diagonal, x, v.as_tensor(0, x.dtype))


def _diagonal_axes(rank: int, row_axis: int, column_axis: int) -> tuple[int, int]:
    axes = v.normalize_axis(row_axis, rank), v.normalize_axis(column_axis, rank)
    v.require(axes[0] != axes[1], "a diagonal needs two different dims")
    return axes


def diagonal(x: Tensor, offset: int = 0, row_axis: int = 0, column_axis: int = 1) -> Tensor:
    """The two axes go, and the diagonal becomes the last."""
    rows, columns = _diagonal_axes(x.ndim, row_axis, column_axis)
    x = move_axes(x, [rows, columns], [-2, -1])
    down, right = max(-offset, 0), max(offset, 0)
    length = v.max_size(v.min_size(x.shape[-2] - down, x.shape[-1] - right), 0)
    return v.tabulate((*x.shape[:-2], length), lambda *i: x.at(*i[:-1], i[-1] + down, i[-1] + right))


def set_diagonal(x: Tensor, source: Tensor, offset: int, row_axis: int, column_axis: int) -> Tensor:
    require_shape(source, diagonal(x, offset, row_axis, column_axis).shape, "the source")
    rows, columns = _diagonal_axes(x.ndim, row_axis, column_axis)
    source = source.to(x.dtype)

    def entry(*i: Tensor) -> Tensor:
        on_diagonal = source.at(*without(i, rows, columns), i[rows if offset >= 0 else columns])
        return v.where(i[columns] - i[rows] == offset, on_diagonal, x.at(*i))

    return v.tabulate(x.shape, entry)


def diag_embed(x: Tensor, offset: int = 0, row_axis: int = -2, column_axis: int = -1) -> Tensor:
    v.require(x.ndim > 0, "a diagonal needs a dim")
    side = x.shape[-1] + abs(offset)
    matrices = set_diagonal(v.full((*x.shape[:-1], side, side), 0, x.dtype), x, offset, -2, -1)
    return move_axes(matrices, [-2, -1], [row_axis, column_axis])
