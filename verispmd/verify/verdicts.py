"""Turns the examination of a rule into results: one for `prove`, and one for each cause for `audit`."""

from __future__ import annotations

import contextlib
import itertools
import math
from collections import Counter
from dataclasses import replace
from typing import Any, NamedTuple

from verispmd.calls.bounds import RANKS_BEYOND, highest_rank
from verispmd.core.claim import SPLITS, Claim, Outputs, Split, known_sizes, placed_tensors
from verispmd.core.errors import IllFormed, Unsupported, counted
from verispmd.core.result import Counterexample, Proof, Result, RuleCall, Verdict
from verispmd.core.splits import meets
from verispmd.discovery.advice import advice_for
from verispmd.rules.rule import Rule
from verispmd.run.pool import WorkerFailure, in_child, progress
from verispmd.semantics.parameters import NO_DEFAULT, TENSOR_KINDS
from verispmd.verify.adapter import Subject
from verispmd.verify.alternatives import needless_resharding, replacement
from verispmd.verify.asking import silenced
from verispmd.verify.causes import Cause, Failure, causes_of
from verispmd.verify.consistency import warnings_on
from verispmd.verify.examination import Examination, Options
from verispmd.verify.paths.schedule import Schedule
from verispmd.verify.scope import bounds_of, scope_of
from verispmd.verify.shrinking import smallest_failure

_MAX_LISTED_LAYOUTS = 20
_SECONDS_FOR_ADVICE = 30


class _Confirmed(NamedTuple):
    failure: Failure
    counterexample: Counterexample | None
    fault: str


def verdict(examination: Examination) -> Result:
    """A refuted rule carries its smallest counterexample."""
    failures = examination.record.failures
    solved = sorted((failure for failure in failures if failure.is_smallest), key=_smallness)
    shrunk = (smallest_failure(examination, cause) for cause in causes_of(failures))
    doubts = []
    for outcome in (_confirmed(examination, failure) for failure in solved or shrunk):
        if isinstance(outcome, _Confirmed):
            return _refutation(examination, outcome)
        doubts.append(outcome)
    return _with_remarks(examination, _without_findings(examination, doubts))


def findings(examination: Examination) -> list[Result]:
    """Wrong results first. A rule without any finding gets one result."""
    causes = causes_of(examination.record.failures)
    outcomes = [(cause, _confirmed(examination, smallest_failure(examination, cause))) for cause in causes]
    doubts = [outcome for _, outcome in outcomes if isinstance(outcome, str)]
    found = [_finding(examination, *pair) for pair in outcomes if isinstance(pair[1], _Confirmed)]  # type: ignore[arg-type]
    first, *others = found or [_without_findings(examination, doubts)]
    first = _with_remarks(examination, first)
    return [replace(first, warnings=(*(doubts if found else ()), *first.warnings)), *others]


def not_reached(subject: Subject, options: Options, why: str) -> Result:
    if not options.every_fault:
        return _result(subject, options, "unknown", why)
    return _result(subject, options, "unknown", f"not reached: {why}", reached=False)


def error(subject: Subject, options: Options, why: str) -> Result:
    return _result(subject, options, "error", why)


def effort(runs: int, claims: int) -> str:
    return f"{counted(runs, 'case')} asked, {counted(claims, 'claim')} proved"


def _result(subject: Subject, options: Options, verdict: Verdict, message: str, **details: Any) -> Result:
    if not options.every_fault:
        return Result(
            subject.function, subject.op, verdict, message, location=subject.location, details=details
        )
    details = {"rule": subject.id, "function": subject.function, **details}
    return Result(subject.id, subject.op, verdict, message, location=subject.location, details=details)


def _smallness(failure: Failure) -> tuple[int, int]:
    """The order in which failures at the same ranks are preferred."""
    shapes = [failure.question.mesh, *(x.shape for x in failure.question.inputs)]
    return len(shapes[0]), sum(math.prod(known_sizes(shape)) for shape in shapes)


def _confirmed(examination: Examination, failure: Failure) -> _Confirmed | str:
    """Or, if the real kernel does not bear the failure out, a sentence that says so."""
    judge, counterexample, fault = (
        examination.judge,
        failure.judgement.counterexample,
        failure.judgement.message,
    )
    if failure.answer is not None and counterexample is not None:
        if examination.adapter.has_kernels and (doubt := judge.doubt(counterexample)) is not None:
            return f"{failure.claim.equation} on {failure.call.text} is refuted but not confirmed: {doubt}"
        model = judge.model(failure.answer)
        counterexample = model.restore(counterexample)
        if model.claim.op != failure.claim.op and failure.judgement.reason == "value":
            fault = (
                "the devices' results do not combine to the unsharded one"  # the model's numbers are others
            )
    return _Confirmed(failure, counterexample, fault)


