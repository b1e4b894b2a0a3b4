"""The forward call behind the call of a gradient op, and the other way round."""

from __future__ import annotations

import functools
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from verispmd.core.claim import Claim, Outputs, TensorArg, known_sizes, map_leaves
from verispmd.core.layout import UNPLACED, Layout
from verispmd.frameworks.paddle import dropout
from verispmd.semantics import gradients
from verispmd.semantics.call import output_tensors
from verispmd.semantics.kernels.paddle_kernels import GPU_ONLY, run_kernel
from verispmd.semantics.lookup import find_op
from verispmd.semantics.op import Op
from verispmd.semantics.parameters import NO_DEFAULT, Parameter
from verispmd.semantics.registry import overloads


@functools.lru_cache(maxsize=256)
def outputs_of(call: Claim) -> Outputs:
    """Of a legal call without layouts: from the op's definition, or else from its kernel."""
    if overloads(call.op):
        return output_tensors(call)
    if call.op == dropout.OP:
        return dropout.outputs(call) or ()
    args = map_leaves(call.args, _filled)
    return tuple(
        None if x is None else TensorArg(x.shape, UNPLACED, x.dtype.name) for x in run_kernel(call.op, args)
    )


def _filled(value: Any) -> Any:
    if not isinstance(value, TensorArg):
        return value
    return np.full(known_sizes(value.shape), value.range[0] if value.range else 1, value.dtype)


class ForwardCall(NamedTuple):
    claim: Claim
    saved: dict[int, Any]  # by number, its outputs as the gradient op was given them
    out_grad: Any
    output: int  # the one that `out_grad` is the gradient of


def _named(op: Op, call: Claim) -> dict[str, Any]:
    given = dict(zip((p.name for p in op.parameters), call.args, strict=False)) | dict(call.kwargs)
    return {p.name: given.get(p.name, p.default) for p in op.parameters}


def forward_of(grad: Op) -> Op | None:
    """The gradient ops of the GPU's fused ops are asked alone: they save outputs that no claim has."""
    return None if grad.name.removeprefix("paddle.") in GPU_ONLY else gradients.forward_of(grad)


def gradient_call(grad: Op, call: Claim, outputs: Outputs) -> Claim:
    forward = find_op(call.op)
    out_grad = outputs[gradients.incoming_gradient(grad)[1]]
    arguments = gradients.gradient_arguments(grad, forward, _named(forward, call), outputs, out_grad)
    return Claim(grad.name, (), tuple(arguments.values()), ())


def forward_call(call: Claim) -> ForwardCall | None:
    """None unless it is the call of a gradient op whose forward op is defined."""
    grad = next(iter(overloads(call.op)), None)
    if grad is None or (forward := forward_of(grad)) is None:
        return None
    given = _named(grad, call)
    incoming, output = gradients.incoming_gradient(grad)
    saved = {number: given[name] for name, number in gradients.saved_outputs(grad, forward).items()}
    shown = gradients.forward_arguments(grad, forward, given) | _read_off_shapes(call.op, given)
    args = tuple(
        shown[p.name]
        if p.name in shown
        else _unshown(p, call, saved)
        if p.default is NO_DEFAULT
        else p.default
        for p in forward.parameters
    )
    return ForwardCall(
        replace(call, op=forward.name, args=args, kwargs=(), outputs=()), saved, given[incoming], output
    )


def _read_off_shapes(op: str, given: dict[str, Any]) -> dict[str, Any]:
    """The forward op's attributes, where the gradient op shows them only by its tensors' shapes."""
    if op == "paddle.reshape_grad":
        return {"shape": given["out_grad"].shape}
    if op != "paddle.flatten_grad":
        return {}
    before, after = given["x"].shape, given["out_grad"].shape
    merged = max(len(before) - len(after), 0)
    start = next((dim for dim in range(len(after)) if before[dim + merged + 1 :] == after[dim + 1 :]), 0)
    return {"start_axis": start, "stop_axis": start + merged}


def _unshown(parameter: Parameter, call: Claim, saved: dict[int, Any]) -> Any:
    """An input that the gradient op does not take lies as its output does, or else is replicated."""
    if 0 in saved:
        return saved[0]
    grads = [x for x in outputs_of(call.without_layouts()) if x is not None]
    whole = tuple(replace(x, layout=Layout(dims_mapping=[-1] * len(x.shape))) for x in grads)
    return whole if parameter.kind == "tensors" else whole[0]
