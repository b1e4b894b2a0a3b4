"""Observes one concrete case, on drawn inputs or on those of a counterexample."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import torch

from verispmd.core.claim import known_sizes
from verispmd.gpu_check import comparison, witness
from verispmd.gpu_check.comparison import Tolerance
from verispmd.gpu_check.domains import Profile
from verispmd.gpu_check.execution import Mismatch, Run, ShardedRun, default_dtype
from verispmd.gpu_check.fabric import VirtualMesh
from verispmd.gpu_check.observation import Observation, describe
from verispmd.gpu_check.races import RefuseRaces, RepeatedWrite
from verispmd.gpu_check.settings import Settings
from verispmd.gpu_check.values import ROUNDING_STYLES, Array, Drawer, pools

MATCH = Observation("match", "")
_NARROW = ("float16", "bfloat16")


class Trials:
    """Inputs for one case. `pieces` has, for each input, a pieces-by-trials-by-shape array."""

    def __init__(
        self,
        case: ShardedRun,
        profile: Profile,
        pieces: Sequence[Array],
        wide: Array,
        styles: Sequence[str] = (),
    ) -> None:
        """Without `styles`, the inputs are those of a counterexample."""
        self.case, self._profile, self._pieces, self._wide, self._styles = case, profile, pieces, wide, styles

    @classmethod
    def drawn(
        cls, case: ShardedRun, profile: Profile, styles: tuple[str, ...], rng: np.random.Generator
    ) -> Trials:
        constants = {float(x) for x in case.claim.values if isinstance(x, int | float) and abs(x) < 1e100}
        numbers = pools(styles, tuple(sorted(constants)))
        drawer, pieces = Drawer(rng, numbers), []
        for tensor, layout, domain in zip(case.claim.inputs, case.inputs, profile.domains, strict=True):
            whole = drawer.whole(domain, known_sizes(tensor.shape))
            reduction = layout.reduction(domain.kind == "bool")
            drawn = drawer.pieces(whole, domain.kind, reduction, layout.pieces, layout.divisor)
            pieces.append(np.abs(drawn) * layout.divisor if tensor.dtype == "uint8" else drawn)
        return cls(case, profile, pieces, numbers.wide, styles)

    def _only(self, trials: Sequence[int]) -> Trials:
        styles = [self._styles[trial] for trial in trials] if self._styles else ()
        return Trials(
            self.case, self._profile, [x[:, trials] for x in self._pieces], self._wide[trials], styles
        )

    def _run(self, fabric: VirtualMesh, floats: str | None = None) -> Run:
        pieces = [torch.from_numpy(np.array(x)).to(fabric.device) for x in self._pieces]
        return Run(self.case, fabric, pieces, len(self._wide), floats)

    def _tolerance(self, device: Any) -> Tolerance:
        """A search must raise no false alarm, and a replay must see the smallest real difference."""
        tight = comparison.ULPS * self._profile.rounding
        loose = math.sqrt(self._profile.rounding)
        scale = np.ones(len(self._wide))
        for x in self._pieces:
            scale = np.maximum(scale, np.abs(x).max((0, *range(2, x.ndim)), initial=0))
        scale_column, wide = (torch.from_numpy(x[:, None]).to(device) for x in (scale, self._wide))
        return Tolerance(loose if self._styles else min(tight, loose), min(tight, loose), scale_column, wide)

    def observe(self, fabric: VirtualMesh, settings: Settings) -> Observation:
        if fabric.device.type == "cpu":
            return self._observe(fabric, settings)
        safe = self._rehearsed()
        if isinstance(safe, Observation):
            return safe
        seen = safe._observe(fabric, settings)
        if outputs := self.case.kernel.host_only_outputs(self.case.claim):
            note = f"outputs {list(outputs)} differ by device, and were compared on the CPU"
            return replace(seen, notes=(*seen.notes, note))
        return seen

    def _observe(self, fabric: VirtualMesh, settings: Settings) -> Observation:
        run = self._run(fabric)
        if fault := comparison.first_fault(run, self._profile, self._tolerance(fabric.device)):
            return self._mismatch(run, fault)
        if self.case.kernel.native is not None and (seen := self._observe_native(fabric, settings)):
            return seen
        if settings.dtype == "float64" and all(x.dtype not in _NARROW for x in self.case.claim.inputs):
            return MATCH
        rounded = [trial for trial, style in enumerate(self._styles) if style in ROUNDING_STYLES]
        return self._only(rounded or [0])._observe_rounding(fabric, settings)

    def _observe_native(self, fabric: VirtualMesh, settings: Settings) -> Observation | None:
        """None if a custom op's own kernel agrees with the reference that has been run in its place."""
        modest = self._only([trial for trial, wide in enumerate(self._wide) if not wide] or [0])
        run = modest._run(fabric, settings.storage)
        reference = Run(self.case, fabric, run.pieces, run.trials)
        with default_dtype(settings.storage):
            difference = comparison.departure(reference, run, self._profile)
        if difference:
            return Observation("mismatch", f"the kernel differs from its reference: {difference}", "value")
        if run.error is not None:
            cause = f"on {fabric.device.type} in {settings.dtype} its own kernel raises {describe(run.error)}"
            return replace(MATCH, notes=(f"only the op's reference was run: {cause}",))
        return None

    def _rehearsed(self) -> Trials | Observation:
        """The trials that are safe on an accelerator, or a fault that it must not meet.

        CUDA kernels check indices and probabilities by an assertion that no process recovers from.
        """
        kernel, domains = self.case.kernel, self._profile.domains
        bounded = any(d.kind == "int" or d.within in ("[0, 1]", "(0, 1)") for d in domains)
        host_only = kernel.host_only_outputs(self.case.claim)
        if kernel.is_aten and not bounded and not host_only:
            return self
        run = self._run(VirtualMesh("cpu"))
        with RefuseRaces() if bounded else contextlib.nullcontext():
            fault = comparison.first_fault(run, self._profile, self._tolerance("cpu"))
        if fault is None:
            return self._only(sorted(run.expected))
        if fault.reason == "value" and fault.output not in host_only:
            return self._only([fault.trial])
        if any(isinstance(held.get(fault.trial), RepeatedWrite) for held in run.local.values()):
            raise RepeatedWrite("on a shard an index occurs twice, and on a GPU either write may win")
        cause = (
            "an index out of bounds would end the CUDA context"
            if fault.reason != "value"
            else "that output differs by device"
        )
        return replace(self._mismatch(run, fault), notes=(f"the kernel was run on the CPU, since {cause}",))

    def _observe_rounding(self, fabric: VirtualMesh, settings: Settings) -> Observation:
        run = self._run(fabric, settings.storage)
        reference = Run(self.case, fabric, run.pieces, run.trials)
        with _tf32(settings.dtype == "tf32") if fabric.device.type == "cuda" else contextlib.nullcontext():
            found = comparison.rounding(reference, run, self._profile, settings)
        if found is None:
            return replace(MATCH, notes=(f"the kernel rejects {settings.dtype}, so only float64 was run",))
        if isinstance(found, Mismatch):
            return Observation("mismatch", f"in {settings.dtype}, {self._told(found)}", found.reason)
        if found.hazard == "overflows":
            message = f"it overflows in {settings.dtype} where the unsharded kernel does not"
        else:
            message = f"it loses accuracy in {settings.dtype}: {found.excess:.3g} times the error allowed"
        return Observation("match", message, hazard=found.hazard) if found.hazard else MATCH

    def _told(self, fault: Mismatch) -> str:
        if fault.device is None:
            return fault.message
        return f"on device {self.case.coordinates(fault.device)}, {fault.message}"

    def _mismatch(self, run: Run, fault: Mismatch) -> Observation:
        found = witness.counterexample(run, fault)
        if found is None or found.output is None or not found.wrong:
            return Observation("mismatch", self._told(fault), fault.reason, found)
        place = found.wrong[0]
        combined, expected = (np.array(x)[place] for x in (found.combined, found.expected[found.output]))
        entry = f"entry {list(place)} of output {found.output}" if place else f"output {found.output}"
        message = f"the devices give {combined:.12g} for {entry}, and the unsharded kernel {expected:.12g}"
        return Observation("mismatch", message, "kernel" if np.isnan(combined) else "value", found)


@contextlib.contextmanager
def _tf32(enabled: bool) -> Iterator[None]:
    """cuDNN uses TF32 unless told otherwise, so plain float32 has to be asked for too.

    It sets the older flags, which set the newer too. Reading an older one raises if the two disagree.
    """
    matmul, cudnn = torch.backends.cuda.matmul, torch.backends.cudnn
    before = [(backend, backend.fp32_precision) for backend in (matmul, cudnn.conv, cudnn.rnn)]
    with torch.backends.__allow_nonbracketed_mutation():  # PyTorch's test utilities freeze the flags
        matmul.allow_tf32 = cudnn.allow_tf32 = enabled
        try:
            yield
        finally:
            matmul.allow_tf32, cudnn.allow_tf32 = (precision == "tf32" for _, precision in before[:2])
            for backend, precision in before:
                backend.fp32_precision = precision
