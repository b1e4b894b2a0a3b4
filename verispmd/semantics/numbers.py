"""Two number systems for running terms: fast floats, and exact fractions for replaying a finding."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

from verispmd.core.terms import Sort
from verispmd.semantics.functions import Function

Array = Any  # a NumPy array or scalar
_PRECISE_DIGITS = 50


class Floats:
    """float64 and int64, with IEEE's infinities and NaN as kernels have them."""

    def convert(self, value: Any, sort: Sort) -> Array:
        if sort == "Int" and isinstance(value, int):
            value = max(-(2**63), min(value, 2**63 - 1))
        return np.asarray(value).astype(
            {"Real": np.float64, "Int": np.int64, "Bool": np.bool_}[sort], copy=False
        )

    def divide(self, a: Array, b: Array) -> Array:
        return a / b

    def floor(self, a: Array) -> Array:
        return np.floor(np.clip(np.nan_to_num(a), -(2.0**62), 2.0**62)).astype(np.int64)

    def extreme(self, kind: str) -> Any:
        """The ufunc for max or min, which passes NaN on."""
        return np.maximum if kind == "max" else np.minimum

    def call(self, function: Function, arguments: list[Array]) -> Array:
        return self.convert(function.fast(*arguments), function.sort)


def _fraction(value: Any) -> Any:
    if isinstance(value, float):
        return Fraction(value) if math.isfinite(value) else value
    return Fraction(value)


def to_float(value: Any) -> float:
    try:
        return float(value)
    except OverflowError:
        return math.inf if value > 0 else -math.inf


def _quotient(a: Any, b: Any) -> Any:
    if b != 0:
        return _fraction(a / b)
    return math.nan if a == 0 or a != a else math.copysign(math.inf, to_float(a))


def _precise_call(function: Function, *arguments: Any) -> Any:
    import mpmath

    rough = float(function.fast(*(np.float64(to_float(x)) for x in arguments)))
    if function.precise is None or math.isnan(rough) or not all(abs(x) < 1e4 for x in arguments):
        return _fraction(rough)
    precise = function.precise
    compute = getattr(mpmath, precise) if isinstance(precise, str) else functools.partial(precise, mpmath)
    with mpmath.workdps(_PRECISE_DIGITS):
        try:
            value = compute(*(mpmath.mpf(x.numerator) / x.denominator for x in arguments))
        except (ValueError, ZeroDivisionError):
            return _fraction(rough)
        if not isinstance(value, mpmath.mpf) or not mpmath.isfinite(value):
            return _fraction(rough)
        return Fraction(*map(int, mpmath.libmp.to_rational(value._mpf_)))


def _each(function: Callable[..., Any], *arrays: Array) -> Array:
    return np.asarray(np.frompyfunc(function, len(arrays), 1)(*arrays), dtype=object)


class Fractions(Floats):
    """Reals are exact, except that a function such as exp keeps 50 digits. Infinities and NaN stay floats."""

    def convert(self, value: Any, sort: Sort) -> Array:
        if sort != "Real":
            return super().convert(value, sort)
        return _each(_fraction, np.asarray(value).astype(object))

    def divide(self, a: Array, b: Array) -> Array:
        return _each(_quotient, a, b)

    def floor(self, a: Array) -> Array:
        return _each(lambda x: math.floor(x) if abs(x) < 2**62 else 0, a).astype(np.int64)

    def extreme(self, kind: str) -> Any:
        pick = max if kind == "max" else min
        return np.frompyfunc(lambda a, b: math.nan if a != a or b != b else pick(a, b), 2, 1)

    def call(self, function: Function, arguments: list[Array]) -> Array:
        if function.sort != "Real":
            return super().call(function, arguments)
        return _each(functools.partial(_precise_call, function), *arguments)


FLOATS, FRACTIONS = Floats(), Fractions()
