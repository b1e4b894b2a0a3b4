"""Claim in, verdict out: try to break it, try to prove it, and say honestly how far each got."""

from __future__ import annotations

import contextlib
import itertools
import math
from dataclasses import replace

from verispmd.core import terms as t
from verispmd.core.claim import Claim, Split, input_distributions
from verispmd.core.errors import IllFormed, InputError, Rejected, Unsupported
from verispmd.core.result import Proof, Result, Verdict
from verispmd.core.splits import SPLIT_WORDS
from verispmd.core.terms import Term
from verispmd.semantics.call import Call, bind_claim
from verispmd.semantics.evaluate import TooLarge
from verispmd.semantics.kernels.unchecked import as_observed
from verispmd.semantics.writes import with_writes
from verispmd.solver.generalization import generalized
from verispmd.solver.prover.formulas import feasible
from verispmd.solver.prover.proving import proof_of, stronger_splits, with_split
from verispmd.solver.refuter.bounded import Bounded
from verispmd.solver.refuter.instance import MAX_ELEMENTS, Instance
from verispmd.solver.refuter.large import has_defined_input, large_fault
from verispmd.solver.refuter.replay import Refutation, replay
from verispmd.solver.refuter.search import Search
from verispmd.solver.refuter.trials import try_instance
from verispmd.solver.vacuity import with_telling_split
from verispmd.symbolic.paths import Unfollowable

_NEVER_DEFINED = "no input was found on which the unsharded op is defined"


class Undecided(Exception):
    """Neither a proof nor a counterexample. The message says what was tried."""


def decide(claim: Claim, conditions: bool = True) -> Result:
    """`conditions` asks, of a refuted claim, for the weakest `split` that would save it."""

    def result(verdict: Verdict, message: str) -> Result:
        return Result(claim.id or claim.equation, claim.op, verdict, message, claim, expect=claim.expect)

    spelled = claim
    try:
        call = bind_claim(claim)
        claim = replace(call.claim, op=spelled.op)
        input_distributions(claim)
        call, (found, notes) = with_writes(call, lambda whole: (whole, _decide(whole)))
    except IllFormed as error:
        return replace(result("refuted", str(error)), reason="ill-formed")
    except InputError as error:
        return result("error", str(error))
    except Rejected as error:
        return result("error", f"the unsharded op rejects its arguments: {error}")
    except Unsupported as error:
        fault = _ill_formed_input(claim)
        return (
            replace(result("refuted", fault), reason="ill-formed") if fault else result("unknown", str(error))
        )
    except (Undecided, Unfollowable) as error:
        return result("unknown", str(error))
    except (RecursionError, MemoryError, TooLarge):
        return result("unknown", "the op's formula is too large to work with")
    notes += found.caveats if isinstance(found, Proof) else ()
    remarks = "".join(f" ({note})" for note in notes)
    if isinstance(found, Proof):
        return replace(
            result("proved", _scope(claim) + remarks),
            proof=replace(found, claims=(call.claim,)),
            claim=call.claim,
        )
    holds_if = None
    if conditions and found.reason != "ill-formed":
        with contextlib.suppress(InputError, Unsupported, IllFormed):
            holds_if = with_writes(bind_claim(call.claim), _saving_split)
    message = as_observed(call.op.name, found.message)
    refuted = replace(result("refuted", message + remarks), reason=found.reason, holds_if=holds_if)
    return replace(refuted, claim=call.claim, counterexample=found.counterexample)


def _decide(call: Call) -> tuple[Proof | Refutation, tuple[str, ...]]:
    return _decide_symbolic(with_telling_split(call)) if call.claim.symbols else _decide_concrete(call)


def _ill_formed_input(claim: Claim) -> str | None:
    try:
        input_distributions(claim)
    except IllFormed as error:
        return str(error)
    return None


def _scope(claim: Claim) -> str:
    if not claim.symbols:
        return "holds for all values at the given sizes"
    names = ", ".join(str(symbol) for symbol in claim.symbols)
    where = f", where {t.and_(*claim.assume)}" if claim.assume else ""
    return f"holds for all values and all {names}, {SPLIT_WORDS[claim.split]}{where}"


def _decide_concrete(call: Call) -> tuple[Proof | Refutation, tuple[str, ...]]:
    if call.claim.assume:
        raise InputError("the claim's conditions do not hold")
    instance = Instance(call)
    if not instance.meets_split():
        raise InputError(f"the given sizes do not give {call.claim.split} shards, so the claim says nothing")
    try:
        found = _decide_large(instance) if instance.is_large else _decide_small(instance)
    except TooLarge:
        found = _decide_large(instance)
    return found, instance.whole.notes


def _decide_small(instance: Instance) -> Proof | Refutation:
    tried = try_instance(instance)
    if tried.refutation is not None:
        return tried.refutation
    if not tried.defined:
        pieces = _defined_input(instance)
        if (refutation := replay(instance, pieces)) is not None:
            return refutation
    proof = proof_of(instance.call, thorough=False)
    if isinstance(proof, Proof):
        return proof
    if (refutation := try_instance(instance, rounds=8).refutation) is not None:
        return refutation
    if isinstance(proof := proof_of(instance.call), Proof):
        return proof
    try:
        found = None if instance.structural_fault(instance.devices) else Bounded(instance).decide()
    except Unsupported as error:
        raise Undecided(f"random trials passed, but {proof}, and {error}") from None
    if found is None:
        raise Undecided(f"random trials passed, but {proof}, neither by laws nor entry by entry")
    return found


