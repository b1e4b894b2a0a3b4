"""Runs a claim at real model sizes without allocating its tensors.

Shapes are checked on a few telling devices. Entries are computed one at a time, from inputs that are
constant on a few blocks.
"""

from __future__ import annotations

import bisect
import contextlib
import itertools
import math
import random
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from verispmd.core import shards
from verispmd.core import terms as t
from verispmd.core.dtypes import KINDS
from verispmd.core.errors import Rejected
from verispmd.core.layout import Cut, Distribution
from verispmd.core.shards import Device
from verispmd.core.terms import Term
from verispmd.semantics.definedness import defined
from verispmd.semantics.evaluate import TooLarge
from verispmd.semantics.numbers import FRACTIONS
from verispmd.semantics.op import Traced
from verispmd.semantics.opaque import Unspecified
from verispmd.semantics.tensor import Tensor, axis_variables
from verispmd.solver.prover.goals import everywhere
from verispmd.solver.prover.partials import combined, with_range
from verispmd.solver.refuter.calculator import Calculator
from verispmd.solver.refuter.execution import as_floats, combine, error_of
from verispmd.solver.refuter.instance import Fault, Instance, name_of
from verispmd.solver.refuter.sampling import constants_in

_POOLS = ((1, 2, 3), (-2, -1, 1, 2), (1,), (0, 1), (0.25, 0.5), (0,), (1, 2, 4), (-1, 0, 1, 2), (-1, -2))
_MAX_TESTS = 6  # an input has up to 2 ** 6 blocks
_MAX_DEVICES_CHECKED, _MAX_DEVICES_RUN, _MAX_DEVICES_COMBINED = 4096, 32, 65_536
_TOLERANCE = 1e-9  # some folds run in float64
_GIVING_UP = (TooLarge, Rejected, Unspecified, RecursionError)


def telling_devices(instance: Instance) -> list[Device]:
    """Devices among which every local shape occurs."""
    parts: list[set[int]] = [{0, size - 1} for size in instance.mesh]
    for shape, layout in instance.tensors:
        for size, cuts in zip(shape, layout.cuts, strict=True):
            lengths = {size}
            for cut in cuts:
                count, alone = instance.mesh[cut.axis], (Cut(0, cut.pieces),)
                edges = {part for n in lengths for part in shards.telling_parts(n, cut, count)}
                parts[cut.axis] |= edges
                lengths = {shards.local_length(n, alone, (count,), (k,)) for n in lengths for k in edges}
    return list(itertools.islice(itertools.product(*map(sorted, parts)), _MAX_DEVICES_CHECKED))


