"""Attention over a sharded sequence, in two ways. Run `verispmd prove examples/attention.py`."""

import torch
import torch.distributed as dist
import torch.nn.functional as F

from verispmd import program


def attention(q, k, v, causal):
    return F.scaled_dot_product_attention(q, k, v, is_causal=causal)


def exchanged(x, cut, join):
    """Of [heads, tokens, width]: dim `cut` becomes sharded, and dim `join` whole."""
    sent = x.unflatten(cut, (dist.get_world_size(), -1)).movedim(cut, 0).contiguous()
    received = torch.empty_like(sent)
    dist.all_to_all_single(received, sent)
    return received.movedim(0, join).flatten(join, join + 1)


class Exchange(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x, cut, join):
        ctx.dims = join, cut
        return exchanged(x, cut, join)

    @staticmethod
    def backward(ctx, grad):
        return exchanged(grad, *ctx.dims), None, None


def ulysses(q, k, v, causal):
    """Each device trades its tokens for whole heads, attends, and trades back."""
    q, k, v = (Exchange.apply(x, 0, 1) for x in (q, k, v))
    return Exchange.apply(attention(q, k, v, causal), 1, 0)


HEADS = "[p*h,t,d] S(1), [p*h,t,d] S(1), [p*h,t,d] S(1), {} -> S(1) on p if even"


@program(attention, HEADS.format(False), grads="S(1), S(1), S(1)")
def ulysses_attention(q, k, v, causal):
    return ulysses(q, k, v, causal)


@program(attention, HEADS.format(True), grads="S(1), S(1), S(1)")
def causal_ulysses_attention(q, k, v, causal):
    return ulysses(q, k, v, causal)


def from_the_left(x):
    rank, size, received = dist.get_rank(), dist.get_world_size(), torch.empty_like(x)
    works = dist.isend(x.contiguous(), (rank + 1) % size), dist.irecv(received, (rank - 1) % size)
    for work in works:
        work.wait()
    return received


def ring(q, k, v, causal):
    """Keys and values go round the ring. Each block's result is merged in by its log-sum-exp."""
    out = lse = None
    for step in range(dist.get_world_size()):
        if step:
            k, v = from_the_left(k), from_the_left(v)
        if causal and step > dist.get_rank():
            continue  # these keys come after all of this device's queries
        scores = q @ k.mT / q.shape[-1] ** 0.5
        if causal and step == 0:
            scores = scores.masked_fill(torch.ones_like(scores, dtype=torch.bool).triu(1), -torch.inf)
        block, block_lse = scores.softmax(-1) @ v, scores.logsumexp(-1, keepdim=True)
        if out is None:
            out, lse = block, block_lse
        else:
            merged = torch.logaddexp(lse, block_lse)
            out, lse = out * (lse - merged).exp() + block * (block_lse - merged).exp(), merged
    return out


TOKENS = "[h,t,d] S(1), [h,t,d] S(1), [h,t,d] S(1), {} -> S(1) on 4 if even"


@program(attention, TOKENS.format(False))
def ring_attention(q, k, v, causal):
    return ring(q, k, v, causal)


@program(attention, TOKENS.format(True))
def causal_ring_attention(q, k, v, causal):
    return ring(q, k, v, causal)
