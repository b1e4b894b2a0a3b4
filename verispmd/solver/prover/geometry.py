"""Where a device's shard lies in a dim, for symbolic sizes.

A mesh axis of size p cuts a length n by the unknown functions `offset(n, p, d)` and `length(n, p, d)`.
Z3 is told only facts about them that `laws.py` proves of chunking.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from verispmd.core import terms as t
from verispmd.core.claim import Split
from verispmd.core.layout import Cut
from verispmd.core.terms import Term
from verispmd.kernel.facts import Fact
from verispmd.kernel.laws import chunk_bounds, chunk_formula
from verispmd.kernel.ranges import LENGTH, OFFSET, QUOTIENT

_STRIDED_LENGTH, _STRIDED_POSITION = "strided_length", "strided_position"


class Shard(NamedTuple):
    length: Term
    position: Callable[[Term], Term]  # from a local index to the global one


def device_variable(axis: int) -> Term:
    return t.var(f"%{axis}", "Int", 0)


class Geometry:
    """The mesh of one claim, and what its `split` lets us assume."""

    def __init__(self, mesh: Sequence[Term], split: Split) -> None:
        self.mesh, self.split = mesh, split
        self.device = {axis: t.ZERO if p is t.ONE else device_variable(axis) for axis, p in enumerate(mesh)}
        self.premises = [t.lt(self.device[axis], p) for axis, p in enumerate(mesh)]
        self._assumed: set[tuple[Term, tuple[Cut, ...]]] = set()

    def assume_split(self, size: Term, cuts: tuple[Cut, ...]) -> None:
        """Takes the claim's `split` as given for one sharded dim."""
        if self.split == "any" or not cuts or (size, cuts) in self._assumed:
            return
        self._assumed.add((size, cuts))
        length = self.shard(size, cuts).length
        parts = t.product(self.mesh[cut.axis] for cut in cuts)
        if self.split == "nonempty":
            self.premises += [t.le(t.ONE, length), t.le(parts, size)]
        else:
            self.premises.append(t.eq(size, t.mul(parts, length)))

    def shard(self, size: Term, cuts: tuple[Cut, ...], device: Mapping[int, Term] | None = None) -> Shard:
        split = self.split if (size, cuts) in self._assumed else "any"
        levels: list[Shard] = []
        for cut in cuts:
            where = (device or self.device)[cut.axis]
            levels.append(
                _cut(levels[-1].length if levels else size, cut.pieces, self.mesh[cut.axis], where, split)
            )

        def position(index: Term) -> Term:
            for level in reversed(levels):
                index = level.position(index)
            return index

        return Shard(levels[-1].length if levels else size, position)


def _quotient(size: Term, divisor: Term, split: Split) -> Term | None:
    exact = t.exact_quotient(size, divisor)
    return t.read(QUOTIENT, (size, divisor), "Int", 0) if exact is None and split == "even" else exact


@lru_cache(maxsize=1024)
def _cut(size: Term, pieces: int, parts: Term, device: Term, split: Split) -> Shard:
    least = int(split == "nonempty")
    if pieces > 1:
        piece = _quotient(size, t.const(pieces), split)
        if piece is None:
            where = (size, t.const(pieces), parts, device)
            length = t.read(_STRIDED_LENGTH, where, "Int", least)
            return Shard(length, lambda j: t.read(_STRIDED_POSITION, (*where, j), "Int", 0))
        run = _cut(piece, 1, parts, device, split)
        return Shard(
            t.mul(t.const(pieces), run.length),
            lambda j: t.add(t.mul(t.floordiv(j, run.length), piece), run.position(t.mod(j, run.length))),
        )
    step = _quotient(size, parts, split)
    if step is not None:
        return Shard(step, lambda j: t.add(t.mul(device, step), j))
    length, offset = (
        t.read(f, (size, parts, device), "Int", low) for f, low in ((LENGTH, least), (OFFSET, 0))
    )
    return Shard(length, lambda j: t.ZERO if size is t.ONE else t.add(offset, j))


@lru_cache(maxsize=1024)
def facts_about(read: Term, exact: bool) -> tuple[Fact, ...]:
    """What is known of one use of the functions above. `exact` adds the formula of a chunk."""
    return tuple(_facts_about(read, exact))


def _facts_about(read: Term, exact: bool) -> Iterator[Fact]:
    if read.data in (LENGTH, OFFSET):
        size, parts, device = read.args
        offset = t.read(OFFSET, read.args, "Int", 0)
        length = read if read.data == LENGTH else t.read(LENGTH, read.args, "Int", 0)
        legal = t.and_(t.within(device, parts), t.le(t.ZERO, size))
        yield Fact(t.implies(legal, chunk_bounds(size, parts, device, offset, length)), ("chunk-bounds",))
        if exact or size.op == parts.op == "const":
            formula = t.and_(*map(t.eq, (offset, length), chunk_formula(size, parts, device)))
            yield Fact(t.implies(legal, formula), remark="the definition of a chunk")
    elif read.data == _STRIDED_POSITION:
        size, _, parts, device, index = read.args
        legal = t.and_(
            t.within(device, parts), t.within(index, t.read(_STRIDED_LENGTH, read.args[:4], "Int", 0))
        )
        yield Fact(t.implies(legal, t.lt(read, size)), remark="a shard lies inside its tensor")
    elif read.data == QUOTIENT:
        size, divisor = read.args
        yield Fact(t.eq(size, t.mul(divisor, read)), remark="the split is even")


@lru_cache(maxsize=8192)  # a term of many layers shares its parts
def resolved(term: Term) -> Term:
    """With the numbers that the functions above give, wherever their arguments are numbers."""
    if not term.args or term.op == "fold":
        return term
    term = t.rebuild(term, tuple(map(resolved, term.args)))
    if term.op != "read" or any(arg.op != "const" for arg in term.args):
        return term
    if term.data in (LENGTH, OFFSET):
        return chunk_formula(*term.args)[term.data == LENGTH]
    return t.floordiv(*term.args) if term.data == QUOTIENT else term
