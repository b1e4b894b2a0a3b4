"""Confirms a fault by putting a call without symbols to the rule. Nothing else refutes a rule."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace

from verispmd.core.claim import SPLITS, Claim, Split, TensorArg
from verispmd.core.errors import IllFormed, InputError, Rejected, Unsupported
from verispmd.core.layout import Layout
from verispmd.core.result import Reason, Result, RuleCall
from verispmd.core.terms import FALSE
from verispmd.rules.rule import Rule
from verispmd.rules.verification.asking import (
    check_layouts,
    claims_made,
    laid_out,
    layouts_of,
    output_tensors,
    replicated,
)
from verispmd.rules.verification.given import conditions_on
from verispmd.rules.verification.walking import SECONDS_PER_CALL
from verispmd.run import cache
from verispmd.run.pool import progress
from verispmd.semantics.user_code import place_of


def is_legal(call: Claim) -> bool:
    """Whether the unsharded op is defined on some input of these sizes."""
    try:
        outputs = output_tensors(call)
    except (Rejected, Unsupported, InputError):
        return False
    whole = replicated(len(call.mesh))
    unsharded = call.with_layouts([whole] * len(call.inputs), [whole if y else None for y in outputs])
    return cache.decide(unsharded, conditions=False).verdict == "proved"


def fault_on(rule: Rule, given: Claim) -> Result | None:
    """The rule's refutation by this call, if it is one."""
    try:
        outputs = output_tensors(given)
    except (Rejected, Unsupported):
        return None
    progress("", SECONDS_PER_CALL)
    try:
        claims = claims_made(rule, given, outputs)
    except (MemoryError, KeyboardInterrupt):
        raise
    except Unsupported:
        progress()
        return None
    except BaseException as error:
        progress()
        return misbehaviour(rule, given, *_described(error)) if is_legal(given) else None
    progress()
    for claim in claims:
        try:
            check_layouts(layouts_of(claim), claim, outputs, len(claim.mesh))
        except IllFormed as error:
            found = misbehaviour(rule, given, "ill-formed", str(error))
            return replace(found, claim=claim) if is_legal(given) else None
        result = cache.decide(
            _as_placements(claim, outputs) if claim.op.startswith("aten.") else claim, False
        )
        if result.verdict == "refuted":
            # A set of answers is not asked; a test of it starts from the layouts that the answer takes.
            asked = given if rule.accepted is None or rule.reverse else replace(claim, outputs=())
            return _about(rule, asked, result)
    return None


def _as_placements(claim: Claim, outputs: Sequence[TensorArg | None]) -> Claim:
    def respelled(x: TensorArg, layout: Layout) -> Layout:
        return layout.resolve(len(x.shape), len(claim.mesh)).layout()

    results = [
        respelled(y, layout) if y and layout else None
        for y, layout in zip(outputs, claim.outputs, strict=True)
    ]
    return claim.with_layouts([respelled(x, x.layout) for x in claim.inputs], results)


def excluding_splits(fault: Result) -> list[Split]:
    """The splits, the weakest first, under which the rule would not have to answer for this fault."""
    if not isinstance(fault.origin, RuleCall) or fault.claim is None or fault.reason == "ill-formed":
        return []
    claim = fault.claim
    tensors = [*fault.origin.given.inputs, *claim.inputs, *laid_out(output_tensors(claim), claim.outputs)]
    return [split for split in SPLITS if FALSE in conditions_on(tensors, claim.mesh, split)]


def _described(error: BaseException) -> tuple[Reason, str]:
    if isinstance(error, IllFormed):
        return "ill-formed", str(error)
    place = f" at {place}" if (place := place_of(error)) else ""
    if isinstance(error, SystemExit):
        return "crashes", f"the rule called exit({error.code!r}){place}"
    text = " ".join(str(error).split())[:300]
    return "raises", f"the rule raised {type(error).__name__}{place}{text and ': '}{text}"


def misbehaviour(rule: Rule, given: Claim, reason: Reason, message: str) -> Result:
    """A refutation by a call on which the rule makes no claim that could be run."""
    return _about(rule, given, Result(rule.name, given.op, "refuted", message, given, reason))


def _about(rule: Rule, given: Claim, result: Result) -> Result:
    call = {name: value for name, value in given.to_json().items() if name != "outputs" or value}
    origin = RuleCall(rule.name, given, rule.split, rule.reverse)
    return replace(result, id=rule.name, location=rule.location, origin=origin, details={"call": call})


def smallness(fault: Result) -> tuple[int, ...]:
    """The order in which faults at the same ranks are preferred."""
    assert isinstance(fault.origin, RuleCall)
    call = fault.origin.given
    entries = sum(math.prod(n for n in x.shape if isinstance(n, int)) for x in call.inputs)
    return len(call.mesh), entries + math.prod(n for n in call.mesh if isinstance(n, int))
