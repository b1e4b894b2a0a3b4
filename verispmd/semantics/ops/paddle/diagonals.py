"""Ops that read or make the diagonals of matrices."""

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Axis, Scalar, Tensor
from verispmd.semantics.formulas import arrangement
from verispmd.semantics.kernels.equivalents import torch
from verispmd.semantics.ops.declare import ANY, NUMBERS, paddle_op

_OFFSETS = {"offset": (0, 1, -1)}


@paddle_op("diagonal", kinds=ANY, kernel=torch.diagonal, samples=_OFFSETS)
def diagonal(x: Tensor, offset: int = 0, axis1: Axis = 0, axis2: Axis = 1) -> Tensor:
    return arrangement.diagonal(x, offset, axis1, axis2)


@paddle_op("trace", kinds=NUMBERS, kernel=lambda x, *where: x.diagonal(*where).sum(-1), samples=_OFFSETS)
def trace(x: Tensor, offset: int = 0, axis1: Axis = 0, axis2: Axis = 1) -> Tensor:
    return v.sum(diagonal(x, offset, axis1, axis2), -1).to(x.dtype)


@paddle_op("diag_embed", kinds=NUMBERS, kernel=torch.diag_embed, samples=_OFFSETS)
def diag_embed(input: Tensor, offset: int = 0, dim1: Axis = -2, dim2: Axis = -1) -> Tensor:
    return arrangement.diag_embed(input, offset, dim1, dim2)


@paddle_op("diag", kinds=NUMBERS, samples=_OFFSETS)
def diag(x: Tensor, offset: int = 0, padding_value: Scalar = 0.0) -> Tensor:
    """The diagonal of a matrix, or the matrix with a vector on its diagonal."""
    v.require(x.ndim in (1, 2), "x must have rank 1 or 2")
    if x.ndim == 2:
        return diagonal(x, offset)
    side = x.shape[0] + abs(offset)
    return arrangement.set_diagonal(v.full((side, side), padding_value, x.dtype), x, offset, 0, 1)
