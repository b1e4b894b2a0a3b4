"""Draws legal calls of an op at small sizes, in an order in which the first few differ the most.

The search is by trial, so it needs no semantics: it starts from one plain call, changes one argument at a
time and then several, and keeps each legal call that has a trait, or a pair of traits, not seen before.
"""

from __future__ import annotations

import itertools
import math
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from verispmd.calls.guesses import guesses
from verispmd.calls.traits import Grade, Trait, call_traits
from verispmd.calls.values import Samples, shapes_of, values_for
from verispmd.calls.variations import variations, with_another_dim
from verispmd.core.claim import Claim, Outputs, TensorArg, map_leaves
from verispmd.core.errors import InputError
from verispmd.core.layout import UNPLACED
from verispmd.formats.claim_text import call_text
from verispmd.semantics.op import Arguments
from verispmd.semantics.parameters import Parameter, is_default

_MAX_ENTRIES = 2000
_MAX_EXAMPLES = 12
_TRIES_PER_ROUND, _MAX_FRUITLESS_ROUNDS = 12, 3


class LegalCall(NamedTuple):
    arguments: Arguments
    claim: Claim
    outputs: Outputs
    traits: frozenset[Trait]
    changes: int  # the number of arguments that are not at their defaults

    @property
    def text(self) -> str:
        return call_text(self.claim)

    @property
    def rank(self) -> int:
        return max((len(x.shape) for x in self.claim.inputs), default=0)

    @property
    def pairs(self) -> set[tuple[Trait, Trait]]:
        pairs = itertools.combinations(sorted(trait for trait in self.traits if trait.telling), 2)
        return {(a, b) for a, b in pairs if a.parameter != b.parameter}


class Callee(NamedTuple):
    """What a search needs to know of an op."""

    op: str
    parameters: Sequence[Parameter]
    samples: Samples
    outputs: Callable[[Claim], Outputs | None]  # None for a call that is not legal
    examples: Callable[[], Iterable[Claim]] = tuple  # legal calls to start from
    costly_examples: Callable[[], Iterable[Claim]] = tuple  # asked for only if guessing fails


