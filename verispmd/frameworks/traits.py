"""What a rule could tell calls apart by, in words. Traits steer the search and name a finding's cause."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from verispmd.core.claim import TensorArg, leaves
from verispmd.core.dtypes import KINDS
from verispmd.semantics.op import Arguments
from verispmd.semantics.parameters import Parameter


class Trait(NamedTuple):
    parameter: str
    predicate: str
    telling: bool = True  # false for what only adds variety, such as an exact value

    def __str__(self) -> str:
        return f"{self.parameter} {self.predicate}"


def call_traits(parameters: Sequence[Parameter], arguments: Arguments) -> frozenset[Trait]:
    traits: set[Trait] = set()
    first = next((x for x in leaves(list(arguments.values())) if isinstance(x, TensorArg)), None)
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
            yield Trait(name, f"{_comparison(tensor.shape, first.shape)} the first tensor")
            pairs = zip(reversed(tensor.shape), reversed(first.shape), strict=False)
            yield Trait(
                name,
                f"differs in the dims {[-1 - k for k, (a, b) in enumerate(pairs) if a != b != 1 != a]}",
                False,
            )
    if tensors and isinstance(value, tuple):
        yield Trait(name, f"is given at {[k for k, x in enumerate(value) if x is not None]}", False)
    elif isinstance(value, tuple):
        yield from _list_traits(name, value, is_axes=parameter.kind in ("axes", "permutation"))
    elif isinstance(value, bool | str):
        yield Trait(name, f"is {value}")
    elif isinstance(value, int | float):
        yield Trait(name, "is negative" if value < 0 else "is above zero" if value else "is zero")
        yield Trait(name, f"is {value}", parameter.kind == "int" and value in (1, 2))  # often an enumeration
        if value:
            yield Trait(name, "is not zero")


def _tensor_traits(name: str, tensor: TensorArg) -> Iterator[Trait]:
    yield Trait(name, f"holds {KINDS[tensor.dtype]}s")
    yield Trait(name, f"has rank {len(tensor.shape)}", not tensor.shape)
    if 0 in tensor.shape:
        yield Trait(name, "has no entries")
    if 1 in tensor.shape:
        yield Trait(name, "has a dim of size 1")
    if any(size > 1 and size % 2 for size in tensor.shape):
        yield Trait(name, "has an odd size", False)


def _comparison(shape: Sequence[Any], first: Sequence[Any]) -> str:
    if len(shape) != len(first):
        return "has fewer dims than" if len(shape) < len(first) else "has more dims than"
    differences = [(a, b) for a, b in zip(shape, first, strict=True) if a != b]
    if not differences:
        return "has the shape of"
    if all(a == 1 for a, _ in differences):
        return "broadcasts to"
    return "is shorter than" if all(a < b for a, b in differences) else "is somewhere longer than"


def _list_traits(name: str, values: tuple[Any, ...], is_axes: bool) -> Iterator[Trait]:
    yield Trait(name, f"is {list(values)}", False)
    yield Trait(name, f"has {len(values)} entries" if values else "is empty", not values)
    if any(type(value) is int and value < 0 for value in values):
        yield Trait(name, "has a negative entry")
    if not is_axes and any(type(value) is int and value > 0 for value in values):
        yield Trait(name, "has an entry above zero")
    if is_axes and list(values) != sorted(values):
        yield Trait(name, "is out of order")
