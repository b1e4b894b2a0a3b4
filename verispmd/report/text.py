"""A result as a terminal shows it."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any

from verispmd.core.claim import Claim
from verispmd.core.errors import IllFormed
from verispmd.core.layout import Layout
from verispmd.core.result import Result, RuleCall
from verispmd.formats.claim_text import claim_line
from verispmd.report.counterexample_text import counterexample_lines
from verispmd.report.spans import Block, Span, block, indented, printable, table

_COLOURS = {"proved": "green", "refuted": "red", "unknown": "yellow", "error": "magenta"}
_CONDITIONS = {"nonempty": "no shard is empty", "even": "the shards are of equal size"}


def result_lines(result: Result, *, brief: bool = False) -> Block:
    """`brief` leaves out the tensors of a counterexample."""
    heading = [
        Span(f"{result.verdict:<8}", f"bold {_COLOURS[result.verdict]}"),
        Span(printable(result.id), "bold"),
    ]
    if place := location_of(result):
        heading.append(Span(f"  {printable(place)}", "dim"))
    if remark := standing(result):
        heading.append(Span(f"  ({remark})", "bold red" if remark.startswith("but") else ""))
    body = block(result.message) + table(
        [[block(name, "dim"), block(text)] for name, text in facts(result)], 2
    )
    if result.counterexample and not brief:
        body += [[], *counterexample_lines(result.counterexample), []]
    if steps := result.details.get("derivation"):
        body += _derivation(steps)
    return [heading, *indented(body)]


def location_of(result: Result) -> str:
    """Nothing if the id or the message already gives it."""
    place = str(result.location or "")
    if place.endswith(result.id) or result.message.startswith(place) or result.id == place.rpartition(":")[0]:
        return ""
    return place.removeprefix(os.getcwd() + os.sep)


def standing(result: Result) -> str:
    """How the verdict compares with `expect` and with the baseline."""
    if result.details.get("known"):
        return "known"
    if result.expect is None or result.verdict not in ("proved", "refuted"):
        return ""
    return f"but expected {result.expect}" if result.status else "as expected"


def facts(result: Result) -> list[tuple[str, str]]:
    """What a verdict is about, as labelled lines."""
    rows = []
    claim = result.claim and claim_line(result.claim)
    example = result.counterexample and claim_line(result.counterexample.claim)
    if isinstance(result.origin, RuleCall):
        rows.append(("given", claim_line(result.origin.given)))
        if result.claim and result.claim.outputs:
            rows.append(("answer", _answer(result.claim)))
        if result.counterexample and _sizes(result.counterexample.claim) != _sizes(result.origin.given):
            rows.append(("fails at", str(example)))
    else:
        rows += (
            [("claim", claim)] if claim else [("op", result.op)] if result.op not in ("", result.id) else []
        )
        rows += [("fails at", example)] if example and example != claim else []
    if result.holds_if:
        rows.append(("holds if", f"{result.holds_if}: {_CONDITIONS[result.holds_if]}"))
    if result.scope:
        rows.append(("scope", result.scope))
    if result.bounds and result.verdict != "refuted":
        rows.append(("bounds", _in_words(result.bounds)))
    return rows + [
        (name.replace("_", " "), text) for name, text in result.details.items() if isinstance(text, str)
    ]


def coverage(result: Result) -> str:
    """The scope and the bounds of a proof, on one line."""
    return "; ".join(f"{name} {text}" for name, text in facts(result) if name in ("scope", "bounds"))


def _sizes(claim: Claim) -> list[Any]:
    return [claim.mesh, *(tensor.shape for tensor in claim.inputs)]


def _answer(claim: Claim) -> str:
    """In placements, as the given layouts are, and also as the rule spelled it."""

    def placed(layout: Layout) -> Layout:
        mapping = layout.dims_mapping
        return layout if mapping is None else layout.resolve(len(mapping), len(claim.mesh)).layout()

    try:
        outputs = [layout and placed(layout) for layout in claim.outputs]
        text = claim.with_layouts([placed(tensor.layout) for tensor in claim.inputs], outputs).equation
    except IllFormed:
        return claim.equation
    return text if text == claim.equation else f"{text}, or as dims_mapping {claim.equation}"


def _in_words(value: Any) -> str:
    if isinstance(value, Mapping):
        said = {str(name).replace("_", " "): item for name, item in value.items() if item or item == 0}
        parts = [
            n if item is True else f"{n} {_in_words(item)}" for n, item in said.items() if item is not False
        ]
        return "; ".join(parts)
    return ", ".join(map(_in_words, value)) if isinstance(value, list | tuple) else str(value)


def _derivation(steps: list[dict[str, Any]]) -> Block:
    rows = []
    for step in steps:
        call = f"{step['name']} = {step['primitive']}({', '.join(step['operands'])})"
        layout = block(step["layout"] or "no layout", "" if step["layout"] else "red")
        reason = (
            block(f"{step['lemma']}  <- the layout is lost here".strip(), "bold red")
            if step["lost"]
            else block(step["lemma"], "dim")
        )
        rows.append([block(call if step["primitive"] != "input" else step["name"]), layout, reason])
    return [*block("derivation", "dim"), *indented(table(rows))]
