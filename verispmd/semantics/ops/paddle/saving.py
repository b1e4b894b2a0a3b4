"""Ops with outputs that eager mode keeps for the backward pass, and the gradient ops that read them."""

from typing import Literal

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Index, Mask, Scalar, Tensor
from verispmd.semantics.formulas import activations, losses
from verispmd.semantics.formulas.arrangement import split
from verispmd.semantics.formulas.shapes import require_shape
from verispmd.semantics.ops.declare import paddle_op

Pair = tuple[Tensor, Tensor]
Activation = Literal[0, 1, 2, 3]  # the identity, sigmoid, tanh and relu
_DELTAS = {"delta": (1.0, 0.5)}


@paddle_op("huber_loss", samples=_DELTAS)
def huber_loss(input: Tensor, label: Tensor, delta: Scalar) -> Pair:
    """The loss and the residual."""
    require_shape(label, input.shape, "label")
    return losses.huber(label - input, delta), label - input


@paddle_op("huber_loss_grad", samples=_DELTAS)
def huber_loss_grad(residual: Tensor, out_grad: Tensor, delta: Scalar) -> Pair:
    require_shape(out_grad, residual.shape, "out_grad")
    # A negative delta is legal, and then this is no clamp.
    grad = out_grad * v.where(abs(residual) <= delta, residual, v.where(residual > 0, delta, -delta))
    return -grad, grad


@paddle_op("nll_loss_grad", samples={"ignore_index": (-100, 0)})
def nll_loss_grad(
    input: Tensor,
    label: Index,
    weight: Tensor | None,
    total_weight: Tensor,
    out_grad: Tensor,
    ignore_index: int = -100,
    reduction: Literal["mean", "sum", "none"] = "mean",
) -> Tensor:
    v.require(input.ndim in (2, 4), "input must have rank 2 or 4")
    v.require(label.dtype == "int64", "the labels must be int64")
    losses.require_targets(input, label, weight, ignore_index)
    require_shape(total_weight, (), "total_weight")
    require_shape(out_grad, label.shape if reduction == "none" else (), "out_grad")
    grad = v.broadcast_to(out_grad / total_weight if reduction == "mean" else out_grad, label.shape)
    return losses.negative_log_likelihood_grad(grad, input, label, weight, ignore_index)


@paddle_op("rrelu", samples={"lower": (0.125,), "upper": (0.375,), "is_test": (True,)})
def rrelu(x: Tensor, lower: Scalar = 1 / 8, upper: Scalar = 1 / 3, is_test: bool = False) -> Pair:
    """The output, and the slope that each entry got."""
    if not is_test:
        raise v.Unsupported("it is random in training")
    v.require((lower >= 0) & (lower <= upper) & (upper <= 1), "the slopes must be in order between 0 and 1")
    slope = v.where(x < 0, (v.as_tensor(lower) + upper) / 2, 1).to(x.dtype)
    return x * slope, slope


@paddle_op("dropout_grad", samples={"p": (0.5, 0.0, 1.0)})
def dropout_grad(
    mask: Mask,
    out_grad: Tensor,
    p: Scalar,
    is_test: bool,
    mode: Literal["upscale_in_train", "downgrade_in_infer"],
) -> Tensor:
    v.require(mask.dtype == "uint8", "the mask must be uint8")
    require_shape(mask, out_grad.shape, "mask")
    upscales = mode == "upscale_in_train"
    if is_test:
        return out_grad if upscales else out_grad * (1 - p)
    if not upscales:
        return out_grad * mask
    return out_grad * 0 if p == 1 else out_grad * mask / (1 - p)


def _activated(x: Tensor, activation: Activation) -> Tensor:
    return (v.sigmoid, v.tanh, activations.relu)[activation - 1](x) if activation else x


@paddle_op("gru_unit")
def gru_unit(
    input: Tensor,
    hidden_prev: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    activation: Activation = 2,
    gate_activation: Activation = 1,
    origin_mode: bool = False,
) -> tuple[Tensor, Tensor, Tensor]:
    """The two gates beside the candidate, the reset state, and the new state."""
    v.require(hidden_prev.ndim == 2, "hidden_prev must have rank 2")
    batch, width = hidden_prev.shape
    require_shape(input, (batch, 3 * width), "input")
    require_shape(weight, (width, 3 * width), "weight")
    if bias is not None:
        require_shape(bias, (1, 3 * width), "bias")
        input = input + bias
    # Whatever its shape says, the weight holds one matrix after the other.
    to_gates, to_candidate = split(v.reshape(weight, [weight.numel]), [2 * width * width, width * width], 0)
    gates, candidate = split(input, [2 * width, width], 1)
    gates = _activated(gates + hidden_prev @ v.reshape(to_gates, (width, 2 * width)), gate_activation)
    update, reset = split(gates, [width, width], 1)
    kept = reset * hidden_prev
    candidate = _activated(candidate + kept @ v.reshape(to_candidate, (width, width)), activation)
    start, end = (candidate, hidden_prev) if origin_mode else (hidden_prev, candidate)
    return v.concat([gates, candidate], 1), kept, start + update * (end - start)
