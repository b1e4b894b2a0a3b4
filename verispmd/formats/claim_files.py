"""Reads the claims in a file. One that cannot be read becomes an `error`, and the rest still follow."""

from __future__ import annotations

import itertools
import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from verispmd.core.claim import Claim
from verispmd.core.errors import InputError, Unsupported
from verispmd.core.result import Location, Result
from verispmd.formats.claim_json import claim_from_json
from verispmd.formats.records import Record, read_records

ClaimReader = Callable[[Any], Claim]


class Entry(NamedTuple):
    """A claim, which always has an `id`, and where it stands."""

    claim: Claim
    location: Location | None = None
    exported: dict[str, Any] | None = None  # the whole line, if it was a result printed by --json


def read_claims(
    source: str | os.PathLike[str], read: ClaimReader = claim_from_json
) -> Iterator[Entry | Result]:
    """`-` is stdin. `read` gets each JSON object, and each line that is not JSON."""
    try:
        yield from read_entries(read_records(source), read)
    except OSError as error:
        yield Result(os.fspath(source), "", "error", f"{os.fspath(source)}: {error.strerror}")


def read_entries(records: Iterable[Record], read: ClaimReader) -> Iterator[Entry | Result]:
    for location, on_line in itertools.groupby(records, key=lambda record: record.location):
        for count, record in enumerate(on_line, 1):
            name = f"{os.path.basename(location.file)}:{location.line}" + (f"#{count}" if count > 1 else "")
            if record.problem:
                yield Result(name, "", "error", f"{location}: {record.problem}", location=location)
            else:
                yield read_entry(record.value, name, location, read)


def is_baseline(value: Any) -> bool:
    return isinstance(value, dict) and "findings" in value


def read_entry(
    value: Any, name: str, location: Location | None = None, read: ClaimReader = claim_from_json
) -> Entry | Result:
    """One claim, as parsed JSON or as a line of text. `name` is its id if it has none."""
    fields = value if isinstance(value, dict) else {}
    exported = fields if "verdict" in fields else None
    name = name if fields.get("id") is None else str(fields["id"])
    try:
        if is_baseline(value):
            raise InputError("this is a baseline, which holds no claims; give it to --baseline")
        if exported and "claim" not in exported:
            raise InputError(f"this result has no claim to read; it said: {exported.get('message')}")
        claim = read(exported["claim"] if exported else value)
    except (InputError, Unsupported) as error:
        message = f"{location}: {error}" if location else str(error)
        op = fields["op"] if isinstance(fields.get("op"), str) else ""
        verdict = "error" if isinstance(error, InputError) else "unknown"
        return Result(name, op, verdict, message, location=location)  # type: ignore[arg-type]
    return Entry(claim if claim.id else replace(claim, id=name), location, exported)
