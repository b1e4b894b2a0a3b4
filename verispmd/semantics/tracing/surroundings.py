"""Finds where a user's code asks about its surroundings. A trace follows only the answer that it got here."""

from __future__ import annotations

import dis
import functools
import itertools
import sys
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any, NamedTuple

from verispmd.semantics.user_code import is_users_file, shown_path

_ATTRIBUTES = {
    "is_cuda", "is_cpu", "is_meta", "is_mps", "is_xpu", "requires_grad", "grad_fn", "is_leaf", "environ",
    "get_device",
}  # fmt: skip
_MODULES = (
    "torch.distributed.",
    "torch.cuda.",
    "torch.backends.",
    "torch.compiler.",
    "torch.accelerator.",
    "torch._jit_internal.",
    "random.",
    "numpy.random.",
    "secrets.",
    "time.",
    "datetime.",
    "os.",
    "platform.",
)
_FUNCTIONS = ("is_grad_enabled", "is_autocast", "is_inference_mode", "get_default_d", "get_autocast", "open")
_NUMBER_TYPES = {"int", "float", "Integral", "Real", "Number", "SymInt"}


class Question(NamedTuple):
    subject: str
    place: str

    def __str__(self) -> str:
        return f"it asks for {self.subject} at {self.place}"


class Watched:
    """A kernel whose first run shows the questions of the user's code. The others take the same path."""

    def __init__(self, kernel: Callable[[Any], Any], has_symbols: bool) -> None:
        self._kernel, self._has_symbols, self._has_run = kernel, has_symbols, False
        self.questions: dict[Question, None] = {}

    def __call__(self, arguments: Any) -> Any:
        if self._has_run:
            return self._kernel(arguments)
        outer = sys.getprofile()
        sys.setprofile(self._see)
        try:
            result = self._kernel(arguments)
        finally:
            sys.setprofile(outer if callable(outer) else None)
        self._has_run = True
        return result

    def _see(self, frame: FrameType, event: str, callee: Any) -> None:
        caller = frame.f_back if event == "call" else frame
        if event == "call" and _is_users(frame.f_code.co_filename):
            self.questions |= dict.fromkeys(_written_in(frame.f_code, self._has_symbols))
        elif event in ("call", "c_call") and caller is not None and _is_users(caller.f_code.co_filename):
            if event == "call":
                module, name = frame.f_globals.get("__name__"), frame.f_code.co_name
            else:
                owner = type(getattr(callee, "__self__", None)).__module__
                module, name = getattr(callee, "__module__", None) or owner, callee.__name__
            if f"{module}.".startswith(_MODULES) or name.startswith(_FUNCTIONS):
                place = f"{shown_path(caller.f_code.co_filename)}:{caller.f_lineno}"
                self.questions[Question(f"{module}.{name}", place)] = None


_is_users = functools.cache(is_users_file)


@functools.lru_cache(maxsize=1024)
def _written_in(code: CodeType, has_symbols: bool) -> list[Question]:
    """Questions that call nothing, and so show only in the code."""
    found = []
    lines = itertools.groupby(
        dis.get_instructions(code), lambda step: step.positions and step.positions.lineno
    )
    for line, group in lines:
        steps = [step for step in group if step.opname.startswith("LOAD") and isinstance(step.argval, str)]
        words = {step.argval for step in steps}
        subjects = _ATTRIBUTES & {step.argval for step in steps if step.opname != "LOAD_FAST"}
        if "device" in words and (words & {"type", "index", "str"} or words & {"cuda", "cpu", "cuda:0"}):
            subjects.add("the device")
        if has_symbols and words & {"isinstance", "type"} and words & _NUMBER_TYPES:
            subjects.add("the type of a number")
        found += [Question(subject, f"{shown_path(code.co_filename)}:{line}") for subject in sorted(subjects)]
    return found
