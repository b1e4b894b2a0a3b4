"""A claim without symbols, traced for the whole tensors and for each device's shards."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from verispmd.core import shards
from verispmd.core.claim import Claim, input_distributions
from verispmd.core.errors import IllFormed, InputError, Rejected
from verispmd.core.layout import Distribution, Layout
from verispmd.core.shards import Device
from verispmd.core.splits import meets_split
from verispmd.semantics.call import Call
from verispmd.semantics.concrete import concrete_shape
from verispmd.semantics.op import Op, Traced, placeholder

Shape = tuple[int, ...]

# Past these, a claim is decided without allocating its tensors.
MAX_ELEMENTS = 10_000
_MAX_DEVICES = 4096
_MAX_HELD = 1_000_000


class Fault(NamedTuple):
    """What went wrong in a run."""

    reason: Any  # a `Reason`
    message: str
    device: Device | None = None
    output: int | None = None


@lru_cache(maxsize=1024)
def trace_whole(op: Op, bare: Claim) -> Traced:
    return Call(op, bare).trace()


@lru_cache(maxsize=4096)
def _trace_local(op: Op, bare: Claim, inputs: tuple[Shape, ...], outputs: Any) -> Traced | str:
    tensors = [placeholder(k, shape, bare.inputs[k].dtype) for k, shape in enumerate(inputs)]
    try:
        return op.trace(Call(op, bare).local_arguments(tensors, outputs))
    except Rejected as error:
        return str(error)


def _resolved(layout: Layout, rank: int, axes: int, whose: str) -> Distribution:
    try:
        return layout.resolve(rank, axes)
    except IllFormed as error:
        raise IllFormed(f"the layout {layout} of {whose} is ill-formed: {error}") from None


class Instance:
    """Raises `Rejected` if the unsharded op does, `InputError`, `IllFormed` or `Unsupported`."""

    def __init__(self, call: Call, with_outputs: bool = True) -> None:
        self.call, claim = call, call.claim
        self.mesh: tuple[Any, ...] = claim.mesh
        self.bare = claim.without_layouts()
        self.whole = trace_whole(call.op, self.bare)
        self.input_shapes: list[Any] = [x.shape for x in claim.inputs]
        self.output_shapes = [None if y is None else concrete_shape(y) for y in self.whole.outputs]
        if with_outputs:
            self._check_output_count()
        self.inputs = input_distributions(claim)
        self.outputs: list[Distribution | None] = [None] * len(self.output_shapes)
        for k, (shape, layout) in enumerate(zip(self.output_shapes, claim.outputs, strict=False)):
            if with_outputs and shape is not None and layout is not None:
                self.outputs[k] = _resolved(layout, len(shape), len(self.mesh), f"output {k}")

    def _check_output_count(self) -> None:
        claim = self.call.claim
        if len(claim.outputs) != len(self.output_shapes):
            count = len(self.output_shapes)
            raise InputError(
                f"{claim.op} has {count} output{'s' * (count != 1)}, and the claim lists {len(claim.outputs)}"
            )
        for k, (shape, layout) in enumerate(zip(self.output_shapes, claim.outputs, strict=True)):
            if shape is not None and layout is None:
                raise InputError(f"output {k} of {claim.op} is present, so it needs a layout instead of null")

    @property
    def tensors(self) -> list[tuple[Shape, Distribution]]:
        pairs = zip((*self.input_shapes, *self.output_shapes), (*self.inputs, *self.outputs), strict=True)
        return [(shape, layout) for shape, layout in pairs if shape is not None and layout is not None]

    def meets_split(self) -> bool:
        split = self.call.claim.split
        dims = (dim for shape, layout in self.tensors for dim in zip(shape, layout.cuts, strict=True))
        return split == "any" or all(meets_split(n, cuts, self.mesh, split) for n, cuts in dims)

    @cached_property
    def largest(self) -> int:
        """The number of entries of the largest tensor, with an empty dim counted as 1."""
        shapes = (shape for shape in (*self.input_shapes, *self.output_shapes) if shape is not None)
        return max((math.prod(max(n, 1) for n in shape) for shape in shapes), default=1)

    @property
    def is_large(self) -> bool:
        count = math.prod(self.mesh)
        return self.largest > MAX_ELEMENTS or count > _MAX_DEVICES or self.largest * count > _MAX_HELD

    @cached_property
    def devices(self) -> list[Device]:
        return list(shards.devices(self.mesh))

    def _local_shapes(
        self, shapes: Sequence[Any], layouts: Sequence[Distribution | None], device: Device
    ) -> Any:
        pairs = zip(shapes, layouts, strict=True)
        return tuple(
            layout and shards.local_shape(shape, layout, self.mesh, device) for shape, layout in pairs
        )

    def local_output_shapes(self, device: Device) -> tuple[Shape | None, ...]:
        """The shapes that the output layouts give this device."""
        return tuple(self._local_shapes(self.output_shapes, self.outputs, device))

    def local(self, device: Device) -> Traced | str:
        """The device's own call, or the message with which its kernel raises."""
        inputs = self._local_shapes(self.input_shapes, self.inputs, device)
        outputs = self.local_output_shapes(device) if self.call.op.shape_of else ()
        return _trace_local(self.call.op, self.bare, inputs, outputs)

    def structural_fault(self, devices: Sequence[Device]) -> Fault | None:
        """A fault that shows whatever the values are: a kernel that raises, or a wrong shape."""
        for device in devices:
            local = self.local(device)
            if isinstance(local, str):
                return Fault("kernel", f"the kernel raises on {name_of(device)}: {local}", device)
            if len(local.outputs) != len(self.outputs):
                counts = f"{len(local.outputs)} outputs instead of {len(self.outputs)}"
                return Fault("shape", f"{name_of(device)} gives {counts}", device)
            for k, (y, wanted) in enumerate(
                zip(local.outputs, self.local_output_shapes(device), strict=True)
            ):
                if wanted is not None and (y is None or y.shape != wanted):
                    got = "nothing" if y is None else f"shape {list(y.shape)}"
                    layout = self.call.claim.outputs[k]
                    message = (
                        f"{name_of(device)} gives {got} for output {k}, where {layout} means {list(wanted)}"
                    )
                    return Fault("shape", message, device, k)
        return None


def name_of(device: Device) -> str:
    return f"device {device[0] if len(device) == 1 else device}"
