"""The work of one child process: asks a rule about some calls, and has what it answers judged."""

from __future__ import annotations

import functools
import itertools
import math
import random
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from verispmd.core.claim import Claim, Extent
from verispmd.core.errors import Rejected, Unsupported
from verispmd.rules.bounds import Bounds
from verispmd.rules.enumeration.patterns import MESH_SYMBOLS, CallPattern
from verispmd.rules.rule import Rule
from verispmd.rules.verification import instances
from verispmd.rules.verification.asking import claims_made, layouts_of, output_tensors, signature_for
from verispmd.rules.verification.groups import Group, grouped, members
from verispmd.rules.verification.judging import Judge
from verispmd.rules.verification.own_code import sizes_in
from verispmd.rules.verification.shrinking import shrunk
from verispmd.rules.verification.survey import Survey, silenced
from verispmd.rules.verification.walking import SECONDS_PER_CALL, Case, Lost, Raised
from verispmd.run.pool import progress
from verispmd.semantics.op import Op

FIRST_PASS: float = 20_000  # the cases of one group that are run before the others have had their turn
_GLANCE, _PATTERNS_AT_A_GLANCE = 500, 2
_SPOT_CHECKS = 16
_PATTERNS_WITHOUT_SYMBOLS, _RUNS_WITHOUT_SYMBOLS = 40, 10_000
_LOW_RANKS = 3  # in total


class Task(NamedTuple):
    """Patterns with the same ranks. Unless it says how to treat many cases, such a task is put off."""

    family: list[CallPattern]
    cases: int | None = None  # about how many there are, once it has been put off
    sample: int | None = None  # about how many of those to run, if not all

    @property
    def description(self) -> str:
        ranks = ", ".join(str(len(x.shape)) for x in self.family[0].claim.inputs)
        return f"about {self.sample:,} of {self.cases:,} cases at ranks {ranks}"


