"""The types of an op's parameters. They check a claim's arguments and tell which calls a rule must answer."""

from __future__ import annotations

import inspect
import types
import typing
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias

from verispmd.core.claim import TensorArg
from verispmd.core.dtypes import parse_dtype
from verispmd.core.errors import InputError, suggestion
from verispmd.core.size_text import parse_size
from verispmd.core.terms import Term
from verispmd.semantics.tensor import Tensor
from verispmd.symbolic.numbers import Sym

Index: TypeAlias = Annotated[Tensor, "index"]  # a tensor of integers
Label: TypeAlias = Annotated[Tensor, "index", "or any dtype"]  # classes, or else their probabilities
Mask: TypeAlias = Annotated[Tensor, "mask"]  # a tensor of bools
Tensors: TypeAlias = Annotated[Sequence[Tensor], "tensors"]
Indices: TypeAlias = Annotated[Sequence[Tensor | None], "indices"]  # as in x[i, :, j]
Scalar: TypeAlias = Annotated[bool | int | float | Fraction | Sym, "scalar"]
TensorOrScalar: TypeAlias = Annotated[Tensor | bool | int | float | Fraction | Sym, "operand"]
Axis: TypeAlias = Annotated[int, "axis"]
Axes: TypeAlias = Annotated[Sequence[int], "axes"]  # a lone integer counts as a list of one
Permutation: TypeAlias = Annotated[Sequence[int], "permutation"]
Length: TypeAlias = Annotated[int | Sym, "size"]  # an integer that may be symbolic
Shape: TypeAlias = Annotated[Sequence[int | Sym], "shape"]
Ints: TypeAlias = Annotated[Sequence[int], "ints"]  # a lone integer counts as a list of one
DType: TypeAlias = Annotated[str, "dtype"]

TENSOR_KINDS = ("tensor", "index", "mask")
_PLAIN_KINDS = {Tensor: "tensor", bool: "bool", int: "int", float: "scalar", str: "str"}
_KINDS_BY_NAME = {"axis": "axis", "dim": "axis", "axes": "axes", "dims": "axes", "keepdim": "bool"}
NO_DEFAULT: Any = inspect.Parameter.empty


class Parameter(NamedTuple):
    name: str
    kind: str  # one of the labels above, or tensor, bool, int, str, choice or any
    optional: bool = False  # None is allowed
    default: Any = NO_DEFAULT
    keyword_only: bool = False
    choices: tuple[Any, ...] = ()
    guessed: bool = False  # its tensors may have other dtypes than its kind says

    def accept(self, value: Any) -> Any:
        """A claim's argument in the form that the definition takes. Raises `InputError`."""
        if self.kind == "any" or (value is None and self.optional):
            return value
        if self.kind == "choice":
            if value not in self.choices:
                hint = suggestion(str(value), map(str, self.choices))
                raise InputError(f"{self.name} must be one of {list(self.choices)}, not {value!r}{hint}")
            return value
        description, check = _CHECKS[self.kind]
        try:
            return check(value)
        except TypeError:
            given = f"a {value.dtype} tensor" if isinstance(value, TensorArg) else repr(value)[:60]
            raise InputError(f"{self.name} must be {description}, not {given}") from None


def _of(*allowed: type) -> Callable[[Any], Any]:
    def check(value: Any) -> Any:
        if type(value) not in allowed:
            raise TypeError
        return value

    return check


def _each(check: Callable[[Any], Any], lone: bool = False) -> Callable[[Any], Any]:
    return lambda value: tuple(
        map(check, [value] if lone and type(value) is int else _of(tuple, list)(value))
    )


def _size(value: Any) -> Any:
    return parse_size(value) if isinstance(value, str) else _of(int, Term)(value)


def _flag(value: Any) -> bool:
    if type(value) not in (bool, int) or value not in (0, 1):
        raise TypeError
    return bool(value)


def _text(value: Any) -> str:
    return str(_of(str, Term)(value))


_CHECKS: dict[str, tuple[str, Callable[[Any], Any]]] = {
    **dict.fromkeys(TENSOR_KINDS, ("a tensor", _of(TensorArg))),
    **dict.fromkeys(("axis", "int"), ("an integer", _of(int))),
    **dict.fromkeys(("axes", "ints", "permutation"), ("a list of integers", _each(_of(int), lone=True))),
    "tensors": ("a list of tensors", _each(_of(TensorArg))),
    "indices": ("a list of tensors and nulls", _each(_of(TensorArg, type(None)))),
    "scalar": ("a number", _of(bool, int, float, Term)),
    "operand": ("a tensor or a number", _of(TensorArg, bool, int, float, Term)),
    "size": ("a size", _size),
    # Amounts, such as paddings, spell no tensor's shape, and so may be 0 or negative.
    **dict.fromkeys(("shape", "amounts"), ("a list of sizes", _each(_size, lone=True))),
    "bool": ("true or false", _flag),
    "str": ("a string", _text),
    "dtype": ("a dtype", lambda value: parse_dtype(_text(value))),
}


def parameters_of(function: Callable[..., Any]) -> tuple[Parameter, ...]:
    """Without an annotation, a parameter is judged by its name and default, and otherwise is a tensor."""
    hints = typing.get_type_hints(function, include_extras=True)
    found = []
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            raise InputError(f"an op cannot take *{name}; name each parameter, or use one of type Tensors")
        default = parameter.default
        if name in hints:
            kind, optional, choices = _read_hint(hints[name])
        else:
            kind, optional, choices = _guessed_kind(name, default), False, ()
        keyword_only = parameter.kind is parameter.KEYWORD_ONLY
        optional, guessed = optional or default is None, hints.get(name) == Label
        found.append(Parameter(name, kind, optional, default, keyword_only, choices, guessed))
    return tuple(found)


def _guessed_kind(name: str, default: Any) -> str:
    otherwise = "dtype" if name.rpartition("_")[2] == "dtype" else "tensor"
    return _KINDS_BY_NAME.get(name) or _PLAIN_KINDS.get(type(default), otherwise)


def _read_hint(hint: Any) -> tuple[str, bool, tuple[Any, ...]]:
    origin, parts = typing.get_origin(hint), typing.get_args(hint)
    if origin is Annotated:
        return parts[1], False, ()
    if origin is Literal:
        return "choice", None in parts, parts
    if origin in (typing.Union, types.UnionType):
        others = [part for part in parts if part is not type(None)]
        kind, _, choices = _read_hint(others[0]) if len(others) == 1 else ("any", False, ())
        return kind, len(others) < len(parts), choices
    if origin in (list, Sequence) and parts in ((Tensor,), (int,)):
        return "tensors" if parts == (Tensor,) else "ints", False, ()
    return _PLAIN_KINDS.get(hint, "any"), False, ()


def default_of(parameter: Parameter) -> Any:
    """As a claim holds it."""
    return tuple(parameter.default) if isinstance(parameter.default, list) else parameter.default


def is_default(parameter: Parameter, value: Any) -> bool:
    default = default_of(parameter)
    return type(value) is type(default) and bool(value == default)
