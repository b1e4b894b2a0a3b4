"""Resizing by interpolation. It acts on one axis at a time, as a weighted sum of a few taps."""

from __future__ import annotations

import functools
import operator
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from verispmd.semantics import dsl as v
from verispmd.semantics.formulas.arithmetic import clamp
from verispmd.semantics.formulas.shapes import replaced
from verispmd.semantics.tensor import Operand, Size, Tensor

Mode: TypeAlias = Literal["nearest", "nearest_exact", "linear", "cubic"]
_CUBIC = -0.75


class Resizing(NamedTuple):
    mode: Mode
    length: Size
    new_length: Size
    align_corners: bool = False
    scale: Operand | None = None  # stands for new_length / length

    def taps(self, i: Tensor) -> list[tuple[Tensor, Operand]]:
        """The positions that the new position i draws on, and their weights."""
        last = self.length - 1
        if self.mode == "nearest":
            return [(v.minimum(self._floor(i, 1), last), 1)]
        if self.mode == "nearest_exact":
            return [(v.minimum(self._floor(2 * i + 1, 2), last), 1)]
        if self.align_corners:
            source = i * last / v.max_size(self.new_length - 1, 1)
        else:
            source = (i + 0.5) / self._stretch() - 0.5
        if self.mode == "linear":
            source = clamp(source, 0, last)
        below, part = v.floor(source).to("int64"), source - v.floor(source)
        if self.mode == "linear":
            return [(below, 1 - part), (v.minimum(below + 1, last), part)]
        weights = _cubic_outer(part + 1), _cubic_inner(part), _cubic_inner(1 - part), _cubic_outer(2 - part)
        return [(clamp(below + k, 0, last), weight) for k, weight in enumerate(weights, -1)]

    def _stretch(self) -> Operand:
        return v.as_tensor(self.new_length) / self.length if self.scale is None else self.scale

    def _floor(self, numerator: Tensor, denominator: int) -> Tensor:
        if self.scale is None:
            return numerator * self.length // (denominator * self.new_length)
        return (numerator / denominator / self.scale).to("int64")


def _cubic_inner(distance: Tensor) -> Tensor:
    return ((_CUBIC + 2) * distance - (_CUBIC + 3)) * distance * distance + 1


def _cubic_outer(distance: Tensor) -> Tensor:
    return (((distance - 5) * distance + 8) * distance - 4) * _CUBIC


def resize(x: Tensor, resizings: Sequence[Resizing]) -> Tensor:
    """Resizes the last axes."""
    for axis, resizing in enumerate(resizings, x.ndim - len(resizings)):
        x = _resize_axis(x, axis, resizing)
    return x


def resize_grad(grad: Tensor, resizings: Sequence[Resizing]) -> Tensor:
    for axis, resizing in enumerate(resizings, grad.ndim - len(resizings)):
        grad = _resize_axis_grad(grad, axis, resizing)
    return grad


def _resize_axis(x: Tensor, axis: int, resizing: Resizing) -> Tensor:
    def entry(*i: Tensor) -> Tensor:
        terms = [x.at(*replaced(i, axis, tap)) * weight for tap, weight in resizing.taps(i[axis])]
        return functools.reduce(operator.add, terms)

    return v.tabulate(replaced(x.shape, axis, resizing.new_length), entry).to(x.dtype)


def _resize_axis_grad(grad: Tensor, axis: int, resizing: Resizing) -> Tensor:
    def entry(*i: Tensor) -> Tensor:
        def share(j: Tensor) -> Tensor:
            weights = [v.where(tap == i[axis], weight, 0) for tap, weight in resizing.taps(j)]
            return grad.at(*replaced(i, axis, j)) * functools.reduce(operator.add, weights)

        return v.fold("sum", [resizing.new_length], share)

    return v.tabulate(replaced(grad.shape, axis, resizing.length), entry).to(grad.dtype)
