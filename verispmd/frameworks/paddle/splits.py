"""What is special about the way in which a question's tensors are split."""

from __future__ import annotations

from verispmd.core.claim import Claim, known_sizes
from verispmd.core.dtypes import KINDS
from verispmd.core.layout import Layout
from verispmd.core.splits import meets_split
from verispmd.frameworks.paddle.autograd import forward_call, outputs_of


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


def replicated(question: Claim) -> Claim:
    def whole(layout: Layout) -> Layout:
        return Layout(dims_mapping=[-1] * len(layout.dims_mapping or ()))

    outputs = [layout and whole(layout) for layout in question.outputs]
    return question.with_layouts([whole(x.layout) for x in question.inputs], outputs)


def gradient_changes_shards(question: Claim, answer: Claim) -> bool:
    """Autograd moves a gradient to its input's layout. From one split to another, the CPU build cannot."""
    if (forward := forward_call(question)) is None:
        return False
    inputs = [x for x in forward.claim.inputs if KINDS[x.dtype] == "float"]
    pairs = zip(inputs, filter(None, answer.outputs), strict=False)
    return any(_cuts(x.layout) - _cuts(grad) and _cuts(grad) - _cuts(x.layout) for x, grad in pairs)


def _cuts(layout: Layout) -> set[tuple[int, object]]:
    return {(dim, axis) for dim, axis in enumerate(layout.dims_mapping or ()) if axis != -1}


def can_run_on_cpus(question: Claim, answer: Claim) -> bool:
    """The CPU build also fails to gather a tensor that leaves a device with nothing."""
    mesh = known_sizes(question.mesh)
    for x, moved in zip(question.inputs, answer.inputs, strict=True):
        sizes, cuts = known_sizes(x.shape), x.layout.resolve(len(x.shape), len(mesh)).cuts
        gathered = (dim for dim, _ in _cuts(x.layout) - _cuts(moved.layout))
        if not all(meets_split(sizes[dim], cuts[dim], mesh, "nonempty") for dim in gathered):
            return False
    return not gradient_changes_shards(question, answer)
