"""Makes an output of each argument that an op overwrites and does not return."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from verispmd.core.claim import Claim, amended, leaves
from verispmd.core.errors import InputError, Rejected, counted
from verispmd.semantics import recording
from verispmd.semantics.call import Call
from verispmd.semantics.op import Op
from verispmd.semantics.tensor import Tensor
from verispmd.symbolic.paths import explore

T = TypeVar("T")


class Writes(NamedTuple):
    inputs: tuple[int, ...] = ()  # by their numbers
    returned: int = 0  # the number of outputs that come before them


class _Found(BaseException):
    """Ends a run that has met a write which it did not know of."""

    def __init__(self, writes: Writes) -> None:
        self.writes = writes


@functools.lru_cache(maxsize=4096)
def _with_outputs(op: Op, known: tuple[int, ...]) -> Op:
    def definition(**arguments: Any) -> Any:
        result = op.run(arguments)
        record = recording.current.get()
        if record is None or not (known or record.written):
            return result
        inputs = [x for x in leaves(list(arguments.values())) if isinstance(x, Tensor)]
        returned = list(result) if isinstance(result, tuple | list) else [result]
        returned = [] if len(returned) == 1 and returned[0] is None else returned
        written = {k for k, x in enumerate(inputs) if id(x) in record.written}
        if not written <= set(known):
            raise _Found(Writes(tuple(sorted(written | set(known))), len(returned)))
        return [*returned, *(record.written.get(id(inputs[k]), inputs[k]) for k in known)] or result

    return replace(op, definition=definition, signature=op.parameters)


def completed(claim: Claim, writes: Writes) -> Claim:
    """With a layout for each written input: the one that the claim gives, or else the one it came in."""
    if not writes.inputs:
        return claim
    layouts, total = list(claim.outputs), writes.returned + len(writes.inputs)
    if len(layouts) == total + 1 and layouts[0] is None:  # it stands for a result of None
        del layouts[0]
    if not writes.returned <= len(layouts) <= total:
        raise InputError(
            f"{claim.op} has {counted(writes.returned, 'output')} and writes to "
            f"{counted(len(writes.inputs), 'argument')}, and the claim lists {len(layouts)}"
        )
    layouts += [None] * (total - len(layouts))
    for place, number in enumerate(writes.inputs, writes.returned):
        layouts[place] = layouts[place] or claim.inputs[number].layout
    return amended(claim, outputs=tuple(layouts))


def with_writes(call: Call, run: Callable[[Call], T]) -> T:
    """Runs on the call with its writes as outputs. A write on any branch, also a shard's, starts it anew."""
    writes = Writes()
    while True:
        try:
            return run(Call(_with_outputs(call.op, writes.inputs), completed(call.claim, writes)))
        except _Found as found:
            writes = found.writes


def writes_of(call: Call) -> Writes:
    """Those of the unsharded op. Raises `Unsupported` or `Unfollowable`."""

    def on_path() -> Sequence[Writes]:
        try:
            Call(_with_outputs(call.op, ()), call.claim).trace()
        except _Found as found:
            return [found.writes]
        except Rejected:
            pass
        return []

    found = [writes for _, on_one in explore(on_path, lambda _: True) for writes in on_one]
    inputs = sorted({number for writes in found for number in writes.inputs})
    return Writes(tuple(inputs), found[0].returned) if found else Writes()
