"""Decides what a rule's answers claim."""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Literal, NamedTuple, TypeVar

from verispmd import solver
from verispmd.core.claim import SPLITS, Claim, TensorArg
from verispmd.core.errors import IllFormed, InputError, Rejected, Unsupported
from verispmd.core.layout import Distribution
from verispmd.core.result import Counterexample, Proof, Reason
from verispmd.core.shards import meets_split
from verispmd.frameworks.adapter import Answer, Framework, Model, Outputs, Subject
from verispmd.frameworks.asking import Child
from verispmd.gpu_check.observation import Observation
from verispmd.run import cache
from verispmd.run.pool import WorkerFailure, progress
from verispmd.semantics.evaluate import TooLarge

T = TypeVar("T")
Status = Literal["all sizes", "sizes asked", "refuted", "unknown"]
Placed = list[tuple[TensorArg, Distribution]]

# With this many answers undecided a rule cannot be proved, so the others are only attacked on the kernel.
_MAX_UNDECIDED = 2
_PROOF_EFFORT, _FAILED_PROOF_EFFORT = 3, 60
_QUERY_CHARACTERS_PER_QUESTION = 300


class Judgement(NamedTuple):
    status: Status  # the first two say how far it is proved
    message: str = ""
    reason: Reason | None = None
    counterexample: Counterexample | None = None  # of the answer's model
    proof: Proof | None = None

    @property
    def proved(self) -> bool:
        return self.status in ("all sizes", "sizes asked")


class Judge:
    def __init__(self, framework: Framework, subject: Subject) -> None:
        self._framework, self._subject = framework, subject
        self.effort = 0  # in questions; it is counted and not timed, so that no verdict depends on load
        self._judged: dict[Answer, Judgement] = {}
        self._proofs: dict[Claim, Proof | None] = {}
        self._narrow: set[str] = set()  # layouts that were proved only at the sizes asked, on some call
        self._undecided: Counter[str] = Counter()

    def __call__(self, answer: Answer, outputs: Outputs) -> Judgement:
        if answer not in self._judged:
            progress(f"deciding {answer.claim.equation}")
            self._judged[answer] = self._judge(answer, outputs)
        return self._judged[answer]

    def _judge(self, answer: Answer, outputs: Outputs) -> Judgement:
        try:
            tensors = list(placed_tensors(answer.claim, outputs))
            claim, _, beyond_solver = self.model(answer)
        except IllFormed as error:
            return Judgement("refuted", str(error), "ill-formed")
        except Unsupported as error:
            return Judgement("unknown", str(error))
        if beyond_solver:
            return self._attacked(claim, tensors, beyond_solver)
        if self._undecided.total() >= _MAX_UNDECIDED:
            return self._attacked(claim, tensors, self._undecided.most_common(1)[0][0])
        general = solver.generalize(claim)
        # A proof that fails takes a hundred times as long as a trial does.
        is_hopeful = general in self._proofs or (
            claim.equation not in self._narrow and (_is_replicated(tensors) or _passes_trials(claim))
        )
        for split in SPLITS if is_hopeful else ():
            if meets(split, tensors, claim) and (proof := self._prove(replace(general, split=split))):
                return Judgement("all sizes", proof=proof)
        result = cache.decide(claim, conditions=False)
        if result.verdict == "refuted":
            return Judgement("refuted", result.message, result.reason, result.counterexample)
        self.effort += _FAILED_PROOF_EFFORT if is_hopeful else _PROOF_EFFORT
        if result.verdict == "proved":
            self._narrow.add(claim.equation)
            return Judgement("sizes asked", proof=result.proof)
        if result.verdict == "error":
            return Judgement("unknown", result.message)
        self._undecided[result.message] += 1
        return self._attacked(claim, tensors, result.message)

    def _attacked(self, claim: Claim, tensors: Placed, why_undecided: str) -> Judgement:
        if not _is_replicated(tensors):
            from verispmd.gpu_check.observe import observe

            self.effort += _PROOF_EFFORT
            seen = self._on_kernel(observe, claim, claim)
            if seen is not None and seen.observed == "mismatch" and seen.counterexample is not None:
                return Judgement("refuted", seen.message, seen.reason, seen.counterexample)
        return Judgement("unknown", why_undecided)

    def _prove(self, general: Claim) -> Proof | None:
        """The quick attempt only, since a thorough one that fails can take longer than a whole rule."""
        if general not in self._proofs:
            prove = functools.partial(solver.prove, general, thorough=False)
            proof = self._proofs[general] = cache.remember(("quick proof", general.key), prove, op=general.op)
            size = sum(len(obligation.smtlib) for obligation in proof.obligations) if proof else 0
            self.effort += _PROOF_EFFORT + size // _QUERY_CHARACTERS_PER_QUESTION
        return self._proofs[general]

    def proves(self, answer: Answer) -> bool:
        """Whether an answer that the rule might have given holds for all sizes, however they are split."""
        try:
            claim, _, beyond_solver = self.model(answer)
            return not beyond_solver and self._prove(solver.generalize(claim)) is not None
        except Unsupported:
            return False

    def model(self, answer: Answer) -> Model:
        return self._framework.model(self._subject, answer)

    def doubt(self, counterexample: Counterexample) -> str | None:
        """Why the real kernel does not bear a counterexample out, or None if it does."""
        from verispmd.gpu_check.observe import replay

        seen = self._on_kernel(replay, counterexample, counterexample.claim)
        if seen is None or seen.observed == "mismatch":
            return None  # a kernel that dies on a shard gives no right answer either
        return "the real kernel gives the right result" if seen.observed == "match" else seen.message

    def _on_kernel(self, run: Callable[..., Observation], what: T, claim: Claim) -> Observation | None:
        """None if the kernel killed its process."""
        kernel = self._framework.kernel(claim)
        if not self._framework.may_crash:
            return run(what, kernel=kernel)
        child: Child[None, Observation] = Child(lambda _: run(what, kernel=kernel))
        try:
            (seen,) = child.map([None])
        finally:
            child.close()
        if isinstance(seen, WorkerFailure) and seen.kind == "raised":
            raise RuntimeError(f"running the kernel {seen.message}")
        return None if isinstance(seen, WorkerFailure) else seen


