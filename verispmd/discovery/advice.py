"""Tells where a correct rule reshards although a proved strategy needs no communication.

Advice must be cheap, so it looks at one mesh axis and at the likely strategies alone. Whatever it names is
proved, but its silence proves nothing.
"""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from verispmd import solver
from verispmd.calls.patterns import MESH_SYMBOLS, CallPattern
from verispmd.core.claim import SPLITS, Claim
from verispmd.core.dtypes import KINDS
from verispmd.core.placement import REPLICATE, Placement, partial, shard
from verispmd.discovery.candidates import completions, one_axis, placements_in, without_implied
from verispmd.formats.claim_text import argument_texts
from verispmd.rules import answers
from verispmd.rules.rule import Rule

Placements = tuple[Placement, ...]

_PARTIALS = tuple(map(partial, ("sum", "max", "min")))
_MAX_TENSORS = 5
_CALLS_PER_RULE, _ADVICE_PER_RULE = 3, 3
_DEVICES = 2


def _reachable(start: Placements, goal: Placements) -> bool:
    """A device can slice a replicated tensor, or make it partial, on its own."""
    return all(have in (want, REPLICATE) for have, want in zip(start, goal, strict=True))


def _held(claim: Claim) -> Placements:
    return tuple(x.layout.resolve(len(x.shape), 1).placements[0] for x in claim.inputs)


@functools.lru_cache(maxsize=256)
def _likely_inputs(call: Claim) -> list[Placements]:
    """Dims of one size sharded, perhaps beside partial sums; or some floats partial in one op."""
    floats = [KINDS[x.dtype] == "float" for x in call.inputs]
    found: list[Placements] = []
    for size in dict.fromkeys(size for x in call.inputs for size in x.shape if size != 1):
        options = [
            [REPLICATE, *([shard(d) for d, n in enumerate(x.shape) if n == size] or _PARTIALS[:is_float])]
            for x, is_float in zip(call.inputs, floats, strict=True)
        ]
        found += itertools.product(*options)
    for pending in _PARTIALS:
        found += itertools.product(
            *([REPLICATE, pending] if is_float else [REPLICATE] for is_float in floats)
        )
    return sorted(dict.fromkeys(found), key=lambda inputs: -inputs.count(REPLICATE))


@functools.lru_cache(maxsize=4096)
def _proved(call: Claim, inputs: Placements) -> Claim | None:
    for claim in without_implied(completions(call, inputs) or []):
        usual = partial("prod") not in placements_in(claim)[1]
        if usual and _holds(claim):
            return claim
    return None


def _holds(claim: Claim) -> bool:
    if claim.split == "any":
        return solver.prove(claim, thorough=False) is not None
    weakest = solver.weakest_split(claim)  # which also shows that some sizes meet it
    return weakest is not None and SPLITS.index(weakest[0]) <= SPLITS.index(claim.split)


def free_strategy(given: Claim, answered: Claim) -> Claim | None:
    """A proved strategy that needs no communication, if a rule's answer does need some.

    `given` has the layouts that the rule was given, on a mesh of one axis, and `answered` is the claim that
    it made. The strategy is proved for all sizes, and under no stronger split than the answer's.
    """
    if len(given.mesh) != 1 or len(given.inputs) > _MAX_TENSORS or _reachable(_held(given), _held(answered)):
        return None
    whole = one_axis(REPLICATE)
    call = answered.with_layouts([whole] * len(given.inputs), [y and whole for y in answered.outputs])
    call = replace(solver.generalize(call), mesh=MESH_SYMBOLS[:1])
    free = (inputs for inputs in _likely_inputs(call) if _reachable(_held(given), inputs))
    return next(filter(None, (_proved(call, inputs) for inputs in free)), None)


def advice_for(
    rule: Rule, patterns: Iterable[CallPattern], calls: int | None = _CALLS_PER_RULE
) -> tuple[str, ...]:
    """A few sentences on a rule that is known to be correct. It is asked about this many of its calls."""
    if rule.reverse or rule.accepted is not None:
        return ()
    found = (text for pattern in _typical(patterns, calls) for text in _advice_on(rule, pattern.claim))
    return tuple(itertools.islice(found, _ADVICE_PER_RULE))


def _typical(patterns: Iterable[CallPattern], count: int | None) -> Sequence[CallPattern]:
    """The roomiest calls on floats that differ in what they compute, spread over their arguments."""

    def oddness(pattern: CallPattern) -> tuple[int, int, int]:
        shapes = [x.shape for x in pattern.claim.inputs]
        others = sum(x.dtype != "float32" for x in pattern.claim.inputs)
        return others, sum(shape.count(1) for shape in shapes), -max(map(len, shapes), default=0)

    distinct = sorted({p.meaning: p for p in reversed(list(patterns))}.values(), key=oddness)
    best = [pattern for pattern in distinct if oddness(pattern) == oddness(distinct[0])]
    return best if count is None else best[:: -(-len(best) // count) or 1]


def _advice_on(rule: Rule, call: Claim) -> Iterator[str]:
    # The sizes divide evenly, so that a rule that tests for it is seen at its best.
    sizes = {s: _DEVICES * (3 + k) if s.sort == "Int" else 0.5 for k, s in enumerate(call.symbols)}
    example = replace(call.at(sizes | {MESH_SYMBOLS[0]: _DEVICES}), split=rule.split)
    if example.assume or len(call.inputs) > _MAX_TENSORS:
        return
    call = replace(call, split=rule.split)
    for inputs in _likely_inputs(call):
        answered = answers.answer(rule, example.with_layouts([*map(one_axis, inputs)], ()))
        if not _reachable(inputs, _held(answered)) and (strategy := _proved(call, inputs)):
            moved = ", ".join(_held(answered))
            yield (
                f"{call.op}({', '.join(argument_texts(call))}): it moves {', '.join(inputs)} to {moved}, "
                f"although {strategy.equation} is proved and needs no communication"
            )
