"""Pointwise ops of one tensor that take attributes, forward and backward."""

from typing import Any, Literal

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import DType, Scalar, Tensor
from verispmd.semantics.formulas import activations, arithmetic, special
from verispmd.semantics.formulas.activations import SELU_ALPHA, SELU_SCALE
from verispmd.semantics.formulas.shapes import on_axis, require_shape
from verispmd.semantics.kernels import equivalents
from verispmd.semantics.kernels.equivalents import functional, gradient_of, torch
from verispmd.semantics.ops.declare import ANY, NUMBERS, paddle_op
from verispmd.semantics.ops.library.activations import torch_gelu
from verispmd.semantics.ops.paddle.unary import chained

_POSITIVE = (0.5, 2.0)


def _like(x: Tensor, value: Scalar) -> Tensor:
    """Kernels convert an attribute to the tensor's dtype first."""
    return v.as_tensor(value, x.dtype)


@paddle_op("cast", kinds=ANY, kernel=equivalents.cast)
def cast(x: Tensor, dtype: DType) -> Tensor:
    return x.to(dtype)


@paddle_op("fill", kinds=ANY, kernel=torch.full_like)
def fill(x: Tensor, value: Scalar = 0) -> Tensor:
    return v.full(x.shape, value, x.dtype)


@paddle_op(
    "full_like", kinds=ANY, kernel=lambda x, value, to: torch.full_like(equivalents.cast(x, to), value)
)
def full_like(x: Tensor, value: Scalar, dtype: DType | None = None) -> Tensor:
    v.require((dtype or x.dtype) != "bool" or (value >= 0) & (value <= 1), "the value is no bool")
    return v.full(x.shape, value, dtype or x.dtype)


def _declare_constant(name: str, value: int) -> None:
    @paddle_op(name, kinds=ANY, kernel=lambda x, to: torch.full_like(equivalents.cast(x, to), value))
    def like(x: Tensor, dtype: DType | None = None) -> Tensor:
        return full_like(x, value, dtype)


_declare_constant("zeros_like", 0)
_declare_constant("ones_like", 1)


@paddle_op("numel", kinds=ANY, kernel=lambda x: x.new_ones(x.shape).long().sum())
def numel(x: Tensor) -> Tensor:
    return v.size(x)


def _torch_scale(x: Any, scale: float, bias: float, bias_after_scale: bool) -> Any:
    if not x.is_floating_point():
        scale, bias = int(scale), int(bias)
    return x * scale + bias if bias_after_scale else (x + bias) * scale


@paddle_op("scale", kinds=NUMBERS, kernel=_torch_scale)
def scale(x: Tensor, scale: Scalar = 1.0, bias: Scalar = 0.0, bias_after_scale: bool = True) -> Tensor:
    factor, offset = _like(x, scale), _like(x, bias)
    return x * factor + offset if bias_after_scale else (x + offset) * factor


@paddle_op("div_scale", kernel=torch.div)
def div_scale(x: Tensor, scale: Scalar = 1.0) -> Tensor:
    return x / scale


@paddle_op("clip", kinds=NUMBERS, kernel=lambda x, low, high: x.clamp(x.new_tensor(low), x.new_tensor(high)))
def clip(x: Tensor, min: Scalar = 0.0, max: Scalar = 1.0) -> Tensor:
    v.require(_like(x, min) <= _like(x, max), "min is above max")
    return arithmetic.clamp(x, _like(x, min), _like(x, max))


@paddle_op("clip_grad", kernel=lambda x, g, low, high: g * ((x >= low) & (x <= high)))
def clip_grad(x: Tensor, out_grad: Tensor, min: Scalar = 0.0, max: Scalar = 1.0) -> Tensor:
    return chained(out_grad, (x >= min) & (x <= max))


@paddle_op(
    "pow",
    kinds=NUMBERS,
    kernel=lambda x, y: x.pow(y).to(x.dtype),
    samples={"y": (2.0, 1.0, 3.0, 0.0, 0.5, -1.0)},
)
def pow_(x: Tensor, y: Scalar = 1.0) -> Tensor:
    if x.kind == "int" and (y < 0 or y % 1 != 0):
        raise v.Unsupported("an integer to a negative or fractional power is not modelled")
    return (x**y).to(x.dtype)


@paddle_op("pow_grad", kernel=gradient_of(torch.pow, 1), samples={"y": (2.0, 1.0, 3.0, 0.0, 0.5, -1.0)})
def pow_grad(x: Tensor, out_grad: Tensor, y: Scalar = 1.0) -> Tensor:
    return chained(out_grad, 0 * x if y == 0 else y * x ** (y - 1))


