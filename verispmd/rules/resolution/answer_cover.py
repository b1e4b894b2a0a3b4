"""A few claims that imply every answer that the resolver can make of a call's strategies.

By the resolver's theorem, an answer gives each mesh axis one strategy or none, and is well-formed. Renaming
the axes changes the truth of no claim. And as a mesh axis may have size 1, a claim implies every claim that
is left when some of its axes are dropped.
"""

from __future__ import annotations

import functools
import itertools
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence

from verispmd import solver
from verispmd.calls.bounds import Bounds
from verispmd.calls.patterns import CallPattern, trace_program
from verispmd.calls.sizes import solve
from verispmd.core import terms as t
from verispmd.core.claim import Claim, amended
from verispmd.core.errors import Unsupported
from verispmd.core.placement import REPLICATE
from verispmd.core.terms import Term
from verispmd.rules.resolution.resolver import MAX_TENSORS
from verispmd.rules.resolution.strategy import Strategy, partials_mix
from verispmd.rules.resolution.strategy_set import StrategySet
from verispmd.semantics.call import Call, bind_claim
from verispmd.semantics.op import Op
from verispmd.solver.prover.by_axis import by_axis_proof
from verispmd.symbolic.numbers import term_of, wrap

Chosen = tuple[Strategy, ...]  # one for each mesh axis


# Whether a bundle was proved one axis at a time, by op and `meaning`. It only decides how claims are grouped.
_bundled: dict[Hashable, bool] = {}


def covering_claims(
    call: Claim, meaning: int, found: StrategySet, bounds: Bounds, reverse: bool
) -> Iterator[Claim]:
    """Raises `Unsupported` for a call that the resolver's theorem does not speak of."""
    if max(len(found.input_ranks), len(found.output_ranks)) > MAX_TENSORS:
        raise Unsupported(f"the resolver is proved for up to {MAX_TENSORS} inputs and as many outputs")
    offered = tuple(s for s in found.strategies if set(s.outputs if reverse else s.inputs) - {REPLICATE})
    bundles = _bundles(offered, bounds.max_mesh_axes, bounds.co_shard)
    for values, _ in solve(call.assume):
        if found.unread or not offered:
            yield _claim(call, found, (), values)
        for bundle, members in bundles:
            whole, key = _claim(call, found, bundle, values), (call.op, meaning, call.assume, bundle)
            if key not in _bundled:
                _bundled[key] = len(members) == 1 or by_axis_proof(bind_claim(whole)) is not None
            yield from [whole] if _bundled[key] else (_claim(call, found, one, values) for one in members)


@functools.lru_cache(maxsize=8192)  # an op's reverse rule asks again
def with_shapes_spelled_out(op: Op, pattern: CallPattern) -> Claim:
    """The call with an output's shape written in full, if it computes the same. No device sees a -1 there."""
    call = Call(op, pattern.claim)
    outputs = {name: pattern.outputs[k] for name, k in op.shape_of.items() if isinstance(k, int)}
    shapes = {
        name: y.shape for name, y in outputs.items() if y and call.arguments.get(name) not in (None, y.shape)
    }
    if not shapes:
        return call.claim
    explicit = call.with_arguments(shapes).claim
    return explicit if trace_program(op, explicit) == trace_program(op, call.claim) else call.claim


def can_hold(conditions: Sequence[Term]) -> bool:
    """Unlike `solver.feasible`, it multiplies sizes: no path has `a*b == a` where `b > 1`."""
    return _can_hold(tuple(conditions))


@functools.lru_cache(maxsize=4096)
def _can_hold(conditions: tuple[Term, ...]) -> bool:
    multiplies = any(part.op == "mul" for part in t.subterms(*conditions))
    return solver.feasible(conditions) and not (multiplies and solver.valid(t.FALSE, conditions))


def _claim(call: Claim, found: StrategySet, chosen: Chosen, values: Mapping[Term, Term]) -> Claim:
    """An unread input is a partial sum wherever it can be, since such pieces stand for any contents.

    The claim without any strategy then shows that the outputs do not depend on that input.
    """
    # One axis at a time is easiest if those that replicate an output, or need something of a size, come last.
    choice = dict(enumerate(sorted(chosen, key=lambda s: (s.outputs.count(REPLICATE), s.split != "any"))))
    mesh = tuple(t.size_symbol(f"p{axis}") for axis in range(len(chosen) or 1))
    anything = dict.fromkeys(found.unread, dict.fromkeys(range(len(mesh)), "sum"))
    needs = (term_of(met) for _, met in found.needs(choice, [*map(wrap, mesh)], call.split))
    assume = tuple(
        dict.fromkeys(condition for condition in (*call.assume, *needs) if condition is not t.TRUE)
    )
    claim = amended(call.with_layouts(*found.layouts(choice, len(mesh), anything)), mesh=mesh, assume=assume)
    return claim.at(values) if values else claim


def _shares_a_need(strategy: Strategy, chosen: Chosen) -> bool:
    """Several axes on one dim may need more of its size than fewer do, so such a claim implies less."""
    return strategy.split != "any" and chosen.count(strategy) > 1


def _widest(strategies: Chosen, axes: int, co_shard: bool) -> Iterator[Chosen]:
    """Each set of strategies that go together, but for those that are part of a larger one."""
    covered: set[Chosen] = set()
    for count in range(axes, 0, -1):
        for chosen in itertools.combinations_with_replacement(strategies, count):
            factors = [s.factor for s in chosen if s.factor]
            if (co_shard or len(set(factors)) == len(factors)) and partials_mix(chosen):
                if chosen not in covered:
                    yield chosen
                alone = (k for k, s in enumerate(chosen) if not _shares_a_need(s, chosen))
                covered.update(chosen[:k] + chosen[k + 1 :] for k in alone)


@functools.lru_cache(maxsize=1024)
def _bundles(strategies: Chosen, axes: int, co_shard: bool) -> Sequence[tuple[Chosen, Sequence[Chosen]]]:
    """Sets of strategies, each with the sets of `_widest` that are part of it."""
    apart: list[tuple[Chosen, Sequence[Chosen]]] = []
    bundles: list[tuple[Counter[Strategy], list[Chosen]]] = []
    for chosen in _widest(strategies, axes, co_shard):
        if any(REPLICATE in s.outputs or _shares_a_need(s, chosen) for s in chosen):
            apart.append((chosen, [chosen]))
            continue
        home = next((bundle for bundle in bundles if partials_mix([*bundle[0], *chosen])), None)
        if home is None:
            bundles.append(home := (Counter(), []))
        home[0].update(Counter(chosen) - home[0])
        home[1].append(chosen)
    return [*((tuple(counts.elements()), members) for counts, members in bundles), *apart]
