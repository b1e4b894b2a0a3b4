"""Pointwise ops of one tensor and no attributes, forward and backward."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Tensor
from verispmd.semantics.formulas import activations, arithmetic, special
from verispmd.semantics.formulas.shapes import require_shape
from verispmd.semantics.kernels.equivalents import Kernel, functional, gradient_of, of_one_shape, torch
from verispmd.semantics.ops.declare import ANY, BITS, FLOATS, NUMBERS, paddle_op

Formula = Callable[[Tensor], Tensor]


class Unary(NamedTuple):
    """The gradient op multiplies by the slope, which Paddle takes at the input or at the output."""

    formula: Formula
    kernel: Kernel
    kinds: Sequence[str] = FLOATS
    slope_at_x: Formula | None = None
    slope_at_out: Formula | None = None


def _same(x: Tensor) -> Tensor:
    return x


_UNARY = {
    "abs": Unary(abs, torch.abs, NUMBERS, v.sign),
    "acos": Unary(special.acos, torch.acos, slope_at_x=lambda x: -1 / v.sqrt(1 - x * x)),
    "acosh": Unary(special.acosh, torch.acosh, slope_at_x=lambda x: 1 / v.sqrt(x * x - 1)),
    "asin": Unary(special.asin, torch.asin, slope_at_x=lambda x: 1 / v.sqrt(1 - x * x)),
    "asinh": Unary(special.asinh, torch.asinh, slope_at_x=lambda x: 1 / v.sqrt(x * x + 1)),
    "assign": Unary(_same, torch.clone, ANY),
    "atan": Unary(special.atan, torch.atan, slope_at_x=lambda x: 1 / (1 + x * x)),
    "atanh": Unary(special.atanh, torch.atanh, slope_at_x=lambda x: 1 / (1 - x * x)),
    "bitwise_not": Unary(arithmetic.bitwise_not, torch.bitwise_not, BITS),
    "ceil": Unary(arithmetic.ceil, torch.ceil, NUMBERS),
    "conj": Unary(_same, torch.clone, NUMBERS),
    "cos": Unary(v.cos, torch.cos, slope_at_x=lambda x: -v.sin(x)),
    "cosh": Unary(special.cosh, torch.cosh, slope_at_x=special.sinh),
    "digamma": Unary(special.digamma, torch.digamma),
    "erf": Unary(v.erf, torch.erf, slope_at_x=lambda x: 2 / math.sqrt(math.pi) * v.exp(-x * x)),
    "erfinv": Unary(
        special.erfinv, torch.erfinv, slope_at_out=lambda y: math.sqrt(math.pi) / 2 * v.exp(y * y)
    ),
    "exp": Unary(v.exp, torch.exp, NUMBERS, slope_at_out=_same),
    "expm1": Unary(special.expm1, torch.expm1, NUMBERS, slope_at_out=lambda y: y + 1),
    "floor": Unary(v.floor, torch.floor, NUMBERS),
    "hardswish": Unary(activations.hardswish, functional.hardswish, slope_at_x=activations.hardswish_slope),
    "i0": Unary(special.bessel_i0, torch.i0),
    "i0e": Unary(special.bessel_i0e, torch.special.i0e),
    "i1": Unary(special.bessel_i1, torch.special.i1),
    "i1e": Unary(special.bessel_i1e, torch.special.i1e),
    "isfinite": Unary(lambda x: ~arithmetic.is_infinite(x), torch.isfinite, NUMBERS),
    "isinf": Unary(arithmetic.is_infinite, torch.isinf, NUMBERS),
    "isnan": Unary(arithmetic.is_nan, torch.isnan, NUMBERS),
    "lgamma": Unary(special.lgamma, torch.lgamma, slope_at_x=special.digamma),
    "log": Unary(v.log, torch.log, NUMBERS, lambda x: 1 / x),
    "log10": Unary(special.log10, torch.log10, NUMBERS, lambda x: 1 / (x * math.log(10))),
    "log1p": Unary(special.log1p, torch.log1p, NUMBERS, lambda x: 1 / (1 + x)),
    "log2": Unary(special.log2, torch.log2, NUMBERS, lambda x: 1 / (x * math.log(2))),
    "logical_not": Unary(lambda x: ~x.to("bool"), torch.logical_not, ANY),
    "logsigmoid": Unary(activations.log_sigmoid, functional.logsigmoid, slope_at_x=lambda x: v.sigmoid(-x)),
    "reciprocal": Unary(lambda x: 1 / x, torch.reciprocal, slope_at_out=lambda y: -y * y),
    "relu": Unary(activations.relu, torch.relu, slope_at_out=lambda y: y > 0),
    "relu6": Unary(
        lambda x: arithmetic.clamp(x, 0, 6), functional.relu6, slope_at_out=lambda y: (y > 0) & (y < 6)
    ),
    "rint": Unary(arithmetic.round_half_even, torch.round),
    "rsqrt": Unary(lambda x: 1 / v.sqrt(x), torch.rsqrt, slope_at_out=lambda y: -(y**3) / 2),
    "share_data": Unary(_same, torch.clone, ANY),
    "sigmoid": Unary(v.sigmoid, torch.sigmoid, slope_at_out=lambda y: y * (1 - y)),
    "sign": Unary(v.sign, torch.sign, NUMBERS),
    "silu": Unary(activations.silu, functional.silu),
    "sin": Unary(v.sin, torch.sin, slope_at_x=v.cos),
    "sinh": Unary(special.sinh, torch.sinh, slope_at_x=special.cosh),
    "softsign": Unary(
        lambda x: x / (1 + abs(x)), functional.softsign, slope_at_x=lambda x: (1 + abs(x)) ** -2
    ),
    "sqrt": Unary(v.sqrt, torch.sqrt, slope_at_out=lambda y: 1 / (2 * y)),
    "square": Unary(lambda x: x * x, torch.square, NUMBERS, lambda x: 2 * x),
    "swish": Unary(activations.silu, functional.silu, slope_at_x=activations.silu_slope),
    "tan": Unary(special.tan, torch.tan, slope_at_x=lambda x: 1 + special.tan(x) ** 2),
    "tanh": Unary(v.tanh, torch.tanh, slope_at_out=lambda y: 1 - y * y),
    "tanh_shrink": Unary(lambda x: x - v.tanh(x), functional.tanhshrink, slope_at_x=lambda x: v.tanh(x) ** 2),
    "trunc": Unary(arithmetic.trunc, torch.trunc, NUMBERS),
}


def chained(out_grad: Tensor, slope: Tensor) -> Tensor:
    """A pointwise gradient kernel does not broadcast."""
    require_shape(out_grad, slope.shape, "out_grad")
    return v.where(slope, out_grad, 0) if slope.kind == "bool" else out_grad * slope


def _declare(name: str, unary: Unary) -> None:
    formula, kernel, kinds, slope_at_x, slope_at_out = unary

    @paddle_op(name, kinds=kinds, kernel=kernel)
    def forward(x: Tensor) -> Tensor:
        return formula(x)

    if slope_at_x is not None:

        @paddle_op(f"{name}_grad", kernel=gradient_of(kernel, 1))
        def grad_at_x(x: Tensor, out_grad: Tensor) -> Tensor:
            return chained(out_grad, slope_at_x(x))

    if slope_at_out is not None:

        @paddle_op(f"{name}_grad")
        def grad_at_out(out: Tensor, out_grad: Tensor) -> Tensor:
            return chained(out_grad, slope_at_out(out))


for _name, _unary in _UNARY.items():
    _declare(_name, _unary)


@paddle_op("silu_grad", kernel=of_one_shape(lambda x, out, g: torch.ops.aten.silu_backward(g, x)))
def silu_grad(x: Tensor, out: Tensor, out_grad: Tensor) -> Tensor:
    require_shape(out, x.shape, "out")
    return chained(out_grad, activations.silu_slope(x))


@paddle_op("ceil_grad", "floor_grad", "round_grad", "trunc_grad", "poisson_grad", kernel=torch.zeros_like)
def step_grad(out_grad: Tensor) -> Tensor:
    return v.full(out_grad.shape, 0, out_grad.dtype)
