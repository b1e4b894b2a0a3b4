"""What a partial layout and a `range` say, as terms."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from verispmd.core import terms as t
from verispmd.core.claim import TensorArg
from verispmd.core.errors import Unsupported
from verispmd.core.terms import Term

_ON_BOOL = {"sum": "any", "max": "any", "prod": "all", "min": "all"}


def fold_kind(op: str, is_bool: bool) -> str:
    return _ON_BOOL.get(op, op) if is_bool else op


def combined(
    piece: Term, partial: Mapping[int, str], device: Mapping[int, Term], mesh: Sequence[Term]
) -> Term:
    """The fold of a device's entry over the partial axes."""
    sort = piece.sort
    if sort == "Bool" and len(set(partial.values())) > 1 and "avg" in partial.values():
        raise Unsupported("on bools, a partial sum and a partial average depend on which is taken first")
    for axis, op in reversed(list(partial.items())):
        kind, index = fold_kind(op, piece.sort == "Bool"), device[axis]
        if kind in t.BOOLEAN_FOLDS:
            piece = t.to_bool(piece)
        elif piece.sort == "Bool":
            piece = t.to_int(piece)
        if index.op == "var":
            piece = t.fold("sum" if kind == "avg" else kind, index, mesh[axis], piece, axis)
        if kind == "avg":
            piece = t.div(piece, mesh[axis])
    if piece.sort == "Bool" and sort != "Bool":
        return t.to_real(piece) if sort == "Real" else t.to_int(piece)
    return piece


def with_range(entry: Term, tensor: TensorArg) -> Term:
    """That an entry lies in the tensor's `range`, and in its dtype's."""
    inside = t.le(t.ZERO, entry) if tensor.dtype == "uint8" else t.TRUE
    if tensor.range is None:
        return inside
    low, high = map(t.lift, tensor.range)
    return t.and_(inside, t.le(low, entry), t.lt(entry, high))
