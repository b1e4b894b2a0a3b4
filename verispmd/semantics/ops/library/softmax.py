"""Softmax and the ops that turn its rows into a loss, forward and backward."""

from typing import Any

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Axis, Index, Scalar, Tensor
from verispmd.semantics.kernels.equivalents import builtin, check, functional, gradient_of, torch
from verispmd.semantics.ops.library.checks import (
    require_floats,
    require_gradient_of,
    require_indices,
    require_shape,
)


@builtin("softmax", kernel=torch.softmax)
def softmax(x: Tensor, axis: Axis = -1) -> Tensor:
    require_floats(x)
    return v.exp(x) / v.sum(v.exp(x), axis, keepdim=True)


@builtin("softmax_grad", kernel=lambda out, g, axis: torch._softmax_backward_data(g, out, axis, out.dtype))
def softmax_grad(out: Tensor, out_grad: Tensor, axis: Axis = -1) -> Tensor:
    require_gradient_of(out, out_grad)
    return (out_grad - v.sum(out_grad * out, axis, keepdim=True)) * out


@builtin("log_softmax", kernel=torch.log_softmax)
def log_softmax(x: Tensor, axis: Axis = -1) -> Tensor:
    require_floats(x)
    return x - v.log(v.sum(v.exp(x), axis, keepdim=True))


def _torch_log_softmax_grad(out: Any, out_grad: Any, axis: int) -> Any:
    check(out.shape == out_grad.shape, "out_grad has the wrong shape")
    return torch._log_softmax_backward_data(out_grad, out, axis, out.dtype)


@builtin("log_softmax_grad", kernel=_torch_log_softmax_grad)
def log_softmax_grad(out: Tensor, out_grad: Tensor, axis: Axis = -1) -> Tensor:
    require_gradient_of(out, out_grad)
    return out_grad - v.exp(out) * v.sum(out_grad, axis, keepdim=True)


def torch_label_smooth(label: Any, prior_dist: Any, epsilon: float) -> Any:
    classes = label.shape[-1]
    prior = label.new_ones(classes) / classes if prior_dist is None else prior_dist.reshape(classes)
    return (1 - epsilon) * label + epsilon * prior


@builtin("label_smooth", kernel=torch_label_smooth)
def label_smooth(label: Tensor, prior_dist: Tensor | None = None, epsilon: Scalar = 0.1) -> Tensor:
    """The classes lie on the last axis. The prior has the shape [classes] or [1, classes]."""
    require_floats(label, prior_dist)
    v.require(label.ndim > 0, "label needs an axis of classes")
    if prior_dist is None:
        return (1 - epsilon) * label + epsilon / v.size(label, -1)
    require_shape(prior_dist, (1, label.shape[-1])[-prior_dist.ndim :], "prior_dist")
    return (1 - epsilon) * label + epsilon * (
        v.select(prior_dist, 0, 0) if prior_dist.ndim == 2 else prior_dist
    )


@builtin("label_smooth_grad", kernel=lambda out_grad, epsilon: (1 - epsilon) * out_grad)
def label_smooth_grad(out_grad: Tensor, epsilon: Scalar = 0.1) -> Tensor:
    require_floats(out_grad)
    return (1 - epsilon) * out_grad


def _torch_cross_entropy(logits: Any, label: Any) -> Any:
    check(label.shape == logits.shape[:-1], "label has the wrong shape")
    check(not (label < 0).any(), "a label is negative")
    rows = logits.reshape(label.numel(), logits.shape[-1])
    return functional.cross_entropy(rows, label.flatten().long(), reduction="none").reshape(label.shape)


@builtin("cross_entropy", kernel=_torch_cross_entropy)
def cross_entropy(logits: Tensor, label: Index) -> Tensor:
    """The loss of each row of logits, given the number of its class."""
    v.require(logits.ndim > 0, "logits need an axis of classes")
    require_shape(label, logits.shape[:-1], "label")
    require_indices(label, logits.shape[-1])
    log_likelihood = log_softmax(logits)
    return -v.tabulate(label.shape, lambda *row: log_likelihood.at(*row, label.at(*row)))


@builtin("cross_entropy_grad", kernel=gradient_of(_torch_cross_entropy, 2))
def cross_entropy_grad(logits: Tensor, label: Index, out_grad: Tensor) -> Tensor:
    require_gradient_of(cross_entropy(logits, label), out_grad)
    is_label = v.iota(logits.shape, -1) == v.unsqueeze(label, -1)
    return (softmax(logits) - is_label.to(logits.dtype)) * v.unsqueeze(out_grad, -1)
