"""Finds what traced code asks about its surroundings, on whichever rank and at whichever sizes."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Callable, Iterator
from typing import Any, TypeVar
from unittest import mock

import torch

from verispmd.semantics.surroundings import Question, Watched
from verispmd.semantics.user_code import is_users_file, shown_path

T = TypeVar("T")
_MODELLED = ("torch.distributed", "torch.cuda.c", "torch.cuda.s", "torch.cuda.empty_cache", "torch.cuda.nvtx")
_SET_BY_A_MODEL = ("requires_grad", "grad_fn", "is_leaf")


def asking(run: Callable[[], T], is_model: bool, is_op: bool) -> tuple[T, list[Question]]:
    """Its result, and the questions to which a real run may get another answer."""
    watched, as_text = Watched(lambda _: run(), has_symbols=True, is_op=is_op), torch.SymInt.__repr__

    def shown(size: Any) -> Any:
        frame = sys._getframe(1)
        if is_users_file(file := frame.f_code.co_filename):
            place = f"{shown_path(file)}:{frame.f_lineno}"
            watched.questions[Question("the text of a size or rank", place)] = None
        return as_text(size)

    with mock.patch.object(torch.SymInt, "__repr__", shown):
        result = watched(None)
    return result, [
        question
        for question in watched.questions
        if is_op
        or question.subject.endswith("get_backend")
        or not (question.subject.startswith(_MODELLED) or (is_model and question.subject in _SET_BY_A_MODEL))
    ]


@contextlib.contextmanager
def unwatched() -> Iterator[None]:
    """For speed, where none of the user's code runs."""
    outer = sys.getprofile()
    if not callable(outer):  # such as a profiler, which could not be put back
        yield
        return
    sys.setprofile(None)
    try:
        yield
    finally:
        sys.setprofile(outer)
