"""Audits the rules of a framework, each in a child process, and orders what comes of them."""

from __future__ import annotations

import functools
import gc
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from verispmd.core.errors import InputError, suggestion
from verispmd.core.result import Result
from verispmd.frameworks.adapter import Framework, Subject, load_framework
from verispmd.frameworks.examination import Scope
from verispmd.frameworks.summary import FIRST_IN_REPORT, rank_in_report
from verispmd.frameworks.verdicts import audit_subject, not_reached
from verispmd.run import cache
from verispmd.run.pool import WorkerFailure, map_ordered

_STEP_SECONDS = 120


@dataclass
class _Work:
    """A forked child inherits the loaded framework, and a worker on another machine loads its own."""

    name: str
    rules: tuple[str, ...]
    scope: Scope

    @functools.cached_property
    def framework(self) -> Framework:
        return load_framework(self.name, self.rules)

    def __reduce__(self) -> tuple[object, ...]:
        return _Work, (self.name, self.rules, self.scope)

    def __call__(self, subject: Subject) -> list[Result]:
        compute = functools.partial(audit_subject, self.framework, subject, self.scope)
        if self.framework.build is None:
            return compute()
        return cache.remember(("audit", self.framework.build, subject, self.scope), compute, op=subject.op)


def audit(
    framework: str,
    ops: Sequence[str] | None = None,
    *,
    rules: Sequence[str] = (),
    exhaustive: bool = False,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Iterator[Result]:
    """A result for each distinct finding, wrong results first, and one for each rule without any.

    `rules` are files or modules that register further rules; without `ops`, only those are audited. Each
    rule's results are stored once it is done, so an audit that was interrupted goes on from there.
    """
    work = _Work(framework, tuple(rules), Scope(exhaustive, seed))
    subjects = _subjects(work.framework, ops)
    gc.freeze()  # or each child's collector walks, and so copies, the whole of the framework
    timeout = None if exhaustive else _STEP_SECONDS
    outcomes = map_ordered(work, subjects, jobs=jobs, scheduler=scheduler, timeout=timeout)
    held_back: list[Result] = []
    try:
        for subject, outcome in zip(subjects, outcomes, strict=True):
            for result in _results(subject, outcome):
                if rank_in_report(result) == FIRST_IN_REPORT:
                    yield result
                else:
                    held_back.append(result)
    except KeyboardInterrupt:
        yield from sorted(held_back, key=rank_in_report)
        raise
    yield from sorted(held_back, key=rank_in_report)


def _subjects(framework: Framework, ops: Sequence[str] | None) -> list[Subject]:
    if ops is None:
        return framework.subjects()
    chosen: dict[Subject, None] = {}
    for name in [ops] if isinstance(ops, str) else ops:
        if not (found := framework.subjects(name)):
            hint = suggestion(_short(name), {_short(subject.op) for subject in framework.subjects()})
            raise InputError(f"{framework.name} {framework.version} has no rule for {name[:80]!r}{hint}")
        chosen |= dict.fromkeys(found)
    return list(chosen)


def _short(op: str) -> str:
    """Without its namespace and its overload."""
    return op.split(".")[min(1, op.count("."))]


def _results(subject: Subject, outcome: list[Result] | WorkerFailure) -> list[Result]:
    if isinstance(outcome, WorkerFailure):
        during = f" while {outcome.note}" if outcome.note else ""
        return [not_reached(subject, f"the audit {outcome.message}{during}")]
    return outcome
