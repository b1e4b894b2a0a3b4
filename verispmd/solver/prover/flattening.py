"""Undoes the `i // n` and `i % n` that a reshape leaves, by the laws on ranges and flattened folds."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache

from verispmd.core import terms as t
from verispmd.core.terms import Term
from verispmd.semantics.op import Traced
from verispmd.semantics.tensor import Tensor, axis_variables
from verispmd.symbolic.numbers import term_of

Ranges = Mapping[Term, Term]  # each index with the size that it lies below
_DIVISIONS = ("floordiv", "mod")


class Unflattener:
    """Notes in `laws` each law that it has applied."""

    def __init__(self) -> None:
        self.laws: set[str] = set()

    def traced(self, traced: Traced) -> Traced:
        """The same outputs, at every index that they have."""
        return traced._replace(outputs=tuple(None if y is None else self._tensor(y) for y in traced.outputs))

    def _tensor(self, y: Tensor) -> Tensor:
        if not _divides(y.term):
            return y
        ranges = dict(zip(axis_variables(y.ndim), map(term_of, y.shape), strict=True))
        return Tensor(y.shape, y.dtype, self._plain(y.term, ranges, {}))

    def _plain(self, term: Term, ranges: Ranges, done: dict[Term, Term]) -> Term:
        if term not in done:
            if not _divides(term):
                done[term] = term
            elif term.op == "fold":
                index = t.fresh_index()
                done[term] = self._fold(term, index, self._plain(term.args[1], ranges, done), ranges, done)
            else:
                rebuilt = t.rebuild(term, tuple([self._plain(arg, ranges, done) for arg in term.args]))
                done[term] = self._in_range(rebuilt, ranges) if rebuilt.sort == "Int" else rebuilt
        return done[term]

    def _in_range(self, term: Term, ranges: Ranges) -> Term:
        if term.op == "add":
            return t.total(self._in_range(part, ranges) for part in term.args)
        if term.op not in _DIVISIONS or not _lies_below(term.args[0], term.args[1], ranges):
            return term
        self.laws.add("index-range")
        return t.ZERO if term.op == "floordiv" else term.args[0]

    def _fold(self, folded: Term, index: Term, size: Term, ranges: Ranges, done: dict[Term, Term]) -> Term:
        kind, axis = folded.data
        body = self._plain(t.body_at(folded, index), {**ranges, index: size}, done)
        if kind in ("sum", "prod") and axis is None and (split := _rows_and_columns(index, size, body)):
            self.laws.add(f"{kind}-flatten")
            row, column = t.fresh_index(), t.fresh_index()
            entry = t.substitute(body, {index: t.add(t.mul(row, split[1]), column)})
            return self._plain(
                t.fold(kind, row, split[0], t.fold(kind, column, split[1], entry)), ranges, done
            )
        return t.fold(kind, index, size, body, axis)


@lru_cache(maxsize=1 << 14)
def _divides(term: Term) -> bool:
    return (term.op in _DIVISIONS and term.sort == "Int") or any(map(_divides, term.args))


def _is_natural(term: Term) -> bool:
    return term.low is not None and term.low >= 0


def _lies_below(index: Term, size: Term, ranges: Ranges) -> bool:
    """For an index that rises with its variables, and is below the size where all are at their last."""
    monomials = t.polynomial(index)
    atoms = {atom for monomial in monomials for atom in monomial}
    rises = all(scale > 0 for scale in monomials.values()) and all(map(_is_natural, atoms))
    if not rises or any(atom not in ranges and not ranges.keys().isdisjoint(atom.free) for atom in atoms):
        return False
    last = t.substitute(index, {atom: t.sub(ranges[atom], t.ONE) for atom in atoms if atom in ranges})
    return t.lt(last, size) is t.TRUE


def _rows_and_columns(index: Term, size: Term, body: Term) -> tuple[Term, Term] | None:
    """Two factors of a fold's size, if its entries divide the index by the second."""
    for part in t.subterms(body):
        if part.op in _DIVISIONS and part.args[0] is index and part.args[1] is not size:
            columns = part.args[1]
            rows = t.exact_quotient(size, columns)
            if rows is not None and _is_natural(rows) and _is_natural(columns) and not columns.uses(index):
                return rows, columns
    return None
