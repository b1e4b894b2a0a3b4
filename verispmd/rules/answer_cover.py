"""A few claims that imply every answer that the resolver can make of a call's strategies.

By the resolver's theorem, an answer gives each mesh axis one strategy or none, and is well-formed. Renaming
the axes changes the truth of no claim. And as a mesh axis may have size 1, a claim implies every claim that
is left when some of its axes are dropped.
"""

from __future__ import annotations

import functools
import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from verispmd.core import terms as t
from verispmd.core.claim import Claim
from verispmd.core.errors import Unsupported
from verispmd.core.placement import REPLICATE
from verispmd.core.symbolic import term_of, wrap
from verispmd.rules.bounds import Bounds
from verispmd.rules.resolver import MAX_TENSORS
from verispmd.rules.strategy import Strategy, partials_mix
from verispmd.rules.strategy_set import StrategySet
from verispmd.semantics.call import bind_claim
from verispmd.solver.by_axis import by_axis_proof

Chosen = tuple[Strategy, ...]  # one for each mesh axis


def covering_claims(call: Claim, found: StrategySet, bounds: Bounds, reverse: bool) -> Iterator[Claim]:
    """Raises `Unsupported` for a call that the resolver's theorem does not speak of."""
    if max(len(found.input_ranks), len(found.output_ranks)) > MAX_TENSORS:
        raise Unsupported(f"the resolver is proved for up to {MAX_TENSORS} inputs and as many outputs")
    offered = tuple(s for s in found.strategies if set(s.outputs if reverse else s.inputs) - {REPLICATE})
    if found.unread or not offered:
        yield _claim(call, found, ())
    for bundle, members in _bundles(offered, bounds.max_mesh_axes, bounds.co_shard):
        # One claim on many axes saves time only if it is proved one axis at a time.
        if len(members) > 1 and by_axis_proof(bind_claim(whole := _claim(call, found, bundle))):
            yield whole
        else:
            yield from (_claim(call, found, chosen) for chosen in members)


def _claim(call: Claim, found: StrategySet, chosen: Chosen) -> Claim:
    """An unread input is a partial sum wherever it can be, since such pieces stand for any contents.

    The claim without any strategy then shows that the outputs do not depend on that input.
    """
    choice = dict(enumerate(chosen))
    mesh = tuple(t.size_symbol(f"p{axis}") for axis in range(len(chosen) or 1))
    anything = dict.fromkeys(found.unread, dict.fromkeys(range(len(mesh)), "sum"))
    needs = (term_of(met) for _, met in found.needs(choice, [*map(wrap, mesh)], call.split))
    assume = tuple(
        dict.fromkeys(condition for condition in (*call.assume, *needs) if condition is not t.TRUE)
    )
    return replace(call.with_layouts(*found.layouts(choice, len(mesh), anything)), mesh=mesh, assume=assume)


def _widest(strategies: Chosen, axes: int, co_shard: bool) -> Iterator[Chosen]:
    """Each set of strategies that go together, but for those that are part of a larger one."""
    covered: set[Chosen] = set()
    for count in range(axes, 0, -1):
        for chosen in itertools.combinations_with_replacement(strategies, count):
            factors = [s.factor for s in chosen if s.factor]
            if (co_shard or len(set(factors)) == len(factors)) and partials_mix(chosen):
                if chosen not in covered:
                    yield chosen
                # Several axes on one dim may need more of its size than fewer do.
                alone = (k for k, s in enumerate(chosen) if s.split == "any" or chosen.count(s) == 1)
                covered.update(chosen[:k] + chosen[k + 1 :] for k in alone)


@functools.lru_cache(maxsize=1024)
def _bundles(strategies: Chosen, axes: int, co_shard: bool) -> Sequence[tuple[Chosen, Sequence[Chosen]]]:
    """Sets of strategies, each with the sets of `_widest` that are part of it."""
    apart: list[tuple[Chosen, Sequence[Chosen]]] = []
    bundles: list[tuple[Counter[Strategy], list[Chosen]]] = []
    for chosen in _widest(strategies, axes, co_shard):
        if any(s.split != "any" or REPLICATE in s.outputs for s in chosen):
            apart.append((chosen, [chosen]))
            continue
        home = next((bundle for bundle in bundles if partials_mix([*bundle[0], *chosen])), None)
        if home is None:
            bundles.append(home := (Counter(), []))
        home[0].update(Counter(chosen) - home[0])
        home[1].append(chosen)
    return [*((tuple(counts.elements()), members) for counts, members in bundles), *apart]
