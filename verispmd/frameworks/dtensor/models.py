"""Claims about helper ops that say what DTensor does where it is not the same kernel on each shard.

A helper op has the real op's meaning on whole tensors. Where a device does something else, the helper has
a flag that is false as written and that `shape_of` sets on each device.
"""

from __future__ import annotations

import functools
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from verispmd.core.claim import Claim
from verispmd.frameworks.dtensor.kernels import overload_named
from verispmd.semantics.lookup import find_op
from verispmd.semantics.op import Op
from verispmd.semantics.parameters import Parameter
from verispmd.semantics.recording import caveat
from verispmd.semantics.registry import register
from verispmd.verify.adapter import Model

Wrapper = Callable[[Callable[..., Any], dict[str, Any], bool], Any]

_FLAG = "on_device"


def wrapped(claim: Claim, label: str, definition: Wrapper, kernel: Wrapper) -> Claim:
    """The claim on a helper op. A wrapper gets the real function, its arguments by name, and the flag."""
    op = find_op(claim.op)
    name = f"dtensor.{label}.{claim.op}{'' if claim.localize else '.unlocalized'}"
    names = [parameter.name for parameter in op.parameters]
    positional = [parameter.name for parameter in op.parameters if not parameter.keyword_only]

    def real_kernel(**arguments: Any) -> Any:
        args = [arguments.pop(key) for key in positional if key in arguments]
        return overload_named(claim.op)(*args, **arguments)

    def helper(wrapper: Wrapper, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        on_device = kwargs.pop(_FLAG)
        return wrapper(function, dict(zip(names, args, strict=False)) | kwargs, on_device)

    register(
        Op(
            name,
            functools.partial(helper, definition, op.definition),
            {**(op.shape_of if claim.localize else {}), _FLAG: lambda *_: True},
            functools.partial(helper, kernel, real_kernel),
            signature=(*op.parameters, Parameter(_FLAG, "bool", keyword_only=True)),
        )
    )
    return replace(claim, op=name, kwargs=(*claim.kwargs, (_FLAG, False)), localize=True)


def lost_write(claim: Claim) -> Model:
    """An in-place op ran on a resharded copy of its target, so the target's shards are as they were."""

    def wrapper(function: Callable[..., Any], arguments: dict[str, Any], on_device: bool) -> Any:
        return next(iter(arguments.values())) if on_device else function(**arguments)

    return Model(wrapped(claim, "lost_write", wrapper, wrapper), lambda found: replace(found, claim=claim))


def unset_values(claim: Claim) -> Model:
    """Any values are right for such an op. Zeros fit every placement, and so leave the shapes to decide."""

    def wrapper(function: Callable[..., Any], arguments: dict[str, Any], _: bool) -> Any:
        caveat("the values of its result are unset, so only the shapes are proved")
        return function(**arguments)

    op = claim.op.replace("empty", "zeros").replace("_strided", "")
    zeros = replace(claim, op=op, args=claim.args[:2])
    return Model(wrapped(zeros, "unset", wrapper, wrapper), lambda found: replace(found, claim=claim))
