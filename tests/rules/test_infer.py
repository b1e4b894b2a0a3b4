import json
from dataclasses import replace

import pytest

from tests.rules.settled_cases import CASES
from verispmd import solver
from verispmd.cli import main
from verispmd.core.choices import all_layouts
from verispmd.core.claim import TensorArg
from verispmd.core.layout import Layout
from verispmd.core.placement import REPLICATE
from verispmd.discovery.cost import CostModel, cheapest_steps, forward_pass, gradient_layouts
from verispmd.discovery.infer import infer
from verispmd.discovery.reshard import Step, steps_from
from verispmd.discovery.reshard_proof import step_proof
from verispmd.formats.claim_json import claim_from_json
from verispmd.run.inputs import read_inputs
from verispmd.semantics.call import bind_claim


def claim(line):
    (entry,) = read_inputs([line])
    return entry.claim


def laid(*placements):
    return Layout(placements=placements).resolve(2, len(placements))


def steps(result):
    return [(step["pass"], step["input"], step["step"], step["axis"]) for step in result.details["steps"]]


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.op}{case.given}")
def test_each_settled_answer_is_listed(case):
    ways = list(infer(case.call))
    costs = [way.details["cost"]["total"] for way in ways]
    assert case.answer in [case.layouts_in(way.claim) for way in ways]
    assert costs == sorted(costs)


def test_json_lines_are_claims_that_check(capsys):
    assert main(["infer", "matmul([64,32] S(1), [32,16] R) on 4", "--json"]) == 0
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    claims = [claim_from_json(line["claim"]) for line in lines]
    assert (claims[0].equation, lines[0]["cost"]["communication"]) == ("S(1), S(0) -> P(sum)", 0)
    assert {solver.decide(way).verdict for way in claims} == {"proved"}


def test_a_way_must_hold_at_the_sizes_given():
    assert "S(0) -> P(avg)" in [way.claim.equation for way in infer("mean([6] S(0)) on 2")]
    assert [way.claim.equation for way in infer("mean([7] S(0)) on 2")] == ["R -> R"]
    cheapest = next(infer("mean([n] S(0))")).claim
    assert (cheapest.equation, cheapest.split) == ("S(0) -> P(avg)", "even")


def test_the_slower_axis_is_spared():
    call = "matmul([4096,4096] (S(0),R), [4096,4096] (R,S(0))) on 2x2"
    assert steps(next(infer(call))) == [("forward", 0, "slice", 1)]
    conflict = "add([4096] (S(0),R), [4096] (R,S(0))) on 2x2"
    for bandwidth, fast in (((1e9, 1e12), 1), ((1e12, 1e9), 0)):
        cheapest = next(infer(conflict, model=CostModel(bandwidth=bandwidth)))
        assert {axis for _, _, name, axis in steps(cheapest) if name != "slice"} == {fast}


@pytest.mark.parametrize(
    ("start", "goal", "name", "seconds"),
    [
        ("S(0)", "R", "all-gather", 3 * (1 + 64 / 2)),
        ("S(0)", "S(1)", "all-to-all", 3 * (1 + 16 / 2)),
        ("P(sum)", "S(0)", "reduce-scatter", 3 * (1 + 64 / 2)),
        ("P(sum)", "R", "all-reduce", 6 * (1 + 64 / 2)),
        ("R", "S(1)", "slice", 0),
        ("R", "P(sum)", "make-partial", 0),
    ],
)
def test_the_price_of_each_collective(start, goal, name, seconds):
    model = CostModel(latency=1, bandwidth=2)
    ((step, price),) = cheapest_steps(laid(start), laid(goal), (8, 8), "float32", (4,), model)
    assert (step.name, price) == (name, seconds)


@pytest.mark.parametrize(
    ("line", "count"),
    [
        ("matmul([8,6] R, [6,10] R) -> R on 2", 2 * 8 * 6 * 10 + 80),
        ("matmul([8,6] S(0), [6,10] R) -> S(0) on 2", 2 * 4 * 6 * 10 + 40),
        ("matmul([8,6] S(1), [6,10] S(0)) -> P(sum) on 2", 2 * 8 * 3 * 10 + 80),
        ("transpose([7,2] S(0), [1,0]) -> S(1) on 2", 8),
        ("softmax([3,100] R, 1) -> R on 2", 5 * 300),
        ("aten.cumsum.default([100] R, 0) -> R on 2", 200),
    ],
)
def test_compute_is_counted_on_local_shapes(line, count):
    assert forward_pass(claim(line), claim(line), CostModel(flops=1)).compute == count


