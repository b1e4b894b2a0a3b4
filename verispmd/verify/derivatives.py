"""Checks a hand-written gradient op against the derivative of its forward op, by central differences."""

from __future__ import annotations

import contextlib
import functools
import itertools
import random
from collections.abc import Iterator
from typing import Any

import numpy as np

from verispmd.calls.drawing import Callee, CallSearch, LegalCall
from verispmd.core.claim import Claim, Outputs, TensorArg, known_sizes, leaves, map_leaves
from verispmd.core.dtypes import KINDS
from verispmd.core.errors import InputError, Rejected, Unsupported
from verispmd.semantics import concrete, gradients
from verispmd.semantics.call import Call, output_tensors
from verispmd.semantics.lookup import find_op
from verispmd.semantics.op import Arguments, Op
from verispmd.semantics.opaque import Unspecified
from verispmd.semantics.registry import definition_of

Forms = tuple[tuple[str, tuple[bool, ...]], ...]  # for each tensor by name, which of its dims have size 1

_CALLS, _DRAWS = 12, 200
_SPANS = ((-2.0, 2.0), (0.1, 0.9), (-8.0, 8.0))  # the second lies in most domains, the third past most clips
_STEP, _TOLERANCE = 1e-6, 1e-4


def gradient_remark(name: str, claim: Claim | None = None) -> str:
    """For the verdicts on an op that says `gradient_of=`. Raises `InputError` if it is no such gradient."""
    op = definition_of(name)
    if op is None or op.gradient_of is None:
        return ""
    forward = find_op(op.gradient_of)
    like = () if claim is None else _forms(Call(op, claim).arguments)
    outcome = _compared(op, forward, like) or _compared(op, forward, ())
    if isinstance(outcome, str):
        raise InputError(f"{name} is not the gradient of {op.gradient_of}: {outcome}")
    if not outcome:
        raise InputError(f"no call was found on which {name} can be compared with {op.gradient_of}")
    return f" ({name} matches the derivative of {op.gradient_of} on {outcome} calls)"


def _forms(arguments: Arguments) -> Forms:
    tensors = ((name, x) for name, x in arguments.items() if isinstance(x, TensorArg))
    return tuple((name, tuple(size == 1 for size in x.shape)) for name, x in tensors)


def _dtypes(call: LegalCall) -> dict[str, str]:
    return {name: x.dtype for name, x in call.arguments.items() if isinstance(x, TensorArg)}


def _calls_like(search: CallSearch, like: Forms) -> Iterator[LegalCall]:
    """The first such call also gets the flags and numbers of every other call."""
    drawn, forms = list(itertools.islice(search, _DRAWS)), dict(like)
    # In other dtypes than the plain call's, other inputs have gradients.
    drawn = [call for call in drawn if _dtypes(call) | _dtypes(drawn[0]) == _dtypes(drawn[0]) | _dtypes(call)]
    alike = [x for x in drawn if all(forms.get(name, form) == form for name, form in _forms(x.arguments))]
    tensors = {name: alike[0].arguments[name] for name, _ in _forms(alike[0].arguments)} if alike else {}
    others = (search.legal(call.arguments | tensors) for call in drawn if like and alike)
    return iter({call.claim: call for call in filter(None, [*others, *alike])}.values())


@functools.lru_cache(maxsize=64)
def _compared(grad: Op, forward: Op, like: Forms) -> int | str:
    """The number of calls on which they agree, or how they differ on one.

    A gradient is often written for fewer shapes than its op takes, so only calls `like` a claim's count.
    """

    def outputs(call: Claim) -> Outputs | None:
        with contextlib.suppress(InputError, Rejected, Unsupported):
            return output_tensors(call, forward)
        return None

    calls = CallSearch(Callee(forward.name, forward.parameters, forward.samples, outputs), random.Random(0))
    rng, agreed = np.random.default_rng(0), 0
    for call in _calls_like(calls, like):
        shapes = [x.shape for x in call.claim.inputs]
        has_floats = any(KINDS[x.dtype] == "float" for x in call.claim.inputs)
        if any(0 in shape for shape in shapes) or not has_floats:
            continue
        is_defined = False
        for span in _SPANS:
            with contextlib.suppress(Rejected, Unsupported, Unspecified, FloatingPointError):
                if (fault := _difference(grad, forward, call, span, rng)) is not None:
                    return f"on {call.text}, {fault}"
                is_defined = True
        if (agreed := agreed + is_defined) == _CALLS:
            break
    return agreed


def _values(op: Op, arguments: Arguments) -> list[Any]:
    results = concrete.run(op, (), arguments)
    if not all(y is None or y.defined.all() for y in results):
        raise FloatingPointError
    return [None if y is None else np.asarray(y.values) for y in results]


def _difference(
    grad: Op, forward: Op, call: LegalCall, span: tuple[float, float], rng: np.random.Generator
) -> str | None:
    def drawn(x: Any) -> Any:
        if not isinstance(x, TensorArg):
            return x
        shape = known_sizes(x.shape)
        is_float = KINDS[x.dtype] == "float"
        return np.asarray(
            rng.uniform(*span, shape) if is_float else rng.integers(0, 2, shape).astype(x.dtype)
        )

    arguments = {name: map_leaves(value, drawn) for name, value in call.arguments.items()}
    outputs = _values(forward, arguments)
    seeds = [None if y is None else np.asarray(rng.uniform(-1, 1, y.shape)) for y in outputs]
    given, used = gradients.arguments_by_name(grad, arguments, outputs, seeds)
    computed = _values(grad, given)
    tensors = [x for x in leaves(list(arguments.values())) if isinstance(x, np.ndarray)]
    floats = [x for x in tensors if x.dtype.kind == "f"]
    computed = computed if len(computed) == len(tensors) else [x for x in computed if x is not None]
    inputs = tensors if len(computed) == len(tensors) else floats
    for number, (x, x_grad) in enumerate(zip(inputs, computed, strict=False)):
        if x_grad is None or x.dtype.kind != "f":
            continue
        if x_grad.shape != x.shape:
            return f"output {number} has the shape {list(x_grad.shape)}, and its input {list(x.shape)}"
        direction, start, losses = rng.uniform(-1, 1, x.shape), x.copy(), []
        for step in (_STEP, -_STEP):
            x[...] = start + step * direction
            moved = _values(forward, arguments)
            losses.append(sum(np.sum(moved[k] * seeds[k]) for k in used))
        x[...] = start
        slope, claimed = (losses[0] - losses[1]) / (2 * _STEP), np.sum(x_grad * direction)
        if not np.isclose(claimed, slope, rtol=_TOLERANCE, atol=_TOLERANCE):
            return f"output {number} gives a slope of {claimed:.6g}, where {slope:.6g} is right"
    return None
