"""Converts between one trial's tensors and a counterexample."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from verispmd.core.claim import known_sizes
from verispmd.core.result import Counterexample
from verispmd.gpu_check.execution import Mismatch, Run, ShardedRun, local_shapes, stacked
from verispmd.gpu_check.observation import CannotRun, describe
from verispmd.gpu_check.sharding import Spread
from verispmd.gpu_check.values import Array

MAX_ELEMENTS = 10_000


def pieces_of(case: ShardedRun, shards: Any) -> list[Array]:
    """The inputs of a counterexample, as one trial. Raises `CannotRun` if they do not fit its layouts."""
    if len(shards) != len(case.inputs) or any(len(held) != case.devices for held in shards):
        raise CannotRun("the counterexample does not have one shard per input and device")
    inputs = []
    for k, (tensor, layout, held) in enumerate(zip(case.claim.inputs, case.inputs, shards, strict=True)):
        shape = known_sizes(tensor.shape)
        pieces = np.full((layout.pieces, math.prod(shape)), np.nan)
        for device, nested in enumerate(held):
            positions = layout.positions(shape, device)
            piece = pieces[layout.piece_of[device]]
            try:
                numbers = np.array(nested, dtype=float).reshape(len(positions))
            except (TypeError, ValueError):
                raise CannotRun(f"input {k} of the counterexample does not fit device {device}") from None
            if not (np.isnan(piece[positions]) | (piece[positions] == numbers)).all():
                raise CannotRun(f"the replicas of input {k} differ in the counterexample")
            piece[positions] = numbers
        inputs.append(pieces.reshape(layout.pieces, 1, *shape))
    return inputs


def counterexample(run: Run, fault: Mismatch) -> Counterexample | None:
    case, trial, devices = run.case, fault.trial, range(run.case.devices)
    expected = run.expected[trial]
    tensors = [*(x[0, 0] for x in run.pieces), *(x for x in expected if x is not None)]
    if any(x.numel() > MAX_ELEMENTS or x.is_complex() for x in tensors):
        return None
    for device in devices:
        if trial not in run.local.get(device, ()):  # it is another rank's, or came after the one that failed
            layouts = case.outputs([None if x is None else x.shape for x in expected])
            run.on_device(device, [trial], local_shapes(stacked([expected]), layouts, device))
    shards = [[_nested(x[trial]) for x in run.local_inputs(device)] for device in devices]
    results = [run.local[device][trial] for device in devices]
    wrong: list[tuple[int, ...]] = []
    showing, combined = fault.device, None
    if fault.entries is not None and fault.output is not None:
        showing, combined, wrong = _assembled(*fault.entries, tuple(expected[fault.output].shape))
    return Counterexample(
        case.claim,
        [list(held) for held in zip(*shards, strict=True)],
        [describe(x) if isinstance(x, Exception) else list(map(_nested, x)) for x in results],
        list(map(_nested, expected)),
        fault.output,
        combined,
        wrong,
        None if showing is None else case.coordinates(showing),
    )


def _assembled(
    layout: Spread, numbers: Any, wrong: Any, shape: tuple[int, ...]
) -> tuple[int, Any, list[Any]]:
    """A device with a wrong entry, the whole output, and its wrong entries. A wrong replica is shown."""
    held = [(group[0], place) for group in layout.groups for place in layout.positions(shape, group[0])]
    entries = list(zip(held, _nested(numbers), wrong.cpu().tolist(), strict=True))
    faults = [(device, place, number) for (device, place), number, is_wrong in entries if is_wrong]
    whole = {place: number for (_, place), number, _ in entries} | {
        place: number for _, place, number in faults
    }
    combined = np.array([whole[place] for place in sorted(whole)]).reshape(shape)
    indices = list(np.ndindex(shape))
    return faults[0][0], combined.tolist(), [indices[place] for place in sorted({x[1] for x in faults})]


def _nested(x: Any) -> Any:
    if x is None:
        return None
    return (x.cpu() + 0 if x.is_floating_point() else x.cpu()).tolist()  # adding 0 turns -0.0 into 0.0
