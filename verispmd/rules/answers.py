"""Puts one call without symbols to a rule, and reads what it returns."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, TypeAlias

from verispmd.core.claim import Claim, TensorArg, known_sizes, leaves, placed_tensors
from verispmd.core.errors import IllFormed, Unsupported, counted
from verispmd.core.layout import Layout
from verispmd.rules.rule import Rule, TensorSpec
from verispmd.rules.signature import Signature
from verispmd.semantics.call import bind_claim, output_tensors
from verispmd.semantics.op import Op
from verispmd.semantics.writes import writes_of

Layouts: TypeAlias = tuple[tuple[Layout, ...], tuple[Layout | None, ...]]  # an answer that has been read


class Nonsense(IllFormed):
    """A rule's answer is no pair of lists with a layout for each tensor."""


@lru_cache(maxsize=256)
def signature_of(op: Op, function: Callable[..., Any], takes_outputs: bool) -> Signature:
    return Signature(op, function, takes_outputs)


def signature_for(rule: Rule, op: Op) -> Signature:
    """That of the function which a proof runs."""
    return signature_of(op, rule.accepted or rule.function, rule.reverse or rule.accepted is not None)


def as_given(value: Any, change: Callable[[Any], Any]) -> Any:
    """An argument as a framework passes it: with lists for tuples."""
    return [as_given(item, change) for item in value] if isinstance(value, tuple) else change(value)


def as_spec(x: Any, call: Claim) -> Any:
    """A tensor of a call without symbols as a rule gets it. Any other argument stays as it is."""
    if not isinstance(x, TensorArg):
        return x
    return TensorSpec(known_sizes(x.shape), x.layout, known_sizes(call.mesh), x.dtype)


def _invoke(
    function: Callable[..., Any], given: Claim, outputs: Sequence[TensorArg | None], takes_outputs: bool
) -> Any:
    call, spec = bind_claim(given), functools.partial(as_spec, call=given)
    args, kwargs = signature_of(call.op, function, takes_outputs).arguments(call.claim)
    if takes_outputs:
        layouts = given.outputs or [None] * len(outputs)
        kwargs["outputs"] = tuple(
            y and replace(y, layout=layout or y.layout) for y, layout in zip(outputs, layouts, strict=True)
        )
    return function(*as_given(tuple(args), spec), **{k: as_given(v, spec) for k, v in kwargs.items()})


def answer(rule: Rule, given: Claim) -> Claim:
    """The claim that a rule makes when it is given these layouts; a reverse rule also those of the outputs.

    What the rule raises passes through. Raises `IllFormed` if it returns anything but well-formed layouts.
    """
    outputs = output_tensors(given)
    return _claim(rule, given, outputs, _invoke(rule.function, given, outputs, rule.reverse))


def claims_made(rule: Rule, given: Claim, outputs: Sequence[TensorArg | None]) -> list[Claim]:
    """All that a rule stands for on one call. A layout in them may be ill-formed."""
    if rule.accepted is None:
        returned = [_invoke(rule.function, given, outputs, rule.reverse)]
    else:
        returned = list(_invoke(rule.accepted, given, outputs, True))
    call = replace(given, split=rule.split)
    return [call.with_layouts(*read_answer(one, given, outputs)) for one in returned]


def _claim(rule: Rule, given: Claim, outputs: Sequence[TensorArg | None], returned: Any) -> Claim:
    claim = replace(given, split=rule.split).with_layouts(*read_answer(returned, given, outputs))
    placed_tensors(claim, outputs)
    return claim


def layouts_of(claim: Claim) -> Layouts:
    return tuple(x.layout for x in claim.inputs), claim.outputs


def read_answer(returned: Any, call: Claim, outputs: Sequence[TensorArg | None]) -> Layouts:
    """Raises `Nonsense`. A list of tensors may have a list of layouts, and an absent tensor a None."""
    if not (
        isinstance(returned, tuple | list)
        and len(returned) == 2
        and all(isinstance(side, tuple | list) for side in returned)
    ):
        raise Nonsense(f"it returned {_brief(returned)}, and not a pair of lists of layouts")
    for_inputs, for_outputs = (list(leaves(side)) for side in returned)
    if len(for_inputs) > len(call.inputs) and None in call.values:
        for_inputs = [layout for layout in for_inputs if layout is not None]
    if len(for_outputs) == sum(y is not None for y in outputs):
        remaining = iter(for_outputs)
        for_outputs = [y and next(remaining) for y in outputs]
    if len(for_outputs) > len(outputs) or (for_outputs and not any(outputs)):
        for_outputs = _without_written(call, for_inputs, for_outputs, len(outputs))
    for side, layouts, tensors in (("input", for_inputs, call.inputs), ("output", for_outputs, outputs)):
        if len(layouts) != len(tensors):
            raise Nonsense(f"it returned {counted(len(layouts), 'layout')} for {counted(len(tensors), side)}")
        for number, (layout, tensor) in enumerate(zip(layouts, tensors, strict=True)):
            if not isinstance(layout, Layout) and not (tensor is None and layout is None):
                raise Nonsense(f"it returned {_brief(layout)} for {side} {number}, and not a Layout")
    return tuple(for_inputs), tuple(
        layout if y else None for y, layout in zip(outputs, for_outputs, strict=True)
    )


def _without_written(call: Claim, for_inputs: list[Any], for_outputs: list[Any], count: int) -> list[Any]:
    """A rule may go on with the layouts in which the arguments that the op writes to end."""
    if not any(for_outputs) or len(for_inputs) != len(call.inputs):
        return for_outputs
    writes = writes_of(bind_claim(call))
    if not writes.inputs or len(for_outputs) != writes.returned + len(writes.inputs):
        return for_outputs
    for number, layout in zip(writes.inputs, for_outputs[writes.returned :], strict=True):
        if layout not in (None, for_inputs[number]):
            raise Unsupported(f"it gives input {number}, which the op writes to, another layout to end in")
    return for_outputs[: writes.returned] or [None] * count


def _brief(value: Any) -> str:
    plain = all(isinstance(leaf, Layout | str | None) or type(leaf) in (int, float) for leaf in leaves(value))
    if not plain:
        return "a TensorSpec" if isinstance(value, TensorSpec) else f"a {type(value).__name__}"
    text = repr(value)
    return text if len(text) <= 80 else f"{text[:77]}..."
