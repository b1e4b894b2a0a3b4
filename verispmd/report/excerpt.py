"""Chooses what to show of a counterexample: which devices, which entries, and how many digits."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple, TypeAlias

from verispmd.core.result import Counterexample, Nested
from verispmd.core.shards import Device, devices
from verispmd.formats.claim_text import input_names

Index: TypeAlias = tuple[int, ...]

_MAX_DEVICES, _MAX_LARGE_DEVICES = 8, 4
_MAX_WHOLE, _MAX_ROWS = 48, 8  # a tensor within these, and no longer than 12 along any dim, is shown whole
_MAX_ALONG = (6, 4)  # otherwise: along the last dim and the one before; any other dim shows one entry
_DIGITS = 4


class Cell(NamedTuple):
    position: Index
    text: str
    wrong: bool


# None stands for entries that are left out.
Excerpt: TypeAlias = "Cell | list[Excerpt] | None"


class DeviceView(NamedTuple):
    device: Device
    inputs: list[Excerpt]
    outputs: list[Excerpt] | str  # or the error that its kernel raised

    @property
    def label(self) -> str:
        return ",".join(map(str, self.device))


class View(NamedTuple):
    input_names: list[str]
    input_layouts: list[str]
    output_names: list[str]
    devices: list[DeviceView]
    hidden_devices: int
    combined: Excerpt
    expected: Excerpt


def view_of(example: Counterexample) -> View:
    """Of several outputs, it shows the one that is wrong."""
    claim = example.claim
    present = [number for number, layout in enumerate(claim.outputs) if layout is not None]
    numbers = present if example.output is None else [example.output]
    wanted = example.expected[numbers[0]] if len(numbers) == 1 and example.expected else None
    wrong = [tuple(index) for index in example.wrong]
    digits = _telling_digits(example.combined, wanted, wrong)
    count = math.prod(size for size in claim.mesh if isinstance(size, int))
    held = example.shards[0] if example.shards else example.local_outputs
    everyone = list(devices([int(str(size)) for size in claim.mesh])) if len(held) == count else []
    focus = everyone.index(tuple(example.device)) if example.device and everyone else 0
    views = []
    small = all(_is_small(shards[0]) for shards in example.shards if shards)
    for rank in _positions(len(everyone), _MAX_DEVICES if small else _MAX_LARGE_DEVICES, focus):
        if rank is not None:
            ran = example.local_outputs[rank] if rank < len(example.local_outputs) else []
            outputs = (
                ran if isinstance(ran, str) else [_excerpt(ran[k], digits) for k in numbers if k < len(ran)]
            )
            inputs = [_excerpt(shards[rank], digits) for shards in example.shards]
            views.append(DeviceView(everyone[rank], inputs, outputs))
    centre, names = wrong[0] if wrong else (), example.names or ((), ())
    return View(
        list(names[0]) if names[0] else input_names(claim),
        [str(tensor.layout) for tensor in claim.inputs],
        [
            names[1][k] if names[1] else "output" if len(claim.outputs) == 1 else f"output {k}"
            for k in numbers
        ],
        views,
        len(everyone) - len(views),
        _excerpt(example.combined, digits, centre, set(wrong)),
        _excerpt(wanted, digits, centre),
    )


def _positions(count: int, limit: int, focus: int) -> list[int | None]:
    """The first few, the last, and the one in focus."""
    if count <= limit:
        return list(range(count))
    kept = {focus} if limit == 1 else {*range(limit - 1 - (limit - 1 <= focus < count - 1)), focus, count - 1}
    shown: list[int | None] = []
    for position in sorted(kept):
        shown += [position] if position == 0 or position - 1 in kept else [None, position]
    return shown if count - 1 in kept else [*shown, None]


def shape_of(tensor: Nested) -> list[int]:
    shape = []
    while isinstance(tensor, list):
        shape.append(len(tensor))
        tensor = tensor[0] if tensor else None
    return shape


def _is_small(tensor: Nested) -> bool:
    shape = shape_of(tensor)
    return (
        math.prod(shape[:-1]) <= _MAX_ROWS and math.prod(shape) <= _MAX_WHOLE and max(shape, default=0) <= 12
    )


def _excerpt(tensor: Nested, digits: int, focus: Index = (), wrong: Collection[Index] = ()) -> Excerpt:
    shape = shape_of(tensor)
    limits = shape if _is_small(tensor) else [1] * (len(shape) - 2) + [*_MAX_ALONG[: len(shape)]][::-1]

    def part(value: Nested, index: Index) -> Excerpt:
        if not isinstance(value, list):
            return Cell(index, _number(value, digits), index in wrong)
        centre = min(focus[len(index)], len(value) - 1) if len(index) < len(focus) else 0
        shown = _positions(len(value), limits[len(index)], centre)
        return [None if k is None else part(value[k], (*index, k)) for k in shown]

    return None if tensor is None else part(tensor, ())


def _number(value: Any, digits: int) -> str:
    if value is None or isinstance(value, int | str):
        return str(value)
    number = float(value)
    return str(int(number)) if number.is_integer() and abs(number) < 1e9 else f"{number:.{digits}g}"


def _telling_digits(combined: Nested, expected: Nested, wrong: Sequence[Index]) -> int:
    """Enough that the first wrong entry does not read like the right one."""
    if not wrong or combined is None or expected is None:
        return _DIGITS
    for position in wrong[0]:
        combined, expected = combined[position], expected[position]
    return next((n for n in range(_DIGITS, 18) if _number(combined, n) != _number(expected, n)), _DIGITS)
