"""Each feature of the prover, with a claim that needs it and a wrong neighbour.

The wrong ones go to the prover alone, so that no trial can catch what it would let through.
"""

import math
from dataclasses import replace

import numpy as np
import pytest

from tests.solver.helpers import claim, decide
from verispmd import solver
from verispmd.core import terms as t
from verispmd.core.result import Proof
from verispmd.semantics import dsl as v
from verispmd.semantics.call import Call, bind_claim
from verispmd.semantics.op import Op
from verispmd.solver.prover.by_axis import by_axis_proof
from verispmd.solver.prover.index_proof import index_proof
from verispmd.solver.refuter.bounded import Bounded
from verispmd.solver.refuter.instance import Instance
from verispmd.solver.refuter.replay import replay
from verispmd.symbolic.numbers import Sym

NEIGHBOURS = {
    "partition": ("aten.mm([a,k] S(1), [k,b] S(0)) -> {}", "P(sum)", "P(avg)"),
    "linearity": ("aten.mm([a,k] P(sum), [k,b] {}) -> P(sum)", "R", "P(sum)"),
    "constants": ("aten.add([a] {0}, 1.0) -> {0}", "P(avg)", "P(sum)"),
    "even shards": ("aten.mean([a,b] S(0)) -> P(avg) if {}", "even", "nonempty"),
    "empty shards": ("aten.amax([a,b] S(1), [1]) -> P(max) if {}", "nonempty", "any"),
    "monotone functions": ("aten.{}([a] P(max)) -> P(max)", "exp", "sin"),
    "reversed order": ("aten.mul([a] P(max), -2.0) -> {}", "P(min)", "P(max)"),
    "domains": ("aten.log([a] {0}) -> {0}", "P(min)", "P(max)"),
    "floors": ("aten.floor([a] {0}) -> {0}", "P(min)", "P(sum)"),
    "integer division": ("aten.floor_divide(int64[a] {0}, 2) -> {0}", "P(max)", "P(sum)"),
    "integer averages": ("aten.add(int64[a] P(avg), 5) -> {}", "P(avg)", "P(sum)"),
    "bools": ("aten.any(bool[a] S(0)) -> {}", "P(sum)", "P(prod)"),
    "products": ("aten.prod([a,b] S(1), 1) -> {}", "P(prod)", "P(sum)"),
    "induction over devices": ("aten.{}([a] P(prod)) -> P(prod)", "abs", "relu"),
    "exp of a sum": ("aten.{}([a] P(sum)) -> P(prod)", "exp", "tanh"),
    "scans": ("aten.cumsum([a,b] {0}, 1) -> {0}", "P(sum)", "S(1)"),
    "local positions": ("aten.tril([a,b,c] {0}) -> {0}", "S(0)", "S(1)"),
    "a local size of 1": ("aten.squeeze.dim([a,1] S(0), {}) -> S(0)", "1", "0"),
    "indices": ("aten.index_select([a,b] {}, 0, int64[k] R) -> S(1)", "S(1)", "S(0)"),
    "scatter": ("aten.scatter_add([a] {}, 0, int64[k] S(0), [k] S(0)) -> P(sum)", "P(sum)", "R"),
    "views": ("aten.view([a,b] S(0), [a*b]) -> S(0) if {}", "even", "any"),
    "strided shards": ("aten.view([2,b] S(1), [2*b]) -> {}", "SS(0,2)", "S(0)"),
    "opaque rows": ("aten.sort([a,b] {0}) -> {0}, {0}", "S(0)", "S(1)"),
    "infinite constants": ("aten.masked_fill([a] P(sum), bool[a] R, {}) -> P(sum)", "-inf", "-1000.0"),
    "a sharded dim of size 1": ("add_grad([1,a] S(0), [1] R, [1,a] S(0)) -> S(0), {}", "P(sum)", "P(avg)"),
    "local shapes": ("aten.expand([a,1] S(0), [a,b]) -> S(0) localize={}", "true", "false"),
    "nested cuts": ("aten.mm([a,k] (S(1),S(1)), [k,b] {}) -> (P(sum),P(sum))", "(S(0),S(0))", "[[1,0],-1]"),
    "nested conditions": ("aten.mean([{}] (S(0),S(0))) -> (P(avg),P(avg)) on 2x2", "8", "6"),
    "an axis of size 1": ("aten._softmax([4] S(0), 0, False) -> S(0) on {}", "1", "2"),
}


