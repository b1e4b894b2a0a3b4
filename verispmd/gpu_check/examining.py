"""Chooses what to run for a verdict: the counterexample, the claim, or a rule's strategies."""

from __future__ import annotations

from dataclasses import replace

from verispmd.gpu_check.fabric import VirtualMesh
from verispmd.gpu_check.jobs import Job
from verispmd.gpu_check.kernels import Function
from verispmd.gpu_check.observation import Observation
from verispmd.gpu_check.observe import observe, replay, worst_match
from verispmd.gpu_check.paddle import paddle_kernel
from verispmd.gpu_check.settings import Settings
from verispmd.run.pool import progress

_ROUNDS_WITHOUT_PROOF = 4
_REALISTIC_STRATEGIES = 3


def examine(job: Job, settings: Settings, fabric: VirtualMesh, kernel: Function | None = None) -> Observation:
    result = job.result
    if result.verdict == "error":
        return Observation("skipped", "there is nothing to run")
    if result.reason in ("raises", "crashes"):
        return Observation("skipped", "the rule gives no layouts to run")
    if result.counterexample is not None:
        seen = replay(result.counterexample, settings, kernel, fabric)
        if seen.observed != "skipped":
            return seen
        # The solver's inputs are of no use to this kernel, but its sizes may be.
        found = observe(result.counterexample.claim, settings, kernel, fabric, _ROUNDS_WITHOUT_PROOF)
        note = f"the counterexample could not be replayed, so inputs were drawn: {seen.message}"
        return found if found.observed == "skipped" else replace(found, notes=(note, *found.notes))
    if job.strategies:
        return _examine_strategies(job, settings, fabric, kernel)
    if result.claim is None:
        return Observation("skipped", "there is no claim to run")
    rounds = 1 if result.verdict == "proved" else _ROUNDS_WITHOUT_PROOF
    return observe(result.claim, settings, kernel, fabric, rounds)


def _examine_strategies(
    job: Job, settings: Settings, fabric: VirtualMesh, kernel: Function | None
) -> Observation:
    matches, skipped = [], []
    for number, claim in enumerate(job.strategies):
        progress()
        realistic = settings.realistic and number < _REALISTIC_STRATEGIES
        seen = observe(claim, replace(settings, realistic=realistic), kernel, fabric)
        if seen.observed == "mismatch":
            return replace(seen, message=f"for {claim.equation}, {seen.message}")
        if seen.observed == "match":
            matches.append(replace(seen, message=f"for {claim.equation}, {seen.message}"))
        else:
            skipped.append(seen)
    if not matches:
        return skipped[0]
    notes = [note for seen in matches for note in seen.notes]
    if skipped:
        notes.append(f"{len(skipped)} strategies were skipped, the first because {skipped[0].message}")
    worst = worst_match(matches)
    total = len(job.strategies) + job.unsampled
    message = (
        worst.message if worst.hazard else f"{len(matches)} of its {total} strategies were run, and match"
    )
    return replace(worst, message=message, notes=tuple(dict.fromkeys(notes)))


def examine_on_paddle(job: Job, seed: int) -> Observation:
    return examine(job, Settings(seed=seed), VirtualMesh("cpu"), paddle_kernel(job.result.op))


def with_paddle(equivalent: Observation, own: Observation) -> Observation:
    """A mismatch on either the torch equivalent or Paddle's own kernel counts."""
    if own.observed == "skipped":
        return replace(
            equivalent, notes=(*equivalent.notes, f"not run on Paddle's own kernel: {own.message}")
        )
    if own.observed == equivalent.observed:
        return replace(equivalent, message=f"{equivalent.message}; likewise on Paddle's own kernel")
    if equivalent.observed == "mismatch" or equivalent.failed:
        return replace(equivalent, notes=(*equivalent.notes, f"on Paddle's own kernel, {own.message}"))
    note = f"on its torch equivalent: {equivalent.message}"
    return replace(own, message=f"on Paddle's own kernel, {own.message}", notes=(*own.notes, note))
