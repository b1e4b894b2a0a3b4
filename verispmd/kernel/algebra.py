"""Real terms as polynomials, integer terms within their ranges, and conditions in negation normal form.

A normal form equals its term wherever that is defined and the indices are in range. The inverse of 0 counts
as 0, so `x * inverse(x)` is 1 only where `x` is not 0. Subclasses say what becomes of a fold, and of a sum
that is a factor.
"""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

from verispmd.core import terms as t
from verispmd.core.terms import Term
from verispmd.kernel.ranges import LENGTH, OFFSET, QUOTIENT, Ranges, varies
from verispmd.semantics.functions import Function

Scale: TypeAlias = Fraction | int
Monomial: TypeAlias = tuple[tuple[Term, Scale], ...]  # atoms with their exponents
Polynomial: TypeAlias = dict[Monomial, Scale]

UNIT: Polynomial = {(): 1}
REAL_ONE, REAL_ZERO = t.const(1.0), t.const(0.0)
# An integer that a fold gave, which is computed as a real number.
WHOLE = Function("whole", lambda x: x, facts=lambda y, x: y == x, sort="Int")
_POSITIVE, _NATURAL = ("exp", "sigmoid", "softplus"), ("sqrt",)
ANY, NATURAL, POSITIVE = 0, 1, 2  # what is known of a sign
_INDEX_ARITHMETIC = ("var", "const", "add", "mul", "floordiv", "mod", "min", "max")


class TooComplex(Exception):
    """A normal form has grown past its limit."""


def indicator(condition: Term) -> Term:
    return t.node("ite", (condition, REAL_ONE, REAL_ZERO), None, "Real")


def is_indicator(atom: Term) -> bool:
    return atom.op == "ite" and atom.args[1] is REAL_ONE and atom.args[2] is REAL_ZERO


def is_call(atom: Term, *names: str) -> bool:
    return atom.op == "call" and atom.data.name in names


def plus(polynomials: Iterable[Polynomial]) -> Polynomial:
    total: Polynomial = {}
    for polynomial in polynomials:
        for monomial, scale in polynomial.items():
            total[monomial] = total.get(monomial, 0) + scale
    return {monomial: scale for monomial, scale in total.items() if scale}


def scaled(polynomial: Polynomial, factor: Scale) -> Polynomial:
    return {monomial: scale * factor for monomial, scale in polynomial.items()} if factor else {}


def single(atom: Term, exponent: Scale = 1) -> Polynomial:
    return {((atom, exponent),): 1}


def parts_of(condition: Term, op: str = "and") -> tuple[Term, ...]:
    return condition.args if condition.op == op else () if condition is t.const(op == "and") else (condition,)


