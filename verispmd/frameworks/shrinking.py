"""Looks for a smaller call on which a rule fails for the same cause. Each candidate is put to the rule."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace

from verispmd.core.claim import Claim, TensorArg, map_leaves
from verispmd.core.layout import Layout
from verispmd.core.placement import shard
from verispmd.frameworks.adapter import Framework
from verispmd.frameworks.calls import LegalCall
from verispmd.frameworks.causes import Cause, Failure
from verispmd.frameworks.examination import Examination
from verispmd.frameworks.values import shapes_of
from verispmd.frameworks.variations import reranked, resized
from verispmd.rules.enumeration.calls import is_default
from verispmd.semantics.op import Arguments
from verispmd.semantics.parameters import NO_DEFAULT

_MAX_QUESTIONS = 30


def smallest_failure(examination: Examination, cause: Cause) -> Failure:
    best, asked = cause.failures[0], 0
    while asked < _MAX_QUESTIONS:
        for call, question in _smaller_questions(examination, best):
            asked += 1
            failure = examination.failure_on(call, question)
            if failure and failure.size < best.size and cause.is_shown_by(failure):
                best = failure
                break
            if asked >= _MAX_QUESTIONS:
                break
        else:
            break
    return best


def _weight(arguments: Arguments) -> int:
    return sum(math.prod(shape) + len(shape) for shape in shapes_of(arguments))


def _smaller_questions(examination: Examination, failure: Failure) -> Iterator[tuple[LegalCall, Claim]]:
    search, arguments = examination.search, failure.call.arguments
    changed = [*reranked(search.parameters, arguments), *resized(search.parameters, arguments)]
    has_entries = all(0 not in shape for shape in shapes_of(arguments))
    smaller = [
        new
        for new in changed
        if _weight(new) < _weight(arguments) and not (has_entries and any(0 in s for s in shapes_of(new)))
    ]
    plainer = [
        arguments | {p.name: map_leaves(p.default, lambda leaf: leaf)}
        for p in search.parameters
        if p.default is not NO_DEFAULT and not is_default(p, arguments[p.name])
    ]
    seen = set()
    for call in filter(None, map(search.legal, [*plainer, *sorted(smaller, key=_weight)])):
        for from_right in (False, True):
            question = _like(examination.framework, failure, call, from_right)
            if question is not None and question not in seen:
                seen.add(question)
                yield call, question


def _like(framework: Framework, failure: Failure, call: LegalCall, from_right: bool) -> Claim | None:
    """The failing question's layouts on another call, with dims counted from the left or from the right."""
    question = failure.question

    def carried(layout: Layout, old: TensorArg, new: TensorArg) -> Layout:
        lost = len(old.shape) - len(new.shape) if from_right else 0
        placements = layout.resolve(len(old.shape), len(question.mesh)).placements
        if any(p.dim is not None and not 0 <= p.dim - lost < len(new.shape) for p in placements):
            raise ValueError("a sharded dim is gone")
        moved = [p if p.dim is None else shard(p.dim - lost, p.pieces) for p in placements]
        return framework.layout(moved, len(new.shape))

    try:
        inputs = [
            carried(x.layout, x, new) for x, new in zip(question.inputs, call.claim.inputs, strict=True)
        ]
        given = zip(question.outputs, failure.call.outputs, call.outputs, strict=bool(question.outputs))
        outputs = [
            carried(layout, old, new) if layout and old and new else None for layout, old, new in given
        ]
    except ValueError:
        return None
    return replace(call.claim, mesh=question.mesh).with_layouts(inputs, outputs)
