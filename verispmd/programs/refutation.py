"""Looks for sizes and values on which the ranks do not give what the reference gives."""

from __future__ import annotations

import contextlib
import itertools
import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from verispmd.core import terms as t
from verispmd.core.claim import Claim, known_sizes, placed_tensors
from verispmd.core.errors import IllFormed, Rejected, Unsupported
from verispmd.core.splits import meets, meets_split
from verispmd.core.terms import Term
from verispmd.programs.capture import Trace
from verispmd.programs.cases import Case, cases, sharded_dims
from verispmd.programs.exact import evaluate
from verispmd.programs.exchange import Deadlock
from verispmd.programs.lockstep import run_ranks, run_whole
from verispmd.programs.statement import Statement
from verispmd.programs.values import TRIALS, Fault, Given, Results, first_fault
from verispmd.run.pool import progress
from verispmd.semantics.call import Call
from verispmd.semantics.evaluate import TooLarge
from verispmd.semantics.numbers import FLOATS, FRACTIONS, Array
from verispmd.semantics.op import Op
from verispmd.semantics.opaque import Unspecified
from verispmd.solver.prover.formulas import smallest_values
from verispmd.solver.prover.goals import Unprovable
from verispmd.solver.refuter.sizes import Sizes, Values

FEW_ENTRIES = 200_000  # up to which a statement without symbols is run at its own sizes
_MAX_ENTRIES, _MAX_MODEL_ENTRIES, _MAX_RANKS = 3_000_000, 200_000_000, 64  # of a real run
# Relative errors: what float32 may explain, what only a fault does, and what an exact run may show.
_SUSPECT, _PLAIN, _EXACT = 2e-4, 5e-2, 1e-9
_MOST_EXACT_ENTRIES, _MOST_SMALLER = 400, 40
CANNOT_EVALUATE = (Unsupported, Unprovable, TooLarge, Rejected, Deadlock, OverflowError)


class Refutation(NamedTuple):
    fault: Fault
    given: Given
    results: Results | None


def entries(claim: Claim) -> int:
    return sum(math.prod(known_sizes(x.shape)) for x in claim.inputs)


def traced_at(statement: Statement, claim: Claim) -> Case | None:
    """For a claim without symbols."""
    case = next(cases(statement, claim, by_rank=True))
    return case if all(isinstance(x, Trace) for x in (case.whole, *case.paths)) else None


