"""Decides what a rule's answers claim."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Literal, NamedTuple, TypeVar

from verispmd import solver
from verispmd.core.claim import SPLITS, Claim, TensorArg
from verispmd.core.errors import IllFormed, Unsupported
from verispmd.core.layout import Distribution
from verispmd.core.result import Counterexample, Proof, Reason
from verispmd.core.shards import meets_split
from verispmd.frameworks.adapter import Answer, Framework, Model, Outputs, Subject
from verispmd.frameworks.asking import Child
from verispmd.gpu_check.observe import Observation, observe, replay
from verispmd.run import cache
from verispmd.run.pool import WorkerFailure, progress

T = TypeVar("T")
Status = Literal["all sizes", "sizes asked", "refuted", "unknown"]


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
        self._judged: dict[Answer, Judgement] = {}
        self._proofs: dict[Claim, Proof | None] = {}

    def __call__(self, answer: Answer, outputs: Outputs) -> Judgement:
        if answer not in self._judged:
            progress(f"deciding {answer.claim.equation}")
            self._judged[answer] = self._judge(answer, outputs)
        return self._judged[answer]

    def _judge(self, answer: Answer, outputs: Outputs) -> Judgement:
        try:
            tensors = list(placed_tensors(answer.claim, outputs))
            claim = self._framework.model(self._subject, answer).claim
        except IllFormed as error:
            return Judgement("refuted", str(error), "ill-formed")
        except Unsupported as error:
            return Judgement("unknown", str(error))
        general = solver.generalize(claim)
        if proof := self._prove(general):
            return Judgement("all sizes", proof=proof)
        result = cache.decide(claim, conditions=False)
        if result.verdict == "refuted":
            return Judgement("refuted", result.message, result.reason, result.counterexample)
        for split in SPLITS[1:]:
            if meets(split, tensors, claim) and (proof := self._prove(replace(general, split=split))):
                return Judgement("all sizes", proof=proof)
        if result.verdict == "proved":
            return Judgement("sizes asked", proof=result.proof)
        if result.verdict == "unknown" and any(set(spread.placements) != {"R"} for _, spread in tensors):
            seen = self._on_kernel(observe, claim, claim)
            if seen is not None and seen.observed == "mismatch" and seen.counterexample is not None:
                return Judgement("refuted", seen.message, seen.reason, seen.counterexample)
        return Judgement("unknown", result.message)

    def _prove(self, claim: Claim) -> Proof | None:
        if claim not in self._proofs:
            self._proofs[claim] = cache.prove(claim)
        return self._proofs[claim]

    def proves(self, answer: Answer) -> bool:
        """Whether an answer that the rule might have given holds for all sizes. It seeks no refutation."""
        try:
            return self._prove(solver.generalize(self.model(answer).claim)) is not None
        except Unsupported:
            return False

    def model(self, answer: Answer) -> Model:
        return self._framework.model(self._subject, answer)

    def doubt(self, counterexample: Counterexample) -> str | None:
        """Why the real kernel does not bear a counterexample out, or None if it does."""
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


def meets(split: str, tensors: list[tuple[TensorArg, Distribution]], claim: Claim) -> bool:
    """Whether all shards of a claim without symbols are `nonempty`, or `even`."""
    mesh = [n for n in claim.mesh if isinstance(n, int)]
    dims = (pair for x, spread in tensors for pair in zip(x.shape, spread.cuts, strict=True))
    return all(isinstance(size, int) and meets_split(size, cuts, mesh, split) for size, cuts in dims)
