"""The built-in rules at small bounds. CI also runs `verispmd prove`, which has the full ones."""

import functools
import itertools
from dataclasses import replace

import pytest

from verispmd import solver
from verispmd.calls.bounds import Bounds
from verispmd.calls.listing import Listing
from verispmd.cli import main
from verispmd.core.choices import all_layouts
from verispmd.core.errors import IllFormed, InputError
from verispmd.core.layout import Layout
from verispmd.core.placement import REPLICATE
from verispmd.discovery.advice import advice_for
from verispmd.proving import prove_rule
from verispmd.rules.answers import answer
from verispmd.rules.builtin import builtin_rules
from verispmd.rules.resolution.factor_rule import FactorRule
from verispmd.rules.rule import TensorSpec
from verispmd.semantics.call import output_tensors
from verispmd.semantics.lookup import find_op

RULES = builtin_rules()
FORWARD = [name for name, rule in RULES.items() if not rule.reverse]
SMALL = Bounds(max_rank=2, max_tensors=2)


def test_the_library_has_each_op_forward_in_reverse_and_backward():
    ops = [name for name in FORWARD if not name.endswith("_grad")]
    assert len(FORWARD) >= 40
    assert all(f"{op}_grad" in RULES and f"{op}_reverse" in RULES for op in ops)


def test_one_rule_is_proved_by_name(capsys):
    assert main(["prove", "softmax", "--jobs", "1"]) == 0
    assert "softmax" in capsys.readouterr().out


@pytest.mark.parametrize("name", ["softmax", "mean", "index_select_reverse", "label_smooth", "expand_grad"])
def test_asking_a_rule_about_every_layout_proves_it_too(name):
    assert prove_rule(replace(RULES[name], answers=None), SMALL, jobs=1).verdict == "proved"


@functools.cache
def patterns_of(op):
    return list(Listing(find_op(op), SMALL))


@pytest.mark.parametrize("name", ["mean", "matmul", "matmul_reverse", "neg"])
@pytest.mark.parametrize("co_shard", [False, True])
def test_the_claims_of_the_hook_cover_every_answer(name, co_shard):
    rule, pattern = RULES[name], patterns_of(RULES[name].op)[-1]

    def columns(claim):
        layouts = [*(x.layout for x in claim.inputs), *claim.outputs]
        ranks = [len(x.shape) for x in (*pattern.claim.inputs, *pattern.outputs)]
        rows = (x.resolve(rank, len(claim.mesh)).placements for x, rank in zip(layouts, ranks, strict=True))
        return [column for column in zip(*rows, strict=True) if set(column) != {REPLICATE}]

    covers = [columns(claim) for claim in rule.answers(pattern, replace(SMALL, co_shard=co_shard))]
    call = replace(pattern.claim.at(dict.fromkeys(pattern.claim.symbols, 8)), mesh=(2, 2))
    watched = pattern.outputs if rule.reverse else call.inputs
    whole = [Layout(placements=["R", "R"])] * len(call.inputs)
    for layouts in itertools.product(*(all_layouts(len(x.shape), x.dtype, 2, co_shard) for x in watched)):
        given = call.with_layouts(whole, layouts) if rule.reverse else call.with_layouts(layouts, ())
        used = columns(answer(rule, given))
        assert any(all(used.count(column) <= cover.count(column) for column in used) for cover in covers)


@pytest.mark.parametrize("name", FORWARD)
def test_no_rule_reshards_needlessly(name):
    assert advice_for(RULES[name], patterns_of(name)) == ()


def specs_in(values):
    return [
        x
        for value in values
        for x in (value if isinstance(value, list) else [value])
        if isinstance(x, TensorSpec)
    ]


def held_by(rule, args, kwargs):
    """Which side of the answer the rule is given, and the specs there."""
    return (1, kwargs["outputs"]) if rule.reverse else (0, specs_in(args))


def drop_a_partial(rule, args, kwargs):
    inputs, outputs = rule(*args, **kwargs)
    return inputs, [y and Layout(placements=["R" if p.op else p for p in y.placements]) for y in outputs]


