"""Rules of ops that work entry by entry. They differ only in the partials that pass."""

from typing import Any

from verispmd.core.dtypes import KINDS
from verispmd.rules.builtin.catalog import builtin
from verispmd.rules.resolution.factors import Factors, Shaped
from verispmd.rules.resolution.notation import UNNAMED, broadcast_dims, notation

UNARY, BINARY, TERNARY = "... -> ...", "..., ... -> ...", "..., ..., ... -> ..."


@builtin("exp", "relu", "sigmoid", "tanh")
def increasing_function(x: Shaped) -> Factors:
    return Factors(UNARY, increasing=[0])


@builtin("log", "sqrt")
def function_of_positives(x: Shaped) -> Factors:
    # The pieces of a max may be negative, while those of a min are no less than the tensor.
    return Factors(UNARY, also=["P(min) -> P(min)"])


@builtin("gelu", "silu")
def nonlinear_function(x: Shaped, approximate: bool = False) -> Factors:
    return Factors(UNARY)


@builtin("log_grad", "sqrt_grad", "sigmoid_grad", "tanh_grad", "gelu_grad", "silu_grad")
def activation_grad(x: Shaped, out_grad: Shaped, approximate: bool = False) -> Factors:
    return Factors(BINARY, linear=[1])


@builtin("exp_grad")
def exp_grad(out: Shaped, out_grad: Shaped) -> Factors:
    return Factors(BINARY, linear=[0, 1])


@builtin("relu_grad")
def relu_grad(out: Shaped, out_grad: Shaped) -> Factors:
    return Factors(BINARY, linear=[1], increasing=[1])


@builtin("swiglu")
def swiglu(x: Shaped, y: Shaped) -> Factors:
    return Factors(BINARY, linear=[1])


@builtin("swiglu_grad")
def swiglu_grad(x: Shaped, y: Shaped, out_grad: Shaped) -> Factors:
    return Factors("..., ..., ... -> ..., ...", linear={1: [0], 2: [0, 1]})


@builtin("neg", "neg_grad")
def neg(x: Shaped) -> Factors:
    return Factors(UNARY, linear=[0], decreasing=[0])


@builtin("scale", "scale_grad")
def scale(x: Shaped, scale: Any = 1.0, bias: Any = 0.0) -> Factors:
    rising, falling = ([0], []) if scale >= 0 else ([], [0])
    return Factors(UNARY, linear=[0] if bias == 0 else [], affine=[0], increasing=rising, decreasing=falling)


@builtin("cast")
def cast(x: Shaped, dtype: str) -> Factors:
    exact = [0] if KINDS[dtype] in (x.kind, "float") else []
    return Factors(UNARY, linear=exact, increasing=[0] if KINDS[dtype] != "bool" else exact)


@builtin("cast_grad")
def cast_grad(x: Shaped, out_grad: Shaped) -> Factors:
    return Factors(BINARY, linear=[1], increasing=[1], unread=[0])


def _arithmetic(x: Shaped, y: Any, **passing: Any) -> Factors:
    """Partials pass between numbers of one kind. `y` may be a plain number."""
    alike = x.kind != "bool" and (not isinstance(y, Shaped) or x.kind == y.kind)
    return Factors(BINARY, **(passing if alike else {}))


def _summands(y: Any) -> list[tuple[int, int]]:
    """A plain number is added on every device, so it cannot be part of a partial sum."""
    return [(0, 1)] if isinstance(y, Shaped) else []


@builtin("add")
def add(x: Shaped, y: Any) -> Factors:
    return _arithmetic(x, y, linear=_summands(y), affine=[0, 1], increasing=[0, 1])


@builtin("subtract")
def subtract(x: Shaped, y: Any) -> Factors:
    return _arithmetic(x, y, linear=_summands(y), affine=[0, 1], increasing=[0], decreasing=[1])


@builtin("multiply")
def multiply(x: Shaped, y: Any) -> Factors:
    return _arithmetic(x, y, linear=[0, 1])


@builtin("divide")
def divide(x: Shaped, y: Any) -> Factors:
    return _arithmetic(x, y, linear=[0])


def _unbroadcast(x: Shaped, y: Shaped) -> str:
    """An operand lacks the dims that it was stretched over, so its gradient is a partial sum there."""
    a, b, out = broadcast_dims(x.shape, y.shape)
    # Nothing is gained by sharding a summed dim of size 1.
    longer = x if x.ndim > y.ndim else y
    idle = [out[dim] for dim in range(abs(x.ndim - y.ndim)) if longer.shape[dim] == 1]
    a, b, out = ([UNNAMED if dim in idle else dim for dim in dims] for dims in (a, b, out))
    return notation([a, b, out], [a, b])


@builtin("add_grad")
def add_grad(x: Shaped, y: Shaped, out_grad: Shaped) -> Factors:
    return Factors(
        _unbroadcast(x, y), linear=[2], increasing=[2] if x.shape == y.shape else [], unread=[0, 1]
    )


@builtin("subtract_grad")
def subtract_grad(x: Shaped, y: Shaped, out_grad: Shaped) -> Factors:
    extremes = ["R, R, P(max) -> P(max), P(min)", "R, R, P(min) -> P(min), P(max)"]
    return Factors(_unbroadcast(x, y), linear=[2], also=extremes if x.shape == y.shape else [], unread=[0, 1])


@builtin("multiply_grad")
def multiply_grad(x: Shaped, y: Shaped, out_grad: Shaped) -> Factors:
    return Factors(_unbroadcast(x, y), linear={0: [1], 1: [0], (0, 1): [0, 1], 2: [0, 1]})


@builtin("divide_grad")
def divide_grad(x: Shaped, y: Shaped, out_grad: Shaped) -> Factors:
    return Factors(_unbroadcast(x, y), linear={0: [1], 2: [0, 1]})
