"""Pointwise ops of several tensors, forward and backward."""

import functools
import operator
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Mask, Scalar, Tensor, Tensors
from verispmd.semantics.formulas import activations, arithmetic, special
from verispmd.semantics.formulas.shapes import require_shape
from verispmd.semantics.kernels.equivalents import Kernel, functional, gradient_of, of_one_shape, torch
from verispmd.semantics.ops.declare import ANY, BITS, FLOATS, NUMBERS, paddle_op, zeros_if_empty
from verispmd.semantics.ops.library import activations as bare_activations
from verispmd.semantics.ops.library import arithmetic as bare
from verispmd.semantics.ops.library.arithmetic import Pair, unbroadcast

Formula = Callable[[Any, Any], Tensor]


class Binary(NamedTuple):
    formula: Formula
    kernel: Kernel
    kinds: Sequence[str] = NUMBERS
    aliases: Sequence[str] = ()


def _logical(combine: Formula) -> Formula:
    return lambda x, y: combine(x.to("bool"), y.to("bool"))


def _angle(x: Tensor, y: Tensor) -> Tensor:
    require_shape(y, x.shape, "y")
    return special.atan2(x, y)


def _power(x: Tensor, y: Tensor) -> Tensor:
    if x.kind == "int":
        raise v.Unsupported("powers of integer tensors are not modelled")
    return x**y


_BINARY = {
    "add": Binary(operator.add, torch.add, ANY, ["elementwise_add"]),
    "atan2": Binary(_angle, of_one_shape(torch.atan2), FLOATS),
    "bitwise_and": Binary(arithmetic.bitwise_and, torch.bitwise_and, BITS),
    "bitwise_or": Binary(arithmetic.bitwise_or, torch.bitwise_or, BITS),
    "bitwise_xor": Binary(arithmetic.bitwise_xor, torch.bitwise_xor, BITS),
    "copysign": Binary(arithmetic.copysign, torch.copysign, FLOATS),
    "divide": Binary(operator.truediv, torch.div, NUMBERS, ["elementwise_div"]),
    "elementwise_pow": Binary(_power, torch.pow),
    "equal": Binary(operator.eq, torch.eq, ANY),
    "floor_divide": Binary(arithmetic.floor_divide, torch.floor_divide),
    "fmax": Binary(v.maximum, torch.fmax),
    "fmin": Binary(v.minimum, torch.fmin),
    "greater_equal": Binary(operator.ge, torch.ge, ANY),
    "greater_than": Binary(operator.gt, torch.gt, ANY),
    "heaviside": Binary(lambda x, y: v.where(x == 0, y, x > 0), torch.heaviside),
    "less_equal": Binary(operator.le, torch.le, ANY),
    "less_than": Binary(operator.lt, torch.lt, ANY),
    "logical_and": Binary(_logical(operator.and_), torch.logical_and, ANY),
    "logical_or": Binary(_logical(operator.or_), torch.logical_or, ANY),
    "logical_xor": Binary(_logical(operator.xor), torch.logical_xor, ANY),
    "maximum": Binary(v.maximum, torch.maximum),
    "minimum": Binary(v.minimum, torch.minimum),
    "multiply": Binary(operator.mul, torch.mul, ANY, ["elementwise_mul"]),
    "not_equal": Binary(operator.ne, torch.ne, ANY),
    "remainder": Binary(arithmetic.remainder, torch.remainder),
    "subtract": Binary(operator.sub, torch.sub),
    "trunc_divide": Binary(arithmetic.trunc_divide, functools.partial(torch.div, rounding_mode="trunc")),
}


def _declare(name: str, binary: Binary) -> None:
    @paddle_op(name, *binary.aliases, kinds=binary.kinds, kernel=binary.kernel)
    def forward(x: Tensor, y: Tensor) -> Tensor:
        return binary.formula(x, y)


for _name, _binary in _BINARY.items():
    _declare(_name, _binary)

_TRAILING = {"axis": (-1,)}


def _require_trailing(axis: int) -> None:
    if axis != -1:
        raise v.Unsupported("broadcasting is modelled only from the last dim, which is axis -1")


def _ignoring_axis(forward: Kernel) -> Kernel:
    return gradient_of(lambda x, y, axis: forward(x, y), 2)


@paddle_op("add_grad", kernel=_ignoring_axis(torch.add), samples=_TRAILING)
def add_grad(x: Tensor, y: Tensor, out_grad: Tensor, axis: int = -1) -> Pair:
    _require_trailing(axis)
    return bare.add_grad(x, y, out_grad)


@paddle_op("subtract_grad", kernel=_ignoring_axis(torch.sub), samples=_TRAILING)
@zeros_if_empty("out_grad", "x", "y")
def subtract_grad(x: Tensor, y: Tensor, out_grad: Tensor, axis: int = -1) -> Pair:
    _require_trailing(axis)
    return bare.subtract_grad(x, y, out_grad)


@paddle_op("multiply_grad", kernel=_ignoring_axis(torch.mul), samples=_TRAILING)
@zeros_if_empty("out_grad", "x", "y")
def multiply_grad(x: Tensor, y: Tensor, out_grad: Tensor, axis: int = -1) -> Pair:
    _require_trailing(axis)
    return bare.multiply_grad(x, y, out_grad)


@paddle_op("divide_grad", samples=_TRAILING)
def divide_grad(x: Tensor, y: Tensor, out: Tensor, out_grad: Tensor, axis: int = -1) -> Pair:
    _require_trailing(axis)
    require_shape(out_grad, out.shape, "out_grad")
    return unbroadcast(x, y, out_grad, 1 / y, -out / y)


