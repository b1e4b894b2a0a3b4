from dataclasses import replace

import pytest

import verispmd
from verispmd import solver
from verispmd.calls.bounds import Bounds
from verispmd.core import terms as t
from verispmd.core.errors import InputError
from verispmd.proving import prove_rule
from verispmd.rules.answers import answer
from verispmd.rules.resolution.factors import Factors, Shaped
from verispmd.run.inputs import read_inputs

SMALL = Bounds(max_rank=2)


def strategies(factors, *shapes, dtype="float32"):
    tensors = [None if shape is None else Shaped(shape, dtype) for shape in shapes]
    found = factors.applied_to(tensors).strategies
    return [f"{s}" + ("" if s.split == "any" else f" if {s.split}") for s in found]


def test_a_factor_that_an_output_lacks_is_summed():
    assert strategies(Factors("m k, k n -> m n"), (2, 3), (3, 4)) == [
        "S(0), R -> S(0)",
        "S(1), S(0) -> P(sum)",
        "R, S(1) -> S(1)",
    ]


def test_reduced_replicated_and_compound_factors():
    assert strategies(Factors("m k -> m", reduced={"k": "max"}, replicated="m"), (2, 3)) == [
        "S(1) -> P(max) if nonempty"
    ]
    heads = Factors("(h d) -> h d", sizes={"d": 4})
    assert strategies(heads, (12,)) == ["S(0) -> S(0) if even"]
    assert heads.applied_to([Shaped((12,), "float32")]).sizes == {"h": [3, 12]}


def test_batch_dims_broadcast():
    assert strategies(Factors("..., ... -> ..."), (4, 1), (5,)) == ["S(0), R -> S(0)", "R, S(0) -> S(1)"]


def test_partials_pass_only_where_the_dtype_allows_and_the_tensor_is_there():
    factors = Factors(", -> ", linear=[0, 1])
    assert strategies(factors, (), None) == ["P(sum) -> P(sum)", "P(avg) -> P(avg)"]
    assert strategies(factors, (), None, dtype="int64") == ["P(sum) -> P(sum)"]
    assert strategies(factors, (), None, dtype="bool") == []


@pytest.mark.parametrize(
    ("notation", "options", "message"),
    [
        ("m k", {}, "needs one '->'"),
        ("m-k -> m", {}, "'-' is no factor"),
        ("m m -> m", {}, "has 'm' twice"),
        ("m -> m", {}, "does not fit input 0, of rank 2"),
        ("m k, k -> m", {}, "has 2 inputs, and the call 1"),
        ("row col -> row", {"replicated": "cols"}, "no factor 'cols'; did you mean 'col'"),
        ("m k -> m", {"reduced": {"k": "median"}}, "unknown partial op"),
        ("m k -> m", {"linear": [1]}, "no input number 1"),
        ("m k -> m", {"linear": [0], "unread": [0]}, "unread input"),
        ("m k -> m", {"also": ["S(1) -> R"]}, "which is `replicated`"),
        ("m k -> m", {"also": ["R, R -> R"]}, "one placement for each tensor"),
        ("m (h d) -> m h d", {}, "give it in `sizes`"),
    ],
)
def test_a_wrong_notation_is_explained(notation, options, message):
    with pytest.raises(InputError, match=message):
        strategies(Factors(notation, **options), (2, 6))


def test_a_rule_of_one_line_runs_and_is_proved():
    rule = verispmd.factor_rule("aten.mm.default", "m k, k n -> m n")
    (entry,) = read_inputs(["aten.mm.default([4,6] [0,1], [6,8] [0,-1]) on 2x2"], outputs=False)
    assert answer(rule, entry.claim).equation == "(S(0),S(1)), (R,S(0)) -> (S(0),P(sum))"
    assert rule.location.file == __file__
    assert prove_rule(rule, jobs=1).verdict == "proved"


@pytest.mark.parametrize(
    "factors",
    [
        "m k, k n -> n m",
        Factors("m k, k n -> m n", reduced={"k": "max"}),
        Factors("m k, k n -> m n", linear=[(0, 1)]),
        Factors("m k, k n -> m n", unread=[1]),
    ],
)
def test_wrong_factors_are_refuted(factors):
    assert prove_rule(verispmd.factor_rule("aten.mm.default", factors), SMALL, jobs=1).verdict == "refuted"


def test_a_default_that_differs_from_the_ops_is_refuted():
    @verispmd.factor_rule("softmax")
    def softmax(x, axis=0):
        dims = [f"d{dim}" for dim in range(x.ndim)]
        return Factors(f"{' '.join(dims)} -> {' '.join(dims)}", replicated=dims and [dims[axis]])

    assert prove_rule(softmax, SMALL, jobs=1).verdict == "refuted"


def test_factors_that_depend_on_a_size_are_proved_on_each_branch():
    def rule_that_trusts(limit):
        @verispmd.factor_rule("rms_norm")
        def norm(x, weight=None):
            return Factors("... n, n -> ... n", replicated="n" if x.shape[-1] < limit else "")

        return norm

    assert prove_rule(rule_that_trusts(float("inf")), SMALL, jobs=1).verdict == "proved"
    assert prove_rule(rule_that_trusts(6), SMALL, jobs=1).verdict == "refuted"


def test_a_size_that_one_axis_divides_says_nothing_of_another():
    (entry,) = read_inputs(["mean([a,b] (S(0),S(1))) -> (P(avg),P(avg)) on mesh [p,q]"])
    a, b, p, q = map(t.size_symbol, "abpq")

    def proof(*divisions):
        assume = tuple(t.eq(t.mod(size, parts), t.ZERO) for size, parts in divisions)
        return solver.prove(replace(entry.claim, assume=assume), thorough=False)

    assert proof((a, p), (b, q)).method == "by-axis"
    assert proof((a, p), (a, q)) is None
    assert proof((a, q), (b, p)) is None


def test_a_condition_on_a_scalar_is_kept_for_each_axis():
    (entry,) = read_inputs(["scale([a] (S(0),P(max)), 2.0) -> (S(0),P(max)) on mesh [p,q]"])
    factor = t.var("factor", "Real")
    claim = replace(entry.claim, args=(entry.claim.args[0], factor))
    assert solver.prove(replace(claim, assume=(t.le(t.ZERO, factor),))).method == "by-axis"
    assert solver.prove(replace(claim, assume=(t.le(t.MINUS_ONE, factor),)), thorough=False) is None
