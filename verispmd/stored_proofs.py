"""Stores proofs in a folder, and checks that each one there proves the claims that it holds."""

from __future__ import annotations

import contextlib
import functools
import hashlib
import os
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from verispmd import solver
from verispmd.checking import by_steps
from verispmd.core.claim import Claim
from verispmd.core.errors import InputError, Unsupported, counted
from verispmd.core.result import Location, Proof, Result, Verdict
from verispmd.formats.claim_json import claim_from_json
from verispmd.formats.claim_text import claim_line
from verispmd.kernel.laws import laws
from verispmd.run.atomic import write_text
from verispmd.run.pool import WorkerFailure, map_ordered, progress
from verispmd.semantics import registry
from verispmd.semantics.call import bind_claim
from verispmd.semantics.op import placeholders
from verispmd.solver.evidence import store
from verispmd.solver.evidence.induction import obligations
from verispmd.solver.evidence.lemmas import lemma_obligations
from verispmd.solver.evidence.recheck import has_cvc5, replay
from verispmd.solver.evidence.store import Stored, one_line
from verispmd.solver.prover.goals import attempt
from verispmd.symbolic.paths import explore

DEFAULT_FOLDER = Path("proofs")
_BUILT_IN = "built in"


def _definition(claim: Claim, proof: Proof) -> str:
    """A built-in op needs no digest: a later release may spell it otherwise, and proves the claim anew."""
    if registry.is_built_in(claim.op):
        return _BUILT_IN
    formula: object = [(step["primitive"], step["operands"]) for step in proof.derivation]
    if not formula:
        call = bind_claim(claim)
        paths = explore(lambda: attempt(call, placeholders(call.claim.inputs)), solver.feasible, claim.assume)
        formula = [
            [(y.term.order, repr(y.shape)) for y in x.outputs if y is not None]
            for _, x in paths
            if x is not None
        ]
    return hashlib.sha256(repr(formula).encode()).hexdigest()[:16]


def _can_be_spelled(claim: Claim) -> bool:
    with contextlib.suppress(InputError, TypeError, ValueError):
        return not claim.assume and claim_from_json(claim.to_json()).symbols == claim.symbols
    return False


def _stored(proofs: Sequence[Proof]) -> Stored:
    every = {replace(claim, expect=None, why=None, source=None): x for x in proofs for claim in x.claims}
    claims = [claim for claim in every if _can_be_spelled(claim)]
    definitions = [_definition(claim, every[claim]) for claim in claims]
    steps = [step for proof in proofs for step in proof.obligations]
    return Stored(steps, [claim.to_json() for claim in claims], definitions, len(every) - len(claims))


def write_proofs(directory: str | os.PathLike[str], results: Iterable[Result]) -> int:
    """One file for each id that has a proof of claims. The proof of what is now refuted is removed."""
    folder, refuted = Path(directory), set()
    proofs: dict[str, list[Proof]] = {}
    for result in results:
        if result.proof and result.proof.claims:
            proofs.setdefault(result.id, []).append(result.proof)
        elif result.verdict == "refuted":
            refuted.add(one_line(result.id))
    for path in [path for path in folder.glob("*.smt2") if store.name_in(path) in refuted]:
        path.unlink()
    write_files(folder, {name: _stored(parts) for name, parts in proofs.items()})
    return len(proofs)


def write_files(folder: Path, proofs: Mapping[str, Stored]) -> None:
    """Adds or replaces one file per name, and lists the folder's proofs in its index."""
    files = store.proof_files(proofs)
    for name in files:
        if (folder / name).exists() and store.name_in(folder / name) is None:
            raise InputError(f"{folder / name} is no verispmd proof, so it is not overwritten")
    for name, text in files.items():
        write_text(folder / name, text)
    index = folder / store.INDEX
    if not index.exists() or index.read_bytes().startswith(store.INDEX_TITLE.encode()):
        write_text(index, store.index_text(folder))


def foundations() -> dict[str, Stored]:
    """The proofs of the laws and of the primitive lemmas."""
    of_laws = [
        query._replace(title=f"{query.title}. {law.summary}") for law in laws() for query in obligations(law)
    ]
    return {"laws": Stored(of_laws), "primitives": Stored(list(lemma_obligations()))}


