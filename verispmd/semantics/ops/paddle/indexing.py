"""Ops that read or write at the positions in an index tensor, forward and backward."""

from typing import Any, Literal

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Axis, Index, Indices, Length, Tensor
from verispmd.semantics.formulas import arrangement, indexing
from verispmd.semantics.formulas.shapes import require_shape, sum_to
from verispmd.semantics.kernels.equivalents import functional, gradient_of, torch
from verispmd.semantics.ops.declare import ANY, NUMBERS, paddle_op

Pair = tuple[Tensor, Tensor]
Reduce = Literal["assign", "add", "mul", "multiply", "mean", "amax", "amin"]
_COMBINE: dict[str, indexing.Combine] = {
    "assign": "last",
    "multiply": "prod",
    "add": "sum",
    "mul": "prod",
    "mean": "mean",
    "amax": "max",
    "amin": "min",
}


def _zeros_like(x: Tensor) -> Tensor:
    return v.full(x.shape, 0, x.dtype)


def _positions(x: Tensor, axis: int, index: Tensor) -> Tensor:
    """Paddle's kernels count a negative index from the end."""
    v.require(x.ndim > 0, "a tensor of rank 0 has no axis")
    size = x.shape[v.normalize_axis(axis, x.ndim)]
    indexing.require_in_range(index, size, -size)
    return indexing.from_the_end(index, size)


def _require_from_zero(index: Tensor) -> None:
    v.require(index >= 0, "this kernel does not count an index from the end")


def _row_numbers(x: Tensor, axis: int, index: Tensor) -> Tensor:
    """A list of positions may also come as a column."""
    if index.ndim == 2:
        v.require(index.shape[1] == 1, "an index of rank 2 must be a column")
        index = v.select(index, 1, 0)
    v.require(index.ndim <= 1, "index must be a list of positions")
    return _positions(x, axis, index)


def _torch_gather(x: Any, index: Any, axis: int) -> Any:
    return x[(slice(None),) * (axis % x.ndim) + (index[:, 0] if index.ndim == 2 else index,)]


@paddle_op("gather", kinds=ANY, kernel=_torch_gather)
def gather(x: Tensor, index: Index, axis: Axis = 0) -> Tensor:
    return v.take(x, axis, _row_numbers(x, axis, index))


@paddle_op("gather_grad", kernel=gradient_of(_torch_gather, 2))
def gather_grad(x: Tensor, index: Index, out_grad: Tensor, axis: Axis = 0) -> Tensor:
    if not index.ndim and v.normalize_axis(axis, x.ndim):
        raise v.Unsupported("the kernel misplaces the gradient of a single position beyond axis 0")
    require_shape(out_grad, gather(x, index, axis).shape, "out_grad")
    return indexing.put(_zeros_like(x), axis, _row_numbers(x, axis, index), out_grad, "sum")


@paddle_op("index_select", kinds=ANY, kernel=_torch_gather)
def index_select(x: Tensor, index: Index, axis: Axis = 0) -> Tensor:
    v.require(index.ndim > 0, "index must be a list of positions")
    return gather(x, index, axis)


@paddle_op("index_select_grad", kernel=gradient_of(_torch_gather, 2))
def index_select_grad(x: Tensor, index: Index, out_grad: Tensor, axis: Axis = 0) -> Tensor:
    v.require(index.ndim > 0, "index must be a list of positions")
    _require_from_zero(index)
    return gather_grad(x, index, out_grad, axis)


@paddle_op("index_add", kinds=NUMBERS)
def index_add(x: Tensor, index: Index, add_value: Tensor, axis: Axis = 0) -> Tensor:
    v.require(index.ndim == 1 and add_value.ndim == x.ndim, "index must be a list of positions in add_value")
    return indexing.put(x, axis, _positions(x, axis, index), add_value, "sum")


@paddle_op("index_sample", kinds=NUMBERS, kernel=lambda x, index: x.gather(1, index))
def index_sample(x: Tensor, index: Index) -> Tensor:
    v.require(x.ndim == index.ndim == 2, "x and index must be matrices")
    v.require(x.shape[0] == index.shape[0], "each row of x needs a row of positions")
    return indexing.gather(x, 1, index)


