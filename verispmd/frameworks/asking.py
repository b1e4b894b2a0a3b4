"""Puts questions to a rule, which may raise or kill the process."""

from __future__ import annotations

import contextlib
import functools
import os
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from verispmd.core.claim import Claim
from verispmd.core.result import Reason
from verispmd.frameworks.adapter import Answer, Declined, Framework, Subject
from verispmd.run.worker import Worker, WorkerFailure

T = TypeVar("T")
R = TypeVar("R")

_CRASHES_PER_CALL = 2
_MAX_MESSAGE = 240


class Refusal(NamedTuple):
    """Stands in for an answer. Without a reason it is no fault of the rule."""

    reason: Reason | None
    message: str
    place: str = ""  # the same for refusals with one cause


class Corrupts(Exception):
    """The rule strays outside its memory, which counts as a crash. The message is a predicate."""


class Child(Generic[T, R]):
    """Applies a function in a child process, and forks a new one after each death."""

    def __init__(self, function: Callable[[T], R]) -> None:
        self._function = function
        self._worker: Worker | None = None

    def map(self, items: Sequence[T]) -> Iterator[R | WorkerFailure]:
        for position in range(len(items)):
            if self._worker is None or self._worker.stopped:
                self._worker = Worker(functools.partial(_quietly, self._function))
            if not self._worker.tasks:
                self._worker.assign(list(enumerate(items[position:])))
            outcome, _ = self._worker.receive()
            self._worker.tasks.popleft()
            yield outcome

    def close(self) -> None:
        if self._worker is not None:
            self._worker.stop()


def _quietly(function: Callable[[T], R], item: T) -> R:
    _silence_native_code(os.getpid())
    return function(item)


@functools.cache
def _silence_native_code(process: int) -> None:
    """Drops a framework's log lines and the C library's last words. What Python writes still shows."""
    sys.stdout = sys.stderr = os.fdopen(os.dup(2), "w", buffering=1, errors="backslashreplace")
    for descriptor in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)


class Asker:
    def __init__(self, framework: Framework, subject: Subject) -> None:
        self._framework, self._subject = framework, subject
        self._child: Child[Claim, Answer | Refusal] = Child(self._ask_here)

    def __enter__(self) -> Asker:
        return self

    def __exit__(self, *_: Any) -> None:
        self._child.close()

    def ask(self, questions: Sequence[Claim]) -> list[tuple[Claim, Answer | Refusal]]:
        """The questions are about one call. Once it has crashed a few times, the rest are left out."""
        if not self._framework.may_crash:
            return [(question, self._ask_here(question)) for question in questions]
        replies: list[tuple[Claim, Answer | Refusal]] = []
        crashes = 0
        for question, reply in zip(questions, self._child.map(questions), strict=True):
            if isinstance(reply, WorkerFailure):
                reply = self._after_death(question, reply)
            replies.append((question, reply))
            crashes += isinstance(reply, Refusal) and reply.reason == "crashes"
            if crashes == _CRASHES_PER_CALL:
                self._child.close()  # it may still hold the other questions
                break
        return replies

    def _after_death(self, question: Claim, death: WorkerFailure) -> Answer | Refusal:
        """An earlier question may have done the damage, so this one is put to a process of its own."""
        with contextlib.closing(Child(self._ask_here)) as child:
            (reply,) = child.map([question])
        if isinstance(reply, WorkerFailure):
            return Refusal("crashes", f"the process {reply.message}", reply.message)
        if "SIGKILL" in death.message:  # by the system, and through no fault of the rule
            return reply
        late = f"the process {death.message}, but only after other questions: one of them corrupts memory"
        return Refusal("crashes", late, "corrupts memory")

    def _ask_here(self, question: Claim) -> Answer | Refusal:
        try:
            return self._framework.ask(self._subject, question)
        except Declined as error:
            return Refusal(None, str(error))
        except Corrupts as error:
            return Refusal("crashes", f"it {error}", str(error))
        except Exception as error:
            text = " ".join(str(error).split())
            message = f"{type(error).__name__}: {text[:_MAX_MESSAGE]}{'...' * (len(text) > _MAX_MESSAGE)}"
            return Refusal("raises", f"it raises {message}", _place(error))


def _place(error: Exception) -> str:
    """The type of an error, the function that raised it, and the first words of its message."""
    frame = [frame for frame, _ in traceback.walk_tb(error.__traceback__)][-1].f_code
    words = [word for word in str(error).split() if word.isalpha()][:4]
    return (
        f"{type(error).__name__} in {os.path.basename(frame.co_filename)}:{frame.co_name}: {' '.join(words)}"
    )
