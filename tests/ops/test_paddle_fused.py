"""Paddle's GPU-only ops: each definition against its CPU equivalent, and that against others' code."""

import numpy as np
import pytest

from tests.ops.calls import PADDLE, disagreement
from tests.ops.layer_calls import Draw
from verispmd.core.claim import leaves
from verispmd.core.errors import Rejected, Unsupported
from verispmd.semantics.concrete import run
from verispmd.semantics.kernels.paddle_kernels import GPU_ONLY, run_kernel

torch = pytest.importorskip("torch")

ROPE = "fused_rotary_position_embedding"


def attention(d):
    batch, groups, features, queries = d.size(2), d.size(2), d.one(1, 2), d.one(1, 2, 3)
    heads, keys, causal = groups * d.one(1, 2), queries + d.one(0, 1), d.flag()
    mask = None if causal else d.maybe(d.floats(batch, d.one(1, heads), d.one(1, queries), keys))
    k, v = (d.floats(batch, keys, groups, features) for _ in range(2))
    return [d.floats(batch, queries, heads, features), k, v, None, mask, 0.0, causal, False, d.flag(), ""]


def attention_grad(d):
    q, k, v, _, mask, dropout, causal, *_ = attention(d)
    lse = d.floats(*q.transpose(0, 2, 1, 3).shape[:3])
    return [q, k, v, d.floats(*q.shape), lse, None, mask, d.floats(*q.shape), dropout, causal]


def rope(d):
    batch, positions, groups, features, time_major = d.size(2), d.size(), d.size(2), d.one(2, 4, 6), d.flag()
    outer = (positions, batch) if time_major else (batch, positions)
    k, v = (d.maybe(d.floats(*outer, groups, features)) for _ in range(2))
    rows, width = positions + d.one(0, 1), d.one(features, 2)
    shape = d.one((rows, width), (1, rows, 1, width))
    tables = d.one([None, None], *[[d.floats(*shape), d.floats(*shape)]] * 2)
    ids = d.maybe(d.indices((batch, positions), rows))
    return [d.floats(*outer, groups * d.one(1, 2), features), k, v, *tables, ids, d.flag(), time_major, 100.0]


def rope_grad(d):
    args = rope(d)
    return [*args[3:6], *args[:3], *args[6:]]


def rms_norm(d):
    x = d.floats(*d.shape()[:2], d.one(1, 3))
    return [x, d.floats(x.shape[-1]), 0.25]


def rms_norm_grad(d):
    x, scale, epsilon = rms_norm(d)
    return [x, scale, d.floats(*x.shape[:-1]), d.floats(*x.shape), epsilon]


def gemm(d):
    (m, k), (n, activation) = d.sizes(2), d.one((d.size(), "none"), (8, "gelu"), (128, "relu"))
    trans_x, trans_y = d.flag(), d.flag()
    x = d.floats(k, m) if trans_x else d.floats(*d.sizes(d.one(0, 1)), m, k)
    return [x, d.floats(n, k) if trans_y else d.floats(k, n), d.floats(n), trans_x, trans_y, activation]


def parameter_gradients(d):
    rows, (k, n) = d.sizes(d.one(1, 2)), d.sizes(2)
    earlier = d.maybe(d.floats(k, n)), d.maybe(d.floats(n))
    return [d.floats(*rows, k), d.floats(*d.one(rows, rows[::-1]), n), *earlier, d.flag(), d.flag()]


def combine(d):
    rows, choices = d.one(1, 3), d.sizes(2)
    return [d.floats(rows, d.size()), d.floats(*choices), d.indices(choices, rows, "int32")]


CALLS = {
    "flash_attention": attention,
    "flash_attn": attention,
    "flash_attn_grad": attention_grad,
    "fused_gemm_epilogue": gemm,
    "fused_linear_param_grad_add": parameter_gradients,
    "fused_rms_norm": rms_norm,
    "fused_rms_norm_grad": rms_norm_grad,
    ROPE: rope,
    f"{ROPE}_grad": rope_grad,
    "moe_combine": combine,
    "moe_combine_auto": combine,
}


