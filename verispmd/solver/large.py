"""Runs a claim at real model sizes without allocating its tensors.

Shapes are checked on a few telling devices. Entries are computed one at a time, from inputs that are
constant on a few blocks: a fold over such an input has only a few runs of equal entries.
"""

from __future__ import annotations

import contextlib
import itertools
import random
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from verispmd.core import shards
from verispmd.core import terms as t
from verispmd.core.dtypes import KINDS
from verispmd.core.errors import Rejected
from verispmd.core.layout import Cut
from verispmd.core.shards import Device
from verispmd.core.symbolic import Unfollowable, term_of
from verispmd.core.terms import Term
from verispmd.semantics.definedness import defined
from verispmd.semantics.evaluate import Evaluator, TooLarge
from verispmd.semantics.numbers import FRACTIONS
from verispmd.semantics.op import Traced
from verispmd.semantics.tensor import Tensor, axis_variables
from verispmd.solver.execution import as_floats, combine, error_of
from verispmd.solver.goals import everywhere
from verispmd.solver.instance import Fault, Instance, name_of
from verispmd.solver.partials import combined, with_range
from verispmd.solver.replay import EXACT_TOLERANCE

_POOLS = ((1,), (1, 2, 3), (0, 1), (-2, -1, 1, 2), (0.25, 0.5), (0,), (1, 2, 4), (-1, 0, 1, 2), (-1, -2))
_MAX_STEPS = 6_000
_MAX_DEVICES_SHOWN = 32
_GIVING_UP = (TooLarge, Rejected, Unfollowable, RecursionError)


def telling_devices(instance: Instance) -> list[Device]:
    parts: list[set[int]] = [{0, size - 1} for size in instance.mesh]
    for shape, layout in instance.tensors:
        for size, cuts in zip(shape, layout.cuts, strict=True):
            lengths = {size}
            for cut in cuts:
                count = instance.mesh[cut.axis]
                edges = {part for n in lengths for part in shards.telling_parts(n, cut, count)}
                parts[cut.axis] |= edges
                alone = (Cut(0, cut.pieces),)
                lengths = {
                    shards.local_length(n, alone, (count,), (part,)) for n in lengths for part in edges
                }
    return list(itertools.islice(itertools.product(*map(sorted, parts)), 4096))


class _Calculator:
    """Computes a closed term exactly, taking each run of equal entries of a fold at once."""

    def __init__(self) -> None:
        self._steps = _MAX_STEPS
        self._done: dict[Term, Term] = {}

    def value(self, term: Term) -> Any:
        evaluator = Evaluator({}, 1, FRACTIONS)
        value = evaluator.scalar(self._collapsed(term))
        if evaluator.unspecified[0]:
            raise TooLarge
        return value

    def _collapsed(self, term: Term) -> Term:
        if not term.height:
            return term
        if term not in self._done:
            whole = term.op == "fold" and term.data[0] != "row"
            self._done[term] = (
                self._fold(term)
                if whole
                else term
                if term.op == "fold"
                else t.rebuild(term, tuple(map(self._collapsed, term.args)))
            )
        return self._done[term]

    def _fold(self, folded: Term) -> Term:
        kind, size = folded.data[0], int(self.value(folded.args[1])[0])
        edges = _edges(folded, size)
        self._steps -= len(edges)
        if self._steps < 0:
            raise TooLarge
        runs = [(b - a, self._collapsed(t.body_at(folded, t.const(a)))) for a, b in itertools.pairwise(edges)]
        if kind == "sum":
            return t.total(t.mul(t.const(count), entry) for count, entry in runs)
        if kind == "prod":
            return t.product(_power(self.value(entry)[0], count) for count, entry in runs)
        entries = list(dict.fromkeys(entry for _, entry in runs))
        if kind in t.BOOLEAN_FOLDS:
            return (t.and_ if kind == "all" else t.or_)(*entries)
        while len(entries) > 1:
            entries = [*entries[2:], (t.maximum if kind == "max" else t.minimum)(*entries[:2])]
        return entries[0] if entries else t.UNDEFINED


def _power(base: Any, count: int) -> Term:
    if count > 200 and abs(base) not in (0, 1):
        raise TooLarge
    return t.const((base.item() if hasattr(base, "item") else base) ** count)


