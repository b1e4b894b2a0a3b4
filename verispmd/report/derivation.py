"""What `--explain` adds to a result."""

from __future__ import annotations

from dataclasses import replace

from verispmd import solver
from verispmd.core.claim import Claim
from verispmd.core.errors import IllFormed, InputError, Rejected, Unsupported
from verispmd.core.result import ProgramCall, Result
from verispmd.semantics import registry


def with_derivation(result: Result) -> Result:
    """The result with the steps among its details, unless it has no whole claim that can be traced."""
    if result.proof is not None and result.proof.derivation:
        return replace(result, details={**result.details, "derivation": list(result.proof.derivation)})
    if result.claim is None or not result.claim.outputs or result.verdict == "error":
        return result
    if isinstance(result.origin, ProgramCall) or _is_long(result.claim):
        return result  # its message tells where the two sides part, and as one term it would never be done
    try:
        derivation = solver.explain(result.claim)
    except (IllFormed, InputError, Rejected, Unsupported):
        return result
    steps = [{**step._asdict(), "lost": step == derivation.lost_at} for step in derivation.steps]
    return replace(result, details={**result.details, "derivation": steps})


def _is_long(claim: Claim) -> bool:
    if not registry.may_be_torch_op(claim.op):
        return False
    from verispmd.programs.long_ops import statement_if_long

    return statement_if_long(claim) is not None
