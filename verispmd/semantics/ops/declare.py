"""Declares a built-in op with the kinds of tensor that it takes."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast

from verispmd.core.claim import leaves
from verispmd.semantics import dsl as v
from verispmd.semantics.kernels.equivalents import builtin
from verispmd.semantics.parameters import parameters_of

F = TypeVar("F", bound=Callable[..., Any])

FLOATS = ("float",)
NUMBERS = ("int", "float")
BITS = ("bool", "int")
ANY = ("bool", "int", "float")


def typed_op(
    *names: str, kinds: Sequence[str] = FLOATS, truncates: bool = False, **options: Any
) -> Callable[[F], F]:
    """Like `builtin`, for an op whose tensors, but for indices and masks, are all of one of `kinds`.

    With `truncates`, its kernel also takes integers, on which a rule for floats may be wrong.
    """

    def define(definition: F) -> F:
        @functools.cache
        def data_parameters() -> list[str]:
            return [p.name for p in parameters_of(definition) if p.kind in ("tensor", "tensors")]

        @functools.wraps(definition)
        def checked(**arguments: Any) -> Any:
            tensors = leaves([arguments.get(name) for name in data_parameters()])
            given = {x.kind for x in tensors if x is not None}
            v.require(given <= set(kinds), f"the op takes only {' or '.join(kinds)} tensors")
            v.require(len(given) <= 1, "the op does not mix floats, integers and bools")
            return definition(**arguments)

        vars(checked)["kinds"] = () if set(kinds) == set(ANY) else kinds
        vars(checked)["truncates"] = truncates
        builtin(*names, **options)(checked)
        return definition

    return define


def paddle_op(*names: str, **options: Any) -> Callable[[F], F]:
    """Paddle picks a kernel by one dtype, so each of its ops is typed."""
    return typed_op(*(f"paddle.{name}" for name in names), **options)


def zeros_if_empty(watched: str, *inputs: str) -> Callable[[F], F]:
    """A gradient kernel that gives these inputs zeros if one tensor is empty, before it looks at shapes."""

    def wrap(definition: F) -> F:
        @functools.wraps(definition)
        def lenient(**arguments: Any) -> Any:
            try:
                return definition(**arguments)
            except v.Rejected:
                if arguments[watched].numel != 0:
                    raise
                return [v.full(arguments[name].shape, 0, arguments[name].dtype) for name in inputs]

        return cast(F, lenient)

    return wrap
