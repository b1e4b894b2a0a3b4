"""Runs a statement that is too large at smaller sizes, for the faults that a trace cannot see."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator

from verispmd.core import terms as t
from verispmd.core.claim import Claim
from verispmd.core.errors import Unsupported
from verispmd.programs.refutation import FEW_ENTRIES, Search
from verispmd.programs.statement import Statement, sizes_written, with_sizes

# Shrinking may break much, but it keeps dtypes, aliases and the order of strides.
_NOT_ABOUT_SIZES = re.compile("stride|contiguous|dtype|scalar type|memory location|inplace operation")
_DIVISORS, _LEAST_SIZE = (256, 64, 16, 4), 4  # a shard of size 1 would hide a transpose


def _smaller(statement: Statement) -> Iterator[tuple[Statement, Claim]]:
    if statement.is_model:
        for small in statement.small(FEW_ENTRIES):
            probes = Search(small, small.claim).sizes.probes()
            yield from ((small, small.claim.at(values)) for values in itertools.islice(probes, 1))
        return
    claim = statement.claim
    claim = claim.at({x: 2 for size in claim.mesh for x in t.variables(t.lift(size))})
    least = _LEAST_SIZE * t.product(map(t.lift, claim.mesh)).data
    claim = claim.at(dict.fromkeys(claim.symbols, least))
    # Code may name a part of a width, such as the size of a head.
    widths = {x.shape[-1] for x in claim.inputs if x.shape}
    written = sizes_written(claim)
    claims = (
        with_sizes(claim, {n: n // divisor for n in written - kept if n % (divisor * least) == 0})
        for kept, divisor in itertools.product((set(), widths), _DIVISORS)
    )
    yield from ((statement, smaller) for smaller in dict.fromkeys(claims))


def runs_smaller(statement: Statement, is_needed: bool) -> bool:
    """Whether some run passes. Raises `Unsupported` if one fails for a reason that sizes cannot explain."""
    if not (is_needed or statement.is_modest):
        return False
    for small, claim in _smaller(statement):
        search = Search(small, claim)
        if (found := search.at(claim, 1)) and _NOT_ABOUT_SIZES.search(found.fault.message):
            raise Unsupported(f"at smaller sizes, {found.fault.message}")
        if search.passed:
            return True
    return False
