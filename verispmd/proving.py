"""`prove` and `audit`: the rules that a user names, put through the engine."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from verispmd.calls.bounds import Bounds
from verispmd.core.result import Result
from verispmd.frameworks.loading import audit_targets, targets_of
from verispmd.report.audit import FIRST_IN_REPORT, rank_in_report
from verispmd.rules.rule import Rule
from verispmd.verify.engine import Report, Target, results_of
from verispmd.verify.examination import Options


def prove_targets(
    targets: Sequence[Target], options: Options, *, scheduler: str | None = None, report: Report | None = None
) -> Iterator[Result]:
    """One result per rule, in order."""
    for (result,) in results_of(targets, options, scheduler=scheduler, report=report):
        yield result


def audit(
    framework: str,
    ops: Sequence[str] | None = None,
    options: Options | None = None,
    *,
    rules: Sequence[str] = (),
    bind: Mapping[str, str] | None = None,
    scheduler: str | None = None,
) -> Iterator[Result]:
    """A result for each distinct finding, wrong results first, and one for each rule without any."""
    targets = audit_targets(framework, ops, rules, bind)
    options = (options or Options(jobs=None))._replace(every_fault=True)
    held_back: list[Result] = []
    try:
        for results in results_of(targets, options, scheduler=scheduler):
            for result in results:
                if rank_in_report(result) == FIRST_IN_REPORT:
                    yield result
                else:
                    held_back.append(result)
    except KeyboardInterrupt:
        yield from sorted(held_back, key=rank_in_report)
        raise
    yield from sorted(held_back, key=rank_in_report)


def prove_rule(
    rule: Rule, bounds: Bounds | None = None, *, jobs: int | None = None, keep_proofs: bool = False
) -> Result:
    (result,) = prove_targets(
        targets_of([rule]), Options(bounds or Bounds(), keep_proofs=keep_proofs, jobs=jobs)
    )
    return result
