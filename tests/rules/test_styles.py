import pytest

import verispmd
from tests.rules.authors import SOFTMAX, prove, reduction_answer, softmax_answer
from verispmd import Bounds, Layout, TensorSpec

SMALL = Bounds(max_rank=2)
MATMUL = ["S(0), R -> S(0)", "R, S(1) -> S(1)", (["S(1)", "S(0)"], ["P(sum)"]), "P(sum), R -> P(sum)"]


def verdicts(*rules, bounds=SMALL):
    return verispmd.prove(*rules, bounds=bounds, jobs=1)


def test_a_table_is_proved_and_resolves_conflicts():
    table = verispmd.strategy_table("aten.mm.default", MATMUL)
    assert verdicts(table)[0].verdict == "proved"
    a, b = (TensorSpec((4, 4), Layout(placements=p), (2, 2)) for p in (["S(0)", "R"], ["S(1)", "S(1)"]))
    inputs, outputs = table(a, b)
    assert [str(x) for x in (*inputs, *outputs)] == ["(S(0),R)", "(R,S(1))", "(S(0),S(1))"]


def test_a_wrong_row_refutes_even_if_the_resolver_would_pick_another():
    (result,) = verdicts(verispmd.strategy_table("aten.mm.default", [*MATMUL, "S(1), S(0) -> P(avg)"]))
    assert (result.verdict, result.claim.equation) == ("refuted", "S(1), S(0) -> P(avg)")


def test_a_table_may_depend_on_the_call():
    def rows(normalize):
        @verispmd.strategy_table(SOFTMAX)
        def softmax(x, dim, half_to_float):
            return [f"S({d}) -> S({d})" for d in range(x.ndim) if d != normalize(dim, x.ndim)]

        return softmax

    right, wrong = verdicts(rows(lambda dim, rank: dim % rank), rows(lambda dim, rank: dim))
    assert (right.verdict, wrong.verdict) == ("proved", "refuted")


@pytest.mark.parametrize("row", ["S(0) -> S(0)", "S(2), R -> S(0)", "S(0), Q -> R"])
def test_a_row_that_does_not_fit_is_ill_formed(row):
    (result,) = verdicts(verispmd.strategy_table("aten.mm.default")(lambda a, b: [row]))
    assert result.reason == "ill-formed"


def mappings(dist_op):
    desc, attr = dist_op.serial_op.desc, dist_op.dist_attr
    return attr.get_input_dims_mapping(desc.input("X")[0]), attr.get_output_dims_mapping(
        desc.output("Out")[0]
    )


class Softmax:
    def is_input_compatible(self, dist_op):
        return mappings(dist_op)[0][dist_op.serial_op.desc.attr("axis")] == -1

    def is_output_compatible(self, dist_op):
        return mappings(dist_op)[1][dist_op.serial_op.desc.attr("axis")] == -1

    def is_auto_compatible(self, dist_op):
        x, out = mappings(dist_op)
        return x == out

    def update_dims_mapping(self, dist_op):
        x, out = mappings(dist_op)
        dist_op.dist_attr.set_output_dims_mapping(dist_op.serial_op.desc.output("Out")[0], x)
        return x != out


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, ["proved", "proved"]),
        ({"is_auto_compatible": lambda self, dist_op: True}, ["refuted", "proved"]),
        ({"is_auto_compatible": lambda self, dist_op: False}, ["unknown", "proved"]),
        ({"is_auto_compatible": lambda self, dist_op: dist_op.block}, ["unknown", "proved"]),
        ({"update_dims_mapping": lambda self, dist_op: True}, ["proved", "refuted"]),
    ],
)
def test_the_compatibility_style(changes, expected):
    impl = verispmd.compatibility_rule("softmax")(type("Impl", (Softmax,), changes))
    assert [result.verdict for result in verdicts(impl)] == expected


def test_paddles_own_softmax_class_accepts_rightly_and_updates_wrongly():
    module = pytest.importorskip("paddle.distributed.auto_parallel.static.operators.dist_softmax")
    impl = verispmd.compatibility_rule("paddle.softmax")(module.DistributedSoftmaxImpl)
    accepts, updates = verdicts(impl, bounds=Bounds())
    assert accepts.verdict == "proved"
    assert (updates.id, updates.reason) == ("DistributedSoftmaxImpl.update_dims_mapping", "ill-formed")
    assert "uses mesh axis 0 twice" in updates.message


def test_a_rule_that_is_not_stable_draws_a_warning():
    def rotating(x):
        layout = Layout(dims_mapping=x.dims_mapping[::-1])
        return [layout], [layout]

    result = prove("exp", rotating)
    assert result.verdict == "proved"
    assert "not stable" in result.warnings[0]


