"""A claim bound to its op."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from verispmd.core.claim import Claim, Outputs, TensorArg, amended
from verispmd.core.errors import Rejected
from verispmd.core.layout import replicated
from verispmd.core.terms import FALSE
from verispmd.semantics import recording
from verispmd.semantics.lookup import find_op
from verispmd.semantics.op import Arguments, Op, Shapes, Traced, placeholders, with_tensors
from verispmd.semantics.tensor import Tensor


class Call(NamedTuple):
    op: Op
    claim: Claim  # with the op's full name, and arguments as the op accepted them

    @property
    def arguments(self) -> Arguments:
        names = (parameter.name for parameter in self.op.parameters if not parameter.keyword_only)
        return dict(zip(names, self.claim.args, strict=False)) | dict(self.claim.kwargs)

    def with_arguments(self, changed: Arguments) -> Call:
        """The call with other values for some of the arguments that it has."""
        values, count = list((self.arguments | changed).items()), len(self.claim.args)
        args = tuple(value for _, value in values[:count])
        return Call(self.op, amended(self.claim, args=args, kwargs=tuple(values[count:])))

    def trace(self, inputs: Sequence[Tensor] | None = None) -> Traced:
        """The unsharded op. With symbolic sizes it may branch, so run it under `explore`."""
        tensors = placeholders(self.claim.inputs) if inputs is None else inputs
        return self.op.trace(with_tensors(self.arguments, tensors))

    def local_arguments(self, inputs: Sequence[Tensor], output_shapes: Shapes) -> Arguments:
        """What a device calls the kernel with, given its inputs and the shapes its outputs should have."""
        arguments = with_tensors(self.arguments, inputs)
        return self.op.localized(arguments, output_shapes) if self.claim.localize else arguments


def bind_claim(claim: Claim, op: Op | None = None) -> Call:
    """Raises `InputError` for a wrong name or arguments, and `Unsupported` for an op without semantics."""
    op = op or find_op(claim.op, claim.args, claim.kwargs)
    accepted = list(op.bind(claim.args, claim.kwargs).items())
    count = len(claim.args)
    args = tuple(value for _, value in accepted[:count])
    return Call(op, amended(claim, op=op.name, args=args, kwargs=tuple(accepted[count:])))


def output_tensors(call: Claim, op: Op | None = None) -> Outputs:
    """The outputs of a call without symbols. Raises `Rejected` if its sizes are not legal."""
    token = recording.shapes_only.set(True)
    try:
        traced = bind_claim(call, op).trace()
    finally:
        recording.shapes_only.reset(token)
    if any(requirement.condition is FALSE for requirement in traced.requirements):
        raise Rejected("the op does not take these sizes")
    whole = replicated(len(call.mesh))
    return tuple(
        None if y is None else TensorArg(tuple(map(int, y.shape)), whole, y.dtype) for y in traced.outputs
    )
