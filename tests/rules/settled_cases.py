"""Cases that Paddle's reviewers settled, as dims_mapping on a 2x2 mesh."""

from typing import NamedTuple

from verispmd.core.claim import Claim, TensorArg
from verispmd.core.layout import Layout


class Case(NamedTuple):
    op: str
    shapes: list
    arguments: tuple
    given: list
    inputs: list
    output: list
    partial: dict | None = None

    @property
    def call(self):
        tensors = [
            TensorArg(shape, Layout(dims_mapping=mapping), "int64" if shape == INDEX else "float32")
            for shape, mapping in zip(self.shapes, self.given, strict=True)
        ]
        return Claim(self.op, (2, 2), (*tensors, *self.arguments), ())

    @property
    def answer(self):
        return [*((tuple(mapping), {}) for mapping in self.inputs), (tuple(self.output), self.partial or {})]

    def layouts_in(self, claim):
        ranks = [*map(len, self.shapes), len(self.output)]
        layouts = [*(x.layout for x in claim.inputs), *claim.outputs]
        resolved = [layout.resolve(rank, 2) for layout, rank in zip(layouts, ranks, strict=True)]
        return [(layout.dims_mapping, layout.partial) for layout in resolved]


CUBE, PRIOR, INDEX = (16, 16, 16), (1, 16), (4,)
CASES = [
    Case("softmax", [CUBE], (-1,), [[0, -1, 1]], [[0, -1, -1]], [0, -1, -1]),
    Case("softmax_grad", [CUBE, CUBE], (-1,), [[0, -1, 1]] * 2, [[0, -1, -1]] * 2, [0, -1, -1]),
    *(
        Case("label_smooth", [CUBE, PRIOR], (0.1,), [[0, -1, 1], prior], [[0, -1, 1], [-1, 1]], [0, -1, 1])
        for prior in ([-1, 1], [-1, 0], [-1, -1])
    ),
    Case("label_smooth", [CUBE, PRIOR], (0.1,), [[0, 1, -1], [-1, 0]], [[0, 1, -1], [-1, -1]], [0, 1, -1]),
    Case("index_select", [(3, 8), INDEX], (0,), [[-1, 0], [0]], [[-1, 0], [-1]], [-1, 0]),
    Case("index_select", [(3, 8), INDEX], (0,), [[-1, 1], [0]], [[-1, 1], [0]], [0, 1]),
    Case("index_select", [(4, 4, 2), INDEX], (1,), [[-1, 1, -1], [0]], [[-1, -1, -1], [0]], [-1, 0, -1]),
    Case(
        "index_select_grad",
        [(4, 4, 2), INDEX, (4, 4, 2)],
        (1,),
        [[1, -1, -1], [0], [1, 0, -1]],
        [[1, -1, -1], [0], [1, 0, -1]],
        [1, -1, -1],
        {0: "sum"},
    ),
]
