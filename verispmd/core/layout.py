"""How a tensor lies on a mesh: `Layout` as it was spelled, and `Distribution` as what it means."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from verispmd.core.errors import IllFormed, InputError
from verispmd.core.placement import REPLICATE, Placement, parse_partial_op, parse_placement, partial, shard

DimAxes = int | tuple[int, ...]
Sharding = tuple[DimAxes, ...]  # a dims mapping


class Cut(NamedTuple):
    """One mesh axis sharding one dim, after the dim is cut into `pieces`."""

    axis: int
    pieces: int = 1


class Distribution(NamedTuple):
    """A well-formed layout of a tensor of known rank on a mesh with a known number of axes."""

    placements: tuple[Placement, ...]  # per mesh axis, with dims from 0 up
    cuts: tuple[tuple[Cut, ...], ...]  # per dim, the outermost first

    @property
    def partial(self) -> dict[int, str]:
        return {axis: p.op for axis, p in enumerate(self.placements) if p.op}

    @property
    def dims_mapping(self) -> tuple[DimAxes, ...]:
        """Paddle's spelling, which cannot show the pieces of a strided shard."""
        return tuple(_dim_axes(tuple(cut.axis for cut in cuts)) for cuts in self.cuts)

    @property
    def nests_in_mesh_order(self) -> bool:
        """Whether `placements` alone says everything."""
        return all(list(cuts) == sorted(cuts) for cuts in self.cuts)

    def without_partials(self) -> Distribution:
        return self._replace(placements=tuple(REPLICATE if p.op else p for p in self.placements))

    def layout(self) -> Layout:
        """Spelled as placements wherever they can say it."""
        if self.nests_in_mesh_order:
            return Layout(placements=self.placements)
        return Layout(dims_mapping=self.dims_mapping, partial=self.partial)


def _dim_axes(axes: tuple[int, ...]) -> DimAxes:
    return axes if len(axes) > 1 else axes[0] if axes else -1


def _integer(value: Any, what: str) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise InputError(f"{what} must be an integer, not {repr(value)[:40]}")
    return operator.index(value)


def _listed(value: Any, what: str) -> Iterable[Any]:
    if type(value) is list:
        return value
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        raise InputError(f"{what} must be a list, not {repr(value)[:40]}")
    return value


def _parse_dim_axes(entry: Any) -> DimAxes:
    if type(entry) is int:
        return entry
    if isinstance(entry, list | tuple):
        return _dim_axes(tuple(_integer(axis, "a mesh axis") for axis in entry))
    return _integer(entry, "an entry of dims_mapping")


def _parse_partial_axis(axis: Any) -> int:
    if isinstance(axis, str) and axis.isascii() and axis.strip().removeprefix("-").isdigit():
        return int(axis[:12])
    return _integer(axis, "a mesh axis in partial")


