"""Gathering, scattering, indexing and embeddings."""

from typing import Any, Literal, TypeAlias

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Axis, Index, Indices, Length, Mask, Scalar, Shape, Tensor
from verispmd.semantics.formulas import indexing as formulas
from verispmd.semantics.formulas.arrangement import flatten
from verispmd.semantics.formulas.indexing import Combine
from verispmd.semantics.formulas.shapes import at_least_1d, broadcast, plainly_zero, replaced, require_shape
from verispmd.semantics.ops.aten.binding import Ignored, aten
from verispmd.semantics.ops.aten.checks import (
    entry_of,
    require_float,
    require_index,
    require_number,
    require_rank,
    require_same_dtype,
)

Legacy: TypeAlias = Literal["add", "multiply"]
_COMBINES: dict[str, Combine] = {
    "add": "sum", "multiply": "prod",
    "sum": "sum", "prod": "prod", "mean": "mean", "amax": "max", "amin": "min", "max": "max", "min": "min",
}  # fmt: skip
_LONG = ["int64"]
_TABLES = {"num_weights": [4], "padding_idx": [-1, 1]}


def _like(x: Tensor, result: Tensor) -> Tensor:
    """Undoes `at_least_1d`."""
    return result if x.ndim else v.reshape(result, ())


@aten("gather")
def gather(self: Tensor, dim: Axis, index: Index, *, sparse_grad: Ignored = False) -> Tensor:
    v.normalize_axis(dim, self.ndim)
    if plainly_zero(index.numel):  # the kernel then checks nothing
        return v.full(index.shape, 0, self.dtype)
    require_index(index)
    return _like(index, formulas.gather(at_least_1d(self), dim, at_least_1d(index)))


@aten("take_along_dim")
def take_along_dim(self: Tensor, indices: Index, dim: Axis | None = None) -> Tensor:
    require_index(indices, _LONG)
    if dim is None:
        return gather(flatten(self), 0, flatten(indices))
    v.require(self.ndim == indices.ndim > 0, "the tensors must have one rank")
    axis = v.normalize_axis(dim, self.ndim)
    shape = v.broadcast_shapes(replaced(self.shape, axis, 1), replaced(indices.shape, axis, 1))
    x, index = (v.broadcast_to(y, replaced(shape, axis, y.shape[axis])) for y in (self, indices))
    v.require((x.shape[axis] > 0) | (index.numel == 0), "an empty dim cannot be indexed")
    return gather(x, axis, index % x.shape[axis])


@aten("take")
def take(self: Tensor, index: Index) -> Tensor:
    require_index(index, _LONG)
    return formulas.index_get(flatten(self), [index])


@aten("put", in_place=True)
def put(self: Tensor, index: Index, source: Tensor, accumulate: bool = False) -> Tensor:
    require_index(index, _LONG)
    require_same_dtype(self, source)
    values = v.reshape(source, [index.numel])
    return v.reshape(formulas.index_put(flatten(self), [flatten(index)], values, accumulate), self.shape)


def _scatter(
    x: Tensor, dim: int, index: Tensor, source: Any, combine: Combine, include_self: bool = True
) -> Tensor:
    v.normalize_axis(dim, x.ndim)
    if isinstance(source, Tensor):
        require_same_dtype(x, source)
    if plainly_zero(index.numel):  # the kernel then checks nothing
        return x
    require_index(index)
    values = at_least_1d(source) if isinstance(source, Tensor) else entry_of(x, source)
    return _like(x, formulas.scatter(at_least_1d(x), dim, at_least_1d(index), values, combine, include_self))


@aten("scatter.src", in_place=True)
def scatter(self: Tensor, dim: Axis, index: Index, src: Tensor) -> Tensor:
    return _scatter(self, dim, index, src, "last")


@aten("scatter.value", in_place=True)
def scatter_value(self: Tensor, dim: Axis, index: Index, value: Scalar) -> Tensor:
    return _scatter(self, dim, index, value, "last")


@aten("scatter.reduce", in_place=True)
def scatter_legacy(self: Tensor, dim: Axis, index: Index, src: Tensor, *, reduce: Legacy) -> Tensor:
    return _scatter(self, dim, index, src, _COMBINES[reduce])


