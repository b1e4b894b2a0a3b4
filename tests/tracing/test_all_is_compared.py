"""Writes, large traces, captured tensors, questions about the surroundings, and history."""

import contextlib
import importlib.util
import os
import random

import numpy as np
import pytest

import verispmd
from tests.frameworks.processes import copy_cases, run
from tests.tracing.helpers import decide, verdict
from verispmd import dsl as v
from verispmd.formats.one_line.claims import claim_from_line
from verispmd.run import fingerprint
from verispmd.semantics.tracing import tracer

torch = pytest.importorskip("torch")

from verispmd.gpu_check.observe import observe, replay  # noqa: E402

VERDICTS = [*["refuted"] * 4, "unknown", "unknown", *["refuted"] * 3, *["proved"] * 6]


def check(line):
    (result,) = verispmd.check(line, jobs=1)
    return result


def test_the_claims_that_hide_a_fault_or_seem_to(tmp_path):
    assert (
        run(copy_cases("scope", tmp_path), "check", "claims.txt", "--ops", "ops.py", "--json").verdicts
        == VERDICTS
    )


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("aten._foreach_add_.List([[4] S(0), [2] R], [[4] S(0), [2] R]) -> None on 2", "proved"),
        ("aten._foreach_add_.List([[4] S(0), [2] R], [[4] S(0), [2] P(sum)]) -> None on 2", "refuted"),
        ("aten._foreach_add_.List([[4] R], [[4] P(avg)]) -> P(avg) on 2", "proved"),
        ("aten._foreach_sqrt_.default([[4] P(max)]) -> P(sum) on 2", "refuted"),
        ("aten.native_batch_norm([4,2] S(1), None, None, [2] S(0), [2] S(0), True, 0.1, 1e-5) "
         "-> S(1), S(0), S(0) on 2", "proved"),
        ("aten.native_batch_norm([4,2] S(1), None, None, [2] R, [2] R, True, 0.1, 1e-5) "
         "-> S(1), S(0), S(0) on 2", "refuted"),
    ],
)  # fmt: skip
def test_a_written_argument_is_an_output_to_the_prover_and_the_kernel(line, expected):
    assert decide(line).verdict == expected
    assert observe(claim_from_line(line)).observed == ("match" if expected == "proved" else "mismatch")


def test_the_test_of_a_wrong_write_fails(tmp_path):
    verispmd.write_tests([check("aten._foreach_sqrt_.default([[n] P(sum)]) -> None")], tmp_path)
    assert "1 failed" in run(tmp_path, module="pytest").out


@pytest.mark.parametrize(
    "view", [lambda y: y.view(-1), lambda y: y.permute(1, 0), lambda y: y.split(1)[0], lambda y: y.data]
)
def test_a_write_through_a_view_reaches_its_base(view):
    def shifted(x):
        y = x.clone()
        view(y).add_(1)
        return y

    assert verdict(shifted, "f([2,3] P(sum)) -> P(sum) on 2") == "refuted"
    assert verdict(shifted, "f([2,3] P(avg)) -> P(avg) on 2") == "proved"


def test_a_large_trace_is_compared_at_smaller_sizes(monkeypatch):
    def squared(x):
        return x * x

    assert verdict(squared, "f([512,4096] P(sum)) -> P(sum) on 2") == "refuted"
    definition_of = tracer.definition_of
    monkeypatch.setattr(
        tracer,
        "definition_of",
        lambda name: definition_of(
            name.replace("mul.", "maximum.").replace("maximum.Tensor", "maximum.default")
        ),
    )
    assert verdict(squared, "f([512,4096] P(sum)) -> P(sum) on 2") == "unknown"


