"""Scaled dot-product attention on tensors of shape (..., heads, positions, features)."""

from __future__ import annotations

from verispmd.semantics import dsl as v
from verispmd.semantics.formulas.arrangement import remap_grad, repeat_each, swap_axes
from verispmd.semantics.tensor import Operand, Tensor


def default_scale(query: Tensor, scale: Operand | None) -> Operand:
    return 1 / v.sqrt(v.size(query, -1)) if scale is None else scale


def share_heads(x: Tensor, query: Tensor) -> Tensor:
    """Keys or values with each head repeated for its group of query heads."""
    heads, groups = query.shape[-3], x.shape[-3]
    if heads == groups:
        return x
    if groups == 0:
        raise v.Rejected("there are no heads to share")
    v.require(heads % groups == 0, "the key's heads must divide the query's")
    return repeat_each(x, heads // groups, -3)


def share_heads_grad(grad: Tensor, x: Tensor) -> Tensor:
    heads, groups = grad.shape[-3], x.shape[-3]
    return grad if heads == groups else remap_grad(grad, x.ndim - 3, groups, lambda i: i // (heads // groups))


def causal_mask(query: Tensor, key: Tensor, offset: Operand = 0) -> Tensor:
    """Query i sees the keys up to i + offset."""
    return v.tabulate((query.shape[-2], key.shape[-2]), lambda i, j: j <= i + offset)


def exp_scores(query: Tensor, key: Tensor, scale: Operand, *masks: Tensor | None) -> Tensor:
    """Attention weights before they are normalised. A bool mask says what is seen; any other is added."""
    scores = (query * scale) @ swap_axes(key)
    for mask in masks:
        if mask is not None and mask.kind != "bool":
            scores = scores + mask
    weights = v.exp(scores)
    for mask in masks:
        if mask is not None and mask.kind == "bool":
            weights = v.where(mask, weights, 0)
    return weights


def attend(weights: Tensor, value: Tensor) -> tuple[Tensor, Tensor]:
    """The output and the log of each query's total weight, from `exp_scores`."""
    return weights / v.sum(weights, -1, keepdim=True) @ value, v.log(v.sum(weights, -1))


def attention_grads(
    grad: Tensor,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    out: Tensor,
    probabilities: Tensor,
    scale: Operand,
) -> tuple[Tensor, Tensor, Tensor]:
    """The gradients of the query, key and value."""
    scores_grad = probabilities * (grad @ swap_axes(value) - v.sum(grad * out, -1, keepdim=True)) * scale
    return scores_grad @ key, swap_axes(scores_grad) @ query, swap_axes(probabilities) @ grad
