"""A tensor is a shape and one term: the entry at index (@0, @1, ...)."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, NoReturn, TypeAlias

from verispmd.core import terms as t
from verispmd.core.dtypes import COMPLEX, KINDS, Kind
from verispmd.core.errors import Rejected, Unsupported
from verispmd.core.terms import Term
from verispmd.semantics import recording
from verispmd.semantics.recording import Requirement, primitive
from verispmd.symbolic.numbers import Sym, term_of, wrap

Size: TypeAlias = int | Sym
Operand: TypeAlias = "Tensor | Sym | bool | int | float | Fraction"

SORTS: dict[Kind, t.Sort] = {"bool": "Bool", "int": "Int", "float": "Real"}
_DEFAULT_DTYPES = {"Bool": "bool", "Int": "int64", "Real": "float32"}
_CONVERSIONS = {"bool": t.to_bool, "int": t.to_int, "float": t.to_real}
_WIDTH = {dtype: position for position, dtype in enumerate(KINDS)}


@functools.cache
def axis_variables(rank: int) -> tuple[Term, ...]:
    return tuple(t.var(f"@{dim}", "Int", 0) for dim in range(rank))


@functools.lru_cache(maxsize=1024)
def _entry(term: Term, rank: int, index: tuple[Term, ...]) -> Term:
    return t.substitute(term, dict(zip(axis_variables(rank), map(t.to_int, index), strict=True)))


def _operator(name: str, build: Callable[[Term, Term], Term], result: str | None = None) -> tuple[Any, Any]:
    """A method and its reflection. `result` is "float" or "bool" if it is not the operands' type."""

    def apply(a: Operand, b: Operand) -> Tensor:
        dtype = result_type(a, b)
        if result == "float" and KINDS[dtype] != "float":
            dtype = "float32"
        return pointwise(build, "bool" if result == "bool" else dtype, a, b)

    apply.__name__ = name
    step = primitive(apply)
    return step, lambda self, other: step(other, self)


def _nonzero_divisor(build: Callable[[Term, Term], Term]) -> Callable[[Term, Term], Term]:
    def checked(a: Term, b: Term) -> Term:
        if b.mentions_infinity:  # kernels give -1 for a negative number, and not the floor of 0
            raise Unsupported("floor division by a value that may be infinite is not modelled")
        return build(a, b) if "Real" in (a.sort, b.sort) else t.guard(t.to_bool(b), build(a, b))

    return checked


def _logical(build: Callable[[Term, Term], Term]) -> Callable[[Term, Term], Term]:
    def checked(a: Term, b: Term) -> Term:
        if a.sort != "Bool" or b.sort != "Bool":
            raise Unsupported("&, | and ^ need bool tensors")
        return build(a, b)

    return checked


_Binary: TypeAlias = "Callable[[Tensor, Operand], Tensor]"
_add, _subtract, _multiply = _operator("add", t.add), _operator("sub", t.sub), _operator("mul", t.mul)
_divide = _operator("div", t.div, "float")
_floor_divide = _operator("floor_divide", _nonzero_divisor(t.floordiv))
_remainder = _operator("remainder", _nonzero_divisor(t.mod))
_less, _at_most = _operator("less", t.lt, "bool"), _operator("less_equal", t.le, "bool")
_equal = _operator("equal", t.eq, "bool")
_unequal = _operator("not_equal", lambda a, b: t.not_(t.eq(a, b)), "bool")
_and, _or = _operator("and", _logical(t.and_), "bool"), _operator("or", _logical(t.or_), "bool")
_xor = _operator("xor", _logical(lambda a, b: t.not_(t.eq(a, b))), "bool")


