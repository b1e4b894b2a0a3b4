"""Runs a claim shard by shard, many trials at once, and compares with the unsharded run."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from verispmd.core import shards
from verispmd.core import terms as t
from verispmd.core.layout import Distribution
from verispmd.core.shards import Device
from verispmd.semantics.concrete import concrete_shape
from verispmd.semantics.definedness import defined, infinities
from verispmd.semantics.evaluate import Evaluator
from verispmd.semantics.numbers import FLOATS, Array, Floats, to_float
from verispmd.semantics.op import Traced, input_name
from verispmd.solver.prover.partials import fold_kind
from verispmd.solver.refuter.instance import Instance, Shape

_UFUNCS = {"sum": np.add, "avg": np.add, "prod": np.multiply, "any": np.logical_or, "all": np.logical_and}


class Outcome(NamedTuple):
    """One run of an op. Arrays have the trials on their last axis."""

    outputs: list[Array]  # None for an absent one
    raises: list[tuple[Array, str]]  # per requirement: the trials that break it
    defined: Array  # per trial: no requirement is broken, and every entry has a value
    unspecified: list[Array]  # per output: the trials in which the kernel had a free choice


def run_traced(traced: Traced, inputs: Sequence[Array], trials: int, numbers: Floats = FLOATS) -> Outcome:
    named = {input_name(k): x for k, x in enumerate(inputs)}
    evaluator = Evaluator(named, trials, numbers)
    raises = [(~evaluator.scalar(condition), why) for condition, why in traced.requirements]
    fine = np.ones(trials, dtype=bool)
    for broken, _ in raises:
        fine &= ~broken
    outputs: list[Array] = []
    unspecified = []
    for y in traced.outputs:
        if outputs:
            evaluator = Evaluator(named, trials, numbers)
        unspecified.append(evaluator.unspecified)
        if y is None:
            outputs.append(None)
            continue
        condition = defined(y.term)
        values, *known = evaluator.tensors(
            [y.term] + [condition] * (condition is not t.TRUE), concrete_shape(y)
        )
        if known:
            fine &= per_trial(known[0], np.all)
        if y.kind == "float" and not infinities(y.term):
            fine &= per_trial(np.isfinite(as_floats(values)), np.all)  # an overflow is no value either
        outputs.append(values)
    return Outcome(outputs, raises, fine, unspecified)


def per_trial(flags: Array, combine: Array = np.any) -> Array:
    return combine(flags, axis=tuple(range(flags.ndim - 1)))


def as_floats(values: Array) -> Array:
    if values.dtype == object:
        return np.vectorize(to_float, otypes=[float])(values)
    return values.astype(float, copy=False)


def combine(pieces: Array, op: str, numbers: Floats = FLOATS) -> Array:
    """Reduces the first axis as a partial placement does."""
    kind = fold_kind(op, pieces.dtype == bool)
    with np.errstate(all="ignore"):
        if kind in t.ORDER_FOLDS:
            return (numbers if pieces.dtype == object else FLOATS).extreme(kind).reduce(pieces, axis=0)
        total = _UFUNCS[kind].reduce(pieces != 0 if kind in t.BOOLEAN_FOLDS else pieces, axis=0)
        return total / len(pieces) if kind == "avg" else total


def error_of(got: Array, expected: Array) -> Array:
    """The relative error of each entry: infinite for a NaN, and 0 for equal infinities."""
    got, expected = as_floats(got), as_floats(expected)
    with np.errstate(all="ignore"):
        error = np.abs(got - expected) / np.maximum(np.abs(expected), 1)
    return np.where(got == expected, 0, np.where(np.isnan(error), np.inf, error))


def region(shape: Shape, layout: Distribution, mesh: tuple[int, ...], device: Device) -> tuple[Array, ...]:
    """The index of a device's shard in the whole tensor."""
    held = [shards.positions(n, cuts, mesh, device) for n, cuts in zip(shape, layout.cuts, strict=True)]
    ranges = [slice(run.start, run.stop) for run in held if isinstance(run, range)]
    return tuple(ranges) if len(ranges) == len(held) else np.ix_(*(np.array(run, dtype=int) for run in held))


