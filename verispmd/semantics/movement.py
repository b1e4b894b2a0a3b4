"""Primitives that make tensors or move their entries about."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

from verispmd.core import terms as t
from verispmd.core.errors import Rejected
from verispmd.core.terms import Term
from verispmd.semantics.recording import primitive
from verispmd.semantics.tensor import (
    Counter,
    Operand,
    Size,
    Tensor,
    as_tensor,
    axis_variables,
    max_size,
    min_size,
    normalize_axis,
    pointwise,
    require,
    result_type,
    same_size,
    stretched,
)
from verispmd.symbolic.numbers import term_of

# Frameworks pass a huge number to mean "up to the end".
_FAR_AWAY = 2**62


def _require_sizes(shape: Sequence[Size]) -> None:
    for size in shape:
        require(size >= 0, "a size is negative")


def scalar_body(entry: Operand) -> Tensor:
    body = as_tensor(entry)
    if body.ndim:
        raise ValueError(f"the function must give one entry, not {body}")
    return body


@primitive
def tabulate(shape: Sequence[Size], entry: Callable[..., Operand]) -> Tensor:
    """The tensor whose entry at each index is `entry(*index)`."""
    _require_sizes(shape)
    index = [Counter(size) for size in shape]
    body = scalar_body(entry(*index))
    axes = {
        i.term: axis for i, axis in zip(index, axis_variables(len(shape)), strict=True) if i.term.op == "var"
    }
    return Tensor(shape, body.dtype, t.substitute(body.term, axes))


@primitive
def full(shape: Sequence[Size], value: Operand, dtype: str | None = None) -> Tensor:
    _require_sizes(shape)
    body = scalar_body(as_tensor(value, dtype))
    return Tensor(shape, body.dtype, body.term)


@primitive
def iota(shape: Sequence[Size], axis: int = 0) -> Tensor:
    """Each entry's own position along an axis."""
    return tabulate(shape, lambda *index: index[axis])


@primitive
def size(x: Tensor, axis: int | None = None) -> Tensor:
    """The length of an axis, or the number of entries, as a tensor: dividing by 0 is then no exception."""
    return as_tensor(x.numel if axis is None or not x.ndim else x.shape[normalize_axis(axis, x.ndim)])


@primitive
def where(condition: Operand, a: Operand, b: Operand) -> Tensor:
    """The branch that is not taken may be undefined."""
    return pointwise(lambda c, x, y: t.ite(t.to_bool(c), x, y), result_type(a, b), condition, a, b)


@primitive
def broadcast_to(x: Tensor, shape: Sequence[Size]) -> Tensor:
    _require_sizes(shape)
    if len(shape) < x.ndim:
        raise Rejected(f"a tensor of rank {x.ndim} does not broadcast to rank {len(shape)}")
    for have, want in zip(x.shape, shape[len(shape) - x.ndim :], strict=True):
        if not (same_size(have, 1) or have == want or have == 1):
            raise Rejected(f"a dim of size {have} does not broadcast to {want}")
    return Tensor(shape, x.dtype, stretched(x, shape))


@primitive
def transpose(x: Tensor, permutation: Sequence[int]) -> Tensor:
    """Dim k of the result is dim `permutation[k]` of `x`."""
    order = [normalize_axis(axis, x.ndim) for axis in permutation]
    if sorted(order) != list(range(x.ndim)):
        raise Rejected(f"{list(permutation)} is no permutation of {x.ndim} dims")
    axes = axis_variables(x.ndim)
    return Tensor(
        [x.shape[k] for k in order], x.dtype, x.entry([axes[order.index(k)] for k in range(x.ndim)])
    )


@primitive
def unsqueeze(x: Tensor, axis: int) -> Tensor:
    axis = normalize_axis(axis, x.ndim + 1)
    axes = axis_variables(x.ndim + 1)
    return Tensor((*x.shape[:axis], 1, *x.shape[axis:]), x.dtype, x.entry(axes[:axis] + axes[axis + 1 :]))


@primitive
def select(x: Tensor, axis: int, position: Size) -> Tensor:
    """One position of an axis, which goes away. A negative position counts from the end."""
    require(x.ndim > 0, "a tensor of rank 0 has no axis")
    axis = normalize_axis(axis, x.ndim)
    if position < 0:
        position = position + x.shape[axis]
    require((position >= 0) & (position < x.shape[axis]), "the position is out of range")
    axes = axis_variables(x.ndim - 1)
    index = (*axes[:axis], term_of(position), *axes[axis:])
    return Tensor(x.shape[:axis] + x.shape[axis + 1 :], x.dtype, x.entry(index))


def _along(x: Tensor, axis: int, length: Size, source: Callable[[Term], Term]) -> Tensor:
    index = list(axis_variables(x.ndim))
    index[axis] = source(t.ZERO if same_size(length, 1) else index[axis])
    return Tensor((*x.shape[:axis], length, *x.shape[axis + 1 :]), x.dtype, x.entry(index))


def slice_bounds(length: Size, start: Size | None, stop: Size | None) -> tuple[Size, Size]:
    """Where a Python slice with a positive step begins and ends; the end may lie before the beginning."""

    def clamped(position: Size | None, default: Size) -> Size:
        if position is None:
            return default
        if isinstance(position, int) and abs(position) >= _FAR_AWAY:
            return length if position > 0 else 0
        return max_size(position + length, 0) if position < 0 else min_size(position, length)

    return clamped(start, 0), clamped(stop, length)


