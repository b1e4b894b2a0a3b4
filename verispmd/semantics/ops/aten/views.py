"""Views and their copying twins. A shard is taken to be contiguous, so `view` never fails on strides."""

import math
from collections.abc import Sequence

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Axes, Axis, Ints, Length, Permutation, Shape, Tensor
from verispmd.semantics.formulas import arrangement
from verispmd.semantics.formulas.arrangement import piece_count
from verispmd.semantics.formulas.indexing import write
from verispmd.semantics.formulas.shapes import at_least_1d, ceil_divide, replaced, require_shape
from verispmd.semantics.op import Arguments, Shapes
from verispmd.semantics.ops.aten.binding import Ignored, Samples, aten, unary
from verispmd.semantics.ops.aten.checks import require_rank
from verispmd.semantics.tensor import Size

_SLICES: Samples = {"start": [None, 0, 1, -2], "end": [None, 2, -1], "step": [1, 2]}
_POSITIONS = {"index": [0, 1, -1]}
_OFFSETS = {"offset": [0, 1, -1]}
_WINDOWS = {"size": [1, 2], "step": [1, 2]}


@aten("view", "view_copy", "_unsafe_view", shape_of={"size": 0})
def view(self: Tensor, size: Shape) -> Tensor:
    return v.reshape(self, size)


@aten("reshape", shape_of={"shape": 0})
def reshape(self: Tensor, shape: Shape) -> Tensor:
    return v.reshape(self, shape)


@aten("_reshape_alias", samples={"stride": [(1,)]})
def reshape_alias(self: Tensor, size: Shape, stride: Ints) -> Tensor:
    """`reshape` calls it with the strides that it has worked out. The kernel checks nothing."""
    v.require(len(stride) == len(size) and all(n >= 0 for n in size), "each dim needs a size and a stride")
    result = v.reshape(self, size)
    v.require(all(step >= 0 for step in stride), "a stride is negative")
    last = sum((n - 1) * step for n, step in zip(size, stride, strict=True))
    v.require((self.numel == 0) | (last < self.numel), "the view reaches past the tensor")
    if any(step != math.prod(size[dim + 1 :]) for dim, step in enumerate(stride)):
        raise v.Unsupported("only the strides of a contiguous tensor are modelled")
    return result


@aten("view_as", "reshape_as")
def view_as(self: Tensor, other: Tensor) -> Tensor:
    return v.reshape(self, other.shape)


@aten("flatten.using_ints")
def flatten(self: Tensor, start_dim: Axis = 0, end_dim: Axis = -1) -> Tensor:
    return arrangement.flatten(self, start_dim, end_dim)


def _local_factors(arguments: Arguments, output_shapes: Shapes) -> Sequence[Size]:
    first = v.normalize_axis(arguments["dim"], len(arguments["self"].shape))
    return tuple(output_shapes[0] or ())[first : first + len(arguments["sizes"])]


@aten("unflatten.int", shape_of={"sizes": _local_factors})
def unflatten(self: Tensor, dim: Axis, sizes: Shape) -> Tensor:
    v.require(self.ndim > 0 and len(sizes) > 0, "there must be a dim, and sizes to cut it into")
    axis = v.normalize_axis(dim, self.ndim)
    factors = v.reshape(v.full([self.shape[axis]], 0), sizes).shape
    return v.reshape(self, (*self.shape[:axis], *factors, *self.shape[axis + 1 :]))


@aten("expand", "expand_copy", shape_of={"size": 0})
def expand(self: Tensor, size: Shape, *, implicit: Ignored = False) -> Tensor:
    return arrangement.expand(self, size)


@aten("broadcast_to", shape_of={"size": 0})
def broadcast_to(self: Tensor, size: Shape) -> Tensor:
    return arrangement.expand(self, size)


@aten("expand_as")
def expand_as(self: Tensor, other: Tensor) -> Tensor:
    return v.broadcast_to(self, other.shape)


@aten("squeeze", "squeeze_copy", "squeeze_")
def squeeze(self: Tensor) -> Tensor:
    return arrangement.squeeze(self)


@aten("squeeze.dim", "squeeze_copy.dim", "squeeze_.dim")
def squeeze_dim(self: Tensor, dim: Axis) -> Tensor:
    return arrangement.squeeze(self, [dim])


@aten("squeeze.dims", "squeeze_copy.dims", "squeeze_.dims")
def squeeze_dims(self: Tensor, dim: Axes) -> Tensor:
    return arrangement.squeeze(self, dim)


