"""Ops that pick entries by an index tensor, forward and backward."""

from typing import Any

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Axis, Index, Tensor
from verispmd.semantics.kernels.equivalents import builtin, functional, gradient_of
from verispmd.semantics.ops.library.checks import require_floats, require_gradient_of


def take_grad(x: Tensor, axis: int, index: Tensor, out_grad: Tensor) -> Tensor:
    """The gradient of `take`: each entry of `x` gets the sum over the places that it was taken to."""
    require_gradient_of(v.take(x, axis, index), out_grad)
    axis = v.normalize_axis(axis, x.ndim)

    def received(*i: Tensor) -> Tensor:
        def share(*j: Tensor) -> Tensor:
            return v.where(index.at(*j) == i[axis], out_grad.at(*i[:axis], *j, *i[axis + 1 :]), 0)

        return v.fold("sum", index.shape, share)

    return v.tabulate(x.shape, received)


def _torch_index_select(x: Any, index: Any, axis: int) -> Any:
    return x.index_select(axis, index)


@builtin("index_select", kernel=_torch_index_select)
def index_select(x: Tensor, index: Index, axis: Axis = 0) -> Tensor:
    v.require(index.ndim == 1, "index must have rank 1")
    return v.take(x, axis, index)


@builtin("index_select_grad", kernel=gradient_of(_torch_index_select, 2))
def index_select_grad(x: Tensor, index: Index, out_grad: Tensor, axis: Axis = 0) -> Tensor:
    v.require(index.ndim == 1, "index must have rank 1")
    return take_grad(x, axis, index, out_grad)


@builtin("embedding", kernel=functional.embedding)
def embedding(x: Index, weight: Tensor) -> Tensor:
    require_floats(weight)
    v.require(weight.ndim == 2, "weight must have rank 2")
    return v.take(weight, 0, x)


@builtin("embedding_grad", kernel=gradient_of(functional.embedding, 2))
def embedding_grad(x: Index, weight: Tensor, out_grad: Tensor) -> Tensor:
    v.require(weight.ndim == 2, "weight must have rank 2")
    return take_grad(weight, 0, x, out_grad)
