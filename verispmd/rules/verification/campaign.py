"""Spreads the calls of one rule over child processes, the smallest first, until one refutes it."""

from __future__ import annotations

import base64
import contextlib
import functools
import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from verispmd.core.claim import Claim
from verispmd.core.result import Result
from verispmd.rules.bounds import Bounds
from verispmd.rules.enumeration.patterns import CallPattern
from verispmd.rules.rule import Rule
from verispmd.rules.verification import instances
from verispmd.rules.verification.faults import fault_on, is_legal, misbehaviour
from verispmd.rules.verification.groups import members
from verispmd.rules.verification.inquiry import Inquiry, Task
from verispmd.rules.verification.judging import Findings, Judge
from verispmd.rules.verification.survey import Survey
from verispmd.rules.verification.walking import SECONDS_PER_CALL, Case
from verispmd.run.pool import WorkerFailure, map_ordered, progress
from verispmd.semantics.op import Op

MAX_RUNS = 1_200_000  # for the tasks that were put off; what does not fit is sampled
_SAMPLED_RUNS = 100_000
_MAX_LOSSES = 2  # children that hang or die for no reason that can be shown


@dataclass
class Campaign:
    rule: Rule
    op: Op
    bounds: Bounds
    jobs: int | None
    keep_proofs: bool = False
    trusted: bool = False  # the rule is our own, and needs no child process
    report: Callable[[Findings], None] | None = None
    strict: bool = False  # only a proof is of use, and none that rests on an axis having one device

    def __post_init__(self) -> None:
        self.found = Findings()
        self.left_out: list[Task] = []
        self._put_off: list[Task] = []
        self._losses = 0

    def run(self, families: Iterable[list[CallPattern]]) -> Findings:
        if self._work_through(map(Task, families)):
            self._work_through(self._within_budget(self._put_off))
        return self.found

    def _within_budget(self, tasks: list[Task]) -> list[Task]:
        budget = MAX_RUNS
        whole: list[Task] = []
        for task in sorted(tasks, key=lambda task: task.cases or 0):
            budget -= task.cases or 0
            (whole if budget >= 0 or self.bounds.exhaustive else self.left_out).append(task)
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

        outcomes = map_ordered(self._inquire, noted(), jobs=self.jobs, trusted=self.trusted)
        for outcome in outcomes:
            task = sent.popleft()
            found, put_off = self._explained(outcome, task) if isinstance(outcome, WorkerFailure) else outcome
            self.found.add(found)
            self._put_off += [put_off] if put_off else []
            if self.report is not None:
                self.report(self.found)
            if self.found.faults or self._losses >= _MAX_LOSSES or (self.strict and self.found.doubts):
                return False
        return True

    def _inquire(
        self, task: Task, watcher: Callable[[Survey, Case], None] | None = None
    ) -> tuple[Findings, Task | None]:
        inquiry = Inquiry(self.rule, self.op, self.bounds, Judge(self.rule, self.keep_proofs, self.strict))
        inquiry.watcher = watcher
        put_off = inquiry.run(task)
        return inquiry.found, put_off

    def _explained(self, failure: WorkerFailure, task: Task) -> tuple[Findings, Task | None]:
        if failure.kind == "crashed" and (fault := self._crash_in(task)) is not None:
            return Findings(faults=[fault]), None
        self._losses += 1
        who = "proving it" if failure.kind == "raised" else "the rule"
        return Findings(doubts=[f"{who} {failure.message}"]), None

    def _crash_in(self, task: Task) -> Result | None:
        """Runs the task again, noting each call, and then makes the last one alone and without symbols."""
        last = in_child(functools.partial(self._inquire, task, self._note))
        if not isinstance(last, WorkerFailure) or not last.note:
            return None
        call: Claim | None = None
        with contextlib.suppress(ValueError, pickle.UnpicklingError, EOFError):  # the note may be cut short
            call = instances.smallest(pickle.loads(base64.b64decode(last.note)))
        if call is None or not is_legal(call):
            return None
        outcome = in_child(functools.partial(fault_on, self.rule, call))
        if not isinstance(outcome, WorkerFailure):
            return outcome if isinstance(outcome, Result) else None
        crashed = outcome.kind == "crashed"
        return misbehaviour(self.rule, call, "crashes", f"the rule {outcome.message}") if crashed else None

    def _note(self, survey: Survey, case: Case) -> None:
        call = instances.given_call(
            survey.group, next(members(case.patterns)), case, survey.mesh, self.rule.split
        )
        progress(base64.b64encode(pickle.dumps(call)).decode(), SECONDS_PER_CALL)


def in_child(work: Callable[[], Any]) -> Any:
    """What `work` gives, or a `WorkerFailure`."""
    (outcome,) = map_ordered(lambda _: work(), [None], jobs=1)
    return outcome
