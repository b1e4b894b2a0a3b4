"""Collects the facts that Z3 is given about the uninterpreted parts of a formula.

Every fact is an instance of a law, of a function's declared properties, or of a definition. Z3 never
sees a quantifier: `instantiate` picks the instances, one round at a time.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from typing import Literal

from verispmd.core import terms as t
from verispmd.core.terms import Term
from verispmd.kernel.facts import Fact
from verispmd.kernel.laws import instance
from verispmd.semantics.definedness import in_domain
from verispmd.semantics.functions import exp
from verispmd.semantics.op import is_input_entry
from verispmd.solver.prover import geometry
from verispmd.solver.prover.partition import Partition
from verispmd.solver.prover.smtlib import operands
from verispmd.solver.prover.sums import normal_form
from verispmd.symbolic.numbers import Sym, term_of

# Facts that slow Z3 down are held back: first those on functions and inverses, then the formula of a chunk.
Breadth = Literal["linear", "functions", "chunks"]

MAX_FACTS = 900
_MAX_COMPARED = 10
# How a formula is used: asserted to hold, asserted to fail, or either. Numbers count as either.
HOLDS, FAILS, EITHER = 1, 2, 3
_OPPOSITE = {HOLDS: FAILS, FAILS: HOLDS, EITHER: EITHER}


def unsimplified(op: str, a: Term, b: Term) -> Term:
    """A comparison that is left for Z3 to decide, however plain it is."""
    if a.sort != b.sort:
        a, b = t.to_real(a), t.to_real(b)
    return t.node(op, (a, b), None, "Bool")


class Knowledge:
    """The assertions of one query, which grow as the prover tries harder."""

    def __init__(self, partition: Partition | None = None, breadth: Breadth = "linear") -> None:
        self.facts: dict[Term, Fact] = {}
        self._partition = partition
        self._breadth = breadth
        self._uses: dict[Term, int] = {}
        self._roles: dict[Term, int] = {}  # of a fold: HOLDS to bound its entries, FAILS for a witness
        self._witnessed: set[Term] = set()
        self._tried: set[tuple[Term, Term]] = set()
        self._indices: dict[Term | int, dict[Term, None]] = {}  # by the size they lie below, or by mesh axis
        self._positions: dict[tuple[str, int], dict[Term, None]] = {}
        self._normal: dict[Term, None] = {}
        self._witnesses = itertools.count()
        if partition is not None:
            for axis, device in partition.geometry.device.items():
                self._indices[axis] = {device: None}

    def add(self, fact: Fact, scan: bool = True) -> None:
        if fact.term is not t.TRUE and fact.term not in self.facts:
            self.facts[fact.term] = fact
            if scan:
                self._scan(fact.term, HOLDS)

    def add_index(self, index: Term, size: Term) -> None:
        self._indices.setdefault(size, {})[index] = None

    def _scan(self, term: Term, use: int) -> None:
        known = self._uses.get(term, 0)
        if known | use == known:
            return
        self._uses[term] = known | use
        if term.op in ("and", "or", "not"):
            for arg in term.args:
                self._scan(arg, _OPPOSITE[use] if term.op == "not" else use)
            return
        if term.op == "fold":
            self._note_fold(term, use)
        if not known:
            for arg in operands(term):
                self._scan(arg, EITHER)
            for fact in self._facts_about(term):
                self.add(fact)

    def _note_fold(self, folded: Term, use: int) -> None:
        kind = folded.data[0]
        if kind in (*t.BOOLEAN_FOLDS, *t.ORDER_FOLDS):
            self._roles[folded] = self._roles.get(folded, 0) | (_OPPOSITE[use] if kind == "any" else use)

    def _facts_about(self, term: Term) -> Iterator[Fact]:
        if term.op in ("var", "read") and term.low is not None:
            yield Fact(unsimplified("le", t.const(term.low), term))
        if term.op == "read":
            for place, position in enumerate(term.args):
                self._positions.setdefault((term.data, place), {})[position] = None
            yield from geometry.facts_about(term, exact=self._breadth == "chunks")
        elif term.op == "call" and term.data.facts is not None and self._breadth != "linear":
            holds = term_of(term.data.facts(*map(Sym, (term, *term.args))))
            yield Fact(t.implies(in_domain(term.data, term.args), holds), remark=f"declared of {term.data}")
            if term.data is exp and term.args[0].op == "add" and term.height:
                factors = (t.rebuild(term, (addend,)) for addend in term.args[0].args)
                yield Fact(t.eq(term, t.product(factors)), remark="exp turns sums into products")
        elif term.op == "div" and self._breadth != "linear":
            divisor = term.args[1]
            yield Fact(t.or_(t.eq(divisor, t.ZERO), t.eq(t.mul(divisor, t.div(t.ONE, divisor)), t.ONE)))
        elif term.op == "fold" and term.data[0] == "row":
            self._normal[term] = None
        elif term.op == "fold" and term.data[0] in ("sum", "prod") and self._is_worth_normalizing(term):
            yield from self.normalized(term)
            if self._breadth != "linear":
                yield _plain_values(term)

    def _is_worth_normalizing(self, folded: Term) -> bool:
        return self._breadth != "linear" or any(
            part.op == "fold" and part.data[1] is not None for part in t.subterms(folded)
        )

    def normalized(self, term: Term) -> Iterator[Fact]:
        if term in self._normal:
            return
        normal, laws = normal_form(term)
        atoms = t.subterms(normal, enter_folds=False)
        self._normal.update((a, None) for a in atoms if a.op == "fold" and a.data[0] in ("sum", "prod"))
        if normal is not term:
            yield Fact(t.eq(term, normal), laws)

    def widen(self, breadth: Breadth) -> None:
        self._breadth = breadth
        for term in list(self._uses):
            for fact in self._facts_about(term):
                self.add(fact)

    def instantiate(self) -> None:
        """Gives folds their witnesses, then applies what they say of all entries to the indices in sight."""
        self._find_witnesses()
        pending = [folded for folded, role in self._roles.items() if role & HOLDS]
        positions = {key: list(found) for key, found in self._positions.items()}
        queued = set(pending)
        while pending and len(self.facts) < MAX_FACTS:
            folded = pending.pop(0)
            for index in self._candidates(folded, positions):
                self._bound_entry(folded, index)
            newer = [other for other, role in self._roles.items() if role & HOLDS and other not in queued]
            pending += newer
            queued.update(newer)
        self.compare_calls()

    def _find_witnesses(self) -> None:
        while len(self.facts) < MAX_FACTS:
            pending = [f for f, role in self._roles.items() if role & FAILS and f not in self._witnessed]
            if not pending:
                return
            for folded in pending:
                self._witnessed.add(folded)
                self._apply("attained", folded, self._witness(folded), FAILS)

    def _witness(self, folded: Term) -> Term:
        """A new index into a fold. In a sharded dim, some device owns it."""
        size, axis = folded.args[1], folded.data[1]
        cuts = self._partition.cuts_of(folded) if self._partition else ()
        if self._partition is None or not cuts:
            return self._new_index(size if axis is None else axis)
        mesh = self._partition.geometry
        owner = {cut.axis: self._new_index(cut.axis) for cut in cuts}
        shard = mesh.shard(size, cuts, owner)
        local = self._new_index(shard.length)
        index = shard.position(local)
        self.add_index(index, size)
        owned = (t.within(device, mesh.mesh[axis]) for axis, device in owner.items())
        in_range = t.and_(*owned, t.within(local, shard.length), t.within(index, size))
        self.add(Fact(t.implies(t.lt(t.ZERO, size), in_range), ("chunk-owner",)), scan=False)
        self._scan(in_range, EITHER)
        return index

    def _new_index(self, below: Term | int) -> Term:
        index = t.var(f"!{next(self._witnesses)}", "Int", 0)
        self._indices.setdefault(below, {})[index] = None
        self._scan(index, EITHER)
        return index

    def _apply(self, law: str, folded: Term, index: Term, role: int) -> None:
        """Only one use of the entry matters: a max directly inside a max is needed in the same role alone."""
        kind, entry = folded.data[0], t.body_at(folded, index)
        self._scan(t.within(index, folded.args[1]), EITHER)
        self.add(instance(f"{kind}-{law}", folded, at=index), scan=False)
        if kind in t.BOOLEAN_FOLDS:
            self._scan(entry, role if kind == "all" else _OPPOSITE[role])
        else:
            self._scan(entry, role if entry.op == "fold" and entry.data[0] == kind else EITHER)

    def _bound_entry(self, folded: Term, index: Term) -> None:
        if (folded, index) not in self._tried and t.within(index, folded.args[1]) is not t.FALSE:
            self._tried.add((folded, index))
            self._apply("bounds", folded, index, HOLDS)

    def _candidates(self, folded: Term, positions: dict[tuple[str, int], list[Term]]) -> list[Term]:
        """Indices at which the entry reads what the query reads already, or else any of that size."""
        variable, size, body = folded.args
        if folded.data[1] is not None:
            return list(self._indices.get(folded.data[1], ()))
        found: dict[Term, None] = {}
        for part in t.subterms(body):
            if part.op == "read" and variable in part.free:
                for place, pattern in enumerate(part.args):
                    found.update(
                        dict.fromkeys(_solutions(variable, pattern, positions.get((part.data, place), ())))
                    )
        return list(found or self._indices.get(size) or self._in_own_shard(folded) or (t.ZERO,))

    def _in_own_shard(self, folded: Term) -> list[Term]:
        """For a fold over a sharded dim: the global positions of the indices into the device's shard."""
        if self._partition is None or not (cuts := self._partition.cuts_of(folded)):
            return []
        shard = self._partition.geometry.shard(folded.args[1], cuts)
        return list(map(shard.position, self._indices.get(shard.length, ())))

    def compare_calls(self) -> None:
        """States of each pair of calls of a monotone function that it keeps or reverses their order."""
        calls: dict[object, list[Term]] = {}
        for term in self._uses:
            if term.op == "floor" or (term.op == "call" and term.data.slope):
                calls.setdefault(term.data, []).append(term)
        for function, group in calls.items():
            for a, b in itertools.permutations(group[:_MAX_COMPARED], 2):
                x, y = a.args[0], b.args[0]
                if function is None:
                    self.add(Fact(t.implies(t.le(x, y), t.le(a, b)), ("floor-rises",)))
                else:
                    inside = t.and_(in_domain(function, a.args), in_domain(function, b.args), t.lt(x, y))
                    ordered = t.lt(a, b) if a.data.slope > 0 else t.lt(b, a)
                    self.add(Fact(t.implies(inside, ordered), remark=f"{function} is monotone"))

    def compare_folds(self) -> None:
        """Two sums, products or rows are equal unless their sizes or some two entries differ."""
        groups: dict[object, list[Term]] = {}
        for folded in list(self._normal):
            inputs = frozenset(p.data for p in t.subterms(folded.args[2]) if is_input_entry(p))
            groups.setdefault((folded.data, inputs), []).append(folded)
        for group in groups.values():
            for a, b in itertools.combinations(group[:_MAX_COMPARED], 2):
                if (a, b) not in self._tried and len(self.facts) < MAX_FACTS:
                    self._tried.add((a, b))
                    index = self._new_index(a.args[1] if a.data[1] is None else a.data[1])
                    if a.data[0] == "row":
                        self.add(_rows_compared(a, b, index))
                    else:
                        self.add(instance(f"{a.data[0]}-congruence", a, b, at=index))

    def bound_sums(self) -> None:
        """A sum lies between its size times its least entry and its size times its greatest."""
        for folded in [term for term in self._normal if term.data[0] == "sum"][: 2 * _MAX_COMPARED]:
            if folded in self._witnessed:
                continue
            self._witnessed.add(folded)
            size, axis = folded.args[1], folded.data[1]
            for law in ("sum-bounds", "sum-bounds-above"):
                self.add(instance(law, folded, at=self._new_index(size if axis is None else axis)))


