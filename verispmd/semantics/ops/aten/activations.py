"""Activation functions, softmax and dropout, forward and backward."""

from collections.abc import Callable
from typing import Literal, TypeAlias

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Axis, DType, Mask, Scalar, Tensor
from verispmd.semantics.formulas import activations as formulas
from verispmd.semantics.formulas.arithmetic import clamp
from verispmd.semantics.formulas.shapes import on_axis, plainly_zero, require_shape
from verispmd.semantics.ops.aten.binding import aten, unary
from verispmd.semantics.ops.aten.checks import (
    entry_of,
    on_floats,
    on_numbers,
    require_float,
    require_floats,
    require_number,
    require_rank,
    require_same_floats,
)

Approximation: TypeAlias = Literal["none", "tanh"]

unary(on_numbers(formulas.relu), "relu", in_place=True)
unary(on_numbers(lambda x: clamp(x, 0, 6)), "relu6", in_place=True)
unary(on_floats(formulas.silu), "silu", in_place=True)
unary(on_floats(formulas.mish), "mish", in_place=True)
unary(on_floats(formulas.hardsigmoid), "hardsigmoid", in_place=True)
unary(on_floats(formulas.hardswish), "hardswish", in_place=True)
unary(on_floats(lambda x: formulas.elu(x, formulas.SELU_ALPHA, formulas.SELU_SCALE)), "selu", in_place=True)
unary(on_floats(formulas.log_sigmoid), "log_sigmoid")


def _define_backward(name: str, slope: Callable[[Tensor], Tensor]) -> None:
    @aten(f"{name}_backward")
    def backward(grad_output: Tensor, self: Tensor) -> Tensor:
        require_floats(grad_output, self)
        return grad_output * slope(self)


_define_backward("silu", formulas.silu_slope)
_define_backward("mish", formulas.mish_slope)
_define_backward("hardsigmoid", lambda x: v.where((x > -3) & (x < 3), 1 / 6, 0))
_define_backward("hardswish", formulas.hardswish_slope)


@aten("sigmoid_backward")
def sigmoid_backward(grad_output: Tensor, output: Tensor) -> Tensor:
    require_floats(grad_output, output)
    return grad_output * (1 - output) * output


@aten("tanh_backward")
def tanh_backward(grad_output: Tensor, output: Tensor) -> Tensor:
    require_floats(grad_output, output)
    return grad_output * (1 - output * output)


@aten("gelu", in_place=True)
def gelu(self: Tensor, *, approximate: Approximation = "none") -> Tensor:
    require_float(self)
    return formulas.gelu(self, approximate == "tanh")


@aten("gelu_backward")
def gelu_backward(grad_output: Tensor, self: Tensor, *, approximate: Approximation = "none") -> Tensor:
    require_floats(grad_output, self)
    return grad_output * formulas.gelu_slope(self, approximate == "tanh")


@aten("threshold", in_place=True)
def threshold(self: Tensor, threshold: Scalar, value: Scalar) -> Tensor:
    require_number(self)
    return v.where(self <= v.as_tensor(threshold, self.dtype), entry_of(self, value), self)


@aten("threshold_backward")
def threshold_backward(grad_output: Tensor, self: Tensor, threshold: Scalar) -> Tensor:
    require_number(grad_output, self)
    dtype = v.result_type(grad_output, self)
    return v.where(self <= v.as_tensor(threshold, dtype), 0, grad_output.to(dtype))


@aten("hardtanh", in_place=True)
def hardtanh(self: Tensor, min_val: Scalar = -1, max_val: Scalar = 1) -> Tensor:
    require_number(self)
    return clamp(self, entry_of(self, min_val), entry_of(self, max_val))


@aten("hardtanh_backward")
def hardtanh_backward(grad_output: Tensor, self: Tensor, min_val: Scalar, max_val: Scalar) -> Tensor:
    require_floats(grad_output, self)
    return v.where((self > min_val) & (self < max_val), grad_output, 0.0)


@aten("leaky_relu", in_place=True)
def leaky_relu(self: Tensor, negative_slope: Scalar = 0.01) -> Tensor:
    require_float(self)
    return formulas.leaky_relu(self, negative_slope)