def _edges(folded: Term, size: int) -> Sequence[int]:
    """Cuts a fold into runs of equal entries: at every index, unless the index is only compared."""
    variable, edges = folded.args[0], {0, max(size, 0)}
    stack, seen = [folded.args[2]], set()
    while stack:
        term = stack.pop()
        if term in seen or not term.uses(variable):
            continue
        seen.add(term)
        if term is variable:
            return range(size + 1)
        gap = (
            t.polynomial(t.sub(*term.args)) if term.op in ("le", "eq") and term.args[0].sort == "Int" else {}
        )
        if (variable,) in gap and set(gap) <= {(variable,), ()}:
            crossing = -gap.get((), 0) // gap[(variable,)]
            edges.update(edge for edge in (crossing, crossing + 1) if 0 < edge < size)
        else:
            stack += term.args
    return sorted(edges)


class _BlockInputs:
    """One choice of inputs: a value per block, where each dim has a first block and a rest."""

    def __init__(self, instance: Instance, turn: int) -> None:
        self.instance, self._random, self._pool = instance, random.Random(turn), _POOLS[turn % len(_POOLS)]
        self._mesh = [t.const(size) for size in instance.mesh]
        self._device = {axis: t.fresh_index() for axis in range(len(instance.mesh))}
        self.pieces = [self._piece(k) for k in range(len(instance.inputs))]

    def _piece(self, number: int) -> Tensor:
        x, layout = self.instance.call.claim.inputs[number], self.instance.inputs[number]
        shape = self.instance.input_shapes[number]
        tests = [t.lt(self._device[axis], t.ONE) for axis in layout.partial]
        for variable, size in zip(axis_variables(len(shape)), shape, strict=True):
            tests.append(t.lt(variable, t.const(self._random.choice((1, -(-size // 2), size - 1)))))
        pool: Any = self._pool
        if x.range is not None:
            bounds: Any = x.range
            inside = [value for value in pool if bounds[0] <= value < bounds[1]]
            pool = [*inside, bounds[0], bounds[1] - 1]
        elif KINDS[x.dtype] == "int":
            pool = [*pool, *(n - 1 for n in self._limits())]

        def choose(remaining: Sequence[Term]) -> Term:
            if remaining:
                return t.ite(remaining[0], choose(remaining[1:]), choose(remaining[1:]))
            value = self._random.choice(pool)
            return t.const({"float": float(value), "int": int(value), "bool": value == 1}[KINDS[x.dtype]])

        return Tensor(shape, x.dtype, choose(tests[:6]))

    def _limits(self) -> list[int]:
        sizes = [n for shape in self.instance.input_shapes for n in shape if n]
        return [self._random.choice(sizes)] if len(self._pool) > 2 and sizes else []

    def wholes(self) -> list[Tensor]:
        pairs = zip(self.pieces, self.instance.inputs, strict=True)
        return [
            Tensor(x.shape, x.dtype, combined(x.term, d.partial, self._device, self._mesh)) for x, d in pairs
        ]

    def local(self, device: Device) -> list[Tensor]:
        case, tensors = self.instance, []
        where = {variable: t.const(device[axis]) for axis, variable in self._device.items()}
        for x, shape, layout in zip(self.pieces, case.input_shapes, case.inputs, strict=True):
            moved = [
                _position(i, n, c, case.mesh, device)
                for i, n, c in zip(axis_variables(x.ndim), shape, layout.cuts, strict=True)
            ]
            lengths = shards.local_shape(shape, layout, case.mesh, device)
            tensors.append(Tensor(lengths, x.dtype, t.substitute(x.entry(moved), where)))
        return tensors


def _position(index: Term, size: int, cuts: Sequence[Cut], mesh: Sequence[int], device: Device) -> Term:
    """The global position of a local index, by comparisons and shifts alone."""
    if not cuts:
        return index
    cut, runs = cuts[0], []
    if cut.pieces > _MAX_STEPS:
        raise TooLarge
    for number in range(cut.pieces):
        piece = shards.chunk(size, cut.pieces, number)
        mine = shards.chunk(len(piece), mesh[cut.axis], device[cut.axis])
        runs.append(piece[mine.start : mine.stop])
    inner = _position(index, sum(map(len, runs)), cuts[1:], mesh, device)
    starts = [0, *itertools.accumulate(map(len, runs))]

    def among(low: int, high: int) -> Term:
        if high - low == 1:
            return t.add(inner, t.const(runs[low].start - starts[low]))
        middle = (low + high) // 2
        return t.ite(t.lt(inner, t.const(starts[middle])), among(low, middle), among(middle, high))

    return among(0, len(runs))


def large_fault(instance: Instance, structural_only: bool = False) -> Fault | None:
    """A fault at the claim's own sizes."""
    devices = telling_devices(instance)
    fault = instance.structural_fault(devices)
    if fault is not None or structural_only:
        return fault
    for turn in range(2 * len(_POOLS)):
        try:
            fault = next(_entry_faults(_BlockInputs(instance, turn), devices[:_MAX_DEVICES_SHOWN]), None)
        except _GIVING_UP:
            continue
        if fault is not None:
            return fault
    return None


def has_defined_input(instance: Instance) -> bool:
    for turn in range(len(_POOLS)):
        with contextlib.suppress(*_GIVING_UP):
            if _defined_run(_BlockInputs(instance, turn), _Calculator()) is not None:
                return True
    return False


def _defined_run(inputs: _BlockInputs, calculator: _Calculator) -> Traced | None:
    """The unsharded op on these inputs, if they are legal and it is defined on them."""
    case, tensors = inputs.instance, inputs.wholes()
    whole = case.call.trace(tensors)
    premises = [condition for condition, _ in whole.requirements]
    for x, given in zip(tensors, case.call.claim.inputs, strict=True):
        integral = t.eq(t.to_int(x.term), x.term) if x.kind != "float" else t.TRUE
        premises.append(everywhere(x, t.and_(integral, with_range(x.term, given))))
    premises += [everywhere(y, defined(y.term)) for y in whole.outputs if y is not None]
    return whole if all(calculator.value(premise)[0] for premise in premises) else None


def _entry_faults(inputs: _BlockInputs, devices: Sequence[Device]) -> Iterator[Fault]:
    case, calculator = inputs.instance, _Calculator()
    whole = _defined_run(inputs, calculator)
    if whole is None:
        return
    traces: dict[Device, Any] = {}

    def local(device: Device) -> Any:
        if device not in traces:
            arguments = case.call.local_arguments(inputs.local(device), case.local_output_shapes(device))
            try:
                traces[device] = case.call.op.trace(arguments)
            except Rejected as error:
                traces[device] = str(error)
        return traces[device]

    for device in devices:
        traced = local(device)
        why = (
            traced
            if isinstance(traced, str)
            else next((w for c, w in traced.requirements if not calculator.value(c)[0]), None)
        )
        if why is not None:
            yield Fault("kernel", f"the kernel raises on {name_of(device)}: {why}", device)
    for number, (y, layout) in enumerate(zip(whole.outputs, case.outputs, strict=True)):
        if y is None or layout is None:
            continue
        partial = layout.partial
        for device in dict.fromkeys(
            tuple(0 if a in partial else part for a, part in enumerate(d)) for d in devices
        ):
            lengths = case.local_output_shapes(device)[number] or ()
            if 0 in lengths:
                continue
            spans = [range(case.mesh[a]) if a in partial else (part,) for a, part in enumerate(device)]
            group = list(itertools.islice(itertools.product(*spans), _MAX_STEPS))
            if len(group) == _MAX_STEPS or any(isinstance(local(other), str) for other in group):
                raise TooLarge
            for corner in dict.fromkeys([tuple(0 for _ in lengths), tuple(n - 1 for n in lengths)]):
                index = list(map(t.const, corner))
                pieces = np.stack(
                    [calculator.value(local(other).outputs[number].entry(index)) for other in group]
                )
                got = pieces.reshape((*(case.mesh[axis] for axis in partial), 1))
                for op in partial.values():
                    got = combine(got, op, FRACTIONS)
                dims = zip(index, map(term_of, y.shape), layout.cuts, strict=True)
                position = [_position(i, n.data, cuts, case.mesh, device) for i, n, cuts in dims]
                right = calculator.value(y.entry(position))
                if error_of(got, right)[0] > EXACT_TOLERANCE:
                    got, right = as_floats(got)[0], as_floats(right)[0]
                    entry = f"entry {[i.data for i in position]} of output {number}"
                    message = f"the sharded run gives {got:.10g} for {entry}, where {right:.10g} is right"
                    yield Fault("value" if got == got else "kernel", message, device, number)
