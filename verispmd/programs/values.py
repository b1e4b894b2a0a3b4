"""The inputs of a concrete run, and the comparison of its results."""

from __future__ import annotations

import functools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from verispmd.core import shards
from verispmd.core.claim import Claim, TensorArg, known_sizes
from verispmd.core.dtypes import KINDS
from verispmd.core.errors import IllFormed
from verispmd.core.layout import Distribution, Layout
from verispmd.core.result import Reason
from verispmd.core.shards import Device
from verispmd.programs.statement import Statement
from verispmd.semantics.numbers import Array
from verispmd.solver.refuter.execution import as_floats, combine, region
from verispmd.solver.refuter.sampling import into_pieces

# The floats of each trial. The first are easy to read, and the last lie in most domains.
_POOLS = ((-2, -1, 0, 1, 2, 3), tuple(k / 8 for k in range(-15, 16, 2)), tuple(k / 16 for k in range(1, 16)))
TRIALS = len(_POOLS)


class Given:
    """The tensors of a claim without symbols, and after them the outputs' gradients."""

    def __init__(self, statement: Statement, claim: Claim, trial: int) -> None:
        self.statement, self.claim, self.mesh, self._trial = statement, claim, known_sizes(claim.mesh), trial
        self.tensors = dict(enumerate(claim.inputs))
        self.pieces: dict[int, Array] = {}  # with one axis in front for each partial mesh axis

    def _spread(self, number: int, layout: Layout | None = None) -> Distribution:
        x = self.tensors[number]
        return (layout or x.layout).resolve(len(x.shape), len(self.mesh))

    def _pieces(self, number: int) -> Array:
        if number not in self.pieces:
            drawn = self._drawn(number)[..., None]
            for axis, op in reversed(self._spread(number).partial.items()):
                drawn = into_pieces(drawn, op, self.mesh[axis], self.tensors[number].dtype == "uint8", number)
            self.pieces[number] = drawn[..., 0]
        return self.pieces[number]

    def _drawn(self, number: int) -> Array:
        x, rng = self.tensors[number], np.random.default_rng([number, self._trial])
        shape, kind = known_sizes(x.shape), KINDS[x.dtype]
        if number < len(self.claim.inputs) and (present := self.statement.present_value(number)) is not None:
            return np.asarray(present)
        if kind == "bool":
            return np.asarray(rng.random(shape) < 0.6)
        if kind == "int":
            sizes = [n for y in self.claim.inputs for n in known_sizes(y.shape)]
            low, high = (
                known_sizes(x.range)
                if x.range
                else (0, (max(sizes, default=2), min(sizes, default=1), 1)[self._trial % 3])
            )
            drawn = np.asarray(rng.integers(low, max(high, low + 1), shape))
            if low < 0 < high and self._trial:  # as with labels, of which only -100 may be negative
                return np.where(rng.random(shape) < 0.3, low, rng.integers(0, high, shape))
            return drawn
        if x.range is not None:
            low, high = known_sizes(x.range)
            return np.asarray(rng.integers(low, high, shape), float)
        if self.statement.is_model:  # whose values must neither vanish nor grow from layer to layer
            normal = rng.standard_normal(shape)
            return np.asarray(normal / math.sqrt(shape[-1]) if len(shape) > 1 else 1 + normal / 4)
        return np.asarray(rng.choice(_POOLS[self._trial % TRIALS], shape), float)

    def whole(self, number: int) -> Array:
        return functools.reduce(combine, self._spread(number).partial.values(), self._pieces(number))

    def shard(self, number: int, device: Device, layout: Layout | None = None) -> Array:
        spread = self._spread(number, layout)
        piece = self._pieces(number)[tuple(device[axis] for axis in spread.partial)]
        return np.asarray(piece)[region(known_sizes(self.tensors[number].shape), spread, self.mesh, device)]

    def add_gradient(self, output: int, x: TensorArg) -> int:
        self.tensors[number := len(self.claim.inputs) + output] = x
        return number


