"""The sizes and scalars that a rule is given: symbols that pass for Python's numbers wherever they can."""

from __future__ import annotations

import math
import numbers
import operator
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NoReturn, Protocol, TypeAlias

from verispmd.core import terms as t
from verispmd.core.terms import Term
from verispmd.symbolic import quotients
from verispmd.symbolic.numbers import Sym
from verispmd.symbolic.tricks import Disguised, is_only_printed

_PLAIN = (int, float, bool, Term)
_COMPARISONS = (operator.lt, operator.le, operator.eq, operator.ne)

# The operator's name, a slot, and an integer or, if the flag is set, another slot.
Comparison: TypeAlias = tuple[str, int, int, bool]


class Follower(Protocol):
    """What a number needs of the call that it belongs to."""

    def value_in(self, slot: int) -> Any: ...
    def holds(self, condition: Term) -> bool: ...
    def compares(self, comparison: Comparison) -> bool: ...
    def lose_track(self, why: str) -> None: ...
    def give_up(self, why: str) -> NoReturn: ...


@lru_cache(maxsize=1 << 14, typed=True)
def _built(build: Callable[[Term, Term], Term], a: Any, b: Any) -> Term:
    return build(t.lift(a), t.lift(b))


def _unequal(a: Term, b: Term) -> Term:
    return t.not_(quotients.equal(a, b))


_CONDITIONS: dict[str, Callable[[Term, Term], Term]] = {
    "lt": t.lt,
    "le": t.le,
    "gt": lambda a, b: t.lt(b, a),
    "ge": lambda a, b: t.le(b, a),
    "eq": t.eq,
    "ne": _unequal,
}


def condition_of(comparison: Comparison, slots: Sequence[Any]) -> Term:
    """What a comparison says of a call with these values in its slots."""
    name, slot, other, is_slot = comparison
    a, b = slots[slot], slots[other] if is_slot else other
    if Term not in (type(a), type(b)):
        return t.const(getattr(operator, name)(a, b))
    if any(type(x) is float and not math.isfinite(x) for x in (a, b)):  # every symbol is finite
        return t.const(getattr(operator, name)(*(0 if type(x) is Term else x for x in (a, b))))
    return _built(_CONDITIONS[name], a, b)


def _comparing(name: str, otherwise: Callable[[Number, Any], Any]) -> Callable[[Number, Any], Any]:
    """Most tests compare a size with an integer or another size, and are met in run after run."""

    def method(self: Number, other: Any) -> Any:
        if type(slot := self._source) is int:
            if type(other) is int:
                return self.follower.compares((name, slot, other, False))
            if type(other) is Number and type(other._source) is int and other.follower is self.follower:
                return self.follower.compares((name, slot, other._source, True))
        return otherwise(self, other)

    return method


def _binary(
    compute: Callable[[Any, Any], Any], build: Callable[[Term, Term], Term] | None, swapped: bool = False
) -> Callable[[Number, Any], Any]:
    """Without `build`, the operation needs values."""
    divides = build in (t.div, quotients.floordiv, t.mod)

    def method(self: Number, other: Any) -> Any:
        if type(other) not in _PLAIN:
            if isinstance(other, Sym):
                other = other.value if type(other) is Number else other.term
            elif isinstance(other, numbers.Real):
                other = int(other) if isinstance(other, numbers.Integral) else float(other)
            else:
                return NotImplemented
        a, b = (other, self.value) if swapped else (self.value, other)
        if type(a) is not Term and type(b) is not Term:
            return compute(a, b)
        if compute in _COMPARISONS and type(other) is float and not math.isfinite(other):
            return compute(other, 0) if swapped else compute(0, other)  # every symbol is finite
        if build is None:
            self.follower.give_up(f"{compute.__name__.strip('_')}({a}, {b}) needs their values")
        if divides and self.follower.holds(_built(t.eq, b, 0)):
            raise ZeroDivisionError("division by zero")
        return self.derived(_built(build, a, b))

    return method


def _both(compute: Callable[[Any, Any], Any], build: Callable[[Term, Term], Term] | None) -> tuple[Any, Any]:
    return _binary(compute, build), _binary(compute, build, swapped=True)


def _needs_value(compute: Callable[..., Any], use: str) -> Callable[..., Any]:
    def method(self: Number, *more: Any) -> Any:
        if type(value := self.value) is Term:
            self.follower.give_up(f"it {use.format(value)}")
        return compute(value, *more)

    return method


