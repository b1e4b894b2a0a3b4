"""Ops that pick entries by an index tensor, forward and backward."""

from typing import Any

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Axis, Index, Tensor
from verispmd.semantics.formulas.indexing import put
from verispmd.semantics.formulas.shapes import require_shape
from verispmd.semantics.kernels.equivalents import builtin, check, functional, gradient_of
from verispmd.semantics.ops.declare import typed_op


def _take_grad(x: Tensor, axis: int, index: Tensor, out_grad: Tensor) -> Tensor:
    """The gradient of `take`: each entry of `x` gets the sum over the places that it was taken to."""
    require_shape(out_grad, v.take(x, axis, index).shape, "out_grad")
    return put(v.full(x.shape, 0, x.dtype), axis, index, out_grad, "sum")


def _torch_index_select(x: Any, index: Any, axis: int) -> Any:
    check(index.ndim == 1 and x.ndim > 0, "index must have rank 1, and x an axis")
    return x.index_select(axis, index)


@builtin("index_select", kernel=_torch_index_select)
def index_select(x: Tensor, index: Index, axis: Axis = 0) -> Tensor:
    v.require(index.ndim == 1, "index must have rank 1")
    return v.take(x, axis, index)


@typed_op("index_select_grad", kernel=gradient_of(_torch_index_select, 2))
def index_select_grad(x: Tensor, index: Index, out_grad: Tensor, axis: Axis = 0) -> Tensor:
    v.require(index.ndim == 1, "index must have rank 1")
    return _take_grad(x, axis, index, out_grad)


@typed_op("embedding", kernel=functional.embedding)
def embedding(x: Index, weight: Tensor) -> Tensor:
    v.require(weight.ndim == 2, "weight must have rank 2")
    return v.take(weight, 0, x)


@typed_op("embedding_grad", kernel=gradient_of(functional.embedding, 2))
def embedding_grad(x: Index, weight: Tensor, out_grad: Tensor) -> Tensor:
    v.require(weight.ndim == 2, "weight must have rank 2")
    return _take_grad(weight, 0, x, out_grad)
