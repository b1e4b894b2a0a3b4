"""Compares a case's traces with what real tensors give."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Mapping

import numpy as np

from verispmd.core.claim import Claim, known_sizes, map_leaves
from verispmd.core.errors import InputError, Rejected, Unsupported
from verispmd.core.terms import Term
from verispmd.programs.capture import Trace
from verispmd.programs.cases import Case
from verispmd.programs.exact import evaluate
from verispmd.programs.lockstep import run_ranks, run_whole
from verispmd.programs.proof import LONG
from verispmd.programs.refutation import CANNOT_EVALUATE, entries, sizes_of
from verispmd.programs.statement import Statement
from verispmd.programs.values import Fault, Given, Results
from verispmd.semantics.call import Call
from verispmd.semantics.numbers import FLOATS
from verispmd.semantics.opaque import Unspecified
from verispmd.semantics.tracing.aten import traced_op
from verispmd.symbolic.paths import Unfollowable

_MOST_ENTRIES, _MOST_STEPS = 20_000, 8 * LONG
_TOLERANCE, _COARSE_TOLERANCE = 5e-3, 0.25


def unfaithful(statement: Statement, case: Case) -> str | None:
    """How they differ. Of a large case, each op that was decomposed is compared with its kernel."""
    values, path = next(iter(sizes_of(case)), None), case.paths[0]
    if values is None or not isinstance(path, Trace):
        return None
    claim = case.claim.at(values)
    is_small = (
        entries(claim) <= _MOST_ENTRIES
        and len(path.steps) * math.prod(known_sizes(claim.mesh)) <= _MOST_STEPS
    )
    casts = (str(step.arguments.get("dtype")) for step in path.steps)
    rounds = any("16" in dtype or "float8" in dtype for dtype in (*casts, *(x.dtype for x in claim.inputs)))
    for trial in (1, 2, 0) if is_small else ():
        with contextlib.suppress(Unspecified, *CANNOT_EVALUATE):
            given = Given(statement, claim, trial)
            if isinstance(real := run_ranks(given, run_whole(given)), Fault):
                return real.message
            return _difference(
                evaluate(case, values, given, FLOATS), real, _COARSE_TOLERANCE if rounds else _TOLERANCE
            )
    return _unfaithful_op(case, values)


def _difference(traced: Results, real: Results, tolerance: float) -> str | None:
    for ours, theirs in zip((traced.whole, *traced.local), (real.whole, *real.local), strict=True):
        for name, x in theirs.items():
            room = tolerance * np.abs(x[np.isfinite(x)], dtype=float).max(initial=1)
            if ours[name].shape != x.shape or not np.allclose(ours[name], x, 0, room, equal_nan=True):
                return f"they differ in {name}"
    return None


def _unfaithful_op(case: Case, values: Mapping[Term, Term]) -> str | None:
    traces = [x for x in (case.whole, *case.paths[:1]) if isinstance(x, Trace)]
    for func, (args, kwargs) in (call for trace in traces for call in trace.decomposed):
        if func.namespace == "aten" and "empty" not in str(func):
            op = traced_op(str(func))
            call = Claim(op.name, (), map_leaves(args, _spelled), (), map_leaves(kwargs, _spelled)).at(values)
            try:
                Call(op, call).trace()
            except Unsupported as error:
                if "is not what the kernel does" in str(error):
                    return f"{op.name}: {error}"
            except (Rejected, InputError, Unfollowable):
                continue
    return None


def _spelled(value: object) -> object:
    return str(value).removeprefix("torch.") if type(value).__name__ == "dtype" else value
