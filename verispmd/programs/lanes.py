"""Runs traces step by step on terms, with their collectives matched.

A lane is one rank of a given mesh, or one way through the code for an arbitrary device. What becomes of each
result is up to the caller: a proof gives it a name, and an exact run computes it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from verispmd.core import shards
from verispmd.core import terms as t
from verispmd.core.claim import known_sizes, map_leaves
from verispmd.core.errors import Rejected, Unsupported
from verispmd.core.layout import Layout
from verispmd.core.terms import Term
from verispmd.programs.capture import INPUT, POST, RESULT, Step, Trace
from verispmd.programs.cases import Case
from verispmd.programs.exchange import Exchange, Meeting
from verispmd.programs.world import Collective, rank_of
from verispmd.run.pool import progress
from verispmd.semantics.tensor import Tensor, axis_variables
from verispmd.semantics.tracing.program import Slot
from verispmd.solver.prover.formulas import feasible
from verispmd.solver.prover.geometry import resolved
from verispmd.solver.prover.goals import Unprovable
from verispmd.solver.prover.partials import combined, fold_kind
from verispmd.symbolic.numbers import Sym, term_of, wrap
from verispmd.symbolic.paths import Explorer, Path, current_path

Keep = Callable[["Lane", Step, Tensor], Tensor]
Read = Callable[["Lane", int, Layout], Tensor]  # an input by its number
_STEPS_PER_REPORT = 500


class Lane:
    def __init__(
        self,
        trace: Trace,
        premises: Sequence[Term],
        values: Mapping[Term, Term],
        device: Mapping[int, Term] | None = None,
    ) -> None:
        """`values` stand for symbols of the trace. The unsharded side has no `device`."""
        self.trace, self._values, self.device = trace, values, device
        self.condition = t.and_(*map(self.at, trace.conditions))
        self.premises = [*map(self.at, premises), *map(self.at, trace.conditions)]
        self.slots: dict[int, Tensor] = {}
        self.requirements: list[tuple[Term, str]] = []
        self.notes: set[str] = set()
        self.caveats: set[str] = set()

    def at(self, term: Term) -> Term:
        return resolved(t.substitute(term, self._values)) if self._values else term

    def output(self, name: str) -> Tensor:
        if name not in self.trace.outputs:
            raise Unprovable(f"{name} is missing")
        return self.slots[self.trace.outputs[name][0]]

    def _fill(self, value: Any) -> Any:
        if isinstance(value, Slot):
            return self.slots[value.number]
        return wrap(self.at(value.term)) if isinstance(value, Sym) else value

    def run(self, read: Read, keep: Keep, fabric: Fabric | None) -> Iterator[Meeting]:
        # The trace has passed each test that a definition makes, so its conditions leave one way open.
        path = Path(feasible, Explorer(), list(self.premises))
        posted: dict[int, tuple[Collective, Meeting]] = {}
        for number, step in enumerate(self.trace.steps):
            arguments = {
                name: value if name == "call" and step.op is POST else map_leaves(value, self._fill)
                for name, value in step.arguments.items()
            }
            results: Sequence[Tensor | None] = ()
            if step.op is INPUT:
                self.slots[step.results[0]] = read(self, arguments["number"], arguments["layout"])
            elif step.op is POST and fabric is not None:
                call = arguments["call"]
                call = (
                    call._replace(detail=wrap(self.at(call.detail)))
                    if isinstance(call.detail, Term)
                    else call
                )
                posted[arguments["number"]] = call, fabric.post(self, call, arguments["tensor"])
            elif step.op is RESULT and fabric is not None:
                call, meeting = posted.pop(arguments["number"])
                if not meeting.is_complete:
                    yield meeting
                results = [fabric.result(self, call, meeting, arguments["tensor"])]
            else:
                results = self._computed(step, arguments, path)
            for slot, result in zip(step.results, (y for y in results if y is not None), strict=False):
                self.slots[slot] = keep(self, step, result)
            if number % _STEPS_PER_REPORT == 0:
                progress()

    def _computed(self, step: Step, arguments: dict[str, Any], path: Path) -> Sequence[Tensor | None]:
        token, path.branches = current_path.set(path), 0
        try:
            traced = step.op.trace(arguments)
        except Rejected as error:
            raise Unprovable(f"{step.op.name} raises at {step.place}: {error}") from None
        finally:
            current_path.reset(token)
        if path.explorer.weight > 1:
            raise Unsupported(f"{step.op.name} at {step.place} makes a test that its trace has not")
        self.requirements += [
            (condition, f"{step.op.name} accepts its arguments at {step.place}")
            for condition, _ in traced.requirements
        ]
        self.notes.update(traced.notes)
        self.caveats.update(traced.caveats)
        return traced.outputs


class Fabric:
    """The lanes of the sharded side."""

    lanes: list[Lane]

    def __init__(self, case: Case) -> None:
        self._exchange = Exchange()
        self.geometry, self.mesh = case.geometry, [t.lift(size) for size in case.claim.mesh]

    def run(self, read: Read, keep: Keep) -> None:
        """Raises `Deadlock`."""
        self._exchange.run([lane.run(read, keep, self) for lane in self.lanes])

    def post(self, lane: Lane, call: Collective, tensor: Tensor) -> Meeting:
        raise NotImplementedError

    def result(self, lane: Lane, call: Collective, meeting: Meeting, own: Tensor) -> Tensor:
        raise NotImplementedError

    def _moved(
        self,
        call: Collective,
        own: Tensor,
        count: Term,
        place: Term,
        member: Callable[[Term, Sequence[Term]], Term],
    ) -> Tensor:
        """The result of a collective that computes nothing. `member` reads a member's tensor at an index."""
        if call.kind == "gather":
            first, *rest = axis_variables(own.ndim + 1)
            return Tensor(
                (wrap(count), *own.shape), own.dtype, member(t.ZERO if count is t.ONE else first, rest)
            )
        axes = axis_variables(own.ndim)
        if call.kind == "exchange":
            return Tensor(
                own.shape, own.dtype, member(t.ZERO if count is t.ONE else axes[0], (place, *axes[1:]))
            )
        return Tensor(
            own.shape, own.dtype, member(term_of(call.detail) if call.kind == "root" else t.ZERO, axes)
        )


