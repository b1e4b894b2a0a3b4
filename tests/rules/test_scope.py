"""A proof of a rule says no more than was checked."""

import json
import math
import os

import pytest

import verispmd
from tests.frameworks.processes import by_id, copy_cases, run
from tests.rules.authors import SOFTMAX, prove, softmax_answer
from verispmd import Bounds, Layout
from verispmd.calls import arguments

pytest.importorskip("torch")


def keeping(x, partial):
    layout = Layout(dims_mapping=x.dims_mapping, partial=x.partial if partial else {})
    return [layout], [layout]


def test_rules_that_fail_in_one_corner(tmp_path):
    folder = copy_cases("scope", tmp_path)
    slow = ("good_add_mask", "good_pad", "good_cast")
    names = [
        line[4:].partition("(")[0]
        for line in (folder / "corner_cases.py").read_text().splitlines()
        if line.startswith(("def good_", "def bad_"))
    ]
    found = by_id(
        run(folder, "prove", *(f"corner_cases.py::{name}" for name in names if name not in slow), "--json")
    )
    found |= by_id(
        run(folder, "prove", *(f"corner_cases.py::{name}" for name in slow), "--json", "--max-rank", "1")
    )
    assert {name: result.get("scope", result["verdict"]) for name, result in found.items()} == {
        name: "complete" if name.startswith("good_") else "refuted" for name in names
    }


@pytest.mark.parametrize(
    "corner",
    [
        lambda x, other: x.dtype == "bfloat16",
        lambda x, other: not x.dtype.startswith("float") and "float" in x.dtype,
        lambda x, other: x.dtype[-2:] == "16",
        lambda x, other: len(x.dtype) == 8,
        lambda x, other: x.dtype == "float32" and type(other) is int,
    ],
)
def test_a_rule_is_given_what_it_can_tell_apart(corner):
    assert prove("aten.clamp_min.default", lambda x, min: keeping(x, corner(x, min)), 1).verdict == "refuted"


def test_a_call_that_the_listing_lacks_is_asked_or_named(monkeypatch):
    monkeypatch.setattr(arguments, "_axes", lambda count, plain: list(range(count)))
    wrong = prove("aten.logcumsumexp.default", lambda x, dim: softmax_answer(x, dim, forget=dim < 0))
    right = prove("aten.logcumsumexp.default", lambda x, dim: softmax_answer(x, dim), 1)
    assert (wrong.verdict, right.scope, list(right.bounds["sampled"])) == ("refuted", "sampled", ["dim"])


def test_half_to_float_is_listed():
    result = prove(SOFTMAX, lambda x, dim, half_to_float: softmax_answer(x, dim, half_to_float), 1)
    assert (result.verdict, result.claim.inputs[0].dtype) == ("refuted", "float16")


def test_a_rule_that_shards_nothing_within_the_bounds_draws_a_warning():
    table = verispmd.strategy_table("aten.exp.default")(lambda x: ["S(0) -> S(0)"] * (x.ndim > 3))
    (result,) = verispmd.prove(table, bounds=Bounds(max_rank=2), jobs=1)
    assert (result.verdict, "never shards" in result.warnings[0]) == ("proved", True)


ROLL = """
import verispmd
from verispmd import Layout

@verispmd.rule("aten.round.decimals")
def rounding(x, *, decimals):
    return [Layout(dims_mapping=x.dims_mapping)], [Layout(dims_mapping=x.dims_mapping)]
"""


def test_every_report_shows_the_scope_and_strict_fails_a_sampled_one(verispmd_cli, tmp_path):
    (tmp_path / "rules.py").write_text(ROLL)
    words = ["prove", "rules.py", "--max-rank", "1"]
    done = verispmd_cli(*words, "--markdown", "out.md", "--html", "out.html")
    assert (done.status, verispmd_cli(*words, "--strict").status) == (0, 3)
    (tmp_path / "pytest.ini").write_text("[pytest]\nverispmd_max_rank = 1\n")
    tested = run(tmp_path, module="pytest")
    for text in (
        done.out,
        tested.out,
        (tmp_path / "out.md").read_text(),
        (tmp_path / "out.html").read_text(),
    ):
        assert all(word in text for word in ("scope", "sampled", "max rank 1"))
    assert run(tmp_path, "-o", "verispmd_strict=true", module="pytest").status == 1
    assert json.loads(verispmd_cli("check", "neg: R -> R", "--strict", "--json").out)["scope"] == "complete"


def get_rank(x):
    return x.ndim


