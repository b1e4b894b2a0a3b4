"""Proves a claim at index level, for all sizes: each goal goes to Z3 with more facts until it falls."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from verispmd.core import terms as t
from verispmd.core.errors import IllFormed, Unsupported
from verispmd.core.result import Obligation, Proof
from verispmd.core.symbolic import Unfollowable
from verispmd.core.terms import Term
from verispmd.semantics.call import Call
from verispmd.semantics.definedness import defined
from verispmd.solver import engine
from verispmd.solver.formulas import discharge
from verispmd.solver.goals import Case, Goal, Unprovable, cases, everywhere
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
    for goal in goals:
        if together is None or goal not in plain:
            yield _prove_goal(case, goal, thorough)


def _looks_plain(goal: Goal) -> bool:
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
        if goal.sides and not goal.conclusion.mentions_infinity:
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
    knowledge = _start(case, [goal])
    count = 0
    for effort in _efforts(knowledge, case, goal, thorough):
        if len(knowledge.facts) > count or effort > engine.QUICK:
            count = len(knowledge.facts)
            if (obligation := discharge(knowledge, goal.title, effort)) is not None:
                return obligation
    raise Unprovable(f"Z3 could not show that {goal.title}")


def _efforts(knowledge: Knowledge, case: Case, goal: Goal, thorough: bool) -> Iterator[int]:
    """Adds facts step by step, and yields the effort to spend on each query."""
    if goal.sides and _looks_plain(goal) and not goal.conclusion.mentions_infinity:
        for side in map(lower, goal.sides):
            split = case.partition.split_sums(side) if side is lower(goal.sides[1]) else side
            if side.sort != "Bool":
                for fact in knowledge.normalized(split):
                    knowledge.add(fact)
        yield engine.QUICK
    knowledge.instantiate()
    yield engine.QUICK
    knowledge.go_nonlinear()
    for output in case.outputs:
        knowledge.add(Fact(lower(everywhere(output, defined(output.term))), remark="the op is defined"))
    knowledge.instantiate()
    yield engine.QUICK
    if not thorough:
        return
    for step in (knowledge.compare_folds, knowledge.bound_sums, knowledge.compare_folds):
        if len(knowledge.facts) < MAX_FACTS:
            step()
            knowledge.instantiate()
            yield engine.QUICK
    yield engine.THOROUGH
