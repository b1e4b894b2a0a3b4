"""The strategies of an op as text for a pull request, and the ways that `infer` finds."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from verispmd.core.claim import SPLITS, Claim, Split
from verispmd.core.layout import Layout
from verispmd.core.result import Result
from verispmd.discovery.candidates import without_implied
from verispmd.discovery.cost import ASSUMED_DEVICES, ASSUMED_SIZE
from verispmd.formats.claim_text import argument_texts, input_names
from verispmd.semantics.op import Op

Call = tuple[str, ...]  # the text of each argument
Rows = tuple[tuple[str, Split], ...]  # equations, each with what it needs

_LINE_WIDTH = 96
_UNITS = ((1.0, "s"), (1e-3, "ms"), (1e-6, "us"))


def proved_by_call(results: Iterable[Result]) -> list[list[Claim]]:
    """The proved claims of each call, without those that follow from others."""
    calls: dict[Call, list[Claim]] = {}
    for result in results:
        if result.claim and result.verdict == "proved":
            calls.setdefault(argument_texts(result.claim), []).append(result.claim)
    return [without_implied(claims) for claims in calls.values()]


def strategy_lines(op: Op, results: Sequence[Result], held: Sequence[str] = ()) -> Iterator[str]:
    """What holds for every call, and then what each call adds. `held` names unvaried arguments."""
    shown = [p.name for p in op.parameters if not (p.keyword_only and p.name in held)]
    yield f"{op.name}({', '.join(shown)}){f' with the default {_listed(held)}' if held else ''}"
    rows = {
        argument_texts(claims[0]): tuple((claim.equation, claim.split) for claim in claims)
        for claims in proved_by_call(results)
    }
    common = tuple(row for row in next(iter(rows.values()), ()) if all(row in own for own in rows.values()))
    entries = [(", ".join(call), own) for call, own in _merged(rows).items()]
    if len(entries) > 1 and common:
        entries = [("every call", common), *((call, _without(own, common)) for call, own in entries)]
    width = min(max((len(call) for call, _ in entries), default=0), _LINE_WIDTH // 3)
    for call, own in entries:
        for split in SPLITS:
            for line in _filled([equation for equation, needs in own if needs == split], _LINE_WIDTH - width):
                yield f"  {call:{width}}  {'' if split == 'any' else f'if {split}: '}{line}"
                call = ""
    for result in results:
        if result.verdict != "proved":
            about = f" {', '.join(argument_texts(result.claim))}: {result.id}" if result.claim else ""
            yield f"  {result.verdict}{about}: {result.message}"


def _without(rows: Rows, others: Rows) -> Rows:
    return tuple(row for row in rows if row not in others)


def _merged(rows: dict[Call, Rows]) -> dict[Call, Rows]:
    """Calls that have the same strategies and differ in one argument become one, as in `[a], False|True`."""
    for position in reversed(range(max(map(len, rows), default=0))):
        groups: dict[tuple[Call, Call, Rows], list[str]] = {}
        for call, own in rows.items():
            groups.setdefault((call[:position], call[position + 1 :], own), []).extend(call[position:][:1])
        rows = {
            (*before, *filter(None, ["|".join(values)]), *after): own
            for (before, after, own), values in groups.items()
        }
    return rows


def _filled(equations: Sequence[str], width: int) -> list[str]:
    lines: list[str] = []
    for equation in equations:
        if lines and len(lines[-1] + equation) < width:
            lines[-1] += f";  {equation}"
        else:
            lines.append(equation)
    return lines


def _listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _duration(seconds: float) -> str:
    unit, name = next((entry for entry in _UNITS if seconds >= entry[0]), (1e-9, "ns"))
    return f"{seconds / unit:.{3 if seconds < 100 * unit else 4}g} {name}"


class WayPrinter:
    """Gives a way's cost, layouts and steps, under a heading for what was asked. Other results get None."""

    def __init__(self) -> None:
        self._asked: str | None = None

    def __call__(self, result: Result) -> str | None:
        claim, details = result.claim, result.details
        if claim is None or "cost" not in details:
            return None
        lines = [] if result.id == self._asked else [result.id]
        if lines and claim.symbols:
            lines[0] += f"  (costs take a symbol as {ASSUMED_SIZE}, or as {ASSUMED_DEVICES} in the mesh)"
        self._asked = result.id
        condition = "" if claim.split == "any" else f"  if {claim.split}"
        lines.append(f"{_duration(details['cost']['total']):>9}  {claim.equation}{condition}")
        names = input_names(claim)
        for step in details["steps"]:
            tensor = names[step["input"]] + ("'s gradient" if step["pass"] == "backward" else "")
            cost = f", {_duration(step['seconds'])}" if step["seconds"] else ""
            route = f"{Layout(**step['from'])} to {Layout(**step['to'])}"
            lines.append(f"{'':13}{step['step']} {tensor} on axis {step['axis']}: {route}{cost}")
        return "\n".join(lines)
