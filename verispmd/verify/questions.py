"""The layouts that a rule is asked about, for one call."""

from __future__ import annotations

import itertools
import math
import random
from collections.abc import Iterable, Iterator, Sequence

from verispmd.core.choices import placements_of
from verispmd.core.claim import Claim, Outputs, Split, TensorArg, amended, placed_tensors
from verispmd.core.errors import IllFormed
from verispmd.core.layout import Layout
from verispmd.core.placement import REPLICATE, Placement
from verispmd.core.splits import meets
from verispmd.verify.adapter import Adapter

Row = tuple[Placement, ...]  # on one mesh axis, a placement for each operand

MESH = (2,)
TWO_AXIS_MESH = (2, 2)
RANDOM_ROWS = 12


class Questions:
    """The operands are the inputs of a call and, for a reverse rule, its outputs."""

    def __init__(
        self,
        adapter: Adapter,
        call: Claim,
        outputs: Outputs = (),
        co_shard: bool = False,
        split: Split = "any",
    ) -> None:
        self._adapter, self._call, self._outputs = adapter, call, outputs
        self._co_shard, self._split = co_shard, split
        self._operands: list[TensorArg] = [*call.inputs, *(x for x in outputs if x is not None)]
        every = (placements_of(len(x.shape), x.dtype, distinct=False) for x in self._operands)
        self._options = [[p for p in options if p.op in (None, *adapter.partial_ops)] for options in every]
        self.count = math.prod(map(len, self._options))

    def every_row(self) -> Iterator[Row]:
        return itertools.product(*self._options)

    def covering_rows(self, rng: random.Random, promising: Iterable[Row]) -> list[Row]:
        """Each placement on each operand alone and on all at once, the promising rows, and random ones."""
        placements = dict.fromkeys(itertools.chain(*self._options))
        alike = [tuple(p if p in options else REPLICATE for options in self._options) for p in placements]
        drawn = [self._draw(rng) for _ in range(RANDOM_ROWS)]
        return list(dict.fromkeys([*alike, *self._single_rows(), *filter(self._fits, promising), *drawn]))

    def sharded_rows(self, promising: Iterable[Row]) -> list[Row]:
        """Rows whose answers may change with the mesh's size."""
        rows = [*self._single_rows(), *filter(self._fits, promising)]
        return [row for row in dict.fromkeys(rows) if any(p.dim is not None for p in row)]

    def other_meshes(self) -> list[tuple[int]]:
        """For each size, the smallest mesh beyond the usual one that leaves a device with nothing."""
        sizes = {n for x in self._operands for n in x.shape if isinstance(n, int) and n > 1}
        emptying = {next((p for p in (3, 4) if -(-n // p) * (p - 1) >= n), 3) for n in sizes}
        return [(devices,) for devices in sorted(emptying)]

    def draw_rows(self, count: int, rng: random.Random, promising: Sequence[Row]) -> list[Row]:
        """Rows that the rule keeps, which conflict with each other most often, mixed with arbitrary ones."""
        kept = [row for row in promising if self._fits(row) and set(row) != {REPLICATE}]
        return [rng.choice(kept) if kept and rng.random() < 0.8 else self._draw(rng) for _ in range(count)]

    def question(self, mesh: tuple[int, ...], *rows: Row) -> Claim | None:
        """The call with one row for each mesh axis, or None if the rule is never given such layouts."""
        layouts = []
        for operand, placements in zip(self._operands, zip(*rows, strict=True), strict=True):
            if len(rows) > 1 and not self._is_layout(placements, len(operand.shape)):
                return None
            layouts.append(self._adapter.layout(placements, len(operand.shape)))
        count = len(self._call.inputs)
        given = iter(layouts[count:])
        outputs = [None if x is None else next(given) for x in self._outputs]
        question = amended(self._call, mesh=mesh, split=self._split).with_layouts(layouts[:count], outputs)
        fits = self._split == "any" or meets(self._split, placed_tensors(question, self._outputs), mesh)
        return question if fits else None

    def row_of(self, answer: Claim) -> Row | None:
        """The row that would give the rule what it chose in a one-axis answer."""
        layouts = [x.layout for x in answer.inputs]
        layouts += [layout for layout in answer.outputs if layout is not None and self._outputs]
        try:
            pairs = zip(layouts, self._operands, strict=True)
            row = tuple(layout.resolve(len(x.shape), 1).placements[0] for layout, x in pairs)
        except (IllFormed, ValueError):
            return None
        return row if self._fits(row) else None

    def _single_rows(self) -> Iterator[Row]:
        whole = (REPLICATE,) * len(self._options)
        for k, options in enumerate(self._options):
            yield from ((*whole[:k], placement, *whole[k + 1 :]) for placement in options)

    def _draw(self, rng: random.Random) -> Row:
        return tuple(rng.choice(options) for options in self._options)

    def _fits(self, row: Row) -> bool:
        options = self._options
        return len(row) == len(options) and all(p in some for p, some in zip(row, options, strict=True))

    def _is_layout(self, placements: Row, rank: int) -> bool:
        try:
            cuts = Layout(placements=placements).resolve(rank, len(placements)).cuts
        except IllFormed:
            return False
        return self._co_shard or all(len(axes) < 2 for axes in cuts)
