"""What `--explain` adds to a result."""

from __future__ import annotations

from typing import Any

from verispmd import solver
from verispmd.core.claim import Claim
from verispmd.core.errors import IllFormed, InputError, Rejected, Unsupported


def derivation_of(claim: Claim) -> list[dict[str, Any]]:
    """The steps as JSON. There are none for a claim that cannot be traced."""
    try:
        derivation = solver.explain(claim)
    except (IllFormed, InputError, Rejected, Unsupported):
        return []
    return [{**step._asdict(), "lost": step == derivation.lost_at} for step in derivation.steps]
