"""Where text goes: in colour and with a progress line on a terminal, and plain anywhere else."""

from __future__ import annotations

import contextlib
import os
import stat
import sys
from collections.abc import Iterator
from typing import Any, TextIO

from verispmd.report.spans import Block, plain, printable


class Screen:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._console: Any = None
        self._progress: Any = None
        if stream.isatty() or os.environ.get("FORCE_COLOR"):
            from rich.console import Console

            self._console = Console(file=stream, soft_wrap=True)

    def show(self, lines: Block) -> None:
        if self._console is None:
            print(plain(lines), file=self._stream, flush=True)
            return
        from rich.text import Text

        self._console.print(Text("\n").join(Text.assemble(*line) for line in lines))

    def write(self, text: str) -> None:
        """Exactly as given, for programs to read."""
        if self._progress is not None and self._progress.console is self._console:
            self._console.out(text, highlight=False)
        else:
            print(text, file=self._stream, flush=True)

    def describe(self, text: str, finished: int = 0) -> None:
        if self._progress is not None:
            self._progress.update(self._progress.task_ids[0], advance=finished, description=printable(text))

    @contextlib.contextmanager
    def progress(self, total: int | None) -> Iterator[None]:
        """Not if the output is piped, since the reader may be writing to the same terminal."""
        if not sys.stderr.isatty() or not (self._stream.isatty() or self._is_file()):
            yield
            return
        from rich.console import Console
        from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

        console = self._console if self._stream.isatty() else Console(stderr=True)
        columns = [
            SpinnerColumn(),
            *([BarColumn()] if total else []),
            TextColumn("{task.description}", markup=False),
        ]
        self._progress = Progress(
            *columns,
            TimeElapsedColumn(),
            console=console,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        self._progress.add_task("working", total=total)
        try:
            with self._progress:
                yield
        finally:
            self._progress = None

    def _is_file(self) -> bool:
        try:
            return stat.S_ISREG(os.fstat(self._stream.fileno()).st_mode)
        except (OSError, ValueError):
            return False
