"""The assertions that generated tests use. They suit tests that you write yourself too."""

from __future__ import annotations

import contextlib
import importlib.util
import os
import unittest
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from verispmd.core.claim import Claim, Split, placed_tensors
from verispmd.core.errors import IllFormed, InputError, Unsupported
from verispmd.core.result import Counterexample
from verispmd.core.splits import meets, split_that_applies
from verispmd.formats.claim_json import claim_from_json
from verispmd.formats.claim_text import claim_line
from verispmd.frameworks.loading import CXX_SUFFIXES, load_targets
from verispmd.gpu_check.observation import Observation, Observed
from verispmd.report.counterexample_text import counterexample_lines
from verispmd.report.spans import plain
from verispmd.semantics.call import bind_claim, output_tensors
from verispmd.semantics.registry import load_ops
from verispmd.verify.asking import Asker, Refusal
from verispmd.verify.engine import Target

__all__ = ["assert_claim_holds", "assert_program_holds", "assert_rule_holds"]

_ROUNDS = 4
_SECONDS_PER_COLLECTIVE = 10

Path = str | os.PathLike[str]


def assert_claim_holds(claim: Mapping[str, Any], *, shards: Any = None, ops: Iterable[Path] = ()) -> None:
    """Runs a claim without symbols on its op's kernel: on `shards` if given, and on drawn inputs.

    `ops` are the files or modules that define your own ops.
    """
    __tracebackhide__ = True
    for source in ops:
        load_ops(source)
    _assert_holds(claim_from_json(dict(claim)), shards)


def assert_rule_holds(
    file: Path,
    name: str,
    call: Mapping[str, Any],
    *,
    counterexample: Mapping[str, Any] | None = None,
    ops: Iterable[Path] = (),
    with_files: Iterable[Path] = (),
) -> None:
    """Puts one call to a rule, and runs whatever it answers on the op's kernel.

    `call` is a claim without symbols, in the layouts that the rule is given. It has `outputs` only for a
    reverse rule. The shards of `counterexample` are run too, as long as the rule answers with its layouts.
    `with_files` are compiled together with a C++ file.
    """
    __tracebackhide__ = True
    for source in ops:
        load_ops(source)
    given = claim_from_json({"outputs": [], **call})
    bind = {name: given.op} if os.fspath(file).endswith(CXX_SUFFIXES) else None
    targets = load_targets([file, *with_files], bind)
    with contextlib.suppress(Unsupported):  # the op has only its kernel
        given = bind_claim(given).claim
    named = [target for target in targets if target.subject.function == name and _is_for(target, given)]
    named = named[:1] if bind else named  # another file may define the function too
    if not named:
        raise InputError(f"{os.fspath(file)} has no rule {name!r} for {given.op}")
    failed = counterexample and claim_from_json(counterexample["claim"])
    for target in named:
        for claim in _answers(target, given):
            again = counterexample and failed and _meaning(failed) == _meaning(claim)
            shards = counterexample["shards"] if counterexample and again else None
            _assert_holds(claim, shards, target.adapter.kernel(claim))


def assert_program_holds(
    file: Path,
    name: str,
    *,
    sizes: Mapping[str, int] | None = None,
    divisor: int = 1,
    ops: Iterable[Path] = (),
) -> None:
    """Runs a program or a plan on gloo processes, and compares it with its reference. It cannot hang.

    `sizes` gives the symbols of its line their values. A large model's widths are divided by `divisor`.
    """
    __tracebackhide__ = True
    from verispmd.frameworks.programs import statement_of
    from verispmd.programs.observation import observe_program

    for source in ops:
        load_ops(source)
    rules = (target.adapter.rule(target.subject) for target in load_targets([file]))
    named = [rule for rule in rules if rule is not None and rule.declaration and rule.name == name]
    if not named:
        raise InputError(f"{os.fspath(file)} has no program or plan {name!r}")
    for rule in named:
        seen = observe_program(statement_of(rule), sizes, divisor, seconds=_SECONDS_PER_COLLECTIVE)
        if seen.observed == "skipped":
            raise unittest.SkipTest(seen.message)
        if seen.observed == "mismatch":
            raise AssertionError(f"{name} is wrong: {seen.message}")


def _is_for(target: Target, given: Claim) -> bool:
    rule, subject = target.adapter.rule(target.subject), target.subject
    is_table = rule is not None and rule.accepted is not None
    return f"{given.op}.".startswith(f"{subject.op}.") and (
        is_table or subject.reverse == bool(given.outputs)
    )


def _meaning(claim: Claim) -> Any:
    return [(x.shape, x.layout.resolve(len(x.shape), len(claim.mesh))) for x in claim.inputs], claim.mesh


def _answers(target: Target, given: Claim) -> list[Claim]:
    """A rule says nothing of shards that its `split` rules out."""
    __tracebackhide__ = True
    adapter, subject = target
    outputs = adapter.outputs(subject, given.without_layouts()) or output_tensors(given)

    def split_of(claim: Claim) -> Split | None:
        return split_that_applies(
            subject.split, placed_tensors(claim, outputs), len(claim.inputs), claim.mesh
        )

    if not meets(subject.split, placed_tensors(given, outputs), given.mesh):
        return []
    # A rule that loops or exits must not take the test run with it, so a child asks it.
    with contextlib.closing(Asker(adapter, subject)) as asker:
        ((_, reply),) = asker.ask([given])
    if isinstance(reply, Refusal):
        raise AssertionError(f"given {claim_line(given)}, {reply.message}")
    try:
        return [replace(x.claim, split=split) for x in reply if (split := split_of(x.claim))]
    except IllFormed as error:
        raise AssertionError(f"given {claim_line(given)}, {error}") from None


def _assert_holds(claim: Claim, shards: Any, kernel: Callable[..., Any] | None = None) -> None:
    __tracebackhide__ = True
    seen = _on_kernel(claim, shards, kernel)
    if seen.observed == "skipped":
        seen = _by_definition(claim, seen.message)
    if seen.observed == "mismatch":
        drawing = plain(counterexample_lines(seen.counterexample)) if seen.counterexample else ""
        raise AssertionError(f"{claim_line(claim)} is wrong: {seen.message}\n\n{drawing}".rstrip())


def _on_kernel(claim: Claim, shards: Any, kernel: Callable[..., Any] | None) -> Observation:
    if importlib.util.find_spec("torch") is None:
        return Observation("skipped", "torch is not installed")
    from verispmd.gpu_check.observe import observe, replay

    if (
        shards is not None
        and (seen := replay(Counterexample(claim, shards), kernel=kernel)).observed == "mismatch"
    ):
        return seen
    return observe(claim, rounds=_ROUNDS, kernel=kernel)


def _by_definition(claim: Claim, why: str) -> Observation:
    """Where no kernel can be run, the op's definition has the last word."""
    from verispmd import solver

    result = solver.decide(claim, conditions=False)
    if result.verdict not in ("proved", "refuted"):
        raise unittest.SkipTest(f"{why}, and {result.message}")
    observed: Observed = "match" if result.verdict == "proved" else "mismatch"
    message = f"{result.message} (by the op's definition, since {why})"
    return Observation(observed, message, result.reason, result.counterexample)
