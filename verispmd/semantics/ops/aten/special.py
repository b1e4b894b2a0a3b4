"""Elementary and special functions."""

import functools
import math
from collections.abc import Callable
from typing import Any

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Scalar, Tensor
from verispmd.semantics.formulas import activations, arithmetic, polynomials, special
from verispmd.semantics.formulas.arithmetic import floating
from verispmd.semantics.ops.aten.binding import aten, binary, stored_in, unary
from verispmd.semantics.ops.aten.checks import on_floats, require_float

for _function in (
    v.exp, v.log, v.sqrt, v.sin, v.cos, v.tanh, v.sigmoid, v.erf,
    special.exp2, special.expm1, special.log1p, special.log2, special.log10,
    special.tan, special.asin, special.acos, special.atan, special.sinc,
    special.sinh, special.cosh, special.asinh, special.acosh, special.atanh,
    special.erfc, special.erfinv, special.lgamma, special.digamma,
):  # fmt: skip
    unary(_function, _function.name, in_place=True)

for _function in (
    special.erfcx, special.ndtri, special.log_ndtr,
    special.bessel_j0, special.bessel_j1, special.bessel_y0, special.bessel_y1,
):  # fmt: skip
    unary(_function, f"special_{_function.name}")

unary(lambda x: 1 / v.sqrt(x), "rsqrt", in_place=True)
unary(lambda x: activations.normal_cdf(floating(x)), "special_ndtr")
unary(lambda x: v.where(x < 0, -math.inf, -arithmetic.xlogy(x, x)), "special_entr")
unary(special.bessel_i0, "i0", in_place=True)
unary(special.bessel_i0, "special_modified_bessel_i0")
unary(special.bessel_i1, "special_i1", "special_modified_bessel_i1")
unary(special.bessel_i0e, "special_i0e")
unary(special.bessel_i1e, "special_i1e")
unary(special.bessel_k0, "special_modified_bessel_k0")
unary(special.bessel_k1, "special_modified_bessel_k1")

binary(special.atan2, "atan2", in_place=True)
binary(on_floats(arithmetic.logaddexp), "logaddexp")
binary(on_floats(lambda a, b: special.log2(special.exp2(a) + special.exp2(b))), "logaddexp2")
binary(on_floats(special.igamma), "igamma", in_place=True)
binary(on_floats(lambda a, x: 1 - special.igamma(a, x)), "igammac", in_place=True)
binary(arithmetic.xlogy, "xlogy.Tensor", "xlogy.Scalar_Other", "xlogy.Scalar_Self", in_place=True)
binary(
    lambda x, y: v.where(v.as_tensor(x) == 0, 0, x * special.log1p(y)),
    "special_xlog1py",
    "special_xlog1py.other_scalar",
    "special_xlog1py.self_scalar",
)
binary(special.zeta, "special_zeta", "special_zeta.other_scalar", "special_zeta.self_scalar")


@aten("special_airy_ai")
def airy_ai(x: Tensor) -> Tensor:
    return special.airy_ai(x)


@aten("special_spherical_bessel_j0")
def spherical_bessel_j0(x: Tensor) -> Tensor:
    return v.where(x == 0, 1, v.sin(x) / x)


@aten("special_scaled_modified_bessel_k0")
def scaled_bessel_k0(x: Tensor) -> Tensor:
    return special.bessel_k0e(x)


@aten("special_scaled_modified_bessel_k1")
def scaled_bessel_k1(x: Tensor) -> Tensor:
    return special.bessel_k1e(x)


@aten("polygamma", samples={"n": [0, 1, 2]})
def polygamma(n: int, self: Tensor) -> Tensor:
    v.require(n >= 0, "the order is negative")
    return special.zeta(n + 1, self) * ((-1) ** (n + 1) * math.factorial(n)) if n else special.digamma(self)


@aten("polygamma_", samples={"n": [0, 1, 2]})
def polygamma_in_place(self: Tensor, n: int) -> Tensor:
    return stored_in(self, polygamma(n, self))


@aten("mvlgamma", samples={"p": [1, 2]})
def mvlgamma(self: Tensor, p: int) -> Tensor:
    v.require(p >= 1 and self.kind != "bool", "it needs numbers and a dimension of at least 1")
    terms = [special.lgamma(self - k / 2) for k in range(p)]
    return functools.reduce(Tensor.__add__, terms) + p * (p - 1) * math.log(math.pi) / 4


@aten("logit", in_place=True, samples={"eps": [None, 0.25]})
def logit(self: Tensor, eps: Scalar | None = None) -> Tensor:
    if eps is None or eps < 0:
        return special.logit(self)
    return special.logit(v.where(self < eps, eps, v.minimum(floating(self), 1 - eps)))


@aten("logit_backward", samples={"eps": [None, 0.25]})
def logit_backward(grad_output: Tensor, self: Tensor, eps: Scalar | None = None) -> Tensor:
    require_float(grad_output, self)
    grad = grad_output / (self * (1 - self))
    if eps is None or eps < 0:
        return arithmetic.only_where((self >= 0) & (self <= 1), grad)
    return v.where((self < eps) | (self > 1 - eps), 0, grad)


def _define_polynomial(name: str, formula: Callable[[Any, Any], Tensor]) -> None:
    @aten(name)
    def of_tensors(x: Tensor, n: Tensor) -> Tensor:
        return formula(x, n)

    @aten(f"{name}.n_scalar", samples={"n": [0, 1, 2, 3]})
    def of_given_degree(x: Tensor, n: Scalar) -> Tensor:
        return formula(x, n)

    @aten(f"{name}.x_scalar")
    def at_given_point(x: Scalar, n: Tensor) -> Tensor:
        return formula(x, n)


for _family in polynomials.FAMILIES:
    _define_polynomial(f"special_{_family.name}", _family.of)
