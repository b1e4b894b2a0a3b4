"""Annotations, which GitHub Actions shows on the lines of a pull request."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterator

from verispmd.core.result import Result
from verispmd.report.spans import plain
from verispmd.report.text import result_lines

_KEPT_PER_LEVEL = 10
_MAX_MESSAGE = 4096
_CUT = "\n... the rest is in the log"
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


class Annotations:
    """GitHub drops those past the tenth of a level, so the tenth names all the rest."""

    def __init__(self) -> None:
        self._results: defaultdict[str, list[str]] = defaultdict(list)  # their ids, by level

    def lines(self, result: Result, status: int) -> Iterator[str]:
        for level, kind, message in _remarks(result, status):
            self._results[level].append(result.id)
            if len(self._results[level]) < _KEPT_PER_LEVEL:
                yield _command(level, _place(result) | {"title": f"verispmd {kind}: {result.id}"}, message)

    def closing_lines(self) -> Iterator[str]:
        for level, names in self._results.items():
            if rest := names[_KEPT_PER_LEVEL - 1 :]:
                title = f"verispmd: {len(rest)} more, which the log shows"
                yield _command(level, {"title": title}, "\n".join(dict.fromkeys(rest)))


def _remarks(result: Result, status: int) -> Iterator[tuple[str, str, str]]:
    if status:
        yield "warning" if status == 3 else "error", result.verdict, plain(result_lines(result)[1:]).rstrip()
    yield from (("warning", "warning", text) for text in result.warnings)
    yield from (("notice", "advice", text) for text in result.advice)


def _place(result: Result) -> dict[str, str]:
    if not result.location or not os.path.isfile(result.location.file):
        return {}
    file = os.path.relpath(result.location.file, os.environ.get("GITHUB_WORKSPACE") or os.curdir)
    return {"file": file.replace(os.sep, "/"), "line": str(result.location.line)}


def _command(level: str, properties: dict[str, str], message: str) -> str:
    if len(message) > _MAX_MESSAGE:
        message = message[: _MAX_MESSAGE - len(_CUT)] + _CUT
    listed = ",".join(f"{name}={value.translate(_IN_PROPERTY)}" for name, value in properties.items())
    return f"::{level} {listed}::{message.translate(_IN_MESSAGE)}"