class CallSearch:
    def __init__(self, callee: Callee, rng: random.Random) -> None:
        self._callee, self._rng = callee, rng
        self.parameters, self._samples = tuple(callee.parameters), callee.samples
        self._tried: dict[str, LegalCall | None] = {}

    @property
    def attempts(self) -> int:
        return len(self._tried)

    def __iter__(self) -> Iterator[LegalCall]:
        """The plain call, calls that each add a trait, and calls that add pairs of traits."""
        seeds = self._seeds()
        if not seeds:
            return
        yield seeds[0]
        parents, seen = seeds[:1], set(seeds[0].traits)
        # A trait is first tried beside plain arguments, where nothing else can mask a fault.
        near = [
            *variations(self.parameters, seeds[0].arguments, self._samples),
            *(s.arguments for s in seeds),
        ]

        def singles(worst: Grade) -> Iterator[LegalCall]:
            for arguments in near:
                new = call_traits(self.parameters, arguments) - seen
                if any(trait.grade <= worst for trait in new) and (call := self.legal(arguments)):
                    seen.update(call.traits)
                    parents.append(call)
                    yield call

        yield from singles(Grade.SHAPE)
        combined = self._combinations(parents, seen)
        yield from itertools.islice(combined, len(parents) // 2)
        yield from singles(Grade.EXACT)
        yield from combined

    def _combinations(self, parents: list[LegalCall], seen: set[Trait]) -> Iterator[LegalCall]:
        """Each time, the best of a few random changes to a call that was found earlier."""
        pairs = set().union(*(parent.pairs for parent in parents))
        failures = 0
        while failures < _MAX_FRUITLESS_ROUNDS:
            tries = (self._crossed(parents) for _ in range(_TRIES_PER_ROUND))
            gains = [
                (len(call.pairs - pairs) + 4 * len(call.traits - seen), call)
                for call in filter(None, map(self.legal, tries))
                if _oddities(call) <= 1
            ]
            gain, best = max(gains, key=lambda pair: pair[0], default=(0, None))
            if best is None or not gain:
                failures += 1
                continue
            pairs |= best.pairs
            seen |= best.traits
            parents.append(best)
            yield best

    def _crossed(self, parents: list[LegalCall]) -> Arguments:
        """One call with some arguments of others, or with one more change."""
        arguments = self._rng.choice(parents).arguments
        if self._rng.random() < 0.25:
            return self._rng.choice(variations(self.parameters, arguments, self._samples) or [arguments])
        plain = parents[0].arguments
        for other in self._rng.choices(parents, k=2):
            arguments = arguments | {k: v for k, v in other.arguments.items() if repr(v) != repr(plain[k])}
        return arguments

    def at_rank(self, rank: int, parents: Sequence[LegalCall], rng: random.Random) -> Iterator[LegalCall]:
        """Distinct calls whose highest rank is this, grown from others. Their axes are drawn anew."""
        seen: set[Claim] = set()
        fruitless = 0
        while parents and fruitless < _TRIES_PER_ROUND * _MAX_FRUITLESS_ROUNDS:
            arguments = rng.choice(parents).arguments
            for _ in range(rank - max(map(len, shapes_of(arguments)), default=rank)):
                arguments = with_another_dim(self.parameters, arguments, rng)
            for p in self.parameters:
                if p.kind in ("axis", "axes") and rng.random() < 0.8:
                    arguments = arguments | {p.name: rng.choice(values_for(p, arguments, self._samples))}
            fruitless += 1
            if (call := self.legal(arguments)) and call.rank == rank and call.claim not in seen:
                seen.add(call.claim)
                fruitless = 0
                yield call

    def legal(self, arguments: Arguments) -> LegalCall | None:
        key = repr(arguments)
        if key not in self._tried:
            self._tried[key] = self._check(arguments)
        return self._tried[key]

    def _check(self, arguments: Arguments) -> LegalCall | None:
        shapes = shapes_of(arguments)
        if not shapes or max(map(_entries, shapes)) > _MAX_ENTRIES:
            return None
        try:
            for parameter in self.parameters:
                parameter.accept(arguments[parameter.name])
        except InputError:
            return None
        return self._described(arguments, self._claim(arguments))

    def call_of(self, claim: Claim) -> LegalCall | None:
        """A call that comes from elsewhere, spelled as it is and of any size."""
        call = Claim(claim.op, (), map_leaves(claim.args, _unplaced), (), map_leaves(claim.kwargs, _unplaced))
        return self._described(self._arguments(claim), call)

    def _described(self, arguments: Arguments, claim: Claim) -> LegalCall | None:
        outputs = self._callee.outputs(claim)
        if outputs is None:
            return None
        changes = sum(not is_default(p, arguments[p.name]) for p in self.parameters)
        return LegalCall(arguments, claim, outputs, call_traits(self.parameters, arguments), changes)

    def _claim(self, arguments: Arguments) -> Claim:
        args = tuple(arguments[p.name] for p in self.parameters if not p.keyword_only)
        named = [p for p in self.parameters if p.keyword_only and not is_default(p, arguments[p.name])]
        return Claim(self._callee.op, (), args, (), tuple((p.name, arguments[p.name]) for p in named))

    def _seeds(self) -> list[LegalCall]:
        """The framework's examples are known to make sense, which a call that a kernel lets pass may not."""
        found = (
            self._legal_examples(self._callee.examples())
            or self._legal_guesses()
            or self._legal_examples(self._callee.costly_examples())
        )
        return sorted(found, key=_oddities)

    def _legal_guesses(self) -> list[LegalCall]:
        guessed = filter(None, map(self.legal, guesses(self.parameters, self._samples, self._rng)))
        found = []
        for call in itertools.islice(guessed, _MAX_EXAMPLES):
            found.append(call)
            if not _oddities(call):
                break
        return found

    def _arguments(self, claim: Claim) -> Arguments:
        positional = [p.name for p in self.parameters if not p.keyword_only]
        given = dict(zip(positional, claim.args, strict=False)) | dict(claim.kwargs)
        return {p.name: map_leaves(given.get(p.name, p.default), _unplaced) for p in self.parameters}

    def _legal_examples(self, claims: Iterable[Claim]) -> list[LegalCall]:
        legal = filter(None, map(self.legal, map(self._arguments, claims)))
        return sorted(itertools.islice(legal, 4 * _MAX_EXAMPLES), key=_oddities)[:_MAX_EXAMPLES]


def _unplaced(value: Any) -> Any:
    if isinstance(value, TensorArg):
        return TensorArg(value.shape, UNPLACED, value.dtype, value.range)
    return value


def _entries(shape: tuple[int, ...]) -> int:
    return math.prod(max(size, 1) for size in shape)


def _oddities(call: LegalCall) -> int:
    """In how many ways its tensors are so small that a fault could not show."""
    shapes = shapes_of(call.arguments)
    largest = max(shapes, key=len)
    return (not largest) + (1 in largest) + 2 * any(0 in shape for shape in shapes)
