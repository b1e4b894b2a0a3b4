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
        ("aten.grid_sampler_2d([n,c,h,w] P(sum), [n,i,j,2] R, 2, 0, False) -> P(sum)", "proved"),
        ("aten.grid_sampler_2d([n,c,h,w] R, [n,i,j,2] P(sum), 0, 0, False) -> P(sum)", "refuted"),
        ("aten._upsample_bilinear2d_aa([n,c,h,w] P(sum), [3,2], False) -> P(sum)", "proved"),
        ("aten._upsample_bicubic2d_aa([1,1,5,4] P(max), [3,2], False) -> P(max) on 2", "refuted"),
        ("aten.linalg_qr([b,m,n] S(0)) -> S(0), S(0)", "proved"),
        ("aten.linalg_qr([4,2] S(0)) -> S(0), R on 2", "refuted"),
        ("aten.ormqr([m,m] R, [m] R, [m,n] P(sum)) -> P(sum)", "proved"),
        ("aten.linalg_matrix_exp([n,n] P(sum)) -> P(sum)", "refuted"),
        ("aten.frexp.Tensor([n] S(0)) -> S(0), S(0)", "proved"),
        ("aten.frexp.Tensor([n] P(sum)) -> P(sum), R", "refuted"),
    ],
)
def test_the_verdict(claim, verdict):
    (result,) = verispmd.check(claim, jobs=1)
    assert result.verdict == verdict, result.message
