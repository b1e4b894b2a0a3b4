"""Claims with their verdicts, as `--json` prints them, for a machine without the solver."""

from __future__ import annotations

import json
import random
import sys
import typing
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from verispmd.core.claim import Claim
from verispmd.core.errors import InputError
from verispmd.core.result import Counterexample, Reason, Result, Verdict
from verispmd.formats.claim_files import Entry
from verispmd.formats.claim_json import claim_from_json
from verispmd.gpu_check import instances
from verispmd.gpu_check.jobs import Job
from verispmd.run.atomic import refuse_foreign, write_text

_SMALL_BUDGET = 2**16


def exported_result(entry: Entry) -> Result:
    """The verdict that an exported line states. It is not decided again."""
    claim, fields = entry.claim, entry.exported or {}
    read = Result(claim.id or "", claim.op, "error", "", claim, location=entry.location, expect=claim.expect)
    try:
        verdict = _one_of(fields, "verdict", typing.get_args(Verdict))
        reason = _one_of(fields, "reason", (None, *typing.get_args(Reason)))
        found = _counterexample(fields.get("counterexample")) if verdict == "refuted" else None
    except InputError as error:
        return replace(read, message=f"{entry.location}: {error}" if entry.location else str(error))
    return replace(
        read, verdict=verdict, message=str(fields.get("message", "")), reason=reason, counterexample=found
    )


def _one_of(fields: dict[str, Any], key: str, options: tuple[Any, ...]) -> Any:
    if fields.get(key) not in options:
        raise InputError(f"{key} must be one of {', '.join(filter(None, options))}")
    return fields.get(key)


def _counterexample(fields: Any) -> Counterexample | None:
    if fields is None:
        return None
    shards = fields.get("shards") if isinstance(fields, dict) else None
    if not isinstance(shards, list) or not all(isinstance(held, list) for held in shards):
        raise InputError("a counterexample needs shards: for each input, a list with one entry per device")
    return Counterexample(claim_from_json(fields.get("claim")), shards)


def check_destination(path: str) -> None:
    def holds_verdicts(content: bytes) -> bool:
        return all(b'"verdict": ' in line for line in content.splitlines())

    refuse_foreign(path, holds_verdicts, "an export")


def write_jobs(jobs: Sequence[Job], path: str) -> int:
    """Writes a line for each claim, and for each strategy of a rule. Returns the exit status."""
    results = [result for job in jobs for result in _lines(job)]
    if not results:
        raise InputError("there is nothing to export")
    write_text(path, "".join(json.dumps(result.to_json()) + "\n" for result in results))
    errors = [result.message for result in results if result.verdict == "error"]
    print(*errors, f"wrote {len(results)} verdicts to {path}", sep="\n", file=sys.stderr)
    return 2 if errors else 0


def _lines(job: Job) -> Iterator[Result]:
    result = job.result
    if job.program:
        raise InputError(f"{result.id} is Python code, which an export cannot hold; give gpu-check its file")
    if not job.strategies:
        writes_claim = result.claim is not None and not result.claim.assume
        yield (
            result
            if writes_claim or not result.counterexample
            else replace(result, claim=result.counterexample.claim)
        )
    writable = (claim for strategy in job.strategies for claim in _without_conditions(strategy))
    for number, claim in enumerate(writable, 1):
        name = f"{result.id}#{number}"
        yield Result(
            name, result.op, result.verdict, f"a strategy of the rule {result.id}", replace(claim, id=name)
        )


def _without_conditions(claim: Claim) -> Iterable[Claim]:
    """The file format has no place for a rule's branch or a scalar's symbol, so instances stand in."""
    if not claim.assume and all(symbol.sort == "Int" and symbol.low == 1 for symbol in claim.symbols):
        return [claim]
    rng = random.Random(0)
    found = (
        next(instances.candidates(claim, kind, rng, None, _SMALL_BUDGET), None)
        for kind in instances.SMALL_KINDS
    )
    return dict.fromkeys(filter(None, found))
