"""Writes terms as SMT-LIB. Folds and functions become uninterpreted; what is known of them is asserted."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from verispmd.core import terms as t
from verispmd.core.terms import Term
from verispmd.kernel.facts import Fact

_OPERATORS = {
    "add": "+",
    "le": "<=",
    "lt": "<",
    "eq": "=",
    "not": "not",
    "and": "and",
    "or": "or",
    "ite": "ite",
    "real": "to_real",
    "floor": "to_int",
}
# On many products Z3 can run on past every limit. Past these counts, multiplication is an unknown function.
_MAX_PRODUCTS = {"Real": 16, "Int": 32}
_VARIABLE_PREFIXES = {"%": "device", "!": "witness", "@": "index"}


@lru_cache(maxsize=8192)
def skeleton(folded: Term) -> tuple[Hashable, tuple[Term, ...]]:
    """A fold as a pattern, and the parts of it that use no bound variable.

    The fold's value is a function of those parts, so one symbol per pattern gives Z3 congruence.
    """
    pattern: list[Hashable] = []
    parts: list[Term] = []
    variable, size, body = folded.args
    root = _entered(body, {}, pattern, parts)
    return (folded.data[0], variable.data, root, *pattern), (size, *parts)


def _entered(term: Term, numbers: dict[Term, int], pattern: list[Hashable], parts: list[Term]) -> int:
    """Adds the term to a pattern, and gives its place there."""
    if term not in numbers:
        if _is_bound(term) or (term.op == "const" and term.sort != "Int"):
            places = [_entered(arg, numbers, pattern, parts) for arg in _in_pattern_order(term)]
            entry: Hashable = (term.op, term.data, term.sort, *places)
        else:
            entry = term.sort
            parts.append(term)
        numbers[term] = len(pattern)
        pattern.append(entry)
    return numbers[term]


def _is_bound(term: Term) -> bool:
    return any(variable.data[0] == "#" for variable in t.variables(term))


def _in_pattern_order(term: Term) -> Sequence[Term]:
    """Operands that commute are sorted by their hashes, which must not make two patterns differ."""
    if term.op == "eq":
        return sorted(term.args, key=_is_bound)
    if term.op not in ("add", "mul") or term.sort != "Int":
        return term.args
    fixed = (t.total if term.op == "add" else t.product)(arg for arg in term.args if not _is_bound(arg))
    return [fixed, *filter(_is_bound, term.args)]


def operands(term: Term) -> tuple[Term, ...]:
    """The parts of a term that Z3 sees."""
    return skeleton(term)[1] if term.op == "fold" else term.args


def _numeral(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if value < 0:
        return f"(- {_numeral(-value)})"
    if not isinstance(value, Fraction):
        return str(int(value))
    return f"{value}.0" if value.denominator == 1 else f"(/ {value.numerator}.0 {value.denominator}.0)"


class Writer:
    """One query. A part that occurs more than once is named, so the text grows no faster than the terms."""

    def __init__(self, facts: Sequence[Fact]) -> None:
        self._names: dict[Hashable, str] = {}
        self._texts: dict[Term, str] = {}
        self._lines: list[str] = []
        seen, self._shared = _parts(fact.term for fact in facts)
        products = Counter(term.sort for term in seen if _is_nonlinear(term))
        self._opaque_sorts = {sort for sort, count in products.items() if count > _MAX_PRODUCTS[sort]}
        divides = any(term.op in ("floordiv", "mod") and term.args[1].op != "const" for term in seen)
        self.is_linear = not (products or divides)
        assertions = []
        for term, laws, remark in facts:
            comment = f"by {', '.join(laws)}" if laws else remark
            assertions.append(f"(assert {self.text(term)}){' ; ' if comment else ''}{comment}")
        self._assertions = assertions

    def query(self) -> str:
        return "\n".join(self._lines + self._assertions)

    def text(self, term: Term) -> str:
        text = self._texts.get(term)
        if text is None:
            text = self._write(term)
            if len(text) > 24 and term in self._shared:
                name = f"t{len(self._lines)}"
                self._lines.append(f"(define-fun {name} () {term.sort} {text})")
                text = name
            self._texts[term] = text
        return text

    def _write(self, term: Term) -> str:
        op = term.op
        if op == "const":
            return _numeral(term.data)
        if op == "var":
            prefix = _VARIABLE_PREFIXES.get(term.data[0])
            return self._apply(term, prefix + term.data[1:] if prefix else f"${term.data}", (), term.sort)
        if op == "fold":
            pattern, parts = skeleton(term)
            return self._apply(pattern, f"fold.{term.data[0]}", parts, term.sort)
        if op in ("read", "call", "opaque"):
            key = (op, term.data, term.sort, *(arg.sort for arg in term.args))
            return self._apply(key, term.data if op == "read" else f"fn.{term.data}", term.args, term.sort)
        if op == "div":
            inverse = self._apply("inverse", "inverse", term.args[1:], "Real")
            return inverse if term.args[0] is t.const(1.0) else self._product(term, term.args[:1], inverse)
        if op == "mul":
            return self._product(term, term.args)
        args = [self.text(arg) for arg in term.args]
        if op in ("max", "min"):
            return f"(ite ({'>=' if op == 'max' else '<='} {args[0]} {args[1]}) {args[0]} {args[1]})"
        if op in ("floordiv", "mod"):
            return _floored(op, *args, positive=term.args[1].low is not None and term.args[1].low >= 0)
        return f"({_OPERATORS[op]} {' '.join(args)})"

    def _product(self, term: Term, factors: Sequence[Term], *more: str) -> str:
        if term.sort not in self._opaque_sorts or not _is_nonlinear(term):
            return f"(* {' '.join([*map(self.text, factors), *more])})"
        unknown = [*(self.text(x) for x in sorted(factors, key=t.by_order) if x.op != "const"), *more]
        name = self._declared(
            ("times", term.sort, len(unknown)), "times", [term.sort] * len(unknown), term.sort
        )
        scales = [self.text(x) for x in factors if x.op == "const"]
        product = f"({name} {' '.join(unknown)})"
        return f"(* {' '.join(scales)} {product})" if scales else product

    def _apply(self, key: Hashable, label: str, args: Sequence[Term], sort: str) -> str:
        name = self._declared(key, label, [arg.sort for arg in args], sort)
        return f"({name} {' '.join(map(self.text, args))})" if args else name

    def _declared(self, key: Hashable, label: str, sorts: Sequence[str], sort: str) -> str:
        name = self._names.get(key)
        if name is None:
            name = re.sub(r"[^A-Za-z0-9_.$]", "_", label)
            while name in self._names.values():
                name = f"{name}.{len(self._names)}"
            self._names[key] = name
            self._lines.append(f"(declare-fun {name} ({' '.join(sorts)}) {sort})")
        return name


def _floored(op: str, a: str, b: str, *, positive: bool) -> str:
    """SMT-LIB's div and mod agree with Python's only for a positive divisor."""
    plain = f"({op.removeprefix('floor')} {a} {b})"
    if positive:
        return plain
    mirrored = f"(div (- {a}) (- {b}))" if op == "floordiv" else f"(- (mod (- {a}) (- {b})))"
    return f"(ite (>= {b} 0) {plain} {mirrored})"


def _is_nonlinear(term: Term) -> bool:
    unknown = sum(arg.op != "const" for arg in term.args)
    return term.op in ("mul", "div") and unknown > 1


def _parts(roots: Iterable[Term]) -> tuple[set[Term], set[Term]]:
    """The compound parts that Z3 sees, and those of them that occur more than once."""
    seen: set[Term] = set()
    shared: set[Term] = set()
    stack = list(roots)
    while stack:
        term = stack.pop()
        if term in seen:
            shared.add(term)
        elif term.args:
            seen.add(term)
            stack += operands(term)
            if term.op in ("max", "min", "floordiv", "mod"):
                shared.update(term.args)
    return seen, shared
