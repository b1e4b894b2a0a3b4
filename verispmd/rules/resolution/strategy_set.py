"""The one-axis strategies of one call, and the layouts that the resolver makes of them."""

from __future__ import annotations

import functools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from verispmd.core.claim import SPLITS, Split
from verispmd.core.layout import Distribution, Layout
from verispmd.core.placement import REPLICATE, partial
from verispmd.rules.resolution.resolver import resolve
from verispmd.rules.resolution.strategy import Choice, Strategy, distribution

Layouts = tuple[list[Layout], list[Layout | None]]

_spelled = functools.lru_cache(maxsize=4096)(Distribution.layout)


@dataclass(frozen=True)
class StrategySet:
    """Tensors are counted without the absent ones, except in `output_ranks`."""

    strategies: tuple[Strategy, ...]
    input_ranks: tuple[int, ...]
    output_ranks: tuple[int | None, ...]
    sizes: Mapping[str | None, Sequence[Any]]  # what the `split` of each factor's strategy speaks of
    unread: tuple[int, ...]  # inputs that stay partial, since no strategy reads them

    def answer(
        self, given: Sequence[Distribution], mesh: Sequence[Any], reverse: bool, split: Split
    ) -> Layouts:
        """The resolver's answer, among the strategies whose needs the sizes meet or `split` promises."""
        kept = {} if reverse else {tensor: given[tensor].partial for tensor in self.unread}
        held = tuple(x.without_partials() if tensor in kept else x for tensor, x in enumerate(given))
        strategies = self.strategies
        while True:
            choice = resolve(strategies, held, reverse)
            unmet = next((strategy for strategy, met in self.needs(choice, mesh, split) if not met), None)
            if unmet is None:
                return self.layouts(choice, len(mesh), kept)
            strategies = tuple(strategy for strategy in strategies if strategy != unmet)

    def needs(self, choice: Choice, mesh: Sequence[Any], split: Split) -> Iterator[tuple[Strategy, Any]]:
        """Each test of the sizes that a chosen strategy must pass."""
        for strategy in dict.fromkeys(choice.values()):
            if SPLITS.index(strategy.split) > SPLITS.index(split):
                parts = [mesh[axis] for axis in choice if choice[axis] == strategy]
                devices = math.prod(parts)
                for size in self.sizes[strategy.factor]:
                    if strategy.split == "nonempty" and len(parts) == 1:
                        yield strategy, (devices - 1) * ((size + devices - 1) // devices) < size
                    else:
                        yield strategy, size % devices == 0

    def layouts(self, choice: Choice, axes: int, kept: Mapping[int, Mapping[int, str]]) -> Layouts:
        """`kept` has, by input and mesh axis, the partial ops that stay where the choice replicates."""

        def layout(tensor: int, rank: int) -> Layout:
            laid = distribution(choice, tensor, rank, axes)
            if ops := kept.get(tensor):
                stays = (
                    partial(ops[a]) if p == REPLICATE and a in ops else p
                    for a, p in enumerate(laid.placements)
                )
                laid = laid._replace(placements=tuple(stays))
            return _spelled(laid)

        present = iter(range(len(self.input_ranks), len(self.input_ranks) + len(self.output_ranks)))
        outputs = [None if rank is None else layout(next(present), rank) for rank in self.output_ranks]
        return [layout(*tensor) for tensor in enumerate(self.input_ranks)], outputs
