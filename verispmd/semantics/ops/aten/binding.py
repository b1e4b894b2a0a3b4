"""Binds definitions to ATen's names. A definition's signature is the op's schema."""

import functools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeAlias, TypeVar

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Scalar, Tensor
from verispmd.semantics.formulas.shapes import require_shape
from verispmd.semantics.op import Op, ShapeSource
from verispmd.semantics.registry import register

F = TypeVar("F", bound=Callable[..., Any])
Ignored: TypeAlias = Any  # an argument that has no bearing on values, such as a device or a memory format
Flags: TypeAlias = Sequence[bool]
Samples: TypeAlias = Mapping[str, Sequence[Any]]
Pair: TypeAlias = tuple[Tensor, Tensor]
Triple: TypeAlias = tuple[Tensor, Tensor, Tensor]
Gradients: TypeAlias = tuple[Tensor | None, ...]

_KIND_ORDER = ("bool", "int", "float")


def aten(
    *names: str,
    in_place: bool = False,
    shape_of: Mapping[str, ShapeSource] | None = None,
    samples: Samples | None = None,
    dtypes: tuple[str, ...] = (),
) -> Callable[[F], F]:
    """Defines `aten.NAME.OVERLOAD`, where the overload is `default` unless given, and `NAME_` if asked."""

    def define(definition: F) -> F:
        for name in names:
            base, _, overload = name.partition(".")
            overload = overload or "default"
            new = Op(
                f"aten.{base}.{overload}", definition, shape_of or {}, None, samples or {}, dtypes=dtypes
            )
            register(new)
            if in_place:
                register(replace(new, name=f"aten.{base}_.{overload}", definition=into_self(definition)))
        return definition

    return define


def stored_in(x: Tensor, result: Tensor) -> Tensor:
    """The result of an in-place op, which must fit the tensor that it overwrites."""
    require_shape(result, x.shape, "the result of an in-place op")
    fits = _KIND_ORDER.index(result.kind) <= _KIND_ORDER.index(x.kind)
    v.require(fits, f"a {result.kind} result cannot be stored in a {x.kind} tensor")
    return result.to(x.dtype)


def into_self(definition: Callable[..., Tensor]) -> Callable[..., Tensor]:
    """The in-place form of an op."""

    @functools.wraps(definition)
    def overwrite(self: Tensor, **arguments: Any) -> Tensor:
        return stored_in(self, definition(self, **arguments))

    return overwrite


def unary(formula: Callable[[Tensor], Tensor], *names: str, in_place: bool = False) -> None:
    """Defines ops of the schema `(Tensor self)`."""

    @aten(*names, in_place=in_place)
    def definition(self: Tensor) -> Tensor:
        return formula(self)


def binary(
    formula: Callable[[Any, Any], Tensor],
    tensors: str,
    scalar: str | None = None,
    reflected: str | None = None,
    in_place: bool = False,
) -> None:
    """Defines the overloads of `(self, other)` for two tensors, a scalar `other` and a scalar `self`."""

    def of_tensors(self: Tensor, other: Tensor) -> Tensor:
        return formula(self, other)

    def of_scalar(self: Tensor, other: Scalar) -> Tensor:
        return formula(self, other)

    def of_reflected(self: Scalar, other: Tensor) -> Tensor:
        return formula(self, other)

    aten(tensors, in_place=in_place)(of_tensors)
    if scalar:
        aten(scalar, in_place=in_place)(of_scalar)
    if reflected:
        aten(reflected)(of_reflected)


def output_masks(count: int) -> list[tuple[bool, ...]]:
    """Samples of an `output_mask`: every gradient, and each one alone."""
    return [(True,) * count, *(tuple(k == only for k in range(count)) for only in range(count))]


def masked(mask: Flags, *gradients: Callable[[], Tensor]) -> Gradients:
    v.require(len(mask) == len(gradients), f"output_mask must have {len(gradients)} flags")
    return tuple(gradient() if wanted else None for wanted, gradient in zip(mask, gradients, strict=True))
