"""Small helpers for shapes and index tuples."""

from collections.abc import Sequence
from typing import TypeVar

from verispmd.semantics import dsl as v
from verispmd.semantics.tensor import Operand, Size, Tensor, same_size

T = TypeVar("T")
U = TypeVar("U")


def replaced(items: Sequence[T], position: int, item: U) -> tuple[T | U, ...]:
    return (*items[:position], item, *items[position + 1 :])


def without(items: Sequence[T], *positions: int) -> tuple[T, ...]:
    return tuple(item for position, item in enumerate(items) if position not in positions)


def require_shape(x: Tensor, shape: Sequence[Size], name: str) -> None:
    v.require(x.ndim == len(shape), f"{name} must have rank {len(shape)}")
    for have, want in zip(x.shape, shape, strict=True):
        v.require(have == want, f"{name} has the wrong shape")


def plainly_zero(size: Size) -> bool:
    """For a kernel that is lenient on empty tensors. This never branches, so a symbolic size gets the
    general formula, whose stricter checks can cost a proof but never give a false one."""
    return same_size(size, 0)


def at_least_1d(x: Tensor) -> Tensor:
    return x if x.ndim else v.unsqueeze(x, 0)


def broadcast(*operands: Operand) -> list[Tensor]:
    tensors = [v.as_tensor(operand) for operand in operands]
    shape = v.broadcast_shapes(*(x.shape for x in tensors))
    return [v.broadcast_to(x, shape) for x in tensors]


def on_axis(vector: Tensor, axis: int, rank: int) -> Tensor:
    """A vector that broadcasts along one axis of a tensor of this rank."""
    for _ in range(rank - 1 - axis):
        vector = v.unsqueeze(vector, -1)
    return vector


def sum_to(x: Tensor, shape: Sequence[Size]) -> Tensor:
    """The adjoint of broadcasting from this shape."""
    v.require(len(shape) <= x.ndim, "the shape has too many dims")
    x = v.sum(x, range(x.ndim - len(shape)))
    stretched = [axis for axis, n in enumerate(shape) if same_size(n, 1) or n != x.shape[axis]]
    for axis in stretched:
        v.require(shape[axis] == 1, "the shape does not broadcast to the tensor's")
    return v.sum(x, stretched, keepdim=True)


def all_of(conditions: Sequence[Operand]) -> Tensor:
    result = v.as_tensor(True)
    for condition in conditions:
        result = result & condition
    return result


def inside(index: Sequence[Tensor], shape: Sequence[Size]) -> Tensor:
    return all_of([(i >= 0) & (i < size) for i, size in zip(index, shape, strict=True)])


def flat_position(index: Sequence[Tensor], shape: Sequence[Size]) -> Tensor:
    position = v.as_tensor(0)
    for i, size in zip(index, shape, strict=True):
        position = position * size + i
    return position


def unflat_position(position: Tensor, shape: Sequence[Size]) -> tuple[Tensor, ...]:
    if len(shape) <= 1:
        return (position,) * len(shape)
    return (*unflat_position(position // shape[-1], shape[:-1]), position % shape[-1])


def ceil_divide(a: Size, b: Size) -> Size:
    quotient: Size = (a + b - 1) // b
    return quotient
