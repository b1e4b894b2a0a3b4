"""Products of matrices and tensors."""

import math

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Axes, Axis, Length, Scalar, Tensor, Tensors
from verispmd.semantics.formulas import contraction
from verispmd.semantics.formulas.arrangement import swap_axes
from verispmd.semantics.formulas.shapes import require_shape, without
from verispmd.semantics.ops.aten.binding import Ignored, aten, stored_in
from verispmd.semantics.ops.aten.checks import require_number, require_rank, require_same_dtype

_EQUATIONS = ["ij,jk->ik", "bij,bjk->bik", "ij,ij->i", "i,j->ij", "ij->ji", "ii->i", "ij->", "ij,jk,kl->il"]


@aten("matmul")
def matmul(self: Tensor, other: Tensor) -> Tensor:
    require_same_dtype(self, other)
    require_number(self)
    return (self @ other).to(self.dtype)


def _product(a: Tensor, a_rank: int, b: Tensor, b_rank: int) -> Tensor:
    require_rank(a, a_rank)
    require_rank(b, b_rank)
    return matmul(a, b)


@aten("mm")
def mm(self: Tensor, mat2: Tensor) -> Tensor:
    return _product(self, 2, mat2, 2)


@aten("_int_mm")
def int_mm(self: Tensor, mat2: Tensor) -> Tensor:
    v.require(self.dtype in ("int8", "uint8") and mat2.dtype == "int8", "the factors must be of 8 bits")
    return mm(self.to("int32"), mat2.to("int32"))


@aten("bmm")
def bmm(self: Tensor, mat2: Tensor) -> Tensor:
    require_rank(self, 3)
    require_rank(mat2, 3)
    if self.shape[0] != mat2.shape[0]:
        raise v.Rejected("the batch dims differ in size")
    return matmul(self, mat2)


@aten("mv")
def mv(self: Tensor, vec: Tensor) -> Tensor:
    return _product(self, 2, vec, 1)


@aten("dot")
def dot(self: Tensor, tensor: Tensor) -> Tensor:
    return _product(self, 1, tensor, 1)


@aten("vdot")
def vdot(self: Tensor, other: Tensor) -> Tensor:
    return dot(self, other)


@aten("outer")
def outer(self: Tensor, vec2: Tensor) -> Tensor:
    require_rank(self, 1)
    require_rank(vec2, 1)
    return v.unsqueeze(self, 1) * vec2


def _scaled_sum(x: Tensor, product: Tensor, beta: Scalar, alpha: Scalar) -> Tensor:
    require_same_dtype(x, product)
    return v.broadcast_to(x, product.shape) * v.as_tensor(beta, x.dtype) + product * v.as_tensor(
        alpha, x.dtype
    )


def _require_terms(x: Tensor, beta: Scalar, count: Length) -> None:
    """With nothing to sum, the kernel scales in place, which it cannot do to integers with a float."""
    if x.kind != "float" and v.as_tensor(beta).kind == "float":
        v.require((beta == 0) | (count > 0) | (x.numel == 0), "a float does not fit an integer result")


@aten("addmm", in_place=True)
def addmm(self: Tensor, mat1: Tensor, mat2: Tensor, *, beta: Scalar = 1, alpha: Scalar = 1) -> Tensor:
    result = _scaled_sum(self, mm(mat1, mat2), beta, alpha)
    _require_terms(result, beta, mat1.shape[1])
    return result


@aten("addmv", in_place=True)
def addmv(self: Tensor, mat: Tensor, vec: Tensor, *, beta: Scalar = 1, alpha: Scalar = 1) -> Tensor:
    result = _scaled_sum(self, mv(mat, vec), beta, alpha)
    if self.shape != result.shape and mat.numel == 0 and beta != 0:  # the kernel then forgets to broadcast
        return self * v.as_tensor(beta, self.dtype)
    return result


@aten("baddbmm", in_place=True)
def baddbmm(self: Tensor, batch1: Tensor, batch2: Tensor, *, beta: Scalar = 1, alpha: Scalar = 1) -> Tensor:
    result = _scaled_sum(self, bmm(batch1, batch2), beta, alpha)
    _require_terms(result, beta, batch1.shape[2])
    return result


