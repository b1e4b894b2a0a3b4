"""Orthogonal polynomials, each family by its three-term recurrence."""

import functools
import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from verispmd.semantics import dsl as v
from verispmd.semantics.formulas.arithmetic import floating
from verispmd.semantics.tensor import Operand, Tensor

_HIGHEST_EXPANDED_DEGREE = 4
_HIGHEST_EVALUATED_DEGREE = 10_000


class Family(NamedTuple):
    name: str
    linear: Callable[[Any], Any]  # the polynomial of degree 1
    following: Callable[[Any, int, Any, Any], Any]  # of (x, k, degree k's, degree k - 1's): degree k + 1's

    def value(self, x: Any, degree: Any) -> Any:
        """On numbers or tensors. The degree is cut to an integer, and a negative one gives 0."""
        if int(degree) <= 0:
            return 0 * x + (int(degree) == 0)
        previous, current = 1, self.linear(x)
        for k in range(1, int(degree)):
            previous, current = current, self.following(x, k, current, previous)
        return current

    def of(self, x: Operand, degree: Operand) -> Tensor:
        if isinstance(degree, int | float) and abs(degree) <= _HIGHEST_EXPANDED_DEGREE:
            return v.as_tensor(self.value(floating(x), degree))
        return function_of(self)(x, degree)


@functools.cache
def function_of(family: Family) -> v.Function:
    def rounded(x: float, degree: float) -> float:
        return float(family.value(x, degree)) if abs(degree) <= _HIGHEST_EVALUATED_DEGREE else math.nan

    return v.Function(family.name, np.vectorize(rounded, otypes=[float]), lambda _, x, n: family.value(x, n))


def _chebyshev(kind: str, linear: Callable[[Any], Any]) -> tuple[Family, Family]:
    """The family on [-1, 1], and the one shifted to [0, 1]."""
    name = f"chebyshev_polynomial_{kind}"
    return (
        Family(name, linear, lambda x, k, q, p: 2 * x * q - p),
        Family(f"shifted_{name}", lambda x: linear(2 * x - 1), lambda x, k, q, p: (4 * x - 2) * q - p),
    )


FAMILIES = (
    *_chebyshev("t", lambda x: x),
    *_chebyshev("u", lambda x: 2 * x),
    *_chebyshev("v", lambda x: 2 * x - 1),
    *_chebyshev("w", lambda x: 2 * x + 1),
    Family("hermite_polynomial_h", lambda x: 2 * x, lambda x, k, q, p: 2 * x * q - 2 * k * p),
    Family("hermite_polynomial_he", lambda x: x, lambda x, k, q, p: x * q - k * p),
    Family(
        "laguerre_polynomial_l", lambda x: 1 - x, lambda x, k, q, p: ((2 * k + 1 - x) * q - k * p) / (k + 1)
    ),
    Family("legendre_polynomial_p", lambda x: x, lambda x, k, q, p: ((2 * k + 1) * x * q - k * p) / (k + 1)),
)
