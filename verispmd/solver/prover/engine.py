"""Z3, spoken to in SMT-LIB. The text that it reads is also the stored proof."""

from __future__ import annotations

import ctypes
import functools
import platform
import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, Literal

from verispmd.core.terms import Number

Answer = Literal["unsat", "sat", "unknown"]

# Effort is counted in Z3's own steps, so that verdicts do not depend on the machine's load.
QUICK, PATIENT, THOROUGH = 60_000, 400_000, 2_000_000
_SHARED, _SHARED_IF_NONLINEAR = QUICK // 4, QUICK // 30
# Z3's nonlinear arithmetic does not always count its steps. Only that case ever meets this limit.
_BACKSTOP_MILLISECONDS = 30_000
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from malloc.h


class Unreadable(Exception):
    """Z3 reports an error in a query."""


@functools.cache
def _keep_freed_memory() -> None:
    """glibc would hand back the 16 MB of each context, and paging them in again outlasts a query."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_THRESHOLD, 32 << 20)
        mallopt(_M_TRIM_THRESHOLD, 64 << 20)


class Session:
    """One Z3 context. Each query is pushed and popped, which is far cheaper than a new context."""

    def __init__(self) -> None:
        import z3

        _keep_freed_memory()
        z3.set_param("ctrl_c", False)  # Z3 would otherwise turn Ctrl-C into `unknown`
        self._z3 = z3
        self._context = z3.Context()
        self._run(f"(set-option :timeout {_BACKSTOP_MILLISECONDS})")

    def _run(self, script: str) -> str:
        try:
            return str(self._z3.Z3_eval_smtlib2_string(self._context.ref(), script))
        except self._z3.Z3Exception as error:
            if "canceled" in str(error) or "resource limit" in str(error):
                return "unknown"
            raise Unreadable(" ".join(str(error).split())[:200]) from None

    def ask(self, query: str, effort: int, wanted: Sequence[str] = ()) -> tuple[Answer, list[Number] | None]:
        """The answer and, if it is `sat` and they are rational, the values of the wanted expressions."""
        try:
            reply = self._run(
                f"(push)\n{query}\n(set-option :rlimit {effort})(check-sat)(set-option :rlimit 0)"
            )
            answer: Any = reply.strip() if reply.strip() in ("sat", "unsat") else "unknown"
            if answer != "sat" or not wanted:
                return answer, None
            return answer, _parse_values(self._run(f"(get-value ({' '.join(wanted)}))"))
        finally:
            self._run("(set-option :rlimit 0)(pop)")


session = functools.cache(Session)


@functools.lru_cache(maxsize=4096)
def check(query: str, effort: int, linear: bool = False) -> Answer:
    """What a context has been asked bears on the effort that it needs, so only easy queries share one."""
    answer = session().ask(query, _SHARED if linear else _SHARED_IF_NONLINEAR)[0]
    return Session().ask(query, effort)[0] if answer == "unknown" else answer


def _parse_values(reply: str) -> list[Number] | None:
    stack: list[list[Any]] = [[]]
    for token in re.findall(r"\|[^|]*\||[()]|[^\s()]+", reply):
        if token == "(":
            stack.append([])
        else:
            item = stack.pop() if token == ")" else token
            stack[-1].append(item)
    try:
        return [_number(value) for _, value in stack[0][0]]
    except (ValueError, ZeroDivisionError):
        return None


def _number(value: Any) -> Any:
    if isinstance(value, str):
        return value == "true" if value in ("true", "false") else Fraction(value)
    if value[0] == "-" and len(value) == 2:
        return -_number(value[1])
    if value[0] == "/":
        return _number(value[1]) / _number(value[2])
    raise ValueError(f"{value} is not rational")
