import os
import re
import signal
from dataclasses import replace

import pytest
import torch

from tests.frameworks.toy import Toy, along_axis, audit_rule, findings_on, forgets_negative_axis, softmax_rule
from verispmd import solver
from verispmd.core.errors import InputError, Unsupported
from verispmd.core.layout import Layout
from verispmd.frameworks import loading
from verispmd.frameworks.loading import load_framework
from verispmd.proving import audit
from verispmd.report.audit import closing_table
from verispmd.semantics import dsl as v
from verispmd.semantics.registry import op
from verispmd.verify.adapter import Declined
from verispmd.verify.examination import Options


def keeps_everything(question):
    placements = question.inputs[0].layout.placements
    return [placements], [placements]


def test_a_right_rule_is_proved_on_the_calls_that_it_lists():
    (result,) = audit_rule("softmax", softmax_rule)
    assert result.verdict == "proved"
    assert {"(float32[4, 6], -1)", "(float32[4, 6], 0)", "(float32[], -1)"} <= set(result.bounds["calls"])
    assert result.bounds["one_axis"]["calls_exhausted"] == len(result.bounds["calls"])
    assert result.bounds["two_axis"]["asked"] > 0
    assert set(result.bounds["answers"]) == {"all sizes", "tried"}
    assert result.proof.obligations


def test_many_wrong_layouts_with_one_cause_are_one_finding_with_the_smallest_case():
    (finding,) = audit_rule("softmax", forgets_negative_axis)
    assert (finding.verdict, finding.reason) == ("refuted", "value")
    assert len(finding.details["layouts"]) > 2
    assert finding.details["when"] == "axis is negative"
    assert [x.shape for x in finding.counterexample.claim.inputs] == [(2,)]
    assert finding.details["instead"] == "R -> R"
    assert finding.origin.source.startswith("# S(0)")
    assert solver.decide(finding.claim).verdict == "refuted"


def test_different_causes_are_different_findings():
    causes = {finding.details["cause"] for finding in audit_rule("softmax", keeps_everything)}
    assert causes == {"a sharded input", "a partial input"}


def test_a_fault_that_needs_an_empty_shard_is_found_and_kept_apart():
    def max_over_shards(question):
        x, axis, _ = question.args
        if axis is not None or 0 in x.shape or question.args[2]:
            raise Declined("not this call")
        inputs = ["R" if p.op else p for p in x.layout.placements]
        return [inputs], [["R" if p == "R" else "P(max)" for p in inputs]]

    (finding,) = audit_rule("max", max_over_shards)
    assert (finding.reason, finding.details["kind"]) == ("kernel", "kernel fails on a shard")
    assert "an empty shard" in finding.details["cause"]
    assert finding.bounds["declined"]["not this call"] > 0


def test_a_fault_on_two_axes_alone_is_found():
    def swaps_axes(question):
        inputs, (outputs,) = softmax_rule(question)
        return inputs, [outputs[::-1]]

    (finding,) = audit_rule("softmax", swaps_axes)
    assert "two mesh axes" in finding.details["cause"]


def test_the_two_axis_sample_is_seeded_and_exhaustive_asks_all():
    def asked(**settings):
        questions = []

        def recording(question):
            questions.append(question)
            return softmax_rule(question)

        audit_rule("softmax", recording, **settings)
        return [question for question in questions if len(question.mesh) == 2]

    assert asked(seed=1) == asked(seed=1) != asked(seed=2)
    matrices = {q.equation for q in asked(exhaustive=True, budget=1) if q.inputs[0].shape == (4, 6)}
    assert len(matrices) == 5 * 5 - 2  # sum and max do not mix


def test_raises_and_ill_formed_layouts_come_after_wrong_results():
    def faulty(question):
        x, axis = question.args
        if not x.shape:
            raise IndexError("no such axis")
        if x.layout.partial:
            return [x.layout.placements], [["S(7)"] * len(question.mesh)]
        return along_axis(x.layout, axis)

    findings = audit_rule("softmax", faulty)
    assert [finding.reason for finding in findings] == ["value", "ill-formed", "raises"]
    assert re.search(r"IndexError at .*test_engine.py:\d+: no such axis", findings[2].message)


def test_a_crash_is_a_finding_and_the_other_calls_are_still_asked():
    def dies(question):
        if not question.args[0].shape:
            os.kill(os.getpid(), signal.SIGKILL)
        return forgets_negative_axis(question)

    wrong, crash = audit_rule("softmax", dies, may_crash=True)
    assert (wrong.reason, crash.reason) == ("value", "crashes")
    assert "SIGKILL" in crash.message


