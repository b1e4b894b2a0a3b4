"""Ends a trace at something that it cannot follow, even if the traced code catches the exception."""

from __future__ import annotations

import contextlib
import traceback
from collections.abc import Iterator
from contextvars import ContextVar
from typing import NoReturn

from verispmd.symbolic.paths import Unfollowable

_raised: ContextVar[list[Unfollowable] | None] = ContextVar("refusals", default=None)


class Refusal(Unfollowable):
    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        # Its traceback ends where C++ catches it.
        self.frames = list(traceback.walk_stack(None))[::-1]


def refuse(reason: str) -> NoReturn:
    refusal = Refusal(reason)
    if (raised := _raised.get()) is not None:
        raised.append(refusal)
    raise refusal


@contextlib.contextmanager
def insisting() -> Iterator[None]:
    """Raises the first refusal inside it, whatever became of that. PyTorch's C++ rewraps some."""
    raised: list[Unfollowable] = []
    token = _raised.set(raised)
    try:
        yield
    except Exception:
        if not raised:
            raise
    finally:
        _raised.reset(token)
    if raised:
        raise raised[0]
