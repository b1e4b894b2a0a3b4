"""One child process that applies a function to items, and the watch that its parent keeps on it."""

from __future__ import annotations

import contextlib
import ctypes
import gc
import mmap
import os
import signal
import struct
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NoReturn

_PR_SET_PDEATHSIG = 1
_NOTE_BYTES = 8192
_HEADER = struct.Struct("QdI")  # the number of reports, the seconds allowed until the next, the note's length
_board: mmap.mmap | None = None  # in a child: the memory in which it reports to its parent
_reports = 0


@dataclass(frozen=True)
class WorkerFailure:
    """Stands in for the result of an item that gave none."""

    kind: Literal["raised", "crashed", "timeout", "memory"]
    message: str  # a predicate, such as "was killed by SIGSEGV"
    note: str = ""  # what the task last passed to `progress`


def progress(note: str = "", timeout: float | None = None) -> None:
    """Restarts the running task's clock, at the cost of about a microsecond. Outside a child it does nothing.

    `note` says what the task does next, and `timeout` replaces the pool's until the next report.
    """
    global _reports
    if _board is not None:
        _reports += 1
        text = note.encode("utf-8", "replace")[:_NOTE_BYTES]
        _board[: _HEADER.size + len(text)] = _HEADER.pack(_reports, timeout or 0, len(text)) + text


def _note(board: mmap.mmap) -> str:
    length = _HEADER.unpack_from(board)[2]
    return board[_HEADER.size : _HEADER.size + length].decode("utf-8", "replace")


def attempt(function: Callable[[Any], Any], item: Any) -> Any:
    """The function's result, or the failure that it raised."""
    try:
        return function(item)
    except MemoryError:
        return WorkerFailure("memory", "ran out of memory")
    except SystemExit as error:
        return WorkerFailure("crashed", f"called exit({error.code!r})")
    except Exception as error:
        return WorkerFailure("raised", f"raised {type(error).__name__}: {error}")


class Worker:
    """The parent's handle on a child. The child is forked, so the function need not be picklable."""

    def __init__(self, function: Callable[[Any], Any]) -> None:
        from multiprocessing.connection import Pipe

        self.tasks: deque[tuple[int, Any]] = deque()  # numbered items, of which the first is running
        self.connection, childs_end = Pipe()
        self._board = mmap.mmap(-1, _HEADER.size + _NOTE_BYTES)
        self._exit_code: int | None = None
        self._reports, self._stalled, self._cpu, self._clock = 0, 0.0, 0.0, time.monotonic()
        parent = os.getpid()
        self.pid = os.fork()
        if self.pid == 0:
            _serve(function, childs_end, self._board, parent)
        childs_end.close()

    def assign(self, tasks: Sequence[tuple[int, Any]]) -> None:
        self.tasks.extend(tasks)
        self._stalled, self._clock = 0.0, time.monotonic()
        with contextlib.suppress(ConnectionError):  # a dead child shows when its answer is read
            self.connection.send([item for _, item in tasks])

    def receive(self) -> tuple[Any, float]:
        """The outcome of the first task, and the seconds that it took."""
        try:
            outcome, seconds = self.connection.recv()
        except (EOFError, ConnectionError):
            self.stop()
            return self._death(), 0.0
        return outcome, seconds

    def inspect(self, timeout: float | None, memory: int) -> WorkerFailure | None:
        """Stops a child that has died, hangs or has grown too large, and tells which."""
        import psutil

        try:
            child = psutil.Process(self.pid)
            state, cpu, held = child.status(), sum(child.cpu_times()[:2]), child.memory_info().rss
        except psutil.NoSuchProcess:
            state = psutil.STATUS_ZOMBIE
        if self.connection.poll():
            return None  # whatever its state, it belongs to a later task than the one being answered
        if state == psutil.STATUS_ZOMBIE:
            self.stop()
            return self._death()
        reports, allowed, _ = _HEADER.unpack_from(self._board)
        clock = time.monotonic()
        # Time spent waiting for a core does not count, so that verdicts do not depend on load.
        spent = cpu - self._cpu if state == psutil.STATUS_RUNNING else min(clock - self._clock, 1.0)
        self._stalled = self._stalled + spent if reports == self._reports else 0.0
        self._reports, self._cpu, self._clock = reports, cpu, clock
        limit = allowed or timeout
        if limit and self._stalled > limit:
            self.stop()
            return WorkerFailure("timeout", f"did not return within {limit:g} s", self.note)
        if held > memory + psutil.Process().memory_info().rss:  # it starts with as much as we have
            self.stop()
            return WorkerFailure("memory", f"took more than {memory >> 20} MiB of memory", self.note)
        return None

    @property
    def note(self) -> str:
        return _note(self._board)

    @property
    def stopped(self) -> bool:
        return self._exit_code is not None

    def stop(self) -> None:
        """Ends the child and whatever it started."""
        if self.stopped:
            return
        for kill in (os.kill, os.killpg):
            with contextlib.suppress(ProcessLookupError, PermissionError):
                kill(self.pid, signal.SIGKILL)
        self._exit_code = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
        self.connection.close()

    def _death(self) -> WorkerFailure:
        code = self._exit_code or 0
        names = {-number: number.name for number in signal.Signals}
        how = f"was killed by {names.get(code, -code)}" if code < 0 else f"exited with status {code}"
        return WorkerFailure("crashed", how, self.note)


def _serve(function: Callable[[Any], Any], connection: Any, board: mmap.mmap, parent: int) -> NoReturn:
    global _board
    try:
        _board = board
        _detach(parent)
        while True:
            for item in connection.recv():
                progress()
                start = time.monotonic()
                outcome = _noted(attempt(function, item), board)
                if unsent := attempt(connection.send, (outcome, time.monotonic() - start)):
                    connection.send((_noted(unsent, board), 0.0))
    finally:
        os._exit(1)


def _noted(outcome: Any, board: mmap.mmap) -> Any:
    lacks_note = isinstance(outcome, WorkerFailure) and not outcome.note
    return replace(outcome, note=_note(board)) if lacks_note else outcome


def _detach(parent: int) -> None:
    """Cuts a new child off from the terminal's signals and from its parent's stdin and stdout."""
    gc.freeze()  # collecting inherited objects would copy their pages, and run their finalisers a second time
    os.setsid()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdin = os.fdopen(0, closefd=False)
    sys.stdout = sys.stderr = os.fdopen(2, "w", buffering=1, errors="backslashreplace", closefd=False)
    if (faulthandler := sys.modules.get("faulthandler")) is not None:
        faulthandler.disable()
    if (torch := sys.modules.get("torch")) is not None:
        torch.set_num_threads(1)  # its thread pool does not survive a fork
    if sys.platform == "linux":
        # The thread below cannot run while a C call holds the interpreter's lock.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    os.killpg(0, signal.SIGKILL)
