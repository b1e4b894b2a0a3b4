"""Special functions, shifts and other rare pointwise ops."""

import math

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Scalar, Tensor
from verispmd.semantics.formulas import special
from verispmd.semantics.formulas.shapes import require_shape
from verispmd.semantics.kernels.equivalents import gradient_of, torch
from verispmd.semantics.ops.declare import ANY, NUMBERS, paddle_op
from verispmd.semantics.ops.paddle.unary import chained

_BITS = {"int8": 8, "uint8": 8, "int16": 16, "int32": 32, "int64": 64}


@paddle_op("gammaln", kernel=torch.lgamma)
def gammaln(x: Tensor) -> Tensor:
    return special.lgamma(x)


@paddle_op("gammaincc")
def gammaincc(x: Tensor, y: Tensor) -> Tensor:
    require_shape(y, x.shape, "y")
    return v.where((x <= 0) | (y <= 0), 1, 1 - special.igamma(x, y))


@paddle_op("polygamma", kinds=NUMBERS, kernel=lambda x, n: torch.polygamma(n, x), samples={"n": (1, 2, 3)})
def polygamma(x: Tensor, n: int) -> Tensor:
    if n < 1:
        raise v.Unsupported("the kernel has no finite value below order 1")
    x = x if x.kind == "float" else x.to("float32")
    scale: int = (-1) ** (n + 1) * math.factorial(n)
    return special.zeta(n + 1, x) * scale


@paddle_op("angle", kernel=torch.angle)
def angle(x: Tensor) -> Tensor:
    return v.where(x < 0, math.pi, 0.0).to(x.dtype)


def _is_shift(x: Tensor, y: Tensor) -> Tensor:
    v.require(x.dtype == y.dtype, "x and y must have one dtype")
    return (y >= 0) & (y < _BITS[x.dtype])


@paddle_op("bitwise_left_shift", kinds=["int"])
def bitwise_left_shift(x: Tensor, y: Tensor, is_arithmetic: bool = True) -> Tensor:
    return v.where(_is_shift(x, y), special.left_shift(x, y), 0)


@paddle_op("bitwise_right_shift", kinds=["int"])
def bitwise_right_shift(x: Tensor, y: Tensor, is_arithmetic: bool = True) -> Tensor:
    """An arithmetic shift brings in the sign bit, and a logical one zeros."""
    shifted = special.right_shift(x, y)
    if is_arithmetic:
        return v.where(_is_shift(x, y), shifted, v.where(x < 0, -1, 0).to(x.dtype))
    unsigned = shifted + v.where((x < 0) & (y > 0), special.left_shift(1, _BITS[x.dtype] - y), 0)
    return v.where(_is_shift(x, y), unsigned, 0).to(x.dtype)


@paddle_op("npu_identity", kinds=ANY, kernel=lambda x, _: x.clone(), samples={"format": (-1,)})
def npu_identity(x: Tensor, format: int = -1) -> Tensor:
    return x


@paddle_op("increment", kinds=NUMBERS)
def increment(x: Tensor, value: Scalar = 1.0) -> Tensor:
    v.require(x.numel <= 1, "x must not have more than one entry")
    return x + v.as_tensor(value, x.dtype)


@paddle_op("gammaln_grad", kernel=gradient_of(torch.lgamma, 1))
def gammaln_grad(x: Tensor, out_grad: Tensor) -> Tensor:
    return chained(out_grad, special.digamma(x))