class _Blocks:
    """An input whose entry depends only on which side of one edge per dim it lies, and on its piece."""

    def __init__(self, instance: Instance, number: int, pool: Sequence[float], rng: random.Random) -> None:
        self.given, self.layout = instance.call.claim.inputs[number], instance.inputs[number]
        self.shape, self.mesh = instance.input_shapes[number], instance.mesh
        self.edges = [rng.choice((1, -(-size // 2), size - 1)) for size in self.shape]
        kind, bounds = KINDS[self.given.dtype], self.given.range
        pool = [abs(x) for x in pool] if self.given.dtype == "uint8" else pool
        if bounds is not None:
            low, high = map(t.lift, bounds)
            pool = [*(x for x in pool if low.data <= x < high.data), low.data, high.data - 1]
        elif kind == "int" and len(pool) > 2:
            pool = [*pool, rng.choice([n for shape in instance.input_shapes for n in shape] or [1]) - 1]
        convert: Any = {"float": float, "int": int, "bool": lambda x: x == 1}[kind]
        drawn = rng.sample(pool, min(len(pool), 2))  # or a vector, with its two blocks, is often constant
        drawn += rng.choices(pool, k=2**_MAX_TESTS - len(drawn))
        self.values = [t.const(convert(value)) for value in drawn]

    def _tensor(self, shape: Sequence[int], edges: Sequence[int], device: dict[int, Term]) -> Tensor:
        tests = [t.lt(device[axis], t.ONE) for axis in self.layout.partial]
        for index, size, edge in zip(axis_variables(len(shape)), shape, edges, strict=True):
            tests.append(t.TRUE if edge >= size else t.lt(index, t.const(edge)))
        entries = self.values[: 2 ** min(len(tests), _MAX_TESTS)]
        for test in tests[:_MAX_TESTS]:
            entries = [t.ite(test, a, b) for a, b in zip(entries[::2], entries[1::2], strict=True)]
        return Tensor(shape, self.given.dtype, entries[0])

    def whole(self) -> Tensor:
        device = {axis: t.fresh_index() for axis in self.layout.partial}
        piece = self._tensor(self.shape, self.edges, device).term
        term = combined(piece, self.layout.partial, device, [t.const(size) for size in self.mesh])
        return Tensor(self.shape, self.given.dtype, t.to_bool(term) if piece.sort == "Bool" else term)

    def local(self, device: Device) -> Tensor:
        dims = zip(self.edges, self.shape, self.layout.cuts, strict=True)
        edges = [shards.held_below(edge, size, cuts, self.mesh, device) for edge, size, cuts in dims]
        shape = shards.local_shape(self.shape, self.layout, self.mesh, device)
        return self._tensor(shape, edges, dict(enumerate(map(t.const, device))))


def _pool(instance: Instance, turn: int) -> Sequence[float]:
    """The last turns draw from the op's own numbers, such as an index to ignore."""
    if turn < 2 * len(_POOLS):
        return _POOLS[turn % len(_POOLS)]
    numbers = [x for x in constants_in(instance.whole) if abs(x) < 2**31]
    return [1, float(numbers[turn % len(numbers)])] if numbers else [1, 0]


class _Run:
    """The claim on one choice of inputs."""

    def __init__(self, instance: Instance, turn: int) -> None:
        rng, pool = random.Random(turn), _pool(instance, turn)
        self.instance, self.calculator = instance, Calculator()
        self.inputs = [_Blocks(instance, k, pool, rng) for k in range(len(instance.inputs))]
        self.wholes = [blocks.whole() for blocks in self.inputs]
        self.whole = instance.call.trace(self.wholes)
        self._traces: dict[object, Traced] = {}

    def is_defined(self) -> bool:
        """Whether the inputs are legal, and the unsharded op is defined on them."""
        premises = [condition for condition, _ in self.whole.requirements]
        for x, blocks in zip(self.wholes, self.inputs, strict=True):
            if x.kind == "bool" and "avg" in blocks.layout.partial.values() and len(set(blocks.values)) > 1:
                return False
            integral = t.TRUE if x.kind == "float" else t.eq(t.to_int(x.term), x.term)
            premises.append(everywhere(x, t.and_(integral, with_range(x.term, blocks.given))))
        premises += [everywhere(y, defined(y.term)) for y in self.whole.outputs if y is not None]
        return all(self.calculator.value(premise)[0] for premise in premises)

    def _local(self, device: Device) -> Traced:
        """Most devices hold the same values, and share one trace."""
        call, shapes = self.instance.call, self.instance.local_output_shapes(device)
        tensors = [blocks.local(device) for blocks in self.inputs]
        key = (shapes, *((x.shape, x.term) for x in tensors))
        if key not in self._traces:
            self._traces[key] = call.op.trace(call.local_arguments(tensors, shapes))
        return self._traces[key]

    def faults(self, devices: Sequence[Device]) -> Iterator[Fault]:
        for device in devices:
            try:
                for condition, why in self._local(device).requirements:
                    if not self.calculator.value(condition)[0]:
                        raise Rejected(why)
            except Rejected as error:
                yield Fault("kernel", f"the kernel raises on {name_of(device)}: {error}", device)
        for number, layout in enumerate(self.instance.outputs):
            if layout is not None:
                firsts = (tuple(0 if a in layout.partial else k for a, k in enumerate(d)) for d in devices)
                with contextlib.suppress(Unspecified):
                    for device in dict.fromkeys(firsts):
                        yield from self._wrong_corners(number, layout, device)

    def _wrong_corners(self, number: int, layout: Distribution, device: Device) -> Iterator[Fault]:
        """Compares corners of a device's shard, combined over the partial axes."""
        case = self.instance
        lengths = case.local_output_shapes(device)[number] or ()
        spans = [range(case.mesh[a]) if a in layout.partial else (k,) for a, k in enumerate(device)]
        if 0 in lengths or math.prod(map(len, spans)) > _MAX_DEVICES_COMBINED:
            return
        group = list(itertools.product(*spans))
        pieces: list[Any] = [self._local(other).outputs[number] for other in group]
        whole: Any = self.whole.outputs[number]
        for corner in _corners(lengths):
            values = {y: self.calculator.value(y.entry(list(map(t.const, corner)))) for y in set(pieces)}
            got = np.stack([values[y] for y in pieces]).reshape((*(case.mesh[a] for a in layout.partial), 1))
            for op in layout.partial.values():
                got = combine(got, op, FRACTIONS)
            dims = zip(corner, whole.shape, layout.cuts, strict=True)
            position = [_position(i, size, cuts, case.mesh, device) for i, size, cuts in dims]
            right = self.calculator.value(whole.entry(list(map(t.const, position))))
            if error_of(got, right)[0] > _TOLERANCE:
                got, right = as_floats(got)[0], as_floats(right)[0]
                entry = f"entry {position} of output {number}" if position else f"output {number}"
                message = f"the sharded run gives {got:.10g} for {entry}, where {right:.10g} is right"
                yield Fault("value" if got == got else "kernel", message, device, number)


def _corners(lengths: Sequence[int]) -> list[tuple[int, ...]]:
    """The first and the last entry, and those that a triangle in the last two dims sets apart."""
    first, last = (0,) * len(lengths), tuple(n - 1 for n in lengths)
    return list(dict.fromkeys([first, last, first[:-1] + last[-1:], last[:-1] + first[-1:]]))


def _position(index: int, size: int, cuts: tuple[Cut, ...], mesh: Sequence[int], device: Device) -> int:
    held = partial(shards.held_below, size=size, cuts=cuts, mesh=mesh, device=device)
    return bisect.bisect_right(range(size), index, key=held) - 1


def has_defined_input(instance: Instance) -> bool:
    for turn in range(len(_POOLS)):
        with contextlib.suppress(*_GIVING_UP):
            if _Run(instance, turn).is_defined():
                return True
    return False


def large_fault(instance: Instance, structural_only: bool = False) -> Fault | None:
    """A fault at the claim's own sizes."""
    devices = telling_devices(instance)
    fault = instance.structural_fault(devices)
    if fault is not None or structural_only:
        return fault
    patience = 3
    for turn in range(3 * len(_POOLS)):
        try:
            run = _Run(instance, turn)
            fault = next(run.faults(devices[:_MAX_DEVICES_RUN]), None)
            if fault is not None and run.is_defined():
                return fault
        except _GIVING_UP:
            if not (patience := patience - 1):
                break
    return None