def test_parameters_and_buffers_may_hold_any_value():
    module = torch.nn.Module()
    module.register_buffer("shift", torch.zeros(4))
    weight, constant = torch.nn.Parameter(torch.zeros(4)), torch.zeros(4)
    for captured, expected in ((module.shift, "unknown"), (weight, "unknown"), (constant, "proved")):
        assert verdict(lambda x: x + captured, "f([2,4] P(sum)) -> P(sum) on 2") == expected  # noqa: B023
        assert verdict(lambda x: x * captured, "f([2,4] P(sum)) -> P(sum) on 2") == "proved"  # noqa: B023


@pytest.mark.parametrize(
    "function",
    [
        lambda x: x + 1 if x.is_cuda else x * 2,
        lambda x: x + 1 if x.device.type == "cuda" else x * 2,
        lambda x: x + 1 if x.requires_grad else x * 2,
        lambda x: x * 2 if x.is_contiguous() else x + 1,
        lambda x: x + 1 if random.random() > 2 else x * 2,
        lambda x: x + 1 if torch.cuda.is_available() and False else x * 2,
        lambda x: x + 1 if os.environ.get("NO_SUCH_VARIABLE") else x * 2,
        lambda x: x + 1 if isinstance(x.shape[0], int) and x.shape[0] > 100 else x * 2,
    ],
)
def test_a_question_about_the_surroundings_is_named(function):
    verispmd.torch_op(function, name="f")
    result = decide("f([n] P(sum)) -> P(sum)")
    assert (result.verdict, result.scope) == ("proved", "sampled")
    assert f"test_all_is_compared.py:{function.__code__.co_firstlineno}" in result.message


def test_code_that_asks_nothing_is_proved_completely():
    verispmd.torch_op(lambda x: x * torch.ones(x.shape, device=x.device, dtype=x.dtype), name="f")
    assert decide("f([n] P(sum)) -> P(sum)").scope == "complete"


SHIFT = 0.0


@pytest.mark.parametrize("decorator", [verispmd.torch_op, verispmd.op])
def test_a_verdict_follows_the_ops_globals(monkeypatch, decorator):
    decorator("shifted")(lambda x: x + SHIFT)
    line = "shifted([n] (P(sum),R)) -> (P(sum),R)"
    assert check(line).verdict == "proved"
    monkeypatch.setitem(globals(), "SHIFT", 1.0)
    assert check(line).verdict == "refuted"


def test_a_verdict_does_not_depend_on_the_claims_before_it(tmp_path):
    clamp = "aten.clamp.default([2,2] P(avg), -1e12, 1e12) -> P(avg) on 2"
    words = ["check", "--json", "--no-cache", "--jobs", "1"]
    alone, after = run(tmp_path, *words, clamp), run(tmp_path, *words, "mm: S(1), S(0) -> P(sum)", clamp)
    assert alone.results[0]["counterexample"] == after.results[1]["counterexample"]


@pytest.mark.parametrize(("factor", "expected"), [(2, "proved"), (3, "error")])
def test_a_gradient_op_is_held_to_its_forward_op(factor, expected):
    verispmd.op("scaled_square")(lambda x, w: x * x * w)

    @verispmd.op("scaled_square_backward", gradient_of="scaled_square")
    def backward(grad, x, w):
        v.require(x.ndim == w.ndim and x.shape == w.shape, "the shapes differ")
        return grad * x * w * factor, grad * x * x

    result = check("scaled_square_backward([n] S(0), [n] S(0), [n] S(0)) -> S(0), S(0)")
    assert result.verdict == expected
    assert ("matches the derivative" if factor == 2 else "is not the gradient") in result.message


def test_a_kernel_that_checks_nothing_is_not_said_to_raise():
    result = check('aten._log_softmax_backward_data([a,b] S(0), [a,b] R, 1, "float32") -> S(0)')
    assert (result.verdict, result.reason) == ("refuted", "value")
    assert "raises" not in result.message
    assert replay(result.counterexample).observed == "mismatch"


def test_an_op_without_semantics_is_attacked_on_its_kernel():
    assert check("aten.linalg_pinv.atol_rtol_tensor([4,2,2] P(sum)) -> P(sum) on 2").verdict == "refuted"
    assert check("aten.linalg_pinv.atol_rtol_tensor([4,2,2] S(0)) -> S(0) on 2").verdict == "unknown"


