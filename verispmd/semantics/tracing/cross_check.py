"""Compares a trace with the real kernel at concrete sizes.

A decomposition may accept what the kernel rejects, or compute something else, above all on empty dims.
"""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
import torch

from verispmd.core import terms as t
from verispmd.core.claim import Claim, leaves
from verispmd.core.dtypes import KINDS
from verispmd.core.errors import Rejected, Unsupported
from verispmd.semantics.concrete import concrete_shape
from verispmd.semantics.definedness import defined
from verispmd.semantics.evaluate import Evaluator, TooLarge
from verispmd.semantics.functions import Function, exp
from verispmd.semantics.numbers import Array, Floats
from verispmd.semantics.op import Arguments, Op, Traced, input_name, placeholders, with_tensors
from verispmd.semantics.tensor import Tensor
from verispmd.semantics.tracing.probes import Probe
from verispmd.semantics.tracing.program import Program

Kernel = Callable[[Arguments], Any]

FEW_ENTRIES = 1000
_MOST_ENTRIES_RUN = 2**20  # on the way included; past this, the kernel runs on meta tensors
_LARGEST_EXPONENT, _MASKED = 80, -1e8  # an exponent below the latter is meant to give 0
_NEAR_A_STEP = 1e-6
_TOLERANCES = {"bfloat16": 0.25, "float16": 0.05, "float32": 2e-3, "float64": 1e-6}
_TOLERANCES |= {dtype: 0.25 for dtype in KINDS if dtype.startswith("float8")}
# Per trial, the entries of floats and of integers. The first has ties and zeros, the second lies in
# nearly every function's domain, and the others are valid as indices and as divisors.
_POOLS = (
    ((-2.0, -1.0, -0.5, 0.0, 0.0, 0.5, 1.0, 1.5, 3.0), (-1, 0, 1, 2)),
    (tuple(k / 64 for k in range(1, 64)), (0, 1)),
    (tuple(k / 16 for k in range(-31, 32, 2)), (0,)),
    (tuple(k / 16 for k in range(17, 48)), (1,)),
)
_TRIALS_WITH_VALID_INDICES = (2, 1)


class Agreement(NamedTuple):
    kind: Literal["agrees", "kernel raises", "differs"]
    detail: str = ""
    in_values: bool = True  # otherwise only shapes and dtypes were compared


class _Run(NamedTuple):
    """What the kernel did in one trial."""

    outputs: list[Any]
    error: str | None = None


class _WatchedFloats(Floats):
    """Marks the trials in which rounding, and no fault of the trace, may set it apart from the kernel."""

    def __init__(self) -> None:
        self.strained = np.zeros(len(_POOLS), dtype=bool)
        self.masked = np.zeros(len(_POOLS), dtype=bool)

    def call(self, function: Function, arguments: list[Array]) -> Array:
        """A softmax by its formula soon leaves the range of floats, and gives 0 / 0 for a masked row."""
        if function is exp:
            x = arguments[0]
            self.strained |= _in_each_trial((abs(x) > _LARGEST_EXPONENT) & (x > _MASKED))
            self.masked |= _in_each_trial(np.isfinite(x) & (x <= _MASKED))
        return super().call(function, arguments)

    def floor(self, a: Array) -> Array:
        """An entry that is computed to lie on a step may fall on either side of it."""
        if np.shape(a)[-1:] == (len(_POOLS),):
            self.strained |= _in_each_trial(abs(a - np.round(a)) < _NEAR_A_STEP * (1 + abs(a)))
        return super().floor(a)


def _in_each_trial(found: Array) -> Array:
    return (found | np.zeros(len(_POOLS), dtype=bool)).reshape(-1, len(_POOLS)).any(axis=0)


def cross_check(
    program: Program | None, kernel: Kernel, call: Claim, probe: Probe, patient: bool = False
) -> Agreement:
    """No program means that the trace says that the kernel raises. The inputs are compared afterwards too."""
    program = program and program._replace(outputs=program.outputs + program.finals)
    call = call.at(probe)
    inputs = placeholders(call.inputs)
    traced = None if program is None else _traced(program, inputs, probe)
    entries = _entries(traced.outputs if traced else inputs)
    if entries + _entries([step.result for step in traced.steps] if traced else []) > _MOST_ENTRIES_RUN:
        return _check_on_meta(traced, kernel, call)
    data = [_data(k, concrete_shape(x), x.dtype) for k, x in enumerate(inputs)]

    def run(trial: int) -> _Run:
        real = [
            torch.tensor(d[..., trial], dtype=getattr(torch, x.dtype))
            for x, d in zip(inputs, data, strict=True)
        ]
        return _run(kernel, call, real)

    if program is None or traced is None:
        runs = [run(trial) for trial in _TRIALS_WITH_VALID_INDICES]
        return _rejection(next((run for run in runs if run.error is None), runs[0]))
    floats = _WatchedFloats()
    evaluator = Evaluator({input_name(k): array for k, array in enumerate(data)}, len(_POOLS), floats)
    # Some kernels do not check their indices, so they get only the entries that the trace accepts.
    accepted = np.all([np.ones(len(_POOLS)), *(evaluator.scalar(c) for c, _ in traced.requirements)], axis=0)
    trials = {trial: run(trial) for trial in range(len(_POOLS)) if accepted[trial]}
    for done in trials.values():
        if done.error is None and (difference := _form_difference(traced, done.outputs)):
            return Agreement("differs", difference)
    if entries <= FEW_ENTRIES or patient:
        tolerance = max((_TOLERANCES.get(dtype, 0) for dtype in program.dtypes), default=0)
        with contextlib.suppress(TooLarge):
            return _compare_entries(traced, evaluator, floats, trials, tolerance)
    errors = [done.error for done in trials.values() if done.error is not None]
    return (
        Agreement("kernel raises", errors[0])
        if errors and len(errors) == len(trials)
        else Agreement("agrees", in_values=False)
    )


