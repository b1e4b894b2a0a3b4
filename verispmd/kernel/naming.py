"""Gives each fold and each sum a name, by what it computes and not by where it stands.

A name is a function of the indices that its definition uses. A device that computes its part of a tensor
therefore arrives at the name of the whole tensor, read at the positions of its shard, and terms stay small
however long a program is.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from verispmd.core import terms as t
from verispmd.core.terms import Term
from verispmd.kernel.algebra import (
    ANY,
    Algebra,
    Monomial,
    Polynomial,
    indicator,
    is_indicator,
    parts_of,
    plus,
    scaled,
    single,
    uses,
)
from verispmd.kernel.ranges import LENGTH, Ranges, is_index, varies

_PREFIX = "x."  # so that a name counts as a tensor's


class Definition(NamedTuple):
    number: int  # it speaks only of names with lower ones
    term: Term  # of the parameters ?h0, ?h1, ...
    names: frozenset[int]
    sign: int = ANY  # where it was first met, which only says whether to look for one elsewhere
    of_devices: bool = False  # it is a fold over them
    of_shard: bool = (
        False  # it folds over a part of a dim that depends on the device, or uses a name that does
    )


def _parameter(number: int) -> Term:
    return t.var(f"?h{number}")


class Naming(Algebra):
    def __init__(self) -> None:
        super().__init__()
        self.definitions: list[Definition] = []
        self.of_whole = 0  # the number of names that the unsharded side has made
        self._numbers: dict[Term, int] = {}
        self._sums: dict[Term, Polynomial] = {}
        self._names: dict[Term, frozenset[int]] = {}
        self._merges = 0
        self._sinking: set[Term] = set()  # two folds over devices would trade places for ever

    def definition(self, atom: Term) -> Definition | None:
        is_name = atom.op == "read" and atom.data.startswith(_PREFIX)
        return self.definitions[int(atom.data[len(_PREFIX) :])] if is_name else None

    def unfolded(self, atom: Term) -> Term:
        definition = self.definition(atom)
        if definition is None:
            return atom
        return t.substitute(definition.term, {_parameter(k): index for k, index in enumerate(atom.args)})

    def names_in(self, term: Term) -> frozenset[int]:
        if (known := self._names.get(term)) is None:
            own = self.definition(term)
            known = frozenset(() if own is None else (own.number,))
            if term.args and not self.is_plain(term):
                known = known.union(*map(self.names_in, term.args))
            self._names[term] = known
        return known

    def is_known(self, term: Term) -> bool:
        """Whether the unsharded side has all its names."""
        return max(self.names_in(term), default=-1) < self.of_whole

    def named(self, term: Term, sign: int = ANY, of_devices: bool = False) -> Term:
        holes: dict[Term, Term] = {}
        pattern = self._pattern(term, holes, {})
        if (number := self._numbers.get(pattern)) is None:
            number = self._numbers[pattern] = len(self.definitions)
            names = self.names_in(term)
            of_shard = not of_devices and (
                _is_of_shard(term) or any(self.definitions[k].of_shard for k in names)
            )
            self.definitions.append(Definition(number, pattern, names, sign, of_devices, of_shard))
        return t.node("read", tuple(holes), f"{_PREFIX}{number}", term.sort)

    def _pattern(self, term: Term, holes: dict[Term, Term], done: dict[Term, Term]) -> Term:
        """The term with a parameter for each greatest piece of index arithmetic that no fold in it binds."""

        def is_hole(part: Term) -> bool:
            is_bound = any(x.data[0] == "#" for x in t.variables(part))
            return self.is_plain(part) and not is_bound and part.data != LENGTH

        if (known := done.get(term)) is not None:
            return known
        if not any(is_index(x) and x.data[0] != "#" for x in t.variables(term)):
            return term
        if is_hole(term):
            found = holes.setdefault(term, _parameter(len(holes)))
        elif term.sort == "Int" and term.op in ("add", "mul"):
            join = t.total if term.op == "add" else t.product
            rest = sorted((x for x in term.args if not is_hole(x)), key=self.key)
            found = join([self._pattern(x, holes, done) for x in (join(filter(is_hole, term.args)), *rest)])
        else:
            args = tuple([self._pattern(x, holes, done) for x in term.args])
            found = t.node(term.op, args, term.data, term.sort, term.low if term.op == "read" else None)
        done[term] = found
        return found

    # Sums and products

    def addends(self, polynomial: Polynomial, ranges: Ranges) -> Polynomial:
        """The addends of a sum that has a name, so that the order of additions leaves no trace."""
        if len(polynomial) == 1:
            ((monomial, scale),) = polynomial.items()
            if len(monomial) == 1 and monomial[0][1] == 1 and self._is_sum(atom := monomial[0][0]):
                known = self._sums.get(atom)
                return scaled(self.number(self.unfolded(atom), ranges) if known is None else known, scale)
        return polynomial

    def _is_sum(self, atom: Term) -> bool:
        definition = self.definition(atom)
        return definition is not None and definition.term.op == "add"

    def sum(self, parts: Sequence[Polynomial], ranges: Ranges) -> Polynomial:
        parts = [part for part in parts if part]
        return parts[0] if len(parts) == 1 else plus(self.addends(part, ranges) for part in parts)

    def factor(self, polynomial: Polynomial, ranges: Ranges) -> Polynomial:
        """As one monomial."""
        if len(polynomial) <= 1:
            return polynomial
        scale, monic = self.monic(polynomial)
        atom = self.named(self.term(monic), self.sign(monic, ranges))
        self._sums.setdefault(atom, monic)
        return {((atom, 1),): scale}

    def times(self, a: Polynomial, b: Polynomial, ranges: Ranges) -> Polynomial:
        for constant, other in ((a, b), (b, a)):
            if constant.keys() <= {()}:
                return scaled(other, constant.get((), 0))
        ((left, x),), ((right, y),) = self.factor(a, ranges).items(), self.factor(b, ranges).items()
        product = self.merged(left, right, ranges)
        return {} if product is None else {product: x * y}

    def inverse(self, polynomial: Polynomial, ranges: Ranges) -> Polynomial:
        return {
            tuple((atom, e if is_indicator(atom) else -e) for atom, e in monomial): 1 / Fraction(scale)
            for monomial, scale in self.factor(polynomial, ranges).items()
        }

    def value(self, term: Term, ranges: Ranges) -> Term:
        """What stands for a tensor's entry from now on."""
        if term.sort != "Real":
            return self.normal(term, ranges)
        return self.term(self.factor(self.number(term, ranges), ranges))

    def operand(self, polynomial: Polynomial, ranges: Ranges) -> Term:
        term = self.term(self.factor(polynomial, ranges))
        return (
            term
            if term.op in ("const", "read", "real", "var")
            else self.named(term, self.sign(polynomial, ranges))
        )

    def size(self, index: Term, ranges: Ranges) -> Polynomial:
        return (
            single(t.to_real(index)) if varies(index) and index.op != "mul" else super().size(index, ranges)
        )

    def _find_sign(self, atom: Term, ranges: Ranges) -> int:
        definition = self.definition(atom)
        if definition is None:
            return super()._find_sign(atom, ranges)
        if not definition.sign:
            return ANY
        if definition.term.op == "fold":
            return super()._find_sign(self.unfolded(atom), ranges)
        return self.sign(self._sums.get(atom) or self.number(self.unfolded(atom), ranges), ranges)

    # Folds

    def fold(
        self, kind: str, index: Term, body: Term, ranges: Ranges, outer: Ranges, of_devices: bool
    ) -> Any:
        size = ranges.sizes[index]
        if kind in t.BOOLEAN_FOLDS:
            return self.quantified(kind, index, self.condition(body, ranges), ranges, outer, of_devices)
        entry = self.number(body, ranges)
        if kind != "sum":
            return self._closed(kind, index, self.term(self.factor(entry, ranges)), ranges, outer, of_devices)
        parts = []
        for monomial, scale in self.addends(entry, ranges).items():
            varying, fixed = uses(monomial, index)
            if not varying:
                total = self.number(t.maximum(size, t.ZERO), outer)
            elif len(varying) == 1 and varying[0][1] == 1 and self._is_sum(varying[0][0]):
                total = self.fold(kind, index, varying[0][0], ranges, outer, of_devices)
            else:
                total = self._summed(index, varying, ranges, outer, of_devices)
            parts.append(self.times({fixed: scale}, total, outer))
        self.laws |= {"sum-distributes", "sum-scales", "sum-constant"}
        return self.sum(parts, outer)

    def _summed(
        self, index: Term, monomial: Monomial, ranges: Ranges, outer: Ranges, of_devices: bool
    ) -> Polynomial:
        size, entry = ranges.sizes[index], self.term({monomial: 1})
        tests = [atom.args[0] for atom, _ in monomial if is_indicator(atom)]
        if (point := self.one_point(index, tests)) is not None:
            self.laws.add("sum-one-point")
            return self.number(
                t.ite(t.within(point, size), t.substitute(entry, {index: point}), t.ZERO), outer
            )
        if (owned := self.owned(index, tests, ranges)) is not None:
            others = tuple(x for x in monomial if x[0] not in map(indicator, owned[1]))
            rest = self.value(self.assuming(self.term({others: 1}), owned[1], ranges), ranges)
            if not rest.uses(index):
                self.laws.add("chunk-owner")
                return self.number(t.ite(owned[0], rest, t.ZERO), outer)
        if entry.op == "real" and entry.args[0].data == LENGTH and entry.args[0].args[1:] == (size, index):
            self.laws.add("chunks-cover")
            return self.number(entry.args[0].args[0], outer)
        return dict(self._closed("sum", index, entry, ranges, outer, of_devices))

    def quantified(
        self, kind: str, index: Term, entry: Term, ranges: Ranges, outer: Ranges, of_devices: bool
    ) -> Term:
        op, size = "and" if kind == "all" else "or", ranges.sizes[index]
        parts = []
        for part in parts_of(entry, op):
            deciding = t.const(kind == "any")
            if not part.uses(index):
                parts.append(self.condition(t.fold(kind, index, size, part), outer))
            elif any(
                self.condition(t.substitute(part, {index: k}), outer) is deciding
                for k in self.some_indices(size, outer)
            ):
                self.laws.add(f"{kind}-bounds")
                return deciding
            else:
                parts.append(self._closed(kind, index, part, ranges, outer, of_devices))
        return self.connective(op, parts, outer)

    def _closed(
        self, kind: str, index: Term, entry: Term, ranges: Ranges, outer: Ranges, of_devices: bool
    ) -> Any:
        """Names a fold of one factor or condition, unless it is a flattened one or completes a shard's."""
        size = ranges.sizes[index]
        again: Callable[[Term, Ranges], Term | Polynomial] = (
            self.condition if kind in t.BOOLEAN_FOLDS else self.number
        )
        if kind in t.ORDER_FOLDS and not entry.uses(index):
            return self.number(entry, outer)
        if split := self.rows_and_columns(index, entry, ranges):
            self.laws.add(f"{kind}-flatten")
            row, column = t.fresh_index(), t.fresh_index()
            entry = t.substitute(entry, {index: t.add(t.mul(row, split[1]), column)})
            return again(t.fold(kind, row, split[0], t.fold(kind, column, split[1], entry)), outer)
        sign = entry.sort == "Real" and kind != "prod" and self.sign(self.number(entry, ranges), ranges)
        atom = self.named(t.fold(kind, index, size, entry), sign, of_devices)
        plain = atom if entry.sort == "Bool" else single(atom)
        inner, definition = self.unfolded(entry), self.definition(entry)
        if not (of_devices and definition and inner.op == "fold" and inner.data[0] == kind) or self.is_known(
            atom
        ):
            return plain
        shard, local = ranges.extended(inner.args[1])
        body, merges = t.body_at(inner, local), self._merges
        if (chunk := self.chunks(index, local, shard)) is not None:
            whole, position = ranges.extended(chunk[1])
            moved = self.value(t.substitute(body, {local: t.sub(position, chunk[0])}), whole)
            if not moved.uses(index):
                self._merges += 1
                self.laws.add(f"{kind}-partition")
                return again(t.fold(kind, position, chunk[1], moved), outer)
        if inner.args[1].uses(index) or atom in self._sinking:
            return plain
        self.laws.add(f"{kind}-fubini")
        sunk = t.fold(kind, index, size, body, 0)
        self._sinking.add(atom)
        swapped = again(t.fold(kind, local, inner.args[1], sunk, 0 if definition.of_devices else None), outer)
        self._sinking.remove(atom)
        is_known = self.is_known(swapped if isinstance(swapped, Term) else self.term(swapped))
        return swapped if is_known or self._merges > merges else plain


def _is_of_shard(term: Term) -> bool:
    """Whether a fold's index is added to an offset that depends on the device."""
    return term.op == "fold" and any(
        part.op == "add"
        and part.sort == "Int"
        and part.uses(term.args[0])
        and any(x.data[0] == "%" for x in part.free)
        for part in t.subterms(term.args[2])
    )
