"""Sampling images at the points of a grid, forward and backward. Each axis has a few weighted taps."""

import functools
import itertools
import operator
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Tensor
from verispmd.semantics.formulas.arithmetic import clamp, round_half_even
from verispmd.semantics.formulas.shapes import inside, replaced, require_shape
from verispmd.semantics.kernels.equivalents import Guarded, check
from verispmd.semantics.op import Op
from verispmd.semantics.ops.aten.binding import Flags, Gradients, aten, output_masks
from verispmd.semantics.ops.aten.checks import require_rank, require_same_floats
from verispmd.semantics.registry import register
from verispmd.semantics.tensor import Operand, Size

Mode: TypeAlias = Literal[0, 1, 2]
_LINEAR, _NEAREST, _CUBIC = range(3)
_ZEROS, _BORDER, _REFLECTION = range(3)
# The weights of the four pixels around a point, as polynomials in its distance from the second.
_CUBIC_WEIGHTS = ((-0.75, 1.5, -0.75, 0), (1.25, -2.25, 0, 1), (-1.25, 1.5, 0.75, 0), (0.75, -0.75, 0, 0))


class _Tap(NamedTuple):
    pixel: Tensor
    weight: Operand
    slope: Operand  # of the weight, in the grid's coordinate


class _Sampling(NamedTuple):
    grid: Tensor
    lengths: Sequence[Size]
    mode: int
    padding: int
    align_corners: bool

    def taps(self, n: Tensor, i: Sequence[Tensor]) -> list[list[_Tap]]:
        """For each axis of the image. A point of the grid names the last axis first."""
        last = len(self.lengths) - 1
        return [self._along(self.grid.at(n, *i, last - k), length) for k, length in enumerate(self.lengths)]

    def _along(self, coordinate: Tensor, length: Size) -> list[_Tap]:
        """The image reaches from -1 to 1."""
        stretch = v.as_tensor(length - 1 if self.align_corners else length) / 2
        position = coordinate * stretch + v.as_tensor(length - 1) / 2
        if self.mode == _CUBIC:  # it pads each tap, where the others pad the point
            below = v.floor(position)
            return [
                _Tap(
                    self._padded(below + k, length)[0].to("int64"),
                    _polynomial((a, b, c, d), position - below),
                    _polynomial((3 * a, 2 * b, c), position - below) * stretch,
                )
                for k, (a, b, c, d) in enumerate(_CUBIC_WEIGHTS, -1)
            ]
        position, direction = self._padded(position, length)
        if self.mode == _NEAREST:
            return [_Tap(round_half_even(position).to("int64"), 1, 0)]
        below, part, slope = v.floor(position).to("int64"), position - v.floor(position), stretch * direction
        return [_Tap(below, 1 - part, -slope), _Tap(below + 1, part, slope)]

    def _padded(self, position: Tensor, length: Size) -> tuple[Tensor, Operand]:
        """The position that stands for this one, and its derivative, which on an edge counts as 0."""
        direction: Operand = 1
        if self.padding == _ZEROS:
            return position, direction
        if self.padding == _REFLECTION:
            span, shift = (v.max_size(length - 1, 1), 0.0) if self.align_corners else (length, 0.5)
            phase = (position + shift) % (2 * span)
            position, direction = span - abs(span - phase) - shift, v.where(phase < span, 1, -1)
        is_within = (position > 0) & (position < length - 1)
        return clamp(position, 0, length - 1), v.where(is_within, direction, 0)


def _polynomial(coefficients: Sequence[float], x: Tensor) -> Tensor:
    """It is opaque, since sixteen products of cubics are too much for the prover to multiply out."""
    return v.opaque(_horner, [x], [0], [], x.dtype, coefficients)


def _horner(x: Any, *coefficients: float) -> Any:
    return functools.reduce(lambda total, a: total * x + a, coefficients)


def _total(terms: Iterable[Tensor]) -> Tensor:
    return functools.reduce(operator.add, terms)


def _weight(pixel: Sequence[Tensor], taps: Sequence[Sequence[_Tap]]) -> Tensor:
    factors = (
        _total(v.where(tap.pixel == p, tap.weight, 0) for tap in along)
        for p, along in zip(pixel, taps, strict=True)
    )
    return functools.reduce(operator.mul, factors)


