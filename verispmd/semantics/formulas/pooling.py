"""Pooling over the last dims of a tensor, each with its own windows."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from verispmd.semantics import dsl as v
from verispmd.semantics.formulas.convolution import Sliding
from verispmd.semantics.formulas.indexing import write
from verispmd.semantics.formulas.shapes import all_of, flat_position
from verispmd.semantics.tensor import Operand, Size, Tensor


class Windows(NamedTuple):
    """Window o of an axis holds the positions from `first(o)` below `end(o)`, `step` apart."""

    total: Size
    width: Size  # the most positions that one can hold
    first: Callable[[Tensor], Tensor]
    end: Callable[[Tensor], Tensor]
    divisor: Callable[[Tensor], Tensor]  # of an average
    step: int = 1


def sliding_windows(
    length: Size, kernel: Size, sliding: Sliding, ceil_mode: bool = False, count_padding: bool = True
) -> Windows:
    stride, before, after, dilation = sliding
    total = sliding.steps(length + (stride - 1 if ceil_mode else 0), kernel)
    if ceil_mode:  # the last window must start before the padding
        total = v.min_size(total, (length + before - 1) // stride + 1)

    def first(o: Tensor) -> Tensor:
        start = o * stride - before
        return start if before == 0 else v.where(start < 0, start % dilation, start)

    def end(o: Tensor, limit: Size = length) -> Tensor:
        return v.minimum(o * stride - before + sliding.span(kernel), limit)

    def divisor(o: Tensor) -> Tensor:
        if not ceil_mode and (count_padding or (before == 0 and after == 0)):
            return v.as_tensor(kernel)
        return end(o, length + after) - (o * stride - before) if count_padding else end(o) - first(o)

    return Windows(total, kernel, first, end, divisor, dilation)


def adaptive_windows(length: Size, total: Size) -> Windows:
    def first(o: Tensor) -> Tensor:
        return o * length // total

    def end(o: Tensor) -> Tensor:
        return ((o + 1) * length + total - 1) // total

    return Windows(total, length, first, end, lambda o: end(o) - first(o))


def _pooled(x: Tensor, windows: Sequence[Windows], entry: Callable[..., Tensor]) -> Tensor:
    """`entry` gets the position on the leading dims, and the number of the window on each of the others."""
    lead = x.ndim - len(windows)
    return v.tabulate((*x.shape[:lead], *(w.total for w in windows)), lambda *i: entry(i[:lead], i[lead:]))


def _taps(
    windows: Sequence[Windows], which: Sequence[Tensor], offsets: Sequence[Tensor]
) -> tuple[list[Tensor], Tensor]:
    """The position at these offsets into a window, and whether the window holds it."""
    taps = [w.first(o) + k * w.step for w, o, k in zip(windows, which, offsets, strict=True)]
    return taps, all_of([tap < w.end(o) for tap, w, o in zip(taps, windows, which, strict=True)])


def _divisor(windows: Sequence[Windows], which: Sequence[Tensor], fixed: Operand | None) -> Operand:
    if fixed is not None:
        return fixed
    return functools.reduce(Tensor.__mul__, [w.divisor(o) for w, o in zip(windows, which, strict=True)])


def average_pool(x: Tensor, windows: Sequence[Windows], divisor: Operand | None = None) -> Tensor:
    def entry(lead: Sequence[Tensor], which: Sequence[Tensor]) -> Tensor:
        def summand(*offsets: Tensor) -> Tensor:
            taps, held = _taps(windows, which, offsets)
            return v.where(held, x.at(*lead, *taps), 0)

        return v.fold("sum", [w.width for w in windows], summand) / _divisor(windows, which, divisor)

    return _pooled(x, windows, entry)


def average_pool_grad(
    grad: Tensor, shape: Sequence[Size], windows: Sequence[Windows], divisor: Operand | None = None
) -> Tensor:
    lead = len(shape) - len(windows)

    def reaches(i: Sequence[Tensor], which: Sequence[Tensor]) -> Tensor:
        spots = zip(i[lead:], windows, which, strict=True)
        return all_of([(p >= w.first(o)) & (p < w.end(o)) for p, w, o in spots])

    def share(i: Sequence[Tensor], which: Sequence[Tensor]) -> Tensor:
        return grad.at(*i[:lead], *which) / _divisor(windows, which, divisor)

    return write(v.full(shape, 0, grad.dtype), [w.total for w in windows], reaches, share, "sum")


def max_pool(x: Tensor, windows: Sequence[Windows]) -> tuple[Tensor, Tensor]:
    """Each window's max, and its first position among the pooled dims taken as one."""
    widths, pooled = [w.width for w in windows], x.shape[x.ndim - len(windows) :]

    def held_tap(which: Sequence[Tensor], offsets: Sequence[Tensor]) -> list[Tensor]:
        taps, held = _taps(windows, which, offsets)
        return [v.where(held, tap, w.first(o)) for tap, w, o in zip(taps, windows, which, strict=True)]

    def best(lead: Sequence[Tensor], which: Sequence[Tensor]) -> Tensor:
        return v.fold("max", widths, lambda *offsets: x.at(*lead, *held_tap(which, offsets)))

    def position(lead: Sequence[Tensor], which: Sequence[Tensor]) -> Tensor:
        def candidate(*offsets: Tensor) -> Tensor:
            tap = held_tap(which, offsets)
            return v.where(
                x.at(*lead, *tap) == best(lead, which), flat_position(tap, pooled), math.prod(pooled)
            )

        return v.fold("min", widths, candidate)

    return _pooled(x, windows, best), _pooled(x, windows, position)


def unpool(values: Tensor, positions: Tensor, lengths: Sequence[Size], accumulate: bool) -> Tensor:
    """Puts each value at its position among the last dims taken as one, as `max_pool`'s gradient does."""
    lead = values.ndim - len(lengths)
    return write(
        v.full((*values.shape[:lead], *lengths), 0, values.dtype),
        values.shape[lead:],
        lambda i, w: positions.at(*i[:lead], *w) == flat_position(i[lead:], lengths),
        lambda i, w: values.at(*i[:lead], *w),
        "sum" if accumulate else "last",
    )