def test_a_split_does_not_excuse_sharding_an_output_dim_of_size_one():
    def keeps_the_axis(x, axis, keepdim):
        inputs, outputs = reduction_answer(x, axis, keepdim, "sum")
        return inputs, inputs if keepdim else outputs

    result = prove("sum", keeps_the_axis, split="even", max_rank=1)
    assert (result.verdict, result.reason) == ("refuted", "shape")


@pytest.mark.parametrize("agree", [True, False])
def test_companions_that_disagree_draw_warnings(agree):
    def answer(y, axis):
        return softmax_answer(y, axis)[1] if agree else [Layout(dims_mapping=[-1] * y.ndim)]

    @verispmd.rule("softmax")
    def forward(x, axis):
        return softmax_answer(x, axis)

    @verispmd.rule("softmax", reverse=True)
    def reverse(x, axis, outputs):
        return answer(outputs[0], axis), answer(outputs[0], axis)

    @verispmd.rule("softmax_grad")
    def gradient(out, out_grad, axis):
        return answer(out, axis) * 2, answer(out, axis)

    results = verdicts(forward, reverse, gradient)
    assert {result.verdict for result in results} == {"proved"}
    named = [name for text in results[0].warnings for name in ("reverse", "gradient") if name in text]
    assert named == ([] if agree else ["reverse", "gradient"])


def test_needless_resharding_is_advice_and_no_fault():
    result = prove("exp", lambda x: ([Layout(dims_mapping=[-1] * x.ndim)],) * 2)
    assert result.status == 0
    assert "S(0) -> S(0)" in result.advice[0]


def test_an_error_in_a_compatibility_test_is_shown_and_proves_nothing():
    changes = {"is_input_compatible": lambda self, dist_op: undefined_name}  # noqa: F821
    results = verdicts(verispmd.compatibility_rule("softmax")(type("Impl", (Softmax,), changes)))
    assert [(result.verdict, "NameError" in result.message) for result in results] == [("refuted", True)] * 2


def test_an_update_that_is_never_reached_is_not_proved():
    changes = {"is_input_compatible": lambda self, dist_op: False}
    results = verdicts(verispmd.compatibility_rule("softmax")(type("Impl", (Softmax,), changes)))
    assert [result.verdict for result in results] == ["unknown", "unknown"]


@pytest.mark.parametrize(("merges", "reason"), [(False, None), (True, "ill-formed")])
def test_an_update_may_edit_the_getters_lists_in_place(merges, reason):
    def update(self, dist_op):
        x, out = mappings(dist_op)
        merged = [max(pair) for pair in zip(x, out, strict=True)] if merges else list(x)
        changed = not x == out == merged
        x[:] = out[:] = merged
        return changed

    impl = verispmd.compatibility_rule("softmax")(type("Impl", (Softmax,), {"update_dims_mapping": update}))
    _, result = verdicts(impl, bounds=Bounds(max_rank=3))
    assert (result.verdict, result.reason) == ("refuted" if reason else "proved", reason)


ATTENTION = "aten.scaled_dot_product_attention.default"
HEADS = ["[b,h,s,d], [b,h,t,d], [b,h,t,d], is_causal=True", "[b,h,s,d], [b,h,t,d], [b,h,t,d]"]


@pytest.mark.parametrize(("careful", "verdict"), [(True, "proved"), (False, "refuted")])
def test_parameters_bind_by_name_and_calls_may_be_given(careful, verdict):
    @verispmd.strategy_table(ATTENTION, calls=HEADS)
    def attention(query, key, value, is_causal=False):
        return ["S(1), S(1), S(1) -> S(1)"] + ["S(2), R, R -> S(2)"] * (not (careful and is_causal))

    (result,) = verdicts(attention)
    assert (result.verdict, len(result.bounds["only_calls"])) == (verdict, 2)


def test_a_rule_may_call_an_argument_what_the_op_calls_another():
    def exp_grad(out_grad, whatever):
        layout = Layout(dims_mapping=out_grad.dims_mapping)
        return [layout, layout], [layout]

    assert prove("exp_grad", exp_grad).verdict == "proved"


@pytest.mark.parametrize(("row", "verdict"), [("S(0) -> S(0)", "proved"), ("P(max) -> P(max)", "refuted")])
def test_a_table_for_an_op_that_returns_nothing(row, verdict):
    pytest.importorskip("torch")
    table = verispmd.strategy_table(
        "aten._foreach_neg_.default", [row.partition("->")[0] + "->"], calls=["[[n]]"]
    )
    assert verispmd.prove(table, jobs=1)[0].verdict == verdict