class Tensor:
    """A tensor inside an op's definition. Operators broadcast and promote as in PyTorch."""

    __slots__ = ("dtype", "shape", "term")
    __array_ufunc__ = None

    def __init__(self, shape: Sequence[Size], dtype: str, term: Term) -> None:
        if dtype in COMPLEX:
            raise Unsupported("complex numbers have no semantics")
        self.shape = tuple(shape)
        self.dtype = dtype
        self.term = term

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def kind(self) -> Kind:
        return KINDS[self.dtype]

    @property
    def numel(self) -> Size:
        return math.prod(self.shape)

    def entry(self, index: Sequence[Term]) -> Term:
        """The term of one entry. The caller answers for the index being in range."""
        return _entry(self.term, self.ndim, tuple(index))

    @primitive
    def at(self, *index: Operand) -> Tensor:
        """The entries at these indices, which broadcast together. Out of range, an entry is undefined."""
        if len(index) != self.ndim:
            raise ValueError(f"{len(index)} indices for a tensor of rank {self.ndim}")

        def lookup(*position: Term) -> Term:
            checks = (
                t.within(i, term_of(n))
                for i, n, given in zip(position, self.shape, index, strict=True)
                if not (isinstance(given, Counter) and same_size(given.size, n))
            )
            return t.guard(t.and_(*checks), self.entry(position))

        return pointwise(lookup, self.dtype, *index)

    @primitive
    def to(self, dtype: str | None) -> Tensor:
        """A cast. Floats are cut towards zero on their way to integers, and never rounded otherwise."""
        if dtype is None or dtype == self.dtype:
            return self
        term = self.term
        if self.kind == "float" and KINDS[dtype] == "int":
            term = t.ite(t.lt(term, t.ZERO), t.neg(t.to_int(t.neg(term))), t.to_int(term))
        return Tensor(self.shape, dtype, _CONVERSIONS[KINDS[dtype]](term))

    __add__: _Binary = _add[0]
    __radd__: _Binary = _add[1]
    __sub__: _Binary = _subtract[0]
    __rsub__: _Binary = _subtract[1]
    __mul__: _Binary = _multiply[0]
    __rmul__: _Binary = _multiply[1]
    __truediv__: _Binary = _divide[0]
    __rtruediv__: _Binary = _divide[1]
    __floordiv__: _Binary = _floor_divide[0]
    __rfloordiv__: _Binary = _floor_divide[1]
    __mod__: _Binary = _remainder[0]
    __rmod__: _Binary = _remainder[1]
    __lt__: _Binary = _less[0]
    __gt__: _Binary = _less[1]
    __le__: _Binary = _at_most[0]
    __ge__: _Binary = _at_most[1]
    __eq__: _Binary = _equal[0]  # type: ignore[assignment]
    __ne__: _Binary = _unequal[0]  # type: ignore[assignment]
    __and__: _Binary = _and[0]
    __rand__: _Binary = _and[1]
    __or__: _Binary = _or[0]
    __ror__: _Binary = _or[1]
    __xor__: _Binary = _xor[0]

    @primitive
    def __neg__(self) -> Tensor:
        return pointwise(t.neg, self.dtype, self)

    @primitive
    def __abs__(self) -> Tensor:
        return pointwise(lambda x: t.maximum(x, t.neg(x)), self.dtype, self)

    @primitive
    def __invert__(self) -> Tensor:
        return pointwise(t.not_ if self.kind == "bool" else lambda x: t.sub(t.MINUS_ONE, x), self.dtype, self)

    # These rest on other primitives, so `dsl` sets them.
    __pow__: _Binary
    __rpow__: _Binary
    __matmul__: Callable[[Tensor, Tensor], Tensor]

    def __bool__(self) -> NoReturn:
        raise Unsupported("an op's definition cannot branch on a tensor's values; use where")

    def __hash__(self) -> int:
        return id(self)

    def __repr__(self) -> str:
        return f"Tensor({self.dtype}{list(self.shape)})"


class Counter(Tensor):
    """The index that `tabulate` or `fold` hands to its function: a scalar known to lie below `size`."""

    __slots__ = ("size",)

    def __init__(self, size: Size) -> None:
        super().__init__((), "int64", t.ZERO if same_size(size, 1) else t.fresh_index())
        self.size = size


def as_tensor(value: Operand, dtype: str | None = None) -> Tensor:
    """A tensor as it is, and a number or size as a tensor of rank 0."""
    if not isinstance(value, Tensor):
        term = term_of(value)
        value = Tensor((), _DEFAULT_DTYPES[term.sort], term)
    return value if dtype in (None, value.dtype) else value.to(dtype)