@aten("unsqueeze", "unsqueeze_copy", "unsqueeze_")
def unsqueeze(self: Tensor, dim: Axis) -> Tensor:
    return v.unsqueeze(self, dim)


@aten("permute", "permute_copy")
def permute(self: Tensor, dims: Permutation) -> Tensor:
    return v.transpose(self, dims)


@aten("transpose.int", "transpose_copy.int", "transpose_", "swapdims")
def transpose(self: Tensor, dim0: Axis, dim1: Axis) -> Tensor:
    return arrangement.swap_axes(self, dim0, dim1)


@aten("t", "t_copy", "t_")
def t(self: Tensor) -> Tensor:
    require_rank(self, 0, 1, 2)
    return arrangement.swap_axes(self, 0, -1)


unary(lambda x: v.transpose(x, range(x.ndim)[::-1]), "numpy_T")
unary(lambda x: arrangement.swap_axes(x) if x.ndim else x, "mT")
unary(arrangement.flatten, "ravel")


@aten("movedim.int")
def movedim(self: Tensor, source: Axis, destination: Axis) -> Tensor:
    return arrangement.move_axes(self, [source], [destination])


@aten("movedim.intlist")
def movedims(self: Tensor, source: Axes, destination: Axes) -> Tensor:
    return arrangement.move_axes(self, source, destination)


@aten("select.int", "select_copy.int", samples=_POSITIONS)
def select(self: Tensor, dim: Axis, index: Length) -> Tensor:
    return v.select(self, dim, index)


@aten("select_scatter", samples=_POSITIONS)
def select_scatter(self: Tensor, src: Tensor, dim: Axis, index: Length) -> Tensor:
    return arrangement.set_select(self, src, dim, index)


@aten("select_backward", shape_of={"input_sizes": 0}, samples=_POSITIONS)
def select_backward(grad_output: Tensor, input_sizes: Shape, dim: Axis, index: Length) -> Tensor:
    zeros = v.full(input_sizes, 0, grad_output.dtype)
    return select_scatter(zeros, v.broadcast_to(grad_output, v.select(zeros, dim, index).shape), dim, index)


@aten("slice.Tensor", "slice_copy.Tensor", samples=_SLICES)
def slice_(
    self: Tensor, dim: Axis = 0, start: Length | None = None, end: Length | None = None, step: Length = 1
) -> Tensor:
    return v.slice(self, dim, start, end, step)


@aten("slice_scatter", samples=_SLICES)
def slice_scatter(
    self: Tensor,
    src: Tensor,
    dim: Axis = 0,
    start: Length | None = None,
    end: Length | None = None,
    step: Length = 1,
) -> Tensor:
    return arrangement.set_slice(self, src, dim, start, end, step)


@aten(
    "slice_backward", shape_of={"input_sizes": 0}, samples={"start": [0, 1], "end": [2, -1], "step": [1, 2]}
)
def slice_backward(
    grad_output: Tensor, input_sizes: Shape, dim: Axis, start: Length, end: Length, step: Length
) -> Tensor:
    zeros = v.full(input_sizes, 0, grad_output.dtype)
    grad = v.broadcast_to(grad_output, v.slice(zeros, dim, start, end, step).shape)
    return slice_scatter(zeros, grad, dim, start, end, step)


@aten("narrow", "narrow_copy", samples={"start": [0, 1, -1], "length": [1, 2]})
def narrow(self: Tensor, dim: Axis, start: Length, length: Length) -> Tensor:
    return v.narrow(self, dim, start + _length(self, dim) if start < 0 else start, length)


def _length(x: Tensor, dim: int) -> Size:
    v.require(x.ndim > 0, "a tensor of rank 0 has no axis")
    return x.shape[v.normalize_axis(dim, x.ndim)]


@aten("unbind.int", "unbind_copy.int")
def unbind(self: Tensor, dim: Axis = 0) -> list[Tensor]:
    return arrangement.unbind(self, dim)


@aten(
    "split_with_sizes",
    "split_with_sizes_copy",
    "unsafe_split_with_sizes",
    samples={"split_sizes": [(2, 2), (1, 3), (1, 2, 3)]},
)
def split_with_sizes(self: Tensor, split_sizes: Shape, dim: Axis = 0) -> list[Tensor]:
    return arrangement.split(self, split_sizes, dim)


