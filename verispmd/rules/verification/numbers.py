"""The sizes and scalars that a rule is given: symbols that pass for Python's numbers wherever they can."""

from __future__ import annotations

import math
import numbers
import operator
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NoReturn, Protocol

from verispmd.core import terms as t
from verispmd.core.symbolic import Sym
from verispmd.core.terms import Term
from verispmd.rules.verification.printing import is_only_printed

_PLAIN = (int, float, bool, Term)
_COMPARISONS = (operator.lt, operator.le, operator.eq, operator.ne)


class Follower(Protocol):
    """What a number needs of the call that it belongs to."""

    def value_in(self, slot: int) -> Any: ...
    def holds(self, condition: Term) -> bool: ...
    def lose_track(self, why: str) -> None: ...
    def give_up(self, why: str) -> NoReturn: ...


@lru_cache(maxsize=1 << 14, typed=True)
def _built(build: Callable[[Term, Term], Term], a: Any, b: Any) -> Term:
    return build(t.lift(a), t.lift(b))


def _unequal(a: Term, b: Term) -> Term:
    return t.not_(t.eq(a, b))


def _binary(
    compute: Callable[[Any, Any], Any], build: Callable[[Term, Term], Term] | None, swapped: bool = False
) -> Callable[[Number, Any], Any]:
    """Without `build`, the operation needs values."""
    divides = build in (t.div, t.floordiv, t.mod)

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


class Number(Sym):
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
    __floordiv__, __rfloordiv__ = _both(operator.floordiv, t.floordiv)
    __mod__, __rmod__ = _both(operator.mod, t.mod)
    __lt__, __gt__ = _both(operator.lt, t.lt)
    __le__, __ge__ = _both(operator.le, t.le)
    __eq__ = _binary(operator.eq, t.eq)
    __ne__ = _binary(operator.ne, _unequal)
    __and__, __rand__ = _both(operator.and_, None)
    __or__, __ror__ = _both(operator.or_, None)
    __xor__, __rxor__ = _both(operator.xor, None)
    __lshift__, __rlshift__ = _both(operator.lshift, None)
    __rshift__, __rrshift__ = _both(operator.rshift, None)
    _power, __rpow__ = _both(operator.pow, None)

    __hash__ = _needs_value(hash, "hashes {}")
    __index__ = _needs_value(operator.index, "uses {} as an index or a count")
    __int__ = __trunc__ = _needs_value(int, "converts {} to an int")
    __float__ = _needs_value(float, "converts {} to a float")
    __round__ = _needs_value(round, "rounds {}")
    __invert__ = _needs_value(operator.invert, "inverts the bits of {}")

    def __bool__(self) -> bool:
        return bool(self != 0)

    def __neg__(self) -> Any:
        return 0 - self

    def __abs__(self) -> Any:
        return self if self >= 0 else -self

    def __floor__(self) -> Any:
        return self.derived(t.to_int(self.term))

    def __ceil__(self) -> Any:
        return -math.floor(-self)

    def __rdivmod__(self, other: Any) -> tuple[Any, Any]:
        return other // self, other % self

    def __pow__(self, exponent: Any) -> Any:
        if type(exponent) is int and 0 < exponent <= 16:
            return math.prod([self] * exponent)
        return self._power(exponent)

    def is_integer(self) -> bool:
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