def test_a_split_that_leaves_the_inputs_one_device_is_an_error():
    assert decide("neg([1,n] S(0)) -> R if even").verdict == "error"


def test_check_says_where_paddle_swaps_the_kernel():
    result = check("paddle.embedding(int64[3] R, [4,2] S(0)) -> P(sum) on 2")
    assert (result.verdict, "c_embedding" in result.message) == ("refuted", True)


STATE, NUMBERS = {"steps": 0}, (int, float)


def _matches(x):
    match x.shape[0]:
        case int() if x.shape[0] > 100:
            return x + 1
    return x * 2


def _suppresses(x):
    with contextlib.suppress(RuntimeError):
        return x * 2
    return x + 1


def _counts(x):
    STATE["steps"] += 1
    return x * 2 if STATE["steps"] < 10**9 else x + 1


def _has_its_types_in_a_constant(x):
    return x + 1 if isinstance(x.shape[0], NUMBERS) and x.shape[0] > 100 else x * 2


def _counter():
    steps = 0

    def counts(x):
        nonlocal steps
        steps += 1
        return x * 2 if steps < 10**9 else x + 1

    return counts


def _assigns(x):
    STATE["steps"] = STATE["steps"] + 1
    return x * 2 if STATE["steps"] < 10**9 else x + 1


@pytest.mark.parametrize(
    "function",
    [
        *(_matches, _suppresses, _counts, _counter(), _assigns, _has_its_types_in_a_constant),
        lambda x: x + 1 if x.type() == "torch.cuda.FloatTensor" else x * 2,
        lambda x: x + 1 if importlib.util.find_spec("no_such_package") else x * 2,
    ],
)
def test_a_question_is_named_however_it_is_put(function):
    verispmd.torch_op(function, name="f")
    result = decide("f([n] P(sum)) -> P(sum)")
    assert (result.verdict, result.scope) == ("proved", "sampled")


@pytest.mark.parametrize(
    "function",
    [
        lambda x: (x + 1000).log().nansum(1),
        lambda x: (x + 1000).log().nanmean(1),
        lambda x: torch.fmax((x + 1000).log(), x),
        lambda x: torch.where((y := x.log()) != y, 0, y),
        lambda x: torch.where((y := x.log()) == y, y, 0),
    ],
)
def test_an_op_that_mends_nan_is_not_proved_completely(function):
    verispmd.torch_op(function, name="f")
    result = decide("f([m,n] S(0)) -> S(0)")
    assert (result.verdict, result.scope) == ("proved", "sampled")


def test_a_buffer_is_not_baked_in_through_numpy():
    module = torch.nn.Module()
    module.register_buffer("shift", torch.zeros(4))
    line = "f([4] P(sum)) -> P(sum) on 2"
    assert verdict(lambda x: x + torch.from_numpy(module.shift.numpy()), line) == "unknown"


def test_baddbmm_of_paddle_does_not_broadcast_a_matrix_over_any_batch():
    result = decide("paddle.baddbmm([4,4] R, [4,4,4] S(0), [4,4,4] S(0), 1.0, 1.0) -> S(0) on 2")
    assert (result.verdict, result.reason) == ("refuted", "kernel")


def test_a_buffer_that_holds_infinity_is_not_silently_finite():
    module = torch.nn.Module()
    module.register_buffer("mask", torch.tensor([0, -torch.inf]))
    verispmd.torch_op(lambda x: (x + module.mask).softmax(1), name="f")
    result = decide("f([n,2] S(0)) -> S(0)")
    assert (result.verdict, result.scope) == ("proved", "sampled")


