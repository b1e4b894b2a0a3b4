"""Reading and writing at positions that a tensor gives."""

import math
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, TypeAlias

from verispmd.semantics import dsl as v
from verispmd.semantics.formulas.shapes import (
    all_of,
    broadcast,
    flat_position,
    replaced,
    require_shape,
    unflat_position,
    without,
)
from verispmd.semantics.tensor import Operand, Size, Tensor, axis_variables, same_size

Position: TypeAlias = Sequence[Tensor]
# How the values that reach one entry combine. With "last" the last writer wins, as on a CPU.
Combine: TypeAlias = Literal["last", "sum", "prod", "max", "min", "mean"]


def require_in_range(index: Tensor, size: Size, lowest: Size = 0) -> None:
    v.require(index.kind == "int", "indices must be integers")
    v.require((index >= lowest) & (index < size), "an index is out of range")


def from_the_end(index: Tensor, size: Size) -> Tensor:
    """A negative index counts from the end."""
    return v.where(index < 0, index + size, index)


def one_hot(index: Tensor, classes: Size) -> Tensor:
    return v.tabulate((*index.shape, classes), lambda *i: index.at(*i[:-1]) == i[-1])


def _require_covers(x: Tensor, index: Tensor, free_axis: int | None, name: str) -> None:
    v.require(x.ndim == index.ndim, f"the index must have the rank of {name}")
    for dim in range(x.ndim):
        v.require(dim == free_axis or index.shape[dim] <= x.shape[dim], f"the index is larger than {name}")


def gather(x: Tensor, axis: int, index: Tensor) -> Tensor:
    """`x` at `index` on the axis, and at the entry's own position on the others."""
    axis = v.normalize_axis(axis, x.ndim)
    _require_covers(x, index, axis, "the input")
    require_in_range(index, x.shape[axis])
    return v.tabulate(index.shape, lambda *i: x.at(*replaced(i, axis, index.at(*i))))


def write(
    x: Tensor,
    writers: Sequence[Size],
    reaches: Callable[[Position, Position], Tensor],
    value: Callable[[Position, Position], Tensor] | Tensor,
    combine: Combine,
    include_self: bool = True,
) -> Tensor:
    """`x` after each writer in a box has put its value into the entries that it reaches.

    Both functions take the entry's position and the writer's. A tensor of rank 0 is everyone's value.
    Without `include_self`, an entry that is reached forgets what it held.
    """

    def entry(*i: Tensor) -> Tensor:
        def written(w: Position) -> Tensor:
            return (value if isinstance(value, Tensor) else value(i, w)).to(x.dtype)

        def combined(kind: Literal["sum", "prod", "max", "min"], otherwise: Operand) -> Tensor:
            return v.fold(kind, writers, lambda *w: v.where(reaches(i, w), written(w), otherwise))

        def last_written() -> Tensor:
            last = v.fold("max", writers, lambda *w: v.where(reaches(i, w), flat_position(w, writers), 0))
            return written(unflat_position(last, writers))

        old, reached = x.at(*i), v.fold("any", writers, lambda *w: reaches(i, w))
        if combine == "last":
            return v.where(reached, last_written(), old)
        if combine in ("max", "min"):
            start = old if include_self else last_written()
            pick = v.maximum if combine == "max" else v.minimum
            return v.where(reached, pick(start, combined(combine, start)), old)
        neutral = int(combine == "prod")
        start = old if include_self else v.where(reached, neutral, old)
        if combine == "prod":
            return start * combined("prod", neutral)
        total = start + combined("sum", neutral)
        if combine == "sum":
            return total
        count = v.maximum(v.fold("sum", writers, lambda *w: reaches(i, w)) + int(include_self), 1)
        return total / count if x.kind == "float" else total // count

    return v.tabulate(x.shape, entry).to(x.dtype)


def scatter(
    x: Tensor, axis: int, index: Tensor, source: Tensor, combine: Combine = "last", include_self: bool = True
) -> Tensor:
    """The adjoint of `gather`. A source of rank 0 is written at every index."""
    axis = v.normalize_axis(axis, x.ndim)
    _require_covers(x, index, axis, "the input")
    if source.ndim:
        _require_covers(source, index, None, "the source")
    require_in_range(index, x.shape[axis])
    shorter = [d for d in without(range(x.ndim), axis) if not same_size(index.shape[d], x.shape[d])]

    def reaches(i: Position, w: Position) -> Tensor:
        covered = all_of([i[d] < index.shape[d] for d in shorter])
        return v.where(covered, index.at(*replaced(i, axis, w[0])) == i[axis], False)

    value = (lambda i, w: source.at(*replaced(i, axis, w[0]))) if source.ndim else source
    return write(x, [index.shape[axis]], reaches, value, combine, include_self)


