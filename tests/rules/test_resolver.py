import itertools
import random

import pytest

from tests.rules.settled_cases import CASES
from verispmd.core.choices import all_layouts
from verispmd.core.layout import Layout
from verispmd.rules.answers import answer
from verispmd.rules.builtin import builtin_rules
from verispmd.rules.resolution import resolver
from verispmd.rules.resolution.factors import Factors, Shaped
from verispmd.rules.resolution.resolver import REPLICATED, grant, pick, priority
from verispmd.rules.resolution.resolver_proof import ResolverNotProved, resolver_obligations
from verispmd.run.inputs import read_inputs


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.op}{case.given}")
def test_the_built_in_rules_give_the_settled_answers(case):
    assert case.layouts_in(answer(builtin_rules()[case.op], case.call)) == case.answer


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("add([8] [0], [8] [1]) on 2x2", "(S(0),R), (S(0),R) -> (S(0),R)"),
        ("add([8,8] S(1), [8,8] S(0)) on 2", "S(1), S(1) -> S(1)"),
        ("add([8] P(sum), [8] S(0)) on 2", "S(0), S(0) -> S(0)"),
        ("add([8] P(sum), [8] R) on 2", "P(sum), P(sum) -> P(sum)"),
        ("add([8] P(sum), 2.0) on 2", "R -> R"),
        ("add([8] (P(sum),R), [8] (R,P(max))) on 2x2", "(R,R), (R,P(max)) -> (R,P(max))"),
        ("multiply([8] P(sum), [8] P(sum)) on 2", "P(sum), R -> P(sum)"),
        ("neg([8] P(max)) on 2", "P(max) -> P(min)"),
        ("matmul([8,4] S(1), [4,8] R) on 2", "S(1), S(0) -> P(sum)"),
        ("linear([8,4] S(1), [4,8] S(0), [8] R) on 2", "S(1), S(0), P(sum) -> P(sum)"),
        ("mean([6] S(0)) on 2", "S(0) -> P(avg)"),
        ("mean([7] S(0)) on 2", "R -> R"),
        ("mean([6] (S(0),S(0))) on 2x2", "(R,R) -> (R,R)"),
        ("max([7] S(0)) on 4", "S(0) -> P(max)"),
        ("max([5] S(0)) on 4", "R -> R"),
        ("reshape([6,4] S(0), [-1]) on 2", "S(0) -> S(0)"),
        ("reshape([12] S(0), [3,4]) on 2", "R -> R"),
        ("softmax([8,8] [[1,0],-1], 1) on 2x2", "[[1,0],-1] -> [[1,0],-1]"),
        ("relu([8] SS(0,2)) on 2", "R -> R"),
        ("expand_grad([1] P(max), [8] R, [8]) on 2", "P(max), R -> R"),
    ],
)
def test_conflicts_partials_and_sizes(call, expected):
    (entry,) = read_inputs([call], outputs=False)
    assert answer(builtin_rules()[entry.claim.op], entry.claim).equation == expected


def test_every_answer_is_well_formed_and_is_left_alone():
    generator = random.Random(0)
    factors = Factors("b m k, b k n, n -> b m n", linear=[0, (1, 2)], increasing=[2], decreasing=[0])
    found = factors.applied_to([Shaped(shape, "float32") for shape in ((2, 3, 4), (2, 4, 5), (5,))])
    moved = 0
    for axes, _ in itertools.product((1, 2, 3), range(150)):
        given = [generator.choice(all_layouts(rank, "float32", axes, True)) for rank in found.input_ranks]

        def ask(layouts, axes=axes):
            held = [x.resolve(rank, axes) for x, rank in zip(layouts, found.input_ranks, strict=True)]
            return found.answer(held, (2,) * axes, False, "any")

        inputs, outputs = ask(given)
        outputs[0].resolve(3, axes)
        assert ask(inputs) == (inputs, outputs)
        moved += inputs != given
    assert moved > 100


def test_a_reverse_rule_follows_the_output():
    (entry,) = read_inputs(["matmul([8,4] (R,R), [4,8] (R,R)) -> (S(0),P(sum)) on 2x2"])
    claim = answer(builtin_rules()["matmul_reverse"], entry.claim)
    assert [x.layout for x in claim.inputs] == [
        Layout(placements=p) for p in (["S(0)", "S(1)"], ["R", "S(0)"])
    ]


def test_the_resolver_is_proved():
    titles = {obligation.title.partition(":")[0] for obligation in resolver_obligations()}
    assert titles == {"always answers", "well-formed", "agreement"}


def overwrites_a_settled_axis(strategy, held, state):
    granted, after = grant(strategy, held, state._replace(placed=[REPLICATED] * len(strategy)))
    return granted, after._replace(
        placed=[pick(granted, a, b) for a, b in zip(strategy, state.placed, strict=True)]
    )


def forgets_pending_partials(strategy, held, state):
    return grant(strategy, held, state._replace(pending=[REPLICATED] * len(strategy)))


def lets_any_axis_join_a_dim(strategy, held, state):
    return grant(strategy, held, state._replace(shared=False))


def never_shares_a_dim(strategy, held, state):
    return grant(strategy, held, state._replace(holders=[False] * len(held)))


def gives_up_on_a_conflict(strategy, held, state):
    granted, after = grant(strategy, held, state)
    if not granted:
        raise NotImplementedError
    return granted, after


@pytest.mark.parametrize(
    ("name", "broken", "lost"),
    [
        ("grant", overwrites_a_settled_axis, "always answers"),
        ("grant", gives_up_on_a_conflict, "always answers"),
        ("grant", forgets_pending_partials, "well-formed"),
        ("grant", lets_any_axis_join_a_dim, "well-formed"),
        ("grant", never_shares_a_dim, "agreement"),
        ("partial_kind", lambda code: pick(code >= REPLICATED, REPLICATED, -2), "well-formed"),
        (
            "priority",
            lambda strategy, held: 0 - priority(strategy, held) + 2 * resolver.NO_OFFER,
            "agreement",
        ),
    ],
)
def test_a_broken_resolver_is_not_proved(monkeypatch, name, broken, lost):
    monkeypatch.setattr(resolver, name, broken)
    with pytest.raises(ResolverNotProved, match=lost):
        resolver_obligations()
