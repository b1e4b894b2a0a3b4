"""A right and a wrong layout for Paddle's optimizers, fused ops and generic names."""

import pytest

import verispmd
from verispmd.semantics.kernels.paddle_kernels import GPU_ONLY

ROPE = "fused_rotary_position_embedding"
_ADAM = "[a] {0}, [a] {1}, [1] R, [a] {0}, [a] {0}, None, [1] R, [1] R) -> {0}, {0}, {0}, None, R, R, None"
_ATTENTION = "[2,2,2,2] {0}, [2,2,2,2] {0}, [2,2,2,2] {0}"
_REGIONS = "[1,2,2,2] {0}, [1,4] R, int32[1] R in [1,2]"
_STEPS = "int32[1] R, int32[1] R, 2, 1, 2.0, 0.5"
# The call after its opening bracket, and what fills it in the right claim and in the wrong one.
CLAIMS = {
    "sgd": ("[a] {0}, [1] R, [a] {1}) -> {0}, None", ["P(sum)"] * 2, ["P(sum)", "R"]),
    "adam": (_ADAM, ["S(0)"] * 2, ["R", "P(sum)"]),
    "adamw": (_ADAM, ["S(0)"] * 2, ["R", "P(sum)"]),
    "check_finite_and_unscale": ("[[a] S(0)], [1] {0}) -> S(0), P(max)", ["R"], ["P(sum)"]),
    "update_loss_scaling": (
        f"[[a] S(0)], bool[1] {{0}}, [1] R, {_STEPS}) -> S(0), R, R, R",
        ["R"],
        ["P(max)"],
    ),
    "elementwise_unary": ("[a] {0}) -> {0}", ["S(0)"], ["P(sum)"]),
    "elementwise_binary": ("[a,b] {0}, [b] R) -> {0}", ["S(0)"], ["S(1)"]),
    "baddbmm": ("[2,2] {0}, [2,2,1] {1}, [2,1,2] {2}) -> {1}", ["S(0)"] * 3, ["S(0)", "S(1)", "R"]),
    "dropout_grad": (
        'uint8[a] {0}, [a] {1}, 0.5, False, "upscale_in_train") -> {1}',
        ["R", "P(sum)"],
        ["P(sum)"] * 2,
    ),
    "replicated": ("[[a,b] {0}, [c] R]) -> {0}", ["R"], ["S(0)"]),
    "default_": ("[[a,b] {0}]) -> {0}", ["S(0)"], ["P(sum)"]),
    "default_data_parallel": ("[[a,b] {0}, [a] {1}]) -> {0}", ["S(0)", "S(0)"], ["S(1)", "R"]),
    "roi_align": (f"{_REGIONS}, 1, 1, 1.0, 2) -> {{0}}", ["S(1)"], ["P(max)"]),
    "roi_align_grad": (f"{_REGIONS}, [1,2,1,1] {{0}}, 1, 1, 1.0, 2) -> {{1}}", ["S(1)"] * 2, ["R", "P(sum)"]),
    "flash_attn": (f"{_ATTENTION}) -> {{0}}, None, {{1}}, None", ["S(2)", "S(1)"], ["S(1)", "S(2)"]),
    "flash_attention": (f"{_ATTENTION}) -> {{0}}, None, {{1}}, None", ["S(0)", "S(0)"], ["S(3)", "R"]),
    "flash_attn_grad": (
        f"{_ATTENTION}, [2,2,2,2] {{0}}, [2,2,2] {{1}}, None, None, [2,2,2,2] {{0}}) -> {{0}}, {{0}}, {{0}}",
        ["S(2)", "S(1)"],
        ["S(1)", "S(2)"],
    ),
    ROPE: ("[b,s,h,2] {0}) -> {0}, None, None", ["S(2)"], ["S(1)"]),
    f"{ROPE}_grad": ("[s,2] {0}, [s,2] {0}, None, [b,s,h,2] S(1)) -> S(1), None, None", ["S(0)"], ["R"]),
    "fused_rms_norm": ("[a,b] {0}, [b] {1}) -> {0}, {2}", ["S(0)", "R", "S(0)"], ["S(1)", "S(0)", "R"]),
    "fused_rms_norm_grad": ("[a,b] S(0), [b] R, [a] S(0), [a,b] S(0)) -> S(0), {0}", ["P(sum)"], ["R"]),
    "fused_gemm_epilogue": ("[m,k] S(1), [k,n] S(0), [n] {0}) -> P(sum), None", ["P(sum)"], ["R"]),
    "fused_linear_param_grad_add": (
        "[m,k] S(0), [m,n] S(0), [k,n] {0}) -> P(sum), P(sum)",
        ["P(sum)"],
        ["R"],
    ),
    "moe_combine": ("[n,h] R, [s,k] S(1), int32[s,k] S(1)) -> {0}", ["P(sum)"], ["R"]),
}


@pytest.mark.parametrize("verdict", ["proved", "refuted"])
@pytest.mark.parametrize("name", CLAIMS)
def test_a_claim_gets_its_verdict(name, verdict):
    call, right, wrong = CLAIMS[name]
    claim = f"paddle.{name}({call.format(*(right if verdict == 'proved' else wrong))} on 2"
    (result,) = verispmd.check(claim, jobs=1)
    assert result.verdict == verdict, result.message
    assert ("a CPU equivalent, and not with the GPU kernel" in result.message) == (name in GPU_ONLY)


def test_an_empty_shard_of_rope_is_not_checked():
    inputs = "[1,2,1,2] S(0), None, None, [2,2] R, [2,2] R, int64[1,2] R"
    (result,) = verispmd.check(f"paddle.{ROPE}({inputs}) -> S(0), None, None on 2", jobs=1)
    assert result.verdict == "proved"


def test_attention_with_dropout_is_unknown():
    claim = f"paddle.flash_attn({_ATTENTION.format('S(0)')}, None, None, 0.5) -> S(0), None, S(0), None on 2"
    (result,) = verispmd.check(claim, jobs=1)
    assert (result.verdict, "random" in result.message) == ("unknown", True)