@pytest.mark.parametrize(
    ("asks", "scope"),
    [
        (lambda x: "FAST_SOFTMAX" in os.environ, "sampled"),
        (lambda x: os.getenv("FAST_SOFTMAX"), "sampled"),
        (lambda x: get_rank(x) < 0, "complete"),
    ],
)
def test_a_rule_that_asks_about_its_surroundings_is_proved_for_one_answer(asks, scope):
    result = prove(SOFTMAX, lambda x, dim, half_to_float: softmax_answer(x, dim, asks(x)), max_rank=1)
    assert (result.verdict, result.scope) == ("proved", scope)
    assert ("test_scope.py:" in str(result.bounds)) == (scope == "sampled")


def test_a_rule_that_compares_with_infinity_is_given_it():
    result = prove("aten.clamp_max.default", lambda x, max: keeping(x, max <= -math.inf), 1)
    assert result.scope != "complete"


def test_a_users_argument_that_takes_more_than_is_listed_is_named():
    import torch

    @verispmd.torch_op
    def shifted(x: torch.Tensor, by: bool | int = False):
        return x + 1 if by == 2 else x * 2

    @verispmd.op("listed")
    def listed(x: verispmd.dsl.Tensor, amounts: verispmd.dsl.Shape):
        return x + 1 if len(amounts) > 20 else x * 2

    def rule(x, _):
        return keeping(x, x.dtype == "float32" and set(x.partial.values()) == {"sum"})

    for op, name in (("shifted", "by"), ("listed", "amounts")):
        result = prove(op, rule, 1)
        assert (result.scope, list(result.bounds["sampled"])) == ("sampled", [name])


def test_factors_that_ask_for_the_type_of_a_size_are_followed():
    @verispmd.factor_rule("aten.mm.default")
    def long_is_averaged(a, b):
        is_long = isinstance(a.shape[1], int) and a.shape[1] > 1024
        return verispmd.Factors("m k, k n -> m n", reduced={"k": "avg"} if is_long else {})

    (result,) = verispmd.prove(long_is_averaged, jobs=1)
    assert result.verdict == "refuted"


def test_what_a_users_op_may_take_beyond_its_listed_calls_is_named():
    import torch

    @verispmd.torch_op
    def activated(x, activation=None):
        return x * 2 if activation is None else getattr(torch, activation)(x)

    @torch.library.custom_op("scope::zero_front", mutates_args=())
    def zero_front(x: torch.Tensor, rotary_dim: int) -> torch.Tensor:
        torch._check(x.ndim == 1 and rotary_dim >= 0 and rotary_dim % 4 == 0)
        return x * (rotary_dim < 64)

    verispmd.torch_op(zero_front)
    for op, name in (("activated", "activation"), ("scope.zero_front", "rotary_dim")):
        result = prove(op, lambda x, _: keeping(x, False), 1)
        assert (result.scope, list(result.bounds["sampled"])) == ("sampled", [name])


def test_an_op_is_given_the_dtypes_that_it_tells_apart():
    import torch

    def by_width(w):
        return w.float() * w.float().sum() if w.is_floating_point() and w.element_size() == 1 else w.float()

    def by_argument(w, out_dtype=None):
        return w.float() * w.float().sum() if out_dtype == torch.float8_e4m3fn else w.float()

    for function in (by_width, by_argument):
        verispmd.torch_op(function)
        assert prove(function.__name__, lambda w, out_dtype=None: keeping(w, False), 1).verdict == "refuted"


def test_a_rule_that_reads_dtypes_is_told_which_a_paddle_op_was_not_given():
    result = prove("paddle.cos", lambda x: keeping(x, "float" not in x.dtype), 1)
    assert result.bounds["sampled"] == {"dtypes": ["only float tensors"]}


def test_a_table_is_not_saved_by_a_split_that_leaves_one_device():
    table = verispmd.strategy_table("aten.diff.default", ["S(0) -> S(0)"], split="even", calls=["[b*s]"])
    assert [result.verdict for result in verispmd.prove(table, jobs=1)] == ["refuted"]


def test_a_vector_gets_lists_as_long_as_the_bounds_allow():
    def three_pieces(x, split_sizes, dim=0):
        is_kept = len(split_sizes) == 3 and split_sizes[1] == split_sizes[2] + 7
        layout = Layout(dims_mapping=x.dims_mapping if is_kept else [-1] * x.ndim)
        return [layout], [layout] * len(split_sizes)

    assert prove("aten.split_with_sizes.default", three_pieces, 1).verdict == "refuted"


