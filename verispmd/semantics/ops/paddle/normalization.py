"""Layer, instance, group and batch normalisation. Each also returns its statistics."""

import math
from collections.abc import Sequence
from typing import Any, Literal

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Axis, Scalar, Tensor
from verispmd.semantics.formulas.arrangement import move_axes
from verispmd.semantics.formulas.normalization import (
    affine,
    inverse_deviation,
    moments,
    standardize,
    standardize_grad,
)
from verispmd.semantics.formulas.shapes import on_axis, require_shape, without
from verispmd.semantics.formulas.statistics import variance as variance_over
from verispmd.semantics.kernels.equivalents import functional
from verispmd.semantics.ops.declare import paddle_op
from verispmd.semantics.tensor import Size

Triple = tuple[Tensor, Tensor, Tensor]
Grads = tuple[Tensor, Tensor | None, Tensor | None]
DataFormat = Literal["NCHW", "NHWC"]
_EPSILON = {"epsilon": [1e-5]}


def _unflattened(vector: Tensor | None, shape: Sequence[Size]) -> Tensor | None:
    if vector is None:
        return None
    require_shape(vector, [math.prod(shape)], "a parameter")
    return v.reshape(vector, shape)


def _per_channel(vector: Tensor | None, x: Tensor, axis: int) -> Tensor | None:
    if vector is None:
        return None
    require_shape(vector, [x.shape[axis]], "a parameter")
    return on_axis(vector, axis, x.ndim)


def _normalised_axes(x: Tensor, begin_norm_axis: int) -> range:
    begin = v.normalize_axis(begin_norm_axis, x.ndim)
    v.require(begin > 0, "the first axis cannot be normalised")
    return range(begin, x.ndim)


def _torch_layer_norm(x: Any, scale: Any, bias: Any, epsilon: float, begin: int) -> tuple[Any, ...]:
    rows = x.flatten(begin)
    out = functional.layer_norm(rows, rows.shape[-1:], scale, bias, epsilon)
    return out.reshape(x.shape), rows.mean(-1), rows.var(-1, correction=0)


@paddle_op("layer_norm", kernel=_torch_layer_norm, samples=_EPSILON)
def layer_norm(
    x: Tensor, scale: Tensor | None, bias: Tensor | None, epsilon: Scalar = 1e-5, begin_norm_axis: Axis = 1
) -> Triple:
    """The output, the mean and the variance. `scale` and `bias` are flat."""
    axes = _normalised_axes(x, begin_norm_axis)
    row = x.shape[axes.start :]
    out = affine(standardize(x, axes, epsilon)[0], _unflattened(scale, row), _unflattened(bias, row))
    return out, v.mean(x, axes), variance_over(x, axes)


@paddle_op("layer_norm_grad", samples=_EPSILON)
def layer_norm_grad(
    x: Tensor,
    scale: Tensor | None,
    bias: Tensor | None,
    mean: Tensor,
    variance: Tensor,
    out_grad: Tensor,
    epsilon: Scalar = 1e-5,
    begin_norm_axis: Axis = 1,
) -> Grads:
    out, row_means, _ = layer_norm(x, scale, bias, epsilon, begin_norm_axis)
    require_shape(out_grad, out.shape, "out_grad")
    require_shape(mean, row_means.shape, "mean")
    require_shape(variance, row_means.shape, "variance")
    axes = _normalised_axes(x, begin_norm_axis)
    rstd = inverse_deviation(on_axis(variance, axes.start - 1, x.ndim), epsilon)
    unit = (x - on_axis(mean, axes.start - 1, x.ndim)) * rstd
    unit_grad = affine(out_grad, _unflattened(scale, x.shape[axes.start :]))

    def summed(parameter: Tensor | None, grad: Tensor) -> Tensor | None:
        return None if parameter is None else v.reshape(v.sum(grad, range(axes.start)), parameter.shape)

    return (
        standardize_grad(unit_grad, unit, rstd, axes),
        summed(scale, out_grad * unit),
        summed(bias, out_grad),
    )


@paddle_op("instance_norm", samples=_EPSILON)
def instance_norm(x: Tensor, scale: Tensor | None, bias: Tensor | None, epsilon: Scalar = 1e-5) -> Triple:
    """The output, and the mean and the inverse deviation of each sample's channels, flat."""
    v.require(2 <= x.ndim <= 5, "x must have a rank from 2 to 5")
    unit, mean, rstd = standardize(x, range(2, x.ndim), epsilon)
    flat = [x.shape[0] * x.shape[1]]
    out = affine(unit, _per_channel(scale, x, 1), _per_channel(bias, x, 1))
    return out, v.reshape(mean, flat), v.reshape(rstd, flat)