class Execution:
    """`pieces` has for each input an array: one axis per partial mesh axis, the dims, then the trials."""

    def __init__(
        self, instance: Instance, pieces: Sequence[Array], whole: Outcome, numbers: Floats = FLOATS
    ) -> None:
        self.instance, self.pieces, self.whole, self.numbers = instance, pieces, whole, numbers
        self.trials = len(whole.defined)

    def shards(self, device: Device) -> list[Array]:
        case = self.instance
        return [
            pieces[tuple(device[axis] for axis in layout.partial)][region(shape, layout, case.mesh, device)]
            for pieces, shape, layout in zip(self.pieces, case.input_shapes, case.inputs, strict=True)
        ]

    @cached_property
    def local(self) -> dict[Device, Outcome | str]:
        """Each device's run, or the message with which its kernel raises whatever the values."""
        layouts = [x for x in (*self.instance.inputs, *self.instance.outputs) if x is not None]
        telling = [any(x.placements[axis] != "R" for x in layouts) for axis in range(len(self.instance.mesh))]
        runs: dict[Device, Outcome | str] = {}
        for device in self.instance.devices:
            twin = tuple(part * tells for part, tells in zip(device, telling, strict=True))
            if twin in runs:
                runs[device] = runs[twin]
            elif isinstance(traced := self.instance.local(device), str):
                runs[device] = traced
            else:
                runs[device] = run_traced(traced, self.shards(device), self.trials, self.numbers)
        return runs

    @cached_property
    def outcomes(self) -> dict[Device, Outcome]:
        return {device: run for device, run in self.local.items() if isinstance(run, Outcome)}

    def usable(self, number: int) -> Array:
        """The trials on which the unsharded op is defined, and no kernel had a free choice for an output."""
        open_choice = [run.unspecified[number] for run in (self.whole, *self.outcomes.values())]
        return self.whole.defined & ~np.any(open_choice, axis=0)

    def assemblies(self, number: int, layout: Distribution) -> Iterator[tuple[Device, Array]]:
        """An output put together by a layout, once per replica, with that replica's first device."""
        mesh, shape = self.instance.mesh, self.instance.output_shapes[number] or ()

        def spanning(chosen: Sequence[bool]) -> list[Device]:
            return list(shards.devices([n if yes else 1 for n, yes in zip(mesh, chosen, strict=True)]))

        partial = layout.partial
        others = spanning([p.op is not None for p in layout.placements])
        for replica in spanning([p == "R" for p in layout.placements]):
            total = None
            for owner in spanning([p.dim is not None for p in layout.placements]):
                group = [tuple(map(sum, zip(replica, owner, other, strict=True))) for other in others]
                part = np.stack([self.outcomes[device].outputs[number] for device in group])
                part = part.reshape((*(mesh[axis] for axis in partial), *part.shape[1:]))
                for op in partial.values():
                    part = combine(part, op, self.numbers)
                if total is None:
                    total = np.zeros((*shape, self.trials), dtype=part.dtype)
                total[region(shape, layout, mesh, owner)] = part
            yield replica, total

    def errors(self, number: int, layout: Distribution) -> Array:
        """Per usable trial, the largest error of an output that has the right local shapes."""
        worst = np.zeros(self.trials)
        for _, assembled in self.assemblies(number, layout):
            error = error_of(assembled, self.whole.outputs[number])
            worst = np.maximum(worst, error.reshape(-1, self.trials).max(axis=0, initial=0))
        return np.where(self.usable(number), worst, 0)

    @cached_property
    def raising(self) -> Array:
        """The trials with legal values on which some device's kernel raises because of them."""
        broken = [trials for run in self.outcomes.values() for trials, _ in run.raises]
        return self.whole.defined & np.any([np.zeros(self.trials, dtype=bool), *broken], axis=0)
