"""Describes a user's function completely, with all that it can reach, or declines to.

Whatever is not known to be free of hidden state makes it decline: objects, classes, imports, files, and
any module but `math` and `verispmd.dsl`.
"""

from __future__ import annotations

import builtins
import dis
import functools
import math
from fractions import Fraction
from types import CodeType, FunctionType
from typing import Any

from verispmd.semantics import dsl

_CONSTANTS = (type(None), type(...), bool, int, float, str, bytes, Fraction, range)
_PURE_BUILTINS = (
    "abs all any bool dict divmod enumerate filter float int isinstance len list map max min pow range "
    "reversed round slice sorted str sum tuple zip ValueError TypeError NotImplementedError"
)
_IMPURE_STEPS = {"IMPORT_NAME", "STORE_GLOBAL", "DELETE_GLOBAL", "STORE_ATTR", "LOAD_BUILD_CLASS"}


class _Opaque(Exception):
    pass


def describe(value: Any) -> str | None:
    try:
        return repr(_describe(value, []))
    except (_Opaque, RecursionError):
        return None


@functools.cache
def _trusted() -> dict[int, str]:
    """What the fingerprint of the installation covers, by identity."""
    named = {"dsl": dsl, "math": math, **{name: getattr(builtins, name) for name in _PURE_BUILTINS.split()}}
    for module in (dsl, math):
        public = {name: value for name, value in vars(module).items() if not name.startswith("_")}
        named |= {f"{module.__name__}.{name}": value for name, value in public.items() if callable(value)}
    return {id(value): name for name, value in named.items()}


def _describe(value: Any, seen: list[FunctionType]) -> Any:
    if type(value) in _CONSTANTS:
        return repr(value)
    if id(value) in _trusted():
        return ("trusted", _trusted()[id(value)])
    if type(value) in (tuple, list):
        return (type(value).__name__, [_describe(item, seen) for item in value])
    if type(value) is dict:
        return ("dict", _describe(list(value.items()), seen))
    if type(value) is frozenset:
        return ("set", sorted(repr(_describe(item, seen)) for item in value))
    if type(value) is CodeType:
        signature = (value.co_argcount, value.co_posonlyargcount, value.co_kwonlyargcount, value.co_flags)
        names = (value.co_names, value.co_varnames, value.co_freevars, value.co_cellvars)
        return (value.co_code, value.co_exceptiontable, signature, names, _describe(value.co_consts, seen))
    if type(value) is FunctionType:
        return _describe_function(value, seen)
    raise _Opaque


def _describe_function(function: FunctionType, seen: list[FunctionType]) -> Any:
    if function in seen:
        return ("again", seen.index(function))
    seen.append(function)
    try:
        cells = [cell.cell_contents for cell in function.__closure__ or ()]
        used = [_lookup(function, name) for name in _global_names(function.__code__)]
    except (ValueError, KeyError):
        raise _Opaque from None
    state = (function.__defaults__, function.__kwdefaults__, vars(function), cells, used)
    return ("function", _describe((function.__code__, *state), seen))


def _lookup(function: FunctionType, name: str) -> Any:
    return function.__globals__[name] if name in function.__globals__ else vars(builtins)[name]


@functools.lru_cache(maxsize=256)
def _global_names(code: CodeType) -> tuple[str, ...]:
    steps = list(dis.get_instructions(code))
    if any(step.opname in _IMPURE_STEPS for step in steps) or any("__" in name for name in code.co_names):
        raise _Opaque
    inner = [name for part in code.co_consts if isinstance(part, CodeType) for name in _global_names(part)]
    return (*(step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")), *inner)
