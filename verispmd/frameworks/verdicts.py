"""Turns the examination of one rule into results: one for each cause of failure, or else one for the rule."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from typing import Any

from verispmd.core.errors import InputError, Unsupported
from verispmd.core.result import Proof, Reproduction, Result, Verdict
from verispmd.frameworks.adapter import Framework, Subject
from verispmd.frameworks.alternatives import needless_resharding, replacement
from verispmd.frameworks.asking import Asker
from verispmd.frameworks.causes import Cause, Failure, causes_of
from verispmd.frameworks.examination import Examination, Record, Scope
from verispmd.frameworks.shrinking import smallest_failure

_MAX_LISTED_LAYOUTS = 20


def audit_subject(framework: Framework, subject: Subject, scope: Scope) -> list[Result]:
    if subject.not_reached:
        return [not_reached(subject, subject.not_reached)]
    with Asker(framework, subject) as asker:
        try:
            examination = Examination(framework, subject, scope, asker)
        except (InputError, Unsupported) as error:
            return [not_reached(subject, f"its arguments are not known: {error}")]
        record = examination.run()
        if not record.calls:
            return [not_reached(subject, "no legal call of the op was found")]
        if not record.judgements and not record.failures:
            return [not_reached(subject, record.declined.most_common(1)[0][0])]
        outcomes = [_finding(examination, cause) for cause in causes_of(record.failures)]
        advice = needless_resharding(examination)
    doubts = tuple(outcome for outcome in outcomes if isinstance(outcome, str))
    results = [outcome for outcome in outcomes if isinstance(outcome, Result)]
    warnings = (f"{case}, {warning}" for warning, case in record.warnings.items())
    first, *others = results or [_without_findings(subject, record, doubts)]
    first = replace(first, advice=advice, warnings=(*(doubts if results else ()), *warnings))
    return [replace(result, bounds=_bounds(record, scope)) for result in (first, *others)]


def not_reached(subject: Subject, why: str) -> Result:
    return _result(subject, "unknown", f"not reached: {why}", reached=False)


def _result(subject: Subject, verdict: Verdict, message: str, **details: Any) -> Result:
    details = {"rule": subject.id, "function": subject.function, **details}
    return Result(subject.id, subject.op, verdict, message, location=subject.location, details=details)


def _without_findings(subject: Subject, record: Record, doubts: tuple[str, ...]) -> Result:
    judgements = list(record.judgements.values())
    asked = f"{len(judgements)} distinct answers on {len(record.calls)} calls"
    if doubts:
        return _result(subject, "unknown", doubts[0])
    if undecided := [judgement.message for judgement in judgements if not judgement.proved]:
        commonest = Counter(undecided).most_common(1)[0][0]
        return _result(subject, "unknown", f"{len(undecided)} of its {asked} are undecided: {commonest}")
    narrow = sum(judgement.status == "sizes asked" for judgement in judgements)
    exception = f", apart from {narrow} that are proved only at the sizes asked" if narrow else ""
    message = f"its {asked} hold for all values and sizes{exception}; other calls were not asked"
    obligations = {
        o: None for judgement in judgements if judgement.proof for o in judgement.proof.obligations
    }
    return replace(_result(subject, "proved", message), proof=Proof("index", tuple(obligations)))


def _bounds(record: Record, scope: Scope) -> dict[str, Any]:
    sampled = len(record.sampled_calls)
    return {
        "calls": [call.text for call in record.calls],
        "meshes": [list(mesh) for mesh in record.meshes],
        "one_axis": {"asked": record.asked[1], "calls_exhausted": len(record.calls) - sampled},
        "two_axis": {"asked": record.asked[2], "exhaustive": scope.exhaustive, "seed": scope.seed},
        "declined": dict(record.declined),
        "answers": dict(Counter(judgement.status for judgement in record.judgements.values())),
    }


def _finding(examination: Examination, cause: Cause) -> Result | str:
    """Or, if the real kernel does not bear the finding out, a sentence that says so."""
    subject, judge = examination.subject, examination.judge
    failure = smallest_failure(examination, cause)
    counterexample, fault = failure.judgement.counterexample, failure.judgement.message
    if failure.answer is not None and counterexample is not None:
        if (doubt := judge.doubt(counterexample)) is not None:
            return f"{failure.claim.equation} on {failure.call.text} is refuted but not confirmed: {doubt}"
        model = judge.model(failure.answer)
        counterexample = model.restore(counterexample)
        if model.claim.op != failure.claim.op and failure.judgement.reason == "value":
            fault = (
                "the devices' results do not combine to the unsharded one"  # the model's numbers are others
            )
    details: dict[str, Any] = {
        "kind": cause.kind,
        "cause": cause.name,
        "call": failure.question.to_json(),
        "layouts": list(dict.fromkeys(other.claim.equation for other in cause.failures))[
            :_MAX_LISTED_LAYOUTS
        ],
    }
    details["failing_calls"] = list(dict.fromkeys(other.call.text for other in cause.failures))
    if triggers := cause.triggers(examination.record.calls):
        details["when"] = ", ".join(map(str, triggers))
    if (instead := replacement(examination, failure)) is not None:
        details["instead"] = instead.equation
    if subject.caveat:
        details["caveat"] = subject.caveat
    source = examination.framework.reproduction(subject, failure.question, counterexample)
    return replace(
        _result(subject, "refuted", _message(failure, fault), **details),
        id=f"{subject.id} ({cause.kind}: {cause.name})",
        claim=failure.claim,
        reason=failure.judgement.reason,
        counterexample=counterexample,
        origin=None if source is None else Reproduction(source),
    )


def _message(failure: Failure, fault: str) -> str:
    given = failure.question.equation.removesuffix("->").strip()
    if failure.answer is None:
        return f"given {given} on {failure.call.text}, {fault}"
    how = f", with {failure.answer.mechanism}" if failure.answer.mechanism else ""
    return f"given {given} it answers {failure.claim.equation}{how}: {fault}"
