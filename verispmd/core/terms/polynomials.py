"""Integer terms as polynomials in normal form."""

from __future__ import annotations

import math
from typing import TypeAlias

from verispmd.core.terms.nodes import (
    ZERO,
    Term,
    by_order,
    const,
    node,
)

Monomial: TypeAlias = tuple[Term, ...]
Polynomial: TypeAlias = dict[Monomial, int]


def polynomial(term: Term) -> Polynomial:
    if term.op == "add":
        return dict(map(_scaled_monomial, term.args))
    return {} if term is ZERO else dict((_scaled_monomial(term),))


def _scaled_monomial(term: Term) -> tuple[Monomial, int]:
    if term.op == "const":
        return (), term.data
    if term.op != "mul":
        return (term,), 1
    return (term.args[1:], term.args[0].data) if term.args[0].op == "const" else (term.args, 1)


def from_polynomial(poly: Polynomial) -> Term:
    parts = [_monomial_term(monomial, scale) for monomial, scale in poly.items() if scale]
    if len(parts) <= 1:
        return parts[0] if parts else ZERO
    parts.sort(key=by_order)
    lows = [part.low for part in parts if part.low is not None]
    return node("add", tuple(parts), None, "Int", sum(lows) if len(lows) == len(parts) else None)


def _monomial_term(monomial: Monomial, scale: int) -> Term:
    if not monomial:
        return const(scale)
    if scale == 1 and len(monomial) == 1:
        return monomial[0]
    lows = [atom.low for atom in monomial if atom.low is not None and atom.low >= 0]
    low = scale * math.prod(lows) if scale > 0 and len(lows) == len(monomial) else None
    return node("mul", monomial if scale == 1 else (const(scale), *monomial), None, "Int", low)


def multiples(term: Term, divisor: Term) -> tuple[Term, Term]:
    """Terms q and r with `term = q * divisor + r`, where q takes what is plainly a multiple."""
    if divisor.op == "add" or divisor is ZERO:
        return ZERO, term
    factors, scale = _scaled_monomial(divisor)
    quotient, rest = {}, {}
    for monomial, coefficient in polynomial(term).items():
        left = list(monomial)
        for factor in factors:
            if factor in left:
                left.remove(factor)
        if len(left) + len(factors) == len(monomial) and coefficient % scale == 0:
            quotient[tuple(left)] = coefficient // scale
        else:
            rest[monomial] = coefficient
    return from_polynomial(quotient), from_polynomial(rest)


def exact_quotient(term: Term, divisor: Term) -> Term | None:
    quotient, rest = multiples(term, divisor)
    return quotient if rest is ZERO else None
