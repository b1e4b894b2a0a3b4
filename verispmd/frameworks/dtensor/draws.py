"""The claim behind an answer for a random op.

DTensor sets the generators by the placements of the first argument, so the draw is laid out as that is.
Replicas draw alike, and so do the pieces of a partial tensor.
"""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from verispmd.core.claim import Claim, TensorArg
from verispmd.core.errors import Unsupported
from verispmd.core.placement import REPLICATE
from verispmd.frameworks import draws
from verispmd.frameworks.dtensor.placements import layout_of, placements_of
from verispmd.verify.adapter import Model


def draw_model(claim: Claim) -> Model:
    if len(claim.inputs) > 1:
        raise Unsupported("a random op is modelled only with one tensor")
    (x,) = claim.inputs
    layout = layout_of(tuple(REPLICATE if p.op else p for p in placements_of(x.layout)))
    draw = TensorArg(x.shape, layout, "float32")
    args: tuple[Any, ...] = (x, draw)
    name = "bernoulli" if claim.op == "aten.bernoulli.default" else "sample"
    if claim.op == "aten.native_dropout.default":
        _, chance, train = claim.values
        if train is False or chance == 0:
            return Model(claim)
        assert isinstance(chance, int | float)
        name, args = "dropout", (x, replace(draw, dtype="bool"), 0.0 if chance == 1 else 1 / (1 - chance))
    return draws.model(name, claim, *args)
