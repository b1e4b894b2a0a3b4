"""Runs one claim on real kernels, in this process."""

from __future__ import annotations

import math
import random
import warnings
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import torch

from verispmd.core.claim import Claim, known_sizes
from verispmd.core.errors import IllFormed
from verispmd.core.result import Counterexample
from verispmd.gpu_check import downsizing, instances, witness
from verispmd.gpu_check.domains import profile
from verispmd.gpu_check.execution import ShardedRun, default_dtype
from verispmd.gpu_check.fabric import VirtualMesh
from verispmd.gpu_check.kernels import Function, Kernel, find_kernel
from verispmd.gpu_check.observation import CannotRun, Observation, OutOfMemory, Rejects, is_out_of_memory
from verispmd.gpu_check.races import RepeatedWrite
from verispmd.gpu_check.settings import Settings
from verispmd.gpu_check.trials import Trials
from verispmd.gpu_check.values import ALL_STYLES, STYLES_WHEN_LARGE
from verispmd.semantics.registry import is_built_in

MAX_DEVICES = 4096
_LARGE = 2**16  # elements, from which a case gets fewer trials
_KIND_ORDER = ("even", "uneven", "size-1", "empty")
_ON_THE_CPU = Settings()


def observe(
    claim: Claim,
    settings: Settings = _ON_THE_CPU,
    kernel: Function | None = None,
    fabric: VirtualMesh | None = None,
    rounds: int = 1,
) -> Observation:
    """Tries to break a claim, at its own sizes or at several for its symbols.

    `kernel` replaces the op's torch function. Each of the `rounds` draws new inputs.
    """
    return _Observer(settings, fabric, rounds).guarded(claim, kernel, _Observer.search)


def replay(
    counterexample: Counterexample,
    settings: Settings = _ON_THE_CPU,
    kernel: Function | None = None,
    fabric: VirtualMesh | None = None,
) -> Observation:
    """Runs a claim on the inputs of its counterexample, which should mismatch."""

    def run(observer: _Observer, claim: Claim, found: Kernel) -> Observation:
        seen = observer.replay(claim, found, counterexample.shards)
        if seen.observed != "match" or found.as_written or is_built_in(found.op.name) or found.is_aten:
            return seen
        with default_dtype("float32"):  # a user's op may do something else in float64
            return observer.replay(claim, replace(found, as_written=True), counterexample.shards)

    return _Observer(settings, fabric, 1).guarded(counterexample.claim, kernel, run)


def worst_match(matches: list[Observation]) -> Observation:
    return max(matches, key=lambda seen: (seen.hazard == "overflows", seen.hazard is not None))


