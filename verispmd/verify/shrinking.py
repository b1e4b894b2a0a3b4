"""Looks for a smaller call on which a rule fails for the same cause. Each candidate is put to the rule."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from dataclasses import replace

from verispmd.calls.drawing import LegalCall
from verispmd.calls.values import shapes_of
from verispmd.calls.variations import reranked, resized
from verispmd.core.claim import Claim, TensorArg, known_sizes, map_leaves
from verispmd.core.layout import Layout
from verispmd.core.placement import shard
from verispmd.semantics.formulas.shapes import replaced
from verispmd.semantics.op import Arguments
from verispmd.semantics.parameters import NO_DEFAULT, is_default
from verispmd.verify.adapter import Adapter
from verispmd.verify.causes import Cause, Failure
from verispmd.verify.examination import Examination

_QUESTIONS, _QUESTIONS_FOR_A_USER = 30, 400
_LARGEST_TRIED = 16


def smallest_failure(examination: Examination, cause: Cause) -> Failure:
    best, left = cause.failures[0], _QUESTIONS_FOR_A_USER if examination.subject.location else _QUESTIONS
    while left and not best.is_smallest:
        candidates = itertools.chain(
            _smaller_questions(examination, best), _shorter_questions(examination, best)
        )
        for call, question in itertools.islice(candidates, left):
            left -= 1
            found = examination.failures_on(call, question)
            if smaller := [
                failure for failure in found if failure.size < best.size and cause.is_shown_by(failure)
            ]:
                best = smaller[0]
                break
        else:
            break
    return best


def _shorter_questions(examination: Examination, failure: Failure) -> Iterator[tuple[LegalCall, Claim]]:
    """With fewer devices on one axis, or with all dims of one length shorter."""
    question, search = failure.question, examination.search
    for axis, devices in enumerate(known_sizes(question.mesh)):
        for fewer in range(2, min(devices, _LARGEST_TRIED)):
            yield failure.call, replace(question, mesh=replaced(question.mesh, axis, fewer))
    for length in sorted({n for x in question.inputs for n in known_sizes(x.shape)}, reverse=True):
        for shorter in dict.fromkeys([*range(1, min(length, _LARGEST_TRIED)), length // 2, length - 1]):
            inputs = [
                replace(x, shape=tuple(shorter if n == length else n for n in x.shape))
                for x in question.inputs
            ]
            if shorter > 0 and (call := search.call_of(question.with_inputs(inputs))) is not None:
                yield call, question.with_inputs(inputs)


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
            question = _like(examination.adapter, failure, call, from_right)
            if question is not None and question not in seen:
                seen.add(question)
                yield call, question


def _like(adapter: Adapter, failure: Failure, call: LegalCall, from_right: bool) -> Claim | None:
    """The failing question's layouts on another call, with dims counted from the left or from the right."""
    question = failure.question

    def carried(layout: Layout, old: TensorArg, new: TensorArg) -> Layout:
        lost = len(old.shape) - len(new.shape) if from_right else 0
        placements = layout.resolve(len(old.shape), len(question.mesh)).placements
        if any(p.dim is not None and not 0 <= p.dim - lost < len(new.shape) for p in placements):
            raise ValueError("a sharded dim is gone")
        moved = [p if p.dim is None else shard(p.dim - lost, p.pieces) for p in placements]
        return adapter.layout(moved, len(new.shape))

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
    return replace(call.claim, mesh=question.mesh, split=question.split).with_layouts(inputs, outputs)
