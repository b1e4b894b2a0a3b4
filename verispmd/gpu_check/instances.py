"""Gives a symbolic claim concrete sizes, of every kind of shard that its `split` allows."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from verispmd.core import terms as t
from verispmd.core.claim import Claim, known_sizes
from verispmd.core.layout import Layout
from verispmd.core.shards import devices, local_length
from verispmd.core.splits import meets_split
from verispmd.core.terms import Term

ATTEMPTS = 40
_SCALARS = (0.5, 0.25, 2.0, 0.125, -1.0, 0.0, 1.0)
_REALISTIC_AXIS = 8

# For each kind of instance: its mesh axis sizes, and its sizes for a dim that is cut into n parts.
_KINDS: dict[str, tuple[Sequence[int], Callable[[int], Sequence[int]]]] = {
    "size-1": ((2,), lambda n: (n,)),
    "even": ((2, 3), lambda n: (2 * n, 3 * n)),
    "uneven": ((2, 3), lambda n: (2 * n - 1, 3 * n - 1)),
    "empty": ((3, 4), lambda n: (1, n - 1, n + 1)),
    "mixed": ((1, 2, 3, 4), lambda n: range(1, 2 * n + 3)),
}
SMALL_KINDS = ("size-1", "even", "uneven", "empty", "mixed", "mixed")


def candidates(
    claim: Claim, kind: str, rng: random.Random, processes: int | None, budget: int
) -> Iterator[Claim]:
    """Instances that meet the claim's conditions on its inputs. The op may yet reject them."""
    on_mesh = {s for size in claim.mesh if isinstance(size, Term) for s in t.variables(size)}
    cut, strides = _cut_symbols(claim)
    hints = [c for c in _constants(claim) if c <= budget]
    for attempt in range(ATTEMPTS):
        axes = (_REALISTIC_AXIS,) if kind == "realistic" else _KINDS[kind][0]
        values: dict[Term, Any] = {s: rng.choice(axes) for s in claim.symbols if s in on_mesh}
        if processes is not None:
            _fit(values, claim, processes, fill=kind == "realistic" or attempt % 2 == 0)
        parts = math.prod(known_sizes(claim.at(values).mesh)) * strides
        for symbol in claim.symbols:
            if symbol.sort != "Int":
                values[symbol] = rng.choice(
                    (True, False) if symbol.sort == "Bool" else _SCALARS[: attempt + 2]
                )
            elif symbol in on_mesh:
                continue
            elif hints and attempt >= ATTEMPTS // 4 and rng.random() < 0.5:
                values[symbol] = rng.choice(hints) * rng.choice((1, parts)) + rng.choice((0, 0, 1))
            elif kind == "realistic":
                values[symbol] = _realistic_size(claim, parts, budget >> attempt // 4)
            elif symbol in cut or rng.random() < attempt / ATTEMPTS:
                values[symbol] = rng.choice(_KINDS[kind][1](parts))
            else:
                values[symbol] = rng.choice(
                    (1, 2) if kind == "size-1" else (2, 3, 1)[: 2 + (kind == "mixed")]
                )
        if any(s.low is not None and value < s.low for s, value in values.items()):
            continue
        instance = claim.at({s: Fraction(x) if s.sort == "Real" else x for s, x in values.items()})
        tensors = [(x.shape, x.layout) for x in instance.inputs]
        if not instance.assume and meets_claimed_split(instance, tensors):
            yield instance


def _fit(values: dict[Term, Any], claim: Claim, processes: int, fill: bool) -> None:
    """Makes the mesh no larger than the processes, and with `fill` as large as they allow."""

    def count() -> int:
        return math.prod(known_sizes(claim.at(values).mesh))

    while count() > processes and max(values.values(), default=1) > 1:
        values[max(values, key=values.__getitem__)] -= 1
    for symbol in values if fill else ():
        while count() <= processes:
            values[symbol] += 1
        values[symbol] = max(1, values[symbol] - 1)


def _cut_symbols(claim: Claim) -> tuple[set[Term], int]:
    """The symbols in sharded dims of the inputs, and how many strided pieces a dim may have."""
    symbols: set[Term] = set()
    for tensor in claim.inputs:
        cuts = tensor.layout.resolve(len(tensor.shape), len(claim.mesh)).cuts
        for size, cut in zip(tensor.shape, cuts, strict=True):
            if cut and isinstance(size, Term):
                symbols |= t.variables(size)
    layouts = [*(x.layout for x in claim.inputs), *filter(None, claim.outputs)]
    return symbols, math.lcm(*(p.pieces for layout in layouts for p in layout.placements or ()))


def _constants(claim: Claim) -> list[int]:
    """Sizes at which the op or the claim's conditions may change their behaviour."""
    conditions = [term.data for term in t.subterms(*claim.assume) if term.op == "const"]
    sizes = [size for x in claim.inputs for size in x.shape]
    return sorted({abs(c) for c in (*claim.values, *sizes, *conditions) if type(c) is int and c})


def _realistic_size(claim: Claim, parts: int, budget: int) -> int:
    """The largest power of two, times `parts`, at which the inputs leave room for outputs and copies."""
    sizes = [s for s in claim.symbols if s.sort == "Int"]
    size = parts
    while size < 4096:
        doubled = claim.at(dict.fromkeys(sizes, 2 * size))
        if sum(math.prod(known_sizes(x.shape)) for x in doubled.inputs) * parts * 4 > budget:
            break
        size *= 2
    return size


def meets_claimed_split(claim: Claim, tensors: Sequence[tuple[Any, Layout | None]]) -> bool:
    mesh = known_sizes(claim.mesh)
    return all(meets_split(size, cuts, mesh, claim.split) for size, cuts in _cut_dims(claim, tensors))


def shard_kinds(claim: Claim, tensors: Sequence[tuple[Any, Layout | None]]) -> set[str]:
    """Which of even, uneven, size-1 and empty the shards are."""
    mesh = known_sizes(claim.mesh)
    kinds = set()
    for size, cuts in _cut_dims(claim, tensors):
        lengths = {local_length(size, cuts, mesh, device) for device in devices(mesh)}
        kinds.add("even" if len(lengths) == 1 else "uneven")
        kinds |= {name for length, name in ((0, "empty"), (1, "size-1")) if length in lengths}
    return kinds


def _cut_dims(claim: Claim, tensors: Sequence[tuple[Any, Layout | None]]) -> Iterator[tuple[int, Any]]:
    for shape, layout in tensors:
        if shape is not None and layout is not None:
            cuts = layout.resolve(len(shape), len(claim.mesh)).cuts
            yield from ((size, cut) for size, cut in zip(shape, cuts, strict=True) if cut)
