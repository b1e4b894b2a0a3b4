"""Reads claims from wherever a user puts them: files, stdin, or the command line itself."""

from __future__ import annotations

import itertools
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias

from verispmd.core.claim import Claim
from verispmd.core.errors import InputError, Unsupported
from verispmd.core.result import Result
from verispmd.formats.claim_files import Entry, is_baseline, read_claims, read_entries, read_entry
from verispmd.formats.claim_json import claim_from_json
from verispmd.formats.one_line.pasted import as_typed
from verispmd.formats.records import read_records, records_in

Source: TypeAlias = str | os.PathLike[str] | Mapping[str, Any] | Claim

CLAIM_SUFFIXES = (".jsonl", ".json", ".ndjson")
_SHAPES_TIMEOUT = 60
_RECORDS_LOOKED_AT = 1000


def read_inputs(
    sources: Iterable[Source | Iterable[Source]],
    *,
    op: str | None = None,
    mesh: str | None = None,
    split: str | None = None,
    outputs: bool = True,
) -> Iterator[Entry | Result]:
    """A string is `-`, a file, a folder of claim files, a claim in JSON, or a claim on one line.

    `op`, `mesh` and `split` complete one-line claims. Without `outputs`, a claim need not have any.
    """

    def read(value: Any) -> Claim:
        if not isinstance(value, str):
            return claim_from_json(
                value if outputs or not isinstance(value, dict) else {"outputs": []} | value
            )
        return _read_line(value, op, mesh, split, outputs)

    for number, source in enumerate(_joined(_flattened(sources)), 1):
        name = f"claim {number}"
        if isinstance(source, Claim):
            yield Entry(replace(source, id=source.id or name))
        elif not isinstance(source, str | os.PathLike):
            yield read_entry(dict(source) if isinstance(source, Mapping) else source, name, read=read)
        elif os.path.isdir(source):
            for file in filter(_holds_claims, sorted(Path(source).rglob("*"))):
                yield from read_claims(file, read)
        elif os.fspath(source).endswith(".py"):
            yield Result(
                os.fspath(source),
                "",
                "error",
                "this is Python, which holds no claims; prove its rules instead",
            )
        elif not isinstance(source, str) or _names_a_file(source, outputs):
            yield from read_claims(source, read)
        elif source.lstrip("[ \n").startswith("{"):
            yield from read_entries(records_in(source), read)
        else:
            yield read_entry(source, " ".join(source.split()), read=read)


def _holds_claims(file: Path) -> bool:
    """Of a file in a folder. A baseline may lie among the claims, and so may notes."""
    is_text = file.suffix.lower() == ".txt"
    if not (is_text or file.suffix.lower() in CLAIM_SUFFIXES) or file.is_dir():
        return False
    try:
        first = itertools.islice(read_records(file), _RECORDS_LOOKED_AT if is_text else 1)
        values = [record.value for record in first]
    except OSError:
        return True  # reading it will say why it cannot be read
    if values and is_baseline(values[0]):
        return False
    if is_text and all(isinstance(x, str) and "->" not in as_typed(x) for x in values):
        print(f"verispmd: {str(file)!r} holds no claim, and is passed over", file=sys.stderr)
        return False
    return True


def _read_line(line: str, op: str | None, mesh: str | None, split: str | None, outputs: bool) -> Claim:
    """Choosing shapes runs the op's definition, so with a user's ops it happens in a child."""
    from verispmd.formats.one_line.claims import LineDefaults, claim_from_line
    from verispmd.run.pool import WorkerFailure, map_ordered
    from verispmd.semantics import registry

    def read(text: str) -> Claim | Exception:
        try:
            return claim_from_line(text, LineDefaults(op, mesh, split), outputs)
        except (InputError, Unsupported) as error:
            return error

    (outcome,) = map_ordered(
        read, [line], jobs=1, timeout=_SHAPES_TIMEOUT, trusted=not registry.loaded_targets()
    )
    if isinstance(outcome, WorkerFailure):
        raise Unsupported(f"the process that was choosing its shapes {outcome.message}")
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def _names_a_file(text: str, outputs: bool) -> bool:
    if text == "-" or os.path.exists(text) or text.lower().endswith(CLAIM_SUFFIXES):
        return True
    return not any(mark in text for mark in ">→⇒({[,:") and (outputs or "." in text or "/" in text)


def _flattened(sources: Iterable[Any]) -> Iterator[Source]:
    for source in sources:
        several = isinstance(source, Iterable) and not isinstance(source, str | bytes | Mapping)
        yield from source if several else [source]


def _joined(sources: Iterable[Source]) -> Iterator[Source]:
    """`check mm "S(1), S(0) -> P(sum)"` has one claim in two words."""
    op = None
    for source in sources:
        if op is not None:
            if isinstance(source, str) and _starts_with_layout(source):
                source = f"{op}: {source}"
            else:
                yield op
        op = source if isinstance(source, str) and _could_be_op(source) else None
        if op is None:
            yield source
    if op is not None:
        yield op


def _could_be_op(text: str) -> bool:
    dotted = all(part.isidentifier() for part in text.split("."))
    return dotted and len(text) > 1 and not text.endswith(CLAIM_SUFFIXES) and not os.path.exists(text)


def _starts_with_layout(text: str) -> bool:
    from verispmd.formats.one_line.syntax import names_op

    return not _names_a_file(text, outputs=False) and "{" not in text and not names_op(text)
