"""What a trace leaves behind: a list of calls of defined ops, which runs again without PyTorch."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from verispmd.core import terms as t
from verispmd.core.claim import map_leaves
from verispmd.core.terms import Term
from verispmd.semantics import recording
from verispmd.semantics.op import Arguments, Op
from verispmd.semantics.tensor import Tensor
from verispmd.symbolic.numbers import Sym, wrap


class Slot:
    """A tensor by its number: the inputs come first, then each call's results."""

    __slots__ = ("number",)

    def __init__(self, number: int) -> None:
        self.number = number


class Instruction(NamedTuple):
    op: Op
    arguments: Arguments  # with a `Slot` for each tensor


class Program(NamedTuple):
    instructions: tuple[Instruction, ...]
    outputs: tuple[Slot | None, ...]
    size_requirements: tuple[Term, ...]  # those that speak of no tensor's entries
    dtypes: frozenset[str]  # of every tensor on the way
    finals: tuple[Slot, ...] = ()  # what each input holds at the end
    caveats: tuple[str, ...] = ()
    rebound: tuple[int, ...] = ()  # inputs that share their contents with an output, and are not that output

    def run(self, inputs: Sequence[Tensor], values: Mapping[Term, Term]) -> tuple[Tensor | None, ...]:
        """`values` replaces the symbols that it was traced with, and must meet that trace's conditions."""
        slots, record = list(inputs), recording.current.get() or recording.Recording()
        written = dict(record.written)

        def fill(value: Any) -> Any:
            if isinstance(value, Slot):
                return slots[value.number]
            return wrap(t.substitute(value.term, values)) if isinstance(value, Sym) else value

        for op, arguments in self.instructions:
            result = op.definition(**{name: map_leaves(value, fill) for name, value in arguments.items()})
            results = result if isinstance(result, tuple | list) else [result]
            slots += [tensor for tensor in results if tensor is not None]
        record.written = written  # the trace has followed the writes of its steps
        returned = {slot.number for slot in self.outputs if slot is not None}
        for number, slot in enumerate(self.finals):
            if slot.number != number and (slot.number not in returned or number in self.rebound):
                recording.write(inputs[number], slots[slot.number])
        return tuple(map(fill, self.outputs))
