"""A file of known findings, so that only new ones fail a run."""

from __future__ import annotations

import json
import os
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from verispmd.core.errors import InputError
from verispmd.core.result import Result
from verispmd.run.atomic import write_text
from verispmd.semantics.user_code import is_users_file

VERSION = 1


class Finding(NamedTuple):
    """It holds no sizes and no line numbers, so it outlives edits that leave the fault as it is."""

    op: str
    rule: str  # empty for a claim or an audit
    layouts: str
    cause: str

    def __str__(self) -> str:
        return f"{' '.join(part for part in (self.rule, self.op, self.layouts) if part)} ({self.cause})"


class _Entry(NamedTuple):
    """Where a finding was made, which tells whether a later run has looked there."""

    files: frozenset[str] = frozenset()  # relative to the baseline
    bounds: str = ""
    note: Any = None  # a person's


class Baseline:
    def __init__(self, path: str | os.PathLike[str], *, recording: bool = False, bounds: str = "") -> None:
        """While `recording`, every finding counts as known, and the file need not exist."""
        self._path, self._recording, self._bounds = Path(path), recording, bounds
        self._entries = {} if recording and not self._path.exists() else _read(self._path)
        self._seen: dict[Finding, set[str]] = {}  # with its files
        self._files: set[str] = set()  # that the run has read
        self._claim_files: set[str] = set()
        self._proved: set[tuple[str, ...]] = set()  # rules by op and name, and claims with their layouts too
        self._unproved: set[tuple[str, str]] = set()
        self._undecided: set[tuple[str, str]] = set()
        self._failed = False

    def mark(self, result: Result, command: str) -> Result:
        """The result, with `known` among its details if it is in the baseline. An error never is."""
        subject = (result.op, result.id if command == "prove" else "")
        cause = result.details.get("cause") or result.reason or result.verdict
        finding = Finding(*subject, result.claim.equation if result.claim else "", str(cause))
        files = self._files_of(result)
        self._files |= files
        self._failed |= result.verdict == "error"
        if command == "check":
            self._claim_files |= files
        if result.verdict == "proved":
            self._proved.add(finding[:3] if command == "check" else subject)
        else:
            self._unproved.add(subject)
        if result.verdict == "unknown" and finding not in self._entries:
            self._undecided.add(subject)
        if result.status not in (1, 3) or not (self._recording or finding in self._entries):
            return result
        self._seen.setdefault(finding, set()).update(files)
        return replace(result, details={**result.details, "known": True})

    def _files_of(self, result: Result) -> set[str]:
        file = result.location and os.path.abspath(result.location.file)
        if not file or not os.path.isfile(file) or not is_users_file(file):
            return set()
        return {Path(os.path.relpath(file, self._path.parent)).as_posix()}

    def _unread(self, entry: _Entry) -> set[str]:
        return {file for file in entry.files - self._files if (self._path.parent / file).exists()}

    def _is_mended(self, finding: Finding, entry: _Entry) -> bool:
        subject = finding[:2]
        if finding in self._seen or self._unread(entry) or entry.bounds != self._bounds:
            return False
        if subject in self._proved:
            return subject not in self._unproved  # or another fault may hide this one
        is_gone = bool(entry.files & self._claim_files)  # its claim was rewritten or removed
        return (finding[:3] in self._proved or is_gone) and subject not in self._undecided

    @property
    def mended(self) -> list[Finding]:
        """Findings whose own case was checked, and passed. A run with an error mends none."""
        return [
            old for old, entry in self._entries.items() if not self._failed and self._is_mended(old, entry)
        ]

    def save(self) -> int:
        """Drops only what is mended. Returns how many findings there now are."""
        mended = set(self.mended)
        entries = {finding: entry for finding, entry in self._entries.items() if finding not in mended}
        for finding, files in self._seen.items():
            old = entries.get(finding, _Entry())
            entries[finding] = _Entry(frozenset(files | self._unread(old)), self._bounds, old.note)
        rows = (
            f._asdict() | entries[f]._asdict() | {"files": sorted(entries[f].files)} for f in sorted(entries)
        )
        lines = [json.dumps({k: v for k, v in row.items() if v}, ensure_ascii=False) for row in rows]
        listed = ",".join(f"\n    {line}" for line in lines)
        write_text(self._path, f'{{\n  "version": {VERSION},\n  "findings": [{listed}\n  ]\n}}\n')
        return len(entries)


def _read(path: Path) -> dict[Finding, _Entry]:
    try:
        content = json.loads(path.read_bytes())
    except FileNotFoundError:
        raise InputError(f"{path}: there is no such baseline; --update-baseline creates it") from None
    except json.JSONDecodeError as error:
        raise InputError(f"{path}:{error.lineno}: invalid JSON: {error.msg}") from None
    except (ValueError, RecursionError):
        raise InputError(f"{path}: this is not a baseline") from None
    if not isinstance(content, dict) or not isinstance(content.get("findings"), list):
        raise InputError(f"{path}: this is not a baseline, which has a version and a list of findings")
    if content.get("version") != VERSION:
        raise InputError(f"{path}: the baseline has version {content.get('version')}, and we read {VERSION}")
    entries = {}
    for number, entry in enumerate(content["findings"], 1):
        fields = [entry.get(name, "") for name in Finding._fields] if isinstance(entry, dict) else [None]
        if not all(isinstance(field, str) for field in fields) or not fields[-1]:
            raise InputError(f"{path}: finding {number} needs an op, layouts and a cause, as strings")
        if not isinstance(files := entry.get("files", []), list):
            raise InputError(f"{path}: the files of finding {number} must be a list")
        where = frozenset(map(str, files)), str(entry.get("bounds", ""))
        entries[Finding(*map(str, fields))] = _Entry(*where, entry.get("note"))
    return entries
