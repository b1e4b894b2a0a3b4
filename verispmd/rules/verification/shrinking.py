"""Makes a fault smaller that was found by trying sizes, where no symbols tell which ones fail."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from verispmd.core.claim import Claim, TensorArg, known_sizes
from verispmd.core.result import Result, RuleCall
from verispmd.core.terms import FALSE
from verispmd.rules.rule import Rule
from verispmd.rules.verification.asking import laid_out, output_tensors
from verispmd.rules.verification.faults import fault_on
from verispmd.rules.verification.given import conditions_on

_LARGEST_TRIED = 16


def shrunk(rule: Rule, fault: Result) -> Result:
    assert isinstance(fault.origin, RuleCall)
    for call in _smaller(fault.origin.given):
        if (smaller := fault_on(rule, call)) is not None and _meets_split(rule, call):
            return shrunk(rule, smaller)
    return fault


def _meets_split(rule: Rule, call: Claim) -> bool:
    tensors = [*call.inputs, *laid_out(output_tensors(call), call.outputs)]
    return FALSE not in conditions_on(tensors, call.mesh, rule.split)


def _smaller(call: Claim) -> Iterator[Claim]:
    """With fewer devices on one axis, or with all dims of one length shorter."""
    for axis, devices in enumerate(known_sizes(call.mesh)):
        for fewer in range(2, min(devices, _LARGEST_TRIED)):
            yield replace(call, mesh=(*call.mesh[:axis], fewer, *call.mesh[axis + 1 :]))
    for length in sorted({n for x in call.inputs for n in known_sizes(x.shape)}, reverse=True):
        for shorter in range(1, min(length, _LARGEST_TRIED)):
            yield call.with_inputs([_resized(x, length, shorter) for x in call.inputs])


def _resized(x: TensorArg, old: int, new: int) -> TensorArg:
    return replace(x, shape=tuple(new if n == old else n for n in x.shape))
