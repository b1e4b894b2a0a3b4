"""Chooses values for a claim's symbols: telling ones to try first, and the smallest that still fail."""

from __future__ import annotations

import heapq
import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeAlias, TypeVar

from verispmd.core import terms as t
from verispmd.core.claim import Claim, input_distributions
from verispmd.core.errors import IllFormed, Unsupported
from verispmd.core.terms import Term
from verispmd.semantics.call import Call
from verispmd.solver.prover.formulas import feasible, smallest_values
from verispmd.solver.prover.goals import attempt, reads_input
from verispmd.solver.refuter.sampling import constants_in
from verispmd.symbolic.numbers import term_of
from verispmd.symbolic.paths import Unfollowable, explore

T = TypeVar("T")
Values: TypeAlias = dict[Term, Any]

_MOST_FACTORS = 8  # of a size that Z3 is asked to divide; beyond, it only runs out of time
_SCALARS = (0.5, 2.0, -1.0, 0.0, 1.0, -0.25)
# Each probe is a mesh size, and the sizes that the symbols take in turn.
_PROBES = (
    (2, (2,)),
    (2, (3,)),
    (2, (1,)),
    (2, (4,)),
    (2, (4, 2, 6)),
    (3, (4,)),
    (2, (2, 3, 5)),
    (3, (3, 6)),
    (2, (6, 4)),
    (2, (8, 2)),
    (2, (5, 1)),
    (4, (5, 2)),
)


