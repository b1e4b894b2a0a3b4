"""Factorizations. The prover knows only that they act on each matrix alone, and that solving is linear.

LAPACK chooses their signs and pivots, so the entries of one matrix's factors come from the kernel itself.
"""

import importlib.util
from collections.abc import Callable, Sequence
from typing import Any, Literal

import numpy as np

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Tensor
from verispmd.semantics.formulas.arrangement import swap_axes, triangle
from verispmd.semantics.formulas.shapes import require_shape
from verispmd.semantics.kernels.equivalents import Guarded, check, torch
from verispmd.semantics.op import Op
from verispmd.semantics.ops.aten import linalg
from verispmd.semantics.ops.aten.binding import Ignored, Pair, Triple, aten
from verispmd.semantics.ops.aten.checks import require_index
from verispmd.semantics.registry import register
from verispmd.semantics.tensor import Size

Factors = tuple[Tensor, ...]
Form = tuple[Sequence[Size], str]  # the shape and dtype of one matrix's result

_ATEN = torch.ops.aten
_KERNELS: dict[str, Callable[..., Any]] = {
    "cholesky": lambda a, upper, checks: _ATEN.linalg_cholesky_ex(a, upper=upper, check_errors=checks),
    "det": _ATEN._linalg_det,
    "eigh": lambda a, upper, vectors: _ATEN._linalg_eigh(a, "U" if upper else "L", vectors),
    "exp": lambda a: [_ATEN.linalg_matrix_exp(a)],
    "geqrf": _ATEN.geqrf,
    "householder": lambda a, tau: [_ATEN.linalg_householder_product(a, tau)],
    "ldl": lambda a, checks: _ATEN.linalg_ldl_factor_ex(a, check_errors=checks),
    "lu": lambda a, checks: _ATEN.linalg_lu_factor_ex(a, check_errors=checks),
    "lu_inverse": lambda lu, pivots: [_ATEN.linalg_lu_solve(lu, pivots.int(), torch.eye(len(lu)).double())],
    "permutation": lambda lu, pivots: _ATEN.lu_unpack(lu, pivots.int()),
    "plu": _ATEN.linalg_lu,
    "qr": lambda a, complete: _ATEN.linalg_qr(a, "complete" if complete else "reduced"),
    "reflections": lambda a, tau: [_ATEN.ormqr(a, tau, torch.eye(len(a)).double())],
    "slogdet": _ATEN._linalg_slogdet,
    "solve": lambda a, checks: _ATEN._linalg_solve_ex(a, a, check_errors=checks)[1:],
    "svd": lambda a, full: _ATEN._linalg_svd(a, full, True),
}
_NAMES = tuple(_KERNELS)


def _factor(*arguments: Any) -> Any:
    """Takes the matrices, the kernel's number, that of its output, its flags' count, these, and the shape."""
    matrices = [torch.tensor(x.astype(float, order="C")) for x in arguments if isinstance(x, np.ndarray)]
    kernel, output, count, *rest = map(int, arguments[len(matrices) :])
    if all(x.isfinite().all() for x in matrices):
        try:
            return _KERNELS[_NAMES[kernel]](*matrices, *map(bool, rest[:count]))[output].numpy()
        except RuntimeError:
            pass
    return np.full(rest[count:], np.nan)


def _factors(name: str, tensors: Sequence[Tensor], forms: Sequence[Form], *flags: bool) -> Factors:
    """The first tensor holds matrices, and a second one a vector for each."""
    if importlib.util.find_spec("torch") is None:
        raise v.Unsupported("the entries of a factorization are known only with torch")
    ranks = (2, 1)[: len(tensors)]
    return tuple(
        v.opaque(
            _factor,
            tensors,
            ranks,
            shape,
            dtype,
            [_NAMES.index(name), output, len(flags), *map(int, flags), *shape],
            total=False,
        )
        for output, (shape, dtype) in enumerate(forms)
    )


def _sizes(x: Tensor) -> tuple[Size, Size, Size]:
    """The rows, the columns, and the fewer of the two."""
    linalg.require_matrices(x)
    return x.shape[-2], x.shape[-1], v.min_size(*x.shape[-2:])


