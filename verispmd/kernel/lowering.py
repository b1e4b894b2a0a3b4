"""Rewrites a term for Z3, which has neither undefined nor infinite values.

Guards are dropped: definedness is an obligation of its own. A value that may be infinite becomes two
conditions and a real number that counts when neither holds. Only the value of a defined term is kept.
"""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from verispmd.core import terms as t
from verispmd.core.errors import Unsupported
from verispmd.core.terms import FALSE, INFINITY, MINUS_INFINITY, Term
from verispmd.semantics.definedness import infinities, limits_reached, over


class Extended(NamedTuple):
    above: Term  # it is +inf
    below: Term  # it is -inf
    value: Term

    @property
    def infinite(self) -> Term:
        return t.or_(self.above, self.below)

    @property
    def positive(self) -> Term:
        return t.or_(self.above, t.and_(t.not_(self.below), t.lt(t.ZERO, self.value)))

    def __neg__(self) -> Extended:
        return Extended(self.below, self.above, t.neg(self.value))


@lru_cache(maxsize=16384)
def lower(term: Term) -> Term:
    """The term without guards and infinities. It must not be infinite itself."""
    if not term.args:
        return term
    if term.op in ("guard", "settled"):
        return lower(term.args[1])
    if term.mentions_infinity and any(map(infinities, term.args)):
        if term.op not in ("le", "lt", "eq"):
            return extended(term).value
        a, b = map(extended, term.args)
        if term.op == "eq":
            finite = t.and_(t.not_(a.infinite), t.not_(b.infinite), t.eq(a.value, b.value))
            return t.or_(t.and_(a.above, b.above), t.and_(a.below, b.below), finite)
        return _at_most(a, b) if term.op == "le" else t.not_(_at_most(b, a))
    return t.rebuild(term, tuple(map(lower, term.args)))


def _at_most(a: Extended, b: Extended) -> Term:
    return t.or_(a.below, b.above, t.and_(t.not_(a.above), t.not_(b.below), t.le(a.value, b.value)))


@lru_cache(maxsize=4096)
def extended(term: Term) -> Extended:
    if term in (INFINITY, MINUS_INFINITY):
        return Extended(t.const(term is INFINITY), t.const(term is MINUS_INFINITY), t.const(0.0))
    if not any(map(infinities, term.args)):
        return Extended(FALSE, FALSE, lower(term))
    if term.op == "guard":
        return extended(term.args[1])
    if term.op == "ite":
        return _choice(lower(term.args[0]), *map(extended, term.args[1:]))
    if term.op == "fold":
        return _extended_fold(term, extended(term.args[2]))
    if term.op == "call":
        x = extended(term.args[0])
        result = Extended(FALSE, FALSE, t.rebuild(term, (x.value,)))
        for end, limit in limits_reached(term):
            result = _choice(x.above if end is INFINITY else x.below, extended(limit), result)
        return result
    if term.op not in ("add", "mul", "div", "max", "min"):
        raise Unsupported(f"{term.op} of a value that may be infinite")
    a, b = map(extended, term.args)
    if term.op == "add":
        return Extended(t.or_(a.above, b.above), t.or_(a.below, b.below), t.add(a.value, b.value))
    if term.op in ("max", "min"):
        return _choice(_at_most(b, a) if term.op == "max" else _at_most(a, b), a, b)
    if term.op == "mul":
        infinite, value = t.or_(a.infinite, b.infinite), t.mul(a.value, b.value)
    else:
        infinite, value = a.infinite, t.ite(b.infinite, t.const(0.0), t.div(a.value, b.value))
    alike = t.eq(a.positive, b.positive)
    reach = infinities(term)
    above = t.and_(infinite, alike) if MINUS_INFINITY in reach else infinite
    below = t.and_(infinite, t.not_(alike)) if INFINITY in reach else infinite
    return Extended(above if INFINITY in reach else FALSE, below if MINUS_INFINITY in reach else FALSE, value)


def _choice(condition: Term, a: Extended, b: Extended) -> Extended:
    def pick(x: Term, y: Term) -> Term:
        if y is FALSE:
            return t.and_(condition, x)
        return t.and_(t.not_(condition), y) if x is FALSE else t.ite(condition, x, y)

    value = b.value if a.infinite is t.TRUE else a.value if b.infinite is t.TRUE else None
    return Extended(
        pick(a.above, b.above), pick(a.below, b.below), value or t.ite(condition, a.value, b.value)
    )


def _extended_fold(folded: Term, entry: Extended) -> Extended:
    variable, size, body = folded.args
    kind, folded = folded.data[0], t.node("fold", (variable, lower(size), body), folded.data, folded.sort)
    if kind == "sum":
        above, below = over("any", folded, entry.above), over("any", folded, entry.below)
        return Extended(above, below, over("sum", folded, entry.value))
    if kind == "min":
        return -_greatest(folded, -entry)
    return _greatest(folded, entry)


def _greatest(folded: Term, entry: Extended) -> Extended:
    # The least of all the real parts can stand in for -inf, since it never beats a finite entry.
    finite = t.ite(entry.below, over("min", folded, entry.value), entry.value)
    below = over("all", folded, entry.below)
    return Extended(over("any", folded, entry.above), below, over("max", folded, finite))
