import pytest

import verispmd
from tests.solver.helpers import claim, decide
from verispmd import solver
from verispmd.formats.claim_json import claim_from_json


@pytest.mark.parametrize(
    ("line", "reason", "shapes", "mesh"),
    [
        ("aten._softmax([a,b] S(1), 1, False) -> S(1)", "value", [(1, 2)], (2,)),
        ("aten.mean([a] S(0)) -> P(avg) if nonempty", "value", [(3,)], (2,)),
        ("aten.amax([a,b] S(1), [1]) -> P(max)", "kernel", [(1, 1)], (2,)),
        ("aten.log([a] P(max)) -> P(max)", "kernel", [(1,)], (2,)),
        ("aten.neg([a] S(0)) -> R", "shape", [(1,)], (2,)),
        ("aten.slice([a] S(0), 0, 0, 100) -> S(0)", "shape", [(101,)], (2,)),
    ],
)
def test_a_symbolic_claim_fails_at_the_smallest_sizes(line, reason, shapes, mesh):
    result = decide(line)
    example = result.counterexample.claim
    assert (result.reason, [x.shape for x in example.inputs], example.mesh) == (reason, shapes, mesh)


def test_a_claim_without_symbols_fails_at_its_own_sizes():
    example = decide("label_smooth([1,4] [-1,0], None, 0.1) -> [-1,0] on 2").counterexample
    assert example.shards == [[[[1, 0]], [[0, 0]]]]
    assert (example.combined[0][0], example.expected[0][0][0]) == (0.95, 0.925)
    assert example.claim.inputs[0].layout.dims_mapping == (-1, 0)


@pytest.mark.parametrize(
    ("line", "condition"),
    [
        ("aten.amax([a] S(0)) -> P(max)", "nonempty"),
        ("aten.mean([a] S(0)) -> P(avg)", "even"),
        ("aten.mean([5] S(0)) -> P(avg) on 2", "even"),
        ("aten.view([3,4] S(0), [12]) -> S(0) on 2", "even"),
        ("aten.sum([a] S(0)) -> P(avg)", None),
        ("aten.add([1] S(0), [a] S(0)) -> S(0)", None),  # only one device could meet a condition
    ],
)
def test_holds_if_names_the_weakest_condition(line, condition):
    result = decide(line)
    assert (result.verdict, result.holds_if) == ("refuted", condition)


@pytest.mark.parametrize(
    "line",
    [
        "aten.neg([a] S(1)) -> S(0)",
        "aten.neg([4] R) -> S(1) on 2",
        "aten.neg([4] (P(sum),P(max))) -> (R,R) on 2x2",
    ],
)
def test_an_ill_formed_layout_refutes(line):
    assert decide(line).reason == "ill-formed"


def tensor(shape, **more):
    return {"shape": shape, "placements": ["S(0)"], **more}


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"op": "aten.mm", "args": [tensor(["a", 3]), tensor([4, "b"])]}, "rejects its arguments"),
        ({"args": [tensor([3, "a"])], "split": "even"}, "no sizes satisfy"),
        ({"args": [tensor([3])], "split": "even"}, "do not give even shards"),
        ({"op": "aten.log", "args": [tensor([4], range=[-3, 0])]}, "defined on no input"),
        ({"args": [tensor([4])], "outputs": []}, "has 1 output"),
        ({"args": [tensor([4])], "outputs": [None]}, "needs a layout"),
    ],
)
def test_a_claim_that_says_nothing_is_an_error(fields, cause):
    base = {"op": "aten.neg", "mesh": [2], "outputs": [{"placements": ["S(0)"]}]}
    result = solver.decide(claim_from_json(base | fields))
    assert result.verdict == "error"
    assert cause in result.message


