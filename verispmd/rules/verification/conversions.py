"""Lets a rule call `int`, `float` and `type` on a symbol.

Python gives an object no say in `type(n)`, and makes `int(n)` return a true int. So these calls in the rule's
own code are pointed at stand-ins, which do just what the built-ins do with anything but a symbol or a spec.
"""

from __future__ import annotations

import builtins
import dis
import functools
import itertools
import math
from collections.abc import Callable, Collection
from types import CodeType
from typing import Any

from verispmd.rules.verification.numbers import Number
from verispmd.rules.verification.own_code import functions_of
from verispmd.rules.verification.walking import LazySpec


def _stand_in(
    built_in: Callable[..., Any], on_symbol: Callable[[Any], Any], *kinds: type
) -> Callable[..., Any]:
    def call(*args: Any, **kwargs: Any) -> Any:
        if len(args) == 1 and type(args[0]) in kinds and not kwargs:
            return on_symbol(args[0])
        return built_in(*args, **kwargs)

    return call


_STAND_INS = {
    "int": _stand_in(int, math.trunc, Number),
    "float": _stand_in(float, Number.as_float, Number),
    "type": _stand_in(type, lambda value: value.__class__, Number, LazySpec),
}
_ALIASES = {name: f"<{name} of a symbol>" for name in _STAND_INS}  # no program can spell these


@functools.lru_cache(maxsize=64)
def follow_conversions(rule: object) -> None:
    """Changes the functions in place. What they do on real calls stays the same."""
    vars(builtins).update({_ALIASES[name]: stand_in for name, stand_in in _STAND_INS.items()})
    for function in functions_of(rule):
        if function.__globals__.get("__builtins__") in (builtins, vars(builtins)):
            function.__code__ = _redirected(function.__code__, _ALIASES.keys() - function.__globals__.keys())


def _redirected(code: CodeType, built_ins: Collection[str]) -> CodeType:
    """Only calls are changed, so that `isinstance(n, int)` and `dtype=int` get the real class."""
    names, instructions = list(code.co_names), bytearray(code.co_code)
    for load, after in itertools.pairwise(dis.get_instructions(code)):
        # The lowest bit of the argument says that a call follows, and the others number the name.
        is_called = load.opname == "LOAD_GLOBAL" and (load.arg or 0) & 1 and after.opname != "LOAD_ATTR"
        if is_called and load.argval in built_ins and len(names) < 128:
            if (alias := _ALIASES[load.argval]) not in names:
                names.append(alias)
            instructions[load.offset + 1] = names.index(alias) << 1 | 1
    constants = tuple(_redirected(x, built_ins) if isinstance(x, CodeType) else x for x in code.co_consts)
    return code.replace(co_code=bytes(instructions), co_names=tuple(names), co_consts=constants)
