"""Runs a batch of trials of one concrete claim, unsharded and on every device."""

from __future__ import annotations

import contextlib
import functools
import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch

from verispmd.core.claim import Claim, known_sizes
from verispmd.core.errors import IllFormed
from verispmd.core.layout import Layout
from verispmd.core.result import Reason
from verispmd.gpu_check.fabric import VirtualMesh, reduce_pieces
from verispmd.gpu_check.kernels import Caller, Kernel, Outputs
from verispmd.gpu_check.observation import OutOfMemory, describe, is_out_of_memory
from verispmd.gpu_check.sharding import Spread, spread


class Mismatch(NamedTuple):
    reason: Reason
    message: str
    trial: int
    device: int | None = None
    output: int | None = None
    entries: tuple[Spread, Any, Any] | None = None  # of a wrong output: as in a `Pair`, and which are wrong


class Pair(NamedTuple):
    """One output, as trials-by-entries matrices that hold the shard of each group in turn."""

    output: int
    layout: Spread
    combined: Any
    expected: Any


@contextlib.contextmanager
def default_dtype(name: str) -> Iterator[None]:
    """The dtype in which torch answers a division of integers, or makes a new tensor."""
    before = torch.get_default_dtype()
    torch.set_default_dtype(getattr(torch, name))
    try:
        yield
    finally:
        torch.set_default_dtype(before)


def widened(x: Any) -> Any:
    return x.to(torch.complex128 if x.is_complex() else torch.float64)


def flat(trials: Any) -> Any:
    return trials.flatten(1) if trials.ndim > 1 else trials[:, None]


def _spread_of(what: str, layout: Any, rank: int, mesh: Any) -> Spread:
    try:
        return spread(layout, rank, mesh)
    except IllFormed as error:
        raise IllFormed(f"the layout of {what} is ill-formed: {error}") from None


class ShardedRun:
    """A claim without symbols, with its kernel. Raises `IllFormed`."""

    def __init__(self, claim: Claim, kernel: Kernel) -> None:
        self.claim, self.kernel = claim, kernel
        self.mesh = known_sizes(claim.mesh)
        self.devices = math.prod(self.mesh)
        self.inputs = [
            _spread_of(f"input {k}", x.layout, len(x.shape), self.mesh) for k, x in enumerate(claim.inputs)
        ]

    def coordinates(self, device: int) -> tuple[int, ...]:
        return tuple(map(int, np.unravel_index(device, self.mesh)))

    def outputs(self, shapes: Sequence[Sequence[int] | None]) -> list[Spread | None]:
        if len(shapes) != len(self.claim.outputs):
            raise IllFormed(f"it gives {len(self.claim.outputs)} layouts for {len(shapes)} outputs")
        return [
            None
            if layout is None or shape is None
            else _spread_of(f"output {k}", layout, len(shape), self.mesh)
            for k, (layout, shape) in enumerate(zip(self.claim.outputs, shapes, strict=True))
        ]

    def tensors(self, output_shapes: Sequence[Sequence[int] | None]) -> list[tuple[Any, Layout | None]]:
        """The shape and layout of every input and output."""
        self.outputs(output_shapes)
        inputs = [(x.shape, x.layout) for x in self.claim.inputs]
        return [*inputs, *zip(output_shapes, self.claim.outputs, strict=True)]


