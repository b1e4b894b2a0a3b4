"""Proves the answers that a rule gave on its paths, and follows up those that fail."""

from __future__ import annotations

import itertools
import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace

from verispmd import solver
from verispmd.calls import instances
from verispmd.calls.sizes import Solution, feasible, solve, with_multiples
from verispmd.core import terms as t
from verispmd.core.claim import Claim, amended, leaves, placed_tensors
from verispmd.core.layout import Layout
from verispmd.core.result import Proof
from verispmd.core.splits import conditions_on
from verispmd.core.terms import Term
from verispmd.formats.claim_text import call_text
from verispmd.rules.answers import Layouts, layouts_of
from verispmd.rules.rule import Rule
from verispmd.run import cache
from verispmd.verify.causes import Failure
from verispmd.verify.examination import Examination
from verispmd.verify.paths.executor import Lost, Raised, RulePath
from verispmd.verify.paths.exploration import Exploration
from verispmd.verify.pattern_proofs import PatternProofs, ProofCount, ranks_of, without_lone_axes

_ENOUGH_FAULTS = 4  # to choose the smallest from
_ENOUGH_DOUBTS = 2  # after which claims are only tested


@dataclass
class Tally:
    """What became of the paths of some calls."""

    failures: list[Failure] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    runs: int = 0
    proofs: ProofCount = field(default_factory=ProofCount)
    followed: bool = True  # no test of a size was seen to escape the symbols
    shards: bool = False  # some answer is not all replicas

    def add(self, other: Tally) -> None:
        self.failures += other.failures
        self.doubts += other.doubts
        self.followed &= other.followed
        self.shards |= other.shards
        self.runs += other.runs
        self.proofs.add(other.proofs)


