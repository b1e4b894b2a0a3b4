"""Pointwise arithmetic with broadcasting, forward and backward."""

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import DType, Mask, Scalar, Tensor, TensorOrScalar
from verispmd.semantics.kernels import equivalents
from verispmd.semantics.kernels.equivalents import builtin, gradient_of, torch
from verispmd.semantics.ops.library.checks import require_floats, require_gradient_of
from verispmd.semantics.ops.library.shapes import sum_to_shape

Pair = tuple[Tensor, Tensor]


def unbroadcast(x: Tensor, y: Tensor, x_grad: Tensor, y_grad: Tensor) -> Pair:
    require_floats(x, y)
    return sum_to_shape(x_grad, x.shape), sum_to_shape(y_grad, y.shape)


@builtin("add", kernel=torch.add)
def add(x: Tensor, y: TensorOrScalar) -> Tensor:
    return x + y


@builtin("add_grad", kernel=gradient_of(torch.add, 2))
def add_grad(x: Tensor, y: Tensor, out_grad: Tensor) -> Pair:
    require_gradient_of(x + y, out_grad)
    return unbroadcast(x, y, out_grad, out_grad)


@builtin("subtract", "sub", kernel=torch.sub)
def subtract(x: Tensor, y: TensorOrScalar) -> Tensor:
    v.require("bool" not in (x.kind, v.as_tensor(y).kind), "bools cannot be subtracted")
    return x - y


@builtin("subtract_grad", "sub_grad", kernel=gradient_of(torch.sub, 2))
def subtract_grad(x: Tensor, y: Tensor, out_grad: Tensor) -> Pair:
    require_gradient_of(x - y, out_grad)
    return unbroadcast(x, y, out_grad, -out_grad)


@builtin("multiply", "mul", kernel=torch.mul)
def multiply(x: Tensor, y: TensorOrScalar) -> Tensor:
    return x * y


@builtin("multiply_grad", "mul_grad", kernel=gradient_of(torch.mul, 2))
def multiply_grad(x: Tensor, y: Tensor, out_grad: Tensor) -> Pair:
    require_gradient_of(x * y, out_grad)
    return unbroadcast(x, y, out_grad * y, out_grad * x)


@builtin("divide", "div", kernel=torch.div)
def divide(x: Tensor, y: TensorOrScalar) -> Tensor:
    return x / y


@builtin("divide_grad", "div_grad", kernel=gradient_of(torch.div, 2))
def divide_grad(x: Tensor, y: Tensor, out_grad: Tensor) -> Pair:
    require_gradient_of(x / y, out_grad)
    return unbroadcast(x, y, out_grad / y, -out_grad * x / (y * y))


@builtin("maximum", kernel=torch.maximum)
def maximum(x: Tensor, y: Tensor) -> Tensor:
    return v.maximum(x, y)


@builtin("minimum", kernel=torch.minimum)
def minimum(x: Tensor, y: Tensor) -> Tensor:
    return v.minimum(x, y)


@builtin("neg", kernel=torch.neg)
def neg(x: Tensor) -> Tensor:
    v.require(x.kind != "bool", "bools cannot be negated")
    return -x


@builtin("neg_grad", kernel=torch.neg)
def neg_grad(out_grad: Tensor) -> Tensor:
    require_floats(out_grad)
    return -out_grad


@builtin("scale", kernel=lambda x, scale, bias: x * scale + bias)
def scale(x: Tensor, scale: Scalar = 1.0, bias: Scalar = 0.0) -> Tensor:
    require_floats(x)
    return x * scale + bias


@builtin("scale_grad", kernel=torch.mul)
def scale_grad(out_grad: Tensor, scale: Scalar = 1.0) -> Tensor:
    require_floats(out_grad)
    return out_grad * scale


@builtin("where", kernel=torch.where)
def where(condition: Mask, x: Tensor, y: Tensor) -> Tensor:
    v.require(condition.kind == "bool", "the condition must be of bools")
    return v.where(condition, x, y)


@builtin("where_grad", kernel=gradient_of(torch.where, 3))
def where_grad(condition: Mask, x: Tensor, y: Tensor, out_grad: Tensor) -> Pair:
    require_gradient_of(where(condition, x, y), out_grad)
    return unbroadcast(x, y, v.where(condition, out_grad, 0), v.where(condition, 0, out_grad))


@builtin("cast", kernel=equivalents.cast)
def cast(x: Tensor, dtype: DType) -> Tensor:
    return x.to(dtype)


@builtin("cast_grad", kernel=equivalents.of_one_shape(lambda x, out_grad: out_grad.to(x.dtype)))
def cast_grad(x: Tensor, out_grad: Tensor) -> Tensor:
    require_gradient_of(x, out_grad)
    return out_grad.to(x.dtype)
