"""The gradients of losses that act entry by entry."""

from typing import Literal

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Tensor
from verispmd.semantics.formulas.shapes import require_shape
from verispmd.semantics.ops.declare import paddle_op

_LEAST_VARIANCE = 1e-12


@paddle_op("bce_loss_grad")
def bce_loss_grad(input: Tensor, label: Tensor, out_grad: Tensor) -> Tensor:
    require_shape(label, input.shape, "label")
    require_shape(out_grad, input.shape, "out_grad")
    return out_grad * (input - label) / v.maximum((1 - input) * input, _LEAST_VARIANCE)


@paddle_op(
    "sigmoid_cross_entropy_with_logits_grad", samples={"ignore_index": (-100, 0), "normalize": (False,)}
)
def sigmoid_cross_entropy_with_logits_grad(
    x: Tensor,
    label: Tensor,
    pos_weight: Tensor | None,
    out_grad: Tensor,
    normalize: bool = False,
    ignore_index: int = -100,
) -> Tensor:
    if pos_weight is not None or normalize:
        raise v.Unsupported("it is modelled without pos_weight and normalize")
    require_shape(label, x.shape, "label")
    require_shape(out_grad, x.shape, "out_grad")
    # At 0, the kernel adds the slopes of max(x, 0) and of |x| from opposite sides.
    slope = v.where(x == 0, -0.5, v.sigmoid(x)) - label
    return v.where(label.to("int64") == ignore_index, 0, out_grad * slope)


@paddle_op("kldiv_loss_grad")
def kldiv_loss_grad(
    x: Tensor,
    label: Tensor,
    out_grad: Tensor,
    reduction: Literal["mean", "sum", "batchmean", "none"] = "mean",
    log_target: bool = False,
) -> Tensor:
    if reduction == "batchmean" and x.ndim == 0:
        raise v.Unsupported("the kernel divides by a batch size that a 0-d tensor does not have")
    require_shape(label, x.shape, "label")
    require_shape(out_grad, x.shape if reduction == "none" else (), "out_grad")
    grad = -(v.exp(label) if log_target else v.maximum(label, 0)) * out_grad
    return grad if reduction in ("none", "sum") else grad / v.size(x, None if reduction == "mean" else 0)
