"""First guesses at a legal call, from nothing but an op's parameters."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from typing import Any

from verispmd.calls.values import Samples, Shape, new_tensor, tensors_of, values_for
from verispmd.semantics.op import Arguments
from verispmd.semantics.parameters import NO_DEFAULT, TENSOR_KINDS, Parameter

# Both 4 over 3 devices and 6 over 4 leave one with nothing, although there are entries enough for each.
_SHAPES: tuple[Shape, ...] = (
    (4, 6), (4, 4), (2, 4, 6), (4, 4, 4), (4,),
    (2, 4, 3, 6), (4, 4, 4, 4), (2, 4, 2, 3, 2), (2, 2, 2, 2, 2), (),
)  # fmt: skip
_TENSOR_KINDS = (*TENSOR_KINDS, "operand")
_GUESSES = 6  # for each shape; more where arguments must fit each other
_GUESSES_PER_SHAPE = 24
_GUESSES_PER_CHOICE = 25


def guesses(parameters: Sequence[Parameter], samples: Samples, rng: random.Random) -> Iterator[Arguments]:
    """Floats before integers, and matrices before other ranks."""
    open_choices = sum(p.default is NO_DEFAULT and p.kind not in ("bool", "scalar") for p in parameters) - 1
    count = (
        _GUESSES + (open_choices > 0) * _GUESSES_PER_SHAPE + max(open_choices - 1, 0) * _GUESSES_PER_CHOICE
    )
    for dtype, tries in (("float32", count), ("int64", _GUESSES), ("bool", 1)):
        for shape in _SHAPES:
            for number in range(tries):
                yield _guess(parameters, samples, shape, dtype, rng if number else None)


def _guess(
    parameters: Sequence[Parameter], samples: Samples, shape: Shape, dtype: str, rng: random.Random | None
) -> Arguments:
    """Without `rng`, all tensors have the same shape and every other argument has its first value."""
    call: Arguments = {}
    for parameter in parameters:
        if parameter.kind in (*_TENSOR_KINDS, "tensors", "indices") and not parameter.optional:
            own = _related_shape(shape, rng) if rng and call else shape
            tensor = new_tensor(parameter, own, dtype)
            lists = {"tensors": (tensor, tensor), "indices": (new_tensor(parameter, own[-1:]),)}
            call[parameter.name] = lists.get(parameter.kind, tensor)
    for parameter in parameters:
        if parameter.name not in call:
            call[parameter.name] = _other_value(parameter, call, samples, rng)
    return {parameter.name: call[parameter.name] for parameter in parameters}


def _related_shape(shape: Shape, rng: random.Random) -> Shape:
    parts = [shape, shape, shape, shape[::-1], shape[:1], shape[-1:], shape[1:2], shape[1:], shape[:-1], ()]
    return rng.choice([*parts, (*shape[:1], *shape[2:]), (*shape[:-1], 1), (2, *shape)])


def _other_value(parameter: Parameter, call: Arguments, samples: Samples, rng: random.Random | None) -> Any:
    values = values_for(parameter, call, samples)
    if parameter.default is not NO_DEFAULT and (rng is None or rng.random() < 0.7):
        return tuple(parameter.default) if isinstance(parameter.default, list) else parameter.default
    if parameter.kind == "axis" and (rng is None or rng.random() < 0.6):
        return 0
    if parameter.kind == "scalar" and parameter.name not in samples:
        return 0.5 if any(x.dtype == "float32" for x in tensors_of(call)) else 2
    if parameter.kind == "ints" and rng is None:  # a list of zeros often makes an op do nothing
        return next((value for value in values if value and min(value) > 0), values[0])
    if not values:
        return None
    return values[min(int(rng.expovariate(0.4)), len(values) - 1) if rng else 0]
