"""Overloads that write to `out` or in place, against their kernels. VERISPMD_TEST_EFFORT=8 tries them all."""

import os

import numpy as np
import pytest
import torch

import verispmd
from tests.semantics.aten_calls import ATEN_OPS, overload
from tests.semantics.aten_examples import examples
from tests.semantics.aten_trials import Trial
from tests.semantics.comparison import Sample, compare, torch_kernel
from tests.semantics.sampling import shrunk
from verispmd.core.claim import leaves
from verispmd.semantics import concrete
from verispmd.semantics.lookup import find_op
from verispmd.semantics.tracing import aten
from verispmd.semantics.tracing.definition import TracedDefinition
from verispmd.semantics.tracing.out_variants import out_names, twin_of
from verispmd.semantics.writes import _with_outputs

EFFORT = int(os.environ.get("VERISPMD_TEST_EFFORT", "1"))
STEPS = [name for name in ATEN_OPS if not overload(name)._schema.returns and "linalg" not in name]
ADAM = "lr=0.5, beta1=0.5, beta2=0.75, weight_decay=0.25, eps=0.125, amsgrad=True, maximize=False"
SGD = "weight_decay=1, momentum=0.5, lr=2, dampening=0, nesterov=True, maximize=False, is_first_step=False"
UNSCALE = "aten._amp_foreach_non_finite_check_and_unscale_"


def test_an_out_overload_gives_what_its_twin_returns():
    twins = {name: twin_of(aten.find_overload(name)) for name in sorted(aten.all_names())}
    names = [name for name, twin in twins.items() if str(twin) in ATEN_OPS and overload(name)._schema.returns]
    names = [name for name in names if not isinstance(find_op(name).definition, TracedDefinition)]
    faults, compared = [], 0
    for name in names[:: max(9 - EFFORT, 1)]:
        op, trial = find_op(name), Trial(str(twins[name]))
        legal = trial.search(EFFORT)[:EFFORT]
        legal += [*shrunk(trial.op, legal[0])][: 4 * (EFFORT - 1)]
        for sample in legal:
            try:
                concrete.run(trial.op, *sample)
                results = trial.kernel(sample)
            except Exception:  # the twin's own test speaks of this call
                continue
            if all(y is not None for y in results):
                stale = {
                    k: np.full_like(y, 3) for k, y in zip(out_names(overload(name)), results, strict=True)
                }
                try:
                    filled = Sample(sample.args, sample.kwargs | stale)
                    compared += compare(op, filled, torch_kernel(overload(name))) == "values"
                except AssertionError as fault:
                    faults.append(str(fault))
    assert not faults, "\n".join(faults)
    assert compared >= 40


@pytest.mark.parametrize("name", STEPS)
def test_a_step_writes_what_its_kernel_writes(name):
    for sample in examples()[name][:: 2 if EFFORT == 1 else 1]:
        written = [a.alias_info is not None for a in overload(name)._schema.arguments]

        def kernel(*args, written=written, **kwargs):
            overload(name)(*args, **kwargs)
            return [x for x, is_written in zip(args, written, strict=False) if is_written]

        count = len([*leaves([x for x, w in zip(sample.args, written, strict=False) if w])])
        op = _with_outputs(ATEN_OPS[name], tuple(range(count)))
        assert compare(op, sample, torch_kernel(kernel)) == "values"


def lists(*layouts):
    return ", ".join(f"[[n] {layout}]" for layout in layouts)


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("aten.mm.out([a,b] S(1), [b,c] S(0), out=[a,c] P(sum)) -> P(sum)", "proved"),
        ("aten.add.out([a] P(sum), [a] R, out=[a] P(sum)) -> P(sum)", "refuted"),
        ("aten.max.dim_max([a,b] S(0), 1, max=[a] S(0), max_values=int64[a] S(0)) -> S(0), S(0)", "proved"),
        # The kernel resizes `out` to the shard's result.
        ("aten.neg.out([a] S(0), out=[a] R) -> S(0)", "proved"),
        ("aten.neg.out([a] S(0), out=[a] R) -> R", "refuted"),
        # Here the dtype of `out` is that of the sum, which its twin does not show.
        ("aten.sum.IntList_out([2,2] P(sum), [1], out=int64[2] P(sum)) -> P(sum) on 2", "refuted"),
        (
            f"aten._fused_adam_.default({lists(*['S(0)'] * 5)}, [[] R], {ADAM}) -> {'S(0), ' * 4}S(0)",
            "proved",
        ),
        (f"aten._fused_adamw_.default({lists(*['R'] * 5)}, [[] P(sum)], {ADAM}) -> R, R, R, R, R", "refuted"),
        (f"aten._fused_sgd_.default({lists(*['P(sum)'] * 3)}, {SGD}) -> P(sum), P(sum), P(sum)", "proved"),
        (f"aten._fused_sgd_.default({lists('R', 'P(sum)', 'R')}, {SGD}) -> R, P(sum), R", "refuted"),
        (f"{UNSCALE}([[n] P(sum)], [1] R, [] R) -> P(sum), R", "proved"),
        (f"{UNSCALE}([[n] R], [1] R, [] P(sum)) -> R, R", "refuted"),
    ],
)
def test_a_claim_on_what_is_written(claim, verdict, capfd):
    (result,) = verispmd.check(claim, jobs=1)
    assert result.verdict == verdict, result.message
    assert "was resized" not in capfd.readouterr().err


def test_a_fused_step_in_torch_code_writes_to_its_states():
    @verispmd.torch_op
    def velocity_after_a_step(x, grad, velocity):
        x, grad, velocity = x.clone(), grad.clone(), velocity.clone()
        options = {"weight_decay": 0.0, "momentum": 0.5, "lr": 0.5, "dampening": 0.0}
        flags = dict.fromkeys(("nesterov", "maximize", "is_first_step"), False)
        torch._fused_sgd_([x], [grad], [velocity], **options, **flags)
        return velocity

    claims = [f"velocity_after_a_step([n] R, [n] P(sum), [n] {held}) -> P(sum)" for held in ("P(sum)", "R")]
    assert [result.verdict for result in verispmd.check(claims, jobs=1)] == ["proved", "refuted"]
