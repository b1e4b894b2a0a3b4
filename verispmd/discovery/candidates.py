"""The one-axis layouts of a call that trials leave standing. Only these are worth a proof."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from verispmd import solver
from verispmd.core.choices import placements_of
from verispmd.core.claim import Claim, Split, TensorArg
from verispmd.core.layout import Layout
from verispmd.core.placement import REPLICATE, Placement, partial

_IDEMPOTENT = frozenset(map(partial, ("avg", "max", "min", "any", "all")))


@functools.cache
def one_axis(placement: Placement) -> Layout:
    return Layout(placements=[placement])


def placements_in(claim: Claim) -> tuple[tuple[Placement, ...], tuple[Placement, ...]]:
    """Of the inputs and the outputs that are present, in a claim made here."""
    sides = ((x.layout for x in claim.inputs), claim.outputs)
    inputs, outputs = (tuple(x.placements[0] for x in side if x and x.placements) for side in sides)
    return inputs, outputs


def special_cases(placements: tuple[Placement, ...]) -> Iterator[tuple[Placement, ...]]:
    """Each with one partial tensor replicated instead, where copies of a tensor combine to that tensor."""
    for k, placement in enumerate(placements):
        if placement in _IDEMPOTENT:
            yield (*placements[:k], REPLICATE, *placements[k + 1 :])


def trial_split(tensors: Sequence[TensorArg | None]) -> Split:
    """Even shards spare the most strategies, but a dim of size 1 has none, and could then not be tried."""
    return "any" if any(x and 1 in x.shape for x in tensors) else "even"


def completions(call: Claim, inputs: Sequence[Placement]) -> list[Claim] | None:
    """The call with these inputs and each choice of outputs that survives. None if it cannot be run."""
    claim = call.with_layouts([*map(one_axis, inputs)], call.outputs)
    standing = solver.surviving_placements(claim, placements_of)
    # The number of outputs differs where it depends on a size, as for unbind.
    if standing is None or len(standing) != len(call.outputs):
        return None
    options = [
        [*map(one_axis, placements)] if layout else [None]
        for placements, layout in zip(standing, call.outputs, strict=True)
    ]
    return [replace(claim, outputs=outputs) for outputs in itertools.product(*options)]


def survivors(call: Claim, sums_only: bool = False) -> Iterator[list[Claim]]:
    """The completions of each layout of the inputs that has any. Yields nothing if the call cannot be run.

    The call has a mesh of one axis, and some layout for each output that is present.
    """
    alive: set[object] = set()
    every = (placements_of(len(x.shape), x.dtype) for x in call.inputs)
    for inputs in itertools.product(
        *([p for p in ps if not sums_only or p.op in (None, "sum")] for ps in every)
    ):
        if alive.issuperset(special_cases(inputs)):
            claims = completions(call, inputs)
            if claims is None:
                return
            if claims:
                alive.add(inputs)
                yield claims


def without_implied(claims: Sequence[Claim]) -> list[Claim]:
    """Leaves out each claim that calls an output partial which another one shows to be replicated."""
    known = {(*placements_in(claim), claim.split) for claim in claims}

    def is_implied(claim: Claim) -> bool:
        inputs, outputs = placements_in(claim)
        plainer = ((*outputs[:k], REPLICATE, *outputs[k + 1 :]) for k, p in enumerate(outputs) if p.op)
        return any((inputs, plain, split) in known for plain in plainer for split in ("any", claim.split))

    return [claim for claim in claims if not is_implied(claim)]
