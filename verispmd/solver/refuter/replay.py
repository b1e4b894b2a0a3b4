"""Runs one input again in exact arithmetic. Only what fails here refutes a claim."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from verispmd.core.claim import Claim
from verispmd.core.dtypes import KINDS
from verispmd.core.result import Counterexample, Nested
from verispmd.semantics.numbers import FRACTIONS, Array
from verispmd.semantics.tensor import SORTS
from verispmd.solver.refuter.execution import Execution, Outcome, as_floats, combine, error_of, run_traced
from verispmd.solver.refuter.instance import Fault, Instance, name_of

# Opaque functions and a few special ones are computed in floats even here.
EXACT_TOLERANCE = 1e-10


class Refutation(NamedTuple):
    reason: Any  # a `Reason`
    message: str
    counterexample: Counterexample | None = None


def exact_execution(instance: Instance, pieces: Sequence[Array]) -> Execution | None:
    """One trial, if its input is a legal one on which the unsharded op is defined."""
    exact, wholes = [], []
    for given, x, layout in zip(pieces, instance.call.claim.inputs, instance.inputs, strict=True):
        sort = SORTS[KINDS[x.dtype]]
        exact.append(FRACTIONS.convert(given, sort))
        whole = exact[-1]
        for op in layout.partial.values():
            whole = combine(whole, op, FRACTIONS)
        wholes.append(FRACTIONS.convert(whole, sort))
        in_range = x.range is None or np.all((whole >= x.range[0]) & (whole < x.range[1]))
        if not in_range or np.any(wholes[-1] != whole) or (x.dtype == "uint8" and np.any(given < 0)):
            return None
    try:
        execution = Execution(instance, exact, run_traced(instance.whole, wholes, 1, FRACTIONS), FRACTIONS)
    except OverflowError:
        return None
    return execution if execution.whole.defined[0] else None


def replay(instance: Instance, pieces: Sequence[Array]) -> Refutation | None:
    execution = exact_execution(instance, pieces)
    if execution is None:
        return None
    try:
        return _refutation(execution)
    except OverflowError:  # a fraction beyond the floats met an infinity; no kernel could replay that
        return None


def _refutation(execution: Execution) -> Refutation | None:
    instance, pieces = execution.instance, execution.pieces
    fault = instance.structural_fault(instance.devices) or _raising_fault(execution)
    shown: dict[str, Any] = {}
    if fault is None:
        fault, shown = _value_fault(execution)
    if fault is None:
        return None
    held = [execution.shards(device) for device in instance.devices]
    example = Counterexample(
        claim=_as_shown(instance),
        shards=[[_nested(shards[k]) for shards in held] for k in range(len(pieces))],
        local_outputs=[_local_outputs(run) for run in execution.local.values()],
        expected=list(map(_nested, execution.whole.outputs)),
        output=fault.output,
        device=fault.device,
        **shown,
    )
    return Refutation(fault.reason, fault.message, example)


def _as_shown(instance: Instance) -> Claim:
    """The claim without its notes, and for an ATen op in PyTorch's spelling."""
    claim = replace(instance.call.claim, why=None, source=None, expect=None)
    if not claim.op.startswith("aten."):
        return claim
    return claim.with_layouts(
        [x.layout() for x in instance.inputs], [y and y.layout() for y in instance.outputs]
    )


def _raising_fault(execution: Execution) -> Fault | None:
    for device, run in execution.outcomes.items():
        if isinstance(why := _local_outputs(run), str):
            return Fault("kernel", f"the kernel raises on {name_of(device)}: {why}", device)
    return None


def _value_fault(execution: Execution) -> tuple[Fault | None, dict[str, Any]]:
    for number, layout in enumerate(execution.instance.outputs):
        expected = execution.whole.outputs[number]
        if layout is None or expected is None or not execution.usable(number)[0]:
            continue
        for replica, assembled in execution.assemblies(number, layout):
            error = error_of(assembled, expected)[..., 0]
            wrong = [tuple(map(int, index)) for index in np.argwhere(error > EXACT_TOLERANCE)]
            if not wrong:
                continue
            shown = {"combined": _nested(assembled), "wrong": wrong}
            for device, run in execution.outcomes.items():
                if np.isnan(as_floats(run.outputs[number])).any():
                    message = (
                        f"{name_of(device)} gives NaN in output {number}, although the whole op is defined"
                    )
                    return Fault("kernel", message, device, number), shown
            got, right = (_text(values[wrong[0]][0]) for values in (assembled, expected))
            entry = f"entry {list(wrong[0])} of output {number}" if wrong[0] else f"output {number}"
            ops = " and ".join(dict.fromkeys(layout.partial.values()))
            how = (
                f"the {ops} of the devices' results"
                if ops
                else name_of(replica)
                if any(replica)
                else "the sharded run"
            )
            return Fault(
                "value", f"{how} gives {got} for {entry}, where {right} is right", replica, number
            ), shown
    return None, {}


def _local_outputs(run: Outcome | str) -> list[Nested] | str:
    if isinstance(run, str):
        return run
    return next((why for broken, why in run.raises if broken[0]), None) or list(map(_nested, run.outputs))


def _nested(values: Array | None) -> Nested:
    if values is None:
        return None
    return (as_floats(values) if values.dtype == object else values)[..., 0].tolist()


def _text(value: Any) -> str:
    return (
        f"{float(as_floats(np.array(value, dtype=object))):.10g}"
        if isinstance(value, Fraction | float)
        else str(value)
    )
