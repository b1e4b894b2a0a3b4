"""What is special about the way in which a question's tensors are split."""

from __future__ import annotations

from verispmd.core.claim import Claim
from verispmd.core.dtypes import KINDS
from verispmd.frameworks.paddle.autograd import forward_call, known_sizes, outputs_of


def _sharded_dims(question: Claim) -> list[tuple[int, int]]:
    """The size of each, and the number of devices that share it."""
    outputs = zip(outputs_of(question.without_layouts()), question.outputs, strict=False)
    mesh = known_sizes(question.mesh)
    return [
        (size, mesh[axis])
        for x, layout in [*((x, x.layout) for x in question.inputs), *outputs]
        if x and layout
        for size, axis in zip(known_sizes(x.shape), layout.dims_mapping or (), strict=True)
        if isinstance(axis, int) and axis >= 0
    ]


def can_be_split(question: Claim) -> bool:
    """Paddle gives all devices but the last a full chunk, and raises if that is more than there is."""
    return all(-(-size // devices) * (devices - 1) <= size for size, devices in _sharded_dims(question))


def shards_a_unit_dim(question: Claim) -> bool:
    return any(size == 1 for size, _ in _sharded_dims(question))


def gradient_changes_dims(question: Claim, answer: Claim) -> bool:
    """Autograd moves a gradient to its input's layout. From one dim to another, the CPU build cannot."""
    if (forward := forward_call(question)) is None:
        return False
    inputs = [x for x in forward.claim.inputs if KINDS[x.dtype] == "float"]
    for x, grad in zip(inputs, filter(None, answer.outputs), strict=False):
        before, after = x.layout.dims_mapping or (), grad.dims_mapping or ()
        if any(axis != -1 and axis in after and after.index(axis) != dim for dim, axis in enumerate(before)):
            return True
    return False
