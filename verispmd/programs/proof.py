"""Proves one case of a statement: first by the names of its steps, and then by Z3 on whole terms."""

from __future__ import annotations

import bisect
import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from verispmd.core import terms as t
from verispmd.core.claim import known_sizes, leaves
from verispmd.core.errors import Unsupported
from verispmd.core.layout import Cut, Distribution, Layout
from verispmd.core.result import Obligation, Proof
from verispmd.core.terms import Term
from verispmd.kernel.algebra import parts_of
from verispmd.kernel.expansion import Blocks
from verispmd.kernel.lowering import lower
from verispmd.kernel.ranges import Ranges
from verispmd.kernel.steps import Effort, Steps, settled
from verispmd.programs.capture import INPUT, POST, RESULT, Step, Trace
from verispmd.programs.cases import Case
from verispmd.programs.lanes import AnyDevice, Fabric, Keep, Lane, Ranks, joined, require_shape
from verispmd.programs.places import Place
from verispmd.semantics.definedness import defined, infinities
from verispmd.semantics.formulas.arithmetic import FINITE_INPUTS
from verispmd.semantics.op import input_name
from verispmd.semantics.tensor import Tensor, axis_variables
from verispmd.semantics.tracing.program import Slot
from verispmd.solver.prover.formulas import feasible
from verispmd.solver.prover.geometry import Shard, resolved
from verispmd.solver.prover.goals import (
    Branch,
    Goal,
    Unprovable,
    everywhere,
    input_entry,
    reads_input,
    whole_input,
)
from verispmd.solver.prover.index_proof import prove_branch
from verispmd.solver.prover.normal_form import Queries
from verispmd.solver.prover.partials import combined, with_range
from verispmd.solver.prover.partition import Partition
from verispmd.symbolic.numbers import term_of, wrap

LONG = 300  # steps, from which the terms of a program cannot be written out
_MOST_STEPS_FOR_Z3 = 90
_WINDOW, _MOST_MISSES = 60, 120
_NO_EFFORT, _FOR_A_CUT = Effort(0, 0, 0), Effort(30, 0, 1500)
_FOR_A_MODEL, _FOR_A_LAYER = Effort(60, 1, 10_000), Effort(1000, 4, 60_000, asks_solver=True)
_VIEWS = {
    "alias", "clone", "detach", "expand", "permute", "reshape", "select", "slice", "squeeze", "t",
    "transpose", "unsqueeze", "view", "_unsafe_view", "narrow", "unflatten", "movedim", "unbind", "split",
    "split_with_sizes",
}  # fmt: skip


class Gap(NamedTuple):
    """What was not proved."""

    message: str
    names: tuple[str, ...] = ()  # of the outputs and gradients that are open
    unmatched: tuple[Step, ...] = ()  # on the way to the first of them, from where the two sides part

    @property
    def parting(self) -> Place | None:
        return next((step.place for step in self.unmatched if step.place), None)


class _Comparison(NamedTuple):
    name: str
    shape: tuple[Term, ...]
    local: Term
    whole: Term
    title: str