class Run:
    """The case in one dtype. `pieces` has, for each input, a pieces-by-trials-by-shape tensor."""

    def __init__(
        self,
        case: ShardedRun,
        fabric: VirtualMesh,
        pieces: Sequence[Any],
        trials: int,
        floats: str | None = None,
    ) -> None:
        """Without `floats`, this is the reference: every float is a float64."""
        self.case, self.fabric, self.trials = case, fabric, trials
        self.expected: dict[int, Outputs] = {}  # by trial
        self.local: dict[int, dict[int, Outputs | Exception]] = {}  # by device, then by trial
        self.error: Exception | None = None  # if the unsharded kernel raised on every trial
        self._call = Caller(
            case.kernel, case.claim, fabric.device, floats or "float64", reference=floats is None
        )
        self.pieces = [
            x.to(self._call.dtype_of(arg)) for x, arg in zip(pieces, case.claim.inputs, strict=True)
        ]

    @functools.cached_property
    def wholes(self) -> list[Any]:
        """The unsharded inputs, rounded once from what their pieces make exactly."""
        wholes = []
        for pieces, layout in zip(self.pieces, self.case.inputs, strict=True):
            reduction = layout.reduction(pieces.dtype == torch.bool)
            if reduction is None:
                wholes.append(pieces[0])
            else:
                whole = reduce_pieces(widened(pieces).unbind(), reduction)
                wholes.append((whole / layout.divisor if layout.divisor > 1 else whole).to(pieces.dtype))
        return wholes

    def _each_trial(
        self, inputs: Sequence[Any], trials: Sequence[int], shapes: Any
    ) -> list[Outputs | Exception]:
        # Every call gets tensors of its own, since a kernel may write to them or ask for their storage.
        copies = [torch.unbind_copy(x.contiguous()) for x in inputs]
        results: list[Outputs | Exception] = []
        for trial in trials:
            try:
                results.append(self._call([x[trial] for x in copies], shapes))
            except Exception as error:
                if isinstance(error, torch.AcceleratorError) and not is_out_of_memory(error):
                    raise  # the device is lost, and whatever runs next would be blamed
                results.append(error)
        return results

    def unsharded(self, trials: Sequence[int]) -> dict[int, Outputs]:
        """The outputs of those trials on which the kernel returns."""
        results = self._each_trial(self.wholes, trials, None)
        errors = [x for x in results if isinstance(x, Exception)]
        returned = {
            trial: x for trial, x in zip(trials, results, strict=True) if not isinstance(x, Exception)
        }
        state = f"ran the unsharded kernel on trials {list(returned)}"
        state += f", and on others it raised {describe(errors[0])}" if errors else ""
        if full := self.fabric.first_fault(
            OutOfMemory() if any(map(is_out_of_memory, errors)) else None, state
        ):
            raise full
        self.expected |= returned
        self.error = errors[0] if errors and not returned else None
        return returned

    def local_inputs(self, device: int) -> list[Any]:
        held = zip(self.pieces, self.case.inputs, strict=True)
        return [layout.shard(pieces[layout.piece_of[device]], device) for pieces, layout in held]

    def on_device(self, device: int, trials: Sequence[int], shapes: Any) -> list[Outputs | Exception]:
        results = self._each_trial(self.local_inputs(device), trials, shapes)
        self.local[device] = dict(zip(trials, results, strict=True))
        return results

    def sharded(self, trials: Sequence[int], expected: Outputs) -> list[Pair] | Mismatch:
        """Sets the devices' outputs beside `expected`, which stacks the unsharded ones of these trials."""
        layouts = self.case.outputs([None if x is None else x.shape[1:] for x in expected])
        held: list[dict[int, Any]] = [{} for _ in layouts]
        fault: Mismatch | OutOfMemory | None = None
        for device in self.fabric.own_devices(self.case.devices):
            shapes = local_shapes(expected, layouts, device)
            results = self.on_device(device, trials, shapes)
            if fault := _fault_among(results, trials, shapes, layouts, device):
                break
            for k, layout in enumerate(layouts):
                if layout is not None:
                    held[k][device] = flat(torch.stack([outputs[k] for outputs in results]))  # type: ignore[index]
        fault = self.fabric.first_fault(fault, "ran the kernel on its shards")
        if isinstance(fault, OutOfMemory):
            raise fault
        return fault or [
            self._pair(k, x, held[k], expected[k]) for k, x in enumerate(layouts) if x is not None
        ]

    def _pair(self, output: int, layout: Spread, held: dict[int, Any], expected: Any) -> Pair:
        shards = [flat(layout.shard(expected, group[0])) for group in layout.groups]
        reduction = layout.reduction(expected.dtype == torch.bool)
        if layout.divisor > 1 and not expected.is_floating_point():
            held, like = {device: widened(x) for device, x in held.items()}, [widened(x) for x in shards]
        else:
            like = shards
        combined = self.fabric.combine(held, layout, reduction, like)
        if layout.divisor > 1:
            combined = combined / layout.divisor
        return Pair(output, layout, combined, torch.cat(shards, 1))


def local_shapes(expected: Outputs, layouts: Sequence[Spread | None], device: int) -> list[Any]:
    """An output that the claim leaves out counts as replicated."""
    return [
        None if x is None else (x if layout is None else layout.shard(x, device)).shape[1:]
        for x, layout in zip(expected, layouts, strict=True)
    ]


def stacked(results: Sequence[Outputs]) -> Outputs:
    return [None if outputs[0] is None else torch.stack(outputs) for outputs in zip(*results, strict=True)]


def _fault_among(
    results: Sequence[Outputs | Exception],
    trials: Sequence[int],
    shapes: Sequence[Any],
    layouts: Sequence[Spread | None],
    device: int,
) -> Mismatch | OutOfMemory | None:
    for trial, outputs in zip(trials, results, strict=True):
        if isinstance(outputs, Exception):
            if is_out_of_memory(outputs):
                return OutOfMemory()
            return Mismatch("kernel", f"the kernel raises {describe(outputs)}", trial, device)
        if len(outputs) != len(shapes):
            return Mismatch(
                "shape", f"the kernel gives {len(outputs)} outputs, not {len(shapes)}", trial, device
            )
        for k, (output, shape) in enumerate(zip(outputs, shapes, strict=True)):
            if layouts[k] is not None and (output is None or output.shape != shape):
                found = "is absent" if output is None else f"has shape {list(output.shape)}"
                return Mismatch(
                    "shape", f"output {k} {found}, and its layout needs {list(shape)}", trial, device, k
                )
    return None