def test_a_verdict_follows_a_custom_op_that_is_defined_again():
    def verdict_after_defining(shift):
        @torch.library.custom_op("again::f", mutates_args=())
        def f(x: torch.Tensor) -> torch.Tensor:
            return x + shift

        return check("again.f([n] P(sum)) -> P(sum)").verdict

    assert [verdict_after_defining(shift) for shift in (0, 1)] == ["proved", "refuted"]


def test_a_custom_op_keeps_defaults_whose_names_are_those_of_storage():
    @torch.library.custom_op("defaults::f", mutates_args=())
    def f(x: torch.Tensor, *, layout: str = "rows", dtype: torch.dtype = torch.int32) -> torch.Tensor:
        return x.to(dtype) if layout == "rows" else x * 2

    assert check("defaults.f([n] P(sum)) -> P(sum)").verdict == "refuted"
    assert check('defaults.f([n] P(sum), layout="columns") -> P(sum)').verdict == "proved"


def test_a_dim_that_is_named_like_the_mesh_axis_is_pointed_out():
    assert "the dim p has the size of a mesh axis" in check("mean([p] S(0), [0]) -> P(avg)").message


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("aten.diff([b*s] S(0)) -> S(0) if even", "refuted"),
        ("aten.slice.Tensor([b*s,d] S(0), 0, 1) -> S(0) if even", "refuted"),
        ("aten.constant_pad_nd([n] SS(0,2), [2,0]) -> SS(0,2) if even", "refuted"),
        ("aten.softmax([n,2] SS(1,2), 1) -> R if nonempty", "error"),
        ("aten.softmax([n,4] SS(1,4), 1) -> SS(1,4) if even", "error"),
        ("aten.neg([n,4] SS(1,2)) -> SS(1,2) if even", "proved"),
    ],
)
def test_no_proof_rests_on_a_split_that_leaves_one_device(line, expected):
    assert decide(line).verdict == expected


def test_a_numpy_constant_keeps_its_fraction():
    verispmd.op("cut")(lambda x: v.where(x > np.float32(-0.3), x, 0.0))
    assert check("cut([2] P(max)) -> P(max) on 2").verdict == "refuted"


@pytest.mark.parametrize(
    "definition",
    [
        lambda x: x - v.mean(x) if isinstance(x.shape[0], int) and x.shape[0] > 10**6 else x,
        lambda x: x - v.mean(x) if os.environ.get("NO_SUCH_VARIABLE") else x,
    ],
)
def test_an_op_in_the_primitives_has_its_questions_named(definition):
    verispmd.op("asking")(definition)
    result = check("asking([n] S(0)) -> S(0)")
    assert (result.verdict, result.scope) == ("proved", "sampled")


def test_a_stored_proof_keeps_its_caveat(tmp_path):
    verispmd.torch_op(lambda x: x + 1 if x.is_cuda else x * 2, name="f")
    verispmd.write_proofs([check("f([n] P(sum)) -> P(sum)")], tmp_path)
    (result,) = verispmd.recheck(tmp_path, cvc5=False, jobs=1)
    assert (result.verdict, result.scope, "is_cuda" in result.message) == ("proved", "sampled", True)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("aten.split.Tensor([2048,12288] S(1), 4096, 1) -> S(1), S(1), S(1) on 8", "refuted"),
        ("aten.split.Tensor([2048,12288] S(0), 4096, 1) -> S(0), S(0), S(0) on 8", "proved"),
        ('aten.scatter_reduce.two([2] P(sum), 0, int64[2] R, [2] P(sum), "max") -> P(sum) on 2', "refuted"),
        ('paddle.put_along_axis([2] S(0), int64[2] R, [2] R, 0, "multiply") -> S(0) on 2', "refuted"),
    ],
)  # fmt: skip
def test_a_call_that_the_kernel_takes_is_no_error(line, expected):
    assert decide(line).verdict == expected


