"""Tests that go through `verispmd.testing`: those of rules, programs, and claims on a user's own ops."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from verispmd.core.claim import Claim
from verispmd.core.result import ProgramCall, Result, RuleCall
from verispmd.report.emit.source import beside_test, call, constant, identifier, module
from verispmd.semantics import registry

_RULE = '''"""Puts to a sharding rule the call on which it failed, and runs its answer on the real kernel.

Written by verispmd. The test passes for any right answer.
"""'''
_PROGRAM = (
    '''"""Runs parallel code on gloo processes, at the sizes where it failed. Written by verispmd."""'''
)
_CLAIM = '''"""A sharding claim that is wrong, run on the inputs that show it. Written by verispmd."""'''


def rule_test(result: Result, origin: RuleCall, folder: Path) -> str:
    places = [beside_test(str(Path(file).absolute()), folder) for file in origin.sources]
    given = {key: value for key, value in _fields(origin.given).items() if key != "outputs" or value}
    named: dict[str, Any] = {"call": given}
    if result.counterexample:
        named["counterexample"] = result.counterexample.to_json() | {
            "claim": _fields(result.counterexample.claim)
        }
    if places[1:]:
        named["with_files"] = places[1:]
    return _test(
        _RULE, result, "assert_rule_holds", [places[0] if places else origin.name, origin.name], named, folder
    )


def program_test(result: Result, origin: ProgramCall, folder: Path) -> str:
    named: dict[str, Any] = {"sizes": dict(origin.sizes)} if origin.sizes else {}
    named |= {"divisor": origin.divisor} if origin.divisor > 1 else {}
    place = beside_test(str(Path(origin.file).absolute()), folder)
    return _test(_PROGRAM, result, "assert_program_holds", [place, origin.name], named, folder)


def own_op_test(result: Result, folder: Path) -> str:
    found = result.counterexample
    assert found is not None
    named = {"shards": found.to_json()["shards"]}
    return _test(_CLAIM, result, "assert_claim_holds", [_fields(found.claim)], named, folder)


def _fields(claim: Claim) -> dict[str, Any]:
    return replace(claim, id=None, why=None, source=None, expect=None, split="any").to_json()


def finding(result: Result) -> str:
    """Without line numbers, so that the same fault gives the same file after an edit elsewhere."""
    return constant("FINDING", re.sub(r"(\.py):\d+", r"\1", result.message))


def _test(
    docstring: str, result: Result, assertion: str, args: list[Any], named: dict[str, Any], folder: Path
) -> str:
    if ops := [beside_test(target, folder) for target in registry.loaded_targets()]:
        named = named | {"ops": ops}
    return module(
        docstring,
        "from pathlib import Path",
        f"from verispmd.testing import {assertion}",
        f"HERE = Path(__file__).resolve().parent\n{finding(result)}",
        f"def test_{identifier(result.id)}():\n    {call(assertion, args, named, 4)}",
    )