def _origin(examination: Examination, failure: Failure) -> RuleCall:
    subject = examination.subject
    sources = examination.adapter.sources_of(subject)
    return RuleCall(subject.function, failure.question, subject.split, subject.reverse, sources)


def _refutation(examination: Examination, confirmed: _Confirmed) -> Result:
    failure, counterexample, fault = confirmed
    claim, outputs = failure.claim, failure.call.outputs
    if claim.op.startswith("aten.") and failure.judgement.reason in ("value", "shape", "kernel"):
        claim = _as_placements(claim, outputs)
        counterexample = counterexample and replace(
            counterexample, claim=_as_placements(counterexample.claim, outputs)
        )
    call = {name: value for name, value in failure.question.to_json().items() if name != "outputs" or value}
    return replace(
        _result(examination.subject, examination.options, "refuted", fault, call=call),
        op=claim.op,
        claim=claim,
        reason=failure.judgement.reason,
        counterexample=counterexample,
        bounds=bounds_of(examination, refuted=True),
        holds_if=_saving_split(examination, failure),
        origin=_origin(examination, failure),
    )


def _as_placements(claim: Claim, outputs: Outputs) -> Claim:
    """A counterexample may have further outputs, for the arguments that the op writes to."""
    returned, written = claim.outputs[: len(outputs)], claim.outputs[len(outputs) :]
    layouts = iter([x.layout() for _, x in placed_tensors(replace(claim, outputs=returned), outputs)])
    inputs = [next(layouts) for _ in claim.inputs]
    placed = [next(layouts) if y and layout else None for y, layout in zip(outputs, returned, strict=True)]
    return claim.with_layouts(inputs, [*placed, *written])


def _saving_split(examination: Examination, failure: Failure) -> Split | None:
    """The weakest under which the whole rule is proved. What fails under one fails under weaker ones."""
    rule, saving = examination.adapter.rule(examination.subject), None
    # Where real sizes part from the symbols, a proof under a split would be no proof.
    if rule is None or not examination.record.followed or failure.judgement.reason == "ill-formed":
        return None
    with contextlib.suppress(IllFormed):
        tensors = [
            *placed_tensors(failure.question, ()),
            *placed_tensors(failure.claim, failure.call.outputs),
        ]
        for split in reversed([split for split in SPLITS if not meets(split, tensors, failure.claim.mesh)]):
            listing, conditional = examination.listing, replace(rule, split=split, answers=None)
            found = Schedule(examination, conditional, strict=True).run(listing.families())
            if found.failures or found.doubts or listing.gaps:
                break
            saving = split
    return saving


def _finding(examination: Examination, cause: Cause, confirmed: _Confirmed) -> Result:
    subject, (failure, counterexample, fault) = examination.subject, confirmed
    details: dict[str, Any] = {
        "kind": cause.kind,
        "cause": cause.name,
        "call": failure.question.to_json(),
        "layouts": list(dict.fromkeys(other.claim.equation for other in cause.failures))[
            :_MAX_LISTED_LAYOUTS
        ],
        "failing_calls": list(dict.fromkeys(other.call.text for other in cause.failures)),
    }
    if triggers := cause.triggers(examination.record.calls):
        details["when"] = ", ".join(map(str, triggers))
    if (instead := replacement(examination, failure)) is not None:
        details["instead"] = instead.equation
    if subject.caveat:
        details["caveat"] = subject.caveat
    reproduction = examination.adapter.reproduction(subject, failure.question, counterexample)
    return replace(
        _result(subject, examination.options, "refuted", _message(failure, fault), **details),
        id=f"{subject.id} ({cause.kind}: {cause.name})",
        claim=failure.claim,
        reason=failure.judgement.reason,
        counterexample=counterexample,
        bounds=bounds_of(examination),
        origin=reproduction or (subject.location and _origin(examination, failure)),
    )


def _message(failure: Failure, fault: str) -> str:
    given = failure.question.equation.removesuffix("->").strip()
    if failure.answer is None:
        return f"given {given} on {failure.call.text}, {fault}"
    how = f", with {failure.answer.mechanism}" if failure.answer.mechanism else ""
    return f"given {given} it answers {failure.claim.equation}{how}: {fault}"


