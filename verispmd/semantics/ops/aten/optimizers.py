"""Fused optimizer steps and the unscaling of gradients, in place and as functions."""

import functools
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from verispmd.core.claim import leaves
from verispmd.semantics import dsl as v
from verispmd.semantics import recording
from verispmd.semantics.dsl import Scalar, Tensor, Tensors
from verispmd.semantics.formulas.arithmetic import FINITE_INPUTS
from verispmd.semantics.formulas.shapes import require_shape
from verispmd.semantics.kernels.equivalents import Guarded, check
from verispmd.semantics.op import Op
from verispmd.semantics.ops.aten.checks import require_float, require_floats
from verispmd.semantics.parameters import Parameter, parameters_of
from verispmd.semantics.registry import register
from verispmd.semantics.tensor import Operand

Updated: TypeAlias = tuple[Tensor, ...]  # the new contents of an op's first tensors, in their order
Step: TypeAlias = Callable[..., Sequence[Tensor]]

_SAMPLES = {
    "lr": [0.5],
    "beta1": [0.5, 0.25],
    "beta2": [0.75],
    "eps": [0.125],
    "weight_decay": [0.25, 0.0],
    "momentum": [0.5, 0.0],
    "dampening": [0.0, 0.25],
}


def _number(x: Operand, name: str) -> Tensor:
    x = v.as_tensor(x)
    v.require(x.numel == 1, f"{name} must have one entry")
    return x.at(*[0] * x.ndim)


def _float32_number(x: Tensor, name: str) -> Tensor:
    v.require(x.dtype == "float32", f"{name} must be float32")
    return _number(x, name)


def _stepped(
    step: Step,
    lists: Sequence[Tensors],
    maximize: bool,
    grad_scale: Tensor | None,
    found_inf: Tensor | None,
) -> Updated:
    """`lists` holds the parameters, gradients and states. `step` gives the new parameter and states."""
    v.require(len(set(map(len, lists))) == 1 and len(lists[0]) > 0, "the lists must have one positive length")
    for others in lists:
        require_floats(*others)
        for parameter, x in zip(lists[0], others, strict=True):
            require_shape(x, parameter.shape, "a parameter's gradient or state")
    rows = []
    for k, old in enumerate(zip(*lists, strict=True)):
        parameter, grad, *states = old
        if len({x.dtype for x in old}) > 1:
            raise v.Unsupported("only a GPU's kernel takes states of another dtype than their parameter's")
        grad = grad if grad_scale is None else grad / _float32_number(grad_scale, "grad_scale")
        parameter, *states = step(k, parameter, -grad if maximize else grad, *states)
        new = [parameter, grad, *states]
        if found_inf is not None:
            skipped = _float32_number(found_inf, "found_inf") == 1
            new = [v.where(skipped, x, y) for x, y in zip(old, new, strict=True)]
        rows.append([y.to(x.dtype) for x, y in zip(old, new, strict=True)])
    return tuple(y for column in zip(*rows, strict=True) for y in column)


def _adam(decoupled: bool) -> Callable[..., Updated]:
    """AdamW's decay is decoupled: it shrinks the parameter, where Adam's adds to the gradient."""

    def definition(
        self: Tensors,
        grads: Tensors,
        exp_avgs: Tensors,
        exp_avg_sqs: Tensors,
        max_exp_avg_sqs: Tensors,
        state_steps: Tensors,
        *,
        lr: Scalar,
        beta1: Scalar,
        beta2: Scalar,
        weight_decay: Scalar,
        eps: Scalar,
        amsgrad: bool,
        maximize: bool,
        grad_scale: Tensor | None = None,
        found_inf: Tensor | None = None,
    ) -> Updated:
        v.require(len(state_steps) == len(self), "each parameter needs a count of its steps")
        v.require(amsgrad or not max_exp_avg_sqs, "only amsgrad takes max_exp_avg_sqs")
        rate = _number(lr, "lr").to("float32")

        def step(k: int, x: Tensor, grad: Tensor, mean: Tensor, square: Tensor, *peak: Tensor) -> Updated:
            count = _number(state_steps[k], "a count of steps").to("float32")
            if decoupled:
                x = x * (1 - rate * weight_decay)
            else:
                grad = grad + x * weight_decay
            mean = mean * beta1 + grad * (1 - beta1)
            square = square * beta2 + grad * grad * (1 - beta2)
            peak = tuple(v.maximum(old, square) for old in peak)
            spread = v.sqrt(peak[0] if peak else square) / v.sqrt(1 - v.power(beta2, count))
            return x - rate / (1 - v.power(beta1, count)) * mean / (spread + eps), mean, square, *peak

        lists = [self, grads, exp_avgs, exp_avg_sqs, *[max_exp_avg_sqs] * amsgrad]
        return _stepped(step, lists, maximize, grad_scale, found_inf)

    return definition


