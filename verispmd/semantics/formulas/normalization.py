"""Layer, RMS, batch and group normalisation, which differ in their axes. Statistics keep their dims."""

from collections.abc import Sequence

from verispmd.semantics import dsl as v
from verispmd.semantics.formulas.shapes import on_axis
from verispmd.semantics.formulas.statistics import variance
from verispmd.semantics.tensor import Operand, Tensor


def moments(x: Tensor, axes: Sequence[int]) -> tuple[Tensor, Tensor]:
    """The mean and the biased variance."""
    return v.mean(x, axes, keepdim=True), variance(x, axes, keepdim=True)


def inverse_deviation(mean_square: Tensor, eps: Operand) -> Tensor:
    return 1 / v.sqrt(mean_square + eps)


def standardize(x: Tensor, axes: Sequence[int], eps: Operand) -> tuple[Tensor, Tensor, Tensor]:
    """The normalised tensor, the mean, and the inverse standard deviation."""
    mean, spread = moments(x, axes)
    rstd = inverse_deviation(spread, eps)
    return (x - mean) * rstd, mean, rstd


def standardize_grad(grad: Tensor, normalized: Tensor, rstd: Tensor, axes: Sequence[int]) -> Tensor:
    """The input's gradient, from that of the normalised tensor."""
    return rms_normalize_grad(grad, normalized, rstd, axes) - v.mean(grad, axes, keepdim=True) * rstd


def rms_normalize(x: Tensor, axes: Sequence[int], eps: Operand) -> tuple[Tensor, Tensor]:
    """The normalised tensor, and the inverse root mean square."""
    rstd = inverse_deviation(v.mean(x * x, axes, keepdim=True), eps)
    return x * rstd, rstd


def rms_normalize_grad(grad: Tensor, normalized: Tensor, rstd: Tensor, axes: Sequence[int]) -> Tensor:
    return (grad - normalized * v.mean(grad * normalized, axes, keepdim=True)) * rstd


def affine(x: Tensor, weight: Tensor | None, bias: Tensor | None = None) -> Tensor:
    x = x if weight is None else x * weight
    return x if bias is None else x + bias


def channel_affine(x: Tensor, weight: Tensor | None, bias: Tensor | None = None) -> Tensor:
    """With a weight and a bias for each position of axis 1."""
    return affine(x, *(None if vector is None else on_axis(vector, 1, x.ndim) for vector in (weight, bias)))
