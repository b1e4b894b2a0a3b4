"""Reads factor notation, as in `m k, k n -> m n`, and writes it for tensors that broadcast."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from verispmd.core.errors import InputError

Dim: TypeAlias = tuple[str, ...]  # its factors, the major one first
Operand: TypeAlias = tuple[Dim, ...] | None  # None is an absent output

UNNAMED = "_"  # a factor that is never sharded and is tied to no other
BATCH: Dim = ("...",)
_TOKEN = re.compile(r"\.\.\.|\w+|\([^()]*\)|\S")


class Notation(NamedTuple):
    inputs: tuple[Operand, ...]
    outputs: tuple[Operand, ...]


@lru_cache(maxsize=1024)
def parse_notation(text: str) -> Notation:
    if text.count("->") != 1:
        raise InputError(f"the notation {text!r} needs one '->' between the inputs and the outputs")
    inputs, outputs = (tuple(_operand(part, text) for part in side.split(",")) for side in text.split("->"))
    return Notation(inputs, outputs)


def _operand(part: str, text: str) -> Operand:
    if part.strip() == "None":
        return None
    dims = []
    for token in _TOKEN.findall(part):
        names = tuple(UNNAMED if name == "1" else name for name in token.strip("()").split())
        if token != "..." and not (names and all(name.isidentifier() for name in names)):
            raise InputError(f"in the notation {text!r}, {token!r} is no factor, '...' or (compound dim)")
        dims.append(names)
    used = [name for dim in dims for name in dim if name != UNNAMED]
    if twice := [name for name in used if used.count(name) > 1]:
        raise InputError(f"in the notation {text!r}, one tensor has {twice[0]!r} twice")
    return tuple(dims)


def notation(inputs: Iterable[Sequence[str]], outputs: Iterable[Sequence[str] | None]) -> str:
    """The text for tensors with these names of dims."""
    sides = (
        ", ".join("None" if dims is None else " ".join(dims) for dims in side) for side in (inputs, outputs)
    )
    return " -> ".join(sides)


def broadcast_dims(*shapes: Sequence[Any], prefix: str = "b") -> list[list[str]]:
    """Names for the dims of each shape, and last for those of the result. A stretched dim has none."""
    rank = max(map(len, shapes), default=0)
    named = [[f"{prefix}{dim}" for dim in range(rank - len(shape), rank)] for shape in shapes]
    for back in range(-rank, 0):
        sizes = [
            (shape[back], names) for shape, names in zip(shapes, named, strict=True) if len(shape) >= -back
        ]
        if any(size != sizes[0][0] for size, _ in sizes):
            for size, names in sizes:
                if size == 1:
                    names[back] = UNNAMED
    return [*named, [f"{prefix}{dim}" for dim in range(rank)]]


def fitted(text: str, shapes: Sequence[Sequence[Any] | None]) -> Notation:
    """The notation for inputs of these shapes: `...` is spelled out, and an absent input is None."""
    written = parse_notation(text)
    if len(written.inputs) != len(shapes):
        raise InputError(
            f"the notation {text!r} has {len(written.inputs)} inputs, and the call {len(shapes)}"
        )
    batches = []
    for number, (dims, shape) in enumerate(zip(written.inputs, shapes, strict=True)):
        dims = dims or ()
        spare = 0 if shape is None else len(shape) - len(dims) + (BATCH in dims)
        if spare < 0 or (spare and BATCH not in dims):
            raise InputError(f"the notation {text!r} does not fit input {number}, of rank {len(shape or ())}")
        batches.append(shape[dims.index(BATCH) :][:spare] if shape and spare else ())
    *own, whole = broadcast_dims(*batches, prefix="...")

    def spelled(dims: Operand, batch: Sequence[str]) -> Operand:
        if dims is None or BATCH not in dims:
            return dims
        at = dims.index(BATCH)
        return (*dims[:at], *((name,) for name in batch), *dims[at + 1 :])

    inputs = zip(written.inputs, own, shapes, strict=True)
    return Notation(
        tuple(None if shape is None else spelled(dims or (), batch) for dims, batch, shape in inputs),
        tuple(spelled(dims, whole) for dims in written.outputs),
    )
