"""Layer, RMS, weight and group normalisation, forward and backward."""

import math

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Length, Scalar, Shape, Tensor
from verispmd.semantics.formulas import normalization as formulas
from verispmd.semantics.formulas.arrangement import remap
from verispmd.semantics.formulas.normalization import affine, channel_affine
from verispmd.semantics.formulas.shapes import on_axis, plainly_zero, require_shape, without
from verispmd.semantics.op import ShapeSource
from verispmd.semantics.ops.aten.binding import Flags, Gradients, Ignored, Triple, aten, masked, output_masks
from verispmd.semantics.ops.aten.checks import (
    last_axes,
    require_float,
    require_parameters,
)

_MASKS = {"output_mask": output_masks(3)}
_GROUPS = {"group": [1, 2]}
_FLOAT32_EPS, _FLOAT64_EPS = 2.0**-23, 2.0**-52
_GROUP_NORM_SIZES: dict[str, ShapeSource] = {
    "N": lambda arguments, _: arguments["input"].shape[0],
    "C": lambda arguments, _: arguments["input"].shape[1],
    "HxW": lambda arguments, _: math.prod(arguments["input"].shape[2:]),
}


@aten("native_layer_norm")
def native_layer_norm(
    input: Tensor, normalized_shape: Shape, weight: Tensor | None, bias: Tensor | None, eps: Scalar
) -> Triple:
    axes = last_axes(input, normalized_shape)
    require_parameters(input, normalized_shape, weight, bias)
    normalized, mean, rstd = formulas.standardize(input, axes, eps)
    if plainly_zero(v.count(input, axes)):
        mean = v.full(mean.shape, 0, mean.dtype)
    return affine(normalized, weight, bias).to(input.dtype), mean, rstd


@aten("layer_norm")
def layer_norm(
    input: Tensor,
    normalized_shape: Shape,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    eps: Scalar = 1e-5,
    cudnn_enable: Ignored = True,
) -> Tensor:
    return native_layer_norm(input, normalized_shape, weight, bias, eps)[0]


@aten("native_layer_norm_backward", samples=_MASKS)
def native_layer_norm_backward(
    grad_out: Tensor,
    input: Tensor,
    normalized_shape: Shape,
    mean: Tensor,
    rstd: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    output_mask: Flags,
) -> Gradients:
    axes = last_axes(input, normalized_shape)
    rows = range(axes.start)
    require_parameters(input, normalized_shape, weight, bias)
    require_parameters(input, input.shape, grad_out)
    kept = (*input.shape[: axes.start], *[1] * len(axes))
    mean, rstd = v.reshape(mean, kept), v.reshape(rstd, kept)
    require_parameters(input, kept, mean, rstd)
    for wanted, parameter in zip(output_mask[1:], (weight, bias), strict=False):
        v.require(not wanted or parameter is not None, "an absent parameter has no gradient")
    normalized = (input - mean) * rstd
    return masked(
        output_mask,
        lambda: formulas.standardize_grad(affine(grad_out, weight), normalized, rstd, axes),
        lambda: v.sum(grad_out * normalized, rows),
        lambda: v.sum(grad_out, rows),
    )


@aten("_fused_rms_norm")
def fused_rms_norm(
    input: Tensor, normalized_shape: Shape, weight: Tensor | None, eps: Scalar | None
) -> tuple[Tensor, Tensor]:
    """On a CPU this reads nothing of `normalized_shape` but its length."""
    require_float(input)
    axes = range(-len(normalized_shape), 0) or range(input.ndim)
    if eps is None:
        eps = _FLOAT64_EPS if input.dtype == "float64" else _FLOAT32_EPS
    normalized, rstd = formulas.rms_normalize(input, axes, eps)
    return affine(normalized, weight).to(input.dtype), rstd


@aten("rms_norm")
def rms_norm(
    input: Tensor, normalized_shape: Shape, weight: Tensor | None = None, eps: Scalar | None = None
) -> Tensor:
    last_axes(input, normalized_shape)
    if weight is not None:
        require_shape(weight, normalized_shape, "the weight")
    return fused_rms_norm(input, normalized_shape, weight, eps)[0]


@aten("_weight_norm_interface", samples={"dim": [0, 1]})
def weight_norm(v: Tensor, g: Tensor, dim: int = 0) -> tuple[Tensor, Tensor]:
    return _weight_norm(v, g, dim)  # the schema's `v` hides the primitives


