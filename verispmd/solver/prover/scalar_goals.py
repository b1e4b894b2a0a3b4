"""Strips a goal about one entry of a pointwise op down to a statement about scalars.

The statement is stronger, since it forgets the indices and all that is given of them. It is the same for
every shape and broadcast pattern, so one proof serves them all.
"""

from __future__ import annotations

from verispmd.core import terms as t
from verispmd.core.terms import Term
from verispmd.semantics.op import is_input_entry
from verispmd.solver.prover.goals import Goal, reads_input


def as_scalars(goal: Goal) -> Goal | None:
    """None if the goal folds over anything but devices."""
    given = [formula for formula in goal.given if reads_input(formula)]
    if any(part.op == "fold" and part.data[1] is None for part in t.subterms(goal.conclusion, *given)):
        return None
    names: dict[object, str] = {}
    done: dict[Term, Term] = {}

    def visit(term: Term) -> Term:
        if term not in done:
            if is_input_entry(term):
                kept = [_is_device(index) for index in term.args]
                forgotten = tuple(
                    None if keep else index for index, keep in zip(term.args, kept, strict=True)
                )
                name = names.setdefault((term.data, forgotten), f"x{len(names)}")
                devices = [visit(index) for index, keep in zip(term.args, kept, strict=True) if keep]
                done[term] = t.read(name, devices, term.sort, term.low)
            else:
                done[term] = t.rebuild(term, tuple(map(visit, term.args)))
        return done[term]

    sides = goal.sides and (visit(goal.sides[0]), visit(goal.sides[1]))
    return Goal(goal.title, tuple(map(visit, given)), visit(goal.conclusion), (), sides)


def _is_device(index: Term) -> bool:
    """Every bound variable here is a device, and an index that uses one must stay."""
    return (index.op == "var" and index.data[0] == "%") or any(v.data[0] == "#" for v in t.variables(index))
