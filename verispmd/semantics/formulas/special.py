"""Elementary and special functions beyond those of the DSL, with what the prover may know of each."""

import functools
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from verispmd.core import terms as t
from verispmd.semantics.functions import INF, Function, applied, exp, log, same_sign

NAN = math.nan


def from_mpmath(name: str, precise: Callable[..., Any], **properties: Any) -> Function:
    """A function that NumPy lacks. `precise` takes mpmath and the arguments."""
    domain = properties.get("domain")

    @functools.lru_cache(maxsize=4096)  # mpmath is slow, and trials draw from few numbers
    def rounded(*arguments: float) -> float:
        import mpmath

        if not all(map(math.isfinite, arguments)):
            limits = properties.get("limits")
            return float(limits[int(arguments[0] > 0)]) if limits and math.isinf(arguments[0]) else NAN
        if domain is not None and not domain(*arguments):
            return NAN
        try:
            return float(precise(mpmath, *map(mpmath.mpf, arguments)))
        except (ArithmeticError, ValueError, mpmath.libmp.NoConvergence):
            return NAN

    return Function(name, np.vectorize(rounded, otypes=[float]), precise, **properties)


def _positive(y: Any, *_: Any) -> Any:
    return y > 0


def _above_zero(x: Any) -> Any:
    return x > 0


def _within_one(x: Any) -> Any:
    return (x >= -1) & (x <= 1)


def _strictly_within_one(x: Any) -> Any:
    return (x > -1) & (x < 1)


def _probability(x: Any) -> Any:
    return (x > 0) & (x < 1)


def _off_the_poles(x: Any) -> Any:
    return (x > 0) | (x != math.floor(x))


_LOG_2 = applied(log, t.const(2))
expm1 = Function(
    "expm1",
    np.expm1,
    "expm1",
    slope=1,
    facts=lambda y, x: (y > -1) & same_sign(y, x),
    limits=(-1, INF),
    in_exp_and_log=lambda x: t.sub(applied(exp, x), t.ONE),
)
exp2 = Function(
    "exp2",
    np.exp2,
    lambda mp, x: mp.power(2, x),
    slope=1,
    facts=_positive,
    limits=(0, INF),
    in_exp_and_log=lambda x: applied(exp, t.mul(x, _LOG_2)),
)
log1p = Function(
    "log1p",
    np.log1p,
    "log1p",
    lambda x: x > -1,
    1,
    same_sign,
    (NAN, INF),
    in_exp_and_log=lambda x: applied(log, t.add(t.ONE, x)),
)
log2 = Function(
    "log2",
    np.log2,
    lambda mp, x: mp.log(x, 2),
    _above_zero,
    1,
    lambda y, x: same_sign(y, x - 1),
    (NAN, INF),
    in_exp_and_log=lambda x: t.div(applied(log, x), _LOG_2),
)
log10 = Function("log10", np.log10, "log10", _above_zero, 1, lambda y, x: same_sign(y, x - 1), (NAN, INF))
softplus = Function(
    "softplus",
    lambda x: np.logaddexp(x, 0),
    lambda mp, x: mp.log1p(mp.exp(x)),
    slope=1,
    facts=_positive,
    limits=(0, INF),
    in_exp_and_log=lambda x: applied(log, t.add(t.ONE, applied(exp, x))),
)
logit = Function(
    "logit",
    lambda x: np.log(x / (1 - x)),
    lambda mp, x: mp.log(x / (1 - x)),
    _probability,
    1,
    lambda y, x: same_sign(y, 2 * x - 1),
)

# No float is a pole of tan.
tan = Function("tan", np.tan, "tan", limits=(NAN, NAN))
asin = Function("asin", np.arcsin, "asin", _within_one, 1, same_sign, (NAN, NAN))
acos = Function("acos", np.arccos, "acos", _within_one, -1, lambda y, x: y >= 0, (NAN, NAN))
atan = Function("atan", np.arctan, "atan", slope=1, facts=same_sign, limits=(-math.pi / 2, math.pi / 2))
atan2 = Function("atan2", np.arctan2, "atan2", facts=lambda angle, y, x: (angle < 0) == (y < 0))
sinh = Function("sinh", np.sinh, "sinh", slope=1, facts=same_sign, limits=(-INF, INF))
cosh = Function("cosh", np.cosh, "cosh", facts=lambda y, x: y >= 1, limits=(INF, INF))
asinh = Function("asinh", np.arcsinh, "asinh", slope=1, facts=same_sign, limits=(-INF, INF))
acosh = Function("acosh", np.arccosh, "acosh", lambda x: x >= 1, 1, lambda y, x: y >= 0, (NAN, INF))
atanh = Function("atanh", np.arctanh, "atanh", _strictly_within_one, 1, same_sign, (NAN, NAN))
sinc = Function("sinc", np.sinc, "sincpi", facts=lambda y, x: y <= 1)

