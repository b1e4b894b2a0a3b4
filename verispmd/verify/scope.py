"""What a verdict on a rule covers, in words and as JSON."""

from __future__ import annotations

import contextlib
import math
from collections import Counter
from collections.abc import Mapping
from typing import Any

from verispmd.core.errors import Unsupported
from verispmd.core.splits import SPLIT_WORDS
from verispmd.formats.claim_text import call_text
from verispmd.rules.rule import Rule
from verispmd.verify.examination import Examination


def bounds_of(examination: Examination, *, refuted: bool = False) -> dict[str, Any]:
    record, subject, options = examination.record, examination.subject, examination.options
    bounds, rule = options.bounds, examination.adapter.rule(subject)
    max_rank, not_asked = int(bounds.max_rank), []
    with contextlib.suppress(Unsupported):
        max_rank, not_asked = examination.listing.max_rank, list(examination.listing.fixed)
    sampled = record.sampled if rule else _sampled_by_questions(examination)
    proofs = [judgement.proof for judgement in record.judgements.values() if judgement.proof]
    found = [*record.proofs.caveats, *examination.judge.patterns.count.caveats]
    if caveats := list(dict.fromkeys([*found, *(text for proof in proofs for text in proof.caveats)])):
        sampled = sampled | {"the op": caveats}
    fields: dict[str, Any] = {
        "max_rank": max(
            (len(x.shape) for call in examination.written for x in call.inputs), default=max_rank
        ),
        "max_mesh_axes": int(bounds.max_mesh_axes),
        "max_tensors": bounds.max_tensors,
        "co_shard": subject.co_shard or bounds.co_shard,
        "split": subject.split,
        "only_calls": [call_text(call) for call in examination.written],
        "sampled": {} if refuted else {name: _plain(values) for name, values in sampled.items()},
        "not_asked": not_asked,
        "tried_beyond": {} if refuted else {name: count for name, count in record.beyond.items() if count},
    }
    fields = {name: value for name, value in fields.items() if value not in ({}, [])}
    return fields | _questions(examination) if options.every_fault else fields


def _sampled_by_questions(examination: Examination) -> dict[str, list[str]]:
    record = examination.record
    return {
        "calls": [f"{len(record.calls):,} at given sizes"],
        "layouts": [f"{record.asked.total():,} questions"],
    }


def _questions(examination: Examination) -> dict[str, Any]:
    """What an audit lists. The paths of a rule that ran on symbols count as questions on one mesh axis."""
    record, options = examination.record, examination.options
    patterns = examination.listing if examination.adapter.rule(examination.subject) else ()
    calls = [
        *dict.fromkeys(call_text(pattern.claim) for pattern in patterns),
        *(call.text for call in record.calls),
    ]
    answers = Counter[str](judgement.status for judgement in record.judgements.values())
    return {
        "calls": calls,
        "meshes": [list(mesh) for mesh in record.meshes],
        "one_axis": {
            "asked": record.asked[1] + record.runs,
            "calls_exhausted": len(set(calls) - {call.text for call in record.sampled_calls}),
        },
        "two_axis": {"asked": record.asked[2], "exhaustive": options.bounds.exhaustive, "seed": options.seed},
        "declined": dict(record.declined),
        "answers": dict(answers + Counter({"all sizes": record.proofs.claims})),
    }


def _plain(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    finite = isinstance(value, float) and math.isfinite(value)
    return value if finite or isinstance(value, int | str | None) else str(value)


def scope_of(rule: Rule, fields: Mapping[str, Any]) -> str:
    axes = fields["max_mesh_axes"]
    mesh = f"{axes} mesh {'axis' if axes == 1 else 'axes'}"
    calls = f"on the calls {' and '.join(fields['only_calls'])} and up to" if "only_calls" in fields else ""
    limits = calls or f"up to rank {fields['max_rank']} and"
    text = f"{rule.promise} for all tensor and mesh sizes, {SPLIT_WORDS[rule.split]}, {limits} {mesh}"
    if fields["co_shard"]:
        text += ", also with several axes on one dim"
    if sampled := fields.get("sampled"):
        text += f"; only sampled: {', '.join(sampled)}"
        text += "".join(f" ({caveat})" for caveat in sampled.get("the op", ()))
    if not_asked := fields.get("not_asked"):
        text += f"; never given {', '.join(not_asked)}, which the rule has no parameter for"
    return text
