"""The primitive for functions that are only known to act on each row, or each matrix, alone."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from verispmd.core import terms as t
from verispmd.core.dtypes import KINDS
from verispmd.semantics.movement import broadcast_to, transpose
from verispmd.semantics.recording import primitive
from verispmd.semantics.tensor import SORTS, Size, Tensor, axis_variables, broadcast_shapes, normalize_axis
from verispmd.symbolic.numbers import Sym, term_of


class Unspecified(Exception):
    """Raised by an opaque function where the kernel may choose freely, as between tied entries."""


@dataclass(frozen=True, eq=False)
class Opaque:
    """In a term, its operands are the rows, their sizes, the parameters, and last the result's index."""

    compute: Callable[..., Any]
    ranks: tuple[int, ...]
    result_rank: int
    total: bool
    tests_domain: bool = False

    def __str__(self) -> str:
        return f"{self.compute.__name__.strip('_')}{'_defined' if self.tests_domain else ''}"


interned_opaque = functools.cache(Opaque)


@primitive
def opaque(
    compute: Callable[..., Any],
    tensors: Sequence[Tensor],
    ranks: Sequence[int],
    shape: Sequence[Size],
    dtype: str,
    parameters: Sequence[Sym | t.Number] = (),
    total: bool = True,
) -> Tensor:
    """Applies `compute(*cores, *parameters)` to the last `ranks` dims of the tensors, batch by batch.

    `compute` is a module-level function from NumPy arrays to one of `shape`, and depends on nothing but
    its arguments. Unless it is `total`, it gives NaN where it is undefined.
    """
    batch = broadcast_shapes(*(x.shape[: x.ndim - rank] for x, rank in zip(tensors, ranks, strict=True)))
    axes = axis_variables(len(batch) + len(shape))
    rows: list[t.Term] = []
    sizes: list[t.Term] = []
    for x, rank in zip(tensors, ranks, strict=True):
        core = x.shape[x.ndim - rank :]
        index = [t.fresh_index() for _ in core]
        row = broadcast_to(x, batch + core).entry((*axes[: len(batch)], *index))
        for variable, size in reversed(list(zip(index, core, strict=True))):
            row = t.fold("row", variable, term_of(size), row)
        rows.append(row)
        sizes += map(term_of, core)
    function = interned_opaque(compute, tuple(ranks), len(shape), total, False)
    operands = (*rows, *sizes, *map(term_of, parameters), *axes[len(batch) :])
    return Tensor((*batch, *shape), dtype, t.node("opaque", operands, function, SORTS[KINDS[dtype]]))


@primitive
def along(
    compute: Callable[..., Any],
    x: Tensor,
    axis: int,
    length: Size,
    dtype: str,
    parameters: Sequence[Sym | t.Number] = (),
) -> Tensor:
    """Replaces each row of `x` along an axis by the `length` entries of `compute(row, *parameters)`."""
    axis = normalize_axis(axis, x.ndim)
    order = [dim for dim in range(x.ndim) if dim != axis] + [axis]
    result = opaque(compute, [transpose(x, order)], [1], [length], dtype, parameters)
    return transpose(result, [order.index(dim) for dim in range(x.ndim)])