@paddle_op("index_sample_grad", kernel=gradient_of(lambda x, index: x.gather(1, index), 2))
def index_sample_grad(x: Tensor, index: Index, out_grad: Tensor) -> Tensor:
    require_shape(out_grad, index_sample(x, index).shape, "out_grad")
    return indexing.scatter(_zeros_like(x), 1, index, out_grad, "sum")


def _coordinates(index: Tensor) -> list[Tensor]:
    """The last axis of the index holds one position for each leading dim."""
    coordinates = arrangement.unbind(index, -1)
    if not coordinates:
        raise v.Unsupported("an index without coordinates is not modelled")
    return coordinates


def _torch_gather_nd(x: Any, index: Any) -> Any:
    return x[index.unbind(-1)]


@paddle_op("gather_nd", kinds=ANY, kernel=_torch_gather_nd)
def gather_nd(x: Tensor, index: Index) -> Tensor:
    return indexing.index_get(x, _coordinates(index))


@paddle_op("gather_nd_grad", kernel=gradient_of(_torch_gather_nd, 2))
def gather_nd_grad(x: Tensor, index: Index, out_grad: Tensor) -> Tensor:
    return scatter_nd_add(_zeros_like(x), index, out_grad)


@paddle_op(
    "scatter_nd_add", kinds=NUMBERS, kernel=lambda x, i, updates: x.index_put(i.unbind(-1), updates, True)
)
def scatter_nd_add(x: Tensor, index: Index, updates: Tensor) -> Tensor:
    require_shape(updates, gather_nd(x, index).shape, "updates")
    return indexing.index_put(x, _coordinates(index), updates, accumulate=True)


@paddle_op("scatter", kinds=NUMBERS)
def scatter(x: Tensor, index: Index, updates: Tensor, overwrite: bool = True) -> Tensor:
    """Without `overwrite`, a row that is hit becomes the sum of its updates."""
    rows = _row_numbers(x, 0, index)
    require_shape(updates, (*rows.shape, *x.shape[1:]), "updates")
    return indexing.put(x, 0, rows, updates, "last" if overwrite else "sum", include_self=False)


@paddle_op("scatter_grad")
def scatter_grad(index: Index, updates: Tensor, out_grad: Tensor, overwrite: bool = True) -> Pair:
    """Every update gets its row's gradient, even one that a later update overwrote."""
    return scatter(out_grad, index, _zeros_like(updates), overwrite=False), gather(out_grad, index)


def _given(indices: Indices) -> Indices:
    v.require(all(index is not None for index in indices), "an index is missing")
    v.require(any(index is not None and index.ndim for index in indices), "some index must have a dim")
    return indices


@paddle_op("index_put", kinds=ANY, kernel=torch.index_put)
def index_put(x: Tensor, indices: Indices, value: Tensor, accumulate: bool = False) -> Tensor:
    return indexing.index_put(x, _given(indices), value, accumulate)


@paddle_op("index_put_grad")
def index_put_grad(
    x: Tensor, indices: Indices, value: Tensor, out_grad: Tensor, accumulate: bool = False
) -> Pair:
    require_shape(out_grad, index_put(x, indices, value).shape, "out_grad")
    x_grad = out_grad if accumulate else index_put(out_grad, indices, v.as_tensor(0, x.dtype))
    return x_grad, sum_to(indexing.index_get(out_grad, indices), value.shape)


def _torch_take_along_axis(x: Any, index: Any, axis: int) -> Any:
    return x.gather(axis, torch.where(index < 0, index + x.shape[axis], index))


@paddle_op("take_along_axis", kinds=NUMBERS, kernel=_torch_take_along_axis)
def take_along_axis(x: Tensor, index: Index, axis: Axis) -> Tensor:
    return indexing.gather(x, axis, _positions(x, axis, index))


@paddle_op("take_along_axis_grad", kernel=gradient_of(_torch_take_along_axis, 2))
def take_along_axis_grad(x: Tensor, index: Index, out_grad: Tensor, axis: Axis) -> Tensor:
    require_shape(out_grad, index.shape, "out_grad")
    return put_along_axis(_zeros_like(x), index, out_grad, axis, "add")


