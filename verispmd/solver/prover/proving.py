"""The proof attempts alone, for callers that know their call to be legal."""

from __future__ import annotations

from dataclasses import replace

from verispmd.core.claim import SPLITS, Split
from verispmd.core.result import Proof
from verispmd.semantics.call import Call
from verispmd.solver.prover.by_axis import by_axis_proof
from verispmd.solver.prover.index_proof import index_proof


def proof_of(call: Call, thorough: bool = True, brief: bool = False) -> Proof | str:
    """The proof, or what stood in its way. A `brief` one is not meant to be read."""
    claim = call.claim
    if len(claim.mesh) > 1 and claim.symbols and (proof := by_axis_proof(call, thorough)) is not None:
        return proof
    return index_proof(call, thorough, brief)


def with_split(call: Call, split: Split) -> Call:
    return Call(call.op, replace(call.claim, split=split))


def stronger_splits(split: Split) -> tuple[Split, ...]:
    return SPLITS[SPLITS.index(split) + 1 :]
