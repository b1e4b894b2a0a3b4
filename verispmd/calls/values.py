"""The values that an argument is tried with, from its type and the tensors beside it."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from verispmd.core.claim import TensorArg, leaves, map_leaves
from verispmd.core.layout import UNPLACED
from verispmd.semantics.op import Arguments
from verispmd.semantics.parameters import NO_DEFAULT, TENSOR_KINDS, Parameter

Shape = tuple[int, ...]
Samples = Mapping[str, Sequence[Any]]

_SCALARS = (0.5, -2, 0, 3, 1, -0.5)
_INTEGERS = (1, 0, 2, -1, 3)
_DTYPES = ("int64", "bool", "float32", "float64")
_TENSOR_DTYPES = {"index": "int64", "indices": "int64", "mask": "bool"}


def new_tensor(parameter: Parameter, shape: Sequence[int], dtype: str = "float32") -> TensorArg:
    return TensorArg(tuple(shape), UNPLACED, _TENSOR_DTYPES.get(parameter.kind, dtype))


def tensors_of(arguments: Arguments) -> list[TensorArg]:
    return [x for x in leaves(list(arguments.values())) if isinstance(x, TensorArg)]


def shapes_of(arguments: Arguments) -> list[Shape]:
    return [tuple(n for n in x.shape if isinstance(n, int)) for x in tensors_of(arguments)]


def values_for(parameter: Parameter, arguments: Arguments, samples: Samples) -> list[Any]:
    """Values to try, of which many will not be legal. The more promising come first."""
    sampled = [map_leaves(value, lambda leaf: leaf) for value in samples.get(parameter.name, ())]
    shapes = shapes_of(arguments) or [()]
    values = [*sampled, *_typed_values(parameter, arguments.get(parameter.name), shapes)]
    if parameter.optional:
        values.insert(1, None)
    if parameter.default is not NO_DEFAULT:
        values.append(map_leaves(parameter.default, lambda leaf: leaf))
    return list({repr(value): value for value in values}.values())


def _typed_values(parameter: Parameter, current: Any, shapes: list[Shape]) -> Sequence[Any]:
    rank = max(map(len, shapes))
    if parameter.kind in (*TENSOR_KINDS, "operand"):
        numbers = _SCALARS if parameter.kind == "operand" else ()
        return [*numbers[:2], *_tensors(parameter, current, shapes), *numbers[2:]]
    match parameter.kind:
        case "bool":
            return (False, True)
        case "choice":
            return parameter.choices
        case "dtype":
            return _DTYPES
        case "scalar":
            return _SCALARS
        case "int" | "size":
            return (*_INTEGERS, *shapes[0], -2)
        case "axis":
            return [axis for n in range(rank + 1) for axis in (-n - 1, n)]
        case "axes":
            return _axis_lists(rank)
        case "permutation":
            orders = list(itertools.islice(itertools.permutations(range(rank)), 1, 6)) or [tuple(range(rank))]
            return [*orders, tuple(axis - rank for axis in orders[-1]), tuple(range(rank))]
        case "ints":
            return list(_integer_lists(current or (), rank))
        case "shape":
            return [
                *_shapes_near(shapes[0]),
                *shapes[1:],
                *_one_changed(current or (), (1, 2, 3, 4)),
                (2, 2),
                (2, 2, 2),
            ]
        case "tensors" | "indices":
            return list(_tensor_lists(parameter, current or ()))
    return ()


def _tensors(parameter: Parameter, current: Any, shapes: list[Shape]) -> list[TensorArg]:
    """Shapes that are a part of the first tensor's, and the present one a little changed."""
    first = shapes[0]
    found = [*shapes, *(first[k:] for k in range(1, len(first) + 1)), *((n,) for n in first), first[:-1]]
    if not isinstance(current, TensorArg):
        return [new_tensor(parameter, shape) for shape in found]
    own = shapes_of({parameter.name: current})[0]
    found = [*_one_changed(own, (2,)), *_one_changed(own, (1,)), *found, *_one_changed(own, (6,)), (2, *own)]
    return [replace(current, shape=shape) for shape in found]


def _tensor_lists(parameter: Parameter, current: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
    tensor = next((x for x in current if x is not None), new_tensor(parameter, (2,)))
    yield from ((tensor,) * count for count in (2, 1, 3))
    if parameter.kind == "indices":
        yield from ((None, tensor), (tensor, None, tensor), (None, tensor, tensor))
        yield (replace(tensor, shape=(2, *tensor.shape)),)
    for shape in _one_changed(tensor.shape, (2, 1, 0)):
        yield tensor, replace(tensor, shape=shape)


def _axis_lists(rank: int) -> list[tuple[int, ...]]:
    every = tuple(range(rank))
    pairs = [(0, -1), *itertools.permutations(every, 2), (-1, -2)]
    return [(0,), (), (-1,), *((axis,) for axis in every), (-rank,), every, every[::-1], *pairs[:8]]


def _one_changed(values: Sequence[Any], options: Sequence[int]) -> list[tuple[Any, ...]]:
    return [(*values[:k], new, *values[k + 1 :]) for new in options for k in range(len(values))]


def _integer_lists(current: tuple[int, ...], rank: int) -> Iterator[tuple[int, ...]]:
    for length in dict.fromkeys((len(current) or 1, 2, rank, 2 * rank, 1, 3)):
        yield from ((value,) * length for value in (1, 2, 0))
    yield from _one_changed(current, (0, 2, -1))
    if len(current) > 1:
        yield (current[0] + 1, current[1] - 1, *current[2:])
        yield (current[0] + 1, *current[1:-1], current[-1] - 1)
    yield ()


def _shapes_near(shape: Shape) -> Iterator[Shape]:
    """What a tensor can be reshaped or broadcast to."""
    yield from (shape, (math.prod(shape),), (2, *shape), shape[::-1], shape[1:], shape[-1:], (-1,), ())
    yield tuple(4 if size == 1 else size for size in shape)
    for dim, size in enumerate(shape):
        before, after = shape[:dim], shape[dim + 1 :]
        if size % 2 == 0:
            yield from ((*before, 2, size // 2, *after), (*before, size // 2, 2, *after))
        if after:
            yield (*before, size * after[0], *after[1:])
        yield from ((*before, -1, *after), (*before, size, 1, *after), (*before, size, 4, *after))
    yield (1, *shape)
