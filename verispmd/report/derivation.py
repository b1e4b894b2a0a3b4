"""What `--explain` adds to a result."""

from __future__ import annotations

from dataclasses import replace

from verispmd import solver
from verispmd.core.errors import IllFormed, InputError, Rejected, Unsupported
from verispmd.core.result import Result


def with_derivation(result: Result) -> Result:
    """The result with the steps among its details, unless it has no whole claim that can be traced."""
    if result.proof is not None and result.proof.derivation:
        return replace(result, details={**result.details, "derivation": list(result.proof.derivation)})
    if result.claim is None or not result.claim.outputs or result.verdict == "error":
        return result
    try:
        derivation = solver.explain(result.claim)
    except (IllFormed, InputError, Rejected, Unsupported):
        return result
    steps = [{**step._asdict(), "lost": step == derivation.lost_at} for step in derivation.steps]
    return replace(result, details={**result.details, "derivation": steps})
