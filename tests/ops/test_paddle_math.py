"""Paddle ops whose legal calls the generic draws seldom find, and what their kernels refuse."""

import itertools
import random
from dataclasses import replace

import pytest

from tests.ops.calls import PADDLE, attempt, disagreement, fill
from verispmd.calls.values import new_tensor, values_for
from verispmd.run.pool import map_ordered
from verispmd.semantics.kernels.paddle_kernels import import_paddle, run_kernel

pytest.importorskip("paddle")

# A word for each tensor: a letter or digit for each dim, "." for rank 0, "-" if absent, and commas in a list.
DRAWS = {
    "accuracy": ["ab ab a1"],
    "adadelta_": ["ab ab ab ab 1 -"],
    "adagrad_": ["ab ab ab 1 -", "a a a . -"],
    "adamax_": ["ab ab 1 ab ab 1 -"],
    "asgd_": ["ab ab 1 ab ab 1 -"],
    "baddbmm": ["ad abc acd", "aa aac aca", "1d abc acd", "abd abc acd"],
    "baddbmm_grad": ["abd abc acd abd", "1b1 abc acd abd", "a1d abc acd abd"],
    "cholesky_solve": ["abc abb", "bc abb", "abc bb", "a1bc dbb"],
    "dropout_grad": ["ab ab", "a a", ". ."],
    "fill_diagonal": ["aaa", "abc", "5a"],
    "fill_diagonal_tensor": ["ab a", "ab b", "abc ca", "abc ab", "abc bc", "abcd bca", "abcd cda"],
    "gather_tree": ["abc abc"],
    "histogram": ["ab ab", "a -"],
    "lamb_": ["ab ab 1 ab ab 1 1 - -", "a a 1 a a 1 1 - 1"],
    "lerp_grad": ["ab b a1 ab ab", "b b ab ab ab", "a1 1b . ab ab", "1 ab 1 ab ab", ". . a a a"],
    "masked_fill_grad": ["ab ab . ab", "ab b 1 ab", "b ab . ab", "ab a1 11 ab", "a1 b 1 ab"],
    "momentum_": ["ab ab ab 1 -"],
    "multi_dot": ["ab,bc", "a,ab,b", "ab,bc,cd", "ab,bc,cd,d", "a,a", "a,ab,bc,cd,da"],
    "nadam_": ["ab ab 1 ab ab ab ab ab -"],
    "partial_concat": ["ab,ab", "ab,ab,ab"],
    "partial_sum": ["ab,ab", "ab,ab,ab"],
    "radam_": ["ab ab 1 ab ab ab ab ab -"],
    "repeat_interleave_with_tensor_index": ["ab a", "ab b"],
    "rmsprop_": ["ab ab ab ab 1 ab -", "a a a a 1 - -"],
    "rprop_": ["ab ab ab ab - 2 2"],
    "searchsorted": ["a bc", "a2 ab", "ab2 abc", "2 ."],
    "send_u_recv": ["ab c c", "a c c", "abd c1 c1"],
    "send_ue_recv": ["ab cb c c", "abd cd c c", "a1 cb c c", "ab c1b c1 c1"],
    "send_uv": ["ab ab c c", "abd ad c c", "a1 db c c"],
    "set_value_with_tensor": ["ab b", "ab a1", "abc c", "ab 11b", "abc bc"],
    "shard_index": ["a1", "ab1"],
    "solve": ["abb abc", "abb ab", "abb b", "bb abc", "abb bc", "a1bb dbc", "adbb adb"],
    "triangular_solve": ["abb abc", "bb abc", "abb bc", "a1bb dbc"],
}
_SIZES = {"plain": (2, 3, 4), "ones": (1, 1, 2), "empty": (0, 1, 2, 3)}


def draw(op, words, flavour, rng):
    sizes = {letter: rng.choice(_SIZES[flavour]) for letter in "abcd"}
    call = {}

    def tensor(parameter, word):
        x = new_tensor(parameter, [int(sizes.get(dim, dim)) for dim in word.strip(".")], "float64")
        return replace(x, dtype="uint8") if x.dtype == "bool" and op.name == "paddle.dropout_grad" else x

    for p, word in zip(op.parameters, words.split(), strict=False):
        tensors = () if word == "-" else tuple(tensor(p, part) for part in word.split(","))
        call[p.name] = tensors if p.kind == "tensors" else next(iter(tensors), None)
    for p in op.parameters[len(call) :]:
        value = rng.choice(op.samples.get(p.name) or values_for(p, call, {}))
        call[p.name] = float(value) if p.kind == "scalar" else value
    return fill(list(call.values()), rng)


def drawn(name, flavour, rng):
    """Legal calls on which the definition has a value throughout."""
    op = PADDLE[f"paddle.{name}"]
    for words in itertools.islice(itertools.cycle(DRAWS[name]), 1000):
        case = attempt(op, draw(op, words, flavour, rng), flavour)
        if case and all(x is None or x.defined.all() for x in case.outputs):
            yield case


def faults_of(name):
    rng = random.Random(name)
    found = [case for flavour in _SIZES for case in itertools.islice(drawn(name, flavour, rng), 3)]
    if len(found) < 3:
        return ["there are too few samples"]
    return [
        f"{case}: {fault}"
        for case in found
        if (
            fault := disagreement(
                case.outputs, run_kernel(f"paddle.{name}", case.args), case.flavour == "empty"
            )
        )
    ]


def test_definitions_agree_with_the_kernels():
    import_paddle()
    outcomes = zip(DRAWS, map_ordered(faults_of, DRAWS, jobs=1), strict=True)
    assert {name: faults for name, faults in outcomes if faults} == {}