def sgd(
    self: Tensors,
    grads: Tensors,
    momentum_buffer_list: Tensors,
    *,
    weight_decay: Scalar,
    momentum: Scalar,
    lr: Scalar,
    dampening: Scalar,
    nesterov: bool,
    maximize: bool,
    is_first_step: bool,
    grad_scale: Tensor | None = None,
    found_inf: Tensor | None = None,
) -> Updated:
    has_buffers = bool(momentum_buffer_list)
    v.require(momentum != 0 if has_buffers else momentum == 0, "momentum, and it alone, needs buffers")
    rate = _number(lr, "lr").to("float32")

    def step(_: int, x: Tensor, grad: Tensor, velocity: Tensor | None = None) -> Updated:
        grad = grad + x * weight_decay
        if velocity is None:
            return (x - rate * grad,)
        velocity = grad if is_first_step else velocity * momentum + grad * (1 - dampening)
        return x - rate * (grad + velocity * momentum if nesterov else velocity), velocity

    lists = [self, grads, *[momentum_buffer_list] * has_buffers]
    return _stepped(step, lists, maximize, grad_scale, found_inf)


def unscale(self: Tensors, found_inf: Tensor, inv_scale: Tensor) -> Updated:
    """The kernel looks for infinities before it multiplies, so finite gradients leave the flag alone."""
    v.note(FINITE_INPUTS)
    if not self:
        return (found_inf,)
    _float32_number(found_inf, "found_inf")
    factor = _float32_number(inv_scale, "inv_scale")
    for x in self:
        require_float(x)
        if x.term.mentions_infinity:
            raise v.Unsupported("the search for infinite gradients is not modelled")
    return *((x * factor).to(x.dtype) for x in self), found_inf


def _guard(arguments: dict[str, Any]) -> None:
    """A GPU's kernel checks the sizes. The CPU's takes them from the parameter, and writes past the end."""
    for name, value in arguments.items():
        if isinstance(value, list | tuple) and name != "state_steps":
            pairs = zip(value, arguments["self"], strict=False)
            check(all(x.shape == y.shape for x, y in pairs), f"{name} must have the parameters' shapes")
        elif name in ("grad_scale", "inv_scale", "found_inf") and value is not None:
            check(value.numel() == 1, f"{name} must have one entry")
            arguments[name] = value.float()  # also where another dtype stands in for float32


def _define(
    name: str, overload: str, definition: Callable[..., Updated], signature: tuple[Parameter, ...]
) -> None:
    @functools.wraps(definition)
    def overwrite(**arguments: Any) -> None:
        targets = leaves([arguments.get(parameter.name) for parameter in signature])
        for target, contents in zip(targets, definition(**arguments), strict=False):
            recording.write(target, contents)

    samples = {p.name: _SAMPLES[p.name] for p in signature if p.kind == "scalar"}
    for suffix, form in (("", definition), ("_", overwrite)):
        full = f"aten.{name}{suffix}.{overload}"
        register(Op(full, form, {}, Guarded(full, _guard), samples, signature))


def _define_step(name: str, definition: Callable[..., Updated]) -> None:
    for overload, kind in (("default", "scalar"), ("tensor_lr", "tensor")):
        signature = tuple(p._replace(kind=kind) if p.name == "lr" else p for p in parameters_of(definition))
        _define(name, overload, definition, signature)


_define_step("_fused_adam", _adam(decoupled=False))
_define_step("_fused_adamw", _adam(decoupled=True))
_define_step("_fused_sgd", sgd)
_define("_amp_foreach_non_finite_check_and_unscale", "default", unscale, parameters_of(unscale))
