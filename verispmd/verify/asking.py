"""Puts questions to a rule, which may raise or kill the process."""

from __future__ import annotations

import contextlib
import functools
import os
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from verispmd.core.claim import Claim
from verispmd.core.errors import IllFormed, Unsupported
from verispmd.core.result import Reason
from verispmd.run.pool import MEMORY_LIMIT, progress
from verispmd.run.worker import Worker, WorkerFailure
from verispmd.semantics.user_code import place_of
from verispmd.verify.adapter import Adapter, Answer, Declined, Subject

T = TypeVar("T")
R = TypeVar("R")

SECONDS_PER_CALL = 8
_DEATHS_PER_CALL = 2
_WATCH_SECONDS = 0.1
_MAX_MESSAGE = 300


class Refusal(NamedTuple):
    """Stands in for an answer. Without a reason it is no fault of the rule."""

    reason: Reason | None
    message: str
    place: str = ""  # the same for refusals with one cause
    leaves_open: bool = False  # the question was a fair one, and nothing is known of the answer


class Corrupts(Exception):
    """The rule strays outside its memory, which counts as a crash. The message is a predicate."""


class Child(Generic[T, R]):
    """Applies a function in a child process, and forks a new one after each death."""

    def __init__(self, function: Callable[[T], R], timeout: float | None = None) -> None:
        self._function, self._timeout = function, timeout
        self._workers: dict[int, Worker] = {}  # by parent, since a fork must not use the one that it inherits

    def map(self, items: Sequence[T]) -> Iterator[R | WorkerFailure]:
        for position in range(len(items)):
            worker = self._workers.get(os.getpid())
            if worker is None or worker.stopped:
                worker = self._workers[os.getpid()] = Worker(functools.partial(_quietly, self._function))
            if not worker.tasks:
                worker.assign(list(enumerate(items[position:])))
            failure = None
            while failure is None and not worker.connection.poll(_WATCH_SECONDS):
                failure = worker.inspect(self._timeout, MEMORY_LIMIT)
            outcome: R | WorkerFailure = failure or worker.receive()[0]
            worker.tasks.popleft()
            yield outcome

    def close(self) -> None:
        if (worker := self._workers.get(os.getpid())) is not None:
            worker.stop()


def _quietly(function: Callable[[T], R], item: T) -> R:
    _silence_native_code(os.getpid())
    return function(item)


@functools.cache
def _silence_native_code(process: int) -> None:
    """Drops a adapter's log lines and the C library's last words. What Python writes still shows."""
    sys.stdout = sys.stderr = os.fdopen(os.dup(2), "w", buffering=1, errors="backslashreplace")
    for descriptor in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)


@contextlib.contextmanager
def silenced() -> Iterator[None]:
    """For the runs of a rule, which would print once for each. Afterwards its time limit is lifted."""
    with open(os.devnull, "w") as sink, contextlib.redirect_stdout(sink), contextlib.redirect_stderr(sink):
        try:
            yield
        finally:
            progress()


Reply: TypeAlias = list[Answer] | Refusal


class Asker:
    def __init__(self, adapter: Adapter, subject: Subject) -> None:
        self._adapter, self._subject = adapter, subject
        self._child: Child[Claim, Reply] = Child(self.ask_here, SECONDS_PER_CALL)

    def close(self) -> None:
        self._child.close()

    def ask(self, questions: Sequence[Claim]) -> list[tuple[Claim, Reply]]:
        """The questions are about one call. Once it has died a few times, the rest are left out."""
        if not self._adapter.may_crash:
            return [(question, self.ask_here(question)) for question in questions]
        replies: list[tuple[Claim, Reply]] = []
        deaths = 0
        for question, outcome in zip(questions, self._child.map(questions), strict=True):
            reply = self._after_death(question, outcome) if isinstance(outcome, WorkerFailure) else outcome
            replies.append((question, reply))
            deaths += isinstance(reply, Refusal) and reply.reason == "crashes"
            if deaths == _DEATHS_PER_CALL or (
                isinstance(outcome, WorkerFailure) and outcome.kind != "crashed"
            ):
                self._child.close()  # it may still hold the other questions
                break
        return replies

    def _after_death(self, question: Claim, death: WorkerFailure) -> Reply:
        """An earlier question may have done the damage, so this one is put to a process of its own."""
        if death.kind != "crashed":
            return Refusal(None, f"the rule {death.message}", leaves_open=True)
        with contextlib.closing(Child(self.ask_here, SECONDS_PER_CALL)) as child:
            (reply,) = child.map([question])
        if isinstance(reply, WorkerFailure):
            return Refusal("crashes", f"the rule {reply.message}", reply.message)
        if "SIGKILL" in death.message:  # by the system, and through no fault of the rule
            return reply
        late = f"the process {death.message}, but only after other questions: one of them corrupts memory"
        return Refusal("crashes", late, "corrupts memory")

    def ask_here(self, question: Claim) -> Reply:
        try:
            return self._adapter.ask(self._subject, question)
        except (MemoryError, KeyboardInterrupt):
            raise
        except BaseException as error:
            return _refusal(error)


def _refusal(error: BaseException) -> Refusal:
    if isinstance(error, Declined | Unsupported):
        return Refusal(None, str(error), leaves_open=isinstance(error, Unsupported))
    if isinstance(error, IllFormed):
        return Refusal("ill-formed", str(error), "an answer that cannot be read")
    if isinstance(error, Corrupts):
        return Refusal("crashes", f"the rule {error}", str(error))
    at = f" at {place}" if (place := place_of(error)) else ""
    if isinstance(error, SystemExit):
        return Refusal("crashes", f"the rule called exit({error.code!r}){at}", "exits")
    text = " ".join(str(error).split())
    said = f"{text and ': '}{text[:_MAX_MESSAGE]}{'...' * (len(text) > _MAX_MESSAGE)}"
    return Refusal("raises", f"the rule raised {type(error).__name__}{at}{said}", _place(error))


def _place(error: BaseException) -> str:
    """The type of an error, the function that raised it, and the first words of its message."""
    frame = [frame for frame, _ in traceback.walk_tb(error.__traceback__)][-1].f_code
    words = [word for word in str(error).split() if word.isalpha()][:4]
    return (
        f"{type(error).__name__} in {os.path.basename(frame.co_filename)}:{frame.co_name}: {' '.join(words)}"
    )
