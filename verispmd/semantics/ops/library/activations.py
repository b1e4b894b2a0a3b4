"""Pointwise functions of floats, forward and backward."""

import math
from typing import Any

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Tensor
from verispmd.semantics.kernels.equivalents import builtin, functional, gradient_of, of_one_shape, torch
from verispmd.semantics.ops.library.checks import require_floats, require_gradient_of, require_shape

_GELU_CUBIC = 0.044715
_GELU_SCALE = math.sqrt(2 / math.pi)


@builtin("exp", kernel=torch.exp)
def exp(x: Tensor) -> Tensor:
    require_floats(x)
    return v.exp(x)


@builtin("exp_grad", kernel=of_one_shape(torch.mul))
def exp_grad(out: Tensor, out_grad: Tensor) -> Tensor:
    require_gradient_of(out, out_grad)
    return out_grad * out


@builtin("log", kernel=torch.log)
def log(x: Tensor) -> Tensor:
    require_floats(x)
    return v.log(x)


@builtin("log_grad", kernel=gradient_of(torch.log, 1))
def log_grad(x: Tensor, out_grad: Tensor) -> Tensor:
    require_gradient_of(x, out_grad)
    return out_grad / x


@builtin("sqrt", kernel=torch.sqrt)
def sqrt(x: Tensor) -> Tensor:
    require_floats(x)
    return v.sqrt(x)


@builtin("sqrt_grad", kernel=of_one_shape(lambda out, out_grad: out_grad / (2 * out)))
def sqrt_grad(out: Tensor, out_grad: Tensor) -> Tensor:
    require_gradient_of(out, out_grad)
    return out_grad / (2 * out)


@builtin("relu", kernel=torch.relu)
def relu(x: Tensor) -> Tensor:
    require_floats(x)
    return v.maximum(x, 0)


@builtin("relu_grad", kernel=gradient_of(torch.relu, 1))
def relu_grad(out: Tensor, out_grad: Tensor) -> Tensor:
    require_gradient_of(out, out_grad)
    return v.where(out > 0, out_grad, 0)


@builtin("sigmoid", kernel=torch.sigmoid)
def sigmoid(x: Tensor) -> Tensor:
    require_floats(x)
    return v.sigmoid(x)


@builtin("sigmoid_grad", kernel=of_one_shape(lambda out, g: torch.ops.aten.sigmoid_backward(g, out)))
def sigmoid_grad(out: Tensor, out_grad: Tensor) -> Tensor:
    require_gradient_of(out, out_grad)
    return out_grad * out * (1 - out)


@builtin("tanh", kernel=torch.tanh)
def tanh(x: Tensor) -> Tensor:
    require_floats(x)
    return v.tanh(x)


@builtin("tanh_grad", kernel=of_one_shape(lambda out, g: torch.ops.aten.tanh_backward(g, out)))
def tanh_grad(out: Tensor, out_grad: Tensor) -> Tensor:
    require_gradient_of(out, out_grad)
    return out_grad * (1 - out * out)


def torch_gelu(x: Any, approximate: bool) -> Any:
    return functional.gelu(x, approximate="tanh" if approximate else "none")


def _normal_cdf(x: Tensor, approximate: bool) -> Tensor:
    return (
        1 + (v.tanh(_GELU_SCALE * (x + _GELU_CUBIC * x**3)) if approximate else v.erf(x / math.sqrt(2)))
    ) / 2


@builtin("gelu", kernel=torch_gelu)
def gelu(x: Tensor, approximate: bool = False) -> Tensor:
    require_floats(x)
    return x * _normal_cdf(x, approximate)


@builtin("gelu_grad", kernel=gradient_of(torch_gelu, 1))
def gelu_grad(x: Tensor, out_grad: Tensor, approximate: bool = False) -> Tensor:
    require_gradient_of(x, out_grad)
    cdf = _normal_cdf(x, approximate)
    if approximate:
        density = 2 * cdf * (1 - cdf) * _GELU_SCALE * (1 + 3 * _GELU_CUBIC * x * x)
    else:
        density = v.exp(-x * x / 2) / math.sqrt(2 * math.pi)
    return out_grad * (cdf + x * density)


@builtin("silu", kernel=functional.silu)
def silu(x: Tensor) -> Tensor:
    require_floats(x)
    return x * v.sigmoid(x)


@builtin("silu_grad", kernel=gradient_of(functional.silu, 1))
def silu_grad(x: Tensor, out_grad: Tensor) -> Tensor:
    require_gradient_of(x, out_grad)
    return out_grad * v.sigmoid(x) * (1 + x * (1 - v.sigmoid(x)))


torch_swiglu = of_one_shape(lambda x, y: functional.silu(x) * y)


@builtin("swiglu", kernel=torch_swiglu)
def swiglu(x: Tensor, y: Tensor) -> Tensor:
    require_floats(y)
    require_shape(y, x.shape, "y")
    return silu(x) * y


@builtin("swiglu_grad", kernel=gradient_of(torch_swiglu, 2))
def swiglu_grad(x: Tensor, y: Tensor, out_grad: Tensor) -> tuple[Tensor, Tensor]:
    require_gradient_of(swiglu(x, y), out_grad)
    return silu_grad(x, out_grad * y), out_grad * silu(x)
