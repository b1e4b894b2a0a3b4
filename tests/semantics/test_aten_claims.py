"""A right and a wrong claim for the definitions whose formulas the prover could fail on."""

import pytest

import verispmd

SAMPLED = "aten.grid_sampler_2d_backward([n,c,i,j] {}, [n,c,h,w] {}, [n,i,j,2] {}, 0, 1, False, [True,True])"


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("aten.native_dropout_backward([a,b] P(sum), bool[a,b] R, 2.0) -> P(sum)", "proved"),
        ("aten.native_dropout_backward([a,b] P(max), bool[a,b] R, -2.0) -> P(max)", "refuted"),
        ("aten.view.dtype([a,b] S(1), int32) -> S(1)", "proved"),
        ("aten.view.dtype([a,b] P(sum), int32) -> P(sum)", "refuted"),
        ("aten.view.dtype([a,b] S(0), float16) -> S(0)", "proved"),
        ("aten.view.dtype([a,b] S(1), float16) -> S(1)", "refuted"),
        ("aten.view.dtype(uint8[a,b] S(0), float8_e4m3fn) -> S(0)", "proved"),
        (f"{SAMPLED.format('S(1)', 'S(1)', 'R')} -> S(1), P(sum)", "proved"),
        (f"{SAMPLED.format('S(1)', 'S(1)', 'R')} -> S(1), R", "refuted"),
        (f"{SAMPLED.format('S(2)', 'R', 'S(1)')} -> P(sum), S(1)", "proved"),
    ],
)
def test_the_verdict(claim, verdict):
    (result,) = verispmd.check(claim, jobs=1)
    assert result.verdict == verdict, result.message
