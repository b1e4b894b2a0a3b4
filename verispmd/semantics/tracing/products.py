"""Products whose gradients are products again.

Autograd would first merge several dims into one, which hides from the prover which of them is sharded.
The gradients here are compared with autograd's own, like the rest of a trace.
"""

from __future__ import annotations

import string
from collections.abc import Callable, Sequence
from typing import Any

import torch

from verispmd.semantics.formulas.contraction import parse_equation
from verispmd.semantics.tracing.refusals import refuse
from verispmd.semantics.tracing.tensors import StandIn

aten = torch.ops.aten


class _Product(torch.autograd.Function):  # type: ignore[misc]
    """`compute(*factors)`, where `gradient(k, grad, factors)` is the gradient of the k-th factor."""

    @staticmethod
    def forward(ctx: Any, compute: Callable[..., Any], gradient: Callable[..., Any], *factors: Any) -> Any:
        ctx.save_for_backward(*factors)
        ctx.gradient = gradient
        with torch._C._AutoDispatchBelowAutograd():
            return compute(*factors)

    @staticmethod
    def backward(ctx: Any, grad: Any) -> tuple[Any, ...]:
        wanted = enumerate(ctx.needs_input_grad[2:])
        factors = ctx.saved_tensors
        with torch._C._AutoDispatchBelowAutograd():
            grads = [ctx.gradient(k, grad, factors) if needed else None for k, needed in wanted]
        for x, own in zip(factors, grads, strict=True):
            if isinstance(x, StandIn) and isinstance(own, StandIn):  # autograd's may lie as its factor does
                own.memory.is_contiguous &= x.memory.is_contiguous
        return None, None, *grads


def matmul(input: Any, other: Any) -> Any:
    """Autograd itself sums a gradient over the batch dims that were broadcast."""
    if 0 in (input.dim(), other.dim()):
        return aten.matmul(input, other)
    if other.dim() == 1:
        return matmul(input, other.unsqueeze(1)).squeeze(-1)
    if input.dim() == 1:
        return matmul(input.unsqueeze(0), other).squeeze(-2)

    def gradient(k: int, grad: Any, factors: Sequence[Any]) -> Any:
        return aten.matmul(factors[0].mT, grad) if k else aten.matmul(grad, factors[1].mT)

    return _Product.apply(aten.matmul, gradient, input, other)


def linear(input: Any, weight: Any, bias: Any = None) -> Any:
    product = matmul(input, weight.t())
    if bias is not None:  # the kernel promotes only where the input is not contiguous
        torch._check(bias.dtype == product.dtype, lambda: "the bias differs in dtype")
    return product if bias is None else product + bias.expand_as(product)


def einsum(equation: Any, *operands: Any) -> Any:
    if len(operands) == 1 and isinstance(operands[0], list | tuple):
        operands = tuple(operands[0])
    if not isinstance(equation, str):
        return torch.einsum(equation, *operands)
    inputs, output = parse_equation(equation, [x.dim() for x in operands])
    if any(len(set(labels)) < len(labels) for labels in inputs):
        return torch.einsum(equation, *operands)
    every = dict.fromkeys(label for labels in inputs for label in labels)
    letters = dict(zip(every, string.ascii_letters, strict=False))
    *terms, result = ("".join(map(letters.__getitem__, labels)) for labels in (*inputs, output))

    def gradient(k: int, grad: Any, factors: Sequence[Any]) -> Any:
        # Ones in the factor's place supply the subscripts that only it has.
        others = [torch.ones_like(x) if position == k else x for position, x in enumerate(factors)]
        return aten.einsum(f"{','.join(terms)},{result}->{terms[k]}", [*others, grad])

    return _Product.apply(lambda *factors: aten.einsum(equation, list(factors)), gradient, *operands)


def attention(
    query: Any,
    key: Any,
    value: Any,
    attn_mask: Any = None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    *,
    scale: Any = None,
    enable_gqa: bool = False,
) -> Any:
    """PyTorch's own takes another way for empty tensors, and picks a kernel by sizes and strides."""
    is_plain = (
        query.dtype == key.dtype == value.dtype and min(query.dim(), key.dim(), value.dim()) >= 2 + enable_gqa
    )
    if dropout_p or not is_plain or (is_causal and attn_mask is not None):
        options = {"scale": scale, "enable_gqa": enable_gqa}
        return torch.nn.functional.scaled_dot_product_attention(
            query, key, value, attn_mask, dropout_p, is_causal, **options
        )
    if enable_gqa:
        key, value = (repeated_heads(x, query.shape[-3]) for x in (key, value))
    scores = matmul(query, key.mT) * (query.shape[-1] ** -0.5 if scale is None else scale)
    if is_causal:
        attn_mask = torch.arange(query.shape[-2])[:, None] >= torch.arange(key.shape[-2])
    if attn_mask is not None:
        fits = attn_mask.dtype in (torch.bool, torch.float32, query.dtype)
        torch._check(fits, lambda: "the mask has another dtype than bool, float32 or the query's")
        mask = attn_mask.expand(scores.shape)
        scores = torch.where(mask, scores, -torch.inf) if mask.dtype == torch.bool else scores + mask
    return _saved(matmul(torch.ops.aten._safe_softmax(scores, -1), value))


def _saved(output: Any) -> Any:
    """The gradient kernels of attention read its output, which the formula above does not."""
    if isinstance(output, StandIn) and output.grad_fn is not None:
        memory, value = output.memory, output.memory.value

        def check(_: Any) -> None:
            if memory.value is not value:
                refuse("the output of attention is overwritten, although its gradient kernel reads it")

        output.grad_fn.register_prehook(check)
    return output


def repeated_heads(x: Any, count: Any) -> Any:
    """For grouped-query attention: each of the heads in dim -3, as often as it has query heads."""
    *batch, heads, rows, columns = x.shape
    torch._check(count % heads == 0, lambda: "the query heads are no multiple of the key heads")
    return (
        x.unsqueeze(-3)
        .expand(*batch, heads, count // heads, rows, columns)
        .reshape(*batch, count, rows, columns)
    )
