"""The work of one child process: asks a rule about some calls, and proves or breaks what it answers."""

from __future__ import annotations

import functools
import hashlib
import random
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from verispmd import solver
from verispmd.core import terms as t
from verispmd.core.claim import Claim
from verispmd.core.errors import Rejected, Unsupported
from verispmd.core.result import Obligation, Proof, Result
from verispmd.rules import instances
from verispmd.rules.asking import Layouts, claims_made, layouts_of, output_tensors, signature_of
from verispmd.rules.bounds import Bounds
from verispmd.rules.faults import fault_on
from verispmd.rules.groups import Group, grouped, members
from verispmd.rules.patterns import MESH_SYMBOLS, CallPattern
from verispmd.rules.rule import Rule
from verispmd.rules.sizes import feasible, solve
from verispmd.rules.survey import Survey, silenced
from verispmd.rules.walking import SECONDS_PER_CALL, Case, Lost, Raised
from verispmd.run import cache
from verispmd.run.pool import progress
from verispmd.semantics.op import Op

FIRST_PASS = 20_000  # the cases of one group that are run before the others have had their turn
_ENOUGH_FAULTS = 4  # to choose the smallest from
_ENOUGH_DOUBTS = 2  # after which claims are only tested
_SPOT_CHECKS = 24
_RUNS_WITHOUT_SYMBOLS = 20_000


class Deferred(NamedTuple):
    """A group with too many cases for the first pass."""

    group: Group
    mesh_axes: int
    cases: int  # an estimate
    sample: int | None = None  # how many to run, if not all

    @property
    def description(self) -> str:
        ranks = ", ".join(str(len(shape)) for shape in self.group.shapes)
        return (
            f"{self.sample:,} of about {self.cases:,} cases at ranks {ranks} on a {self.mesh_axes}-axis mesh"
        )


@dataclass
class Findings:
    faults: list[Result] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    deferred: list[Deferred] = field(default_factory=list)
    runs: int = 0
    claims: int = 0
    obligations: dict[Obligation, None] = field(default_factory=dict)

    def add(self, other: Findings) -> None:
        self.faults += other.faults
        self.doubts += other.doubts
        self.deferred += other.deferred
        self.runs += other.runs
        self.claims += other.claims
        self.obligations |= other.obligations


def stated(rule: Rule, pattern: CallPattern, answer: Layouts, mesh_axes: int) -> Claim:
    """What an answer claims of all the pattern's sizes."""
    return replace(pattern.claim.with_layouts(*answer), mesh=MESH_SYMBOLS[:mesh_axes], split=rule.split)


