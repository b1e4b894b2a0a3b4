"""The assertions that generated tests use. They suit tests that you write yourself too."""

from __future__ import annotations

import importlib.util
import os
import unittest
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from verispmd.core.claim import Claim
from verispmd.core.claim_json import claim_from_json
from verispmd.core.errors import IllFormed, InputError
from verispmd.core.result import Counterexample
from verispmd.gpu_check.instances import meets_claimed_split
from verispmd.gpu_check.observation import Observation, Observed
from verispmd.report.claim_text import claim_line
from verispmd.report.counterexample_text import counterexample_lines
from verispmd.report.spans import plain
from verispmd.rules.loading import load_rules
from verispmd.rules.rule import Rule
from verispmd.rules.verification.asking import check_layouts, claims_made, layouts_of, output_tensors
from verispmd.rules.verification.walking import SECONDS_PER_CALL
from verispmd.run.pool import WorkerFailure, map_ordered
from verispmd.semantics.call import bind_claim
from verispmd.semantics.registry import load_ops

__all__ = ["assert_claim_holds", "assert_rule_holds"]

_ROUNDS = 4

Path = str | os.PathLike[str]


def assert_claim_holds(claim: Mapping[str, Any], *, shards: Any = None, ops: Iterable[Path] = ()) -> None:
    """Runs a claim without symbols on its op's kernel: on `shards` if given, and on drawn inputs.

    `ops` are the files or modules that define your own ops.
    """
    __tracebackhide__ = True
    for target in ops:
        load_ops(target)
    _assert_holds(claim_from_json(dict(claim)), shards)


def assert_rule_holds(
    file: Path,
    name: str,
    call: Mapping[str, Any],
    *,
    counterexample: Mapping[str, Any] | None = None,
    ops: Iterable[Path] = (),
) -> None:
    """Puts one call to a rule, and runs whatever it answers on the op's kernel.

    `call` is a claim without symbols, in the layouts that the rule is given. It has `outputs` only for a
    reverse rule. The shards of `counterexample` are run too, as long as the rule answers with its layouts.
    """
    __tracebackhide__ = True
    for target in ops:
        load_ops(target)
    rules = load_rules([file])
    given = bind_claim(claim_from_json({"outputs": [], **call})).claim
    named = [rule for rule in rules if rule.name == name and _is_for(rule, given)]
    if not named:
        raise InputError(f"{os.fspath(file)} has no rule {name!r} for {given.op}")
    failed = counterexample and claim_from_json(counterexample["claim"])
    for claim in (claim for rule in named for claim in _answers(rule, given)):
        again = counterexample and failed and _meaning(failed) == _meaning(claim)
        _assert_holds(claim, counterexample["shards"] if counterexample and again else None)


def _is_for(rule: Rule, given: Claim) -> bool:
    return f"{given.op}.".startswith(f"{rule.op}.") and (
        rule.accepted is not None or rule.reverse == bool(given.outputs)
    )


def _meaning(claim: Claim) -> Any:
    return [(x.shape, x.layout.resolve(len(x.shape), len(claim.mesh))) for x in claim.inputs], claim.mesh


def _answers(rule: Rule, given: Claim) -> list[Claim]:
    """A rule says nothing of shards that its `split` rules out."""
    __tracebackhide__ = True
    outputs = output_tensors(given)

    def meets_split(claim: Claim) -> bool:
        tensors = [(x.shape, x.layout) for x in claim.inputs]
        tensors += [
            (y.shape, layout) for y, layout in zip(outputs, claim.outputs, strict=False) if y and layout
        ]
        return meets_claimed_split(replace(claim, split=rule.split), tensors)

    if not meets_split(given):
        return []
    # A rule that loops or exits must not take the test run with it, so a child asks it first.
    (outcome,) = map_ordered(lambda _: len(claims_made(rule, given, outputs)), [0], timeout=SECONDS_PER_CALL)
    if isinstance(outcome, WorkerFailure) and outcome.kind != "raised":
        raise AssertionError(f"the rule {outcome.message} when given {claim_line(given)}")
    try:
        claims = claims_made(rule, given, outputs)
        for claim in claims:
            check_layouts(layouts_of(claim), claim, outputs, len(claim.mesh))
    except IllFormed as error:
        raise AssertionError(f"given {claim_line(given)}, {error}") from None
    return list(filter(meets_split, claims))


def _assert_holds(claim: Claim, shards: Any) -> None:
    __tracebackhide__ = True
    seen = _on_kernel(claim, shards)
    if seen.observed == "skipped":
        seen = _by_definition(claim, seen.message)
    if seen.observed == "mismatch":
        drawing = plain(counterexample_lines(seen.counterexample)) if seen.counterexample else ""
        raise AssertionError(f"{claim_line(claim)} is wrong: {seen.message}\n\n{drawing}".rstrip())


def _on_kernel(claim: Claim, shards: Any) -> Observation:
    if importlib.util.find_spec("torch") is None:
        return Observation("skipped", "torch is not installed")
    from verispmd.gpu_check.observe import observe, replay

    if shards is not None and (seen := replay(Counterexample(claim, shards))).observed == "mismatch":
        return seen
    return observe(claim, rounds=_ROUNDS)


def _by_definition(claim: Claim, why: str) -> Observation:
    """Where no kernel can be run, the op's definition has the last word."""
    from verispmd import solver

    result = solver.decide(claim, conditions=False)
    if result.verdict not in ("proved", "refuted"):
        raise unittest.SkipTest(f"{why}, and {result.message}")
    observed: Observed = "match" if result.verdict == "proved" else "mismatch"
    message = f"{result.message} (by the op's definition, since {why})"
    return Observation(observed, message, result.reason, result.counterexample)
