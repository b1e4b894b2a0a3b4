"""Losses before they are reduced. Classes lie along axis 1, or along the only axis."""

from __future__ import annotations

from verispmd.semantics import dsl as v
from verispmd.semantics.formulas import special
from verispmd.semantics.formulas.arithmetic import clamp
from verispmd.semantics.formulas.shapes import require_shape, without
from verispmd.semantics.tensor import Operand, Size, Tensor

_LEAST_LOG = -100


def class_axis(scores: Tensor) -> int:
    return min(scores.ndim - 1, 1)


def require_targets(scores: Tensor, target: Tensor, weight: Tensor | None, ignored: Size) -> None:
    axis = class_axis(scores)
    require_shape(target, without(scores.shape, axis), "the target")
    if weight is not None:
        require_shape(weight, [scores.shape[axis]], "the weight")
    v.require((target == ignored) | ((target >= 0) & (target < scores.shape[axis])), "a target is no class")


def target_weights(target: Tensor, weight: Tensor | None, ignored: Size, dtype: str) -> Tensor:
    return v.where(target == ignored, 0, 1 if weight is None else weight.at(target)).to(dtype)


def negative_log_likelihood(scores: Tensor, target: Tensor, weight: Tensor | None, ignored: Size) -> Tensor:
    axis = class_axis(scores)
    picked = v.tabulate(target.shape, lambda *i: scores.at(*i[:axis], target.at(*i), *i[axis:]))
    return v.where(target == ignored, 0, -picked if weight is None else -picked * weight.at(target))


def negative_log_likelihood_grad(
    grad: Tensor, scores: Tensor, target: Tensor, weight: Tensor | None, ignored: Size
) -> Tensor:
    """`grad` has the target's shape."""
    axis = class_axis(scores)

    def entry(*i: Tensor) -> Tensor:
        sample = without(i, axis)
        share = -grad.at(*sample) * (1 if weight is None else weight.at(i[axis]))
        return v.where((target.at(*sample) == i[axis]) & (i[axis] != ignored), share, 0)

    return v.tabulate(scores.shape, entry)


def huber(error: Tensor, delta: Operand) -> Tensor:
    return v.where(abs(error) < delta, error * error / 2, (abs(error) - v.as_tensor(delta) / 2) * delta)


def huber_slope(error: Tensor, delta: Operand) -> Tensor:
    return clamp(error, -delta, delta)


def binary_cross_entropy(probability: Tensor, target: Tensor) -> Tensor:
    """Each log is cut off at -100, so probabilities of 0 and 1 have a finite loss."""

    def log(x: Tensor) -> Tensor:
        return v.where(x > 0, v.maximum(v.log(x), _LEAST_LOG), _LEAST_LOG)

    return (target - 1) * log(1 - probability) - target * log(probability)


def logit_cross_entropy(logit: Tensor, target: Tensor, positive_weight: Tensor | None = None) -> Tensor:
    emphasis = 1 if positive_weight is None else 1 + (positive_weight - 1) * target
    return (1 - target) * logit + special.softplus(-logit) * emphasis