def _passes_trials(claim: Claim) -> bool:
    """Whatever stands in their way, `decide` meets too, and explains."""
    try:
        return not solver.breaks(claim)
    except (IllFormed, InputError, Rejected, Unsupported, TooLarge):
        return False


def _is_replicated(tensors: Placed) -> bool:
    return all(set(spread.placements) == {"R"} for _, spread in tensors)


def placed_tensors(claim: Claim, outputs: Outputs) -> Iterator[tuple[TensorArg, Distribution]]:
    """The inputs and then the outputs, each with the meaning of its layout. Raises `IllFormed`."""
    if len(claim.outputs) != len(outputs):
        raise IllFormed(f"it gives {len(claim.outputs)} layouts for {len(outputs)} outputs")
    placed = [(f"input {k}", x, x.layout) for k, x in enumerate(claim.inputs)]
    for k, (x, layout) in enumerate(zip(outputs, claim.outputs, strict=True)):
        if x is not None and layout is not None:
            placed.append((f"output {k}", x, layout))
    for name, x, layout in placed:
        try:
            yield x, layout.resolve(len(x.shape), len(claim.mesh))
        except IllFormed as error:
            raise IllFormed(f"the layout {layout} of {name} is ill-formed: {error}") from None


def meets(split: str, tensors: Placed, claim: Claim) -> bool:
    """Whether all shards of a claim without symbols are `nonempty`, or `even`."""
    mesh = [n for n in claim.mesh if isinstance(n, int)]
    dims = (pair for x, spread in tensors for pair in zip(x.shape, spread.cuts, strict=True))
    return all(isinstance(size, int) and meets_split(size, cuts, mesh, split) for size, cuts in dims)
