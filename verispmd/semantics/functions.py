"""Pointwise functions, with what the prover may know of each."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

import numpy as np

from verispmd.core import terms as t
from verispmd.semantics.movement import full, where
from verispmd.semantics.recording import caveat, primitive
from verispmd.semantics.tensor import Operand, Tensor, as_tensor, pointwise, result_type
from verispmd.symbolic.numbers import term_of

INF = math.inf
_LARGEST_EXPANDED_POWER = 8


@dataclass(frozen=True, eq=False)
class Function:
    """A function that Z3 knows by these properties alone. They are trusted, so tests sample each.

    `domain` and `facts` take symbolic numbers and join conditions with `&` and `|`.
    """

    name: str
    fast: Callable[..., Any]  # on NumPy arrays, NaN outside the domain
    precise: str | Callable[..., Any] | None = None  # its name in mpmath, or a function of mpmath and numbers
    domain: Callable[..., Any] | None = None  # where it is defined and finite; None is everywhere
    slope: Literal[-1, 0, 1] = 0  # 1 or -1 if it strictly rises or falls over its whole domain
    facts: Callable[..., Any] | None = None  # true of (value, *arguments) within the domain
    limits: tuple[float, float] | None = None  # the kernel's values at -inf and inf, NaN if it has none
    sort: t.Sort = "Real"  # of its arguments and its value
    in_exp_and_log: Callable[[t.Term], t.Term] | None = None  # its value, wherever it is defined

    def __call__(self, *operands: Operand) -> Tensor:
        return call(self, *operands)

    def __str__(self) -> str:
        return self.name


@primitive
def call(function: Function, *operands: Operand) -> Tensor:
    dtype = result_type(*operands)
    if function.sort == "Real" and not dtype.startswith(("float", "bfloat")):
        dtype = "float32"
        if function.domain and len(operands) == 1 and not any(map(function.domain, range(-2, 3))):
            caveat(f"{function} is finite on no integer, so nothing is proved of such inputs")
    convert = t.to_real if function.sort == "Real" else t.to_int
    return pointwise(
        lambda *xs: t.node("call", tuple(map(convert, xs)), function, function.sort), dtype, *operands
    )


def applied(function: Function, x: t.Term) -> t.Term:
    return t.node("call", (t.to_real(x),), function, "Real")


def same_sign(y: Any, x: Any) -> Any:
    return ((y > 0) == (x > 0)) & ((y < 0) == (x < 0))


exp = Function(
    "exp", np.exp, "exp", slope=1, facts=lambda y, x: (y > 0) & same_sign(y - 1, x), limits=(0, INF)
)
log = Function(
    "log", np.log, "log", lambda x: x > 0, 1, lambda y, x: same_sign(y, x - 1), limits=(math.nan, INF)
)
sqrt = Function(
    "sqrt", np.sqrt, "sqrt", lambda x: x >= 0, 1, lambda y, x: same_sign(y, x), limits=(math.nan, INF)
)
tanh = Function(
    "tanh", np.tanh, "tanh", slope=1, facts=lambda y, x: (y > -1) & (y < 1) & same_sign(y, x), limits=(-1, 1)
)
sigmoid = Function(
    "sigmoid",
    lambda x: 1 / (1 + np.exp(-x)),
    "sigmoid",
    slope=1,
    facts=lambda y, x: (y > 0) & (y < 1) & same_sign(2 * y - 1, x),
    limits=(0, 1),
    in_exp_and_log=lambda x: t.div(t.ONE, t.add(t.ONE, applied(exp, t.neg(x)))),
)
erf = Function(
    "erf",
    np.vectorize(math.erf, otypes=[float]),
    "erf",
    slope=1,
    facts=lambda y, x: (y > -1) & (y < 1) & same_sign(y, x),
    limits=(-1, 1),
)
sin = Function("sin", np.sin, "sin", facts=lambda y, x: (y >= -1) & (y <= 1), limits=(math.nan, math.nan))
cos = Function("cos", np.cos, "cos", facts=lambda y, x: (y >= -1) & (y <= 1), limits=(math.nan, math.nan))
_pow = Function(
    "pow",
    np.power,
    "power",
    domain=lambda x, e: (x > 0) | ((x == 0) & (e >= 0)) | ((x < 0) & (e == math.floor(e))),
    facts=lambda y, x, e: (x <= 0) | (y > 0),
)


@functools.cache
def _fixed_power(exponent: Fraction) -> Function:
    """x ** exponent, for an exponent that is fractional, or a positive integer too large to multiply out."""

    def fast(x: Any) -> Any:
        return np.power(x, float(exponent))

    def precise(mp: Any, x: Any) -> Any:
        return mp.power(x, mp.mpf(exponent.numerator) / exponent.denominator)

    name = f"pow{float(exponent):g}"
    if exponent.denominator > 1:
        domain = (lambda x: x >= 0) if exponent > 0 else (lambda x: x > 0)
        return Function(name, fast, precise, domain, 1 if exponent > 0 else -1, same_sign)
    if exponent % 2:
        return Function(name, fast, precise, slope=1, facts=same_sign)
    return Function(name, fast, precise, facts=lambda y, x: (y >= 0) & ((y == 0) == (x == 0)))


@primitive
def power(base: Operand, exponent: Operand) -> Tensor:
    dtype = result_type(base, exponent)
    x = as_tensor(base, dtype)
    if isinstance(exponent, Tensor) or not t.is_finite_const(term_of(exponent)):
        return _pow(x, exponent).to(dtype)
    value = Fraction(term_of(exponent).data)
    if value == 0:
        return full(x.shape, 1, dtype)
    if value < 0 and (value.denominator == 1 or value == Fraction(-1, 2)):
        return 1 / power(x, -value)
    if value.denominator == 1 and value <= _LARGEST_EXPANDED_POWER:
        return functools.reduce(lambda a, b: a * b, [x] * int(value))
    return (sqrt(x) if value == Fraction(1, 2) else _fixed_power(value)(x)).to(dtype)


@primitive
def maximum(a: Operand, b: Operand) -> Tensor:
    return pointwise(t.maximum, result_type(a, b), a, b)


@primitive
def minimum(a: Operand, b: Operand) -> Tensor:
    return pointwise(t.minimum, result_type(a, b), a, b)


@primitive
def floor(x: Tensor) -> Tensor:
    return pointwise(t.to_int, x.dtype, x)


@primitive
def sign(x: Tensor) -> Tensor:
    return where(x > 0, 1, where(x < 0, -1, 0)).to(x.dtype)
