"""What a rule could tell calls apart by, in words. Traits steer the search and hint at a finding's cause."""

from __future__ import annotations

import enum
import itertools
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from verispmd.calls.values import tensors_of
from verispmd.core.claim import TensorArg, leaves
from verispmd.core.dtypes import KINDS
from verispmd.semantics.op import Arguments
from verispmd.semantics.parameters import Parameter


class Grade(enum.IntEnum):
    TELLING = 0  # could be the cause of a fault
    SHAPE = 1  # is worth a call of its own, but explains little
    EXACT = 2  # only adds variety


class Trait(NamedTuple):
    parameter: str
    predicate: str
    grade: Grade = Grade.TELLING

    def __str__(self) -> str:
        return f"{self.parameter} {self.predicate}"

    @property
    def telling(self) -> bool:
        return self.grade is Grade.TELLING


def call_traits(parameters: Sequence[Parameter], arguments: Arguments) -> frozenset[Trait]:
    traits: set[Trait] = set()
    first = next(iter(tensors_of(arguments)), None)
    for parameter in parameters:
        traits.update(_argument_traits(parameter, arguments[parameter.name], first))
    numbers = [
        (p.name, arguments[p.name])
        for p in parameters
        if p.kind in ("scalar", "axis", "int") and type(arguments[p.name]) in (int, float)
    ]
    for (name, a), (other, b) in itertools.pairwise(numbers):
        traits.add(Trait(name, f"is {'below' if a < b else 'above' if a > b else 'equal to'} {other}"))
    return frozenset(traits)


def _argument_traits(parameter: Parameter, value: Any, first: TensorArg | None) -> Iterator[Trait]:
    name = parameter.name
    tensors = [x for x in leaves(value) if isinstance(x, TensorArg)]
    if parameter.optional:
        yield Trait(name, "is None" if value is None else "is given")
    for tensor in tensors:
        yield from _tensor_traits(name, tensor)
        if first is not None and tensor is not first:
            yield from _comparisons(name, tensor.shape, first.shape)
    if tensors and isinstance(value, tuple):
        yield Trait(name, f"is given at {[k for k, x in enumerate(value) if x is not None]}", Grade.EXACT)
    elif isinstance(value, tuple):
        yield from _list_traits(name, value, is_axes=parameter.kind in ("axes", "permutation"))
    elif isinstance(value, bool | str):
        yield Trait(name, f"is {value}")
    elif isinstance(value, int | float):
        may_be_enumeration = parameter.kind == "choice" or (parameter.kind == "int" and value in (1, 2))
        yield Trait(name, f"is {value}", Grade.TELLING if may_be_enumeration else Grade.EXACT)
        yield Trait(name, "is negative" if value < 0 else "is above zero" if value else "is zero")
        if value:
            yield Trait(name, "is not zero")


def _tensor_traits(name: str, tensor: TensorArg) -> Iterator[Trait]:
    yield Trait(name, f"holds {KINDS[tensor.dtype]}s")
    yield Trait(name, f"has rank {len(tensor.shape)}", Grade.SHAPE if tensor.shape else Grade.TELLING)
    if 0 in tensor.shape:
        yield Trait(name, "has no entries")
    if 1 in tensor.shape:
        yield Trait(name, "has a dim of size 1")
    if any(isinstance(size, int) and size > 1 and size % 2 for size in tensor.shape):
        yield Trait(name, "has an odd size", Grade.SHAPE)


def _comparisons(name: str, shape: Sequence[Any], first: Sequence[Any]) -> Iterator[Trait]:
    aligned = enumerate(zip(reversed(shape), reversed(first), strict=False))
    differences = {-1 - k: (a, b) for k, (a, b) in aligned if a != b}
    if len(shape) != len(first):
        relation = "has fewer dims than" if len(shape) < len(first) else "has more dims than"
    elif not differences:
        relation = "has the shape of"
    elif all(a == 1 for a, _ in differences.values()):
        relation = "broadcasts to"
    elif all(a < b for a, b in differences.values()):
        relation = "is shorter than"
    else:
        relation = "is somewhere longer than"
    yield Trait(name, f"{relation} the first tensor")
    if (1, 1) in zip(reversed(shape), reversed(first), strict=False):
        yield Trait(name, "shares a dim of size 1 with the first tensor", Grade.SHAPE)
    dims = [dim for dim, sizes in differences.items() if 1 not in sizes]
    yield Trait(name, f"differs from the first tensor in the dims {dims}", Grade.SHAPE)


def _list_traits(name: str, values: tuple[Any, ...], is_axes: bool) -> Iterator[Trait]:
    yield Trait(name, f"is {list(values)}", Grade.EXACT)
    yield Trait(name, f"has {len(values)} entries", Grade.EXACT) if values else Trait(name, "is empty")
    if any(type(value) is int and value < 0 for value in values):
        yield Trait(name, "has a negative entry")
    if not is_axes and any(type(value) is int and value > 0 for value in values):
        yield Trait(name, "has an entry above zero")
    if is_axes and list(values) != sorted(values):
        yield Trait(name, "is out of order")
