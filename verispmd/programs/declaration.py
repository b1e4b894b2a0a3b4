"""The decorators `program` and `plan`. They only take note, and need no framework."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from verispmd.core.errors import InputError
from verispmd.rules.rule import Rule, location_of, made_of, register

F = TypeVar("F", bound=Callable[..., Any])
Layouts = str | Sequence[str | None]


@dataclass(frozen=True, eq=False)
class Declaration:
    function: Callable[..., Any]
    reference: Callable[..., Any]  # for a plan, what builds the module
    line: str
    names: tuple[str, ...] | None
    grads: Layouts | Mapping[str, str] | None
    output_grads: Layouts | None = None
    is_plan: bool = False
    backward: bool = True


def _noted(declaration: Declaration) -> None:
    function, reference = declaration.function, declaration.reference
    if not callable(reference) or not isinstance(declaration.line, str):
        kind, first = ("plan", "Model") if declaration.is_plan else ("program", "reference")
        raise InputError(f'write @verispmd.{kind}({first}, "[m,k] S(0) -> S(0)") above the function')
    name, of = (getattr(getattr(x, "func", x), "__name__", type(x).__name__) for x in (function, reference))
    noted = Rule(
        name, of, function, location=location_of(function), framework="programs", declaration=declaration
    )
    made_of.setdefault(function, []).append(register(noted))


def _names(names: Sequence[str] | None) -> tuple[str, ...] | None:
    return None if names is None else (names,) if isinstance(names, str) else tuple(names)


def program(
    reference: Callable[..., Any],
    line: str,
    *,
    grads: Layouts | None = None,
    output_grads: Layouts | None = None,
    names: Sequence[str] | None = None,
) -> Callable[[F], F]:
    """Says that a function, run on each device with its collectives, gives what `reference` gives.

    `line` is a one-line claim without an op. `grads` has the layout of each tensor's gradient, and
    `output_grads` those in which the outputs' gradients arrive. `names` names the mesh axes.
    """

    def note(function: F) -> F:
        _noted(Declaration(function, reference, line, _names(names), grads, output_grads))
        return function

    return note


def plan(
    model: Callable[[], Any],
    line: str,
    *,
    grads: Mapping[str, str] | None = None,
    backward: bool = True,
    names: Sequence[str] | None = None,
) -> Callable[[F], F]:
    """Says that a function of a module and a mesh keeps the outputs and gradients of what `model` builds.

    `line` gives the module's inputs and outputs. `grads` maps a glob of parameters' names to the layout of
    their gradients. With `backward=False`, only inference is proved.
    """

    def note(function: F) -> F:
        _noted(Declaration(function, model, line, _names(names), grads, is_plan=True, backward=backward))
        return function

    return note
