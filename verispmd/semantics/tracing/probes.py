"""Small sizes at which to compare a trace with the real kernel."""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

from verispmd.core import terms as t
from verispmd.core.claim import Claim, TensorArg, known_sizes
from verispmd.core.terms import Term

Probe: TypeAlias = dict[Term, Term]

EDGES = (t.ZERO, t.ONE)  # the sizes that kernels treat specially
_ORDINARY = (2, 3, 4)
_LARGE = (8, 6, 12)
_REALS = (0.5, 2.0, -0.5, 1.0, 0.0, -2.0)
_SEARCH_STEPS, _MOST_SHRUNK = 3000, 80


@functools.lru_cache(maxsize=2048)
def probes(symbols: tuple[Term, ...], conditions: tuple[Term, ...], wanted: tuple[Term, ...]) -> list[Probe]:
    """Values that meet the conditions, and `wanted` too if they can.

    The first has ordinary sizes. Others have larger ones, and 0 or 1 for each size in turn and for all.
    """
    if not symbols:
        return [{}]
    constants = {
        int(part.data) + step
        for part in t.subterms(*conditions, *wanted)
        if t.is_finite_const(part) and part.sort != "Bool"
        for step in (0, 1, -1)
    }
    spare = [*range(2, 13), 1, 0, *sorted(constants | {-c for c in constants}, key=abs)]

    def search(preferred: Sequence[int], pinned: Probe) -> Probe | None:
        choices = {symbol: [value] for symbol, value in pinned.items()}
        for position, symbol in enumerate(symbols):
            turn = position % len(preferred)
            options = [*preferred[turn:], *preferred[:turn], *spare]
            choices.setdefault(symbol, _allowed(symbol, options))
        solutions = (_solve(choices, goal) for goal in ([*conditions, *wanted], conditions))
        return next((solution for solution in solutions if solution is not None), None)

    found = [search(_ORDINARY, {}), search(_LARGE, {})]
    for edge in EDGES:
        possible = [symbol for symbol in symbols if edge in _allowed(symbol, [edge.data])]
        found += [search(_ORDINARY, {symbol: edge}) for symbol in possible]
        found.append(search([edge.data], {}))
    distinct = {tuple(probe[symbol] for symbol in symbols): probe for probe in found if probe is not None}
    return list(distinct.values())


def _allowed(symbol: Term, options: Sequence[int]) -> list[Term]:
    if symbol.sort != "Int":
        return [t.const(float(value)) for value in (*_REALS, *options)]
    return [t.const(value) for value in dict.fromkeys(options) if symbol.low is None or value >= symbol.low]


def _solve(choices: dict[Term, list[Term]], conditions: Sequence[Term]) -> Probe | None:
    """The first combination that meets the conditions, by a search that gives up early."""
    symbols, steps = list(choices), itertools.count()

    def extend(chosen: Probe, rest: Term) -> Iterator[Probe]:
        if len(chosen) == len(symbols):
            yield chosen
            return
        symbol = symbols[len(chosen)]
        for value in choices[symbol] if rest.uses(symbol) else choices[symbol][:1]:
            if next(steps) < _SEARCH_STEPS and (left := t.substitute(rest, {symbol: value})) is not t.FALSE:
                yield from extend(chosen | {symbol: value}, left)

    whole = t.and_(*conditions)
    return None if whole is t.FALSE else next(extend({}, whole), None)


def shrunk(call: Claim, is_alike: Callable[[Claim], bool], enough: int) -> Claim:
    """A call without symbols at smaller sizes, down to `enough` entries if `is_alike` allows."""
    tries = itertools.count()
    while sum(math.prod(known_sizes(x.shape)) for x in call.inputs) > enough:
        sizes = sorted({n for x in call.inputs for n in known_sizes(x.shape) if n > _ORDINARY[-1]})
        changes = [dict(zip(sizes, itertools.cycle(_ORDINARY)))]
        changes += [{n: new} for n in reversed(sizes) for new in (2, 4, n // 16, n // 2) if 1 < new < n]
        changes += [{n: n // 2 for n in sizes[first:]} for first in range(len(sizes) - 1)]
        smaller = (_resized(call, change) for change in changes if change and next(tries) < _MOST_SHRUNK)
        if (found := next(filter(is_alike, smaller), None)) is None:
            break
        call = found
    return call


def _resized(call: Claim, sizes: Mapping[int, int]) -> Claim:
    def change(value: Any) -> Any:
        if isinstance(value, TensorArg):
            return replace(value, shape=tuple(map(change, value.shape)))
        return sizes.get(value, value) if type(value) is int else value

    return call.map_values(change)