@primitive
def slice_(
    x: Tensor, axis: int, start: Size | None = None, stop: Size | None = None, step: Size = 1
) -> Tensor:
    """`x[..., start:stop:step]` along an axis, with a positive step."""
    require(x.ndim > 0, "a tensor of rank 0 has no axis")
    if step <= 0:
        raise Rejected("the step must be positive")
    axis = normalize_axis(axis, x.ndim)
    first, end = slice_bounds(x.shape[axis], start, stop)
    length = (max_size(end - first, 0) + step - 1) // step
    return _along(x, axis, length, lambda i: t.add(term_of(first), t.mul(i, term_of(step))))


@primitive
def narrow(x: Tensor, axis: int, start: Size, length: Size) -> Tensor:
    """A stretch of an axis that must lie inside it."""
    require(x.ndim > 0, "a tensor of rank 0 has no axis")
    axis = normalize_axis(axis, x.ndim)
    require((start >= 0) & (length >= 0) & (start + length <= x.shape[axis]), "the stretch is out of range")
    return _along(x, axis, length, lambda i: t.add(term_of(start), i))


@primitive
def concat(parts: Sequence[Tensor], axis: int) -> Tensor:
    require(len(parts) > 0 and parts[0].ndim > 0, "there is no axis to join along")
    first = parts[0]
    axis = normalize_axis(axis, first.ndim)
    position = axis_variables(first.ndim)[axis]
    dtype = result_type(*parts)
    end: Any = 0
    pieces = []
    for part in parts:
        require(part.ndim == first.ndim, "the tensors differ in rank")
        for dim in range(first.ndim):
            require(dim == axis or part.shape[dim] == first.shape[dim], "the tensors differ off the axis")
        index = list(axis_variables(first.ndim))
        index[axis] = t.sub(position, term_of(end))
        end = end + part.shape[axis]
        pieces.append((term_of(end), part.to(dtype).entry(index)))
    term = pieces[-1][1]
    for limit, piece in reversed(pieces[:-1]):
        term = t.ite(t.lt(position, limit), piece, term)
    length = term_of(first.shape[axis])
    if (
        length.low
        and len({x.term for x in parts}) > 1
        and all(term_of(x.shape[axis]) is length for x in parts)
    ):
        # The chunks of one tensor, joined again in any way, read it without a choice.
        within = [*axis_variables(first.ndim)]
        within[axis] = t.mod(position, length)
        steady = t.progression(t.floordiv(position, length), [x.to(dtype).entry(within) for x in parts])
        term = steady or term
    return Tensor((*first.shape[:axis], end, *first.shape[axis + 1 :]), dtype, term)


@primitive
def reshape(x: Tensor, shape: Sequence[Size]) -> Tensor:
    """The same entries in row-major order. One size may be -1."""
    target = _with_inferred_size(x, shape)
    require(x.numel == math.prod(target), "the shape has another number of entries")
    old = [(dim, term_of(size)) for dim, size in enumerate(x.shape) if not same_size(size, 1)]
    new = [
        (i, term_of(n))
        for i, n in zip(axis_variables(len(target)), target, strict=True)
        if not same_size(n, 1)
    ]
    index = [t.ZERO] * x.ndim
    while old and new:
        old_count, new_count = _matching_run([n for _, n in old], [n for _, n in new])
        address = t.ZERO
        for variable, length in new[:new_count]:
            address = t.add(t.mul(address, length), variable)
        for dim, length in reversed(old[1:old_count]):
            index[dim], address = t.mod(address, length), t.floordiv(address, length)
        index[old[0][0]] = address
        old, new = old[old_count:], new[new_count:]
    return Tensor(target, x.dtype, x.entry(index))


def _matching_run(old: list[Term], new: list[Term]) -> tuple[int, int]:
    """The shortest leading runs of dims with the same product, which keeps index arithmetic small."""
    products = {t.product(new[:count]): count for count in range(len(new), 0, -1)}
    for count in range(1, len(old)):
        if (match := products.get(t.product(old[:count]))) is not None and match < len(new):
            return count, match
    return len(old), len(new)


def _with_inferred_size(x: Tensor, shape: Sequence[Size]) -> list[Size]:
    target = list(shape)
    unknown = [dim for dim, size in enumerate(target) if same_size(size, -1)]
    require(len(unknown) <= 1, "only one size can be -1")
    known = [size for size in target if not same_size(size, -1)]
    _require_sizes(known)
    if unknown:
        rest: Any = math.prod(known)
        if rest == 0:
            raise Rejected("a size of -1 is ambiguous beside a size of 0")
        target[unknown[0]] = x.numel // rest
    return target


@primitive
def take(x: Tensor, axis: int, index: Tensor) -> Tensor:
    """The positions `index` of an axis, whose dims take that axis's place. All must be in range."""
    require(x.ndim > 0, "a tensor of rank 0 has no axis")
    axis = normalize_axis(axis, x.ndim)
    require(index.kind == "int", "indices must be integers")
    require((index >= 0) & (index < x.shape[axis]), "an index is out of range")
    shape = (*x.shape[:axis], *index.shape, *x.shape[axis + 1 :])
    axes, after = axis_variables(len(shape)), axis + index.ndim
    return Tensor(shape, x.dtype, x.entry((*axes[:axis], index.entry(axes[axis:after]), *axes[after:])))
