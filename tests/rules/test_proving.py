import itertools
import math

import pytest

import verispmd
from tests.rules.authors import (
    SOFTMAX,
    broadcast_answer,
    call_of,
    prove,
    reduction_answer,
    softmax_answer,
    softmax_that_forgets,
)
from verispmd import Bounds, Layout
from verispmd.frameworks.loading import targets_of
from verispmd.semantics import dsl as v
from verispmd.verify.engine import strategies
from verispmd.verify.examination import Options
from verispmd.verify.paths import family, schedule


def test_a_proof_states_its_scope():
    result = prove(SOFTMAX, softmax_that_forgets(lambda x, dim: False), max_rank=3)
    assert result.verdict == "proved"
    assert "all tensor and mesh sizes" in result.message
    assert "rank 3 and 2 mesh axes" in result.message
    assert result.bounds == {
        "max_rank": 3,
        "max_mesh_axes": 2,
        "max_tensors": 3,
        "co_shard": False,
        "split": "any",
    }
    assert result.warnings == ()


@pytest.mark.parametrize(
    ("when", "call"),
    [
        (lambda x, dim: dim < 0, ((2,), [((2,), "S(0)")])),
        (lambda x, dim: len(x.shape) == 3 and dim == -2, ((2,), [((1, 2, 1), "S(1)")])),
        (lambda x, dim: x.dims_mapping[dim] == 1, ((1, 2), [((2,), "(R,S(0))")])),
        (lambda x, dim: x.partial == {0: "prod"}, ((1, 2), [((2,), "(P(prod),S(0))")])),
    ],
)
def test_a_refutation_has_the_smallest_call(when, call):
    result = prove(SOFTMAX, softmax_that_forgets(when), max_rank=3)
    assert (result.verdict, result.reason) == ("refuted", "value")
    assert call_of(result) == call
    assert result.counterexample.claim.mesh == call[0]
    assert result.location.file.endswith("authors.py")


def test_flags_raise_the_bounds():
    rule = softmax_that_forgets(lambda x, dim: len(x.mesh) == 3 or len(x.shape) == 2)
    assert prove(SOFTMAX, rule, bounds=Bounds(max_rank=1)).verdict == "proved"
    assert prove(SOFTMAX, rule, bounds=Bounds(max_rank=1, max_mesh_axes=3)).verdict == "refuted"


def test_co_shard_gives_several_axes_on_one_dim_in_both_orders():
    rule = softmax_that_forgets(lambda x, dim: x.dims_mapping[dim] == [1, 0])
    assert prove(SOFTMAX, rule).verdict == "proved"
    assert call_of(prove(SOFTMAX, rule, co_shard=True))[1] == [((2,), "[[1,0]]")]


def test_broadcast_dims_are_given():
    def add(**options):
        return prove("aten.add.Tensor", lambda x, y: broadcast_answer([x, y], **options), max_rank=1)

    right = add()
    assert (right.verdict, right.bounds["not_asked"]) == ("proved", ["alpha"])
    careless = add(mind_ones=False)
    assert (careless.verdict, careless.holds_if) == ("refuted", None)


def test_inputs_in_conflict_are_given():
    def outer(a, b):
        inputs = [Layout(dims_mapping=[a.dims_mapping[0], -1]), Layout(dims_mapping=[-1, b.dims_mapping[1]])]
        return inputs, [Layout(dims_mapping=[a.dims_mapping[0], b.dims_mapping[1]])]

    result = prove("aten.mm.default", outer)
    assert (result.reason, call_of(result)[1]) == ("ill-formed", [((1, 1), "S(0)"), ((1, 1), "S(1)")])


def test_an_operand_may_be_a_number():
    def add(x, y):
        inputs, outputs = broadcast_answer([x, y])
        if x.partial == {0: "sum"} and not hasattr(y, "shape"):
            return [x.layout], [x.layout]
        return inputs, outputs

    result = prove("aten.add.Tensor", add)
    assert result.verdict == "refuted"
    assert len(result.origin.given.inputs) == 1


def test_partials_are_tried_on_every_dtype():
    def negate(x):
        return [x.layout], [x.layout]

    def cast(x, dtype):
        pending = {axis: op for axis, op in x.partial.items() if op == "sum" and dtype == "float32"}
        layout = Layout(dims_mapping=x.dims_mapping, partial=pending)
        return [layout], [layout]

    assert call_of(prove("neg", negate))[1] == [((), "P(max)")]
    assert prove("cast", cast).origin.given.inputs[0].dtype == "bool"


