"""The ATen ops of the installed PyTorch, each defined by its decomposition."""

from __future__ import annotations

import functools
from typing import Any

import torch

from verispmd.semantics.op import Arguments, Op
from verispmd.semantics.tracing.decompositions import decompositions, functional_form
from verispmd.semantics.tracing.definition import TracedDefinition
from verispmd.semantics.tracing.out_variants import call_with_out, out_names, through_twin
from verispmd.semantics.tracing.schemas import call_by_schema, parameters_from_schema, shape_sources


@functools.cache
def all_names() -> frozenset[str]:
    """The full name of every overload that PyTorch's dispatcher knows."""
    names = (name for name in torch._C._dispatch_get_all_op_names() if name.startswith("aten::"))
    return frozenset((name if "." in name else f"{name}.default").replace("::", ".") for name in names)


def traceable_names() -> list[str]:
    """The overloads that can be rewritten. Whether a trace gets through also depends on the arguments."""
    overloads = {name: find_overload(name) for name in sorted(all_names())}
    return [
        name
        for name, overload in overloads.items()
        if not out_names(overload) and (functional_form(overload) or decompositions(overload))
    ]


def names_like(name: str) -> list[str]:
    """What a wrong name is compared with: its op's overloads if only the overload is wrong."""
    short = ".".join(name.split(".")[:2])
    if own := _overload_names(short):
        return own
    return sorted(all_names() if name != short else {full.rpartition(".")[0] for full in all_names()})


def _overload_names(short: str) -> list[str]:
    return sorted(full for full in all_names() if full.rpartition(".")[0] == short)


def find_overload(name: str) -> Any:
    _, packet, overload = name.split(".")
    return getattr(getattr(torch.ops.aten, packet), overload)


def traced_overloads(name: str) -> list[Op]:
    """The ops that a name can mean. Overloads that write to `out` count only when named in full."""
    if name in all_names():
        return [traced_op(name)]
    return [traced_op(full) for full in _overload_names(name) if not out_names(find_overload(full))]


@functools.cache
def traced_op(name: str) -> Op:
    overload = find_overload(name)
    parameters = parameters_from_schema(overload)
    call = call_with_out if out_names(overload) else call_by_schema

    def kernel(arguments: Arguments) -> Any:
        with torch._C._AutoDispatchBelowAutograd():
            return call(overload, arguments)

    remark = f"{name} was traced through PyTorch's decompositions"
    definition = TracedDefinition(parameters, kernel, kernel, remark)
    return through_twin(Op(name, definition, shape_sources(overload), signature=parameters), overload)