class Algebra:
    def __init__(self) -> None:
        self.laws: set[str] = {"ring"}
        self._done: defaultdict[Ranges, dict[Term, Any]] = defaultdict(dict)
        self._expanded: defaultdict[Ranges, dict[Term, Polynomial]] = defaultdict(dict)
        self._signs: defaultdict[Ranges, dict[Term, int]] = defaultdict(dict)
        self._keys: dict[Term, tuple[int, int]] = {}
        self._plain: dict[Term, bool] = {}

    # What the subclasses decide

    def addends(self, polynomial: Polynomial, ranges: Ranges) -> Polynomial:
        return polynomial

    def sum(self, parts: Sequence[Polynomial], ranges: Ranges) -> Polynomial:
        return plus(parts)

    def times(self, a: Polynomial, b: Polynomial, ranges: Ranges) -> Polynomial:
        raise NotImplementedError

    def inverse(self, polynomial: Polynomial, ranges: Ranges) -> Polynomial:
        raise NotImplementedError

    def operand(self, polynomial: Polynomial, ranges: Ranges) -> Term:
        """As a function or a comparison takes it."""
        return self.term(polynomial)

    def call(self, function: Function, operands: Sequence[Polynomial], ranges: Ranges) -> Polynomial:
        return single(t.node("call", tuple(self.operand(x, ranges) for x in operands), function, "Real"))

    def read(self, entry: Term, ranges: Ranges) -> Any:
        """A polynomial, or for a truth value a condition."""
        return entry if entry.sort == "Bool" else single(t.to_real(entry))

    def fold(
        self, kind: str, index: Term, body: Term, ranges: Ranges, outer: Ranges, of_devices: bool
    ) -> Any:
        """The same for a fold, whose index has been added to `outer` to give `ranges`."""
        raise NotImplementedError

    # Real numbers

    def number(self, term: Term, ranges: Ranges) -> Polynomial:
        done = self._expanded[ranges]
        if (known := done.get(term)) is None:
            known = done[term] = self._number(term, ranges)
        return known

    def _number(self, term: Term, ranges: Ranges) -> Polynomial:
        op, args = term.op, term.args
        if op == "const":
            return {(): int(term.data) if term.data == int(term.data) else term.data} if term.data else {}
        if op == "real":
            return self.number(args[0], ranges)
        if term.sort == "Int" and self.is_plain(term):
            return self.size(self.integer(term, ranges), ranges)
        if op == "add":
            return self.sum([self.number(part, ranges) for part in operands_of(term)], ranges)
        if op == "mul":
            return self.product((self.number(factor, ranges) for factor in args), ranges)
        if op == "div":
            return self.times(
                self.number(args[0], ranges), self.inverse(self.number(args[1], ranges), ranges), ranges
            )
        if op == "ite":
            return self._choice(term, ranges)
        if op == "fold":
            return dict(self._opened(term, ranges))
        if op == "read":
            return dict(self.read(self._with_normal_operands(term, ranges), ranges))
        if op == "call" and term.data is WHOLE:
            return self.number(args[0], ranges)
        if op == "call" and term.sort == "Real":
            return self.call(term.data, [self.number(x, ranges) for x in args], ranges)
        if op in ("max", "min") and term.sort == "Real":
            return self.extreme(op, [self.number(x, ranges) for x in args], ranges)
        return single(
            t.to_real(
                self.integer(term, ranges) if term.sort == "Int" else self._with_normal_operands(term, ranges)
            )
        )

    def size(self, index: Term, ranges: Ranges) -> Polynomial:
        """A plain integer as a real number."""
        parts = (
            scaled(self.product((single(t.to_real(atom)) for atom in monomial), ranges), scale)
            for monomial, scale in t.polynomial(index).items()
        )
        return plus(parts)

    def _choice(self, term: Term, ranges: Ranges) -> Polynomial:
        conditions = self.both_ways(term.args[0], ranges)
        sides = [
            {}
            if condition is t.FALSE
            else self.number(self.assuming(value, parts_of(condition), ranges), ranges)
            for condition, value in zip(conditions, term.args[1:], strict=True)
        ]
        addends = [self.addends(side, ranges) for side in sides] if all(sides) else [{}, {}]
        if common := dict(addends[0].items() & addends[1].items()):
            sides = [plus([side, scaled(common, -1)]) for side in addends]
        chosen = (
            self.times(self.when(c, ranges), side, ranges) for c, side in zip(conditions, sides, strict=True)
        )
        return self.sum([common, *chosen], ranges)

    def both_ways(self, condition: Term, ranges: Ranges) -> tuple[Term, Term]:
        return self.condition(condition, ranges), self.condition(t.not_(condition), ranges)

    def assuming(self, term: Term, facts: Sequence[Term], ranges: Ranges) -> Term:
        """The term with each choice made that the facts settle."""
        done: dict[Term, Term] = {}

        def visit(part: Term) -> Term:
            if part not in done:
                done[part] = part
                if part.op == "ite":
                    for condition, value in zip(
                        self.both_ways(part.args[0], ranges), part.args[1:], strict=True
                    ):
                        if set(parts_of(condition)) <= set(facts) or set(parts_of(condition, "or")) & set(
                            facts
                        ):
                            done[part] = visit(value)
                            return done[part]
                if part.args and part.op != "fold" and not self.is_plain(part):
                    done[part] = t.rebuild(part, tuple(map(visit, part.args)))
            return done[part]

        return visit(term) if facts else term

    def when(self, condition: Term, ranges: Ranges) -> Polynomial:
        """1 where a condition in normal form holds, and else 0."""
        atoms = sorted(map(indicator, parts_of(condition)), key=t.by_order)
        return {} if condition is t.FALSE else {tuple((atom, 1) for atom in atoms): 1}

    def product(self, factors: Iterable[Polynomial], ranges: Ranges) -> Polynomial:
        result = UNIT
        for factor in factors:
            result = factor if result is UNIT else self.times(result, factor, ranges)
        return result

    def merged(self, a: Monomial, b: Monomial, ranges: Ranges) -> Monomial | None:
        """Their product, or None if that is 0."""
        if not (a and b):
            return a or b
        powers = dict(a)
        for atom, exponent in b:
            powers[atom] = 1 if is_indicator(atom) else powers.get(atom, 0) + exponent
            if not powers[atom]:
                del powers[atom]
                if (nonzero := self.condition(t.to_bool(atom), ranges)) is t.FALSE:
                    return None
                powers |= dict.fromkeys(map(indicator, parts_of(nonzero)), 1)
        tests = [atom.args[0] for atom in powers if is_indicator(atom)]
        for test in tests if len(tests) > 1 else ():
            if set(parts_of(self.condition(t.not_(test), ranges))) <= set(tests):
                return None
        return tuple(sorted(powers.items(), key=lambda pair: pair[0].order))

    def extreme(self, kind: str, operands: Sequence[Polynomial], ranges: Ranges) -> Polynomial:
        entries = {x for operand in operands for x in operands_of(self.operand(operand, ranges), kind)}
        first, *others = sorted(entries, key=self.key)
        for other in others:
            first = t.node(kind, (first, other), None, "Real")
        return single(first) if others else operands[0]

    def term(self, polynomial: Polynomial) -> Term:
        parts = sorted((self._monomial_term(*item) for item in polynomial.items()), key=self.key)
        return t.to_real(t.total(parts))

    def _monomial_term(self, monomial: Monomial, scale: Scale) -> Term:
        ordered = sorted(monomial, key=lambda pair: self.key(pair[0])) if len(monomial) > 1 else monomial
        tests = [atom.args[0] for atom, _ in ordered if is_indicator(atom)]
        factors = [
            t.const(Fraction(scale)),
            *(_power(*pair) for pair in ordered if not is_indicator(pair[0])),
        ]
        return t.ite(t.and_(*tests), t.product(factors), REAL_ZERO)

    def key(self, term: Term) -> tuple[int, int]:
        """For sorting. It heeds no offsets, so that a shard's terms come in the order of the whole's."""
        if (known := self._keys.get(term)) is None:
            if term.sort == "Int" and self.is_plain(term) and varies(term):
                axes = sorted(int(x.data[1:]) for x in t.variables(term) if x.data[0] == "@")
                known = 0, hash(tuple(axes))
            elif not term.args:
                known = term.order, 0
            else:
                forms, roles = zip(*map(self.key, term.args), strict=True)
                if term.sort == "Int" and term.op in ("add", "mul"):
                    forms, roles = tuple(sorted(forms)), tuple(sorted(roles))
                known = hash((t.label_order(term), *forms)), hash(roles)
            self._keys[term] = known
        return known

    def sign(self, polynomial: Polynomial, ranges: Ranges) -> int:
        best = NATURAL
        for monomial, scale in polynomial.items():
            least = POSITIVE * (scale > 0)
            for atom, exponent in monomial:
                least = least and min(least, max(self._atom_sign(atom, ranges), exponent % 2 == 0))
            if not least:
                return ANY
            best = max(best, least)
        return best

    def _atom_sign(self, atom: Term, ranges: Ranges) -> int:
        known = self._signs[ranges]
        if atom not in known:
            known[atom] = self._find_sign(atom, ranges)
        return known[atom]

    def _find_sign(self, atom: Term, ranges: Ranges) -> int:
        if atom.op == "real":
            return ranges.is_natural(atom.args[0]) + ranges.is_natural(t.sub(atom.args[0], t.ONE))
        if is_indicator(atom) or is_call(atom, *_POSITIVE):
            return NATURAL if is_indicator(atom) else POSITIVE
        if is_call(atom, *_NATURAL):
            return self.sign(self.number(atom.args[0], ranges), ranges)
        if atom.op in ("max", "min"):
            a, b = (self.number(x, ranges) for x in atom.args)
            signs = self.sign(a, ranges), self.sign(b, ranges)
            return min(signs) if atom.op == "min" else max(*signs, not self.sum([a, b], ranges))
        if atom.op == "add":
            return self.sign(self.number(atom, ranges), ranges)
        if atom.op != "fold" or atom.data[0] not in ("sum", *t.ORDER_FOLDS):
            return ANY
        self.laws.add("sum-sign")
        inner, index = ranges.extended(atom.args[1])
        if not (sign := self.sign(self.number(t.body_at(atom, index), inner), inner)):
            return ANY
        if atom.data[0] != "sum":
            return sign
        entries = (self.number(t.body_at(atom, k), ranges) for k in self.some_indices(atom.args[1], ranges))
        return POSITIVE if any(self.sign(entry, ranges) == POSITIVE for entry in entries) else NATURAL

    def some_indices(self, size: Term, ranges: Ranges) -> Iterator[Term]:
        """A few that surely lie below the size."""
        return (k for k in (t.ZERO, t.sub(size, t.ONE), *ranges.sizes) if ranges.is_below(k, size))

    # Integers

    def is_plain(self, term: Term) -> bool:
        """Whether it is arithmetic on indices and sizes, and reads no tensor."""
        if (known := self._plain.get(term)) is None:
            is_arithmetic = term.op in _INDEX_ARITHMETIC or term.data in (LENGTH, OFFSET, QUOTIENT)
            known = self._plain[term] = (
                term.sort == "Int" and is_arithmetic and all(map(self.is_plain, term.args))
            )
        return known

    def integer(self, term: Term, ranges: Ranges) -> Term:
        if not term.args:
            return term
        done = self._done[ranges]
        if (known := done.get(term)) is None:
            known = done[term] = self._integer(term, ranges)
        return known

    def _integer(self, term: Term, ranges: Ranges) -> Term:
        op = term.op
        if op == "fold" or term.data is WHOLE:
            value = self.number(term, ranges)
            is_constant = set(value) <= {()}
            return (
                t.const(int(value.get((), 0)))
                if is_constant
                else t.node("call", (self.operand(value, ranges),), WHOLE, "Int")
            )
        if op == "ite":
            conditions = self.both_ways(term.args[0], ranges)
            sides = [
                self.integer(self.assuming(value, parts_of(condition), ranges), ranges)
                for condition, value in zip(conditions, term.args[1:], strict=True)
            ]
            first = min((0, 1), key=lambda k: (conditions[k].op in ("or", "not"), self.key(conditions[k])))
            return t.ite(conditions[first], sides[first], sides[1 - first])
        if op not in ("floordiv", "mod", "min", "max"):
            return self._with_normal_operands(term, ranges)
        a, b = (self.integer(x, ranges) for x in term.args)
        if op in ("min", "max"):
            for small, large in ((a, b), (b, a)):
                if ranges.is_natural(t.sub(large, small)):
                    return small if op == "min" else large
            return t.rebuild(term, (a, b))
        if not varies(a):
            return t.rebuild(term, (a, b))
        self.laws |= {"index-range", "index-division"}
        quotient = ranges.quotient(a, b)
        return quotient if op == "floordiv" else t.sub(a, t.mul(b, quotient))

    def normal(self, term: Term, ranges: Ranges) -> Term:
        """Of any sort."""
        if term.op == "fold" and term.data[0] == "row":
            inner, index = ranges.extended(self.integer(term.args[1], ranges))
            return t.fold("row", index, inner.sizes[index], self.normal(t.body_at(term, index), inner))
        if term.sort == "Real":
            return self.operand(self.number(term, ranges), ranges)
        return self.integer(term, ranges) if term.sort == "Int" else self.condition(term, ranges)

    def _with_normal_operands(self, term: Term, ranges: Ranges) -> Term:
        return t.rebuild(term, tuple([self.normal(x, ranges) for x in term.args]))

    # Conditions

    def condition(self, term: Term, ranges: Ranges) -> Term:
        if not term.args:
            return term
        done = self._done[ranges]
        if (known := done.get(term)) is None:
            holds = term.op != "not"
            known = done[term] = self._condition(term if holds else term.args[0], holds, ranges)
        return known

    def _condition(self, term: Term, holds: bool, ranges: Ranges) -> Term:
        op, args = term.op, term.args
        sense: Callable[[Term], Term] = (lambda x: x) if holds else t.not_
        if op in ("and", "or"):
            parts = [self.condition(sense(x), ranges) for x in args]
            return self.connective("and" if holds == (op == "and") else "or", parts, ranges)
        if op == "ite" or (op == "eq" and args[0].sort == "Bool"):
            test, a, b = args if op == "ite" else (*args, t.not_(args[1]))
            return self.condition(t.or_(t.and_(test, sense(a)), t.and_(t.not_(test), sense(b))), ranges)
        if op in ("le", "lt", "eq"):
            return self._comparison(op, *args, holds=holds, ranges=ranges)
        if op == "fold" and not holds:
            kind = "any" if term.data[0] == "all" else "all"
            return self.condition(
                t.node("fold", (*args[:2], t.not_(args[2])), (kind, term.data[1]), "Bool"), ranges
            )
        if op == "fold":
            return self._opened(term, ranges)  # type: ignore[no-any-return]
        atom = self._with_normal_operands(term, ranges)
        found: Term = self.read(atom, ranges) if atom.op == "read" else atom
        return found if holds else t.not_(found) if found is atom else self.condition(t.not_(found), ranges)

    def connective(self, op: str, parts: Sequence[Term], ranges: Ranges) -> Term:
        join = t.and_ if op == "and" else t.or_
        flat = parts_of(join(*parts), op)
        for part in flat if 1 < len(flat) < 8 else ():
            if set(parts_of(self.condition(t.not_(part), ranges), op)) <= set(flat):
                return t.const(op == "or")
        return join(*sorted(flat, key=self.key))

    def _comparison(self, op: str, a: Term, b: Term, *, holds: bool, ranges: Ranges) -> Term:
        if op != "eq" and not holds:
            op, a, b, holds = "lt" if op == "le" else "le", b, a, True
        gap = self.integer(t.sub(t.sub(b, a), t.const(int(op == "lt"))), ranges) if a.sort == "Int" else None
        if gap is not None and not any(x.data is WHOLE for monomial in t.polynomial(gap) for x in monomial):
            found = self._integer_test(op == "eq", gap, ranges)
        else:
            found = self._real_test(op, self.number(t.sub(b, a), ranges), ranges)
        return found if holds else t.not_(found)

    def _integer_test(self, is_equation: bool, gap: Term, ranges: Ranges) -> Term:
        """That the gap is 0, or at least 0."""
        choices = [atom for monomial in t.polynomial(gap) for atom in monomial if atom.op == "ite"]
        if len(choices) == 1:
            factor, rest = t.multiples(gap, choices[0])
            compare = t.eq if is_equation else t.le
            a, b = (compare(t.ZERO, t.add(rest, t.mul(factor, x))) for x in choices[0].args[1:])
            test = choices[0].args[0]
            return self.condition(t.or_(t.and_(test, a), t.and_(t.not_(test), b)), ranges)
        if ranges.is_natural(t.sub(t.MINUS_ONE, gap)):
            return t.FALSE
        if not is_equation:
            if ranges.is_natural(gap):
                return t.TRUE
            if ranges.is_natural(t.neg(gap)):
                return self._integer_test(True, gap, ranges)
            if ranges.is_natural(t.add(gap, t.ONE)):
                return t.not_(self._integer_test(True, t.add(gap, t.ONE), ranges))
            return t.node("le", (t.ZERO, gap), None, "Bool")
        if ranges.is_natural(t.sub(gap, t.ONE)) or gap is t.ZERO:
            return t.const(gap is t.ZERO)

        def weight(monomial: t.Monomial) -> tuple[object, ...]:
            names = sorted(x.data for atom in monomial for x in t.variables(atom) if x.data[0] in "@?")
            return [self.key(atom)[0] for atom in monomial if not self.is_plain(atom)], names

        monomials = t.polynomial(gap)
        return t.node(
            "eq", (gap if monomials[max(monomials, key=weight)] > 0 else t.neg(gap), t.ZERO), None, "Bool"
        )

    def _real_test(self, op: str, gap: Polynomial, ranges: Ranges) -> Term:
        if not gap:
            return t.const(op != "lt")
        above, below = self.sign(gap, ranges), self.sign(scaled(gap, -1), ranges)
        if POSITIVE in (above, below):
            return t.const(op != "eq" and above == POSITIVE)
        if (op == "le" and above) or (op == "lt" and below):
            return t.const(op == "le")
        if op != "eq":
            return t.node(op, (REAL_ZERO, self.operand(gap, ranges)), None, "Bool")
        return t.node("eq", (self.operand(self.monic(gap)[1], ranges), REAL_ZERO), None, "Bool")

    def monic(self, polynomial: Polynomial) -> tuple[Scale, Polynomial]:
        """A factor, and what is left when the first monomial has lost its coefficient."""
        first = min(polynomial, key=lambda monomial: sorted((self.key(x), e) for x, e in monomial))
        factor = polynomial[first]
        return factor, polynomial if factor == 1 else scaled(polynomial, 1 / Fraction(factor))

    # Folds

    def _opened(self, folded: Term, ranges: Ranges) -> Any:
        inner, index = ranges.extended(self.integer(folded.args[1], ranges))
        kind, axis = folded.data
        return self.fold(kind, index, t.body_at(folded, index), inner, ranges, axis is not None)

    def rows_and_columns(self, index: Term, body: Term, ranges: Ranges) -> tuple[Term, Term] | None:
        """Two factors of the index's size, if the body divides the index by the second."""
        size = ranges.sizes[index]
        for part in _using(index, body):
            if part.op == "floordiv" and part.args[0] is index and not varies(columns := part.args[1]):
                rows = t.exact_quotient(size, columns)
                if rows is not None and ranges.is_natural(rows) and ranges.is_natural(columns):
                    return rows, columns
        return None

    def one_point(self, index: Term, tests: Sequence[Term]) -> Term | None:
        """The only value of the index at which the tests can hold, if an equation or two bounds give it."""
        for test in tests:
            is_tight = test.op == "le" and any(
                x.args == (t.ZERO, t.neg(test.args[1])) for x in tests if x.op == "le"
            )
            if (is_tight or test.op == "eq") and test.args[0].sort == "Int":
                factor, rest = t.multiples(test.args[is_tight], index)
                if factor in (t.ONE, t.MINUS_ONE) and not rest.uses(index):
                    return t.neg(t.mul(factor, rest))
        return None

    def chunks(self, device: Term, index: Term, ranges: Ranges) -> tuple[Term, Term] | None:
        """If the index runs over the device's chunk of a dim: where that starts, and the dim's size."""
        length, parts = ranges.sizes[index], ranges.sizes[device]
        if length.op == "read" and length.data == LENGTH and length.args[1:] == (parts, device):
            return t.read(OFFSET, length.args, "Int", 0), length.args[0]
        return None if length.uses(device) else (t.mul(device, length), t.mul(parts, length))

    def owned(
        self, device: Term, tests: Sequence[Term], ranges: Ranges
    ) -> tuple[Term, Sequence[Term]] | None:
        """If two tests say that a position lies in the device's chunk: that it is in the dim, and the two."""
        bounds = [
            test for test in tests if test.op == "le" and test.args[1].sort == "Int" and test.uses(device)
        ]
        for first, second in itertools.permutations(bounds, 2):
            inner, local = ranges.extended(t.total([first.args[1], second.args[1], t.ONE]))
            if (chunk := self.chunks(device, local, inner)) and ranges.is_natural(inner.sizes[local]):
                position = t.add(first.args[1], chunk[0])
                if not position.uses(device):
                    return t.within(position, chunk[1]), (first, second)
        return None


def operands_of(term: Term, op: str = "") -> list[Term]:
    """Those of a nest of one operation."""
    found, stack, op = [], [term], op or term.op
    while stack:
        part = stack.pop()
        stack += part.args if part.op == op else ()
        found += [] if part.op == op else [part]
    return found


def _using(index: Term, term: Term) -> Iterator[Term]:
    return (part for part in t.subterms(term) if index in part.free)


def _power(atom: Term, exponent: Scale) -> Term:
    if exponent != 1 and is_call(atom, "exp"):
        return t.rebuild(atom, (t.mul(t.const(Fraction(exponent)), atom.args[0]),))
    base = atom if exponent > 0 else t.node("div", (REAL_ONE, atom), None, "Real")
    return t.product([base] * abs(int(exponent)))


def uses(monomial: Monomial, index: Term) -> tuple[Monomial, Monomial]:
    """The factors that do, and those that do not."""
    return tuple(x for x in monomial if x[0].uses(index)), tuple(x for x in monomial if not x[0].uses(index))
