"""Looks for a counterexample on the real kernel, where the op's definition cannot settle a claim."""

from __future__ import annotations

from verispmd.core.claim import Claim
from verispmd.core.result import Counterexample
from verispmd.gpu_check.kernels import reckless
from verispmd.gpu_check.observation import Observation
from verispmd.gpu_check.observe import observe, replay
from verispmd.gpu_check.paddle import paddle_kernel
from verispmd.run.pool import progress
from verispmd.semantics.kernels import paddle_kernels

_ROUNDS, _SECONDS = 2, 60


def attack(claim: Claim, suspected: Counterexample | None) -> Observation:
    """The kernel may crash or hang, so call this in a child process."""
    progress("running the kernel", _SECONDS)
    kernel = (
        paddle_kernel(claim.op) if claim.op.startswith("paddle.") and paddle_kernels.installed() else None
    )
    if suspected is None:
        return observe(claim, kernel=kernel, rounds=_ROUNDS)
    with reckless():
        seen = replay(suspected, kernel=kernel)
        return seen if seen.observed == "mismatch" else observe(claim, kernel=kernel, rounds=_ROUNDS)
