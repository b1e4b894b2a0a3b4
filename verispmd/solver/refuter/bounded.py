"""Decides a small claim without symbols by writing out every entry on every device for Z3.

It uses none of the laws and none of the index-level encoding, so tests also use it to check those.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from verispmd.core import shards
from verispmd.core import terms as t
from verispmd.core.errors import Unsupported
from verispmd.core.result import Obligation, Proof
from verispmd.core.shards import Device
from verispmd.core.terms import Term
from verispmd.kernel.facts import Fact
from verispmd.kernel.lowering import lower
from verispmd.semantics.concrete import concrete_shape
from verispmd.semantics.definedness import defined
from verispmd.semantics.numbers import Array
from verispmd.semantics.tensor import Tensor, axis_variables
from verispmd.solver.prover import engine
from verispmd.solver.prover.formulas import discharge, model
from verispmd.solver.prover.goals import input_entry, whole_input
from verispmd.solver.prover.knowledge import Knowledge
from verispmd.solver.prover.partials import combined, with_range
from verispmd.solver.refuter.instance import Instance
from verispmd.solver.refuter.replay import Refutation, exact_execution, replay

_MAX_ENTRIES = 30_000


def _indices(shape: Sequence[int]) -> Iterator[tuple[Term, ...]]:
    return itertools.product(*([t.const(i) for i in range(n)] for n in shape))


def _lookup(table: Sequence[Term], index: Term) -> Term:
    """The table's entry at an index that may be unknown; out of range it is any of them."""
    if index.op == "const":
        return table[index.data % len(table)] if table else t.ZERO
    entry = table[-1] if table else t.ZERO
    for position, value in enumerate(table[:-1]):
        entry = t.ite(t.eq(index, t.const(position)), value, entry)
    return entry


