"""Calls that differ from a given one in one respect. Many of them are not legal."""

from __future__ import annotations

import itertools
import math
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from verispmd.calls.values import Samples, shapes_of, tensors_of, values_for
from verispmd.core.claim import Extent, TensorArg, map_leaves
from verispmd.semantics.op import Arguments
from verispmd.semantics.parameters import Parameter

_SIZES = (3, 1, 4, 0, 2)
_MAX_RANK = 5
_ODD_DTYPES = ("float32", "int64", "bool", "float16", "bfloat16", "float64", "int32", "int8", "uint8")


def variations(parameters: Sequence[Parameter], call: Arguments, samples: Samples) -> list[Arguments]:
    """Every argument gets its first new value before any gets its second."""
    columns = [
        [call | {parameter.name: value} for value in values_for(parameter, call, samples)]
        for parameter in parameters
    ]
    columns += [
        list(_retyped(parameters, call)),
        list(resized(parameters, call)),
        list(reranked(parameters, call)),
    ]
    return [new for row in itertools.zip_longest(*columns) for new in row if new is not None]


def _retyped(parameters: Sequence[Parameter], call: Arguments) -> Iterator[Arguments]:
    """All operands in another dtype, and then each alone."""
    names = [p.name for p in parameters if p.kind in ("tensor", "tensors", "operand")]
    for chosen, dtype in itertools.product([names, *([name] for name in names)], ("int64", "bool")):
        change = _on_tensors(lambda x, dtype=dtype: replace(x, dtype=dtype))  # type: ignore[misc]
        yield call | {name: map_leaves(call[name], change) for name in chosen}


def _on_tensors(change: Callable[[TensorArg], TensorArg]) -> Callable[[Any], Any]:
    return lambda value: change(value) if isinstance(value, TensorArg) else value


def _with_shapes(
    parameters: Sequence[Parameter],
    call: Arguments,
    change: Callable[[tuple[Extent, ...]], tuple[Extent, ...]],
) -> Iterator[Arguments]:
    """Changes the tensors' shapes, first with the arguments that spell shapes and then without."""
    reshape = _on_tensors(lambda x: replace(x, shape=change(x.shape), range=None))
    changed = {name: map_leaves(value, reshape) for name, value in call.items()}
    spelled: Arguments = {
        p.name: change(call[p.name]) for p in parameters if p.kind == "shape" and call[p.name]
    }
    spelled |= {
        p.name: new[0]
        for p in parameters
        if p.kind == "size" and call[p.name] and len(new := change((call[p.name],))) == 1
    }
    if spelled:
        yield changed | spelled
    yield changed


def resized(parameters: Sequence[Parameter], call: Arguments) -> Iterator[Arguments]:
    """One size replaced by another: wherever it occurs, or only at one dim."""
    shapes = shapes_of(call)
    sizes = list(dict.fromkeys(itertools.chain(*shapes)))
    places = [
        (dim, size)
        for shape in shapes[:1]
        for dim, size in enumerate(shape)
        if sum(other.count(size) for other in shapes) > 1
    ]
    for new in _SIZES:
        for old in sizes:
            yield from _with_shapes(parameters, call, _replacing(old, new, None))
        for dim, old in places:
            yield from _with_shapes(parameters, call, _replacing(old, new, dim))


def _replacing(old: int, new: int, dim: int | None) -> Callable[[tuple[Extent, ...]], tuple[Extent, ...]]:
    return lambda shape: tuple(new if n == old and dim in (k, None) else n for k, n in enumerate(shape))


def reranked(parameters: Sequence[Parameter], call: Arguments) -> Iterator[Arguments]:
    """One dim fewer or more on the tensors of the highest rank, or on all; and no dims at all."""
    top = max((len(x.shape) for x in tensors_of(call)), default=0)
    changes: list[Callable[[tuple[Extent, ...]], tuple[Extent, ...]]] = [
        lambda shape: shape[:-1] if len(shape) == top else shape,
        lambda shape: (2, *shape) if len(shape) == top < _MAX_RANK else shape,
        lambda shape: (),
        lambda shape: shape[1:] if len(shape) == top else shape,
        lambda shape: shape[1:],
        lambda shape: (2, *shape) if shape and top < _MAX_RANK else shape,
    ]
    for change in changes:
        yield from _with_shapes(parameters, call, change)


def with_another_dim(parameters: Sequence[Parameter], call: Arguments, rng: random.Random) -> Arguments:
    """A dim of size 2 at one place in the tensors of the highest rank, and in lists with an entry per dim."""
    top = max(map(len, shapes_of(call)), default=0)
    place = rng.choice([0, rng.randint(0, top)])
    lower = rng.random() < 0.3  # whether tensors of a rank less get it too

    def widened(shape: tuple[Extent, ...]) -> tuple[Extent, ...]:
        gets_one = len(shape) == top or (lower and len(shape) == top - 1)
        return (*shape[:place], 2, *shape[place:]) if gets_one else shape

    changed = rng.choice(list(_with_shapes(parameters, call, widened)))
    for p in parameters:
        if p.kind == "permutation" and call[p.name]:
            changed[p.name] = tuple(rng.sample(range(top + 1), top + 1))
        elif p.kind == "ints" and call[p.name] and top and len(call[p.name]) % top == 0:
            extra = rng.choices(call[p.name], k=len(call[p.name]) // top)
            changed[p.name] = rng.choice([call[p.name], (*extra, *call[p.name]), (*call[p.name], *extra)])
    return changed


def oddities(parameters: Sequence[Parameter], call: Arguments) -> Iterator[Arguments]:
    """Changes that heed only an argument's type, and not what its name or kind suggests."""
    rank = max(map(len, shapes_of(call)), default=0)
    holders = [name for name in call if tensors_of({name: call[name]})]
    for chosen, dtype in itertools.product([holders, *([name] for name in holders)], _ODD_DTYPES):
        change = _on_tensors(lambda x, dtype=dtype: replace(x, dtype=dtype, range=None))  # type: ignore[misc]
        yield call | {name: map_leaves(call[name], change) for name in chosen}
    tensors = [name for name in holders if isinstance(call[name], TensorArg)]
    for name, other in itertools.permutations(tensors, 2):  # as probabilities stand in for classes
        if call[name].dtype != call[other].dtype:
            yield call | {name: replace(call[other], range=None)}
    for p in parameters:
        value = call[p.name]
        others: list[Any] = []
        if p.kind in ("axis", "int", "size"):
            others = [0, -1, rank + 2, -rank - 3, *((8, 64) if p.name.endswith("_dim") else ())]
        elif p.kind == "scalar" or (p.kind == "operand" and not isinstance(value, TensorArg)):
            others = [0, 2, -3, 2.0, math.inf, -math.inf, True, False]
        elif p.kind in ("axes", "ints", "shape", "permutation") and value is not None:
            others = [(*value[:k], n, *value[k + 1 :]) for k in range(len(value)) for n in (0, -1, -2)]
            others += [(*value, n) for n in (0, 1)] + [(1, *value), (*value, 1, 1), (*value, *value)]
        elif p.kind in ("bool", "dtype"):
            others = [not value] if p.kind == "bool" else list(_ODD_DTYPES)
        yield from (call | {p.name: other} for other in others)
