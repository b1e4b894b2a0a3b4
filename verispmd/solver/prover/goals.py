"""Turns a claim into statements about one arbitrary device and one arbitrary entry.

On that device a sharded input reads `x[offset + j]` and a partial one `x[device, j]`. For the unsharded
op, a partial input is the fold of its pieces. The claim holds if the local call is accepted, gives the
right shapes, is defined, and its entries, folded over the output's partial axes, are the global ones.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from verispmd.core import terms as t
from verispmd.core.claim import Claim, TensorArg, Value, input_distributions, map_leaves
from verispmd.core.dtypes import KINDS
from verispmd.core.errors import Rejected
from verispmd.core.layout import Distribution
from verispmd.core.terms import Term
from verispmd.semantics.call import Call
from verispmd.semantics.definedness import defined
from verispmd.semantics.op import Traced, as_size, input_name, is_input_entry
from verispmd.semantics.tensor import SORTS, Tensor, axis_variables
from verispmd.solver.prover.formulas import feasible
from verispmd.solver.prover.geometry import Geometry, Shard
from verispmd.solver.prover.knowledge import unsimplified
from verispmd.solver.prover.partials import combined, with_range
from verispmd.solver.prover.partition import Partition
from verispmd.solver.prover.substitution import simplified
from verispmd.symbolic.numbers import term_of, wrap
from verispmd.symbolic.paths import Path, explore

Rewrite = Callable[[Traced], Traced]


class Unprovable(Exception):
    """The claim fails for a reason that needs no solver, at least on a branch that could not be ruled out."""


class Goal(NamedTuple):
    title: str
    given: tuple[Term, ...]
    conclusion: Term
    indices: tuple[tuple[Term, Term], ...] = ()  # index terms that occur, each with the size it lies below
    sides: tuple[Term, Term] | None = None  # for an equation between entries: local, then global
    instead: tuple[Goal, ...] = ()  # goals that together imply this one, and are often easier


@dataclass
class Branch:
    """The goals for one branch of the unsharded op."""

    partition: Partition
    premises: list[Term]
    outputs: Sequence[Tensor]  # all defined, which is a premise as well
    goals: list[Goal]
    caveats: tuple[str, ...] = ()


def everywhere(tensor: Tensor, formula: Term) -> Term:
    """That a formula over the axis variables holds at every index of the tensor."""
    for variable, size in reversed(list(zip(axis_variables(tensor.ndim), tensor.shape, strict=True))):
        formula = t.fold("all", variable, term_of(size), formula)
    return formula


def attempt(call: Call, inputs: Sequence[Tensor] | None = None) -> Traced | None:
    """The unsharded op on the current branch, or None if it rejects its arguments there."""
    try:
        return call.trace(inputs)
    except Rejected:
        return None


def cases(call: Call, rewrite: Rewrite) -> Iterator[Branch]:
    """`rewrite` gives a trace with equal outputs.

    Raises `Unprovable`, `IllFormed`, `Unsupported` or `Unfollowable`."""
    layouts = input_distributions(call.claim)
    sharded = [
        (t.lift(n), c)
        for x, d in zip(call.claim.inputs, layouts, strict=True)
        for n, c in zip(x.shape, d.cuts, strict=True)
    ]
    call = Call(call.op, simplified(call.claim, sharded))
    claim, mesh = call.claim, tuple(map(t.lift, call.claim.mesh))
    inputs = [whole_input(k, x, layouts[k], mesh) for k, x in enumerate(claim.inputs)]
    for path, whole in _branches(call, inputs):
        whole = rewrite(whole)
        outputs = _output_distributions(claim, whole)
        sharded = [
            (term_of(n), cuts) for y, d in outputs.values() for n, cuts in zip(y.shape, d.cuts, strict=True)
        ]
        required = [condition for condition, _ in whole.requirements if not reads_input(condition)]
        narrowed = simplified(claim, sharded, [*path.conditions, *required])
        if narrowed is not claim:
            yield from cases(Call(call.op, narrowed), rewrite)
            continue
        geometry = Geometry(mesh, claim.split)
        for x, layout in [*zip(inputs, layouts, strict=True), *outputs.values()]:
            for size, cuts in zip(x.shape, layout.cuts, strict=True):
                geometry.assume_split(term_of(size), cuts)
        on_sizes = [*path.conditions, *required, *geometry.premises]
        if len(path.conditions) + len(required) and not feasible(on_sizes):
            continue
        cuts_by_input = {input_name(k): [()] * len(d.partial) + list(d.cuts) for k, d in enumerate(layouts)}
        on_values = [condition for condition, _ in whole.requirements if reads_input(condition)]
        on_values += [
            everywhere(x, with_range(x.term, given)) for x, given in zip(inputs, claim.inputs, strict=True)
        ]
        goals, caveats = _local_goals(call, layouts, whole, outputs, geometry, on_sizes, rewrite)
        tensors = [y for y, _ in outputs.values()]
        yield Branch(Partition(geometry, cuts_by_input), on_sizes + on_values, tensors, goals, caveats)


@lru_cache(maxsize=64)
def _branches_of(_: Hashable) -> list[tuple[Path, Traced]]:
    return []


def _branches(call: Call, inputs: Sequence[Tensor]) -> Iterator[tuple[Path, Traced]]:
    """Those that the unsharded op accepts. Claims share them, since no shard has a part in them."""
    remaining = iter(inputs)

    def described(value: Value) -> object:
        if isinstance(value, TensorArg):
            return value.shape, value.dtype, next(remaining).term
        return type(value), value

    claim = call.claim
    known = _branches_of((call.op, map_leaves((claim.args, claim.kwargs), described), claim.assume))
    if known:
        yield from known
        return
    found = []
    for path, whole in explore(lambda: attempt(call, inputs), feasible, claim.assume):
        if whole is not None:
            found.append((path, whole))
            yield path, whole
    known[:] = found  # only once all of them are found


@lru_cache(maxsize=1024)
def reads_input(condition: Term) -> bool:
    return any(part.op == "fold" or is_input_entry(part) for part in t.subterms(condition))


def _output_distributions(claim: Claim, whole: Traced) -> dict[int, tuple[Tensor, Distribution]]:
    if len(whole.outputs) != len(claim.outputs):
        raise Unprovable("the op has another number of outputs")
    found = {}
    for number, (output, layout) in enumerate(zip(whole.outputs, claim.outputs, strict=True)):
        if output is not None:
            if layout is None:
                raise Unprovable(f"output {number} has no layout")
            found[number] = output, layout.resolve(output.ndim, len(claim.mesh))
    return found


def input_entry(number: int, x: TensorArg, index: Sequence[Term]) -> Term:
    """A known least value settles tests such as `target != ignore_index`, even deep inside a sum."""
    sort, partial = SORTS[KINDS[x.dtype]], x.layout.partial
    if sort == "Bool" and set(partial.values()) == {"avg"}:
        index = [*[t.ZERO] * len(partial), *index[len(partial) :]]  # only equal bools average to a bool
    least = t.lift(x.range[0]).low if x.range and sort == "Int" and not partial else None
    return t.read(input_name(number), index, sort, max(least or 0, 0) if x.dtype == "uint8" else least)


def whole_input(number: int, x: TensorArg, layout: Distribution, mesh: Sequence[Term]) -> Tensor:
    return Tensor([as_size(n) for n in x.shape], x.dtype, _whole_entry(number, x, layout, tuple(mesh)))


@lru_cache(maxsize=1024)
def _whole_entry(number: int, x: TensorArg, layout: Distribution, mesh: tuple[Term, ...]) -> Term:
    device = {axis: t.fresh_index() for axis in layout.partial}
    index = (*device.values(), *axis_variables(len(x.shape)))
    piece = input_entry(number, x, index)
    term = combined(piece, layout.partial, device, mesh)
    return t.to_bool(term) if x.dtype == "bool" else term


def _shards(x: Sequence[Term], layout: Distribution, geometry: Geometry) -> list[Shard]:
    return [geometry.shard(size, cuts) for size, cuts in zip(x, layout.cuts, strict=True)]


def _local_input(number: int, x: TensorArg, layout: Distribution, geometry: Geometry) -> Tensor:
    shards = _shards([t.lift(n) for n in x.shape], layout, geometry)
    positions = (
        shard.position(axis) for shard, axis in zip(shards, axis_variables(len(shards)), strict=True)
    )
    index = (*(geometry.device[axis] for axis in layout.partial), *positions)
    return Tensor([wrap(shard.length) for shard in shards], x.dtype, input_entry(number, x, index))


def _local_goals(
    call: Call,
    layouts: Sequence[Distribution],
    whole: Traced,
    outputs: dict[int, tuple[Tensor, Distribution]],
    geometry: Geometry,
    on_sizes: Sequence[Term],
    rewrite: Rewrite,
) -> tuple[list[Goal], tuple[str, ...]]:
    """With the caveats of every trace that they rest on."""
    inputs = [_local_input(k, x, layouts[k], geometry) for k, x in enumerate(call.claim.inputs)]
    shards = {k: _shards([term_of(n) for n in y.shape], d, geometry) for k, (y, d) in outputs.items()}
    shapes = [[wrap(s.length) for s in shards[k]] if k in shards else None for k in range(len(whole.outputs))]

    def run_locally() -> Traced | Rejected:
        try:
            return rewrite(call.op.trace(call.local_arguments(inputs, shapes)))
        except Rejected as error:
            return error

    goals: list[Goal] = []
    branches: list[tuple[tuple[Term, ...], Traced]] = []
    for path, local in explore(run_locally, feasible, on_sizes):
        branch = tuple(path.conditions[len(on_sizes) :])
        ranks = None if isinstance(local, Rejected) else [y if y is None else y.ndim for y in local.outputs]
        if isinstance(local, Rejected) or ranks != [y if y is None else y.ndim for y in whole.outputs]:
            if not branch:
                raise Unprovable(
                    f"the local kernel raises: {local}" if ranks is None else "a local rank is wrong"
                )
            goals.append(Goal("no device takes a branch on which the kernel fails", branch, t.FALSE))
            continue
        branches.append((branch, local))
        goals += [Goal(f"it is never so on a device that {why}", branch, c) for c, why in local.requirements]
    for number, (output, layout) in outputs.items():
        mine = [(branch, y) for branch, local in branches if (y := local.outputs[number]) is not None]
        accepted = _on_every_device(_accepted_sizes(branches), layout, geometry)
        for goal in _output_goals(f"output {number}", output, layout, shards[number], mine, geometry):
            goals.append(goal._replace(given=(*goal.given, accepted)) if goal.sides else goal)
    return goals, (*whole.caveats, *(text for _, local in branches for text in local.caveats))


def _accepted_sizes(branches: Sequence[tuple[tuple[Term, ...], Traced]]) -> Term:
    """What the local kernel requires of sizes. It is a goal for any one device, and so holds of all."""
    required = (
        (branch, c) for branch, local in branches for c, _ in local.requirements if not reads_input(c)
    )
    return t.and_(*(t.implies(t.and_(*branch), condition) for branch, condition in required))


def _on_every_device(formula: Term, layout: Distribution, geometry: Geometry) -> Term:
    return combined(formula, dict.fromkeys(layout.partial, "all"), geometry.device, geometry.mesh)


def _output_goals(
    name: str,
    output: Tensor,
    layout: Distribution,
    shards: Sequence[Shard],
    branches: Sequence[tuple[tuple[Term, ...], Tensor]],
    geometry: Geometry,
) -> Iterator[Goal]:
    index = [
        t.ZERO if s.length is t.ONE else i for s, i in zip(shards, axis_variables(output.ndim), strict=True)
    ]
    position = [shard.position(i) for shard, i in zip(shards, index, strict=True)]
    indices = (
        *zip(index, (s.length for s in shards), strict=True),
        *zip(position, map(term_of, output.shape), strict=True),
    )
    expected = output.entry(position)
    given = (*(t.within(i, size) for i, size in indices), defined(expected))

    def equation(branch: tuple[Term, ...], entry: Term) -> Goal:
        return Goal(
            f"{name} has the right entries", branch + given, t.eq(entry, expected), indices, (entry, expected)
        )

    for branch, local in branches:
        lengths = (unsimplified("eq", term_of(n), s.length) for n, s in zip(local.shape, shards, strict=True))
        yield Goal(f"{name} has the right local shape", branch, t.and_(*lengths))
        yield Goal(f"{name} is defined on each device", branch + given, defined(local.entry(index)), indices)
        if not layout.partial:
            yield equation(branch, local.entry(index))
    if layout.partial and branches:
        # Devices that are folded together may take different branches.
        piece = branches[-1][1].entry(index)
        for branch, local in branches[:-1]:
            piece = t.ite(t.and_(*branch), local.entry(index), piece)
        total = combined(piece, layout.partial, geometry.device, geometry.mesh)
        instead: list[Goal] = []
        if len(branches) > 1 and not total.mentions_infinity:
            # A shortcut for an empty shard usually computes just what the general formula does.
            entries = [(branch, local.entry(index)) for branch, local in branches]
            general = max(
                (entry for _, entry in entries), key=lambda entry: sum(1 for _ in t.subterms(entry))
            )
            for branch, entry in entries:
                title = f"one formula gives {name} on every branch"
                instead.append(Goal(title, branch + given, t.eq(entry, general), indices))
            instead.append(equation((), combined(general, layout.partial, geometry.device, geometry.mesh)))
        yield equation((), total)._replace(instead=tuple(instead))
        if total.mentions_infinity:
            yield Goal(f"the pieces of {name} combine to a number", given, defined(total), indices)
        copies = {geometry.device[a]: t.ZERO for a, p in enumerate(layout.placements) if p == "R"}
        first = t.substitute(piece, copies)
        if first is not piece:
            yield Goal(f"the replicas of {name} are equal", given, t.eq(piece, first), indices)
