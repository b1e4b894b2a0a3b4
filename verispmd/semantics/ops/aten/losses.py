"""Losses, forward and backward."""

from typing import Literal, TypeAlias

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Axis, Index, Length, Scalar, Tensor
from verispmd.semantics.formulas import losses, special
from verispmd.semantics.formulas.activations import log_softmax
from verispmd.semantics.formulas.arithmetic import only_where, xlogy
from verispmd.semantics.formulas.shapes import broadcast, on_axis, require_shape
from verispmd.semantics.formulas.statistics import vector_norm
from verispmd.semantics.ops.aten.binding import aten
from verispmd.semantics.ops.aten.checks import (
    require_float,
    require_floats,
    require_index,
    require_number,
    require_rank,
    require_same_floats,
)
from verispmd.semantics.parameters import Label

Reduction: TypeAlias = Literal[0, 1, 2]
NONE, MEAN, SUM = 0, 1, 2
_IGNORED = {"ignore_index": [-100, 0]}
_LEAST_VARIANCE = 1e-12


def _reduced(loss: Tensor, reduction: int) -> Tensor:
    return loss if reduction == NONE else v.mean(loss) if reduction == MEAN else v.sum(loss)


def _spread(grad: Tensor, x: Tensor, reduction: int) -> Tensor:
    """The gradient of each entry's loss."""
    return grad / v.size(x) if reduction == MEAN else grad


@aten("mse_loss")
def mse_loss(self: Tensor, target: Tensor, reduction: Reduction = 1) -> Tensor:
    require_float(self, target)
    return _reduced((self - target) ** 2, reduction)


@aten("mse_loss_backward")
def mse_loss_backward(grad_output: Tensor, self: Tensor, target: Tensor, reduction: Reduction) -> Tensor:
    require_same_floats(grad_output, self, target)
    return _spread(grad_output, self, reduction) * 2 * (self - target)


@aten("l1_loss")
def l1_loss(self: Tensor, target: Tensor, reduction: Reduction = 1) -> Tensor:
    v.require("bool" not in (self.kind, target.kind), "bools cannot be subtracted")
    if reduction == MEAN:
        require_float(self, target)
    return _reduced(abs(self - target), reduction)


@aten("smooth_l1_loss")
def smooth_l1_loss(self: Tensor, target: Tensor, reduction: Reduction = 1, beta: Scalar = 1.0) -> Tensor:
    require_float(self, target)
    v.require(beta >= 0, "beta is negative")
    error = self - target
    return _reduced(abs(error) if beta == 0 else losses.huber(error, beta) / beta, reduction)


@aten("smooth_l1_loss_backward", samples={"beta": [1.0, 0.5]})
def smooth_l1_loss_backward(
    grad_output: Tensor, self: Tensor, target: Tensor, reduction: Reduction, beta: Scalar
) -> Tensor:
    require_floats(grad_output, self, target)
    if beta <= 0:
        raise v.Unsupported("without a positive beta, the slope at 0 depends on how the kernel is vectorised")
    return _spread(grad_output, self, reduction) * losses.huber_slope(self - target, beta) / beta


@aten("huber_loss")
def huber_loss(self: Tensor, target: Tensor, reduction: Reduction = 1, delta: Scalar = 1.0) -> Tensor:
    require_float(self)
    v.require(delta > 0, "delta must be positive")
    return _reduced(losses.huber(self - target, delta), reduction)


@aten("huber_loss_backward")
def huber_loss_backward(
    grad_output: Tensor, self: Tensor, target: Tensor, reduction: Reduction, delta: Scalar
) -> Tensor:
    require_same_floats(grad_output, self, target)
    v.require(delta > 0, "delta must be positive")
    return _spread(grad_output, self, reduction) * losses.huber_slope(self - target, delta)


@aten("soft_margin_loss")
def soft_margin_loss(self: Tensor, target: Tensor, reduction: Reduction = 1) -> Tensor:
    require_float(self)
    return _reduced(special.softplus(-self * v.broadcast_to(target, self.shape)), reduction)


