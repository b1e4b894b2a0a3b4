"""What a `split` says of the sharded dims: in words, of given sizes, and as conditions on symbols."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from verispmd.core import terms as t
from verispmd.core.claim import Extent, Placed, Split, known_sizes
from verispmd.core.layout import Cut, Sharding, mesh_axes_of
from verispmd.core.shards import chunk, local_length, piece_lengths, telling_parts
from verispmd.core.terms import Term

SPLIT_WORDS: dict[Split, str] = {
    "any": "uneven and empty shards included",
    "nonempty": "if no shard is empty",
    "even": "if shards are even",
}


def meets(split: str, tensors: Placed, mesh: Sequence[Extent]) -> bool:
    """Whether all shards of tensors without symbols are `nonempty`, or `even`."""
    dims = (pair for x, spread in tensors for pair in zip(known_sizes(x.shape), spread.cuts, strict=True))
    return all(meets_split(size, cuts, known_sizes(mesh), split) for size, cuts in dims)


def meets_split(size: int, cuts: tuple[Cut, ...], mesh: Sequence[int], split: str) -> bool:
    """Whether the shards of a dim, and of each strided piece of it, are `nonempty` or `even`."""
    if split == "any" or not cuts:
        return True
    cut, parts = cuts[0], mesh[cuts[0].axis]
    if split == "even":
        count = cut.pieces * parts
        return size % count == 0 and meets_split(size // parts, cuts[1:], mesh, split)
    if any(not chunk(n, parts, parts - 1) for n, _ in piece_lengths(size, cut.pieces)):
        return False
    alone = (Cut(0, cut.pieces),)
    lengths = {local_length(size, alone, (parts,), (part,)) for part in telling_parts(size, cut, parts)}
    return all(meets_split(length, cuts[1:], mesh, split) for length in lengths)


def split_conditions(
    shape: Sequence[Extent], sharding: Sharding, mesh: Sequence[Extent], split: Split
) -> Iterator[Term]:
    """What the sizes satisfy if a tensor's shards are `nonempty` or `even`."""
    for size, axes in zip(shape, sharding, strict=True):
        length, parts = t.lift(size), [t.lift(mesh[axis]) for axis in mesh_axes_of(axes)]
        if split != "any" and length is t.ONE:
            yield from (t.eq(count, t.ONE) for count in parts)
        elif split == "even" and parts:
            yield t.eq(t.mod(length, t.product(parts)), t.ZERO)
        elif split == "nonempty":
            yield from _nonempty(length, parts)


def conditions_on(tensors: Placed, mesh: Sequence[Extent], split: Split) -> Iterator[Term]:
    """The same for tensors in their own layouts. Of strided ones it says nothing."""
    for x, laid in tensors:
        if all(placement.pieces == 1 for placement in laid.placements):
            yield from split_conditions(x.shape, laid.dims_mapping, mesh, split)


def _nonempty(length: Term, parts: Sequence[Term]) -> Iterator[Term]:
    """A cut leaves shards of two lengths at most: the last one's, and that of the others."""
    if parts:
        full = t.floordiv(t.add(length, t.sub(parts[0], t.ONE)), parts[0])
        last = t.sub(length, t.mul(full, t.sub(parts[0], t.ONE)))
        yield t.and_(t.le(parts[0], length), t.lt(t.ZERO, last))
        for shard in (full, last):
            yield from _nonempty(shard, parts[1:])


def split_that_applies(split: Split, tensors: Placed, inputs: int, mesh: Sequence[Extent]) -> Split | None:
    """None if a claim says nothing of these sizes. No split excuses sharding an output's dim of size 1."""
    if meets(split, tensors, mesh):
        return split
    dims = ((n, cuts) for x, laid in tensors[inputs:] for n, cuts in zip(x.shape, laid.cuts, strict=True))
    is_forced = any(n == 1 and not meets_split(1, cuts, known_sizes(mesh), split) for n, cuts in dims)
    return "any" if is_forced and meets(split, tensors[:inputs], mesh) else None
