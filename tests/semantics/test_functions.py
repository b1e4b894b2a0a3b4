"""The prover trusts what a `Function` says of itself, so each property is sampled."""

import itertools
import math
from fractions import Fraction

import numpy as np
import pytest

from verispmd.semantics import functions
from verispmd.semantics.formulas import polynomials, special
from verispmd.semantics.functions import Function
from verispmd.semantics.numbers import FRACTIONS

FUNCTIONS = {
    function.name: function
    for function in (
        *vars(functions).values(),
        *vars(special).values(),
        *map(polynomials.function_of, polynomials.FAMILIES),
        *(functions._fixed_power(Fraction(e)) for e in ("3/2", "1/3", "-3/2", "9", "10")),
    )
    if isinstance(function, Function)
}
SIZES = [Fraction(x) for x in ("1/64", "1/2", "7/8", "1", "9/8", "2", "5/2", "4", "7")]
POINTS = sorted([Fraction(0), *SIZES, *(-x for x in SIZES)])
TWO_ARGUMENTS = {"pow", "atan2", "igamma", "zeta", *(family.name for family in polynomials.FAMILIES)}


def each(condition):
    return pytest.mark.parametrize("function", [f for f in FUNCTIONS.values() if condition(f)], ids=str)


def points(function, inside=True):
    if function.sort == "Int":
        return list(itertools.product(range(-3, 6), repeat=2))
    candidates = itertools.product(POINTS[1::2], repeat=2) if function.name in TWO_ARGUMENTS else zip(POINTS)
    return [at for at in candidates if (function.domain is None or function.domain(*at)) == inside]


def fast(function, *at):
    with np.errstate(all="ignore"):
        return function.fast(*(np.asarray(x if function.sort == "Int" else float(x)) for x in at))


def precise(function, *at):
    if function.sort == "Int":
        return int(fast(function, *at))
    return FRACTIONS.call(function, [np.asarray(x, dtype=object) for x in at]).item()


@each(lambda f: f.sort == "Real")
def test_it_is_finite_in_its_domain_and_both_evaluations_agree(function):
    for at in points(function):
        assert math.isfinite(fast(function, *at)), at
        assert fast(function, *at) == pytest.approx(float(precise(function, *at)), rel=1e-9, abs=1e-12), at


@each(lambda f: f.domain)
def test_it_has_no_value_outside_its_domain(function):
    outside = points(function, inside=False)
    assert outside
    assert not any(math.isfinite(fast(function, *at)) for at in outside)


@each(lambda f: f.slope)
def test_it_is_strictly_monotone(function):
    values = [precise(function, *at) * function.slope for at in points(function)]
    assert len(values) > 2
    assert all(a < b for a, b in itertools.pairwise(values))


@each(lambda f: f.facts)
def test_its_facts_hold(function):
    for at in points(function):
        assert function.facts(precise(function, *at), *at), at


@each(lambda f: f.limits)
def test_its_limits_are_its_values_at_infinity(function):
    np.testing.assert_allclose([fast(function, -math.inf), fast(function, math.inf)], function.limits)
