"""Reads a size as claims spell it."""

from __future__ import annotations

import re

from verispmd.core import terms as t
from verispmd.core.errors import InputError
from verispmd.core.terms import Term

MAX_SIZE_TEXT = 200
MAX_SIZE_TERMS = 64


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
