"""Lists the proved ways to run an op on inputs in given layouts, cheapest first."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from verispmd import solver
from verispmd.calls.patterns import MESH_SYMBOLS
from verispmd.core.claim import Claim
from verispmd.core.errors import IllFormed, InputError, Rejected, Unsupported
from verispmd.core.layout import Distribution
from verispmd.core.placement import REPLICATE
from verispmd.core.result import Result
from verispmd.discovery import candidates
from verispmd.discovery.cost import (
    ASSUMED_DEVICES,
    ASSUMED_SIZE,
    CostModel,
    Pass,
    backward_pass,
    forward_pass,
)
from verispmd.discovery.reshard_proof import step_proof
from verispmd.rules.resolution.strategy import Choice, Strategy, distribution, partials_mix
from verispmd.run import cache
from verispmd.run.inputs import Source, read_inputs
from verispmd.semantics.call import bind_claim

MAX_MESH_AXES = 4


def infer(
    *sources: Source,
    op: str | None = None,
    mesh: str | None = None,
    model: CostModel | None = None,
    limit: int | None = None,
) -> Iterator[Result]:
    """The ways for each source, which is a claim that needs no outputs; `limit` keeps only the cheapest.

    Each way's `details` has the layouts that were `given`, its `cost` in seconds and its reshard `steps`.
    """
    for entry in read_inputs(sources, op=op, mesh=mesh, outputs=False):
        if isinstance(entry, Result):
            yield entry
            continue
        given = entry.claim
        failed = Result(given.id or given.op, given.op, "error", "", location=entry.location)
        try:
            yield from itertools.islice(_ways(bind_claim(given).claim, model or CostModel()), limit)
        except (InputError, IllFormed) as error:
            yield replace(
                failed,
                message=f"a given layout is ill-formed: {error}" if type(error) is IllFormed else str(error),
            )
        except Rejected as error:
            yield replace(failed, message=f"the unsharded op rejects its arguments: {error}")
        except Unsupported as error:
            yield replace(failed, verdict="unknown", message=str(error))


def _ways(given: Claim, model: CostModel) -> Iterator[Result]:
    held = [x.layout.resolve(len(x.shape), len(given.mesh)) for x in given.inputs]
    if len(given.mesh) > MAX_MESH_AXES:
        raise InputError(f"the mesh has {len(given.mesh)} axes, and infer takes at most {MAX_MESH_AXES}")
    if any(p.pieces > 1 for layout in held for p in layout.placements):
        raise Unsupported("the cost model has no collective for a strided shard")
    model.check_fits(len(given.mesh))
    numbers = {s: ASSUMED_DEVICES if s in given.mesh else ASSUMED_SIZE for s in given.symbols}
    sized = given.at(numbers)
    ranks = [None if y is None else y.ndim for y in bind_claim(sized).trace().outputs]
    strategies = _strategies(given, ranks)
    costed = []
    for choice in _choices(strategies, held, len(given.mesh)):
        way = _claim(given, choice, ranks)
        try:
            passes = [
                run(sized, way.at(numbers), model)
                for run in (forward_pass, backward_pass)[: 1 + model.backward]
            ]
        except Rejected:
            continue  # a device's kernel raises
        costed.append(
            (sum(one.seconds for one in passes), sum(len(one.moves) for one in passes), way, passes)
        )
    found = False
    for _, _, way, passes in sorted(costed, key=lambda priced: priced[:2]):
        result = _proved(way)
        if result is not None and all(step_proof(move.step) for one in passes for move in one.moves):
            found = True
            yield replace(result, id=given.id or result.id, details=_details(given, passes))
    if not found:
        raise Unsupported("no way to run it could be proved")


def _strategies(given: Claim, ranks: Sequence[int | None]) -> list[Strategy]:
    """Candidates for one axis. They are sought on symbols where possible, which trials then keep small."""
    whole = candidates.one_axis(REPLICATE)
    call = given.with_layouts(
        [whole] * len(given.inputs), [None if rank is None else whole for rank in ranks]
    )
    general = replace(solver.generalize(call), mesh=MESH_SYMBOLS[:1])
    for tried in (general, replace(call, mesh=(2,))):
        tried = replace(tried, split=candidates.trial_split(tried.inputs))
        if standing := [
            claim for claims in candidates.survivors(tried) for claim in candidates.without_implied(claims)
        ]:
            return [Strategy(*candidates.placements_in(claim)) for claim in standing]
    return []


def _choices(strategies: Sequence[Strategy], held: Sequence[Distribution], axes: int) -> Iterator[Choice]:
    """Axes on one dim nest in the order of the mesh, or in that of an input."""

    def is_worthwhile(strategy: Strategy, axis: int) -> bool:
        """Making partial what is whole gains nothing by itself."""
        pairs = list(zip(strategy.inputs, held, strict=True))
        made = any(p.op and p != x.placements[axis] for p, x in pairs)
        return not made or any(p.dim is not None or (p.op and p == x.placements[axis]) for p, x in pairs)

    orders = [tuple(range(axes))]
    for cuts in (cuts for x in held for cuts in x.cuts if list(cuts) != sorted(cuts)):
        orders.append(tuple(dict.fromkeys([*(cut.axis for cut in cuts), *range(axes)])))
    for chosen in itertools.product(
        *([s for s in strategies if is_worthwhile(s, axis)] for axis in range(axes))
    ):
        nestings = {
            tuple(tuple(axis for axis in order if chosen[axis] == s) for s in chosen if s.shards): order
            for order in orders
        }
        if partials_mix(chosen):
            yield from ({axis: chosen[axis] for axis in order} for order in nestings.values())


def _claim(given: Claim, choice: Choice, output_ranks: Sequence[int | None]) -> Claim:
    ranks = [*(len(x.shape) for x in given.inputs), *(rank for rank in output_ranks if rank is not None)]
    layouts = (
        distribution(choice, tensor, rank, len(given.mesh)).layout() for tensor, rank in enumerate(ranks)
    )
    inputs = [next(layouts) for _ in given.inputs]
    outputs = [None if rank is None else next(layouts) for rank in output_ranks]
    return replace(given.with_layouts(inputs, outputs), id=None, expect=None, why=None, source=None)


def _proved(way: Claim) -> Result | None:
    """With symbols, a way may come with a condition on its shards."""
    result = cache.decide(way, conditions=bool(way.symbols))
    if result.holds_if:
        result = cache.decide(replace(way, split=result.holds_if), conditions=False)
    return result if result.verdict == "proved" else None


def _details(given: Claim, passes: Sequence[Pass]) -> dict[str, Any]:
    named = list(zip(("forward", "backward"), passes, strict=False))
    steps = [
        {
            "pass": name,
            "input": move.tensor,
            "step": move.step.name,
            "axis": move.step.axis,
            "from": move.step.before.layout().to_json(),
            "to": move.step.after.layout().to_json(),
            "seconds": move.seconds,
        }
        for name, one in named
        for move in one.moves
    ]
    total, compute = sum(one.seconds for one in passes), sum(one.compute for one in passes)
    communication = sum(move.seconds for one in passes for move in one.moves)
    cost = {"total": total, "compute": compute, "communication": communication}
    return {"given": [x.layout.to_json() for x in given.inputs], "cost": cost, "steps": steps}
