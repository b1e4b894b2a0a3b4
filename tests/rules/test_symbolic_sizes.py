import contextlib
import copy
import itertools
import json
import logging
import math
import numbers
import random

import numpy as np
import pytest

from tests.rules.authors import (
    SOFTMAX,
    call_of,
    prove,
    reduction_answer,
    softmax_answer,
    softmax_that_forgets,
)
from verispmd import Bounds, Layout, TensorSpec
from verispmd.calls.sizes import Solution, plainly_feasible, solve, with_multiples
from verispmd.core import terms as t
from verispmd.symbolic import quotients
from verispmd.verify.pattern_proofs import without_lone_axes

SMALLEST = Bounds(max_rank=1, max_mesh_axes=1)


@pytest.mark.parametrize(
    ("when", "mesh", "size"),
    [
        (lambda n, p: n > 1024, 2, 1025),
        (lambda n, p: n % p == 0, 2, 2),
        (lambda n, p: n % 5 and n > 4, 2, 6),
        (lambda n, p: p == 5, 5, 2),
        (lambda n, p: math.ceil(n / p) == 4, 2, 7),
        (lambda n, p: isinstance(n, int) and isinstance(p, numbers.Integral) and n > 20, 2, 21),
        (lambda n, p: math.prod([n, 3]) == 27, 2, 9),
        (lambda n, p: np.prod([n, 3]) == 27, 2, 9),
        (lambda n, p: min(n, p) == 3, 3, 3),
        (lambda n, p: (n, p) == (6, 2), 2, 6),
        (lambda n, p: n in (11, 13), 2, 11),
        (lambda n, p: [False, True][n > 30], 2, 31),
        (lambda n, p: n < math.inf and divmod(n, 4) == (2, 1), 2, 9),
        (lambda n, p: copy.deepcopy(n) ** 2 == 49, 2, 7),
        (lambda n, p: type(n) is int and n * n == 529, 2, 23),
        (lambda n, p: int(n / p) == 3 and isinstance(int(n), int), 2, 6),
        (lambda n, p: type(float(n)) is float and round(n) > 2.5, 2, 3),
        (lambda n, p: n & 3 == 1 and n >> 2 == 1 << 1, 2, 9),
    ],
)
def test_a_test_of_a_size_is_followed_down_both_branches(when, mesh, size):
    result = prove(
        SOFTMAX, softmax_that_forgets(lambda x, dim: when(x.shape[dim], x.mesh[0])), bounds=SMALLEST
    )
    assert call_of(result) == ((mesh,), [((size,), "S(0)")])


def test_an_answer_is_proved_under_the_condition_of_its_branch():
    def one_device(x, dim):
        return x.dims_mapping[dim] != -1 and x.mesh[x.dims_mapping[dim]] == 1

    assert prove(SOFTMAX, softmax_that_forgets(one_device), max_rank=1).verdict == "proved"


def test_a_branch_that_no_sizes_reach_refutes_nothing():
    never = softmax_that_forgets(lambda x, dim: x.shape[dim] > 8 and x.shape[dim] + x.mesh[0] < 5)
    assert prove(SOFTMAX, never).verdict == "proved"


def test_a_fault_past_the_sizes_that_can_be_shown():
    result = prove(SOFTMAX, softmax_that_forgets(lambda x, dim: x.shape[dim] > 50_000), bounds=SMALLEST)
    assert call_of(result) == ((2,), [((50_001,), "S(0)")])


def test_a_fault_on_more_devices_than_can_be_shown():
    result = prove(SOFTMAX, softmax_that_forgets(lambda x, dim: x.mesh[0] > 4096), bounds=SMALLEST)
    assert call_of(result) == ((4097,), [((2,), "S(0)")])


def swallowing(n):
    with contextlib.suppress(BaseException):
        hash(n)


def halving(n):
    while n > 1:
        n //= 2