def test_a_scatter_does_not_cost_the_whole_table_for_each_token():
    way = claim("embedding_grad(int64[100] R, [1000,8] R, [100,8] R) -> R on 2")
    assert forward_pass(way, way, CostModel(flops=1)).compute < 2 * 1000 * 8


def test_a_replicated_weight_costs_an_all_reduce_of_its_gradient():
    ways = infer("matmul([64,32] S(0), [32,16] R) on 4", model=CostModel(backward=True))
    (data_parallel,) = (way for way in ways if way.claim.equation == "S(0), R -> S(0)")
    assert steps(data_parallel) == [("backward", 1, "all-reduce", 0)]


@pytest.mark.parametrize(
    "op", ["matmul([4,6] R, [6,8] R)", "multiply([4,6] R, [6] R)", "swiglu([4] R, [4] R)"]
)
def test_gradient_layouts_are_those_that_the_gradient_op_is_proved_to_give(op):
    for way in (result.claim for result in infer(f"{op} on 2")):
        (out,) = bind_claim(way).trace().outputs
        incoming = Layout(placements=[REPLICATE if p.op else p for p in way.outputs[0].placements])
        gradients = tuple(layout.layout() for layout in gradient_layouts(way).values())
        args = (*way.inputs, TensorArg(out.shape, incoming))
        assert (
            solver.decide(replace(way, op=f"{way.op}_grad", args=args, outputs=gradients)).verdict == "proved"
        )


def test_every_step_that_the_planner_takes_is_proved():
    layouts = [x.resolve(2, 2) for x in all_layouts(2, "float32", 2, co_shard=True)]
    taken = [
        step
        for x in layouts[::3]
        for step in steps_from(x, [(0, "avg"), (1, "sum"), (1, "max"), (0, "prod")])
    ]
    assert len({step.name for step in taken}) == 6
    assert [step for step in taken if step_proof(step) is None] == []


@pytest.mark.parametrize(
    "wrong",
    [
        Step(laid("P(max)"), laid("R"), 0, reduces="sum"),
        Step(laid("P(avg)"), laid("R"), 0, reduces="sum"),
        Step(laid("P(sum)"), laid("S(0)"), 0, scatters=0),
        Step(laid("R"), laid("S(0)"), 0, reduces="sum", scatters=0),
        Step(laid("S(0)"), laid("R"), 0, gathers=1),
        Step(laid("S(0)"), laid("S(1)"), 0, gathers=0),
        Step(laid("S(0)", "S(0)"), laid("R", "S(0)"), 0, gathers=0),
        Step(laid("R", "S(0)"), laid("S(0)", "S(0)"), 0, scatters=0),
        Step(laid("R"), laid("P(sum)"), 0, shares="max"),
        Step(laid("R"), laid("P(avg)"), 0, shares="sum"),
        Step(laid("P(sum)", "P(sum)"), laid("R", "R"), 0, reduces="sum"),
        Step(laid("R"), laid("R"), 0),
    ],
)
def test_a_wrong_step_is_not_proved(wrong):
    assert step_proof(wrong) is None


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["matmul([4,6] R, [5,8] R) on 2"], 2, "rejects its arguments"),
        (["relu([4] S(3)) on 2"], 2, "ill-formed"),
        (["relu([4] R) on 2", "--bandwidth", "1e9,1e9"], 2, "one for each of the 1 mesh axes"),
        (["relu([4] R) on 2", "--flops", "0"], 2, "above 0"),
        (["relu([4] SS(0,2)) on 2"], 3, "strided"),
    ],
)
def test_what_cannot_be_answered_is_explained(capsys, words, status, message):
    assert main(["infer", *words]) == status
    assert message in " ".join("".join(capsys.readouterr()).split())
