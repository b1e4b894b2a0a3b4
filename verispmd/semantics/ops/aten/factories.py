"""Ops that make tensors, copy them or cast them."""

import math
from typing import Any

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import DType, Length, Scalar, Shape, Tensor
from verispmd.semantics.ops.aten.binding import Ignored, aten, unary
from verispmd.semantics.ops.aten.checks import entry_of, require_number
from verispmd.semantics.tensor import Operand

_SIZE_OF_OUTPUT = {"size": 0}

unary(lambda x: x, "alias", "alias_copy", "detach_copy", "lift_fresh", "lift_fresh_copy")
unary(lambda x: x, "resolve_conj", "resolve_neg")
unary(lambda x: x, "detach", "conj_physical", in_place=True)
unary(lambda x: v.full(x.shape, 0, x.dtype), "zero", in_place=True)


@aten("clone")
def clone(self: Tensor, *, memory_format: Ignored = None) -> Tensor:
    return self


@aten("contiguous")
def contiguous(self: Tensor, *, memory_format: Ignored = 0) -> Tensor:
    return self


@aten("_to_copy")
def to_copy(
    self: Tensor, *, dtype: DType | None = None,
    layout: Ignored = None, device: Ignored = None, pin_memory: Ignored = None,
    non_blocking: Ignored = False, memory_format: Ignored = None,
) -> Tensor:  # fmt: skip
    return self.to(dtype)


@aten("to.dtype")
def to_dtype(
    self: Tensor,
    dtype: DType,
    non_blocking: Ignored = False,
    copy: Ignored = False,
    memory_format: Ignored = None,
) -> Tensor:
    return self.to(dtype)


@aten("type_as")
def type_as(self: Tensor, other: Tensor) -> Tensor:
    return self.to(other.dtype)


@aten("copy", in_place=True)
def copy(self: Tensor, src: Tensor, non_blocking: Ignored = False) -> Tensor:
    return v.broadcast_to(src, self.shape).to(self.dtype)


@aten("fill.Scalar", in_place=True)
def fill(self: Tensor, value: Scalar) -> Tensor:
    return v.full(self.shape, entry_of(self, value))


@aten("fill.Tensor", in_place=True)
def fill_tensor(self: Tensor, value: Tensor) -> Tensor:
    return v.full(self.shape, entry_of(self, value))


def _filled(shape: Shape, value: Operand, dtype: str) -> Tensor:
    return v.full(shape, entry_of(v.as_tensor(0, dtype), value))


@aten("full", shape_of=_SIZE_OF_OUTPUT)
def full(
    size: Shape, fill_value: Scalar, *, dtype: DType | None = None,
    layout: Ignored = None, device: Ignored = None, pin_memory: Ignored = None,
) -> Tensor:  # fmt: skip
    return _filled(size, fill_value, dtype or v.result_type(fill_value))


@aten("full_like")
def full_like(
    self: Tensor, fill_value: Scalar, *, dtype: DType | None = None,
    layout: Ignored = None, device: Ignored = None, pin_memory: Ignored = None, memory_format: Ignored = None,
) -> Tensor:  # fmt: skip
    return _filled(self.shape, fill_value, dtype or self.dtype)


@aten("new_full", shape_of=_SIZE_OF_OUTPUT)
def new_full(
    self: Tensor, size: Shape, fill_value: Scalar, *, dtype: DType | None = None,
    layout: Ignored = None, device: Ignored = None, pin_memory: Ignored = None,
) -> Tensor:  # fmt: skip
    return _filled(size, fill_value, dtype or self.dtype)


