"""Proves rules: every legal call within the bounds is answered, well-formed and proved."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from verispmd.core.claim import Claim, Split
from verispmd.core.errors import InputError, Unsupported
from verispmd.core.result import Proof, Result, Verdict
from verispmd.rules.bounds import Bounds
from verispmd.rules.discovery.advice import advice_for
from verispmd.rules.enumeration.calls import Calls
from verispmd.rules.enumeration.hints import Hints
from verispmd.rules.loading import Target, file_that_makes, load_rules
from verispmd.rules.rule import Rule
from verispmd.rules.verification.asking import counted, signature_for
from verispmd.rules.verification.campaign import Campaign, in_child
from verispmd.rules.verification.consistency import warnings_on
from verispmd.rules.verification.faults import excluding_splits, smallness
from verispmd.rules.verification.inquiry import Inquiry
from verispmd.rules.verification.judging import Findings, Judge
from verispmd.rules.verification.own_code import hints_from
from verispmd.rules.verification.scope import bounds_of, scope_of
from verispmd.rules.verification.survey import silenced
from verispmd.run import cache
from verispmd.run.pool import WorkerFailure, available_cores, map_ordered, progress
from verispmd.semantics.op import Op
from verispmd.semantics.registry import find_op

Report = Callable[[str], None]
_SECONDS_FOR_ADVICE = 30


def prove_targets(
    targets: Iterable[Target] = (),
    bounds: Bounds | None = None,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    keep_proofs: bool = False,
) -> Iterator[Result]:
    """Proves the rules that `load_rules` finds."""
    return prove_rules(load_rules(targets), bounds, jobs=jobs, scheduler=scheduler, keep_proofs=keep_proofs)


def prove_rule(
    rule: Rule, bounds: Bounds | None = None, *, jobs: int | None = None, keep_proofs: bool = False
) -> Result:
    (result,) = prove_rules([rule], bounds, jobs=jobs, keep_proofs=keep_proofs)
    return result


def prove_rules(
    rules: Sequence[Rule],
    bounds: Bounds | None = None,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    keep_proofs: bool = False,
    report: Report | None = None,
) -> Iterator[Result]:
    """One result per rule, in order. `report` hears how far a rule has got, if it has the cores to itself."""
    jobs = jobs or available_cores()
    by_op: dict[str, list[int]] = {}
    for number, rule in enumerate(rules):
        by_op.setdefault(rule.op, []).append(number)
    side_by_side = scheduler is not None or len(by_op) >= 4 * jobs
    prover = _Prover(tuple(rules), bounds or Bounds(), 1 if side_by_side else jobs, keep_proofs)
    if not side_by_side:
        yield from (prover.prove(number, report) for number in range(len(rules)))
        return
    # The rules of one op go to one worker, where they share its calls and most of their claims.
    files = [*filter(None, dict.fromkeys(file_that_makes(rule.name, rule.location) for rule in rules))]
    outcomes = map_ordered(
        prover.prove_each, by_op.values(), jobs=jobs, scheduler=scheduler, files=files, trusted=True
    )
    done: dict[int, Result | WorkerFailure] = {}
    for number, rule in enumerate(rules):
        if number not in done:
            outcome, numbers = next(outcomes), by_op[rule.op]
            results = [outcome] * len(numbers) if isinstance(outcome, WorkerFailure) else outcome
            done |= zip(numbers, results, strict=True)
        result = done.pop(number)
        yield (
            result if isinstance(result, Result) else _result(rule, "unknown", f"proving it {result.message}")
        )


def _result(rule: Rule, verdict: Verdict, message: str) -> Result:
    return Result(rule.name, rule.op, verdict, message, location=rule.location)


def _calls_for(rule: Rule, op: Op, bounds: Bounds) -> Calls:
    hints = Hints() if rule.answers else hints_from(rule.accepted or rule.function)
    return _calls(op, bounds, tuple(signature_for(rule, op).lacking), hints)


@functools.lru_cache(maxsize=2)
def _calls(op: Op, bounds: Bounds, lacking: tuple[str, ...], hints: Hints) -> Calls:
    return Calls(op, bounds, lacking, hints=hints)


@dataclass(frozen=True)
class _Prover:
    rules: tuple[Rule, ...]
    bounds: Bounds
    jobs: int
    keep_proofs: bool

    def prove_each(self, numbers: Sequence[int]) -> list[Result]:
        return [self.prove(number) for number in numbers]

    def prove(self, number: int, report: Report | None = None) -> Result:
        rule = self.rules[number]
        try:
            op = find_op(rule.op)
        except InputError as error:
            return _result(rule, "error", str(error))
        except Unsupported as error:
            return _result(rule, "unknown", str(error))
        if not _is_built_in(rule):
            return self._annotated(rule, op, self._verdict(rule, op, report))
        return cache.remember(
            ("built-in rule", rule.name, rule.location, self.bounds, self.keep_proofs),
            lambda: self._verdict(rule, op, report),
            op=op.name,
            keep=lambda result: result.verdict == "proved",
        )

    def _verdict(self, rule: Rule, op: Op, report: Report | None, strict: bool = False) -> Result:
        def tell(found: Findings) -> None:
            if report is not None:
                report(f"{rule.name}: {_effort(found)}")

        calls = _calls_for(rule, op, self.bounds)
        campaign = Campaign(
            rule, op, self.bounds, self.jobs, self.keep_proofs, _is_built_in(rule), tell, strict
        )
        found = campaign.run(calls.families())
        sampled = dict(calls.sampled)
        if calls.rank_0_gaps:
            sampled["calls at rank 0"] = list(calls.rank_0_gaps)
        if campaign.left_out:
            sampled["layouts"] = [task.description for task in campaign.left_out]
        fields = bounds_of(rule, self.bounds, sampled, list(calls.fixed))
        rule = replace(rule, op=op.name)
        if found.faults:
            unsampled = bounds_of(rule, self.bounds, {}, list(calls.fixed))
            fault = replace(min(found.faults, key=smallness), op=op.name, bounds=unsampled)
            # Where real sizes part from the symbols, a proof under a split would be no proof.
            splits = excluding_splits(fault) if found.followed and not strict else []
            return replace(fault, holds_if=self._saving_split(rule, op, splits, report))
        doubts = [*found.doubts, *(f"some calls of {op.name} were not asked: {gap}" for gap in calls.gaps)]
        if not doubts and not found.runs + found.claims:
            doubts = [f"{op.name} takes no call up to rank {self.bounds.max_rank}; raise --max-rank"]
        if not doubts and not found.claims and rule.accepted is not None and rule.promise == Rule.promise:
            doubts = ["it accepts no layouts at all, so there is nothing to prove"]
        if doubts:
            message = f"{doubts[0]}; no fault was found ({_effort(found)})"
            return replace(_result(rule, "unknown", message), bounds=fields)
        proof = Proof("by-axis", tuple(found.obligations)) if self.keep_proofs else None
        notes = "".join(f" ({note})" for note in calls.notes)
        return replace(_result(rule, "proved", scope_of(rule, fields) + notes), bounds=fields, proof=proof)

    def _annotated(self, rule: Rule, op: Op, result: Result) -> Result:
        if result.verdict != "proved" or rule.accepted is not None:
            return result
        patterns = list(_calls_for(rule, op, self.bounds))

        def remarks() -> tuple[tuple[str, ...], tuple[str, ...]]:
            with silenced():
                warnings = warnings_on(rule, self.rules, patterns)
                progress("", _SECONDS_FOR_ADVICE)
                return warnings, advice_for(rule, patterns)

        found = in_child(remarks)
        return (
            result
            if isinstance(found, WorkerFailure)
            else replace(result, warnings=found[0], advice=found[1])
        )

    def _saving_split(
        self, rule: Rule, op: Op, splits: Sequence[Split], report: Report | None
    ) -> Split | None:
        """The weakest under which the whole rule is proved. What fails under one fails under weaker ones."""
        saving = None
        for split in reversed(splits):
            conditional = replace(rule, split=split, answers=None)
            if self._verdict(conditional, op, report, strict=True).verdict != "proved":
                break
            saving = split
        return saving


def _effort(found: Findings) -> str:
    return f"{counted(found.runs, 'case')} asked, {counted(found.claims, 'claim')} proved"


def _is_built_in(rule: Rule) -> bool:
    if rule.answers is None:
        return False
    from verispmd.rules.builtin import builtin_rules

    return builtin_rules().get(rule.name) is rule


def strategies(rule: Rule, bounds: Bounds | None = None) -> Iterator[Claim]:
    """The distinct claims that a rule answers with, proved or not. Very large groups of calls are sampled."""
    op, bounds = find_op(rule.op), bounds or Bounds()
    inquiry = Inquiry(rule, op, bounds, Judge(rule, keep_proofs=False))
    for claims in map_ordered(inquiry.claims_on, _calls_for(rule, op, bounds).families(), jobs=1):
        if isinstance(claims, WorkerFailure):
            raise InputError(f"the rule {rule.name} {claims.message}")
        yield from claims
