"""A slice of the audit of the installed DTensor. The findings are those of torch 2.13."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest
import torch

import verispmd
from tests.frameworks.gloo import failures
from verispmd.core.errors import InputError
from verispmd.core.layout import Layout
from verispmd.formats.claim_json import claim_from_json
from verispmd.frameworks.dtensor import adapter as framework_module
from verispmd.frameworks.dtensor.draws import draw_model
from verispmd.frameworks.dtensor.models import unset_values
from verispmd.frameworks.dtensor.placements import OwnPartial, layout_of
from verispmd.frameworks.loading import load_framework
from verispmd.proving import audit
from verispmd.run import cache
from verispmd.solver import decide
from verispmd.verify.adapter import Answer, Declined
from verispmd.verify.examination import Options
from verispmd.verify.judge import Judge

pytestmark = pytest.mark.skipif(
    not torch.__version__.startswith("2.13."), reason="the findings are of torch 2.13"
)

EMPTY = "an empty shard"
WRONG_RULES = {
    "aten.cumsum.default": "a sharded input",
    "aten.amax.default": "a sharded input",
    "aten.gather.default": "a sharded input",
    "aten.nll_loss_forward.default": "a partial output and a sharded input",
    "aten.sum.default": "a _NormPartial input",
    "aten._to_copy.default": "a partial input of bools",
    "aten.threshold.default": "a partial input",
}


@pytest.fixture(scope="module")
def dtensor():
    return load_framework("dtensor")


@pytest.fixture(scope="module")
def findings():
    return list(audit("dtensor", list(WRONG_RULES), Options(jobs=1)))


def question(op, *args, mesh=(2,)):
    return claim_from_json({"op": op, "mesh": list(mesh), "args": list(args), "outputs": []})


def tensor(shape, *placements, dtype="float32"):
    return {"shape": shape, "placements": list(placements), "dtype": dtype}


def judged(dtensor, asked, change=lambda answer: answer):
    subject = dtensor.subjects(asked.op)[0]
    answer = change(*dtensor.ask(subject, asked))
    return answer, Judge(dtensor, subject, keep_proofs=False)(answer, dtensor.outputs(subject, asked))


def test_known_wrong_rules_are_found_and_come_first(findings):
    wrong = [finding for finding in findings if finding.details["kind"] == "wrong result"]
    assert wrong == findings[: len(wrong)]
    assert set(WRONG_RULES.items()) <= {(finding.op, finding.details["cause"]) for finding in wrong}
    assert ("aten.amax.default", "kernel", EMPTY) in {(f.op, f.reason, f.details["cause"]) for f in findings}
    for finding in wrong:
        assert finding.counterexample.claim.op == finding.op
        assert finding.details["instead"]
        json.dumps(finding.to_json())


def test_findings_fail_on_gloo_and_right_answers_pass(dtensor, findings):
    right = [
        question("aten.cumsum.default", tensor([3, 2], "S(0)"), -1),
        question("aten.t.default", tensor([4, 2], "SS(0,2)")),
    ]
    controls = [dtensor.reproduction(None, asked, None).source for asked in right]
    outcomes = failures([*controls, *(finding.origin.source for finding in findings)])
    assert outcomes[: len(right)] == [None] * len(right)
    assert all(outcomes[len(right) :])


@pytest.mark.parametrize(
    ("asked", "equation"),
    [
        (question("aten.view.default", tensor([4, 6], "S(0)"), [24]), "S(0) -> S(0)"),
        (question("aten.view.default", tensor([2, 4], "S(1)"), [8]), "S(1) -> SS(0,2)"),
        (question("aten.new_zeros.default", tensor([4], "S(0)"), [4]), "S(0) -> S(0)"),
        (question("aten.squeeze.default", tensor([1, 2], "S(1)")), "S(1) -> S(0)"),
        (question("aten.mul_.Scalar", tensor([3], "P(sum)"), 2), "P(sum) -> P(sum)"),
        (question("aten.mv.default", tensor([3, 4], "S(1)"), tensor([4], "S(0)")), "S(1), S(0) -> P(sum)"),
        (
            question("aten.embedding.default", tensor([5, 2], "S(0)"), tensor([3], "R", dtype="int64")),
            "S(0), _MaskPartial(0) -> _MaskPartial(0)",
        ),
        (
            question("aten.gather.default", tensor([2, 6], "S(1)"), 1, tensor([2, 1], "R", dtype="int64")),
            "S(1), _MaskPartial(1) -> _MaskPartial(1)",
        ),
    ],
    ids=lambda value: getattr(value, "op", ""),
)
def test_what_dtensor_rewrites_or_masks_is_proved(dtensor, asked, equation):
    answer, judgement = judged(dtensor, asked)
    assert (answer.claim.equation, judgement.proved) == (equation, True)


def test_a_masked_lookup_needs_a_row_on_each_device(dtensor):
    asked = question(
        "aten.embedding.default", tensor([4, 2], "S(0)"), tensor([3], "R", dtype="int64"), mesh=[3]
    )
    assert judged(dtensor, asked)[1].reason == "kernel"


def test_a_partial_norm_survives_a_transpose_but_not_a_negation(dtensor):
    norm = layout_of((OwnPartial("_NormPartial(2)"),))

    def kept(op):
        asked = question(op, tensor([2, 3], "R")).with_layouts([norm], ())
        return judged(dtensor, asked, lambda _: Answer(replace(asked, outputs=(norm,))))[1].status

    assert (kept("aten.t.default"), kept("aten.neg.default")) == ("all sizes", "refuted")


def test_findings_with_dtensors_own_placements_can_be_stored(findings):
    (finding,) = [finding for finding in findings if "_NormPartial" in finding.id]
    cache.remember("a finding with a partial norm", lambda: finding)
    assert cache.remember("a finding with a partial norm", pytest.fail).to_json() == finding.to_json()


def test_an_in_place_op_that_reshards_its_target_loses_the_write(dtensor):
    answer, judgement = judged(dtensor, question("aten.cumsum_.default", tensor([], "P(max)"), 0))
    assert answer.claim.inputs[0].layout == Layout(placements=["P(max)"])
    assert judgement.status == "refuted"


def test_an_in_place_op_may_refuse_to_reshard(dtensor):
    with pytest.raises(Declined):
        judged(dtensor, question("aten.sin_.default", tensor([2], "P(sum)")))


def test_a_random_op_whose_generators_are_not_set_is_unknown():
    (result,) = audit("dtensor", ["exponential_.default"], Options(jobs=1))
    assert (result.verdict, "random" in result.message) == ("unknown", True)


@pytest.mark.parametrize(
    ("op", "assumed"), [("native_dropout", "one draw"), ("new_empty", "only the shapes")]
)
def test_a_proof_says_what_it_assumes_of_values_that_are_drawn_or_unset(op, assumed):
    (result,) = audit("dtensor", [op], Options(jobs=1))
    assert (result.verdict, assumed in result.message) == ("proved", True)


@pytest.mark.parametrize(
    ("model", "line"),
    [
        (draw_model, "aten.native_dropout([4] S(0), 0.5, True) -> S(0), R"),
        (draw_model, "aten.rand_like([4] P(sum)) -> P(sum)"),
        (draw_model, "aten.bernoulli.default([4] S(0)) -> R"),
        (unset_values, "aten.empty_like([4] S(0)) -> R"),
    ],
)
def test_a_wrong_answer_is_refuted_whatever_is_drawn_or_unset(model, line):
    (result,) = verispmd.check(f"{line} on 2", jobs=1)
    assert decide(model(result.claim).claim).verdict == "refuted"


@pytest.mark.parametrize("name", ["cumsum", "aten.cumsum", "aten.cumsum.default", "torch.ops.aten.cumsum"])
def test_an_op_may_be_named_in_any_usual_way(dtensor, name):
    assert [subject.op for subject in dtensor.subjects(name)] == ["aten.cumsum.default"]


def test_a_torch_whose_private_api_differs_gets_a_clear_message(monkeypatch):
    monkeypatch.setattr(framework_module, "rewrites_sizes", lambda overload: overload.no_such_table)
    with pytest.raises(InputError, match=r"is not supported: .* of torch 2\.13"):
        load_framework("dtensor")


@pytest.mark.parametrize("framework", ["dtensor", "paddle"])
def test_an_audit_without_torch_says_what_to_install(framework):
    script = "import sys; sys.modules['torch'] = None; from verispmd.cli import main; sys.exit(main())"
    done = subprocess.run([sys.executable, "-c", script, "audit", framework], capture_output=True, text=True)
    assert (done.returncode, "install verispmd[torch]" in done.stderr) == (2, True)


def test_the_command_reports_and_keeps_a_baseline(verispmd_cli, tmp_path):
    words = ("audit", "dtensor", "--op", "cumsum,cos", "--jobs", 1)
    run = verispmd_cli(*words, "--html", "audit.html", "--emit-tests", "emitted")
    assert run.status == 1
    assert (
        run.out.index("refuted aten.cumsum")
        < run.out.index("proved  aten.cos")
        < run.out.index("not reached")
    )
    assert "aten.cumsum.default" in (tmp_path / "audit.html").read_text()
    assert [path.name for path in (tmp_path / "emitted").glob("test_*cumsum*.py")]
    verispmd_cli(*words, "--baseline", "known.json", "--update-baseline")
    known = verispmd_cli(*words, "--baseline", "known.json", "--json")
    assert (known.status, known.verdicts) == (0, ["refuted", "proved"])


USERS_RULES = """
import torch
from torch.distributed.tensor import Replicate, Shard
from torch.distributed.tensor.experimental import register_sharding


@torch.library.custom_op("mylib::center", mutates_args=())
def center(x: torch.Tensor) -> torch.Tensor:
    return x - x.mean(-1, keepdim=True)


center.register_fake(torch.empty_like)


@register_sharding([torch.ops.mylib.center.default, torch.ops.aten.tanh.default])
def any_dim(x):
    return [([Replicate()], [Replicate()])] + [([Shard(d)], [Shard(d)]) for d in range(x.ndim)]
"""


def test_a_users_rules_are_audited_or_said_to_be_ignored(tmp_path):
    (tmp_path / "my_rules.py").write_text(USERS_RULES)
    # Registration cannot be undone, so it happens in a process of its own.
    command = [
        sys.executable,
        "-m",
        "verispmd",
        "audit",
        "dtensor",
        "--rules",
        "my_rules",
        "--json",
        "--jobs",
        "1",
    ]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    finding, *_, ignored = map(json.loads, run.stdout.splitlines())
    assert (run.returncode, finding["op"], finding["reason"]) == (1, "mylib.center.default", "value")
    assert finding["location"]["file"].endswith("my_rules.py")
    assert "DTensor ignores this rule" in ignored["message"]
