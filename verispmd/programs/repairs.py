"""Suggests the one collective whose addition, removal or change is proved to mend a program."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from verispmd.programs.capture import POST, RESULT, Step, Trace
from verispmd.programs.cases import Case
from verispmd.programs.exchange import Deadlock
from verispmd.programs.lanes import NeedsRanks
from verispmd.programs.proof import Gap, Proved, prove_case
from verispmd.programs.world import Collective, Team
from verispmd.semantics.op import Op
from verispmd.semantics.tracing.program import Slot

Edit = Callable[[Trace], Trace]
_MOST_EDITS, _OPS = 24, ("sum", "avg", "max")
_KEPT = Op("kept", lambda tensor: tensor)


def repair(
    found: Sequence[Case], by_rank: bool, gap: Gap, name: str | None, names: Sequence[str] | None
) -> str | None:
    """`name` is that of the wrong output, and `names` are the mesh axes'."""
    first = found[0].paths[0]
    assert isinstance(first, Trace)
    axes = range(len(found[0].claim.mesh))
    teams = {
        Team((axis,)): f" over {names[axis] if names else f'mesh axis {axis}'}"
        for axis in axes
        if len(axes) > 1
    }
    edits = [*_changes(first), *_additions(gap, name, teams | {Team(tuple(axes)): ""})]
    for advice, edit in edits[:_MOST_EDITS]:
        edited = (
            replace(case, paths=[edit(path) for path in case.paths if isinstance(path, Trace)])
            for case in found
        )
        try:
            if all(isinstance(prove_case(case, by_rank, thorough=False), Proved) for case in edited):
                return advice
        except (NeedsRanks, Deadlock):
            continue
    return None


def _changes(trace: Trace) -> Iterator[tuple[str, Edit]]:
    calls = (step.arguments["call"] for step in trace.steps if step.op is POST)
    for call in dict.fromkeys(call for call in calls if call.kind == "reduce"):
        if call.label == "all_reduce":
            yield f"drop the {call}", partial(_changed, call=call, op=None)
        for op in (op for op in _OPS if op != call.detail):
            yield f"reduce by {op} in the {call}", partial(_changed, call=call, op=op)


def _changed(trace: Trace, call: Collective, op: str | None) -> Trace:
    steps, dropped = [], set()
    for step in trace.steps:
        if step.op is POST and step.arguments["call"] == call and op is None:
            dropped.add(step.arguments["number"])
        elif step.op is POST and step.arguments["call"] == call:
            steps.append(step._replace(arguments=step.arguments | {"call": call._replace(detail=op)}))
        elif step.op is RESULT and step.arguments["number"] in dropped:
            steps.append(step._replace(op=_KEPT, arguments={"tensor": step.arguments["tensor"]}))
        else:
            steps.append(step)
    return trace._replace(steps=steps)


def _additions(gap: Gap, name: str | None, teams: dict[Team, str]) -> Iterator[tuple[str, Edit]]:
    last_steps = {step.place: step for step in gap.unmatched if step.place and not step.place.is_backward}
    for op, (team, over) in itertools.product(_OPS, teams.items()):
        call = Collective("all_reduce", "reduce", team, op)
        if name is not None:
            yield f"all_reduce({op}) {name}{over}", partial(_added, call=call, after=name)
        for place, step in list(last_steps.items())[:3]:
            yield f"all_reduce({op}) the result of {place}{over}", partial(_added, call=call, after=step)


def _slot_like(trace: Trace, step: Step) -> int:
    """Another way through the code numbers its slots otherwise."""
    alike = [x for x in trace.steps if x.place == step.place and x.op is step.op and x.results]
    return min(alike, key=lambda x: abs(x.results[0] - step.results[0])).results[0] if alike else -1


def _added(trace: Trace, call: Collective, after: str | Step) -> Trace:
    steps, slot = [], trace.outputs[after][0] if isinstance(after, str) else _slot_like(trace, after)
    for step in trace.steps:
        steps.append(step)
        if slot in step.results:
            arguments = {"number": -1, "tensor": Slot(slot)}
            steps += [
                Step(POST, arguments | {"call": call}, (), None),
                Step(RESULT, arguments, (slot,), None),
            ]
    return trace._replace(steps=steps)
