"""Proves a claim at index level, for all sizes: each goal goes to Z3 with more facts until it falls."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from functools import lru_cache

from verispmd.core import terms as t
from verispmd.core.errors import IllFormed, Unsupported
from verispmd.core.result import Obligation, Proof
from verispmd.core.terms import Term
from verispmd.kernel.facts import Fact
from verispmd.kernel.lowering import lower
from verispmd.semantics.call import Call
from verispmd.semantics.definedness import defined, infinities
from verispmd.solver.prover import engine
from verispmd.solver.prover.device_induction import by_induction
from verispmd.solver.prover.flattening import Unflattener
from verispmd.solver.prover.formulas import ask, discharge
from verispmd.solver.prover.geometry import Geometry
from verispmd.solver.prover.goals import Branch, Goal, Rewrite, Unprovable, cases, everywhere, reads_input
from verispmd.solver.prover.knowledge import MAX_FACTS, Knowledge, unsimplified
from verispmd.solver.prover.normal_form import by_normal_form
from verispmd.solver.prover.partition import Partition
from verispmd.solver.prover.scalar_goals import as_scalars
from verispmd.solver.prover.sums import TooManyMonomials
from verispmd.symbolic.paths import Unfollowable

_SUPPOSITION = "suppose that the claim fails"


def index_proof(call: Call, thorough: bool = True, brief: bool = False) -> Proof | str:
    """The proof, or what stood in its way. A `brief` one does not write out a term that equals itself."""
    unflattener = Unflattener()
    proof = _proof(call, unflattener.traced, thorough, brief)
    if not unflattener.laws:
        return proof
    if not isinstance(proof, Proof):
        return _proof(call, lambda traced: traced, thorough, brief)
    cited = (o._replace(laws=tuple(sorted({*o.laws, *unflattener.laws}))) for o in proof.obligations)
    return Proof("index", tuple(cited), proof.caveats)


def _proof(call: Call, rewrite: Rewrite, thorough: bool, brief: bool) -> Proof | str:
    obligations: list[Obligation] = []
    caveats: dict[str, None] = {}
    try:
        for case in cases(call, rewrite):
            obligations += _prove_case(case, thorough, brief)
            caveats |= dict.fromkeys(case.caveats)
    except (Unprovable, IllFormed, Unsupported, Unfollowable) as obstacle:
        return str(obstacle)
    except (TooManyMonomials, RecursionError):
        return "the formula is too large"
    return (
        Proof("index", tuple(obligations), tuple(caveats)) if obligations else "the op accepts no such call"
    )


def prove_branch(branch: Branch) -> list[Obligation]:
    """For goals that come from no claim. Raises `Unprovable`."""
    try:
        return list(_prove_case(branch, thorough=True, brief=True))
    except (TooManyMonomials, RecursionError):
        raise Unprovable("the formula is too large") from None


def _prove_case(case: Branch, thorough: bool, brief: bool) -> Iterator[Obligation]:
    evident = [goal for goal in case.goals if _is_evident(goal)]
    others = [goal for goal in case.goals if goal.conclusion is not t.TRUE and not _is_evident(goal)]
    of_values = [goal for goal in others if reads_input(goal.conclusion)]
    of_sizes = [goal for goal in others if not reads_input(goal.conclusion)]
    if evident or not others:
        yield _prove_reflexivity() if brief else _prove_evident(evident)
    title = "; ".join(dict.fromkeys(goal.title for goal in of_sizes))
    if len(of_sizes) > 1 and (together := discharge(_start(case, of_sizes), title, engine.QUICK)):
        yield together
    else:
        yield from (_prove_goal(case, goal, thorough) for goal in of_sizes)
    mesh = tuple(case.partition.geometry.mesh)
    for goal in of_values:
        scalar = None if goal.instead else as_scalars(goal)
        yield from (scalar and _prove_scalar(scalar, mesh)) or _prove_either_way(case, goal, thorough)


def _is_evident(goal: Goal) -> bool:
    """Whether it only equates terms with themselves, or repeats what is given."""
    if goal.sides:
        return goal.sides[0] is goal.sides[1]
    parts = goal.conclusion.args if goal.conclusion.op == "and" else (goal.conclusion,)
    same = all(part.op == "eq" and part.args[0] is part.args[1] for part in parts)
    return same or (goal.conclusion is not t.TRUE and goal.conclusion in goal.given)


def _prove_evident(goals: Sequence[Goal]) -> Obligation:
    """Most goals on shards are of this kind. Z3 needs no facts for them, so they share one small query."""
    failures = (
        t.and_(lower(g.conclusion) if g.conclusion in g.given and not g.sides else t.TRUE, _failure(g))
        for g in goals
    )
    knowledge = Knowledge()
    knowledge.add(Fact(t.or_(*failures), remark=_SUPPOSITION), scan=False)
    obligation = discharge(knowledge, "; ".join(dict.fromkeys(goal.title for goal in goals)), engine.PATIENT)
    if obligation is None:
        raise Unprovable("the formula is too large")
    return obligation


@lru_cache(maxsize=1)
def _prove_reflexivity() -> Obligation:
    term = t.var("term", "Real")
    return _prove_evident([Goal("the local and the global term are the same", (), t.TRUE, (), (term, term))])


@lru_cache(maxsize=4096)
def _prove_scalar(goal: Goal, mesh: tuple[Term, ...]) -> list[Obligation] | None:
    geometry = Geometry(mesh, "any")
    try:
        return _prove_either_way(Branch(Partition(geometry, {}), geometry.premises, (), []), goal, False)
    except Unprovable:
        return None


def _prove_either_way(case: Branch, goal: Goal, thorough: bool) -> list[Obligation]:
    if goal.instead:
        with contextlib.suppress(Unprovable):
            return [_prove_goal(case, part, thorough) for part in goal.instead]
    try:
        return [_prove_goal(case, goal, thorough)]
    except Unprovable:
        if (obligations := by_normal_form(case, goal, thorough)) is not None:
            return obligations
        if goal.sides and (parts := by_induction(goal)):
            with contextlib.suppress(Unprovable):
                return [_prove_goal(case, part, thorough=False) for part in parts]
        raise


def _failure(goal: Goal) -> Term:
    if goal.sides and not any(map(infinities, goal.sides)):
        return t.not_(unsimplified("eq", *map(lower, goal.sides)))
    return t.not_(lower(goal.conclusion))


def _start(case: Branch, goals: Sequence[Goal]) -> Knowledge:
    knowledge = Knowledge(case.partition)
    for premise in case.premises:
        knowledge.add(Fact(lower(premise), remark="given"))
    for goal in goals:
        for index, size in goal.indices:
            knowledge.add_index(index, size)
        for fact in _split_by_device(case, _failure(goal)) if goal.sides else ():
            knowledge.add(fact)
    failures = (t.and_(*map(lower, goal.given), _failure(goal)) for goal in goals)
    knowledge.add(Fact(t.or_(*failures), remark=_SUPPOSITION))
    return knowledge


def _split_by_device(case: Branch, formula: Term) -> Iterator[Fact]:
    for part in t.subterms(formula, enter_folds=False):
        if (
            part.op == "fold"
            and part.data[0] != "row"
            and (split := case.partition.split_sums(part)) is not part
        ):
            yield Fact(t.eq(part, split), ("prod-partition" if part.data[0] == "prod" else "sum-partition",))


def _prove_goal(case: Branch, goal: Goal, thorough: bool) -> Obligation:
    knowledge, count = _start(case, [goal]), 0
    undecided: list[Obligation] = []
    for _ in _steps(knowledge, case, goal, thorough):
        if len(knowledge.facts) > count:
            count = len(knowledge.facts)
            answer, obligation = ask(knowledge, goal.title, engine.QUICK)
            if answer == "unsat":
                return obligation
            undecided = [*undecided, obligation] if answer == "unknown" else []
    for obligation in undecided[:3] if thorough else ():
        if engine.check(obligation.smtlib, engine.PATIENT) == "unsat":
            return obligation
    raise Unprovable(f"Z3 could not show that {goal.title}")


def _steps(knowledge: Knowledge, case: Branch, goal: Goal, thorough: bool) -> Iterator[None]:
    """Adds facts, the cheapest and likeliest first, and pauses wherever Z3 should be asked."""
    if not reads_input(goal.conclusion):
        yield
        knowledge.widen("chunks")
        yield
        return
    folds = {part.data[0] for part in t.subterms(goal.conclusion) if part.op == "fold"}
    if goal.sides and folds & {"sum", "prod"} and not any(map(infinities, goal.sides)):
        yield
        # Z3 could not multiply out the two sides itself.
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
