"""The conflict resolver: from the layouts that tensors have to one strategy for each mesh axis.

Every strategy that keeps something of what an axis holds is an offer. Offers are ranked by `priority`
and put to `grant` in that order; an axis that is granted none is replicated. Those two functions never
branch, so `resolver_proof` runs this very code on symbols. They see placements as integers.
"""

from __future__ import annotations

import functools
import operator
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from verispmd.core import terms as t
from verispmd.core.layout import Distribution
from verispmd.core.placement import PARTIAL_OPS, Placement
from verispmd.rules.resolution.strategy import Choice, Strategy
from verispmd.symbolic.numbers import Sym, term_of, wrap

Codes = Sequence[Any]  # a placement for each tensor: a dim, REPLICATED or one of PARTIAL_CODES

REPLICATED = -1
PARTIAL_CODES = {op: -2 - number for number, op in enumerate(PARTIAL_OPS)}
_STRIDED = min(PARTIAL_CODES.values()) - 1  # no strategy has it, so a strided shard is never kept
NO_OFFER = 10**6
MAX_TENSORS = 6  # the inputs, and likewise the outputs, for which the resolver is proved


class State(NamedTuple):
    """All that one offer reads and changes."""

    placed: Codes  # the strategy of the offer's mesh axis; all replicated while it has none
    pending: Codes  # the kind of partial op that each tensor has on any axis
    shared: Any  # whether some axis shards the offer's factor
    holders: Sequence[Any]  # for each given tensor, whether it has that factor on all of those axes


def pick(condition: Any, a: Any, b: Any) -> Any:
    if isinstance(condition, Sym):
        return wrap(t.ite(condition.term, term_of(a), term_of(b)))
    return a if condition else b


def every(conditions: Iterable[Any]) -> Any:
    return functools.reduce(operator.and_, conditions, True)


def some(conditions: Iterable[Any]) -> Any:
    return functools.reduce(operator.or_, conditions, False)


def partial_kind(code: Any) -> Any:
    """Partial ops of one kind may meet on a tensor. A placement that is not partial counts as replicated."""
    linear = PARTIAL_CODES["sum"]
    return pick(code >= REPLICATED, REPLICATED, pick(code == PARTIAL_CODES["avg"], linear, code))


def kept_shards(strategy: Codes, held: Codes) -> list[Any]:
    return [(have == want) & (have >= 0) for have, want in zip(held, strategy, strict=False)]


def priority(strategy: Codes, held: Codes) -> Any:
    """The lowest goes first: nothing moves, nothing is sent, a shard is kept, a partial is kept.

    Within each of these, what an earlier tensor holds wins. `held` speaks of the first tensors only.
    """
    pairs = list(zip(held, strategy, strict=False))
    unmoved = every(have == want for have, want in pairs)
    unsent = every((have == want) | (have == REPLICATED) for have, want in pairs)
    tier = pick(unmoved, 0, pick(unsent, 1, pick(some(kept_shards(strategy, held)), 2, 3)))
    rank = NO_OFFER
    for tensor, (have, want) in reversed(list(enumerate(pairs))):
        rank = pick((have == want) & (have != REPLICATED), tier * len(pairs) + tensor, rank)
    return rank


def grant(strategy: Codes, held: Codes, state: State) -> tuple[Any, State]:
    """Whether a mesh axis takes the strategy, and the state after that."""
    kinds = [partial_kind(code) for code in strategy]
    holders = [before & kept for before, kept in zip(state.holders, kept_shards(strategy, held), strict=True)]
    axis_is_free = every(code == REPLICATED for code in state.placed)
    dims_are_free = pick(state.shared, some(holders), True)
    partials_mix = every(
        (kind == pending) | (kind == REPLICATED) | (pending == REPLICATED)
        for kind, pending in zip(kinds, state.pending, strict=True)
    )
    granted = axis_is_free & dims_are_free & partials_mix

    def updated(new: Sequence[Any], old: Sequence[Any]) -> list[Any]:
        return [pick(granted, a, b) for a, b in zip(new, old, strict=True)]

    pending = [pick(kind == REPLICATED, old, kind) for kind, old in zip(kinds, state.pending, strict=True)]
    return granted, State(
        updated(strategy, state.placed),
        updated(pending, state.pending),
        state.shared | granted,
        updated(holders, state.holders),
    )


def _code(placement: Placement) -> int:
    if placement.dim is not None:
        return placement.dim if placement.pieces == 1 else _STRIDED
    return PARTIAL_CODES[placement.op] if placement.op else REPLICATED


@functools.lru_cache(maxsize=16384)
def resolve(
    strategies: tuple[Strategy, ...], given: tuple[Distribution, ...], reverse: bool = False
) -> Choice:
    """A strategy for each mesh axis, given the layouts of the inputs or, in `reverse`, of the outputs."""
    rows = [[*map(_code, s.outputs + s.inputs if reverse else s.placements)] for s in strategies]
    held = [[*map(_code, column)] for column in zip(*(x.placements for x in given), strict=True)]
    offers = [
        (priority(row, codes), axis, k) for axis, codes in enumerate(held) for k, row in enumerate(rows)
    ]

    nothing: Codes = [REPLICATED] * len(rows[0]) if rows else []
    placed, pending = [nothing] * len(held), nothing
    holders: dict[str | None, Sequence[bool]] = {}
    chosen: dict[int, Strategy] = {}
    for _, axis, k in sorted(offer for offer in offers if offer[0] != NO_OFFER):
        factor = strategies[k].factor
        before = State(placed[axis], pending, factor in holders, holders.get(factor, [True] * len(given)))
        granted, after = grant(rows[k], held[axis], before)
        if granted:
            chosen[axis], placed[axis], pending = strategies[k], after.placed, after.pending
            if factor is not None:
                holders[factor] = after.holders

    def depth(axis: int) -> int:
        """Axes that share a dim stay in the order of the first tensor that has them all."""
        flags = holders.get(chosen[axis].factor, ())
        if not any(flags):
            return 0
        tensor = flags.index(True)
        return [cut.axis for cut in given[tensor].cuts[held[axis][tensor]]].index(axis)

    return {axis: chosen[axis] for axis in sorted(chosen, key=depth)}
