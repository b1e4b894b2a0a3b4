"""Rounding, division and other pointwise arithmetic."""

from __future__ import annotations

import math
from typing import Any

from verispmd.core import terms as t
from verispmd.core.terms import guard
from verispmd.semantics import dsl as v
from verispmd.semantics import recording
from verispmd.semantics.definedness import defined, infinities, surely_nan
from verispmd.semantics.formulas import special
from verispmd.semantics.formulas.shapes import broadcast
from verispmd.semantics.tensor import Operand, Tensor, pointwise

_TESTS_FOR_NAN = "it tests a computed value for NaN or infinity, and 1 / 0 counts as undefined"
FINITE_INPUTS = "assumes finite inputs"


def floating(x: Operand) -> Tensor:
    x = v.as_tensor(x)
    return x if x.kind == "float" else x.to("float32")


def only_where(condition: Tensor, x: Tensor) -> Tensor:
    """`x`, left undefined where the condition fails."""
    return pointwise(guard, x.dtype, condition, x)


def ceil(x: Tensor) -> Tensor:
    return -v.floor(-x)


def trunc(x: Tensor) -> Tensor:
    return v.where(x < 0, ceil(x), v.floor(x))


def round_half_even(x: Tensor) -> Tensor:
    if x.kind != "float":
        return x
    up = v.floor(x + 0.5)
    return v.where((up == x + 0.5) & (up % 2 == 1), up - 1, up)


def round_half_away(x: Tensor) -> Tensor:
    return v.where(x < 0, ceil(x - 0.5), v.floor(x + 0.5)) if x.kind == "float" else x


def clamp(x: Tensor, low: Operand | None, high: Operand | None) -> Tensor:
    """Where the bounds cross, the upper one wins."""
    x = x if low is None else v.maximum(x, low)
    return x if high is None else v.minimum(x, high)


def _require_divisor(a: Operand, b: Operand) -> None:
    """Integer division by zero raises; for floats it is only undefined."""
    if "float" not in (v.as_tensor(a).kind, v.as_tensor(b).kind):
        v.require(broadcast(a, b)[1] != 0, "an integer is divided by zero")


def floor_divide(a: Operand, b: Operand) -> Tensor:
    _require_divisor(a, b)
    return (v.as_tensor(a) // b).to(v.result_type(a, b))


def trunc_divide(a: Operand, b: Operand) -> Tensor:
    _require_divisor(a, b)
    dtype = v.result_type(a, b)
    x, y = v.as_tensor(a, dtype), v.as_tensor(b, dtype)
    return trunc(x / y) if x.kind == "float" else v.where((x < 0) == (y < 0), x // y, -(-x // y))


def remainder(a: Operand, b: Operand) -> Tensor:
    """It has the sign of the divisor."""
    _require_divisor(a, b)
    dtype = v.result_type(a, b)
    return v.as_tensor(a, dtype) % v.as_tensor(b, dtype)


def fmod(a: Operand, b: Operand) -> Tensor:
    """It has the sign of the dividend."""
    return a - trunc_divide(a, b) * b


def bitwise_and(a: Operand, b: Operand) -> Tensor:
    return v.as_tensor(a) & b if _are_bools(a, b) else special.bitwise_and(a, b)


def bitwise_or(a: Operand, b: Operand) -> Tensor:
    return v.as_tensor(a) | b if _are_bools(a, b) else special.bitwise_or(a, b)


def bitwise_xor(a: Operand, b: Operand) -> Tensor:
    return v.as_tensor(a) ^ b if _are_bools(a, b) else special.bitwise_xor(a, b)


def bitwise_not(x: Tensor) -> Tensor:
    v.require(x.kind != "float", "floats have no bits to invert")
    return 255 - x if x.dtype == "uint8" else ~x


def _are_bools(a: Operand, b: Operand) -> bool:
    kinds = {v.as_tensor(a).kind, v.as_tensor(b).kind}
    v.require("float" not in kinds, "bitwise ops need integers or bools")
    return kinds == {"bool"}


def copysign(x: Tensor, sign: Operand) -> Tensor:
    size = abs(floating(x))
    return v.where(v.as_tensor(sign) < 0, -size, size)


def is_close(a: Tensor, b: Tensor, rtol: Operand, atol: Operand) -> Tensor:
    a, b = floating(known_finite(a)), floating(known_finite(b))
    return abs(a - b) <= abs(b) * rtol + atol


def lerp(start: Tensor, end: Operand, weight: Operand) -> Tensor:
    return start * (1 - weight) + v.as_tensor(end) * weight


def xlogy(x: Operand, y: Operand) -> Tensor:
    """x * log(y), and 0 where x is."""
    return v.where(v.as_tensor(x) == 0, 0, x * v.log(y))


def logaddexp(a: Tensor, b: Tensor) -> Tensor:
    return v.log(v.exp(a) + v.exp(b))


def _left_open(reached: Any) -> float:
    if reached:
        raise v.Unspecified
    return 0.0


def unless_nan(x: Tensor, number: Tensor, nan: Operand) -> Tensor:
    """For an op that tests for NaN: `number` where `x` has a value, and `nan` where it is surely NaN.

    After a division by zero it has no value, and no counterexample rests on that.
    """
    v.note(FINITE_INPUTS)
    has_value, is_nan = (Tensor(x.shape, "bool", test(x.term)) for test in (defined, surely_nan))
    if has_value.term is t.TRUE:
        return number
    recording.caveat(_TESTS_FOR_NAN)
    unknown = v.opaque(_left_open, [~(has_value | is_nan)], [0], [], number.dtype)
    otherwise = Tensor(x.shape, number.dtype, t.guard(is_nan.term, unknown.term))
    return v.where(has_value, number, v.where(is_nan, nan, otherwise)).to(number.dtype)


def never_nan(x: Tensor) -> Tensor:
    """The operand of an op that skips NaN. Where it has no value, the op's result is left without one."""
    v.note(FINITE_INPUTS)
    if defined(x.term) is not t.TRUE:
        recording.caveat(_TESTS_FOR_NAN)
    return x


def known_finite(x: Tensor) -> Tensor:
    """The operand of an op that treats infinity specially, which an input never is."""
    v.note(FINITE_INPUTS)
    if infinities(x.term):
        raise v.Unsupported("its treatment of infinite values is not modelled")
    return x


def is_nan(x: Tensor) -> Tensor:
    return unless_nan(x, x != x, True)


def is_infinite(x: Tensor, sign: int = 0) -> Tensor:
    """Of either sign, unless that is 1 or -1. Only a constant can bring an infinity in."""
    if not infinities(x.term):
        return unless_nan(x, x != x, False)
    return unless_nan(x, x == sign * math.inf if sign else (x == math.inf) | (x == -math.inf), False)


def is_finite(x: Tensor) -> Tensor:
    return ~(is_infinite(x) | is_nan(x)) if defined(x.term) is not t.TRUE else ~is_infinite(x)
