"""Spells a claim on one line as `verispmd check` reads it, and spells its parts for messages."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable

from verispmd.core.claim import Claim, Extent, TensorArg, Value, leaves


def claim_line(claim: Claim) -> str:
    parts = [f"{claim.op}({', '.join(_arguments(claim, _placed, _quoted))})"]
    if claim.outputs:
        parts.append(f"-> {', '.join(map(str, claim.outputs))}")
    parts.append(f"on mesh {_sizes(claim.mesh)}")
    if claim.split != "any":
        parts.append(f"if {claim.split}")
    if not claim.localize:
        parts.append("localize=false")
    if claim.assume:
        parts.append(f"where {' and '.join(map(repr, claim.assume))}")
    return " ".join(parts)


def argument_texts(call: Claim) -> tuple[str, ...]:
    """A call's arguments without their layouts, such as `[a,b]`, `int64[c]` and `0`."""
    return _arguments(call, _tensor, repr)


def call_text(call: Claim) -> str:
    """The arguments as an audit lists them: `(float32[4, 6], -1, dtype='int64')`."""
    return f"({', '.join(_arguments(call, lambda x: f'{x.dtype}{list(x.shape)}', repr, ', '))})"


def given_text(claim: Claim) -> str:
    """The layouts of the inputs."""
    return ", ".join(str(x.layout) for x in claim.inputs)


def _arguments(
    claim: Claim, tensor: Callable[[TensorArg], str], other: Callable[[Value], str], comma: str = ","
) -> tuple[str, ...]:
    def text(value: Value) -> str:
        if isinstance(value, tuple):
            has_layouts = tensor is _placed and any(isinstance(item, TensorArg) for item in value)
            return f"[{(', ' if has_layouts else comma).join(map(text, value))}]"
        return tensor(value) if isinstance(value, TensorArg) else other(value)

    return (*map(text, claim.args), *(f"{name}={text(value)}" for name, value in claim.kwargs))


def _tensor(x: TensorArg) -> str:
    return f"{'' if x.dtype == 'float32' else x.dtype}{_sizes(x.shape)}"


def _placed(x: TensorArg) -> str:
    return f"{_tensor(x)} {x.layout}{f' in {_sizes(x.range)}' if x.range else ''}"


def _quoted(value: Value) -> str:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)


def _sizes(sizes: Iterable[Extent]) -> str:
    return f"[{','.join(map(repr, sizes))}]"


def input_names(claim: Claim) -> list[str]:
    """The parameter that each input tensor stands for. It imports no framework to find out."""
    from verispmd.semantics.registry import definition_of

    op = definition_of(claim.op)
    if op is None:
        return [f"input {number}" for number in range(len(claim.inputs))]
    positional = (parameter.name for parameter in op.parameters if not parameter.keyword_only)
    names = []
    for name, value in (*((next(positional, "input"), value) for value in claim.args), *claim.kwargs):
        for position, leaf in enumerate(leaves(value)):
            if isinstance(leaf, TensorArg):
                names.append(name if leaf is value else f"{name}[{position}]")
    return names
