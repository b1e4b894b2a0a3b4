"""Proves the answers that surveys have collected, and follows up those that fail."""

from __future__ import annotations

import functools
import hashlib
import itertools
import math
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from verispmd import solver
from verispmd.core import terms as t
from verispmd.core.claim import Claim, amended
from verispmd.core.result import Obligation, Proof, Result
from verispmd.rules.enumeration.patterns import MESH_SYMBOLS, CallPattern
from verispmd.rules.rule import Rule
from verispmd.rules.sizes import multiples, solve
from verispmd.rules.verification import instances
from verispmd.rules.verification.asking import Layouts, laid_out, layouts_of
from verispmd.rules.verification.equivalence import ranks_of, up_to_renaming, without_lone_axes
from verispmd.rules.verification.faults import fault_on
from verispmd.rules.verification.given import conditions_on
from verispmd.rules.verification.survey import Survey
from verispmd.rules.verification.walking import Case, Lost, Raised
from verispmd.run import cache

_ENOUGH_FAULTS = 4  # to choose the smallest from
_ENOUGH_DOUBTS = 2  # after which claims are only tested


@dataclass
class Findings:
    faults: list[Result] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    runs: int = 0
    claims: int = 0
    obligations: dict[Obligation, None] = field(default_factory=dict)
    followed: bool = True  # no test of a size was seen to escape the symbols

    def add(self, other: Findings) -> None:
        self.faults += other.faults
        self.doubts += other.doubts
        self.followed &= other.followed
        self.runs += other.runs
        self.claims += other.claims
        self.obligations |= other.obligations