erfc = Function(
    "erfc",
    np.vectorize(math.erfc, otypes=[float]),
    "erfc",
    slope=-1,
    facts=lambda y, x: (y > 0) & (y < 2),
    limits=(2, 0),
)
erfcx = from_mpmath("erfcx", lambda mp, x: mp.exp(x * x) * mp.erfc(x), slope=-1, facts=_positive)
erfinv = from_mpmath(
    "erfinv", lambda mp, x: mp.erfinv(x), domain=_strictly_within_one, slope=1, facts=same_sign
)
ndtri = from_mpmath("ndtri", lambda mp, x: mp.sqrt(2) * mp.erfinv(2 * x - 1), domain=_probability, slope=1)
log_ndtr = from_mpmath(
    "log_ndtr",
    lambda mp, x: mp.log(mp.ncdf(x)) if x < 0 else mp.log1p(-mp.ncdf(-x)),
    slope=1,
    facts=lambda y, x: y < 0,
)

lgamma = from_mpmath("lgamma", lambda mp, x: mp.re(mp.loggamma(x)), domain=_off_the_poles)
digamma = from_mpmath("digamma", lambda mp, x: mp.digamma(x), domain=_off_the_poles)
igamma = from_mpmath(
    "igamma",
    lambda mp, a, x: mp.gammainc(a, 0, x, regularized=True) if a and x else mp.mpf(x > 0),
    domain=lambda a, x: (a >= 0) & (x >= 0) & (a + x > 0),
)
zeta = from_mpmath(
    "zeta",
    lambda mp, s, q: mp.re(mp.zeta(s, q)),
    domain=lambda s, q: (s > 1) & ((q > 0) | ((q != math.floor(q)) & (s == math.floor(s)))),
)

airy_ai = from_mpmath("airy_ai", lambda mp, x: mp.airyai(x))
bessel_j0 = from_mpmath("bessel_j0", lambda mp, x: mp.besselj(0, x))
bessel_j1 = from_mpmath("bessel_j1", lambda mp, x: mp.besselj(1, x))
bessel_y0 = from_mpmath("bessel_y0", lambda mp, x: mp.bessely(0, x), domain=_above_zero)
bessel_y1 = from_mpmath("bessel_y1", lambda mp, x: mp.bessely(1, x), domain=_above_zero)
bessel_i0 = from_mpmath("bessel_i0", lambda mp, x: mp.besseli(0, x), facts=lambda y, x: y >= 1)
bessel_i1 = from_mpmath("bessel_i1", lambda mp, x: mp.besseli(1, x), slope=1, facts=same_sign)
bessel_k0 = from_mpmath(
    "bessel_k0", lambda mp, x: mp.besselk(0, x), domain=_above_zero, slope=-1, facts=_positive
)
bessel_k1 = from_mpmath(
    "bessel_k1", lambda mp, x: mp.besselk(1, x), domain=_above_zero, slope=-1, facts=_positive
)
bessel_i0e = from_mpmath("bessel_i0e", lambda mp, x: mp.besseli(0, x) * mp.exp(-abs(x)), facts=_positive)
bessel_i1e = from_mpmath("bessel_i1e", lambda mp, x: mp.besseli(1, x) * mp.exp(-abs(x)), facts=same_sign)
bessel_k0e = from_mpmath(
    "bessel_k0e", lambda mp, x: mp.besselk(0, x) * mp.exp(x), domain=_above_zero, slope=-1
)
bessel_k1e = from_mpmath(
    "bessel_k1e", lambda mp, x: mp.besselk(1, x) * mp.exp(x), domain=_above_zero, slope=-1
)

bitwise_and = Function("bitwise_and", np.bitwise_and, sort="Int")
bitwise_or = Function("bitwise_or", np.bitwise_or, sort="Int")
bitwise_xor = Function("bitwise_xor", np.bitwise_xor, sort="Int")
left_shift = Function("left_shift", np.left_shift, sort="Int")
right_shift = Function("right_shift", np.right_shift, sort="Int")
gcd = Function("gcd", np.gcd, facts=lambda y, a, b: y >= 0, sort="Int")
lcm = Function("lcm", np.lcm, facts=lambda y, a, b: y >= 0, sort="Int")
