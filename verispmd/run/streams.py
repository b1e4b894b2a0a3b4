"""Keeps what users' code and frameworks print away from our own output."""

from __future__ import annotations

import contextlib
import os
import sys
from collections.abc import Iterator
from typing import TextIO


@contextlib.contextmanager
def reserved_stdout() -> Iterator[TextIO]:
    """Gives the only way to stdout. Meanwhile all else that is printed, from C too, goes to stderr."""
    original = sys.stdout
    original.flush()
    saved = os.dup(1)
    try:
        with contextlib.ExitStack() as stack:
            reserved = original
            if _descriptor(original) == 1:
                reserved = stack.enter_context(open(saved, "w", encoding="utf-8", closefd=False))
            os.dup2(2, 1)
            stack.callback(original.flush)
            stack.enter_context(contextlib.redirect_stdout(sys.stderr))
            yield reserved
    finally:
        os.dup2(saved, 1)
        os.close(saved)


def _descriptor(stream: TextIO) -> int | None:
    try:
        return stream.fileno()
    except (OSError, ValueError):
        return None
