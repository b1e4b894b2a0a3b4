"""Folds, and the substitution of variables."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache

from verispmd.core.terms.nodes import (
    ONE,
    UNDEFINED,
    ZERO,
    Term,
    const,
    node,
    var,
)
from verispmd.core.terms.operations import (
    add,
    and_,
    balanced,
    div,
    eq,
    floordiv,
    guard,
    implies,
    ite,
    le,
    lt,
    maximum,
    minimum,
    mod,
    mul,
    not_,
    or_,
    product,
    read,
    sub,
    to_int,
    to_real,
    total,
)

ORDER_FOLDS = ("max", "min")
BOOLEAN_FOLDS = ("any", "all")


@lru_cache(maxsize=1024)
def fold(kind: str, index: Term, size: Term, body: Term, mesh_axis: int | None = None) -> Term:
    """The sum, prod, max, min, any or all of `body` for `index` from 0 below `size`.

    The kind `row` is the sequence itself, as an opaque function takes it. A max or min of nothing is
    undefined. `mesh_axis` marks a fold over devices; it guides the prover and has no meaning.
    """
    if kind != "row":
        if size is ONE:
            return substitute(body, {index: ZERO})
        if kind in BOOLEAN_FOLDS and not body.uses(index):
            some = lt(ZERO, size)
            return and_(some, body) if kind == "any" else implies(some, body)
    # Naming the variable after its height makes folds that differ only in that name one term.
    level = body.height + 1
    while body.uses(bound := var(f"#{level}", "Int", 0)) or size.uses(bound):
        level += 1
    args = (bound, size, substitute(body, {index: bound}))
    return node("fold", args, (kind, mesh_axis), "Real" if kind == "row" else body.sort)


def joined(kind: str, entries: list[Term]) -> Term:
    """A fold written out over these entries."""
    if kind in BOOLEAN_FOLDS:
        return (and_ if kind == "all" else or_)(*entries)
    if kind in ORDER_FOLDS:
        return balanced(maximum if kind == "max" else minimum, entries, UNDEFINED)
    return total(entries) if kind == "sum" else product(entries)


@lru_cache(maxsize=1024)
def body_at(folded: Term, index: Term) -> Term:
    return substitute(folded.args[2], {folded.args[0]: index})


def rebuild(term: Term, args: tuple[Term, ...]) -> Term:
    """The same operation on other operands. A fold keeps its bound variable."""
    if args == term.args:
        return term
    build = _BUILDERS.get(term.op)
    if build is not None:
        return build(*args)
    if term.op == "read":
        return read(term.data, args, term.sort, term.low)
    if term.op == "fold" and term.data[0] != "row":
        if args[1] is ONE:
            return substitute(args[2], {args[0]: ZERO})
        return node("fold", args, term.data, args[2].sort)
    return node(term.op, args, term.data, term.sort, term.low)


_BUILDERS: dict[str, Callable[..., Term]] = {
    "add": lambda *parts: total(parts),
    "mul": lambda *parts: product(parts),
    "div": div,
    "floordiv": floordiv,
    "mod": mod,
    "max": maximum,
    "min": minimum,
    "real": to_real,
    "floor": to_int,
    "le": le,
    "lt": lt,
    "eq": eq,
    "not": not_,
    "and": and_,
    "or": or_,
    "ite": ite,
    "guard": guard,
}


def substitute(term: Term, values: Mapping[Term, Term]) -> Term:
    """Replaces free variables, all at once. No fold inside may bind a variable free in `values`."""
    done = {name: value for name, value in values.items() if name is not value}
    return _substituted(term, frozenset(done), done)


# Not a closure: one that calls itself is a reference cycle, which only the slow collector frees.
def _substituted(term: Term, names: frozenset[Term], done: dict[Term, Term]) -> Term:
    result = done.get(term)
    if result is None:
        if names.isdisjoint(term.free):
            return term
        if term.op == "fold" and term.args[0] in names:
            bound, size, body = term.args
            outer = {name: done[name] for name in names if name is not bound}
            result = rebuild(term, (bound, _substituted(size, names, done), substitute(body, outer)))
        else:
            result = rebuild(term, tuple([_substituted(arg, names, done) for arg in term.args]))
        done[term] = result
    return result


def subterms(*roots: Term, enter_folds: bool = True) -> Iterator[Term]:
    """Every distinct part of the terms, in a fixed order."""
    seen: set[Term] = set()
    stack = list(reversed(roots))
    while stack:
        term = stack.pop()
        if term not in seen:
            seen.add(term)
            yield term
            stack.extend(term.args if enter_folds or term.op != "fold" else term.args[1:2])


def selected(index: Term, options: Sequence[Term]) -> Term:
    """The option of this number."""
    if index.op == "const":
        return options[index.data] if 0 <= index.data < len(options) else options[0]
    if (steady := progression(index, options)) is not None:
        return steady
    chosen = options[-1]
    for number in reversed(range(len(options) - 1)):
        chosen = ite(le(index, const(number)), options[number], chosen)
    return chosen


def progression(index: Term, options: Sequence[Term]) -> Term | None:
    """One term for all the options, if they differ only by a steady step in their indices."""
    return _progression(index, tuple(options), {})


def _progression(index: Term, options: tuple[Term, ...], done: dict[object, Term | None]) -> Term | None:
    first = options[0]
    if options not in done:
        done[options] = None
        if all(option is first for option in options):
            done[options] = first
        elif first.sort == "Int" and len(steps := {sub(b, a) for a, b in itertools.pairwise(options)}) == 1:
            step = steps.pop()
            is_fixed = not any(part.op == "read" or part.op == "fold" for part in subterms(step))
            done[options] = add(first, mul(index, step)) if is_fixed else None
        elif len({(x.op, x.data, x.sort, len(x.args)) for x in options}) == 1 and first.op != "fold":
            args = [
                _progression(index, column, done) for column in zip(*(x.args for x in options), strict=True)
            ]
            done[options] = None if None in args else rebuild(first, tuple(filter(None, args)))
    return done[options]
