"""Stacks of transformer blocks, each as one op."""

import torch
import torch.nn.functional as F

from verispmd import torch_op


def stack(count, x, qkv, out, up, down):
    for k in range(count):
        q, key, v = (
            F.linear(F.rms_norm(x, x.shape[-1:], eps=1e-5), qkv[k]).unflatten(-1, (3, 2, -1)).unbind(2)
        )
        heads = F.scaled_dot_product_attention(*(y.transpose(1, 2) for y in (q, key, v)), is_causal=True)
        x = x + F.linear(heads.transpose(1, 2).flatten(2), out[k])
        x = x + F.linear(F.gelu(F.linear(F.rms_norm(x, x.shape[-1:], eps=1e-5), up[k])), down[k])
    return x


def define(count):
    Tensor = torch.Tensor

    @torch_op(f"blocks{count}")
    def blocks(x: Tensor, qkv: Tensor, out: Tensor, up: Tensor, down: Tensor):
        return stack(count, x, qkv, out, up, down)


for count in (2, 8, 32):
    define(count)
