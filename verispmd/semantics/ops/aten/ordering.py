"""Sorting, top-k, medians and searching."""

from typing import Literal

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Axis, Index, Length, Tensor
from verispmd.semantics.formulas import ordering
from verispmd.semantics.formulas.arithmetic import never_nan, only_where
from verispmd.semantics.formulas.arrangement import flatten
from verispmd.semantics.formulas.indexing import gather
from verispmd.semantics.formulas.shapes import require_shape
from verispmd.semantics.ops.aten.binding import Pair, aten
from verispmd.semantics.ops.aten.checks import require_index, require_number, require_rank


@aten("sort")
def sort(self: Tensor, dim: Axis = -1, descending: bool = False) -> Pair:
    return ordering.sort(self, dim, descending)


@aten("sort.stable")
def sort_stable(self: Tensor, *, stable: bool | None, dim: Axis = -1, descending: bool = False) -> Pair:
    return ordering.sort(self, dim, descending, bool(stable))


@aten("argsort")
def argsort(self: Tensor, dim: Axis = -1, descending: bool = False) -> Tensor:
    return ordering.sort(self, dim, descending)[1]


@aten("argsort.stable")
def argsort_stable(self: Tensor, *, stable: bool, dim: Axis = -1, descending: bool = False) -> Tensor:
    return ordering.sort(self, dim, descending, stable)[1]


@aten("msort")
def msort(self: Tensor) -> Tensor:
    return ordering.sort(self, 0)[0]


@aten("topk", samples={"k": [1, 2]})
def topk(self: Tensor, k: Length, dim: Axis = -1, largest: bool = True, sorted: bool = True) -> Pair:
    require_number(self)
    return ordering.top_k(self, k, dim, largest, sorted)


@aten("kthvalue", samples={"k": [1, 2]})
def kthvalue(self: Tensor, k: Length, dim: Axis = -1, keepdim: bool = False) -> Pair:
    require_number(self)
    return ordering.kth_smallest(self, k, dim, keepdim)


@aten("median.dim")
def median_dim(self: Tensor, dim: Axis, keepdim: bool = False) -> Pair:
    require_number(self)
    return ordering.lower_median(self, dim, keepdim)


@aten("median")
def median(self: Tensor) -> Tensor:
    require_number(self)
    if self.numel == 0:
        return only_where(v.as_tensor(False), v.as_tensor(0, self.dtype))
    return ordering.lower_median(flatten(self), 0)[0]


@aten("nanmedian.dim")
def nanmedian_dim(self: Tensor, dim: Axis, keepdim: bool = False) -> Pair:
    return median_dim(never_nan(self), dim, keepdim)


@aten("nanmedian")
def nanmedian(self: Tensor) -> Tensor:
    return median(never_nan(self))


@aten("mode")
def mode(self: Tensor, dim: Axis = -1, keepdim: bool = False) -> Pair:
    return ordering.mode(self, dim, keepdim)


@aten("bucketize.Tensor")
def bucketize(self: Tensor, boundaries: Tensor, *, out_int32: bool = False, right: bool = False) -> Tensor:
    require_rank(boundaries, 1)
    return searchsorted(boundaries, self, out_int32=out_int32, right=right)


@aten("searchsorted.Tensor")
def searchsorted(
    sorted_sequence: Tensor,
    self: Tensor,
    *,
    out_int32: bool = False,
    right: bool = False,
    side: Literal["left", "right", None] = None,
    sorter: Index | None = None,
) -> Tensor:
    require_number(sorted_sequence, self)
    v.require(side != "left" or not right, "side and right disagree")
    v.require(sorted_sequence.ndim > 0, "the sorted sequence needs a dim")
    if sorter is not None:
        require_index(sorter, ["int64"])
        require_shape(sorter, sorted_sequence.shape, "the sorter")
        sorted_sequence = gather(sorted_sequence, -1, sorter)
    if sorted_sequence.ndim > 1:
        require_rank(self, sorted_sequence.ndim)
        for rows, sequences in zip(self.shape[:-1], sorted_sequence.shape[:-1], strict=True):
            v.require(rows == sequences, "each row of values needs its own sequence")
    position = ordering.insertion_point(sorted_sequence, self, right or side == "right")
    return position.to("int32" if out_int32 else "int64")