class _Observer:
    def __init__(self, settings: Settings, fabric: VirtualMesh | None, rounds: int) -> None:
        self._settings, self._rounds = settings, rounds
        self._fabric = fabric or VirtualMesh(settings.device or "cpu")
        self._notes: list[str] = []

    def guarded(
        self, claim: Claim, function: Function | None, run: Callable[[_Observer, Claim, Kernel], Observation]
    ) -> Observation:
        try:
            with warnings.catch_warnings(action="ignore"), default_dtype("float64"):
                kernel, claim = find_kernel(claim, function)
                # Another kernel may use autograd, and these are much quicker without it.
                with torch.inference_mode(kernel.is_aten):
                    seen = self._in_widest_dtype(claim, kernel, run)
        except IllFormed as error:
            seen = Observation("mismatch", str(error), "ill-formed")
        except CannotRun as error:
            seen = Observation("skipped", str(error))
        except OutOfMemory:
            seen = Observation("skipped", "it does not fit in memory, and could not be made smaller")
        return replace(seen, notes=tuple(dict.fromkeys((*self._notes, *seen.notes))))

    def _in_widest_dtype(
        self, claim: Claim, kernel: Kernel, run: Callable[[_Observer, Claim, Kernel], Observation]
    ) -> Observation:
        """A user's op may insist on its dtypes."""
        try:
            return run(self, claim, kernel)
        except Rejects:
            if is_built_in(kernel.op.name):
                raise
        with default_dtype("float32"):
            seen = run(self, claim, replace(kernel, as_written=True))
        self._notes.append("the kernel rejects float64, so it ran in the claim's own dtypes")
        return seen

    def replay(self, claim: Claim, kernel: Kernel, shards: Any) -> Observation:
        if claim.symbols:
            raise CannotRun("the counterexample has sizes that are symbols")
        case = self._case(claim, kernel)
        trials = Trials(
            case, profile(kernel, claim), witness.pieces_of(case, shards), np.zeros(1, dtype=bool)
        )
        seen = trials.observe(self._fabric_for(case), self._settings)
        return replace(seen, message="the counterexample does not fail") if seen.observed == "match" else seen

    def search(self, claim: Claim, kernel: Kernel) -> Observation:
        if not claim.symbols:
            seen = self._fitted(self._case(claim, kernel), given_sizes=True)
            return replace(seen, message=seen.message or "the devices give the unsharded result")
        matches, kinds = [], set()
        for kind, case, shards in self._instances(claim, kernel):
            try:
                seen = self._fitted(case, given_sizes=False)
            except RepeatedWrite as error:
                self._notes.append(f"some sizes were left out, at which {error}")
                continue
            except (CannotRun, OutOfMemory):
                if kind != "realistic":
                    raise
                self._notes.append("it could not be run at realistic sizes")
                continue
            if seen.observed == "mismatch":
                return replace(seen, message=f"{seen.message} ({_sizes(case)})")
            matches.append(seen)
            kinds |= shards | ({kind} & {"realistic"})
        if not matches:
            raise CannotRun("it could be run at none of the sizes tried")
        worst = worst_match(matches)
        return replace(worst, message=worst.message or _coverage(len(matches), kinds))

    def _instances(self, claim: Claim, kernel: Kernel) -> Iterator[tuple[str, ShardedRun, set[str]]]:
        rng, seen = random.Random(self._settings.seed), set()
        problem = CannotRun("no sizes were found that meet its conditions")
        budget, processes = self._settings.element_budget, self._fabric.processes
        for kind in instances.SMALL_KINDS * self._rounds + ("realistic",) * self._settings.realistic:
            if kind in ("uneven", "empty") and claim.split not in ("any", "nonempty" * (kind == "uneven")):
                continue
            for instance in instances.candidates(claim, kind, rng, processes, budget):
                if instance in seen:
                    break
                try:
                    case = self._case(instance, kernel)
                    if downsizing.elements(case) > budget:
                        continue
                    shapes = profile(kernel, instance).output_shapes
                except OutOfMemory:
                    continue
                except CannotRun as error:
                    problem = error
                    continue
                tensors = case.tensors(shapes)
                if instances.meets_claimed_split(instance, tensors):
                    seen.add(instance)
                    yield kind, case, instances.shard_kinds(instance, tensors)
                    break
            if kind == "mixed" and not seen:
                raise problem

    def _case(self, claim: Claim, kernel: Kernel) -> ShardedRun:
        if math.prod(known_sizes(claim.mesh)) > MAX_DEVICES:
            raise CannotRun(f"a mesh may have at most {MAX_DEVICES} devices here")
        return ShardedRun(claim, kernel)

    def _fabric_for(self, case: ShardedRun) -> VirtualMesh:
        processes = self._fabric.processes
        if processes is None or case.devices <= processes:
            return self._fabric
        self._notes.append(f"its {case.devices} devices outnumber the processes, so it ran on a virtual mesh")
        return VirtualMesh(self._fabric.device)

    def _fitted(self, case: ShardedRun, given_sizes: bool) -> Observation:
        """Observes the case, or the largest smaller one that fits in memory."""
        fitted: ShardedRun | None = case
        cause = "would take too much memory"
        while fitted is not None:
            try:
                if (elements := downsizing.elements(fitted)) <= self._settings.element_budget:
                    seen = self._drawn(fitted, ALL_STYLES if elements < _LARGE else STYLES_WHEN_LARGE)
                    break
            except (OutOfMemory, MemoryError, RuntimeError) as error:
                # A process that runs out alone, outside a kernel, cannot tell the others.
                alone = self._fabric.processes is None and is_out_of_memory(error)
                if not (isinstance(error, OutOfMemory) or alone):
                    raise
                cause = "ran out of memory"
            fitted = downsizing.smaller(fitted)
        else:
            raise OutOfMemory
        if fitted is case:
            return seen
        self._notes.append(f"it {cause}, and was shrunk to {_sizes(fitted)}")
        if seen.observed == "mismatch" and given_sizes:
            raise CannotRun(
                f"only a smaller case could be run, and that is another claim; there, {seen.message}"
            )
        return seen

    def _drawn(self, case: ShardedRun, styles: tuple[str, ...]) -> Observation:
        rng = np.random.default_rng(self._settings.seed)
        found, fabric = profile(case.kernel, case.claim), self._fabric_for(case)
        if not instances.meets_claimed_split(case.claim, case.tensors(found.output_shapes)):
            raise CannotRun(f"its shards are not {case.claim.split}, so it claims nothing of these sizes")
        for _ in range(self._rounds):
            seen = Trials.drawn(case, found, styles, rng).observe(fabric, self._settings)
            if seen.observed == "mismatch":
                break
        return seen


def _sizes(case: ShardedRun) -> str:
    shapes = ", ".join(str(list(x.shape)) for x in case.claim.inputs)
    return f"inputs {shapes} on mesh {list(case.mesh)}" if shapes else f"mesh {list(case.mesh)}"


def _coverage(count: int, kinds: set[str]) -> str:
    shards = ", ".join(kind for kind in _KIND_ORDER if kind in kinds)
    parts = [f"{shards} shards" * bool(shards), "realistic sizes" * ("realistic" in kinds)]
    covered = "; ".join(filter(None, parts))
    return f"the devices give the unsharded result at {count} sizes" + f" ({covered})" * bool(covered)
