"""Tells when a rule strays outside its memory, and keeps that from bearing on other questions."""

from __future__ import annotations

import ctypes
import functools
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from verispmd.core.errors import Unsupported
from verispmd.frameworks.paddle.compiler import load_compiled
from verispmd.frameworks.paddle.library import Library

T = TypeVar("T")

# A rule is called once with each, since it might write the very byte that is there. All ones read as -1,
# the harmless entry of a dims_mapping.
_FILLERS = 0xFF, 0x5A
# The C library keeps its records in the word before a block and right after it, and aborts if they change.
_INTACT, _NEIGHBOUR_HIT, _RECORDS_HIT = range(3)


class Stray(NamedTuple):
    message: str
    is_silent: bool = False  # whether an unguarded process goes on, with the answer that the rule returned


class Guard:
    def __init__(self, library: Library) -> None:
        """Raises `Unsupported` if it cannot be built or put in place. It does nothing between calls."""
        self._native = _installed(library.any_rule_address())

    def watch(self, function: Any) -> None:
        """Also guards the library that holds this function."""
        self._native.watch_library(ctypes.cast(function, ctypes.c_void_p))

    def call(self, rule: Callable[[], T]) -> tuple[T, Stray | None]:
        """`rule` returns its errors, so that they are compared too."""
        replies, damage = [], _INTACT
        for filler in _FILLERS:
            self._native.begin_watch(filler)
            try:
                replies.append(rule())
            finally:
                damage = max(damage, self._native.end_watch())
        is_steady = replies[0] == replies[1]
        if damage != _INTACT:
            return replies[0], Stray("writes outside its memory", is_steady and damage == _NEIGHBOUR_HIT)
        return replies[0], None if is_steady else Stray("answers from memory that it never set")


@functools.cache
def _installed(rule_address: int) -> ctypes.CDLL:
    """Once in a process, since a second guard would not know the blocks of the first."""
    native = load_compiled("guard.cc", ["-O2", "-ldl"])
    native.install.restype = ctypes.c_bool
    if not native.install(ctypes.c_void_p(rule_address)):
        raise Unsupported("cannot take over the allocations of this build")
    return native
