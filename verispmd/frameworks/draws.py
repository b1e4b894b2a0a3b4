"""Random ops, with what they draw as one more input."""

from __future__ import annotations

from typing import Any

from verispmd.core.claim import Claim
from verispmd.semantics.dsl import Scalar, Tensor
from verispmd.semantics.formulas.shapes import require_shape
from verispmd.semantics.recording import caveat
from verispmd.semantics.registry import op
from verispmd.verify.adapter import Model


def _require_draw(x: Tensor, draw: Tensor) -> None:
    caveat("it is random, and that the generators give each device its part of one draw is assumed")
    require_shape(draw, x.shape, "the draw")


@op("drawn.sample", kernel=lambda _, draw: draw)
def sample(x: Tensor, draw: Tensor) -> Tensor:
    _require_draw(x, draw)
    return draw


@op("drawn.bernoulli", kernel=lambda chance, draw: (draw < chance).to(chance.dtype))
def bernoulli(chance: Tensor, draw: Tensor) -> Tensor:
    _require_draw(chance, draw)
    return (draw < chance).to(chance.dtype)


@op("drawn.dropout", kernel=lambda x, kept, scale: (x * kept * scale, kept))
def dropout(x: Tensor, kept: Tensor, scale: Scalar) -> tuple[Tensor, Tensor]:
    _require_draw(x, kept)
    return x * kept * scale, kept


def model(name: str, claim: Claim, *args: Any) -> Model:
    """The claim's outputs, as those of the op of that name above."""
    return Model(Claim(f"drawn.{name}", claim.mesh, args, claim.outputs))
