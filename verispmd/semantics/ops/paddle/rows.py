"""Ops along one axis: scans, sorting, softmax and its losses, forward and backward."""

from typing import Any, Literal

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Axis, DType, Index, Length, Scalar, Tensor
from verispmd.semantics.formulas import activations, indexing, ordering, statistics
from verispmd.semantics.formulas.arrangement import flatten as flattened
from verispmd.semantics.formulas.arrangement import flip, pad
from verispmd.semantics.formulas.shapes import replaced, require_shape
from verispmd.semantics.kernels.equivalents import Kernel, cast, gradient_of, torch
from verispmd.semantics.ops.declare import NUMBERS, paddle_op
from verispmd.semantics.ops.library import softmax as bare
from verispmd.semantics.parameters import Label

Pair = tuple[Tensor, Tensor]
_INT64 = {"dtype": ["int64"]}

paddle_op("softmax", kernel=torch.softmax)(bare.softmax)
paddle_op("log_softmax", kernel=torch.log_softmax)(bare.log_softmax)


@paddle_op("softmax_grad", kernel=lambda out, g, axis: bare.torch_softmax_grad(out, g, axis) * (out.ndim > 0))
def softmax_grad(out: Tensor, out_grad: Tensor, axis: Axis = -1) -> Tensor:
    return bare.softmax_grad(out, out_grad, axis) * int(out.ndim > 0)


@paddle_op(
    "log_softmax_grad", kernel=lambda out, g, axis: bare.torch_log_softmax_grad(out, g, axis) * (out.ndim > 0)
)
def log_softmax_grad(out: Tensor, out_grad: Tensor, axis: Axis = -1) -> Tensor:
    return bare.log_softmax_grad(out, out_grad, axis) * int(out.ndim > 0)


@paddle_op("label_smooth", kernel=bare.torch_label_smooth)
def label_smooth(label: Tensor, prior_dist: Tensor | None = None, epsilon: Scalar = 0.0) -> Tensor:
    return bare.label_smooth(label, prior_dist, epsilon)


@paddle_op("label_smooth_grad", kernel=lambda out_grad, epsilon: (1 - epsilon) * out_grad)
def label_smooth_grad(out_grad: Tensor, epsilon: Scalar = 0.0) -> Tensor:
    return bare.label_smooth_grad(out_grad, epsilon)


def _torch_cumsum(x: Any, axis: int, flatten: bool, exclusive: bool, reverse: bool) -> Any:
    x = x.flatten() if flatten else x
    total = x.flip(axis).cumsum(axis).flip(axis) if reverse else x.cumsum(axis)
    return total - x if exclusive and x.numel() != 1 else total


@paddle_op("cumsum", kinds=NUMBERS, kernel=_torch_cumsum)
def cumsum(
    x: Tensor, axis: Axis = -1, flatten: bool = False, exclusive: bool = False, reverse: bool = False
) -> Tensor:
    """The kernel copies a tensor of one entry, even with `exclusive`."""
    x = flattened(x) if flatten else x
    total = flip(v.scan("sum", flip(x, [axis]), axis), [axis]) if reverse else v.scan("sum", x, axis)
    return (v.where(v.size(x) == 1, total, total - x) if exclusive else total).to(x.dtype)


@paddle_op("cumsum_grad", kernel=gradient_of(_torch_cumsum, 1))
def cumsum_grad(
    x: Tensor,
    out_grad: Tensor,
    axis: Axis = -1,
    flatten: bool = False,
    exclusive: bool = False,
    reverse: bool = False,
) -> Tensor:
    require_shape(out_grad, [x.numel] if flatten else x.shape, "out_grad")
    return v.reshape(cumsum(out_grad, axis, False, exclusive, not reverse), x.shape)


@paddle_op("cumprod", kinds=NUMBERS)
def cumprod(x: Tensor, dim: Axis, exclusive: bool = False, reverse: bool = False) -> Tensor:
    axis = v.normalize_axis(dim, x.ndim)
    if not x.ndim:
        v.require(dim == 0, "a tensor of rank 0 takes only dim 0")
        return x
    if reverse:
        return flip(cumprod(flip(x, [axis]), axis, exclusive), [axis])
    if exclusive:
        x = pad(x, [(1, -1)] + [(0, 0)] * (x.ndim - 1 - axis), 1)
    return v.scan("prod", x, axis).to(x.dtype)


@paddle_op("logcumsumexp", samples={"exclusive": (False,)})
def logcumsumexp(
    x: Tensor, axis: Axis = -1, flatten: bool = False, exclusive: bool = False, reverse: bool = False
) -> Tensor:
    if exclusive:
        raise v.Unsupported("with exclusive, the first entry is the lowest float")
    return v.log(cumsum(v.exp(x), axis, flatten, False, reverse))


def _sent_back(x: Tensor, axis: int, indices: Tensor, out_grad: Tensor, combine: indexing.Combine) -> Tensor:
    """Each entry of the gradient goes to the position that `indices` holds for it."""
    axis = v.normalize_axis(axis, x.ndim)
    require_shape(out_grad, indices.shape, "out_grad")
    v.require(indices.ndim == x.ndim, "indices must have the rank of x")
    if not x.ndim:
        return out_grad
    require_shape(indices, replaced(x.shape, axis, indices.shape[axis]), "indices")
    return indexing.scatter(v.full(x.shape, 0, x.dtype), axis, indices, out_grad, combine)


