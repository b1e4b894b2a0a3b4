"""Losses, but for the cross entropy of a softmax."""

from typing import Literal

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Index, Tensor
from verispmd.semantics.formulas import losses
from verispmd.semantics.formulas.arithmetic import only_where
from verispmd.semantics.formulas.shapes import require_shape
from verispmd.semantics.ops.declare import paddle_op

_IGNORED = {"ignore_index": (-100, 0)}


@paddle_op("nll_loss", samples=_IGNORED)
def nll_loss(
    input: Tensor,
    label: Index,
    weight: Tensor | None = None,
    ignore_index: int = -100,
    reduction: Literal["mean", "sum", "none"] = "mean",
) -> tuple[Tensor, Tensor]:
    """The loss, and the total weight of the labels, which is left at 0 without a reduction."""
    v.require(input.ndim in (2, 4), "input must have rank 2 or 4")
    v.require(label.dtype == "int64", "the labels must be int64")
    losses.require_targets(input, label, weight, ignore_index)
    loss = losses.negative_log_likelihood(input, label, weight, ignore_index)
    if reduction == "none":
        return loss, v.as_tensor(0, input.dtype)
    total = v.sum(losses.target_weights(label, weight, ignore_index, input.dtype))
    return (v.sum(loss) if reduction == "sum" else v.sum(loss) / v.where(total == 0, 1, total)), total


@paddle_op("bce_loss")
def bce_loss(input: Tensor, label: Tensor) -> Tensor:
    require_shape(label, input.shape, "label")
    v.require((input >= 0) & (input <= 1), "a probability is outside [0, 1]")
    return losses.binary_cross_entropy(input, label)


@paddle_op("sigmoid_cross_entropy_with_logits", samples=_IGNORED | {"normalize": (False,)})
def sigmoid_cross_entropy_with_logits(
    x: Tensor,
    label: Tensor,
    pos_weight: Tensor | None = None,
    normalize: bool = False,
    ignore_index: int = -100,
) -> Tensor:
    if pos_weight is not None or normalize:
        raise v.Unsupported("it is modelled without pos_weight and normalize")
    require_shape(label, x.shape, "label")
    return v.where(label.to("int64") == ignore_index, 0, losses.logit_cross_entropy(x, label))


@paddle_op("kldiv_loss")
def kldiv_loss(
    x: Tensor,
    label: Tensor,
    reduction: Literal["mean", "sum", "batchmean", "none"] = "mean",
    log_target: bool = False,
) -> Tensor:
    require_shape(label, x.shape, "label")
    loss = v.exp(label) * (label - x) if log_target else v.where(label > 0, label * (v.log(label) - x), 0)
    if reduction == "none":
        return loss
    total = v.sum(loss) if reduction == "sum" else v.sum(loss) / v.size(x, None if reduction == "mean" else 0)
    return only_where(v.size(x) > 0, total)  # on an empty tensor, even the kernel's sum is NaN
