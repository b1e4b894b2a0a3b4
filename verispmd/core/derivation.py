"""A verdict explained primitive by primitive."""

from __future__ import annotations

from typing import NamedTuple


class DerivationStep(NamedTuple):
    name: str  # of the tensor that it makes; the op's inputs are x0, x1, ...
    primitive: str
    operands: tuple[str, ...]
    layout: str | None  # proved of this tensor, or None if no layout was
    lemma: str  # the step as a one-line claim, with the laws that its proof used


class Derivation(NamedTuple):
    steps: tuple[DerivationStep, ...]
    lost_at: DerivationStep | None = None  # of a claim that is not proved: the step where its layout is lost