@aten("split.sizes", samples={"split_size": [(2, 2), (1, 3)]})
def split_sizes(self: Tensor, split_size: Shape, dim: Axis = 0) -> list[Tensor]:
    return arrangement.split(self, split_size, dim)


@aten("split.Tensor", "split_copy.Tensor", "unsafe_split.Tensor", samples={"split_size": [1, 2, 3]})
def split(self: Tensor, split_size: Length, dim: Axis = 0) -> list[Tensor]:
    length = _length(self, dim)
    if split_size < 0 or (split_size == 0 and length != 0):
        raise v.Rejected("the pieces must have a positive size")
    full_pieces = [split_size] * max(piece_count(length, split_size) - 1, 0)
    return arrangement.split(self, [*full_pieces, length - sum(full_pieces)], dim)


@aten("chunk", samples={"chunks": [1, 2, 3]})
def chunk(self: Tensor, chunks: int, dim: Axis = 0) -> list[Tensor]:
    v.require(chunks > 0, "there must be a chunk")
    length = _length(self, dim)
    if length == 0:
        return [self] * chunks
    size = ceil_divide(length, chunks)
    full_pieces = [size for count in range(1, chunks) if count * size < length]
    return arrangement.split(self, [*full_pieces, length - sum(full_pieces)], dim)


@aten("tensor_split.sections", samples={"sections": [1, 2, 3]})
def tensor_split_sections(self: Tensor, sections: int, dim: Axis = 0) -> list[Tensor]:
    v.require(sections > 0, "there must be a section")
    length = _length(self, dim)
    return arrangement.split(self, [ceil_divide(length - k, sections) for k in range(sections)], dim)


@aten("tensor_split.indices", samples={"indices": [(1,), (1, 3)]})
def tensor_split_indices(self: Tensor, indices: Shape, dim: Axis = 0) -> list[Tensor]:
    return [v.slice(self, dim, *ends) for ends in zip([None, *indices], [*indices, None], strict=True)]


@aten("diagonal", "diagonal_copy", samples=_OFFSETS)
def diagonal(self: Tensor, offset: int = 0, dim1: Axis = 0, dim2: Axis = 1) -> Tensor:
    return arrangement.diagonal(self, offset, dim1, dim2)


@aten("diagonal_scatter", samples=_OFFSETS)
def diagonal_scatter(self: Tensor, src: Tensor, offset: int = 0, dim1: Axis = 0, dim2: Axis = 1) -> Tensor:
    return arrangement.set_diagonal(self, src, offset, dim1, dim2)


@aten("diagonal_backward", shape_of={"input_sizes": 0}, samples=_OFFSETS)
def diagonal_backward(grad_output: Tensor, input_sizes: Shape, offset: int, dim1: Axis, dim2: Axis) -> Tensor:
    zeros = v.full(input_sizes, 0, grad_output.dtype)
    grad = v.broadcast_to(grad_output, diagonal(zeros, offset, dim1, dim2).shape)
    return diagonal_scatter(zeros, grad, offset, dim1, dim2)


@aten("unfold", "unfold_copy", samples=_WINDOWS)
def unfold(self: Tensor, dimension: Axis, size: int, step: int) -> Tensor:
    axis, x = v.normalize_axis(dimension, self.ndim), at_least_1d(self)
    v.require(size >= 0 and step > 0, "the size or the step is out of range")
    v.require(size <= x.shape[axis], "the window is longer than the dim")
    if not self.ndim:
        return v.narrow(x, 0, 0, size)
    shape = (*replaced(x.shape, axis, (x.shape[axis] - size) // step + 1), size)
    return v.tabulate(shape, lambda *i: x.at(*replaced(i[:-1], axis, i[axis] * step + i[-1])))


@aten("unfold_backward", shape_of={"input_sizes": 0}, samples=_WINDOWS)
def unfold_backward(grad_in: Tensor, input_sizes: Shape, dim: Axis, size: int, step: int) -> Tensor:
    zeros, axis = v.full(input_sizes, 0, grad_in.dtype), v.normalize_axis(dim, len(input_sizes))
    require_shape(grad_in, unfold(zeros, dim, size, step).shape, "the gradient")
    if not input_sizes:
        return v.sum(grad_in).to(grad_in.dtype)
    return write(
        zeros,
        (grad_in.shape[axis], size),
        lambda i, w: w[0] * step + w[1] == i[axis],
        lambda i, w: grad_in.at(*replaced(i, axis, w[0]), w[1]),
        "sum",
    )