def _plain_values(folded: Term) -> Fact:
    """When a sum is 0, and when a product is 0 or 1."""
    if folded.data[0] == "prod":
        return instance("prod-constant", folded)
    return Fact(t.implies(t.le(folded.args[1], t.ZERO), t.eq(folded, t.ZERO)), remark="the sum of nothing")


def _rows_compared(a: Term, b: Term, index: Term) -> Fact:
    differ = t.and_(t.within(index, a.args[1]), t.not_(t.eq(t.body_at(a, index), t.body_at(b, index))))
    resized = t.not_(t.eq(a.args[1], b.args[1]))
    return Fact(t.or_(t.eq(a, b), resized, differ), remark="a row is its entries")


def _solutions(variable: Term, pattern: Term, positions: Iterable[Term]) -> Iterator[Term]:
    """Values of the variable that make an index such as `offset + variable` one of the positions."""
    sign = t.polynomial(pattern).get((variable,)) if pattern.uses(variable) else None
    if sign not in (1, -1):
        return
    rest = t.sub(pattern, t.mul(t.const(sign), variable))
    if any(name.data[0] == "#" for name in t.variables(rest)):
        return
    for position in positions:
        solution = t.mul(t.const(sign), t.sub(position, rest))
        strays = (atom for m, scale in t.polynomial(solution).items() if scale < 0 for atom in m)
        if not any(name.data[0] in "%!" for atom in strays for name in t.variables(atom)) or sign < 0:
            yield solution