@aten("leaky_relu_backward")
def leaky_relu_backward(
    grad_output: Tensor, self: Tensor, negative_slope: Scalar, self_is_result: bool
) -> Tensor:
    require_floats(grad_output, self)
    v.require(not self_is_result or negative_slope >= 0, "the result does not show the input's sign")
    return grad_output * v.where(self > 0, 1.0, negative_slope)


@aten("elu", in_place=True)
def elu(self: Tensor, alpha: Scalar = 1, scale: Scalar = 1, input_scale: Scalar = 1) -> Tensor:
    require_float(self)
    return formulas.elu(self, alpha, scale, input_scale)


@aten("celu", in_place=True)
def celu(self: Tensor, alpha: Scalar = 1.0) -> Tensor:
    require_float(self)
    v.require(alpha != 0, "alpha is zero")
    return formulas.elu(self, alpha, 1, 1 / v.as_tensor(alpha, self.dtype))


@aten("elu_backward")
def elu_backward(
    grad_output: Tensor,
    alpha: Scalar,
    scale: Scalar,
    input_scale: Scalar,
    is_result: bool,
    self_or_result: Tensor,
) -> Tensor:
    x = self_or_result
    require_floats(grad_output, x)
    v.require(not is_result or alpha >= 0, "the result does not show the input's sign")
    below = x + alpha * scale if is_result else v.exp(x * input_scale) * alpha * scale
    return grad_output * v.where(x > 0, scale, below * input_scale)


_SOFTPLUS_SAMPLES = {"beta": [1, 2, -1], "threshold": [20, 1]}


@aten("softplus", samples=_SOFTPLUS_SAMPLES)
def softplus(self: Tensor, beta: Scalar = 1, threshold: Scalar = 20) -> Tensor:
    require_float(self)
    return formulas.softplus(self, beta, threshold)


@aten("softplus_backward", samples=_SOFTPLUS_SAMPLES)
def softplus_backward(grad_output: Tensor, self: Tensor, beta: Scalar, threshold: Scalar) -> Tensor:
    require_floats(grad_output, self)
    return grad_output * formulas.softplus_slope(self, beta, threshold)


@aten("hardshrink")
def hardshrink(self: Tensor, lambd: Scalar = 0.5) -> Tensor:
    require_float(self)
    return formulas.hardshrink(self, lambd)


@aten("softshrink")
def softshrink(self: Tensor, lambd: Scalar = 0.5) -> Tensor:
    require_float(self)
    v.require(lambd >= 0, "lambd is negative")
    return formulas.softshrink(self, lambd)


@aten("hardshrink_backward")
def hardshrink_backward(grad_out: Tensor, self: Tensor, lambd: Scalar) -> Tensor:
    require_floats(grad_out, self)
    return v.where(abs(self) > lambd, grad_out, 0.0)


@aten("softshrink_backward")
def softshrink_backward(grad_output: Tensor, self: Tensor, lambd: Scalar) -> Tensor:
    return hardshrink_backward(grad_output, self, lambd)


@aten("log_sigmoid_forward")
def log_sigmoid_forward(self: Tensor) -> tuple[Tensor, Tensor]:
    require_float(self)
    return formulas.log_sigmoid(self), v.exp(-abs(self))


@aten("log_sigmoid_backward")
def log_sigmoid_backward(grad_output: Tensor, self: Tensor, buffer: Tensor) -> Tensor:
    require_same_floats(grad_output, self, buffer)
    share = buffer / (1 + buffer)
    return grad_output * v.where(self < 0, 1 - share, share)


@aten("glu")
def glu(self: Tensor, dim: Axis = -1) -> Tensor:
    require_float(self)
    value, gate = formulas.halves(self, dim)
    return value * v.sigmoid(gate)


@aten("glu_backward")
def glu_backward(grad_output: Tensor, self: Tensor, dim: Axis) -> Tensor:
    require_same_floats(grad_output, self)
    value, gate = formulas.halves(self, dim)
    grad = v.broadcast_to(grad_output, value.shape) * v.sigmoid(gate)
    return v.concat([grad, grad * value * (1 - v.sigmoid(gate))], dim)


