"""What verispmd answers: a verdict, with its proof or its counterexample."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias

from verispmd.core.claim import Claim, Split

Verdict: TypeAlias = Literal["proved", "refuted", "unknown", "error"]
Scope: TypeAlias = Literal["complete", "sampled"]
Reason: TypeAlias = Literal["value", "shape", "kernel", "ill-formed", "raises", "crashes", "deadlock", "race"]
Nested: TypeAlias = Any  # a number, or lists of them nested as deep as the tensor's rank


class Obligation(NamedTuple):
    """One query that Z3 found unsatisfiable. Without a query, a goal that the normal forms settled."""

    title: str
    smtlib: str  # declarations and assertions, without (check-sat)
    laws: tuple[str, ...] = ()  # the laws whose instances it asserts


@dataclass(frozen=True)
class Proof:
    method: Literal["index", "by-axis", "bounded", "steps"]
    obligations: tuple[Obligation, ...]
    caveats: tuple[str, ...] = ()  # what it leaves out or assumes
    derivation: tuple[Mapping[str, Any], ...] = ()  # its steps, if it went by steps
    claims: tuple[Claim, ...] = ()  # what it proves; that of a program has none

    @property
    def laws(self) -> tuple[str, ...]:
        return tuple(sorted({law for obligation in self.obligations for law in obligation.laws}))


@dataclass(frozen=True)
class Counterexample:
    """Inputs on which a claim without symbols fails. Devices come in row-major mesh order."""

    claim: Claim
    shards: list[list[Nested]]  # per input, per device
    # What the run showed, for reports. It is empty where it was not reached.
    local_outputs: list[list[Nested] | str] = field(default_factory=list)  # per device: outputs, or its error
    expected: list[Nested] = field(default_factory=list)  # per output, unsharded
    output: int | None = None  # the output that is wrong
    combined: Nested = None  # that output, put together from the devices by its layout
    wrong: list[tuple[int, ...]] = field(default_factory=list)  # where `combined` is not `expected`
    device: tuple[int, ...] | None = None  # a device that shows the fault
    names: tuple[tuple[str, ...], tuple[str, ...]] | None = (
        None  # of the inputs and outputs, if it is of no op
    )

    def to_json(self) -> dict[str, Any]:
        return {"claim": self.claim.to_json(), "shards": _json_numbers(self.shards)}


def _json_numbers(value: Nested) -> Nested:
    if isinstance(value, list):
        return [_json_numbers(item) for item in value]
    return repr(value) if isinstance(value, float) and not math.isfinite(value) else value


class Location(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class RuleCall(NamedTuple):
    """The call on which a rule fails, so that a test can make it again."""

    name: str
    given: Claim  # without symbols, in the layouts that the rule was given
    split: Split = "any"
    reverse: bool = False
    sources: tuple[str, ...] = ()  # the file that must be loaded to get the rule, and any that it needs


class ProgramCall(NamedTuple):
    """The program or plan that a result is about, so that a test can run it again."""

    name: str
    file: str
    sizes: tuple[tuple[str, int], ...] = ()  # the values of its symbols in a counterexample
    divisor: int = 1  # by which a model's widths were shrunk


class Reproduction(NamedTuple):
    """A pytest module that shows a finding on a framework's public API."""

    source: str
    rule_file: str | None = None  # a user's, whose place from the test's folder goes where RULE_FILE stands


@dataclass(frozen=True)
class Result:
    """The verdict on a claim, a rule, or a finding of an audit."""

    id: str
    op: str
    verdict: Verdict
    message: str
    claim: Claim | None = None  # what was decided; for a refuted rule, the claim that its answer makes
    reason: Reason | None = None
    holds_if: Split | None = None
    bounds: Mapping[str, Any] | None = None
    counterexample: Counterexample | None = None
    proof: Proof | None = None
    location: Location | None = None
    expect: Literal["valid", "invalid"] | None = None
    warnings: tuple[str, ...] = ()  # doubts about a rule that break no claim
    advice: tuple[str, ...] = ()  # needless resharding, which never fails a run
    details: Mapping[str, Any] = field(default_factory=dict)  # further JSON fields of one command
    origin: RuleCall | ProgramCall | Reproduction | None = None  # for generated tests; no part of the JSON
    scope: Scope | None = None  # of a proof: whether it covers everything within its bounds

    def __post_init__(self) -> None:
        scope = "sampled" if self.proof and self.proof.caveats else self.scope or "complete"
        object.__setattr__(self, "scope", scope if self.verdict == "proved" else None)

    @property
    def status(self) -> int:
        """The exit status that this result alone would give."""
        if self.verdict in ("error", "unknown"):
            return 2 if self.verdict == "error" else 3
        return int((self.verdict == "refuted") != (self.expect == "invalid"))

    def to_json(self) -> dict[str, Any]:
        writable = self.claim is not None and not self.claim.assume
        optional = {
            "claim": self.claim.to_json() if self.claim and writable else None,
            "reason": self.reason,
            "scope": self.scope,
            "holds_if": self.holds_if,
            "bounds": self.bounds and dict(self.bounds),
            "counterexample": self.counterexample and self.counterexample.to_json(),
            "location": self.location and self.location._asdict(),
            "expect": self.expect,
            "warnings": list(self.warnings),
            "advice": list(self.advice),
        }
        always = {"id": self.id, "op": self.op, "verdict": self.verdict, "message": self.message}
        return always | {name: value for name, value in optional.items() if value} | dict(self.details)


def status_of(result: Result, strict: bool) -> int:
    """If `strict`, a proof that is only sampled counts as unknown."""
    return result.status or (3 if strict and result.scope == "sampled" else 0)


def exit_status(statuses: Iterable[int]) -> int:
    """The worst of the statuses. Having nothing to check is bad usage."""
    return min(statuses, key=(2, 1, 3, 0).index, default=2)


# The kinds of finding, in the order in which they are reported.
FINDING_KINDS: dict[Reason, str] = {
    "value": "wrong result",
    "shape": "wrong result",
    "kernel": "kernel fails on a shard",
    "ill-formed": "ill-formed layout",
    "raises": "rule raises",
    "crashes": "rule crashes",
    "deadlock": "ranks disagree on their collectives",
    "race": "buffer touched before its wait",
}
