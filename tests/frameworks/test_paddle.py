"""A slice of the audit of the installed Paddle."""

import os
import re
import runpy
import signal
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

from verispmd import solver
from verispmd.core.claim import Claim, TensorArg
from verispmd.core.errors import InputError, Unsupported
from verispmd.core.layout import Layout
from verispmd.frameworks.loading import load_framework
from verispmd.frameworks.paddle.adapter import FOREIGN_LAYOUTS
from verispmd.frameworks.paddle.binary import Binary
from verispmd.proving import audit
from verispmd.report.audit import standing
from verispmd.run import cache
from verispmd.semantics.kernels.paddle_kernels import import_paddle
from verispmd.verify.adapter import Declined
from verispmd.verify.asking import Asker, Child
from verispmd.verify.examination import Options

pytest.importorskip("paddle")
pytest.importorskip("torch")


@pytest.fixture(scope="module")
def paddle():
    return load_framework("paddle")


@pytest.fixture(scope="module")
def subjects(paddle):
    return {subject.id: subject for subject in paddle.subjects()}


@pytest.fixture(scope="module")
def results():
    return list(audit("paddle", ["label_smooth", "expand", "cumsum", "relu", "bernoulli"], Options(jobs=1)))


def of_rule(results, rule):
    return [result for result in results if result.details["rule"] == rule]


def tensor(shape, mapping, partial=None, dtype="float32"):
    return TensorArg(shape, Layout(dims_mapping=mapping, partial=partial), dtype)


def ask(paddle, subject, *args, mesh=(2, 2), outputs=()):
    (answer,) = paddle.ask(subject, Claim(subject.op, mesh, args, outputs))
    return answer


def test_every_registered_name_is_found_and_most_can_be_asked(subjects):
    forward = [subject for name, subject in subjects.items() if name.endswith(".infer_forward")]
    assert len(forward) == 187
    assert sum(subject.not_reached is None for subject in forward) >= 178


@pytest.mark.parametrize(
    ("rule", "op", "function", "reverse"),
    [
        ("softmax.infer_forward", "softmax", "SoftmaxInferSpmd, in the registry and eager mode", False),
        ("softmax.infer_backward", "softmax", "SoftmaxInferSpmdReverse, in the registry", True),
        ("softmax_grad (eager)", "softmax_grad", "SoftmaxGradInferSpmd, in eager mode", False),
        ("max.infer_forward", "max", "ReductionInferSpmd, in the registry", False),
        ("max (eager)", "max", "ReductionMaxInferSpmdDynamic, in eager mode", False),
        ("stack.infer_forward", "stack", "StackInferSpmd, in the registry and eager mode", False),
        ("bmm.infer_backward", "bmm_grad", "BmmGradInferSpmd, in the registry and eager mode", False),
    ],
)
def test_a_rule_says_which_function_it_is(subjects, rule, op, function, reverse):
    subject = subjects[f"paddle.{rule}"]
    assert (subject.op, subject.function, subject.reverse) == (f"paddle.{op}", function, reverse)


@pytest.mark.parametrize("op", ["sum", "max", "avg"])
def test_both_routes_carry_the_type_of_a_partial(paddle, subjects, op):
    x, whole = tensor((4, 4), [0, -1], {1: op}), tensor((4, 4), [-1, -1])
    for rule, args in [("multiply.infer_forward", (x, whole)), ("cast (eager)", (x, "float64"))]:
        assert ask(paddle, subjects[f"paddle.{rule}"], *args).claim.outputs == (x.layout,)


def test_several_axes_on_one_dim_are_read(paddle, subjects):
    answer = ask(paddle, subjects["paddle.reshape.infer_forward"], tensor((4, 4), [0, 1]), (16,))
    assert answer.claim.outputs == (Layout(dims_mapping=[[0, 1]]),)


def test_a_reverse_rule_is_given_the_outputs(paddle, subjects):
    rows = Layout(dims_mapping=[0, -1])
    answer = ask(
        paddle, subjects["paddle.softmax.infer_backward"], tensor((4, 4), [-1, -1]), 1, outputs=(rows,)
    )
    assert answer.claim.inputs[0].layout == rows


def test_a_split_that_paddle_cannot_make_is_declined(paddle, subjects):
    with pytest.raises(Declined):
        ask(paddle, subjects["paddle.relu.infer_forward"], tensor((5,), [0]), mesh=(4,))


def test_layouts_that_autograd_never_saves_are_kept_apart(paddle, subjects):
    subject = subjects["paddle.softmax_grad (eager)"]
    rows, columns = tensor((4, 4), [0, -1]), tensor((4, 4), [-1, 0])
    assert ask(paddle, subject, rows, columns, 1).mechanism == ""
    assert ask(paddle, subject, columns, rows, 1).mechanism == FOREIGN_LAYOUTS