@paddle_op("round", kernel=lambda x, decimals: x.round(decimals=decimals), samples={"decimals": (0, 1, -1)})
def round_(x: Tensor, decimals: int = 0) -> Tensor:
    unit: int = 10 ** abs(decimals)
    if decimals < 0:
        return arithmetic.round_half_even(x / unit) * unit
    return arithmetic.round_half_even(x * unit) / unit


@paddle_op("celu", kernel=functional.celu, samples={"alpha": _POSITIVE})
def celu(x: Tensor, alpha: Scalar = 1.0) -> Tensor:
    return v.where(x < 0, alpha * special.expm1(x / alpha), x)


@paddle_op("celu_grad", kernel=gradient_of(functional.celu, 1), samples={"alpha": _POSITIVE})
def celu_grad(x: Tensor, out_grad: Tensor, alpha: Scalar = 1.0) -> Tensor:
    return chained(out_grad, v.where(x > 0, 1, v.exp(x / alpha)))


@paddle_op("elu", kernel=functional.elu)
def elu(x: Tensor, alpha: Scalar = 1.0) -> Tensor:
    return activations.elu(x, alpha)


@paddle_op("elu_grad")
def elu_grad(x: Tensor, out: Tensor, out_grad: Tensor, alpha: Scalar = 1.0) -> Tensor:
    require_shape(out, x.shape, "out")
    if alpha > 0:
        return chained(out_grad, v.where(out > 0, 1, out + alpha))
    return chained(out_grad, v.where(x > 0, 1, alpha * v.exp(x)))


@paddle_op("selu", kernel=lambda x, scale, alpha: scale * functional.elu(x, alpha))
def selu(x: Tensor, scale: Scalar = SELU_SCALE, alpha: Scalar = SELU_ALPHA) -> Tensor:
    return activations.elu(x, alpha, scale)


@paddle_op("selu_grad", samples={"scale": _POSITIVE, "alpha": _POSITIVE})
def selu_grad(
    out: Tensor, out_grad: Tensor, scale: Scalar = SELU_SCALE, alpha: Scalar = SELU_ALPHA
) -> Tensor:
    return chained(out_grad, v.where(out > 0, scale, out + scale * alpha))


@paddle_op("gelu", kernel=torch_gelu)
def gelu(x: Tensor, approximate: bool = False) -> Tensor:
    return activations.gelu(x, approximate)


@paddle_op("gelu_grad", kernel=gradient_of(torch_gelu, 1))
def gelu_grad(x: Tensor, out_grad: Tensor, approximate: bool = False) -> Tensor:
    return chained(out_grad, activations.gelu_slope(x, approximate))


@paddle_op(
    "hardshrink", kernel=lambda x, threshold: x * (x.abs() >= threshold), samples={"threshold": _POSITIVE}
)
def hardshrink(x: Tensor, threshold: Scalar = 0.5) -> Tensor:
    return v.where(abs(x) >= threshold, x, 0)


@paddle_op("hardshrink_grad", samples={"threshold": _POSITIVE})
def hardshrink_grad(x: Tensor, out_grad: Tensor, threshold: Scalar = 0.5) -> Tensor:
    return chained(out_grad, abs(x) >= threshold)


@paddle_op("hardsigmoid", kernel=lambda x, slope, offset: (x * slope + offset).clamp(0, 1))
def hardsigmoid(x: Tensor, slope: Scalar = 0.2, offset: Scalar = 0.5) -> Tensor:
    return arithmetic.clamp(x * slope + offset, 0, 1)


@paddle_op("hardsigmoid_grad")
def hardsigmoid_grad(out: Tensor, out_grad: Tensor, slope: Scalar = 0.2, offset: Scalar = 0.5) -> Tensor:
    return chained(out_grad, (out > 0) & (out < 1)) * slope


@paddle_op("hardtanh", kernel=torch.clamp)
def hardtanh(x: Tensor, t_min: Scalar = 0.0, t_max: Scalar = 24.0) -> Tensor:
    return arithmetic.clamp(x, t_min, t_max)


@paddle_op("hardtanh_grad")
def hardtanh_grad(x: Tensor, out_grad: Tensor, t_min: Scalar = 0.0, t_max: Scalar = 24.0) -> Tensor:
    return chained(out_grad, (x > t_min) & (x < t_max))


@paddle_op("leaky_relu", kernel=functional.leaky_relu)
def leaky_relu(x: Tensor, negative_slope: Scalar = 0.02) -> Tensor:
    return activations.leaky_relu(x, negative_slope)


@paddle_op("leaky_relu_grad", kernel=lambda x, g, slope: torch.where(x < 0, g * slope, g))
def leaky_relu_grad(x: Tensor, out_grad: Tensor, negative_slope: Scalar = 0.02) -> Tensor:
    return chained(out_grad, v.where(x < 0, negative_slope, 1.0))


