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

VERSION = 1


class Finding(NamedTuple):
    """It holds no sizes and no line numbers, so it outlives edits that leave the fault as it is."""

    op: str
    rule: str  # empty for a claim or an audit
    layouts: str
    cause: str

    def __str__(self) -> str:
        return f"{' '.join(part for part in (self.rule, self.op, self.layouts) if part)} ({self.cause})"


class Baseline:
    def __init__(self, path: str | os.PathLike[str], *, recording: bool = False) -> None:
        """While `recording`, every finding counts as known, and the file need not exist."""
        self._path, self._recording = Path(path), recording
        self._notes = {} if recording and not self._path.exists() else _read(self._path)
        self._seen: set[Finding] = set()
        self._decided: dict[tuple[str, str], bool] = {}  # for each op and rule that the run met

    def mark(self, result: Result, *, is_rule: bool) -> Result:
        """The result, with `known` among its details if it is in the baseline. An error never is."""
        subject = (result.op, result.id if is_rule else "")
        cause = result.details.get("cause") or result.reason or result.verdict
        finding = Finding(*subject, result.claim.equation if result.claim else "", str(cause))
        known = result.status in (1, 3) and (self._recording or finding in self._notes)
        open_question = result.verdict in ("unknown", "error") and finding not in self._notes
        self._decided[subject] = self._decided.get(subject, True) and not open_question
        if not known:
            return result
        self._seen.add(finding)
        return replace(result, details={**result.details, "known": True})

    @property
    def mended(self) -> list[Finding]:
        """Findings that did not recur, although their op and rule were checked."""
        return [old for old in self._notes if old not in self._seen and self._decided.get(old[:2])]

    def save(self) -> int:
        """Keeps the findings on ops and rules that this run did not check. Returns how many there now are."""
        findings = sorted((self._notes.keys() - set(self.mended)) | self._seen)
        entries = [{**finding._asdict(), "note": self._notes.get(finding)} for finding in findings]
        lines = [json.dumps({k: v for k, v in entry.items() if v}, ensure_ascii=False) for entry in entries]
        listed = ",".join(f"\n    {line}" for line in lines)
        write_text(self._path, f'{{\n  "version": {VERSION},\n  "findings": [{listed}\n  ]\n}}\n')
        return len(findings)


def _read(path: Path) -> dict[Finding, Any]:
    """Each finding, with the note that a person may have added."""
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
    notes = {}
    for number, entry in enumerate(content["findings"], 1):
        fields = [entry.get(name, "") for name in Finding._fields] if isinstance(entry, dict) else [None]
        if not all(isinstance(field, str) for field in fields) or not fields[-1]:
            raise InputError(f"{path}: finding {number} needs an op, layouts and a cause, as strings")
        notes[Finding(*map(str, fields))] = entry.get("note")
    return notes
