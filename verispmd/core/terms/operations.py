"""Arithmetic and logic on terms."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache

from verispmd.core.terms.nodes import (
    FALSE,
    MINUS_ONE,
    ONE,
    TRUE,
    ZERO,
    Sort,
    Term,
    by_order,
    const,
    node,
)
from verispmd.core.terms.polynomials import (
    Polynomial,
    from_polynomial,
    multiples,
    polynomial,
)


def is_finite_const(term: Term) -> bool:
    return term.op == "const" and not term.mentions_infinity


def to_real(a: Term) -> Term:
    if a.sort == "Real":
        return a
    if a.op == "const":
        return const(Fraction(a.data))
    return ite(a, const(1.0), const(0.0)) if a.sort == "Bool" else node("real", (a,), None, "Real")


def to_int(a: Term) -> Term:
    """The floor of a number, or 0 or 1 for a truth value."""
    if a.sort == "Int":
        return a
    if a.sort == "Bool":
        return ite(a, ONE, ZERO)
    if a.op == "real":
        return a.args[0]
    return const(math.floor(a.data)) if is_finite_const(a) else node("floor", (a,), None, "Int")


def to_bool(a: Term) -> Term:
    return a if a.sort == "Bool" else not_(eq(a, ZERO))


def _numbers(a: Term, b: Term) -> tuple[Term, Term]:
    if a.sort == b.sort != "Bool":
        return a, b
    if a.sort == "Real" or b.sort == "Real":
        return to_real(a), to_real(b)
    return to_int(a), to_int(b)


def add(a: Term, b: Term) -> Term:
    a, b = _numbers(a, b)
    if a.op == "const" and b.op == "const":
        return const(a.data + b.data)
    if a.op == "const" and a.data == 0:
        return b
    if b.op == "const" and b.data == 0:
        return a
    return node("add", (a, b), None, "Real") if a.sort == "Real" else _integer_sum(a, b)


@lru_cache(maxsize=1024)
def _integer_sum(a: Term, b: Term) -> Term:
    total = polynomial(a)
    for monomial, scale in polynomial(b).items():
        total[monomial] = total.get(monomial, 0) + scale
    return from_polynomial(total)


@lru_cache(maxsize=1024)
def mul(a: Term, b: Term) -> Term:
    a, b = _numbers(a, b)
    if a.op == "const" and b.op == "const":
        return const(a.data * b.data)
    if a.op == "const" and a.data == 1:
        return b
    if b.op == "const" and b.data == 1:
        return a
    return node("mul", (a, b), None, "Real") if a.sort == "Real" else _integer_product(a, b)


def _integer_product(a: Term, b: Term) -> Term:
    total: Polynomial = {}
    for (left, x), (right, y) in itertools.product(polynomial(a).items(), polynomial(b).items()):
        monomial = tuple(sorted(left + right, key=by_order))
        total[monomial] = total.get(monomial, 0) + x * y
    return from_polynomial(total)


def total(parts: Iterable[Term]) -> Term:
    return balanced(add, list(parts), ZERO)


def product(parts: Iterable[Term]) -> Term:
    return balanced(mul, list(parts), ONE)


def balanced(join: Callable[[Term, Term], Term], parts: list[Term], empty: Term) -> Term:
    """A tree rather than a chain, which keeps recursion shallow."""
    if len(parts) <= 1:
        return parts[0] if parts else empty
    half = len(parts) // 2
    return join(balanced(join, parts[:half], empty), balanced(join, parts[half:], empty))


def neg(a: Term) -> Term:
    return mul(MINUS_ONE, a)


def sub(a: Term, b: Term) -> Term:
    return add(a, neg(b))


def div(a: Term, b: Term) -> Term:
    """Real division, undefined where `b` is zero."""
    a, b = to_real(a), to_real(b)
    if is_finite_const(b) and b.data != 0:
        return mul(a, const(1 / b.data))
    return node("div", (a, b), None, "Real")


def floordiv(a: Term, b: Term) -> Term:
    """Python's `//`. Whoever uses the value must rule out `b == 0`."""
    if a.sort == "Real" or b.sort == "Real":
        return to_int(div(a, b))
    a, b = _numbers(a, b)
    quotient, rest = multiples(a, b)
    if rest is ZERO or b is ZERO:
        return quotient
    if rest.op == "const" and b.op == "const":
        return add(quotient, const(rest.data // b.data))
    return add(quotient, node("floordiv", (rest, b), None, "Int", 0 if _natural(rest, b) else None))


def mod(a: Term, b: Term) -> Term:
    """Python's `%`. Whoever uses the value must rule out `b == 0`."""
    if a.sort == "Real" or b.sort == "Real":
        return sub(a, mul(to_real(b), floordiv(a, b)))
    a, b = _numbers(a, b)
    rest = multiples(a, b)[1]
    if rest is ZERO or b is ZERO:
        return rest
    if rest.op == "const" and b.op == "const":
        return const(rest.data % b.data)
    return node("mod", (rest, b), None, "Int", 0 if _natural(b) and b.low else None)


def _natural(*terms: Term) -> bool:
    return all(term.low is not None and term.low >= 0 for term in terms)


def maximum(a: Term, b: Term) -> Term:
    if a.sort == b.sort == "Bool":
        return or_(a, b)
    a, b = _numbers(a, b)
    if a is b or le(b, a) is TRUE:
        return a
    if le(a, b) is TRUE:
        return b
    return node("max", (a, b), None, a.sort, max((x.low for x in (a, b) if x.low is not None), default=None))


def minimum(a: Term, b: Term) -> Term:
    if a.sort == b.sort == "Bool":
        return and_(a, b)
    a, b = _numbers(a, b)
    if a is b or le(a, b) is TRUE:
        return a
    return b if le(b, a) is TRUE else node("min", (a, b), None, a.sort, _least_low(a, b))


def _least_low(a: Term, b: Term) -> int | None:
    return None if a.low is None or b.low is None else min(a.low, b.low)


# Logic


@lru_cache(maxsize=1024)
def le(a: Term, b: Term) -> Term:
    a, b = _numbers(a, b)
    if a.op == "const" and b.op == "const":
        return const(bool(a.data <= b.data))
    if a.sort == "Int":
        gap = sub(b, a)
        if _natural(gap):
            return TRUE
        if (excess := neg(gap).low) is not None and excess > 0:
            return FALSE
    return node("le", (a, b), None, "Bool")


@lru_cache(maxsize=1024)
def lt(a: Term, b: Term) -> Term:
    a, b = _numbers(a, b)
    if a.sort == "Int":
        return not_(le(b, a))
    if a.op == "const" and b.op == "const":
        return const(bool(a.data < b.data))
    return node("lt", (a, b), None, "Bool")


@lru_cache(maxsize=1024)
def eq(a: Term, b: Term) -> Term:
    if not a.sort == b.sort == "Bool":
        a, b = _numbers(a, b)
    if a.op == "const" and b.op == "const":
        return const(a is b)
    if a.sort != "Real" and a is b:
        return TRUE
    if a.sort == "Int" and FALSE in (le(a, b), le(b, a)):
        return FALSE
    if a.op == "const" or (b.op != "const" and b.order < a.order):
        a, b = b, a
    return node("eq", (a, b), None, "Bool")


def not_(a: Term) -> Term:
    if a.op == "const":
        return const(not a.data)
    return a.args[0] if a.op == "not" else node("not", (a,), None, "Bool")


def _connective(op: str, neutral: Term, parts: Iterable[Term]) -> Term:
    kept: dict[Term, None] = {}
    for part in parts:
        if part.op == op:
            kept.update(dict.fromkeys(part.args))
        elif part.op != "const":
            kept[part] = None
        elif part is not neutral:
            return part
    if len(kept) <= 1:
        return next(iter(kept), neutral)
    return node(op, tuple(kept), None, "Bool")


def and_(*parts: Term) -> Term:
    return _connective("and", TRUE, parts)


def or_(*parts: Term) -> Term:
    return _connective("or", FALSE, parts)


def implies(premise: Term, conclusion: Term) -> Term:
    return or_(not_(premise), conclusion)


@lru_cache(maxsize=1024)
def within(index: Term, size: Term) -> Term:
    return and_(le(ZERO, index), lt(index, size))


def ite(condition: Term, a: Term, b: Term) -> Term:
    if a.sort != b.sort:
        a, b = _numbers(a, b)
    if condition.op == "const":
        return a if condition.data else b
    if a is b:
        return a
    if condition.op == "not":
        condition, a, b = condition.args[0], b, a
    return node("ite", (condition, a, b), None, a.sort, _least_low(a, b))


def guard(condition: Term, value: Term) -> Term:
    """`value` where the condition holds, and undefined elsewhere."""
    return value if condition is TRUE else node("guard", (condition, value), None, value.sort)


def read(name: str, index: Iterable[Term], sort: Sort, low: int | None = None) -> Term:
    """An entry of an input tensor, or the value of any other unknown function of integers."""
    return node("read", tuple(map(to_int, index)), name, sort, low)
