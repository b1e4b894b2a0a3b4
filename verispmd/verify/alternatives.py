"""Proved layouts that a rule might have chosen: in place of a wrong answer, or of needless resharding."""

from __future__ import annotations

import contextlib
import itertools
from dataclasses import replace

from verispmd import solver
from verispmd.core.choices import placements_of
from verispmd.core.claim import Claim, Outputs
from verispmd.core.errors import IllFormed, InputError, Unsupported
from verispmd.core.layout import Layout
from verispmd.core.placement import REPLICATE, Placement
from verispmd.discovery.advice import free_strategy
from verispmd.formats.claim_text import given_text
from verispmd.verify.adapter import Answer
from verispmd.verify.causes import Failure
from verispmd.verify.examination import Examination

_MAX_COMBINATIONS = 4
_MAX_ADVICE = 2


def replacement(examination: Examination, failure: Failure) -> Claim | None:
    """An answer that holds for all sizes, and replicates as few of the given inputs as will do."""
    question, outputs = failure.question, failure.call.outputs
    question = replace(question, localize=True)

    def whole(rank: int) -> Layout:
        return examination.adapter.layout([REPLICATE] * len(question.mesh), rank)

    given = [x.layout for x in question.inputs]
    replicated = [whole(len(x.shape)) for x in question.inputs]
    if len(question.mesh) == 1:
        one_moved = ([*given[:k], layout, *given[k + 1 :]] for k, layout in enumerate(replicated))
        for inputs in dict.fromkeys(map(tuple, [given, *one_moved])):
            if found := _with_proved_outputs(examination, question.with_layouts(inputs, ()), outputs):
                return found
    safe = question.with_layouts(replicated, [None if x is None else whole(len(x.shape)) for x in outputs])
    return safe if examination.judge.proves(Answer(safe)) else None


def needless_resharding(examination: Examination) -> tuple[str, ...]:
    """Looks at the plain call alone, and only at answers that mean the same kernel on each shard."""
    record = examination.record
    advice: dict[Claim, str] = {}
    for question, answer in record.first_replies:
        is_plain = not (question.outputs or answer.mechanism or answer.rewritten)
        free = None
        if is_plain and record.judgements[answer].proved:
            with contextlib.suppress(Unsupported):  # advice is not worth a verdict
                free = free_strategy(question, answer.claim)
        if free:
            advice.setdefault(
                free,
                f"on {record.calls[0].text} it moves {given_text(question)} to {given_text(answer.claim)}, "
                f"although {free.equation} is proved and needs no communication",
            )
        if len(advice) == _MAX_ADVICE:
            break
    return tuple(advice.values())


def _with_proved_outputs(examination: Examination, claim: Claim, outputs: Outputs) -> Claim | None:
    adapter = examination.adapter

    def candidates(rank: int, dtype: str) -> list[Placement]:
        return [p for p in placements_of(rank, dtype, distinct=False) if p.op in (None, *adapter.partial_ops)]

    try:
        surviving = solver.surviving_placements(claim, candidates)
    except (IllFormed, InputError, Unsupported):
        return None
    if surviving is None or len(surviving) != len(outputs):
        return None
    options = [
        [None] if x is None else [adapter.layout([placement], len(x.shape)) for placement in placements]
        for x, placements in zip(outputs, surviving, strict=True)
    ]
    tried = itertools.islice(itertools.product(*options), _MAX_COMBINATIONS)
    claims = (replace(claim, outputs=layouts) for layouts in tried)
    return next((found for found in claims if examination.judge.proves(Answer(found))), None)
