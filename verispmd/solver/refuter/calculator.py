"""Computes a closed term whose folds are too long to run entry by entry.

Where a fold only compares its index with constants, it has a few runs of equal entries, and each run is
taken at once, exactly. Any other long fold runs in floats.
"""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import Any

from verispmd.core import terms as t
from verispmd.core.terms import Term
from verispmd.semantics.evaluate import Evaluator, TooLarge
from verispmd.semantics.numbers import FLOATS, FRACTIONS, Array, Floats
from verispmd.semantics.opaque import Unspecified

_MAX_RUNS = 20_000
_SHORT = 16
_LARGEST_POWER = 200


class Calculator:
    """Raises `TooLarge` where it would take too long, and `Unspecified` at a free choice of the kernel."""

    def __init__(self) -> None:
        self._runs_left = _MAX_RUNS
        self._done: dict[Term, Term] = {}
        self._values: dict[Term, Array] = {}

    def value(self, term: Term) -> Array:
        """An array of one trial."""
        if term not in self._values:
            self._values[term] = _run(self._collapsed(term), FRACTIONS)
        return self._values[term]

    def _collapsed(self, term: Term) -> Term:
        """The term with its folds written out by runs or computed, where they can be."""
        if not term.height:
            return term
        if term not in self._done:
            runs = self._fold(term) if term.op == "fold" and term.data[0] != "row" else None
            self._done[term] = runs or t.rebuild(term, tuple(map(self._collapsed, term.args)))
        return self._done[term]

    def _fold(self, folded: Term) -> Term | None:
        if t.variables(folded.args[1]) or (folded.free and folded.data[0] == "prod"):
            return None
        kind, size = folded.data[0], int(self.value(folded.args[1])[0])
        edges = _edges(folded, size)
        if edges is None and folded.free:
            return None
        if edges is None and size > _SHORT:
            inner = t.rebuild(folded, tuple(map(self._collapsed, folded.args)))
            return _constant(_run(inner, FLOATS)[0])
        edges = range(size + 1) if edges is None else edges
        self._runs_left -= len(edges)
        if self._runs_left < 0:
            raise TooLarge
        runs = [(b - a, self._collapsed(t.body_at(folded, t.const(a)))) for a, b in itertools.pairwise(edges)]
        if kind == "sum":
            return t.total(t.mul(t.const(count), entry) for count, entry in runs)
        if kind == "prod":
            return t.product(_power(self.value(entry)[0], count) for count, entry in runs)
        return t.joined(kind, list(dict.fromkeys(entry for _, entry in runs)))


def _run(term: Term, numbers: Floats) -> Array:
    evaluator = Evaluator({}, 1, numbers)
    value = evaluator.scalar(term)
    if evaluator.unspecified[0]:
        raise Unspecified
    return value


def _constant(value: Any) -> Term:
    return t.const(value.item() if hasattr(value, "item") else value)


def _power(base: Any, count: int) -> Term:
    if count > _LARGEST_POWER and abs(base) not in (0, 1):
        raise TooLarge
    return t.const(_constant(base).data ** count) if t.is_finite_const(_constant(base)) else t.UNDEFINED


def _edges(folded: Term, size: int) -> Sequence[int] | None:
    """Where the runs of equal entries begin and end, if the index is only compared with constants."""
    variable, edges = folded.args[0], {0, max(size, 0)}
    stack, seen = [folded.args[2]], set()
    while stack:
        term = stack.pop()
        if term is variable:
            return None
        if term in seen or not term.uses(variable):
            continue
        seen.add(term)
        compares = term.op in ("le", "eq") and term.args[0].sort == "Int"
        gap = t.polynomial(t.sub(*term.args)) if compares else {}
        if (variable,) in gap and set(gap) <= {(variable,), ()}:
            crossing = -gap.get((), 0) // gap[(variable,)]
            edges.update(edge for edge in (crossing, crossing + 1) if 0 < edge < size)
        else:
            stack += term.args
    return sorted(edges)
