"""Tries to break a claim without symbols by running it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from verispmd.core import shards
from verispmd.core.claim import Claim, TensorArg
from verispmd.core.layout import Distribution, Layout
from verispmd.core.placement import Placement
from verispmd.core.splits import meets_split
from verispmd.semantics.call import Call
from verispmd.semantics.evaluate import TooLarge
from verispmd.semantics.numbers import Array
from verispmd.semantics.op import Op
from verispmd.solver.refuter import sampling
from verispmd.solver.refuter.execution import Execution, Outcome, run_traced
from verispmd.solver.refuter.instance import Instance, Shape, trace_whole
from verispmd.solver.refuter.replay import Refutation, replay

# Float errors below the first are noise; a counterexample past the second survives any dtype.
_NOISE, _PLAIN = 1e-7, 2e-2
_MAX_REPLAYS = 3
_CELLS_PER_ROUND = 40_000


class Tried(NamedTuple):
    defined: bool  # some input was found on which the unsharded op is defined
    refutation: Refutation | None = None


@lru_cache(maxsize=256)
def _whole_trials(op: Op, bare: Claim, count: int, seed: int) -> tuple[list[Array], Outcome]:
    """Inputs and the unsharded run on them, which all layouts of one call share."""
    traced = trace_whole(op, bare)
    random, hints = np.random.default_rng(seed), sampling.hints_for(traced)
    styles = random.integers(sampling.STYLE_COUNT, size=(len(bare.inputs), count))
    if seed == 0:
        alike = min(count, sampling.STYLE_COUNT)
        styles[:, :alike] = np.arange(alike)

    def run() -> tuple[list[Array], Outcome]:
        inputs = [sampling.draw(x, row, hints, random) for x, row in zip(bare.inputs, styles, strict=True)]
        return inputs, run_traced(traced, inputs, count)

    inputs, outcome = run()
    good = np.flatnonzero(outcome.defined)
    if 0 < len(good) < count / 2:
        # The op has a narrow domain, so draw again in the styles that fell inside it.
        styles = styles[:, np.resize(good, count)]
        again, second = run()
        if second.defined.sum() > len(good):
            return again, second
    return inputs, outcome


def _as_held(x: TensorArg, partial: Sequence[str]) -> TensorArg:
    """The `any` or `all` of numbers is 0 or 1."""
    return replace(x, range=(0, 2)) if x.dtype != "bool" and {"any", "all"} & set(partial) else x


def execute(instance: Instance, seed: int) -> Execution:
    """One round of trials. Raises `TooLarge` if not even a single one fits in memory."""
    count = max(min(24 if seed == 0 else 64, _CELLS_PER_ROUND // instance.largest), 4)
    bare = instance.bare
    held = [
        _as_held(x, list(layout.partial.values()))
        for x, layout in zip(bare.inputs, instance.inputs, strict=True)
    ]
    bare = bare if tuple(held) == bare.inputs else bare.with_inputs(held)
    try:
        wholes, outcome = _whole_trials(instance.call.op, bare, count, seed)
    except TooLarge:
        wholes, outcome = _whole_trials(instance.call.op, bare, 1, seed + 1)
    pieces = []
    for number, (whole, x, layout) in enumerate(zip(wholes, bare.inputs, instance.inputs, strict=True)):
        for axis, op in reversed(layout.partial.items()):
            whole = sampling.into_pieces(
                whole, op, instance.mesh[axis], x.dtype == "uint8", seed * 97 + number * 8 + axis
            )
        pieces.append(whole)
    return Execution(instance, pieces, outcome)


def try_instance(instance: Instance, rounds: int = 1) -> Tried:
    structural = instance.structural_fault(instance.devices) is not None
    defined = False
    if any(x.is_impossible for x in instance.call.claim.inputs):
        return Tried(defined)
    for seed in range(rounds + 2):
        execution = execute(instance, seed)
        if execution.whole.defined.any():
            defined = True
            suspects = np.flatnonzero(execution.whole.defined) if structural else _suspects(execution)
            for trial in suspects[:_MAX_REPLAYS]:
                refutation = replay(instance, [pieces[..., trial : trial + 1] for pieces in execution.pieces])
                if refutation is not None:
                    return Tried(True, refutation)
        if defined and seed + 1 >= rounds:
            break
    return Tried(defined)


def _suspects(execution: Execution) -> Array:
    """The trials that look wrong, the most convincing first."""
    error = np.zeros(execution.trials)
    for number, layout in enumerate(execution.instance.outputs):
        if layout is not None:
            error = np.maximum(error, execution.errors(number, layout))
    raising = execution.raising
    clean = np.all([run.defined for run in execution.outcomes.values()], axis=0)
    rank = np.select([clean & (error > _PLAIN), raising, error > _PLAIN], [0, 1, 2], 3)
    found = np.flatnonzero(raising | (error > _NOISE))
    return found[np.argsort(rank[found], kind="stable")]


Candidates = Callable[[int, str], Sequence[Placement]]


def surviving(call: Call, candidates: Candidates) -> list[list[Placement]]:
    """Of each output's placements on a mesh of one axis, those that one round of trials leaves standing."""
    instance = Instance(call, with_outputs=False)
    outputs = instance.whole.outputs
    among = [[] if y is None else list(candidates(y.ndim, y.dtype)) for y in outputs]
    if not instance.meets_split() or instance.is_large:
        return among
    if not (call.op.shape_of and call.claim.localize):
        execution = execute(instance, 0)
        return [[p for p in options if _survives(execution, k, p)] for k, options in enumerate(among)]
    if len(outputs) > 1:
        return among
    # The local call depends on the output's layout, so each candidate needs a run of its own.
    layouts = ((p, Layout(placements=[p])) for p in among[0])
    cases = ((p, Instance(Call(call.op, replace(call.claim, outputs=(layout,))))) for p, layout in layouts)
    return [[p for p, case in cases if _survives(execute(case, 0), 0, p)]]


@lru_cache(maxsize=1024)
def _placed(
    placement: Placement, shape: Shape, mesh: tuple[int, ...], split: str
) -> tuple[Distribution, list[Shape] | None]:
    """With each device's shape, or None if the shards do not meet the split."""
    layout = Layout(placements=[placement]).resolve(len(shape), 1)
    if not all(meets_split(n, cuts, mesh, split) for n, cuts in zip(shape, layout.cuts, strict=True)):
        return layout, None
    return layout, [shards.local_shape(shape, layout, mesh, device) for device in shards.devices(mesh)]


def _survives(execution: Execution, number: int, placement: Placement) -> bool:
    case, shape = execution.instance, execution.instance.output_shapes[number] or ()
    layout, local_shapes = _placed(placement, shape, case.mesh, case.call.claim.split)
    if local_shapes is None or not execution.whole.defined.any():
        return True
    for run, local_shape in zip(execution.local.values(), local_shapes, strict=True):
        got = None if isinstance(run, str) or len(run.outputs) != len(case.outputs) else run.outputs[number]
        if got is None or got.shape[:-1] != local_shape:
            return False
    if execution.raising.any():
        return False
    return not (execution.errors(number, layout) > _PLAIN).any()