def test_lists_of_tensors():
    def cat(tensors, dim=0):
        _, [layout] = softmax_answer(tensors[0], dim)
        return [layout] * len(tensors), [layout]

    def forgets_the_third(tensors, dim=0):
        inputs, outputs = cat(tensors, dim)
        return inputs[:2] + [x.layout for x in tensors[2:]], outputs

    assert prove("aten.cat.default", cat, max_rank=1).verdict == "proved"
    assert len(prove("aten.cat.default", forgets_the_third).origin.given.inputs) == 3


def mean(x, dim, keepdim=False):
    return reduction_answer(x, dim, keepdim, "avg")


def test_a_split_is_assumed_and_named_when_it_would_save_the_rule():
    bounds = Bounds(max_rank=1, max_mesh_axes=1)
    assert prove("aten.mean.dim", mean, bounds=bounds, split="even").verdict == "proved"
    refuted = prove("aten.mean.dim", mean, bounds=bounds, split="nonempty")
    assert (call_of(refuted), refuted.holds_if) == (((2,), [((3,), "S(0)")]), "even")


def test_no_split_is_named_that_saves_only_one_claim():
    def also_wrong(x, dim, keepdim=False):
        return reduction_answer(x, dim, keepdim, "sum" if len(x.shape) == 2 else "avg")

    result = prove("aten.mean.dim", also_wrong)
    assert (result.verdict, result.holds_if) == ("refuted", None)


def test_a_rule_is_given_only_layouts_that_meet_its_split():
    def insists(x, dim, half_to_float):
        for size, axis in zip(x.shape, x.dims_mapping, strict=True):
            assert axis == -1 or size % x.mesh[axis] == 0
        return softmax_answer(x, dim)

    assert prove(SOFTMAX, insists, max_rank=1, split="even").verdict == "proved"
    assert prove(SOFTMAX, insists, split="nonempty").reason == "raises"


def test_reverse_rules_are_given_the_outputs():
    def right(x, dim, half_to_float, outputs):
        return softmax_answer(outputs[0], dim)

    def wrong(x, dim, half_to_float, *, outputs):
        return softmax_answer(outputs[0], dim, forget=True)

    assert prove(SOFTMAX, right, max_rank=1, reverse=True).verdict == "proved"
    assert [str(y) for y in prove(SOFTMAX, wrong, reverse=True).origin.given.outputs] == ["S(0)"]


def test_an_argument_that_is_left_out_takes_the_rules_own_default():
    def misremembers(x, dim, keepdim=True):
        return reduction_answer(x, dim, keepdim, "sum")

    def collects(x, *args, **kwargs):
        return reduction_answer(x, args[0], args[1], "sum")

    def insists(x, dim, keepdim):
        return reduction_answer(x, dim, keepdim, "sum")

    assert len(prove("aten.sum.dim_IntList", misremembers).origin.given.args) == 2
    assert prove("aten.sum.dim_IntList", collects).reason == "raises"
    assert prove("aten.sum.dim_IntList", insists, max_rank=1).verdict == "proved"


def test_a_scalar_is_a_symbol_whose_tests_are_followed():
    def smooth(limit):
        def rule(label, prior, epsilon):
            _, [layout] = softmax_answer(label, -1, forget=prior is None and 0 <= epsilon <= limit)
            return [layout] + ([Layout(dims_mapping=[-1] * len(prior.shape))] if prior else []), [layout]

        return prove("label_smooth", rule, max_rank=1)

    assert smooth(0).verdict == "proved"
    assert 0 < smooth(0.01).origin.given.args[2] <= 0.01


def test_an_op_without_a_call_in_the_bounds_is_not_proved():
    result = prove("aten.bmm.default", lambda a, b: None)
    assert result.verdict == "unknown"
    assert "--max-rank" in result.message


def test_an_unknown_op_is_an_error():
    result = prove("softmx", lambda x: None)
    assert result.verdict == "error"
    assert "did you mean 'softmax'" in result.message


def test_a_call_without_semantics_neither_passes_nor_hides_a_fault():
    @verispmd.op("partly_defined")
    def partly_defined(x: v.Tensor):
        if x.ndim == 1:
            raise v.Unsupported("rank 1 has no semantics")
        return x - v.sum(x, -1, keepdim=True)

    assert prove("partly_defined", lambda x: softmax_answer(x, -1)).verdict == "unknown"
    assert prove("partly_defined", lambda x: softmax_answer(x, 0)).verdict == "refuted"


