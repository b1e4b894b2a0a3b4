"""Finds where a user's code asks about its surroundings. A trace follows only the answer that it got here."""

from __future__ import annotations

import dis
import functools
import itertools
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from types import CodeType, FrameType
from typing import Any, NamedTuple

from verispmd.semantics.user_code import is_users_file, shown_path
from verispmd.symbolic.own_code import functions_of, nested
from verispmd.symbolic.tricks import prints_at

_ATTRIBUTES = {
    "is_cuda", "is_cpu", "is_meta", "is_mps", "is_xpu", "requires_grad", "grad_fn", "is_leaf", "environ",
    "get_device", "version", "__version__", "platform",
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
_FUNCTIONS = (
    "is_grad_enabled", "is_autocast", "is_inference_mode", "get_default_d", "get_autocast", "open",
    "are_deterministic", "is_deterministic", "get_deterministic", "get_num_threads", "get_float32_matmul",
    "is_anomaly", "is_tracing", "is_in_onnx", "is_compiling", "find_spec",
)  # fmt: skip
_ASKING_NAMES = {"cuda", "backends", "accelerator", "distributed", "dist", "getenv", "random", "is_available"}
_ASKING_CALLS = {
    "getenv", "get_flags", "is_available", "is_initialized", "get_rank", "get_world_size", "device_count",
    "is_compiled_with_cuda", "backends", "getpid", "gethostname", "exists", "read_text", "time", "now",
    "in_dynamic_mode",
}  # fmt: skip
_TRUSTED_PACKAGES = {
    "verispmd",
    "torch",
    "torchgen",
    "numpy",
    "sympy",
    "mpmath",
    "optree",
    "typing_extensions",
}
_DEVICES = ("cuda", "cpu", "cuda:0", "xpu", "mps", "meta")
_TESTS = ("COMPARE_OP", "CONTAINS_OP", "IS_OP")
_NUMBER_TYPES = {"int", "float", "Integral", "Real", "Number", "SymInt"}


class Question(NamedTuple):
    subject: str
    place: str

    def __str__(self) -> str:
        return f"it asks for {self.subject} at {self.place}"

    @property
    def caveat(self) -> str:
        return f"{self}, and only the answer on this machine was followed"


texts_made: ContextVar[dict[str, None] | None] = ContextVar("texts made", default=None)  # as caveats


class Watched:
    """A kernel whose first run shows the questions of the user's code. The others take the same path."""

    def __init__(self, kernel: Callable[[Any], Any], has_symbols: bool, is_op: bool = False) -> None:
        """An op has no state, and its tensors hold nothing but their entries."""
        self._is_op = is_op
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

    def _is_own(self, frame: FrameType) -> bool:
        """An op may also be written in a notebook, or lie in an installed package or call one."""
        if _is_users(frame.f_code.co_filename):
            return True
        package = str(frame.f_globals.get("__name__")).partition(".")[0]
        if not self._is_op or package in sys.stdlib_module_names or package in _TRUSTED_PACKAGES:
            return False
        callers = (caller.f_code for caller, _ in traceback.walk_stack(frame))
        inner = itertools.takewhile(lambda code: code is not Watched.__call__.__code__, callers)
        return all(code.co_name != "_find_and_load" for code in inner)  # PyTorch imports others lazily

    def _see(self, frame: FrameType, event: str, callee: Any) -> None:
        caller = frame.f_back if event == "call" else frame
        if event == "call" and self._is_own(frame):
            self.questions |= dict.fromkeys(_written_in(frame.f_code, self._has_symbols, self._is_op))
            self.questions |= dict.fromkeys(_remembered_for(frame))
        elif event in ("call", "c_call") and caller is not None and self._is_own(caller):
            if event == "call":
                module, name = frame.f_globals.get("__name__"), frame.f_code.co_name
            else:
                owner = type(getattr(callee, "__self__", None)).__module__
                module, name = getattr(callee, "__module__", None) or owner, callee.__name__
            if f"{module}.".startswith(_MODULES) or name.startswith(_FUNCTIONS):
                place = f"{shown_path(caller.f_code.co_filename)}:{caller.f_lineno}"
                self.questions[Question(f"{module}.{name}", place)] = None


_is_users = functools.cache(is_users_file)


def _remembered_for(frame: FrameType) -> Iterator[Question]:
    """A helper under `functools.cache` has asked its questions before, and is not run again."""
    for helper in map(frame.f_globals.get, frame.f_code.co_names):
        if isinstance(helper, functools._lru_cache_wrapper):
            code = getattr(helper.__wrapped__, "__code__", None)
            if code is not None and _is_users(code.co_filename):
                asks = any(name in _ASKING_NAMES or name.startswith(_FUNCTIONS) for name in code.co_names)
                if asks or _written_in(code, False, False):
                    place = f"{shown_path(code.co_filename)}:{code.co_firstlineno}"
                    yield Question(f"what {code.co_name} found", place)


def asked_by(rule: object, has_symbols: bool = False) -> list[Question]:
    """A rule, or an op in the primitives, runs too often to be watched, so its code is read."""
    functions, found = functions_of(rule), []
    own = {function.__name__ for function in functions}
    for code in (code for function in functions for code in nested(function.__code__)):
        found += _written_in(code, has_symbols, False)
        for step in dis.get_instructions(code):
            is_name = step.opname in ("LOAD_ATTR", "LOAD_METHOD", "LOAD_GLOBAL") and step.argval not in own
            if is_name and (step.argval in _ASKING_CALLS or step.argval.startswith(_FUNCTIONS)):
                line = step.positions and step.positions.lineno
                found.append(Question(step.argval, f"{shown_path(code.co_filename)}:{line}"))
    return list(dict.fromkeys(found))


def note_text() -> None:
    """A symbol is being turned into text. Unless that is only printed, the code may go on to test it."""
    frame: FrameType | None = sys._getframe(2)
    while frame is not None and frame.f_code.co_name in ("__repr__", "__str__", "__format__"):
        frame = frame.f_back
    if frame is None or not _is_users(frame.f_code.co_filename) or prints_at(frame.f_code, frame.f_lasti):
        return
    if (found := texts_made.get()) is not None:
        place = f"{shown_path(frame.f_code.co_filename)}:{frame.f_lineno}"
        found[f"it turns a symbol into text at {place}, and no test of that text was followed"] = None


@functools.lru_cache(maxsize=1024)
def _written_in(code: CodeType, has_symbols: bool, is_op: bool) -> list[Question]:
    """Questions that call nothing, and so show only in the code."""
    found = []
    lines = itertools.groupby(
        dis.get_instructions(code), lambda step: step.positions and step.positions.lineno
    )
    for line, group in lines:
        every = list(group)
        steps = [step for step in every if step.opname.startswith("LOAD") and isinstance(step.argval, str)]
        words = {step.argval for step in steps}
        subjects = _ATTRIBUTES & {step.argval for step in steps if step.opname != "LOAD_FAST"}
        if _tests_a_device(every, words):
            subjects.add("the device")
        if is_op:
            subjects |= set(_untraced_in(every, words, code))
        if has_symbols and _tests_identity(every, code):
            subjects.add("the identity of a truth value")
        if has_symbols and _tests_a_number_type(every, words):
            subjects.add("the type of a number")
        found += [Question(subject, f"{shown_path(code.co_filename)}:{line}") for subject in sorted(subjects)]
    return found


def _tests_a_device(steps: Sequence[dis.Instruction], words: set[str]) -> bool:
    """Against a name or a constant. That two tensors have the same device holds everywhere."""
    if "device" in words and words & {"type", "index", "str", "cuda", "cpu", "cuda:0"}:
        return True
    if "type" in words and any(word in _DEVICES or word.startswith("torch.") for word in words):
        return True
    places = [k for k, step in enumerate(steps) if step.argval == "device" or step.argval in _DEVICES]
    uses = (next((x for x in steps[k:] if not x.opname.startswith("LOAD")), steps[k]) for k in places)
    return sum(step.argval == "device" for step in steps) < 2 and any(use.opname in _TESTS for use in uses)


def _tests_a_number_type(steps: Sequence[dis.Instruction], words: set[str]) -> bool:
    """A constant such as `NUMBERS` may hold the types."""
    tests = bool(words & {"isinstance", "type"}) or any(step.opname == "MATCH_CLASS" for step in steps)
    constants = {step.argval for step in steps if step.opname == "LOAD_GLOBAL" and step.argval.isupper()}
    return "isscalar" in words or (tests and bool(words & _NUMBER_TYPES or constants))


def _untraced_in(steps: Sequence[dis.Instruction], words: set[str], code: CodeType) -> Iterator[str]:
    """A global that is assigned, what hangs on a tensor, and errors, which a trace need not raise."""
    for k, step in enumerate(steps):
        pair = steps[k + 1 : k + 3]
        names_an_attribute = [x.opname for x in pair] == ["LOAD_FAST", "LOAD_CONST"]
        if step.opname == "STORE_GLOBAL" or (
            step.opname == "STORE_DEREF" and step.argval in code.co_freevars
        ):
            yield f"the changing global {step.argval}"
        elif step.opname in ("STORE_ATTR", "STORE_SUBSCR") and (kept := _kept_object(step, steps, code)):
            yield f"the changing state of {kept}"
        elif (step.opname, step.argval) == ("LOAD_GLOBAL", "type") and words & {"Tensor", "Parameter"}:
            yield "the class of a tensor"
        elif (step.opname == "CHECK_EXC_MATCH" or step.argval == "suppress") or (
            step.opname == "PUSH_EXC_INFO" and [x.opname for x in pair[:1]] == ["POP_TOP"]
        ):
            yield "whether an error is raised"
        elif (
            step.opname in ("LOAD_ATTR", "STORE_ATTR")
            and step.argval == "grad"
            and not words & {"autograd", "func"}
        ):
            yield "grad"
        elif step.argval == "is_contiguous" and all(x.opname != "LOAD_ASSERTION_ERROR" for x in steps):
            yield "whether a tensor is contiguous"
        elif step.argval in ("hasattr", "getattr") and names_an_attribute and pair[0].argval != "self":
            yield f"the attribute {pair[1].argval}"


def _kept_object(store: dis.Instruction, steps: Sequence[dis.Instruction], code: CodeType) -> str | None:
    """What is written to, as in `STATE.step += 1`, if it outlives the call."""
    columns = [step.positions and step.positions.col_offset for step in (store, *steps)]
    for step, column in zip(steps, columns[1:], strict=True):
        is_own_state = step.argval == "self" and code.co_name not in ("__init__", "__post_init__")
        is_kept = step.opname == "LOAD_GLOBAL" or step.argval in code.co_freevars or is_own_state
        if column == columns[0] and step.opname.startswith("LOAD") and is_kept:
            return str(step.argval)
    return None


def _tests_identity(steps: Sequence[dis.Instruction], code: CodeType) -> bool:
    """A comparison of symbols gives no real bool, so `is True` never holds of it. A flag is a real one."""
    flags = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    return any(
        (test.opname, type(truth.argval)) == ("IS_OP", bool)
        and (value.opname == "COMPARE_OP" or (value.opname == "LOAD_FAST" and value.argval not in flags))
        for value, truth, test in zip(steps, steps[1:], steps[2:], strict=False)
    )
