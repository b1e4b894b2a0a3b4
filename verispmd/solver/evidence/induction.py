"""Proves statements about folds by induction in Z3, from nothing but the folds' recurrences."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from verispmd.core import terms as t
from verispmd.core.result import Obligation
from verispmd.core.terms import Term
from verispmd.kernel.facts import WITNESS, Fact, Law, N
from verispmd.solver.prover.smtlib import Writer, operands

_STEPS: dict[str, Callable[..., Term]] = {
    "sum": t.add,
    "prod": t.mul,
    "max": t.maximum,
    "min": t.minimum,
    "any": t.or_,
    "all": t.and_,
}
_EMPTY = {"sum": t.ZERO, "prod": t.ONE, "any": t.FALSE, "all": t.TRUE}


def recurrence(folded: Term) -> Term:
    """The definition of a fold: its value over nothing, and its last entry joined to the fold of the rest."""
    kind, (variable, size, body) = folded.data[0], folded.args
    last = t.sub(size, t.ONE)
    entry, rest = t.body_at(folded, last), t.node("fold", (variable, last, body), folded.data, folded.sort)
    if kind in _EMPTY:
        return t.eq(folded, t.ite(t.le(size, t.ZERO), _EMPTY[kind], _STEPS[kind](rest, entry)))
    return t.implies(
        t.lt(t.ZERO, size), t.eq(folded, t.ite(t.eq(size, t.ONE), entry, _STEPS[kind](rest, entry)))
    )


def _folds(roots: Sequence[Term]) -> list[Term]:
    found: dict[Term, None] = {}
    stack = list(roots)
    while stack:
        term = stack.pop()
        if term.op == "fold":
            found[term] = None
        stack += operands(term)
    return list(found)


def _query(law: Law, case: str, facts: list[Fact], goal: Term) -> Obligation:
    first = [recurrence(folded) for folded in _folds([goal])]
    seen = _folds([goal])
    second = [recurrence(folded) for folded in _folds(first) if folded not in seen]
    facts = [*facts, *(Fact(term, remark="recurrence") for term in (*first, *second))]
    query = Writer([*facts, Fact(t.not_(goal), remark="suppose that the law fails")]).query()
    return Obligation(f"{law.name}{case}", query, tuple(sorted({name for f in facts for name in f.laws})))


def obligations(law: Law) -> Iterator[Obligation]:
    """The queries that must be unsatisfiable for the law to hold."""
    statement, following = law.statement, t.var("next")
    if not statement.uses(N):
        yield _query(law, "", list(law.uses), statement)
        return
    base = [Fact(t.eq(N, t.ZERO)), *law.uses]
    yield _query(law, ", base", base, t.substitute(statement, {WITNESS: t.ZERO}))
    counted = Fact(t.and_(t.le(t.ZERO, N), t.eq(following, t.add(N, t.ONE))))
    hypothesis = Fact(statement, remark="induction hypothesis")
    # The witness for one more entry is the old one, or else that entry.
    goal = t.or_(*(t.substitute(statement, {N: following, WITNESS: w}) for w in (WITNESS, N)))
    yield _query(law, ", step", [counted, hypothesis, *law.uses], goal)
