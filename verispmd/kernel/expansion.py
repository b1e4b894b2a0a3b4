"""Multiplies terms out in full, with the laws of `exp` and `log`, and of sums over several indices.

This settles what names cannot, such as a softmax that is shifted by its max or gathered block by block.
"""

from __future__ import annotations

import itertools
from collections.abc import Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from verispmd.core import terms as t
from verispmd.core.terms import Term
from verispmd.kernel.algebra import (
    POSITIVE,
    UNIT,
    Algebra,
    Monomial,
    Polynomial,
    Scale,
    TooComplex,
    indicator,
    is_call,
    is_indicator,
    operands_of,
    parts_of,
    plus,
    scaled,
    single,
    uses,
)
from verispmd.kernel.naming import Naming
from verispmd.kernel.ranges import LENGTH, Ranges, varies
from verispmd.semantics import functions
from verispmd.semantics.functions import Function

Blocks = Mapping[Term, Sequence[tuple[Term, Term]]]  # for a size, the start and length of consecutive blocks

_MAX_MONOMIALS = 1500
_MAX_ORDERS, _MAX_WRITTEN_OUT = 24, 2


class Expansion(Algebra):
    def __init__(self, naming: Naming, opened: Collection[int], blocks: Blocks, budget: int) -> None:
        """The `opened` names stand for their definitions. A fold of a size in `blocks` is cut up.

        It gives up after `budget` products of monomials.
        """
        super().__init__()
        self._naming, self._opened_names, self._blocks = naming, opened, blocks
        self.effort, self._budget = 0, budget
        self._tidy: dict[tuple[Ranges, Monomial], Polynomial] = {}
        self._sorted: dict[Term, Term] = {}
        self.gap: Polynomial = {}  # 0 exactly where the terms last compared are equal

    def _spend(self, products: int) -> None:
        self.effort += products
        if self.effort > self._budget:
            raise TooComplex

    def are_equal(self, a: Term, b: Term, ranges: Ranges) -> bool:
        """A no means nothing. Raises `TooComplex`."""
        if a.sort == "Bool" or b.sort == "Bool":
            a, b = t.to_real(a), t.to_real(b)
        gap = self.number(t.sub(t.to_real(a), t.to_real(b)), ranges)
        while gap:
            # A product with a factor that is not 0 is 0 only if the rest is.
            divisors = [
                x for monomial in gap for x, e in monomial if x.op == "add" and self._is_nonzero(x, ranges)
            ]
            if not divisors:
                break
            divisor = max(divisors, key=lambda x: sum(1 for _ in t.subterms(x)))
            cleared = (self.merged(monomial, ((divisor, 1),), ranges) for monomial in gap)
            pairs = zip(cleared, gap.values(), strict=True)
            gap = plus(
                scaled(self._tidied(monomial, ranges), scale)
                for monomial, scale in pairs
                if monomial is not None
            )
        self.gap = gap
        return not self._without_complements(gap, ranges)

    def _without_complements(self, polynomial: Polynomial, ranges: Ranges) -> Polynomial:
        """With `1 - [c]` for `[not c]`, whichever way round each condition comes."""

        def factor(atom: Term, exponent: Scale) -> Polynomial:
            if is_indicator(atom):
                test, opposite = self.both_ways(atom.args[0], ranges)
                if test.op == "or" or (opposite.op != "or" and opposite.order < test.order):
                    others = [factor(indicator(part), 1) for part in parts_of(opposite)]
                    return plus([UNIT, scaled(self.product(others, ranges), -1)])
            return single(atom, exponent)

        parts = (scaled(self.product(itertools.starmap(factor, m), ranges), s) for m, s in polynomial.items())
        return plus(parts)

    def _is_nonzero(self, atom: Term, ranges: Ranges) -> bool:
        return self.condition(t.to_bool(atom), ranges) is t.TRUE

    def read(self, entry: Term, ranges: Ranges) -> Any:
        definition = self._naming.definition(entry)
        if definition is None or definition.number not in self._opened_names:
            return super().read(entry, ranges)
        return (self.condition if entry.sort == "Bool" else self.number)(self._naming.unfolded(entry), ranges)

    def _find_sign(self, atom: Term, ranges: Ranges) -> int:
        if self._naming.definition(atom) is not None:
            return self._naming.sign(single(atom), ranges)
        return super()._find_sign(atom, ranges)

    # Products

    def times(self, a: Polynomial, b: Polynomial, ranges: Ranges) -> Polynomial:
        if len(a) * len(b) > _MAX_MONOMIALS:
            raise TooComplex
        self._spend(len(a) * len(b))
        products = ((self.merged(m, n, ranges), x * y) for m, x in a.items() for n, y in b.items())
        return plus(scaled(self._tidied(m, ranges), scale) for m, scale in products if m is not None)

    def when(self, condition: Term, ranges: Ranges) -> Polynomial:
        """With `[a] + [b] - [a][b]` for `[a or b]`, so that cases which exclude each other come apart."""
        if condition.op == "and":
            return self.product((self.when(part, ranges) for part in condition.args), ranges)
        if condition.op != "or":
            return super().when(condition, ranges)
        either: Polynomial = {}
        for part in (self.when(part, ranges) for part in condition.args):
            either = plus([either, part, scaled(self.times(either, part, ranges), -1)])
        return either

    def _tidied(self, monomial: Monomial, ranges: Ranges) -> Polynomial:
        if (ranges, monomial) not in self._tidy:
            self._tidy[ranges, monomial] = {monomial: 1}
            self._tidy[ranges, monomial] = next(self._rewritten(monomial, ranges), {monomial: 1})
        return self._tidy[ranges, monomial]

    def _rewritten(self, monomial: Monomial, ranges: Ranges) -> Iterator[Polynomial]:
        """Equal polynomials that are nearer to the normal form."""
        tests = [atom.args[0] for atom, _ in monomial if is_indicator(atom)]
        for atom, exponent in monomial:
            rest: Polynomial = {tuple(x for x in monomial if x[0] is not atom): 1}
            if atom.op == "add" and exponent > 0:
                yield self.product([rest, *[self.number(atom, ranges)] * int(exponent)], ranges)
            elif atom.op == "add" and len(monomial) > 1 and self._is_nonzero(atom, ranges):
                yield from self._reduced(monomial, atom, ranges)
            elif not -2 < exponent < 2 and (square := self._square(atom, ranges)) is not None:
                step = 2 if exponent > 0 else -2
                left = single(atom, exponent - step) if exponent != step else UNIT
                yield self.product([rest, left, square if step > 0 else self.inverse(square, ranges)], ranges)
            elif tests and (known := self._given(atom, tests, ranges)) is not atom:
                yield self.times(rest, self._raised(self.number(known, ranges), exponent, ranges), ranges)

    def _given(self, atom: Term, tests: Sequence[Term], ranges: Ranges) -> Term:
        """A factor as it is where the other factors' tests hold."""
        others = [test for test in tests if indicator(test) is not atom]
        if is_indicator(atom) and atom.args[0].op == "le" and atom.args[0].args[1].sort == "Int":
            for test in (test for test in others if test.op == "eq" and test.args[0].sort == "Int"):
                for sign in (t.ONE, t.MINUS_ONE):
                    gap = t.add(atom.args[0].args[1], t.mul(sign, test.args[0]))
                    if (
                        self.is_plain(gap)
                        and (settled := self.condition(t.le(t.ZERO, gap), ranges)).op == "const"
                    ):
                        return t.to_real(settled)
        known = self.assuming(atom, others, ranges)
        return atom if known is atom or self.number(known, ranges) == single(atom) else known

    def _raised(self, polynomial: Polynomial, exponent: Scale, ranges: Ranges) -> Polynomial:
        if len(polynomial) == 1 and all(is_call(atom, "exp") for atom, _ in next(iter(polynomial))):
            ((monomial, scale),) = polynomial.items()
            if scale == 1:
                return {tuple((atom, e * exponent) for atom, e in monomial): 1}
        if exponent != int(exponent):
            raise TooComplex
        base = polynomial if exponent > 0 else self.inverse(polynomial, ranges)
        return self.product([base] * abs(int(exponent)), ranges)

    def _square(self, atom: Term, ranges: Ranges) -> Polynomial | None:
        """Of a square root or an absolute value."""
        operands = (
            [self.number(x, ranges) for x in atom.args] if atom.op == "max" or is_call(atom, "sqrt") else []
        )
        if len(operands) == 1 and self.sign(operands[0], ranges):
            return operands[0]
        return (
            self.times(operands[0], operands[0], ranges)
            if len(operands) == 2 and not plus(operands)
            else None
        )

    def _reduced(self, monomial: Monomial, divisor: Term, ranges: Ranges) -> Iterator[Polynomial]:
        """With `1 - b / (a + b)` for `a / (a + b)`, where `a` is the divisor's greatest monomial."""
        polynomial, powers = self.number(divisor, ranges), dict(monomial)
        leader = max(
            polynomial,
            key=lambda m: (
                sum(e for _, e in m),
                sorted((self.key(x), e) for x, e in m),
                [x.order for x, _ in m],
            ),
        )
        if leader and all(powers.get(atom, 0) >= e > 0 for atom, e in leader):
            for atom, exponent in leader:
                powers[atom] -= exponent
            rest: Polynomial = {
                tuple((x, e) for x, e in powers.items() if e): 1 / Fraction(polynomial[leader])
            }
            powers[divisor] += 1
            without: Polynomial = {
                tuple((x, e) for x, e in powers.items() if e): 1 / Fraction(polynomial[leader])
            }
            others = {m: -scale for m, scale in polynomial.items() if m != leader}
            yield plus([self.times(without, UNIT, ranges), self.times(rest, others, ranges)])

    def _factored(self, polynomial: Polynomial, ranges: Ranges) -> tuple[Polynomial, Polynomial]:
        """The monomial that all its terms share, with a coefficient, and what is left."""
        if len(polynomial) == 1:
            return polynomial, UNIT
        powers = [dict(monomial) for monomial in polynomial]
        least = {atom: min(x.get(atom, 0) for x in powers) for atom in set().union(*powers)}
        common = {x: e for x, e in least.items() if e and self._is_nonzero(x, ranges)}
        shared = tuple(sorted(common.items(), key=lambda pair: pair[0].order))
        rest = self.times(polynomial, {tuple((atom, -e) for atom, e in shared): 1}, ranges)
        if not rest:
            return {}, UNIT
        if shared and rest != polynomial:
            more, rest = self._factored(rest, ranges)
            return self.times({shared: 1}, more, ranges), rest
        scale, rest = self.monic(rest)
        return {(): scale}, rest

    def inverse(self, polynomial: Polynomial, ranges: Ranges) -> Polynomial:
        if not polynomial:
            return {}
        shared, rest = self._factored(polynomial, ranges)
        if len(shared) != 1:
            return (
                self.times(single(self.term(shared), -1), self.inverse(rest, ranges), ranges)
                if shared
                else {}
            )
        ((monomial, scale),) = shared.items()
        inverted: Polynomial = {
            tuple((x, e if is_indicator(x) else -e) for x, e in monomial): 1 / Fraction(scale)
        }
        return self.times(inverted, UNIT if rest == UNIT else single(self.term(rest), -1), ranges)

    # Functions

    def call(self, function: Function, operands: Sequence[Polynomial], ranges: Ranges) -> Polynomial:
        x = operands[0]
        if function.name == "exp":
            return self.product((self._exp(*item, ranges) for item in x.items()), ranges)
        if function.name == "log" and self.sign(x, ranges) == POSITIVE:
            return self._log(x, ranges)
        if function.in_exp_and_log is not None:
            return self.number(function.in_exp_and_log(self.term(x)), ranges)
        return super().call(function, operands, ranges)

    def _exp(self, monomial: Monomial, scale: Scale, ranges: Ranges) -> Polynomial:
        argument = self.term({monomial: 1})
        if is_call(argument, "log") and scale == int(scale):
            base = self.number(argument.args[0], ranges)
            if self.sign(base, ranges) == POSITIVE:
                return self._raised(base, scale, ranges)
        return single(t.node("call", (argument,), functions.exp, "Real"), scale)

    def _log(self, polynomial: Polynomial, ranges: Ranges) -> Polynomial:
        def plain(x: Polynomial) -> Polynomial:
            return {} if x == UNIT else single(t.node("call", (self.term(x),), functions.log, "Real"))

        shared, rest = self._factored(polynomial, ranges)
        if len(shared) != 1 or self.sign(rest, ranges) != POSITIVE:
            return plain(polynomial)
        ((monomial, scale),) = shared.items()
        if scale < 0 or any(self.sign(single(atom), ranges) != POSITIVE for atom, _ in monomial):
            return plain(polynomial)
        logs = (
            scaled(self.number(x.args[0], ranges) if is_call(x, "exp") else plain(single(x)), e)
            for x, e in monomial
        )
        return plus([plain({(): scale}), plain(rest), *logs])

    # Folds

    def fold(
        self, kind: str, index: Term, body: Term, ranges: Ranges, outer: Ranges, of_devices: bool
    ) -> Any:
        size, again = ranges.sizes[index], self.condition if kind in t.BOOLEAN_FOLDS else self.number
        if kind == "sum":
            return self._sums([index], body, ranges)
        if (blocks := self._blocks_of(size)) is not None:
            pieces = (t.fold(kind, index, n, t.substitute(body, {index: t.add(k, index)})) for k, n in blocks)
            return again(t.joined(kind, list(pieces)), outer)
        if kind == "prod" and len(entry := self.number(body, ranges)) == 1:
            ((monomial, scale),) = entry.items()
            if scale == 1 and all(is_call(atom, "exp") for atom, _ in monomial):
                self.laws.add("prod-of-exp")
                exponent = t.total(t.mul(t.const(Fraction(e)), atom.args[0]) for atom, e in monomial)
                return self.call(functions.exp, [self._sums([index], t.to_real(exponent), ranges)], outer)
        entry_term = self.normal(body, ranges)
        if kind in t.BOOLEAN_FOLDS and not entry_term.uses(index):
            return self.condition(t.fold(kind, index, size, entry_term), outer)
        folded = self._in_order(t.fold(kind, index, size, entry_term))
        return folded if kind in t.BOOLEAN_FOLDS else single(t.to_real(folded))

    def _blocks_of(self, size: Term) -> Sequence[tuple[Term, Term]] | None:
        if size.op == "const" and 0 < size.data <= _MAX_WRITTEN_OUT and self._blocks:
            return [(t.const(k), t.ONE) for k in range(size.data)]
        return self._blocks.get(size)

    def _sums(self, indices: Sequence[Term], body: Term, ranges: Ranges) -> Polynomial:
        """The sum over all the indices. An index's size may depend on those before it."""
        entry = self.number(body, ranges)
        return plus(scaled(self._sum(indices, monomial, ranges), scale) for monomial, scale in entry.items())

    def _sum(self, indices: Sequence[Term], monomial: Monomial, ranges: Ranges) -> Polynomial:
        if not indices:
            return {monomial: 1}
        self.laws |= {"sum-distributes", "sum-scales", "sum-fubini"}
        entry = self.term({monomial: 1})
        self._spend(len(indices) * sum(1 for _ in t.subterms(entry)) // 4)
        for atom, exponent in monomial:
            if (
                atom.op == "fold"
                and atom.data[0] == "sum"
                and exponent > 0
                and not atom.free.isdisjoint(indices)
            ):
                inner, index = ranges.extended(atom.args[1])
                rest = tuple((x, e - (x is atom)) for x, e in monomial if (x, e) != (atom, 1))
                return self._sums(
                    [*indices, index], t.mul(self.term({rest: 1}), t.body_at(atom, index)), inner
                )
        tests = [atom.args[0] for atom, _ in monomial if is_indicator(atom)]
        for index in indices:
            others = [x for x in indices if x is not index]
            if not any(ranges.sizes[x].uses(index) for x in others):
                found = self._eliminated(index, others, monomial, entry, tests, ranges)
                if found is not None:
                    return found
        for device, local in itertools.permutations(indices, 2) if not self._blocks else ():
            others = [x for x in indices if x not in (device, local)]
            chunk = self.chunks(device, local, ranges)
            if chunk and not any(ranges.sizes[x].uses(k) for x in others for k in (device, local)):
                whole, position = ranges.extended(chunk[1])
                moved = t.substitute(entry, {local: t.sub(position, chunk[0])})
                if not moved.uses(device) and not self.rows_and_columns(position, moved, whole):
                    self.laws |= {"sum-partition", "sum-flatten"}
                    return self._sums([*others, position], moved, whole)
        return self._closed(indices, monomial, ranges)

    def _eliminated(
        self,
        index: Term,
        others: list[Term],
        monomial: Monomial,
        entry: Term,
        tests: list[Term],
        ranges: Ranges,
    ) -> Polynomial | None:
        """The sum in terms of simpler ones, if a law removes or cuts up this index."""
        size = ranges.sizes[index]
        if not entry.uses(index):
            self.laws.add("sum-constant")
            count = size if ranges.is_natural(size) else t.maximum(size, t.ZERO)
            return self._sums(others, t.mul(count, entry), ranges)
        if (point := self.one_point(index, tests)) is not None:
            self.laws.add("sum-one-point")
            return self._sums(
                others, t.ite(t.within(point, size), t.substitute(entry, {index: point}), t.ZERO), ranges
            )
        if (owned := self.owned(index, tests, ranges)) is not None:
            rest = self.term({tuple(x for x in monomial if x[0] not in map(indicator, owned[1])): 1})
            if not rest.uses(index):
                self.laws.add("chunk-owner")
                return self._sums(others, t.ite(owned[0], rest, t.ZERO), ranges)
        varying, fixed = uses(monomial, index)
        length = varying[0][0].args[0] if len(varying) == 1 and varying[0][0].op == "real" else None
        if (
            length is not None
            and varying[0][1] == 1
            and length.data == LENGTH
            and length.args[1:] == (size, index)
        ):
            self.laws.add("chunks-cover")
            return self._sums(others, t.mul(length.args[0], self.term({fixed: 1})), ranges)
        if (blocks := self._blocks_of(size)) is not None:
            return self._in_blocks(index, others, entry, blocks, ranges)
        if size.op == "add" and varies(size) and (blocks := self._stretches(size, ranges)):
            return self._in_blocks(index, others, entry, blocks, ranges)
        if split := self.rows_and_columns(index, entry, ranges):
            self.laws.add("sum-flatten")
            rows, row = ranges.extended(split[0])
            cells, column = rows.extended(split[1])
            cell = t.substitute(entry, {index: t.add(t.mul(row, split[1]), column)})
            return self._sums([*others, row, column], cell, cells)
        return None

    def _stretches(self, size: Term, ranges: Ranges) -> list[tuple[Term, Term]]:
        """A range that ends within a device's chunk: the chunks before it, and the rest."""
        own = [
            m for m in t.polynomial(size) if any(x.data[0] == "%" for atom in m for x in t.variables(atom))
        ]
        start = t.product(own[0]) if len(own) == 1 else t.ZERO
        rest = t.sub(size, start)
        is_cut = start is not t.ZERO and ranges.is_natural(start) and ranges.is_natural(rest)
        return [(t.ZERO, start), (start, rest)] if is_cut else []

    def _in_blocks(
        self,
        index: Term,
        others: list[Term],
        entry: Term,
        blocks: Sequence[tuple[Term, Term]],
        ranges: Ranges,
    ) -> Polynomial:
        self.laws.add("sum-range-split")
        parts = []
        for start, count in blocks:
            inner, local = ranges.extended(count)
            place = start if count is t.ONE else t.add(start, local)
            parts.append(self._sums([*others, local], t.substitute(entry, {index: place}), inner))
        return plus(parts)

    def _closed(self, indices: Sequence[Term], monomial: Monomial, ranges: Ranges) -> Polynomial:
        """A product of sums that share no index, each with its indices in a fixed order."""
        group = {indices[0]}
        links = [
            *(t.variables(x) for x, _ in monomial),
            *({k, *t.variables(ranges.sizes[k])} for k in indices),
        ]
        for _ in indices:
            group |= {k for link in links if not group.isdisjoint(link) for k in indices if k in link}
        inside = tuple(x for x in monomial if not group.isdisjoint(t.variables(x[0])))
        outside = tuple(x for x in monomial if x not in inside)
        entry = self.term({inside: 1})

        def rank(index: Term) -> tuple[object, ...]:
            places = (
                (self.key(x)[0], [index in t.variables(arg) for arg in x.args])
                for x, _ in inside
                if x.uses(index)
            )
            return varies(ranges.sizes[index]), self.key(ranges.sizes[index])[0], sorted(places)

        def folded(order: Sequence[Term]) -> Term:
            term = entry
            for index in reversed(order):
                term = t.fold("sum", index, ranges.sizes[index], term)
            return self._in_order(term)

        ranked = sorted((k for k in indices if k in group), key=rank)
        ties = [itertools.permutations(tied) for _, tied in itertools.groupby(ranked, key=rank)]
        orders = (
            [*itertools.chain(*choice)] for choice in itertools.islice(itertools.product(*ties), _MAX_ORDERS)
        )
        sums = [x for x in map(folded, orders) if x.free.isdisjoint(group)]
        total = min(sums, key=t.by_order) if sums else folded([k for k in indices if k in group])
        return self.times(
            single(total), self._sum([k for k in indices if k not in group], outside, ranges), ranges
        )

    def _in_order(self, term: Term) -> Term:
        """With operands that commute sorted again, now that the indices have their final names."""
        if term not in self._sorted:
            if not term.args or self.is_plain(term):
                return term
            if term.op in ("add", "mul", "max", "min") and term.sort == "Real":
                first, *others = sorted(map(self._in_order, operands_of(term)), key=t.by_order)
                for other in others:
                    first = t.node(term.op, (first, other), None, "Real")
                self._sorted[term] = first
                return first
            args = tuple(map(self._in_order, term.args))
            if term.op == "eq" and args[0].sort == "Int" and args[1] is t.ZERO:
                args = (min(args[0], t.neg(args[0]), key=t.by_order), t.ZERO)
            args = tuple(sorted(args, key=t.by_order)) if term.op in ("and", "or") else args
            self._sorted[term] = t.rebuild(term, args)
        return self._sorted[term]
