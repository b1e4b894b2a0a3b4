"""Ops that change a tensor's shape and keep its entries, forward and backward."""

import math
from collections.abc import Sequence
from typing import Any

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Axes, Axis, Ints, Shape, Tensor, Tensors
from verispmd.semantics.formulas import arrangement
from verispmd.semantics.formulas.shapes import at_least_1d, broadcast, on_axis, require_shape, sum_to
from verispmd.semantics.kernels.equivalents import gradient_of, torch
from verispmd.semantics.ops.declare import ANY, NUMBERS, paddle_op
from verispmd.semantics.ops.library import shapes as bare
from verispmd.semantics.tensor import same_size


def _torch_reshape(x: Any, shape: Sequence[int]) -> Any:
    if not x.numel() and 0 in shape:
        rest = math.prod(filter(None, x.shape)) // abs(math.prod(filter(None, shape)))
        return x.reshape([rest if size == -1 else size for size in shape])
    return x.reshape([x.shape[dim] if size == 0 else size for dim, size in enumerate(shape)])


@paddle_op("reshape", "reshape2", kinds=ANY, kernel=_torch_reshape, shape_of={"shape": 0})
def reshape(x: Tensor, shape: Shape) -> Tensor:
    """A size of 0 copies that dim of `x`, unless `x` is empty."""
    copied = [dim for dim, size in enumerate(shape) if same_size(size, 0) and x.numel != 0]
    v.require(all(dim < x.ndim for dim in copied), "a size of 0 has no dim to copy")
    if not copied and all(any(same_size(size, special) for size in shape) for special in (0, -1)):
        return v.reshape(x, _inferred_beside_zeros(x, shape))
    return v.reshape(x, [x.shape[dim] if dim in copied else size for dim, size in enumerate(shape)])


def _inferred_beside_zeros(x: Tensor, shape: Shape) -> Shape:
    """The empty dims of `x` and the zeros of the shape pair off, and the rest gives the size for -1."""
    have, want = ([size for size in sizes if size != 0] for sizes in (x.shape, shape))
    v.require(x.ndim - len(have) == len(shape) - len(want), "a size of -1 is ambiguous beside a size of 0")
    inferred = iter(v.reshape(v.full(have, 0), want).shape)
    return [0 if size == 0 else next(inferred) for size in shape]


def _torch_shape_back(x: Any, out_grad: Any, *_: Any) -> Any:
    return out_grad.reshape(x.shape)


paddle_op("reshape_grad", "flatten_grad", kernel=_torch_shape_back)(bare.reshape_grad)


@paddle_op("flatten", kinds=ANY, kernel=torch.flatten)
def flatten(x: Tensor, start_axis: Axis = 1, stop_axis: Axis = 1) -> Tensor:
    return arrangement.flatten(x, start_axis, stop_axis)


@paddle_op("squeeze", kinds=ANY, kernel=lambda x, axis: x.squeeze(axis) if axis else x.squeeze())
def squeeze(x: Tensor, axis: Axes = ()) -> Tensor:
    return arrangement.squeeze(x, list({v.normalize_axis(dim, x.ndim) for dim in axis}) or None)


def _torch_unsqueeze(x: Any, axis: Sequence[int]) -> Any:
    for position in axis:
        x = x.unsqueeze(position)
    return x


@paddle_op("unsqueeze", "unsqueeze2", kinds=ANY, kernel=_torch_unsqueeze)
def unsqueeze(x: Tensor, axis: Axes = ()) -> Tensor:
    """Each axis counts the dims that those before it have added."""
    for position in axis:
        x = v.unsqueeze(x, position)
    return x


@paddle_op("squeeze_grad", "unsqueeze_grad", kernel=_torch_shape_back)
def squeeze_grad(x: Tensor, out_grad: Tensor, axis: Axes = ()) -> Tensor:
    return v.reshape(out_grad, x.shape)


paddle_op("transpose", "transpose2", kinds=ANY, kernel=torch.permute)(bare.transpose)
paddle_op("transpose_grad", kernel=bare.torch_transpose_grad)(bare.transpose_grad)
paddle_op("expand", kinds=ANY, kernel=bare.torch_expand, shape_of={"shape": 0})(bare.expand)


@paddle_op("expand_grad", kernel=lambda x, g, shape: g.sum_to_size(x.shape), shape_of={"shape": "out_grad"})
def expand_grad(x: Tensor, out_grad: Tensor, shape: Shape) -> Tensor:
    """The kernel of 3.3 goes by the shape of `out_grad`, and ignores `shape`."""
    return sum_to(out_grad, x.shape)


@paddle_op(
    "expand_as",
    "expand_as_v2",
    kinds=ANY,
    kernel=lambda x, y, shape: bare.torch_expand(x, shape),
    shape_of={"target_shape": 0},
)
def expand_as(x: Tensor, y: Tensor | None, target_shape: Shape) -> Tensor:
    """`y` only tells the rule how the result should lie."""
    return v.broadcast_to(x, target_shape)


@paddle_op("expand_as_grad", kernel=gradient_of(bare.torch_expand, 1), shape_of={"target_shape": "out_grad"})
def expand_as_grad(x: Tensor, out_grad: Tensor, target_shape: Shape) -> Tensor:
    require_shape(out_grad, target_shape, "out_grad")
    return sum_to(out_grad, x.shape)


@paddle_op("broadcast_tensors", kinds=ANY, kernel=lambda input: torch.broadcast_tensors(*input))
def broadcast_tensors(input: Tensors) -> list[Tensor]:
    return broadcast(*input)


@paddle_op("meshgrid", kinds=NUMBERS, kernel=lambda inputs: torch.meshgrid(*inputs, indexing="ij"))
def meshgrid(inputs: Tensors) -> list[Tensor]:
    v.require(all(x.ndim <= 1 for x in inputs), "each input must be a vector")
    return broadcast(*(on_axis(at_least_1d(x), axis, len(inputs)) for axis, x in enumerate(inputs)))


_REPEATS = {"repeat_times": [(2,), (1,), (1, 2), (2, 1), (2, 1, 1), (1, 3, 2)]}


@paddle_op("tile", kinds=ANY, kernel=torch.tile, samples=_REPEATS)
def tile(x: Tensor, repeat_times: Ints = ()) -> Tensor:
    return arrangement.tile(x, repeat_times)


@paddle_op("tile_grad", kernel=gradient_of(torch.tile, 1), samples=_REPEATS)
def tile_grad(x: Tensor, out_grad: Tensor, repeat_times: Ints = ()) -> Tensor:
    require_shape(out_grad, tile(x, repeat_times).shape, "out_grad")
    lead = out_grad.ndim - x.ndim
    repeats = [1] * (out_grad.ndim - len(repeat_times)) + list(repeat_times)
    grad = v.sum(out_grad, range(lead))
    for axis, count in enumerate(repeats[lead:]):
        if count != 1:
            apart = (*grad.shape[:axis], count, x.shape[axis], *grad.shape[axis + 1 :])
            grad = v.sum(v.reshape(grad, apart), axis)
    return grad
