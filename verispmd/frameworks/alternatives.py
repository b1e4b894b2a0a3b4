"""Proved layouts that a rule might have chosen: in place of a wrong answer, or of needless resharding."""

from __future__ import annotations

import contextlib
import itertools
from dataclasses import replace

from verispmd import solver
from verispmd.core.claim import Claim
from verispmd.core.errors import IllFormed, InputError, Unsupported
from verispmd.core.layout import Layout
from verispmd.core.placement import REPLICATE, Placement, partial, shard
from verispmd.frameworks.adapter import Answer, Outputs
from verispmd.frameworks.causes import Failure
from verispmd.frameworks.examination import Examination
from verispmd.frameworks.questions import given_text
from verispmd.rules.discovery.advice import free_strategy

_MAX_COMBINATIONS = 4
_MAX_ADVICE = 2


def replacement(examination: Examination, failure: Failure) -> Claim | None:
    """An answer that holds for all sizes, and replicates as few of the given inputs as will do."""
    question, outputs = failure.question, failure.call.outputs
    question = replace(question, localize=True)

    def whole(rank: int) -> Layout:
        return examination.framework.layout([REPLICATE] * len(question.mesh), rank)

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
    framework = examination.framework

    def candidates(rank: int, _: str) -> list[Placement]:
        return [REPLICATE, *map(shard, range(rank)), *map(partial, framework.partial_ops)]

    try:
        surviving = solver.surviving_placements(claim, candidates)
    except (IllFormed, InputError, Unsupported):
        return None
    if surviving is None or len(surviving) != len(outputs):
        return None
    options = [
        [None] if x is None else [framework.layout([placement], len(x.shape)) for placement in placements]
        for x, placements in zip(outputs, surviving, strict=True)
    ]
    tried = itertools.islice(itertools.product(*options), _MAX_COMBINATIONS)
    claims = (replace(claim, outputs=layouts) for layouts in tried)
    return next((found for found in claims if examination.judge.proves(Answer(found))), None)
