"""Presents our symbols to PyTorch as its own, so that each of its guards forks in our explorer."""

from __future__ import annotations

import contextlib
import math
import operator
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from fractions import Fraction
from typing import Any, NoReturn

import torch

from verispmd.core import terms as t
from verispmd.core.terms import Term
from verispmd.semantics.functions import power
from verispmd.semantics.surroundings import note_text
from verispmd.semantics.tensor import as_tensor
from verispmd.semantics.tracing.refusals import refuse
from verispmd.symbolic.numbers import Sym, term_of, wrap

_TORCH_TYPES = {"Int": torch.SymInt, "Real": torch.SymFloat, "Bool": torch.SymBool}
SYMBOLIC = tuple(_TORCH_TYPES.values())

# Where autograd asks of every size whether it is 1, to sum a gradient over the dims that were broadcast.
_GRADIENT_SUMMING_FILES = ("input_metadata.cpp", "ExpandUtils.h")
_expecting_no_broadcast = ContextVar("expecting_no_broadcast", default=False)


@contextlib.contextmanager
def expecting_no_broadcast() -> Iterator[None]:
    """Spares autograd a fork on each size. It then checks that the sizes are equal, and raises if not."""
    token = _expecting_no_broadcast.set(True)
    try:
        yield
    finally:
        _expecting_no_broadcast.reset(token)


def to_torch_number(value: Any) -> Any:
    if isinstance(value, Sym):
        return _TORCH_TYPES[value.term.sort](Node(value))
    return float(value) if isinstance(value, Fraction) else value


def from_torch_number(value: Any) -> Any:
    return value.node.value if isinstance(value, SYMBOLIC) else value


def _lifted(compute: Callable[..., Any]) -> Callable[..., Node]:
    return lambda *nodes: Node(compute(*(node.value for node in nodes)))


def _as_integer(value: Any) -> Any:
    """A size that was made a float is that size again, whose lower bound then needs no solver."""
    if isinstance(value, Sym):
        return wrap(value.term.args[0]) if value.term.op == "real" else value
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _is_positive(term: Term) -> bool:
    """Such as attention's scale, whose roots the solver that prunes branches knows nothing of."""
    if term.sort == "Int" or term.op == "const":
        return bool((term.data if term.op == "const" else term.low or 0) > 0)
    keeps_sign = term.op in ("real", "mul", "div") or (term.op == "call" and term.data.name == "sqrt")
    return keeps_sign and all(map(_is_positive, term.args))


def _signed(value: Any) -> Any:
    """A number with its sign."""
    return 1 if isinstance(value, Sym) and _is_positive(value.term) else _as_integer(value)


def _compared(compare: Callable[[Any, Any], Any]) -> Callable[..., Node]:
    def compared(a: Any, b: Any) -> Any:
        with_zero = not isinstance(b, Sym) and b == 0
        return compare(_signed(a) if with_zero else _as_integer(a), _as_integer(b))

    return _lifted(compared)


def _of_terms(build: Callable[..., Term]) -> Callable[..., Node]:
    return _lifted(lambda *values: wrap(build(*map(term_of, values))))


def _real_power(base: Any, exponent: Any) -> Any:
    if isinstance(exponent, Sym):
        refuse("an exponent is a symbol")
    sign = _signed(base)
    if exponent < 0 and sign == 0:
        raise ZeroDivisionError("0 cannot be raised to a negative power")
    if exponent != math.floor(exponent) and sign < 0:
        refuse("a number that may be negative is raised to a fraction")
    return wrap(power(as_tensor(base, "float64"), exponent).term)


class Node:
    """The interface behind `torch.SymInt`. There is no example value here for PyTorch to fall back on."""

    shape_env = expr = _hint = None

    def __init__(self, value: Any) -> None:
        self.value = float(value) if isinstance(value, Fraction) else value

    add, sub = _lifted(operator.add), _lifted(operator.sub)
    mul, neg = _lifted(operator.mul), _lifted(operator.neg)
    int_truediv = float_truediv = _lifted(operator.truediv)
    truediv = _of_terms(t.div)  # C++ calls this one, and does not raise on dividing by zero
    floordiv = int_floordiv = _lifted(operator.floordiv)
    mod, abs, pos = _lifted(operator.mod), _lifted(operator.abs), _lifted(operator.pos)
    eq, ne, lt = _compared(operator.eq), _compared(operator.ne), _compared(operator.lt)
    le, gt, ge = _compared(operator.le), _compared(operator.gt), _compared(operator.ge)
    floor, ceil = _lifted(math.floor), _lifted(math.ceil)
    trunc = _lifted(lambda x: math.floor(x) if x >= 0 else math.ceil(x))
    pow_by_natural, float_pow = _lifted(operator.pow), _lifted(_real_power)
    pow = float_pow
    sym_sqrt = _lifted(lambda x: _real_power(x, 0.5))
    sym_min, sym_max, sym_float = _of_terms(t.minimum), _of_terms(t.maximum), _of_terms(t.to_real)
    sym_and, sym_or = _of_terms(t.and_), _of_terms(t.or_)
    sym_not, sym_ite = _of_terms(t.not_), _of_terms(t.ite)
    clone = _lifted(lambda x: x)

    def wrap_int(self, value: Any) -> Node:
        return Node(value)

    wrap_float = wrap_bool = wrap_int

    def guard_bool(self, *_place: object) -> bool:
        return bool(self.value)

    # PyTorch lets these assume an answer that it cannot prove, such as that a size is not 0 or 1.
    # A shard's size may be either, so here they fork.
    bool_ = expect_true = guard_size_oblivious = guard_bool

    def guard_or_false(self, file: str, _line: int) -> bool:
        return not self._takes_default(file) and bool(self.value)

    def guard_or_true(self, file: str, _line: int) -> bool:
        return self._takes_default(file) or bool(self.value)

    def _takes_default(self, file: str) -> bool:
        asks_about_broadcast = isinstance(self.value, Sym) and file.endswith(_GRADIENT_SUMMING_FILES)
        return asks_about_broadcast and _expecting_no_broadcast.get()

    def statically_known_true(self, *_place: object) -> bool:
        """Callers must be right after a no, whatever the truth."""
        return self.value is True

    def guard_int(self, *_place: object) -> int:
        return int(self._number())

    int_ = guard_int

    def guard_float(self, *_place: object) -> float:
        return float(self._number())

    def _number(self) -> Any:
        if isinstance(self.value, Sym):
            refuse("it needs the value of a size or scalar that is a symbol")
        return self.value

    def maybe_as_int(self) -> int | None:
        return self.value if type(self.value) is int else None

    def is_constant(self) -> bool:
        return isinstance(self.value, int)

    def is_int(self) -> bool:
        return term_of(self.value).sort == "Int"

    def is_float(self) -> bool:
        return term_of(self.value).sort == "Real"

    def is_bool(self) -> bool:
        return term_of(self.value).sort == "Bool"

    def is_nested_int(self) -> bool:
        return False

    def has_hint(self) -> bool:
        return True

    def _graph_repr(self) -> str:
        if isinstance(self.value, Sym):
            note_text()
        return repr(term_of(self.value))

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name == "str":
            return self._graph_repr

        def unknown(*_: object) -> NoReturn:
            refuse(f"{name} is applied to a symbol")

        if name.startswith("__"):
            raise AttributeError(name)
        return unknown
