"""What is noted while an op's definition runs: its requirements and its primitives."""

from __future__ import annotations

import functools
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, NamedTuple, ParamSpec, TypeVar

from verispmd.core.terms import Term

P = ParamSpec("P")
T = TypeVar("T")


class Requirement(NamedTuple):
    """The kernel raises unless the condition holds."""

    condition: Term
    message: str


class Step(NamedTuple):
    """One call of a primitive, made by the op's definition itself."""

    primitive: str
    arguments: tuple[Any, ...]
    result: Any


@dataclass
class Recording:
    requirements: list[Requirement] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    caveats: list[str] = field(default_factory=list)
    written: dict[int, Any] = field(default_factory=dict)  # new contents, by the `id` of the argument
    depth: int = 0


current: ContextVar[Recording | None] = ContextVar("recording", default=None)
shapes_only = ContextVar("shapes only", default=False)  # whether the outputs' entries will go unread


def primitive(function: Callable[P, T]) -> Callable[P, T]:
    """Makes a function one step of a decomposition, whatever it calls inside."""
    name = function.__name__.strip("_")

    @functools.wraps(function)
    def recorded(*args: P.args, **kwargs: P.kwargs) -> T:
        recording = current.get()
        if recording is None or recording.depth:
            return function(*args, **kwargs)
        recording.depth = 1
        try:
            result = function(*args, **kwargs)
        finally:
            recording.depth = 0
        label = args[0].name if name == "call" and hasattr(args[0], "name") else name
        recording.steps.append(Step(label, (*args, *kwargs.values()), result))
        return result

    return recorded


def note(text: str) -> None:
    """Adds a remark to every verdict on the op, such as that it assumes finite inputs."""
    recording = current.get()
    if recording is not None and text not in recording.notes:
        recording.notes.append(text)


def caveat(text: str) -> None:
    """Says what the definition leaves out or assumes, which makes the scope of a proof `sampled`."""
    recording = current.get()
    if recording is not None and text not in recording.caveats:
        recording.caveats.append(text)


def write(argument: object, contents: object) -> None:
    """Says that the op overwrites an argument which it does not return."""
    if (recording := current.get()) is not None:
        recording.written[id(argument)] = contents
