"""How the call of a bare or Paddle gradient op follows from a call of its forward op."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any

from verispmd.core.errors import InputError
from verispmd.semantics.op import Arguments, Op
from verispmd.semantics.parameters import NO_DEFAULT
from verispmd.semantics.registry import overloads

_SUFFIX = "_grad"
# The forward op's output that a gradient op takes under each name, unless an input has that name.
_SAVED = {
    "out": 0,
    "softmax": 0,
    "indices": 1,
    "mean": 1,
    "residual": 1,
    "saved_mean": 1,
    "total_weight": 1,
    "variance": 2,
    "saved_variance": 2,
}
_INCOMING = {"out_grad": 0, "loss_grad": 1}
_GRADIENT = re.compile(r"grad|^[dg]")
_SPELLINGS = {"keepdim": "keep_dim"}


def forward_of(grad: Op) -> Op | None:
    found = overloads(grad.name.removesuffix(_SUFFIX)) if grad.name.endswith(_SUFFIX) else []
    return found[0] if found else None


def saved_outputs(grad: Op, forward: Op) -> dict[str, int]:
    """The gradient op's parameters that are outputs of the forward op, with their numbers."""
    inputs = {parameter.name for parameter in forward.parameters}
    return {p.name: _SAVED[p.name] for p in grad.parameters if p.name in _SAVED and p.name not in inputs}


def incoming_gradient(grad: Op) -> tuple[str, int]:
    """The parameter that is the gradient of an output, and that output's number."""
    return next((p.name, _INCOMING[p.name]) for p in grad.parameters if p.name in _INCOMING)


def gradient_arguments(
    grad: Op, forward: Op, arguments: Mapping[str, Any], outputs: Sequence[Any], out_grad: Any
) -> Arguments:
    """What autograd passes after a forward call with these arguments and outputs."""
    known = {name: outputs[number] for name, number in saved_outputs(grad, forward).items()}
    known |= {incoming_gradient(grad)[0]: out_grad, **arguments}
    return {
        p.name: known.get(p.name, known.get(_SPELLINGS.get(p.name, ""), p.default)) for p in grad.parameters
    }


def forward_arguments(grad: Op, forward: Op, arguments: Mapping[str, Any]) -> Arguments:
    """Those arguments of the forward call that the gradient op's call shows."""
    saved, names = saved_outputs(grad, forward), {parameter.name for parameter in forward.parameters}
    shown = {
        name if name in names else _SPELLINGS.get(name, ""): x
        for name, x in arguments.items()
        if name not in saved
    }
    return {name: value for name, value in shown.items() if name in names}


def arguments_by_name(
    grad: Op, arguments: Mapping[str, Any], outputs: Sequence[Any], out_grads: Sequence[Any]
) -> tuple[Arguments, range]:
    """The same for a user's gradient op, and the outputs whose gradients it takes.

    A tensor that the forward op does not name is an output's gradient, unless it is called as an output is.
    Beside one that is called as a gradient is, those that are not are the further outputs, such as `rstd`.
    """
    given: Arguments = {}
    taken, saved = 0, list(outputs[1:])
    names_gradients = any(_GRADIENT.search(p.name) for p in grad.parameters if p.name not in arguments)
    for p in grad.parameters:
        if p.name in arguments:
            given[p.name] = arguments[p.name]
        elif p.name in ("out", "output", "result", "y"):
            given[p.name] = outputs[0]
        elif p.kind == "tensor" and saved and names_gradients and not _GRADIENT.search(p.name):
            given[p.name] = saved.pop(0)
        elif p.kind == "tensor" and taken < len(out_grads):
            given[p.name], taken = out_grads[taken], taken + 1
        elif p.default is NO_DEFAULT:
            raise InputError(f"{grad.name} takes {p.name!r}, which {grad.gradient_of} has no parameter for")
    return given, range(taken)
