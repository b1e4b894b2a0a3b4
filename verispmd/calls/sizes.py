"""Solves conditions on sizes by substitution, so that a call's shapes show what its op requires."""

from __future__ import annotations

import itertools
import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from verispmd.core import terms as t
from verispmd.core.terms import Term
from verispmd.symbolic import quotients


class Solution(NamedTuple):
    values: dict[Term, Term]  # of some symbols, in terms of the others
    rest: tuple[Term, ...]  # the conditions that remain

    def with_values(self, values: Mapping[Term, Term]) -> Solution:
        known = {symbol: t.substitute(value, values) for symbol, value in self.values.items()}
        return Solution(known | dict(values), conjuncts(t.substitute(c, values) for c in self.rest))


def conjuncts(conditions: Iterable[Term]) -> tuple[Term, ...]:
    whole = t.and_(*conditions)
    return whole.args if whole.op == "and" else () if whole is t.TRUE else (whole,)


@lru_cache(maxsize=4096)
def speaks_of_sizes(condition: Term) -> bool:
    """Conditions on the entries of a tensor, such as that an index is in range, do not."""
    return not any(part.op in ("read", "fold") for part in t.subterms(condition))


def solve(conditions: Iterable[Term]) -> Iterator[Solution]:
    """Solutions that together cover the conditions, with every equation for a symbol used up."""
    return _solved(Solution({}, conjuncts(conditions)))


def _solved(solution: Solution) -> Iterator[Solution]:
    rest = solution.rest
    if t.FALSE in rest or any(t.not_(condition) in rest for condition in rest):
        return
    for condition in rest:
        if (value := _definition(condition)) is not None:
            yield from _solved(solution.with_values(value))
            return
    for condition in rest:
        if condition.op == "or" and any(map(_definition, condition.args)):
            others = [other for other in rest if other is not condition]
            for number, case in enumerate(condition.args):
                earlier = map(t.not_, condition.args[:number])
                yield from _solved(Solution(solution.values, conjuncts([*others, case, *earlier])))
            return
    yield solution


def _definition(condition: Term) -> dict[Term, Term] | None:
    """The value that a condition gives to one symbol, if it lies in that symbol's domain."""
    if condition.op == "le" and condition.args[1].op == "const":
        bounded, limit = condition.args
        if bounded.op == "mul" and limit is t.ONE and all(map(_is_size, bounded.args)):
            return dict.fromkeys(bounded.args, t.ONE)
        return {bounded: limit} if bounded.op == "var" and bounded.low == limit.data else None
    if condition.op != "eq" or condition.args[0].sort != "Int":
        return None
    left, right = condition.args
    if left.op == "mod" and left.args[0] is t.ONE and right is t.ZERO and _is_size(left.args[1]):
        return {left.args[1]: t.ONE}
    sides = _cancelled(left, right)
    for product, other in (sides, sides[::-1]):
        # Whatever the other integers in a product of 1 are, its sizes are 1.
        if other is t.ONE and product.op == "mul" and any(map(_is_size, product.args)):
            return dict.fromkeys(filter(_is_size, product.args), t.ONE)
    for symbol, value in (sides, sides[::-1]):
        in_domain = symbol.low is None or (value.low is not None and value.low >= symbol.low)
        if symbol.op == "var" and in_domain and not value.uses(symbol):
            return {symbol: value}
    return None


def _is_size(term: Term) -> bool:
    return term.op == "var" and term.low == 1


def _cancelled(left: Term, right: Term) -> tuple[Term, Term]:
    """The sides of an equation between products, without the sizes that both have."""
    factors = [Counter(side.args if side.op == "mul" else (side,)) for side in (left, right)]
    common = Counter(filter(_is_size, (factors[0] & factors[1]).elements()))
    if not common:
        return left, right
    return t.product((factors[0] - common).elements()), t.product((factors[1] - common).elements())


def plainly_feasible(conditions: Sequence[Term]) -> bool:
    """False only where equations contradict the rest. It needs no solver."""
    return _has_solution(tuple(conditions))


@lru_cache(maxsize=1 << 15)
def _has_solution(conditions: tuple[Term, ...]) -> bool:
    return next(solve(conditions), None) is not None


def feasible(conditions: Sequence[Term]) -> bool:
    """False only if they cannot hold. Most tests in a rule only ask which sizes are equal, or 1."""
    from verispmd import solver

    tests = (condition.args[0] if condition.op == "not" else condition for condition in conditions)
    plain = all(test.op == "eq" and not any(side.args for side in test.args) for test in tests)
    return plainly_feasible(conditions) and (plain or solver.feasible(conditions))


def regroupings(old: Sequence[Term], new: Sequence[Term]) -> Iterator[tuple[dict[Term, Term], list[Term]]]:
    """Ways for two lists of sizes to have one product: values for them all, and the factors in those.

    Each factor lies in one old dim and one new. They keep their order, as in merges and splits, but for one
    case that reverses the dims.
    """
    cells = list(itertools.product(range(len(old)), range(len(new))))
    chains = [
        chain
        for length in range(max(len(old) + len(new), 1))
        for chain in itertools.combinations(cells, length)
        if all(a[1] <= b[1] for a, b in itertools.pairwise(chain))
    ]
    if len(old) == len(new) > 1:
        chains.append(tuple(enumerate(reversed(range(len(new))))))
    for chain in chains:
        factors = {cell: t.size_symbol(f"factor.{cell}") for cell in chain}
        values = {
            size: t.product(factor for cell, factor in factors.items() if cell[side] == dim)
            for side, sizes in enumerate((old, new))
            for dim, size in enumerate(sizes)
        }
        yield values, list(factors.values())


def with_multiples(solution: Solution, fixed: Collection[Term] = ()) -> Solution:
    """With `m * k` for each size `n` of which the conditions say `n % m == 0`. Products prove more easily.

    The `fixed` sizes keep their names.
    """
    for condition in solution.rest:
        value = _multiple(condition) or _definition(condition)
        if value is not None and value.keys().isdisjoint(fixed):
            return with_multiples(solution.with_values(value), fixed)
    return solution


def _multiple(condition: Term) -> dict[Term, Term] | None:
    if condition.op == "eq" and condition.args[0].sort == "Int":
        condition = quotients.equal(*_cancelled(*condition.args))
    if condition.op != "eq" or condition.args[0].op != "mod" or condition.args[1] is not t.ZERO:
        return None
    dividend, divisor = _cancelled(*condition.args[0].args)
    (scale, size), (factor, parts) = _scaled(dividend), _scaled(divisor)
    if not _is_size(size) or min(scale, factor) < 1 or divisor.uses(size):
        return None
    if not all(map(_is_size, parts.args if parts.op == "mul" else () if parts is t.ONE else (parts,))):
        return None
    if factor % scale and parts is not t.ONE:  # then the scale may supply a part of the symbolic divisor
        return None
    step = t.mul(t.const(factor // math.gcd(factor, scale)), parts)
    return {size: t.mul(step, t.size_symbol(f"{size.data}_over"))}


def _scaled(product: Term) -> tuple[int, Term]:
    """Its constant factor, and the others."""
    factors = product.args if product.op == "mul" else (product,)
    constant = math.prod(int(factor.data) for factor in factors if factor.op == "const")
    return constant, t.product(factor for factor in factors if factor.op != "const")
