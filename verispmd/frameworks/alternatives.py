"""Proved layouts that a rule might have chosen: in place of a wrong answer, or of needless resharding."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import replace

from verispmd import solver
from verispmd.core.claim import Claim
from verispmd.core.errors import IllFormed, InputError, Unsupported
from verispmd.core.layout import Layout
from verispmd.core.placement import REPLICATE, Placement, partial, shard
from verispmd.frameworks.adapter import Answer, Outputs
from verispmd.frameworks.causes import Failure
from verispmd.frameworks.examination import Examination

_MAX_COMBINATIONS = 4
_MAX_ADVICE_QUESTIONS = 6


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
    safe = question.with_layouts(replicated, [x and whole(len(x.shape)) for x in outputs])
    return safe if examination.judge.proves(Answer(safe)) else None


def needless_resharding(examination: Examination) -> Iterator[str]:
    """Looks at the plain call, where the inputs are sharded or are partial sums."""
    record = examination.record
    moved = [
        (question, answer)
        for question, answer in record.first_replies
        if not question.outputs
        and record.judgements[answer].proved
        and _communicates(question, answer.claim)
        and all(op == "sum" for x in question.inputs for op in x.layout.partial.values())
    ]
    moved.sort(key=lambda pair: len({_placement(pair[0], k) for k in range(len(pair[0].inputs))} - {"R"}))
    for question, answer in moved[:_MAX_ADVICE_QUESTIONS]:
        unmoved = replace(question, localize=answer.claim.localize)
        if found := _with_proved_outputs(examination, unmoved, record.calls[0].outputs):
            yield (
                f"on {record.calls[0].text} it reshards to {answer.claim.equation}, "
                f"although {found.equation} is proved and needs no communication"
            )


def _placement(claim: Claim, position: int) -> Placement:
    x = claim.inputs[position]
    return x.layout.resolve(len(x.shape), 1).placements[0]


def _communicates(question: Claim, answer: Claim) -> bool:
    positions = range(len(question.inputs))
    return any(_placement(question, k) not in (REPLICATE, _placement(answer, k)) for k in positions)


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