@paddle_op("put_along_axis", kinds=NUMBERS)
def put_along_axis(
    x: Tensor, index: Index, value: Tensor, axis: Axis, reduce: Reduce = "assign", include_self: bool = True
) -> Tensor:
    v.require(value.ndim == index.ndim, "value must have the rank of index")
    return indexing.scatter(x, axis, _positions(x, axis, index), value, _COMBINE[reduce], include_self)


@paddle_op("put_along_axis_grad", samples={"reduce": ["add"], "include_self": [True]})
def put_along_axis_grad(
    x: Tensor,
    index: Index,
    value: Tensor,
    out: Tensor,
    out_grad: Tensor,
    axis: Axis,
    reduce: Reduce = "assign",
    include_self: bool = True,
) -> Pair:
    if reduce != "add" or not include_self:
        raise v.Unsupported('its gradient is modelled only for "add" with include_self')
    _require_from_zero(index)
    require_shape(value, index.shape, "value")
    require_shape(out, x.shape, "out")
    require_shape(out_grad, x.shape, "out_grad")
    return out_grad, take_along_axis(out_grad, index, axis)


_NO_PADDING = -1
_PADDING = {"padding_idx": (_NO_PADDING, 0, 1), "sparse": [False]}


def _torch_embedding(x: Any, weight: Any, padding_idx: int, sparse: bool) -> Any:
    if padding_idx == _NO_PADDING:
        return functional.embedding(x, weight)
    with_zeros = functional.pad(weight, (0, 0, 1, 0))
    return functional.embedding(torch.where(x == padding_idx, 0, x + 1), with_zeros)


@paddle_op("embedding", "lookup_table_v2", kernel=_torch_embedding, samples=_PADDING)
def embedding(x: Index, weight: Tensor, padding_idx: int = _NO_PADDING, sparse: bool = False) -> Tensor:
    v.require(weight.ndim == 2, "weight must have rank 2")
    if padding_idx == _NO_PADDING:
        return v.take(weight, 0, x)
    v.require(x.kind == "int", "ids must be integers")
    v.require(((x >= 0) & (x < weight.shape[0])) | (x == padding_idx), "an id is out of range")
    return _rows_or_zeros(weight, x, x != padding_idx)


def _rows_or_zeros(weight: Tensor, rows: Tensor, found: Tensor) -> Tensor:
    def entry(*i: Tensor) -> Tensor:
        return v.where(found.at(*i[:-1]), weight.at(rows.at(*i[:-1]), i[-1]), 0)

    return v.tabulate((*rows.shape, weight.shape[1]), entry)


@paddle_op("embedding_grad", kernel=gradient_of(_torch_embedding, 2), samples=_PADDING)
def embedding_grad(
    x: Index, weight: Tensor, out_grad: Tensor, padding_idx: int = _NO_PADDING, sparse: bool = False
) -> Tensor:
    if sparse:
        raise v.Unsupported("a sparse gradient is no tensor")
    require_shape(out_grad, embedding(x, weight, padding_idx).shape, "out_grad")
    return indexing.embedding_grad(
        out_grad, x, weight.shape[0], None if padding_idx == _NO_PADDING else padding_idx
    )


@paddle_op("c_embedding", samples={"start_index": (0, 2), "vocab_size": [-1]})
def c_embedding(weight: Tensor, x: Index, start_index: int = 0, vocab_size: int = -1) -> Tensor:
    """`weight` holds the rows from `start_index` on. Any other id gives zeros."""
    v.require(weight.ndim == 2 and x.kind == "int", "it needs a matrix and integer ids")
    v.require((weight.numel > 0) & (start_index >= 0), "weight is empty, or start_index negative")
    rows = x - start_index
    return _rows_or_zeros(weight, rows, (rows >= 0) & (rows < weight.shape[0]))


@paddle_op("one_hot", kernel=lambda x, classes: functional.one_hot(x.long(), classes).float())
def one_hot(x: Index, num_classes: Length) -> Tensor:
    v.require(num_classes > 0, "there must be a class")
    indexing.require_in_range(x, num_classes)
    return indexing.one_hot(x, num_classes).to("float32")
