"""The order of an audit's report, and its closing table."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from verispmd.core.result import FINDING_KINDS, Result

STANDINGS = ("proved", "refuted", "unknown", "not reached")
_SECTIONS = (*dict.fromkeys(FINDING_KINDS.values()), "proved", "unknown", "not reached")
_SHOWN_BOUNDS = ("calls", "one_axis", "two_axis")
_MAX_NAMED = 6
FIRST_IN_REPORT = (0, False)


def standing(result: Result) -> str:
    return result.verdict if result.details.get("reached", True) else "not reached"


def section(result: Result) -> str:
    return FINDING_KINDS[result.reason] if result.reason else standing(result)


def rank_in_report(result: Result) -> tuple[int, bool]:
    """Findings with a caveat stand apart, after the others of their kind."""
    return _SECTIONS.index(section(result)), "caveat" in result.details


def closing_table(results: Sequence[Result]) -> str:
    rules = Counter({result.details["rule"]: standing(result) for result in results}.values())
    findings = Counter(section(result) for result in results)
    rows = [
        ("Rules", rules.total()),
        *((f"  {name}", rules[name]) for name in STANDINGS),
        ("Findings", sum(result.verdict == "refuted" for result in results)),
        *((f"  {kind}", findings[kind]) for kind in dict.fromkeys(FINDING_KINDS.values())),
        ("Rules that reshard needlessly", sum(bool(result.advice) for result in results)),
    ]
    width = max(len(label) for label, _ in rows)
    return "\n".join(f"{label:<{width}} {count:>6}" for label, count in rows)


class TextReport:
    """Findings in full, a line for each other rule, and the rules that were not reached by reason."""

    def __init__(self) -> None:
        self._results: list[Result] = []

    def abridged(self, results: Iterable[Result]) -> Iterator[Result]:
        """With the number of calls in place of their list, which `--json` has."""
        for result in results:
            self._results.append(result)
            if result.bounds and "calls" in result.bounds:
                shown = {name: result.bounds[name] for name in _SHOWN_BOUNDS}
                yield replace(result, bounds=shown | {"calls": len(result.bounds["calls"])})
            else:
                yield result

    def render(self, result: Result) -> str | None:
        if result.verdict == "refuted":
            return None
        return (
            "" if standing(result) == "not reached" else f"{result.verdict:<8}{result.id}: {result.message}"
        )

    def closing(self) -> str:
        missed: dict[str, list[str]] = {}
        for result in self._results:
            if standing(result) == "not reached":
                missed.setdefault(result.message, []).append(result.id)
        lines = [f"{why}: {_some(names)}" for why, names in missed.items()]
        return "\n".join([*lines, "", closing_table(self._results)])


def _some(names: Sequence[str]) -> str:
    more = len(names) - _MAX_NAMED
    return ", ".join(names[:_MAX_NAMED]) + f" and {more} more" * (more > 0)
