"""Claim in, verdict out. Nothing outside this package imports z3."""

from verispmd.solver.decision import decide
from verispmd.solver.explanation import explain
from verispmd.solver.prover.formulas import feasible, smallest_values, valid
from verispmd.solver.strategies import breaks, generalize, prove, surviving_placements, weakest_split
from verispmd.solver.vacuity import leaves_room

__all__ = [
    "breaks",
    "decide",
    "explain",
    "feasible",
    "generalize",
    "leaves_room",
    "prove",
    "smallest_values",
    "surviving_placements",
    "valid",
    "weakest_split",
]
