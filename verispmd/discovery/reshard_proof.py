"""Proves that a reshard step leads to the layout that it names and keeps the tensor, for all sizes.

Entries must come to lie where the new layout says, and the pieces along the step's axis must stand for the
same tensor as before. Both are shown for an arbitrary device and entry.
"""

from __future__ import annotations

import functools
from collections.abc import Iterator, Mapping, Sequence

from verispmd import solver
from verispmd.core import terms as t
from verispmd.core.layout import Cut
from verispmd.core.result import Obligation
from verispmd.core.terms import Term
from verispmd.discovery.reshard import Step

_NEUTRAL = {"sum": t.const(0.0), "prod": t.const(1.0)}


class _Chunks:
    """Chunk arithmetic. Of a chunk's full length it knows only that the chunks together cover the dim."""

    def __init__(self, axes: int) -> None:
        self.mesh = [t.size_symbol(f"p{axis}") for axis in range(axes)]
        self.device = {axis: t.var(f"d{axis}", "Int", 0) for axis in range(axes)}
        self.facts = dict.fromkeys(t.lt(self.device[axis], self.mesh[axis]) for axis in range(axes))

    def start(self, size: Term, axis: int, part: Term) -> Term:
        full = t.read("full_chunk", (size, self.mesh[axis]), "Int", 0)
        self.facts[t.le(size, t.mul(self.mesh[axis], full))] = None
        return t.minimum(t.mul(part, full), size)

    def chunk(self, size: Term, axis: int, part: Term) -> tuple[Term, Term]:
        start = self.start(size, axis, part)
        return start, t.sub(self.start(size, axis, t.add(part, t.ONE)), start)

    def held(self, size: Term, cuts: Sequence[Cut], device: Mapping[int, Term]) -> tuple[Term, Term]:
        """Where a device's stretch of a dim starts, and its length."""
        start = t.ZERO
        for cut in cuts:
            offset, size = self.chunk(size, cut.axis, device[cut.axis])
            start = t.add(start, offset)
        return start, size


def _placed(step: Step, chunks: _Chunks) -> Iterator[Term]:
    """Along each dim, a device ends up with the stretch that the new layout gives it."""
    axis, receiver = step.axis, chunks.device
    sender = t.var("sender", "Int", 0)
    chunks.facts[t.lt(sender, chunks.mesh[axis])] = None
    source = receiver | {axis: sender} if step.communicates else receiver
    for dim, (old, new) in enumerate(zip(step.before.cuts, step.after.cuts, strict=True)):
        size = t.var(f"n{dim}", "Int", 0)
        (have, length), (want, wanted_length) = (
            chunks.held(size, old, source),
            chunks.held(size, new, receiver),
        )
        if dim == step.gathers:
            # The parts lie end to end, so by induction each begins where its chunk of the whole does.
            begin, span = chunks.chunk(wanted_length, axis, sender)
            yield t.eq(chunks.start(wanted_length, axis, chunks.mesh[axis]), wanted_length)
            yield t.and_(t.eq(have, t.add(want, begin)), t.eq(length, span))
            continue
        if dim == step.scatters:
            offset, length = chunks.chunk(length, axis, receiver[axis])
            have = t.add(have, offset)
        yield t.and_(t.eq(have, want), t.eq(length, wanted_length))


def _folded(op: str | None, so_far: Term, piece: Term, devices: Term) -> Term:
    """One more piece of a partial tensor. Where nothing is partial, any one piece is the whole."""
    if op in ("any", "all"):
        op = "max" if op == "any" else "min"  # on 0 and 1
    if op == "avg":
        return t.add(so_far, t.div(piece, devices))
    return t.joined(op, [so_far, piece]) if op else piece


def _combined(step: Step, chunks: _Chunks) -> Iterator[Term]:
    """By induction over the devices of the axis, their pieces combine to the same value as before."""
    pending, left = dict(step.before.partial), dict(step.after.partial)
    old, new = pending.pop(step.axis, None), left.pop(step.axis, None)
    devices = chunks.mesh[step.axis]
    so_far, piece = t.var("so_far", "Real"), t.var("piece", "Real")
    yield t.const(pending == left and (new is None) == (step.shares is None))
    yield t.eq(_folded(step.reduces, so_far, piece, devices), _folded(old, so_far, piece, devices))
    if step.shares:
        count = t.size_symbol("count")

        def total(pieces: Term) -> Term:
            return t.mul(piece, t.div(pieces, devices)) if new == "avg" else piece

        yield t.eq(
            _folded(new, total(count), _NEUTRAL.get(step.shares, piece), devices), total(t.add(count, t.ONE))
        )
        yield t.eq(total(devices), piece)


@functools.lru_cache(maxsize=4096)
def step_proof(step: Step) -> Obligation | None:
    """None if the step is not proved, as one on strided shards or one that changes nothing never is."""
    strided = any(p.pieces > 1 for p in (*step.before.placements, *step.after.placements))
    if strided or step.before == step.after:
        return None
    chunks = _Chunks(len(step.before.placements))
    goal = t.and_(*_placed(step, chunks), *_combined(step, chunks))
    title = f"{step.name} on axis {step.axis} takes {step.before.layout()} to {step.after.layout()}"
    return solver.valid(goal, list(chunks.facts), title)
