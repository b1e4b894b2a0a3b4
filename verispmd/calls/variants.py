"""Patterns that follow from others: in other dtypes, with -1 for a size, or with numbers for symbols."""

from __future__ import annotations

import itertools
import math
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from verispmd.calls.patterns import CallPattern, always_gives, trace_program
from verispmd.core import terms as t
from verispmd.core.claim import Claim
from verispmd.core.terms import Term
from verispmd.semantics.call import Call
from verispmd.semantics.op import Op


def _output_shapes(pattern: CallPattern) -> list[tuple[Term, ...] | None]:
    return [None if y is None else tuple(map(t.lift, y.shape)) for y in pattern.outputs]


def retyped(op: Op, pattern: CallPattern, dtypes: Sequence[str]) -> CallPattern | None:
    """The same call with inputs of other dtypes, if the op takes it at the same sizes."""
    inputs = [replace(x, dtype=dtype) for x, dtype in zip(pattern.claim.inputs, dtypes, strict=True)]
    claim = pattern.claim.with_inputs(inputs)
    if not always_gives(op, claim, _output_shapes(pattern)):
        return None
    outputs = zip(pattern.outputs, trace_program(op, claim).dtypes[0], strict=True)
    return replace(
        pattern,
        general=None,
        claim=claim,
        outputs=tuple(y and replace(y, dtype=d or y.dtype) for y, d in outputs),
    )


def with_general_forms(op: Op, patterns: Sequence[CallPattern]) -> list[CallPattern]:
    """Links each pattern with numbers for scalars to the one with symbols there, whose proofs cover it."""
    scalars = {parameter.name for parameter in op.parameters if parameter.kind in ("scalar", "operand")}

    def outline(pattern: CallPattern) -> tuple[Hashable, list[Any]]:
        values = {p.name: p.default for p in op.parameters if p.name in scalars}
        values |= Call(op, pattern.claim).arguments
        numbers = {n: v for n, v in values.items() if n in scalars and _is_finite_number(v)}
        sorts = {n: "Real" if _has_floats(pattern) else t.lift(v).sort for n, v in numbers.items()}
        said = frozenset((values | sorts).items())
        return (said, pattern.outputs, pattern.claim.assume), list(numbers.values())

    outlines = list(map(outline, patterns))
    general: dict[Hashable, CallPattern] = {}
    for pattern, (key, numbers) in zip(patterns, outlines, strict=True):
        conditional = any(c.uses(n) for c in pattern.claim.assume for n in numbers if isinstance(n, Term))
        widest = all(isinstance(n, Term) and (n.sort == "Real" or not _has_floats(pattern)) for n in numbers)
        if numbers and widest and not conditional:
            general.setdefault(key, pattern)
    return [
        pattern if general.get(key, pattern) is pattern else replace(pattern, general=general[key])
        for pattern, (key, _) in zip(patterns, outlines, strict=True)
    ]


def _has_floats(pattern: CallPattern) -> bool:
    return any(x.dtype == "float32" for x in pattern.claim.inputs)


def _is_finite_number(value: Any) -> bool:
    return isinstance(value, Term) or (type(value) in (int, float) and math.isfinite(value))


def with_inferred_sizes(op: Op, pattern: CallPattern, position: int) -> Iterator[Claim]:
    """The same call with -1 or 0 for sizes of the shape at this position, where the op works them out."""
    claim = pattern.claim
    written = claim.args[position]
    if not isinstance(written, tuple):
        return
    shapes = _output_shapes(pattern)

    def spelled(shape: Sequence[Any]) -> Claim:
        return replace(claim, args=(*claim.args[:position], tuple(shape), *claim.args[position + 1 :]))

    def fits(shape: Sequence[Any]) -> bool:
        return always_gives(op, spelled(shape), shapes)

    options = [
        [size, *(mark for mark in (-1, 0) if fits([*written[:dim], mark, *written[dim + 1 :]]))]
        for dim, size in enumerate(written)
    ]
    for shape in itertools.islice(itertools.product(*options), 1, None):
        if sum(a is not b for a, b in zip(shape, written, strict=True)) == 1 or fits(shape):
            yield spelled(shape)


def computes_alike(op: Op, position: int, first: Claim, second: Claim) -> bool:
    """For calls that differ in one shape argument. A device's own shape may replace that altogether."""
    replaced = isinstance(op.shape_of.get(op.parameters[position].name), int | str)
    return replaced and trace_program(op, first) == trace_program(op, second)
