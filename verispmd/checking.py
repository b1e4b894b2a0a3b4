"""Decides claims, in the order in which they come."""

from __future__ import annotations

import functools
import importlib.util
import itertools
from collections.abc import Iterable, Iterator
from dataclasses import replace

from verispmd.core.claim import Claim
from verispmd.core.errors import IllFormed, InputError, Unsupported
from verispmd.core.result import Result
from verispmd.core.terms import Term
from verispmd.formats.claim_files import Entry
from verispmd.run import cache
from verispmd.run.pool import WorkerFailure, in_child, map_ordered
from verispmd.semantics import registry
from verispmd.semantics.kernels.unchecked import trusts_shapes

# The solver stops at its own limits, which do not depend on the clock. This one is for an op that loops.
CLAIM_TIMEOUT = 300


def check_entries(
    entries: Iterable[Entry | Result], *, jobs: int | None = None, scheduler: str | None = None
) -> Iterator[Result]:
    registry.renew()
    work, asked = itertools.tee(entries)
    outcomes = map_ordered(
        _decide,
        work,
        jobs=jobs,
        scheduler=scheduler,
        timeout=CLAIM_TIMEOUT,
        trusted=not registry.loaded_targets(),
    )
    for outcome, entry in zip(outcomes, asked, strict=True):
        if isinstance(entry, Result):
            yield entry
        else:
            yield _placed(
                _undecided(entry, outcome) if isinstance(outcome, WorkerFailure) else outcome, entry
            )


def _decide(entry: Entry | Result) -> Result:
    if isinstance(entry, Result):
        return entry
    if (result := by_steps(entry.claim)) is None:
        result = cache.decide(entry.claim)
        if result.verdict == "unknown" or (result.reason == "kernel" and trusts_shapes(result.op)):
            result = _on_real_kernel(result)
    if result.verdict == "refuted" and result.claim and result.op.startswith("paddle."):
        result = replace(result, message=result.message + _swap_remark(result.claim))
    if result.verdict == "proved" and (tied := _sizes_of_the_mesh(entry.claim)):
        result = replace(result, message=f"{result.message}; the dim {tied[0]} has the size of a mesh axis")
    if getattr(registry.definition_of(result.op), "gradient_of", None):
        from verispmd.verify.derivatives import gradient_remark

        try:
            return replace(result, message=result.message + gradient_remark(result.op, result.claim))
        except (InputError, Unsupported) as error:
            return Result(result.id, result.op, "error", str(error), result.claim, expect=result.expect)
    return result


def _sizes_of_the_mesh(claim: Claim) -> list[Term]:
    """Whoever calls a dim `p` may not know that a line's mesh axis has that name too."""
    return [size for x in claim.inputs for size in x.shape if isinstance(size, Term) and size in claim.mesh]


def by_steps(claim: Claim) -> Result | None:
    """The verdict, if the op is torch code that is too long for one term."""
    if not registry.may_be_torch_op(claim.op):
        return None
    from verispmd.programs.long_ops import decide_if_long

    return decide_if_long(claim)


def _on_real_kernel(result: Result) -> Result:
    """It may refute what the definition leaves open, and has the last word where it checks nothing."""
    if result.claim is None or result.claim.assume or importlib.util.find_spec("torch") is None:
        return result
    from verispmd.gpu_check.attack import attack

    seen = in_child(functools.partial(attack, result.claim, result.counterexample))
    if isinstance(seen, WorkerFailure) or seen.observed == "skipped":
        return result
    if seen.observed == "match":
        found = "the real kernel gave the right result on every input tried"
        message = f"{result.message}; {found}"
        return replace(
            result, verdict="unknown", message=message, reason=None, counterexample=None, holds_if=None
        )
    if seen.reason != "ill-formed" and (example := seen.counterexample or result.counterexample) is not None:
        message = f"on the real kernel, {seen.message}"
        return replace(result, verdict="refuted", message=message, reason=seen.reason, counterexample=example)
    return result


def _swap_remark(claim: Claim) -> str:
    from verispmd.frameworks.paddle.swaps import require_own_kernel

    try:
        require_own_kernel(claim, eager=False)
    except Unsupported as swap:
        return f" (this is the op's own kernel, which Paddle may not run here: {swap})"
    except IllFormed:
        pass
    return ""


def _undecided(entry: Entry, failure: WorkerFailure) -> Result:
    claim, message = entry.claim, f"the process that was deciding it {failure.message}"
    return Result(claim.id or "", claim.op, "unknown", message, claim, expect=claim.expect)


def _placed(result: Result, entry: Entry) -> Result:
    if result.verdict == "error" and entry.location:
        result = replace(result, message=f"{entry.location}: {result.message}")
    return replace(result, location=entry.location)