@aten("soft_margin_loss_backward")
def soft_margin_loss_backward(
    grad_output: Tensor, self: Tensor, target: Tensor, reduction: Reduction
) -> Tensor:
    require_floats(grad_output, self)
    require_number(target)
    slope = -target * v.sigmoid(-self * target)
    return v.broadcast_to(_spread(grad_output, self, reduction), slope.shape) * slope


def _weighted(loss: Tensor, weight: Tensor | None) -> Tensor:
    return loss if weight is None else loss * v.broadcast_to(weight, loss.shape)


@aten("binary_cross_entropy")
def binary_cross_entropy(
    self: Tensor, target: Tensor, weight: Tensor | None = None, reduction: Reduction = 1
) -> Tensor:
    require_same_floats(self, target)
    require_shape(target, self.shape, "the target")
    for x in (self, target):
        v.require((x >= 0) & (x <= 1), "a probability is outside [0, 1]")
    return _reduced(_weighted(losses.binary_cross_entropy(self, target), weight), reduction)


@aten("binary_cross_entropy_backward")
def binary_cross_entropy_backward(
    grad_output: Tensor, self: Tensor, target: Tensor, weight: Tensor | None = None, reduction: Reduction = 1
) -> Tensor:
    require_same_floats(grad_output, self, target)
    require_shape(target, self.shape, "the target")
    slope = (self - target) / v.maximum((1 - self) * self, _LEAST_VARIANCE)
    if grad_output.ndim:
        require_shape(grad_output, self.shape, "the gradient")
    return _weighted(_spread(grad_output, self, reduction) * slope, weight)


@aten("binary_cross_entropy_with_logits")
def binary_cross_entropy_with_logits(
    self: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    pos_weight: Tensor | None = None,
    reduction: Reduction = 1,
) -> Tensor:
    require_floats(self, target)
    if pos_weight is not None:
        require_number(pos_weight)
        require_shape(pos_weight * target, self.shape, "the weighted target")
    loss = losses.logit_cross_entropy(v.broadcast_to(self, target.shape), target, pos_weight)
    return _reduced(_weighted(loss, weight), reduction)


@aten("kl_div")
def kl_div(self: Tensor, target: Tensor, reduction: Reduction = 1, *, log_target: bool = False) -> Tensor:
    require_floats(self, target)
    loss = v.exp(target) * (target - self) if log_target else xlogy(target, target) - target * self
    return _reduced(loss, reduction)


@aten("cosine_similarity", samples={"eps": [1e-8]})
def cosine_similarity(x1: Tensor, x2: Tensor, dim: Axis = 1, eps: Scalar = 1e-8) -> Tensor:
    require_float(x1, x2)
    v.require(eps >= 0, "eps is negative")
    a, b = (x / v.maximum(vector_norm(x, 2, dim, keepdim=True), eps) for x in broadcast(x1, x2))
    return v.sum(a * b, dim)


@aten("_cdist_forward", samples={"p": [2, 1, 0, 3], "compute_mode": [None]})
def pairwise_distances(x1: Tensor, x2: Tensor, p: Scalar, compute_mode: int | None) -> Tensor:
    require_same_floats(x1, x2)
    v.require(min(x1.ndim, x2.ndim) >= 2, "the points must be rows of matrices")
    v.require((p >= 0) & (compute_mode in (None, 0, 1, 2)), "p or compute_mode is out of range")
    if x1.shape[-1] != x2.shape[-1]:
        raise v.Rejected("the points differ in dimension")
    differences = v.unsqueeze(x1, -2) - v.unsqueeze(x2, -3)
    if x1.shape[-1] == 0:  # where the largest of no differences is 0 too
        return v.sum(differences, -1)
    return vector_norm(differences, p, -1)


def _checked_target(scores: Tensor, target: Tensor, weight: Tensor | None, ignored: Length) -> Tensor:
    require_same_floats(scores, weight)
    require_index(target, ["int64", "uint8"])
    if scores.ndim == target.ndim == 1:
        target = v.reshape(target, ())
    losses.require_targets(scores, target, weight, ignored)
    return target