@aten("scatter.value_reduce", in_place=True)
def scatter_value_legacy(self: Tensor, dim: Axis, index: Index, value: Scalar, *, reduce: Legacy) -> Tensor:
    return _scatter(self, dim, index, value, _COMBINES[reduce])


@aten("scatter_add", in_place=True)
def scatter_add(self: Tensor, dim: Axis, index: Index, src: Tensor) -> Tensor:
    return _scatter(self, dim, index, src, "sum")


@aten("scatter_reduce.two", in_place=True)
def scatter_reduce(
    self: Tensor,
    dim: Axis,
    index: Index,
    src: Tensor,
    reduce: Literal["sum", "prod", "mean", "amax", "amin", "max", "min"],
    *,
    include_self: bool = True,
) -> Tensor:
    if reduce == "mean":
        require_number(self)
    return _scatter(self, dim, index, src, _COMBINES[reduce], include_self)


@aten("gather_backward")
def gather_backward(grad: Tensor, self: Tensor, dim: Axis, index: Index, sparse_grad: bool) -> Tensor:
    if sparse_grad:
        raise v.Unsupported("sparse gradients are not modelled")
    return scatter_add(v.full(self.shape, 0, grad.dtype), dim, index, grad)


@aten("value_selecting_reduction_backward", shape_of={"sizes": 0})
def selection_backward(grad: Tensor, dim: Axis, indices: Index, sizes: Shape, keepdim: bool) -> Tensor:
    if sizes and not keepdim:
        grad, indices = v.unsqueeze(grad, dim), v.unsqueeze(indices, dim)
    return scatter(v.full(sizes, 0, grad.dtype), dim, indices, grad)


def _vector(index: Tensor, dtypes: Any = ("int64", "int32")) -> Tensor:
    require_index(index, dtypes)
    require_rank(index, 0, 1)
    return at_least_1d(index)


@aten("index_select")
def index_select(self: Tensor, dim: Axis, index: Index) -> Tensor:
    return _like(self, v.take(at_least_1d(self), dim, _vector(index)))


def _put(
    x: Tensor, dim: int, index: Tensor, source: Tensor, combine: Combine, include_self: bool = True
) -> Tensor:
    require_same_dtype(x, source)
    v.require(source.ndim == x.ndim, "the source must have the input's rank")
    return _like(x, formulas.put(at_least_1d(x), dim, index, at_least_1d(source), combine, include_self))


@aten("index_add", in_place=True)
def index_add(self: Tensor, dim: Axis, index: Index, source: Tensor, *, alpha: Scalar = 1) -> Tensor:
    return _put(self, dim, _vector(index), source * entry_of(source, alpha), "sum")


@aten("index_copy", in_place=True)
def index_copy(self: Tensor, dim: Axis, index: Index, source: Tensor) -> Tensor:
    return _like(self, _put(at_least_1d(self), dim, _vector(index, _LONG), at_least_1d(source), "last"))


@aten("index_reduce", in_place=True)
def index_reduce(
    self: Tensor,
    dim: Axis,
    index: Index,
    source: Tensor,
    reduce: Literal["prod", "mean", "amax", "amin"],
    *,
    include_self: bool = True,
) -> Tensor:
    if self.ndim < 2 or reduce == "mean" or not include_self:  # the kernel's other path takes bools
        require_number(self)
    return _put(self, dim, _vector(index), source, _COMBINES[reduce], include_self)


@aten("index_select_backward", shape_of={"self_sizes": 0})
def index_select_backward(grad: Tensor, self_sizes: Shape, dim: Axis, index: Index) -> Tensor:
    return index_add(v.full(self_sizes, 0, grad.dtype), dim, index, grad)


def _index_fill(x: Tensor, dim: int, index: Tensor, value: Any) -> Tensor:
    whole_axes = [None] * v.normalize_axis(dim, x.ndim)
    return _like(
        x, formulas.index_put(at_least_1d(x), [*whole_axes, _vector(index, _LONG)], entry_of(x, value))
    )


