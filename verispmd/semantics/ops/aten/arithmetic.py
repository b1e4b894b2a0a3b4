"""Pointwise arithmetic, rounding and clamping."""

import math
import operator
from fractions import Fraction
from typing import Any, Literal, TypeAlias

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Scalar, Tensor, TensorOrScalar
from verispmd.semantics.formulas import arithmetic, special
from verispmd.semantics.formulas.arithmetic import floating
from verispmd.semantics.ops.aten.binding import aten, binary, into_self, unary
from verispmd.semantics.ops.aten.checks import (
    on_floats,
    on_kinds,
    on_numbers,
    require_float,
    require_number,
    require_same_dtype,
    require_same_floats,
)

Rounding: TypeAlias = Literal["floor", "trunc", None]


@aten("add.Tensor", in_place=True)
def add(self: Tensor, other: TensorOrScalar, *, alpha: Scalar = 1) -> Tensor:
    dtype = v.result_type(self, other)
    scale = v.as_tensor(alpha, dtype)
    given = v.as_tensor(alpha).kind
    v.require(given in ("int", scale.kind), f"alpha cannot be a {given} for a {scale.kind} result")
    return (self + v.as_tensor(other, dtype) * scale).to(dtype)


@aten("add.Scalar", in_place=True)
def add_scalar(self: Tensor, other: Scalar, alpha: Scalar = 1) -> Tensor:
    return add(self, other, alpha=alpha)


@aten("sub.Tensor", "subtract.Tensor", in_place=True)
def sub(self: Tensor, other: TensorOrScalar, *, alpha: Scalar = 1) -> Tensor:
    v.require("bool" not in (v.as_tensor(x).kind for x in (self, other, alpha)), "bools cannot be subtracted")
    return add(self, other, alpha=-alpha)


@aten("sub.Scalar", "subtract.Scalar", in_place=True)
def sub_scalar(self: Tensor, other: Scalar, alpha: Scalar = 1) -> Tensor:
    return sub(self, other, alpha=alpha)


@aten("rsub.Tensor")
def rsub(self: Tensor, other: Tensor, *, alpha: Scalar = 1) -> Tensor:
    return sub(other, self, alpha=alpha)


@aten("rsub.Scalar")
def rsub_scalar(self: Tensor, other: Scalar, alpha: Scalar = 1) -> Tensor:
    return sub(v.as_tensor(other), self, alpha=alpha).to(v.result_type(self, other))


@aten("mul.Tensor", "multiply.Tensor", in_place=True)
def mul(self: Tensor, other: TensorOrScalar) -> Tensor:
    return self * other


@aten("mul.Scalar", "multiply.Scalar", in_place=True)
def mul_scalar(self: Tensor, other: Scalar) -> Tensor:
    return self * other


@aten("div.Tensor", "divide.Tensor", "true_divide.Tensor", in_place=True)
def div(self: Tensor, other: TensorOrScalar) -> Tensor:
    return self / other


@aten("div.Scalar", "divide.Scalar", "true_divide.Scalar", in_place=True)
def div_scalar(self: Tensor, other: Scalar) -> Tensor:
    return self / other


@aten("div.Tensor_mode", in_place=True)
def div_rounded(self: Tensor, other: TensorOrScalar, *, rounding_mode: Rounding) -> Tensor:
    if rounding_mode is None:
        return self / other
    require_number(self, other)
    return (arithmetic.floor_divide if rounding_mode == "floor" else arithmetic.trunc_divide)(self, other)


@aten("div.Scalar_mode", in_place=True)
def div_scalar_rounded(self: Tensor, other: Scalar, *, rounding_mode: Rounding) -> Tensor:
    return div_rounded(self, other, rounding_mode=rounding_mode)


@aten("floor_divide")
def floor_divide(self: Tensor, other: TensorOrScalar) -> Tensor:
    return div_rounded(self, other, rounding_mode="floor")


@aten("floor_divide.Scalar", in_place=True)
def floor_divide_scalar(self: Tensor, other: Scalar) -> Tensor:
    return floor_divide(self, other)


aten("floor_divide_.Tensor")(into_self(floor_divide))


@aten("addcmul", in_place=True)
def addcmul(self: Tensor, tensor1: Tensor, tensor2: Tensor, *, value: Scalar = 1) -> Tensor:
    require_number(self, tensor1, tensor2)
    dtype = v.result_type(self, tensor1, tensor2)
    return self + v.as_tensor(value, dtype) * tensor1 * tensor2


@aten("addcdiv", in_place=True)
def addcdiv(self: Tensor, tensor1: Tensor, tensor2: Tensor, *, value: Scalar = 1) -> Tensor:
    require_float(tensor1, tensor2)
    return self + value * (tensor1 / tensor2)


@aten("lerp.Scalar", in_place=True)
def lerp_scalar(self: Tensor, end: Tensor, weight: Scalar) -> Tensor:
    require_same_floats(self, end)
    return arithmetic.lerp(self, end, weight)


@aten("lerp.Tensor", in_place=True)
def lerp(self: Tensor, end: Tensor, weight: Tensor) -> Tensor:
    require_same_dtype(self, end, weight if weight.ndim else None)
    require_float(self, weight)
    return arithmetic.lerp(self, end, weight)


@aten("pow.Tensor_Scalar", samples={"exponent": [2, 3, 1, 0, 0.5, -1, -0.5, 1.5]})
def pow_tensor_scalar(self: Tensor, exponent: Scalar) -> Tensor:
    whole = "float" not in (self.kind, v.as_tensor(exponent).kind)
    v.require(not whole or exponent >= 0, "an integer cannot have a negative power")
    return self**exponent


