"""Sorting and selecting by rank. Values are a function of the row; among ties, positions may not be."""

from typing import Any

import numpy as np

from verispmd.semantics import dsl as v
from verispmd.semantics.formulas.arithmetic import only_where
from verispmd.semantics.formulas.shapes import at_least_1d
from verispmd.semantics.tensor import Size, Tensor


def _order(row: Any, descending: int) -> Any:
    return np.argsort(row.astype(float) * (-1 if descending else 1), kind="stable")


def _sorted_values(row: Any, descending: int, first: int, count: int) -> Any:
    return row[_order(row, descending)[first : first + count]]


def _stable_positions(row: Any, descending: int, first: int, count: int) -> Any:
    return _order(row, descending)[first : first + count]


def _sorted_positions(row: Any, descending: int, first: int, count: int) -> Any:
    ordered = row[_order(row, descending)][max(first - 1, 0) : first + count + 1]
    if count and (ordered[1:] == ordered[:-1]).any():
        raise v.Unspecified
    return _stable_positions(row, descending, first, count)


def _in_any_order(row: Any, descending: int, first: int, count: int) -> Any:
    if count > 1:
        raise v.Unspecified
    return _sorted_positions(row, descending, first, count)


def _length(x: Tensor, axis: int) -> Size:
    return at_least_1d(x).shape[v.normalize_axis(axis, x.ndim)]


def _ranked(
    positions: Any, x: Tensor, axis: int, descending: bool, first: Size, count: Size
) -> tuple[Tensor, Tensor]:
    """The entries of `count` ranks from `first` on, and where they stand."""
    if not x.ndim:
        return x, v.as_tensor(0)
    ranks = (int(descending), first, count)
    return v.along(_sorted_values, x, axis, count, x.dtype, ranks), v.along(
        positions, x, axis, count, "int64", ranks
    )


def sort(x: Tensor, axis: int, descending: bool = False, stable: bool = False) -> tuple[Tensor, Tensor]:
    return _ranked(
        _stable_positions if stable else _sorted_positions, x, axis, descending, 0, _length(x, axis)
    )


def top_k(x: Tensor, k: Size, axis: int, largest: bool = True, ordered: bool = True) -> tuple[Tensor, Tensor]:
    v.require((k >= 0) & (k <= _length(x, axis)), "k is out of range")
    values, positions = _ranked(_sorted_positions if ordered else _in_any_order, x, axis, largest, 0, k)
    if ordered or not x.ndim:
        return values, positions
    return v.along(_values_in_any_order, x, axis, k, x.dtype, (int(largest), k)), positions


def _values_in_any_order(row: Any, descending: int, count: int) -> Any:
    values = _sorted_values(row, descending, 0, count)
    if (values != values[:1]).any():
        raise v.Unspecified
    return values


def _reduced(pair: tuple[Tensor, Tensor], axis: int, keepdim: bool) -> tuple[Tensor, Tensor]:
    values, positions = pair
    return pair if keepdim or not values.ndim else (v.select(values, axis, 0), v.select(positions, axis, 0))


def kth_smallest(x: Tensor, k: Size, axis: int, keepdim: bool = False) -> tuple[Tensor, Tensor]:
    """k counts from 1."""
    v.require((k >= 1) & (k <= _length(x, axis)), "k is out of range")
    return _reduced(_ranked(_sorted_positions, x, axis, False, k - 1, 1), axis, keepdim)


def lower_median(x: Tensor, axis: int, keepdim: bool = False) -> tuple[Tensor, Tensor]:
    return kth_smallest(x, (_length(x, axis) + 1) // 2, axis, keepdim)


def _mode_value(row: Any) -> Any:
    values, counts = np.unique(row, return_counts=True)
    return values[[counts.argmax()]] if row.size else row


def _mode_position(row: Any) -> Any:
    positions = np.flatnonzero(row == _mode_value(row))
    if len(positions) > 1:
        raise v.Unspecified
    return positions


def mode(x: Tensor, axis: int, keepdim: bool = False) -> tuple[Tensor, Tensor]:
    """The least of the most frequent values."""
    v.require(_length(x, axis) > 0, "an empty dim has no mode")
    if not x.ndim:
        return x, v.as_tensor(0)
    pair = v.along(_mode_value, x, axis, 1, x.dtype), v.along(_mode_position, x, axis, 1, "int64")
    return _reduced(pair, axis, keepdim)


def insertion_point(boundaries: Tensor, values: Tensor, right: bool = False) -> Tensor:
    """How many of the sorted boundaries lie below each value, or with `right`, at or below it.

    The boundaries are one vector, or one for each row of the values. Unsorted ones give no result.
    """
    lead, count = boundaries.ndim - 1, boundaries.shape[-1]

    def entry(*i: Tensor) -> Tensor:
        def boundary(j: Tensor) -> Tensor:
            return boundaries.at(*i[:lead], j)

        value = values.at(*i)
        in_order = v.fold("all", [count], lambda j: v.where(j > 0, boundary(j - 1) <= boundary(j), True))
        below = v.fold("sum", [count], lambda j: boundary(j) <= value if right else boundary(j) < value)
        return only_where(in_order, below)

    return v.tabulate(values.shape, entry)
