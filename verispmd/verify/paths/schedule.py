"""Spreads the calls of one rule over child processes, the smallest first, until one refutes it."""

from __future__ import annotations

import base64
import contextlib
import functools
import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from verispmd.calls import instances
from verispmd.calls.patterns import CallPattern
from verispmd.core.claim import Claim
from verispmd.rules.rule import Rule
from verispmd.run.pool import WorkerFailure, in_child, map_ordered, progress
from verispmd.verify.asking import SECONDS_PER_CALL
from verispmd.verify.causes import Failure
from verispmd.verify.examination import Examination
from verispmd.verify.paths.executor import RulePath, given_call
from verispmd.verify.paths.exploration import Exploration
from verispmd.verify.paths.family import FamilyProof, Task
from verispmd.verify.paths.groups import members
from verispmd.verify.paths.proving import Tally

MAX_RUNS = 1_200_000  # for the tasks that were put off; what does not fit is sampled
_SAMPLED_RUNS = 100_000
_MAX_LOSSES = 2  # children that hang or die for no reason that can be shown


@dataclass
class Schedule:
    examination: Examination
    rule: Rule
    report: Callable[[Tally], None] | None = None
    strict: bool = False  # only a proof is of use, and none that rests on an axis having one device

    def __post_init__(self) -> None:
        self.found = Tally()
        self.left_out: list[Task] = []
        self._put_off: list[Task] = []
        self._losses = 0

    def run(self, families: Iterable[list[CallPattern]]) -> Tally:
        if self._work_through(map(Task, families)):
            self._work_through(self._within_budget(self._put_off))
        return self.found

    def _within_budget(self, tasks: list[Task]) -> list[Task]:
        budget = MAX_RUNS
        whole: list[Task] = []
        for task in sorted(tasks, key=lambda task: task.cases or 0):
            budget -= task.cases or 0
            (whole if budget >= 0 or self.examination.options.bounds.exhaustive else self.left_out).append(
                task
            )
        share = _SAMPLED_RUNS // max(len(self.left_out), 1) + 1
        self.left_out = [task._replace(sample=share) for task in self.left_out]
        return whole + self.left_out

    def _work_through(self, tasks: Iterable[Task]) -> bool:
        """Whether there is any point in going on."""
        sent: deque[Task] = deque()

        def noted() -> Iterator[Task]:
            for task in tasks:
                sent.append(task)
                yield task

        jobs, trusted = self.examination.options.jobs, not self.examination.adapter.may_crash
        outcomes = map_ordered(self._prove, noted(), jobs=jobs, trusted=trusted)
        for outcome in outcomes:
            task = sent.popleft()
            found, put_off = self._explained(outcome, task) if isinstance(outcome, WorkerFailure) else outcome
            self.found.add(found)
            self._put_off += [put_off] if put_off else []
            if self.report is not None:
                self.report(self.found)
            if self.found.failures or self._losses >= _MAX_LOSSES or (self.strict and self.found.doubts):
                return False
        return True

    def _prove(
        self, task: Task, watcher: Callable[[Exploration, RulePath], None] | None = None
    ) -> tuple[Tally, Task | None]:
        proof = FamilyProof(self.examination, self.rule, self.strict)
        proof.watcher = watcher
        put_off = proof.run(task)
        return proof.found, put_off

    def _explained(self, failure: WorkerFailure, task: Task) -> tuple[Tally, Task | None]:
        if failure.kind == "crashed" and (crash := self._crash_in(task)) is not None:
            return Tally(failures=[crash]), None
        self._losses += 1
        who = "proving it" if failure.kind == "raised" else "the rule"
        return Tally(doubts=[f"{who} {failure.message}"]), None

    def _crash_in(self, task: Task) -> Failure | None:
        """Runs the task again, noting each call, and then makes the last one alone and without symbols."""
        last = in_child(functools.partial(self._prove, task, self._note))
        if not isinstance(last, WorkerFailure) or not last.note:
            return None
        call: Claim | None = None
        with contextlib.suppress(ValueError, pickle.UnpicklingError, EOFError):  # the note may be cut short
            call = instances.smallest(pickle.loads(base64.b64decode(last.note)))
        failure = None if call is None else self.examination.confirmed_failure(call)
        return failure and failure._replace(is_smallest=True)

    def _note(self, exploration: Exploration, case: RulePath) -> None:
        call = given_call(
            exploration.group, next(members(case.patterns)), case, exploration.mesh, self.rule.split
        )
        progress(base64.b64encode(pickle.dumps(call)).decode(), SECONDS_PER_CALL)
