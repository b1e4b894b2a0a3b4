"""Terms as people read them, and sizes as claims spell them."""

from __future__ import annotations

import re
from fractions import Fraction

from verispmd.core import terms as t
from verispmd.core.errors import InputError
from verispmd.core.terms import Term

MAX_SIZE_TEXT = 200
MAX_SIZE_TERMS = 64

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


def show(term: Term, binding: int = 0) -> str:
    """The term in Python's notation, bracketed if it binds no tighter than `binding`."""
    if term.op == "const":
        exact = not isinstance(term.data, Fraction) or t.const(float(term.data)) is not term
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


def parse_size(text: str) -> int | Term:
    """Reads a sum of products of integers and symbols. Nothing is evaluated as code."""
    if len(text) > MAX_SIZE_TEXT:
        raise InputError(f"a size may be at most {MAX_SIZE_TEXT} characters long")
    tokens = re.findall(r"[A-Za-z_][A-Za-z0-9_]*|[0-9]+|\S", text)[::-1]
    size = _total(tokens, text)
    if tokens:
        raise _no_size(text)
    return int(size.data) if size.op == "const" else size


def _no_size(text: str) -> InputError:
    return InputError(f"{text[:40]!r} is no size: write an integer, a symbol, or a sum or product of them")


def _total(tokens: list[str], text: str) -> Term:
    result = _product(tokens, text)
    while tokens and tokens[-1] == "+":
        tokens.pop()
        result = t.add(result, _product(tokens, text))
    return result


def _product(tokens: list[str], text: str) -> Term:
    result = _factor(tokens, text)
    while tokens and tokens[-1] == "*":
        tokens.pop()
        result = t.mul(result, _factor(tokens, text))
        if len(t.polynomial(result)) > MAX_SIZE_TERMS:
            raise InputError(f"a size may expand to at most {MAX_SIZE_TERMS} terms")
    return result


def _factor(tokens: list[str], text: str) -> Term:
    token = tokens.pop() if tokens else ""
    if token == "(":
        inner = _total(tokens, text)
        if not tokens or tokens.pop() != ")":
            raise _no_size(text)
        return inner
    if not token.isascii() or not (token.isdigit() or token.isidentifier()):
        raise _no_size(text)
    return t.const(int(token)) if token.isdigit() else t.size_symbol(token)
