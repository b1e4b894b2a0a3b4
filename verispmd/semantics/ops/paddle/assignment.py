"""Ops that overwrite a slice or a diagonal, forward and backward."""

from collections.abc import Sequence

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Axes, Axis, Ints, Scalar, Tensor
from verispmd.semantics.formulas import arrangement
from verispmd.semantics.formulas.arithmetic import only_where
from verispmd.semantics.formulas.shapes import flat_position, sum_to, without
from verispmd.semantics.ops.declare import ANY, paddle_op
from verispmd.semantics.ops.library.arithmetic import Pair
from verispmd.semantics.ops.paddle.pieces import strided_slice, strided_slice_grad

_SLICES = {
    "starts": [(0,), (1,), (-1,), (0, 1)],
    "ends": [(1,), (2,), (100,), (-1,), (2, 100)],
    "steps": [(1,), (2,), (1, 2)],
    "decrease_axes": [(), (0,)],
    "none_axes": [()],
}


def _target(
    x: Tensor, starts: Ints, ends: Ints, steps: Ints, axes: Axes, decrease_axes: Ints, none_axes: Ints
) -> Tensor:
    """The slice as the values see it, without the dims that an integer picks from."""
    if none_axes or not axes or min(axes) < 0:
        raise v.Unsupported("it is modelled only for some axes from 0 up, and without none_axes")
    v.require(x.ndim <= 6, "the kernel takes at most 6 dims")
    if not set(decrease_axes) <= set(axes):
        raise v.Unsupported("dropping a dim that is not sliced is not modelled")
    part = strided_slice(x, axes, starts, ends, steps)
    for axis in decrease_axes:
        if part.shape[axis] != 1:
            raise v.Unsupported("a dropped dim is modelled only with size 1")
    return v.reshape(part, without(part.shape, *decrease_axes))


@paddle_op("set_value_with_tensor", kinds=ANY, samples=_SLICES)
def set_value_with_tensor(
    x: Tensor,
    values: Tensor,
    starts: Ints,
    ends: Ints,
    steps: Ints,
    axes: Axes,
    decrease_axes: Ints = (),
    none_axes: Ints = (),
) -> Tensor:
    """`x[starts:ends:steps] = values`."""
    v.require(x.dtype == values.dtype, "x and values must have one dtype")
    if x.numel == 0:  # the kernel then checks nothing
        return x
    shape = _target(x, starts, ends, steps, axes, decrease_axes, none_axes).shape
    while values.ndim > len(shape):
        v.require(values.shape[0] == 1, "values has more dims than the slice")
        values = v.select(values, 0, 0)
    part = v.reshape(v.broadcast_to(values, shape), strided_slice(x, axes, starts, ends, steps).shape)
    written, placed = (
        strided_slice_grad(v.full(x.shape, 0, source.dtype), source, axes, starts, ends, steps)
        for source in (v.full(part.shape, True), part)
    )
    return v.where(written, placed, x)


@paddle_op("set_value", kinds=ANY, samples=_SLICES | {"shape": [(1,)], "values": [(2.0,), (0.0,)]})
def set_value(
    x: Tensor,
    starts: Ints,
    ends: Ints,
    steps: Ints,
    axes: Axes,
    decrease_axes: Ints,
    none_axes: Ints,
    shape: Ints,
    values: Sequence[float],
) -> Tensor:
    """`values` lists the entries of a constant of this shape."""
    v.require(all(size >= 0 for size in shape), "a size is negative")
    constant = v.reshape(arrangement.stack([v.as_tensor(value, x.dtype) for value in values], 0), shape)
    return set_value_with_tensor(x, constant, starts, ends, steps, axes, decrease_axes, none_axes)


@paddle_op("set_value_grad", samples=_SLICES)
def set_value_grad(
    out_grad: Tensor,
    starts: Ints,
    ends: Ints,
    steps: Ints,
    axes: Axes,
    decrease_axes: Ints = (),
    none_axes: Ints = (),
) -> Tensor:
    zero = v.as_tensor(0, out_grad.dtype)
    return set_value_with_tensor(out_grad, zero, starts, ends, steps, axes, decrease_axes, none_axes)


@paddle_op("set_value_with_tensor_grad", samples=_SLICES)
def set_value_with_tensor_grad(
    values: Tensor,
    out_grad: Tensor,
    starts: Ints,
    ends: Ints,
    steps: Ints,
    axes: Axes,
    decrease_axes: Ints = (),
    none_axes: Ints = (),
) -> Pair:
    where = (starts, ends, steps, axes, decrease_axes, none_axes)
    part = _target(out_grad, *where)
    while part.ndim < values.ndim:
        part = v.unsqueeze(part, 0)
    # For an empty out_grad, the kernel leaves the gradient of the values unwritten.
    return set_value_grad(out_grad, *where), only_where(v.size(out_grad) > 0, sum_to(part, values.shape))


_OFFSETS = {"offset": (0, 1, -1)}


@paddle_op("fill_diagonal", kinds=ANY, samples=_OFFSETS)
def fill_diagonal(x: Tensor, value: Scalar = 0.0, offset: int = 0, wrap: bool = False) -> Tensor:
    """The kernel steps through the flat tensor, and takes dim 1 for the length of a row at any rank."""
    v.require(x.ndim >= 2, "a diagonal needs two dims")
    width = x.shape[1]

    def is_filled(*i: Tensor) -> Tensor:
        if x.ndim == 2:
            row = i[0] % (width + 1) if wrap else i[0]
            return (row < width) & (i[1] - offset == row)
        position, stride = flat_position(i, x.shape), flat_position([v.as_tensor(1)] * x.ndim, x.shape)
        column, start = position % width - offset, position - offset
        return (column >= 0) & (column < width) & (start % stride == 0) & (wrap or start < width * width)

    return v.where(v.tabulate(x.shape, is_filled), v.as_tensor(value, x.dtype), x)


@paddle_op("fill_diagonal_tensor", kinds=ANY, samples=_OFFSETS)
def fill_diagonal_tensor(x: Tensor, y: Tensor, offset: int = 0, dim1: Axis = 0, dim2: Axis = 1) -> Tensor:
    if min(dim1, dim2) < 0:
        raise v.Unsupported("the kernel misreads a negative dim")
    v.require(x.dtype == y.dtype, "x and y must have one dtype")
    filled = arrangement.set_diagonal(x, y, offset, dim1, dim2)
    v.require((-x.shape[dim1] <= offset) & (offset <= x.shape[dim2]), "the offset is out of range")
    return filled


@paddle_op("fill_grad", kinds=ANY)
def fill_grad(out_grad: Tensor, value: Scalar = 0.0) -> Tensor:
    return v.full(out_grad.shape, 0, out_grad.dtype)