class Layout:
    """A layout in either spelling. It may be ill-formed: `resolve` tells.

    `Layout(placements=["S(0)", "P(sum)"])` and `Layout(dims_mapping=[0, -1], partial={1: "sum"})` mean
    the same for a matrix on two mesh axes.
    """

    __slots__ = ("_key",)

    def __init__(
        self,
        *,
        placements: Iterable[object] | None = None,
        dims_mapping: Iterable[int | Sequence[int]] | None = None,
        partial: Mapping[int, str] | None = None,
    ) -> None:
        if (placements is None) == (dims_mapping is None):
            raise InputError("a layout needs either placements or dims_mapping, and not both")
        if partial is not None and not isinstance(partial, Mapping):
            raise InputError("partial must map mesh axes to ops, as in {0: 'sum'}")
        if placements is not None and partial:
            raise InputError("partial goes with dims_mapping; with placements, write P(op) for that axis")
        self._key: tuple[
            tuple[Placement, ...] | None, tuple[DimAxes, ...] | None, tuple[tuple[int, str], ...]
        ]
        if placements is not None:
            self._key = (tuple(parse_placement(str(p)) for p in _listed(placements, "placements")), None, ())
        else:
            mapping = tuple(map(_parse_dim_axes, _listed(dims_mapping, "dims_mapping")))
            ops = [(_parse_partial_axis(axis), parse_partial_op(op)) for axis, op in (partial or {}).items()]
            self._key = (None, mapping, tuple(sorted(ops)))

    @property
    def placements(self) -> tuple[Placement, ...] | None:
        """The placements, if it was spelled with them."""
        return self._key[0]

    @property
    def dims_mapping(self) -> tuple[DimAxes, ...] | None:
        """The dims mapping, if it was spelled with one."""
        return self._key[1]

    @property
    def partial(self) -> dict[int, str]:
        if self.placements is None:
            return dict(self._key[2])
        return {axis: p.op for axis, p in enumerate(self.placements) if p.op}

    def resolve(self, rank: int, mesh_axes: int) -> Distribution:
        """What the layout means for such a tensor and mesh. Raises `IllFormed`."""
        return _resolve(self, rank, mesh_axes)

    def to_json(self) -> dict[str, Any]:
        if self.dims_mapping is None:
            return {"placements": [str(p) for p in self.placements or ()]}
        fields: dict[str, Any] = {
            "dims_mapping": [list(axes) if isinstance(axes, tuple) else axes for axes in self.dims_mapping]
        }
        if self.partial:
            fields["partial"] = {str(axis): op for axis, op in self.partial.items()}
        return fields

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Layout) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def __str__(self) -> str:
        if self.placements is not None:
            text = ",".join(self.placements)
            return text if len(self.placements) == 1 else f"({text})"
        pending = "".join(f" partial {op} on {axis}" for axis, op in self.partial.items())
        return str(self.to_json()["dims_mapping"]).replace(" ", "") + pending

    def __repr__(self) -> str:
        if self.placements is not None:
            return f"Layout(placements={list(self.placements)})"
        pending = f", partial={self.partial}" if self.partial else ""
        return f"Layout(dims_mapping={self.to_json()['dims_mapping']}{pending})"


@lru_cache(maxsize=16384)
def _resolve(layout: Layout, rank: int, mesh_axes: int) -> Distribution:
    uses: list[tuple[int, Placement]]
    if layout.placements is not None:
        if len(layout.placements) != mesh_axes:
            raise IllFormed(f"it has {len(layout.placements)} placements for {mesh_axes} mesh axes")
        uses = list(enumerate(layout.placements))
    else:
        mapping = layout.dims_mapping or ()
        if len(mapping) != rank:
            raise IllFormed(f"its dims_mapping has {len(mapping)} entries for a tensor of rank {rank}")
        uses = [
            (axis, shard(dim))
            for dim, axes in enumerate(mapping)
            if axes != -1
            for axis in (axes if isinstance(axes, tuple) else (axes,))
        ]
        uses += [(axis, partial(op)) for axis, op in layout._key[2]]
    placed: dict[int, Placement] = {}
    cuts: list[list[Cut]] = [[] for _ in range(rank)]
    for axis, placement in uses:
        if not 0 <= axis < mesh_axes:
            raise IllFormed(f"it names mesh axis {axis}, and the mesh has {mesh_axes} axes")
        if axis in placed:
            raise IllFormed(f"it uses mesh axis {axis} twice")
        if placement.dim is not None:
            if not -rank <= placement.dim < rank:
                raise IllFormed(f"it shards dim {placement.dim} of a tensor of rank {rank}")
            cuts[placement.dim].append(Cut(axis, placement.pieces))
            placement = shard(placement.dim % rank, placement.pieces)
        placed[axis] = placement
    ops = {p.op for p in placed.values() if p.op}
    if len(ops) > 1 and ops != {"sum", "avg"}:
        raise IllFormed(f"it mixes the partial ops {' and '.join(sorted(ops))}")
    return Distribution(tuple(placed.get(a, REPLICATE) for a in range(mesh_axes)), tuple(map(tuple, cuts)))


def mesh_axes_of(axes: DimAxes) -> tuple[int, ...]:
    return axes if isinstance(axes, tuple) else () if axes == -1 else (axes,)


UNPLACED = Layout(placements=())  # of a tensor in a call that has no mesh yet


def replicated(mesh_axes: int) -> Layout:
    return Layout(placements=["R"] * mesh_axes)