def test_a_swapped_kernel_is_no_finding(paddle, subjects):
    args = tensor((4,), [-1], dtype="int64"), tensor((6, 4), [0, -1]), -1, False
    static, eager = subjects["paddle.embedding.infer_forward"], subjects["paddle.embedding (eager)"]
    with pytest.raises(Unsupported, match="c_embedding"):
        paddle.model(static, ask(paddle, static, *args))
    assert paddle.model(eager, ask(paddle, eager, *args)).claim.inputs[1].layout.dims_mapping == (-1, -1)


def test_wrong_rules_are_found_in_the_registry_and_outside_it(results):
    for rule in ("label_smooth.infer_forward", "expand (eager)", "expand_grad (eager)"):
        first = of_rule(results, f"paddle.{rule}")[0]
        assert (first.verdict, first.reason) == ("refuted", "value")
        assert "instead" in first.details


def test_right_rules_are_proved(results):
    for rule in ("relu.infer_forward", "relu.infer_backward", "label_smooth.infer_backward"):
        assert [result.verdict for result in of_rule(results, f"paddle.{rule}")] == ["proved"]


def test_a_rule_without_a_cpu_kernel_says_what_it_was_compared_with():
    forward = of_rule(
        audit("paddle", ["fused_rms_norm"], Options(jobs=1)), "paddle.fused_rms_norm.infer_forward"
    )
    assert [result.verdict for result in forward] == ["proved"]
    assert "a CPU equivalent, and not with the GPU kernel" in forward[0].warnings[0]


def test_adam_splits_two_dims_over_one_mesh_axis(paddle, subjects):
    rows, columns, one = tensor((4, 4), [0, -1]), tensor((4, 4), [-1, 0]), tensor((1,), [-1])
    answer = ask(paddle, subjects["paddle.adam (eager)"], rows, rows, one, columns, columns, None, one, one)
    result = solver.decide(answer.claim)
    assert (result.verdict, result.reason) == ("refuted", "ill-formed")


@pytest.mark.parametrize(("key_heads", "verdict"), [(2, "proved"), (3, "refuted")])
def test_flash_attention_parts_query_heads_from_their_key_heads(paddle, subjects, key_heads, verdict):
    q, k = tensor((1, 2, 6, 2), [-1, -1, 0, -1]), tensor((1, 2, key_heads, 2), [-1] * 4)
    answer = ask(paddle, subjects["paddle.flash_attn (eager)"], q, k, k, mesh=(2,))
    assert solver.decide(answer.claim).verdict == verdict


def test_a_fallback_rule_is_given_the_op_s_outputs(paddle, subjects):
    rows = tensor((4, 4), [0, -1])
    answer = ask(paddle, subjects["paddle.default_.infer_forward"], (rows,))
    assert answer.claim.outputs == (rows.layout,)


def test_indices_that_are_local_by_design_are_no_finding(paddle, subjects):
    subject, rows = subjects["paddle.moe_combine.infer_forward"], tensor((4, 2), [0, -1])
    with pytest.raises(Unsupported, match="its own first row"):
        paddle.model(subject, ask(paddle, subject, rows, rows, tensor((4, 2), [0, -1], dtype="int32")))


def test_a_crash_is_a_finding(results):
    crashes = [x for x in of_rule(results, "paddle.cumsum.infer_forward") if x.reason == "crashes"]
    assert {x.details["cause"] for x in crashes} == {"was killed by SIGSEGV", "writes outside its memory"}


def test_a_stray_write_is_a_crash_and_bears_on_no_other_question(paddle, subjects):
    subject = subjects["paddle.cumsum.infer_forward"]
    cases = [([-1, -1], -1), ([0, -1], -1), ([-1, -1], -2), ([0, -1], -2), ([0, -1], 0)]
    questions = [
        Claim(subject.op, (2,), (tensor((4, 4), m), axis, False, False, False), ()) for m, axis in cases
    ]
    with closing(Asker(paddle, subject)) as asker:
        replies = [asker.ask([question])[0][1] for question in questions * 20]
    assert replies == replies[:5] * 20
    assert [reply.reason for reply in replies[:3]] == ["crashes"] * 3
    # With axis -2 an unguarded process lives on, so its wrong answer matters too.
    assert [answer.claim.outputs[0].dims_mapping for (answer,) in replies[3:5]] == [(0, -1), (-1, -1)]