@pytest.mark.parametrize(("template", "right", "wrong"), NEIGHBOURS.values(), ids=NEIGHBOURS)
def test_a_feature_proves_the_right_claim_and_not_its_neighbour(template, right, wrong):
    assert solver.prove(claim(template.format(right))) is not None
    assert solver.prove(claim(template.format(wrong))) is None
    assert decide(template.format(wrong)).verdict == "refuted"


def own_op(definition, line):
    return Call(Op("own", definition), replace(claim(line), op="own"))


@pytest.mark.parametrize(
    ("definition", "holds"),
    [
        (lambda x: x * 2 / 2, True),
        (lambda x: x * x / x, False),  # a piece may be 0
        (lambda x: x + 0 * v.log(x), False),  # a piece may be negative
        (lambda x: x + 0 * v.where(x > 0, v.log(x), 0), True),
    ],
)
def test_a_local_kernel_must_be_defined(definition, holds):
    assert isinstance(index_proof(own_op(definition, "neg([a] P(max)) -> P(max)")), Proof) is holds


def test_reading_past_a_shard_is_not_reading_the_next_one():
    def shifted(x):
        return v.tabulate(x.shape, lambda i: v.where(x.at(i) > 0, x.at(i + 1), 0))

    assert not isinstance(index_proof(own_op(shifted, "neg([a] S(0)) -> S(0)")), Proof)


@pytest.mark.parametrize(
    ("line", "holds"),
    [
        ("aten.mm([a,k] (S(0),S(1)), [k,b] (R,S(0))) -> (S(0),P(sum))", True),
        ("aten.mm([a,k] [-1,[1,0]], [k,b] [[1,0],-1]) -> (P(sum),P(sum))", True),
        ("aten.mm([a,k] [-1,[1,0]], [k,b] [[0,1],-1]) -> (P(sum),P(sum))", False),
        ("aten.amax([a] (S(0),S(0))) -> (P(max),P(max))", False),
        ("aten.view([a,b] (S(0),S(1)), [a,1,b]) -> (S(0),S(2))", True),
    ],
)
def test_one_axis_at_a_time(line, holds):
    assert (by_axis_proof(bind_claim(claim(line))) is not None) is holds


def test_a_sum_and_an_average_of_bools_do_not_commute():
    assert solver.prove(claim("aten.ne.Scalar([a] (R,R), 0) -> (R,P(sum))"))
    assert not solver.prove(claim("aten.ne.Scalar([a] (R,R), 0) -> (P(avg),P(sum))"))


def test_an_input_whose_exact_run_overflows_refutes_nothing():
    def overflowing(x):
        return v.where(x < 0, -math.inf, v.exp(x)) + v.exp(x * x * 9)

    instance = Instance(own_op(overflowing, "neg([1] P(sum)) -> P(sum) on 2"))
    assert replay(instance, [np.array([[[-30.0]], [[1.0]]])]) is None


def test_conditions_on_sizes_are_used_and_no_more():
    a, p = Sym(t.size_symbol("a")), Sym(t.size_symbol("p"))
    mean, largest = claim("aten.mean([a] S(0)) -> P(avg) on p"), claim("aten.max([a] S(0)) -> P(max) on p")
    assert solver.prove(replace(mean, assume=((a % p == 0).term,)))
    assert not solver.prove(replace(mean, assume=((a % 2 == 0).term,)))
    assert solver.prove(replace(largest, assume=(((p - 1) * ((a + p - 1) // p) < a).term,)))
    refuted = solver.decide(replace(largest, assume=((a >= p).term,)))
    assert (refuted.counterexample.claim.inputs[0].shape, refuted.counterexample.claim.mesh) == ((4,), (3,))


def test_bounded_z3_proves_and_finds_what_trials_miss():
    def needle(x):
        return x + v.where(x * 7 == 86415, 1, 0)

    assert isinstance(
        Bounded(Instance(own_op(lambda x: x * 3, "neg([2] P(sum)) -> P(sum) on 2"))).decide(), Proof
    )
    refutation = Bounded(Instance(own_op(needle, "neg([1] P(sum)) -> P(sum) on 2"))).decide()
    pieces = [shard[0] for shard in refutation.counterexample.shards[0]]
    assert 12345 in (*pieces, sum(pieces))
