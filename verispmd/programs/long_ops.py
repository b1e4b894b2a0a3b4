"""A claim on a torch function of many steps, such as a stack of blocks, is proved as a program is."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from torch.utils._pytree import tree_leaves

from verispmd.core.claim import Claim
from verispmd.core.errors import IllFormed, InputError, Unsupported
from verispmd.core.result import Result
from verispmd.programs.capture import Trace
from verispmd.programs.cases import whole_traces
from verispmd.programs.decision import Decision
from verispmd.programs.statement import Inputs, Statement, Value, arguments, contents, is_written, output_name
from verispmd.semantics.call import Call, bind_claim
from verispmd.semantics.tracing.definition import TracedDefinition
from verispmd.symbolic.paths import Unfollowable

_MOST_STEPS_IN_ONE_TERM = 150


class _OpStatement(Statement):
    """Each device runs the op on its shards."""

    is_op = True

    def __init__(self, call: Call, definition: TracedDefinition) -> None:
        self.claim, self.definition = call.claim, definition
        self._names = [parameter.name for parameter in call.op.parameters]
        self._defaults = {p.name: p.default for p in call.op.parameters}
        self.input_names = tuple(f"input {k}" for k in range(len(call.claim.inputs)))

    def _values(self, claim: Claim, inputs: Inputs) -> list[Value]:
        tensors = [inputs.tensor(k) for k in range(len(claim.inputs))]
        args, kwargs = arguments(claim, tensors)
        before = list(map(contents, tensors))
        result = self.definition.run(self._defaults | dict(zip(self._names, args, strict=False)) | kwargs)
        outputs = tree_leaves(result)
        if len(outputs) != len(claim.outputs) or any(map(is_written, tensors, before)):
            raise Unsupported("it writes to an argument, or has another number of outputs")
        return [Value(output_name(k, len(outputs)), y, claim.outputs[k]) for k, y in enumerate(outputs)]

    def whole(self, claim: Claim, inputs: Inputs) -> list[Value]:
        return self._values(claim, inputs)

    def local(self, claim: Claim, inputs: Inputs, mesh: Callable[[], Any]) -> list[Value]:
        return self._values(claim, inputs)


def statement_if_long(claim: Claim) -> _OpStatement | None:
    try:
        call = bind_claim(claim)
        definition = call.op.definition
        if not isinstance(definition, TracedDefinition) or call.op.shape_of or not all(claim.outputs):
            return None
        statement = _OpStatement(call, definition)
        first = next(whole_traces(statement, call.claim))
    except (InputError, IllFormed, Unsupported, Unfollowable):
        return None
    if not isinstance(first, Trace) or len(first.steps) <= _MOST_STEPS_IN_ONE_TERM:
        return None
    communicates = any(question.subject.startswith("torch.distributed") for question in first.questions)
    return None if communicates else statement


def decide_if_long(claim: Claim) -> Result | None:
    if (statement := statement_if_long(claim)) is None:
        return None
    result = Decision(statement).result()
    proof = result.proof and replace(result.proof, claims=(statement.claim,))
    message = f"{result.message} ({statement.definition.remark})"
    return replace(result, id=claim.id or claim.equation, message=message, proof=proof, expect=claim.expect)
