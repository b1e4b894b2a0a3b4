"""Activation functions. A `_slope` is the derivative, by which a gradient op multiplies."""

import math

from verispmd.semantics import dsl as v
from verispmd.semantics.formulas import special
from verispmd.semantics.formulas.arithmetic import clamp
from verispmd.semantics.formulas.shapes import replaced
from verispmd.semantics.tensor import Operand, Tensor

SELU_ALPHA, SELU_SCALE = 1.6732632423543772, 1.0507009873554805
_GELU_SCALE, _GELU_CUBIC = math.sqrt(2 / math.pi), 0.044715
# Past this threshold softplus(x) and x are the same float32, so switching to x is only rounding.
_SOFTPLUS_IS_LINEAR = 20


def relu(x: Tensor) -> Tensor:
    return v.maximum(x, 0)


def leaky_relu(x: Tensor, negative_slope: Operand) -> Tensor:
    return v.where(x > 0, x, x * negative_slope)


def elu(x: Tensor, alpha: Operand = 1, scale: Operand = 1, input_scale: Operand = 1) -> Tensor:
    return v.where(x > 0, x, special.expm1(x * input_scale) * alpha) * scale


def normal_cdf(x: Tensor) -> Tensor:
    return (1 + v.erf(x * math.sqrt(0.5))) / 2


def gelu(x: Tensor, approximate: bool = False) -> Tensor:
    return x * (1 + _gelu_tanh(x)) / 2 if approximate else x * normal_cdf(x)


def gelu_slope(x: Tensor, approximate: bool = False) -> Tensor:
    if not approximate:
        return normal_cdf(x) + x * v.exp(-x * x / 2) / math.sqrt(2 * math.pi)
    tanh = _gelu_tanh(x)
    return (1 + tanh) / 2 + x * (1 - tanh * tanh) * _GELU_SCALE * (1 + 3 * _GELU_CUBIC * x * x) / 2


def _gelu_tanh(x: Tensor) -> Tensor:
    return v.tanh(_GELU_SCALE * (x + _GELU_CUBIC * x**3))


def silu(x: Tensor) -> Tensor:
    return x * v.sigmoid(x)


def silu_slope(x: Tensor) -> Tensor:
    return v.sigmoid(x) * (1 + x * (1 - v.sigmoid(x)))


def softplus(x: Tensor, beta: Operand = 1, threshold: Operand = _SOFTPLUS_IS_LINEAR) -> Tensor:
    return _past_threshold(x * beta, threshold, x, special.softplus(x * beta) / beta)


def softplus_slope(x: Tensor, beta: Operand = 1, threshold: Operand = _SOFTPLUS_IS_LINEAR) -> Tensor:
    return _past_threshold(x * beta, threshold, 1, v.sigmoid(x * beta))


def _past_threshold(x: Tensor, threshold: Operand, past: Operand, before: Tensor) -> Tensor:
    if isinstance(threshold, int | float) and threshold >= _SOFTPLUS_IS_LINEAR:
        return before
    return v.where(x > threshold, past, before)


def log_sigmoid(x: Tensor) -> Tensor:
    return -special.softplus(-x)


def mish(x: Tensor) -> Tensor:
    return x * v.tanh(special.softplus(x))


def mish_slope(x: Tensor) -> Tensor:
    tanh = v.tanh(special.softplus(x))
    return tanh + x * v.sigmoid(x) * (1 - tanh * tanh)


def hardsigmoid(x: Tensor) -> Tensor:
    return clamp(x + 3, 0, 6) / 6


def hardswish(x: Tensor) -> Tensor:
    return x * hardsigmoid(x)


def hardswish_slope(x: Tensor) -> Tensor:
    return v.where(x <= -3, 0, v.where(x < 3, x / 3 + 0.5, 1))


def hardshrink(x: Tensor, limit: Operand) -> Tensor:
    return v.where(abs(x) > limit, x, 0)


def softshrink(x: Tensor, limit: Operand) -> Tensor:
    return v.where(x > limit, x - limit, v.where(-x > limit, x + limit, 0))


def halves(x: Tensor, axis: int) -> tuple[Tensor, Tensor]:
    """The value and the gate of a gated unit."""
    v.require(x.ndim > 0, "a tensor of rank 0 has no halves")
    axis = v.normalize_axis(axis, x.ndim)
    v.require(x.shape[axis] % 2 == 0, "the halved dim must be even")
    half = x.shape[axis] // 2
    shape = replaced(x.shape, axis, half)
    return (
        v.tabulate(shape, x.at),
        v.tabulate(shape, lambda *i: x.at(*replaced(i, axis, i[axis] + half))),
    )


def softmax(x: Tensor, axis: int) -> Tensor:
    return v.exp(x) / v.sum(v.exp(x), axis, keepdim=True)


def softmax_grad(grad: Tensor, out: Tensor, axis: int) -> Tensor:
    return (grad - v.sum(grad * out, axis, keepdim=True)) * out


def log_softmax(x: Tensor, axis: int) -> Tensor:
    return x - v.log(v.sum(v.exp(x), axis, keepdim=True))


def log_softmax_grad(grad: Tensor, out: Tensor, axis: int) -> Tensor:
    return grad - v.exp(out) * v.sum(grad, axis, keepdim=True)


def safe_softmax(x: Tensor, axis: int) -> Tensor:
    """Softmax, but 0 in a row that is masked out entirely."""
    if not x.term.mentions_infinity:
        return softmax(x, axis)
    return v.where(v.reduce("all", x == -math.inf, axis, keepdim=True), 0, softmax(x, axis))