@paddle_op("logit", kernel=lambda x, eps: torch.logit(x, eps or None), samples={"eps": (0.25, 0.0)})
def logit(x: Tensor, eps: Scalar = 1e-6) -> Tensor:
    return special.logit(x if eps == 0 else v.maximum(v.minimum(x, 1 - eps), eps))


@paddle_op("logit_grad", samples={"eps": (0.25,)})
def logit_grad(x: Tensor, out_grad: Tensor, eps: Scalar = 1e-6) -> Tensor:
    if eps == 0:
        raise v.Unsupported("logit_grad is modelled only with an eps")
    return chained(out_grad, v.where((x < eps) | (x > 1 - eps), 0, 1 / (x * (1 - x))))


@paddle_op(
    "mish",
    kernel=lambda x, limit: x * functional.softplus(x, 1, limit).tanh(),
    samples={"threshold": (20.0,)},
)
def mish(x: Tensor, threshold: Scalar = 20.0) -> Tensor:
    return x * v.tanh(activations.softplus(x, 1, threshold))


@paddle_op("mish_grad", samples={"threshold": (20.0,)})
def mish_grad(x: Tensor, out_grad: Tensor, threshold: Scalar = 20.0) -> Tensor:
    softplus = activations.softplus(x, 1, threshold)
    tanh = v.tanh(softplus)
    return chained(out_grad, tanh + x * (1 - tanh * tanh) * (1 - v.exp(-softplus)))


@paddle_op("prelu")
def prelu(
    x: Tensor,
    alpha: Tensor,
    data_format: Literal["NCHW", "NHWC"] = "NCHW",
    mode: Literal["all", "channel", "element"] = "all",
) -> Tensor:
    """One slope for all entries, for each channel, or for each entry of a sample."""
    if mode == "all":
        return activations.leaky_relu(x, v.reshape(alpha, ()))
    v.require(x.ndim >= 2, "x needs a batch and channels")
    if mode == "element":
        require_shape(alpha, (1, *x.shape[1:]), "alpha")
        return activations.leaky_relu(x, alpha)
    axis = 1 if data_format == "NCHW" else x.ndim - 1
    return activations.leaky_relu(x, on_axis(v.reshape(alpha, [x.shape[axis]]), axis, x.ndim))


_SOFTPLUS_SAMPLES = {"beta": (1.0, -2.0), "threshold": (20.0, 1.0)}


@paddle_op("softplus", kernel=functional.softplus, samples=_SOFTPLUS_SAMPLES)
def softplus(x: Tensor, beta: Scalar = 1.0, threshold: Scalar = 20.0) -> Tensor:
    return activations.softplus(x, beta, threshold)


@paddle_op("softplus_grad", kernel=gradient_of(functional.softplus, 1), samples=_SOFTPLUS_SAMPLES)
def softplus_grad(x: Tensor, out_grad: Tensor, beta: Scalar = 1.0, threshold: Scalar = 20.0) -> Tensor:
    return chained(out_grad, activations.softplus_slope(x, beta, threshold))


@paddle_op("softshrink", kernel=functional.softshrink, samples={"threshold": _POSITIVE})
def softshrink(x: Tensor, threshold: Scalar = 0.5) -> Tensor:
    v.require(threshold >= 0, "the threshold is negative")
    return activations.softshrink(x, threshold)


@paddle_op("softshrink_grad", kernel=gradient_of(functional.softshrink, 1), samples={"threshold": _POSITIVE})
def softshrink_grad(x: Tensor, out_grad: Tensor, threshold: Scalar = 0.5) -> Tensor:
    v.require(threshold >= 0, "the threshold is negative")
    return chained(out_grad, abs(x) > threshold)


@paddle_op("stanh", kernel=lambda x, a, b: b * (a * x).tanh())
def stanh(x: Tensor, scale_a: Scalar = 0.67, scale_b: Scalar = 1.7159) -> Tensor:
    return scale_b * v.tanh(scale_a * x)


@paddle_op("stanh_grad", kernel=gradient_of(lambda x, a, b: b * (a * x).tanh(), 1))
def stanh_grad(x: Tensor, out_grad: Tensor, scale_a: Scalar = 0.67, scale_b: Scalar = 1.7159) -> Tensor:
    return chained(out_grad, scale_a * scale_b * (1 - v.tanh(scale_a * x) ** 2))


@paddle_op("thresholded_relu", kernel=functional.threshold)
def thresholded_relu(x: Tensor, threshold: Scalar = 1.0, value: Scalar = 0.0) -> Tensor:
    return v.where(x > threshold, x, value)


@paddle_op("thresholded_relu_grad", kernel=gradient_of(functional.threshold, 1))
def thresholded_relu_grad(
    x: Tensor, out_grad: Tensor, threshold: Scalar = 1.0, value: Scalar = 0.0
) -> Tensor:
    return chained(out_grad, x > threshold)
