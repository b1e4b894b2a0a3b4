import contextlib
import copy
import itertools
import logging
import math
import numbers

import numpy as np
import pytest

from tests.rules.authors import SOFTMAX, call_of, prove, softmax_answer, softmax_that_forgets
from verispmd import Bounds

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


def swallowing(n):
    with contextlib.suppress(BaseException):
        hash(n)


def halving(n):
    while n > 1:
        n //= 2


@pytest.mark.parametrize(
    "use", [hash, int, float, range, str, swallowing, halving, lambda n: n & 1, lambda n: n.bit_length()]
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