def _order(x: Tensor) -> Size:
    linalg.require_square(x)
    return x.shape[-2]


def _lu_forms(x: Tensor) -> list[Form]:
    m, n, k = _sizes(x)
    return [((m, n), x.dtype), ((k,), "int32")]


def _absent(x: Tensor) -> Tensor:
    """What a kernel returns for a factor that was not asked for."""
    return v.full([0], 0, x.dtype)


def _require_pivoting(pivot: bool) -> None:
    if not pivot:
        raise v.Unsupported("only a GPU factorizes without pivoting")


def _require_pivots(lu: Tensor, pivots: Tensor) -> None:
    m, _, k = _sizes(lu)
    require_index(pivots, ["int32"])
    require_shape(pivots, (*lu.shape[:-2], k), "the pivots")
    v.require((pivots >= 1) & (pivots <= m), "a pivot is out of range")


_STATUS: Form = ((), "int32")


@aten("_linalg_det")
def det(A: Tensor) -> Factors:
    linalg.require_square(A)
    return _factors("det", [A], [((), A.dtype), *_lu_forms(A)])


@aten("_linalg_slogdet")
def slogdet(A: Tensor) -> Factors:
    linalg.require_square(A)
    return _factors("slogdet", [A], [((), A.dtype), ((), A.dtype), *_lu_forms(A)])


@aten("linalg_lu_factor_ex")
def lu_factor(A: Tensor, *, pivot: bool = True, check_errors: bool = False) -> Factors:
    _require_pivoting(pivot)
    return _factors("lu", [A], [*_lu_forms(A), _STATUS], check_errors)


@aten("linalg_lu")
def lu(A: Tensor, *, pivot: bool = True) -> Factors:
    _require_pivoting(pivot)
    m, n, k = _sizes(A)
    return _factors("plu", [A], [(shape, A.dtype) for shape in ((m, m), (m, k), (k, n))])


def lu_unpack(
    LU_data: Tensor, LU_pivots: Tensor, unpack_data: bool = True, unpack_pivots: bool = True
) -> Triple:
    m, _, k = _sizes(LU_data)
    permutation = lower = upper = _absent(LU_data)
    if unpack_pivots:
        _require_pivots(LU_data, LU_pivots)
        (permutation,) = _factors("permutation", [LU_data, LU_pivots], [((m, m), LU_data.dtype)])
    if unpack_data:
        below = v.iota(LU_data.shape, -2) - v.iota(LU_data.shape, -1)
        lower = v.narrow(v.where(below > 0, LU_data, (below == 0).to(LU_data.dtype)), -1, 0, k)
        upper = v.narrow(v.where(below > 0, 0, LU_data), -2, 0, k)
    return permutation, lower, upper


def _check_pivots(arguments: dict[str, Any]) -> None:
    *batch, m, n = arguments["LU_data"].shape
    fits = arguments["LU_pivots"].shape == (*batch, min(m, n))
    check(fits or not arguments.get("unpack_pivots", True), "the pivots have the wrong shape")


register(Op("aten.lu_unpack.default", lu_unpack, kernel=Guarded("aten.lu_unpack.default", _check_pivots)))


@aten("linalg_lu_solve")
def lu_solve(LU: Tensor, pivots: Tensor, B: Tensor, *, left: bool = True, adjoint: bool = False) -> Tensor:
    n = _order(LU)
    linalg.require_matrices(LU, B)
    _require_pivots(LU, pivots)
    (inverse,) = _factors("lu_inverse", [LU, pivots], [((n, n), LU.dtype)])
    inverse = swap_axes(inverse) if adjoint else inverse
    return inverse @ B if left else B @ inverse


@aten("_linalg_solve_ex")
def solve(A: Tensor, B: Tensor, *, left: bool = True, check_errors: bool = False) -> Factors:
    return linalg.solve(A, B, left=left), *_factors("solve", [A], [*_lu_forms(A), _STATUS], check_errors)


