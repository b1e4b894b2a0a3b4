"""Chooses the shapes and dtypes that a line leaves out: the most general ones of a low rank."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from string import ascii_lowercase
from typing import NamedTuple

from verispmd.core import terms as t
from verispmd.core.claim import Claim, TensorArg, leaves
from verispmd.core.errors import Rejected, Unsupported
from verispmd.core.terms import Term
from verispmd.semantics.call import bind_claim
from verispmd.semantics.op import Op
from verispmd.symbolic.paths import Unfollowable, explore

_USUAL_RANK = 2
_MAX_RANK, _MAX_NAMED_RANK = 6, 32  # the second holds where a layout or an axis asks for more
_MAX_ATTEMPTS = 300
_TYPICAL_SIZE = t.const(12)


class Gap(NamedTuple):
    """What the line does not say of one tensor."""

    shape: bool
    dtype: bool


def fill_gaps(op: Op, claim: Claim, gaps: Sequence[Gap], dynamic: Sequence[str] = ()) -> Claim:
    """If no choice suits, the nearest miss is returned, so that deciding it tells the user why.

    The `dynamic` symbols are made equal where the op compares them, as are those that are chosen here.
    """
    if not dynamic and not any(gap.shape for gap in gaps):
        return claim
    nearest, accepted = None, None
    for attempt, fresh in itertools.islice(_attempts(op, claim, gaps), _MAX_ATTEMPTS):
        nearest = nearest or attempt
        try:
            unified, ranks = _unify(op, attempt, [*map(t.size_symbol, dynamic), *fresh])
        except (Rejected, Unsupported, Unfollowable):
            continue
        if _outputs_fit(unified, ranks):
            return unified
        accepted = accepted or unified
    return accepted or nearest or claim


def _attempts(op: Op, claim: Claim, gaps: Sequence[Gap]) -> Iterator[tuple[Claim, list[Term]]]:
    sizes = [*claim.mesh, *(size for tensor in claim.inputs for size in tensor.shape)]
    taken = {symbol.data for size in sizes if isinstance(size, Term) for symbol in t.variables(size)}
    for ranks in _rank_choices(op, claim, gaps):
        for dtype in (None, "int64", "bool") if any(gap.dtype for gap in gaps) else (None,):
            names = (name for name in _names() if name not in taken)
            inputs: list[TensorArg] = []
            fresh: list[Term] = []
            for tensor, gap, rank in zip(claim.inputs, gaps, ranks, strict=True):
                if gap.shape:
                    shape = tuple(t.size_symbol(next(names)) for _ in range(rank))
                    tensor, fresh = replace(tensor, shape=shape), [*fresh, *shape]
                inputs.append(replace(tensor, dtype=dtype) if dtype and gap.dtype else tensor)
            yield claim.with_inputs(inputs), fresh


def _names() -> Iterator[str]:
    yield from ascii_lowercase
    yield from (f"n{number}" for number in itertools.count())


def _least_rank(tensor: TensorArg) -> int:
    dims = [p.dim for p in tensor.layout.placements or () if p.dim is not None]
    return min(_rank_with(dims), _MAX_NAMED_RANK)


def _rank_with(dims: Sequence[int]) -> int:
    return max((dim + 1 if dim >= 0 else -dim for dim in dims), default=0)


def _rank_choices(op: Op, claim: Claim, gaps: Sequence[Gap]) -> Iterator[tuple[int, ...]]:
    """First one rank for all tensors, as pointwise ops have, and then ranks further and further from it."""
    kinds = {parameter.name: parameter.kind for parameter in op.parameters}
    arguments = op.bind(claim.args, claim.kwargs)
    axes = leaves([v for name, v in arguments.items() if kinds[name] in ("axis", "axes", "permutation")])
    named = _rank_with([axis for axis in axes if type(axis) is int])
    given = [len(tensor.shape) for tensor, gap in zip(claim.inputs, gaps, strict=True) if not gap.shape]
    usual = min(max(*(given or [_USUAL_RANK]), named, *map(_least_rank, claim.inputs)), _MAX_NAMED_RANK)
    top = max(_MAX_RANK, usual, *(_least_rank(TensorArg((), layout)) for layout in claim.outputs if layout))
    options = []
    for tensor, gap in zip(claim.inputs, gaps, strict=True):
        if not gap.shape:
            options.append([len(tensor.shape)])
        elif tensor.layout.dims_mapping is not None:
            options.append([len(tensor.layout.dims_mapping)])
        else:
            ranks = range(_least_rank(tensor), top + 1)
            options.append(sorted(ranks, key=lambda rank: (rank == 0, abs(rank - usual), rank)))
    for rank in range(usual, top + 1):
        yield tuple(rank if rank in option else option[0] for option in options)
    for distance in range(1, sum(map(len, options))):
        yield from _picks(options, distance)


def _picks(options: Sequence[Sequence[int]], distance: int) -> Iterator[tuple[int, ...]]:
    """One entry from each list, such that their positions add up to the distance."""
    if distance > sum(len(option) - 1 for option in options):
        return
    if not options:
        yield ()
        return
    for step, first in enumerate(options[0][: distance + 1]):
        for rest in _picks(options[1:], distance - step):
            yield (first, *rest)


def _unify(op: Op, claim: Claim, fresh: list[Term]) -> tuple[Claim, list[int | None]]:
    """The claim with the sizes made equal that the op compares, and the ranks of its outputs."""

    def typical(conditions: Sequence[Term]) -> bool:
        condition = conditions[-1]
        if condition.op == "not":
            return not typical(condition.args)
        if solved := _solve(condition, left):
            return solved[1] not in (t.ZERO, t.ONE)
        return t.substitute(condition, dict.fromkeys(t.variables(condition), _TYPICAL_SIZE)) is t.TRUE

    left = list(fresh)
    while True:
        path, traced = next(explore(bind_claim(claim, op).trace, typical))
        needed = t.and_(*path.conditions, *(requirement.condition for requirement in traced.requirements))
        if needed is t.FALSE:
            raise Rejected("no sizes of these ranks suit")
        solved = next(filter(None, (_solve(part, left) for part in _demands(needed))), None)
        if solved is None:
            break
        claim = claim.at(dict([solved]))
        left.remove(solved[0])
    if not any(isinstance(value, Term) for value in claim.values):
        claim = claim.at(dict(zip(left, fresh, strict=False)))
    return claim, [None if output is None else output.ndim for output in traced.outputs]


def _demands(condition: Term) -> Iterator[Term]:
    """Of alternatives, such as "equal, or 1", those that compare two symbols."""
    for part in condition.args if condition.op == "and" else (condition,):
        if part.op == "or":
            yield from (choice for choice in part.args if all(arg.op != "const" for arg in choice.args))
        else:
            yield part


def _solve(condition: Term, fresh: Sequence[Term]) -> tuple[Term, Term] | None:
    """The latest of our symbols that an equation determines, and its value."""
    if condition.op == "eq":
        for symbol in reversed(fresh):
            for side, other in (condition.args, condition.args[::-1]):
                if side is symbol and not other.uses(symbol):
                    return symbol, other
    return None


def _outputs_fit(claim: Claim, ranks: Sequence[int | None]) -> bool:
    for layout, rank in zip(claim.outputs, ranks, strict=False):
        if layout is not None and rank is not None and _least_rank(TensorArg((), layout)) > rank:
            return False
    return True