class _Rejected(Exception):
    def __init__(self, verdict: Verdict, message: str) -> None:
        super().__init__(message)
        self.verdict = verdict


def _rebuilt(claim: Claim, definition: str) -> Proof:
    """The steps that the claim and its op's definition call for. None is taken from the file."""
    progress()
    result = by_steps(claim)
    proof = result.proof if result else solver.prove(claim)
    if not (result or proof):  # it may need a proof entry by entry, or have a counterexample
        result = solver.decide(claim, conditions=False)
        proof = result.proof
    if proof is None:
        assert result is not None
        raise _Rejected(
            result.verdict, f"its claim {claim_line(claim)} is {result.verdict}: {result.message}"
        )
    if definition != _definition(claim, proof):
        raise _Rejected("refuted", f"the definition of {claim.op} is not the one that it was written for")
    if getattr(registry.definition_of(claim.op), "gradient_of", None):
        from verispmd.verify.derivatives import gradient_remark

        gradient_remark(claim.op, bind_claim(claim).claim)  # it raises unless the op is still that gradient
    return proof


def _recheck_file(path: Path, second_opinion: bool) -> Result:
    try:
        stored = store.read_proof(path)
        if not stored.is_sealed:
            raise _Rejected("refuted", "its claim or its steps were changed after it was written")
        if not stored.steps:
            raise _Rejected("refuted" if stored.claims else "unknown", "the file holds no query")
        pairs = zip(map(claim_from_json, stored.claims), stored.definitions, strict=True)
        rebuilt = [_rebuilt(claim, definition) for claim, definition in pairs]
        result = replay([*stored.steps, *(step for x in rebuilt for step in x.obligations)], second_opinion)
    except _Rejected as error:
        result = Result("", "", error.verdict, str(error))
    except (InputError, Unsupported) as error:
        result = Result("", "", "error", str(error))
    if result.verdict == "proved":
        shown = f", and the goals of {counted(len(stored.claims), 'claim')} were rebuilt and hold"
        shown = shown if stored.claims else "; the file holds no claim, so nothing shows what they are about"
        others = f"; {stored.unspelled} more have conditions, and were only replayed" * bool(stored.unspelled)
        caveats = dict.fromkeys(caveat for proof in rebuilt for caveat in proof.caveats)
        others += "".join(f" ({caveat})" for caveat in caveats)
        is_complete = stored.claims and not stored.unspelled and not caveats
        result = replace(
            result, message=result.message + shown + others, scope="complete" if is_complete else "sampled"
        )
    return replace(result, id=str(path), location=Location(str(path), 1))


def recheck(
    directory: str | os.PathLike[str] | None = None, *, cvc5: bool | None = None, jobs: int | None = None
) -> Iterator[Result]:
    """One result per stored file. cvc5 gives a second opinion if it is installed.

    The default is the folder `proofs` or, where there is none, the laws and lemmas of this release.
    """
    if cvc5 and not has_cvc5():
        raise InputError("cvc5 is not installed; install verispmd's `cvc5` extra")
    if directory is None and not any(DEFAULT_FOLDER.rglob("*.smt2")):
        with tempfile.TemporaryDirectory() as scratch:
            write_files(Path(scratch), foundations())
            for replayed in recheck(scratch, cvc5=cvc5, jobs=jobs):
                yield replace(replayed, id=f"built-in {Path(replayed.id).stem}", location=None)
        return
    place = Path(directory or DEFAULT_FOLDER)
    paths = [place] if place.is_file() else sorted(place.rglob("*.smt2"))
    if not paths:
        raise InputError(f"{place}: {'it holds no .smt2 file' if place.exists() else 'no such folder'}")
    check = functools.partial(_recheck_file, second_opinion=has_cvc5() if cvc5 is None else cvc5)
    outcomes = map_ordered(check, paths, jobs=jobs, trusted=not registry.loaded_targets())
    for path, result in zip(paths, outcomes, strict=True):
        yield (
            Result(str(path), "", "unknown", result.message) if isinstance(result, WorkerFailure) else result
        )
