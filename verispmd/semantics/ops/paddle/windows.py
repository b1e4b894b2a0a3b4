"""Ops that take a stretch, or sliding windows, of an axis, forward and backward."""

import functools
import operator

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Axes, Axis, Index, Ints, Length, Shape, Tensor, Tensors
from verispmd.semantics.formulas import arrangement
from verispmd.semantics.formulas.shapes import require_shape
from verispmd.semantics.kernels.equivalents import gradient_of, torch
from verispmd.semantics.ops.aten import views
from verispmd.semantics.ops.declare import ANY, NUMBERS, paddle_op


@paddle_op("reverse", kinds=ANY)
def reverse(x: Tensor, axis: Axes) -> Tensor:
    v.require(len(axis) > 0 and 0 < x.ndim <= 6, "it needs an axis, and from 1 to 6 dims")
    return arrangement.flip(x, list({v.normalize_axis(dim, x.ndim) for dim in axis}))


_CROPS = {
    "shape": [(1,), (-1, 1), (2, -1), (-1, -1), (-1, 2, -1)],
    "offsets": [(1,), (0, 1), (0, 0), (1, 0), (0, 0, 1)],
}


@paddle_op("crop", kinds=NUMBERS, samples=_CROPS)
def crop(x: Tensor, shape: Ints, offsets: Ints) -> Tensor:
    """A size of -1 reaches to the end."""
    v.require(0 < x.ndim == len(shape) == len(offsets) <= 6, "each of 1 to 6 dims needs a size and an offset")
    if -1 in shape and (0 in shape or x.numel == 0):
        raise v.Unsupported("in an empty result, the kernel keeps the -1 as a size")
    for axis, (size, offset) in enumerate(zip(shape, offsets, strict=True)):
        x = v.narrow(x, axis, offset, x.shape[axis] - offset if size == -1 else size)
    return x


@paddle_op(
    "index_select_strided",
    kinds=ANY,
    kernel=lambda x, index, axis: x.select(axis, index),
    samples={"index": (0, 1)},
)
def index_select_strided(x: Tensor, index: int, axis: Axis = 0) -> Tensor:
    v.require(index >= 0, "this kernel does not count an index from the end")
    return v.select(x, axis, index)


@paddle_op("view_shape", kinds=ANY, kernel=torch.reshape)
def view_shape(input: Tensor, dims: Shape) -> Tensor:
    v.require(input.numel > 0, "the kernel takes no empty tensor")
    v.require(input.ndim > 0 or not dims, "a tensor of rank 0 takes no other shape")
    return v.reshape(input, dims)


_WINDOWS = {"size": (2, 1, 3), "step": (1, 2)}


@paddle_op("tensor_unfold", kinds=ANY, kernel=torch.Tensor.unfold, samples=_WINDOWS)
def tensor_unfold(input: Tensor, axis: Axis, size: int, step: int) -> Tensor:
    return views.unfold(input, axis, size, step)


@paddle_op("tensor_unfold_grad", kernel=gradient_of(torch.Tensor.unfold, 1), samples=_WINDOWS)
def tensor_unfold_grad(input: Tensor, out_grad: Tensor, axis: Axis, size: int, step: int) -> Tensor:
    if step < size:
        raise v.Unsupported("where windows overlap, the kernel keeps only one of their gradients")
    return views.unfold_backward(out_grad, input.shape, axis, size, step)


_FRAMES = {"frame_length": (2, 1, 3), "hop_length": (1, 2), "axis": (-1, 0)}


def _require_hops(x: Tensor, hop_length: int, axis: int) -> None:
    v.require(hop_length > 0 and axis in (0, -1), "hop_length must be positive, and the axis 0 or -1")
    v.require(axis == -1 or x.numel > 0, "along axis 0, the kernel crashes on an empty tensor")