def _blend(x: Tensor, n: Tensor, c: Tensor, taps: Sequence[Sequence[_Tap]]) -> Tensor:
    """The image is 0 beyond its edges."""

    def term(corner: Sequence[_Tap]) -> Tensor:
        index = [tap.pixel for tap in corner]
        pixel = v.where(inside(index, x.shape[2:]), x.at(n, c, *index), 0)
        return functools.reduce(operator.mul, (tap.weight for tap in corner), pixel)

    return _total(map(term, itertools.product(*taps)))


def _sampling(dims: int, x: Tensor, grid: Tensor, mode: int, padding: int, align_corners: bool) -> _Sampling:
    require_rank(x, dims + 2)
    require_rank(grid, dims + 2)
    require_same_floats(x, grid)
    require_shape(grid, (x.shape[0], *grid.shape[1:-1], dims), "the grid")
    v.require(dims == 2 or mode != _CUBIC, "only images are sampled bicubically")
    for length in x.shape[2:]:
        v.require(length > 0, "a sampled dim is empty")
    return _Sampling(grid, x.shape[2:], mode, padding, align_corners)


def _image_gradient(grad: Tensor, sampling: _Sampling) -> Tensor:
    def entry(n: Tensor, c: Tensor, *pixel: Tensor) -> Tensor:
        def share(*i: Tensor) -> Tensor:
            return grad.at(n, c, *i) * _weight(pixel, sampling.taps(n, i))

        return v.fold("sum", grad.shape[2:], share)

    return v.tabulate((*grad.shape[:2], *sampling.lengths), entry).to(grad.dtype)


def _grid_gradient(grad: Tensor, x: Tensor, sampling: _Sampling) -> Tensor:
    def in_coordinate(axis: int, n: Tensor, *i: Tensor) -> Tensor:
        taps = sampling.taps(n, i)
        sloped = replaced(taps, axis, [tap._replace(weight=tap.slope) for tap in taps[axis]])
        return v.fold("sum", x.shape[1:2], lambda c: grad.at(n, c, *i) * _blend(x, n, c, sloped))

    parts = [
        v.tabulate(sampling.grid.shape[:-1], functools.partial(in_coordinate, axis))
        for axis in reversed(range(x.ndim - 2))
    ]
    return v.concat([v.unsqueeze(part, -1) for part in parts], -1).to(grad.dtype)


def _check_gradient(arguments: dict[str, Any]) -> None:
    wanted = (*arguments["input"].shape[:2], *arguments["grid"].shape[1:-1])
    check(arguments["grad_output"].shape == wanted, "the gradient has the wrong shape")


def _define(dims: int) -> None:
    @aten(f"grid_sampler_{dims}d")
    def forward(
        input: Tensor, grid: Tensor, interpolation_mode: Mode, padding_mode: Mode, align_corners: bool
    ) -> Tensor:
        sampling = _sampling(dims, input, grid, interpolation_mode, padding_mode, align_corners)
        shape = (*input.shape[:2], *grid.shape[1:-1])
        return v.tabulate(shape, lambda n, c, *i: _blend(input, n, c, sampling.taps(n, i))).to(input.dtype)

    def backward(
        grad_output: Tensor,
        input: Tensor,
        grid: Tensor,
        interpolation_mode: Mode,
        padding_mode: Mode,
        align_corners: bool,
        output_mask: Flags,
    ) -> Gradients:
        """The grid gets its gradient whatever the mask says."""
        sampling = _sampling(dims, input, grid, interpolation_mode, padding_mode, align_corners)
        require_same_floats(grad_output, input)
        require_shape(grad_output, (*input.shape[:2], *grid.shape[1:-1]), "the gradient")
        v.require(len(output_mask) == 2, "output_mask must have 2 flags")
        of_image = _image_gradient(grad_output, sampling) if output_mask[0] else None
        return of_image, _grid_gradient(grad_output, input, sampling)

    name = f"aten.grid_sampler_{dims}d_backward.default"
    register(Op(name, backward, {}, Guarded(name, _check_gradient), {"output_mask": output_masks(2)}))


_define(2)
_define(3)