class Results(NamedTuple):
    """By the names of the outputs and gradients."""

    whole: dict[str, Array]
    local: list[dict[str, Array]]  # for each rank
    layouts: dict[str, Layout]
    rounds: bool = False  # a rank made floats of 16 bits or fewer


class Fault(NamedTuple):
    reason: Reason
    message: str
    name: str | None = None  # of what is wrong
    device: Device | None = None
    combined: Array = None
    wrong: Sequence[tuple[int, ...]] = ()
    error: float = math.inf  # relative to the largest entry


def rank_name(device: Device, mesh: Sequence[int]) -> str:
    return f"rank {np.ravel_multi_index(device, mesh)}"


def _groups(spread: Distribution, mesh: Sequence[int]) -> Iterator[tuple[Device, list[int]]]:
    """The ranks that hold the pieces of one shard, with the first one's position."""
    groups: dict[Device, list[int]] = {}
    for rank, device in enumerate(shards.devices(mesh)):
        groups.setdefault(tuple(0 if a in spread.partial else k for a, k in enumerate(device)), []).append(
            rank
        )
    return iter(groups.items())


def fault_in(
    name: str, results: Results, mesh: tuple[int, ...], tolerance: float, layout: Layout | None = None
) -> Fault | None:
    expected, layout = results.whole[name], layout or results.layouts.get(name)
    held: list[Array] = [local.get(name) for local in results.local]
    if layout is None or any(x is None for x in held):
        return Fault("shape", f"{name} is missing", name)
    try:
        spread = layout.resolve(expected.ndim, len(mesh))
    except IllFormed as error:
        return Fault("ill-formed", f"the layout {layout} of {name} is ill-formed: {error}", name)
    for device, piece in zip(shards.devices(mesh), held, strict=True):
        if np.shape(piece) != (wanted := shards.local_shape(expected.shape, spread, mesh, device)):
            shapes = f"the shape {list(np.shape(piece))}, where {layout} means {list(wanted)}"
            return Fault("shape", f"on {rank_name(device, mesh)}, {name} has {shapes}", name, device)
    right = as_floats(expected)
    scale = max(np.abs(right[np.isfinite(right)]).max(initial=0), 1e-3)
    first: dict[object, Array] = {}
    for device, ranks in _groups(spread, mesh):
        pieces = np.stack([np.asarray(held[rank]) for rank in ranks])
        part = functools.reduce(
            combine,
            spread.partial.values(),
            pieces.reshape((*(mesh[a] for a in spread.partial), *pieces.shape[1:])),
        )
        combined = right.copy()
        combined[region(expected.shape, spread, mesh, device)] = as_floats(np.asarray(part))
        with np.errstate(invalid="ignore"):
            errors = np.where(
                combined == right, 0, np.nan_to_num(np.abs(combined - right) / scale, nan=np.inf)
            )
        if wrong := [tuple(map(int, index)) for index in np.argwhere(errors > tolerance)[:1000]]:
            who = " and ".join(dict.fromkeys(spread.partial.values()))
            who = f"the {who} over the ranks" if who else rank_name(device, mesh)
            entry = f"entry {list(wrong[0])} of {name}" if wrong[0] else name
            got = combined[wrong[0]]
            message = f"{who} gives {got:.6g} for {entry}, where {right[wrong[0]]:.6g} is right"
            return Fault(
                "kernel" if np.isnan(got) else "value", message, name, device, combined, wrong, errors.max()
            )
        replica = tuple(k for k, p in zip(device, spread.placements, strict=True) if p != "R")
        if (
            np.abs(first.setdefault(replica, as_floats(pieces)) - as_floats(pieces)).max(initial=0)
            > tolerance * scale
        ):
            return Fault("value", f"the replicas of {name} hold different pieces", name, device)
    return None


def first_fault(results: Results, mesh: tuple[int, ...], tolerance: float) -> Fault | None:
    return next(filter(None, (fault_in(name, results, mesh, tolerance) for name in results.whole)), None)