def _nll(
    scores: Tensor, target: Tensor, weight: Tensor | None, reduction: int, ignored: Length
) -> tuple[Tensor, Tensor]:
    """The loss, and the total weight of the targets, which a batch without reduction leaves at 0."""
    target = _checked_target(scores, target, weight, ignored)
    loss = losses.negative_log_likelihood(scores, target, weight, ignored)
    if reduction == NONE and target.ndim:
        return loss, v.as_tensor(0, scores.dtype)
    total = v.sum(losses.target_weights(target, weight, ignored, scores.dtype))
    return v.sum(loss) / total if reduction == MEAN else v.sum(loss), total


def _define_nll(name: str, *ranks: int) -> None:
    @aten(f"{name}_forward", samples=_IGNORED)
    def forward(
        self: Tensor, target: Index, weight: Tensor | None, reduction: Reduction, ignore_index: Length
    ) -> tuple[Tensor, Tensor]:
        require_rank(self, *ranks)
        return _nll(self, target, weight, reduction, ignore_index)

    @aten(name, samples=_IGNORED)
    def loss(
        self: Tensor,
        target: Index,
        weight: Tensor | None = None,
        reduction: Reduction = 1,
        ignore_index: Length = -100,
    ) -> Tensor:
        return forward(self, target, weight, reduction, ignore_index)[0]

    @aten(f"{name}_backward", samples=_IGNORED)
    def backward(
        grad_output: Tensor,
        self: Tensor,
        target: Index,
        weight: Tensor | None,
        reduction: Reduction,
        ignore_index: Length,
        total_weight: Tensor,
    ) -> Tensor:
        require_rank(self, *ranks)
        require_same_floats(grad_output, self, total_weight)
        target, total = _checked_target(self, target, weight, ignore_index), v.reshape(total_weight, ())
        if reduction == NONE and target.ndim:
            require_shape(grad_output, target.shape, "the gradient")
            grad = grad_output
        else:
            require_rank(grad_output, 0, 1)
            grad = v.full(target.shape, v.reshape(grad_output, ()) / (total if reduction == MEAN else 1))
        return losses.negative_log_likelihood_grad(grad, self, target, weight, ignore_index)


_define_nll("nll_loss", 1, 2)
_define_nll("nll_loss2d", 4)


@aten("nll_loss_nd", samples=_IGNORED)
def nll_loss_nd(
    self: Tensor,
    target: Index,
    weight: Tensor | None = None,
    reduction: Reduction = 1,
    ignore_index: Length = -100,
) -> Tensor:
    v.require(self.ndim > 0, "the scores need a dim of classes")
    return _nll(self, target, weight, reduction, ignore_index)[0]


@aten("cross_entropy_loss", samples={**_IGNORED, "label_smoothing": [0.0, 0.25]})
def cross_entropy_loss(
    self: Tensor,
    target: Label,
    weight: Tensor | None = None,
    reduction: Reduction = 1,
    ignore_index: Length = -100,
    label_smoothing: Scalar = 0.0,
) -> Tensor:
    require_float(self)
    v.require(self.ndim > 0, "the scores need a dim of classes")
    v.require(label_smoothing <= 1, "label_smoothing is above 1")
    axis, smoothing = losses.class_axis(self), label_smoothing if label_smoothing > 0 else 0
    scores, classes = log_softmax(self, axis), v.size(self, axis)
    if weight is not None:
        require_shape(weight, [self.shape[axis]], "the weight")
    surprise = -scores if weight is None else -scores * on_axis(weight, axis, self.ndim)
    if target.ndim == self.ndim and target.shape == self.shape:
        require_float(target)
        v.require(ignore_index < 0, "probabilities cannot be ignored")
        smoothed = target * (1 - smoothing) + smoothing / classes if smoothing else target
        loss = _reduced(v.sum(surprise * smoothed, axis), reduction)
        return only_where(classes > 0, loss) if reduction == MEAN else loss
    loss, total = _nll(scores, target, weight, reduction, ignore_index)
    if not smoothing:
        return loss
    uniform = v.where(target == ignore_index, 0, v.sum(surprise, axis)) / classes
    uniform = uniform if reduction == NONE else v.sum(uniform) / (total if reduction == MEAN else 1)
    return loss * (1 - smoothing) + uniform * smoothing