def result_type(*operands: Operand) -> str:
    """The highest kind wins. Within it, tensors with dims outrank those without, which outrank numbers."""

    def rank(operand: Operand) -> tuple[int, int, int, str]:
        dtype = as_tensor(operand).dtype
        standing = 1 + bool(operand.ndim) if isinstance(operand, Tensor) else 0
        return ("bool", "int", "float").index(KINDS[dtype]), standing, _WIDTH[dtype], dtype

    return max(map(rank, operands))[3]


def same_size(a: Size, b: Size) -> bool:
    """Whether two sizes are written the same. This never branches, so a no means nothing."""
    return term_of(a) is term_of(b)


def require(condition: Operand, message: str) -> None:
    """The kernel raises unless this holds; of a tensor, unless every entry does. This never branches."""
    if condition is True:
        return
    tensor = as_tensor(condition)
    term = t.to_bool(tensor.term)
    for variable, size in reversed(list(zip(axis_variables(tensor.ndim), tensor.shape, strict=True))):
        term = t.fold("all", variable, term_of(size), term)
    if term is t.FALSE:
        raise Rejected(message)
    if any(variable.data.startswith("?") for variable in t.variables(term)):
        raise ValueError("require cannot speak of an index of tabulate or fold; pass it a whole tensor")
    if term is not t.TRUE and (record := recording.current.get()) is not None:
        record.requirements.append(Requirement(term, message))


def broadcast_shapes(*shapes: Sequence[Size]) -> tuple[Size, ...]:
    result: list[Size] = [1] * max(map(len, shapes), default=0)
    for shape in shapes:
        for dim, size in enumerate(shape, len(result) - len(shape)):
            known = result[dim]
            if same_size(known, 1):
                result[dim] = size
            elif same_size(size, 1) or size == known or size == 1:
                continue
            elif known == 1:
                result[dim] = size
            else:
                raise Rejected(f"the sizes {known} and {size} do not broadcast")
    return tuple(result)


def stretched(x: Tensor, shape: Sequence[Size]) -> Term:
    """The term of `x` in a shape that it is known to broadcast to."""
    if not x.shape:
        return x.term
    lead = len(shape) - x.ndim
    index = [
        variable if not same_size(size, 1) and size == target else t.ZERO
        for variable, size, target in zip(
            axis_variables(len(shape))[lead:], x.shape, shape[lead:], strict=True
        )
    ]
    return x.entry(index)


def pointwise(build: Callable[..., Term], dtype: str, *operands: Operand) -> Tensor:
    """Broadcasts the operands and builds each entry from their entries."""
    tensors = [as_tensor(operand) for operand in operands]
    shape = broadcast_shapes(*(x.shape for x in tensors))
    term = build(*(stretched(x, shape) for x in tensors))
    # An integer that is an average of pieces is a real term. Flooring it would only hide its linearity.
    if term.sort == "Real" and KINDS[dtype] == "int" and all(x.kind != "float" for x in tensors):
        return Tensor(shape, dtype, term)
    return Tensor(shape, dtype, _CONVERSIONS[KINDS[dtype]](term))


def normalize_axis(axis: int, rank: int) -> int:
    """An axis from 0 up. A tensor of rank 0 accepts 0 and -1, as in PyTorch."""
    count = max(rank, 1)
    if not -count <= axis < count:
        raise Rejected(f"axis {axis} is out of range for rank {rank}")
    return axis % count


def normalize_axes(axes: int | Sequence[int] | None, rank: int) -> tuple[int, ...]:
    """Distinct axes in rising order. None means all of them, an empty list none."""
    if axes is None:
        return tuple(range(rank))
    chosen = sorted(normalize_axis(axis, rank) for axis in ([axes] if isinstance(axes, int) else axes))
    if len(set(chosen)) < len(chosen):
        raise Rejected(f"an axis occurs twice in {axes}")
    return tuple(chosen) if rank else ()


def min_size(a: Size, b: Size) -> Size:
    """Python's `min` without a branch."""
    size: Size = wrap(t.minimum(term_of(a), term_of(b)))
    return size


def max_size(a: Size, b: Size) -> Size:
    """Python's `max` without a branch."""
    size: Size = wrap(t.maximum(term_of(a), term_of(b)))
    return size