def _define_constants(name: str, value: int) -> None:
    @aten(name, shape_of=_SIZE_OF_OUTPUT)
    def of_size(
        size: Shape, *, dtype: DType | None = None,
        layout: Ignored = None, device: Ignored = None, pin_memory: Ignored = None,
    ) -> Tensor:  # fmt: skip
        return v.full(size, value, dtype or "float32")

    @aten(f"{name}_like")
    def like(
        self: Tensor, *, dtype: DType | None = None,
        layout: Ignored = None, device: Ignored = None, pin_memory: Ignored = None,
        memory_format: Ignored = None,
    ) -> Tensor:  # fmt: skip
        return v.full(self.shape, value, dtype or self.dtype)

    @aten(f"new_{name}", shape_of=_SIZE_OF_OUTPUT)
    def new(
        self: Tensor, size: Shape, *, dtype: DType | None = None,
        layout: Ignored = None, device: Ignored = None, pin_memory: Ignored = None,
    ) -> Tensor:  # fmt: skip
        return v.full(size, value, dtype or self.dtype)


_define_constants("zeros", 0)
_define_constants("ones", 1)


@aten("_efficientzerotensor", shape_of=_SIZE_OF_OUTPUT)
def zero_tensor(
    size: Shape, *, dtype: DType | None = None,
    layout: Ignored = None, device: Ignored = None, pin_memory: Ignored = None,
) -> Tensor:  # fmt: skip
    return v.full(size, 0, dtype or "float32")


@aten("scalar_tensor")
def scalar_tensor(
    s: Scalar, *, dtype: DType | None = None,
    layout: Ignored = None, device: Ignored = None, pin_memory: Ignored = None,
) -> Tensor:  # fmt: skip
    return _filled((), s, dtype or "float32")


_RANGE_SAMPLES = {"start": [0, 1], "end": [4], "step": [1, 2]}


@aten("arange.start_step", samples=_RANGE_SAMPLES)
def arange_start_step(
    start: Scalar, end: Scalar, step: Scalar = 1, *, dtype: DType | None = None,
    layout: Ignored = None, device: Ignored = None, pin_memory: Ignored = None,
) -> Tensor:  # fmt: skip
    first = v.as_tensor(start, dtype or v.result_type(start, end, step, 0))
    require_number(first)
    if first.kind == "int" and v.as_tensor(start + end + step).kind == "float":
        raise v.Unsupported("an integer range between fractional bounds is not modelled")
    if step == 0:
        raise v.Rejected("the step is zero")
    v.require(end >= start if step > 0 else end <= start, "the step leads away from the end")
    count: Any = -((start - end) // step) if isinstance(step, int) else math.ceil((end - start) / step)
    return (first + v.iota([math.floor(count)]) * step).to(first.dtype)


@aten("arange.start", samples={"start": [0, 1], "end": [4]})
def arange_start(
    start: Scalar, end: Scalar, *, dtype: DType | None = None,
    layout: Ignored = None, device: Ignored = None, pin_memory: Ignored = None,
) -> Tensor:  # fmt: skip
    return arange_start_step(start, end, dtype=dtype)


@aten("arange", samples={"end": [4]})
def arange(
    end: Scalar, *, dtype: DType | None = None,
    layout: Ignored = None, device: Ignored = None, pin_memory: Ignored = None,
) -> Tensor:  # fmt: skip
    return arange_start_step(0, end, dtype=dtype)


@aten("linspace", samples={"steps": [1, 4]})
def linspace(
    start: Scalar, end: Scalar, steps: Length, *, dtype: DType | None = None,
    layout: Ignored = None, device: Ignored = None, pin_memory: Ignored = None,
) -> Tensor:  # fmt: skip
    first = v.as_tensor(start, dtype or "float32")
    if first.kind != "float":
        raise v.Unsupported("the rounding of evenly spaced integers is not modelled")
    return first + (end - first) * v.iota([steps]) / v.max_size(steps - 1, 1)


@aten("eye.m")
def eye_rectangular(
    n: Length, m: Length, *, dtype: DType | None = None,
    layout: Ignored = None, device: Ignored = None, pin_memory: Ignored = None,
) -> Tensor:  # fmt: skip
    return v.tabulate((n, m), lambda i, j: i == j).to(dtype or "float32")


@aten("eye")
def eye(
    n: Length, *, dtype: DType | None = None,
    layout: Ignored = None, device: Ignored = None, pin_memory: Ignored = None,
) -> Tensor:  # fmt: skip
    return eye_rectangular(n, n, dtype=dtype)