def _defined_input(instance: Instance) -> list[object]:
    """Without one, any proof would be vacuous."""
    why = _NEVER_DEFINED + "".join(f" ({note})" for note in instance.whole.notes)
    try:
        bounded = Bounded(instance)
        if (pieces := bounded.defined_input()) is not None:
            return pieces
    except Unsupported:
        raise Undecided(why) from None
    if bounded.is_never_defined():
        raise InputError("the unsharded op is defined on no input with these shapes and ranges")
    raise Undecided(why)


def _decide_large(instance: Instance) -> Proof | Refutation:
    """Decided at the sizes given; a small instance only illustrates a fault that was found there."""
    small = Search(with_split(Call(instance.call.op, generalized(instance.call)), "any"))
    fault = large_fault(instance, structural_only=True)
    proof = "" if fault else proof_of(instance.call, thorough=False)
    if not isinstance(proof, Proof) and (fault := fault or large_fault(instance)) is None:
        proof = proof_of(instance.call)
    if fault is None:
        if not isinstance(proof, Proof):
            raise Undecided(f"the shapes and the entries that were computed are right, but {proof}")
        with contextlib.suppress(InputError):
            small.among(small.sizes.even_probes(), limit=1)
        if not small.defined_on and not has_defined_input(instance):
            raise Undecided(_NEVER_DEFINED)
        return proof
    small = Search(with_split(small.call, instance.call.claim.split))
    example = None
    with contextlib.suppress(InputError, Unsupported):  # at other sizes the op may have fewer outputs
        example = small.among(itertools.chain(small.sizes.probes(), small.small_sizes()), limit=40)
    if example is None or example.counterexample is None:
        return Refutation(fault.reason, f"{fault.message}; the tensors are too large to show")
    stand_in = f"past {MAX_ELEMENTS:,} elements a small instance stands in as the counterexample"
    return Refutation(fault.reason, f"at the given sizes {fault.message}; {stand_in}", example.counterexample)


def _decide_symbolic(call: Call) -> tuple[Proof | Refutation, tuple[str, ...]]:
    search = Search(call)
    found: Proof | Refutation | None = search.among(search.sizes.probes(), limit=3)
    if found is None and not search.defined_on:
        found = search.among(
            itertools.chain(search.sizes.probes(), search.sizes.solved(), search.small_sizes()), limit=12
        )
    if found is None and not search.legal:
        raise _no_sizes(search)
    found = found or _prove_or_break(search)
    return found, search.legal[0][1].whole.notes if search.legal else ()


def _prove_or_break(search: Search) -> Proof | Refutation:
    sizes, proof = search.sizes, proof_of(search.call, thorough=False)
    if not isinstance(proof, Proof):
        if (
            found := search.among(itertools.chain(sizes.probes(), sizes.lopsided()), 40, rounds=2)
        ) is not None:
            return found
        proof = proof_of(search.call)
    if isinstance(proof, Proof):
        if not search.defined_on:
            instance = max((instance for _, instance in search.legal), key=lambda i: math.prod(i.mesh) > 1)
            if not (has_defined_input(instance) if instance.is_large else _defined_input(instance)):
                raise Undecided(_NEVER_DEFINED)
        return _with_several_devices(search) or proof
    found = search.among(search.small_sizes(), limit=40) or search.among(sizes.solved(), limit=40, rounds=2)
    if found is not None:
        return found
    several = [values for values, instance in search.legal if math.prod(instance.mesh) > 1]
    for values in several[:2] + sorted(several, key=sizes.cost)[:2]:
        if (found := search.with_z3(values)) is not None:
            return sizes.smallest(values, found, search.with_z3)
    raise Undecided(f"trials passed at {len(search.legal)} choices of sizes, but for all sizes {proof}")


def _with_several_devices(search: Search) -> Refutation | None:
    """A split may leave an axis one device in a way that Z3 does not see, so sizes must show otherwise."""
    claim = search.call.claim

    def lone_axes() -> list[Term]:
        axes = (size for size in claim.mesh if isinstance(size, Term) and claim.split != "any")
        return [size for size in axes if all(values.get(size, 2) == 1 for values, _ in search.legal)]

    found = search.among(search.sizes.solved(), limit=6) if lone_axes() else None
    if found is None and (lone := lone_axes()):
        raise Undecided(f"no sizes were found that give {claim.split} shards with {lone[0]} above 1")
    return found


def _no_sizes(search: Search) -> Exception:
    if isinstance(search.complaint, InputError | Unsupported):
        return search.complaint
    branches = search.sizes.branches()
    if any(feasible(conditions) for conditions, _, _ in branches):
        return Undecided(f"no sizes were found that the op and the split accept{search.sizes.obstacle}")
    if search.complaint is not None and (not branches or search.call.claim.split == "any"):
        return search.complaint
    return InputError(f"no sizes satisfy the claim with {search.call.claim.split} shards")


def conditional_proof(call: Call) -> Proof | None:
    """A proof of a claim with symbols that has a defined instance on two or more devices."""
    search = Search(call)
    for values in itertools.chain(search.sizes.probes(), search.sizes.solved()):
        if search.fails(values) is not None:
            return None
        if search.defined_on > 1 and len(search.legal) >= 3:
            break
    proof = proof_of(call) if search.defined_on > 1 else None
    return proof if isinstance(proof, Proof) else None


def _saving_split(call: Call) -> Split | None:
    general = Call(call.op, generalized(call))
    splits = stronger_splits(call.claim.split)
    # What fails on even shards fails under every condition, and most wrong claims do.
    if not splits or conditional_proof(with_split(general, "even")) is None:
        return None
    return (
        "nonempty" if "nonempty" in splits and conditional_proof(with_split(general, "nonempty")) else "even"
    )
