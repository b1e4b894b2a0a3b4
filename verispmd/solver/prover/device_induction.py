"""Turns an equation between folds over devices into an induction on their number.

This finds homomorphisms that no normal form has, such as |prod x| = prod |x|.
"""

from __future__ import annotations

from collections.abc import Callable

from verispmd.core import terms as t
from verispmd.core.terms import Term
from verispmd.kernel.lowering import lower
from verispmd.solver.prover.goals import Goal

_COUNT = t.var("!count", "Int", 1)


def _with_device_folds(term: Term, axis: int, change: Callable[[Term], Term]) -> Term:
    if term.op == "fold":
        return change(term) if term.data[1] == axis else term
    return (
        t.rebuild(term, tuple(_with_device_folds(arg, axis, change) for arg in term.args))
        if term.height
        else term
    )


def _over(folded: Term, count: Term) -> Term:
    return t.rebuild(folded, (folded.args[0], count, folded.args[2]))


def _over_one_more(folded: Term) -> Term:
    return t.joined(folded.data[0], [_over(folded, _COUNT), t.body_at(folded, _COUNT)])


def by_induction(goal: Goal) -> tuple[Goal, ...]:
    """A base and a step that show the equation for any number of devices, or nothing if it has no product."""
    equation = lower(goal.conclusion)
    folds = [part for part in t.subterms(equation, enter_folds=False) if part.op == "fold"]
    axis = next((folded.data[1] for folded in folds if folded.data[0] == "prod"), None)
    if axis is None or len({folded.args[1] for folded in folds if folded.data[1] == axis}) > 1:
        return ()
    base = _with_device_folds(equation, axis, lambda folded: _over(folded, t.ONE))
    hypothesis = _with_device_folds(equation, axis, lambda folded: _over(folded, _COUNT))
    step = _with_device_folds(equation, axis, _over_one_more)
    sides = (step.args[0], step.args[1]) if step.op == "eq" else None
    return (
        Goal(f"{goal.title}, on one device", goal.given, base, goal.indices),
        Goal(f"{goal.title}, on one more device", (*goal.given, hypothesis), step, goal.indices, sides),
    )
