"""Softmax and the ops that turn its rows into a loss, forward and backward."""

from typing import Any

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Axis, Index, Scalar, Tensor
from verispmd.semantics.formulas import activations
from verispmd.semantics.formulas.indexing import require_in_range
from verispmd.semantics.formulas.shapes import require_shape
from verispmd.semantics.kernels.equivalents import (
    check,
    functional,
    gradient_of,
    of_one_shape,
    torch,
)
from verispmd.semantics.ops.declare import typed_op


@typed_op("softmax", kernel=torch.softmax)
def softmax(x: Tensor, axis: Axis = -1) -> Tensor:
    return activations.softmax(x, axis)


torch_softmax_grad = of_one_shape(lambda y, g, axis: torch._softmax_backward_data(g, y, axis, y.dtype))
torch_log_softmax_grad = of_one_shape(
    lambda y, g, axis: torch._log_softmax_backward_data(g, y, axis, y.dtype)
)


@typed_op("softmax_grad", kernel=torch_softmax_grad)
def softmax_grad(out: Tensor, out_grad: Tensor, axis: Axis = -1) -> Tensor:
    require_shape(out_grad, out.shape, "out_grad")
    return activations.softmax_grad(out_grad, out, axis)


@typed_op("log_softmax", kernel=torch.log_softmax)
def log_softmax(x: Tensor, axis: Axis = -1) -> Tensor:
    return activations.log_softmax(x, axis)


@typed_op("log_softmax_grad", kernel=torch_log_softmax_grad)
def log_softmax_grad(out: Tensor, out_grad: Tensor, axis: Axis = -1) -> Tensor:
    require_shape(out_grad, out.shape, "out_grad")
    return activations.log_softmax_grad(out_grad, out, axis)


def torch_label_smooth(label: Any, prior_dist: Any, epsilon: float) -> Any:
    classes = label.shape[-1]
    check(
        prior_dist is None or prior_dist.shape in ((classes,), (1, classes)), "prior_dist has the wrong shape"
    )
    prior = label.new_ones(classes) / classes if prior_dist is None else prior_dist.reshape(classes)
    return (1 - epsilon) * label + epsilon * prior


@typed_op("label_smooth", kernel=torch_label_smooth)
def label_smooth(label: Tensor, prior_dist: Tensor | None = None, epsilon: Scalar = 0.1) -> Tensor:
    """The classes lie on the last axis. The prior has the shape [classes] or [1, classes]."""
    v.require(label.ndim > 0, "label needs an axis of classes")
    if prior_dist is None:
        return (1 - epsilon) * label + epsilon / v.size(label, -1)
    require_shape(prior_dist, (1, label.shape[-1])[-prior_dist.ndim :], "prior_dist")
    return (1 - epsilon) * label + epsilon * (
        v.select(prior_dist, 0, 0) if prior_dist.ndim == 2 else prior_dist
    )


@typed_op("label_smooth_grad", kernel=lambda out_grad, epsilon: (1 - epsilon) * out_grad)
def label_smooth_grad(out_grad: Tensor, epsilon: Scalar = 0.1) -> Tensor:
    return (1 - epsilon) * out_grad


def _torch_cross_entropy(logits: Any, label: Any) -> Any:
    check(label.shape == logits.shape[:-1], "label has the wrong shape")
    check(not (label < 0).any(), "a label is negative")
    rows = logits.reshape(label.numel(), logits.shape[-1])
    return functional.cross_entropy(rows, label.flatten().long(), reduction="none").reshape(label.shape)


@typed_op("cross_entropy", kernel=_torch_cross_entropy)
def cross_entropy(logits: Tensor, label: Index) -> Tensor:
    """The loss of each row of logits, given the number of its class."""
    v.require(logits.ndim > 0, "logits need an axis of classes")
    require_shape(label, logits.shape[:-1], "label")
    require_in_range(label, logits.shape[-1])
    log_likelihood = log_softmax(logits)
    return -v.tabulate(label.shape, lambda *row: log_likelihood.at(*row, label.at(*row)))


@typed_op("cross_entropy_grad", kernel=gradient_of(_torch_cross_entropy, 2))
def cross_entropy_grad(logits: Tensor, label: Index, out_grad: Tensor) -> Tensor:
    require_shape(out_grad, cross_entropy(logits, label).shape, "out_grad")
    is_label = v.iota(logits.shape, -1) == v.unsqueeze(label, -1)
    return (softmax(logits) - is_label.to(logits.dtype)) * v.unsqueeze(out_grad, -1)
