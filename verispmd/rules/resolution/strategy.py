"""A strategy: one way to run an op along one mesh axis."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from verispmd.core.claim import Split
from verispmd.core.errors import InputError
from verispmd.core.layout import Cut, Distribution
from verispmd.core.placement import REPLICATE, Placement, parse_placement


class Strategy(NamedTuple):
    """The placements of the tensors that are present."""

    inputs: tuple[Placement, ...]
    outputs: tuple[Placement, ...]
    factor: str | None = None  # strategies that shard the same dims have the same factor
    split: Split = "any"  # what it needs of the dims that it shards

    @property
    def placements(self) -> tuple[Placement, ...]:
        return self.inputs + self.outputs

    @property
    def shards(self) -> bool:
        return any(p.dim is not None for p in self.placements)

    def __str__(self) -> str:
        return f"{', '.join(self.inputs)} -> {', '.join(self.outputs)}".strip()


# The strategy of each mesh axis that has one. Axes that shard one dim come outermost first.
Choice = Mapping[int, Strategy]


def parse_strategy(text: str) -> tuple[tuple[Placement, ...], tuple[Placement, ...]]:
    """The placements on each side of a line such as `S(1), S(0) -> P(sum)`."""
    left, arrow, right = text.partition("->")
    if not arrow:
        raise InputError(f"the strategy {text[:60]!r} has no '->'")
    inputs, outputs = (re.findall(r"(?:[^,()]|\([^()]*\))+", side.strip()) for side in (left, right))
    return tuple(map(parse_placement, inputs)), tuple(map(parse_placement, outputs))


def distribution(choice: Choice, tensor: int, rank: int, mesh_axes: int) -> Distribution:
    """How a choice lays out one tensor, counted through the inputs and then the outputs."""
    placements = [REPLICATE] * mesh_axes
    cuts: list[tuple[Cut, ...]] = [()] * rank
    for axis, strategy in choice.items():
        placement = placements[axis] = strategy.placements[tensor]
        if placement.dim is not None:
            cuts[placement.dim] += (Cut(axis, placement.pieces),)
    return Distribution(tuple(placements), tuple(cuts))


def partials_mix(strategies: Iterable[Strategy]) -> bool:
    """Whether every tensor is well-formed when each strategy has a mesh axis."""
    ops = ({p.op for p in column if p.op} for column in zip(*(s.placements for s in strategies), strict=True))
    return all(len(used) <= 1 or used == {"sum", "avg"} for used in ops)
