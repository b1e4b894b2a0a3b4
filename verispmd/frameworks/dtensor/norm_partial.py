"""`_NormPartial(p)`: the tensor is the p-norm of the devices' tensors, entry by entry.

An input is modelled as a stack of those tensors, sharded along the stack, whose norm the helper op takes
first. An output is carried as its p-th power in `P(sum)`.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import torch

from verispmd.core import terms as t
from verispmd.core.claim import Claim, TensorArg, leaves, map_leaves
from verispmd.core.errors import Rejected, Unsupported
from verispmd.core.layout import Layout
from verispmd.core.placement import Placement, partial, shard
from verispmd.core.result import Counterexample, Nested
from verispmd.frameworks.dtensor.models import wrapped
from verispmd.frameworks.dtensor.placements import NORM, OwnPartial, layout_of, own_argument, placements_of
from verispmd.semantics import dsl as v
from verispmd.semantics.call import bind_claim
from verispmd.semantics.op import input_name
from verispmd.verify.adapter import Model

_BEYOND_SOLVER = f"arithmetic on a {NORM} is tested on the real kernel, and not proved"
Orders = tuple[float | None, ...]  # for each tensor, the p of its norm


def norm_model(claim: Claim) -> Model:
    inputs = tuple(norm_order(x.layout) for x in claim.inputs)
    outputs = tuple(map(norm_order, claim.outputs))
    as_sums = claim.with_layouts(
        [_as_sum(x.layout) for x in claim.inputs], [y and _as_sum(y) for y in claim.outputs]
    )
    if _is_like_sums(as_sums, inputs, outputs):
        return Model(as_sums, functools.partial(_restored_from_sums, claim))
    stacks = [x if p is None else stacked(x, claim) for x, p in zip(claim.inputs, inputs, strict=True)]
    helper = wrapped(
        as_sums.with_inputs(stacks),
        f"norms{inputs}{outputs}".replace(" ", ""),
        functools.partial(_on_norms, v, inputs, outputs),
        functools.partial(_on_norms, torch, inputs, outputs),
    )
    return Model(helper, functools.partial(_restored, claim, inputs, outputs), _BEYOND_SOLVER)


def norm_order(layout: Layout | None) -> float | None:
    partials = [placement for placement in placements_of(layout) if placement.op]
    orders = {own_argument(placement, NORM) for placement in partials}
    if len(orders) > 1:
        raise Unsupported(f"a layout that mixes {NORM} with another partial is not modelled")
    return next(iter(orders), None)


def _as_sum(layout: Layout) -> Layout:
    return layout_of(tuple(partial("sum") if isinstance(p, OwnPartial) else p for p in placements_of(layout)))


def _is_like_sums(claim: Claim, inputs: Orders, outputs: Orders) -> bool:
    """Whether the claim says the same with partial sums for its partial norms.

    It does if the op never reads them. It does too if the op only moves entries, which commutes with powers.
    """
    try:
        terms = [y.term for y in bind_claim(claim).trace().outputs if y is not None]
    except (Rejected, Unsupported):
        return False
    norms = {input_name(position) for position, p in enumerate(inputs) if p is not None}

    def reads_norms(*roots: t.Term) -> bool:
        return any(term.op == "read" and term.data in norms for term in t.subterms(*roots))

    def is_entry(term: t.Term) -> bool:
        if term.op in ("ite", "guard"):
            return not reads_norms(term.args[0]) and all(map(is_entry, term.args[1:]))
        return (term.op == "read" and not reads_norms(*term.args)) or (term.op == "const" and term.data == 0)

    if set(outputs) == {None}:
        return not reads_norms(*terms)
    return len({*inputs, *outputs}) == 1 and all(map(is_entry, terms))


def stacked(x: TensorArg, claim: Claim) -> TensorArg:
    def moved(placement: Placement) -> Placement:
        if placement.op:
            return shard(0)
        return placement if placement.dim is None else shard(placement.dim + 1, placement.pieces)

    placements = placements_of(x.layout)
    height = math.prod(n for n, p in zip(claim.mesh, placements, strict=True) if p.op and isinstance(n, int))
    return replace(x, shape=(height, *x.shape), layout=layout_of(tuple(map(moved, placements))))


def _on_norms(
    library: Any,
    inputs: Orders,
    outputs: Orders,
    function: Callable[..., Any],
    arguments: dict[str, Any],
    on_device: bool,
) -> Sequence[Any]:
    """`library` is our primitives or torch. A device's sign is lost in the power, and the whole's is not."""
    remaining = iter(inputs)

    def norm(x: Any) -> Any:
        p = next(remaining) if isinstance(x, library.Tensor) else None
        return x if p is None else library.sum(abs(x) ** p, 0) ** (1 / p)

    def carried(y: Any, p: float | None) -> Any:
        if p is None or "bool" in str(y.dtype):  # on bools a norm means `any`, as a sum does
            return y
        return y**p if on_device else library.sign(y) * abs(y) ** p

    results = leaves(function(**{name: map_leaves(value, norm) for name, value in arguments.items()}))
    return [carried(y, p) for y, p in zip(results, outputs, strict=True)]


def _root(carried: Nested, p: float | None) -> Nested:
    if p is None or carried is None:
        return carried
    values = np.array(carried, dtype=float)
    with np.errstate(all="ignore"):
        return (np.sign(values) * np.abs(values) ** (1 / p)).tolist()


def _restored(claim: Claim, inputs: Orders, outputs: Orders, found: Counterexample) -> Counterexample:
    shards = [
        held if p is None else [np.abs(stack[0]).tolist() for stack in held]
        for held, p in zip(found.shards, inputs, strict=True)
    ]
    return replace(
        found,
        claim=claim,
        shards=shards,
        local_outputs=[
            ys if isinstance(ys, str) else list(map(_root, ys, outputs)) for ys in found.local_outputs
        ],
        expected=list(map(_root, found.expected, outputs)),
        combined=None if found.output is None else _root(found.combined, outputs[found.output]),
    )


def _restored_from_sums(claim: Claim, found: Counterexample) -> Counterexample:
    """Entries go to the wrong places whatever they are, but a partial norm has no negative ones."""
    return Counterexample(
        claim, [[np.abs(x).tolist() for x in held] for held in found.shards], device=found.device
    )
