"""Random ops, with what they draw as one more input.

DTensor sets the generators by the placements of the first argument, so the draw is laid out as that is.
Replicas draw alike, and so do the pieces of a partial tensor.
"""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from verispmd.core.claim import Claim, TensorArg
from verispmd.core.errors import Unsupported
from verispmd.core.placement import REPLICATE
from verispmd.frameworks.dtensor.placements import layout_of, placements_of
from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Mask, Scalar, Tensor
from verispmd.semantics.formulas.shapes import require_shape
from verispmd.semantics.recording import caveat
from verispmd.semantics.registry import op
from verispmd.verify.adapter import Model


def _require_draw(x: Tensor, draw: Tensor) -> None:
    caveat("it is random, and that the generators give each device its part of one draw is assumed")
    require_shape(draw, x.shape, "the draw")


@op("dtensor.sample", kernel=lambda _, draw: draw)
def sample(x: Tensor, draw: Tensor) -> Tensor:
    _require_draw(x, draw)
    return draw


@op("dtensor.bernoulli", kernel=lambda chance, draw: (draw < chance).to(chance.dtype))
def bernoulli(chance: Tensor, draw: Tensor) -> Tensor:
    _require_draw(chance, draw)
    return (draw < chance).to(chance.dtype)


@op("dtensor.dropout", kernel=lambda x, kept, scale: (x * kept * scale, kept))
def dropout(x: Tensor, kept: Mask, scale: Scalar) -> tuple[Tensor, Tensor]:
    _require_draw(x, kept)
    return v.where(kept, x, 0) * scale, kept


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
    return Model(Claim(f"dtensor.{name}", claim.mesh, args, claim.outputs))
