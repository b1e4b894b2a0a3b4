"""Interned nodes, constants and variables."""

from __future__ import annotations

import itertools
import math
import operator
import weakref
import zlib
from collections import deque
from fractions import Fraction
from functools import lru_cache
from typing import Any, Literal, TypeAlias

from verispmd.core.terms.text import show, simplest

Sort: TypeAlias = Literal["Int", "Real", "Bool"]
Number: TypeAlias = bool | int | float | Fraction


class Term:
    """One node. Build it with the functions of this module, never directly."""

    __slots__ = (
        "__weakref__", "args", "data", "free", "height", "low", "mentions_infinity", "op", "order", "sort",
    )  # fmt: skip

    op: str
    args: tuple[Term, ...]
    data: Any
    sort: Sort
    free: frozenset[Term]  # the variables that occur free; a variable leaves itself out
    height: int  # the highest level of a fold inside
    low: int | None  # a lower bound that holds by construction
    mentions_infinity: bool
    order: int  # a structural hash, so that sorting is the same in every process

    def __repr__(self) -> str:
        return _shown(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return node, (self.op, self.args, self.data, self.sort, self.low)

    def uses(self, variable: Term) -> bool:
        return self is variable or variable in self.free


_shown = lru_cache(maxsize=1024)(show)
_interned: dict[tuple[Any, ...], weakref.KeyedRef[Any, Term]] = {}
_recent: deque[Term] = deque(maxlen=4000)  # kept alive, since the next claim builds many of them again
_NO_VARIABLES: frozenset[Term] = frozenset()
by_order = operator.attrgetter("order")


def _forget(dead: Any, table: dict[Any, Any] = _interned) -> None:
    key = dead.key
    if table.get(key) is dead:
        del table[key]


@lru_cache(maxsize=1024)
def _label_order(op: str, data: Any, sort: str) -> int:
    return zlib.crc32(f"{op} {data} {sort}".encode())


def label_order(term: Term) -> int:
    """A hash of the node without its operands."""
    return _label_order(term.op, term.data, term.sort)


def node(op: str, args: tuple[Term, ...], data: Any, sort: Sort, low: int | None = None) -> Term:
    """The term exactly as given, with no simplification."""
    key = (op, args, data, sort, low)
    reference = _interned.get(key)
    if reference is not None and (known := reference()) is not None:
        return known
    term = Term()
    term.op, term.args, term.data, term.sort, term.low = op, args, data, sort, low
    free, height, infinite = _NO_VARIABLES, 0, op == "const" and type(data) is float
    for arg in args:
        if arg.op == "var":
            free = free | {arg}
        elif not arg.free <= free:
            free = free | arg.free if free else arg.free
        if arg.height > height:
            height = arg.height
        infinite = infinite or arg.mentions_infinity
    if op == "fold":
        bound = args[0]
        free = free - {bound} if not args[1].uses(bound) else free
        height = max(height, int(bound.data[1:]))
    term.free, term.height, term.mentions_infinity = free, height, infinite
    term.order = hash((_label_order(op, data, sort), *map(by_order, args)))
    _interned[key] = weakref.KeyedRef(term, _forget, key)
    _recent.append(term)
    return term


@lru_cache(maxsize=1024, typed=True)
def const(value: Number) -> Term:
    if isinstance(value, bool):
        return node("const", (), value, "Bool")
    if isinstance(value, int):
        return node("const", (), value, "Int", value)
    if isinstance(value, float):
        if math.isnan(value):
            return UNDEFINED
        if math.isinf(value):
            return node("const", (), float(value), "Real")
        value = simplest(float(value))
    elif not isinstance(value, Fraction):
        return const(value.item())  # one of NumPy's numbers
    return node("const", (), value, "Real")


TRUE, FALSE, ZERO, ONE, MINUS_ONE = const(True), const(False), const(0), const(1), const(-1)
INFINITY, MINUS_INFINITY = const(math.inf), const(-math.inf)
UNDEFINED = node("guard", (FALSE, const(0.0)), None, "Real")


def lift(value: Term | Number) -> Term:
    return value if isinstance(value, Term) else const(value)


def var(name: str, sort: Sort = "Int", low: int | None = None) -> Term:
    return node("var", (), name, sort, low)


def size_symbol(name: str) -> Term:
    """A size as claims spell it: any integer from 1 up."""
    return var(name, "Int", 1)


_serial = itertools.count()


def fresh_index() -> Term:
    """A variable that occurs nowhere else, to be bound or substituted away."""
    return var(f"?{next(_serial)}", "Int", 0)


def variables(term: Term) -> frozenset[Term]:
    return frozenset((term,)) if term.op == "var" else term.free
