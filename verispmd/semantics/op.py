"""An op: a definition in primitives, bound to a name and a signature."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from verispmd.core import terms as t
from verispmd.core.claim import TensorArg, map_leaves
from verispmd.core.dtypes import KINDS
from verispmd.core.errors import InputError, Rejected, Unsupported, suggestion
from verispmd.core.terms import Term
from verispmd.semantics import (
    dsl,  # noqa: F401 (it completes the operators of a Tensor)
    recording,
)
from verispmd.semantics.parameters import NO_DEFAULT, Parameter, parameters_of
from verispmd.semantics.recording import Recording, Requirement, Step
from verispmd.semantics.surroundings import asked_by
from verispmd.semantics.tensor import SORTS, Size, Tensor, axis_variables
from verispmd.semantics.user_code import place_of
from verispmd.symbolic.numbers import wrap

Arguments: TypeAlias = dict[str, Any]
Shapes: TypeAlias = Sequence[Sequence[Any] | None]
# Whose shape an argument spells: an output by number, an input by name, or the argument's local value
# as a function of the local arguments, whose tensors have a `shape`, and the local output shapes.
ShapeSource: TypeAlias = int | str | Callable[[Arguments, Shapes], Any]


class Traced(NamedTuple):
    """What one run of a definition gave."""

    outputs: tuple[Tensor | None, ...]
    requirements: tuple[Requirement, ...]
    steps: tuple[Step, ...]
    notes: tuple[str, ...]
    caveats: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Op:
    name: str
    definition: Callable[..., Any]
    shape_of: Mapping[str, ShapeSource] = field(default_factory=dict)
    kernel: Callable[..., Any] | None = None  # a torch function that takes the same arguments
    samples: Mapping[str, Sequence[Any]] = field(default_factory=dict)  # for arguments that cannot be listed
    signature: tuple[Parameter, ...] | None = None  # if the definition's annotations do not give it
    calls: tuple[str, ...] = ()  # those that matter to its rules, in place of all that it accepts
    dtypes: tuple[str, ...] = ()  # those that it treats otherwise than the rest of their kind
    gradient_of: str | None = None

    @cached_property
    def parameters(self) -> tuple[Parameter, ...]:
        return parameters_of(self.definition) if self.signature is None else self.signature

    def bind(self, args: Sequence[Any], kwargs: Sequence[tuple[str, Any]] = ()) -> Arguments:
        """A claim's arguments by name, in the order given, checked and without defaults."""
        by_name = {parameter.name: parameter for parameter in self.parameters}
        positional = [parameter.name for parameter in self.parameters if not parameter.keyword_only]
        if len(args) > len(positional):
            raise InputError(f"{self.name} takes {len(positional)} positional arguments, not {len(args)}")
        given = dict(zip(positional, args, strict=False))
        for name, value in kwargs:
            if name not in by_name:
                raise InputError(f"{self.name} has no argument {name!r}{suggestion(name, by_name)}")
            if name in given:
                raise InputError(f"{self.name} got the argument {name!r} twice")
            given[name] = value
        for parameter in self.parameters:
            if parameter.default is NO_DEFAULT and parameter.name not in given:
                raise InputError(f"{self.name} needs the argument {parameter.name!r}")
        try:
            return {name: by_name[name].accept(value) for name, value in given.items()}
        except InputError as error:
            raise InputError(f"{self.name}: {error}") from None

    def localized(self, arguments: Arguments, output_shapes: Shapes) -> Arguments:
        """One device's arguments, with those that spell a shape replaced by the local one."""
        local = dict(arguments)
        for name, source in self.shape_of.items():
            if arguments.get(name) is None:
                continue
            if callable(source):
                local[name] = source(arguments, output_shapes)
            elif isinstance(source, str):
                local[name] = tuple(arguments[source].shape)
            elif (shape := output_shapes[source]) is not None:
                local[name] = tuple(shape)
        return local

    def run(self, arguments: Arguments) -> Any:
        """The definition's result, within a recording that is already open."""
        for text in self._questions:
            recording.caveat(text)
        return self.definition(**arguments)

    def trace(self, arguments: Arguments) -> Traced:
        """Runs the definition on `Tensor`s. Raises `Rejected` or `Unsupported`."""
        record = Recording()
        token = recording.current.set(record)
        try:
            result = self.run(arguments)
        except (Rejected, Unsupported):
            raise
        except ZeroDivisionError as error:
            raise Rejected("it divides by a size or number that is zero") from error
        except Exception as error:
            # A fault in a definition says nothing about the kernel, so it must never refute.
            raise Unsupported(_fault_in_definition(error)) from error
        finally:
            recording.current.reset(token)
        outputs = tuple(result) if isinstance(result, tuple | list) else (result,)
        if not all(output is None or isinstance(output, Tensor) for output in outputs):
            raise Unsupported("its definition must return a tensor, or a flat tuple of tensors and Nones")
        return Traced(
            outputs,
            tuple(record.requirements),
            tuple(record.steps),
            tuple(record.notes),
            tuple(record.caveats),
        )

    @cached_property
    def _questions(self) -> list[str]:
        """What a user's definition in the primitives asks, which no symbol can answer both ways."""
        module = str(getattr(self.definition, "__module__", None))
        is_users = inspect.isfunction(self.definition) and not module.startswith("verispmd.")
        return [question.caveat for question in asked_by(self.definition, True)] if is_users else []


def _fault_in_definition(error: Exception) -> str:
    place = place_of(error)
    message = f"its definition raised {type(error).__name__}{f' at {place}' if place else ''}: {error}"
    if place and isinstance(error, AttributeError | TypeError):
        return f"{message} (write it in verispmd.dsl, or use @verispmd.torch_op for torch code)"
    return message


def input_name(position: int) -> str:
    return f"x{position}"


def is_input_entry(term: Term) -> bool:
    return term.op == "read" and term.data[0] == "x"


def placeholder(position: int, shape: Sequence[Size], dtype: str) -> Tensor:
    """The op's input of this number, with unknown entries."""
    return Tensor(shape, dtype, t.read(input_name(position), axis_variables(len(shape)), SORTS[KINDS[dtype]]))


def as_size(extent: int | Term) -> Size:
    size: Size = extent if isinstance(extent, int) else wrap(extent)
    return size


def with_tensors(arguments: Arguments, tensors: Sequence[Any]) -> Arguments:
    """Bound arguments as a definition takes them: these tensors in order, and `Sym`s for terms."""
    remaining = iter(tensors)

    def fill(value: Any) -> Any:
        if isinstance(value, TensorArg):
            return next(remaining)
        return wrap(value) if isinstance(value, Term) else value

    return {name: map_leaves(value, fill) for name, value in arguments.items()}


def placeholders(inputs: Sequence[TensorArg]) -> list[Tensor]:
    return [placeholder(k, [as_size(n) for n in x.shape], x.dtype) for k, x in enumerate(inputs)]


def written(calls: Sequence[str]) -> tuple[str, ...]:
    """The `calls=` of a decorator."""
    lines = (calls,) if isinstance(calls, str) else tuple(calls)
    if not all(isinstance(line, str) for line in lines):
        raise InputError('write each of `calls` on one line, as in calls=["[m,k], [k,n]"]')
    return lines