class _Run:
    """Both sides of a case on terms, and what must be shown of them."""

    def __init__(self, case: Case, by_rank: bool) -> None:
        assert isinstance(case.whole, Trace)
        self.case, self.geometry = case, case.geometry
        self.whole = Lane(case.whole, case.premises, {})
        self.fabric: Fabric = Ranks(case) if by_rank else AnyDevice(case)
        self._tensors = case.tensors

    def _spread(self, layout: Layout, rank: int) -> Distribution:
        return layout.resolve(rank, len(self.case.claim.mesh))

    def shards(self, lane: Lane, shape: Sequence[Any], spread: Distribution) -> list[Shard]:
        found = (
            self.geometry.shard(term_of(n), c, lane.device) for n, c in zip(shape, spread.cuts, strict=True)
        )
        return [Shard(resolved(x.length), lambda i, x=x: resolved(x.position(i))) for x in found]  # type: ignore[misc]

    def read(self, lane: Lane, number: int, layout: Layout) -> Tensor:
        x = self._tensors[number]
        spread = self._spread(layout, len(x.shape))
        if lane.device is None:
            return whole_input(number, x, spread, self.fabric.mesh)
        shards = self.shards(lane, x.shape, spread)
        index = (*(lane.device[axis] for axis in spread.partial), *_position(shards))
        return Tensor([wrap(shard.length) for shard in shards], x.dtype, input_entry(number, x, index))

    def run_whole(self, keep: Keep) -> None:
        for _ in self.whole.run(self.read, keep, None):
            pass

    def comparisons(self) -> Iterator[_Comparison]:
        """It also adds the outputs' shapes to the lanes' requirements."""
        lanes = self.fabric.lanes
        for name in self.whole.trace.outputs:
            expected, pieces = self.whole.output(name), [lane.output(name) for lane in lanes]
            layouts = {lane.trace.outputs[name][1] for lane in lanes}
            if len(layouts) != 1 or (layout := layouts.pop()) is None:
                raise Unprovable(f"{name} has no layout")
            spread = self._spread(layout, expected.ndim)
            groups: dict[tuple[Term, ...], list[tuple[Lane, Tensor]]] = {}
            for lane, piece in zip(lanes, pieces, strict=True):
                lengths = [shard.length for shard in self.shards(lane, expected.shape, spread)]
                require_shape(lane, piece, lengths, f"{name} has the right local shape")
                if name in lane.trace.extents:
                    told, outer = lane.trace.extents[name]
                    parts = self.shards(lane, expected.shape, self._spread(outer, expected.ndim))
                    fits = t.and_(*(t.eq(lane.at(n), x.length) for n, x in zip(told, parts, strict=True)))
                    lane.requirements.append((fits, f"{name} has the right shape as a DTensor"))
                if len(lanes) > 1 and not feasible([*lane.premises, *(t.lt(t.ZERO, n) for n in lengths)]):
                    continue  # its shard is empty
                owner = tuple(x for axis, x in (lane.device or {}).items() if axis not in spread.partial)
                groups.setdefault(owner, []).append((lane, piece))
            first: dict[object, Sequence[Term]] = {}
            for group in groups.values():
                lane = group[0][0]
                shards = self.shards(lane, expected.shape, spread)
                shape = tuple(shard.length for shard in shards)
                ones = {
                    i: t.ZERO for i, n in zip(axis_variables(len(shape)), shape, strict=True) if n is t.ONE
                }
                held, total = self._combined(dict(group), spread)
                right = expected.entry(_position(shards))
                yield _Comparison(
                    name, shape, t.substitute(total, ones), right, f"{name} has the right entries"
                )
                if spread.partial and "R" in spread.placements:
                    copies = [x for axis, x in (lane.device or {}).items() if spread.placements[axis] == "R"]
                    others = tuple(
                        x for axis, x in (lane.device or {}).items() if spread.placements[axis] != "R"
                    )
                    at_first = [t.substitute(x, {d: t.ZERO for d in copies if d.op == "var"}) for x in held]
                    for mine, theirs in zip(held, first.setdefault(others, at_first), strict=True):
                        yield _Comparison(name, shape, mine, theirs, f"the replicas of {name} are equal")

    def _combined(self, pieces: dict[Lane, Tensor], spread: Distribution) -> tuple[Sequence[Term], Term]:
        if isinstance(self.fabric, AnyDevice):
            piece = self.fabric.on_any_device(pieces)
            return [piece], combined(piece, spread.partial, self.geometry.device, self.fabric.mesh)
        held = entries = [piece.term for piece in pieces.values()]
        for axis, op in reversed(spread.partial.items()):
            size = self.fabric.mesh[axis].data
            entries = [joined(op, entries[k : k + size]) for k in range(0, len(entries), size)]
        return held, entries[0]

    def given(self) -> list[Term]:
        """What the unsharded side is taken to meet."""
        outputs = map(self.whole.output, self.whole.trace.outputs)
        return [*(c for c, _ in self.whole.requirements), *(everywhere(y, defined(y.term)) for y in outputs)]


