import inspect
from pathlib import Path

import pytest

import verispmd
from tests.input.samples import softmax_claim

# Users' code depends on these. Names and parameters may be added, and never changed or removed.
PARAMETERS = {
    "audit": "framework ops rules exhaustive seed jobs scheduler cache bounds calls bind",
    "check": "claims op mesh split jobs scheduler cache",
    "cross_check": "sources device dtype nproc seed timeout max_strategies jobs",
    "discover": "ops max_rank all_arguments jobs cache calls",
    "exit_status": "results strict",
    "format_result": "result explain",
    "infer": "calls op mesh model limit cache",
    "load_ops": "target",
    "plan": "model line grads backward names",
    "program": "reference line grads output_grads names",
    "prove": "targets bounds keep_proofs jobs scheduler cache calls bind",
    "recheck": "folder cvc5 jobs",
    "write_proofs": "results folder",
    "write_report": "results path",
    "write_tests": "results folder",
}
DEFINING = "rule factor_rule strategy_table compatibility_rule op torch_op dsl"
CLASSES = "Bounds Claim CostModel Factors InputError Layout Result Tensor TensorSpec"


def test_the_public_names_are_these_and_each_is_documented():
    assert verispmd.__all__ == sorted([*PARAMETERS, *DEFINING.split(), *CLASSES.split()])
    page = (Path(__file__).parent.parent / "docs/python-api.md").read_text()
    for name in verispmd.__all__:
        assert getattr(verispmd, name).__doc__, name
        assert f"`{name}" in page
    assert not hasattr(verispmd, "chekc")


@pytest.mark.parametrize("name", PARAMETERS)
def test_the_parameters_are_these(name):
    assert " ".join(inspect.signature(getattr(verispmd, name)).parameters) == PARAMETERS[name]


def test_check_takes_every_form_of_a_claim():
    (first,) = verispmd.check(softmax_claim())
    results = verispmd.check(first.claim, ["softmax: S(1) -> S(1)", {"op": "softmax"}], 5, jobs=1)
    assert [result.verdict for result in results] == ["proved", "refuted", "error", "error"]
    assert [verispmd.exit_status(results[:count]) for count in range(4)] == [2, 0, 1, 2]


def test_results_become_files(tmp_path):
    results = verispmd.check("matmul: S(1), S(0) -> P(sum)", "aten.exp: P(sum) -> P(sum)", jobs=1)
    verispmd.write_proofs(results, tmp_path / "proofs")
    assert [result.verdict for result in verispmd.recheck(tmp_path / "proofs", cvc5=False)] == ["proved"]
    (test,) = verispmd.write_tests(results, tmp_path / "tests")
    assert "def test_" in test.read_text()
    verispmd.write_report(results, tmp_path / "report.md")
    assert "1 proved, 1 refuted" in (tmp_path / "report.md").read_text()
    assert "the layout is lost here" in verispmd.format_result(results[1], explain=True)


def test_bad_usage_raises():
    with pytest.raises(verispmd.InputError, match=r"\.html or \.md"):
        verispmd.write_report([], "report.pdf")
    with pytest.raises(verispmd.InputError, match="at least 1"):
        verispmd.check(softmax_claim(), jobs=-1)
