"""Collects rules and claim files as tests. The rest of verispmd is imported only if there are any."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pytest

_HOLDS_RULES = re.compile(rb"verispmd|register_sharding|SpmdInfo")


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("verispmd_rules", "files to collect rules from", "args", ["rules.py", "*_rules.py"])
    parser.addini(
        "verispmd_claims", "files to collect claims from", "args", ["*.claims.jsonl", "*.claims.json"]
    )
    parser.addini("verispmd_ops", "files or modules that define ops", "args", [])
    parser.addini("verispmd_baseline", "a file of known findings, which then count as xfail")
    parser.addini("verispmd_max_rank", "the highest rank at which rules are proved")
    parser.addini("verispmd_max_mesh_axes", "the most mesh axes on which rules are proved")
    parser.addini("verispmd_strict", "fail a proof whose scope is only sampled", "bool", False)


def pytest_terminal_summary(terminalreporter: Any) -> None:
    """What each proof covers. Complete proofs of claims have no bounds, and are left out unless verbose."""
    reports = [
        report for report in terminalreporter.getreports("passed") if hasattr(report, "user_properties")
    ]
    covered = [(report.nodeid, dict(report.user_properties).get("coverage")) for report in reports]
    hidden = (None,) if terminalreporter.verbosity > 0 else (None, "scope complete")
    if lines := [f"{name}: {text}" for name, text in covered if text not in hidden]:
        terminalreporter.section("verispmd: what the proofs cover")
        terminalreporter.line("\n".join(lines))


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    config, named = parent.config, parent.session.isinitpath(file_path)
    if file_path.suffix in (".py", ".cc"):
        wanted = named or _matches(file_path, config.getini("verispmd_rules"))
        is_test = _matches(file_path, config.getini("python_files"))
        if wanted and not is_test and _HOLDS_RULES.search(file_path.read_bytes()):
            from verispmd.pytest_plugin.items import RuleFile

            return RuleFile.from_parent(parent, path=file_path)
    elif _matches(file_path, config.getini("verispmd_claims")) or (named and _holds_claims(file_path)):
        from verispmd.pytest_plugin.items import ClaimFile

        return ClaimFile.from_parent(parent, path=file_path)
    return None


def _matches(path: Path, patterns: Iterable[str]) -> bool:
    return any(path.match(pattern) for pattern in patterns)


def _holds_claims(path: Path) -> bool:
    """Other plugins collect JSON files too."""
    if path.suffix not in (".json", ".jsonl"):
        return False
    with path.open("rb") as file:
        return b'"mesh"' in file.read(1 << 16).replace(b"\0", b"")
