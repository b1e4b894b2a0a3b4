"""Laws, and the assertions that are made of them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from verispmd.core import terms as t
from verispmd.core.terms import Term
from verispmd.semantics.definedness import over

N = t.var("n")  # the variable of induction
WITNESS = t.var("w")  # a statement that mentions it says that some such index exists


class Fact(NamedTuple):
    """An assertion, with the laws that it is an instance of or else a remark on where it comes from."""

    term: Term
    laws: tuple[str, ...] = ()
    remark: str = ""


class Law(NamedTuple):
    """A statement for all values of its variables. If it mentions `N`, then for every `N` from 0 up."""

    name: str
    summary: str
    statement: Term
    # Instances of earlier laws, or what the statement assumes. They may mention `N`.
    uses: Sequence[Fact] = ()

    def instance(self, values: dict[Term, Term]) -> Fact:
        natural = t.le(t.ZERO, N) if self.statement.uses(N) else t.TRUE
        return Fact(t.substitute(t.implies(natural, self.statement), values), (self.name,))

    def applied(self, folds: Mapping[str, Term], values: Mapping[Term, Term]) -> Fact:
        """Each unknown function stands for the entries of the fold of its name, and `N` for their length.

        The value of `WITNESS` must be an index of which nothing is known yet.
        """
        if self.uses:
            raise ValueError(f"{self.name} has assumptions that an instance would drop")
        size, *others = (folded.args[1] for folded in folds.values())
        fits = t.and_(t.le(t.ZERO, size), *(t.eq(size, other) for other in others))
        return Fact(t.implies(fits, _filled(self.statement, folds, {**values, N: size})), (self.name,))


def _filled(term: Term, folds: Mapping[str, Term], values: Mapping[Term, Term]) -> Term:
    if term.op == "var":
        return values[term]
    if term.op == "fold":
        bound, size, body = term.args
        (name,) = {part.data for part in t.subterms(body) if part.op == "read"}
        folded = folds[name]
        if size is not N:
            raise ValueError("only a fold of the length N stands for a given one")
        if body.op == "read" and body.args == (bound,) and term.data[0] == folded.data[0]:
            return folded
        return over(term.data[0], folded, _filled(body, folds, {**values, bound: folded.args[0]}))
    args = tuple([_filled(arg, folds, values) for arg in term.args])
    return t.body_at(folds[term.data], *args) if term.op == "read" else t.rebuild(term, args)
