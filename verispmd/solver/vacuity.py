"""Keeps a `split` from leaving a mesh axis no size but 1, where any claim would hold."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from functools import lru_cache

from verispmd.core import terms as t
from verispmd.core.claim import Claim, Extent, amended, placed_tensors
from verispmd.core.errors import IllFormed, InputError, Unsupported
from verispmd.core.layout import Distribution
from verispmd.core.splits import split_conditions
from verispmd.core.terms import Term
from verispmd.semantics.call import Call
from verispmd.semantics.op import Op
from verispmd.solver.prover.formulas import feasible
from verispmd.solver.prover.goals import attempt, reads_input
from verispmd.symbolic.numbers import term_of
from verispmd.symbolic.paths import Unfollowable, explore

_Branch = tuple[list[Term], list[tuple[Extent, ...] | None]]  # its conditions, and its outputs' shapes


class Vacuous(InputError):
    """Even on the inputs alone, the split leaves an axis one device."""


@lru_cache(maxsize=1024)
def _branches(op: Op, bare: Claim) -> list[_Branch]:
    found: list[_Branch] = []
    with contextlib.suppress(Unsupported, Unfollowable):
        for path, whole in explore(lambda: attempt(Call(op, bare)), feasible):
            if whole is not None:
                required = [condition for condition, _ in whole.requirements if not reads_input(condition)]
                shapes = [None if y is None else tuple(map(term_of, y.shape)) for y in whole.outputs]
                found.append(([*path.conditions, *required], [*shapes]))
    return found


def _on_tensor(claim: Claim, shape: Sequence[Extent], laid: Distribution) -> Iterator[Term]:
    """Of strided shards that are only nonempty, it says less than the split does."""
    for size, cuts in zip(shape, laid.cuts, strict=True):
        if all(cut.pieces == 1 for cut in cuts):
            yield from split_conditions([size], (tuple(cut.axis for cut in cuts),), claim.mesh, claim.split)
            continue
        length, devices = t.lift(size), t.ONE
        for cut in cuts:
            devices = t.mul(devices, t.lift(claim.mesh[cut.axis]))
            pieces = t.mul(devices, t.const(cut.pieces))
            if claim.split == "even":
                yield t.eq(t.mod(length, pieces), t.ZERO)
            elif cut is cuts[0]:
                yield t.le(pieces, length)


def _on_outputs(claim: Claim, shapes: Sequence[Sequence[Extent] | None]) -> list[Term]:
    conditions: list[Term] = []
    for shape, layout in zip(shapes, claim.outputs, strict=False):
        with contextlib.suppress(IllFormed):
            if shape is not None and layout is not None:
                conditions += _on_tensor(claim, shape, layout.resolve(len(shape), len(claim.mesh)))
    return conditions


def _without_products(conditions: list[Term], dims: Sequence[Term]) -> list[Term]:
    """Z3 sees more of a product's remainders if it is one symbol, which will do if no factor occurs alone."""
    for dim in dims:
        if dim.op == "mul" and len(factors := sorted(t.variables(dim), key=str)) > 1:
            simpler = [t.substitute(x, dict.fromkeys(factors[1:], t.ONE)) for x in conditions]
            if [t.substitute(x, {factors[0]: t.product(factors)}) for x in simpler] == conditions:
                conditions = simpler
    return conditions


def leaves_room(claim: Claim, conditions: Sequence[Term], axis: Term) -> bool:
    """False only if these conditions on the claim's sizes leave the mesh axis no size but 1."""
    dims = [t.lift(size) for x in claim.inputs for size in x.shape]
    return feasible(_without_products([*dict.fromkeys(conditions), t.le(t.const(2), axis)], dims))


def with_telling_split(call: Call) -> Call:
    """If need be, with its split made conditions on the inputs alone. Raises `Vacuous` and `IllFormed`."""
    claim = call.claim
    axes = [size for size in claim.mesh if isinstance(size, Term)]
    if claim.split == "any" or not axes:
        return call
    on_inputs = [c for x, laid in placed_tensors(claim, ()) for c in _on_tensor(claim, x.shape, laid)]
    branches = _branches(call.op, claim.without_layouts()) or [([], [])]
    plain = [[*claim.assume, *conditions] for conditions, _ in branches]
    split = [[*given, *on_inputs] for given in plain]
    whole = [
        [*given, *_on_outputs(claim, shapes)] for given, (_, shapes) in zip(split, branches, strict=True)
    ]

    def has_room(size: Term, cases: Sequence[Sequence[Term]]) -> bool:
        return any(leaves_room(claim, case, size) for case in cases)

    cramped = [size for size in axes if not has_room(size, whole) and has_room(size, plain)]
    for size in (size for size in cramped if not has_room(size, split)):
        raise Vacuous(f"with {claim.split} shards, the inputs leave the mesh axis {size} no size but 1")
    return Call(call.op, amended(claim, split="any", assume=(*claim.assume, *on_inputs))) if cramped else call
