"""Matrix products, forward and backward."""

from typing import Any

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Axis, Scalar, Tensor, Tensors
from verispmd.semantics.formulas import contraction
from verispmd.semantics.formulas.shapes import require_shape, sum_to
from verispmd.semantics.kernels.equivalents import gradient_of, of_one_shape, torch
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


def _require_ranks(x: Tensor, x_rank: int, y: Tensor, y_rank: int) -> None:
    v.require((x.ndim, y.ndim) == (x_rank, y_rank), f"the factors must have the ranks {x_rank} and {y_rank}")


def _batched_product(x: Tensor, y: Tensor) -> Tensor:
    _require_ranks(x, 3, y, 3)
    v.require(x.shape[0] == y.shape[0], "the batch dims differ in size")
    return x @ y


@paddle_op("bmm", kernel=torch.bmm)
def bmm(x: Tensor, y: Tensor) -> Tensor:
    product = _batched_product(x, y)
    written = (x.shape[2] > 0) | (x.shape[0] * x.shape[1] * y.shape[2] == 0)
    v.require(written, "with nothing to contract, the kernel leaves its output unwritten")
    return product


@paddle_op("bmm_grad", kernel=gradient_of(torch.bmm, 2))
def bmm_grad(x: Tensor, y: Tensor, out_grad: Tensor) -> tuple[Tensor, Tensor]:
    require_shape(out_grad, _batched_product(x, y).shape, "out_grad")
    return out_grad @ bare.transposed(y), bare.transposed(x) @ out_grad


@paddle_op("addmm", kernel=lambda input, x, y, beta, alpha: torch.addmm(input, x, y, beta=beta, alpha=alpha))
def addmm(input: Tensor, x: Tensor, y: Tensor, beta: Scalar = 1.0, alpha: Scalar = 1.0) -> Tensor:
    _require_ranks(x, 2, y, 2)
    v.require(input.ndim > 0, "input needs a dim")
    product = x @ y
    return beta * v.broadcast_to(input, product.shape) + alpha * product


@paddle_op("addmm_grad")
def addmm_grad(
    input: Tensor, x: Tensor, y: Tensor, out_grad: Tensor, alpha: Scalar = 1.0, beta: Scalar = 1.0
) -> tuple[Tensor, Tensor, Tensor]:
    """The kernel takes `alpha` and `beta` the other way round."""
    require_shape(out_grad, addmm(input, x, y).shape, "out_grad")
    return beta * sum_to(out_grad, input.shape), *bare.matmul_grad(x, y, alpha * out_grad)


def _torch_baddbmm(input: Any, x: Any, y: Any, beta: float, alpha: float) -> Any:
    return torch.baddbmm(input[:, None] if input.dim() == 2 else input, x, y, beta=beta, alpha=alpha)


@paddle_op("baddbmm", kernel=_torch_baddbmm)
def baddbmm(input: Tensor, x: Tensor, y: Tensor, beta: Scalar = 1.0, alpha: Scalar = 1.0) -> Tensor:
    product = _batched_product(x, y)
    v.require(input.ndim in (2, 3), "input must have rank 2 or 3")
    fits = input.shape[0] == 1 or input.shape[0] == x.shape[0]
    v.require(fits, "the first dim of input must be 1 or the batch size, at rank 2 too")
    for factor in (input, x, y):
        v.require(factor.numel > 0, "the kernel takes no empty tensor")
    if input.ndim == 2:  # the kernel reads it as one row for each matrix
        input = v.reshape(input, [input.shape[0], 1, input.shape[1]])
    return beta * v.broadcast_to(input, product.shape) + alpha * product


@paddle_op("mv", kernel=torch.mv)
def mv(x: Tensor, vec: Tensor) -> Tensor:
    _require_ranks(x, 2, vec, 1)
    return x @ vec


@paddle_op("mv_grad", kernel=gradient_of(torch.mv, 2))
def mv_grad(x: Tensor, vec: Tensor, out_grad: Tensor) -> tuple[Tensor, Tensor]:
    require_shape(out_grad, mv(x, vec).shape, "out_grad")
    return bare.matmul_grad(x, vec, out_grad)


@paddle_op("dot", kinds=NUMBERS, kernel=of_one_shape(lambda x, y: (x * y).sum(-1, dtype=x.dtype)))
def dot(x: Tensor, y: Tensor) -> Tensor:
    """Of two vectors, or of two matrices row by row."""
    v.require(x.ndim in (1, 2), "x must have rank 1 or 2")
    require_shape(y, x.shape, "y")
    return v.sum(x * y, -1).to(x.dtype)


@paddle_op("dot_grad")
def dot_grad(x: Tensor, y: Tensor, out_grad: Tensor) -> tuple[Tensor, Tensor]:
    require_shape(out_grad, dot(x, y).shape, "out_grad")
    return v.unsqueeze(out_grad, -1) * y, v.unsqueeze(out_grad, -1) * x


@paddle_op("kron", kinds=NUMBERS, kernel=torch.kron)
def kron(x: Tensor, y: Tensor) -> Tensor:
    return contraction.kron(x, y)


_FIRST_OF_SIZE_3 = 9


@paddle_op("cross", kinds=NUMBERS)
def cross(x: Tensor, y: Tensor, axis: Axis = _FIRST_OF_SIZE_3) -> Tensor:
    require_shape(y, x.shape, "y")
    if axis == _FIRST_OF_SIZE_3:
        axis = next((dim for dim, size in enumerate(x.shape) if size == 3), 0)
    return contraction.cross(x, y, axis)


def _torch_linear(x: Any, weight: Any, bias: Any, transpose_weight: bool) -> Any:
    return x @ (weight.T if transpose_weight else weight) + bias


@paddle_op("linear_v2", kernel=_torch_linear)
def linear_v2(input: Tensor, weight: Tensor, bias: Tensor, transpose_weight: bool = False) -> Tensor:
    """A bias of one entry serves every column."""
    v.require(weight.ndim == 2 and bias.ndim == 1, "weight must have rank 2, and bias rank 1")
    product = bare.matmul(input, weight, trans_y=transpose_weight)
    v.require(input.shape[-1] > 0, "with nothing to contract, the kernel crashes or gives garbage")
    return product + v.broadcast_to(bias, product.shape[-1:])


@paddle_op(
    "einsum",
    kernel=lambda inputs, equation: torch.einsum(equation, *inputs),
    samples={"equation": _EQUATIONS},
)
def einsum(inputs: Tensors, equation: str) -> Tensor:
    v.require(len(inputs) <= 2 and "->" in equation, "the kernel takes one or two operands, and needs a ->")
    return contraction.einsum(equation, inputs)
