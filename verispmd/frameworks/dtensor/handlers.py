"""Decides as programs the ops for which DTensor runs code of its own: a custom handler, or a mask."""

from __future__ import annotations

import itertools
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

import torch
from torch.distributed.tensor import DTensor
from torch.utils._pytree import tree_leaves

from verispmd.calls.drawing import Callee, CallSearch
from verispmd.core.claim import Claim, TensorArg, known_sizes
from verispmd.core.layout import Layout
from verispmd.core.placement import REPLICATE, Placement, partial, shard
from verispmd.core.result import FINDING_KINDS, Result
from verispmd.frameworks.dtensor.catalogue import EMBEDDING
from verispmd.frameworks.dtensor.kernels import overload_named, torch_arguments, written_inputs
from verispmd.frameworks.dtensor.placements import MASK, from_torch, placements_of, to_torch
from verispmd.frameworks.dtensor.reproduction import reproduction
from verispmd.programs.decision import Decision
from verispmd.programs.statement import Inputs, Statement, Value, output_name
from verispmd.run.pool import WorkerFailure, in_child, progress
from verispmd.verify.adapter import Subject

_CALLS, _DEVICES, _SECONDS = 3, 2, 300


class _OnDTensors(Statement):
    """The results must be right in the placements that they report."""

    def __init__(self, question: Claim) -> None:
        self.claim, self._overload = question, overload_named(question.op)
        self.input_names = tuple(f"input {k}" for k in range(len(question.inputs)))

    def _outputs(self, claim: Claim, tensor: Callable[[int, TensorArg], Any]) -> Iterator[tuple[str, Any]]:
        tensors = list(itertools.starmap(tensor, enumerate(claim.inputs)))
        remaining = iter(tensors)
        args, kwargs = torch_arguments(claim, lambda _: next(remaining))
        outputs = tree_leaves(self._overload(*args, **kwargs))
        if not self._overload._schema.returns:
            outputs = [tensors[k] for k in written_inputs(claim)]
        for number, y in enumerate(outputs):
            if y is not None:
                yield output_name(number, len(outputs)), y if torch.is_tensor(y) else torch.full((), y)

    def whole(self, claim: Claim, inputs: Inputs) -> list[Value]:
        return [Value(*output) for output in self._outputs(claim, lambda number, _: inputs.tensor(number))]

    def local(self, claim: Claim, inputs: Inputs, mesh: Callable[[], Any]) -> list[Value]:
        def distributed(number: int, x: TensorArg) -> Any:
            placements, shape = list(map(to_torch, placements_of(x.layout))), torch.Size(x.shape)
            strides = torch._prims_common.make_contiguous_strides_for(shape)
            return DTensor.from_local(inputs.tensor(number), mesh(), placements, shape=shape, stride=strides)

        return [_held(name, y) for name, y in self._outputs(claim, distributed)]


def _held(name: str, y: Any) -> Value:
    """A mask takes effect only when its tensor is reduced."""
    if not isinstance(y, DTensor):
        return Value(name, y, Layout(placements=[REPLICATE]))
    if any(MASK in from_torch(p) for p in y.placements):
        return _held(name, y.full_tensor())
    return Value(name, y.to_local(), Layout(placements=list(map(from_torch, y.placements))))


def _questions(call: Claim) -> Iterator[tuple[Claim, str]]:
    """Each placement on each operand alone, and the first dims of all. Each comes with its circumstance."""

    def placed(placements: list[Placement]) -> Claim:
        return replace(call, mesh=(_DEVICES,)).with_layouts([Layout(placements=[p]) for p in placements], ())

    count = len(call.inputs)
    yield placed([REPLICATE] * count), "replicated inputs"
    for number, x in enumerate(call.inputs):
        shards = [shard(dim) for dim, size in enumerate(known_sizes(x.shape)) if size >= _DEVICES]
        for p in (*shards, *[partial("sum")] * ("float" in x.dtype)):
            how = "partial" if p.op else f"sharded along dim {p.dim}"
            yield placed([p if k == number else REPLICATE for k in range(count)]), f"input {number} {how}"


def handler_questions(callee: Callee) -> Iterator[tuple[Claim, str]]:
    calls = itertools.islice(CallSearch(callee, random.Random(callee.op)), 40 * _CALLS)
    roomy = (call for call in calls if all(0 not in x.shape for x in call.claim.inputs))
    for call in itertools.islice(roomy, _CALLS):
        yield from _questions(call.claim)


def masked_lookups() -> Iterator[tuple[Claim, str]]:
    """A table that is sharded by its rows. The op's rule is asked about empty shards."""
    for rows, shards in ((8, "even shards"), (7, "uneven shards"), (3, "a shard of one row")):
        table = TensorArg((rows, 16), Layout(placements=[shard(0)]))
        index = TensorArg((2, 3), Layout(placements=[REPLICATE]), "int64", (0, rows))
        yield Claim(EMBEDDING, (_DEVICES,), (table, index), ()), shards


def program_results(subject: Subject, questions: Iterable[tuple[Claim, str]]) -> list[Result]:
    """One finding for each circumstance that gives a wrong result. To raise is to refuse."""
    details = {"rule": subject.id, "function": subject.function}

    def audited() -> list[Result]:
        findings: dict[str, Result] = {}
        counts, doubt = Counter[str](), "no legal call was found"
        for question, cause in questions:
            progress(f"deciding {question.equation}", _SECONDS)
            if cause in findings:
                continue
            result = Decision(_OnDTensors(question), confirms_errors=False).result()
            counts["declined" if result.reason == "raises" else result.verdict] += 1
            if result.verdict == "refuted" and result.reason != "raises":
                findings[cause] = _finding(subject, question, cause, result)
            elif result.verdict in ("unknown", "error"):
                doubt = result.message
        if findings:
            return list(findings.values())
        if not counts["proved"] or counts["unknown"] or counts["error"]:
            return [Result(subject.id, subject.op, "unknown", doubt, details=details)]
        message = f"as a program it holds for all values on {counts['proved']} sampled calls and layouts"
        bounds = {"sampled": {"calls": [_CALLS], "mesh": [_DEVICES]}, "declined": counts["declined"]}
        return [
            Result(subject.id, subject.op, "proved", message, details=details, bounds=bounds, scope="sampled")
        ]

    outcome = in_child(audited)
    if isinstance(outcome, WorkerFailure):
        message = f"the process that was deciding it {outcome.message}"
        return [Result(subject.id, subject.op, "unknown", message, details=details)]
    return outcome


def _finding(subject: Subject, question: Claim, cause: str, result: Result) -> Result:
    kind = FINDING_KINDS.get(result.reason or "value", FINDING_KINDS["value"])
    details = {"rule": subject.id, "function": subject.function, "kind": kind, "cause": cause}
    return replace(
        result,
        id=f"{subject.id} ({kind}: {cause})",
        details=details | {"call": question.to_json()},
        advice=(),
        origin=reproduction(question, result.counterexample, None),
    )
