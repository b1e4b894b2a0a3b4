"""The torch tensors that traced code sees, and what a write to one does to those that share its memory."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import torch

from verispmd.core.dtypes import KINDS
from verispmd.semantics.tensor import Tensor
from verispmd.semantics.tracing.program import Slot
from verispmd.semantics.tracing.refusals import refuse
from verispmd.semantics.tracing.symints import to_torch_number

aten = torch.ops.aten


def _reshaped(whole: Any, part: Any, *_: Any) -> Any:
    return part.view(whole.shape)


def _narrowed(whole: Any, part: Any, dim: int, start: Any, length: Any) -> Any:
    start = start + whole.shape[dim] if start < 0 else start
    return aten.slice_scatter.default(whole, part, dim, start, start + length)


def _permuted(_: Any, part: Any, dims: Sequence[int]) -> Any:
    return part.permute(sorted(range(len(dims)), key=lambda k: dims[k] % len(dims)))


KEEP_ORDER = {
    aten.alias.default, aten.detach.default, aten.unsqueeze.default, aten.squeeze.default, aten.squeeze.dim,
    aten.squeeze.dims,
}  # fmt: skip
# `reshape` and `contiguous` turn into these here, but the real ones copy unless their input is contiguous.
RESHAPES = {aten.view.default, aten.reshape.default, aten.flatten.using_ints, aten.unflatten.int}
SLICES = (aten.slice.Tensor, aten.narrow.default, aten.select.int)
# Given a tensor, the new contents of its view and the view's arguments: the tensor's new contents.
_WRITE_BACK: dict[Any, Callable[..., Any]] = {
    aten.slice.Tensor: aten.slice_scatter.default,
    aten.narrow.default: _narrowed,
    aten.select.int: aten.select_scatter.default,
    aten.diagonal.default: aten.diagonal_scatter.default,
    aten.t.default: lambda _, part: part.t(),
    aten.transpose.int: lambda _, part, a, b: part.transpose(a, b),
    aten.permute.default: _permuted,
    **dict.fromkeys(KEEP_ORDER | RESHAPES, _reshaped),
}


@dataclass(frozen=True, eq=False)
class Value:
    tensor: Tensor
    slot: Slot


class View(NamedTuple):
    base: Memory
    function: Any
    arguments: tuple[Any, ...]


class Memory:
    """One tensor's contents. Its family is every tensor that may share memory with it."""

    def __init__(self, value: Value) -> None:
        self.value: Value | None = value  # None after a write to another of the family
        self.family = [self]
        self.shape = tuple(map(to_torch_number, value.tensor.shape))
        self.origin: View | None = None  # what it may be a view of
        self.view: View | None = None  # the same, if it surely is one
        self.is_contiguous = False  # whether it is known to be

    def _current(self) -> Value | None:
        if self.value is None and self.view is not None and (whole := self.view.base._current()) is not None:
            self.value = self.view.function(StandIn(whole), *self.view.arguments).memory.read()
        return self.value

    def read(self) -> Value:
        if (value := self._current()) is None:
            refuse("a tensor is read after a write to another that may share its memory")
        return value

    def share(self, other: Memory, view: Any = None, *arguments: Any) -> None:
        """Makes this a view of `other`. Writes get back to `other` only through the views listed above."""
        self.family = other.family
        self.family.append(self)
        self.origin = View(other, view, arguments)
        takes_rows = view in SLICES and arguments[:1] in ((), (0,)) and arguments[3:] in ((), (1,))
        self.is_contiguous = other.is_contiguous and (takes_rows or view in KEEP_ORDER | RESHAPES)
        if view in _WRITE_BACK and (other.is_contiguous or view not in RESHAPES):
            self.view = self.origin

    def write(self, value: Value) -> None:
        written = {self: value}
        memory = self
        while memory.view is not None and (whole := memory.view.base._current()) is not None:
            memory, view, arguments = memory.view
            value = written[memory] = _WRITE_BACK[view](
                StandIn(whole), StandIn(value), *arguments
            ).memory.read()
        for relative in self.family:
            relative.value = written.get(relative)


class StandIn(torch.Tensor):  # type: ignore[misc]
    """A contiguous CPU tensor without data. The tracer answers for everything that is done with it."""

    memory: Memory
    is_argument = False
    is_rebound = False  # by `.data =`

    def __new__(cls, value: Value) -> StandIn:
        memory = Memory(value)
        self: StandIn = torch.Tensor._make_wrapper_subclass(
            cls,
            memory.shape,
            strides=[0] * len(memory.shape),
            dispatch_sizes_strides_policy="strides",
            storage_offset=0,
            dtype=getattr(torch, value.tensor.dtype),
            device="cpu",
            storage_size=0,
        )
        self.memory = memory
        return self

    @property
    def data(self) -> Any:
        return self.detach()

    @data.setter
    def data(self, other: Any) -> None:
        other = other if isinstance(other, StandIn) else aten.lift_fresh.default(other)
        torch._C.TensorBase.data.__set__(self, other)
        self.memory, self.is_rebound = other.memory, True

    __torch_function__ = torch._C._disabled_torch_function_impl

    @classmethod
    def __torch_dispatch__(cls, func: Any, _types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if func.overloadpacket in QUERIES:
            return QUERIES[func.overloadpacket](*args)
        refuse(f"{func} is applied to a traced tensor after its trace has ended")

    def __repr__(self) -> str:
        return f"traced {self.dtype}{list(self.shape)}"


def _strides(x: StandIn) -> list[Any]:
    """Without `as_strided` they only steer layouts. Counting a symbol as 2 or more spares forks."""
    strides = [1] * x.dim()
    for dim, size in reversed(list(enumerate(x.shape))[1:]):
        strides[dim - 1] = strides[dim] * torch.sym_max(size, 1 if isinstance(size, int) else 2)
    return strides


def _as_numbers(sizes: Sequence[Any]) -> list[int]:
    if not all(isinstance(size, int) for size in sizes):
        refuse("PyTorch's C++ code for it needs sizes that are numbers, not symbols")
    return list(sizes)


def _is_contiguous(_: StandIn, memory_format: Any = torch.contiguous_format) -> bool:
    return bool(memory_format == torch.contiguous_format)


# What PyTorch asks about a stand-in's sizes and layout.
QUERIES: dict[Any, Callable[..., Any]] = {
    aten.size: lambda x: _as_numbers(x.shape),
    aten.numel: lambda x: math.prod(_as_numbers(x.shape)),
    aten.stride: lambda x: _as_numbers(_strides(x)),
    aten.sym_stride: _strides,
    aten.is_contiguous: _is_contiguous,
    aten.sym_is_contiguous: _is_contiguous,
    aten.is_strides_like_format: _is_contiguous,
    aten.is_non_overlapping_and_dense: lambda _: True,
    aten.is_same_size: lambda x, y: x.shape == y.shape,
}


def dtype_name(dtype: Any) -> str:
    name = str(dtype).removeprefix("torch.")
    if name not in KINDS:
        refuse(f"the dtype {name} has no semantics")
    return name
