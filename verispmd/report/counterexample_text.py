"""A counterexample as text: what each device holds and computes, and where the result is wrong."""

from __future__ import annotations

from collections.abc import Iterator

from verispmd.core.result import Counterexample
from verispmd.report.excerpt import Cell, DeviceView, Excerpt, View, view_of
from verispmd.report.spans import Block, Line, Span, block, indented, table, width

_MAX_WIDTH = 110
_HEADING = "bold"


def counterexample_lines(example: Counterexample) -> Block:
    view = view_of(example)
    lines = _devices(view) if view.devices else []
    if view.hidden_devices:
        lines += block(f"and {view.hidden_devices} more devices", "dim")
    sides = {"combined": view.combined, "expected": view.expected}
    shown = {name: _tensor(tensor) for name, tensor in sides.items() if tensor is not None}
    if shown:
        headings = [
            block(f"{n} (* wrong)" if n == "combined" and example.wrong else n, _HEADING) for n in shown
        ]
        beside = table([headings, list(shown.values())])
        stacked = table(list(zip(headings, shown.values(), strict=True)))
        lines += [[], *(beside if width(beside) <= _MAX_WIDTH else stacked)]
    return lines


def _devices(view: View) -> Block:
    ran = any(device.outputs for device in view.devices)
    headings = [block(name, _HEADING) for name in (*view.input_names, *(view.output_names if ran else ()))]
    rows = [[block(device.label), *_tensors(device)] for device in view.devices]
    lines = table([[block("device", _HEADING), *headings], *rows])
    if width(lines) <= _MAX_WIDTH:
        return lines
    lines = []
    for device in view.devices:
        lines += block(f"device {device.label}", _HEADING)
        lines += indented(table(list(zip(headings, _tensors(device), strict=False))))
    return lines


def _tensors(device: DeviceView) -> list[Block]:
    outputs = device.outputs
    results = [block(f"raises: {outputs}", "red")] if isinstance(outputs, str) else map(_tensor, outputs)
    return [*map(_tensor, device.inputs), *results]


def _cells(tensor: Excerpt) -> Iterator[Cell]:
    if isinstance(tensor, Cell):
        yield tensor
    elif tensor is not None:
        for part in tensor:
            yield from _cells(part)


def _tensor(tensor: Excerpt) -> Block:
    cells = list(_cells(tensor))
    room = max((len(cell.text) for cell in cells), default=0)
    unmarked = " " if any(cell.wrong for cell in cells) else ""

    def entry(cell: Excerpt) -> Span:
        if not isinstance(cell, Cell):
            return Span("...", "dim")
        return (
            Span(f"{cell.text:>{room}}*", "bold red")
            if cell.wrong
            else Span(cell.text.rjust(room) + unmarked)
        )

    def nested(part: Excerpt) -> Block:
        if not isinstance(part, list):
            return [[entry(part)]]
        if not any(isinstance(item, list) for item in part):
            row: Line = [span for item in part for span in (Span(" "), entry(item))]
            return [[Span("["), *row[1:], Span("]")]]
        lines = indented([line for item in part for line in nested(item)], 1)
        lines[0][0] = Span("[")
        lines[-1].append(Span("]"))
        return lines

    return block("None") if tensor is None else nested(tensor)
