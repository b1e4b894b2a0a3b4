"""A summary for a pull request."""

from __future__ import annotations

import re

from verispmd.core.result import Result
from verispmd.report.spans import plain, printable
from verispmd.report.summary import Summary
from verispmd.report.text import coverage, result_lines, standing

_MAX_LENGTH = 60_000  # GitHub refuses a comment of more than 65,536 characters


def markdown_summary(summary: Summary) -> str:
    parts = [f"## verispmd: {summary.outcome}", summary.count]
    for result in summary.failed:
        parts.append(
            f"### {result.verdict.title()}: {_code(result.id)}\n\n{_fenced(plain(result_lines(result)))}"
        )
    parts += [f"### {heading}\n\n{_fenced(_lines(lines))}" for heading, lines in summary.asides.items()]
    for heading, results in (("Known or expected", summary.tolerated), ("Proved", summary.proved)):
        if results:
            listed = _fenced(_lines([_one_line(result) for result in results]))
            parts.append(f"<details><summary>{heading}</summary>\n\n{listed}\n\n</details>")
    kept, room = [], _MAX_LENGTH
    for part in parts:
        if len(part) < room:
            kept.append(part)
            room -= len(part) + 2
    if summary.left_out or len(kept) < len(parts):
        kept.append("There is more than fits here; see the log.")
    return "\n\n".join(kept) + "\n"


def _one_line(result: Result) -> str:
    remark = f" ({standing(result)})" if standing(result) else ""
    about = result.claim.equation if result.claim else result.op
    return f"{result.verdict} {result.id}{remark}: {about}" + f" ({coverage(result)})" * bool(result.scope)


def _lines(lines: list[str]) -> str:
    return "\n".join(map(printable, lines))


def _ticks(text: str, least: int) -> str:
    """A user's text stands only inside code, behind more backticks than it has."""
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def _code(text: str) -> str:
    return f"{_ticks(text, 1)} {printable(text)} {_ticks(text, 1)}"


def _fenced(text: str) -> str:
    return f"{_ticks(text, 3)}text\n{text.rstrip()}\n{_ticks(text, 3)}"
