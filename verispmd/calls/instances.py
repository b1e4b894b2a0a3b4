"""Calls without symbols that are instances of a call with them."""

from __future__ import annotations

import itertools
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

from verispmd import solver
from verispmd.calls.sizes import conjuncts
from verispmd.core import terms as t
from verispmd.core.claim import Claim, TensorArg, leaves
from verispmd.core.terms import Term

# Each is a size for the mesh axes, and the sizes that the other symbols take in turn.
Choices: TypeAlias = Sequence[tuple[int, Sequence[int]]]
SMALL = ((2, (2,)), (2, (3,)), (2, (4, 2, 6)), (2, (1,)), (3, (5, 7, 4)), (2, (2, 3, 5)), (3, (9, 18, 1)))
LARGE = ((8, (1 << 20, 3 << 12, 1 << 13)), (7, (100_003, 4099, 513)))
_MAX_DEVICES = 64
_LENGTHS, _REALS, _INTEGERS = (1, 2, 2, 3, 4, 5, 6), (0.5, -2.0, 3.0, 0.0, 1.0, 2.0, -1.0), (2, -3, 0, 1, -1)
_ROUND_SIZES = (8, 16, 64)
_DRAWS = 8
_SCALARS = (0.5, -2.0, 3.0)


def around(sizes: Sequence[int]) -> Choices:
    """Choices that have each size and the next, for the tensors or the mesh."""
    on_tensors = [(2, lengths) for n in sizes for lengths in ((n,), (n + 1,), (n, 2), (2, n))]
    return on_tensors + [(n, (2 * n,)) for n in sizes if n <= _MAX_DEVICES]


def values_from(call: Claim, choices: Choices) -> Iterator[dict[Term, Any]]:
    """Those of the choices that meet the call's conditions."""
    for turn, (parts, sizes) in enumerate(choices):
        lengths, scalars = itertools.cycle(sizes), itertools.islice(itertools.cycle(_SCALARS), turn, None)
        values: dict[Term, Any] = {}
        for symbol in call.symbols:
            if symbol.low is not None:
                values[symbol] = parts if symbol in call.mesh else next(lengths)
            else:
                values[symbol] = next(scalars) if symbol.sort == "Real" else int(2 * next(scalars))
        constants = {symbol: t.const(value) for symbol, value in values.items()}
        if all(t.substitute(condition, constants) is t.TRUE for condition in call.assume):
            yield values


def is_instance(call: Claim, general: Claim) -> bool:
    """Whether values for the symbols of `general` give the call, apart from its mesh and layouts."""
    pairs = list(itertools.zip_longest(_numbers(general), _numbers(call)))
    values = {s: x for s, x in pairs if isinstance(s, Term) and s.op == "var" and s.low == 1}
    if not all(isinstance(x, int | Term) and (t.lift(x).low or 0) >= 1 for x in values.values()):
        return False
    filled = general.at(values)
    return repr(_numbers(filled)) == repr(_numbers(call)) and set(filled.assume) <= set(call.assume)


def _numbers(call: Claim) -> list[Any]:
    return list(leaves([(x.dtype, x.shape) if isinstance(x, TensorArg) else x for x in call.values]))


def unremarkable(call: Claim) -> Claim | None:
    """A small instance in which no size is 1, and no scalar 0 or 1."""
    ordinary = [t.not_(t.eq(symbol, number)) for symbol in call.symbols for number in (t.ZERO, t.ONE)]
    return smallest(replace(call, assume=conjuncts([*call.assume, *ordinary])))


def smallest(call: Claim) -> Claim | None:
    """The instance with the smallest sizes, on two or more devices per axis if the conditions allow."""
    several = [t.le(t.const(2), t.lift(size)) for size in call.mesh]
    for wishes in (several, [t.or_(*several)], []):
        values = solver.smallest_values([*call.assume, *wishes], call.symbols)
        if values is not None and not (instance := call.at(values)).assume:
            return instance
    return None


def drawn(pattern: Claim, turns: Sequence[int], rng: random.Random) -> Claim | None:
    """An instance at sizes and scalars that are drawn. `turns` are numbers at which a rule may turn.

    Where the conditions are too narrow to be met by chance, it is the least instance above what was drawn.
    """
    devices = rng.choice([2, 2, 3, 4, *(n + rng.randrange(2) for n in turns if n < _MAX_DEVICES)])
    lengths = [symbol for symbol in pattern.symbols if symbol.low is not None and symbol not in pattern.mesh]
    values: dict[Term, t.Number] = {}
    for _ in range(_DRAWS):
        values = {s: rng.choice(_REALS if s.sort == "Real" else _INTEGERS) for s in pattern.symbols}
        values |= {s: rng.choice([*_LENGTHS, devices, 2 * devices]) for s in lengths}
        values |= {s: devices for s in pattern.symbols if s in pattern.mesh}
        if lengths and rng.random() < (0.5 if turns else 0.2):
            turn = rng.choice([*turns, *turns, *_ROUND_SIZES])
            values[rng.choice(lengths)] = rng.choice([turn, turn + 1, turn * devices, 2 * turn])
        if not (instance := pattern.at(values)).assume:
            return instance
    floors = [t.le(t.const(min(values[s], _LENGTHS[-1])), s) for s in lengths]
    return smallest(replace(pattern, assume=conjuncts([*pattern.assume, *floors])))


def plain(pattern: Claim, lengths: Sequence[int] = (4, 6, 2)) -> Claim | None:
    """An instance on two devices whose sizes take these values in turn, where the conditions allow that."""
    values = next(values_from(pattern, [(2, lengths), (2, lengths[::-1]), (2, lengths[:1])]), None)
    return unremarkable(pattern) if values is None else pattern.at(values)