def _weight_norm(direction: Tensor, length: Tensor, dim: int) -> tuple[Tensor, Tensor]:
    v.require(direction.ndim > 0 and dim in (0, direction.ndim - 1), "it keeps the first or the last dim")
    v.require(direction.numel > 0, "the kernel divides by the number of entries")
    others = without(range(direction.ndim), dim)
    require_parameters(direction, [1 if k in others else n for k, n in enumerate(direction.shape)], length)
    norm = v.sqrt(v.sum(direction * direction, others, keepdim=True))
    return direction * length / norm, norm


class _Groups:
    """The channels of a tensor in groups."""

    def __init__(self, x: Tensor, count: int, *stated: Length) -> None:
        v.require(x.ndim >= 2 and count > 0, "it needs a batch, channels and a group")
        for given, size in zip(stated, (*x.shape[:2], math.prod(x.shape[2:])), strict=False):
            v.require(given == size, "N, C and HxW must be the input's")
        v.require(x.shape[1] % count == 0, "the groups must divide the channels")
        self.shape, self.count, self.width = x.shape, count, x.shape[1] // count

    def mean(self, x: Tensor) -> Tensor:
        """Of each group of each sample."""
        box = (self.width, *self.shape[2:])

        def total(n: Tensor, group: Tensor) -> Tensor:
            return v.fold("sum", box, lambda c, *rest: x.at(n, group * self.width + c, *rest))

        return v.tabulate((self.shape[0], self.count), total) / math.prod(box)

    def spread(self, statistic: Tensor) -> Tensor:
        """Each group's value for each of its channels."""
        by_channel = remap(statistic, 1, self.shape[1], lambda c: c // self.width if self.count > 1 else 0)
        return on_axis(by_channel, 1, len(self.shape))


@aten("native_group_norm", shape_of=_GROUP_NORM_SIZES, samples=_GROUPS)
def native_group_norm(
    input: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    N: Length,
    C: Length,
    HxW: Length,
    group: int,
    eps: Scalar,
) -> Triple:
    groups = _Groups(input, group, N, C, HxW)
    require_parameters(input, [C], weight, bias)
    mean = groups.mean(input)
    centered = input - groups.spread(mean)
    rstd = formulas.inverse_deviation(groups.mean(centered * centered), eps)
    normalized = centered * groups.spread(rstd)
    if plainly_zero(C * HxW):
        mean = v.full(mean.shape, 0, mean.dtype)
    return (
        channel_affine(normalized, weight, bias).to(input.dtype),
        mean,
        rstd,
    )


@aten("group_norm", samples={"num_groups": [1, 2]})
def group_norm(
    input: Tensor,
    num_groups: int,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    eps: Scalar = 1e-5,
    cudnn_enabled: Ignored = True,
) -> Tensor:
    v.require(input.ndim >= 2, "it needs a batch and channels")
    batch, channels, *rest = input.shape
    return native_group_norm(input, weight, bias, batch, channels, math.prod(rest), num_groups, eps)[0]


@aten("native_group_norm_backward", shape_of=_GROUP_NORM_SIZES, samples={**_GROUPS, **_MASKS})
def native_group_norm_backward(
    grad_out: Tensor,
    input: Tensor,
    mean: Tensor,
    rstd: Tensor,
    weight: Tensor | None,
    N: Length,
    C: Length,
    HxW: Length,
    group: int,
    output_mask: Flags,
) -> Gradients:
    groups = _Groups(input, group, N, C, HxW)
    require_parameters(input, input.shape, grad_out)
    require_parameters(input, (N, group), mean, rstd)
    require_parameters(input, [C], weight)
    v.require(weight is not None or not any(output_mask[1:]), "an absent parameter has no gradient")
    normalized = (input - groups.spread(mean)) * groups.spread(rstd)
    grad, others = channel_affine(grad_out, weight), without(range(input.ndim), 1)
    shift, tilt = groups.spread(groups.mean(grad)), groups.spread(groups.mean(grad * normalized))
    return masked(
        output_mask,
        lambda: (grad - shift - normalized * tilt) * groups.spread(rstd),
        lambda: v.sum(grad_out * normalized, others),
        lambda: v.sum(grad_out, others),
    )