class Sizes:
    def __init__(self, call: Call) -> None:
        self.call, claim = call, call.claim
        self.symbols = claim.symbols
        self.obstacle = ""  # what kept `branches` from following the op
        self.of_mesh = [s for s in self.symbols if any(t.lift(size).uses(s) for size in claim.mesh)]
        self.integers = [s for s in self.symbols if s.sort == "Int" and s.low is not None]

    def _filled(self, values: Values, turn: int = 0) -> Values:
        """Adds values for the symbols that are no sizes."""
        others = (symbol for symbol in self.symbols if symbol not in self.integers)
        for number, symbol in enumerate(others, turn):
            scalar = _SCALARS[number % len(_SCALARS)]
            values[symbol] = {"Real": scalar, "Int": math.ceil(scalar), "Bool": scalar > 0}[symbol.sort]
        return values

    def probes(self) -> Iterator[Values]:
        """Even, uneven, empty and size-1 shards. Where `split` rules one out, sharded dims are scaled up."""
        claim = self.call.claim
        lengths = [symbol for symbol in self.integers if symbol not in self.of_mesh]
        for turn, (parts, pattern) in enumerate(_PROBES):
            values = dict.fromkeys(self.of_mesh, parts) | dict(zip(lengths, itertools.cycle(pattern)))
            if turn % 4 == 3 and len(self.of_mesh) > 1:
                values[self.of_mesh[turn // 4 % 2]] += 1
            yield self._filled(dict(values), turn)
            if claim.split != "any" or len(claim.mesh) > 1 or not self.of_mesh:
                yield self._filled(self._scaled(values), turn)

    def lopsided(self) -> Iterator[Values]:
        """Even shards, with each size in turn larger than the others."""
        for symbol in (symbol for symbol in self.integers if symbol not in self.of_mesh):
            yield self._filled(dict.fromkeys(self.integers, 2) | {symbol: 4})

    def even_probes(self) -> Iterator[Values]:
        """Two devices, and shards that are too long to broadcast."""
        for size in (4, 2, 8):
            yield self._filled(dict.fromkeys(self.integers, size) | dict.fromkeys(self.of_mesh, 2))

    def _scaled(self, values: Values) -> Values:
        claim, factors = self.call.claim, dict.fromkeys(values, 1)
        mesh: Any = claim.at({symbol: values[symbol] for symbol in self.of_mesh}).mesh
        for x, layout in zip(claim.inputs, input_distributions(claim), strict=True):
            for size, cuts in zip(x.shape, layout.cuts, strict=True):
                for symbol in t.variables(t.lift(size)) - set(self.of_mesh):
                    factors[symbol] = math.lcm(
                        factors[symbol], math.prod(mesh[c.axis] * c.pieces for c in cuts)
                    )
        return {s: n if factors[s] == 1 else factors[s] * ((n + 1) // 2) for s, n in values.items()}

    def cost(self, values: Values) -> tuple[int, ...]:
        claim = self.call.claim
        constants = {symbol: t.const(values[symbol]) for symbol in self.integers}
        shapes = (claim.mesh, *(x.shape for x in claim.inputs))
        entries = sum(t.substitute(t.product(map(t.lift, shape)), constants).low or 0 for shape in shapes)
        sizes = [values[symbol] for symbol in self.integers]
        return entries, sum(sizes), *sizes

    def ascending(self, like: Values | None = None) -> Iterator[Values]:
        """Every choice of sizes, with the fewest entries and devices first."""
        first: Values = (like or self._filled({})) | {symbol: symbol.low for symbol in self.integers}
        heap, seen = [(self.cost(first), first)], set()
        while heap:
            values = heapq.heappop(heap)[1]
            yield values
            for symbol in self.integers:
                larger = values | {symbol: values[symbol] + 1}
                if (cost := self.cost(larger)) not in seen:
                    seen.add(cost)
                    heapq.heappush(heap, (cost, larger))

    def solved(self) -> Iterator[Values]:
        """Sizes found by Z3: for each branch of the op, for uneven shards, and just past its constants."""
        several = [t.le(t.const(2), t.lift(size)) for size in self.call.claim.mesh if isinstance(size, Term)]
        lengths = [symbol for symbol in self.integers if symbol not in self.of_mesh]
        for conditions, sharded, constants in self.branches():
            wishes: list[Sequence[Term]] = [[], [t.le(t.const(2), n) for n in lengths]]
            wishes += [[t.le(t.mul(t.const(2), p), n) for n, p in sharded]]
            wishes += [[t.not_(t.eq(t.mod(n, p), t.ZERO)), t.lt(p, n)] for n, p in sharded[:2]]
            wishes += [[t.lt(n, p)] for n, p in sharded[:1]]
            wishes += [[t.eq(n, t.add(p, t.ONE)), t.lt(t.const(2), p)] for n, p in sharded[:1]]
            wishes += [[t.lt(t.const(c * k), n)] for c in constants for n, _ in sharded[:2] for k in (1, 2)]
            wishes += [[t.lt(t.const(c), t.product(map(t.lift, self.call.claim.mesh)))] for c in constants]
            wishes += [
                [t.lt(t.const(c + 1), n), *(t.le(p, m) for m, p in sharded)]
                for c in constants
                for n in lengths[:3]
            ]
            if any(len(t.variables(n)) > _MOST_FACTORS for n, _ in sharded):
                wishes = wishes[:2]
            for wish in wishes:
                if (values := smallest_values([*conditions, *several, *wish], self.symbols)) is not None:
                    yield values
            if (values := smallest_values(conditions, self.symbols)) is not None:
                yield values

    def branches(self) -> list[tuple[list[Term], list[tuple[Term, Term]], list[int]]]:
        """For each branch that the op accepts: what its sizes must meet, sharded dims, and constants."""
        claim, found = self.call.claim, []
        mesh = [t.lift(size) for size in claim.mesh]
        try:
            paths = list(itertools.islice(explore(lambda: attempt(self.call), feasible, claim.assume), 8))
        except (Unsupported, Unfollowable) as error:
            self.obstacle = f", and for symbolic sizes {error}"
            return [(list(claim.assume), [], [])]
        for path, whole in paths:
            if whole is None:
                continue
            tensors: list[Any] = [(map(t.lift, x.shape), x.layout, len(x.shape)) for x in claim.inputs]
            tensors += [
                (map(term_of, y.shape), d, y.ndim)
                for y, d in zip(whole.outputs, claim.outputs, strict=False)
                if y is not None and d
            ]
            conditions = [*path.conditions, *(c for c, _ in whole.requirements if not reads_input(c))]
            sharded: dict[tuple[Term, Term], None] = {}
            for shape, layout, rank in tensors:
                try:
                    dims = [
                        dim for dim in zip(shape, layout.resolve(rank, len(mesh)).cuts, strict=True) if dim[1]
                    ]
                except IllFormed:
                    continue
                for size, cuts in dims:
                    parts = t.product(t.mul(mesh[cut.axis], t.const(cut.pieces)) for cut in cuts)
                    sharded[size, parts] = None
                    conditions += _split_conditions(claim, size, parts)
            numbers = [*constants_in(whole), *(v for v in claim.values if type(v) is int)]
            numbers += [p.data for p in t.subterms(*conditions) if p.op == "const" and p.sort == "Int"]
            constants = sorted({abs(int(x)) for x in numbers if 2 < abs(x) < 2**31})[-3:]
            found.append((conditions, list(sharded), constants))
        return found

    def smallest(self, values: Values, found: T, fails: Callable[[Values], T | None]) -> T:
        """Lowers the sizes of a failure one at a time, then tries everything smaller, within a budget."""
        if self.cost(values)[1] > 4 * len(self.integers):
            for _ in range(200):
                smaller = next(((v, f) for v in self._lowered(values) if (f := fails(v)) is not None), None)
                if smaller is None:
                    break
                values, found = smaller
        limit = self.cost(values)
        for candidate in itertools.islice(self.ascending(values), 150):
            if self.cost(candidate) >= limit:
                return found
            if (smallest := fails(candidate)) is not None:
                return smallest
        for symbol in self.integers:
            for size in range(symbol.low or 0, min(values[symbol], 9)):
                if (smallest := fails(values | {symbol: size})) is not None:
                    values, found = values | {symbol: size}, smallest
                    break
        return found

    def _lowered(self, values: Values) -> Iterable[Values]:
        for symbol in self.integers:
            size, least = values[symbol], symbol.low or 0
            steps = [size >> shift for shift in range(1, size.bit_length())]
            for smaller in dict.fromkeys([least, 2, *(size - step for step in steps), size - 2]):
                if least <= smaller < size:
                    yield values | {symbol: smaller}


def _split_conditions(claim: Claim, size: Term, parts: Term) -> list[Term]:
    """What the split implies of a dim: exactly that for one axis, and a little less for several."""
    if claim.split == "even":
        return [t.eq(t.mod(size, parts), t.ZERO)]
    return [t.le(parts, size)] if claim.split == "nonempty" else []