@aten("addbmm")
def addbmm(self: Tensor, batch1: Tensor, batch2: Tensor, *, beta: Scalar = 1, alpha: Scalar = 1) -> Tensor:
    result = _scaled_sum(self, v.sum(bmm(batch1, batch2), 0).to(batch1.dtype), beta, alpha)
    _require_terms(result, beta, batch1.shape[2])
    _require_terms(v.full((), 0, result.dtype), beta, batch1.shape[0])
    return result


@aten("addr")
def addr(self: Tensor, vec1: Tensor, vec2: Tensor, *, beta: Scalar = 1, alpha: Scalar = 1) -> Tensor:
    dtype = v.result_type(self, vec1, vec2)
    x = self.to(dtype)
    for scale in (beta, alpha):
        v.require(v.as_tensor(scale).kind in ("int", x.kind), f"a scale does not fit a {x.kind} result")
    return _scaled_sum(x, outer(vec1, vec2).to(dtype), beta, alpha)


@aten("linear")
def linear(input: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    require_rank(weight, 1, 2)
    product = matmul(input, swap_axes(weight) if weight.ndim == 2 else weight)
    if bias is None:
        return product
    if input.ndim != 2 and sum(bool(size != 1) for size in bias.shape) != 1 and bias.ndim != 1:
        return stored_in(product, product + bias)
    require_rank(weight, 2)
    if input.ndim == 2 or bias.ndim == 1:
        return _scaled_sum(bias, product, 1, 1)
    # PyTorch then adds the bias to the product with its leading dims flattened.
    rows = v.reshape(product, (math.prod(product.shape[:-1]), product.shape[-1]))
    return v.reshape(_scaled_sum(bias, rows, 1, 1), product.shape)


@aten("einsum", samples={"equation": _EQUATIONS})
def einsum(equation: str, tensors: Tensors, *, path: Ignored = None) -> Tensor:
    require_same_dtype(*tensors)
    if len(tensors) > 1:
        require_number(*tensors)
        return contraction.einsum(equation, tensors).to(tensors[0].dtype)
    return contraction.einsum(equation, tensors)


@aten("tensordot")
def tensordot(self: Tensor, other: Tensor, dims_self: Axes, dims_other: Axes) -> Tensor:
    require_same_dtype(self, other)
    require_number(self)
    v.require(len(dims_self) == len(dims_other), "the lists of dims differ in length")
    v.require(not dims_self or min(self.ndim, other.ndim) > 0, "a tensor of rank 0 has no axis")
    left, right = v.normalize_axes(dims_self, self.ndim), v.normalize_axes(dims_other, other.ndim)
    partner = {b % other.ndim: a % self.ndim for a, b in zip(dims_self, dims_other, strict=True)}
    labels = [partner.get(axis, self.ndim + axis) for axis in range(other.ndim)]
    output = [*without(range(self.ndim), *left), *without(labels, *right)]
    return contraction.contract([self, other], [range(self.ndim), labels], output).to(self.dtype)


@aten("inner")
def inner(self: Tensor, other: Tensor) -> Tensor:
    if not self.ndim or not other.ndim:
        return self * other
    if self.shape[-1] != other.shape[-1]:
        raise v.Rejected("the last dims differ in size")
    return tensordot(self, other, [-1], [-1])


@aten("kron")
def kron(self: Tensor, other: Tensor) -> Tensor:
    return contraction.kron(self, other)


@aten("bilinear")
def bilinear(input1: Tensor, input2: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    require_same_dtype(input1, input2, weight, bias)
    require_number(weight)
    require_rank(weight, 3)
    batch, (outputs, rows, columns) = input1.shape[:-1], weight.shape
    require_shape(input1, (*batch, rows), "input1")
    require_shape(input2, (*batch, columns), "input2")
    v.require((rows > 0) & (columns > 0), "the inputs have no features")
    product = contraction.einsum("...i,oij,...j->...o", [input1, weight, input2]).to(weight.dtype)
    if bias is None:
        return product
    v.require(bias.ndim > 0 and bias.shape[0] == outputs, "the bias has the wrong shape")
    return product + bias


@aten("linalg_cross")
def cross(self: Tensor, other: Tensor, *, dim: Axis = -1) -> Tensor:
    require_same_dtype(self, other)
    require_number(self)
    return contraction.cross(self, other, dim)
