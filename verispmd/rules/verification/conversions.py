"""Lets a rule call `int`, `float`, `type` and the tests for infinity on a symbol.

Python gives an object no say in `type(n)`, and makes `int(n)` return a true int. So these calls in the rule's
own code are pointed at stand-ins, which do just what the built-ins do with anything but a symbol or a spec.
"""

from __future__ import annotations

import builtins
import dis
import functools
import math
from collections.abc import Callable, Collection
from types import CodeType
from typing import Any

from verispmd.core.terms import Term
from verispmd.rules.verification.numbers import Number
from verispmd.rules.verification.own_code import functions_of, mentions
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
_TESTS = {  # every symbol is finite
    test: _stand_in(
        test, functools.partial(lambda test, n: test(0 if type(n.value) is Term else n.value), test), Number
    )
    for test in (math.isfinite, math.isinf, math.isnan)
}


@functools.lru_cache(maxsize=64)
def follow_conversions(rule: object) -> None:
    """Changes the functions in place. What they do on real calls stays the same."""
    vars(builtins).update({_ALIASES[name]: stand_in for name, stand_in in _STAND_INS.items()})
    for test, stand_in in _TESTS.items():
        if mentions(rule, test.__name__):
            for names in (vars(math), *(function.__globals__ for function in functions_of(rule))):
                if names.get(test.__name__) is test:
                    names[test.__name__] = stand_in
    for function in functions_of(rule):
        if function.__globals__.get("__builtins__") in (builtins, vars(builtins)):
            function.__code__ = _redirected(function.__code__, _ALIASES.keys() - function.__globals__.keys())


def _redirected(code: CodeType, built_ins: Collection[str]) -> CodeType:
    """Only calls are changed, so that `isinstance(n, int)` and `dtype=int` get the real class."""
    names, instructions = list(code.co_names), bytearray(code.co_code)
    steps = [None, *dis.get_instructions(code)]
    for before, load, after in zip(steps, steps[1:], steps[2:], strict=False):
        if load and after and load.opname == "LOAD_GLOBAL" and load.argval in built_ins and len(names) < 128:
            # The lowest bit of the argument says that a call follows, and the others number the name.
            called = (load.arg or 0) & 1
            mapped = before and (before.opname, before.argval) == ("LOAD_GLOBAL", "map")
            if (called or mapped) and after.opname not in ("LOAD_ATTR", "LOAD_METHOD"):
                if (alias := _ALIASES[load.argval]) not in names:
                    names.append(alias)
                instructions[load.offset + 1] = names.index(alias) << 1 | called
    constants = tuple(_redirected(x, built_ins) if isinstance(x, CodeType) else x for x in code.co_consts)
    return code.replace(co_code=bytes(instructions), co_names=tuple(names), co_consts=constants)
