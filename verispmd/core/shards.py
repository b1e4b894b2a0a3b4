"""Which entries each device holds, at concrete sizes."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from functools import lru_cache

from verispmd.core.layout import Cut, Distribution

Device = tuple[int, ...]


def devices(mesh: Sequence[int]) -> Iterator[Device]:
    """The coordinates of every device, in row-major order."""
    return itertools.product(*map(range, mesh))


def chunk(size: int, parts: int, part: int) -> range:
    """Chunks have ceil(size / parts) entries, so the last ones may be short or empty."""
    step = -(-size // parts)
    return range(min(part * step, size), min((part + 1) * step, size))


def _kept(size: int, cut: Cut, parts: int, part: int) -> Iterator[range]:
    for number in range(min(cut.pieces, max(size, 1))):
        piece = chunk(size, cut.pieces, number)
        mine = chunk(len(piece), parts, part)
        yield piece[mine.start : mine.stop]


@lru_cache(maxsize=4096)
def positions(size: int, cuts: tuple[Cut, ...], mesh: tuple[int, ...], device: Device) -> Sequence[int]:
    """The global positions along one dim that a device holds, in its own order."""
    held: Sequence[int] = range(size)
    for cut in cuts:
        runs = [held[r.start : r.stop] for r in _kept(len(held), cut, mesh[cut.axis], device[cut.axis])]
        held = runs[0] if len(runs) == 1 else tuple(itertools.chain(*runs))
    return held


def local_length(size: int, cuts: tuple[Cut, ...], mesh: Sequence[int], device: Device) -> int:
    for cut in cuts:
        parts, part = mesh[cut.axis], device[cut.axis]
        size = sum(count * len(chunk(n, parts, part)) for n, count in piece_lengths(size, cut.pieces))
    return size


def held_below(edge: int, size: int, cuts: tuple[Cut, ...], mesh: Sequence[int], device: Device) -> int:
    """How many of the positions that a device holds along one dim lie below `edge`."""
    for cut in cuts:
        parts, part, step = mesh[cut.axis], device[cut.axis], max(-(-size // cut.pieces), 1)
        passed, rest = divmod(max(min(edge, size), 0), step)
        mine = chunk(len(chunk(size, cut.pieces, passed)), parts, part)
        edge = passed * len(chunk(step, parts, part)) + min(max(rest - mine.start, 0), len(mine))
        size = local_length(size, (cut,), mesh, device)
    return edge


def local_shape(
    shape: Sequence[int], distribution: Distribution, mesh: Sequence[int], device: Device
) -> tuple[int, ...]:
    return tuple(local_length(n, c, mesh, device) for n, c in zip(shape, distribution.cuts, strict=True))


def piece_lengths(size: int, parts: int) -> list[tuple[int, int]]:
    """Each length that a chunk has, with the number of such chunks."""
    step = -(-size // parts)
    full, rest = divmod(size, step) if step else (0, 0)
    counts = [(step, full), (rest, int(rest > 0)), (0, parts - full - (rest > 0))]
    return [(length, count) for length, count in counts if count]


def telling_parts(size: int, cut: Cut, parts: int) -> list[int]:
    """Positions on a mesh axis among which every length of a shard occurs."""
    edges = {0, parts - 1}
    for length, _ in piece_lengths(size, cut.pieces):
        full = piece_lengths(length, parts)[0][1]
        edges |= {full - 1, full, full + 1}
    return sorted(part for part in edges if 0 <= part < parts)
