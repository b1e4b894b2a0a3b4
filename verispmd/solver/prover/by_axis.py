"""Proves a claim on several mesh axes one axis at a time, from one-axis claims that recur.

The outermost axis is proved at the global shapes. What each of its devices then holds is a legal call
at sizes from 0 up, for which the remaining axes are proved. That needs one order of the axes to fit every
tensor, and any case that is in doubt is left to the index-level proof, which needs no such argument.
"""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, TypeAlias

from verispmd.core import terms as t
from verispmd.core.claim import Claim, Split, TensorArg, amended, map_leaves
from verispmd.core.dtypes import KINDS
from verispmd.core.errors import IllFormed, Rejected, Unsupported
from verispmd.core.layout import Cut, Distribution, Layout
from verispmd.core.placement import Placement
from verispmd.core.result import Obligation, Proof
from verispmd.core.terms import Term
from verispmd.semantics.call import Call
from verispmd.semantics.op import Op, placeholders
from verispmd.solver.prover.formulas import feasible
from verispmd.solver.prover.goals import attempt
from verispmd.solver.prover.index_proof import index_proof
from verispmd.symbolic.numbers import Sym, term_of, wrap
from verispmd.symbolic.paths import Unfollowable, explore

Column: TypeAlias = tuple[Placement | None, ...]  # each input's and then each output's placement on one axis
Outputs: TypeAlias = tuple[tuple[tuple[Term, ...], str] | None, ...]

_MESH = (t.size_symbol("p"),)


def by_axis_proof(call: Call, thorough: bool = True) -> Proof | None:
    """For all mesh sizes. Of `assume` it keeps what is said of scalars, and a split for each axis."""
    claim = call.claim
    scalars = {value for value in claim.values if isinstance(value, Term) and value.sort == "Real"}
    on_scalars = tuple(condition for condition in claim.assume if t.variables(condition) <= scalars)
    bare = claim.without_layouts()
    pattern = _pattern(call.op, amended(bare, assume=on_scalars) if on_scalars else bare)
    outputs = _outputs(call.op, pattern)
    if outputs is None or len(outputs) != len(claim.outputs):
        return None
    kinds = [(len(x.shape), x.dtype) for x in claim.inputs] + [y and (len(y[0]), y[1]) for y in outputs]
    layouts: list[Distribution | None] = []
    for kind, layout in zip(kinds, (*(x.layout for x in claim.inputs), *claim.outputs), strict=True):
        if kind and layout is None:
            return None
        try:
            layouts.append(layout.resolve(kind[0], len(claim.mesh)) if kind and layout else None)
        except IllFormed:
            return None
    axes = range(len(claim.mesh))
    order = next((o for o in (axes, axes[::-1]) if _fits(o, layouts, len(claim.inputs))), None)
    # An average over one axis of several need not be an integer or a bool.
    inexact = (x for x, kind in zip(layouts, kinds, strict=True) if kind and KINDS[kind[1]] != "float")
    if order is None or any(x and len(x.partial) > 1 and "avg" in x.partial.values() for x in inexact):
        return None
    obligations: list[Obligation] = []
    caveats: dict[str, None] = {}
    remaining: Claim | None = pattern
    # Where some of `assume` is left out, a failure likely means that it is needed.
    patient = thorough and claim.assume == on_scalars
    for axis in order:
        column = tuple(layout and layout.placements[axis] for layout in layouts)
        split = _assumed_split(call, layouts, axis)
        proof = None if remaining is None else _one_axis(call.op, remaining, column, split, patient)
        if remaining is None or proof is None:
            return None
        obligations += proof.obligations
        caveats |= dict.fromkeys(proof.caveats)
        remaining = _local_pattern(call.op, remaining, column) if axis != order[-1] else None
    return Proof("by-axis", tuple(obligations), tuple(caveats))


@lru_cache(maxsize=2048)
def _pattern(op: Op, claim: Claim) -> Claim:
    """The call with its symbols named in order. Where shards may be empty, every size may be 0."""
    sizes = [size for x in claim.inputs for size in (*x.shape, *(x.range or ()))]
    terms = [value for value in (*sizes, *claim.values) if isinstance(value, Term)]
    symbols = dict.fromkeys(part for part in t.subterms(*terms) if part.op == "var")
    renamed = {}
    for number, symbol in enumerate(symbols):
        low = 0 if claim.split == "any" and symbol.low == 1 else symbol.low
        renamed[symbol] = t.var(f"n{number}", symbol.sort, low)
    return claim.at(renamed)


@lru_cache(maxsize=2048)
def _outputs(op: Op, pattern: Claim) -> Outputs | None:
    """The shape and dtype of each output, if no branch changes them."""
    try:
        found = {
            tuple(None if y is None else (tuple(map(term_of, y.shape)), y.dtype) for y in traced.outputs)
            for _, traced in explore(lambda: attempt(Call(op, pattern)), feasible)
            if traced is not None
        }
    except (Unsupported, Unfollowable):
        return None
    return found.pop() if len(found) == 1 else None


