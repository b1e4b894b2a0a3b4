"""The blocks of a transformer as plain PyTorch. Each decorator also defines NAME_grad, from autograd.

verispmd check --ops examples/transformer_ops.py examples/transformer_claims.jsonl
"""

import math

import torch
import torch.nn.functional as F

import verispmd


@verispmd.torch_op
def causal_attention(q, k, v):
    """q, k and v are [batch, heads, sequence, head_dim]."""
    scores = q @ k.transpose(-2, -1) / math.sqrt(q.shape[-1])
    future = torch.ones(scores.shape[-2:], dtype=torch.bool, device=q.device).triu(1)
    return scores.masked_fill(future, -math.inf).softmax(-1) @ v


@verispmd.torch_op
def rmsnorm(x, weight, eps=1e-6):
    """x is [batch, sequence, hidden]."""
    return x * torch.rsqrt(x.pow(2).mean(-1, keepdim=True) + eps) * weight


@verispmd.torch_op
def swiglu_mlp(x, gate, up, down):
    """x is [batch, sequence, hidden]; gate and up are [ffn, hidden], and down is [hidden, ffn]."""
    return F.linear(F.silu(F.linear(x, gate)) * F.linear(x, up), down)
