"""Where in the user's code something happens."""

from __future__ import annotations

import functools
import os
import sys
import sysconfig
import traceback
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import torch

from verispmd.semantics.user_code import shown_path

_TORCH, _OURS = (str(Path(file).parents[up]) + os.sep for file, up in ((torch.__file__, 0), (__file__, 1)))
_OUTERMOST = {str(Path(__file__).with_name(f"{name}.py")) for name in ("statement", "plans", "decision")}
_PACKAGES, _PYTHON = (sysconfig.get_path(name) + os.sep for name in ("purelib", "stdlib"))


class Place(NamedTuple):
    file: str
    line: int
    module: str = ""  # of a model
    is_backward: bool = False  # it is autograd's own gradient of that line

    def __str__(self) -> str:
        line = f"{shown_path(self.file).removeprefix(_PACKAGES)}:{self.line}"
        parts = (line if self.file else "", self.module)
        return "the gradient of " * self.is_backward + ", in ".join(filter(None, parts))


@functools.cache
def is_callers(file: str) -> bool:
    """The user's own code, or that of a library such as Megatron."""
    is_pythons = file.startswith((_PYTHON, "<frozen")) and not file.startswith(_PACKAGES)
    return not (is_pythons or file.startswith((_TORCH, _OURS)) or file.endswith("typing_extensions.py"))


def innermost(frames: Iterable[tuple[str, int]]) -> Place | None:
    """Of files and lines, from the innermost call outwards."""
    for file, line in frames:
        if file in _OUTERMOST:
            break
        if is_callers(file):
            return Place(file, line)
    return None


def here() -> Place | None:
    return innermost(
        (frame.f_code.co_filename, line) for frame, line in traceback.walk_stack(sys._getframe())
    )