def _position(shards: Sequence[Shard]) -> list[Term]:
    pairs = zip(shards, axis_variables(len(shards)), strict=True)
    return [shard.position(t.ZERO if shard.length is t.ONE else index) for shard, index in pairs]


def _entry_bounds(case: Case) -> dict[str, tuple[Term, Term]]:
    """Of the inputs that hold integers: from their `range`, or from an op that takes them as indices."""
    assert isinstance(case.whole, Trace)
    bounds = {}
    whole = {input_name(k): x for k, x in case.tensors.items() if not x.layout.partial and "int" in x.dtype}
    for condition in case.whole.requirements:
        indices: dict[Term, Term] = {}
        while condition.op == "fold" and condition.data[0] == "all":
            indices[condition.args[0]], condition = condition.args[1:]
        entry = next((x for x in t.subterms(condition) if x.op == "read" and x.data in whole), None)
        if entry is not None and len(parts := parts_of(condition)) == 2 and parts[1].op == "not":
            lengths = [indices.get(index, t.ONE if index is t.ZERO else None) for index in entry.args]
            size = parts[1].args[0].args[0] if parts[1].args[0].op == "le" else entry
            running = [index for index in entry.args if index is not t.ZERO]  # a diagonal repeats one
            covers = lengths == [*map(t.lift, whole[entry.data].shape)] and (
                len(indices) == len(running) == len(set(running))
            )
            if covers and condition is t.within(entry, size) and not reads_input(size):
                bounds[entry.data] = t.ZERO, t.sub(size, t.ONE)
    ranged = {name: x.range for name, x in whole.items() if x.range}
    return bounds | {name: (t.lift(low), t.sub(t.lift(high), t.ONE)) for name, (low, high) in ranged.items()}


