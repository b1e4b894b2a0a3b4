"""A claim on one line, in the syntax that `verispmd check` reads."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import Any

from verispmd.core.claim import Claim, TensorArg, leaves


def claim_line(claim: Claim) -> str:
    arguments = [*map(_value, claim.args), *(f"{name}={_value(value)}" for name, value in claim.kwargs)]
    parts = [f"{claim.op}({', '.join(arguments)})"]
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


def _sizes(sizes: Iterable[Any]) -> str:
    return f"[{','.join(map(repr, sizes))}]"


def _value(value: Any) -> str:
    if isinstance(value, TensorArg):
        dtype = "" if value.dtype == "float32" else value.dtype
        bounds = f" in {_sizes(value.range)}" if value.range else ""
        return f"{dtype}{_sizes(value.shape)} {value.layout}{bounds}"
    if isinstance(value, tuple):
        separator = ", " if any(isinstance(item, TensorArg) for item in value) else ","
        return f"[{separator.join(map(_value, value))}]"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)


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
