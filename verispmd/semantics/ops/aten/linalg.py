"""Linear algebra. The prover knows only that these act on each matrix alone, and that solving is linear."""

import math
from collections.abc import Callable
from typing import Any, Literal

import numpy as np

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Tensor
from verispmd.semantics.formulas.arrangement import swap_axes, triangle
from verispmd.semantics.ops.aten.binding import Ignored, Pair, aten
from verispmd.semantics.ops.aten.checks import require_same_dtype

# Past this condition number, rounding decides whether a kernel finds a matrix singular.
_ILL_CONDITIONED = 1e6


def require_matrices(*tensors: Tensor) -> None:
    require_same_dtype(*tensors)
    for x in tensors:
        v.require(x.dtype in ("float32", "float64"), f"the kernel is not implemented for {x.dtype}")
        v.require(x.ndim >= 2, "a matrix needs two dims")


def require_square(x: Tensor) -> None:
    require_matrices(x)
    v.require(x.shape[-1] == x.shape[-2], "the matrices must be square")


def _of_square(compute: Callable[..., Any], x: Tensor, result_rank: int, total: bool = True) -> Tensor:
    require_square(x)
    return v.opaque(compute, [x], [2], [x.shape[-1]] * result_rank, x.dtype, total=total)


def _require_regular(matrix: Any) -> None:
    if matrix.size and not (np.isfinite(matrix).all() and np.linalg.cond(matrix) < _ILL_CONDITIONED):
        raise v.Unspecified


def _inverse(matrix: Any) -> Any:
    if not (matrix.any(axis=0).all() and matrix.any(axis=1).all()):
        return np.full(matrix.shape, np.nan)
    return _regular_inverse(matrix)


def _determinant(matrix: Any) -> Any:
    return np.linalg.det(matrix)


def _cholesky(matrix: Any) -> Any:
    """Of the symmetric matrix with this lower triangle."""
    _require_regular(np.tril(matrix) + np.tril(matrix, -1).T)
    try:
        return np.linalg.cholesky(matrix)
    except np.linalg.LinAlgError:
        return np.full(matrix.shape, np.nan)


def _regular_inverse(matrix: Any) -> Any:
    _require_regular(matrix)
    return np.linalg.inv(matrix)


def _regular_determinant(matrix: Any) -> Any:
    _require_regular(matrix)
    return np.linalg.det(matrix)


def _inverse_status(matrix: Any) -> Any:
    _require_regular(matrix)
    return 0


def _eigenvalues(matrix: Any) -> Any:
    return np.linalg.eigvalsh(matrix) if np.isfinite(matrix).all() else np.full(len(matrix), np.nan)


def _singular_values(matrix: Any) -> Any:
    finite = np.isfinite(matrix).all()
    return np.linalg.svd(matrix, compute_uv=False) if finite else np.full(min(matrix.shape), np.nan)


@aten("linalg_det")
def det(A: Tensor) -> Tensor:
    return _of_square(_determinant, A, 0)


@aten("linalg_inv")
def inv(A: Tensor) -> Tensor:
    return _of_square(_inverse, A, 2, total=False)


@aten("linalg_inv_ex")
def inv_with_status(A: Tensor, *, check_errors: bool = False) -> Pair:
    """Without `check_errors`, a singular matrix leaves anything in the result."""
    inverse = inv(A) if check_errors else _of_square(_regular_inverse, A, 2)
    return inverse, v.opaque(_inverse_status, [A], [2], [], "int32")


@aten("linalg_slogdet")
def slogdet(A: Tensor) -> Pair:
    determinant = _of_square(_regular_determinant, A, 0)
    return v.sign(determinant), v.where(determinant == 0, -math.inf, v.log(abs(determinant)))


@aten("linalg_cholesky")
def cholesky(self: Tensor, *, upper: bool = False) -> Tensor:
    require_matrices(self)
    lower = _of_square(_cholesky, swap_axes(self) if upper else self, 2, total=False)
    return swap_axes(lower) if upper else lower


@aten("cholesky")
def legacy_cholesky(self: Tensor, upper: bool = False) -> Tensor:
    return self if self.numel == 0 else cholesky(self, upper=upper)


@aten("linalg_eigvalsh")
def eigvalsh(self: Tensor, UPLO: Literal["L", "U"] = "L") -> Tensor:
    require_matrices(self)
    return _of_square(_eigenvalues, swap_axes(self) if UPLO == "U" else self, 1)


@aten("linalg_svdvals")
def svdvals(A: Tensor, *, driver: Ignored = None) -> Tensor:
    require_matrices(A)
    return v.opaque(_singular_values, [A], [2], [v.min_size(*A.shape[-2:])], A.dtype)


@aten("linalg_solve")
def solve(A: Tensor, B: Tensor, *, left: bool = True) -> Tensor:
    require_same_dtype(A, B)
    inverse = inv(A)
    if B.ndim == 1 or (B.ndim == A.ndim - 1 and B.shape == A.shape[:-1]):
        v.require(left, "vectors can only be solved for from the left")
        return v.select(inverse @ v.unsqueeze(B, -1), -1, 0)
    return inverse @ B if left else B @ inverse


@aten("linalg_solve_triangular")
def solve_triangular(
    self: Tensor, B: Tensor, *, upper: bool, left: bool = True, unitriangular: bool = False
) -> Tensor:
    require_matrices(self)
    v.require(B.ndim >= 2, "a matrix needs two dims")
    matrix = triangle(self, 0, lower=not upper)
    if unitriangular:
        matrix = v.where(v.iota(self.shape, -1) == v.iota(self.shape, -2), 1, matrix)
    return inv(matrix) @ B if left else B @ inv(matrix)


@aten("cholesky_inverse")
def cholesky_inverse(self: Tensor, upper: bool = False) -> Tensor:
    inverse = inv(triangle(self, 0, lower=not upper))
    return inverse @ swap_axes(inverse) if upper else swap_axes(inverse) @ inverse


@aten("cholesky_solve")
def cholesky_solve(self: Tensor, input2: Tensor, upper: bool = False) -> Tensor:
    require_matrices(self, input2)
    return cholesky_inverse(input2, upper) @ self
