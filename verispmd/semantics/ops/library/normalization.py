"""Layer norm and RMS norm over the last axis, forward and backward."""

from typing import Any

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Scalar, Tensor
from verispmd.semantics.formulas.shapes import require_shape
from verispmd.semantics.kernels.equivalents import functional, gradient_of
from verispmd.semantics.ops.declare import typed_op


def _row_mean(x: Tensor) -> Tensor:
    return v.mean(x, -1, keepdim=True)


def _over_rows(x: Tensor) -> Tensor:
    return v.sum(x, range(x.ndim - 1))


def _require_rows(x: Tensor, *parameters: Tensor | None) -> None:
    v.require(x.ndim > 0, "x needs an axis to normalise")
    for parameter in parameters:
        if parameter is not None:
            require_shape(parameter, x.shape[-1:], "a parameter")


def _root_mean_square(x: Tensor, epsilon: Scalar) -> Tensor:
    return v.sqrt(_row_mean(x * x) + epsilon)


def _torch_rms_norm(x: Any, weight: Any, epsilon: float) -> Any:
    return functional.rms_norm(x, x.shape[-1:], weight, epsilon)


@typed_op("rms_norm", kernel=_torch_rms_norm)
def rms_norm(x: Tensor, weight: Tensor | None = None, epsilon: Scalar = 1e-5) -> Tensor:
    _require_rows(x, weight)
    unit = x / _root_mean_square(x, epsilon)
    return unit if weight is None else unit * weight


@typed_op("rms_norm_grad", kernel=gradient_of(_torch_rms_norm, 2))
def rms_norm_grad(
    x: Tensor, weight: Tensor | None, out_grad: Tensor, epsilon: Scalar = 1e-5
) -> tuple[Tensor, Tensor | None]:
    _require_rows(x, weight)
    require_shape(out_grad, x.shape, "out_grad")
    unit = rms_norm(x, None, epsilon)
    unit_grad = out_grad if weight is None else out_grad * weight
    x_grad = (unit_grad - unit * _row_mean(unit_grad * unit)) / _root_mean_square(x, epsilon)
    return x_grad, None if weight is None else _over_rows(out_grad * unit)


def _torch_layer_norm(x: Any, weight: Any, bias: Any, epsilon: float) -> Any:
    return functional.layer_norm(x, x.shape[-1:], weight, bias, epsilon)


@typed_op("layer_norm", kernel=_torch_layer_norm)
def layer_norm(
    x: Tensor, weight: Tensor | None = None, bias: Tensor | None = None, epsilon: Scalar = 1e-5
) -> Tensor:
    _require_rows(x, weight, bias)
    scaled = rms_norm(x - _row_mean(x), weight, epsilon)
    return scaled if bias is None else scaled + bias


@typed_op("layer_norm_grad", kernel=gradient_of(_torch_layer_norm, 3))
def layer_norm_grad(
    x: Tensor, weight: Tensor | None, bias: Tensor | None, out_grad: Tensor, epsilon: Scalar = 1e-5
) -> tuple[Tensor, Tensor | None, Tensor | None]:
    _require_rows(x, weight, bias)
    centred_grad, weight_grad = rms_norm_grad(x - _row_mean(x), weight, out_grad, epsilon)
    return centred_grad - _row_mean(centred_grad), weight_grad, None if bias is None else _over_rows(out_grad)
