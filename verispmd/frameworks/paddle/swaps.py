"""Where Paddle does not run the op's own kernel on each shard, or has no result that a claim could state."""

from __future__ import annotations

from verispmd.core.claim import Claim
from verispmd.core.errors import Unsupported
from verispmd.semantics.call import bind_claim
from verispmd.semantics.kernels.paddle_kernels import LEGACY_NAMES, import_paddle

_RANDOM = ("bernoulli", "poisson", "fused_dropout_add")
_SHAPED_BY_VALUES = ("nonzero", "unique")
_PER_DEVICE = ("c_softmax_with_cross_entropy", "c_softmax_with_multi_label_cross_entropy")


def why_unmodelled(op: str) -> str:
    """For an op without a definition."""
    name = op.removesuffix("_grad")
    if name in _RANDOM:
        return "the op is random"
    if name in _SHAPED_BY_VALUES:
        return "the shape of its result depends on the values"
    if name in _PER_DEVICE:
        return "its kernel communicates, and takes other attributes on each device"
    if op not in import_paddle().base.core._get_registered_phi_kernels():
        return "this build has no kernel of that name"
    return "the op has no semantics"


def _is_split(claim: Claim, position: int, dim: int) -> bool:
    x = claim.inputs[position]
    return bool(x.layout.resolve(len(x.shape), len(claim.mesh)).cuts[dim])


def require_own_kernel(claim: Claim, eager: bool) -> None:
    """Raises `Unsupported` for a layout that Paddle serves with another kernel. Eager mode never does."""
    name = claim.op.removeprefix("paddle.")
    name = LEGACY_NAMES.get(name, name)
    if name == "c_embedding" and _is_split(claim, 0, 0):
        raise Unsupported("with the vocabulary split, each device gets its own start_index")
    if name.startswith("moe_combine") and _is_split(claim, 0, 0):
        raise Unsupported("with the tokens split, each device's scatter_index counts from its own first row")
    if eager:
        return
    if name == "embedding" and _is_split(claim, 1, 0):
        raise Unsupported("with the vocabulary split, a static pass swaps in the kernel c_embedding")
    if name == "cross_entropy_with_softmax" and _is_split(
        claim, 0, bind_claim(claim).arguments.get("axis", -1)
    ):
        raise Unsupported(
            "with the classes split, a static pass swaps in the kernel c_softmax_with_cross_entropy"
        )
