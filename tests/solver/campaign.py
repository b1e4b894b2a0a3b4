"""Attacks whatever the prover proves of random claims. `python -m tests.solver.campaign 100000` runs long."""

import gc
import itertools
import math
import sys
import time
from collections import Counter

from tests.solver.random_ops import random_claims
from verispmd.core.errors import IllFormed, InputError, Unsupported
from verispmd.core.result import Proof
from verispmd.solver.prover.proving import proof_of
from verispmd.solver.refuter.search import Search

CLAIMS_PER_OP = 24


def attack(call, with_z3):
    """A refutation by exact execution or by bounded Z3, and whether the claim spoke of any defined input."""
    search = Search(call)
    choices = search.sizes.probes() if call.claim.symbols else [{}]
    found = search.among(choices, limit=6)
    small = [values for values, case in search.legal if case.largest * math.prod(case.mesh) <= 40]
    if found is None and with_z3 and small:
        found = search.with_z3(small[-1])
    return found, search.defined_on > 0


def campaign(claims, first_seed=0, stop_at_first=False):
    """Counts, and the false proofs found. The prover gets no help from trials, as it would in `check`."""
    counts, false_proofs = Counter(), []
    calls = (
        (seed, call) for seed in itertools.count(first_seed) for call in random_claims(seed, CLAIMS_PER_OP)
    )
    for number, (seed, call) in enumerate(itertools.islice(calls, claims)):
        counts["claims"] += 1
        proof = proof_of(call, thorough=number % 32 == 0)
        if not isinstance(proof, Proof):
            continue
        counts["proved"] += 1
        try:
            refutation, meaningful = attack(call, with_z3=counts["proved"] % 4 == 0)
        except (IllFormed, InputError, Unsupported):
            continue
        counts["proved and run"] += meaningful
        if refutation is not None:
            false_proofs.append(f"seed {seed}: {call.claim.to_json()}: {refutation.message}")
            if stop_at_first:
                break
    return counts, false_proofs


if __name__ == "__main__":
    gc.set_threshold(50_000)
    totals, failures = campaign(*map(int, sys.argv[1:]))
    print(
        *failures,
        f"{dict(totals)}, {len(failures)} false proofs, {time.process_time():.0f} s of CPU",
        sep="\n",
    )
    sys.exit(bool(failures))
