"""From a case that a rule was run on to calls without symbols."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

from verispmd import solver
from verispmd.core import terms as t
from verispmd.core.claim import Claim, Extent, Split, TensorArg, leaves
from verispmd.core.layout import Layout
from verispmd.core.terms import Term
from verispmd.rules.sizes import conjuncts
from verispmd.rules.verification import given
from verispmd.rules.verification.groups import Group
from verispmd.rules.verification.walking import Case

# Each is a size for the mesh axes, and the sizes that the other symbols take in turn.
Choices: TypeAlias = Sequence[tuple[int, Sequence[int]]]
SMALL = ((2, (2,)), (2, (3,)), (2, (4, 2, 6)), (2, (1,)), (3, (5, 7, 4)), (2, (2, 3, 5)), (3, (9, 18, 1)))
LARGE = ((8, (1 << 20, 3 << 12, 1 << 13)), (7, (100_003, 4099, 513)))
_MAX_DEVICES = 64
_SCALARS = (0.5, -2.0, 3.0)


def around(sizes: Sequence[int]) -> Choices:
    """Choices that have each size and the next, for the tensors or the mesh."""
    on_tensors = [(2, lengths) for n in sizes for lengths in ((n,), (n + 1,), (n, 2), (2, n))]
    return on_tensors + [(n, (2 * n,)) for n in sizes if n <= _MAX_DEVICES]


def given_call(group: Group, pattern: int, case: Case, mesh: Sequence[Extent], split: Split) -> Claim:
    """A pattern in the layouts of a case, and under all its conditions. What was not read is replicated."""
    claim, tensors = group.patterns[pattern].claim, group.tensors[pattern]
    conditions = [*group.conditions(pattern), *case.conditions]
    layouts: list[Layout] = []
    for tensor, read, pending in zip(tensors, case.shardings, case.pendings, strict=True):
        sharding = read or (-1,) * len(tensor.shape)
        layouts.append(given.layout_of(sharding, pending or (), len(mesh)))
        conditions += given.split_conditions(tensor.shape, sharding, mesh, split)
    count = len(claim.inputs)
    rest = iter(layouts[count:])
    outputs = [next(rest) if y else None for y in group.patterns[pattern].outputs] if layouts[count:] else []
    call = claim.with_layouts(layouts[:count], outputs)
    return replace(call, mesh=tuple(mesh), split=split, assume=conjuncts(conditions))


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