def _fits(order: range, layouts: Sequence[Distribution | None], inputs: int) -> bool:
    """Whether the axes may be proved in this order, the outermost first."""
    for layout in filter(None, layouts):
        nested = (pair for cuts in layout.cuts if len(cuts) > 1 for pair in itertools.pairwise(cuts))
        if any(order.index(outer.axis) > order.index(inner.axis) for outer, inner in nested):
            return False
    # Along a replicated axis outside a partial one, equal totals do not yet make the pieces equal.
    for output in filter(None, layouts[inputs:]):
        for outer, inner in itertools.combinations(order, 2):
            unsure = output.placements[outer] == "R" and output.placements[inner].op
            if unsure and any(x and x.placements[outer] != "R" for x in layouts[:inputs]):
                return False
    return True


def _assumed_split(call: Call, layouts: Sequence[Distribution | None], axis: int) -> Split:
    """The claim's split, or a stronger one that `assume` states of every dim that only this axis cuts."""
    claim, parts = call.claim, t.lift(call.claim.mesh[axis])
    if claim.split == "even" or not any(condition.uses(parts) for condition in claim.assume):
        return claim.split
    outputs = _outputs(call.op, claim.without_layouts())
    if outputs is None:
        return claim.split
    shapes = [*(x.shape for x in claim.inputs), *(y[0] if y else () for y in outputs)]
    sizes = []
    for shape, layout in zip(shapes, layouts, strict=True):
        if layout and (dim := layout.placements[axis].dim) is not None:
            if layout.cuts[dim] != (Cut(axis),):
                return claim.split
            sizes.append(t.lift(shape[dim]))
    if all(t.eq(t.mod(size, parts), t.ZERO) in (t.TRUE, *claim.assume) for size in sizes):
        return "even"
    last = t.sub(parts, t.ONE)
    nonempty = (t.lt(t.mul(last, t.floordiv(t.add(size, last), parts)), size) for size in sizes)
    return "nonempty" if all(condition in claim.assume for condition in nonempty) else claim.split


@lru_cache(maxsize=16384)
def _one_axis(op: Op, pattern: Claim, column: Column, split: Split, thorough: bool) -> Proof | None:
    layouts = [placement and Layout(placements=[placement]) for placement in column]
    count = len(pattern.inputs)
    claim = pattern.with_layouts([x for x in layouts[:count] if x], [y or None for y in layouts[count:]])
    proof = index_proof(Call(op, amended(claim, mesh=_MESH, split=split)), thorough, brief=True)
    return proof if isinstance(proof, Proof) else None


@lru_cache(maxsize=16384)
def _local_pattern(op: Op, pattern: Claim, column: Column) -> Claim | None:
    """A call of which every device's local call is an instance."""
    lengths: dict[tuple[Term, int], Term] = {}

    def local(shape: Sequence[Term], placement: Placement | None) -> list[Term]:
        sizes = list(shape)
        if placement and placement.dim is not None:
            whole = sizes[placement.dim]
            low = int(pattern.split == "nonempty" or (pattern.split == "even" and (whole.low or 0) > 0))
            sizes[placement.dim] = lengths.setdefault(
                (whole, placement.pieces), t.var(f"l{len(lengths)}", "Int", low)
            )
        return sizes

    inputs = []
    for x, placement in zip(pattern.inputs, column, strict=False):
        shape = tuple(map(_plain, local([t.lift(n) for n in x.shape], placement)))
        # A range speaks of the tensor, and so says nothing of the pieces of a partial one.
        inputs.append(TensorArg(shape, x.layout, x.dtype, None if placement and placement.op else x.range))
    claim = pattern.with_inputs(inputs)
    if op.shape_of and pattern.localize:
        outputs = _outputs(op, pattern)
        if outputs is None:
            return None
        shapes = [
            y and list(map(wrap, local(y[0], p))) for y, p in zip(outputs, column[len(inputs) :], strict=True)
        ]
        localized = _localized(Call(op, claim), shapes)
        if localized is None:
            return None
        claim = localized
    return _pattern(op, claim)


def _plain(size: Any) -> Any:
    term = size.term if isinstance(size, Sym) else size
    return term.data if isinstance(term, Term) and term.op == "const" and term.sort == "Int" else term


def _localized(call: Call, shapes: Sequence[Any]) -> Claim | None:
    try:
        local = call.local_arguments(placeholders(call.claim.inputs), shapes)
    except (Rejected, Unsupported, Unfollowable):
        return None
    names = (name for name in call.op.shape_of if name in local)
    return call.with_arguments({name: map_leaves(local[name], _plain) for name in names}).claim
