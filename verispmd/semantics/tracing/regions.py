"""Which part of its memory a view covers. Each test of a size here forks the trace."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import torch

from verispmd.semantics.tracing.tensors import KEEP_ORDER, RESHAPES, SLICES, Memory, View

aten = torch.ops.aten


class _Run(NamedTuple):
    """The positions that a slice takes along one dim."""

    dim: int
    start: Any
    count: Any
    step: Any = 1


def _steps(memory: Memory) -> list[tuple[View, Memory]]:
    """The views that lead to it from the tensor that owns the memory, but for those that change nothing."""
    steps: list[tuple[View, Memory]] = []
    while (view := memory.origin) is not None:
        keeps_order = view.function is None or view.function in KEEP_ORDER | RESHAPES
        if not (keeps_order and (not steps or memory.shape == view.base.shape)):
            steps.append((view, memory))
        memory = view.base
    return steps[::-1]


def _run(view: View, result: Memory) -> _Run | None:
    if view.function not in SLICES:
        return None
    defaults: list[Any] = [0, None, None, 1]
    dim, start, _, step = [*view.arguments, *defaults[len(view.arguments) :]]
    dim, start = dim % len(view.base.shape), 0 if start is None else start
    if start < 0:
        start = torch.sym_max(start + view.base.shape[dim], 0)
    return _Run(dim, start, 1 if view.function is aten.select.int else result.shape[dim], step)


def _are_apart(a: _Run, b: _Run) -> bool:
    if a.dim != b.dim:
        return False
    if a.step == b.step and a.step != 1 and (a.start - b.start) % a.step != 0:
        return True
    return any(x.count == 0 or x.start + (x.count - 1) * x.step < y.start for x, y in ((a, b), (b, a)))


def may_overlap_in_part(a: Memory, b: Memory) -> bool:
    """False if the two surely share no entry, or hold each at the same place."""
    if a is b or a.family is not b.family:
        return False
    ours, theirs = _steps(a), _steps(b)
    for (x, from_x), (y, from_y) in zip(ours, theirs, strict=False):
        if len(x.base.shape) != len(y.base.shape):
            return True
        if (run := _run(x, from_x)) and (other := _run(y, from_y)):
            if run != other:
                return not _are_apart(run, other)
        elif (x.function, x.arguments) != (y.function, y.arguments):
            return True
    return len(ours) != len(theirs) or a.shape != b.shape


def repeats_entries(memory: Memory) -> bool:
    """Whether it was expanded, so that several of its entries lie in one place."""
    for view, result in reversed(_steps(memory)):
        if view.function in (None, *SLICES, *RESHAPES):
            return False
        if view.function is aten.expand.default and math.prod(result.shape) > math.prod(view.base.shape):
            return True
    return False


def has_gaps(memory: Memory) -> bool:
    """Whether a slice has left out entries between those that it holds. It knows only some ways to do so."""
    while (view := memory.origin) and view.function not in (None, *RESHAPES):  # which may copy
        if (run := _run(view, memory)) and run.count != view.base.shape[run.dim]:
            if run.dim and math.prod(memory.shape[: run.dim]) > 1 and run.count > 0:
                return True
            if run.count <= 1:  # which may pick a part without gaps
                return False
            if run.step != 1:
                return True
        memory = view.base
    return False