@pytest.mark.parametrize(
    "x",
    [
        "int64[4] S(0) in [1,1]",
        "int64[n] S(0) in [n,1]",
        "uint8[4] S(0) in [-3,0]",
        "int64[n,m] S(0) in [m*n,n]",
    ],
)
def test_an_empty_range_proves_nothing(x):
    assert [result.verdict for result in verispmd.check(f"aten.clone({x}) -> S(0)", jobs=1)] == ["error"]


def test_a_tensor_without_entries_may_have_an_empty_range():
    (result,) = verispmd.check("aten.clone(int64[0] S(0) in [0,0]) -> S(0) on 2", jobs=1)
    assert result.verdict == "proved"


def test_no_counterexample_depends_on_a_tie():
    example = decide("aten.topk([4] S(0), 1) -> P(max), P(max) on 2").counterexample
    assert example.output == 1
    assert all(shard.count(max(shard)) == 1 for shard in example.shards[0])


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("aten.mm([131072,16384] S(1), [16384,16384] S(0)) -> P(sum) on 1024", "proved"),
        ("aten.mm([131072,16384] S(1), [16384,16384] S(0)) -> P(avg) on 1024", "refuted"),
        ("aten.mean([131072,16384] S(0)) -> P(avg) on 1024", "proved"),
        ("aten.mean([131071,16384] S(0)) -> P(avg) on 1024", "refuted"),
        ("aten.amax([131071,16384] S(0), [0]) -> P(max) on 1024", "proved"),  # uneven, but none is empty
        ("aten.amax([131072,16384] S(0), [0]) -> P(max) on 1000", "refuted"),
        ("aten.argmax([131072,16384] S(1), 1) -> P(max) on 1024", "refuted"),
        ("aten._softmax([131072,16384] S(1), 1, False) -> S(1) on 1", "proved"),
        ("aten.view([131072,16384] S(1), [2147483648]) -> SS(0,131072) on 1024", "proved"),
        ("aten.view([131072,16384] S(1), [2147483648]) -> S(0) on 1024", "refuted"),
    ],
)
def test_model_sizes_are_decided_at_those_sizes(line, verdict):
    result = decide(line)
    assert result.verdict == verdict
    if verdict == "refuted":
        assert "at the given sizes" in result.message
        assert "stands in" in result.message
        assert max(result.counterexample.claim.mesh) <= 4


@pytest.mark.parametrize(
    "line",
    [
        "aten.eq.Scalar([a] P(max), 0.3) -> P(any)",
        "aten.eq.Scalar(int64[a] P(max), 987654321) -> P(any)",
        "aten.tril([a,b] S(0), 5000) -> S(0)",
        "aten.tril([131072,16384] S(0), 16382) -> S(0) on 1024",
        "aten.nll_loss_forward([4096,64] S(0), int64[4096] S(0), None, 1, -100) -> P(avg), P(sum) on 8",
    ],
)
def test_a_fault_that_hides_behind_a_constant_is_found(line):
    assert decide(line).verdict == "refuted"


def test_a_layout_is_not_ill_formed_by_sizes_that_the_split_excludes():
    line = "aten.squeeze.default([b] SS(0,2)) -> SS(0,2)"
    assert (decide(f"{line} if even").verdict, decide(line).verdict) == ("proved", "refuted")


def test_a_mesh_too_large_to_combine_over_is_not_written_out():
    assert decide(f"aten.exp([4] P(sum)) -> P(sum) on {2**40}").verdict == "unknown"


def test_an_explanation_gives_each_primitive_its_layout():
    derivation = solver.explain(claim("softmax([a,b] S(0), -1) -> S(0)"))
    assert derivation.lost_at is None
    assert {step.layout for step in derivation.steps} == {"S(0)"}


def test_an_explanation_points_to_where_the_layout_is_lost():
    derivation = solver.explain(claim("softmax([a,b] S(1), -1) -> S(1)"))
    (total,) = [step for step in derivation.steps if step.primitive == "reduce"]
    assert total.layout == "P(sum)"
    assert "sum-partition" in total.lemma
    assert derivation.lost_at.primitive == "div"
