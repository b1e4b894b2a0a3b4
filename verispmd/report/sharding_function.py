"""The strategies of a custom op as its author would write them: a loop over the dims, for any rank.

The strategies are known up to some rank. A loop is written only where it gives just those at each of them.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from verispmd.core import terms as t
from verispmd.core.claim import Claim, Extent, TensorArg
from verispmd.core.placement import REPLICATE, Placement
from verispmd.discovery.candidates import placements_in
from verispmd.semantics.call import Call
from verispmd.semantics.op import Op

Flags = tuple[tuple[str, object], ...]
Ranks = tuple[int, ...]  # of the inputs
_MAX_FORMS = 2
_DTENSOR_OPS = {"prod": "product", "any": "max", "all": "min"}


class _Row(NamedTuple):
    """A strategy apart from a dim `d`, with which those of the tensors that grow with the rank move."""

    placements: tuple[Placement | int, ...]  # outputs first; a number is a dim's distance from `d`
    multiples: tuple[tuple[int, int], ...]  # inputs whose sharded dim must be that multiple of the devices


class _Form(NamedTuple):
    """How the rank of each input follows from that of the first: as an offset to it, or as a constant."""

    follows: tuple[bool, ...]
    numbers: tuple[int, ...]

    def ranks(self, first: int) -> Ranks:
        return tuple(n + first * follows for follows, n in zip(self.follows, self.numbers, strict=True))


def dtensor_placement(placement: Placement) -> str:
    if placement.op:
        return f'Partial("{_DTENSOR_OPS.get(placement.op, placement.op)}")'
    return "Replicate()" if placement.dim is None else f"Shard({placement.dim})"


def function_body(op: Op, calls: Sequence[list[Claim]], names: Mapping[str, str]) -> list[str] | None:
    """`calls` has the proved claims of each call, the most general first. None if they follow no pattern."""
    if not calls or not all(_is_plain(op, claims[0]) for claims in calls):
        return None
    known: dict[Ranks, dict[Flags, list[Claim]]] = {}
    for claims in calls:
        ranks = tuple(len(x.shape) for x in claims[0].inputs)
        known.setdefault(ranks, {}).setdefault(_flags(op, claims[0]), claims)
    tensors = [names[p.name] for p in op.parameters if p.kind in ("tensor", "index", "mask")]
    outputs = len(calls[0][0].outputs)
    lines = [f"strategies = [{_pair(['Replicate()'] * (outputs + len(tensors)), outputs)}]"]
    forms = list(itertools.islice(_forms(list(known)), _MAX_FORMS))
    for form, covered in forms:
        block = _block({ranks: known[ranks] for ranks in covered}, tensors, outputs, names)
        if block and len(covered) < len(known):
            block = [f"if {_guard(form, covered, tensors)}:", *_indented(block)]
        lines += block
    return _indented([*lines, "return strategies"])


def _is_plain(op: Op, claim: Claim) -> bool:
    """Whether the call has every tensor, and nothing but flags that a strategy may depend on."""
    values = Call(op, claim).arguments
    return None not in claim.outputs and all(
        isinstance(values.get(p.name, p.default), TensorArg | t.Term)
        or p.kind in ("bool", "choice", "str")
        or (p.kind in ("scalar", "size", "dtype") and values.get(p.name, p.default) == p.default)
        for p in op.parameters
    )


def _flags(op: Op, claim: Claim) -> Flags:
    values = Call(op, claim).arguments
    return tuple(
        (p.name, values.get(p.name, p.default)) for p in op.parameters if p.kind in ("bool", "choice", "str")
    )


def _forms(every: list[Ranks]) -> Iterator[tuple[_Form, list[Ranks]]]:
    """Forms with the ranks that they cover. Equal ranks come first, and then the form that covers most."""
    left = sorted(every, key=lambda ranks: (-ranks[0], sum(abs(rank - ranks[0]) for rank in ranks)))
    while left:
        top = left[0]
        choices = itertools.product((True,), *[(True, False)] * (len(top) - 1))
        forms = [
            _Form(f, tuple(rank - top[0] * follows for rank, follows in zip(top, f, strict=True)))
            for f in choices
        ]
        covers = {
            form: [ranks for ranks in every if form.ranks(ranks[0]) == ranks and ranks in left]
            for form in forms
        }
        best = max(forms, key=lambda form: len(covers[form]))
        yield best, covers[best]
        left = [ranks for ranks in left if ranks not in covers[best]]


def _guard(form: _Form, covered: Sequence[Ranks], tensors: Sequence[str]) -> str:
    if len(covered) == 1:
        return " and ".join(f"{name}.ndim == {rank}" for name, rank in zip(tensors, covered[0], strict=True))
    others = list(zip(tensors, form.follows, form.numbers, strict=True))[1:]
    tests = [
        f"{name}.ndim == {_plus(f'{tensors[0]}.ndim', n) if follows else n}" for name, follows, n in others
    ]
    least = min(ranks[0] for ranks in covered)
    return " and ".join([*[f"{tensors[0]}.ndim >= {least}"] * (least > 1 or not tests), *tests])


def _block(
    known: Mapping[Ranks, Mapping[Flags, list[Claim]]],
    tensors: Sequence[str],
    outputs: int,
    names: Mapping[str, str],
) -> list[str]:
    moving = _moving(
        [[claim for claims in by_flags.values() for claim in claims] for by_flags in known.values()]
    )
    found: dict[_Row, dict[Flags, dict[int, list[int]]]] = {}
    for ranks, by_flags in known.items():
        for flags, claims in by_flags.items():
            for row, dim in filter(None, (_row(claim, moving) for claim in claims)):
                found.setdefault(row, {}).setdefault(flags, {}).setdefault(ranks[0], []).append(dim)
    every_flags = {flags for by_flags in known.values() for flags in by_flags}
    lines: list[str] = []
    for row, dims_by_flags in sorted(
        found.items(), key=lambda pair: "P(sum)" in pair[0].placements[outputs:]
    ):
        alike: dict[tuple[str, ...], list[Flags]] = {}
        for flags, dims in dims_by_flags.items():
            code = _loop(row, {ranks[0]: sorted(dims.get(ranks[0], [])) for ranks in known}, tensors, outputs)
            alike.setdefault(tuple(code), []).append(flags)
        for text, cases in alike.items():
            lines += (
                text if len(cases) == len(every_flags) else [f"if {_test(cases, names)}:", *_indented(text)]
            )
    return lines


def _outputs_first(claim: Claim) -> tuple[Placement, ...]:
    inputs, outputs = placements_in(claim)
    return (*outputs, *inputs)


def _moving(by_rank: Sequence[Sequence[Claim]]) -> list[bool]:
    """For each tensor, whether the dims that are ever sharded differ from rank to rank."""
    used = [
        [frozenset(p.dim for p in column) for column in zip(*map(_outputs_first, claims), strict=True)]
        for claims in by_rank
    ]
    return [len(set(dims)) > 1 for dims in zip(*used, strict=True)]


def _row(claim: Claim, moving: Sequence[bool]) -> tuple[_Row, int] | None:
    """None for what an author would not miss: replicas, rare partial ops, and hard conditions."""
    placements, inputs = _outputs_first(claim), placements_in(claim)[0]
    if set(inputs) == {REPLICATE} or any(p.op not in (None, "sum") for p in placements):
        return None
    pairs = list(zip(placements, moving, strict=True))
    dim = next((p.dim for p, moves in pairs if moves and p.dim is not None), 0)
    sharded = [(k, claim.inputs[k].shape[p.dim]) for k, p in enumerate(inputs) if p.dim is not None]
    multiples = () if claim.split == "any" else tuple((k, _constant_factor(size)) for k, size in sharded)
    if not all(factor for _, factor in multiples):
        return None
    return _Row(
        tuple(p.dim - dim if moves and p.dim is not None else p for p, moves in pairs), multiples
    ), dim


def _loop(row: _Row, dims: Mapping[int, list[int]], tensors: Sequence[str], outputs: int) -> list[str]:
    """Code that adds the row for these values of `d` at each rank of the first input."""
    rank, top = f"{tensors[0]}.ndim", max(dims)
    own, spare = dims[top], top - max(dims[top], default=0) - 1
    if own and all(found == own for found in dims.values()):
        return [line for dim in own for line in _append(row, str(dim), tensors, outputs)]
    if len(own) == 1 and all(found == [n - spare - 1] * (n > spare) for n, found in dims.items()):
        code = _append(row, _plus(rank, -spare - 1), tensors, outputs)
        return code if all(dims.values()) else [f"if {rank} > {spare}:", *_indented(code)]
    if own and all(found == list(range(own[0], n - spare)) for n, found in dims.items()):
        bounds = f"{own[0]}, " * bool(own[0]) + _plus(rank, -spare)
        return [f"for d in range({bounds}):", *_indented(_append(row, "d", tensors, outputs))]
    lines = []
    for n, found in dims.items():
        code = [line for dim in found for line in _append(row, str(dim), tensors, outputs)]
        lines += [f"if {rank} == {n}:", *_indented(code)] * bool(code)
    return lines


def _append(row: _Row, dim: str, tensors: Sequence[str], outputs: int) -> list[str]:
    def at(p: Placement | int) -> str:
        if isinstance(p, Placement):
            return str(p.dim)
        return str(int(dim) + p) if dim.isdigit() else _plus(dim, p)

    def divides(k: int, factor: int) -> str:
        devices = f"{tensors[0]}.mesh.size()"
        divisor = devices if factor == 1 else f"({factor} * {devices})"
        return f"{tensors[k]}.shape[{at(row.placements[outputs + k])}] % {divisor} == 0"

    texts = [dtensor_placement(p) if isinstance(p, Placement) else f"Shard({at(p)})" for p in row.placements]
    line = f"strategies.append({_pair(texts, outputs)})"
    tests = list(itertools.starmap(divides, row.multiples))
    return [f"if {' and '.join(tests)}:", f"    {line}"] if tests else [line]


def _constant_factor(size: Extent) -> int:
    """Of a product of symbols, and 0 of any other size."""
    monomials = t.polynomial(t.lift(size))
    return math.prod(monomials.values()) if len(monomials) == 1 and () not in monomials else 0


def _pair(placements: Sequence[str], outputs: int) -> str:
    return f"([{', '.join(placements[:outputs])}], [{', '.join(placements[outputs:])}])"


def _test(cases: Sequence[Flags], names: Mapping[str, str]) -> str:
    def is_so(name: str, value: object) -> str:
        return (
            f"{'' if value else 'not '}{names[name]}"
            if isinstance(value, bool)
            else f"{names[name]} == {value!r}"
        )

    return " or ".join(" and ".join(itertools.starmap(is_so, flags)) for flags in cases)


def _plus(text: str, number: int) -> str:
    """Two numbers in a row are joined."""
    base, minus, taken = text.partition(" - ")
    number -= int(taken) if minus else 0
    return f"{base} {'+' if number > 0 else '-'} {abs(number)}" if number else base


def _indented(lines: Sequence[str]) -> list[str]:
    return [f"    {line}" for line in lines]
