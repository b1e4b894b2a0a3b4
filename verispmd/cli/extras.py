"""What the reporting flags add to a run. The slow imports wait until a flag needs them."""

from __future__ import annotations

import argparse
import dataclasses
import os
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from verispmd.calls.bounds import Bounds
from verispmd.core.errors import InputError
from verispmd.core.result import Result
from verispmd.report.github import Annotations
from verispmd.report.summary import Summary
from verispmd.run.atomic import refuse_foreign, write_text

if TYPE_CHECKING:
    from verispmd.report.baseline import Baseline


_REPORT_STARTS = {
    "markdown": re.compile(rb"## verispmd: "),
    "html": re.compile(rb"<!DOCTYPE html>\s*<html.{0,500}<title>verispmd: "),
}


class Extras:
    def __init__(self, args: argparse.Namespace) -> None:
        self._flags: dict[str, Any] = vars(args)
        self._refuted: list[Result] = []
        self._decided: list[Result] = []
        self._baseline: Baseline | None = None
        self._annotations = Annotations() if self._flags.get("github") else None
        self._check_destinations()
        recording = bool(self._flags.get("update_baseline"))
        if path := self._flags.get("baseline"):
            from verispmd.report import baseline

            self._baseline = baseline.Baseline(path, recording=recording, bounds=self._bounds())
        elif recording:
            raise InputError("--update-baseline needs --baseline FILE")

    def _bounds(self) -> str:
        """The flags that change which calls a rule is asked."""
        usual = dataclasses.asdict(Bounds()) | {"call": [], "seed": 0}
        given = {flag: self._flags.get(flag, default) for flag, default in usual.items()}
        return ", ".join(f"{flag}={value}" for flag, value in given.items() if value != usual[flag])

    def _check_destinations(self) -> None:
        """Now, rather than after a long run."""
        for flag, is_folder in (("html", False), ("markdown", False), ("proofs", True), ("emit_tests", True)):
            path = self._flags.get(flag)
            if path and os.path.exists(path) and os.path.isdir(path) != is_folder:
                wanted = "a folder" if is_folder else "a file"
                raise InputError(f"--{flag.replace('_', '-')} needs {wanted}, which {path} is not")
        files = {flag: path for flag in ("markdown", "html", "baseline") if (path := self._flags.get(flag))}
        if len(set(map(os.path.realpath, files.values()))) < len(files):
            raise InputError(f"{' and '.join(f'--{flag}' for flag in files)} need a file each")
        for flag in files.keys() & _REPORT_STARTS:
            refuse_foreign(files[flag], _REPORT_STARTS[flag].match, "a report")

    def complete(self, result: Result) -> Result:
        """The result as it is to be shown."""
        if self._flags.get("explain"):
            from verispmd.report.derivation import with_derivation

            result = with_derivation(result)
        if self._baseline:
            result = self._baseline.mark(result, self._flags.get("command", "check"))
        if self._flags.get("emit_tests") and result.verdict == "refuted":
            self._refuted.append(result)
        if self._flags.get("proofs") and (result.proof or result.verdict == "refuted"):
            self._decided.append(result)
        return result

    def annotation_lines(self, result: Result, status: int) -> Iterable[str]:
        return self._annotations.lines(result, status) if self._annotations else ()

    def closing_annotations(self) -> Iterable[str]:
        return self._annotations.closing_lines() if self._annotations else ()

    def finish(self, summary: Summary) -> list[str]:
        """Writes the files, and returns a line about each. Only a whole run can change the baseline."""
        written = []
        if self._baseline and not summary.interrupted:
            if self._flags.get("update_baseline"):
                written.append(f"known findings in {self._flags['baseline']}: {self._baseline.save()}")
            else:
                summary.mended = [str(finding) for finding in self._baseline.mended]
        if folder := self._flags.get("emit_tests"):
            from verispmd.report.emit import write_tests

            written += [f"wrote {path}" for path in write_tests(self._refuted, folder)] or [
                "no test to write"
            ]
        if folder := self._flags.get("proofs"):
            from verispmd.stored_proofs import write_proofs

            written.append(f"proofs in {folder}: {write_proofs(folder, self._decided)}")
        return written + self._write_reports(summary)

    def _write_reports(self, summary: Summary) -> list[str]:
        page = self._flags.get("github") and os.environ.get("GITHUB_STEP_SUMMARY")
        if page or self._flags.get("markdown"):
            from verispmd.report.markdown import markdown_summary

            text = markdown_summary(summary)
            if path := self._flags.get("markdown"):
                write_text(path, text)
            if page:
                with open(page, "a", encoding="utf-8") as file:
                    file.write(text)
        if path := self._flags.get("html"):
            from verispmd.report.html import html_report

            write_text(path, html_report(summary))
        return [f"wrote {path}" for flag in ("markdown", "html") if (path := self._flags.get(flag))]
