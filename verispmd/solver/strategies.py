"""The solver's quick entry points, for callers that ask about many layouts of a call known to be legal."""

from __future__ import annotations

import contextlib
import itertools
from dataclasses import replace

from verispmd.core.claim import SPLITS, Claim, Split
from verispmd.core.errors import IllFormed, InputError, Rejected, Unsupported
from verispmd.core.placement import Placement
from verispmd.core.result import Proof
from verispmd.semantics.call import Call, bind_claim
from verispmd.semantics.evaluate import TooLarge
from verispmd.semantics.writes import with_writes
from verispmd.solver.decision import conditional_proof
from verispmd.solver.generalization import generalized
from verispmd.solver.prover.by_axis import by_axis_proof
from verispmd.solver.prover.proving import proof_of, with_split
from verispmd.solver.refuter.search import Search
from verispmd.solver.refuter.sizes import Sizes
from verispmd.solver.refuter.trials import Candidates, surviving
from verispmd.solver.vacuity import Vacuous, with_telling_split


def prove(claim: Claim, thorough: bool = True) -> Proof | None:
    """The proof attempt alone. Unlike `decide`, it does not show that the claim speaks of anything."""

    def attempt(call: Call) -> Proof | str:
        with contextlib.suppress(Vacuous, IllFormed):
            call = with_telling_split(call)
        # One axis goes the way of several, since such claims recur as their parts.
        by_axis = by_axis_proof(call, thorough) if len(claim.mesh) == 1 and claim.symbols else None
        return by_axis or proof_of(call, thorough)

    try:
        proof = with_writes(bind_claim(claim), attempt)
    except (InputError, Unsupported):
        return None
    return replace(proof, claims=(claim,)) if isinstance(proof, Proof) else None


def breaks(claim: Claim) -> bool:
    """Whether trials at a few sizes refute the claim. A no means nothing."""
    return with_writes(bind_claim(claim), _breaks)


def _breaks(call: Call) -> bool:
    with contextlib.suppress(Vacuous):
        call = with_telling_split(call)
    search = Search(call)
    sizes = itertools.chain(search.sizes.probes(), search.sizes.solved()) if call.claim.symbols else [{}]
    return search.among(sizes, limit=6) is not None


def weakest_split(claim: Claim) -> tuple[Split, Proof] | None:
    """A condition counts only if it can be met on two or more devices."""
    try:
        return with_writes(bind_claim(claim), _weakest_split)
    except (InputError, Unsupported, IllFormed):
        return None


def _weakest_split(call: Call) -> tuple[Split, Proof] | None:
    if isinstance(proof := proof_of(with_split(call, "any"), thorough=False, brief=True), Proof):
        return "any", proof
    for split in SPLITS:
        if (conditional := conditional_proof(with_split(call, split))) is not None:
            return split, conditional
    return None


def generalize(claim: Claim) -> Claim:
    """The claim with its sizes, other than 0 and 1, and its mesh sizes made symbols."""
    return generalized(bind_claim(claim))


def surviving_placements(claim: Claim, candidates: Candidates) -> list[list[Placement]] | None:
    """For a claim on one axis: of each output's `candidates(rank, dtype)`, those that trials do not break.

    The claim's own outputs are ignored. None means that the op rejects the call.
    """
    call = bind_claim(claim)
    sizes = Sizes(call)
    for values in itertools.chain(sizes.even_probes(), sizes.solved()) if claim.symbols else [{}]:
        concrete = call.claim.at(values)
        try:
            if not concrete.assume:
                return surviving(Call(call.op, concrete), candidates)
        except (Rejected, TooLarge):
            continue
    return None
