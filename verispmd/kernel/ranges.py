"""The ranges of the indices in sight, and what follows from them for integer terms."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from verispmd.core import terms as t
from verispmd.core.terms import Term

LENGTH, OFFSET = "length", "offset"  # of a device's chunk, as functions of size, parts and device
QUOTIENT = "quotient"  # of a size that the split says is a multiple
_COMPOUND = ("floordiv", "mod", "min", "max")


def is_index(variable: Term) -> bool:
    """A position, a device or a bound variable, and no size."""
    return variable.data[0] in "@%?!#"


def varies(term: Term) -> bool:
    return any(map(is_index, t.variables(term)))


class Ranges:
    """Each index lies from 0 below its size, which may depend on earlier indices."""

    def __init__(self, sizes: Mapping[Term, Term], entries: Mapping[str, tuple[Term, Term]]) -> None:
        """`entries` has, for some tensors of integers, the least and the greatest value of any entry."""
        self.sizes, self.entries = dict(sizes), entries
        self._extensions: dict[object, Ranges] = {}
        self._natural: dict[Term, bool] = {}
        self._age = {index: number for number, index in enumerate(self.sizes)}

    def over(self, indices: tuple[tuple[Term, Term], ...]) -> Ranges:
        if indices not in self._extensions:
            self._extensions[indices] = Ranges(self.sizes | dict(indices), self.entries)
        return self._extensions[indices]

    def extended(self, size: Term) -> tuple[Ranges, Term]:
        """With one more index, which is given too."""
        index = t.var(f"?k{len(self.sizes)}", "Int", 0)
        return self.over(((index, size),)), index

    @property
    def premises(self) -> list[Term]:
        return [t.within(index, size) for index, size in self.sizes.items()]

    def is_natural(self, term: Term) -> bool:
        """Whether it is surely 0 or more. A no means nothing."""
        if term.low is not None and (term.low >= 0 or term.op == "const"):
            return term.low >= 0
        if term not in self._natural:
            self._natural[term] = any(map(_is_plainly_natural, self._floors(term)))
        return self._natural[term]

    def is_below(self, term: Term, size: Term) -> bool:
        return self.is_natural(term) and self.is_natural(t.sub(t.sub(size, t.ONE), term))

    def _floors(self, term: Term) -> Iterator[Term]:
        """Lower bounds in the sizes alone, found by putting a bound in the place of one atom at a time."""
        monomials = t.polynomial(term)
        atoms = {atom for monomial in monomials for atom in monomial if atom.op != "var" or is_index(atom)}
        if not atoms:
            yield term
            return
        atom = max(atoms, key=self._urgency)
        factor, rest = t.multiples(term, atom)
        if any(atom in monomial for monomial in t.polynomial(factor)):
            return
        if atom.op == "floordiv" and self.is_natural(t.sub(atom.args[1], t.ONE)):
            dividend, divisor = atom.args
            if (times := t.exact_quotient(factor, divisor)) is not None:
                remainder = t.node("mod", atom.args, None, "Int")
                yield from self._floors(t.add(rest, t.mul(times, t.sub(dividend, remainder))))
        rises = self.is_natural(factor)
        if rises or self.is_natural(t.neg(factor)):
            for bound in self._lower(atom) if rises else self._upper(atom):
                yield from self._floors(t.add(rest, t.mul(factor, bound)))

    def _urgency(self, atom: Term) -> tuple[int, int, int]:
        """An atom goes before those that its bounds speak of."""
        youngest = max((self._age.get(index, -1) for index in t.variables(atom)), default=-1)
        depth = sum(1 for _ in t.subterms(atom))
        return youngest, depth, atom.data == LENGTH

    def _lower(self, atom: Term) -> Iterator[Term]:
        if atom.op == "read" and atom.data in self.entries:
            yield self.entries[atom.data][0]
        elif atom.op == "max":
            yield from atom.args
        elif atom.op in _COMPOUND and self._is_regular(atom):
            yield t.ZERO
        elif atom.low is not None:
            yield t.const(atom.low)

    def _is_regular(self, atom: Term) -> bool:
        """Whether its operands are natural, and a divisor positive."""
        first, second = atom.args
        is_positive = self.is_natural(second if atom.op == "min" else t.sub(second, t.ONE))
        return is_positive and (atom.op == "mod" or self.is_natural(first))

    def _upper(self, atom: Term) -> Iterator[Term]:
        if atom in self.sizes:
            yield t.sub(self.sizes[atom], t.ONE)
        elif atom.op == "read" and atom.data in self.entries:
            yield self.entries[atom.data][1]
        elif atom.op == "read" and atom.data in (LENGTH, OFFSET) and self.is_below(*atom.args[:0:-1]):
            size = atom.args[0]
            yield t.sub(size, t.read(OFFSET, atom.args, "Int", 0)) if atom.data == LENGTH else size
        elif atom.op == "min":
            yield from atom.args
        elif atom.op in ("floordiv", "mod") and self.is_natural(t.sub(atom.args[1], t.ONE)):
            dividend, divisor = atom.args
            if atom.op == "mod":
                yield t.sub(divisor, t.ONE)
                return
            for floor in self._floors(t.neg(dividend)):
                count = t.exact_quotient(t.sub(t.ONE, floor), divisor)
                if count is not None:
                    yield t.sub(count, t.ONE)
                elif floor.op == divisor.op == "const":
                    yield t.const(-floor.data // divisor.data)
            if self.is_natural(dividend):
                yield dividend

    def quotient(self, dividend: Term, divisor: Term) -> Term:
        """`//`, without what the ranges show to have no bearing on it."""
        whole, rest = t.multiples(dividend, divisor)
        if not varies(rest) or not self.is_natural(t.sub(divisor, t.ONE)):
            return t.floordiv(dividend, divisor)
        for shift in (0, 1, -1):
            if self.is_below(t.sub(rest, t.mul(t.const(shift), divisor)), divisor):
                return t.add(whole, t.const(shift))
        if rest.op == "floordiv" and self.is_natural(t.sub(rest.args[1], t.ONE)):
            return t.add(whole, self.quotient(rest.args[0], t.mul(rest.args[1], divisor)))
        for stride in _strides(rest):
            rows, (row, column) = t.exact_quotient(divisor, stride), t.multiples(rest, stride)
            if rows is not None and self.is_below(column, stride):
                return t.add(whole, self.quotient(row, rows))
        return t.add(
            whole,
            t.node("floordiv", (rest, divisor), None, "Int", 0 if _both_natural(rest, divisor) else None),
        )


def _both_natural(a: Term, b: Term) -> bool:
    return min(-1 if x.low is None else x.low for x in (a, b)) >= 0


def _strides(index: Term) -> Iterator[Term]:
    """What the indices in it are multiplied by."""
    for monomial, scale in t.polynomial(index).items():
        stride = t.product([t.const(abs(scale)), *(atom for atom in monomial if not varies(atom))])
        if stride is not t.ONE and any(map(varies, monomial)):
            yield stride


def _is_plainly_natural(term: Term) -> bool:
    """Whether no coefficient is negative once each size is written as its least value and more."""
    sizes = t.variables(term)
    if any(size.low is None or size.low < 0 for size in sizes):
        return False
    shifted = {size: t.add(t.const(size.low), t.var(f"{size.data}+", "Int", 0)) for size in sizes if size.low}
    return all(scale >= 0 for scale in t.polynomial(t.substitute(term, shifted)).values())
