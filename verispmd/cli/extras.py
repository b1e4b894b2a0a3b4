"""What the reporting flags add to a run. Each imports its code only if it is given."""

from __future__ import annotations

import argparse
import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from verispmd.core.errors import InputError
from verispmd.core.result import Result
from verispmd.report.summary import Summary
from verispmd.run.atomic import write_text

if TYPE_CHECKING:
    from verispmd.report.baseline import Baseline


class Extras:
    def __init__(self, args: argparse.Namespace) -> None:
        self._flags: dict[str, Any] = vars(args)
        self._refuted: list[Result] = []
        self._decided: list[Result] = []
        self._baseline: Baseline | None = None
        self._check_destinations()
        recording = bool(self._flags.get("update_baseline"))
        if path := self._flags.get("baseline"):
            from verispmd.report import baseline

            self._baseline = baseline.Baseline(path, recording=recording)
        elif recording:
            raise InputError("--update-baseline needs --baseline FILE")

    def _check_destinations(self) -> None:
        """Now, rather than after a long run."""
        for flag, is_folder in (("html", False), ("markdown", False), ("proofs", True), ("emit_tests", True)):
            path = self._flags.get(flag)
            if path and os.path.exists(path) and os.path.isdir(path) != is_folder:
                wanted = "a folder" if is_folder else "a file"
                raise InputError(f"--{flag.replace('_', '-')} needs {wanted}, which {path} is not")

    def complete(self, result: Result) -> Result:
        """The result as it is to be shown."""
        if self._flags.get("explain"):
            from verispmd.report.derivation import with_derivation

            result = with_derivation(result)
        if self._baseline:
            result = self._baseline.mark(result, is_rule=self._flags.get("command") == "prove")
        if self._flags.get("emit_tests") and result.verdict == "refuted":
            self._refuted.append(result)
        if self._flags.get("proofs") and (result.proof or result.verdict == "refuted"):
            self._decided.append(result)
        return result

    def annotation_lines(self, result: Result, status: int) -> Iterable[str]:
        if not self._flags.get("github"):
            return ()
        from verispmd.report.github import annotation_lines

        return annotation_lines(result, status)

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