@pytest.mark.parametrize(
    "use", [hash, int, float, range, str, swallowing, halving, lambda n: n & 2, lambda n: n.bit_length()]
)
def test_a_use_that_cannot_be_followed_gives_unknown(use):
    result = prove(SOFTMAX, softmax_that_forgets(lambda x, dim: use(x.shape[dim]) and False), bounds=SMALLEST)
    assert result.verdict == "unknown"
    assert "cannot be followed" in result.message


@pytest.mark.parametrize(
    "when", [lambda n: n in {3}, lambda n: str(n) == "3", lambda n: type(n) is int and n > 2]
)
def test_what_cannot_be_followed_is_still_tried_at_real_sizes(when):
    result = prove(SOFTMAX, softmax_that_forgets(lambda x, dim: when(x.shape[dim])), bounds=SMALLEST)
    assert (result.verdict, result.reason) == ("refuted", "value")


def eleven_as_json(n):
    try:
        return json.dumps(n) == "11"
    except TypeError:
        return False


@pytest.mark.parametrize("when", [lambda n: n in {11, 13}, eleven_as_json])
def test_the_numbers_in_a_rule_are_tried_as_sizes_and_no_split_is_said_to_save_it(when):
    result = prove(SOFTMAX, softmax_that_forgets(lambda x, dim: when(x.shape[dim])), bounds=SMALLEST)
    assert (call_of(result), result.holds_if) == (((2,), [((11,), "S(0)")]), None)


def test_a_fault_that_was_found_by_trying_sizes_is_shrunk():
    rule = softmax_that_forgets(lambda x, dim: x.shape[dim].bit_length() > 3)
    assert call_of(prove(SOFTMAX, rule, bounds=SMALLEST)) == ((2,), [((8,), "S(0)")])


class Helpers:
    @staticmethod
    def is_plain(x):
        kinds = [type(n) for n in copy.deepcopy(x).shape]
        return type(x) is TensorSpec and kinds == [int] * x.ndim and np.ones(1, dtype=int).dtype.kind == "i"


def test_conversions_are_followed_in_helpers_and_leave_the_classes_alone():
    rule = softmax_that_forgets(
        lambda x, dim: not Helpers.is_plain(x) or [*map(int, ("7", *x.shape))] != [7, *x.shape]
    )
    assert prove(SOFTMAX, rule, bounds=SMALLEST).verdict == "proved"