def keep_a_sharded_dim(rule, args, kwargs):
    """The first input stays as it is given, or is sharded in reverse, whatever the op reduces."""
    inputs, outputs = rule(*args, **kwargs)
    x = specs_in(args)[0]
    kept = (
        Layout(placements=[f"S({x.ndim - 1})"])
        if rule.reverse and x.ndim
        else Layout(placements=x.placements)
    )
    return [kept if kept.placements[0].dim is not None else inputs[0], *inputs[1:]], outputs


def skip_the_conflict_step(rule, args, kwargs):
    """What the rule is given stays as it is."""
    answered = list(rule(*args, **kwargs))
    side, specs = held_by(rule, args, kwargs)
    answered[side] = [x and Layout(placements=x.placements) for x in specs]
    return answered


def forget_a_negative_axis(rule, args, kwargs):
    def forgotten(value):
        return [forgotten(item) for item in value] if isinstance(value, list) else value and max(value, 0)

    axes = [p.kind in ("axis", "axes", "permutation") for p in find_op(rule.op).parameters]
    return rule(*(forgotten(a) if is_axis else a for a, is_axis in zip(args, axes, strict=False)), **kwargs)


def examples(rule):
    """Calls on one mesh axis with at most one tensor that is not replicated, the roomiest first."""
    for pattern in reversed(patterns_of(rule.op)):
        values = {s: 4 + 2 * k if s.sort == "Int" else 0.5 for k, s in enumerate(pattern.claim.symbols)}
        call = replace(pattern.claim.at(values), mesh=(2,))
        watched = output_tensors(call) if rule.reverse and not call.assume else call.inputs
        for number, x in enumerate(() if call.assume else watched):
            for layout in all_layouts(len(x.shape), x.dtype, 1):
                layouts = [layout if k == number else y.layout for k, y in enumerate(watched)]
                inputs = [y.layout for y in call.inputs]
                yield call.with_layouts(inputs, layouts) if rule.reverse else call.with_layouts(layouts, ())


def mutant(rule, mutation):
    return replace(rule, answers=None, function=lambda *args, **kwargs: mutation(rule, args, kwargs))


def is_caught(rule, mutation):
    """Whether some answer of the mutant is refuted; None if it answers as the rule does."""
    changed, caught = mutant(rule, mutation), None
    for given in examples(rule):
        try:
            claim = answer(changed, given)
        except (IllFormed, InputError):
            return True
        if claim != answer(rule, given):
            caught = solver.decide(claim, conditions=False).verdict == "refuted"
            if caught:
                break
    return caught


MUTATIONS = [drop_a_partial, keep_a_sharded_dim, skip_the_conflict_step, forget_a_negative_axis]


@pytest.mark.parametrize("name", RULES)
def test_mutants_are_refuted(name):
    rule = RULES[name]
    has_axis = any(p.kind in ("axis", "axes", "permutation") for p in find_op(rule.op).parameters)
    outcomes = {
        m.__name__: is_caught(rule, m) for m in MUTATIONS if has_axis or m is not forget_a_negative_axis
    }
    assert outcomes["skip_the_conflict_step"]
    assert outcomes.get("forget_a_negative_axis", True)
    assert False not in outcomes.values(), outcomes


@pytest.mark.parametrize("mutation", MUTATIONS)
def test_prove_refutes_a_mutant(mutation):
    result = prove_rule(mutant(RULES["softmax_grad"], mutation), replace(SMALL, max_mesh_axes=1), jobs=1)
    assert result.verdict == "refuted", result.message


@pytest.mark.parametrize(
    ("name", "change"),
    [("softmax", {"replicated": ()}), ("mean", {"reduced": {}}), ("exp", {"linear": [0]})],
)
def test_the_hook_does_not_vouch_for_wrong_factors(name, change):
    describe = RULES[name].function.describe
    wrong = functools.wraps(describe)(lambda *args, **kwargs: replace(describe(*args, **kwargs), **change))
    assert prove_rule(FactorRule(name, wrong).rule(name, None), SMALL, jobs=1).verdict == "refuted"