class Inquiry:
    def __init__(self, rule: Rule, op: Op, bounds: Bounds, judge: Judge) -> None:
        self.rule, self.op, self.judge, self.found = rule, op, judge, judge.found
        self.bounds = replace(bounds, co_shard=rule.co_shard or bounds.co_shard)
        self._turns = instances.around(sizes_in(rule.accepted or rule.function))
        self.watcher: Callable[[Survey, Case], None] | None = None

    def _groups(self, patterns: Iterable[CallPattern], concrete: bool = False) -> list[Group]:
        return grouped(patterns, signature_for(self.rule, self.op), concrete)

    def _survey(self, group: Group, mesh: Sequence[Extent]) -> Survey:
        survey = Survey(self.rule, group, mesh, self.bounds.co_shard)
        if self.watcher is not None:
            survey.walk.watcher = functools.partial(self.watcher, survey)
        return survey

    def _surveys(self, groups: Sequence[Group], limit: float) -> dict[Survey, int | None]:
        """For each group and mesh: what was found, and about how many cases there are if not all were run."""
        meshes = [MESH_SYMBOLS[:axes] for axes in range(1, self.bounds.max_mesh_axes + 1)]
        surveys = [self._survey(group, mesh) for mesh in meshes for group in groups]
        chance = random.getstate()
        with silenced():
            found = {survey: survey.exhaust(limit) for survey in surveys}
        if random.getstate() != chance:
            self.found.doubts.append(
                "it draws random numbers, so one run does not tell what the next answers"
            )
        return found

    def run(self, task: Task) -> Task | None:
        """Gives the task back if it is put off. It has then only been glanced at."""
        groups = self._groups(pattern for pattern in task.family if not self._is_vouched_for(pattern))
        limit = FIRST_PASS
        if task.cases is not None and task.sample is None:
            limit = math.inf if self.bounds.exhaustive else 20 * task.cases
        surveys = self._surveys(groups, limit)
        unfinished = {survey: cases for survey, cases in surveys.items() if cases is not None}
        total = sum(unfinished.values())
        glance = task.cases is None and total > 0
        with silenced():
            for survey, cases in unfinished.items():
                survey.sample((task.sample or _GLANCE) * cases // total + 1)
        for _, same_mesh in itertools.groupby(surveys, key=lambda survey: len(survey.mesh)):
            if not self.found.faults:
                self._settle(list(same_mesh), glance)
        if total and not glance and task.sample is None:
            self.found.doubts.append("its tests of sizes fork into too many paths")
        return task._replace(cases=total) if glance else None

    def claims_on(self, family: Sequence[CallPattern]) -> list[Claim]:
        """What the rule answers, each under the conditions of a call that it gives that answer to."""
        claims: dict[Hashable, Claim] = {}
        for survey in self._surveys(self._groups(family), FIRST_PASS):
            for answer, cases, number in survey.answers():
                key = (survey.group.patterns[number].meaning, answer, len(survey.mesh))
                if key not in claims and (call := next(survey.calls(cases, number), None)):
                    claims[key] = call.with_layouts(*answer)
        return list(claims.values())

    def _is_vouched_for(self, pattern: CallPattern) -> bool:
        """Whether the claims that imply all of the rule's answers to the pattern are proved."""
        if self.rule.answers is None:
            return False
        progress("", SECONDS_PER_CALL)
        try:
            claims = list(self.rule.answers(pattern, self.bounds))
        except (MemoryError, KeyboardInterrupt):
            raise
        except BaseException:
            return False
        finally:
            progress()
        return self.judge.proves_all(pattern, claims)

    def _settle(self, surveys: Sequence[Survey], glance: bool) -> None:
        self.found.runs += sum(survey.runs for survey in surveys)
        open_cases = [why for survey in surveys for why in self.judge.follow_up(survey)]
        self.judge.prove(surveys, _PATTERNS_AT_A_GLANCE if glance else None)
        if self.found.faults or glance:
            return
        if why := next(iter(open_cases), None) or self._spot_check(surveys):
            self.found.doubts.insert(0, f"the rule cannot be followed for all sizes: {why}")
            self.found.followed = False
            for choices in (instances.SMALL, self._turns):
                if not self.found.faults:
                    self._search_without_symbols(surveys, choices)
            self.found.faults[:] = [shrunk(self.rule, fault) for fault in self.found.faults]

    def _spot_check(self, surveys: Sequence[Survey]) -> str | None:
        """Some tests of a size leave no trace, such as `type(n) is int`, so real sizes must agree."""
        generator = random.Random(0)
        for survey in generator.choices(surveys, k=_SPOT_CHECKS):
            with silenced():
                expected, case = survey.probe()
            number = generator.choice(list(members(case.patterns)))
            call = instances.given_call(survey.group, number, case, survey.mesh, self.rule.split)
            for choices in (instances.SMALL, instances.LARGE, *([turn] for turn in self._turns[::4])):
                values = next(instances.values_from(call, generator.sample(choices, len(choices))), None)
                if values is not None and self._answers(call.at(values)) not in (expected, None):
                    self.judge.confirms(call.at(values))
                    return "it answers real sizes otherwise than the symbols that stand for them"
        return None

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

    def _search_without_symbols(self, surveys: Sequence[Survey], choices: instances.Choices) -> None:
        """Looks for a fault at a few sizes. Finding none proves nothing."""
        patterns = [pattern for survey in surveys for pattern in survey.group.patterns]
        mesh = surveys[0].mesh
        # Most faults show at low ranks, and there are many more choices of high ones.
        share = 1 if sum(len(x.shape) for x in patterns[0].claim.inputs) <= _LOW_RANKS else 10
        count = min(len(patterns), _PATTERNS_WITHOUT_SYMBOLS // share)
        tries = [
            (pattern, values)
            for pattern in random.Random(0).sample(patterns, count)
            for values in instances.values_from(replace(pattern.claim, mesh=mesh), choices)
        ]
        for pattern, values in sorted(tries, key=lambda pair: sum(map(abs, pair[1].values()))):
            call = replace(pattern.claim, mesh=mesh).at(values)
            if self._fails_on(pattern, call, _RUNS_WITHOUT_SYMBOLS // share // len(tries) + 1):
                return

    def _fails_on(self, pattern: CallPattern, instance: Claim, runs: int) -> bool:
        try:
            (group,) = self._groups([CallPattern(instance, tuple(output_tensors(instance)))], concrete=True)
        except (Rejected, Unsupported):
            return False
        survey = self._survey(group, instance.mesh)
        survey.walk.eager = True
        with silenced():
            if survey.exhaust(runs) is not None:
                survey.sample(runs)
        return any(
            self.judge.confirms(next(survey.calls(cases), None))
            for outcome, cases in survey.cases.items()
            if isinstance(outcome, Raised)
            or not (
                isinstance(outcome, Lost) or self.judge.always_holds(pattern, outcome, len(instance.mesh))
            )
        )
