"""How ATen's kernels check and read their arguments."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Tensor
from verispmd.semantics.formulas.shapes import require_shape
from verispmd.semantics.tensor import Operand, Size

T = TypeVar("T")


def require_kinds(kinds: Sequence[str], *operands: Operand | None) -> None:
    """The operands must promote to one of these kinds."""
    dtype = v.result_type(*(operand for operand in operands if operand is not None))
    v.require(v.as_tensor(0, dtype).kind in kinds, f"the kernel is not implemented for {dtype}")


def require_float(*operands: Operand | None) -> None:
    require_kinds(["float"], *operands)


def require_floats(*tensors: Tensor | None) -> None:
    """Each one. A gradient kernel may promote an integer, but autograd never hands it one."""
    for x in tensors:
        if x is not None:
            require_float(x)


def require_number(*operands: Operand | None) -> None:
    require_kinds(["int", "float"], *operands)


def require_same_dtype(*tensors: Tensor | None) -> None:
    v.require(len({x.dtype for x in tensors if x is not None}) <= 1, "the tensors differ in dtype")


def require_same_floats(*tensors: Tensor | None) -> None:
    require_same_dtype(*tensors)
    require_float(*tensors)


def require_parameters(x: Tensor, shape: Sequence[Size], *parameters: Tensor | None) -> None:
    """Floats of this shape and of the dtype of `x`, or float32 beside a narrower `x`."""
    require_float(x)
    require_same_dtype(*parameters)
    for parameter in parameters:
        if parameter is not None:
            mixed = parameter.dtype == "float32" and x.dtype in ("float16", "bfloat16")
            v.require(mixed or parameter.dtype == x.dtype, "a parameter has the wrong dtype")
            require_shape(parameter, shape, "a parameter")


def require_index(index: Tensor, dtypes: Sequence[str] = ("int64", "int32")) -> None:
    v.require(index.dtype in dtypes, f"indices must be {' or '.join(dtypes)}")


def require_rank(x: Tensor, *ranks: int) -> None:
    v.require(x.ndim in ranks, f"a tensor must have rank {' or '.join(map(str, ranks))}, not {x.ndim}")


def on_kinds(kinds: Sequence[str], formula: Callable[..., Tensor]) -> Callable[..., Tensor]:
    """The formula, for a kernel that exists for these kinds alone."""

    def checked(*operands: Any) -> Tensor:
        require_kinds(kinds, *operands)
        return formula(*operands)

    return checked


def on_floats(formula: Callable[..., Tensor]) -> Callable[..., Tensor]:
    return on_kinds(["float"], formula)


def on_numbers(formula: Callable[..., Tensor]) -> Callable[..., Tensor]:
    return on_kinds(["int", "float"], formula)


def entry_of(x: Tensor, value: Operand) -> Tensor:
    """A number as a kernel converts it to store it in `x`."""
    scalar = v.as_tensor(value)
    v.require(scalar.ndim == 0, "the value must have rank 0")
    v.require(x.kind != "int" or not scalar.term.mentions_infinity, "an integer cannot be infinite")
    return scalar.to(x.dtype)


def all_if_empty(dim: Sequence[int] | None) -> Sequence[int] | None:
    """Most reductions read an empty list of dims as all of them."""
    return dim or None


def per_dim(values: Sequence[T], dims: int, name: str) -> tuple[T, ...]:
    """One value stands for every spatial dim."""
    v.require(len(values) in (1, dims), f"{name} must have 1 or {dims} entries")
    return tuple(values) * (dims // len(values))


def last_axes(x: Tensor, normalized_shape: Sequence[Size]) -> range:
    v.require(0 < len(normalized_shape) <= x.ndim, "normalized_shape must name some of the last dims")
    axes = range(x.ndim - len(normalized_shape), x.ndim)
    require_shape(x, (*x.shape[: axes.start], *normalized_shape), "the input")
    return axes
