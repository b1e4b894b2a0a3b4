"""What DTensor may do wrong with a user's rule, although each of its rows is right."""

from __future__ import annotations

import dis
import inspect
from collections.abc import Callable, Iterator
from typing import Any

from verispmd.core.claim import leaves
from verispmd.frameworks.dtensor import kernels
from verispmd.frameworks.dtensor.propagation import PROPAGATOR, is_in_place
from verispmd.semantics.parameters import TENSOR_KINDS
from verispmd.symbolic.own_code import nested


def _unkeyed(op: str, function: Callable[..., Any]) -> Iterator[str]:
    """Its cache is keyed on tensors, the arguments from the first integer on, and integer keywords."""
    info = PROPAGATOR.op_to_schema_info.get(kernels.overload_named(op))
    if info is None or not inspect.isfunction(function):
        return
    steps = (step for part in nested(function.__code__) for step in dis.get_instructions(part))
    read = set(leaves([step.argval for step in steps if step.opname.startswith(("LOAD_FAST", "LOAD_DEREF"))]))
    own = inspect.getfullargspec(function)
    for place, p in enumerate(kernels.schema_parameters(op)):
        if p.keyword_only:
            is_keyed = p.name in (info.static_kwargkey or ())
            name = p.name if p.name in (*own.args, *own.kwonlyargs) else own.varkw
        else:
            is_keyed = place >= info.static_argnum or p.kind in (
                *TENSOR_KINDS,
                "tensors",
                "indices",
                "operand",
            )
            name = own.args[place] if place < len(own.args) else own.varargs
        if name in read and not is_keyed:
            yield p.name


def pitfalls(op: str, function: Callable[..., Any]) -> Iterator[str]:
    if names := ", ".join(_unkeyed(op, function)):
        yield (
            f"it reads {names}, which DTensor leaves out of the key of its cache, "
            "so a call may get the strategies of an earlier one that differed there"
        )
    overload = kernels.overload_named(op)
    arguments = overload._schema.arguments[is_in_place(overload) :]
    if names := ", ".join(
        x.name for x in arguments if x.alias_info and x.alias_info.is_write and not x.is_out
    ):
        yield f"the op writes to {names}, and that write is lost whenever DTensor reshards the argument"
