"""A normal form for sums and products over ranges, reached by the laws of `laws.py`.

A sum becomes a polynomial whose atoms are sums that can give up nothing more. A sum over devices also
sinks through other sums, until it meets the pieces of a partial input or the shard that it completes.
"""

from __future__ import annotations

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

from verispmd.core import terms as t
from verispmd.core.terms import Monomial, Term
from verispmd.kernel.ranges import LENGTH

Polynomial: TypeAlias = dict[Monomial, Fraction | int]

MAX_MONOMIALS = 600
_REAL_ONE = t.const(1.0)


class TooManyMonomials(Exception):
    pass


def _is_fold(term: Term, kind: str) -> bool:
    return term.op == "fold" and term.data[0] == kind


def _indicator(condition: Term) -> Term:
    return t.node("ite", (condition, t.ONE, t.ZERO), None, "Int", 0)


def _is_indicator(atom: Term) -> bool:
    return atom.op == "ite" and atom.args[1:] == (t.ONE, t.ZERO)


def _monomial(atoms: Monomial) -> Monomial:
    if len(atoms) < 2:
        return atoms
    counts = Counter(atoms)
    for atom in list(counts):
        if _is_indicator(atom):
            counts[atom] = 1
        elif atom.op == "div" and atom.args[1].op == "real" and ((size := atom.args[1].args[0]).low or 0) > 0:
            cancelled = min(counts[atom], counts[size])
            counts.subtract({atom: cancelled, size: cancelled})
    return tuple(sorted(counts.elements(), key=t.by_order))


def _plus(*polynomials: Polynomial) -> Polynomial:
    total: Polynomial = {}
    for polynomial in polynomials:
        for monomial, scale in polynomial.items():
            total[monomial] = total.get(monomial, 0) + scale
    return {monomial: scale for monomial, scale in total.items() if scale}


def _times(a: Polynomial, b: Polynomial) -> Polynomial:
    if len(a) * len(b) > MAX_MONOMIALS:
        raise TooManyMonomials
    return _plus(*({_monomial(left + right): x * y} for left, x in a.items() for right, y in b.items()))


def _monomial_term(monomial: Monomial, scale: Fraction | int = 1) -> Term:
    """Indicators become one choice again, which keeps Z3's arithmetic linear."""
    conditions = [atom.args[0] for atom in monomial if _is_indicator(atom)]
    value = t.product(atom for atom in monomial if not _is_indicator(atom))
    value = t.mul(t.const(int(scale) if scale.denominator == 1 else scale), value)
    return t.ite(t.and_(*conditions), value, t.ZERO)


def _when(condition: Term, value: Polynomial) -> Polynomial:
    parts = condition.args if condition.op == "and" else (condition,)
    return _times({_monomial(tuple(map(_indicator, parts))): 1}, value)


def _factors(term: Term) -> list[Term]:
    return [x for arg in term.args for x in _factors(arg)] if term.op in ("mul", "real") else [term]


@lru_cache(maxsize=8192)
def _sorted(term: Term) -> Term:
    """Sorts products again. Their order depends on the names of indices, which binding one changes."""
    if term.op == "mul" and term.sort == "Real":
        return t.product(map(t.to_real, sorted(map(_sorted, _factors(term)), key=t.by_order)))
    args = tuple(map(_sorted, term.args))
    return t.rebuild(term, tuple(sorted(args, key=t.by_order)) if term.op == "and" else args)


def _sum_atom(index: Term, size: Term, atoms: Monomial, axis: int | None) -> Term:
    return _sorted(t.fold("sum", index, size, _monomial_term(atoms), axis))


