"""Ops that route rows by ids: along a graph's edges, between tensors, or back through a beam search."""

import operator
from typing import Any, Literal

import numpy as np

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import DType, Index, Ints, Tensor
from verispmd.semantics.formulas import indexing
from verispmd.semantics.formulas.arrangement import swap_axes
from verispmd.semantics.formulas.shapes import require_shape
from verispmd.semantics.ops.declare import NUMBERS, paddle_op
from verispmd.semantics.ops.paddle.linalg import or_raises

Message = Literal["ADD", "MUL"]
Pool = Literal["SUM", "MEAN", "MAX", "MIN"]
_MESSAGES = {"ADD": operator.add, "MUL": operator.mul}
_POOLS: dict[str, indexing.Combine] = {"SUM": "sum", "MEAN": "mean", "MAX": "max", "MIN": "min"}
_NODES = {"out_size": [(0,), (3,)]}


def _require_ids(*tensors: Tensor) -> None:
    dtypes = {ids.dtype for ids in tensors}
    v.require(dtypes in ({"int32"}, {"int64"}), "the ids must all be of int32, or all of int64")


def _edges(src_index: Tensor, dst_index: Tensor) -> list[Tensor]:
    """Each list of nodes may also come as a column."""
    _require_ids(src_index, dst_index)
    v.require(src_index.ndim > 0, "an index must be a list of nodes")
    for index in (src_index, dst_index):
        require_shape(index, (src_index.shape[0], 1) if index.ndim == 2 else src_index.shape[:1], "an index")
    return [v.reshape(index, src_index.shape[:1]) for index in (src_index, dst_index)]


def _message(left: Tensor, right: Tensor, message_op: Message) -> Tensor:
    """The dims behind that of the edges broadcast."""
    v.require(left.dtype == right.dtype, "x and y must have one dtype")
    if min(left.ndim, right.ndim) < 2:
        raise v.Unsupported("x and y are modelled only with a dim of features")
    v.require(left.shape[0] == right.shape[0], "each edge needs a row")
    while left.ndim != right.ndim:
        left, right = (v.unsqueeze(x, 1) if x.ndim < max(left.ndim, right.ndim) else x for x in (left, right))
    message: Tensor = _MESSAGES[message_op](left, right)
    return message


def _received(x: Tensor, messages: Tensor, targets: Tensor, reduce_op: Pool, out_size: Ints) -> Tensor:
    """A node that no edge reaches gets zeros."""
    v.require(len(out_size) == 1, "out_size must be one number")
    if reduce_op == "MEAN" and x.kind != "float":
        raise v.Unsupported("a mean of integers is not modelled")
    zeros = v.full((out_size[0] if out_size[0] > 0 else x.shape[0], *messages.shape[1:]), 0, x.dtype)
    return indexing.put(zeros, 0, targets, messages, _POOLS[reduce_op], include_self=False)


@paddle_op("send_u_recv", kinds=NUMBERS, samples=_NODES)
def send_u_recv(
    x: Tensor, src_index: Index, dst_index: Index, reduce_op: Pool = "SUM", out_size: Ints = (0,)
) -> Tensor:
    sources, targets = _edges(src_index, dst_index)
    out = _received(x, v.take(x, 0, sources), targets, reduce_op, out_size)
    if out_size[0] > 0 and x.ndim > 1 and x.numel * sources.numel == 0:  # it then forgets the other dims
        return v.full(out_size, 0, x.dtype)
    return out


@paddle_op("send_ue_recv", kinds=NUMBERS, samples=_NODES)
def send_ue_recv(
    x: Tensor,
    y: Tensor,
    src_index: Index,
    dst_index: Index,
    message_op: Message = "ADD",
    reduce_op: Pool = "SUM",
    out_size: Ints = (0,),
) -> Tensor:
    sources, targets = _edges(src_index, dst_index)
    return _received(x, _message(v.take(x, 0, sources), y, message_op), targets, reduce_op, out_size)


@paddle_op("send_uv", kinds=NUMBERS)
def send_uv(x: Tensor, y: Tensor, src_index: Index, dst_index: Index, message_op: Message = "ADD") -> Tensor:
    sources, targets = _edges(src_index, dst_index)
    return _message(v.take(x, 0, sources), v.take(y, 0, targets), message_op)


@paddle_op("shard_index", samples={"index_num": (4, 5), "nshards": (2, 3), "shard_id": (0, 1)})
def shard_index(input: Index, index_num: int, nshards: int, shard_id: int, ignore_value: int = -1) -> Tensor:
    """The ids that fall to one of `nshards` equal stretches, counted from its start."""
    _require_ids(input)
    v.require(input.ndim > 1, "the ids need two dims")
    v.require(input.shape[-1] == 1, "the last dim must have size 1")
    v.require(index_num > 0 and 0 <= shard_id < nshards, "index_num or shard_id is out of range")
    indexing.require_in_range(input, index_num)
    stretch = -(-index_num // nshards)
    return v.where(input // stretch == shard_id, input % stretch, ignore_value)


@paddle_op("sequence_mask", kinds=NUMBERS, samples={"max_len": (3, 1)})
def sequence_mask(x: Tensor, max_len: int, out_dtype: DType = "int64") -> Tensor:
    if max_len <= 0:
        raise v.Unsupported("without max_len, its shape depends on values")
    return (v.iota([max_len]) < v.unsqueeze(x, -1)).to(out_dtype)


def _backtracked(ids: Any, parents: Any) -> Any:
    beams, found = np.arange(ids.shape[1]), np.zeros(ids.shape)
    for step in reversed(range(len(ids))):
        if ((beams < 0) | (beams >= ids.shape[1])).any():
            return np.full(ids.shape, np.nan)
        found[step], beams = ids[step, beams], parents[step, beams].astype(int)
    return found


@paddle_op("gather_tree")
def gather_tree(ids: Index, parents: Index) -> Tensor:
    """Both are [step, batch, beam]. Each beam is followed from the last step back through its parents."""
    _require_ids(ids, parents)
    v.require(ids.ndim == 3, "ids must have rank 3")
    require_shape(parents, ids.shape, "parents")
    batches = [swap_axes(x, 0, 1) for x in (ids, parents)]
    paths = v.opaque(_backtracked, batches, [2, 2], batches[0].shape[1:], ids.dtype, total=False)
    return swap_axes(or_raises(paths, "a parent is out of range"), 0, 1)
