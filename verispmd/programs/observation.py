"""Runs a statement on real processes, and compares what they give with the reference."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping
from typing import Any

from verispmd.core import terms as t
from verispmd.core.claim import Claim
from verispmd.core.errors import Rejected, Unsupported
from verispmd.formats.claim_text import claim_line
from verispmd.gpu_check.observation import Observation
from verispmd.programs.interception import without_cuda
from verispmd.programs.lockstep import run_whole
from verispmd.programs.processes import SECONDS, run_on_processes
from verispmd.programs.refutation import FEW_ENTRIES, Search
from verispmd.programs.statement import Statement
from verispmd.programs.values import TRIALS, Fault, Given, first_fault
from verispmd.run.pool import WorkerFailure, in_child
from verispmd.solver.prover.formulas import smallest_values

_TOLERANCES = {"float64": 1e-5, "float32": 2e-4, "float16": 2e-2, "bfloat16": 1e-1}
_MOST_INSTANCES = 40


def sizes_in(general: Claim, instance: Claim) -> dict[str, int]:
    """The values that the symbols of a claim have in an instance of it."""

    def sizes(claim: Claim) -> list[Any]:
        return [
            t.lift(n) for n in (*claim.mesh, *(n for x in claim.inputs for n in (*x.shape, *(x.range or ()))))
        ]

    symbols = [symbol for symbol in general.symbols if symbol.sort == "Int"]
    values = smallest_values(list(map(t.eq, sizes(general), sizes(instance))), symbols) if symbols else {}
    return {str(symbol): int(value) for symbol, value in (values or {}).items()}


def _instances(
    statement: Statement, sizes: Mapping[str, int], divisor: int
) -> Iterator[tuple[Statement, Claim]]:
    for small in statement.small(FEW_ENTRIES):
        if divisor in (1, small.divisor):
            search, symbols = Search(small, small.claim), small.claim.symbols
            wanted = (
                [{x: t.const(sizes[str(x)]) for x in symbols}]
                if all(str(x) in sizes for x in symbols)
                else []
            )
            claims = map(small.claim.at, itertools.chain(wanted, search.sizes.probes()))
            yield from ((small, claim) for claim in claims if search.can_run(claim))


def _reference(given: Given) -> tuple[dict[str, Any], Any] | None:
    """Its results, and the gradients that it was given. A process that runs autograd may not fork again."""

    def run() -> Any:
        try:
            with without_cuda():
                return run_whole(given), given.tensors
        except (Rejected, Unsupported) as error:
            return str(error)

    outcome = in_child(run)
    if isinstance(outcome, str) and given.statement.gives_up_floats(outcome):
        return _reference(given)
    return None if isinstance(outcome, WorkerFailure | str) else outcome


def observe_program(
    statement: Statement,
    sizes: Mapping[str, int] | None = None,
    divisor: int = 1,
    device: str = "cpu",
    seconds: float = SECONDS,
) -> Observation:
    """At the given sizes if it allows them, and else at small ones. The reference runs on the CPU."""
    for small, claim in itertools.islice(_instances(statement, sizes or {}, divisor), _MOST_INSTANCES):
        where, runs = f"{claim_line(small.shown(claim))}{f', {small.shrinking}' * bool(small.shrinking)}", 0
        for trial in range(1 if small.is_model else TRIALS):
            given = Given(small, claim, trial)
            if (reference := _reference(given)) is None:
                continue
            whole, given.tensors = reference
            try:
                results = run_on_processes(given, whole, device, seconds)
                if isinstance(results, Fault) and small.gives_up_floats(results.message):
                    results = run_on_processes(given, whole, device, seconds)
            except Unsupported as error:
                return Observation("skipped", str(error))
            tolerance = 2e-4 if small.floats else max(_TOLERANCES.get(x.dtype, 0) for x in claim.inputs)
            if (
                fault := results
                if isinstance(results, Fault)
                else first_fault(results, given.mesh, tolerance)
            ):
                return Observation("mismatch", f"{fault.message}, on real processes at {where}", fault.reason)
            runs += 1
        if runs:
            return Observation("match", f"real processes agree with the reference at {where}")
    return Observation("skipped", "no small sizes were found at which the reference runs")
