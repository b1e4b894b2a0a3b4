"""Finds the code that a rule's author wrote, and the numbers and names in it."""

from __future__ import annotations

import dis
import functools
import gc
import math
import sys
import sysconfig
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any

_FRAMEWORKS = ("torch", "paddle")  # from whose objects all others can be reached
_MAX_OBJECTS = 20_000  # a rule may refer to tables of any size
_MAX_SIZES, _LARGEST_SIZE = 12, 1 << 40
_STEPS_TO_A_TEST = 6  # as in `x == -float("inf")`
_LIBRARIES = tuple({sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")})


@functools.lru_cache(maxsize=64)
def _reachable(root: object) -> tuple[object, ...]:
    """What a rule refers to, the nearest first. It stops at the code of other packages."""
    home = str(getattr(root, "__module__", "")).partition(".")[0]

    def is_foreign(name: object) -> bool:
        package, module = str(name).partition(".")[0], sys.modules.get(str(name))
        file = getattr(module, "__file__", None) or ""
        installed = file.startswith(_LIBRARIES) or (module is not None and package in sys.stdlib_module_names)
        return package == "verispmd" or package in _FRAMEWORKS or (installed and package != home)

    found: list[object] = []
    queue = [root]
    seen = {id(root)}
    for item in queue:
        kind = type(item)
        inner: list[Any] = []
        if type(item) is FunctionType:
            inner = [item.__closure__, item.__defaults__, item.__kwdefaults__, item.__dict__]
            if not is_foreign(item.__globals__.get("__name__")):
                found.append(item)
                inner += [
                    item.__globals__.get(name) for code in nested(item.__code__) for name in code.co_names
                ]
        elif issubclass(kind, ModuleType | type):
            if not is_foreign(getattr(item, "__module__" if issubclass(kind, type) else "__name__", None)):
                inner = [*vars(item).values(), *(item.__mro__ if isinstance(item, type) else ())]
        elif kind in (int, float, str) or kind.__name__ == "dtype":
            found.append(item)
        elif kind is dict:
            inner = [*item.items()]  # type: ignore[attr-defined]
        elif str(kind.__module__).partition(".")[0] not in _FRAMEWORKS:
            inner = gc.get_referents(item)
        fresh = {id(x): x for x in inner[: max(_MAX_OBJECTS - len(queue), 0)] if id(x) not in seen}
        seen |= fresh.keys()
        queue += fresh.values()
    return tuple(found)


def nested(code: CodeType) -> Iterator[CodeType]:
    """It and the code of the functions and comprehensions in it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested(constant)


def functions_of(rule: object) -> list[FunctionType]:
    return [item for item in _reachable(rule) if isinstance(item, FunctionType)]


def mentions(rule: object, name: str) -> bool:
    return any(name in code.co_names or name in code.co_consts for code in _codes(rule))


def names_global(rule: object, name: str) -> bool:
    steps = (step for code in _codes(rule) for step in dis.get_instructions(code))
    return any(step.opname == "LOAD_GLOBAL" and step.argval == name for step in steps)


def _codes(rule: object) -> Iterator[CodeType]:
    return (code for function in functions_of(rule) for code in nested(function.__code__))


def words_in(rule: object) -> set[str]:
    """The strings and attributes that it names, in its code or through its globals."""
    steps = [step for code in _codes(rule) for step in dis.get_instructions(code)]
    values = [step.argval for step in steps if step.opname in ("LOAD_ATTR", "LOAD_CONST")]
    values += [str(x) for x in _reachable(rule) if isinstance(x, str) or type(x).__name__ == "dtype"]
    listed = (x for value in values for x in (value if isinstance(value, tuple | frozenset) else [value]))
    return {word for word in listed if isinstance(word, str)}


def compares(rule: object, attribute: str) -> bool:
    """Whether an attribute of this name is tested soon after it is read."""
    return any(_is_tested(code, lambda step: step.argval == attribute) for code in _codes(rule))


def uses_of(rule: object, attribute: str) -> Iterator[list[dis.Instruction]]:
    """For each read of an attribute: the loads that follow it, and the first step that does anything else."""
    for steps in (list(dis.get_instructions(code)) for code in _codes(rule)):
        for start, step in enumerate(steps, 1):
            if (step.opname, step.argval) == ("LOAD_ATTR", attribute):
                end = next(k for k in range(start, len(steps)) if not steps[k].opname.startswith("LOAD"))
                yield steps[start : end + 1]


@functools.lru_cache(maxsize=64)
def sizes_in(rule: object) -> tuple[int, ...]:
    """The sizes at which a rule is likeliest to turn, where its tests cannot be followed."""
    written = (n for item in _reachable(rule) for n in _integers(item) if 4 < n < _LARGEST_SIZE)
    return tuple(dict.fromkeys(written))[:_MAX_SIZES]


def tests_for_infinity(rule: object) -> bool:
    """A search for the least cost may start from infinity too, but never asks whether a number is it."""
    if mentions(rule, "isinf") or mentions(rule, "isfinite"):
        return True
    if any(type(x) is float and math.isinf(x) for x in _reachable(rule)):
        return True
    return any(_is_tested(code, _loads_infinity) for code in _codes(rule))


def _loads_infinity(step: dis.Instruction) -> bool:
    values = step.argval if isinstance(step.argval, tuple | frozenset) else [step.argval]
    return any(x in ("inf", "-inf", "+inf", "Infinity", math.inf, -math.inf) for x in values)


def _is_tested(code: CodeType, is_loaded: Callable[[dis.Instruction], bool]) -> bool:
    steps = list(dis.get_instructions(code))
    return any(
        later.opname in ("CONTAINS_OP", "IS_OP", "COMPARE_OP")
        for number, step in enumerate(steps)
        if is_loaded(step)
        for later in steps[number + 1 : number + _STEPS_TO_A_TEST]
    )


def forget() -> None:
    """A rule's globals may have changed since it was last read."""
    _reachable.cache_clear()
    sizes_in.cache_clear()


def _integers(value: Any) -> Iterator[int]:
    if type(value) is int:
        yield value
    elif type(value) is str and value.isascii() and value.isdigit() and len(value) < 13:
        yield int(value)
    elif isinstance(value, FunctionType):
        yield from (n for code in nested(value.__code__) for n in _integers(code.co_consts))
    elif isinstance(value, tuple | frozenset):
        yield from (n for item in value for n in _integers(item))
