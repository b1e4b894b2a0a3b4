"""The resolver's theorem, proved by running its `priority` and `grant` on symbols.

The proof is an induction over the offers. It follows one arbitrary mesh axis and one arbitrary factor, so
it holds for any number of mesh axes, dims and strategies. Only the number of tensors is bounded; a call
with fewer is one whose other tensors are always replicated.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from verispmd import solver
from verispmd.core import terms as t
from verispmd.core.result import Obligation
from verispmd.rules.resolution import resolver
from verispmd.rules.resolution.resolver import (
    NO_OFFER,
    PARTIAL_CODES,
    REPLICATED,
    Codes,
    State,
    every,
    pick,
    some,
)
from verispmd.symbolic.numbers import Sym, term_of
from verispmd.symbolic.paths import Unfollowable

_GIVEN, _TENSORS = resolver.MAX_TENSORS, 2 * resolver.MAX_TENSORS


class ResolverNotProved(Exception):
    """The resolver lacks a property. The message names it."""


class _Lemma(NamedTuple):
    title: str
    premises: Sequence[Any]
    goal: Any


def _symbols(name: str, count: int, sort: t.Sort = "Int") -> list[Any]:
    return [Sym(t.var(f"{name}{tensor}", sort)) for tensor in range(count)]


def _implies(premise: Any, conclusion: Any) -> Any:
    return pick(premise, conclusion, True)


def _equal(a: Codes, b: Codes) -> Any:
    """Compares as many tensors as the shorter has."""
    return every(x == y for x, y in zip(a, b, strict=False))


def _replicated(codes: Codes) -> Any:
    return every(code == REPLICATED for code in codes)


def _may_meet(a: Any, b: Any) -> Any:
    """Whether one tensor may have both placements, said without the resolver's own `partial_kind`."""
    linear = [(code == PARTIAL_CODES["sum"]) | (code == PARTIAL_CODES["avg"]) for code in (a, b)]
    return (a >= REPLICATED) | (b >= REPLICATED) | (a == b) | every(linear)


def _within(codes: Codes, kinds: Codes) -> Any:
    """Whether every partial op is of its tensor's kind."""
    return every(
        _implies(code < REPLICATED, resolver.partial_kind(code) == kind)
        for code, kind in zip(codes, kinds, strict=True)
    )


class _Step:
    """Any offer, put to `grant` in any state."""

    def __init__(self) -> None:
        self.strategy, self.held = _symbols("strategy", _TENSORS), _symbols("held", _GIVEN)
        placed, pending = _symbols("placed", _TENSORS), _symbols("pending", _TENSORS)
        self.before = State(placed, pending, Sym(t.var("shared", "Bool")), _symbols("holder", _GIVEN, "Bool"))
        self.priority = resolver.priority(self.strategy, self.held)
        self.granted, self.after = resolver.grant(self.strategy, self.held, self.before)


def _always_answers(step: _Step) -> Iterator[_Lemma]:
    before, after = step.before.placed, step.after.placed
    yield _Lemma(
        "always answers: an axis is replicated until it takes one whole strategy, and then keeps it",
        [],
        pick(step.granted, _replicated(before) & _equal(after, step.strategy), _equal(after, before)),
    )


def _well_formed(step: _Step) -> Iterator[_Lemma]:
    before, after, other = step.before, step.after, _symbols("other", _TENSORS)
    yield _Lemma(
        "well-formed: on every axis, each tensor's partial op is of the kind recorded for it",
        [_within(before.placed, before.pending), _within(other, before.pending)],
        _within(after.placed, after.pending) & _within(other, after.pending),
    )
    yield _Lemma(
        "well-formed: so no tensor has partial ops that do not mix",
        [_within(before.placed, before.pending), _within(other, before.pending)],
        every(map(_may_meet, before.placed, other)),
    )
    holds = [
        _implies(now, earlier & (have >= 0) & (have == want))
        for now, earlier, have, want in zip(
            after.holders, before.holders, step.held, step.strategy, strict=False
        )
    ]
    yield _Lemma(
        "well-formed: several axes share a dim only if one given tensor already has them all on it",
        [step.granted],
        after.shared & every(holds) & _implies(before.shared, some(after.holders)),
    )


def _leaves_agreement_alone(step: _Step) -> Iterator[_Lemma]:
    """The tensors agree if each axis holds a strategy's own placements, and those strategies go together."""
    before, after, held = step.before, step.after, step.held
    rival, rival_held = _symbols("rival", _TENSORS), _symbols("rival_held", _GIVEN)
    yield _Lemma(
        "agreement: an axis on which everything is replicated gets no offer",
        [_replicated(held)],
        step.priority == NO_OFFER,
    )
    exact = [_equal(held, step.strategy), pick(_replicated(held), False, True)]
    yield _Lemma(
        "agreement: a strategy that moves nothing is offered, and before any that moves something",
        exact,
        (step.priority != NO_OFFER)
        & (_equal(rival_held, rival) | (step.priority < resolver.priority(rival, rival_held))),
    )
    kinds, has_factor = _symbols("kind", _TENSORS), _symbols("has_factor", _GIVEN, "Bool")

    def on_course(state: State) -> Any:
        pending = every((a == REPLICATED) | (a == b) for a, b in zip(state.pending, kinds, strict=True))
        return pending & every(map(_implies, has_factor, state.holders))

    # A strategy without a factor is never `shared`, and then no tensor needs to have the factor.
    factor_is_held = [_implies(before.shared, some(has_factor))]
    factor_is_held += [_implies(has, code >= 0) for has, code in zip(has_factor, held, strict=True)]
    yield _Lemma(
        "agreement: such a strategy is granted unless its axis has one, and blocks no other of its kind",
        [*exact, _within(step.strategy, kinds), *factor_is_held, on_course(before)],
        _implies(_replicated(before.placed), _equal(held, after.placed)) & on_course(after),
    )


def resolver_obligations() -> list[Obligation]:
    """The queries that prove the theorem. Raises `ResolverNotProved`."""
    try:
        step = _Step()
    except Unfollowable as error:
        raise ResolverNotProved(f"always answers: the resolver branches, since {error}") from None
    obligations = []
    for title, premises, goal in (
        *_always_answers(step),
        *_well_formed(step),
        *_leaves_agreement_alone(step),
    ):
        given = [term_of(premise) for premise in premises]
        obligation = solver.valid(term_of(goal), given, title)
        if obligation is None or not solver.feasible(given):
            raise ResolverNotProved(title)
        obligations.append(obligation)
    return obligations