def require_shape(lane: Lane, x: Tensor, shape: Sequence[Term], what: str) -> None:
    if x.ndim != len(shape):
        raise Unprovable(f"it is not so that {what}")
    lane.requirements.append((t.and_(*map(t.eq, map(term_of, x.shape), shape)), what))


def _check_average(call: Collective, own: Tensor) -> None:
    if call.detail == "avg" and own.kind != "float":
        raise Unsupported(f"{call} averages integers")


class Ranks(Fabric):
    """One lane for each rank."""

    def __init__(self, case: Case, values: Mapping[Term, Term] | None = None) -> None:
        super().__init__(case)
        self.sizes = known_sizes(case.claim.at(values or {}).mesh)
        self.lanes, self._positions = [], {}
        for position in shards.devices(self.sizes):
            device = dict(enumerate(map(t.const, position)))
            at = {
                **(values or {}),
                **{x: device[a] for a, x in case.geometry.device.items() if x.op == "var"},
            }
            lanes = [Lane(path, case.premises, at, device) for path in case.paths if isinstance(path, Trace)]
            lanes = [lane for lane in lanes if lane.condition is not t.FALSE]
            if len(lanes) > 1:
                lanes = [lane for lane in lanes if feasible(lane.premises)]
            if len(lanes) != 1:
                raise Unsupported("a rank's way through the code depends on the size of its shard")
            self.lanes += lanes
            self._positions[lanes[0]] = position

    def _members(self, lane: Lane, call: Collective) -> tuple[int, tuple[int, ...]]:
        position = self._positions[lane]
        return rank_of(self.sizes, position), call.team.members(self.sizes, position)

    def post(self, lane: Lane, call: Collective, tensor: Tensor) -> Meeting:
        if isinstance(call.detail, Sym):
            raise Unsupported(f"the peer of {call} depends on a size")
        rank, members = self._members(lane, call)
        if isinstance(call.detail, int) and not 0 <= call.detail < len(members):
            raise Unprovable(f"the group of {call} has no rank {call.detail}")
        return self._exchange.post(rank, call, tensor, members)

    def result(self, lane: Lane, call: Collective, meeting: Meeting, own: Tensor) -> Tensor:
        tensors = [meeting.tensors[member] for member in meeting.members]
        for other in tensors:
            if other.dtype != own.dtype:
                raise Unprovable(f"the ranks differ in the dtype of {call}")
            require_shape(lane, other, list(map(term_of, own.shape)), f"all ranks give {call} one shape")
        if call.kind == "reduce":
            _check_average(call, own)
            return Tensor(own.shape, own.dtype, joined(call.detail, [x.term for x in tensors]))
        rank, members = self._members(lane, call)

        def member(place: Term, index: Sequence[Term]) -> Term:
            chosen = [tensors[place.data]] if place.op == "const" else tensors
            return t.selected(t.ZERO if place.op == "const" else place, [x.entry(index) for x in chosen])

        return self._moved(call, own, t.const(len(tensors)), t.const(members.index(rank)), member)


