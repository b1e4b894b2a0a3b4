import operator
import pickle
import random

import pytest

from verispmd import solver
from verispmd.core import terms as t
from verispmd.core.size_text import parse_size
from verispmd.symbolic.numbers import Sym, term_of
from verispmd.symbolic.paths import Unfollowable, explore

OPERATORS = [operator.add, operator.sub, operator.mul, operator.mul]
A, B = t.size_symbol("a"), t.var("b", "Int", 0)


def random_formula(rng, depth):
    if not depth:
        choice = rng.choice([0, 0, 1, 1, None])
        number = rng.randint(-3, 4)
        return lambda *values: number if choice is None else values[choice]
    left, right = random_formula(rng, depth - 1), random_formula(rng, rng.randrange(depth))
    if rng.random() < 0.3:
        divide, scale = rng.choice([operator.floordiv, operator.mod]), rng.choice([-2, 1, 2, 3])
        by_symbol = rng.random() < 0.5
        return lambda a, b: divide(left(a, b), scale * a if by_symbol else scale)
    apply = rng.choice(OPERATORS)
    return lambda a, b: apply(left(a, b), right(a, b))


def test_simplified_integer_terms_compute_what_python_does():
    rng = random.Random(0)
    for _ in range(400):
        formula, compare = random_formula(rng, 3), rng.choice([operator.le, operator.lt, operator.eq])
        value = formula(Sym(A), Sym(B))
        for a, b in [(1, 0), (2, 3), (5, 1)]:
            at = {A: t.const(a), B: t.const(b)}
            assert t.substitute(term_of(value), at).data == formula(a, b)
            assert t.substitute(term_of(compare(value, 1)), at).data == compare(formula(a, b), 1)


def test_equal_polynomials_are_one_term_also_across_processes():
    assert parse_size("(a + 1) * (a + c)") is parse_size("c + a*a + a + c*a")
    assert pickle.loads(pickle.dumps(parse_size("2*a + 1"))) is parse_size("1 + a + a")


def test_folds_that_differ_in_their_variable_alone_are_one_term():
    def total():
        index = t.fresh_index()
        return t.fold("sum", index, A, t.read("x0", [index], "Real"))

    assert total() is total()


def test_a_fold_does_not_capture_a_variable_that_is_bound_further_out():
    outer, index = t.var("#1", "Int", 0), t.fresh_index()
    assert t.fold("sum", index, A, t.add(index, outer)).uses(outer)


def test_explore_takes_each_feasible_branch_once():
    a = Sym(A)

    def classify():
        return "small" if a < 3 else "impossible" if a == 1 else "even" if a % 2 == 0 else "odd"

    assert sorted(kind for _, kind in explore(classify, solver.feasible)) == ["even", "odd", "small"]


@pytest.mark.parametrize("use", [hash, int, float, range, bool, lambda n: n >> 1, lambda n: [0] * n])
def test_a_use_that_needs_the_value_is_refused(use):
    with pytest.raises(Unfollowable):
        use(Sym(A) - 1)


@pytest.mark.parametrize("divide", [t.floordiv, t.mod])
def test_a_truth_value_is_divided_as_an_integer(divide):
    truth = t.var("b", "Bool")
    assert divide(truth, t.const(2)) is divide(t.to_int(truth), t.const(2))
