"""Every trick that is played on Python so that a rule can be run on symbols.

Python gives an object no say in `type(n)`, and makes `int(n)` return a true int. So these calls in the rule's
own code are pointed at stand-ins, which do just what the built-ins do with anything but a symbol or a spec.
And text that is made of a symbol is told apart by its use: the statement only prints it, or may test it.
"""

from __future__ import annotations

import ast
import builtins
import dis
import functools
import inspect
import itertools
import linecache
import math
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache
from types import CodeType
from typing import Any

from verispmd.symbolic.own_code import functions_of, mentions


class Disguised:
    """An object that passes for one of its `__class__`: a size for an `int`, or a spec for a real one."""

    __slots__ = ()


def _stand_in(built_in: Callable[..., Any], on_disguised: Callable[[Any], Any]) -> Callable[..., Any]:
    def call(*args: Any, **kwargs: Any) -> Any:
        if len(args) == 1 and issubclass(type(args[0]), Disguised) and not kwargs:
            return on_disguised(args[0])
        return built_in(*args, **kwargs)

    return call


_STAND_INS = {
    "int": _stand_in(int, math.trunc),
    "float": _stand_in(float, lambda n: n.as_float()),
    "type": _stand_in(type, lambda value: value.__class__),
}
_ALIASES = {name: f"<{name} of a symbol>" for name in _STAND_INS}  # no program can spell these
_TESTS = {
    test: _stand_in(test, functools.partial(lambda test, n: test(n.finite_or_value()), test))
    for test in (math.isfinite, math.isinf, math.isnan)
}


def call_followed(function: Callable[..., Any], args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
    """Calls a rule. `is_only_printed` looks at the stack up to here."""
    return function(*args, **kwargs)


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


_PRINTERS = {"print", "pprint", "warn", "debug", "info", "warning", "error", "critical", "log"}
_STREAMS = {"stdout", "stderr"}


def is_only_printed() -> bool:
    """Whether the running code is inside a statement that does nothing but print or log."""
    frame = inspect.currentframe()
    while frame is not None and frame.f_code is not call_followed.__code__:
        if prints_at(frame.f_code, frame.f_lasti):
            return True
        frame = frame.f_back
    return False


@lru_cache(maxsize=1024)
def prints_at(code: CodeType, instruction: int) -> bool:
    line, _, column, _ = next(itertools.islice(code.co_positions(), instruction // 2, None))
    if line is None or column is None:
        return False
    try:
        tree = _parsed("".join(linecache.getlines(code.co_filename)))
    except (SyntaxError, ValueError):
        return False
    return any(
        (node.lineno, node.col_offset) <= (line, column) < (node.end_lineno or 0, node.end_col_offset or 0)
        for node in ast.walk(tree)
        if isinstance(node, ast.Expr) and _is_output(node.value)
    )


_parsed = lru_cache(maxsize=16)(ast.parse)


def _is_output(call: ast.expr) -> bool:
    if not isinstance(call, ast.Call) or any(isinstance(part, ast.NamedExpr) for part in ast.walk(call)):
        return False
    *owner, name = ast.unparse(call.func).split(".")
    targets = [ast.unparse(keyword.value) for keyword in call.keywords if keyword.arg == "file"]
    if name == "write":
        targets = owner[-1:] or [name]
    return (name in _PRINTERS or name == "write") and all(x.rpartition(".")[2] in _STREAMS for x in targets)
