"""The work of one child process: asks a rule about some calls, and has what it answers judged."""

from __future__ import annotations

import functools
import itertools
import math
import random
import sys
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from verispmd.calls import instances
from verispmd.calls.patterns import MESH_SYMBOLS, CallPattern
from verispmd.calls.sizes import conjuncts
from verispmd.core import terms as t
from verispmd.core.claim import Claim, Extent
from verispmd.rules.answers import layouts_of, signature_for
from verispmd.rules.rule import Rule
from verispmd.run.pool import progress
from verispmd.semantics.lookup import find_op
from verispmd.verify.asking import SECONDS_PER_CALL, Refusal, silenced
from verispmd.verify.examination import Examination
from verispmd.verify.paths.executor import RulePath, given_call
from verispmd.verify.paths.exploration import Exploration, Outcome
from verispmd.verify.paths.groups import Group, grouped, members
from verispmd.verify.paths.proving import AnswerProver

FIRST_PASS: float = 20_000  # the cases of one group that are run before the others have had their turn
_GLANCE, _PATTERNS_AT_A_GLANCE = 500, 2
_SPOT_CHECKS = 16


class Task(NamedTuple):
    """Patterns with the same ranks. Unless it says how to treat many cases, such a task is put off."""

    family: list[CallPattern]
    cases: int | None = None  # about how many there are, once it has been put off
    sample: int | None = None  # about how many of those to run, if not all

    @property
    def description(self) -> str:
        ranks = ", ".join(str(len(x.shape)) for x in self.family[0].claim.inputs)
        return f"about {self.sample:,} of {self.cases:,} cases at ranks {ranks}"


def _states_of_chance() -> tuple[object, ...]:
    """Those of the global generators of Python, NumPy and, if it is loaded, PyTorch."""
    _, words, *position = np.random.get_state()
    torch = sys.modules.get("torch")
    return random.getstate(), list(words), position, torch and torch.get_rng_state().tolist()


class FamilyProof:
    def __init__(self, examination: Examination, rule: Rule, strict: bool = False) -> None:
        self.prover = AnswerProver(examination, rule, strict)
        self.rule, self.op, self.found = rule, find_op(rule.op), self.prover.found
        self._asker, bounds = examination.asker, examination.options.bounds
        self.bounds = replace(bounds, co_shard=rule.co_shard or bounds.co_shard)
        self._turns = instances.around(examination.adapter.turns(examination.subject))
        self.watcher: Callable[[Exploration, RulePath], None] | None = None

    def _groups(self, patterns: Iterable[CallPattern]) -> list[Group]:
        return grouped(patterns, signature_for(self.rule, self.op))

    def _exploration(self, group: Group, mesh: Sequence[Extent]) -> Exploration:
        exploration = Exploration(self.rule, group, mesh, self.bounds.co_shard)
        if self.watcher is not None:
            exploration.executor.watcher = functools.partial(self.watcher, exploration)
        return exploration

    def _explorations(self, groups: Sequence[Group], limit: float) -> dict[Exploration, int | None]:
        """For each group and mesh: what was found, and about how many cases there are if not all were run."""
        meshes = [MESH_SYMBOLS[:axes] for axes in range(1, self.bounds.max_mesh_axes + 1)]
        explorations = [self._exploration(group, mesh) for mesh in meshes for group in groups]
        chance = _states_of_chance()
        with silenced():
            found = {exploration: exploration.exhaust(limit) for exploration in explorations}
        if _states_of_chance() != chance:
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
        explorations = self._explorations(groups, limit)
        unfinished = {exploration: cases for exploration, cases in explorations.items() if cases is not None}
        total = sum(unfinished.values())
        glance = task.cases is None and total > 0
        with silenced():
            for exploration, cases in unfinished.items():
                exploration.sample((task.sample or _GLANCE) * cases // total + 1)
        for _, same_mesh in itertools.groupby(explorations, key=lambda exploration: len(exploration.mesh)):
            if not self.found.failures:
                self._settle(list(same_mesh), glance)
        if total and not glance and task.sample is None:
            self.found.doubts.append("its tests of sizes fork into too many paths")
        return task._replace(cases=total) if glance else None

    def claims_on(self, family: Sequence[CallPattern]) -> list[Claim]:
        """What the rule answers, each under the conditions of a call that it gives that answer to."""
        claims: dict[Hashable, Claim] = {}
        for exploration in self._explorations(self._groups(family), FIRST_PASS):
            for answer, cases, number in exploration.answers():
                key = (exploration.group.patterns[number].meaning, answer, len(exploration.mesh))
                if key not in claims and (call := next(exploration.calls(cases, number), None)):
                    claim = call.with_layouts(*answer)
                    needs = self.rule.requires(claim) if self.rule.requires else ()
                    if t.FALSE not in (assume := conjuncts([*claim.assume, *needs])):
                        claims[key] = replace(claim, assume=assume)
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
        return self.prover.proofs.proves_all(pattern, claims)

    def _settle(self, explorations: Sequence[Exploration], glance: bool) -> None:
        self.found.runs += sum(exploration.runs for exploration in explorations)
        open_cases = [why for exploration in explorations for why in self.prover.follow_up(exploration)]
        self.prover.prove(explorations, _PATTERNS_AT_A_GLANCE if glance else None)
        if self.found.failures or glance:
            return
        if why := next(iter(open_cases), None) or self._spot_check(explorations):
            self.found.doubts.insert(0, f"the rule cannot be followed for all sizes: {why}")
            self.found.followed = False

    def _spot_check(self, explorations: Sequence[Exploration]) -> str | None:
        """Some tests of a size leave no trace, such as `type(n) is int`, so real sizes must agree."""
        generator = random.Random(0)
        for exploration in generator.choices(explorations, k=_SPOT_CHECKS):
            with silenced():
                expected, case = exploration.probe()
            number = generator.choice(list(members(case.patterns)))
            call = given_call(exploration.group, number, case, exploration.mesh, self.rule.split)
            for choices in (instances.SMALL, instances.LARGE, *([turn] for turn in self._turns[::4])):
                values = next(instances.values_from(call, generator.sample(choices, len(choices))), None)
                if values is not None and self._differs(call.at(values), expected):
                    if self.prover.confirms(call.at(values)):
                        self.found.failures[-1] = self.found.failures[-1]._replace(is_smallest=False)
                    return "it answers real sizes otherwise than the symbols that stand for them"
        return None

    def _differs(self, given: Claim, expected: Sequence[Outcome]) -> bool:
        if self.prover.examination.search.call_of(given) is None:
            return False
        if requires := self.rule.requires:
            expected = [
                x for x in expected if type(x) is not tuple or t.FALSE not in requires(given.with_layouts(*x))
            ]
        progress("", SECONDS_PER_CALL)
        reply = self._asker.ask_here(given)
        progress()
        return expected != (
            [] if isinstance(reply, Refusal) else [layouts_of(answer.claim) for answer in reply]
        )
