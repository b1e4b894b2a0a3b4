"""A report in one HTML file, with no script and nothing to fetch. All text is escaped as it is serialised."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from importlib import resources
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

from verispmd.core.errors import IllFormed
from verispmd.core.result import Counterexample, Result
from verispmd.core.shards import Device, positions
from verispmd.core.version import VERSION
from verispmd.report.excerpt import Cell, DeviceView, Excerpt, Index, View, shape_of, view_of
from verispmd.report.spans import printable
from verispmd.report.summary import Summary
from verispmd.report.text import facts, location_of, standing

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_HUES = (210, 40, 140, 285, 180, 75, 250, 320)  # none is red, which marks wrong entries

Paint = Callable[[Index], str]


def html_report(summary: Summary) -> str:
    page = Element("html", lang="en")
    head = SubElement(page, "head")
    SubElement(head, "meta", charset="utf-8")
    SubElement(head, "meta", {"http-equiv": "Content-Security-Policy", "content": _POLICY})
    SubElement(head, "meta", name="viewport", content="width=device-width, initial-scale=1")
    _add(head, "title", f"verispmd: {summary.outcome}")
    SubElement(head, "style").text = (
        resources.files("verispmd.report").joinpath("report.css").read_text("utf-8")
    )
    body = SubElement(page, "body")
    _add(body, "h1", f"verispmd: {summary.outcome}")
    _add(body, "p", summary.count, "count")
    _results(body, "Findings", summary.failed, expanded=True)
    for heading, lines in summary.asides.items():
        _add(body, "h2", heading)
        listing = _add(body, "ul")
        for line in lines:
            _add(listing, "li", line)
    _results(body, "Known or expected", summary.tolerated, expanded=not summary.failed)
    _results(body, "Proved", summary.proved, expanded=False)
    if summary.left_out:
        _add(body, "p", f"{summary.left_out} more results are not shown.")
    _add(body, "footer", f"verispmd {VERSION}")
    return f"<!DOCTYPE html>\n{tostring(page, encoding='unicode', method='html')}\n"


def _add(parent: Element, tag: str, text: str = "", kind: str = "", style: str = "") -> Element:
    child = SubElement(parent, tag, {name: v for name, v in (("class", kind), ("style", style)) if v})
    child.text = "\n".join(map(printable, text.split("\n")))
    return child


def _results(body: Element, heading: str, results: Sequence[Result], expanded: bool) -> None:
    if results:
        _add(body, "h2", heading)
    for result in results:
        card = SubElement(body, "details", {"open": ""} if expanded else {})
        title = _add(card, "summary")
        _add(title, "span", result.verdict, f"verdict {result.verdict}")
        _add(title, "b", result.id)
        _add(title, "span", f"{location_of(result)} {standing(result)}".strip(), "aside")
        _add(card, "p", result.message)
        listing = _add(card, "dl")
        for name, text in facts(result):
            _add(listing, "dt", name)
            _add(listing, "dd", text)
        if modules := result.details.get("modules"):
            _modules(card, modules)
        if result.counterexample:
            _counterexample(card, result.counterexample)


def _modules(card: Element, modules: Sequence[Mapping[str, Any]]) -> None:
    _add(card, "h3", "Modules, with the layout of each parameter's gradient")
    lists = {"": _add(card, "ul", kind="modules")}
    for module in modules:
        parent, _, name = module["name"].rpartition(".")
        item = _add(lists[parent], "li")
        _add(item, "b", name or "model", "wrong" * module["fault"])
        gradients = "".join(f"  {key}: {layout}" for key, layout in module["gradients"].items())
        _add(item, "span", f"{module['class']}{gradients}{'  ← the fault' * module['fault']}", "aside")
        lists[module["name"]] = _add(item, "ul")


def _counterexample(card: Element, example: Counterexample) -> None:
    view = view_of(example)
    colours = {shown.device: _colour(number) for number, shown in enumerate(view.devices)}
    sizes = example.claim.mesh
    hidden = f", of which {view.hidden_devices} are not shown" if view.hidden_devices else ""
    _add(card, "h3", f"Mesh of {' × '.join(map(str, sizes))} devices{hidden}")
    columns = 2 if view.hidden_devices else sizes[-1]
    mesh = _add(card, "div", kind="mesh", style=f"grid-template-columns: repeat({columns}, max-content)")
    for shown in view.devices:
        _device(mesh, view, shown, colours[shown.device])
    pair = _add(card, "div", kind="row comparison")
    if view.combined is not None:
        caption = f"combined by {example.claim.outputs[example.output or 0]}, wrong entries in red"
        _figure(pair, caption, view.combined, _by_holders(example, colours))
    if view.expected is not None:
        _figure(pair, "expected", view.expected, lambda _: "")


def _colour(number: int) -> str:
    return f"hsl({_HUES[number % len(_HUES)]} 75% 84%)"


def _device(mesh: Element, view: View, shown: DeviceView, colour: str) -> None:
    box = _add(mesh, "div", kind="device", style=f"border-color: {colour}")
    _add(box, "h4", f"device {shown.label}", style=f"background: {colour}")
    row = _add(box, "div", kind="row")
    for name, tensor, given in zip(view.input_names, shown.inputs, view.input_layouts, strict=True):
        _figure(row, f"{name}  {given}", tensor, lambda _: colour)
    if shown.outputs:
        _add(row, "span", "→", "arrow")
    if isinstance(shown.outputs, str):
        _add(row, "span", f"raises: {shown.outputs}", "raises")
    else:
        for name, tensor in zip(view.output_names, shown.outputs, strict=False):
            _figure(row, name, tensor, lambda _: colour)


def _by_holders(example: Counterexample, colours: dict[Device, str]) -> Paint:
    """An entry has a stripe for each device that has a part in it."""
    shape = shape_of(example.combined)
    layout, mesh = example.claim.outputs[example.output or 0], example.claim.mesh
    try:
        cuts = layout.resolve(len(shape), len(mesh)).cuts if layout else ()
    except IllFormed:
        return lambda _: ""

    def paint(index: Index) -> str:
        along = list(zip(index, shape, cuts, strict=False))
        held = [
            c
            for device, c in colours.items()
            if all(k in positions(n, cut, mesh, device) for k, n, cut in along)
        ]
        stops = [f"{c} {100 * k // len(held)}% {100 * (k + 1) // len(held)}%" for k, c in enumerate(held)]
        return f"linear-gradient(90deg, {', '.join(stops)})" if stops else ""

    return paint


def _figure(parent: Element, caption: str, tensor: Excerpt, paint: Paint) -> None:
    figure = _add(parent, "figure")
    _add(figure, "figcaption", caption)
    _tensor(figure, tensor, paint)


def _tensor(parent: Element, tensor: Excerpt, paint: Paint) -> None:
    """Matrices, one below the other."""
    parts = tensor if isinstance(tensor, list) else [tensor]
    nested = [part for part in parts if isinstance(part, list)]
    if any(isinstance(item, list) for part in nested for item in part):
        for part in parts:
            _tensor(parent, part, paint)
    elif not any(nested or parts) and tensor is not None:
        _add(parent, "span", "empty", "aside")
    else:
        grid = _add(parent, "table")
        for cells in parts if nested else [parts]:
            row = _add(grid, "tr")
            for cell in cells if isinstance(cells, list) else [None]:
                if isinstance(cell, Cell):
                    colour = paint(cell.position)
                    _add(row, "td", cell.text, "wrong" * cell.wrong, colour and f"background: {colour}")
                else:
                    _add(row, "td", "…", "gap")