class Search:
    def __init__(self, statement: Statement, claim: Claim) -> None:
        self._statement, self._claim = statement, claim
        self.sizes = Sizes(Call(Op(claim.op, tuple), claim))
        self.passed: list[Claim] = []  # the instances that ran, and showed no fault
        self.complaint: str | None = None  # why the reference rejected the first that it did
        self._tried: dict[tuple[Claim, int], Refutation | None] = {}

    def can_run(self, claim: Claim) -> bool:
        mesh = known_sizes(claim.mesh)
        most = _MAX_MODEL_ENTRIES if self._statement.is_model else _MAX_ENTRIES
        is_small = entries(claim) * math.prod(mesh) <= most and math.prod(mesh) <= _MAX_RANKS
        return is_small and not claim.assume and meets(claim.split, placed_tensors(claim, ()), mesh)

    def at(self, claim: Claim, trials: int = 2) -> Refutation | None:
        """Raises `Unsupported`."""
        for trial in range(TRIALS) if self.can_run(claim) else ():
            if (claim, trial) not in self._tried:
                self._tried[claim, trial] = self._trial(Given(self._statement, claim, trial))
            if (found := self._tried[claim, trial]) is not None:
                return found
            if trial + 1 >= trials and claim in self.passed:
                break
        return None

    def _trial(self, given: Given) -> Refutation | None:
        progress()
        try:
            whole = run_whole(given)
        except Rejected as error:
            if self._statement.gives_up_floats(str(error)):
                return self._trial(given)
            self.complaint = self.complaint or str(error)
            return None
        if not _outputs_meet_split(given.claim, whole, self._statement.fixed_dims):
            return None
        results = run_ranks(given, whole)
        if isinstance(results, Fault):
            again = self._statement.gives_up_floats(results.message)
            return self._trial(given) if again else Refutation(results, given, None)
        fault = first_fault(results, given.mesh, _SUSPECT)
        is_precise = self._statement.floats is not None and not results.rounds
        if fault is not None and (fault.combined is None or is_precise):
            return Refutation(fault, given, results)
        if fault is not None and (found := self._confirmed(fault, given, results)) is not None:
            return found
        self.passed += [given.claim] * (given.claim not in self.passed)
        return None

    def _confirmed(self, fault: Fault, given: Given, results: Results) -> Refutation | None:
        """By a run without rounding. Where there can be none, the error must be past what rounding does."""
        try:
            is_large = self._statement.is_model and entries(given.claim) > FEW_ENTRIES
            if not is_large and (case := traced_at(self._statement, given.claim)) is not None:
                numbers = (
                    FRACTIONS
                    if entries(given.claim) <= _MOST_EXACT_ENTRIES and len(case.whole[0]) < 300
                    else FLOATS
                )
                exact = evaluate(case, {}, given, numbers)
                if any(np.isnan(x.astype(float)).any() for x in exact.whole.values()):
                    return None
                found = first_fault(exact, given.mesh, _EXACT if numbers is FRACTIONS else _SUSPECT / 100)
                return found and Refutation(found, given, exact)
        except Unspecified:
            return None
        except CANNOT_EVALUATE:
            pass
        return Refutation(fault, given, results) if fault.error > _PLAIN else None

    def among(self, choices: Iterable[Values], limit: int, trials: int = 2) -> Refutation | None:
        """The smallest failure that the first `limit` legal choices lead to."""
        stop = len(self.passed) + limit
        for values in itertools.islice(choices, 40 * limit):
            if (found := self.at(self._claim.at(values), trials)) is not None:
                return self._smallest(values, found)
            if len(self.passed) >= stop:
                break
        return None

    def _smallest(self, values: Values, found: Refutation) -> Refutation:
        runs = len(self._tried)

        def fails(smaller: Values) -> Refutation | None:
            claim = self._claim.at(smaller)
            other = self.at(claim) if len(self._tried) < runs + 2 * _MOST_SMALLER else None
            return (
                other
                if other and (other.fault.reason == "raises") <= (found.fault.reason == "raises")
                else None
            )

        return self.sizes.smallest(values, found, fails) if values else found

    def in_case(self, case: Case, conditions: Sequence[Term] = ()) -> Refutation | None:
        """At the smallest sizes that take a case's branches."""
        instances = (case.claim.at(values) for values in sizes_of(case, conditions))
        return next(filter(None, (self.at(claim, TRIALS) for claim in instances)), None)


def sizes_of(case: Case, conditions: Sequence[Term] = ()) -> Iterable[dict[Term, Term]]:
    """Small ones that meet the case's premises, on several devices and with no size of 1 if possible."""
    symbols = case.claim.symbols
    roomy = [t.le(t.const(2), symbol) for symbol in symbols if symbol.sort == "Int"]
    several = [t.le(t.const(2), size) for size in case.claim.mesh if isinstance(size, Term)]
    devices = t.product(map(t.lift, case.claim.mesh))
    filled = [t.le(devices, size) for size, cuts in sharded_dims(case.claim) if cuts and size.op != "const"]
    for wishes in ([*roomy, *filled], several, []) if symbols else ([],):
        values = smallest_values([*case.premises, *conditions, *wishes], symbols) if symbols else {}
        if values is not None:
            yield {symbol: t.const(value) for symbol, value in values.items()}


def _outputs_meet_split(
    claim: Claim, whole: Mapping[str, Array], exempt: Collection[tuple[str, int]]
) -> bool:
    for (name, x), layout in zip(whole.items(), filter(None, claim.outputs), strict=False):
        with contextlib.suppress(IllFormed):
            for dim, cuts in enumerate(layout.resolve(x.ndim, len(claim.mesh)).cuts):
                if (name, dim) not in exempt and not meets_split(
                    x.shape[dim], cuts, known_sizes(claim.mesh), claim.split
                ):
                    return False
    return True
