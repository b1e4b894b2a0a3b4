"""What gpu-check prints: a line for each claim, and much more for a disagreement with the solver."""

from __future__ import annotations

import contextlib
import sys
from collections import Counter
from collections.abc import Generator, Mapping
from dataclasses import replace
from typing import Any

from verispmd.core.result import Result
from verispmd.report.spans import block, indented, plain, printable
from verispmd.report.text import result_lines

_MAX_NAMED = 10
_BANNER = "!" * 78
_HAZARDS = {"loses-accuracy": "valid, but losing accuracy", "overflows": "valid, but overflowing"}


class Tally:
    def __init__(self, alarms_to_stderr: bool) -> None:
        """With `--json` no text is printed, so what must not be missed goes to stderr."""
        self._alarms_to_stderr = alarms_to_stderr
        self._observed: Counter[str] = Counter()
        self._hazards: Counter[str] = Counter()
        self._disagreeing: list[str] = []
        self._undecided = self._errors = 0
        self._failure = self._environment = ""

    def counting(self, results: Generator[Result]) -> Generator[Result]:
        with contextlib.closing(results):
            for result in results:
                self._add(result)
                yield result

    def _add(self, result: Result) -> None:
        details = result.details
        self._environment = _environment(details)
        self._observed[details["observed"]] += 1
        self._hazards.update(filter(None, [details.get("hazard")]))
        self._undecided += result.verdict == "unknown"
        self._errors += result.verdict == "error"
        alarm = ""
        if details.get("agrees") is False:
            self._disagreeing.append(result.id)
            alarm = f"DISAGREEMENT on {result.id}: {_contradiction(result)}"
        elif details.get("failed") and not self._failure:
            alarm = self._failure = f"{result.id}: {details['observation']}"
        if alarm and self._alarms_to_stderr:
            print(f"verispmd: {printable(alarm)}", file=sys.stderr)

    def text(self, result: Result) -> str:
        details = result.details
        notes = [f"note: {note}" for note in details.get("notes", ())]
        if details.get("agrees") is False:
            heading = block(f"{_BANNER}\nDISAGREEMENT on {result.id}\n{_contradiction(result)}")
            body = indented(result_lines(replace(result, details={})) + block("\n".join(notes)))
            return plain([*heading, *body, *block(_BANNER)])
        if result.verdict == "error":
            return plain(result_lines(replace(result, details={})))
        observation = details["observation"]
        if details.get("hazard"):
            observation = f"valid, but {observation}"
        lines = block(f"{details['observed']:<9}{result.verdict:<8}{result.id}: {observation}")
        return plain(lines + indented([line for note in notes for line in block(note)], 17))

    @property
    def ran_any(self) -> bool:
        return bool(self._observed["match"] + self._observed["mismatch"])

    def closing(self) -> str:
        counts = [f"{self._observed[name]} {name}" for name in ("match", "mismatch", "skipped")]
        remarks = [f"{count} {_HAZARDS[hazard]}" for hazard, count in sorted(self._hazards.items())]
        remarks += [f"{self._undecided} without a verdict"] * bool(self._undecided)
        remarks += [f"{self._errors} in error"] * bool(self._errors)
        lines = [self._environment, ", ".join(counts) + f" ({'; '.join(remarks)})" * bool(remarks)]
        if self._failure:
            lines.append(f"FAILED at {self._failure}")
        if self._disagreeing:
            more = ", ..." * (len(self._disagreeing) > _MAX_NAMED)
            names = ", ".join(self._disagreeing[:_MAX_NAMED]) + more
            lines.append(f"DISAGREEMENT with the solver on {len(self._disagreeing)}: {names}")
        elif self.ran_any:
            lines.append("no observation disagrees with its verdict")
        else:
            lines.append("nothing was run")
        return "\n".join(filter(None, lines))


def _contradiction(result: Result) -> str:
    return f"it is {result.verdict}, but on the real kernel {result.details['observation']}"


def _environment(details: Mapping[str, Any]) -> str:
    mesh = (
        f"{details['processes']} {details['backend']} processes" if "backend" in details else "a virtual mesh"
    )
    versions = ", ".join(f"{name} {version}" for name, version in details["versions"].items())
    device = f"{details['device']} ({details['hardware']})"
    return f"on {device}, {mesh}, {details['dtype']}, seed {details['seed']}; {versions}"