@paddle_op("frame", kinds=NUMBERS, samples=_FRAMES)
def frame(x: Tensor, frame_length: int, hop_length: int, axis: Axis = -1) -> Tensor:
    """The dim that counts the frames is the outermost: the first for axis 0, and the last for axis -1."""
    _require_hops(x, hop_length, axis)
    v.require(x.ndim > 0, "a tensor of rank 0 has no axis")
    if frame_length < 1:
        raise v.Unsupported("frames without entries are not modelled")
    frames = views.unfold(x, axis, frame_length, hop_length)
    return arrangement.move_axes(frames, [-1], [1 if axis == 0 else -2])


def _overlapped(frames: Tensor, length: Length, hop_length: int, axis: int) -> Tensor:
    """The adjoint of `frame`, for a signal of this length."""
    windows = arrangement.move_axes(frames, [1 if axis == 0 else -2], [-1])
    shape = (length, *frames.shape[2:]) if axis == 0 else (*frames.shape[:-2], length)
    return views.unfold_backward(windows, shape, axis, int(windows.shape[-1]), hop_length)


@paddle_op("frame_grad", samples=_FRAMES)
def frame_grad(x: Tensor, out_grad: Tensor, frame_length: int, hop_length: int, axis: Axis = -1) -> Tensor:
    require_shape(out_grad, frame(x, frame_length, hop_length, axis).shape, "out_grad")
    return _overlapped(out_grad, x.shape[axis], hop_length, axis)


@paddle_op("overlap_add", kinds=NUMBERS, samples={"hop_length": (1, 2), "axis": (-1, 0)})
def overlap_add(x: Tensor, hop_length: int, axis: Axis = -1) -> Tensor:
    _require_hops(x, hop_length, axis)
    v.require(x.ndim >= 2, "frames need two dims")
    count, width = x.shape[axis], x.shape[1 if axis == 0 else -2]
    v.require(width >= hop_length, "hop_length exceeds the length of a frame")
    return _overlapped(x, (count - 1) * hop_length + width, hop_length, axis)


_COLUMNS = {"start_index": (0, 1), "length": (-1, 1, 2)}


def _columns(x: Tensors, start: Length, length: int) -> list[Tensor]:
    v.require(len(x) > 0 and x[0].ndim == 2, "it needs matrices")
    width = x[0].shape[1]
    v.require((start >= 0) & (start < width), "start_index is out of range")
    for matrix in x:
        require_shape(matrix, x[0].shape, "an input")
    return [v.narrow(matrix, 1, start, width - start if length == -1 else length) for matrix in x]


@paddle_op("partial_concat", kinds=NUMBERS, samples=_COLUMNS)
def partial_concat(x: Tensors, start_index: int = 0, length: int = -1) -> Tensor:
    v.require(len(x) > 0 and x[0].ndim == 2, "it needs matrices")
    start = start_index + x[0].shape[1] if start_index < 0 else start_index
    return v.concat(_columns(x, start, max(length, -1)), 1)


@paddle_op("partial_sum", kinds=NUMBERS, samples=_COLUMNS)
def partial_sum(x: Tensors, start_index: int = 0, length: int = -1) -> Tensor:
    return functools.reduce(operator.add, _columns(x, start_index, length))


@paddle_op("repeat_interleave_with_tensor_index", kinds=NUMBERS, samples={"output_size": (2, 3, 4)})
def repeat_by_counts(x: Tensor, repeats: Index, axis: Axis, output_size: int = -1) -> Tensor:
    if output_size <= 0:
        raise v.Unsupported("without output_size, its shape depends on values")
    v.require(x.ndim > 0 and repeats.kind == "int", "it needs an axis, and integer repeats")
    axis = v.normalize_axis(axis, x.ndim)
    require_shape(repeats, [x.shape[axis]], "repeats")
    v.require(repeats >= 0, "a repeat count is negative")
    v.require(v.sum(repeats) == output_size, "output_size is wrong")
    ends = v.scan("sum", repeats, 0)
    return arrangement.remap(x, axis, output_size, lambda i: v.sum(ends <= i))
