"""Ops that move entries about, forward and backward."""

from collections.abc import Sequence
from typing import Any

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Axis, Permutation, Shape, Tensor, Tensors
from verispmd.semantics.formulas import arrangement
from verispmd.semantics.formulas.shapes import require_shape, sum_to
from verispmd.semantics.kernels.equivalents import builtin, check, gradient_of, pullback, torch
from verispmd.semantics.ops.declare import typed_op


def torch_expand(x: Any, shape: Sequence[int]) -> Any:
    return x.expand(tuple(shape))


@builtin("expand", kernel=torch_expand, shape_of={"shape": 0})
def expand(x: Tensor, shape: Shape) -> Tensor:
    return arrangement.expand(x, shape)


@typed_op("expand_grad", kernel=gradient_of(torch_expand, 1), shape_of={"shape": "out_grad"})
def expand_grad(x: Tensor, out_grad: Tensor, shape: Shape) -> Tensor:
    require_shape(out_grad, expand(x, shape).shape, "out_grad")
    return sum_to(out_grad, x.shape)


@builtin("transpose", kernel=torch.permute)
def transpose(x: Tensor, perm: Permutation) -> Tensor:
    return v.transpose(x, perm)


def torch_transpose_grad(out_grad: Any, perm: Sequence[int]) -> Any:
    return out_grad.movedim(tuple(range(len(perm))), tuple(perm))


@typed_op("transpose_grad", kernel=torch_transpose_grad)
def transpose_grad(out_grad: Tensor, perm: Permutation) -> Tensor:
    return arrangement.move_axes(out_grad, range(out_grad.ndim), perm)


@builtin("reshape", kernel=torch.reshape, shape_of={"shape": 0})
def reshape(x: Tensor, shape: Shape) -> Tensor:
    return v.reshape(x, shape)


@typed_op("reshape_grad", kernel=lambda x, out_grad: out_grad.reshape(x.shape))
def reshape_grad(x: Tensor, out_grad: Tensor) -> Tensor:
    return v.reshape(out_grad, x.shape)


def torch_concat(xs: Sequence[Any], axis: int) -> Any:
    check(len({x.ndim for x in xs}) == 1, "the tensors differ in rank")
    return torch.cat(list(xs), axis)


@builtin("concat", kernel=torch_concat)
def concat(x: Tensors, axis: Axis = 0) -> Tensor:
    return v.concat(x, axis)


def torch_concat_grad(xs: Sequence[Any], out_grad: Any, axis: int) -> Any:
    return pullback(lambda *parts: torch_concat(parts, axis), xs, out_grad)


@typed_op("concat_grad", kernel=torch_concat_grad)
def concat_grad(x: Tensors, out_grad: Tensor, axis: Axis = 0) -> list[Tensor]:
    require_shape(out_grad, concat(x, axis).shape, "out_grad")
    return arrangement.split(out_grad, [part.shape[axis] for part in x], axis)