@aten("triangular_solve")
def triangular_solve(
    self: Tensor, A: Tensor, upper: bool = True, transpose: bool = False, unitriangular: bool = False
) -> Pair:
    linalg.require_matrices(self, A)
    matrix = triangle(A, 0, lower=not upper)
    if unitriangular:
        matrix = v.where(v.iota(A.shape, -1) == v.iota(A.shape, -2), 1, matrix)
    inverse, _ = linalg.inv_with_status(swap_axes(matrix) if transpose else matrix)
    solution = inverse @ self
    return solution, v.broadcast_to(A, (*solution.shape[:-2], *A.shape[-2:]))


@aten("linalg_cholesky_ex")
def cholesky(self: Tensor, *, upper: bool = False, check_errors: bool = False) -> Factors:
    n = _order(self)
    return _factors("cholesky", [self], [((n, n), self.dtype), _STATUS], upper, check_errors)


@aten("linalg_ldl_factor_ex")
def ldl_factor(self: Tensor, *, hermitian: bool = False, check_errors: bool = False) -> Factors:
    linalg.require_square(self)
    return _factors("ldl", [self], [*_lu_forms(self), _STATUS], check_errors)


@aten("linalg_matrix_exp")
def matrix_exp(self: Tensor) -> Tensor:
    if self.dtype in ("float16", "bfloat16"):
        raise v.Unsupported("the exponential of a matrix is modelled for float32 and float64")
    n = _order(self)
    return _factors("exp", [self], [((n, n), self.dtype)])[0]


@aten("geqrf")
def geqrf(self: Tensor) -> Factors:
    m, n, k = _sizes(self)
    return _factors("geqrf", [self], [((m, n), self.dtype), ((k,), self.dtype)])


@aten("linalg_qr")
def qr(A: Tensor, mode: Literal["reduced", "complete", "r"] = "reduced") -> Pair:
    m, n, k = _sizes(A)
    k = m if mode == "complete" else k
    q, r = _factors("qr", [A], [((m, k), A.dtype), ((k, n), A.dtype)], mode == "complete")
    return _absent(A) if mode == "r" else q, r


def _require_reflectors(x: Tensor, tau: Tensor) -> None:
    m, n, _ = _sizes(x)
    v.require(tau.dtype == x.dtype and tau.ndim == x.ndim - 1, "tau must hold a vector for each matrix")
    require_shape(tau, (*x.shape[:-2], tau.shape[-1]), "tau")
    v.require((tau.shape[-1] <= n) & (tau.shape[-1] <= m), "there are too many reflectors")


@aten("linalg_householder_product")
def householder_product(input: Tensor, tau: Tensor) -> Tensor:
    _require_reflectors(input, tau)
    m, n, _ = _sizes(input)
    v.require(m >= n, "the matrices must not be wide")
    return _factors("householder", [input, tau], [((m, n), input.dtype)])[0]


@aten("ormqr")
def ormqr(self: Tensor, input2: Tensor, input3: Tensor, left: bool = True, transpose: bool = False) -> Tensor:
    _require_reflectors(self, input2)
    linalg.require_matrices(self, input3)
    m, _, k = _sizes(self)
    v.require(input2.shape[-1] == k, "each column needs a reflector")
    require_shape(input3, (*self.shape[:-2], *input3.shape[-2:]), "the other matrix")
    (q,) = _factors("reflections", [self, input2], [((m, m), self.dtype)])
    q = swap_axes(q) if transpose else q
    return q @ input3 if left else input3 @ q


@aten("_linalg_eigh")
def eigh(A: Tensor, UPLO: Literal["L", "U"] = "L", compute_v: bool = True) -> Pair:
    n = _order(A)
    forms = [((n,), A.dtype), ((n, n), A.dtype)][: 1 + compute_v]
    values, *vectors = _factors("eigh", [A], forms, UPLO == "U", compute_v)
    return values, vectors[0] if vectors else _absent(A)


@aten("_linalg_svd")
def svd(A: Tensor, full_matrices: bool = False, compute_uv: bool = True, *, driver: Ignored = None) -> Triple:
    m, n, k = _sizes(A)
    shapes = ((m, m), (k,), (n, n)) if full_matrices else ((m, k), (k,), (k, n))
    u, values, vh = _factors("svd", [A], [(shape, A.dtype) for shape in shapes], full_matrices)
    return (u, values, vh) if compute_uv else (_absent(A), values, _absent(A))
