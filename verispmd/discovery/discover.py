"""Finds every one-axis strategy of an op that can be proved."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from verispmd import solver
from verispmd.calls.arguments import Hints
from verispmd.calls.bounds import Bounds
from verispmd.calls.listing import Listing
from verispmd.calls.patterns import CallPattern
from verispmd.core import terms as t
from verispmd.core.claim import Claim, Split
from verispmd.core.layout import Layout
from verispmd.core.result import Result, Verdict
from verispmd.core.splits import SPLIT_WORDS
from verispmd.core.terms import Term
from verispmd.discovery.candidates import placements_in, special_cases, survivors, trial_split
from verispmd.formats.one_line.claims import is_call_of, read_call
from verispmd.rules.rule import op_name
from verispmd.run import cache
from verispmd.run.pool import WorkerFailure, map_ordered
from verispmd.semantics.lookup import find_op
from verispmd.semantics.op import Op
from verispmd.semantics.parameters import NO_DEFAULT
from verispmd.semantics.registry import is_derived

_OPEN_ENDED = ("scalar", "dtype", "int", "ints", "size", "str", "any")


class _Found(NamedTuple):
    inputs: tuple[Layout, ...]
    outputs: tuple[Layout | None, ...]
    split: Split
    verdict: Verdict
    message: str


def discover(
    op: str,
    *,
    max_rank: int = Bounds.max_rank,
    all_arguments: bool = False,
    all_spellings: bool = False,
    jobs: int | None = None,
    lines: Sequence[str] = (),
    sums_only: bool = False,
) -> Iterator[Result]:
    """Each strategy as a symbolic claim with its weakest split, and each undecided candidate as `unknown`.

    Tensors are floats where the op allows, and optional numbers and dtypes keep their defaults, unless
    `all_arguments`. Axes count from 0 and rise, and other numbers are samples, unless `all_spellings`.
    `lines` are calls, of which those of this op take the place of all its others.
    With `sums_only`, no input is partial in another op.
    """
    found = find_op(op_name(op))
    fixed = () if all_arguments else held_at_default(found)
    calls = _listing(found, max_rank, fixed, not all_spellings, lines)
    patterns = list(calls) if all_arguments else _most_float(list(calls))
    patterns = [case for pattern in patterns for case in (*_at_its_limits(pattern), pattern)]
    distinct: dict[int, CallPattern] = {}
    for pattern in patterns:
        distinct.setdefault(pattern.meaning, pattern)
    outcomes = map_ordered(
        functools.partial(_remembered, sums_only), distinct.values(), jobs=jobs, trusted=True
    )
    known: dict[int, Sequence[_Found] | WorkerFailure] = {}
    for pattern in patterns:
        if pattern.meaning not in known:
            known[pattern.meaning] = next(outcomes)
        yield from _results(_writable(pattern.claim), known[pattern.meaning])
    for gap in calls.gaps or (() if patterns else [f"it accepts no call of rank {max_rank} or less"]):
        yield Result(found.name, found.name, "unknown", gap)


def _listing(op: Op, max_rank: int, fixed: Sequence[str], plain: bool, lines: Sequence[str]) -> Listing:
    bounds = Bounds(max_rank=max_rank)
    lines = [line for line in lines if is_call_of(line, op.name)] or op.calls
    if not lines and is_derived(op.name):
        from verispmd.calls.custom_ops import CustomOpListing
        from verispmd.semantics.tracing.custom_ops import is_custom
        from verispmd.semantics.tracing.schemas import overload_of

        if is_custom(op):
            return CustomOpListing(op, overload_of(op.name), bounds, Hints())
    written = [read_call(line, op.name, op.parameters) for line in lines]
    return Listing(op, bounds, fixed=fixed, plain=plain, written=written)


def held_at_default(op: Op) -> list[str]:
    return [p.name for p in op.parameters if p.kind in _OPEN_ENDED and p.default is not NO_DEFAULT]


def _most_float(patterns: Sequence[CallPattern]) -> list[CallPattern]:
    """Among calls with as many tensors, those with the most floats."""
    dtypes = [[x.dtype for x in pattern.claim.inputs] for pattern in patterns]
    most = dict(sorted((len(own), own.count("float32")) for own in dtypes))
    return [p for p, own in zip(patterns, dtypes, strict=True) if own.count("float32") == most[len(own)]]


def _at_its_limits(pattern: CallPattern) -> Iterator[CallPattern]:
    """Where a size may be up to another, as in gather, more strategies hold if the two are equal."""
    limits = (c.args for c in pattern.claim.assume if c.op == "le" and all(x.op == "var" for x in c.args))
    if equal := {sides[0]: sides[1] for sides in limits}:
        yield replace(pattern, claim=pattern.claim.at(equal), meaning=~pattern.meaning)


def _writable(claim: Claim) -> Claim:
    """Without conditions, which a claim file cannot hold. A size of at least 3 becomes `a+2`.

    A claim speaks only of the sizes that its op accepts, so the op's other requirements need no place.
    """
    if not claim.assume:
        return claim
    shifts: dict[Term, Term] = {}
    for symbol in claim.symbols:
        own = [condition for condition in claim.assume if t.variables(condition) == {symbol}]
        if own and symbol.low == 1 and (least := solver.smallest_values(own, [symbol])):
            shifts[symbol] = t.add(symbol, t.const(least[symbol] - 1))
    return replace(claim.at(shifts), assume=())


def _remembered(sums_only: bool, pattern: CallPattern) -> Sequence[_Found]:
    call = replace(_writable(pattern.claim), split=trial_split((*pattern.claim.inputs, *pattern.outputs)))
    return cache.remember(
        ("discover", call.key, sums_only), functools.partial(_strategies, call, sums_only), op=call.op
    )


def _strategies(call: Claim, sums_only: bool) -> list[_Found]:
    found = []
    for claims in survivors(call, sums_only):
        always: set[object] = set()  # the outputs that hold under any split; R comes before the partials
        for claim in claims:
            outputs = placements_in(claim)[1]
            split: Split | None = "any"
            if always.isdisjoint(special_cases(outputs)):
                weakest = solver.weakest_split(claim)
                split = weakest[0] if weakest else None
            layouts = tuple(x.layout for x in claim.inputs), claim.outputs
            if split == "any":
                always.add(outputs)
            if split is not None:
                found.append(_Found(*layouts, split, "proved", f"for all sizes, {SPLIT_WORDS[split]}"))
            elif (result := solver.decide(claim, conditions=False)).verdict == "unknown":
                found.append(_Found(*layouts, claim.split, "unknown", result.message))
    return found


def _results(call: Claim, outcome: Sequence[_Found] | WorkerFailure) -> Iterable[Result]:
    if isinstance(outcome, WorkerFailure) or not outcome:
        why = (
            f"the search {outcome.message}"
            if isinstance(outcome, WorkerFailure)
            else "no size was found to try"
        )
        yield Result(call.equation, call.op, "unknown", why, call)
        return
    for found in outcome:
        claim = replace(call.with_layouts(found.inputs, found.outputs), split=found.split)
        yield Result(claim.equation, claim.op, found.verdict, found.message, claim)
