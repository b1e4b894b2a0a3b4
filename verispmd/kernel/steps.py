"""Settles the result of each step of a program, and decides whether two settled terms are equal."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from verispmd.core import terms as t
from verispmd.core.terms import INFINITY, MINUS_INFINITY, Term
from verispmd.kernel.algebra import TooComplex, is_indicator, parts_of
from verispmd.kernel.expansion import Blocks, Expansion
from verispmd.kernel.lowering import extended, lower
from verispmd.kernel.naming import Naming
from verispmd.kernel.ranges import Ranges
from verispmd.semantics.definedness import defined, infinities
from verispmd.semantics.tensor import Tensor, axis_variables
from verispmd.symbolic.numbers import term_of

Solver = Callable[[Sequence[Term], Term], bool]  # whether premises imply a formula


_BUDGET = 150_000  # products of monomials, for all comparisons together
_MOST_FOR_SOLVER = 24  # monomials
_MOST_VALUES = 8  # of an index, which are then taken one by one


class Effort(NamedTuple):
    """How far one comparison goes."""

    names: int  # that it may open
    rounds: int  # of opening names that both sides share
    products: int
    asks_solver: bool = False


class Steps:
    def __init__(self, ranges: Ranges, solver: Solver, blocks: Sequence[Blocks] = ()) -> None:
        """`ranges` has the devices. Sums may be cut up by any of the `blocks`."""
        self.naming, self.ranges, self._solver, self._blocks = Naming(), ranges, solver, [{}, *blocks]
        self._open: dict[tuple[Term, Ranges, int], Term] = {}
        self.budget = _BUDGET

    def ranges_of(self, shape: Sequence[Term]) -> Ranges:
        sizes = (self.naming.integer(size, self.ranges) for size in shape)
        return self.ranges.over(tuple(zip(axis_variables(len(shape)), sizes, strict=True)))

    def settle(self, x: Tensor, premises: Sequence[Term]) -> Tensor:
        """The same tensor, with a name for its entry and for what is still open of its definedness."""
        ranges = self.ranges_of(list(map(term_of, x.shape)))
        condition = self.open_part(defined(x.term), ranges, premises)
        if not infinities(x.term):
            return Tensor(x.shape, x.dtype, settled(condition, self.naming.value(lower(x.term), ranges)))
        above, below, value = extended(x.term)
        term = settled(t.TRUE, self.naming.value(value, ranges))
        for test, infinity in ((above, INFINITY), (below, MINUS_INFINITY)):
            term = t.ite(settled(t.TRUE, self.naming.condition(test, ranges)), infinity, term)
        return Tensor(x.shape, x.dtype, t.guard(settled(t.TRUE, condition), term))

    def open_part(self, condition: Term, ranges: Ranges, premises: Sequence[Term]) -> Term:
        """What is left of a condition after all that is sure to hold."""
        if condition is t.TRUE:
            return condition
        key = condition, ranges, id(premises)
        if key not in self._open:
            self._open[key] = self._open_part(condition, ranges, premises)
        return self._open[key]

    def _open_part(self, condition: Term, ranges: Ranges, premises: Sequence[Term]) -> Term:
        naming = self.naming
        if condition.op == "and":
            return naming.connective(
                "and", [self.open_part(x, ranges, premises) for x in condition.args], ranges
            )
        if condition.op == "fold" and condition.data[0] == "all":
            inner, index = ranges.extended(naming.integer(lower(condition.args[1]), ranges))
            entry = self.open_part(t.body_at(condition, index), inner, premises)
            return naming.quantified("all", index, entry, inner, ranges, condition.data[1] is not None)
        parts = parts_of(naming.condition(lower(condition), ranges))
        return t.and_(*(part for part in parts if not self._is_sure(part, ranges, premises)))

    def _is_sure(self, part: Term, ranges: Ranges, premises: Sequence[Term]) -> bool:
        if part.op == "read":
            return False
        reads = [x for x in t.subterms(part) if x.op == "read" and x.data in ranges.entries]
        bounds = [
            t.and_(t.le(low, x), t.le(x, high)) for x in reads for low, high in [ranges.entries[x.data]]
        ]
        return self._solver([*premises, *ranges.premises, *bounds], part)

    def agree(self, a: Term, b: Term, ranges: Ranges, effort: Effort) -> bool:
        """Whether two entries, which may be infinite, are equal wherever they are defined."""
        pairs = [(lower(a), lower(b))]
        if infinities(a) or infinities(b):
            x, y = extended(a), extended(b)
            finite = t.ite(x.infinite, t.ZERO, x.value), t.ite(y.infinite, t.ZERO, y.value)
            pairs = [(x.above, y.above), (x.below, y.below), finite]
        value = self.naming.value
        return all(self.are_equal(value(x, ranges), value(y, ranges), ranges, effort) for x, y in pairs)

    def are_equal(self, a: Term, b: Term, ranges: Ranges, effort: Effort) -> bool:
        """For terms in normal form. A no means nothing."""
        if a is b or self._expand_alike(a, b, ranges, effort):
            return True
        few = [k for k, n in ranges.sizes.items() if n.op == "const" and n.data <= _MOST_VALUES and a.uses(k)]
        return bool(few and effort.asks_solver) and all(
            self.are_equal(x, y, ranges, effort)
            for k in range(ranges.sizes[few[-1]].data)
            for x, y in [
                [self.naming.value(t.substitute(side, {few[-1]: t.const(k)}), ranges) for side in (a, b)]
            ]
        )

    def _expand_alike(self, a: Term, b: Term, ranges: Ranges, effort: Effort) -> bool:
        gaps: list[Expansion] = []
        for opened in self._opened(a, b, effort.names, effort.rounds):
            for blocks in self._blocks if self.budget > 0 else ():
                expansion = Expansion(self.naming, opened, blocks, min(effort.products, self.budget))
                try:
                    if expansion.are_equal(a, b, ranges):
                        self.naming.laws |= expansion.laws
                        return True
                except (TooComplex, RecursionError):
                    return self._vanishes(gaps, ranges, effort)
                finally:
                    self.budget -= expansion.effort
                gaps.append(expansion)
        return self._vanishes(gaps, ranges, effort)

    def _vanishes(self, expansions: Sequence[Expansion], ranges: Ranges, effort: Effort) -> bool:
        """Z3 is better at telling cases apart, so it gets the least of what is left."""
        if not (expansions and effort.asks_solver):
            return False
        expansion = min(reversed(expansions), key=lambda x: len(x.gap))
        if len(expansion.gap) > _MOST_FOR_SOLVER or not any(
            is_indicator(x) for m in expansion.gap for x, _ in m
        ):
            return False
        self.naming.laws |= expansion.laws
        return self._is_sure(t.eq(expansion.term(expansion.gap), t.ZERO), ranges, ())

    def _opened(self, a: Term, b: Term, most: int, depth: int) -> Iterator[frozenset[int]]:
        """The latest name goes first, until both sides rest on the same ones."""
        definitions, opened = self.naming.definitions, set[int]()
        sides = [set(self.naming.names_in(a)), set(self.naming.names_in(b))]

        def open_name(number: int) -> None:
            opened.add(number)
            for side in (side for side in sides if number in side):
                side |= definitions[number].names
                side -= opened

        for round_number in range(depth + 1):
            while unshared := sides[0] ^ sides[1]:
                open_name(max(unshared))
                if len(opened) > most:
                    return
            yield frozenset(opened)
            if not sides[0]:
                return
            for _ in range(4**round_number):
                if sides[0] and len(opened) < most:
                    open_name(max(sides[0]))


def settled(condition: Term, value: Term) -> Term:
    """A normal form may divide where its term does not, so it must not be searched for conditions."""
    is_plain = condition is t.TRUE and not value.args
    return value if is_plain else t.node("settled", (condition, value), None, value.sort)