class Number(Sym, Disguised):
    """It is looked up only when it is used, and a comparison picks a branch at once and gives a real bool."""

    __slots__ = ("_source", "follower")

    def __init__(self, follower: Follower, source: int | Term) -> None:
        self.follower = follower
        self._source = source  # a slot of the call, or what was computed from those

    @property
    def value(self) -> Any:
        """A term, or one of Python's numbers."""
        source = self._source
        return source if isinstance(source, Term) else self.follower.value_in(source)

    @property
    def term(self) -> Term:  # type: ignore[override]
        return t.lift(self.value)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """`isinstance(n, int)` must go the way it goes for a real size."""
        value = self.value
        return type(value) if type(value) is not Term else int if value.sort == "Int" else float

    def derived(self, term: Term) -> Any:
        if term.sort == "Bool":
            return self.follower.holds(term)
        if term.op == "const":
            return float(term.data) if term.sort == "Real" else term.data
        return Number(self.follower, term)

    __add__, __radd__ = _both(operator.add, t.add)
    __sub__, __rsub__ = _both(operator.sub, t.sub)
    __mul__, __rmul__ = _both(operator.mul, t.mul)
    __truediv__, __rtruediv__ = _both(operator.truediv, t.div)
    __floordiv__, __rfloordiv__ = _both(operator.floordiv, quotients.floordiv)
    __mod__, __rmod__ = _both(operator.mod, t.mod)
    __lt__, __gt__ = map(_comparing, ("lt", "gt"), _both(operator.lt, t.lt))
    __le__, __ge__ = map(_comparing, ("le", "ge"), _both(operator.le, t.le))
    __eq__ = _comparing("eq", _binary(operator.eq, quotients.equal))
    __ne__ = _comparing("ne", _binary(operator.ne, _unequal))
    _and, _left, _right = (_binary(op, None) for op in (operator.and_, operator.lshift, operator.rshift))
    __or__, __ror__ = _both(operator.or_, None)
    __xor__, __rxor__ = _both(operator.xor, None)
    __rlshift__: Any = _binary(operator.lshift, None, swapped=True)
    __rrshift__: Any = _binary(operator.rshift, None, swapped=True)
    _power, __rpow__ = _both(operator.pow, None)

    __hash__ = _needs_value(hash, "hashes {}")
    __index__ = _needs_value(operator.index, "uses {} as an index or a count")
    __int__ = _needs_value(int, "converts {} to an int")
    __float__ = _needs_value(float, "converts {} to a float")
    _rounded = _needs_value(round, "rounds {}")
    __invert__ = _needs_value(operator.invert, "inverts the bits of {}")

    def __bool__(self) -> bool:
        return bool(self != 0)

    def __neg__(self) -> Any:
        return 0 - self

    def __abs__(self) -> Any:
        return self if self >= 0 else -self

    def __and__(self, mask: Any) -> Any:
        low_bits = self._takes_bits(mask) and mask & (mask + 1) == 0
        return self % (mask + 1) if low_bits else self._and(mask)

    __rand__ = __and__

    def __lshift__(self, count: Any) -> Any:  # type: ignore[override]
        return self * (1 << count) if self._takes_bits(count) else self._left(count)

    def __rshift__(self, count: Any) -> Any:  # type: ignore[override]
        return self // (1 << count) if self._takes_bits(count) else self._right(count)

    def _takes_bits(self, other: Any) -> bool:
        return type(other) is int and other >= 0 and self.__class__ is int

    def __round__(self, digits: Any = None) -> Any:  # type: ignore[override]
        return self if digits is None and self.__class__ is int else self._rounded(digits)

    def __trunc__(self) -> Any:  # type: ignore[override]
        if type(value := self.value) is not Term:
            return int(value)
        return self if value.sort == "Int" else math.floor(self) if self >= 0 else math.ceil(self)

    def as_float(self) -> Any:
        value = self.value
        return self.derived(t.to_real(value)) if type(value) is Term else float(value)

    def finite_or_value(self) -> Any:
        """For the tests of `math`: every symbol is finite."""
        return 0 if type(value := self.value) is Term else value

    def __floor__(self) -> Any:
        return self.derived(quotients.floor(self.term))

    def __ceil__(self) -> Any:
        return -math.floor(-self)

    def __rdivmod__(self, other: Any) -> tuple[Any, Any]:
        return other // self, other % self

    def __pow__(self, exponent: Any) -> Any:
        if type(exponent) is int and 0 < exponent <= 16:
            return math.prod([self] * exponent)
        return self._power(exponent)

    def is_integer(self) -> bool:
        if (parts := quotients.fraction(self.term)) is not None:
            return self.follower.holds(t.eq(t.mod(*parts), t.ZERO))
        return bool(self == math.floor(self))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or not hasattr(self.__class__, name):
            raise AttributeError(f"{self.__class__.__name__!r} object has no attribute {name!r}")
        return _needs_value(getattr, f"reads {{}}.{name}")(self, name)

    def __format__(self, style: str) -> str:
        if type(value := self.value) is not Term:
            return format(value, style)
        if not is_only_printed():
            self.follower.lose_track(f"it turns {value} into text")
        return repr(value)

    def __repr__(self) -> str:
        return format(self, "")

    def __deepcopy__(self, memo: object = None) -> Number:
        return self

    __copy__ = __deepcopy__
    __reduce_ex__ = _needs_value(lambda value, protocol: (type(value), (value,)), "pickles {}")