def as_tensors(args):
    return [torch.tensor(x, requires_grad=x.dtype.kind == "f") if type(x) is np.ndarray else x for x in args]


def equivalent(name, *args):
    return list(leaves(PADDLE[f"paddle.{name}"].kernel(*args)))


def arrays(tensors):
    return [None if x is None else x.detach().numpy() for x in tensors]


@pytest.mark.parametrize("name", GPU_ONLY)
def test_a_definition_agrees_with_its_equivalent(name):
    for seed in range(16):
        args = CALLS[name](Draw(f"{name}{seed}", empty=seed % 4 == 3))
        defined = run(PADDLE[f"paddle.{name}"], args)
        assert all(x is None or x.defined.all() for x in defined)
        assert disagreement(defined, arrays(equivalent(name, *as_tensors(args)))) is None, seed


@pytest.mark.parametrize("name", GPU_ONLY)
def test_a_definition_rejects_only_shapes_on_which_its_equivalent_raises(name):
    """Otherwise a shard would be refuted for a reason that no run bears out."""
    rejected = 0
    for seed in range(16):
        draw = Draw(f"{name}{seed}", empty=False)
        args = CALLS[name](draw)
        place = draw.one(*(k for k, x in enumerate(args) if type(x) is np.ndarray and x.ndim))
        args[place] = np.delete(args[place], 0, draw.one(*range(args[place].ndim)))
        try:
            run(PADDLE[f"paddle.{name}"], args)
        except Unsupported as error:
            assert error.__cause__ is None
        except Rejected:
            rejected += 1
            with pytest.raises((RuntimeError, ValueError, IndexError)):
                equivalent(name, *as_tensors(args))
    assert rejected


@pytest.mark.parametrize("seed", range(6))
def test_attention_and_its_gradients_against_torch_s(seed):
    args = as_tensors(attention(Draw(seed, empty=False)))
    q, k, v, _, mask, dropout, causal, *_ = args
    seen = torch.ones(q.shape[1], k.shape[1], dtype=torch.bool).tril(k.shape[1] - q.shape[1])
    expected = torch.nn.functional.scaled_dot_product_attention(
        *(x.transpose(1, 2) for x in (q, k, v)), seen if causal else mask, enable_gqa=True
    ).transpose(1, 2)
    out, _, lse, _ = equivalent("flash_attn", *args)
    torch.testing.assert_close(out, expected)
    grad = out.detach().cos()
    found = equivalent("flash_attn_grad", q, k, v, out, lse, None, mask, grad, dropout, causal)
    torch.testing.assert_close(found, torch.autograd.grad(expected, (q, k, v), grad))


def test_rms_norm_and_its_gradients_against_torch_s():
    draw = Draw(0, empty=False)
    x, scale, grad = as_tensors([draw.smooth(2, 3, 4), draw.smooth(4), draw.smooth(2, 3, 4)])
    expected = torch.nn.functional.rms_norm(x, [4], scale, 0.25)
    out, invvar = equivalent("fused_rms_norm", x, scale, 0.25)
    torch.testing.assert_close(out, expected)
    found = equivalent("fused_rms_norm_grad", x, scale, invvar, grad, 0.25)
    torch.testing.assert_close(found, torch.autograd.grad(expected, (x, scale), grad))


def test_rope_multiplies_neighbours_as_complex_numbers():
    q = torch.tensor(Draw(0, empty=False).smooth(2, 3, 2, 4))
    angles = torch.arange(3.0, dtype=q.dtype)[:, None, None] * q.new_tensor([1, 0.01])
    expected = torch.view_as_complex(q.unflatten(-1, (2, 2))) * (1j * angles).exp()
    torch.testing.assert_close(equivalent(ROPE, q)[0], torch.view_as_real(expected).flatten(-2))


def test_no_real_kernel_is_claimed():
    pytest.importorskip("paddle")
    with pytest.raises(Unsupported, match="no CPU kernel"):
        run_kernel("paddle.fused_rms_norm", [np.ones(2), np.ones(2)])
