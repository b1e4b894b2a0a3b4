"""Matrix products, forward and backward."""

from typing import Any

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Tensor, Tensors
from verispmd.semantics.formulas import contraction
from verispmd.semantics.formulas.shapes import require_shape
from verispmd.semantics.kernels.equivalents import gradient_of, torch
from verispmd.semantics.ops.declare import NUMBERS, paddle_op
from verispmd.semantics.ops.library import products as bare

_EQUATIONS = (
    "ij,jk->ik",
    "ij->ji",
    "ij->i",
    "ii->i",
    "i,i->",
    "i,j->ij",
    "ij,ij->ij",
    "bij,bjk->bik",
    "ij,kj->k",
)

paddle_op("matmul", "matmul_v2", kinds=NUMBERS, kernel=bare.torch_matmul)(bare.matmul)


@paddle_op("matmul_grad", kernel=gradient_of(bare.torch_matmul, 2))
def matmul_grad(
    x: Tensor, y: Tensor, out_grad: Tensor, trans_x: bool = False, trans_y: bool = False
) -> tuple[Tensor, Tensor]:
    if (trans_x and x.ndim == 1) or (trans_y and y.ndim == 1):
        raise v.Unsupported("the gradient kernel misreads a transposed vector")
    return bare.matmul_grad(x, y, out_grad, trans_x, trans_y)


@paddle_op("bmm", kernel=torch.bmm)
def bmm(x: Tensor, y: Tensor) -> Tensor:
    v.require(x.ndim == y.ndim == 3, "bmm needs two tensors of rank 3")
    v.require(x.shape[0] == y.shape[0], "the batch dims differ in size")
    written = (x.shape[2] > 0) | (x.shape[0] * x.shape[1] * y.shape[2] == 0)
    v.require(written, "with nothing to contract, the kernel leaves its output unwritten")
    return x @ y


@paddle_op("bmm_grad", kernel=gradient_of(torch.bmm, 2))
def bmm_grad(x: Tensor, y: Tensor, out_grad: Tensor) -> tuple[Tensor, Tensor]:
    require_shape(out_grad, bmm(x, y).shape, "out_grad")
    return out_grad @ bare.transposed(y), bare.transposed(x) @ out_grad


def _torch_linear(x: Any, weight: Any, bias: Any, transpose_weight: bool) -> Any:
    return x @ (weight.T if transpose_weight else weight) + bias


@paddle_op("linear_v2", kernel=_torch_linear)
def linear_v2(input: Tensor, weight: Tensor, bias: Tensor, transpose_weight: bool = False) -> Tensor:
    """A bias of one entry serves every column."""
    v.require(weight.ndim == 2 and bias.ndim == 1, "weight must have rank 2, and bias rank 1")
    product = bare.matmul(input, weight, trans_y=transpose_weight)
    v.require(input.shape[-1] > 0, "the kernel divides by the contracted size")
    return product + v.broadcast_to(bias, product.shape[-1:])


@paddle_op(
    "einsum",
    kernel=lambda inputs, equation: torch.einsum(equation, *inputs),
    samples={"equation": _EQUATIONS},
)
def einsum(inputs: Tensors, equation: str) -> Tensor:
    v.require(len(inputs) <= 2 and "->" in equation, "the kernel takes one or two operands, and needs a ->")
    return contraction.einsum(equation, inputs)
