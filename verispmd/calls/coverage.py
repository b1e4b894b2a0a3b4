"""Tells whether a call that was drawn by trial is an instance of a listed one."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from verispmd.calls.patterns import CallPattern
from verispmd.core import terms as t
from verispmd.core.claim import Claim, TensorArg, leaves, map_leaves
from verispmd.core.terms import Term
from verispmd.semantics.call import Call
from verispmd.semantics.op import Arguments, Op
from verispmd.semantics.parameters import default_of

Equations = list[tuple[Term, Any]]  # each term of a listed call, and the number that it must be


class Coverage:
    def __init__(self, op: Op, patterns: Iterable[CallPattern], classes: Mapping[str, str]) -> None:
        """`classes` gives each dtype the one that is listed for it."""
        self._op, self._classes = op, classes
        self._by_tensors: dict[object, list[Claim]] = {}
        for pattern in patterns:
            self._by_tensors.setdefault(_tensors(pattern.claim), []).append(pattern.claim)

    def twin(self, arguments: Arguments) -> Arguments:
        """The call in the dtypes that are listed."""

        def listed(value: Any) -> Any:
            if isinstance(value, TensorArg):
                return replace(value, dtype=self._classes[value.dtype])
            return self._classes.get(value, value) if isinstance(value, str) else value

        return {name: map_leaves(value, listed) for name, value in arguments.items()}

    def unlisted(self, arguments: Arguments) -> list[str]:
        """The arguments in which the call differs from the nearest listed one. An instance has none."""
        call = Claim("", (), tuple(arguments.values()), ())
        if not (candidates := self._by_tensors.get(_tensors(call))):
            ranks = [rank for rank, _ in _tensors(call)]
            alike = any([rank for rank, _ in other] == ranks for other in self._by_tensors)  # type: ignore[attr-defined]
            return ["dtypes" if alike else "ranks"]
        nearest = [*arguments]
        for claim in candidates:
            if not (nearest := min(nearest, self._differences(claim, arguments), key=len)):
                break
        return nearest

    def _differences(self, listed: Claim, arguments: Arguments) -> list[str]:
        given = Call(self._op, listed).arguments
        found = {
            p.name: _equations(given.get(p.name, default_of(p)), arguments[p.name])
            for p in self._op.parameters
        }
        if different := [name for name, equations in found.items() if equations is None]:
            return different
        equations = [equation for some in found.values() for equation in some or ()]
        for values in _solutions(equations, {}):
            if all(t.substitute(condition, values) is not t.FALSE for condition in listed.assume):
                return []
        sized = [p.name for p in self._op.parameters if p.kind in ("shape", "size") and found[p.name]]
        return sized or ["shapes"]


def _tensors(call: Claim) -> tuple[tuple[int, str], ...]:
    return tuple((len(x.shape), x.dtype) for x in call.inputs)


def _equations(listed: Any, drawn: Any) -> Equations | None:
    """None if no values of the symbols make the two alike. A real symbol stands for an integer too."""
    if isinstance(listed, TensorArg) and isinstance(drawn, TensorArg):
        return [(t.lift(size), number) for size, number in zip(listed.shape, drawn.shape, strict=True)]
    if isinstance(listed, tuple) and isinstance(drawn, tuple) and len(listed) == len(drawn):
        parts = [_equations(*pair) for pair in zip(listed, drawn, strict=True)]
        return None if None in parts else [equation for part in parts for equation in part or ()]
    if isinstance(listed, Term) and isinstance(drawn, int | float) and math.isfinite(drawn):
        return [(listed, drawn)] if listed.sort == "Real" or type(drawn) is not float else None
    return [] if not isinstance(listed, Term) and listed == drawn else None


def _solutions(equations: Sequence[tuple[Term, Any]], values: dict[Term, Term]) -> Iterator[dict[Term, Term]]:
    left = [(t.substitute(term, values), number) for term, number in equations]
    if any(
        term.op == "const" and term is not t.const(number) and term.data != number for term, number in left
    ):
        return
    if not (left := [(term, number) for term, number in left if term.op != "const"]):
        yield values
        return
    term, number = min(left, key=lambda equation: len(t.variables(equation[0])) + (equation[0].op != "var"))
    symbol = min(t.variables(term), key=t.by_order)
    for value in [number] if term is symbol else range(-abs(int(number)), abs(int(number)) + 1):
        if symbol.low is None or value >= symbol.low:
            constant = t.const(float(value) if symbol.sort == "Real" else int(value))
            yield from _solutions(left, values | {symbol: constant})


def is_within(arguments: Arguments, shapes: Iterable[Sequence[Any]], max_rank: int, max_tensors: int) -> bool:
    """Whether a proof up to these bounds speaks of a call whose inputs and outputs have these shapes."""
    lists = (sum(isinstance(x, TensorArg) for x in leaves(value)) for value in arguments.values())
    return max(lists, default=0) <= max_tensors and all(len(x) <= max_rank and 0 not in x for x in shapes)
