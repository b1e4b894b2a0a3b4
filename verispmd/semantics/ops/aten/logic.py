"""Comparisons, logic, bits, and choosing by a condition."""

import operator
from typing import Any

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Mask, Scalar, Tensor
from verispmd.semantics.formulas import arithmetic, special
from verispmd.semantics.ops.aten.binding import aten, binary, unary
from verispmd.semantics.ops.aten.checks import (
    entry_of,
    on_kinds,
    require_number,
    require_same_dtype,
)


def _unequal(a: Tensor, b: Tensor) -> Tensor:
    """`x != x` is how much code tests for NaN."""
    return arithmetic.is_nan(a) if a is b and a.kind == "float" else a != b


for _compare, _names in [
    (lambda a, b: ~_unequal(a, b) if a is b else a == b, ["eq"]),
    (_unequal, ["ne", "not_equal"]),
    (operator.lt, ["lt", "less"]),
    (operator.le, ["le", "less_equal"]),
    (operator.gt, ["gt", "greater"]),
    (operator.ge, ["ge", "greater_equal"]),
]:
    for _name in _names:
        binary(_compare, f"{_name}.Tensor", f"{_name}.Scalar", in_place=True)

unary(lambda x: ~x.to("bool"), "logical_not", in_place=True)
binary(lambda a, b: a.to("bool") & b.to("bool"), "logical_and", in_place=True)
binary(lambda a, b: a.to("bool") | b.to("bool"), "logical_or", in_place=True)
binary(lambda a, b: a.to("bool") ^ b.to("bool"), "logical_xor", in_place=True)

unary(arithmetic.bitwise_not, "bitwise_not", in_place=True)
for _name, _formula in [
    ("and", arithmetic.bitwise_and),
    ("or", arithmetic.bitwise_or),
    ("xor", arithmetic.bitwise_xor),
]:
    _bitwise = f"bitwise_{_name}"
    binary(_formula, f"{_bitwise}.Tensor", f"{_bitwise}.Scalar", f"{_bitwise}.Scalar_Tensor", in_place=True)
    binary(_formula, f"__{_name}__.Tensor", f"__{_name}__.Scalar")


def _is_fixed_shift(bits: Any) -> bool:
    """A shift by a given number is arithmetic, of which the prover knows more."""
    return isinstance(bits, int) and 0 <= bits < 63


def _shift_left(x: Any, bits: Any) -> Tensor:
    return v.as_tensor(x) * 2**bits if _is_fixed_shift(bits) else special.left_shift(x, bits)


def _shift_right(x: Any, bits: Any) -> Tensor:
    return v.as_tensor(x) // 2**bits if _is_fixed_shift(bits) else special.right_shift(x, bits)


for _name, _shift in [("left", on_kinds(["int"], _shift_left)), ("right", on_kinds(["int"], _shift_right))]:
    _bitwise = f"bitwise_{_name}_shift"
    binary(
        _shift, f"{_bitwise}.Tensor", f"{_bitwise}.Tensor_Scalar", f"{_bitwise}.Scalar_Tensor", in_place=True
    )
    binary(_shift, f"__{_name[0]}shift__.Tensor", f"__{_name[0]}shift__.Scalar")

unary(arithmetic.is_nan, "isnan")
unary(arithmetic.is_infinite, "isinf")
unary(lambda x: arithmetic.is_infinite(x, 1), "isposinf")
unary(lambda x: arithmetic.is_infinite(x, -1), "isneginf")
unary(arithmetic.is_finite, "isfinite")


@aten("nan_to_num", in_place=True)
def nan_to_num(
    self: Tensor, nan: Scalar | None = None, posinf: Scalar | None = None, neginf: Scalar | None = None
) -> Tensor:
    return arithmetic.unless_nan(self, arithmetic.known_finite(self), 0 if nan is None else nan)


@aten("isclose", samples={"rtol": [1e-5, 0.5], "atol": [1e-8, 1.0]})
def isclose(
    self: Tensor, other: Tensor, rtol: Scalar = 1e-5, atol: Scalar = 1e-8, equal_nan: bool = False
) -> Tensor:
    require_same_dtype(self, other)
    v.require((rtol >= 0) & (atol >= 0), "a tolerance is negative")
    return arithmetic.is_close(self, other, rtol, atol)


@aten("isin.Tensor_Tensor")
def isin(
    elements: Tensor, test_elements: Tensor, *, assume_unique: bool = False, invert: bool = False
) -> Tensor:
    require_number(elements)
    require_number(test_elements)
    if assume_unique:
        raise v.Unsupported("assume_unique is not modelled")
    found = v.tabulate(elements.shape, lambda *i: v.reduce("any", test_elements == elements.at(*i)))
    return ~found if invert else found


def _choose(condition: Tensor, a: Any, b: Any) -> Tensor:
    v.require(condition.dtype in ("bool", "uint8"), "the condition must be a bool tensor")
    return v.where(condition, a, b)


@aten("where.self")
def where(condition: Mask, self: Tensor, other: Tensor) -> Tensor:
    return _choose(condition, self, other)


@aten("where.ScalarOther")
def where_scalar_other(condition: Mask, self: Tensor, other: Scalar) -> Tensor:
    return _choose(condition, self, other)


@aten("where.ScalarSelf")
def where_scalar_self(condition: Mask, self: Scalar, other: Tensor) -> Tensor:
    return _choose(condition, self, other)


@aten("where.Scalar")
def where_scalars(condition: Mask, self: Scalar, other: Scalar) -> Tensor:
    return _choose(condition, self, other)


def _fill_masked(x: Tensor, mask: Tensor, value: Any) -> Tensor:
    v.require(mask.kind == "bool", "the mask must be a bool tensor")
    return v.where(mask, entry_of(x, value), x)


@aten("masked_fill.Scalar", in_place=True)
def masked_fill(self: Tensor, mask: Mask, value: Scalar) -> Tensor:
    return _fill_masked(self, mask, value)


@aten("masked_fill.Tensor", in_place=True)
def masked_fill_tensor(self: Tensor, mask: Mask, value: Tensor) -> Tensor:
    return _fill_masked(self, mask, value)


@aten("equal")
def equal(self: Tensor, other: Tensor) -> Tensor:
    if self.ndim != other.ndim or any(m != n for m, n in zip(self.shape, other.shape, strict=True)):
        return v.as_tensor(False)
    return v.reduce("all", self == other)