def test_any_is_given_bytes_whose_sum_is_no_disjunction():
    def summed(x):
        partial = {axis: "sum" for axis in x.dims_mapping if axis != -1}
        return [Layout(dims_mapping=x.dims_mapping)], [Layout(dims_mapping=[], partial=partial)]

    assert prove("aten.any.default", summed, 1).verdict == "refuted"


def test_a_split_does_not_excuse_sharding_a_dim_that_a_branch_makes_1():
    @verispmd.rule("aten.index_select.default", split="even", calls=["[n], 0, [k]"])
    def one_index(x, dim, index):
        whole = Layout(dims_mapping=[-1])
        return [whole, whole], [Layout(dims_mapping=x.dims_mapping) if index.shape[0] == 1 else whole]

    assert [result.verdict for result in verispmd.prove(one_index, jobs=1)] == ["refuted"]


def test_a_wrong_write_of_a_foreach_rule_is_shown():
    def third(xs):
        return [keeping(x, k == 2)[0][0] for k, x in enumerate(xs)], []

    assert prove("aten._foreach_neg_.default", third, 0).verdict == "refuted"


def test_cross_entropy_is_given_probabilities():
    def by_classes(x, target, reduction=1):
        is_summed = target.shape == x.shape != (1,) and x.dims_mapping[0] != -1 and reduction == 2
        inputs = [Layout(dims_mapping=x.dims_mapping if is_summed else [-1] * y.ndim) for y in (x, target)]
        return inputs, [Layout(dims_mapping=[], partial={x.dims_mapping[0]: "sum"} if is_summed else {})]

    result = prove("aten.cross_entropy_loss.default", by_classes, 1)
    assert (result.verdict, result.claim.inputs[1].dtype) == ("refuted", "float32")


def test_a_function_that_is_finite_on_no_integer_says_so():
    result = prove("aten.special_ndtri.default", lambda x: keeping(x, x.dtype == "int32"), 1)
    assert (result.scope, "finite on no integer" in result.message) == ("sampled", True)


def test_every_permutation_of_four_dims_is_tried():
    @verispmd.rule("aten.permute.default")
    def channels_last(x, dims):
        order = [0, 3, 1, 2] if dims == [0, 2, 3, 1] else dims
        mapping = x.dims_mapping
        return [Layout(dims_mapping=mapping)], [Layout(dims_mapping=[mapping[dim] for dim in order])]

    assert [result.verdict for result in verispmd.prove(channels_last, jobs=1)] == ["refuted"]


def test_an_axis_of_a_tensor_that_the_op_makes_is_tried():
    @verispmd.torch_op
    def padded_softmax(x, dim: int):
        assert x.ndim == 1
        return x[None, None].softmax(dim)[0, 0]

    def forgets_the_last(x, dim):
        layout = Layout(dims_mapping=[-1] if dim == -1 else x.dims_mapping)
        return [layout], [layout]

    assert prove("padded_softmax", forgets_the_last, 1).verdict == "refuted"


def test_batch_norm_checks_the_length_of_its_statistics():
    claim = "aten.batch_norm([4,2] S(1), None, None, [2] {0}, [2] {0}, True, 0.0, 1e-5, False) -> S(1) on 2"
    results = verispmd.check([claim.format("S(0)"), claim.format("R")], jobs=1)
    assert [result.verdict for result in results] == ["proved", "refuted"]


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("aten.addmm(int64[n] P(sum), int64[m,k] S(1), int64[k,n] S(0), beta=2) -> P(sum)", "proved"),
        ("aten.addmm(int64[n] P(sum), int64[m,k] S(1), int64[k,n] S(0), beta=2.0) -> P(sum)", "refuted"),
        ('aten._cdist_forward([a,d] S(1), [b,d] S(1), "inf", None) -> P(max)', "proved"),
        ('aten._cdist_forward([a,d] S(1), [b,d] S(1), "inf", None) -> P(sum)', "refuted"),
    ],
)
def test_an_empty_shard_is_treated_as_its_kernel_treats_it(claim, verdict):
    assert [result.verdict for result in verispmd.check(claim, jobs=1)] == [verdict]


def test_a_rule_for_paddles_mean_is_not_proved_of_integers():
    def whole(x, axis, keepdim):
        rank = x.ndim if keepdim else 0
        return [Layout(dims_mapping=[-1] * x.ndim)], [Layout(dims_mapping=[-1] * rank)]

    result = prove("paddle.mean", whole, 1)
    assert (result.scope, "truncates" in result.bounds["sampled"]["dtypes"][0]) == ("sampled", True)