def test_a_reverse_rule_is_given_the_outputs():
    def from_output(question):
        x, axis = question.args
        return along_axis(question.outputs[0], axis % max(len(x.shape), 1))

    def copies_output(question):
        return [question.outputs[0].placements], [question.outputs[0].placements]

    assert [result.verdict for result in audit_rule("softmax", from_output, reverse=True)] == ["proved"]
    assert audit_rule("softmax", copies_output, reverse=True)[0].reason == "value"


def test_needless_resharding_is_advice():
    def replicates(question):
        return [["R"] * len(question.mesh)], [["R"] * len(question.mesh)]

    (result,) = audit_rule("softmax", replicates)
    assert result.status == 0
    assert "S(0) -> S(0) is proved" in result.advice[0]


def test_an_op_without_semantics_is_attacked_on_its_kernel_and_never_proved():
    @op("audit_test_opaque", kernel=lambda x, axis: torch.cumsum(x, axis))
    def opaque(x: v.Tensor, axis: v.Axis = -1):
        raise Unsupported("it has no semantics")

    class KnowsShapes(Toy):
        def outputs(self, subject, call):
            x, axis = call.args
            return (x,) if x.dtype == "float32" and -len(x.shape) <= axis < len(x.shape) else None

    def verdicts(rule):
        framework = KnowsShapes({"audit_test_opaque": rule})
        return [result.verdict for result in findings_on(framework)]

    assert verdicts(softmax_rule) == ["unknown"]
    assert verdicts(forgets_negative_axis) == ["refuted"]


def test_a_refutation_that_the_kernel_does_not_bear_out_is_no_finding():
    @op("audit_test_misdefined", kernel=lambda x, axis: torch.exp(x))
    def misdefined(x: v.Tensor, axis: v.Axis = -1):
        return v.exp(x) / v.sum(v.exp(x), axis, keepdim=True)

    (result,) = audit_rule("audit_test_misdefined", forgets_negative_axis)
    assert result.verdict == "unknown"
    assert "not confirmed" in result.message


def test_what_is_not_modelled_is_unknown_with_the_reason():
    class Swaps(Toy):
        def model(self, subject, answer):
            raise Unsupported("another kernel runs")

    framework = Swaps({"softmax": keeps_everything})
    (result,) = findings_on(framework)
    assert result.verdict == "unknown"
    assert "another kernel runs" in result.message


def test_a_shape_is_varied_with_the_tensors():
    def whole(question):
        layout = Layout(placements=["R"] * len(question.mesh))
        return [layout.placements], [layout.placements]

    (result,) = audit_rule("aten.view.default", whole)
    assert {"(float32[4, 6], [-1])", "(float32[4, 6], [2, 2, 6])"} <= set(result.bounds["calls"])


@pytest.fixture
def audit_of(monkeypatch, tmp_path):
    monkeypatch.setenv("VERISPMD_CACHE_DIR", str(tmp_path / "cache"))

    def run(framework, *ops):
        monkeypatch.setattr(loading, "load_framework", lambda *_: framework)
        return list(audit("toy", ops or None, Options(jobs=1)))

    return run


def test_finished_rules_are_not_asked_again_until_the_build_changes(audit_of):
    assert audit_of(Toy({"softmax": softmax_rule}))[0].verdict == "proved"

    def softmax_rule_(question):
        return forgets_negative_axis(question)

    softmax_rule_.__name__ = softmax_rule.__name__
    changed = Toy({"softmax": softmax_rule_, "log_softmax": softmax_rule_})
    assert [(result.op, result.verdict) for result in audit_of(changed)] == [
        ("log_softmax", "refuted"),
        ("softmax", "proved"),
    ]
    for changed.build in ("second build", None):
        assert [result.verdict for result in audit_of(changed)] == ["refuted", "refuted"]


def test_nothing_skipped_looks_like_a_pass(audit_of):
    def ends_the_audit(question):
        os._exit(3)

    class Partly(Toy):
        def subjects(self, name=None):
            first, *others = super().subjects(name)
            return [replace(first, not_reached="it needs a compiler"), *others]

    results = audit_of(Partly({"mean": softmax_rule, "log_softmax": ends_the_audit, "softmax": softmax_rule}))
    assert [(result.op, result.status) for result in results] == [
        ("softmax", 0),
        ("mean", 3),
        ("log_softmax", 3),
    ]
    assert results[1].message == "not reached: it needs a compiler"
    counts = [line.split()[-1] for line in closing_table(results).splitlines()[:5]]
    assert counts == ["3", "1", "0", "0", "2"]


def test_wrong_names_get_the_nearest_right_one(audit_of):
    with pytest.raises(InputError, match="did you mean 'dtensor'"):
        load_framework("dtenser")
    with pytest.raises(InputError, match="no rule for 'sofmax'; did you mean 'softmax'"):
        audit_of(Toy({"softmax": softmax_rule}), "sofmax")
