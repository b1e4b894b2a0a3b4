"""Ops that move entries about, forward and backward."""

import itertools
from collections.abc import Sequence
from typing import Any

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Axis, Permutation, Shape, Tensor, Tensors
from verispmd.semantics.kernels.equivalents import builtin, check, gradient_of, pullback, torch
from verispmd.semantics.ops.library.checks import require_floats, require_gradient_of, require_shape
from verispmd.semantics.tensor import Size, same_size


def sum_to_shape(x: Tensor, shape: Sequence[Size]) -> Tensor:
    """The gradient of broadcasting from `shape` to the shape of `x`."""
    lead = x.ndim - len(shape)
    v.require(lead >= 0, "the gradient has too few dims")
    stretched = []
    for dim, size in enumerate(shape, lead):
        if same_size(size, 1) or size != x.shape[dim]:
            v.require(size == 1, "the shape does not broadcast to the gradient's")
            stretched.append(dim)
    if stretched:
        x = v.sum(x, stretched, keepdim=True)
    return v.sum(x, range(lead)) if lead else x


def expanded_shape(x: Tensor, shape: Sequence[Size]) -> list[Size]:
    """-1 keeps the size that a dim has."""
    lead = len(shape) - x.ndim
    v.require(lead >= 0, "the shape has fewer dims than the tensor")
    return [x.shape[k - lead] if k >= lead and same_size(n, -1) else n for k, n in enumerate(shape)]


def torch_expand(x: Any, shape: Sequence[int]) -> Any:
    return x.expand(tuple(shape))


@builtin("expand", kernel=torch_expand, shape_of={"shape": 0})
def expand(x: Tensor, shape: Shape) -> Tensor:
    return v.broadcast_to(x, expanded_shape(x, shape))


@builtin("expand_grad", kernel=gradient_of(torch_expand, 1), shape_of={"shape": "out_grad"})
def expand_grad(x: Tensor, out_grad: Tensor, shape: Shape) -> Tensor:
    require_floats(x, out_grad)
    require_shape(out_grad, expanded_shape(x, shape), "out_grad")
    return sum_to_shape(out_grad, x.shape)


@builtin("transpose", kernel=torch.permute)
def transpose(x: Tensor, perm: Permutation) -> Tensor:
    return v.transpose(x, perm)


def inverse_permutation(perm: Sequence[int]) -> list[int]:
    return sorted(range(len(perm)), key=lambda position: perm[position] % len(perm))


@builtin("transpose_grad", kernel=lambda out_grad, perm: out_grad.permute(inverse_permutation(perm)))
def transpose_grad(out_grad: Tensor, perm: Permutation) -> Tensor:
    require_floats(out_grad)
    v.normalize_axes(perm, out_grad.ndim)
    return v.transpose(out_grad, inverse_permutation(perm))


@builtin("reshape", kernel=torch.reshape, shape_of={"shape": 0})
def reshape(x: Tensor, shape: Shape) -> Tensor:
    return v.reshape(x, shape)


@builtin("reshape_grad", kernel=lambda x, out_grad: out_grad.reshape(x.shape))
def reshape_grad(x: Tensor, out_grad: Tensor) -> Tensor:
    require_floats(x, out_grad)
    return v.reshape(out_grad, x.shape)


def torch_concat(xs: Sequence[Any], axis: int) -> Any:
    check(len({x.ndim for x in xs}) == 1, "the tensors differ in rank")
    return torch.cat(list(xs), axis)


@builtin("concat", kernel=torch_concat)
def concat(x: Tensors, axis: Axis = 0) -> Tensor:
    return v.concat(x, axis)


@builtin("concat_grad", kernel=lambda x, g, axis: pullback(lambda *xs: torch_concat(xs, axis), x, g))
def concat_grad(x: Tensors, out_grad: Tensor, axis: Axis = 0) -> list[Tensor]:
    require_floats(*x)
    require_gradient_of(concat(x, axis), out_grad)
    lengths = [part.shape[axis] for part in x]
    starts = itertools.accumulate(lengths[:-1], initial=0)
    return [v.narrow(out_grad, axis, start, length) for start, length in zip(starts, lengths, strict=True)]
