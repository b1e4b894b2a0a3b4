"""Losses and layers whose CPU kernels take only float32."""

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Ints, Scalar, Tensor
from verispmd.semantics.formulas.arrangement import flatten, swap_axes
from verispmd.semantics.formulas.shapes import require_shape
from verispmd.semantics.ops.declare import paddle_op
from verispmd.semantics.ops.paddle.patches import patches_of

_EPSILON = {"epsilon": (1e-4,)}


def require_float32(*tensors: Tensor) -> None:
    v.require(all(x.dtype == "float32" for x in tensors), "the op takes only float32 tensors")


def _require_columns(first: Tensor, *others: Tensor) -> None:
    require_float32(first, *others)
    v.require(first.ndim == 2, "the tensors must have rank 2")
    for x in (first, *others):
        require_shape(x, (first.shape[0], 1), "a column")


@paddle_op("hinge_loss")
def hinge_loss(logits: Tensor, labels: Tensor) -> Tensor:
    _require_columns(logits, labels)
    return v.maximum(1 - logits * (2 * labels - 1), 0)


@paddle_op("hinge_loss_grad")
def hinge_loss_grad(logits: Tensor, labels: Tensor, out_grad: Tensor) -> Tensor:
    _require_columns(logits, labels, out_grad)
    return v.where(logits * (2 * labels - 1) < 1, (1 - 2 * labels) * out_grad, 0)


@paddle_op("log_loss", samples=_EPSILON)
def log_loss(input: Tensor, label: Tensor, epsilon: Scalar = 1e-4) -> Tensor:
    _require_columns(input, label)
    return -label * v.log(input + epsilon) - (1 - label) * v.log(1 - input + epsilon)


@paddle_op("log_loss_grad", samples=_EPSILON)
def log_loss_grad(input: Tensor, label: Tensor, out_grad: Tensor, epsilon: Scalar = 1e-4) -> Tensor:
    _require_columns(input, label, out_grad)
    return out_grad * ((1 - label) / (1 - input + epsilon) - label / (input + epsilon))


@paddle_op(
    "im2sequence",
    samples={
        "kernels": [(2, 2), (1, 2)],
        "strides": [(1, 1), (1, 2)],
        "paddings": [(0, 0, 0, 0), (1, 0, 1, 0)],
        "out_stride": [(1, 1)],
    },
)
def im2sequence(
    x: Tensor,
    y: Tensor | None,
    kernels: Ints,
    strides: Ints = (1, 1),
    paddings: Ints = (0, 0, 0, 0),
    out_stride: Ints = (1, 1),
) -> Tensor:
    """One row for each patch of each image."""
    if y is not None:
        raise v.Unsupported("the shape of its output depends on the entries of y")
    require_float32(x)
    v.require(x.ndim == 4 and x.shape[0] > 0, "x must have rank 4, and hold an image")
    along = zip(x.shape[2:], paddings[:2], paddings[2:], kernels, strict=False)
    if any(before + length + after < size for length, before, after, size in along):
        raise v.Unsupported("a patch that is larger than the padded image is not modelled")
    columns = patches_of(x.shape[2:], kernels, strides, paddings, (1, 1)).cut(x)
    return flatten(swap_axes(columns), 0, 1)
