"""Terms as people read them, and numbers as people mean them."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from verispmd.core.terms.nodes import Term

_INFIX = {
    "or": (" or ", 1),
    "and": (" and ", 2),
    "eq": (" == ", 3),
    "le": (" <= ", 3),
    "lt": (" < ", 3),
    "add": ("+", 4),
    "mul": ("*", 5),
    "div": ("/", 5),
    "floordiv": ("//", 5),
    "mod": ("%", 5),
}


_NEGATED = {"eq": " != ", "le": " > ", "lt": " >= "}


def simplest(value: float) -> Fraction:
    """A float stands for the simplest number that rounds to it, so three times 1 / 3 is 1.

    Likewise `n ** -0.5` stands for exactly the inverse of `sqrt(n)`, however it was rounded.
    """
    simple = Fraction(value).limit_denominator(10**6)
    if float(simple) == value:
        return simple
    root = math.sqrt(round(value**-2)) if 1e-3 < value < 1 else 1.0
    if not root.is_integer() and abs(1 / root - value) <= 2 * math.ulp(value):
        return 1 / simplest(root)
    return Fraction(str(value))


def show(term: Term, binding: int = 0) -> str:
    """The term in Python's notation, bracketed if it binds no tighter than `binding`."""
    if term.op == "const":
        exact = not isinstance(term.data, Fraction) or simplest(float(term.data)) != term.data
        return str(term.data if exact else float(term.data))
    if term.op == "var":
        return str(term.data).replace("#", "k").replace("@", "i")
    if term.op == "real":
        return show(term.args[0], binding)
    if term.op == "not" and term.args[0].op in _NEGATED:
        return _infix(term.args[0], _NEGATED[term.args[0].op], 3, binding)
    if term.op in _INFIX:
        return _infix(term, *_INFIX[term.op], binding)
    if term.op == "fold":
        index, size, body = map(show, term.args)
        return f"{term.data[0]}({body} for {index} < {size})"
    operands = ", ".join(map(show, term.args))
    if term.op == "read":
        return f"{term.data}[{operands}]"
    return f"{term.data or ('where' if term.op == 'ite' else term.op)}({operands})"


def _infix(term: Term, symbol: str, strength: int, binding: int) -> str:
    parts = [show(arg, strength) for arg in term.args]
    if term.sort == "Int" and term.op in ("add", "mul"):
        constants_last = term.op == "add"
        parts.sort(key=lambda part: (part.lstrip("-").isdigit() == constants_last, part[0] == "-", part))
    text = symbol.join(parts).replace("+-1*", "-").replace("+-", "-")
    return f"({text})" if strength <= binding else text