@pytest.mark.parametrize("chunk", [lambda n, p: math.ceil(n / p), lambda n, p: -(-n // p)])
def test_each_spelling_of_a_chunks_length_is_understood(chunk):
    def largest(x):
        kept = [
            a != -1 and chunk(n, x.mesh[a]) * (x.mesh[a] - 1) < n
            for n, a in zip(x.shape, x.dims_mapping, strict=True)
        ]
        x.dims_mapping = [a if keep else -1 for a, keep in zip(x.dims_mapping, kept, strict=True)]
        return reduction_answer(x, None, False, "max")

    assert prove("aten.max.default", largest, bounds=SMALLEST).verdict == "proved"


@pytest.mark.parametrize("divides", [lambda n, p: n // p * p == n, lambda n, p: n / p == n // p])
def test_each_spelling_of_even_shards_is_understood(divides):
    def mean(x):
        if x.shape and x.dims_mapping[0] != -1 and not divides(x.shape[0], x.mesh[0]):
            x.dims_mapping[0] = -1
        return reduction_answer(x, None, False, "avg")

    assert prove("aten.mean.default", mean, bounds=SMALLEST).verdict == "proved"


def test_an_axis_of_one_device_replicates_in_any_placement():
    given, wanted = Layout(dims_mapping=[[0, 1]]), Layout(placements=["P(sum)", "P(sum)"])
    plain = without_lone_axes(((given,), (wanted, None)), (1, 0, None), (1, t.size_symbol("q")))
    assert plain == ((Layout(placements=["R", "S(0)"]),), (Layout(placements=["R", "P(sum)"]), None))


def test_a_size_that_must_be_a_multiple_is_spelled_as_one():
    a, b, p = map(t.size_symbol, "abp")
    chain = with_multiples(Solution({}, tuple(t.eq(t.mod(n, d), t.ZERO) for n, d in ((a, b), (b, p)))), [p])
    assert (chain.rest, t.mod(chain.values[a], chain.values[b]), t.mod(chain.values[b], p)) == (
        (),
        t.ZERO,
        t.ZERO,
    )
    # 2a is a multiple of an even p without a being one.
    doubled = Solution({}, (t.eq(t.mod(t.mul(t.const(2), a), p), t.ZERO),))
    assert with_multiples(doubled, [p]) == doubled


def test_quotients_are_rounded_as_python_rounds_them():
    n, p = map(t.size_symbol, "np")
    for a, b in itertools.product((n, t.neg(n), t.sub(n, p)), (p, t.neg(p), t.const(4))):
        for values in itertools.product(map(t.const, (1, 4, 7)), repeat=2):
            at = dict(zip((n, p), values, strict=True))
            expected = t.const(t.substitute(a, at).data // t.substitute(b, at).data)
            assert t.substitute(quotients.floordiv(a, b), at) is expected
            assert t.substitute(quotients.floor(t.div(a, b)), at) is expected


def test_equal_products_of_sizes_are_cancelled():
    a, b, c = map(t.size_symbol, "abc")
    assert list(solve([t.eq(t.product([a, b, c]), a)])) == [({b: t.ONE, c: t.ONE}, ())]
    assert not plainly_feasible([t.eq(t.mul(a, b), a), t.lt(t.ONE, b)])
    assert list(solve([t.eq(t.mod(t.ONE, a), t.ZERO)])) == [({a: t.ONE}, ())]
    zero_or_more = t.var("z", "Int", 0)
    assert plainly_feasible([t.eq(t.mul(zero_or_more, b), zero_or_more), t.lt(t.ONE, b)])


def test_an_unfollowable_call_does_not_hide_a_later_fault():
    rule = softmax_that_forgets(
        lambda x, dim: hash(x.shape[0]) * 0 if len(x.shape) == 1 else x.shape[dim] > 99
    )
    assert prove(SOFTMAX, rule).verdict == "refuted"


def test_sizes_that_are_only_printed_do_no_harm():
    def chatty(x, dim, half_to_float):
        print(f"shape {x.shape} on", x.mesh, x)
        logging.getLogger("rule").warning("shape %s", x.shape)
        return softmax_answer(x, dim)

    assert prove(SOFTMAX, chatty, bounds=SMALLEST).verdict == "proved"


def test_a_rule_may_change_its_specs():
    def in_place(x, dim, half_to_float):
        if x.shape:
            x.dims_mapping[dim] = -1
        x.partial.clear()
        return softmax_answer(x, dim, forget=True)

    assert prove(SOFTMAX, in_place).verdict == "proved"


def test_a_rule_that_draws_random_numbers_is_not_proved():
    rarely = softmax_that_forgets(lambda x, dim: random.random() < 1e-12)
    assert prove(SOFTMAX, rarely, bounds=SMALLEST).verdict == "unknown"


def test_a_memo_with_too_small_a_key_is_refuted():
    memo = {}

    def remembering(x, dim, half_to_float):
        return memo.setdefault(tuple(x.dims_mapping), softmax_answer(x, dim))

    assert prove(SOFTMAX, remembering).verdict == "refuted"


def test_a_rule_that_reads_other_things_each_time_is_not_proved():
    turns = itertools.count()

    def restless(x, dim, half_to_float):
        if next(turns) % 3 == 0:
            len(x.partial)
        return softmax_answer(x, dim)

    assert prove(SOFTMAX, restless, bounds=SMALLEST).verdict == "unknown"
