"""Plain torch for Paddle's GPU-only ops. Each raises on the shapes that its kernel cannot take."""

from __future__ import annotations

import math
from typing import Any

from verispmd.semantics.kernels.equivalents import (
    attention_gradients,
    check,
    functional,
    pullback,
    shared_heads,
    torch,
)


def _shared(x: Any, q: Any) -> Any:
    """Keys or values as (batch, the query's heads, positions, features)."""
    return shared_heads(x.transpose(1, 2), q.transpose(1, 2))


def _scores(q: Any, k: Any, v: Any, mask: Any, dropout: float, causal: bool) -> Any:
    check(q.dim() == k.dim() == 4 and not dropout, "it takes tensors of rank 4, and no dropout")
    check(k.shape == v.shape and k.shape[::3] == q.shape[::3], "the shapes of q, k and v differ")
    scores = q.transpose(1, 2) @ _shared(k, q).mT / math.sqrt(q.shape[3])
    if mask is not None:
        check(mask.dim() == 4 and mask.shape[::3] == scores.shape[::3], "the mask has the wrong shape")
        scores = scores + mask.expand_as(scores)
    seen = scores.new_ones(scores.shape[2:]).tril(k.shape[1] - q.shape[1])
    return scores.masked_fill(seen == 0, -math.inf) if causal else scores


def flash_attn(q: Any, k: Any, v: Any, _: Any, mask: Any, dropout: float, causal: bool, *flags: Any) -> Any:
    if 0 in (*q.shape, *k.shape, *v.shape):
        return q.new_zeros((*q.shape[:3], v.shape[3])), None, q.new_zeros(q.shape[:3]).mT, None
    scores = _scores(q, k, v, mask, 0 if flags[1] else dropout, causal)
    return (scores.softmax(-1) @ _shared(v, q)).transpose(1, 2), None, scores.logsumexp(-1), None


def flash_attn_grad(
    q: Any, k: Any, v: Any, out: Any, lse: Any, _: Any, mask: Any, grad: Any, dropout: float, causal: bool
) -> Any:
    """From the saved output and log-sum-exp, which a claim does not make fit the inputs."""
    if 0 in (*q.shape, *k.shape, *v.shape):
        return tuple(map(torch.zeros_like, (q, k, v)))
    scores = _scores(q, k, v, mask, dropout, causal)
    check(out.shape == grad.shape == q.shape and lse.shape == scores.shape[:3], "a saved shape is wrong")
    q, k, v, out, grad = (x.transpose(1, 2) for x in (q, k, v, out, grad))
    *found, _ = attention_gradients(q, k, v, out, grad, scores - lse[..., None], q.shape[3] ** -0.5)
    return tuple(x.transpose(1, 2) for x in found)


def _tables(q: Any, sin: Any, cos: Any, ids: Any, base: float) -> Any:
    """For each position of `q`, which has its batch first."""
    check(ids is None or ids.shape == q.shape[:2], "position_ids has the wrong shape")
    positions = torch.arange(q.shape[1], device=q.device)[None] if ids is None else ids
    if sin is None or cos is None:
        pairs = torch.arange(q.shape[3], device=q.device) // 2
        angles = positions[..., None, None] / base ** (2 * pairs.to(q.dtype) / q.shape[3])
        return angles.sin(), angles.cos()
    check(sin.shape == cos.shape, "sin and cos differ in shape")
    check(sin.dim() == 2 or (sin.dim() == 4 and sin.shape[::2] == (1, 1)), "sin has the wrong shape")
    tables = (x if x.dim() == 2 else x[0, :, 0] for x in (sin, cos))
    return tuple(functional.embedding(positions, table)[:, :, None] for table in tables)


def rope(
    q: Any, k: Any, v: Any, sin: Any, cos: Any, ids: Any, neox: bool, time_major: bool, base: float
) -> Any:
    def batch_first(x: Any) -> Any:
        return x.transpose(0, 1) if time_major else x

    check(q.dim() == 4, "q must have rank 4")
    if q.numel() == 0:
        return q, k, v
    sin, cos = _tables(batch_first(q), sin, cos, ids, base)
    width = sin.shape[-1]
    check(q.shape[3] % 2 == width % 2 == 0 and width <= q.shape[3], "the features do not come in pairs")

    def rotated(x: Any) -> Any:
        check(x.dim() == 4 and (x.shape[:2], x.shape[3]) == (q.shape[:2], q.shape[3]), "the shapes differ")
        turning, rest = batch_first(x).split([width, x.shape[3] - width], -1)
        if neox:
            turned = torch.stack([-turning[..., 1::2], turning[..., ::2]], -1).flatten(-2)
        else:
            turned = torch.cat([-turning[..., width // 2 :], turning[..., : width // 2]], -1)
        return batch_first(torch.cat([turning * cos + turned * sin, rest], -1))

    return tuple(None if x is None else rotated(x) for x in (q, k, v))


def rope_grad(sin: Any, cos: Any, ids: Any, of_q: Any, of_k: Any, of_v: Any, *options: Any) -> Any:
    """The rotation is linear, so its gradient is the same at every input."""
    rope(of_q, of_k, of_v, sin, cos, ids, *options)

    def forward(x: Any) -> Any:
        return rope(x, None, None, sin, cos, ids, *options)[0]

    return tuple(None if x is None else pullback(forward, [x], x)[0] for x in (of_q, of_k, of_v))


def rms_norm(x: Any, scale: Any, epsilon: float) -> Any:
    check(x.dim() > 0 and scale.shape == x.shape[-1:], "scale has the wrong shape")
    invvar = (x.square().mean(-1) + epsilon).rsqrt()
    return x * invvar[..., None] * scale, invvar


def rms_norm_grad(x: Any, scale: Any, invvar: Any, grad: Any, epsilon: float) -> Any:
    check(grad.shape == x.shape and invvar.shape == rms_norm(x, scale, epsilon)[1].shape, "the shapes differ")
    invvar, scaled = invvar[..., None].to(x.dtype), grad * scale
    of_x = scaled * invvar - x * invvar**3 * (scaled * x).mean(-1, keepdim=True)
    return of_x, (grad * x * invvar).sum_to_size(scale.shape)


def gemm_epilogue(x: Any, y: Any, bias: Any, trans_x: bool, trans_y: bool, activation: str) -> Any:
    check(x.dim() >= 2 and y.dim() == 2, "x and y must be matrices")
    product = (x.mT if trans_x else x) @ (y.mT if trans_y else y)
    check(bias.shape == product.shape[-1:], "bias has the wrong shape")
    check(len(bias) % {"none": 1, "gelu": 8, "relu": 128}[activation] == 0, "the columns are not aligned")
    if activation == "gelu":
        return functional.gelu(product + bias, approximate="tanh"), product + bias
    return (product + bias).relu() if activation == "relu" else product + bias, None


def linear_param_grad_add(x: Any, dout: Any, dweight: Any, dbias: Any, _: bool, has_bias: bool) -> Any:
    def added(new: Any, old: Any) -> Any:
        check(old is None or old.shape == new.shape, "an earlier gradient has the wrong shape")
        return new if old is None else new + old

    x, dout = x.flatten(0, -2), dout.flatten(0, -2)
    return added(x.mT @ dout, dweight), added(dout.sum(0), dbias) if has_bias else None


def moe_combine(x: Any, weights: Any, index: Any) -> Any:
    check(x.dim() == weights.dim() == 2 and index.shape == weights.shape, "the shapes do not fit")
    return (functional.embedding(index, x) * weights[..., None]).sum(1)
