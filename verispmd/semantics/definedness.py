"""Where a term has a value, and whether that value can be infinite."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import lru_cache

from verispmd.core import terms as t
from verispmd.core.errors import Unsupported
from verispmd.core.terms import INFINITY, MINUS_INFINITY, Term
from verispmd.semantics.opaque import interned_opaque
from verispmd.symbolic.numbers import Sym, term_of

BOTH = frozenset((INFINITY, MINUS_INFINITY))
_NEITHER: frozenset[Term] = frozenset()


@lru_cache(maxsize=8192)
def infinities(term: Term) -> frozenset[Term]:
    """The infinite values that the term may take. Only constants bring them in."""
    if not term.mentions_infinity or term.sort != "Real" or term.op in ("real", "read"):
        return _NEITHER
    if term.op == "const":
        return frozenset((term,))
    if term.op == "call":
        return frozenset(value for _, value in limits_reached(term) if value in BOTH)
    inner = _NEITHER.union(*map(infinities, term.args[:1] if term.op == "div" else term.args))
    if inner and (term.op == "opaque" or (term.op == "fold" and term.data[0] == "prod")):
        raise Unsupported(
            f"{term.data if term.op == 'opaque' else 'a product'} of values that may be infinite"
        )
    if inner and term.op == "mul" and (scales := [arg for arg in term.args if t.is_finite_const(arg)]):
        return inner if scales[0].data > 0 else frozenset(map(t.neg, inner))
    return BOTH if inner and term.op in ("mul", "div") else inner


def limits_reached(call: Term) -> list[tuple[Term, Term]]:
    """Each infinity that a function's argument may take, with the function's value there."""
    if not any(map(infinities, call.args)):
        return []
    if call.data.limits is None or len(call.args) > 1:
        raise Unsupported(f"{call.data} of a value that may be infinite")
    pairs = zip((MINUS_INFINITY, INFINITY), call.data.limits, strict=True)
    return [(end, t.const(float(value))) for end, value in pairs if end in infinities(call.args[0])]


def equals(term: Term, infinity: Term) -> Term:
    return t.eq(term, infinity) if infinity in infinities(term) else t.FALSE


def is_infinite(term: Term) -> Term:
    return t.or_(equals(term, INFINITY), equals(term, MINUS_INFINITY))


def in_domain(function: object, arguments: Iterable[Term]) -> Term:
    domain = getattr(function, "domain", None)
    return t.TRUE if domain is None else term_of(domain(*map(Sym, arguments)))


def over(kind: str, folded: Term, body: Term) -> Term:
    """A fold over the same range as `folded`, of a body that uses its bound variable."""
    index = t.fresh_index()
    return t.fold(kind, index, folded.args[1], t.substitute(body, {folded.args[0]: index}), folded.data[1])


@lru_cache(maxsize=8192)
def defined(term: Term) -> Term:
    """The condition under which the term is a number: no NaN, division by zero or read out of range."""
    if not term.args:
        return t.TRUE
    if term.op == "settled":  # a step's result, with the condition that was found for it
        return term.args[0]
    if term.op == "ite":
        condition, a, b = term.args
        taken = defined(a), defined(b)
        return t.and_(defined(condition), t.ite(condition, *taken))
    if term.op == "fold":
        return _fold_defined(term)
    return t.and_(*map(defined, term.args), _own_condition(term))


def _own_condition(term: Term) -> Term:
    if term.op == "guard":
        return term.args[0]
    if term.op == "div":
        return t.and_(t.to_bool(_unconverted(term.args[1])), t.not_(t.and_(*map(is_infinite, term.args))))
    if term.op == "call":
        condition = in_domain(term.data, term.args)
        for end, value in limits_reached(term):
            condition = t.ite(t.eq(term.args[0], end), t.const(value is not t.const(math.nan)), condition)
        return condition
    if term.op == "opaque" and not term.data.total:
        function = term.data
        domain = interned_opaque(function.compute, function.ranks, function.result_rank, True, True)
        return t.node("opaque", term.args, domain, "Bool")
    if not term.mentions_infinity or term.op not in ("add", "mul", "floor") or term.args[0].sort != "Real":
        return t.TRUE
    if term.op == "floor":
        if infinities(term.args[0]):
            raise Unsupported("rounding a value that may be infinite")
        return t.TRUE
    a, b = term.args
    if term.op == "add":
        clashes = [t.and_(equals(x, INFINITY), equals(y, MINUS_INFINITY)) for x, y in ((a, b), (b, a))]
    else:
        clashes = [t.and_(is_infinite(x), t.eq(y, t.ZERO)) for x, y in ((a, b), (b, a))]
    return t.not_(t.or_(*clashes))


def _unconverted(term: Term) -> Term:
    return term.args[0] if term.op == "real" else term


def _fold_defined(folded: Term) -> Term:
    kind, (_, size, body) = folded.data[0], folded.args
    condition = t.and_(defined(size), over("all", folded, defined(body)))
    if kind in t.ORDER_FOLDS:
        return t.and_(t.lt(t.ZERO, size), condition)
    if kind == "sum" and infinities(body) == BOTH:
        reaches = (over("any", folded, t.eq(body, end)) for end in (INFINITY, MINUS_INFINITY))
        return t.and_(condition, t.not_(t.and_(*reaches)))
    return condition


@lru_cache(maxsize=1024)
def surely_nan(term: Term) -> Term:
    """Where a kernel gives NaN. Elsewhere a term without a value may be infinite, as 1 / 0 is."""
    if term is t.UNDEFINED:
        return t.TRUE
    if term.sort != "Real" or defined(term) is t.TRUE:
        return t.FALSE
    if term.op == "ite":
        return t.and_(defined(term.args[0]), t.ite(term.args[0], *map(surely_nan, term.args[1:])))
    if term.op == "fold" and term.data[0] in ("sum", "prod"):
        return over("any", term, surely_nan(term.args[2]))
    if term.op not in ("add", "mul", "div", "call") or len(term.args) > 1 + (term.op != "call"):
        return t.FALSE
    own = t.FALSE
    if term.op == "div":
        own = t.and_(*(t.eq(arg, t.ZERO) for arg in term.args))
    elif term.op == "call" and term.data.name in ("log", "sqrt"):
        own = t.lt(term.args[0], t.ZERO)
    return t.or_(*map(surely_nan, term.args), t.and_(*map(defined, term.args), own))
