"""The ATen kernels that do not check the shapes which they are given."""

from __future__ import annotations

import functools
import re

_TRUSTS_SHAPES = re.compile(
    r"aten\..*(batch_norm|flash_attention|softmax_backward|binary_cross_entropy(_backward)?\."
    r"|weight_norm_interface|reshape_alias|chunk_cat"
    r"|(norm|pad.d|pool.d|indices|unfold|convolution|loss2d|nll_loss|huber_loss|embedding(_dense)?)_backward)"
)
_RAISES = "the kernel raises on"


@functools.cache
def trusts_shapes(op: str) -> bool:
    """PyTorch alone calls these, so they read past the end of a tensor that is too short."""
    return bool(_TRUSTS_SHAPES.match(op))


def as_observed(op: str, fault: str) -> str:
    """The definition rejects such a call, but the kernel may go on."""
    return fault.replace(_RAISES, "the kernel's precondition fails on") if trusts_shapes(op) else fault
