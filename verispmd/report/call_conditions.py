"""Python conditions on a rule's arguments that hold for the instances of a symbolic call, and no others."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from verispmd.core import terms as t
from verispmd.core.claim import Claim, TensorArg
from verispmd.core.terms import Term
from verispmd.semantics.call import Call
from verispmd.semantics.op import Op


def conditions(op: Op, claim: Claim, names: Mapping[str, str], sort_axes: bool) -> list[str] | None:
    """`names` has the variable for each parameter. None if a size cannot be told from the arguments.

    They call `fits` and `axes`, which the generated code defines. With `sort_axes`, a list of axes is
    taken to mean the same in any order and with either sign.
    """
    arguments = {p.name: p.default for p in op.parameters} | Call(op, claim).arguments
    rank = max([1, *(len(x.shape) for x in claim.inputs)])
    tests: list[str] = []
    sizes: list[tuple[str, Any]] = []
    for parameter in op.parameters:
        name, value = names[parameter.name], arguments[parameter.name]
        if sort_axes and parameter.kind == "axes" and value is not None:
            tests.append(f"axes({name}, {rank}) == {sorted(axis % rank for axis in value)}")
        else:
            tests += _structure(name, value, sizes)
    on_sizes = _size_tests(sizes)
    return None if on_sizes is None else tests + on_sizes


def _structure(name: str, value: Any, sizes: list[tuple[str, Any]]) -> Iterator[str]:
    """Tests all but the sizes, which it collects with the expressions that give them."""
    if isinstance(value, TensorArg):
        yield f'fits({name}, {len(value.shape)}, "{value.dtype}")'
        sizes += [(f"{name}.shape[{dim}]", size) for dim, size in enumerate(value.shape)]
    elif isinstance(value, tuple | list):
        if all(type(item) is int for item in value):
            yield f"{name} is not None and list({name}) == {list(value)}"
        else:
            yield f"{name} is not None and len({name}) == {len(value)}"
            for position, item in enumerate(value):
                yield from _structure(f"{name}[{position}]", item, sizes)
    elif isinstance(value, Term):
        yield f"isinstance({name}, {'int' if value.sort == 'Int' else 'float'})"
        sizes.append((name, value))
    elif value is None or isinstance(value, bool):
        yield f"{name} is {value}"
    elif isinstance(value, float):
        yield f'{name} == float("{value}")' if t.const(value).mentions_infinity else f"{name} == {value}"
    else:
        yield f"{name} == {value!r}"


def _size_tests(sizes: list[tuple[str, Any]]) -> list[str] | None:
    """The first size that is a symbol, or a symbol plus a number, gives that symbol its value."""
    values: dict[Term, Term] = {}
    tests, rest = [], []
    for text, size in sizes:
        term = t.lift(size)
        symbol = next(iter(t.variables(term)), None)
        shift = None if symbol is None else t.ZERO if term is symbol else t.sub(term, symbol)
        if symbol is None or symbol in values or shift is None or shift.op != "const":
            rest.append((text, term))
            continue
        values[symbol] = t.sub(t.var(text, symbol.sort), shift)
        if symbol.low is not None and (shift.data or ".shape[" not in text):
            tests.append(f"{text} >= {symbol.low + shift.data}")
    if not all(t.variables(term) <= values.keys() for _, term in rest):
        return None
    return tests + [f"{text} == {t.substitute(term, values)}" for text, term in rest]