@pytest.mark.parametrize(("death", "place"), [(signal.SIGABRT, "corrupts memory"), (signal.SIGKILL, None)])
def test_a_death_is_not_put_down_to_a_question_that_is_harmless_alone(death, place):
    asked = []

    def dies_on_the_second(subject, question):
        asked.append(question)
        return os.kill(os.getpid(), death) if len(asked) == 2 else question

    with closing(Asker(SimpleNamespace(may_crash=True, ask=dies_on_the_second), None)) as asker:
        (_, first), (_, second) = asker.ask([1, 2])
    assert first == 1
    assert (second.place == place) if place else (second == 2)


def test_a_child_is_silent_apart_from_python(capfd):
    child = Child(lambda _: (os.write(2, b"native\n"), print("ours", file=sys.stderr)))
    list(child.map([None]))
    child.close()
    assert capfd.readouterr().err == "ours\n"


def test_an_absent_tensor_is_passed_as_eager_mode_passes_it(paddle, subjects):
    x = tensor((4, 4), [0, -1])
    answer = ask(paddle, subjects["paddle.layer_norm.infer_forward"], x, None, None, 1e-5, 1)
    assert answer.claim.outputs[0] == x.layout


def test_a_conflict_between_mesh_axes_is_always_asked(results):
    (raised,) = [x for x in of_rule(results, "paddle.label_smooth.infer_forward") if x.reason == "raises"]
    assert "two different mesh dimension" in raised.message


def test_a_kernel_that_reads_past_its_shard_finds_no_zeros(paddle):
    torch = pytest.importorskip("torch")
    kernel = paddle.kernel(Claim("paddle.tile_grad", (2,), (), ()))
    child = Child(lambda _: kernel(torch.tensor(1.0), torch.tensor([3.0]), [2])[0].item())
    (total,) = child.map([None])
    child.close()
    assert total != 3


def test_what_the_cpu_build_cannot_reshard_has_no_reproduction(paddle, subjects):
    subject = subjects["paddle.matmul.infer_forward"]
    question = Claim(subject.op, (2,), (tensor((1, 1), [0, -1]), tensor((1,), [-1]), False, False), ())
    found = SimpleNamespace(claim=paddle.ask(subject, question)[0].claim)
    assert paddle.reproduction(subject, question, found) is None


def test_a_random_op_does_not_look_like_a_pass(results):
    (result,) = of_rule(results, "paddle.bernoulli.infer_forward")
    assert standing(result) == "not reached"
    assert "random" in result.message


@pytest.mark.parametrize("rule", ["label_smooth.infer_forward", "expand_grad (eager)"])
def test_a_reproduction_fails_on_gloo_processes(results, rule, tmp_path):
    path = tmp_path / "reproduction.py"
    path.write_text(of_rule(results, f"paddle.{rule}")[0].origin.source)
    assert "verispmd" not in path.read_text()
    (test,) = [value for name, value in runpy.run_path(str(path)).items() if name.startswith("test_")]
    with pytest.raises(AssertionError, match="Mismatched elements"):
        test()


def test_the_reproduction_of_a_right_answer_passes(paddle, subjects, tmp_path):
    subject = subjects["paddle.label_smooth.infer_forward"]
    question = Claim(subject.op, (2,), (tensor((3, 4), [0, -1]), None, 0.1), ())
    path = tmp_path / "reproduction.py"
    path.write_text(paddle.reproduction(subject, question, None).source)
    assert runpy.run_path(str(path))["test_label_smooth"]() is None


def test_a_rule_that_eager_mode_never_calls_has_no_reproduction(paddle, subjects):
    subject = subjects["paddle.max.infer_forward"]
    assert paddle.reproduction(subject, Claim(subject.op, (2,), (tensor((4,), [0]),), ()), None) is None
    assert "eager mode" in subject.caveat


@pytest.mark.parametrize(
    ("compiler", "reason"), [("no-such-compiler", "needs a C.. compiler"), ("false", "not compile")]
)
def test_without_a_compiler_the_registry_is_still_audited(monkeypatch, compiler, reason):
    monkeypatch.setenv("CXX", compiler)
    with cache.using(False):
        found = {subject.id: subject for subject in load_framework("paddle").subjects("gelu")}
        left_out = load_framework("paddle").subjects("expand")
    assert [subject.not_reached for subject in found.values()] == [None, None]
    assert [bool(re.search(reason, subject.not_reached)) for subject in left_out] == [True, True]


def test_an_unsupported_version_gets_a_clear_message(monkeypatch):
    monkeypatch.setattr(import_paddle().version, "minor", "0")
    with pytest.raises(InputError, match=r"not supported.*Paddle 3\.3"):
        load_framework("paddle")


def test_another_kind_of_library_gets_a_clear_message(tmp_path):
    (tmp_path / "libphi_core.so").write_bytes(b"\xcf\xfa\xed\xfe" * 16)
    with pytest.raises(InputError, match="Linux x86-64"):
        Binary(tmp_path / "libphi_core.so")
