"""Numbers that ordinary Python can compute with and branch on, without their having a value."""

from __future__ import annotations

import numbers
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NoReturn

from verispmd.core import terms as t
from verispmd.core.terms import Term
from verispmd.symbolic.paths import Unfollowable, current_path


def term_of(value: Sym | Term | t.Number) -> Term:
    if isinstance(value, Sym):
        return value.term
    return value if isinstance(value, Term) else t.const(value)


def wrap(term: Term) -> Any:
    """A Python number if the term is a constant, and a `Sym` otherwise."""
    return term.data if term.op == "const" else Sym(term)


def _binary(build: Callable[[Term, Term], Term], swapped: bool = False) -> Callable[[Sym, Any], Any]:
    def method(self: Sym, other: Any) -> Any:
        if not isinstance(other, (Sym, int, float, Fraction)):
            if not isinstance(other, numbers.Real):
                return NotImplemented
            other = int(other) if isinstance(other, numbers.Integral) else float(other)
        a, b = self.term, term_of(other)
        return wrap(build(b, a) if swapped else build(a, b))

    return method


def _dividing(build: Callable[[Term, Term], Term]) -> Callable[[Term, Term], Term]:
    def checked(a: Term, b: Term) -> Term:
        if wrap(t.eq(b, t.ZERO)):
            raise ZeroDivisionError("division by zero")
        return build(a, b)

    return checked


def _logical(build: Callable[[Term, Term], Term]) -> Callable[[Term, Term], Term]:
    def checked(a: Term, b: Term) -> Term:
        if a.sort != "Bool" or b.sort != "Bool":
            raise Unfollowable(f"the bits of {a} and {b} are used")
        return build(a, b)

    return checked


class Sym:
    """A symbolic size, scalar or truth value. Testing it follows both branches under `explore`."""

    __slots__ = ("term",)

    def __init__(self, term: Term) -> None:
        self.term = term

    __add__, __radd__ = _binary(t.add), _binary(t.add, True)
    __sub__, __rsub__ = _binary(t.sub), _binary(t.sub, True)
    __mul__, __rmul__ = _binary(t.mul), _binary(t.mul, True)
    __truediv__, __rtruediv__ = _binary(_dividing(t.div)), _binary(_dividing(t.div), True)
    __floordiv__, __rfloordiv__ = _binary(_dividing(t.floordiv)), _binary(_dividing(t.floordiv), True)
    __mod__, __rmod__ = _binary(_dividing(t.mod)), _binary(_dividing(t.mod), True)
    __lt__, __gt__ = _binary(t.lt), _binary(t.lt, True)
    __le__, __ge__ = _binary(t.le), _binary(t.le, True)
    __and__ = __rand__ = _binary(_logical(t.and_))
    __or__ = __ror__ = _binary(_logical(t.or_))

    def __eq__(self, other: object) -> Any:
        return _equal(self, other)

    def __ne__(self, other: object) -> Any:
        return _unequal(self, other)

    def __neg__(self) -> Any:
        return wrap(t.neg(self.term))

    def __pos__(self) -> Sym:
        return self

    def __abs__(self) -> Any:
        return wrap(t.maximum(self.term, t.neg(self.term)))

    def __floor__(self) -> Any:
        return wrap(t.to_int(self.term))

    def __ceil__(self) -> Any:
        return wrap(t.neg(t.to_int(t.neg(self.term))))

    def __divmod__(self, other: Any) -> tuple[Any, Any]:
        return self // other, self % other

    def __pow__(self, exponent: Any) -> Any:
        if type(exponent) is not int or not 0 <= exponent <= 16:
            self._needs_value()
        return wrap(t.product([self.term] * exponent))

    def __bool__(self) -> bool:
        path = current_path.get()
        if path is None:
            self._needs_value()
        return path.branch(t.to_bool(self.term))

    def _needs_value(self, *_: object) -> NoReturn:
        raise Unfollowable(f"the value of {self.term} is needed")

    __hash__ = __index__ = __int__ = __float__ = __round__ = __trunc__ = __invert__ = _needs_value
    __rpow__ = __lshift__ = __rlshift__ = __rshift__ = __rrshift__ = __xor__ = __rxor__ = _needs_value

    def __repr__(self) -> str:
        if (path := current_path.get()) is not None:
            path.printed = True
        return repr(self.term)


_equal = _binary(t.eq)
_unequal = _binary(lambda a, b: t.not_(t.eq(a, b)))
