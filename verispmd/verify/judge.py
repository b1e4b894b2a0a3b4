"""Decides what a rule's answers claim."""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Literal, NamedTuple, TypeVar

from verispmd import solver
from verispmd.calls.patterns import CallPattern
from verispmd.core.claim import SPLITS, Claim, Outputs, Placed, placed_tensors
from verispmd.core.errors import IllFormed, InputError, Rejected, Unsupported
from verispmd.core.result import Counterexample, Proof, Reason
from verispmd.core.splits import meets, split_that_applies
from verispmd.gpu_check.observation import Observation
from verispmd.rules.answers import layouts_of
from verispmd.run import cache
from verispmd.run.pool import WorkerFailure, progress
from verispmd.semantics.evaluate import TooLarge
from verispmd.verify.adapter import Adapter, Answer, Model, Subject
from verispmd.verify.asking import Child
from verispmd.verify.pattern_proofs import PatternProofs

T = TypeVar("T")
Status = Literal["all sizes", "sizes asked", "tried", "refuted", "unknown"]

# How far an answer is taken: to a proof, to a refutation that is expected, or through a few trials.
Goal = Literal["prove", "refute", "try"]

# With this many answers undecided a rule cannot be proved, so the others are only attacked on the kernel.
_MAX_UNDECIDED = 2
_PROOF_EFFORT, _FAILED_PROOF_EFFORT = 3, 60
_TRIAL_EFFORT = 6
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
    def __init__(self, adapter: Adapter, subject: Subject, keep_proofs: bool) -> None:
        self._adapter, self._subject = adapter, subject
        self.patterns = PatternProofs(subject.split, keep_proofs)
        self.effort = 0  # in questions; it is counted and not timed, so that no verdict depends on load
        self._judged: dict[Answer, Judgement] = {}
        self._proofs: dict[Claim, Proof | None] = {}
        self._narrow: set[str] = set()  # layouts that were proved only at the sizes asked, on some call
        self._undecided: Counter[str] = Counter()

    def __call__(
        self, answer: Answer, outputs: Outputs, goal: Goal = "prove", pattern: CallPattern | None = None
    ) -> Judgement:
        """`pattern` is the listed call that the answer's is an instance of."""
        known = self._judged.get(answer)
        if known is None or (known.status == "tried" and goal != "try"):
            progress(f"deciding {answer.claim.equation}")
            known = self._judged[answer] = self._judge(answer, outputs, goal, pattern)
        return known

    def _judge(self, answer: Answer, outputs: Outputs, goal: Goal, pattern: CallPattern | None) -> Judgement:
        if len(answer.claim.outputs) != len(outputs):
            wrong_count = f"it gives {len(answer.claim.outputs)} layouts for {len(outputs)} outputs"
            return Judgement("refuted", wrong_count, "ill-formed")
        try:
            tensors = placed_tensors(answer.claim, outputs)
            claim, _, beyond_solver = self.model(answer)
        except IllFormed as error:
            return Judgement("refuted", str(error), "ill-formed")
        except Unsupported as error:
            return Judgement("unknown", str(error))
        split = split_that_applies(self._subject.split, tensors, len(answer.claim.inputs), claim.mesh)
        if split is None:
            return Judgement("tried")
        claim = claim if split == self._subject.split else replace(claim, split=split)
        if beyond_solver:
            return self._attacked(claim, tensors, beyond_solver)
        if pattern is not None and claim is answer.claim and self._holds_of(pattern, claim):
            return Judgement("all sizes")
        if goal == "try" and (_is_replicated(tensors) or self._survives(claim)):
            return Judgement("tried")
        if goal != "prove":
            result = cache.decide(claim, conditions=False)
            if result.verdict == "refuted":
                return Judgement("refuted", result.message, result.reason, result.counterexample)
            return Judgement("tried")
        return self._proved_or_broken(claim, tensors)

    def _holds_of(self, pattern: CallPattern, claim: Claim) -> bool:
        before = self.patterns.count.claims
        holds = claim.localize == pattern.claim.localize and self.patterns.always_holds(
            pattern, layouts_of(claim), len(claim.mesh)
        )
        self.effort += _PROOF_EFFORT * (self.patterns.count.claims - before)
        return holds

    def _survives(self, claim: Claim) -> bool:
        self.effort += _TRIAL_EFFORT
        return _passes_trials(claim)

    def _proved_or_broken(self, claim: Claim, tensors: Placed) -> Judgement:
        if self._undecided.total() >= _MAX_UNDECIDED:
            return self._attacked(claim, tensors, self._undecided.most_common(1)[0][0])
        general = solver.generalize(claim)
        # A proof that fails takes a hundred times as long as a trial does.
        is_hopeful = general in self._proofs or (
            claim.equation not in self._narrow and (_is_replicated(tensors) or _passes_trials(claim))
        )
        for split in SPLITS if is_hopeful else ():
            if meets(split, tensors, claim.mesh) and (proof := self._prove(replace(general, split=split))):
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
        if self._adapter.has_kernels and not _is_replicated(tensors):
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
        return self._adapter.model(self._subject, answer)

    def doubt(self, counterexample: Counterexample) -> str | None:
        """Why the real kernel does not bear a counterexample out, or None if it does."""
        from verispmd.gpu_check.observe import replay

        seen = self._on_kernel(replay, counterexample, counterexample.claim)
        if seen is None or seen.observed == "mismatch":
            return None  # a kernel that dies on a shard gives no right answer either
        if seen.observed != "match":
            return seen.message
        is_coarse = any("float8" in str(x) for x in counterexample.claim.values)
        return "the real kernel gives the right result" + ", as far as float8 can tell" * is_coarse

    def _on_kernel(self, run: Callable[..., Observation], what: T, claim: Claim) -> Observation | None:
        """None if the kernel killed its process."""
        kernel = self._adapter.kernel(claim)
        if not self._adapter.may_crash:
            return run(what, kernel=kernel)
        child: Child[None, Observation] = Child(lambda _: run(what, kernel=kernel))
        try:
            (seen,) = child.map([None])
        finally:
            child.close()
        if isinstance(seen, WorkerFailure) and seen.kind == "raised":
            return Observation("skipped", f"running the kernel {seen.message}")
        return None if isinstance(seen, WorkerFailure) else seen


def _passes_trials(claim: Claim) -> bool:
    """Whatever stands in their way, `decide` meets too, and explains."""
    try:
        return not solver.breaks(claim)
    except (IllFormed, InputError, Rejected, Unsupported, TooLarge):
        return False


def _is_replicated(tensors: Placed) -> bool:
    return all(set(spread.placements) == {"R"} for _, spread in tensors)
