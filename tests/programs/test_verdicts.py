import functools
import importlib.util
import re
from pathlib import Path

import pytest

import verispmd

ROOT = Path(__file__).parents[2]
CASES = ROOT / "tests/cases/programs"
VERDICTS = {"good": "proved", "bad": "refuted", "unknown": "unknown"}


@functools.cache
def results(file):
    if file == "published" and importlib.util.find_spec("megatron") is None:
        pytest.skip("it needs `pip install --no-deps megatron-core==0.16.1`")
    return {result.id: result for result in verispmd.prove(CASES / f"{file}.py", jobs=1)}


def cases(file):
    names = re.findall(r"^def ((?:good|bad|unknown)_\w+)", (CASES / f"{file}.py").read_text(), re.MULTILINE)
    return [pytest.param(file, name, marks=pytest.mark.xdist_group(file)) for name in names]


def about(file, *values):
    return pytest.param(file, *values, marks=pytest.mark.xdist_group(file))


@pytest.mark.parametrize(
    ("file", "name"), [case for path in sorted(CASES.glob("*.py")) for case in cases(path.stem)]
)
def test_each_gets_the_verdict_that_its_name_says(file, name):
    result = results(file)[name]
    assert result.verdict == VERDICTS[name.partition("_")[0]], result.message


@pytest.mark.parametrize(
    ("file", "name", "reason", "said"),
    [
        about("layers", "bad_row_linear_hangs", "deadlock", "for rank 1, which never calls it"),
        about("layers", "bad_mlp_leaves_the_gradient_partial", "value", "it really is P(sum), and not R"),
        about(
            "layers", "bad_softmax_shifts_by_its_own_max", "value", "part at tests/cases/programs/layers.py:"
        ),
        about("idioms", "bad_overlapped_linear_reads_too_early", "race", "before its wait"),
        about("idioms", "bad_both_receive_first", "deadlock", "which waits in recv"),
        about("idioms", "bad_ranks_differ_in_the_reduction", "deadlock", "all_reduce(max)"),
        about("models", "bad_shared_norm_has_a_partial_gradient", "value", "in blocks.0.attention.q_norm"),
    ],
)
def test_a_refutation_says_what_is_wrong(file, name, reason, said):
    result = results(file)[name]
    assert result.reason == reason
    assert said in result.message


@pytest.mark.xdist_group("layers")
def test_a_repair_is_suggested_only_where_it_is_proved():
    found = results("layers")
    assert (
        found["bad_mlp_leaves_the_gradient_partial"].details["repair"] == "all_reduce(sum) the gradient of x"
    )
    assert "repair" not in found["bad_token_mean_of_means"].details


@pytest.mark.xdist_group("idioms")
def test_a_proof_says_what_it_sampled_and_how_gradients_arrive():
    found = results("idioms")
    listed = found["good_column_linear_that_gathers"]
    assert (listed.scope, found["good_rms_norm"].scope) == ("sampled", "complete")
    assert re.search(r"mesh sizes 2, 3, 4, 8, since .* \(at \S*idioms.py:\d+\)", listed.message)
    assert "gradients arrive as P(sum)" in found["good_gradient_arrives_partial"].message
    assert "only the forward pass" in found["good_bucket"].message


@pytest.mark.xdist_group("plans")
def test_what_has_no_semantics_is_named():
    assert "FSDP" in results("plans")["unknown_fsdp"].message
    assert "dropout" in results("plans")["unknown_dropout"].message


def test_the_examples_are_proved():
    assert [result.verdict for result in verispmd.prove(ROOT / "examples/attention.py", jobs=1)] == [
        "proved"
    ] * 4