def put(
    x: Tensor, axis: int, index: Tensor, source: Tensor, combine: Combine = "last", include_self: bool = True
) -> Tensor:
    """The adjoint of `take`. A source of rank 0 is written at every index."""
    axis = v.normalize_axis(axis, x.ndim)
    if source.ndim:
        require_shape(source, (*x.shape[:axis], *index.shape, *x.shape[axis + 1 :]), "the source")
    require_in_range(index, x.shape[axis])
    value = (lambda i, w: source.at(*i[:axis], *w, *i[axis + 1 :])) if source.ndim else source
    return write(x, index.shape, lambda i, w: index.at(*w) == i[axis], value, combine, include_self)


class Selection(NamedTuple):
    """What NumPy's `x[i, :, j]` picks."""

    indices: dict[int, Tensor]  # by axis, broadcast together
    box: tuple[Size, ...]  # their common shape
    start: int  # where the box's dims stand in the result
    shape: tuple[Size, ...]


def selection(x: Tensor, indices: Sequence[Tensor | None]) -> Selection:
    v.require(len(indices) <= x.ndim, "there are more indices than dims")
    given = {axis: index for axis, index in enumerate(indices) if index is not None}
    v.require(bool(given), "at least one index must be given")
    for index in given.values():
        v.require(index.kind != "float", "indices must be integers")
        if index.kind == "bool":
            raise v.Unsupported("indexing by a mask gives a shape that depends on values")
    tensors = broadcast(*given.values())
    start = min(given) if max(given) - min(given) < len(given) else 0
    rest, box = without(x.shape, *given), tensors[0].shape
    return Selection(dict(zip(given, tensors, strict=True)), box, start, (*rest[:start], *box, *rest[start:]))


def _checked_targets(x: Tensor, chosen: Selection) -> dict[int, Tensor]:
    """Kernels check an index as they use it, so nothing is checked for an empty selection."""
    unused = math.prod(chosen.shape) == 0
    for axis, index in chosen.indices.items():
        size = x.shape[axis]
        v.require((size > 0) | (index.numel == 0), "an empty dim cannot be indexed")
        v.require(((index >= -size) & (index < size)) | unused, "an index is out of range")
    return {axis: from_the_end(index, x.shape[axis]) for axis, index in chosen.indices.items()}


def index_get(x: Tensor, indices: Sequence[Tensor | None]) -> Tensor:
    """`x[indices]`, where None stands for a whole axis."""
    chosen = selection(x, indices)
    targets, start, end = _checked_targets(x, chosen), chosen.start, chosen.start + len(chosen.box)

    def entry(*i: Tensor) -> Tensor:
        rest = iter((*i[:start], *i[end:]))
        return x.at(*(targets[d].at(*i[start:end]) if d in targets else next(rest) for d in range(x.ndim)))

    return v.tabulate(chosen.shape, entry)


def index_put(
    x: Tensor, indices: Sequence[Tensor | None], values: Tensor, accumulate: bool = False
) -> Tensor:
    """`x[indices] = values`, or `+=` with repeated indices counted each time."""
    chosen = selection(x, indices)
    targets, source = _checked_targets(x, chosen), v.broadcast_to(values, chosen.shape)

    def reaches(i: Position, w: Position) -> Tensor:
        return all_of([target.at(*w) == i[axis] for axis, target in targets.items()])

    def value(i: Position, w: Position) -> Tensor:
        rest = without(i, *targets)
        return source.at(*rest[: chosen.start], *w, *rest[chosen.start :])

    # As in x[arange(n), columns], an index that counts along the box tells which writer reaches an entry.
    counting = {target.term: axis for axis, target in targets.items()}
    if (box := axis_variables(len(chosen.box))) and counting.keys() >= set(box):

        def entry(*i: Tensor) -> Tensor:
            w = tuple(i[counting[k]] for k in box)
            reached = all_of([*(k < n for k, n in zip(w, chosen.box, strict=True)), reaches(i, w)])
            new = value(i, w).to(x.dtype)
            return v.where(reached, x.at(*i) + new if accumulate else new, x.at(*i))

        return v.tabulate(x.shape, entry).to(x.dtype)
    return write(x, chosen.box, reaches, value if values.ndim else values, "sum" if accumulate else "last")


def embedding_grad(grad: Tensor, ids: Tensor, rows: Size, padding_row: Size | None = None) -> Tensor:
    """An id that names no row adds nothing."""
    v.require(grad.ndim > 0, "the gradient needs a dim")
    require_shape(grad, (*ids.shape, grad.shape[-1]), "the gradient")

    def reaches(i: Position, w: Position) -> Tensor:
        return (ids.at(*w) == i[0]) & (padding_row is None or i[0] != padding_row)

    table = v.full((rows, grad.shape[-1]), 0, grad.dtype)
    return write(table, ids.shape, reaches, lambda i, w: grad.at(*w, i[1]), "sum")
