"""DTensor's placements in our spelling, and back."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from typing import Any

from torch.distributed.tensor import Partial, Replicate, Shard
from torch.distributed.tensor._ops._math_ops import _NormPartial
from torch.distributed.tensor.placement_types import _MaskPartial, _StridedShard

from verispmd.core.errors import InputError
from verispmd.core.layout import Layout
from verispmd.core.placement import REPLICATE, Placement, parse_partial_op, partial, shard
from verispmd.verify.adapter import Declined

NORM, MASK = "_NormPartial", "_MaskPartial"


class OwnPartial(Placement):
    """`_NormPartial(p)` or `_MaskPartial(dim)`. It passes for `P(sum)`, so only a model may be decided."""

    __slots__ = ()

    def __new__(cls, text: str) -> OwnPartial:
        placement = super().__new__(cls, text)
        placement.dim, placement.pieces, placement.op = None, 1, "sum"
        return placement

    def __reduce__(self) -> tuple[object, ...]:
        return OwnPartial, (str(self),)


class OwnLayout(Layout):
    """A layout with an `OwnPartial`, which the parser of placements would refuse."""

    __slots__ = ()

    def __init__(self, placements: Iterable[Placement]) -> None:
        self._key = (tuple(placements), None, ())

    def __reduce__(self) -> tuple[object, ...]:
        return OwnLayout, (self.placements,)


@functools.cache
def layout_of(placements: tuple[Placement, ...]) -> Layout:
    is_own = any(isinstance(placement, OwnPartial) for placement in placements)
    return OwnLayout(placements) if is_own else Layout(placements=placements)


def placements_of(layout: Layout | None) -> tuple[Placement, ...]:
    return () if layout is None or layout.placements is None else layout.placements


def own_argument(placement: Placement, kind: str) -> float | None:
    """The p of a `_NormPartial` or the dim of a `_MaskPartial`, if the placement is of that kind."""
    name, _, argument = placement.removesuffix(")").partition("(")
    return float(argument) if name == kind else None


def from_torch(placement: Any) -> Placement:
    if isinstance(placement, _NormPartial):
        return OwnPartial(f"{NORM}({placement.norm_type:g})")
    if isinstance(placement, _MaskPartial):
        return OwnPartial(f"{MASK}({placement.offset_dim})")
    if isinstance(placement, _StridedShard):
        return shard(placement.dim, int(placement.split_factor))
    if type(placement) is Shard:
        return shard(placement.dim)
    if type(placement) is Replicate:
        return REPLICATE
    try:
        return partial(parse_partial_op(placement.reduce_op if type(placement) is Partial else placement))
    except InputError:
        raise Declined(f"it answers with the placement {placement!r}, which is not modelled") from None


def to_torch(placement: Placement) -> Any:
    if (order := own_argument(placement, NORM)) is not None:
        return _NormPartial(order)
    if placement.op is not None:
        return Partial("product" if placement.op == "prod" else placement.op)
    if placement.dim is None:
        return Replicate()
    if placement.pieces > 1:
        return _StridedShard(placement.dim, split_factor=placement.pieces)
    return Shard(placement.dim)
