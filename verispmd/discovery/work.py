"""How much arithmetic an op does, counted on the formula that its definition gives."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence

from verispmd.core import terms as t
from verispmd.core.terms import Term
from verispmd.semantics.tensor import Tensor, axis_variables


def operations(outputs: Sequence[Tensor | None]) -> int:
    """One for each entry written, and one for each value that a part of the formula takes.

    A part is computed once for each value of the indices that it mentions, and is then reused.
    """
    counted: dict[tuple[Term, frozenset[tuple[Term, int]]], int] = {}

    def visit(term: Term, extents: Mapping[Term, int]) -> None:
        own = {index: extents.get(index, 1) for index in term.free}
        key = (term, frozenset(own.items()))
        if key in counted or not term.args:
            return
        counted[key] = 0
        if term.op == "fold":
            inside = _inside(term, own)
            running = bool(t.variables(term.args[1]))  # a scan adds one entry to the result before it
            counted[key] = math.prod((own if running else inside).values())
            visit(term.args[2], inside)
        elif term.op != "read":
            is_arithmetic = any(part.sort == "Real" for part in (term, *term.args)) or _reads(term)
            counted[key] = math.prod(own.values()) if is_arithmetic and term.op != "guard" else 0
            for part in term.args:
                visit(part, own)

    written = 0
    for output in outputs:
        if output is not None:
            shape = [int(size) for size in output.shape]
            visit(output.term, dict(zip(axis_variables(output.ndim), shape, strict=True)))
            written += math.prod(shape)
    return written + sum(counted.values())


def _reads(term: Term) -> bool:
    return any(part.op == "read" for part in t.subterms(term))


def _inside(fold: Term, extents: Mapping[Term, int]) -> dict[Term, int]:
    """The extents of the indices in a fold's body."""
    index, size, body = fold.args
    longest = t.substitute(size, {free: t.const(max(extents[free] - 1, 0)) for free in t.variables(size)})
    inside = {**extents, index: int(longest.data) if longest.op == "const" else 1}
    return inside | dict.fromkeys((pinned for pinned in _pinned(body) if pinned in extents), 1)


def _pinned(body: Term) -> Iterator[Term]:
    """A scatter is written as a sum over the entries whose index equals a position; a kernel jumps there."""
    while body.op in ("fold", "guard"):
        body = body.args[-1]
    if body.op == "ite":
        for test in t.subterms(body.args[0]):
            if test.op == "eq":
                yield from [side for side in test.args if side.op == "var"][:1]
