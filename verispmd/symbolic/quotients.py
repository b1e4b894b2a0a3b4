"""Spells the roundings of a quotient of sizes as the prover does, however a rule wrote them."""

from __future__ import annotations

from verispmd.core import terms as t
from verispmd.core.terms import Term


def floordiv(a: Term, b: Term) -> Term:
    """`-(-n // p)` becomes `(n + p - 1) // p`."""
    if a.sort == "Real" or b.sort == "Real":
        return floor(t.div(a, b))
    if _is_positive(t.neg(b)):
        a, b = t.neg(a), t.neg(b)
    if _is_positive(b) and _is_positive(t.neg(a)):
        return t.neg(t.floordiv(t.sub(t.sub(b, a), t.ONE), b))
    return t.floordiv(a, b)


def floor(value: Term) -> Term:
    """`math.floor(n / p)` becomes `n // p`."""
    parts = fraction(value)
    return t.to_int(value) if parts is None else floordiv(*parts)


def equal(a: Term, b: Term) -> Term:
    """`n // p * p == n` and `n / p == n // p` become `n % p == 0`."""
    left, right = fraction(a), fraction(b)
    if left is not None and right is not None:
        difference = t.sub(t.mul(left[0], right[1]), t.mul(right[0], left[1]))
        for quotient in (part for part in t.subterms(difference) if part.op == "floordiv"):
            dividend, divisor = quotient.args
            remainder = t.sub(dividend, t.mul(divisor, quotient))
            if difference in (remainder, t.neg(remainder)):
                return t.eq(t.mod(dividend, divisor), t.ZERO)
    return t.eq(a, b)


def fraction(value: Term) -> tuple[Term, Term] | None:
    """Integers whose quotient it is. The rule has divided by the second, which is therefore not 0."""
    if value.sort == "Int" or value.op == "real":
        return t.to_int(value), t.ONE
    if t.is_finite_const(value) and value.sort == "Real":
        numerator, denominator = value.data.as_integer_ratio()
        return t.const(numerator), t.const(denominator)
    parts = [fraction(part) for part in value.args] if value.op in ("mul", "div") else [None]
    pairs = [pair for pair in parts if pair is not None]
    if len(pairs) < len(parts):
        return None
    if value.op == "div":
        pairs[1] = pairs[1][1], pairs[1][0]
    return t.product(pair[0] for pair in pairs), t.product(pair[1] for pair in pairs)


def _is_positive(term: Term) -> bool:
    return (term.low or 0) > 0