@paddle_op("instance_norm_grad", samples=_EPSILON)
def instance_norm_grad(
    x: Tensor,
    scale: Tensor | None,
    bias: Tensor | None,
    saved_mean: Tensor,
    saved_variance: Tensor,
    out_grad: Tensor,
    epsilon: Scalar = 1e-5,
) -> Grads:
    if (scale is None) != (bias is None):
        raise v.Unsupported("with only one of scale and bias, the kernel leaves its gradient unwritten")
    out, means, _ = instance_norm(x, scale, bias, epsilon)
    require_shape(out_grad, out.shape, "out_grad")
    require_shape(saved_mean, means.shape, "saved_mean")
    require_shape(saved_variance, means.shape, "saved_variance")
    mean, rstd = (on_axis(v.reshape(saved, x.shape[:2]), 1, x.ndim) for saved in (saved_mean, saved_variance))
    unit, others = (x - mean) * rstd, without(range(x.ndim), 1)
    return (
        standardize_grad(affine(out_grad, _per_channel(scale, x, 1)), unit, rstd, range(2, x.ndim)),
        None if scale is None else v.sum(out_grad * unit, others),
        None if bias is None else v.sum(out_grad, others),
    )


@paddle_op("group_norm", samples=_EPSILON | {"groups": (1, 2)})
def group_norm(
    x: Tensor,
    scale: Tensor | None,
    bias: Tensor | None,
    epsilon: Scalar = 1e-5,
    groups: int = 1,
    data_format: DataFormat = "NCHW",
) -> Triple:
    """The output, and the mean and the variance of each sample's groups."""
    v.require(x.ndim >= 2 and groups > 0, "it needs a batch, channels and a group")
    if data_format == "NHWC":
        out, mean, variance = group_norm(move_axes(x, [-1], [1]), scale, bias, epsilon, groups)
        return move_axes(out, [1], [-1]), mean, variance
    v.require((x.shape[1] >= groups) & (x.shape[1] % groups == 0), "the groups must divide the channels")
    grouped = v.reshape(x, (x.shape[0], groups, x.shape[1] // groups, *x.shape[2:]))
    axes = range(2, grouped.ndim)
    unit = v.reshape(standardize(grouped, axes, epsilon)[0], x.shape)
    out = affine(unit, _per_channel(scale, x, 1), _per_channel(bias, x, 1))
    return out, v.mean(grouped, axes), variance_over(grouped, axes)


@paddle_op(
    "batch_norm", samples=_EPSILON | {"momentum": [0.9], "is_test": [False], "use_global_stats": [False]}
)
def batch_norm(
    x: Tensor,
    mean: Tensor,
    variance: Tensor,
    scale: Tensor | None,
    bias: Tensor | None,
    is_test: bool = False,
    momentum: Scalar = 0.9,
    epsilon: Scalar = 1e-5,
    data_format: DataFormat = "NCHW",
    use_global_stats: bool = False,
    trainable_statistics: bool = False,
) -> tuple[Tensor | None, ...]:
    """The output, the new running mean and variance, the batch's mean and inverse deviation, and no cache."""
    if use_global_stats or (is_test and not trainable_statistics):
        raise v.Unsupported("with running statistics, the kernel leaves some outputs unwritten")
    v.require(2 <= x.ndim <= 5, "x must have a rank from 2 to 5")
    axis = 1 if data_format == "NCHW" else x.ndim - 1
    require_shape(mean, [x.shape[axis]], "mean")
    require_shape(variance, [x.shape[axis]], "variance")
    others = without(range(x.ndim), axis)
    batch_mean, batch_variance = (v.reshape(moment, mean.shape) for moment in moments(x, others))
    out = affine(
        standardize(x, others, epsilon)[0], _per_channel(scale, x, axis), _per_channel(bias, x, axis)
    )
    alone = v.count(x, others) == 1  # the kernel then copies x, and computes no statistics
    return (
        v.where(alone, x, out),
        v.where(alone, mean, momentum * mean + (1 - momentum) * batch_mean),
        v.where(alone, variance, momentum * variance + (1 - momentum) * batch_variance),
        v.where(alone, 0, batch_mean),
        v.where(alone, 0, inverse_deviation(batch_variance, epsilon)),
        None,
    )
