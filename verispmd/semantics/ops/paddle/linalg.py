"""Linear algebra, in terms of the ATen definitions, which know only that it acts on each matrix alone."""

import functools
import operator

from verispmd.semantics import dsl as v
from verispmd.semantics.definedness import defined
from verispmd.semantics.dsl import Tensor, Tensors
from verispmd.semantics.formulas.arrangement import stack, swap_axes, triangle
from verispmd.semantics.kernels.equivalents import torch
from verispmd.semantics.ops.aten import linalg
from verispmd.semantics.ops.declare import paddle_op
from verispmd.semantics.ops.library.arithmetic import Pair


def or_raises(result: Tensor, message: str) -> Tensor:
    """For a kernel that raises where its result would have no value."""
    v.require(Tensor(result.shape, "bool", defined(result.term)), message)
    return result


def _require_square(x: Tensor) -> None:
    v.require(x.ndim >= 2, "a matrix needs two dims")
    v.require(x.shape[-1] == x.shape[-2], "the matrices must be square")


def _on_diagonal(x: Tensor) -> Tensor:
    return v.iota(x.shape, -1) == v.iota(x.shape, -2)


@paddle_op("multi_dot", kernel=torch.linalg.multi_dot)
def multi_dot(x: Tensors) -> Tensor:
    v.require(len(x) > 1, "there must be two factors")
    v.require(x[0].ndim in (1, 2) and x[-1].ndim in (1, 2), "the outer factors must have rank 1 or 2")
    v.require(all(factor.ndim == 2 for factor in x[1:-1]), "the inner factors must be matrices")
    return functools.reduce(operator.matmul, x)


@paddle_op("inverse", kernel=torch.linalg.inv)
def inverse(x: Tensor) -> Tensor:
    return or_raises(linalg.inv(x), "a matrix is singular")


@paddle_op("matrix_power", kernel=torch.linalg.matrix_power, samples={"n": (2, 0, 1, 3, -1, -2)})
def matrix_power(x: Tensor, n: int) -> Tensor:
    _require_square(x)
    if n < 0:
        return matrix_power(inverse(x), -n)
    if n < 2:
        return x if n else _on_diagonal(x).to(x.dtype)
    half = matrix_power(x, n // 2)
    return half @ half @ x if n % 2 else half @ half


@paddle_op("det", kernel=torch.linalg.det)
def det(x: Tensor) -> Tensor:
    return linalg.det(x)


@paddle_op("slogdet", kernel=lambda x: torch.stack(torch.linalg.slogdet(x)))
def slogdet(x: Tensor) -> Tensor:
    """A new first dim holds the signs and then the logarithms."""
    return stack(linalg.slogdet(x), 0)


@paddle_op("slogdet_v2", kernel=lambda x: tuple(torch.linalg.slogdet(x)))
def slogdet_v2(x: Tensor) -> Pair:
    return linalg.slogdet(x)


@paddle_op("cholesky", kernel=lambda x, upper: torch.linalg.cholesky(x, upper=upper))
def cholesky(x: Tensor, upper: bool = False) -> Tensor:
    return or_raises(linalg.cholesky(x, upper=upper), "a matrix is not positive definite")


@paddle_op("solve", kernel=torch.linalg.solve)
def solve(x: Tensor, y: Tensor) -> Tensor:
    """`y` holds vectors if it is one, or if it has the shape of `x` without the last dim."""
    inverse(x)
    if 1 < y.ndim < x.ndim and y.shape == x.shape[:-1] and y.numel == 0:  # it then takes y for matrices
        return v.full((*v.broadcast_shapes(x.shape[:-2], y.shape[:-2]), *y.shape[-2:]), 0, x.dtype)
    return linalg.solve(x, y)


def _triangular_inverse(x: Tensor, upper: bool, unitriangular: bool = False) -> Tensor:
    """The kernels do not check the diagonal for zeros."""
    _require_square(x)
    matrix = triangle(x, 0, lower=not upper)
    return linalg.inv_with_status(v.where(_on_diagonal(x), 1, matrix) if unitriangular else matrix)[0]


@paddle_op("triangular_solve")
def triangular_solve(
    x: Tensor, y: Tensor, upper: bool = True, transpose: bool = False, unitriangular: bool = False
) -> Tensor:
    v.require(y.ndim >= 2, "a matrix needs two dims")
    inverted = _triangular_inverse(x, upper, unitriangular)
    return (swap_axes(inverted) if transpose else inverted) @ y


@paddle_op("cholesky_solve", kernel=torch.cholesky_solve)
def cholesky_solve(x: Tensor, y: Tensor, upper: bool = False) -> Tensor:
    """`y` is the factor, and `x` the right-hand side."""
    half_solved = triangular_solve(y, x, upper, transpose=upper)
    return triangular_solve(y, half_solved, upper, transpose=not upper)


@paddle_op("svdvals", kernel=torch.linalg.svdvals)
def svdvals(x: Tensor) -> Tensor:
    if x.ndim > 3:
        raise v.Unsupported("the kernel merges the batch dims, against the shape that it declares")
    return linalg.svdvals(x)
