"""Converts between one trial's tensors and a counterexample."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
import torch

from verispmd.core.result import Counterexample
from verispmd.gpu_check.execution import Case, Fault, Pair, Run, local_shapes, stacked
from verispmd.gpu_check.judging import Tolerance
from verispmd.gpu_check.observation import CannotRun, describe
from verispmd.gpu_check.values import Array

MAX_ELEMENTS = 10_000


def pieces_of(case: Case, shards: Any) -> list[Array]:
    """The inputs of a counterexample, as one trial. Raises `CannotRun` if they do not fit its layouts."""
    if len(shards) != len(case.inputs) or any(len(held) != case.devices for held in shards):
        raise CannotRun("the counterexample does not have one shard per input and device")
    inputs = []
    for k, (tensor, layout, held) in enumerate(zip(case.claim.inputs, case.inputs, shards, strict=True)):
        shape: tuple[int, ...] = tensor.shape  # type: ignore[assignment]
        pieces = np.full((layout.pieces, math.prod(shape)), np.nan)
        for device, nested in enumerate(held):
            positions = layout.positions(shape, device).flatten().numpy()
            piece = pieces[layout.piece_of[device]]
            try:
                numbers = np.array(nested, dtype=float).reshape(positions.shape)
            except (TypeError, ValueError):
                raise CannotRun(f"input {k} of the counterexample does not fit device {device}") from None
            if not (np.isnan(piece[positions]) | (piece[positions] == numbers)).all():
                raise CannotRun(f"the replicas of input {k} differ in the counterexample")
            piece[positions] = numbers
        inputs.append(pieces.reshape(layout.pieces, 1, *shape))
    return inputs


def counterexample(run: Run, fault: Fault, tolerance: Tolerance) -> Counterexample | None:
    """`run` holds the trial that failed and no other, on a virtual mesh."""
    case, devices = run.case, range(run.case.devices)
    expected = stacked(list(run.unsharded([0]).values()))
    tensors = [x for x in (*run.wholes, *expected) if x is not None]
    if not expected or any(x.numel() > MAX_ELEMENTS or x.is_complex() for x in tensors):
        return None
    layouts = case.outputs([None if x is None else x.shape[1:] for x in expected])
    shards = [[_nested(x[0]) for x in run.local_inputs(device)] for device in devices]
    results = [run.on_device(device, [0], local_shapes(expected, layouts, device))[0] for device in devices]
    device, combined, wrong = fault.device, None, []
    pairs = run.sharded([0], expected)
    for pair in () if isinstance(pairs, Fault) else pairs:
        if pair.output == fault.output:
            shape = tuple(expected[pair.output].shape[1:])
            device, combined, wrong = _assembled(pair, tolerance.wrong(pair, [0])[0].cpu(), shape)
    return Counterexample(
        case.claim,
        [list(held) for held in zip(*shards, strict=True)],
        [describe(x) if isinstance(x, Exception) else list(map(_nested, x)) for x in results],
        [_nested(x if x is None else x[0]) for x in expected],
        fault.output,
        combined,
        wrong,
        None if device is None else tuple(map(int, np.unravel_index(device, case.mesh))),
    )


def _assembled(pair: Pair, wrong: Any, shape: tuple[int, ...]) -> tuple[int | None, Any, list[Any]]:
    """A device with a wrong entry, the whole output, and its wrong entries. A wrong replica is shown."""
    leaders = [group[0] for group in pair.layout.groups]
    held = [pair.layout.positions(shape, device).flatten() for device in leaders]
    positions, numbers = torch.cat(held), pair.combined[0].cpu()
    whole = numbers.new_zeros(math.prod(shape))
    whole[positions] = numbers
    whole[positions[wrong]] = numbers[wrong]
    flags = wrong.split([len(x) for x in held])
    device = next((leader for leader, flag in zip(leaders, flags, strict=True) if flag.any()), None)
    places = [tuple(map(int, np.unravel_index(p, shape))) for p in positions[wrong].unique().tolist()]
    return device, _nested(whole.reshape(shape)), places


def _nested(x: Any) -> Any:
    if x is None:
        return None
    return (x.cpu() + 0 if x.is_floating_point() else x.cpu()).tolist()  # adding 0 turns -0.0 into 0.0