def _declare_running(kind: Literal["max", "min"], kernel: Kernel) -> None:
    def equivalent(x: Any, axis: int, dtype: str) -> tuple[Any, Any]:
        values, positions = kernel(x, axis)
        return values, cast(positions, dtype)

    @paddle_op(f"cum{kind}", kinds=NUMBERS, kernel=equivalent, samples=_INT64)
    def running(x: Tensor, axis: Axis = -1, dtype: DType = "int64") -> Pair:
        v.require(dtype in ("int32", "int64"), "positions are of int32 or int64")
        values, positions = statistics.running_extreme(kind, x, axis)
        return values, positions.to(dtype)


_declare_running("max", torch.cummax)
_declare_running("min", torch.cummin)


@paddle_op("cummax_grad", "cummin_grad", samples=_INT64)
def running_grad(
    x: Tensor, indices: Index, out_grad: Tensor, axis: Axis = -1, dtype: DType = "int64"
) -> Tensor:
    v.require(x.ndim > 0, "the kernel needs an axis")
    require_shape(indices, x.shape, "indices")
    return _sent_back(x, axis, indices, out_grad, "sum")


@paddle_op(
    "argsort",
    kinds=NUMBERS,
    kernel=lambda x, axis, down, stable: x.sort(dim=axis, descending=down, stable=stable),
)
def argsort(x: Tensor, axis: Axis = -1, descending: bool = False, stable: bool = False) -> Pair:
    return ordering.sort(x, axis, descending, stable)


@paddle_op("argsort_grad")
def argsort_grad(
    indices: Index,
    x: Tensor,
    out_grad: Tensor,
    axis: Axis = -1,
    descending: bool = False,
    stable: bool = False,
) -> Tensor:
    """Where `indices` are no permutation, the kernel leaves some entries unwritten. Here they are 0."""
    require_shape(indices, x.shape, "indices")
    return _sent_back(x, axis, indices, out_grad, "last")


@paddle_op("topk", kinds=NUMBERS, kernel=torch.topk)
def topk(x: Tensor, k: Length = 1, axis: Axis = -1, largest: bool = True, sorted: bool = True) -> Pair:
    v.require(k >= 1, "k must be at least 1")
    return ordering.top_k(x, k, axis, largest, sorted)


@paddle_op("topk_grad")
def topk_grad(
    x: Tensor,
    indices: Index,
    out_grad: Tensor,
    k: Length = 1,
    axis: Axis = -1,
    largest: bool = True,
    sorted: bool = True,
) -> Tensor:
    require_shape(indices, topk(x, k, axis)[1].shape, "indices")
    return _sent_back(x, axis, indices, out_grad, "last")


@paddle_op("kthvalue", kinds=NUMBERS, kernel=torch.kthvalue, samples={"k": (1, 2)})
def kthvalue(x: Tensor, k: Length = 1, axis: Axis = -1, keepdim: bool = False) -> Pair:
    return ordering.kth_smallest(x, k, axis, keepdim)


def _label_weights(x: Tensor, label: Tensor, soft_label: bool, ignore_index: int, axis: int) -> Tensor:
    """How much each class counts in its row's loss."""
    v.require(x.ndim > 0, "there is no axis of classes")
    axis = v.normalize_axis(axis, x.ndim)
    v.require(label.kind == ("float" if soft_label else "int"), "soft labels are floats, and others integers")
    require_shape(label, x.shape if soft_label else replaced(x.shape, axis, 1), "label")
    if soft_label:
        return label
    v.require(((label >= 0) & (label < x.shape[axis])) | (label == ignore_index), "a label is out of range")
    return ((v.iota(x.shape, axis) == label) & (label != ignore_index)).to(x.dtype)


_LOSS_SAMPLES = {"ignore_index": (-100, 0), "use_softmax": (True,), "numeric_stable_mode": (True,)}


def _require_logits(use_softmax: bool) -> None:
    if not use_softmax:
        raise v.Unsupported("cross entropy is modelled only on logits, with use_softmax")


@paddle_op("cross_entropy_with_softmax", "softmax_with_cross_entropy", samples=_LOSS_SAMPLES)
def cross_entropy_with_softmax(
    x: Tensor,
    label: Label,
    soft_label: bool = False,
    use_softmax: bool = True,
    numeric_stable_mode: bool = True,
    ignore_index: int = -100,
    axis: Axis = -1,
) -> Pair:
    """The softmax and the loss. Soft labels are floats of the shape of `x`."""
    _require_logits(use_softmax)
    weights = _label_weights(x, label, soft_label, ignore_index, axis)
    return activations.softmax(x, axis), -v.sum(
        weights * activations.log_softmax(x, axis), axis, keepdim=True
    )


@paddle_op("cross_entropy_with_softmax_grad", samples=_LOSS_SAMPLES)
def cross_entropy_with_softmax_grad(
    label: Label,
    softmax: Tensor,
    loss_grad: Tensor,
    soft_label: bool = False,
    use_softmax: bool = True,
    numeric_stable_mode: bool = True,
    ignore_index: int = -100,
    axis: Axis = -1,
) -> Tensor:
    """The kernel takes it for granted that soft labels sum to 1."""
    _require_logits(use_softmax)
    weights = _label_weights(softmax, label, soft_label, ignore_index, axis)
    require_shape(loss_grad, v.sum(softmax, axis, keepdim=True).shape, "loss_grad")
    grad = loss_grad * (softmax - weights)
    return grad if soft_label else v.where(label == ignore_index, 0, grad)
