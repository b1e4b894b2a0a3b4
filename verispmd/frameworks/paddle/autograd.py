"""The forward call behind the call of a gradient op, and the other way round."""

from __future__ import annotations

import functools
from dataclasses import replace
from typing import Any, NamedTuple

from verispmd.core.claim import Claim
from verispmd.core.layout import Layout
from verispmd.frameworks.adapter import Outputs, traced_outputs
from verispmd.semantics import gradients
from verispmd.semantics.op import Op
from verispmd.semantics.parameters import NO_DEFAULT, Parameter
from verispmd.semantics.registry import find_op

outputs_of = functools.lru_cache(maxsize=256)(traced_outputs)


class ForwardCall(NamedTuple):
    claim: Claim
    saved: dict[int, Any]  # by number, its outputs as the gradient op was given them
    out_grad: Any
    output: int  # the one that `out_grad` is the gradient of


def _named(op: Op, call: Claim) -> dict[str, Any]:
    given = dict(zip((p.name for p in op.parameters), call.args, strict=False)) | dict(call.kwargs)
    return {p.name: given.get(p.name, p.default) for p in op.parameters}


def gradient_call(grad: Op, call: Claim, outputs: Outputs) -> Claim:
    forward = find_op(call.op)
    out_grad = outputs[gradients.incoming_gradient(grad)[1]]
    arguments = gradients.gradient_arguments(grad, forward, _named(forward, call), outputs, out_grad)
    return Claim(grad.name, (), tuple(arguments.values()), ())


def forward_call(call: Claim) -> ForwardCall | None:
    """None unless it is the call of a gradient op whose forward op is defined."""
    grad = find_op(call.op)
    if (forward := gradients.forward_of(grad)) is None:
        return None
    given = _named(grad, call)
    incoming, output = gradients.incoming_gradient(grad)
    saved = {number: given[name] for name, number in gradients.saved_outputs(grad, forward).items()}
    shown = gradients.forward_arguments(grad, forward, given)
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


def _unshown(parameter: Parameter, call: Claim, saved: dict[int, Any]) -> Any:
    """An input that the gradient op does not take lies as its output does, or else is replicated."""
    if 0 in saved:
        return saved[0]
    grads = [x for x in outputs_of(call.without_layouts()) if x is not None]
    whole = tuple(replace(x, layout=Layout(dims_mapping=[-1] * len(x.shape))) for x in grads)
    return whole if parameter.kind == "tensors" else whole[0]
