"""A result as a terminal shows it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from verispmd.core.result import Result, RuleCall
from verispmd.report.claim_text import claim_line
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
    return "" if place.endswith(result.id) or result.message.startswith(place) else place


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
            rows.append(("answer", example or claim or ""))
    else:
        rows += (
            [("claim", claim)] if claim else [("op", result.op)] if result.op not in ("", result.id) else []
        )
        rows += [("fails at", example)] if example and example != claim else []
    if result.holds_if:
        rows.append(("holds if", f"{result.holds_if}: {_CONDITIONS[result.holds_if]}"))
    if result.bounds:
        rows.append(("bounds", _in_words(result.bounds)))
    return rows + [
        (name.replace("_", " "), text) for name, text in result.details.items() if isinstance(text, str)
    ]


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
            block(f"<- lost here: {step['lemma']}", "bold red")
            if step["lost"]
            else block(step["lemma"], "dim")
        )
        rows.append([block(call if step["primitive"] != "input" else step["name"]), layout, reason])
    return [*block("derivation", "dim"), *indented(table(rows))]
