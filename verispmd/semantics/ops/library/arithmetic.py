"""Pointwise arithmetic with broadcasting, forward and backward."""

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import DType, Mask, Scalar, Tensor, TensorOrScalar
from verispmd.semantics.formulas.shapes import require_shape, sum_to
from verispmd.semantics.kernels import equivalents
from verispmd.semantics.kernels.equivalents import builtin, gradient_of, torch
from verispmd.semantics.ops.declare import typed_op
from verispmd.semantics.tensor import Operand

Pair = tuple[Tensor, Tensor]


def unbroadcast(x: Tensor, y: Tensor, out_grad: Tensor, x_slope: Operand, y_slope: Operand) -> Pair:
    """The gradients of a pointwise op that broadcasts its two operands."""
    v.require(out_grad.ndim == max(x.ndim, y.ndim), "out_grad has the wrong rank")
    require_shape(out_grad, v.broadcast_shapes(x.shape, y.shape), "out_grad")
    return sum_to(out_grad * x_slope, x.shape), sum_to(out_grad * y_slope, y.shape)


@builtin("add", kernel=torch.add)
def add(x: Tensor, y: TensorOrScalar) -> Tensor:
    return x + y


@typed_op("add_grad", kernel=gradient_of(torch.add, 2))
def add_grad(x: Tensor, y: Tensor, out_grad: Tensor) -> Pair:
    return unbroadcast(x, y, out_grad, 1, 1)


@builtin("subtract", "sub", kernel=torch.sub)
def subtract(x: Tensor, y: TensorOrScalar) -> Tensor:
    v.require("bool" not in (x.kind, v.as_tensor(y).kind), "bools cannot be subtracted")
    return x - y


@typed_op("subtract_grad", "sub_grad", kernel=gradient_of(torch.sub, 2))
def subtract_grad(x: Tensor, y: Tensor, out_grad: Tensor) -> Pair:
    return unbroadcast(x, y, out_grad, 1, -1)


@builtin("multiply", "mul", kernel=torch.mul)
def multiply(x: Tensor, y: TensorOrScalar) -> Tensor:
    return x * y


@typed_op("multiply_grad", "mul_grad", kernel=gradient_of(torch.mul, 2))
def multiply_grad(x: Tensor, y: Tensor, out_grad: Tensor) -> Pair:
    return unbroadcast(x, y, out_grad, y, x)


@builtin("divide", "div", kernel=torch.div)
def divide(x: Tensor, y: TensorOrScalar) -> Tensor:
    return x / y


@typed_op("divide_grad", "div_grad", kernel=gradient_of(torch.div, 2))
def divide_grad(x: Tensor, y: Tensor, out_grad: Tensor) -> Pair:
    return unbroadcast(x, y, out_grad, 1 / y, -x / (y * y))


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


@typed_op("neg_grad", kernel=torch.neg)
def neg_grad(out_grad: Tensor) -> Tensor:
    return -out_grad


@typed_op("scale", kernel=lambda x, scale, bias: x * scale + bias)
def scale(x: Tensor, scale: Scalar = 1.0, bias: Scalar = 0.0) -> Tensor:
    return x * scale + bias


@typed_op("scale_grad", kernel=torch.mul)
def scale_grad(out_grad: Tensor, scale: Scalar = 1.0) -> Tensor:
    return out_grad * scale


@builtin("where", kernel=torch.where)
def where(condition: Mask, x: Tensor, y: Tensor) -> Tensor:
    v.require(condition.kind == "bool", "the condition must be of bools")
    return v.where(condition, x, y)


@typed_op("where_grad", kernel=gradient_of(torch.where, 3))
def where_grad(condition: Mask, x: Tensor, y: Tensor, out_grad: Tensor) -> Pair:
    require_shape(out_grad, where(condition, x, y).shape, "out_grad")
    return sum_to(v.where(condition, out_grad, 0), x.shape), sum_to(v.where(condition, 0, out_grad), y.shape)


@builtin("cast", kernel=equivalents.cast)
def cast(x: Tensor, dtype: DType) -> Tensor:
    return x.to(dtype)


@typed_op("cast_grad", kernel=equivalents.of_one_shape(lambda x, out_grad: out_grad.to(x.dtype)))
def cast_grad(x: Tensor, out_grad: Tensor) -> Tensor:
    require_shape(out_grad, x.shape, "out_grad")
    return out_grad.to(x.dtype)