@aten("pow.Tensor_Tensor")
def pow_tensors(self: Tensor, exponent: Tensor) -> Tensor:
    require_number(self, exponent)
    power = self**exponent
    return power if power.kind == "float" else v.where((self == 0) & (exponent < 0), 0, power)


@aten("pow.Scalar", samples={"self": [2, 0.5, 1, 0, -2]})
def pow_scalar(self: Scalar, exponent: Tensor) -> Tensor:
    dtype = v.result_type(self, exponent)
    base = v.as_tensor(self, dtype)
    if self == 1:
        return v.full(exponent.shape, 1, dtype)
    if base.kind == "float" and isinstance(self, int | float) and 0 < self < math.inf:
        # As an exponential it is visibly monotone.
        return special.exp2(exponent.to(dtype) * math.log2(self))
    return pow_tensors(base, exponent)


aten("pow_.Scalar", samples={"exponent": [2, 3, 0.5, -1]})(into_self(pow_tensor_scalar))
aten("pow_.Tensor")(into_self(pow_tensors))


@aten("float_power.Tensor_Scalar", samples={"exponent": [2, 3, 0.5, -1]})
def float_power_tensor_scalar(self: Tensor, exponent: Scalar) -> Tensor:
    return self.to("float64") ** exponent


@aten("float_power.Tensor_Tensor")
def float_power_tensors(self: Tensor, exponent: Tensor) -> Tensor:
    return self.to("float64") ** exponent


@aten("float_power.Scalar", samples={"self": [2, 0.5, -2]})
def float_power_scalar(self: Scalar, exponent: Tensor) -> Tensor:
    return pow_scalar(self, exponent.to("float64"))


@aten("clamp", "clip", in_place=True)
def clamp(self: Tensor, min: Scalar | None = None, max: Scalar | None = None) -> Tensor:
    return _clamp(self, min, max)


@aten("clamp.Tensor", "clip.Tensor", in_place=True)
def clamp_tensors(self: Tensor, min: Tensor | None = None, max: Tensor | None = None) -> Tensor:
    return _clamp(self, min, max)


def _clamp(x: Tensor, low: Any, high: Any) -> Tensor:
    v.require(low is not None or high is not None, "at least one bound must be given")
    if low is not None and high is not None:
        require_number(x, low, high)
    return arithmetic.clamp(x, low, high)


@aten("clamp_min", in_place=True)
def clamp_min(self: Tensor, min: Scalar) -> Tensor:
    return v.maximum(self, min)


@aten("clamp_min.Tensor", in_place=True)
def clamp_min_tensor(self: Tensor, min: Tensor) -> Tensor:
    return v.maximum(self, min)


@aten("clamp_max", in_place=True)
def clamp_max(self: Tensor, max: Scalar) -> Tensor:
    return v.minimum(self, max)


@aten("clamp_max.Tensor", in_place=True)
def clamp_max_tensor(self: Tensor, max: Tensor) -> Tensor:
    return v.minimum(self, max)


@aten("round.decimals", in_place=True, samples={"decimals": [0, 1, -1]})
def round_decimals(self: Tensor, *, decimals: int) -> Tensor:
    require_float(self)
    scale = Fraction(10) ** decimals
    return arithmetic.round_half_even(self * scale) / scale


@aten("heaviside", in_place=True)
def heaviside(self: Tensor, values: Tensor) -> Tensor:
    require_same_dtype(self, values)
    return v.where(self == 0, values, self > 0)


def _ldexp(x: Tensor, exponent: Tensor) -> Tensor:
    v.require(x.kind != "float" or exponent.kind != "bool", "the exponent cannot be a bool")
    return x * special.exp2(exponent)


unary(on_numbers(operator.neg), "neg", "negative", in_place=True)
unary(on_numbers(lambda x: x), "positive")
unary(on_numbers(abs), "abs", "absolute", in_place=True)
unary(v.sign, "sign", "sgn", in_place=True)
unary(lambda x: x < 0, "signbit")
unary(lambda x: v.where(x < 0, math.pi, 0).to(floating(x).dtype), "angle")
unary(lambda x: x**2, "square", in_place=True)
unary(lambda x: 1 / x, "reciprocal", in_place=True)
unary(on_numbers(v.floor), "floor", in_place=True)
unary(on_numbers(arithmetic.ceil), "ceil", in_place=True)
unary(on_numbers(arithmetic.trunc), "trunc", "fix", in_place=True)
unary(on_numbers(arithmetic.round_half_even), "round", in_place=True)
unary(on_floats(lambda x: x - arithmetic.trunc(x)), "frac", in_place=True)
unary(lambda x: x * math.radians(1), "deg2rad", in_place=True)
unary(lambda x: x * math.degrees(1), "rad2deg", in_place=True)

binary(v.maximum, "maximum")
binary(v.maximum, "max.other")
binary(v.minimum, "minimum")
binary(v.minimum, "min.other")
binary(lambda a, b: v.maximum(arithmetic.never_nan(a), arithmetic.never_nan(b)), "fmax")
binary(lambda a, b: v.minimum(arithmetic.never_nan(a), arithmetic.never_nan(b)), "fmin")
binary(on_numbers(arithmetic.fmod), "fmod.Tensor", "fmod.Scalar", in_place=True)
binary(
    on_numbers(arithmetic.remainder),
    "remainder.Tensor",
    "remainder.Scalar",
    "remainder.Scalar_Tensor",
    in_place=True,
)
binary(arithmetic.copysign, "copysign.Tensor", "copysign.Scalar", in_place=True)
binary(on_floats(lambda a, b: v.sqrt(a * a + b * b)), "hypot", in_place=True)
binary(_ldexp, "ldexp.Tensor")
binary(on_kinds(["int"], special.gcd), "gcd", in_place=True)
binary(on_kinds(["int"], special.lcm), "lcm", in_place=True)