class AnswerProver:
    """If `strict`, it only proves, and doubts an answer that meets the rule's split on one device alone."""

    def __init__(self, examination: Examination, rule: Rule, strict: bool = False) -> None:
        self.examination, self.rule, self.strict = examination, rule, strict
        self.proofs = PatternProofs(rule.split, examination.options.keep_proofs)
        self.found = Tally(proofs=self.proofs.count)
        self._proved: dict[Hashable, bool] = {}

    def confirms(self, call: Claim | None) -> bool:
        """Whether a call without symbols refutes the rule."""
        failure = None if call is None else self.examination.confirmed_failure(call)
        if failure is not None:
            self.found.failures.append(failure._replace(is_smallest=True))
        return failure is not None

    def follow_up(self, exploration: Exploration) -> list[str]:
        """Repeats without symbols the calls that raised or gave nonsense, and tells why any stay open."""
        reasons = []
        for outcome, cases in exploration.cases.items():
            if isinstance(outcome, Raised | Lost) and len(self.found.failures) < _ENOUGH_FAULTS:
                calls = list(itertools.islice(exploration.calls(cases), 3))
                if calls and isinstance(outcome, Lost):
                    reasons.append(outcome.why)
                elif calls and not any(self.confirms(instances.smallest(call)) for call in calls):
                    reasons.append(
                        f"on symbols it ends in {outcome[0]}, which no call at real sizes confirms"
                    )
        return reasons

    def prove(self, explorations: Sequence[Exploration], patterns: int | None = None) -> None:
        """Their answers, to the first few `patterns` of each group or to all."""
        found = self.found
        for exploration in explorations:
            for answer, cases, number in exploration.answers():
                found.shards = found.shards or any(x and not _is_replicated(x) for x in leaves(answer))
                if not self._has_enough() and number < (patterns or math.inf):
                    self._prove_answer(exploration, answer, cases, number)

    def _prove_answer(
        self, exploration: Exploration, answer: Layouts, cases: Sequence[RulePath], number: int
    ) -> None:
        pattern, mesh_axes = exploration.group.patterns[number], len(exploration.mesh)
        holds = self.proofs.always_holds(pattern, answer, mesh_axes)
        if holds and not self.strict:
            return
        answered = amended(pattern.claim, mesh=exploration.mesh).with_layouts(*answer)
        tensors = placed_tensors(answered, pattern.outputs)
        # The claim assumes these anyway. Solved, they show an axis that can only have one device.
        implied = list(conditions_on(tensors, exploration.mesh, self.rule.split))
        alone = {t.eq(t.lift(size), t.ONE) for size in exploration.mesh}
        on_inputs = list(conditions_on(tensors[: len(answered.inputs)], exploration.mesh, self.rule.split))
        implied = on_inputs if alone & {*implied} - {*on_inputs} else implied
        required = list(self.rule.requires(answered)) if self.rule.requires else []
        lone = alone.intersection([*implied, *required])
        if self.strict and lone and any(lone - set(call.assume) for call in exploration.calls(cases, number)):
            self.found.doubts.append("it shards a dim of size 1")
        if holds:
            return
        for call in exploration.calls(cases, number):
            key = (pattern.meaning, answer, mesh_axes, call.assume)
            if key not in self._proved:
                known = [*_telling(call, implied, on_inputs), *required]
                solutions = (x for x in solve([*call.assume, *known]) if not known or feasible(x.rest))
                solved = (replace(call.at(values), assume=rest) for values, rest in solutions)
                self._proved[key] = all(
                    self._is_covered(exploration, number, given, answer) or self._decide(given, answer)
                    for given in solved
                )
            if self._has_enough():
                return

    def _has_enough(self) -> bool:
        return len(self.found.failures) >= _ENOUGH_FAULTS or (self.strict and bool(self.found.doubts))

    def _is_covered(self, exploration: Exploration, number: int, given: Claim, answer: Layouts) -> bool:
        """A test such as `n == 1` may lead to a call that another pattern has too, with an easier proof."""
        if 1 in given.mesh:
            pattern = exploration.group.patterns[number]
            answer = without_lone_axes(answer, ranks_of(pattern), given.mesh)
            if self.proofs.always_holds(pattern, answer, len(exploration.mesh)):
                return True
        others = (p for p in exploration.group.patterns if instances.is_instance(given, p.claim))
        return any(self.proofs.always_holds(other, answer, len(exploration.mesh)) for other in others)

    def _decide(self, given: Claim, answer: Layouts) -> bool:
        """Whether an answer is proved under the conditions of the call that it was given to."""
        claim = given.with_layouts(*answer)
        if self.strict:
            proof = None if self.found.doubts else _quick_proof(claim) or solver.prove(claim)
            if not (self.proofs.counts(proof) or self.found.doubts):
                self.found.doubts.append(f"its answer {_described(claim)} was not proved")
            return proof is not None
        if self.found.failures or len(self.found.doubts) >= _ENOUGH_DOUBTS:
            if not solver.breaks(claim):
                return False
        elif self.proofs.counts(_quick_proof(claim)):
            return True
        result = cache.decide(claim, conditions=False)
        if result.verdict == "refuted":
            example = result.counterexample
            shown = example.claim.with_layouts(*layouts_of(given)) if example else None
            # Where the sizes are too large for the solver to show any, they are found here.
            others = (instance(given) for instance in (instances.smallest, instances.unremarkable))
            if not (self.confirms(shown) or any(map(self.confirms, others))):
                self.found.doubts.append(
                    f"it answers {_described(claim)}, but not at the sizes that break that"
                )
            return False
        # A claim whose conditions no sizes meet is an error to `decide`, and needs only its proof here.
        if self.proofs.counts(result.proof or solver.prove(claim)):
            return True
        if not self.confirms(instances.unremarkable(given)):
            self.found.doubts.append(f"its answer {_described(claim)} was not decided: {result.message}")
        return False


def _telling(call: Claim, on_all: list[Term], on_inputs: list[Term]) -> list[Term]:
    """A split's conditions on all tensors, unless those on the outputs leave an axis only one device."""

    def is_cramped(axis: Term) -> bool:
        rooms = (solver.leaves_room(call, [*call.assume, *known], axis) for known in (on_all, on_inputs))
        return not next(rooms) and next(rooms)

    has_more = {*on_all} != {*on_inputs}
    return on_inputs if has_more and any(is_cramped(t.lift(size)) for size in call.mesh) else on_all


def _is_replicated(layout: Layout) -> bool:
    return not layout.partial and set(layout.placements or layout.dims_mapping or ()) <= {"R", -1}


def _quick_proof(claim: Claim) -> Proof | None:
    values = with_multiples(Solution({}, claim.assume), [t.lift(size) for size in claim.mesh]).values
    products = claim.at(values) if values else claim
    proof = solver.prove(claim, thorough=False)
    return proof or (None if products is claim else solver.prove(products, thorough=False))


def _described(claim: Claim) -> str:
    where = f" where {t.and_(*claim.assume)}" if claim.assume else ""
    return f"{claim.equation} on {call_text(claim)}{where}"
