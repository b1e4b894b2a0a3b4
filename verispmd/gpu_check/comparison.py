"""Tells wrong from right in float64, and right from accurate in the dtype that was asked for."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import torch

from verispmd.gpu_check import preconditions
from verispmd.gpu_check.domains import Profile
from verispmd.gpu_check.execution import Mismatch, Pair, Run, default_dtype, flat, stacked, widened
from verispmd.gpu_check.kernels import Outputs
from verispmd.gpu_check.observation import CannotRun, Hazard, describe
from verispmd.gpu_check.settings import Settings

ULPS = 256  # what a different order of evaluation may cost in float64, on a few small numbers
OWN_ERROR_FACTOR = 4
TF32_EPSILON = 2.0**-10


class Tolerance(NamedTuple):
    """How far apart two float64 results may lie before rounding cannot explain it."""

    relative: float  # to each entry, and to the trial's largest input
    of_largest: float  # to the trial's largest result
    input_scale: Any  # a column, per trial
    wide: Any  # a column: the trials whose numbers may overflow float64 or an integer

    def wrong(self, pair: Pair, trials: Sequence[int]) -> Any:
        combined, expected = widened(pair.combined), widened(pair.expected)
        differs = combined != expected
        scale, wide = self.input_scale, self.wide
        if len(trials) != len(wide):
            scale, wide = (torch.stack([x[trial] for trial in trials]) for x in (scale, wide))
        if not _is_inexact(pair.expected):
            return differs & ~wide
        size = expected.abs().nan_to_num(posinf=0)
        allowed = (size + scale) * self.relative + _largest(size) * self.of_largest
        error = (combined - expected).abs()
        return differs & ~(error <= allowed) & (error.isfinite() | ~wide)


def _is_inexact(x: Any) -> bool:
    return bool(x.is_floating_point() or x.is_complex())


def _largest(sizes: Any) -> Any:
    return sizes.amax(1, keepdim=True) if sizes.shape[1] else sizes.sum(1, keepdim=True)


def defined_trials(run: Run, profile: Profile) -> Iterator[tuple[list[int], Outputs]]:
    """The trials on which the unsharded op is defined, with their results. Equal shapes come together."""
    results = run.unsharded(range(run.trials))
    by_shapes: dict[Any, list[int]] = {}
    for trial, outputs in results.items():
        by_shapes.setdefault(tuple(x if x is None else x.shape for x in outputs), []).append(trial)
    for trials in by_shapes.values():
        expected = stacked([results[trial] for trial in trials])
        floats = [flat(x) for x in expected if x is not None and _is_inexact(x)]
        if floats and not preconditions.leaves_values_unset(run.case.kernel.op.name):
            entries = torch.cat(floats, 1)
            defined = run.fabric.fetch(
                (~entries.isnan() if profile.infinities else entries.isfinite()).all(1)
            )
            if not all(defined):
                trials = [trial for trial, kept in zip(trials, defined, strict=True) if kept]
                expected = stacked([results[trial] for trial in trials])
        if trials:
            yield trials, expected


def compared(pairs: list[Pair], run: Run, profile: Profile) -> list[Pair]:
    """The outputs whose values the op specifies."""
    if preconditions.leaves_values_unset(run.case.kernel.op.name):
        return []
    may_tie = any(domain.kind == "bool" or not isinstance(domain.within, str) for domain in profile.domains)
    if profile.free_ties and may_tie:
        return [pair for pair in pairs if pair.output == 0 and len(pairs) > 1]
    return pairs


def first_fault(run: Run, profile: Profile, tolerance: Tolerance) -> Mismatch | None:
    """Raises `CannotRun` if the unsharded op is defined on no trial."""
    ran = False
    for trials, expected in defined_trials(run, profile):
        ran = True
        pairs = run.sharded(trials, expected)
        if isinstance(pairs, Mismatch):
            return pairs
        if pairs := compared(pairs, run, profile):
            wrong = [tolerance.wrong(pair, trials) for pair in pairs]
            for row, outputs in enumerate(run.fabric.fetch(torch.stack([x.any(1) for x in wrong], 1))):
                if any(outputs):
                    k = outputs.index(True)
                    output, layout, combined, _ = pairs[k]
                    entries = layout, combined[row], wrong[k][row]
                    return Mismatch("value", f"output {output} is wrong", trials[row], None, output, entries)
    if isinstance(run.error, CannotRun):
        raise run.error
    if run.error is not None:
        raise CannotRun(f"on {run.fabric.device.type} the unsharded kernel raises {describe(run.error)}")
    if not ran:
        raise CannotRun("the unsharded op is not defined on these inputs")
    return None


class Rounding(NamedTuple):
    hazard: Hazard | None = None
    excess: float = 0.0  # the worst error, as a multiple of the allowed one


def rounding(reference: Run, run: Run, profile: Profile, settings: Settings) -> Rounding | Mismatch | None:
    """Holds `run` to `reference`: the same inputs in float64. None if the kernel lacks the dtype."""
    worst, floats, tf32 = Rounding(), settings.storage, settings.dtype == "tf32"
    for trials, exact in defined_trials(reference, profile):
        with default_dtype(floats):
            results = run.unsharded(trials)
        if not results:
            return None
        shapes = [x if x is None else x.shape[1:] for x in exact]
        if any([x if x is None else x.shape for x in results.get(trial, ())] != shapes for trial in trials):
            continue  # rounding changed what the unsharded op does, so there is nothing to hold shards to
        with default_dtype(floats):
            pairs = run.sharded(trials, stacked([results[trial] for trial in trials]))
        if isinstance(pairs, Mismatch):
            return pairs
        for pair in compared(pairs, run, profile):
            overflows, excess = run.fabric.fetch(_errors(run, pair, exact[pair.output], trials, tf32))
            if overflows:
                return Rounding("overflows", math.inf)
            if excess > max(1, worst.excess):
                worst = Rounding("loses-accuracy", excess)
    return worst


def _errors(run: Run, pair: Pair, exact: Any, trials: Sequence[int], tf32: bool) -> Any:
    """Whether only the sharded run overflows, and its worst error as a multiple of the allowed one."""
    layout = pair.layout
    exact = widened(torch.cat([flat(layout.shard(exact, group[0])) for group in layout.groups], 1))
    own_error, error = ((widened(x) - exact).abs() for x in (pair.expected, pair.combined))
    comparable = own_error.isfinite()
    overflows = (comparable & ~error.isfinite()).any()
    own_error, error, size = (_largest(x.where(comparable, 0)) for x in (own_error, error, exact.abs()))
    allowed = OWN_ERROR_FACTOR * own_error
    if _is_inexact(pair.expected):
        precision = torch.finfo(pair.expected.dtype)
        epsilon = max(precision.eps, TF32_EPSILON * tf32)
        length = max(layout.pieces, _reduction_length(run, exact.shape[1]))
        if length > layout.pieces:
            # A long sum may cancel, and is then only as accurate as its terms are large.
            size = torch.maximum(size, _largest_input(run, trials))
        allowed = allowed + 2 * math.sqrt(length) * (epsilon * size + precision.tiny)
    excess = (error / allowed).nan_to_num(0)
    return torch.stack([overflows.to(excess.dtype), excess.max()])


def _reduction_length(run: Run, output_entries: int) -> int:
    """An estimate from shapes alone: the longest dim, or the inputs that go into one output entry."""
    shapes = [x.shape[1:] for x in run.wholes]
    per_entry = max((math.prod(shape) for shape in shapes), default=0) // max(output_entries, 1)
    return int(max(1, per_entry, *(size for shape in shapes for size in shape)))


def _largest_input(run: Run, trials: Sequence[int]) -> Any:
    sizes = _largest(torch.cat([widened(flat(x)).abs() for x in run.wholes], 1))
    return sizes if len(trials) == run.trials else torch.stack([sizes[trial] for trial in trials])


def departure(reference: Run, run: Run, profile: Profile) -> str | None:
    """How the unsharded kernel differs from its reference by more than rounding explains, if it does."""
    for trials, expected in defined_trials(reference, profile):
        for trial, outputs in run.unsharded(trials).items():
            if len(outputs) != len(expected):
                return f"it gives {len(outputs)} outputs, not {len(expected)}"
            for k, (found, exact) in enumerate(zip(outputs, reference.expected[trial], strict=True)):
                if found is None or exact is None or found.shape != exact.shape:
                    if found is not exact:
                        return f"output {k} has another shape"
                elif exact.numel() and (error := _excess(found, exact)):
                    return f"output {k} is off by {error:.3g}"
    return None


def _excess(found: Any, exact: Any) -> float:
    """The largest error, or 0 if the dtype of `found` accounts for it."""
    epsilon = max(torch.finfo(found.dtype).eps, TF32_EPSILON) if found.is_floating_point() else 0
    finite = widened(exact).isfinite()
    error, size = ((widened(x) - y).abs().where(finite, 0).max() for x, y in ((found, exact), (exact, 0)))
    return 0 if error <= math.sqrt(epsilon) * (1 + size) else float(error)
