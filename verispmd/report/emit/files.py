"""Chooses the test for each fault, and writes it without touching any file that is there."""

from __future__ import annotations

import itertools
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from verispmd.core.claim import TensorArg
from verispmd.core.result import ProgramCall, Reproduction, Result, RuleCall
from verispmd.report.emit.claim_tests import claim_tests
from verispmd.report.emit.paddle_unit_tests import unit_test
from verispmd.report.emit.rule_tests import program_test, rule_test
from verispmd.report.emit.source import beside_test, identifier, literal
from verispmd.run.atomic import write_text

# These tests are of the rule in Paddle's registry, so their names keep pytest from collecting them here.
FOR_PADDLE = "for_paddle"


def write_tests(results: Iterable[Result], directory: str | os.PathLike[str]) -> list[Path]:
    """Writes a file for each distinct fault among the refuted results, and returns their paths."""
    folder = Path(directory)
    faults: dict[Any, Result] = {}
    for result in results:
        if result.verdict == "refuted":
            faults.setdefault(_fault(result), result)
    paths = [_write_new(folder, f"test_{name}", text) for name, text in _tests(list(faults.values()), folder)]
    for result in faults.values():
        if result.op.startswith("paddle.") and (text := unit_test(result)):
            paths.append(_write_new(folder / FOR_PADDLE, f"{identifier(result.id)}_rule", text))
    return list(dict.fromkeys(paths))


def _fault(result: Result) -> Any:
    """Claims that differ only in their sizes, ids or spelling of layouts show one fault."""
    if isinstance(result.origin, RuleCall):
        return result.id, result.location, result.origin
    if result.origin or result.counterexample is None:
        return result.origin or result.id
    claim = result.counterexample.claim
    axes = len(claim.mesh)
    arguments = [
        (x.dtype, x.layout.resolve(len(x.shape), axes)) if isinstance(x, TensorArg) else repr(x)
        for x in claim.values
    ]
    names = tuple(name for name, _ in claim.kwargs)
    return claim.op, *arguments, names, claim.outputs, claim.localize, result.reason


def _tests(faults: list[Result], folder: Path) -> Iterator[tuple[str, str]]:
    """A claim without a counterexample, such as an ill-formed one, has nothing that a kernel could run."""
    claims = [result for result in faults if result.origin is None and result.counterexample]
    for_claims = iter(claim_tests(claims, folder))
    for result in faults:
        if isinstance(result.origin, RuleCall):
            yield identifier(result.id), rule_test(result, result.origin, folder)
        elif isinstance(result.origin, ProgramCall):
            yield identifier(result.id), program_test(result, result.origin, folder)
        elif isinstance(result.origin, Reproduction):
            source, file = result.origin
            place = file and literal(beside_test(os.path.abspath(file), folder))
            yield identifier(result.id), source.replace("RULE_FILE", place, 1) if place else source
        elif result.counterexample:
            yield identifier(result.id), next(for_claims)


def _write_new(folder: Path, stem: str, text: str) -> Path:
    """An older test of the same name may guard an older fault, or hold the user's edits, so it stays."""
    for number in itertools.count(1):
        path = folder / (f"{stem}.py" if number == 1 else f"{stem}_{number}.py")
        if not os.path.lexists(path):
            write_text(path, text)
            break
        if path.is_file() and path.read_bytes() == text.encode("utf-8", "backslashreplace"):
            break
    return path