def test_a_case_that_is_shrunk_keeps_its_number_of_outputs():
    claim = claim_from_line("aten.split.Tensor([2048,12288] S(0), 4096, 1) -> S(0), S(0), S(0) on 8")
    assert observe(claim).observed == "match"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("torch.linalg.diagonal([4,4,4] S(2)) -> S(0) on 2", "refuted"),
        ("torch.linalg.diagonal([4,4,4] S(0)) -> S(0) on 2", "proved"),
        ("torch.nn.functional.embedding: R, S(1) -> S(1)", "error"),
        ("torch.nn.functional.gelu: S(1) -> S(1)", "proved"),
        ("torch.sparse.sum([n] S(0)) -> P(sum)", "error"),
        ("torch.var([a,b] S(0), 1) -> S(0) if nonempty", "proved"),
    ],
)
def test_a_python_name_means_the_op_behind_it(line, expected):
    assert check(line).verdict == expected


def test_a_reference_is_held_to_its_op_under_the_short_name_too():
    @torch.library.custom_op("referred::center", mutates_args=())
    def center(x: torch.Tensor) -> torch.Tensor:
        return x - x.mean(0)

    @torch.library.custom_op("referred::twice", mutates_args=())
    def twice(x: torch.Tensor) -> torch.Tensor:
        return x * 2

    twice.register_autograd(lambda ctx, grad: grad * 2 / grad.shape[0])
    verispmd.torch_op("referred.center")(lambda x: x - x.mean(-1, keepdim=True))
    verispmd.torch_op("referred.twice")(lambda x: x * 2)
    assert check("referred.center([n,k] S(0)) -> S(0)").verdict == "unknown"
    assert check("referred.twice([n] S(0)) -> S(0)").verdict == "proved"
    assert check("referred.twice_grad([4] S(0), [4] S(0)) -> S(0) on 2").verdict == "refuted"


def test_a_written_gradient_is_not_replaced_by_autograds():
    verispmd.torch_op("doubled_grad")(lambda x, out_grad: out_grad * 2 / out_grad.shape[0])
    verispmd.torch_op("doubled")(lambda x: x * 2)
    assert check("doubled_grad([4] S(0), [4] S(0)) -> S(0) on 2").verdict == "refuted"


def test_an_argument_that_takes_the_results_data_is_still_an_output():
    def average(kept, x):
        kept.data = new = 0.9 * kept + 0.1 * x.mean(0)
        return new

    assert verdict(average, "f([k] R, [n,k] S(0)) -> P(avg) if even") == "refuted"


@pytest.mark.parametrize(
    ("gradient", "expected"),
    [
        (lambda x, w, g: (v.where(abs(x) < 3, g * w, 0), g * v.maximum(v.minimum(x, 3), -3)), "proved"),
        (lambda x, w, g: (v.where(x > -3, g * w, 0), g * v.maximum(v.minimum(x, 3), -3)), "error"),
    ],
)
def test_a_gradient_is_compared_at_the_claims_ranks_and_past_a_clip(gradient, expected):
    verispmd.op("clipped")(lambda x, w: v.maximum(v.minimum(x, 3), -3) * w)
    verispmd.op("clipped_backward", gradient_of="clipped")(gradient)
    assert check("clipped_backward([a,b] S(0), [a,b] S(0), [a,b] S(0)) -> S(0), S(0)").verdict == expected


@pytest.mark.parametrize(("heeds_the_flag", "expected"), [(True, "proved"), (False, "error")])
def test_a_gradient_takes_a_saved_output_and_gets_each_flag(heeds_the_flag, expected):
    verispmd.op("grown")(lambda x, w, twice=False: (v.exp(x) * w * (1 + twice), v.exp(x)))

    @verispmd.op("grown_backward", gradient_of="grown")
    def backward(g, x, w, power, twice=False):
        return g * power * w * (1 + (twice and heeds_the_flag))

    assert check("grown_backward([a,b] S(0), [a,b] S(0), [b] R, [a,b] S(0)) -> S(0)").verdict == expected


def test_no_verdict_is_kept_under_the_short_name_of_a_custom_op():
    assert fingerprint.of_op("any_library.f") is None
