"""Reads the claims in a file. One that cannot be read becomes an `error`, and the rest still follow."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from verispmd.core.claim import Claim
from verispmd.core.claim_json import claim_from_json
from verispmd.core.errors import InputError, Unsupported
from verispmd.core.records import Record, read_records
from verispmd.core.result import Location, Result

LineReader = Callable[[str], Claim]


class Entry(NamedTuple):
    """A claim, which always has an `id`, and where it stands."""

    claim: Claim
    location: Location | None = None
    exported: dict[str, Any] | None = None  # the whole line, if it was a result printed by --json


def read_claims(
    source: str | os.PathLike[str], read_line: LineReader | None = None
) -> Iterator[Entry | Result]:
    """`-` is stdin. `read_line` reads the lines that are not JSON."""
    line, on_line = 0, 0
    try:
        for record in read_records(source):
            on_line, line = on_line + 1 if record.location.line == line else 1, record.location.line
            name = f"{os.path.basename(record.location.file)}:{line}" + (f"#{on_line}" if on_line > 1 else "")
            yield _read_record(record, name, read_line)
    except OSError as error:
        yield Result(os.fspath(source), "", "error", f"{os.fspath(source)}: {error.strerror}")


def _read_record(record: Record, name: str, read_line: LineReader | None) -> Entry | Result:
    if record.problem:
        return Result(name, "", "error", f"{record.location}: {record.problem}", location=record.location)
    return read_entry(record.value, name, record.location, read_line)


def read_entry(
    value: Any, name: str, location: Location | None = None, read_line: LineReader | None = None
) -> Entry | Result:
    """One claim, as parsed JSON or as a line of text. `name` is its id if it has none."""
    fields = value if isinstance(value, dict) else {}
    exported = fields if "verdict" in fields else None
    name = name if fields.get("id") is None else str(fields["id"])
    try:
        if isinstance(value, str) and read_line is not None:
            claim = read_line(value)
        elif exported and "claim" not in exported:
            raise InputError(f"this result has no claim to read; it said: {exported.get('message')}")
        else:
            claim = claim_from_json(exported["claim"] if exported else value)
    except (InputError, Unsupported) as error:
        message = f"{location}: {error}" if location else str(error)
        op = fields["op"] if isinstance(fields.get("op"), str) else ""
        verdict = "error" if isinstance(error, InputError) else "unknown"
        return Result(name, op, verdict, message, location=location)  # type: ignore[arg-type]
    return Entry(claim if claim.id else replace(claim, id=name), location, exported)