def matmul(a, b, wrong_on=None):
    (m, k), n = a.dims_mapping, b.dims_mapping[1]
    n = -1 if n in (m, k) else n
    pending = {} if k == -1 or [a.placements, b.placements] == wrong_on else {k: "sum"}
    inputs = [Layout(dims_mapping=[m, k]), Layout(dims_mapping=[k, n])]
    return inputs, [Layout(dims_mapping=[m, n], partial=pending)]


def test_many_cases_are_put_off_and_then_all_run(monkeypatch):
    monkeypatch.setattr(family, "FIRST_PASS", 100)
    monkeypatch.setattr(family, "_GLANCE", 1)
    needle = [["P(min)", "S(1)"], ["P(prod)", "P(prod)"]]
    result = prove("aten.mm.default", lambda a, b: matmul(a, b, needle))
    assert [layout for _, layout in call_of(result)[1]] == ["(P(min),S(1))", "(P(prod),P(prod))"]


def test_a_sample_of_layouts_is_named(monkeypatch):
    monkeypatch.setattr(family, "FIRST_PASS", 100)
    monkeypatch.setattr(schedule, "MAX_RUNS", 0)
    monkeypatch.setattr(schedule, "_SAMPLED_RUNS", 50)
    sampled = prove("aten.mm.default", lambda a, b: matmul(a, b))
    assert "only sampled: layouts" in sampled.message
    assert "at ranks 2, 2" in sampled.bounds["sampled"]["layouts"][0]
    assert (
        "sampled"
        not in prove("aten.mm.default", lambda a, b: matmul(a, b), bounds=Bounds(exhaustive=True)).bounds
    )


def test_strategies_are_the_distinct_claims():
    rule = verispmd.rule(SOFTMAX)(softmax_that_forgets(lambda x, dim: False))
    claims = strategies(*targets_of([rule]), Options(Bounds(max_rank=2, max_mesh_axes=1)))
    equations = [claim.equation for claim in claims if len(claim.inputs[0].shape) == 2]
    assert sorted(key for key, _ in itertools.groupby(sorted(equations))) == [
        "[-1,-1] -> [-1,-1]",
        "[-1,0] -> [-1,0]",
        "[0,-1] -> [0,-1]",
    ]


def test_a_flag_that_the_op_ignores_is_given_both_ways():
    def expand(x, size, implicit=False):
        whole = [Layout(dims_mapping=[-1] * rank) for rank in (x.ndim, len(size))]
        return [x.layout if implicit else whole[0]], [whole[1]]

    assert prove("aten.expand.default", expand, max_rank=1).verdict == "refuted"


def test_a_rule_that_reads_dtypes_gets_each_mix_in_each_way_to_broadcast():
    def where(condition, a, b):
        odd = (a.dtype, b.dtype, condition.ndim, a.ndim, b.ndim) == ("int64", "bool", 1, 1, 1)
        return broadcast_answer([condition, a, b], not (odd and a.shape[0] > 1 and b.shape[0] == 1))

    result = prove("aten.where.self", where, bounds=Bounds(max_rank=1, max_mesh_axes=1))
    assert result.verdict == "refuted"


def test_an_answer_is_not_vouched_for_by_one_that_nests_its_axes_otherwise():
    def exp(x):
        flipped = [axes[::-1] if axes == [1, 0] else axes for axes in x.dims_mapping]
        return [Layout(dims_mapping=x.dims_mapping)], [Layout(dims_mapping=flipped)]

    assert prove("aten.exp.default", exp, max_rank=1, co_shard=True).verdict == "refuted"


def test_a_rule_that_tests_for_infinity_is_given_it():
    def careless(x, mask, value):
        return None if value == -math.inf else broadcast_answer([x, mask])

    def careful(x, mask, value):
        assert not math.isnan(value) and math.isinf(value) != math.isfinite(value)
        return broadcast_answer([x, mask])

    def cheapest(x, mask, value):
        least = math.inf
        return broadcast_answer([x, mask]) if abs(value) < least else None

    bounds = Bounds(max_rank=0, max_mesh_axes=1)
    results = [
        prove("aten.masked_fill.Scalar", rule, bounds=bounds) for rule in (careless, careful, cheapest)
    ]
    assert [result.verdict for result in results] == ["refuted", "proved", "refuted"]


def test_the_numbers_in_a_rule_join_the_samples():
    def unbind(x, dim=0):
        given = x.layout if x.shape[dim] == 7 else Layout(dims_mapping=[-1])
        return [given], [Layout(dims_mapping=[])] * x.shape[dim]

    result = prove("aten.unbind.int", unbind, bounds=Bounds(max_rank=1, max_mesh_axes=1))
    assert call_of(result)[1][0][0] == (7,)