@dataclass
class Inquiry:
    rule: Rule
    op: Op
    bounds: Bounds
    keep_proofs: bool = False
    watcher: Callable[[Survey, Case], None] | None = None
    found: Findings = field(default_factory=Findings)
    _general: dict[Hashable, bool] = field(default_factory=dict)

    def groups(self, patterns: Iterable[CallPattern], concrete: bool = False) -> list[Group]:
        rule = self.rule
        with_outputs = rule.reverse or rule.accepted is not None
        signature = signature_of(self.op, rule.accepted or rule.function, with_outputs)
        return grouped(patterns, signature, with_outputs, concrete)

    def survey(self, group: Group, mesh: Sequence[int | t.Term]) -> Survey:
        survey = Survey(self.rule, group, mesh, self.rule.co_shard or self.bounds.co_shard)
        if self.watcher is not None:
            survey.walk.watcher = functools.partial(self.watcher, survey)
        return survey

    def first_pass(self, family: Sequence[CallPattern]) -> Findings:
        groups = self.groups(pattern for pattern in family if not self._is_vouched_for(pattern))
        for mesh_axes in range(1, self.bounds.max_mesh_axes + 1):
            surveys = [self.survey(group, MESH_SYMBOLS[:mesh_axes]) for group in groups]
            with silenced():
                for survey in surveys:
                    if (cases := survey.exhaust(FIRST_PASS)) is not None:
                        survey.sample(FIRST_PASS // 40)
                        self.found.deferred.append(Deferred(survey.group, mesh_axes, cases))
            self._judge(surveys)
            if self.found.faults:
                break
        return self.found

    def second_pass(self, deferred: Deferred) -> Findings:
        survey = self.survey(deferred.group, MESH_SYMBOLS[: deferred.mesh_axes])
        with silenced():
            if deferred.sample is not None:
                survey.sample(deferred.sample)
            elif survey.exhaust(float("inf") if self.bounds.exhaustive else 20 * deferred.cases) is not None:
                self.found.doubts.append("its tests of sizes fork into too many paths")
        self._judge([survey])
        return self.found

    def claims_on(self, family: Sequence[CallPattern]) -> list[Claim]:
        """What the rule answers, with the conditions under which it first does."""
        claims: dict[Hashable, Claim] = {}
        for group in self.groups(family):
            for mesh_axes in range(1, self.bounds.max_mesh_axes + 1):
                survey = self.survey(group, MESH_SYMBOLS[:mesh_axes])
                with silenced():
                    survey.exhaust(FIRST_PASS)
                progress()
                for answer, cases in survey.cases.items():
                    if isinstance(answer, Raised | Lost):
                        continue
                    for number in members(functools.reduce(int.__or__, (case.patterns for case in cases))):
                        key = (group.patterns[number].meaning, answer, mesh_axes)
                        if key not in claims and (
                            call := next(self._calls(survey, cases, 1 << number), None)
                        ):
                            claims[key] = call.with_layouts(*answer)
        return list(claims.values())

    def _is_vouched_for(self, pattern: CallPattern) -> bool:
        """Whether the claims that imply all of the rule's answers to the pattern are proved."""
        if self.rule.answers is None:
            return False
        progress("", SECONDS_PER_CALL)
        try:
            claims = list(self.rule.answers(pattern, replace(self.bounds, co_shard=self._co_shard)))
        except (MemoryError, KeyboardInterrupt):
            raise
        except BaseException:
            return False
        progress()
        keys = ((pattern.meaning, c.inputs, c.outputs, c.mesh, c.split, c.assume) for c in claims)
        return all(self._holds(key, lambda c=c: c, True) for key, c in zip(keys, claims, strict=True))  # type: ignore[misc]

    @property
    def _co_shard(self) -> bool:
        return self.rule.co_shard or self.bounds.co_shard

    def _holds(self, key: Hashable, claim: Callable[[], Claim], thorough: bool = False) -> bool:
        if (known := self._general.get(key)) is None:
            known = self._general[key] = self._counts(solver.prove(claim(), thorough))
        return known

    def _counts(self, proof: Proof | None) -> bool:
        if proof is not None:
            self.found.claims += 1
            if self.keep_proofs:
                self.found.obligations |= dict.fromkeys(proof.obligations)
        return proof is not None

    def _judge(self, surveys: Sequence[Survey]) -> None:
        progress()
        self.found.runs += sum(survey.runs for survey in surveys)
        lost = [why for survey in surveys for why in self._follow_up_failures(survey)]
        self.found.add(self._proofs(surveys))
        if surveys and not self.found.faults:
            lost = lost or list(self._spot_check(surveys))
        if lost and not self.found.faults:
            self.found.doubts.insert(0, f"the rule cannot be followed for all sizes: {lost[0]}")
            self._search_without_symbols(surveys)

    def _calls(self, survey: Survey, cases: Iterable[Case], only: int = -1) -> Iterator[Claim]:
        """The calls that can really be made."""
        for case in cases:
            for pattern in members(case.patterns & only):
                call = instances.given_call(survey.group, pattern, case, survey.mesh, self.rule.split)
                if t.FALSE not in call.assume and feasible(call.assume):
                    yield call

    def _confirm(self, call: Claim | None) -> bool:
        fault = call and fault_on(self.rule, call)
        if fault is not None:
            self.found.faults.append(fault)
        return fault is not None

    def _follow_up_failures(self, survey: Survey) -> Iterator[str]:
        """Tries the calls that raised or gave nonsense without symbols, and tells why others were lost."""
        for outcome, cases in survey.cases.items():
            if isinstance(outcome, Raised | Lost) and len(self.found.faults) < _ENOUGH_FAULTS:
                calls = [call for call, _ in zip(self._calls(survey, cases), range(3), strict=False)]
                if calls and isinstance(outcome, Lost):
                    yield outcome.why
                elif calls and not any(self._confirm(instances.smallest(call)) for call in calls):
                    yield f"on symbolic sizes it ends in {outcome.kind}, which no call that was tried confirms"

    def _proofs(self, surveys: Sequence[Survey]) -> Findings:
        """The claims are remembered as a whole, since a file for each would cost more than its proof."""

        def prove_all() -> tuple[int, tuple[Obligation, ...], bool]:
            inner = replace(self, found=Findings(faults=self.found.faults, doubts=self.found.doubts))
            before = len(self.found.faults), len(self.found.doubts)
            for survey in surveys:
                for answer, cases in survey.cases.items():
                    if not isinstance(answer, Raised | Lost):
                        inner._prove_answer(survey, answer, cases)
            clean = before == (len(self.found.faults), len(self.found.doubts)) == (0, 0)
            return inner.found.claims, tuple(inner.found.obligations), clean

        key = ("answers", self.rule.split, self.keep_proofs, _digest(surveys) if cache.enabled() else None)
        claims, obligations, _ = cache.remember(key, prove_all, op=self.op.name, keep=lambda done: done[2])
        return Findings(claims=claims, obligations=dict.fromkeys(obligations))

    def _prove_answer(self, survey: Survey, answer: Layouts, cases: Sequence[Case]) -> None:
        """Most answers hold whatever the rule found out about the sizes, and are then proved once."""
        mesh_axes = len(survey.mesh)
        for number in members(functools.reduce(int.__or__, (case.patterns for case in cases))):
            if len(self.found.faults) >= _ENOUGH_FAULTS:
                return
            pattern = survey.group.patterns[number]
            claim = functools.partial(stated, self.rule, pattern, answer, mesh_axes)
            if not self._holds((pattern.meaning, answer, mesh_axes), claim):
                for call in self._calls(survey, cases, 1 << number):
                    key = (pattern.meaning, answer, mesh_axes, call.assume)
                    if key not in self._general:
                        self._general[key] = self._decide(call, answer)
                    if not self._general[key]:
                        break

    def _decide(self, call: Claim, answer: Layouts) -> bool:
        """Whether an answer is proved under the conditions of the call."""
        for values, rest in solve(call.assume):
            given = replace(call.at(values), assume=rest)
            claim = given.with_layouts(*answer)
            if self.found.faults or len(self.found.doubts) >= _ENOUGH_DOUBTS:
                if not solver.breaks(claim):
                    return False
            elif claim.symbols and self._counts(solver.prove(claim, thorough=False)):
                continue
            result = cache.decide(claim, conditions=False)
            if result.verdict == "proved" and self._counts(result.proof):
                continue
            if result.verdict != "refuted" and self._counts(solver.prove(claim)):
                continue  # no sizes meet its conditions
            if result.verdict != "refuted" or not self._confirm(_at_the_sizes_of(result, given)):
                why = (
                    result.message if result.verdict != "refuted" else "the rule does not repeat this answer"
                )
                self.found.doubts.append(f"{described(claim)} was not decided: {why}")
            return False
        return True

    def _spot_check(self, surveys: Sequence[Survey]) -> Iterator[str]:
        """Some tests of a size leave no trace, such as `type(n) is int`. Real sizes must get the same answers."""
        generator = random.Random(0)
        for survey in generator.choices(surveys, k=_SPOT_CHECKS):
            with silenced():
                expected, case = survey.probe()
            pattern = generator.choice(list(members(case.patterns)))
            call = instances.given_call(survey.group, pattern, case, survey.mesh, self.rule.split)
            for choices in (instances.SMALL, instances.LARGE):
                values = next(instances.values_from(call, generator.sample(choices, len(choices))), None)
                if values is not None and self._answers(call.at(values)) not in (expected, None):
                    if not self._confirm(call.at(values)):
                        yield "it answers real sizes otherwise than symbols that stand for them"
                    return

    def _answers(self, given: Claim) -> list[object] | None:
        try:
            outputs = output_tensors(given)
        except (Rejected, Unsupported):
            return None
        progress("", SECONDS_PER_CALL)
        try:
            with silenced():
                return [layouts_of(claim) for claim in claims_made(self.rule, given, outputs)]
        except (Exception, SystemExit):
            return []
        finally:
            progress()

    def _search_without_symbols(self, surveys: Sequence[Survey]) -> None:
        """Looks for a fault at a few small sizes. Finding none proves nothing."""
        patterns = [pattern for survey in surveys for pattern in survey.group.patterns]
        mesh = surveys[0].mesh
        tries = [
            (pattern, values)
            for pattern in random.Random(0).sample(patterns, min(len(patterns), 60))
            for values in instances.values_from(replace(pattern.claim, mesh=mesh), instances.SMALL)
        ]
        for pattern, values in sorted(tries, key=lambda pair: sum(map(abs, pair[1].values()))):
            call = replace(pattern.claim, mesh=mesh).at(values)
            try:
                instance = CallPattern(call, tuple(output_tensors(call)))
            except (Rejected, Unsupported):
                continue
            survey = self.survey(self.groups([instance], concrete=True)[0], call.mesh)
            survey.walk.eager = True
            with silenced():
                if survey.exhaust(_RUNS_WITHOUT_SYMBOLS / len(tries)) is not None:
                    survey.sample(_RUNS_WITHOUT_SYMBOLS // len(tries) + 1)
            progress()
            for outcome, cases in survey.cases.items():
                if not isinstance(outcome, Raised | Lost):
                    claim = functools.partial(stated, self.rule, pattern, outcome, len(mesh))
                    if self._holds((pattern.meaning, outcome, len(mesh)), claim):
                        continue
                if self._confirm(next(self._calls(survey, cases), None)):
                    return


def _at_the_sizes_of(refuted: Result, given: Claim) -> Claim | None:
    if refuted.counterexample is None:
        return instances.smallest(given)
    return refuted.counterexample.claim.with_layouts(*layouts_of(given))


def described(claim: Claim) -> str:
    shapes = ", ".join(f"{x.dtype}{list(x.shape)}" for x in claim.inputs)
    where = f" where {t.and_(*claim.assume)}" if claim.assume else ""
    return f"{claim.equation} on {shapes}{where}"


def _digest(surveys: Sequence[Survey]) -> str:
    """Equal for two lists of surveys only if they make the same claims."""
    text = functools.lru_cache(maxsize=None)(repr)
    digest = hashlib.sha256()
    for survey in surveys:
        patterns = [(pattern.claim.key, text(pattern.apart)) for pattern in survey.group.patterns]
        answers = [
            (text(outcome), [(hex(case.patterns), text(case.conditions), case.shardings) for case in cases])
            for outcome, cases in survey.cases.items()
        ]
        digest.update(repr((survey.mesh, patterns, answers)).encode())
    return digest.hexdigest()
