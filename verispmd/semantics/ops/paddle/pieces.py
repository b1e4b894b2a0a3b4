"""Ops that join, cut, shift or blank parts of a tensor, forward and backward."""

from collections.abc import Sequence
from typing import Any

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Axes, Axis, Ints, Scalar, Tensor, Tensors
from verispmd.semantics.formulas import arrangement
from verispmd.semantics.formulas.shapes import require_shape
from verispmd.semantics.kernels.equivalents import check, functional, gradient_of, torch
from verispmd.semantics.ops.declare import ANY, NUMBERS, paddle_op
from verispmd.semantics.ops.library import shapes as bare
from verispmd.semantics.tensor import Size

paddle_op("concat", kinds=ANY, kernel=bare.torch_concat)(bare.concat)
paddle_op("concat_grad", kernel=bare.torch_concat_grad)(bare.concat_grad)


@paddle_op("stack", kinds=ANY, kernel=torch.stack)
def stack(x: Tensors, axis: Axis = 0) -> Tensor:
    return arrangement.stack(x, axis)


@paddle_op("stack_grad", kernel=torch.unbind)
def stack_grad(out_grad: Tensor, axis: Axis = 0) -> list[Tensor]:
    return arrangement.unbind(out_grad, axis)


@paddle_op("unbind", kinds=ANY, kernel=torch.unbind)
def unbind(x: Tensor, axis: Axis = 0) -> list[Tensor]:
    return arrangement.unbind(x, axis)


@paddle_op("unstack", kinds=NUMBERS, kernel=lambda x, axis, _: x.unbind(axis), samples={"num": (2, 3)})
def unstack(x: Tensor, axis: Axis, num: int) -> list[Tensor]:
    parts = arrangement.unbind(x, axis)
    v.require(len(parts) == num > 0, "num must be the size of the dim")
    return parts


@paddle_op("flip", kinds=ANY, kernel=torch.flip)
def flip(x: Tensor, axis: Axes) -> Tensor:
    return arrangement.flip(x, axis)


@paddle_op(
    "repeat_interleave",
    kinds=NUMBERS,
    kernel=lambda x, repeats, axis, _: x.repeat_interleave(repeats, axis),
    samples={"repeats": (1, 2), "output_size": (-1,)},
)
def repeat_interleave(x: Tensor, repeats: int, axis: Axis, output_size: int = -1) -> Tensor:
    v.require(x.ndim > 0 and repeats > 0, "there is nothing to repeat")
    repeated = arrangement.repeat_each(x, repeats, axis)
    v.require(output_size <= 0 or repeated.shape[axis] == output_size, "output_size is wrong")
    return repeated


def _lengths(sections: Sequence[Size], total: Size) -> list[Size]:
    """A section of -1 takes the rest."""
    return [total - 1 - sum(sections) if length == -1 else length for length in sections]


@paddle_op(
    "split",
    kinds=ANY,
    kernel=lambda x, sections, axis: x.split(_lengths(sections, x.shape[axis]), axis),
    samples={"sections": [(1, -1), (-1, 2), (1, 1), (1, 2), (2, 2), (1, 2, 1)]},
)
def split(x: Tensor, sections: Ints, axis: Axis) -> list[Tensor]:
    v.require(x.ndim > 0 and len(sections) > 0, "there is nothing to split")
    v.require(sections.count(-1) <= 1, "only one section can be -1")
    lengths = _lengths(sections, x.shape[v.normalize_axis(axis, x.ndim)])
    v.require(-1 not in sections or lengths[sections.index(-1)] > 0, "nothing is left for the section of -1")
    return arrangement.split(x, lengths, axis)


def _torch_split_with_num(x: Any, num: int, axis: int) -> Any:
    check(x.shape[axis] % num == 0, "num does not divide the dim")
    return x.tensor_split(num, axis)