def _shared(x: Tensor, y: Tensor, out_grad: Tensor, share: Tensor) -> Pair:
    """`x` gets its share of the gradient, and `y` the rest."""
    return unbroadcast(x, y, out_grad, share, 1 - share)


@paddle_op("maximum_grad", kernel=gradient_of(torch.maximum, 2))
@zeros_if_empty("out_grad", "x", "y")
def maximum_grad(x: Tensor, y: Tensor, out_grad: Tensor) -> Pair:
    return _shared(x, y, out_grad, v.where(x == y, 0.5, x > y))


@paddle_op("minimum_grad", kernel=gradient_of(torch.minimum, 2))
@zeros_if_empty("out_grad", "x", "y")
def minimum_grad(x: Tensor, y: Tensor, out_grad: Tensor) -> Pair:
    return _shared(x, y, out_grad, v.where(x == y, 0.5, x < y))


@paddle_op("fmax_grad", kernel=gradient_of(torch.fmax, 2))
@zeros_if_empty("out_grad", "x", "y")
def fmax_grad(x: Tensor, y: Tensor, out_grad: Tensor) -> Pair:
    return _shared(x, y, out_grad, (x >= y).to(x.dtype))


@paddle_op("fmin_grad", kernel=gradient_of(torch.fmin, 2))
@zeros_if_empty("out_grad", "x", "y")
def fmin_grad(x: Tensor, y: Tensor, out_grad: Tensor) -> Pair:
    return _shared(x, y, out_grad, (x <= y).to(x.dtype))


@paddle_op("atan2_grad")
def atan2_grad(x: Tensor, y: Tensor, out_grad: Tensor) -> Pair:
    require_shape(y, x.shape, "y")
    return unbroadcast(x, y, out_grad, y / (x * x + y * y), -x / (x * x + y * y))


@paddle_op("elementwise_pow_grad", kernel=gradient_of(torch.pow, 2))
@zeros_if_empty("out_grad", "x", "y")
def elementwise_pow_grad(x: Tensor, y: Tensor, out_grad: Tensor) -> Pair:
    x_slope = v.where(y == 0, 0, y * x ** (y - 1))
    y_slope = v.where((x == 0) & (y >= 0), 0, v.log(x) * x**y)
    return unbroadcast(x, y, out_grad, x_slope, y_slope)


@paddle_op("add_n", kinds=NUMBERS, kernel=lambda inputs: of_one_shape(lambda *xs: sum(xs))(*inputs))
def add_n(inputs: Tensors) -> Tensor:
    v.require(len(inputs) > 0, "there is nothing to add")
    for x in inputs:
        require_shape(x, inputs[0].shape, "an input")
    return functools.reduce(operator.add, inputs)


@paddle_op("lerp", kernel=torch.lerp)
def lerp(x: Tensor, y: Tensor, weight: Tensor) -> Tensor:
    return arithmetic.lerp(x, y, weight)


@paddle_op("isclose", samples={"rtol": (1e-5, 0.5), "atol": (1e-8, 1.0)})
def isclose(
    x: Tensor, y: Tensor, rtol: Scalar = 1e-5, atol: Scalar = 1e-8, equal_nan: bool = False
) -> Tensor:
    require_shape(y, x.shape, "y")
    return (x == y) | arithmetic.is_close(x, y, rtol, atol)


@paddle_op("masked_fill", kinds=ANY, kernel=lambda x, mask, value: torch.where(mask, value, x))
def masked_fill(x: Tensor, mask: Mask, value: Tensor) -> Tensor:
    v.require(mask.kind == "bool", "the mask must be a bool tensor")
    return v.where(mask, v.broadcast_to(value, v.broadcast_shapes(x.shape, mask.shape)), x)


@paddle_op("where", kinds=ANY, kernel=of_one_shape(torch.where))
def where(condition: Mask, x: Tensor, y: Tensor) -> Tensor:
    """The kernel does not broadcast; `paddle.where` does so before it."""
    require_shape(x, condition.shape, "x")
    require_shape(y, condition.shape, "y")
    return bare.where(condition, x, y)


@paddle_op("where_grad", kernel=of_one_shape(gradient_of(torch.where, 3)))
def where_grad(condition: Mask, x: Tensor, y: Tensor, out_grad: Tensor) -> Pair:
    require_shape(out_grad, where(condition, x, y).shape, "out_grad")
    return v.where(condition, out_grad, 0), v.where(condition, 0, out_grad)


def _torch_swiglu(x: Any, y: Any) -> Any:
    if y is None:
        x, y = x.unflatten(-1, (2, x.shape[-1] // 2)).unbind(-2)
    return of_one_shape(torch.mul)(functional.silu(x), y)


@paddle_op("swiglu", kernel=_torch_swiglu)
def swiglu(x: Tensor, y: Tensor | None = None) -> Tensor:
    """Without `y`, the two halves of the last axis are the gate and the value."""
    return bare_activations.swiglu(*(activations.halves(x, -1) if y is None else (x, y)))


@paddle_op("swiglu_grad", kernel=gradient_of(_torch_swiglu, 2))
def swiglu_grad(x: Tensor, y: Tensor | None, out_grad: Tensor) -> tuple[Tensor, Tensor | None]:
    if y is None:
        return v.concat(bare_activations.swiglu_grad(*activations.halves(x, -1), out_grad), -1), None
    return bare_activations.swiglu_grad(x, y, out_grad)
