"""Builds what is assumed of a claim's symbols into the claim, where polynomials can make use of it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from verispmd.core import terms as t
from verispmd.core.claim import Claim
from verispmd.core.layout import Cut
from verispmd.core.terms import Term

Sharded = Sequence[tuple[Term, tuple[Cut, ...]]]


def simplified(claim: Claim, sharded: Sharded, conditions: Sequence[Term] | None = None) -> Claim:
    """An equivalent claim, with `a = b` substituted and `p * q` for a size `a` that p divides.

    `conditions` replace the claim's own. Without anything to substitute, it is the same object.
    """
    conditions = claim.assume if conditions is None else conditions
    mesh = [t.lift(size) for size in claim.mesh]
    fixed = {symbol for size in mesh for symbol in t.variables(size)}
    multiples = []
    if claim.split == "even":
        by_depth = sorted(sharded, key=lambda dim: -len(dim[1]))
        for size, cuts in (dim for dim in by_depth if dim[1]):
            pieces = t.const(cuts[0].pieces if len(cuts) == 1 else 1)
            multiples.append((size, t.product([pieces, *(mesh[cut.axis] for cut in cuts)])))
    for symbol, value in _replacements(conditions, multiples, fixed):
        # What the symbol's own lower bound said must not get lost with it.
        floor = () if symbol.low is None else (t.le(t.const(symbol.low), value),)
        changed = replace(claim, assume=(*conditions, *floor)).at({symbol: value})
        return simplified(changed, [(t.substitute(n, {symbol: value}), cuts) for n, cuts in sharded])
    return claim


def _replacements(
    conditions: Sequence[Term], multiples: list[tuple[Term, Term]], fixed: set[Term]
) -> Iterator[tuple[Term, Term]]:
    for condition in (part for c in conditions for part in (c.args if c.op == "and" else (c,))):
        if condition.op != "eq":
            continue
        a, b = condition.args
        if a.op == "mod" and b is t.ZERO:
            multiples.append((a.args[0], a.args[1]))
        for symbol, value in ((a, b), (b, a)):
            plain = all(part.op in ("var", "const", "add", "mul") for part in t.subterms(value))
            if (
                symbol.op == "var"
                and symbol.sort == "Int"
                and symbol not in fixed
                and plain
                and not value.uses(symbol)
            ):
                yield symbol, value
    for size, divisor in multiples:
        usable = size.op == "var" and size not in fixed and size.low in (0, 1) and (divisor.low or 0) > 0
        if usable and divisor is not t.ONE and divisor.op != "add" and not divisor.uses(size):
            yield size, t.mul(divisor, t.var(f"{size.data}/", "Int", size.low))
