"""Scalar terms: the one language of sizes, indices and tensor entries.

Terms are interned, so `is` decides structural equality. Integer arithmetic is kept as a polynomial
in normal form. Real arithmetic is left as written, since `0 * log(x)` is undefined where `log(x)` is.
"""

from __future__ import annotations

import itertools
import math
import operator
import weakref
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any, Literal, TypeAlias

Sort: TypeAlias = Literal["Int", "Real", "Bool"]
Number: TypeAlias = bool | int | float | Fraction
Monomial: TypeAlias = tuple["Term", ...]
Polynomial: TypeAlias = dict[Monomial, int]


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
        from verispmd.core.term_text import show

        return show(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return node, (self.op, self.args, self.data, self.sort, self.low)

    def uses(self, variable: Term) -> bool:
        return self is variable or variable in self.free


_interned: dict[tuple[Any, ...], weakref.KeyedRef[Any, Term]] = {}
_NO_VARIABLES: frozenset[Term] = frozenset()
by_order = operator.attrgetter("order")


def _forget(dead: Any, table: dict[Any, Any] = _interned) -> None:
    key = dead.key
    if table.get(key) is dead:
        del table[key]


@lru_cache(maxsize=4096)
def _label_order(op: str, data: Any, sort: str) -> int:
    return zlib.crc32(f"{op} {data} {sort}".encode())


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
        # A float stands for the simplest number that rounds to it, so three times 1 / 3 is 1.
        simple = Fraction(value).limit_denominator(10**6)
        value = simple if float(simple) == value else Fraction(str(value))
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


def read(name: str, index: Iterable[Term], sort: Sort, low: int | None = None) -> Term:
    """An entry of an input tensor, or the value of any other unknown function of integers."""
    return node("read", tuple(map(to_int, index)), name, sort, low)


def variables(term: Term) -> frozenset[Term]:
    return frozenset((term,)) if term.op == "var" else term.free


# Integer polynomials


def polynomial(term: Term) -> Polynomial:
    if term.op == "add":
        return dict(map(_scaled_monomial, term.args))
    return {} if term is ZERO else dict((_scaled_monomial(term),))


def _scaled_monomial(term: Term) -> tuple[Monomial, int]:
    if term.op == "const":
        return (), term.data
    if term.op != "mul":
        return (term,), 1
    return (term.args[1:], term.args[0].data) if term.args[0].op == "const" else (term.args, 1)


def from_polynomial(poly: Polynomial) -> Term:
    parts = [_monomial_term(monomial, scale) for monomial, scale in poly.items() if scale]
    if len(parts) <= 1:
        return parts[0] if parts else ZERO
    parts.sort(key=by_order)
    lows = [part.low for part in parts if part.low is not None]
    return node("add", tuple(parts), None, "Int", sum(lows) if len(lows) == len(parts) else None)


def _monomial_term(monomial: Monomial, scale: int) -> Term:
    if not monomial:
        return const(scale)
    if scale == 1 and len(monomial) == 1:
        return monomial[0]
    lows = [atom.low for atom in monomial if atom.low is not None and atom.low >= 0]
    low = scale * math.prod(lows) if scale > 0 and len(lows) == len(monomial) else None
    return node("mul", monomial if scale == 1 else (const(scale), *monomial), None, "Int", low)


def _multiples(term: Term, divisor: Term) -> tuple[Term, Term]:
    """Terms q and r with `term = q * divisor + r`, where q takes what is plainly a multiple."""
    if divisor.op == "add" or divisor is ZERO:
        return ZERO, term
    factors, scale = _scaled_monomial(divisor)
    quotient, rest = {}, {}
    for monomial, coefficient in polynomial(term).items():
        left = list(monomial)
        for factor in factors:
            if factor in left:
                left.remove(factor)
        if len(left) + len(factors) == len(monomial) and coefficient % scale == 0:
            quotient[tuple(left)] = coefficient // scale
        else:
            rest[monomial] = coefficient
    return from_polynomial(quotient), from_polynomial(rest)


def exact_quotient(term: Term, divisor: Term) -> Term | None:
    quotient, rest = _multiples(term, divisor)
    return quotient if rest is ZERO else None


# Arithmetic


def is_finite_const(term: Term) -> bool:
    return term.op == "const" and not term.mentions_infinity


def to_real(a: Term) -> Term:
    if a.sort == "Real":
        return a
    if a.op == "const":
        return const(Fraction(a.data))
    return ite(a, const(1.0), const(0.0)) if a.sort == "Bool" else node("real", (a,), None, "Real")


def to_int(a: Term) -> Term:
    """The floor of a number, or 0 or 1 for a truth value."""
    if a.sort == "Int":
        return a
    if a.sort == "Bool":
        return ite(a, ONE, ZERO)
    if a.op == "real":
        return a.args[0]
    return const(math.floor(a.data)) if is_finite_const(a) else node("floor", (a,), None, "Int")


def to_bool(a: Term) -> Term:
    return a if a.sort == "Bool" else not_(eq(a, ZERO))


def _numbers(a: Term, b: Term) -> tuple[Term, Term]:
    if a.sort == "Real" or b.sort == "Real":
        return to_real(a), to_real(b)
    return to_int(a), to_int(b)


def add(a: Term, b: Term) -> Term:
    a, b = _numbers(a, b)
    if a.op == "const" and b.op == "const":
        return const(a.data + b.data)
    if a.op == "const" and a.data == 0:
        return b
    if b.op == "const" and b.data == 0:
        return a
    return node("add", (a, b), None, "Real") if a.sort == "Real" else _integer_sum(a, b)


@lru_cache(maxsize=4096)
def _integer_sum(a: Term, b: Term) -> Term:
    total = polynomial(a)
    for monomial, scale in polynomial(b).items():
        total[monomial] = total.get(monomial, 0) + scale
    return from_polynomial(total)


def mul(a: Term, b: Term) -> Term:
    a, b = _numbers(a, b)
    if a.op == "const" and b.op == "const":
        return const(a.data * b.data)
    if a.op == "const" and a.data == 1:
        return b
    if b.op == "const" and b.data == 1:
        return a
    return node("mul", (a, b), None, "Real") if a.sort == "Real" else _integer_product(a, b)


@lru_cache(maxsize=4096)
def _integer_product(a: Term, b: Term) -> Term:
    total: Polynomial = {}
    for (left, x), (right, y) in itertools.product(polynomial(a).items(), polynomial(b).items()):
        monomial = tuple(sorted(left + right, key=by_order))
        total[monomial] = total.get(monomial, 0) + x * y
    return from_polynomial(total)


def total(parts: Iterable[Term]) -> Term:
    return _balanced(add, list(parts), ZERO)


def product(parts: Iterable[Term]) -> Term:
    return _balanced(mul, list(parts), ONE)


def _balanced(join: Callable[[Term, Term], Term], parts: list[Term], empty: Term) -> Term:
    """A tree rather than a chain, which keeps recursion shallow."""
    if len(parts) <= 1:
        return parts[0] if parts else empty
    half = len(parts) // 2
    return join(_balanced(join, parts[:half], empty), _balanced(join, parts[half:], empty))


def neg(a: Term) -> Term:
    return mul(MINUS_ONE, a)


def sub(a: Term, b: Term) -> Term:
    return add(a, neg(b))


def div(a: Term, b: Term) -> Term:
    """Real division, undefined where `b` is zero."""
    a, b = to_real(a), to_real(b)
    if is_finite_const(b) and b.data != 0:
        return mul(a, const(1 / b.data))
    return node("div", (a, b), None, "Real")


def floordiv(a: Term, b: Term) -> Term:
    """Python's `//`. Whoever uses the value must rule out `b == 0`."""
    if a.sort == "Real" or b.sort == "Real":
        return to_int(div(a, b))
    quotient, rest = _multiples(a, b)
    if rest is ZERO or b is ZERO:
        return quotient
    if rest.op == "const" and b.op == "const":
        return add(quotient, const(rest.data // b.data))
    return add(quotient, node("floordiv", (rest, b), None, "Int", 0 if _natural(rest, b) else None))


def mod(a: Term, b: Term) -> Term:
    """Python's `%`. Whoever uses the value must rule out `b == 0`."""
    if a.sort == "Real" or b.sort == "Real":
        return sub(a, mul(b, floordiv(a, b)))
    rest = _multiples(a, b)[1]
    if rest is ZERO or b is ZERO:
        return rest
    if rest.op == "const" and b.op == "const":
        return const(rest.data % b.data)
    return node("mod", (rest, b), None, "Int", 0 if _natural(b) and b.low else None)


def _natural(*terms: Term) -> bool:
    return all(term.low is not None and term.low >= 0 for term in terms)


def maximum(a: Term, b: Term) -> Term:
    if a.sort == b.sort == "Bool":
        return or_(a, b)
    a, b = _numbers(a, b)
    if a is b or le(b, a) is TRUE:
        return a
    if le(a, b) is TRUE:
        return b
    return node("max", (a, b), None, a.sort, max((x.low for x in (a, b) if x.low is not None), default=None))


def minimum(a: Term, b: Term) -> Term:
    if a.sort == b.sort == "Bool":
        return and_(a, b)
    a, b = _numbers(a, b)
    if a is b or le(a, b) is TRUE:
        return a
    return b if le(b, a) is TRUE else node("min", (a, b), None, a.sort, _least_low(a, b))


def _least_low(a: Term, b: Term) -> int | None:
    return None if a.low is None or b.low is None else min(a.low, b.low)


# Logic


@lru_cache(maxsize=8192)
def le(a: Term, b: Term) -> Term:
    a, b = _numbers(a, b)
    if a.op == "const" and b.op == "const":
        return const(bool(a.data <= b.data))
    if a.sort == "Int":
        gap = sub(b, a)
        if _natural(gap):
            return TRUE
        if (excess := neg(gap).low) is not None and excess > 0:
            return FALSE
    return node("le", (a, b), None, "Bool")


def lt(a: Term, b: Term) -> Term:
    a, b = _numbers(a, b)
    if a.sort == "Int":
        return not_(le(b, a))
    if a.op == "const" and b.op == "const":
        return const(bool(a.data < b.data))
    return node("lt", (a, b), None, "Bool")


def eq(a: Term, b: Term) -> Term:
    if not a.sort == b.sort == "Bool":
        a, b = _numbers(a, b)
    if a.op == "const" and b.op == "const":
        return const(a is b)
    if a.sort != "Real" and a is b:
        return TRUE
    if a.sort == "Int" and FALSE in (le(a, b), le(b, a)):
        return FALSE
    if a.op == "const" or (b.op != "const" and b.order < a.order):
        a, b = b, a
    return node("eq", (a, b), None, "Bool")


def not_(a: Term) -> Term:
    if a.op == "const":
        return const(not a.data)
    return a.args[0] if a.op == "not" else node("not", (a,), None, "Bool")


def _connective(op: str, neutral: Term, parts: Iterable[Term]) -> Term:
    kept: dict[Term, None] = {}
    for part in parts:
        if part.op == op:
            kept.update(dict.fromkeys(part.args))
        elif part.op != "const":
            kept[part] = None
        elif part is not neutral:
            return part
    if len(kept) <= 1:
        return next(iter(kept), neutral)
    return node(op, tuple(kept), None, "Bool")


def and_(*parts: Term) -> Term:
    return _connective("and", TRUE, parts)


def or_(*parts: Term) -> Term:
    return _connective("or", FALSE, parts)


def implies(premise: Term, conclusion: Term) -> Term:
    return or_(not_(premise), conclusion)


def within(index: Term, size: Term) -> Term:
    return and_(le(ZERO, index), lt(index, size))


def ite(condition: Term, a: Term, b: Term) -> Term:
    if a.sort != b.sort:
        a, b = _numbers(a, b)
    if condition.op == "const":
        return a if condition.data else b
    if a is b:
        return a
    if condition.op == "not":
        condition, a, b = condition.args[0], b, a
    return node("ite", (condition, a, b), None, a.sort, _least_low(a, b))


def guard(condition: Term, value: Term) -> Term:
    """`value` where the condition holds, and undefined elsewhere."""
    return value if condition is TRUE else node("guard", (condition, value), None, value.sort)


# Folds and substitution

ORDER_FOLDS = ("max", "min")
BOOLEAN_FOLDS = ("any", "all")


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
        return _balanced(maximum if kind == "max" else minimum, entries, UNDEFINED)
    return total(entries) if kind == "sum" else product(entries)


@lru_cache(maxsize=4096)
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
    names = frozenset(done)

    def visit(part: Term) -> Term:
        result = done.get(part)
        if result is None:
            if names.isdisjoint(part.free):
                return part
            if part.op == "fold" and part.args[0] in names:
                bound, size, body = part.args
                outer = {name: values[name] for name in names if name is not bound}
                result = rebuild(part, (bound, visit(size), substitute(body, outer)))
            else:
                result = rebuild(part, tuple(map(visit, part.args)))
            done[part] = result
        return result

    return visit(term)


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
