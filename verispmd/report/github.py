"""Annotations, which GitHub Actions shows on the lines of a pull request."""

from __future__ import annotations

import os
from collections.abc import Iterator

from verispmd.core.result import Result
from verispmd.report.spans import plain
from verispmd.report.text import result_lines

_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def annotation_lines(result: Result, status: int) -> Iterator[str]:
    if status:
        level = "warning" if status == 3 else "error"
        yield _command(level, result, result.verdict, plain(result_lines(result)[1:]).rstrip())
    yield from (_command("warning", result, "warning", text) for text in result.warnings)
    yield from (_command("notice", result, "advice", text) for text in result.advice)


def _command(level: str, result: Result, kind: str, message: str) -> str:
    properties = {}
    if result.location and os.path.isfile(result.location.file):
        file = os.path.relpath(result.location.file, os.environ.get("GITHUB_WORKSPACE") or os.curdir)
        properties = {"file": file.replace(os.sep, "/"), "line": str(result.location.line)}
    properties["title"] = f"verispmd {kind}: {result.id}"
    listed = ",".join(f"{name}={value.translate(_IN_PROPERTY)}" for name, value in properties.items())
    return f"::{level} {listed}::{message.translate(_IN_MESSAGE)}"
