"""Gathers the patterns that look the same to a rule until it reads a size, a scalar or a dtype."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from verispmd.calls.patterns import CallPattern
from verispmd.core.claim import TensorArg, map_leaves
from verispmd.core.terms import Term
from verispmd.rules.signature import Signature


@dataclass(frozen=True)
class Hole:
    """The place of a tensor or a number, in which the patterns of a group may differ."""

    number: int
    is_tensor: bool = False


@dataclass(eq=False)
class Group:
    args: tuple[Any, ...]  # of the rule's function, with slots
    kwargs: tuple[tuple[str, Any], ...]
    shapes: list[tuple[Hole | int, ...]]  # per tensor, the inputs first
    patterns: list[CallPattern] = field(default_factory=list)
    # Per pattern, what stands in the slots.
    tensors: list[list[TensorArg]] = field(default_factory=list)
    numbers: list[list[Any]] = field(default_factory=list)

    @property
    def everything(self) -> int:
        return (1 << len(self.patterns)) - 1

    def value(self, pattern: int, slot: int) -> tuple[Any, type]:
        """With its type, since 1, 1.0 and True are equal."""
        value = self.numbers[pattern][slot]
        return value, type(value)

    def conditions(self, pattern: int) -> tuple[Term, ...]:
        return self.patterns[pattern].claim.assume + self.patterns[pattern].apart


def members(patterns: int) -> Iterator[int]:
    """The numbers of the bits that are set."""
    while patterns:
        lowest = patterns & -patterns
        yield lowest.bit_length() - 1
        patterns ^= lowest


def grouped(patterns: Iterable[CallPattern], signature: Signature) -> list[Group]:
    groups: dict[str, Group] = {}
    for pattern in patterns:
        for claim in signature.spellings(pattern.claim):
            spelled = pattern if claim is pattern.claim else replace(pattern, claim=claim)
            alone = _group_of(spelled, signature)
            ranks = [y and len(y.shape) for y in pattern.outputs]
            group = groups.setdefault(repr((alone.args, alone.kwargs, alone.shapes, ranks)), alone)
            if group is not alone:
                group.patterns += alone.patterns
                group.tensors += alone.tensors
                group.numbers += alone.numbers
    return list(groups.values())


def _group_of(pattern: CallPattern, signature: Signature) -> Group:
    tensors: list[TensorArg] = []
    numbers: list[Any] = []

    def number(value: Any) -> Any:
        numbers.append(value)
        return Hole(len(numbers) - 1)

    def hidden(value: Any, is_scalar: bool = False) -> Any:
        if isinstance(value, TensorArg):
            tensors.append(value)
            return Hole(len(tensors) - 1, is_tensor=True)
        return number(value) if isinstance(value, Term) or (is_scalar and value is not None) else value

    def argument(name: str, value: Any) -> Any:
        return map_leaves(value, lambda leaf: hidden(leaf, kinds[name] in ("scalar", "operand")))

    kinds = {parameter.name: parameter.kind for parameter in signature.op.parameters}
    given, named = signature.arguments(pattern.claim)
    args = tuple(argument(name, value) for name, value in zip(kinds, given, strict=False))
    kwargs = [(name, argument(name, value)) for name, value in named.items()]
    if signature.takes_outputs:
        kwargs.append(("outputs", tuple(map(hidden, pattern.outputs))))
    shapes = [tuple(map(number, tensor.shape)) for tensor in tensors]
    return Group(args, tuple(kwargs), shapes, [pattern], [tensors], [numbers])