@aten("_prelu_kernel")
def prelu_kernel(self: Tensor, weight: Tensor) -> Tensor:
    require_same_floats(self, weight)
    return formulas.leaky_relu(self, weight)


@aten("_prelu_kernel_backward")
def prelu_kernel_backward(grad_output: Tensor, self: Tensor, weight: Tensor) -> tuple[Tensor, Tensor]:
    require_same_floats(grad_output, self, weight)
    grad = grad_output * v.where(self > 0, 1, weight)
    return grad, v.broadcast_to(grad_output * v.minimum(self, 0), grad.shape)


@aten("prelu")
def prelu(self: Tensor, weight: Tensor) -> Tensor:
    require_rank(weight, 0, 1)
    if weight.numel == 1:
        return prelu_kernel(self, v.reshape(weight, ()))
    v.require(self.ndim > 1 and weight.shape[0] == self.shape[1], "there must be one weight for each channel")
    return prelu_kernel(self, on_axis(weight, 1, self.ndim))


def _require_softmax_input(x: Tensor, half_to_float: bool = False) -> None:
    require_float(x)
    v.require(not half_to_float or x.dtype == "float16", "half_to_float needs a float16 input")


@aten("_softmax", dtypes=("float16",))
def softmax_kernel(self: Tensor, dim: Axis, half_to_float: bool) -> Tensor:
    _require_softmax_input(self, half_to_float)
    return formulas.softmax(self.to("float32" if half_to_float else None), dim)


@aten("_log_softmax", dtypes=("float16",))
def log_softmax_kernel(self: Tensor, dim: Axis, half_to_float: bool) -> Tensor:
    _require_softmax_input(self, half_to_float)
    return formulas.log_softmax(self.to("float32" if half_to_float else None), dim)


@aten("softmax.int")
def softmax(self: Tensor, dim: Axis, dtype: DType | None = None) -> Tensor:
    return softmax_kernel(self.to(dtype), dim, False)


@aten("log_softmax.int")
def log_softmax(self: Tensor, dim: Axis, dtype: DType | None = None) -> Tensor:
    return log_softmax_kernel(self.to(dtype), dim, False)


@aten("_safe_softmax")
def safe_softmax(self: Tensor, dim: Axis, dtype: DType | None = None) -> Tensor:
    require_float(self.to(dtype))
    return formulas.safe_softmax(self.to(dtype), dim)


def _require_softmax_grad(grad: Tensor, out: Tensor) -> None:
    require_same_floats(grad, out)
    require_shape(grad, out.shape, "the gradient")


@aten("_softmax_backward_data", samples={"input_dtype": ["float32"]})
def softmax_backward(grad_output: Tensor, output: Tensor, dim: Axis, input_dtype: DType) -> Tensor:
    _require_softmax_grad(grad_output, output)
    return formulas.softmax_grad(grad_output, output, dim)


@aten("_log_softmax_backward_data", samples={"input_dtype": ["float32"]})
def log_softmax_backward(grad_output: Tensor, output: Tensor, dim: Axis, input_dtype: DType) -> Tensor:
    _require_softmax_grad(grad_output, output)
    return formulas.log_softmax_grad(grad_output, output, dim)


@aten("dropout", samples={"p": [0.0, 0.5]})
def dropout(input: Tensor, p: Scalar, train: bool) -> Tensor:
    v.require((p >= 0) & (p <= 1), "p is no probability")
    if not train or p == 0:
        return input
    if p != 1:
        raise v.Unsupported("dropout is random while training")
    return input * v.as_tensor(0, input.dtype)


@aten("native_dropout", samples={"p": [0.0, 0.5]})
def native_dropout(input: Tensor, p: Scalar, train: bool | None) -> tuple[Tensor, Tensor]:
    """The result and the mask, which for an empty input has the input's dtype."""
    if train is not False:
        require_float(input)
        if p != 0:
            raise v.Unsupported("dropout is random while training")
    return input, v.full(input.shape, True, input.dtype if plainly_zero(input.numel) else "bool")


@aten("native_dropout_backward")
def dropout_backward(grad_output: Tensor, mask: Mask, scale: Scalar) -> Tensor:
    return (v.where(mask, grad_output, 0) if mask.kind == "bool" else grad_output * mask) * scale * 1.0