class Bounded:
    """Raises `Unsupported` where the claim is too large to write out."""

    def __init__(self, instance: Instance) -> None:
        self.instance = instance
        self._written: dict[Term, Term] = {}
        self._budget = _MAX_ENTRIES
        claim, mesh = instance.call.claim, [t.const(size) for size in instance.mesh]
        self._spend(sum(math.prod(shape) for shape, _ in instance.tensors) * len(instance.devices))
        inputs = [whole_input(k, x, instance.inputs[k], mesh) for k, x in enumerate(claim.inputs)]
        self.whole = instance.call.trace(inputs)
        premises = [condition for condition, _ in self.whole.requirements]
        for x, given, layout in zip(inputs, claim.inputs, instance.inputs, strict=True):
            condition = with_range(x.term, given)
            if "avg" in layout.partial.values() and x.kind == "int":
                condition = t.and_(condition, t.eq(t.to_int(x.term), x.term))
            premises += self._everywhere(x, condition)
        premises += [
            c for y in self.whole.outputs if y is not None for c in self._everywhere(y, defined(y.term))
        ]
        self.premises = list(dict.fromkeys(self._write_out(lower(premise)) for premise in premises))

    def _spend(self, entries: int) -> None:
        self._budget -= entries
        if self._budget < 0:
            raise Unsupported("it is too large to write out entry by entry")

    def _everywhere(self, x: Tensor, condition: Term) -> list[Term]:
        formula = Tensor(x.shape, "bool", condition)
        return [] if condition is t.TRUE else [formula.entry(index) for index in _indices(concrete_shape(x))]

    def _write_out(self, term: Term) -> Term:
        if not term.height:
            return term
        if term not in self._written:
            if term.op == "fold":
                self._written[term] = self._write_out_fold(term)
            else:
                self._written[term] = t.rebuild(term, tuple(map(self._write_out, term.args)))
        return self._written[term]

    def _write_out_fold(self, folded: Term) -> Term:
        kind, size = folded.data[0], self._write_out(folded.args[1])
        if size.op != "const":
            raise Unsupported("the length of a reduction depends on the values")
        self._spend(size.data)
        entries = [self._write_out(t.body_at(folded, t.const(i))) for i in range(size.data)]
        if kind == "row":
            return t.node("opaque", tuple(entries), "row", "Real")
        return lower(t.joined(kind, entries))

    def _local(self, device: Device) -> Any:
        case, inputs = self.instance, []
        for k, (x, layout) in enumerate(zip(case.call.claim.inputs, case.inputs, strict=True)):
            held = [
                shards.positions(n, c, case.mesh, device)
                for n, c in zip(case.input_shapes[k], layout.cuts, strict=True)
            ]
            index = [t.const(device[axis]) for axis in layout.partial]
            for run, i in zip(held, axis_variables(len(held)), strict=True):
                index.append(
                    t.add(t.const(run.start), i)
                    if isinstance(run, range)
                    else _lookup(list(map(t.const, run)), i)
                )
            inputs.append(Tensor(list(map(len, held)), x.dtype, input_entry(k, x, index)))
        return case.call.op.trace(case.call.local_arguments(inputs, case.local_output_shapes(device)))

    def _goals(self) -> Iterator[Term]:
        case = self.instance
        local = {device: self._local(device) for device in case.devices}
        for traced in local.values():
            yield from (condition for condition, _ in traced.requirements)
        for number, (whole, layout) in enumerate(zip(self.whole.outputs, case.outputs, strict=True)):
            if whole is None or layout is None:
                continue
            partial = layout.partial
            for device in case.devices:
                mine = local[device].outputs[number]
                yield from self._everywhere(mine, defined(mine.term))
                first = tuple(
                    0 if p == "R" else part for part, p in zip(device, layout.placements, strict=True)
                )
                if partial and first != device:
                    yield from self._everywhere(mine, t.eq(mine.term, local[first].outputs[number].term))
                if any(device[axis] for axis in partial):
                    continue
                group = [
                    other
                    for other in case.devices
                    if all(a in partial or other[a] == device[a] for a in range(len(device)))
                ]
                dims = zip(concrete_shape(whole), layout.cuts, strict=True)
                held = [shards.positions(n, cuts, case.mesh, device) for n, cuts in dims]
                for index in _indices(list(map(len, held))):
                    total = self._combined(
                        [local[other].outputs[number].entry(index) for other in group], partial
                    )
                    expected = whole.entry([t.const(run[i.data]) for run, i in zip(held, index, strict=True)])
                    yield t.and_(defined(total), t.eq(total, expected))

    def _combined(self, pieces: Sequence[Term], partial: dict[int, str]) -> Term:
        device, number = {axis: t.fresh_index() for axis in partial}, t.ZERO
        mesh = [t.const(size) for size in self.instance.mesh]
        for axis, variable in device.items():
            number = t.add(t.mul(number, mesh[axis]), variable)
        return combined(_lookup(pieces, number), partial, device, mesh)

    def _knowledge(self, *formulas: Term) -> Knowledge:
        knowledge = Knowledge(breadth="functions")
        for formula in formulas:
            knowledge.add(Fact(formula))
        knowledge.compare_calls()
        return knowledge

    def _relevant(self, goal: Term) -> list[Term]:
        """The premises about what the goal reads. Fewer premises only make it harder to prove."""
        reads = {part for part in t.subterms(goal) if part.op == "read"}
        if any(arg.op != "const" for read in reads for arg in read.args):
            return self.premises
        return [p for p in self.premises if any(part in reads for part in t.subterms(p))]

    def decide(self) -> Proof | Refutation | None:
        """The local shapes must be right already."""
        obligations: list[Obligation] = []
        for goal in dict.fromkeys(self._write_out(lower(goal)) for goal in self._goals()):
            knowledge = self._knowledge(t.not_(goal), *self._relevant(goal))
            obligation = discharge(knowledge, "one entry at the given sizes", engine.PATIENT)
            if obligation is None:
                return next(
                    filter(None, (replay(self.instance, x) for x in self._inputs(t.not_(goal)))), None
                )
            obligations.append(obligation)
        traces = (self.instance.whole, *map(self.instance.local, self.instance.devices))
        caveats = (text for traced in traces if not isinstance(traced, str) for text in traced.caveats)
        return Proof("bounded", tuple(obligations), tuple(dict.fromkeys(caveats)))

    def defined_input(self) -> list[Array] | None:
        """Pieces on which the unsharded op is defined."""
        return next((pieces for pieces in self._inputs() if exact_execution(self.instance, pieces)), None)

    def is_never_defined(self) -> bool:
        return discharge(self._knowledge(*self.premises), "", engine.THOROUGH) is not None

    def _inputs(self, *formulas: Term) -> Iterator[list[Array]]:
        """Inputs from Z3's models of the premises and formulas, the most readable first."""
        case, reads, shapes = self.instance, [], []
        for k, (x, layout) in enumerate(zip(case.call.claim.inputs, case.inputs, strict=True)):
            shapes.append((*(case.mesh[axis] for axis in layout.partial), *case.input_shapes[k]))
            reads += [input_entry(k, x, index) for index in _indices(shapes[-1])]
        whole_numbers = [t.eq(t.to_int(x), x) for x in reads if x.sort == "Real"]
        for wishes in (whole_numbers, []):
            knowledge = self._knowledge(*self.premises, *formulas, *wishes)
            values = model(knowledge, reads, engine.PATIENT)[1]
            if values is None:
                continue
            rounded = [round(x * 1024) / 1024 if isinstance(x, Fraction) else x for x in values]
            yield _arrays(rounded, shapes)
            # A test such as `x == 0.1` needs the very number, which a float must be able to spell.
            if rounded != values and all(_is_spelled_by_a_float(x) for x in values):
                yield _arrays(values, shapes)


def _is_spelled_by_a_float(value: t.Number) -> bool:
    return -(2**53) < value < 2**53 and t.const(float(value)).data == value


def _arrays(values: Sequence[t.Number], shapes: Sequence[Sequence[int]]) -> list[Array]:
    remaining = iter(values)
    return [np.array(list(itertools.islice(remaining, math.prod(s)))).reshape((*s, 1)) for s in shapes]
