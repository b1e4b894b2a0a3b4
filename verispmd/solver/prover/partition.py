"""Finds the folds of the unsharded op that run over a sharded dim, and splits them by device.

Splitting is valid for any fold, so the choice of which to split cannot make a proof wrong.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from verispmd.core import terms as t
from verispmd.core.layout import Cut
from verispmd.core.terms import Term
from verispmd.solver.prover.geometry import Geometry

Cuts = tuple[Cut, ...]


class Partition:
    def __init__(self, geometry: Geometry, cuts: Mapping[str, Sequence[Cuts]]) -> None:
        """`cuts` has, for each input's name, the cuts of each position in a read of it."""
        self.geometry = geometry
        self._cuts = {name: by_position for name, by_position in cuts.items() if any(by_position)}
        self._split: dict[Term, Term] = {}

    def cuts_of(self, folded: Term) -> Cuts:
        """The cuts of a sharded dim that this fold walks through, if there is one."""
        variable, _, body = folded.args
        if self._cuts and folded.data[1] is None:
            for part in t.subterms(body):
                if part.op == "read" and part.data in self._cuts and variable in part.free:
                    for position, cuts in zip(part.args, self._cuts[part.data], strict=True):
                        if cuts and _leads(variable, position):
                            return cuts
        return ()

    def split_sums(self, term: Term) -> Term:
        """The term with each such sum or product taken over devices, and within that over a shard."""
        if not self._cuts or not term.height:
            return term
        if term not in self._split:
            if term.op == "fold":
                self._split[term] = self._split_fold(term)
            else:
                self._split[term] = t.rebuild(term, tuple(map(self.split_sums, term.args)))
        return self._split[term]

    def _split_fold(self, folded: Term) -> Term:
        (kind, axis), size, index = folded.data, folded.args[1], t.fresh_index()
        body = self.split_sums(t.body_at(folded, index))
        cuts = self.cuts_of(folded) if kind in ("sum", "prod") else ()
        if not cuts or size.low is None or size.low < 0:
            return t.fold(kind, index, size, body, axis)
        device, local = {cut.axis: t.fresh_index() for cut in cuts}, t.fresh_index()
        shard = self.geometry.shard(size, cuts, device)
        body = t.fold(kind, local, shard.length, t.substitute(body, {index: shard.position(local)}))
        for cut in reversed(cuts):
            body = t.fold(kind, device[cut.axis], self.geometry.mesh[cut.axis], body, cut.axis)
        return body


def _leads(variable: Term, position: Term) -> bool:
    """Whether the variable is the slowest-moving one in an index such as `head * width + column`."""
    if position is variable:
        return True
    if not position.uses(variable) or any(part.op == "read" for part in t.subterms(position)):
        return False
    strides: dict[bool, tuple[int, int]] = {True: (0, 0), False: (0, 0)}
    for monomial, scale in t.polynomial(position).items():
        indices = {v for atom in monomial for v in t.variables(atom) if v.data[0] in "%!@?#"}
        if indices:
            strides[variable in indices] = max(strides[variable in indices], (len(monomial), abs(scale)))
    return strides[True] > strides[False]
