"""One test for each rule and each claim."""

from __future__ import annotations

import contextlib
import functools
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest

from verispmd.checking import check_entries
from verispmd.core.errors import InputError
from verispmd.core.result import Location, Result, status_of
from verispmd.formats.claim_files import Entry
from verispmd.report.baseline import Baseline
from verispmd.report.spans import plain, printable
from verispmd.report.text import coverage, result_lines
from verispmd.run.inputs import read_inputs
from verispmd.semantics.registry import load_ops


class VerdictItem(pytest.Item):
    """Passes where the command line would exit 0, so `unknown` fails."""

    def __init__(
        self, *, decide: Callable[[], Result], place: Location | None, baseline: Baseline | None, **more: Any
    ) -> None:
        super().__init__(**more)
        self._decide, self._place, self._baseline = decide, place, baseline
        self.extra_keyword_matches.add("verispmd")

    def runtest(self) -> None:
        result = self._decide()
        if self._baseline:
            result = self._baseline.mark(result, "prove" if isinstance(self.parent, RuleFile) else "check")
        self.user_properties.append(("verdict", result.verdict))
        if result.scope:
            self.user_properties += [("scope", result.scope), ("coverage", printable(coverage(result)))]
        for text in result.warnings:
            self.warn(UserWarning(text))
        if result.details.get("known"):
            pytest.xfail(f"known: {result.message}")
        if status_of(result, self.config.getini("verispmd_strict")):
            pytest.fail(plain(result_lines(result)), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self._place.line - 1 if self._place else 0, self.name


Check = tuple[str, str, Location | None, Callable[[], Result]]  # its name, op, place and work


class _VerdictFile(pytest.File):
    def cases(self) -> Iterator[Check]:
        raise NotImplementedError

    def collect(self) -> Iterator[VerdictItem]:
        seen: Counter[str] = Counter()
        with self._plain_errors():
            for target in self.config.getini("verispmd_ops"):
                beside = self._root / target
                load_ops(beside if beside.is_file() else target)
            known = self.config.getini("verispmd_baseline")
            baseline = Baseline(self._root / known) if known else None
            for name, op, place, decide in self.cases():
                seen[name] += 1
                unique = printable(name) + (f"#{seen[name]}" if seen[name] > 1 else "")
                item = VerdictItem.from_parent(
                    self, name=unique, decide=decide, place=place, baseline=baseline
                )
                item.extra_keyword_matches.add(op)
                yield item

    @property
    def _root(self) -> Path:
        return self.config.inipath.parent if self.config.inipath else self.config.rootpath

    @contextlib.contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise self.CollectError(str(error)) from None


class ClaimFile(_VerdictFile):
    def cases(self) -> Iterator[Check]:
        for entry in read_inputs([self.path]):
            about = entry if isinstance(entry, Result) else entry.claim
            yield str(about.id), about.op, entry.location, functools.partial(_check, entry)


def _check(entry: Entry | Result) -> Result:
    (result,) = check_entries([entry], jobs=1)
    return result


class RuleFile(_VerdictFile):
    def cases(self) -> Iterator[Check]:
        from verispmd.calls.bounds import Bounds
        from verispmd.frameworks.loading import load_targets
        from verispmd.frameworks.rule_files import NoRule
        from verispmd.proving import prove_targets
        from verispmd.verify.engine import Target
        from verispmd.verify.examination import Options

        settings = {name: self.config.getini(f"verispmd_{name}") for name in ("max_rank", "max_mesh_axes")}
        if not all(text.isdecimal() for text in settings.values() if text):
            raise InputError("verispmd_max_rank and verispmd_max_mesh_axes must be whole numbers")
        limits: dict[str, Any] = {name: int(text) for name, text in settings.items() if text}
        options = Options(Bounds(**limits), jobs=None)

        def proved(target: Target) -> Result:
            (result,) = prove_targets([target], options)
            return result

        with contextlib.suppress(NoRule):
            for target in load_targets([self.path]):
                subject = target.subject
                yield subject.function, subject.op, subject.location, functools.partial(proved, target)
