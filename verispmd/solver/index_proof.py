"""Proves a claim at index level, for all sizes: each goal goes to Z3 with more facts until it falls."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence

from verispmd.core import terms as t
from verispmd.core.errors import IllFormed, Unsupported
from verispmd.core.result import Obligation, Proof
from verispmd.core.symbolic import Unfollowable
from verispmd.core.terms import Term
from verispmd.semantics.call import Call
from verispmd.semantics.definedness import defined, infinities
from verispmd.solver import engine
from verispmd.solver.device_induction import by_induction
from verispmd.solver.formulas import ask, discharge
from verispmd.solver.goals import Case, Goal, Unprovable, cases, everywhere, reads_input
from verispmd.solver.knowledge import MAX_FACTS, Knowledge, unsimplified
from verispmd.solver.lowering import lower
from verispmd.solver.smtlib import Fact
from verispmd.solver.sums import TooManyMonomials


def index_proof(call: Call, thorough: bool = True) -> Proof | str:
    """The proof, or what stood in its way."""
    obligations: list[Obligation] = []
    try:
        for case in cases(call):
            obligations += _prove_case(case, thorough)
    except (Unprovable, IllFormed, Unsupported, Unfollowable) as obstacle:
        return str(obstacle)
    except (TooManyMonomials, RecursionError):
        return "the formula is too large"
    return Proof("index", tuple(obligations)) if obligations else "the op accepts no such call"


def _prove_case(case: Case, thorough: bool) -> Iterator[Obligation]:
    """Goals that need no instances share one query, which is most of them."""
    goals = [goal for goal in case.goals if goal.sides or goal.conclusion is not t.TRUE]
    plain = [goal for goal in goals if _looks_plain(goal)]
    title = "; ".join(dict.fromkeys(goal.title for goal in plain))
    together = discharge(_start(case, plain), title, engine.QUICK) if plain or not goals else None
    if together is not None:
        yield together
    for goal in sorted(goals, key=lambda goal: reads_input(goal.conclusion)):
        if together is None or goal not in plain:
            yield from _prove_either_way(case, goal, thorough)


def _prove_either_way(case: Case, goal: Goal, thorough: bool) -> list[Obligation]:
    if goal.instead:
        with contextlib.suppress(Unprovable):
            return [_prove_goal(case, part, thorough) for part in goal.instead]
    try:
        return [_prove_goal(case, goal, thorough)]
    except Unprovable:
        if goal.sides and (parts := by_induction(goal)):
            with contextlib.suppress(Unprovable):
                return [_prove_goal(case, part, thorough=False) for part in parts]
        raise


def _looks_plain(goal: Goal) -> bool:
    if goal.instead:
        return False
    if goal.conclusion in goal.given or (goal.sides and goal.sides[0] is goal.sides[1]):
        return True
    return not any(p.op == "fold" and p.data[0] not in ("sum", "prod") for p in t.subterms(goal.conclusion))


def _start(case: Case, goals: Sequence[Goal]) -> Knowledge:
    knowledge = Knowledge(case.partition)
    for premise in case.premises:
        knowledge.add(Fact(lower(premise), remark="given"))
    failures = []
    for goal in goals:
        for index, size in goal.indices:
            knowledge.add_index(index, size)
        conclusion = lower(goal.conclusion)
        if goal.sides and not any(map(infinities, goal.sides)):
            conclusion = unsimplified("eq", *map(lower, goal.sides))
        if goal.sides and goal.sides[0] is not goal.sides[1]:
            for fact in _split_by_device(case, conclusion):
                knowledge.add(fact)
        failures.append(t.and_(*map(lower, goal.given), t.not_(conclusion)))
    knowledge.add(Fact(t.or_(*failures), remark="suppose that the claim fails"))
    return knowledge


def _split_by_device(case: Case, formula: Term) -> Iterator[Fact]:
    for part in t.subterms(formula, enter_folds=False):
        if (
            part.op == "fold"
            and part.data[0] != "row"
            and (split := case.partition.split_sums(part)) is not part
        ):
            yield Fact(t.eq(part, split), ("prod-partition" if part.data[0] == "prod" else "sum-partition",))


def _prove_goal(case: Case, goal: Goal, thorough: bool) -> Obligation:
    knowledge, count, answer = _start(case, [goal]), 0, "unknown"
    for _ in _steps(knowledge, case, goal, thorough):
        if len(knowledge.facts) > count:
            count = len(knowledge.facts)
            answer, obligation = ask(knowledge, goal.title, engine.QUICK)
            if answer == "unsat":
                return obligation
    if thorough and answer == "unknown" and (harder := discharge(knowledge, goal.title, engine.PATIENT)):
        return harder
    raise Unprovable(f"Z3 could not show that {goal.title}")


def _steps(knowledge: Knowledge, case: Case, goal: Goal, thorough: bool) -> Iterator[None]:
    """Adds facts, the cheapest and likeliest first, and pauses wherever Z3 should be asked."""
    if not reads_input(goal.conclusion):
        yield
        knowledge.widen("chunks")
        yield
        return
    if goal.sides and _looks_plain(goal) and not any(map(infinities, goal.sides)):
        local, whole = map(lower, goal.sides)
        for side in (local, case.partition.split_sums(whole)):
            for fact in knowledge.normalized(side) if side.sort != "Bool" else ():
                knowledge.add(fact)
        yield
    knowledge.instantiate()
    yield
    knowledge.widen("functions")
    for output in case.outputs:
        knowledge.add(Fact(lower(everywhere(output, defined(output.term))), remark="the op is defined"))
    knowledge.instantiate()
    yield
    if thorough:
        for step in (knowledge.compare_folds, knowledge.bound_sums, knowledge.compare_folds):
            if len(knowledge.facts) < MAX_FACTS:
                step()
                knowledge.instantiate()
                yield
        knowledge.widen("chunks")
        yield
