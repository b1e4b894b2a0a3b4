"""Ops that answer a question about whole tensors, or go by their shapes alone."""

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Scalar, Tensor
from verispmd.semantics.formulas.arrangement import stack
from verispmd.semantics.kernels.equivalents import torch
from verispmd.semantics.ops.declare import ANY, NUMBERS, paddle_op
from verispmd.semantics.ops.paddle.binary import isclose


@paddle_op("allclose", kinds=ANY, samples={"rtol": (1e-5, 0.5), "atol": (1e-8, 1.0)})
def allclose(
    x: Tensor, y: Tensor, rtol: Scalar = 1e-5, atol: Scalar = 1e-8, equal_nan: bool = False
) -> Tensor:
    if x.shape != y.shape and (x.numel == 0 or y.numel == 0):  # the kernel then compares no shapes
        return v.as_tensor(True)
    return v.reduce("all", isclose(x.to("float64"), y.to("float64"), rtol, atol))


@paddle_op("equal_all", kinds=ANY, kernel=lambda x, y: torch.tensor(x.equal(y)))
def equal_all(x: Tensor, y: Tensor) -> Tensor:
    """Tensors of different shapes are unequal."""
    return v.reduce("all", x == y) if x.shape == y.shape else v.as_tensor(False)


@paddle_op("is_empty", kinds=NUMBERS, kernel=lambda x: torch.tensor(x.numel() == 0))
def is_empty(x: Tensor) -> Tensor:
    return v.size(x) == 0


def _sizes(x: Tensor, dtype: str) -> Tensor:
    return stack([v.as_tensor(size, dtype) for size in x.shape], 0) if x.ndim else v.full([0], 0, dtype)


@paddle_op("shape", kinds=ANY, kernel=lambda x: torch.tensor(x.shape).int())
def shape(input: Tensor) -> Tensor:
    return _sizes(input, "int32")


@paddle_op("shape64", kinds=ANY, kernel=lambda x: torch.tensor(x.shape).long())
def shape64(input: Tensor) -> Tensor:
    return _sizes(input, "int64")
