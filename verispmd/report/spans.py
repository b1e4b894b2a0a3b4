"""Lines of styled text, which read the same with colour and without."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

_COMMAND_START = re.compile(r"^\s*::|##\[")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Span(NamedTuple):
    text: str
    style: str = ""  # as rich names it


Line: TypeAlias = list[Span]
Block: TypeAlias = list[Line]


def printable(text: str) -> str:
    """A user's text, without the characters that would steer a terminal or the runner of a workflow."""
    text = _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)
    return _COMMAND_START.sub(lambda match: f"{match[0][:-1]}\\x{ord(match[0][-1]):x}", text)


def block(text: str, style: str = "") -> Block:
    return [[Span(printable(line), style)] for line in text.split("\n")]


def width(lines: Block) -> int:
    return max((sum(len(span.text) for span in line) for line in lines), default=0)


def indented(lines: Block, columns: int = 2) -> Block:
    return [[Span(" " * columns), *line] for line in lines]


def table(rows: Sequence[Sequence[Block]], gap: int = 3) -> Block:
    """Cells may be several lines high, and rows may be short."""
    widths = [max(map(width, column)) for column in itertools.zip_longest(*rows, fillvalue=[])]
    lines = []
    for row in rows:
        for pieces in itertools.zip_longest(*row, fillvalue=[]):
            line: Line = []
            for piece, room in zip(pieces[:-1], widths, strict=False):
                line += [*piece, Span(" " * (room + gap - width([piece])))]
            lines.append(line + pieces[-1])
    return lines


def plain(lines: Iterable[Line]) -> str:
    return "\n".join("".join(span.text for span in line).rstrip() for line in lines)
