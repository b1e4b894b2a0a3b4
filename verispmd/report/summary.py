"""What is remembered of a run for its closing lines and its reports. Its size is bounded."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, replace

from verispmd.core.result import Result, exit_status

MAX_KEPT = 500


@dataclass
class Summary:
    verdicts: Counter[str] = field(default_factory=Counter)
    statuses: Counter[int] = field(default_factory=Counter)
    remarks: Counter[str] = field(default_factory=Counter)
    failed: list[Result] = field(default_factory=list)
    tolerated: list[Result] = field(default_factory=list)  # not proved, but expected or known
    proved: list[Result] = field(default_factory=list)
    warnings: list[tuple[str, str]] = field(default_factory=list)  # each with the id of its result
    advice: list[tuple[str, str]] = field(default_factory=list)
    mended: list[str] = field(default_factory=list)
    interrupted: bool = False

    def add(self, result: Result, status: int) -> None:
        self.verdicts[result.verdict] += 1
        self.statuses[status] += 1
        if result.details.get("known"):
            self.remarks["known"] += 1
        elif result.expect and result.verdict in ("proved", "refuted"):
            self.remarks["against expect" if result.status else "as expected"] += 1
        if result.scope == "sampled":
            self.remarks["sampled"] += 1
        group = self.failed if status else self.proved if result.verdict == "proved" else self.tolerated
        if len(group) < MAX_KEPT:
            group.append(replace(result, proof=None))
        self.warnings += [(result.id, text) for text in result.warnings]
        self.advice += [(result.id, text) for text in result.advice]

    @property
    def total(self) -> int:
        return self.verdicts.total()

    @property
    def status(self) -> int:
        return exit_status(self.statuses)

    @property
    def left_out(self) -> int:
        return self.total - len(self.failed) - len(self.tolerated) - len(self.proved)

    @property
    def outcome(self) -> str:
        if self.interrupted:
            return "interrupted"
        return {0: "passed", 1: "failed", 2: "failed", 3: "undecided"}[self.status]

    @property
    def count(self) -> str:
        errors = self.verdicts["error"]
        parts = [f"{self.verdicts[verdict]} {verdict}" for verdict in ("proved", "refuted", "unknown")]
        parts += [f"{errors} error{'s' * (errors > 1)}"] if errors else []
        remarks = ", ".join(f"{number} {remark}" for remark, number in sorted(self.remarks.items()))
        return ", ".join(parts) + (f" ({remarks})" if remarks else "")

    @property
    def asides(self) -> dict[str, list[str]]:
        """What is worth reading and fails no run, by heading."""
        sections = {
            "Warnings": [f"{name}: {text}" for name, text in self.warnings],
            "Advice": [f"{name}: {text}" for name, text in self.advice],
            "Mended, and still in the baseline": self.mended,
        }
        return {heading: lines for heading, lines in sections.items() if lines}