@paddle_op("split_with_num", kinds=ANY, kernel=_torch_split_with_num, samples={"num": (2, 1, 3)})
def split_with_num(x: Tensor, num: int, axis: Axis) -> list[Tensor]:
    v.require(x.ndim > 0 and num > 0, "there is nothing to split")
    return arrangement.split(x, [x.shape[v.normalize_axis(axis, x.ndim)] // num] * num, axis)


_BOUNDS = {"starts": [(0,), (1,), (-1,), (0, 1)], "ends": [(1,), (2,), (100,), (-1,), (2, 100)]}
_SLICES = _BOUNDS | {"infer_flags": [()], "decrease_axis": [(), (0,)]}
_STRIDED_SLICES = _BOUNDS | {"strides": [(1,), (2,), (1, 2)]}


def _slices(
    x: Tensor, axes: Sequence[int], starts: Sequence[int], ends: Sequence[int], strides: Sequence[int]
) -> list[tuple[int, int, int, int]]:
    v.require(len(axes) == len(starts) == len(ends) == len(strides) > 0, "each axis needs a start and an end")
    v.normalize_axes(axes, x.ndim)
    return list(zip(axes, starts, ends, strides, strict=True))


def _forwards(start: int, end: int, stride: int) -> tuple[int, int, int]:
    """A slice with a negative stride is this slice of the flipped axis."""
    return (-1 - start, -1 - end, -stride) if stride < 0 else (start, end, stride)


def _torch_strided_slice(x: Any, axes: Any, starts: Any, ends: Any, strides: Any) -> Any:
    for axis, start, end, stride in zip(axes, starts, ends, strides, strict=True):
        x = torch.ops.aten.slice(x.flip(axis) if stride < 0 else x, axis, *_forwards(start, end, stride))
    return x


@paddle_op("strided_slice", kinds=ANY, kernel=_torch_strided_slice, samples=_STRIDED_SLICES)
def strided_slice(input: Tensor, axes: Axes, starts: Ints, ends: Ints, strides: Ints) -> Tensor:
    v.require(all(axis >= 0 for axis in axes), "an axis is negative")
    for axis, start, end, stride in _slices(input, axes, starts, ends, strides):
        input = v.slice(flip(input, [axis]) if stride < 0 else input, axis, *_forwards(start, end, stride))
    return input


@paddle_op("strided_slice_grad", kernel=gradient_of(_torch_strided_slice, 1), samples=_STRIDED_SLICES)
def strided_slice_grad(
    input: Tensor, out_grad: Tensor, axes: Axes, starts: Ints, ends: Ints, strides: Ints
) -> Tensor:
    require_shape(out_grad, strided_slice(input, axes, starts, ends, strides).shape, "out_grad")
    for axis, start, end, stride in _slices(input, axes, starts, ends, strides):
        shape = list(out_grad.shape)
        shape[axis] = input.shape[axis]
        zeros = v.full(shape, 0, input.dtype)
        out_grad = arrangement.set_slice(zeros, out_grad, axis, *_forwards(start, end, stride))
        out_grad = flip(out_grad, [axis]) if stride < 0 else out_grad
    return out_grad


def _from_zero(axes: Sequence[int], x: Tensor) -> list[int]:
    return [v.normalize_axis(axis, x.ndim) for axis in axes]


def _torch_slice(x: Any, axes: Any, starts: Any, ends: Any, _: Any, dropped: Any) -> Any:
    x = _torch_strided_slice(x, axes, starts, ends, [1] * len(axes))
    check(all(x.shape[axis] == 1 for axis in dropped), "a dropped dim must have size 1")
    return x.squeeze(tuple(dropped)) if dropped else x


@paddle_op("slice", kinds=ANY, kernel=_torch_slice, samples=_SLICES)
def slice_(
    input: Tensor, axes: Axes, starts: Ints, ends: Ints, infer_flags: Ints = (), decrease_axis: Ints = ()
) -> Tensor:
    out = strided_slice(input, _from_zero(axes, input), starts, ends, [1] * len(axes))
    dropped = v.normalize_axes(decrease_axis, out.ndim)
    v.require(set(dropped) <= set(v.normalize_axes(axes, out.ndim)), "only a sliced dim can be dropped")
    for axis in reversed(dropped):
        v.require(out.shape[axis] == 1, "a dropped dim must have size 1")
        out = v.select(out, axis, 0)
    return out


@paddle_op("slice_grad", kernel=gradient_of(_torch_slice, 1), samples=_SLICES)
def slice_grad(
    input: Tensor,
    out_grad: Tensor,
    axes: Axes,
    starts: Ints,
    ends: Ints,
    infer_flags: Ints = (),
    decrease_axis: Ints = (),
) -> Tensor:
    require_shape(out_grad, slice_(input, axes, starts, ends, (), decrease_axis).shape, "out_grad")
    for axis in v.normalize_axes(decrease_axis, input.ndim):
        out_grad = v.unsqueeze(out_grad, axis)
    return strided_slice_grad(input, out_grad, _from_zero(axes, input), starts, ends, [1] * len(axes))


_PADDINGS = {
    "paddings": [(1, 0), (0, 0), (0, 0, 1, 1), (0, 2, 0, 0), (0, 0, 0, 0, 1, 2), (1, 0, 0, 0, 0, 0)],
    "pad_value": (0, 1),
}


def _margins(x: Tensor, paddings: Sequence[int]) -> arrangement.Margins:
    v.require(len(paddings) == 2 * x.ndim > 0, "each dim needs two paddings")
    v.require(min(paddings) >= 0, "a padding is negative")
    return list(zip(paddings[::2], paddings[1::2], strict=True))


def _torch_pad(x: Any, paddings: Sequence[int], value: float) -> Any:
    last_first = [n for dim in reversed(range(x.ndim)) for n in paddings[2 * dim : 2 * dim + 2]]
    return functional.pad(x, last_first, value=value)


@paddle_op("pad", kinds=NUMBERS, kernel=_torch_pad, samples=_PADDINGS)
def pad(x: Tensor, paddings: Ints, pad_value: Scalar = 0) -> Tensor:
    return arrangement.pad(x, _margins(x, paddings), pad_value)


@paddle_op(
    "pad_grad", kernel=lambda g, paddings, _: _torch_pad(g, [-n for n in paddings], 0), samples=_PADDINGS
)
def pad_grad(out_grad: Tensor, paddings: Ints, pad_value: Scalar = 0) -> Tensor:
    return arrangement.pad(out_grad, [(-before, -after) for before, after in _margins(out_grad, paddings)])


_SHIFTS = {"shifts": [(1,), (0,), (-2,), (1, -1)]}


@paddle_op("roll", kinds=ANY, kernel=torch.roll, samples=_SHIFTS)
def roll(x: Tensor, shifts: Ints, axis: Axes = ()) -> Tensor:
    """Without an axis, the flattened tensor is rolled."""
    v.require(len(shifts) == max(len(axis), 1), "each axis needs one shift")
    if not axis:
        return v.reshape(arrangement.roll(arrangement.flatten(x), shifts[0], 0), x.shape)
    for shift, dim in zip(shifts, axis, strict=True):
        x = arrangement.roll(x, shift, dim)
    return x


@paddle_op("roll_grad", kernel=gradient_of(torch.roll, 1), samples=_SHIFTS)
def roll_grad(x: Tensor, out_grad: Tensor, shifts: Ints, axis: Axes = ()) -> Tensor:
    require_shape(out_grad, x.shape, "out_grad")
    return roll(out_grad, [-shift for shift in shifts], axis)


@paddle_op("tril_triu", kinds=ANY, kernel=lambda x, k, lower: x.tril(k) if lower else x.triu(k))
def tril_triu(x: Tensor, diagonal: int = 0, lower: bool = False) -> Tensor:
    return arrangement.triangle(x, diagonal, lower)


@paddle_op("tril", kinds=ANY, kernel=torch.tril)
def tril(x: Tensor, diagonal: int = 0) -> Tensor:
    return arrangement.triangle(x, diagonal, lower=True)


@paddle_op("triu", kinds=ANY, kernel=torch.triu)
def triu(x: Tensor, diagonal: int = 0) -> Tensor:
    return arrangement.triangle(x, diagonal, lower=False)


@paddle_op("triu_grad", kernel=torch.triu)
def triu_grad(out_grad: Tensor, diagonal: int = 0) -> Tensor:
    return triu(out_grad, diagonal)


@paddle_op("tril_grad", kernel=torch.tril)
def tril_grad(out_grad: Tensor, diagonal: int = 0) -> Tensor:
    return tril(out_grad, diagonal)