def _entries(values: Sequence[object]) -> int:
    return sum(int(x.numel) for x in values if isinstance(x, Tensor))


def _traced(program: Program, inputs: Sequence[Tensor], probe: Probe) -> Traced | None:
    try:
        return Op("probe", lambda: program.run(inputs, probe)).trace({})
    except Rejected:
        return None


@functools.lru_cache(maxsize=128)
def _data(number: int, shape: tuple[int, ...], dtype: str) -> Array:
    """The entries of an input, with the trials along the last axis."""
    random, kind = np.random.default_rng(number), KINDS[dtype]
    pools = [floats if kind == "float" else integers for floats, integers in _POOLS]
    data = np.stack([random.choice(pool, shape) for pool in pools], axis=-1)
    return data > 0 if kind == "bool" else abs(data) if dtype == "uint8" else data


def _run(kernel: Kernel, call: Claim, tensors: Sequence[Any]) -> _Run:
    try:
        return _Run([*leaves(kernel(with_tensors(dict(call.kwargs), tensors))), *tensors])
    except Exception as error:
        if _has_no_cpu_kernel(error):  # the call may well be legal on a GPU
            raise Unsupported("it has no CPU kernel to compare its trace with") from None
        return _Run([], first_line(error))


def first_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0][:200] or type(error).__name__


def _has_no_cpu_kernel(error: Exception) -> bool:
    return isinstance(error, NotImplementedError) and "from the 'CPU' backend" in str(error)


def _rejection(run: _Run) -> Agreement:
    if run.error is None:
        return Agreement("differs", "the kernel accepts what the trace rejects")
    return Agreement("agrees", run.error)


def _check_on_meta(traced: Traced | None, kernel: Kernel, call: Claim) -> Agreement:
    """A meta kernel that raises may only be missing, so it can confirm a rejection but not make one."""
    with torch.device("meta"):
        run = _run(kernel, call, [torch.empty(x.shape, dtype=getattr(torch, x.dtype)) for x in call.inputs])
    if traced is None:
        return _rejection(run)
    difference = None if run.error else _form_difference(traced, run.outputs)
    return Agreement("differs", difference) if difference else Agreement("agrees", in_values=False)


def _form_difference(traced: Traced, outputs: Sequence[Any]) -> str | None:
    def forms(tensors: Sequence[Any]) -> str:
        return ", ".join("None" if x is None else f"{x.dtype}{list(x.shape)}" for x in tensors)

    ours, real = forms(traced.outputs), forms(outputs).replace("torch.", "")
    return None if ours == real else f"the kernel's outputs and inputs end as {real}, not {ours}"


def _compare_entries(
    traced: Traced, evaluator: Evaluator, floats: _WatchedFloats, trials: dict[int, _Run], tolerance: float
) -> Agreement:
    computed = {
        k: evaluator.tensors([x.term, defined(x.term)], concrete_shape(x))
        for k, x in enumerate(traced.outputs)
        if x is not None
    }
    surprises, returned = [], len(traced.outputs) - len(evaluator.inputs)
    cast = {k for k in computed if _is_cast_from_floats(traced.outputs[k], traced.outputs[returned:])}
    for trial, run in trials.items():
        if run.error is not None:
            if all(known[..., trial].all() for _, known in computed.values()):
                surprises.append(run.error)
        elif not (evaluator.unspecified[trial] or floats.strained[trial]):
            for k, (values, known) in computed.items():
                real = run.outputs[k].detach().double().numpy()
                if floats.masked[trial] or k in cast:
                    real = np.where(known[..., trial], real, np.nan)
                if not _same(values[..., trial], known[..., trial], real, tolerance):
                    which = f"output {k}" if k < returned else f"input {k - returned}, which it writes to"
                    return Agreement("differs", f"the kernel gives other values for {which}")
    if not surprises:
        return Agreement("agrees")
    if all(run.error is not None for run in trials.values()):
        return Agreement("kernel raises", surprises[0])
    return Agreement("differs", f"the kernel raises on some entries: {surprises[0]}")


def _is_cast_from_floats(x: Tensor | None, inputs: Sequence[Tensor | None]) -> bool:
    """The kernel then makes some integer of a NaN. A bool that comes of floats may be a comparison."""
    kinds = {y.kind for y in inputs if y is not None}
    is_cast = x is not None and (x.kind == "int" or (x.kind == "bool" and kinds == {"bool"}))
    return x is not None and is_cast and any(part.sort == "Real" for part in t.subterms(x.term))


def _same(values: Array, known: Array, real: Array, tolerance: float) -> bool:
    """Where the trace has no value, as after a division by zero, the kernel must have no finite one."""
    equal, finite = values == real, np.isfinite(real)
    if (equal & known).all():
        return True
    size = np.where(finite, np.abs(real), 0)
    with np.errstate(invalid="ignore"):
        close = equal | (np.abs(values - real) <= tolerance * (size + size.max(initial=1)))
    return bool(np.where(known, close, ~finite).all())
