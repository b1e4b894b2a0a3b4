"""Proves a goal by bringing its two sides to one normal form, where Z3 alone finds no way."""

from __future__ import annotations

from collections.abc import Sequence

from verispmd.core import terms as t
from verispmd.core.result import Obligation
from verispmd.core.terms import Term
from verispmd.kernel.lowering import lower
from verispmd.kernel.ranges import Ranges
from verispmd.kernel.steps import Effort, Steps
from verispmd.solver.prover import engine
from verispmd.solver.prover.formulas import discharge, knowing
from verispmd.solver.prover.geometry import resolved
from verispmd.solver.prover.goals import Branch, Goal, reads_input

_QUICK, _THOROUGH = Effort(1000, 2, 1000), Effort(1000, 4, 30_000, asks_solver=True)


class Queries(dict[Obligation, None]):
    """What the kernel's steps have asked of Z3, and Z3 has shown."""

    def implies(self, premises: Sequence[Term], formula: Term) -> bool:
        knowledge = knowing([*premises, t.not_(formula)], "functions")
        obligation = discharge(knowledge, "what the normal forms leave open", engine.QUICK)
        self.update(dict.fromkeys(filter(None, [obligation])))
        return obligation is not None


def by_normal_form(case: Branch, goal: Goal, thorough: bool) -> list[Obligation] | None:
    """The first obligation has no query: it stands for the kernel's rewriting."""
    geometry, queries = case.partition.geometry, Queries()
    devices = {x: geometry.mesh[axis] for axis, x in geometry.device.items() if x.op == "var"}
    steps = Steps(Ranges(devices, {}), queries.implies)
    ranges = steps.ranges
    for index, size in (pair for pair in goal.indices if pair[0].op == "var" and pair[0] not in devices):
        ranges = ranges.over(((index, steps.naming.integer(resolved(lower(size)), ranges)),))
    if goal.sides:
        local, whole = map(resolved, goal.sides)
        holds = steps.agree(local, whole, ranges, _THOROUGH if thorough else _QUICK)
    else:
        premises = [x for x in case.premises if not reads_input(x)]
        holds = steps.open_part(resolved(goal.conclusion), ranges, premises) is t.TRUE
    return [Obligation(goal.title, "", tuple(sorted(steps.naming.laws))), *queries] if holds else None