def _without_findings(examination: Examination, unconfirmed: list[str]) -> Result:
    subject, options, record = examination.subject, examination.options, examination.record
    rule, proofs = examination.adapter.rule(subject), record.proofs
    if not (record.runs or proofs.claims or record.calls or record.doubts):
        return not_reached(subject, options, _no_call(examination))
    if rule is None and not (record.judgements or record.failures or record.doubts):
        return not_reached(subject, options, record.declined.most_common(1)[0][0])
    bounds, doubts = bounds_of(examination), [*unconfirmed, *record.doubts]
    outcome, message = (
        _on_samples(examination, doubts) if rule is None else _on_paths(examination, rule, doubts, bounds)
    )
    result = replace(_result(subject, options, outcome, message), bounds=bounds)
    if outcome != "proved":
        return result
    found, counted = (
        [x.proof for x in record.judgements.values() if x.proof],
        examination.judge.patterns.count,
    )
    obligations = dict.fromkeys(
        itertools.chain(proofs.obligations, counted.obligations, *(x.obligations for x in found))
    )
    claims = dict.fromkeys(itertools.chain(proofs.proved, counted.proved, *(x.claims for x in found)))
    proof = (
        Proof("by-axis" if rule else "index", tuple(obligations), claims=tuple(claims))
        if obligations
        else None
    )
    return replace(result, proof=proof, scope="sampled" if "sampled" in bounds else "complete")


def _no_call(examination: Examination) -> str:
    op, bounds = examination.subject.op, examination.options.bounds
    ranks = f"up to rank {highest_rank(bounds)}"
    if why := examination.adapter.why_no_call(examination.subject):
        return why
    if examination.written:
        return f"{op} rejected the calls given, at each of the sizes that were tried"
    example = ", ".join(
        "[m,k]" if p.kind in TENSOR_KINDS else "..."
        for p in examination.search.parameters
        if p.default is NO_DEFAULT
    )
    raising = "raise --max-rank, or " * (highest_rank(bounds) < RANKS_BEYOND[-1])
    return (
        f"no legal call of the op was found: {counted(examination.search.attempts, 'call')} were tried, "
        f"{ranks} and on floats, integers and bools; "
        f'{raising}give one with --call "{op}({example})"'
    )


def _on_paths(
    examination: Examination, rule: Rule, doubts: list[str], bounds: dict[str, Any]
) -> tuple[Verdict, str]:
    record = examination.record
    if not doubts and not record.runs + record.proofs.claims:
        doubts = [f"no call of {rule.op} could be listed with symbols; give some with `calls=` or --call"]
    if not doubts and not record.proofs.claims and rule.accepted is not None:
        doubts = ["it accepts no layouts at all, so there is nothing to prove"]
    if doubts:
        done = effort(record.runs + record.asked.total(), record.proofs.claims)
        return "unknown", f"{doubts[0]}; no fault was found ({done})"
    return "proved", scope_of(rule, bounds) + "".join(f" ({note})" for note in examination.listing.notes)


def _on_samples(examination: Examination, doubts: list[str]) -> tuple[Verdict, str]:
    record = examination.record
    judgements = [judgement for judgement in record.judgements.values() if judgement.status != "tried"]
    asked = f"{len(judgements)} distinct answers on {len(record.calls)} calls"
    if doubts or not judgements:
        return "unknown", doubts[0] if doubts else "its answers were only tried, and none was proved"
    if undecided := [judgement.message for judgement in judgements if not judgement.proved]:
        return (
            "unknown",
            f"{len(undecided)} of its {asked} are undecided: {Counter(undecided).most_common(1)[0][0]}",
        )
    narrow = sum(judgement.status == "sizes asked" for judgement in judgements)
    exception = f", apart from {narrow} that are proved only at the sizes asked" if narrow else ""
    message = f"its {asked} hold for all values and sizes{exception}; other calls were not asked"
    remarks = dict.fromkeys(text for x in judgements if x.proof for text in x.proof.caveats)
    with contextlib.suppress(Unsupported):
        remarks |= examination.listing.notes
    return "proved", message + "".join(f" ({text})" for text in remarks)


def _with_remarks(examination: Examination, result: Result) -> Result:
    """Warnings and advice, which never fail a run."""
    rule, record = examination.adapter.rule(examination.subject), examination.record
    warnings = tuple(f"{case}, {warning}" if case else warning for warning, case in record.warnings.items())
    warnings += tuple(examination.adapter.remarks(examination.subject))
    if rule is None or rule.accepted is not None:
        return replace(result, warnings=warnings, advice=needless_resharding(examination))
    if result.verdict != "proved" or examination.adapter.build is not None:
        return replace(result, warnings=warnings)
    patterns = list(examination.listing)
    companions = [
        other for subject in examination.adapter.subjects() if (other := examination.adapter.rule(subject))
    ]

    def remarks() -> tuple[tuple[str, ...], tuple[str, ...]]:
        with silenced():
            found = warnings_on(rule, companions, patterns)
            progress("", _SECONDS_FOR_ADVICE)
            return found, advice_for(rule, patterns)

    outcome = in_child(remarks)
    more, advice = ((), ()) if isinstance(outcome, WorkerFailure) else outcome
    return replace(result, warnings=(*warnings, *more), advice=advice)