class Normalizer:
    """Notes in `laws` each law that it has applied."""

    def __init__(self) -> None:
        self.laws: set[str] = set()
        self._polynomials: dict[Term, Polynomial] = {}

    def normal_form(self, term: Term) -> Term:
        parts = [_monomial_term(monomial, scale) for monomial, scale in self._polynomial(term).items()]
        return t.total(sorted(parts, key=t.by_order))

    def _polynomial(self, term: Term) -> Polynomial:
        known = self._polynomials.get(term)
        if known is None:
            known = self._polynomials[term] = self._expand(term)
        return known

    def _expand(self, term: Term) -> Polynomial:
        if term.op == "const":
            return {(): term.data} if term.data else {}
        if term.op in ("add", "real"):
            return _plus(*map(self._polynomial, term.args))
        if term.op == "mul":
            product = self._polynomial(term.args[0])
            for factor in term.args[1:]:
                product = _times(product, self._polynomial(factor))
            return product
        if term.op == "div":
            return _times(self._polynomial(term.args[0]), self._inverse(term.args[1]))
        if term.op == "ite":
            condition, a, b = term.args
            sides = ((condition, a), (t.not_(condition), b))
            return _plus(*(_when(c, self._polynomial(value)) for c, value in sides))
        if _is_fold(term, "sum"):
            index = t.fresh_index()
            return self._sum(index, term.args[1], self._polynomial(t.body_at(term, index)), term.data[1])
        if _is_fold(term, "prod"):
            index = t.fresh_index()
            return self._product(index, term.args[1], t.body_at(term, index), term.data[1])
        return {(_sorted(term),): 1}

    def _inverse(self, term: Term) -> Polynomial:
        """With the inverse of 0 taken as 0, inversion distributes over products."""

        def inverse(value: Term) -> Term:
            return t.node("div", (_REAL_ONE, t.to_real(value)), None, "Real")

        polynomial = self._polynomial(term)
        if len(polynomial) != 1:
            return {(inverse(self.normal_form(term)),): 1}
        ((monomial, scale),) = polynomial.items()
        return {_monomial(tuple(map(inverse, monomial))): 1 / Fraction(scale)}

    def _sum(self, index: Term, size: Term, body: Polynomial, axis: int | None) -> Polynomial:
        if len(body) != 1:
            self.laws.add("sum-distributes")
        parts = []
        for monomial, scale in body.items():
            varying = tuple(atom for atom in monomial if atom.uses(index))
            fixed = tuple(atom for atom in monomial if not atom.uses(index))
            if fixed or scale != 1:
                self.laws.add("sum-scales")
            parts.append(_times({fixed: scale}, self._monomial_sum(index, size, varying, axis)))
        return _plus(*parts)

    def _monomial_sum(self, index: Term, size: Term, atoms: Monomial, axis: int | None) -> Polynomial:
        if not atoms:
            self.laws.add("sum-constant")
            return self._polynomial(t.maximum(size, t.ZERO))
        atom = atoms[0]
        if len(atoms) == 1 and atom.op == "read" and atom.data == LENGTH:
            whole, parts, device = atom.args
            if device is index and parts is size and not whole.uses(index):
                self.laws.add("chunks-cover")
                return self._polynomial(whole)
        if len(atoms) == 1 and _may_swap("sum", atom, index, axis):
            inner = t.fresh_index()
            body = self._polynomial(t.body_at(atom, inner))
            sunk = self._sum(index, size, body, axis)
            if _worth_swapping(sunk, atom, axis):
                self.laws.add("sum-fubini")
                return self._resummed(inner, atom, sunk)
        return {(_sum_atom(index, size, atoms, axis),): 1}

    def _resummed(self, index: Term, folded: Term, body: Polynomial) -> Polynomial:
        """Puts a sum back around what sank through it, without sinking that one in turn."""
        parts = []
        for monomial, scale in body.items():
            varying = tuple(atom for atom in monomial if atom.uses(index))
            fixed = tuple(atom for atom in monomial if not atom.uses(index))
            atom = _sum_atom(index, folded.args[1], varying, folded.data[1])
            parts.append({_monomial((*fixed, atom)): scale})
        return _plus(*parts)

    def _product(self, index: Term, size: Term, body: Term, axis: int | None) -> Polynomial:
        def of(part: Term) -> Polynomial:
            return self._product(index, size, part, axis)

        if body.op == "const" and body.data in (0, 1):
            self.laws.add("prod-constant")
            return {(): 1} if body.data else self._polynomial(t.ite(t.lt(t.ZERO, size), t.ZERO, t.ONE))
        if body.op == "real":
            return of(body.args[0])
        if body.op == "mul":
            self.laws.add("prod-distributes")
            return _times(of(body.args[0]), of(t.product(body.args[1:])))
        if body.op == "ite" and not body.args[0].uses(index):
            self.laws.add("prod-congruence")
            condition, a, b = body.args
            sides = ((condition, a), (t.not_(condition), b))
            return _plus(*(_when(c, of(value)) for c, value in sides))
        if _may_swap("prod", body, index, axis) and (body.data[1] is None or body.data[1] < axis):
            self.laws.add("prod-fubini")
            inner = t.fresh_index()
            sunk = of(t.body_at(body, inner))
            if len(sunk) == 1:
                return self._product(
                    inner, body.args[1], _monomial_term(*next(iter(sunk.items()))), body.data[1]
                )
        return {(t.fold("prod", index, size, body, axis),): 1}


def _may_swap(kind: str, inner: Term, index: Term, axis: int | None) -> bool:
    """Whether a fold over devices may sink through `inner`, whose range must not depend on the device."""
    return (
        axis is not None and _is_fold(inner, kind) and inner.data[1] != axis and not inner.args[1].uses(index)
    )


def _worth_swapping(sunk: Polynomial, inner: Term, axis: int | None) -> bool:
    """Two sums over devices that would end up adjacent keep the order of their mesh axes."""
    if inner.data[1] is None or axis is None or inner.data[1] < axis or len(sunk) != 1:
        return True
    (monomial,) = sunk
    return not (len(monomial) == 1 and _is_fold(monomial[0], "sum") and monomial[0].data[1] == axis)


@lru_cache(maxsize=1024)
def normal_form(term: Term) -> tuple[Term, tuple[str, ...]]:
    """An equal term, and the laws that make it equal. Raises `TooManyMonomials`."""
    normalizer = Normalizer()
    return normalizer.normal_form(term), ("ring", *sorted(normalizer.laws))