class _ByNames:
    def __init__(self, case: Case, by_rank: bool, cuts: bool) -> None:
        self._run, self._cuts, self._misses = _Run(case, by_rank), cuts, 0
        self._queries = Queries()
        devices = (
            {}
            if by_rank
            else {x: self._run.fabric.mesh[a] for a, x in case.geometry.device.items() if x.op == "var"}
        )
        self._steps = Steps(
            Ranges(devices, _entry_bounds(case)), self._queries.implies, self._blocks() if by_rank else ()
        )
        self._naming = self._steps.naming
        self._whole: list[Tensor] = []
        self._names_made: list[int] = []  # after each of those
        self._is_long = len(self._run.whole.trace.steps) > LONG
        self.lanes = [self._run.whole, *self._run.fabric.lanes]
        self.given: set[Term] = set()
        self.open: dict[str, str | None] = {}  # by title, with the name of its output

    def _blocks(self) -> list[Blocks]:
        """Each sharded dim by its shards, and by their halves too."""
        run, found = self._run, dict[Term, list[tuple[Term, Term]]]()
        for x in run.case.tensors.values():
            spread = x.layout.resolve(len(x.shape), len(run.case.claim.mesh))
            for size, cuts in zip(map(t.lift, x.shape), spread.cuts, strict=True):
                sizes = known_sizes(run.case.claim.mesh)
                places = itertools.product(*(range(sizes[cut.axis]) for cut in cuts))
                devices = [
                    {cut.axis: t.const(k) for cut, k in zip(cuts, place, strict=True)} for place in places
                ]
                pieces = math.prod(cut.pieces for cut in cuts)
                if pieces > 1 and (unit := t.exact_quotient(size, t.const(pieces * len(devices)))):
                    for count in (pieces, pieces * len(devices)):
                        found[t.mul(t.const(count), unit)] = [
                            (t.mul(t.const(k), unit), unit) for k in range(count)
                        ]
                elif len(devices) > 1 and pieces == 1:
                    shards = (run.geometry.shard(size, cuts, device) for device in devices)
                    found[size] = [(resolved(x.position(t.ZERO)), resolved(x.length)) for x in shards]
        for parts in known_sizes(run.case.claim.mesh):  # as a plan may shard a parameter
            for n in (
                n
                for x in run.case.tensors.values()
                for n in x.shape
                if isinstance(n, int) and n > parts and n % parts
            ):
                length = -(-n // parts)
                found.setdefault(
                    t.const(n), [(t.const(k), t.const(min(length, n - k))) for k in range(0, n, length)]
                )
        for size in {t.lift(size) for size in run.case.claim.mesh} - {t.ONE} - found.keys():
            found[size] = [(t.const(k), t.ONE) for k in range(size.data)]
        return [
            {
                size: blocks
                for size, blocks in found.items()
                if all(length is not size for _, length in blocks)
            }
        ]

    def _keep(self, lane: Lane, step: Step, x: Tensor) -> Tensor:
        if step.op.name.split(".")[1:2] and step.op.name.split(".")[1] in _VIEWS:
            return x
        x = self._steps.settle(x, lane.premises)
        if infinities(x.term):
            return x
        if lane.device is None:
            self._whole.append(x)
            self._names_made.append(len(self._naming.definitions))
        elif self._cuts and self._misses < _MOST_MISSES and not self._naming.is_known(lower(x.term)):
            return self._cut(lane, x)
        return x

    def _cut(self, lane: Lane, x: Tensor) -> Tensor:
        """A shard of one of the unsharded side's tensors, if this is equal to one."""
        naming, value = self._naming, lower(x.term)
        if any(naming.definitions[number].of_shard for number in naming.names_in(value)):
            return x
        pending, seen = list(naming.names_in(value)), set[int]()
        while pending and len(seen) < 4 * _WINDOW:
            if (number := pending.pop()) not in seen:
                seen.add(number)
                pending += naming.definitions[number].names if number >= naming.of_whole else ()
        start = bisect.bisect_right(
            self._names_made, max((k for k in seen if k < naming.of_whole), default=-1)
        )
        ranges = self._steps.ranges_of(list(map(term_of, x.shape)))
        for whole in self._whole[start : start + _WINDOW]:
            for position in (
                self._positions(lane, whole, x) if whole.kind == x.kind and whole.ndim == x.ndim else ()
            ):
                other = naming.value(lower(whole.entry(position)), ranges)
                if self._steps.are_equal(value, other, ranges, _FOR_A_CUT):
                    self._misses = 0
                    condition = naming.condition(lower(defined(whole.entry(position))), ranges)
                    return Tensor(x.shape, x.dtype, settled(t.and_(defined(x.term), condition), other))
        self._misses += 1
        return x

    def _positions(self, lane: Lane, whole: Tensor, x: Tensor) -> Iterator[list[Term]]:
        axes = range(len(self._run.fabric.mesh))
        options = [(), *((Cut(axis),) for axis in axes), *([tuple(map(Cut, axes))] if len(axes) > 1 else [])]
        fitting = []
        for size, length in zip(whole.shape, x.shape, strict=True):
            shards = (self._run.geometry.shard(term_of(size), cuts, lane.device) for cuts in options)
            fitting.append([shard for shard in shards if resolved(shard.length) is term_of(length)])
        return (
            [resolved(i) for i in _position(choice)]
            for choice in itertools.islice(itertools.product(*fitting), 4)
        )

    @property
    def obligations(self) -> list[Obligation]:
        laws = tuple(sorted(self._naming.laws))
        return [Obligation("the two sides' steps have the same normal forms", "", laws), *self._queries]

    def settle(self) -> None:
        run, steps = self._run, self._steps
        run.run_whole(self._keep)
        given = [
            steps.open_part(condition, steps.ranges, run.whole.premises)
            for condition in dict.fromkeys(run.given())
        ]
        self.given = {part for condition in given for part in parts_of(condition)}
        self._naming.of_whole = len(self._naming.definitions)
        run.fabric.run(run.read, self._keep)

    def prove(self) -> Gap | None:
        self.settle()
        run = self._run
        for name, shape, local, whole, title in run.comparisons():
            if title not in self.open and not self._agree(local, whole, shape):
                self.open[title] = name
            elif not self._holds(
                everywhere(Tensor(list(map(wrap, shape)), "bool", t.TRUE), defined(local)), run.whole.premises
            ):
                self.open[f"{name} is defined on each device"] = name
        for lane in run.fabric.lanes:
            for condition, title in dict.fromkeys(lane.requirements):
                if not self._holds(condition, lane.premises):
                    self.open[title] = None
        if not self.open:
            return None
        names = tuple(dict.fromkeys(filter(None, self.open.values())))
        return Gap(f"it was not shown that {next(iter(self.open))}", names)

    def _agree(self, local: Term, whole: Term, shape: Sequence[Term]) -> bool:
        effort = _FOR_A_LAYER if not self._is_long else _FOR_A_MODEL if len(self.open) < 4 else _NO_EFFORT
        return self._steps.agree(local, whole, self._steps.ranges_of(shape), effort)

    def _holds(self, condition: Term, premises: Sequence[Term]) -> bool:
        """On every device, given what the unsharded side meets."""
        steps = self._steps
        left = steps.open_part(condition, steps.ranges, premises)
        for axis, (device, size) in reversed(list(enumerate(steps.ranges.sizes.items()))):
            left = t.fold("all", device, size, left, axis) if left.uses(device) else left
        return set(parts_of(self._naming.condition(left, steps.ranges))) <= self.given

    def unmatched(self, name: str) -> tuple[Step, ...]:
        """The steps on the way to an output whose results the unsharded side does not have."""
        lanes = self._run.fabric.lanes
        lane = max(lanes, key=lambda lane: (len(lane.trace.steps), lanes.index(lane)))
        wanted, found = {lane.trace.outputs[name][0]} if name in lane.trace.outputs else set(), []
        for step in reversed(lane.trace.steps):
            tensors = [lane.slots[slot] for slot in wanted.intersection(step.results) if slot in lane.slots]
            if any(not self._naming.is_known(x.term) for x in tensors):
                found.append(step)
                wanted |= {x.number for x in leaves(list(step.arguments.values())) if isinstance(x, Slot)}
        last = [
            step
            for step in lane.trace.steps
            if step.place and step.results and step.results[0] <= max(wanted, default=-1)
        ]
        return tuple(reversed(found)) if any(step.place for step in found) else tuple(last[-1:])

    def derivation(self) -> tuple[dict[str, Any], ...]:
        lane, rows = self._run.fabric.lanes[-1], []
        calls = {
            step.arguments["number"]: step.arguments["call"] for step in lane.trace.steps if step.op is POST
        }
        for step in (step for step in lane.trace.steps[: 4 * LONG] if step.results):
            x = lane.slots[step.results[0]]
            operands = [f"t{y.number}" for y in leaves(list(step.arguments.values())) if isinstance(y, Slot)]
            primitive = calls[step.arguments["number"]].label if step.op is RESULT else step.op.name
            layout, reason = self._standing(step, x)
            row = {
                "name": f"t{step.results[0]}",
                "primitive": primitive.removeprefix("aten."),
                "operands": operands,
            }
            rows.append(
                row | {"layout": layout, "lemma": f"{reason}  {step.place or ''}".strip(), "lost": False}
            )
        return tuple(rows)

    def _standing(self, step: Step, x: Tensor) -> tuple[str, str]:
        """A step's layout and its reason, for a reader."""
        if step.op is INPUT:
            return str(step.arguments["layout"]), ""
        if not self._naming.is_known(x.term):
            is_partial = any(self._naming.definitions[k].of_shard for k in self._naming.names_in(x.term))
            return ("partial", "it folds over a shard") if is_partial else ("local", "it is kept as a term")
        indices = [
            t.variables(index) for part in t.subterms(x.term) if part.op == "read" for index in part.args
        ]
        placements = [
            next(
                (
                    f"S({dim})"
                    for dim, i in enumerate(axis_variables(x.ndim))
                    if any({i, d} <= v for v in indices)
                ),
                "R",
            )
            for d in self._steps.ranges.sizes
        ]
        return ",".join(placements) or "a shard", "the reference computes the same there"


def _by_solver(case: Case, by_rank: bool, titles: Sequence[str]) -> list[Obligation]:
    """Raises `Unprovable`."""
    run = _Run(case, by_rank)
    run.run_whole(lambda _, __, x: x)
    run.fabric.run(run.read, lambda _, __, x: x)
    goals = []
    for name, shape, local, whole, title in run.comparisons():
        indices = tuple(zip(axis_variables(len(shape)), shape, strict=True))
        given = (*(t.within(*pair) for pair in indices), defined(whole))
        if title in titles:
            goals.append(Goal(title, given, t.eq(local, whole), indices, (local, whole)))
        if title in titles or f"{name} is defined on each device" in titles:
            goals.append(Goal(f"{name} is defined on each device", given, defined(local), indices))
    for lane in run.fabric.lanes:
        goals += [
            Goal(title, (lane.condition,), c)
            for c, title in dict.fromkeys(lane.requirements)
            if title in titles
        ]
    cuts, premises = {}, [*case.premises, *(c for c, _ in run.whole.requirements)]
    for number, x in case.tensors.items():
        spread, whole_x = (
            x.layout.resolve(len(x.shape), len(case.claim.mesh)),
            run.read(run.whole, number, x.layout),
        )
        cuts[input_name(number)] = [()] * len(spread.partial) + list(spread.cuts)
        premises.append(everywhere(whole_x, with_range(whole_x.term, x)))
    outputs = [run.whole.output(name) for name in run.whole.trace.outputs]
    return prove_branch(Branch(Partition(case.geometry, cuts), premises, outputs, goals))


class Proved(NamedTuple):
    proof: Proof
    is_conditional: bool  # on the reference being defined, which is not plainly so
    tests_for_nan: bool


def prove_case(case: Case, by_rank: bool, thorough: bool = True) -> Proved | Gap:
    """Raises `NeedsRanks` and `Deadlock`."""
    assert isinstance(case.whole, Trace)
    try:
        for cuts in (True,) if len(case.whole.steps) > LONG else (False, True) if thorough else (False,):
            attempt = _ByNames(case, by_rank, cuts)
            if (gap := attempt.prove()) is None:
                break
    except (Unprovable, Unsupported) as error:
        return Gap(str(error))
    obligations = attempt.obligations
    if gap is not None:
        steps = sum(len(path.steps) for path in case.paths if isinstance(path, Trace))
        try:
            if not thorough or steps > _MOST_STEPS_FOR_Z3 * (1 + by_rank):
                raise Unprovable(gap.message)
            obligations += _by_solver(case, by_rank, list(attempt.open))
        except (Unprovable, Unsupported):
            return gap._replace(unmatched=attempt.unmatched(gap.names[0]) if gap.names else ())
    caveats = tuple(sorted({text for lane in attempt.lanes for text in lane.caveats}))
    proof = Proof("steps", tuple(obligations), caveats, attempt.derivation())
    return Proved(proof, bool(attempt.given), any(FINITE_INPUTS in lane.notes for lane in attempt.lanes))


def gap_before(name: str, case: Case, by_rank: bool) -> Gap:
    """Where the two sides part on the way to an output that is wrong. Raises `NeedsRanks` and `Deadlock`."""
    try:
        attempt = _ByNames(case, by_rank, cuts=True)
        attempt.settle()
    except (Unprovable, Unsupported) as error:
        return Gap(str(error))
    return Gap(f"{name} is wrong", (name,), attempt.unmatched(name))
