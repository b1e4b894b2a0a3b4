"""Pointwise functions of floats, forward and backward."""

from typing import Any

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Tensor
from verispmd.semantics.formulas import activations
from verispmd.semantics.formulas.shapes import require_shape
from verispmd.semantics.kernels.equivalents import functional, gradient_of, of_one_shape, torch
from verispmd.semantics.ops.declare import typed_op


@typed_op("exp", kernel=torch.exp)
def exp(x: Tensor) -> Tensor:
    return v.exp(x)


@typed_op("exp_grad", kernel=of_one_shape(torch.mul))
def exp_grad(out: Tensor, out_grad: Tensor) -> Tensor:
    require_shape(out_grad, out.shape, "out_grad")
    return out_grad * out


@typed_op("log", kernel=torch.log)
def log(x: Tensor) -> Tensor:
    return v.log(x)


@typed_op("log_grad", kernel=gradient_of(torch.log, 1))
def log_grad(x: Tensor, out_grad: Tensor) -> Tensor:
    require_shape(out_grad, x.shape, "out_grad")
    return out_grad / x


@typed_op("sqrt", kernel=torch.sqrt)
def sqrt(x: Tensor) -> Tensor:
    return v.sqrt(x)


@typed_op("sqrt_grad", kernel=of_one_shape(lambda out, out_grad: out_grad / (2 * out)))
def sqrt_grad(out: Tensor, out_grad: Tensor) -> Tensor:
    require_shape(out_grad, out.shape, "out_grad")
    return out_grad / (2 * out)


@typed_op("relu", kernel=torch.relu)
def relu(x: Tensor) -> Tensor:
    return v.maximum(x, 0)


@typed_op("relu_grad", kernel=gradient_of(torch.relu, 1))
def relu_grad(out: Tensor, out_grad: Tensor) -> Tensor:
    require_shape(out_grad, out.shape, "out_grad")
    return v.where(out > 0, out_grad, 0)


@typed_op("sigmoid", kernel=torch.sigmoid)
def sigmoid(x: Tensor) -> Tensor:
    return v.sigmoid(x)


@typed_op("sigmoid_grad", kernel=of_one_shape(lambda out, g: torch.ops.aten.sigmoid_backward(g, out)))
def sigmoid_grad(out: Tensor, out_grad: Tensor) -> Tensor:
    require_shape(out_grad, out.shape, "out_grad")
    return out_grad * out * (1 - out)


@typed_op("tanh", kernel=torch.tanh)
def tanh(x: Tensor) -> Tensor:
    return v.tanh(x)


@typed_op("tanh_grad", kernel=of_one_shape(lambda out, g: torch.ops.aten.tanh_backward(g, out)))
def tanh_grad(out: Tensor, out_grad: Tensor) -> Tensor:
    require_shape(out_grad, out.shape, "out_grad")
    return out_grad * (1 - out * out)


def torch_gelu(x: Any, approximate: bool) -> Any:
    return functional.gelu(x, approximate="tanh" if approximate else "none")


@typed_op("gelu", kernel=torch_gelu)
def gelu(x: Tensor, approximate: bool = False) -> Tensor:
    return activations.gelu(x, approximate)


@typed_op("gelu_grad", kernel=gradient_of(torch_gelu, 1))
def gelu_grad(x: Tensor, out_grad: Tensor, approximate: bool = False) -> Tensor:
    require_shape(out_grad, x.shape, "out_grad")
    return out_grad * activations.gelu_slope(x, approximate)


@typed_op("silu", kernel=functional.silu)
def silu(x: Tensor) -> Tensor:
    return activations.silu(x)


@typed_op("silu_grad", kernel=gradient_of(functional.silu, 1))
def silu_grad(x: Tensor, out_grad: Tensor) -> Tensor:
    require_shape(out_grad, x.shape, "out_grad")
    return out_grad * activations.silu_slope(x)


torch_swiglu = of_one_shape(lambda x, y: functional.silu(x) * y)


@typed_op("swiglu", kernel=torch_swiglu)
def swiglu(x: Tensor, y: Tensor) -> Tensor:
    require_shape(y, x.shape, "y")
    return silu(x) * y


@typed_op("swiglu_grad", kernel=gradient_of(torch_swiglu, 2))
def swiglu_grad(x: Tensor, y: Tensor, out_grad: Tensor) -> tuple[Tensor, Tensor]:
    require_shape(out_grad, swiglu(x, y).shape, "out_grad")
    return silu_grad(x, out_grad * y), out_grad * silu(x)