class Judge:
    """With `strict`, it only proves, and doubts an answer that meets the rule's split on one device alone."""

    def __init__(self, rule: Rule, keep_proofs: bool, strict: bool = False) -> None:
        self.rule, self.keep_proofs, self.strict = rule, keep_proofs, strict
        self.found = Findings()
        self._proved: dict[Hashable, bool] = {}
        self._holding: dict[Hashable, bool] = {}
        self._too_wide: set[Hashable] = set()

    def _counts(self, proof: Proof | None) -> bool:
        if proof is not None:
            self.found.claims += 1
            if self.keep_proofs:
                self.found.obligations |= dict.fromkeys(proof.obligations)
        return proof is not None

    def proves_all(self, pattern: CallPattern, claims: Iterable[Claim]) -> bool:
        """For claims that differ from the pattern's in layouts, mesh and conditions alone."""
        for claim in claims:
            key = _key(pattern, claim)
            if key not in self._proved:
                self._proved[key] = self._is_implied(pattern, claim) or self._counts(solver.prove(claim))
            if not self._proved[key]:
                return False
        return True

    def _is_implied(self, pattern: CallPattern, claim: Claim) -> bool:
        general = pattern.general
        if general is None or claim.assume != general.claim.assume:
            return False
        wider = replace(general.claim, mesh=claim.mesh, split=claim.split).with_layouts(*layouts_of(claim))
        # It often fails, as a rule may test the scalar, and the thorough attempt is then the costliest.
        key = _key(general, wider)
        if key not in self._proved and key not in self._too_wide:
            if self._counts(solver.prove(wider, thorough=False)):
                self._proved[key] = True
            else:
                self._too_wide.add(key)
        return self._proved.get(key, False)

    def always_holds(self, pattern: CallPattern, answer: Layouts, mesh_axes: int) -> bool:
        """Whether an answer is proved whatever the rule found out about the sizes, as most are."""
        key = (pattern.meaning, answer, mesh_axes)
        if (known := self._proved.get(key)) is None:
            known = pattern.general is not None and self.always_holds(pattern.general, answer, mesh_axes)
            columns = up_to_renaming(answer, ranks_of(pattern), mesh_axes)
            # An answer cannot hold unless its part on each axis does, and failed proofs are the slowest.
            doomed = any(self._holding.get((pattern.meaning, (column,))) is False for column in columns)
            if not (known := known or self._holding.get((pattern.meaning, columns), False)) and not doomed:
                claim = amended(pattern.claim, mesh=MESH_SYMBOLS[:mesh_axes], split=self.rule.split)
                known = self._counts(solver.prove(claim.with_layouts(*answer), thorough=False))
            self._holding[pattern.meaning, columns] = known
            self._proved[key] = known
        return known

    def confirms(self, call: Claim | None) -> bool:
        """Whether a call without symbols refutes the rule."""
        fault = None if call is None else fault_on(self.rule, call)
        if fault is not None:
            self.found.faults.append(fault)
        return fault is not None

    def follow_up(self, survey: Survey) -> list[str]:
        """Repeats without symbols the calls that raised or gave nonsense, and tells why any stay open."""
        reasons = []
        for outcome, cases in survey.cases.items():
            if isinstance(outcome, Raised | Lost) and len(self.found.faults) < _ENOUGH_FAULTS:
                calls = list(itertools.islice(survey.calls(cases), 3))
                if calls and isinstance(outcome, Lost):
                    reasons.append(outcome.why)
                elif calls and not any(self.confirms(instances.smallest(call)) for call in calls):
                    reasons.append(
                        f"on symbols it ends in {outcome[0]}, which no call at real sizes confirms"
                    )
        return reasons

    def prove(self, surveys: Sequence[Survey], patterns: int | None = None) -> None:
        """Their answers, to the first few `patterns` of each group or to all.

        The claims are remembered as a whole, since a file for each would cost more than its proof.
        """
        found = self.found

        def prove_all() -> tuple[int, tuple[Obligation, ...]]:
            self.found = Findings(found.faults, found.doubts)
            for survey in surveys:
                for answer, cases, number in survey.answers():
                    if not self._has_enough() and number < (patterns or math.inf):
                        self._prove_answer(survey, answer, cases, number)
            counted, self.found = self.found, found
            return counted.claims, tuple(counted.obligations)

        def all_were_proved(_: object) -> bool:
            return not (found.faults or found.doubts)

        if surveys:
            made = cache.enabled() and _digest(surveys)
            key = ("answers", made, self.rule.split, self.keep_proofs, self.strict, patterns)
            op = surveys[0].group.patterns[0].claim.op
            claims, obligations = cache.remember(key, prove_all, op=op, keep=all_were_proved)
            found.add(Findings(claims=claims, obligations=dict.fromkeys(obligations)))

    def _prove_answer(self, survey: Survey, answer: Layouts, cases: Sequence[Case], number: int) -> None:
        pattern, mesh_axes = survey.group.patterns[number], len(survey.mesh)
        holds = self.always_holds(pattern, answer, mesh_axes)
        if holds and not self.strict:
            return
        tensors = laid_out((*pattern.claim.inputs, *pattern.outputs), (*answer[0], *answer[1]))
        # The claim assumes these anyway. Solved, they show an axis that can only have one device.
        implied = list(conditions_on(tensors, survey.mesh, self.rule.split))
        lone = {t.eq(t.lift(size), t.ONE) for size in survey.mesh}.intersection(implied)
        if self.strict and lone and any(lone - set(call.assume) for call in survey.calls(cases, number)):
            self.found.doubts.append("it shards a dim of size 1")
        if holds:
            return
        for call in survey.calls(cases, number):
            key = (pattern.meaning, answer, mesh_axes, call.assume)
            if key not in self._proved:
                solved = (
                    replace(call.at(values), assume=rest) for values, rest in solve([*call.assume, *implied])
                )
                self._proved[key] = all(
                    self._is_covered(survey, number, given, answer) or self._decide(given, answer)
                    for given in solved
                )
            if self._has_enough():
                return

    def _has_enough(self) -> bool:
        return len(self.found.faults) >= _ENOUGH_FAULTS or (self.strict and bool(self.found.doubts))

    def _is_covered(self, survey: Survey, number: int, given: Claim, answer: Layouts) -> bool:
        """A test such as `n == 1` may lead to a call that another pattern has too, with an easier proof."""
        if 1 in given.mesh:
            pattern = survey.group.patterns[number]
            answer = without_lone_axes(answer, ranks_of(pattern), given.mesh)
            if self.always_holds(pattern, answer, len(survey.mesh)):
                return True
        others = (p for p in survey.group.patterns if instances.is_instance(given, p.claim))
        return any(self.always_holds(other, answer, len(survey.mesh)) for other in others)

    def _decide(self, given: Claim, answer: Layouts) -> bool:
        """Whether an answer is proved under the conditions of the call that it was given to."""
        claim = given.with_layouts(*answer)
        if self.strict:
            proof = None if self.found.doubts else _quick_proof(claim) or solver.prove(claim)
            if not (self._counts(proof) or self.found.doubts):
                self.found.doubts.append(f"its answer {_described(claim)} was not proved")
            return proof is not None
        if self.found.faults or len(self.found.doubts) >= _ENOUGH_DOUBTS:
            if not solver.breaks(claim):
                return False
        elif self._counts(_quick_proof(claim)):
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
        if self._counts(result.proof or solver.prove(claim)):
            return True
        if not self.confirms(instances.unremarkable(given)):
            self.found.doubts.append(f"its answer {_described(claim)} was not decided: {result.message}")
        return False


def _quick_proof(claim: Claim) -> Proof | None:
    proof = solver.prove(claim, thorough=False)
    if proof is None and (values := multiples(claim.assume)) and not values.keys() & set(claim.mesh):
        return solver.prove(claim.at(values), thorough=False)
    return proof


def _key(pattern: CallPattern, claim: Claim) -> Hashable:
    return pattern.meaning, claim.inputs, claim.outputs, claim.mesh, claim.split, claim.assume


def _described(claim: Claim) -> str:
    shapes = ", ".join(f"{x.dtype}{list(x.shape)}" for x in claim.inputs)
    where = f" where {t.and_(*claim.assume)}" if claim.assume else ""
    return f"{claim.equation} on {shapes}{where}"


def _digest(surveys: Sequence[Survey]) -> str:
    """Equal for two lists of surveys only if they make the same claims."""
    text = functools.cache(repr)
    digest = hashlib.sha256()
    for survey in surveys:
        patterns = [(pattern.claim.key, text(pattern.apart)) for pattern in survey.group.patterns]
        answers = [
            (text(outcome), [(hex(case.patterns), text(case.conditions), case.shardings) for case in cases])
            for outcome, cases in survey.cases.items()
        ]
        digest.update(repr((survey.mesh, patterns, answers)).encode())
    return digest.hexdigest()