def joined(op: str, entries: list[Term]) -> Term:
    kind = fold_kind(op, entries[0].sort == "Bool")
    if kind in t.BOOLEAN_FOLDS:
        return t.joined(kind, list(map(t.to_bool, entries)))
    return t.div(t.total(entries), t.const(len(entries))) if kind == "avg" else t.joined(kind, entries)


class AnyDevice(Fabric):
    """One lane for each way through the code. All must post the same collectives in the same order."""

    def __init__(self, case: Case) -> None:
        super().__init__(case)
        self.lanes = [
            Lane(path, case.premises, {}, case.geometry.device)
            for path in case.paths
            if isinstance(path, Trace)
        ]

    def post(self, lane: Lane, call: Collective, tensor: Tensor) -> Meeting:
        if call.kind in ("send", "receive") or call.team.ranks is not None:
            raise NeedsRanks(f"it calls {call}")
        if isinstance(call.detail, Sym):
            if any(call.detail.term.uses(self.geometry.device[axis]) for axis in call.team.axes):
                raise NeedsRanks(f"the root of {call} depends on the rank")
            call = call._replace(detail=call.detail.term)
        every = range(len(self.lanes))
        call = call._replace(label=f"{call.label} {call.team} {call.group}", group=0)
        return self._exchange.post(self.lanes.index(lane), call, tensor, every)

    def on_any_device(self, tensors: Mapping[Lane, Tensor]) -> Term:
        """One entry for all lanes. A fold over devices must never stand under one lane's condition."""
        *others, (_, last) = tensors.items()
        entry = last.term
        for lane, x in others:
            entry = t.ite(lane.condition, x.term, entry)
        return entry

    def result(self, lane: Lane, call: Collective, meeting: Meeting, own: Tensor) -> Tensor:
        tensors = [meeting.tensors[member] for member in meeting.members]
        axes, device = call.team.axes, self.geometry.device
        variables = [device[axis] for axis in axes]
        first = {variable: t.ZERO for variable in variables if variable.op == "var"}
        shape = [t.substitute(term_of(size), first) for size in tensors[0].shape]
        require_shape(lane, own, shape, f"all ranks give {call} one shape")
        if len({(x.dtype, x.ndim) for x in tensors}) > 1:
            raise Unprovable(f"the ranks differ in the dtype or rank of {call}")
        entry, sizes = (
            self.on_any_device(dict(zip(self.lanes, tensors, strict=True))),
            [wrap(self.mesh[axis]) for axis in axes],
        )
        if call.kind == "reduce":
            _check_average(call, own)
            return Tensor(
                own.shape, own.dtype, combined(entry, dict.fromkeys(axes, call.detail), device, self.mesh)
            )

        def member(place: Term, index: Sequence[Term]) -> Term:
            positions = map(term_of, _unravelled(place, [term_of(size) for size in sizes]))
            values = {x: k for x, k in zip(variables, positions, strict=True) if x.op == "var"}
            return t.substitute(entry, values | dict(zip(axis_variables(own.ndim), index, strict=True)))

        count, place = t.product(map(term_of, sizes)), term_of(rank_of(sizes, list(map(wrap, variables))))
        if call.kind == "root":
            lane.requirements.append((t.within(term_of(call.detail), count), f"{call} has a root"))
        return self._moved(call, own, count, place, member)


def _unravelled(index: Term, sizes: Sequence[Term]) -> list[Term]:
    positions = []
    for size in reversed(sizes[1:]):
        index, position = t.floordiv(index, size), t.mod(index, size)
        positions.append(position)
    return [index, *reversed(positions)][: len(sizes)]


class NeedsRanks(Exception):
    """Only with a lane for each rank can its collectives be matched."""
