"""What it costs to run an op: compute on local shapes, and collectives, forward and backward."""

from __future__ import annotations

import heapq
import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from verispmd.core import terms as t
from verispmd.core.claim import Claim, TensorArg
from verispmd.core.dtypes import KINDS
from verispmd.core.errors import InputError
from verispmd.core.layout import Distribution
from verispmd.core.placement import REPLICATE, Placement, partial
from verispmd.core.shards import local_shape
from verispmd.discovery.reshard import Step, steps_from
from verispmd.discovery.work import operations
from verispmd.semantics.call import bind_claim
from verispmd.semantics.op import input_name, placeholder

Sizes = tuple[int, ...]

# Only costs need numbers. The proof of a claim with symbols is for all of their values.
ASSUMED_SIZE, ASSUMED_DEVICES = 1024, 4


@dataclass(frozen=True)
class CostModel:
    """Ring collectives on devices of one speed. A single latency or bandwidth holds for every mesh axis."""

    latency: tuple[float, ...] = (5e-6,)  # seconds for one hop
    bandwidth: tuple[float, ...] = (1e11,)  # bytes a second that one device sends
    flops: float = 1e14  # operations a second on one device
    backward: bool = False  # whether the backward pass counts too

    def __post_init__(self) -> None:
        for name in ("latency", "bandwidth"):
            value = getattr(self, name)
            object.__setattr__(self, name, tuple(value) if isinstance(value, Sequence) else (value,))
        if not all(0 <= x < math.inf for x in self.latency) or not all(
            x > 0 for x in (*self.bandwidth, self.flops)
        ):
            raise InputError("bandwidth and flops must be above 0, and latency must be finite and at least 0")

    def check_fits(self, mesh_axes: int) -> None:
        for name, values in (("latency", self.latency), ("bandwidth", self.bandwidth)):
            if len(values) not in (1, mesh_axes):
                raise InputError(
                    f"{name} has {len(values)} values; give one, or one for each of the {mesh_axes} mesh axes"
                )

    def seconds(self, step: Step, shape: Sizes, dtype: str, mesh: Sizes) -> float:
        if not step.communicates:
            return 0.0
        devices = mesh[step.axis]
        held = math.prod(_largest_shard(shape, step.before, mesh)) * _bytes_per_entry(dtype)
        hops = (devices - 1) * (2 if step.name == "all-reduce" else 1)
        sent = held if step.name == "all-gather" else held / devices
        latency, bandwidth = (values[step.axis % len(values)] for values in (self.latency, self.bandwidth))
        return hops * (latency + sent / bandwidth)


class Move(NamedTuple):
    """One step on one of the op's inputs, or on its gradient."""

    tensor: int
    step: Step
    seconds: float


class Pass(NamedTuple):
    moves: tuple[Move, ...]
    compute: float  # seconds

    @property
    def seconds(self) -> float:
        return self.compute + sum(move.seconds for move in self.moves)


def _bytes_per_entry(dtype: str) -> int:
    return int("".join(filter(str.isdigit, dtype)) or 8) // 8


def _largest_shard(shape: Sizes, layout: Distribution, mesh: Sizes) -> Sizes:
    return local_shape(shape, layout, mesh, (0,) * len(mesh))


@lru_cache(maxsize=4096)
def cheapest_steps(
    start: Distribution, goal: Distribution, shape: Sizes, dtype: str, mesh: Sizes, model: CostModel
) -> tuple[tuple[Step, float], ...]:
    """Dijkstra's search over layouts. Among equally cheap routes, the shortest wins."""
    order = itertools.count()
    routes: list[tuple[float, int, int, Distribution, tuple[tuple[Step, float], ...]]] = [
        (0.0, 0, 0, start, ())
    ]
    reached = set()
    while True:
        seconds, length, _, layout, route = heapq.heappop(routes)
        if layout == goal:
            return route
        if layout not in reached:
            reached.add(layout)
            for step in steps_from(layout, goal.partial.items()):
                cost = model.seconds(step, shape, dtype, mesh)
                heapq.heappush(
                    routes, (seconds + cost, length + 1, next(order), step.after, (*route, (step, cost)))
                )


def _sizes(extents: Sequence[object]) -> Sizes:
    return tuple(size for size in extents if isinstance(size, int))


def _layouts(claim: Claim) -> list[Distribution]:
    return [x.layout.resolve(len(x.shape), len(claim.mesh)) for x in claim.inputs]


def _moves(
    number: int, x: TensorArg, start: Distribution, goal: Distribution, mesh: Sizes, model: CostModel
) -> list[Move]:
    return [
        Move(number, *priced) for priced in cheapest_steps(start, goal, _sizes(x.shape), x.dtype, mesh, model)
    ]


def forward_pass(given: Claim, way: Claim, model: CostModel) -> Pass:
    """Moving the inputs from the layouts of `given` to those of `way`, and running it. Sizes are numbers."""
    mesh, call = _sizes(way.mesh), bind_claim(way)
    routes = enumerate(zip(way.inputs, _layouts(given), _layouts(way), strict=True))
    moves = [move for number, route in routes for move in _moves(number, *route, mesh, model)]
    local = [
        placeholder(number, _largest_shard(_sizes(x.shape), layout, mesh), x.dtype)
        for number, (x, layout) in enumerate(zip(way.inputs, _layouts(way), strict=True))
    ]
    shapes = [
        None
        if y is None or not layout
        else _largest_shard(_sizes(y.shape), layout.resolve(y.ndim, len(mesh)), mesh)
        for y, layout in zip(call.trace().outputs, way.outputs, strict=True)
    ]
    outputs = call.op.trace(call.local_arguments(local, shapes)).outputs
    return Pass(tuple(moves), operations(outputs) / model.flops)


def gradient_layouts(way: Claim) -> dict[int, Distribution]:
    """By input: how its gradient lies when each device differentiates its own kernel.

    A copy that went into one device's part of the result gets only that part's gradient, so the gradient of a
    replicated input is a partial sum wherever the outputs are not replicated. Every piece of a partial sum
    gets the whole gradient. Inputs that no float output depends on have no gradient.
    """
    outputs = [
        (y, layout.resolve(y.ndim, len(way.mesh)))
        for y, layout in zip(bind_claim(way).trace().outputs, way.outputs, strict=True)
        if y is not None and layout and y.kind == "float"
    ]
    read = {part.data for part in t.subterms(*(y.term for y, _ in outputs)) if part.op == "read"}

    def dual(axis: int, placement: Placement) -> Placement:
        if placement == REPLICATE and any(layout.placements[axis] != REPLICATE for _, layout in outputs):
            return partial("sum")
        return REPLICATE if placement.op else placement

    return {
        number: layout._replace(placements=tuple(itertools.starmap(dual, enumerate(layout.placements))))
        for number, (x, layout) in enumerate(zip(way.inputs, _layouts(way), strict=True))
        if KINDS[x.dtype] == "float" and input_name(number) in read
    }


def backward_pass(given: Claim, way: Claim, model: CostModel) -> Pass:
    """Each gradient takes the forward arithmetic once more, and moves to where its input was given."""
    moves, gradients = [], gradient_layouts(way)
    for number, gradient in gradients.items():
        goal = _layouts(given)[number].without_partials()
        moves += _moves(number, way.inputs[number], gradient, goal, _sizes(way.mesh), model)
    return Pass(tuple(moves), len(gradients) * forward_pass(way, way, model).compute)
