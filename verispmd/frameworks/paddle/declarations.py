"""Reads the parameters of a function from C++ text: a user's rule, or an op in the wheel's headers."""

from __future__ import annotations

import ast
import contextlib
import re
from typing import Any, NamedTuple

from verispmd.semantics.parameters import NO_DEFAULT, Parameter

_NOT_CODE = re.compile(r"//[^\n]*|/\*.*?\*/|(\"(?:\\.|[^\"\\\n])*\")", re.DOTALL)
_AXIS_NAMES = re.compile(r"(\w*_)?(axis|axes|dims?)\d?")


class Declared(NamedTuple):
    type: str
    name: str
    default: str | None


def without_comments(text: str) -> str:
    """Every line keeps its number."""
    return _NOT_CODE.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)


def split_at_commas(text: str) -> list[str]:
    """Those outside brackets of any kind."""
    pieces: list[str] = []
    for piece in text.split(","):
        if pieces and sum(map(pieces[-1].count, "<({")) > sum(map(pieces[-1].count, ">)}")):
            pieces[-1] += f",{piece}"
        else:
            pieces.append(piece)
    return [piece.strip() for piece in pieces if piece.strip()]


def declared_parameters(text: str) -> list[Declared]:
    """`text` stands between a function's parentheses."""
    found = []
    for piece in split_at_commas(" ".join(text.replace(" UNUSED", "").split())):
        declaration, _, default = piece.partition("=")
        named = re.fullmatch(r"(.*[\s&*])(\w+)", declaration.strip())
        type_name, name = named.groups() if named else (declaration, "")
        found.append(Declared(type_name, name, default.strip() or None))
    return found


def kind_of(type_name: str) -> str:
    """What a parameter of this C++ type holds, in the words of `Parameter.kind`."""
    is_list = "vector" in type_name
    if re.search(r"\b(DistMeta)?Tensor\b", re.sub(r"(Scalar|IntArray)Base<.*", "", type_name)):
        return "tensors" if is_list else "tensor"
    if is_list or "IntArray" in type_name:
        return "ints"
    words = {"string": "str", "DataType": "dtype", "bool": "bool", "int": "int", "long": "int"}
    return next((kind for word, kind in words.items() if word in type_name), "scalar")


def as_parameter(declared: Declared) -> Parameter:
    kind = kind_of(declared.type)
    if _AXIS_NAMES.fullmatch(declared.name):
        kind = {"int": "axis", "scalar": "axis", "ints": "axes"}.get(kind, kind)
    return Parameter(declared.name, kind, "optional" in declared.type, _value(declared.default, kind))


def _value(default: str | None, kind: str) -> Any:
    spelled = {"true": "True", "false": "False"}.get(default or "", default or "")
    with contextlib.suppress(ValueError, SyntaxError):
        value = ast.literal_eval(re.sub(r"(?<=[\d.])f$", "", spelled).replace("{", "[").replace("}", "]"))
        return tuple(value) if isinstance(value, list) else bool(value) if kind == "bool" else value
    return (
        default.rpartition(":")[2].lower()
        if default and kind == "dtype" and "UNDEF" not in default
        else NO_DEFAULT
    )
