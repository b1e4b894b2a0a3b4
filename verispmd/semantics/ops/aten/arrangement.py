"""Joining, repeating, flipping, rolling, shuffling, triangles and diagonal matrices."""

import math

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Axes, Axis, Ints, Length, Shape, Tensor, Tensors
from verispmd.semantics.formulas import arrangement as formulas
from verispmd.semantics.formulas import shuffling
from verispmd.semantics.formulas.shapes import at_least_1d, broadcast, ceil_divide, replaced
from verispmd.semantics.ops.aten.binding import aten
from verispmd.semantics.ops.aten.checks import require_rank, require_same_dtype

_DIAGONALS = {"diagonal": [0, 1, -1]}
_REPEATS = [(1,), (2,), (1, 2), (2, 1), (1, 1, 2), (2, 1, 3)]


@aten("cat", "concat", "concatenate")
def cat(tensors: Tensors, dim: Axis = 0) -> Tensor:
    v.require(len(tensors) > 0, "there is nothing to join")
    dtype = v.result_type(*tensors)
    if any(x.ndim > 1 for x in tensors):  # an empty vector may stand beside tensors of any shape
        tensors = [x for x in tensors if x.ndim != 1 or x.shape[0] != 0]
    return v.concat(tensors, dim).to(dtype)


@aten("stack")
def stack(tensors: Tensors, dim: Axis = 0) -> Tensor:
    return formulas.stack(tensors, dim)


@aten("hstack")
def hstack(tensors: Tensors) -> Tensor:
    return cat([at_least_1d(x) for x in tensors], int(any(x.ndim > 1 for x in tensors[:1])))


@aten("vstack")
def vstack(tensors: Tensors) -> Tensor:
    return cat([x if x.ndim > 1 else v.unsqueeze(at_least_1d(x), 0) for x in tensors])


@aten("broadcast_tensors")
def broadcast_tensors(tensors: Tensors) -> list[Tensor]:
    return broadcast(*tensors)


@aten("repeat", samples={"repeats": _REPEATS})
def repeat(self: Tensor, repeats: Shape) -> Tensor:
    v.require(len(repeats) >= self.ndim, "there must be a count for every dim")
    return formulas.tile(self, repeats)


@aten("tile", samples={"dims": _REPEATS})
def tile(self: Tensor, dims: Shape) -> Tensor:
    return formulas.tile(self, dims)


@aten("repeat_interleave.self_int", samples={"repeats": [1, 2, 3], "output_size": [None]})
def repeat_interleave(
    self: Tensor, repeats: Length, dim: Axis | None = None, *, output_size: Length | None = None
) -> Tensor:
    x = formulas.flatten(self) if dim is None else self
    v.require(x.ndim > 0, "a tensor of rank 0 has no axis")
    repeated = formulas.repeat_each(x, repeats, dim or 0)
    v.require(output_size is None or output_size == repeated.shape[dim or 0], "output_size is wrong")
    return repeated


@aten("flip")
def flip(self: Tensor, dims: Axes) -> Tensor:
    return formulas.flip(self, dims)


@aten("roll", samples={"shifts": [(1,), (-2,), (0,), (1, 2)]})
def roll(self: Tensor, shifts: Ints, dims: Axes = ()) -> Tensor:
    if not dims and len(shifts) == 1:
        return v.reshape(formulas.roll(formulas.flatten(self), shifts[0], 0), self.shape)
    v.require(len(shifts) == len(dims) > 0, "there must be one shift for each dim")
    for shift, dim in zip(shifts, dims, strict=True):
        self = formulas.roll(self, shift, dim)
    return self


@aten("rot90", samples={"k": [0, 1, 2, 3]})
def rot90(self: Tensor, k: int = 1, dims: Axes = (0, 1)) -> Tensor:
    v.require(len(dims) == len(v.normalize_axes(dims, self.ndim)) == 2, "a rotation needs two dims")
    for _ in range(k % 4):
        self = formulas.swap_axes(formulas.flip(self, dims[1:]), *dims)
    return self


@aten("diff", samples={"n": [1, 2]})
def diff(
    self: Tensor, n: int = 1, dim: Axis = -1, prepend: Tensor | None = None, append: Tensor | None = None
) -> Tensor:
    v.require(n >= 0, "the order is negative")
    x = v.concat([part for part in (prepend, self, append) if part is not None], dim)
    for _ in range(n):
        later, earlier = v.slice(x, dim, 1), v.slice(x, dim, None, -1)
        x = later ^ earlier if x.kind == "bool" else later - earlier
    return x if n else self


@aten("tril", in_place=True, samples=_DIAGONALS)
def tril(self: Tensor, diagonal: Length = 0) -> Tensor:
    return formulas.triangle(self, diagonal, lower=True)


@aten("triu", in_place=True, samples=_DIAGONALS)
def triu(self: Tensor, diagonal: Length = 0) -> Tensor:
    return formulas.triangle(self, diagonal, lower=False)


@aten("diag_embed", samples={"offset": [0, 1, -1]})
def diag_embed(self: Tensor, offset: int = 0, dim1: Axis = -2, dim2: Axis = -1) -> Tensor:
    return formulas.diag_embed(self, offset, dim1, dim2)


@aten("diag", samples=_DIAGONALS)
def diag(self: Tensor, diagonal: int = 0) -> Tensor:
    require_rank(self, 1, 2)
    return formulas.diag_embed(self, diagonal) if self.ndim == 1 else formulas.diagonal(self, diagonal)


@aten("pixel_shuffle", samples={"upscale_factor": [1, 2]})
def pixel_shuffle(self: Tensor, upscale_factor: int) -> Tensor:
    return shuffling.pixel_shuffle(self, upscale_factor)


@aten("pixel_unshuffle", samples={"downscale_factor": [1, 2]})
def pixel_unshuffle(self: Tensor, downscale_factor: int) -> Tensor:
    result = shuffling.pixel_unshuffle(self, downscale_factor)
    return self if self.numel == 0 else result  # the kernel returns an empty input, shape and all


@aten("channel_shuffle", samples={"groups": [1, 2]})
def channel_shuffle(self: Tensor, groups: int) -> Tensor:
    return shuffling.channel_shuffle(self, groups)


@aten("_chunk_cat", samples={"num_chunks": [2, 1, 3]})
def chunk_cat(tensors: Tensors, dim: Axis, num_chunks: int) -> Tensor:
    """Row k holds chunk k of each tensor, flattened and padded with zeros. FSDP packs gradients so."""
    v.require(len(tensors) > 0 and num_chunks > 0, "there must be a tensor and a chunk")
    v.require(all(x.ndim > 0 for x in tensors), "a tensor of rank 0 has no axis")
    v.require(dim >= 0 or len({x.ndim for x in tensors}) == 1, "a negative dim needs equal ranks")
    require_same_dtype(*tensors)

    def rows(x: Tensor) -> Tensor:
        v.require(x.numel > 0, "a tensor is empty")
        axis = v.normalize_axis(dim, x.ndim)
        step = ceil_divide(x.shape[axis], num_chunks)
        zeros = v.full(replaced(x.shape, axis, step * num_chunks - x.shape[axis]), 0, x.dtype)
        width = step * math.prod(x.shape[axis + 1 :])
        return v.reshape(v.concat([x, zeros], axis), (*x.shape[:axis], num_chunks, width))

    return v.concat([rows(x) for x in tensors], -1)
