"""Cuts a file or stdin into records, one at a time, and finds its footing again after a broken one.

A record is a JSON value, on one line or several and perhaps inside a list, or else a line of text.
"""

from __future__ import annotations

import codecs
import contextlib
import io
import json
import os
import re
import sys
from collections.abc import Iterator
from typing import Any, NamedTuple, TextIO

from verispmd.core.errors import InputError
from verispmd.core.result import Location

MAX_RECORD_LENGTH = 1 << 20
_PIECE = 1 << 16
_FILLER = re.compile(r"[\s,\ufeff\x1a\x1e]*")  # also byte order marks, and separators that other tools write
_LIST_START = re.compile(r"\[\s*([]{]|$)")  # a claim on one line may start with a shape


class Record(NamedTuple):
    location: Location
    value: Any = None  # a parsed JSON object, or a line of text
    problem: str | None = None  # why there is no value


def read_records(source: str | os.PathLike[str]) -> Iterator[Record]:
    """`-` is stdin. Raises `OSError` if the file cannot be opened."""
    with contextlib.ExitStack() as stack:
        if source != "-":
            name, binary = os.fspath(source), stack.enter_context(open(source, "rb"))
        elif hasattr(sys.stdin, "buffer"):
            name, binary = "<stdin>", sys.stdin.buffer  # type: ignore[assignment]
        else:
            yield from _Scanner(sys.stdin or io.StringIO(), "<stdin>").records()
            return
        buffered = binary if hasattr(binary, "peek") else io.BufferedReader(binary)
        encoding = json.detect_encoding(buffered.peek(4)[:4])
        text = io.TextIOWrapper(buffered, encoding, _FALLBACK if "utf-8" in encoding else "replace")
        stack.callback(text.detach)
        yield from _Scanner(text, name).records()


def records_in(text: str) -> Iterator[Record]:
    return _Scanner(io.StringIO(text), "<argument>").records()


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


_FALLBACK = "verispmd.cp1252"
codecs.register_error(_FALLBACK, _as_windows_text)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise InputError(f"the key {key[:40]!r} is given twice")
        fields[key] = value
    return fields


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats)


class _Scanner:
    def __init__(self, stream: TextIO, name: str) -> None:
        self._stream, self._name = stream, name
        self._text = ""  # read, and not yet consumed
        self._line, self._column = 1, 0  # where that text starts

    def records(self) -> Iterator[Record]:
        opened: Location | None = None  # the list that we are in
        while self._skip_filler():
            here, first = Location(self._name, self._line), self._text[0]
            if first == "{":
                yield self._object(here)
            elif first == "]" if opened else _LIST_START.match(self._text):
                opened = None if opened else here
                self._consume(1)
            elif self._text.startswith(("#", "//", "```")):
                self._rest_of_line()
            elif opened and "->" not in self._text.partition("\n")[0]:
                yield Record(here, problem=f"expected a claim in braces, not {self._rest_of_line()[:40]!r}")
            else:
                yield Record(here, self._rest_of_line())
        if opened:
            yield Record(opened, problem="the list that starts here is never closed")

    def _read(self) -> bool:
        piece = self._stream.readline(_PIECE)
        self._text += piece
        return bool(piece)

    def _consume(self, count: int) -> None:
        breaks = self._text.count("\n", 0, count)
        self._line += breaks
        self._column = count - self._text.rindex("\n", 0, count) - 1 if breaks else self._column + count
        self._text = self._text[count:]

    def _skip_filler(self) -> bool:
        while self._text or self._read():
            self._consume(_FILLER.match(self._text).end())  # type: ignore[union-attr]
            if self._text:
                return True
        return False

    def _rest_of_line(self) -> str:
        """Consumes it all, and returns no more than one piece of it."""
        start = self._text.partition("\n")[0]
        while "\n" not in self._text:
            self._consume(len(self._text))
            if not self._read():
                return start.strip()
        self._consume(self._text.index("\n") + 1)
        return start.strip()

    def _object(self, here: Location) -> Record:
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text)
            except json.JSONDecodeError as error:
                cut_short = not self._text.endswith("\n") or not self._text[error.pos :].strip()
                if cut_short and len(self._text) > MAX_RECORD_LENGTH:
                    problem = f"no complete claim in {MAX_RECORD_LENGTH} characters, which is the limit"
                    return self._skip_broken(here, f"{problem}; {self._syntax_error(error)}")
                if not cut_short or not self._read_as_much_again():
                    return self._skip_broken(here, self._syntax_error(error))
            except RecursionError:
                return self._skip_broken(here, "it nests too deeply")
            except InputError as error:
                return self._skip_broken(here, str(error))
            except ValueError:
                return self._skip_broken(here, "a number has too many digits")
            else:
                self._consume(end)
                return Record(here, value)

    def _read_as_much_again(self) -> bool:
        """Doubling keeps the repeated parsing of a long record linear."""
        pieces, wanted = [], min(len(self._text), MAX_RECORD_LENGTH + 1 - len(self._text))
        while wanted > 0 and (piece := self._stream.readline(_PIECE)):
            pieces.append(piece)
            wanted -= len(piece)
        self._text += "".join(pieces)
        return bool(pieces)

    def _syntax_error(self, error: json.JSONDecodeError) -> str:
        following = re.compile(rf"\n[ \t]{{0,{min(self._column, _PIECE)}}}\{{").search(self._text)
        if error.pos >= (following.start() if following else len(self._text.rstrip())):
            return "invalid JSON: the claim ends before its closing brace"
        column = error.colno + (self._column if error.lineno == 1 else 0)
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        return f"invalid JSON at line {self._line + error.lineno - 1}, column {column}: {cause}"

    def _skip_broken(self, here: Location, problem: str) -> Record:
        """Moves to the next line that opens a brace no further right than this record did."""
        indent = self._column
        self._rest_of_line()
        while self._text or self._read():
            line = self._text[: self._text.find("\n") + 1 or None]
            depth = len(line) - len(line.lstrip())
            if line[depth : depth + 1] == "{" and depth <= indent:
                break
            if line[depth : depth + 1] == "]" and depth < indent:
                break
            self._rest_of_line()
        return Record(here, problem=problem)
