"""Sampling images at points that a tensor gives."""

import functools
import itertools
import operator
from collections.abc import Sequence
from typing import Literal

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Ints, Tensor
from verispmd.semantics.formulas.arithmetic import clamp, round_half_even
from verispmd.semantics.formulas.convolution import Sliding
from verispmd.semantics.formulas.shapes import inside, require_shape
from verispmd.semantics.ops.declare import paddle_op
from verispmd.semantics.tensor import Size


def _pixel(x: Tensor, n: Tensor, c: Tensor, position: Sequence[Tensor]) -> Tensor:
    """The image is 0 beyond its edges."""
    index = [p.to("int64") for p in position]
    return v.where(inside(index, x.shape[2:]), x.at(n, c, *index), 0)


def _interpolated(x: Tensor, n: Tensor, c: Tensor, point: Sequence[Tensor]) -> Tensor:
    sides = [((v.floor(p), v.floor(p) + 1 - p), (v.floor(p) + 1, p - v.floor(p))) for p in point]
    terms = [
        functools.reduce(
            operator.mul, [weight for _, weight in corner], _pixel(x, n, c, [p for p, _ in corner])
        )
        for corner in itertools.product(*sides)
    ]
    return functools.reduce(operator.add, terms)


def _in_pixels(coordinate: Tensor, length: Size, padding_mode: str, align_corners: bool) -> Tensor:
    """The image reaches from -1 to 1."""
    span, shift = (length - 1, 0.0) if align_corners else (length, 0.5)
    position = (coordinate + 1) * span / 2
    if padding_mode == "reflection":
        position = v.where(span == 0, 0, span - abs(span - abs(position) % (2 * span)))
    return position - shift if padding_mode == "zeros" else clamp(position - shift, 0, length - 1)


@paddle_op("grid_sample")
def grid_sample(
    x: Tensor,
    grid: Tensor,
    mode: Literal["bilinear", "nearest"] = "bilinear",
    padding_mode: Literal["zeros", "border", "reflection"] = "zeros",
    align_corners: bool = True,
) -> Tensor:
    """A point of the grid names the last dim of `x` first."""
    v.require(x.ndim in (4, 5) and grid.ndim == x.ndim, "x and grid must both have rank 4 or 5")
    require_shape(grid, (x.shape[0], *grid.shape[1:-1], x.ndim - 2), "grid")
    shape = (*x.shape[:2], *grid.shape[1:-1])
    if any(length == 0 for length in x.shape[2:]):
        return v.full(shape, 0, x.dtype)

    def entry(n: Tensor, c: Tensor, *i: Tensor) -> Tensor:
        point = [
            _in_pixels(grid.at(n, *i, x.ndim - 1 - axis), x.shape[axis], padding_mode, align_corners)
            for axis in range(2, x.ndim)
        ]
        if mode == "nearest":
            return _pixel(x, n, c, list(map(round_half_even, point)))
        return _interpolated(x, n, c, point)

    return v.tabulate(shape, entry)


@paddle_op("affine_grid", samples={"output_shape": [(2, 1, 2, 3), (2, 1, 2, 3, 2)]})
def affine_grid(input: Tensor, output_shape: Ints, align_corners: bool = True) -> Tensor:
    """The batch is that of `input`, whatever `output_shape` says."""
    v.require(
        input.ndim == 3 and len(output_shape) in (4, 5), "it needs a batch of matrices, and 4 or 5 sizes"
    )
    lengths = output_shape[2:]
    if min(lengths) <= 0:
        raise v.Unsupported("an empty grid is not modelled")
    require_shape(input, (input.shape[0], len(lengths), len(lengths) + 1), "input")

    def coordinate(i: Tensor, length: int) -> Tensor:
        return (2 * i + 1 - length) / (length - 1 if align_corners else length)

    def entry(n: Tensor, *i: Tensor) -> Tensor:
        point = reversed(list(map(coordinate, i[:-1], lengths)))
        terms = [input.at(n, i[-1], k) * p for k, p in enumerate(point)]
        return functools.reduce(operator.add, terms, input.at(n, i[-1], len(lengths)))

    return v.tabulate((input.shape[0], *lengths, len(lengths)), entry).to(input.dtype)


@paddle_op(
    "deformable_conv",
    samples={
        "strides": [(1, 1)],
        "paddings": [(0, 0), (1, 0)],
        "dilations": [(1, 1)],
        "deformable_groups": [1],
        "groups": [1, 2],
        "im2col_step": [1],
    },
)
def deformable_conv(
    x: Tensor,
    offset: Tensor,
    filter: Tensor,
    mask: Tensor | None,
    strides: Ints = (1, 1),
    paddings: Ints = (0, 0),
    dilations: Ints = (1, 1),
    deformable_groups: int = 1,
    groups: int = 1,
    im2col_step: int = 1,
) -> Tensor:
    """Each tap of the filter is moved by a pair of channels of `offset`, and weighted by one of `mask`."""
    v.require(x.ndim == filter.ndim == 4, "x and filter must have rank 4")
    v.require(len(strides) == len(paddings) == len(dilations) == 2, "each list needs two entries")
    v.require(min(*strides, *dilations, deformable_groups, groups, im2col_step) > 0, "a count starts at 1")
    batch, channels, *lengths = x.shape
    outputs, members, *kernel = filter.shape
    v.require(channels == members * groups, "the input's channels do not match the filter's")
    v.require(
        (outputs % groups == 0) & (outputs % deformable_groups == 0), "the groups do not divide the filters"
    )
    v.require(channels % deformable_groups == 0, "the deformable groups do not divide the channels")
    if batch % im2col_step != 0:
        raise v.Unsupported("the kernel skips the images that do not fill an im2col_step")
    slidings = list(map(Sliding, strides, paddings, paddings, dilations))
    steps = list(map(Sliding.steps, slidings, lengths, kernel))
    if any(count <= 0 for count in steps):
        raise v.Unsupported("a filter that is larger than the padded input is not modelled")
    taps = deformable_groups * kernel[0] * kernel[1]
    require_shape(offset, (batch, 2 * taps, *steps), "offset")
    if mask is not None:
        require_shape(mask, (batch, taps, *steps), "mask")

    def entry(n: Tensor, out: Tensor, *step: Tensor) -> Tensor:
        def product(member: Tensor, *k: Tensor) -> Tensor:
            c = member if groups == 1 else out // (outputs // groups) * members + member
            group = 0 if deformable_groups == 1 else c // (channels // deformable_groups)
            tap = (k[0] + group * kernel[0]) * kernel[1] + k[1]
            point = [
                step[d] * s.stride - s.before + k[d] * s.dilation + offset.at(n, 2 * tap + d, *step)
                for d, s in enumerate(slidings)
            ]
            weight = filter.at(out, member, *k) * (1 if mask is None else mask.at(n, tap, *step))
            return _interpolated(x, n, c, point) * weight

        return v.fold("sum", (members, *kernel), product)

    return v.tabulate((batch, outputs, *steps), entry)