@aten("index_fill.int_Scalar", in_place=True)
def index_fill(self: Tensor, dim: Axis, index: Index, value: Scalar) -> Tensor:
    return _index_fill(self, dim, index, value)


@aten("index_fill.int_Tensor", in_place=True)
def index_fill_tensor(self: Tensor, dim: Axis, index: Index, value: Tensor) -> Tensor:
    return _index_fill(self, dim, index, value)


def _require_integer_indices(indices: Indices) -> None:
    for index in indices:
        if index is not None and index.dtype in ("bool", "uint8"):
            raise v.Unsupported("indexing by a mask gives a shape that depends on values")
        if index is not None:
            require_index(index)


@aten("index.Tensor", "_unsafe_index.Tensor")
def index(self: Tensor, indices: Indices) -> Tensor:
    _require_integer_indices(indices)
    return formulas.index_get(self, indices)


@aten("index_put", "index_put_", "_unsafe_index_put")
def index_put(self: Tensor, indices: Indices, values: Tensor, accumulate: bool = False) -> Tensor:
    require_same_dtype(self, values)
    mask = indices[0] if len(indices) == 1 else None
    if mask is not None and mask.kind == "bool" and mask.ndim > 0 and not values.ndim:
        require_shape(mask, self.shape[: mask.ndim], "the mask")
        chosen = v.tabulate(self.shape, lambda *i: mask.at(*i[: mask.ndim]))
        return v.where(chosen, self + values if accumulate else values, self)
    _require_integer_indices(indices)
    return formulas.index_put(self, indices, values, accumulate)


@aten("_index_put_impl_")
def index_put_impl(
    self: Tensor, indices: Indices, values: Tensor, accumulate: bool = False, unsafe: Ignored = False
) -> Tensor:
    return index_put(self, indices, values, accumulate)


@aten("masked_scatter", in_place=True)
def masked_scatter(self: Tensor, mask: Mask, source: Tensor) -> Tensor:
    require_same_dtype(self, source)
    v.require(mask.kind == "bool", "the mask must be a bool tensor")
    x, chosen = broadcast(self, mask)
    v.require(v.sum(chosen) <= source.numel, "the source has too few entries")
    earlier = v.reshape(v.scan("sum", flatten(chosen), 0), x.shape) - 1
    return v.where(chosen, flatten(source).at(earlier), x)


@aten("one_hot", samples={"num_classes": [4]})
def one_hot(self: Index, num_classes: Length = -1) -> Tensor:
    require_index(self, _LONG)
    if num_classes == -1:
        raise v.Unsupported("without num_classes, the shape depends on values")
    v.require(num_classes > 0, "there must be a class")
    formulas.require_in_range(self, num_classes)
    return formulas.one_hot(self, num_classes).to("int64")


@aten("embedding", samples={"padding_idx": [-1, 1]})
def embedding(
    weight: Tensor,
    indices: Index,
    padding_idx: Length = -1,
    scale_grad_by_freq: Ignored = False,
    sparse: Ignored = False,
) -> Tensor:
    require_rank(weight, 2)
    require_index(indices)
    return v.take(weight, 0, indices)


@aten("embedding_dense_backward", samples=_TABLES)
def embedding_dense_backward(
    grad_output: Tensor, indices: Index, num_weights: Length, padding_idx: Length, scale_grad_by_freq: bool
) -> Tensor:
    require_index(indices)
    require_float(grad_output)
    formulas.require_in_range(indices, num_weights)
    grad = formulas.embedding_grad(
        grad_output, indices, num_weights, None if padding_idx < 0 else padding_idx
    )
    if not scale_grad_by_freq:
        return grad
    uses = v.tabulate((num_weights, 1), lambda row, _: v.sum(indices == row))
    return grad / v.maximum(uses, 1)


@aten("embedding_backward", samples=_TABLES)
def embedding_backward(
    grad: Tensor,
    indices: Index,
    num_weights: Length,
    padding_idx: Length,
    scale_grad_by_freq: bool,
    sparse: bool,
) -> Tensor:
    if sparse:
        raise v.Unsupported("sparse gradients are not modelled")
    return embedding_dense_backward(grad, indices, num_weights, padding_idx, scale_grad_by_freq)
