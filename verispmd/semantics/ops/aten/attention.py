"""Scaled dot-product attention, and the fused CPU kernel behind it."""

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Scalar, Tensor
from verispmd.semantics.formulas import attention as formulas
from verispmd.semantics.formulas.arrangement import swap_axes
from verispmd.semantics.formulas.shapes import require_shape
from verispmd.semantics.ops.aten.binding import aten
from verispmd.semantics.ops.aten.checks import require_float, require_rank, require_same_floats

_NO_DROPOUT = {"dropout_p": [0.0]}


def _weights(
    query: Tensor, key: Tensor, mask: Tensor | None, is_causal: bool, scale: Scalar | None
) -> Tensor:
    if mask is not None:
        v.require(mask.dtype in ("bool", "float32", query.dtype), "the mask has the wrong dtype")
        mask = v.broadcast_to(mask, (query @ swap_axes(key)).shape)
    causal = formulas.causal_mask(query, key) if is_causal else None
    return formulas.exp_scores(query, key, formulas.default_scale(query, scale), mask, causal)


@aten("scaled_dot_product_attention", samples=_NO_DROPOUT)
def attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_mask: Tensor | None = None,
    dropout_p: Scalar = 0.0,
    is_causal: bool = False,
    *,
    scale: Scalar | None = None,
    enable_gqa: bool = False,
) -> Tensor:
    require_same_floats(query, key, value)
    v.require(min(query.ndim, key.ndim, value.ndim) >= 2 + enable_gqa, "a tensor has too few dims")
    if dropout_p != 0:
        raise v.Unsupported("dropout is random")
    v.require(not is_causal or attn_mask is None, "a mask cannot be given beside is_causal")
    if enable_gqa:
        key, value = formulas.share_heads(key, query), formulas.share_heads(value, query)
    weights = _weights(query, key, attn_mask, is_causal, scale)
    total = v.sum(weights, -1, keepdim=True)
    shares = weights / total
    if attn_mask is not None and (attn_mask.kind == "bool" or attn_mask.term.mentions_infinity):
        shares = v.where(total == 0, 0, shares)  # a query that sees nothing gives 0
    result, unbroadcast = shares @ value, (*query.shape[:-1], value.shape[-1])
    if result.shape != unbroadcast and (query.shape[-2] == 0 or value.numel == 0):
        return v.full(unbroadcast, 0, query.dtype)  # the kernel's shortcut forgets to broadcast
    return result


def _require_fused(query: Tensor, key: Tensor, value: Tensor, mask: Tensor | None, dropout_p: Scalar) -> None:
    require_same_floats(query, key, value, mask)
    require_rank(query, 4)
    require_rank(key, 4)
    v.require(dropout_p == 0, "the kernel has no dropout")
    require_shape(key, (query.shape[0], *key.shape[1:3], query.shape[3]), "the key")
    require_shape(value, key.shape, "the value")
    if mask is not None:
        require_rank(mask, 2, 4)
    for length in (*query.shape[1:], *key.shape[1:]):
        v.require(length > 0, "only the batch may be empty")


@aten("_scaled_dot_product_flash_attention_for_cpu", samples=_NO_DROPOUT)
def fused_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    dropout_p: Scalar = 0.0,
    is_causal: bool = False,
    *,
    attn_mask: Tensor | None = None,
    scale: Scalar | None = None,
) -> tuple[Tensor, Tensor]:
    _require_fused(query, key, value, attn_mask, dropout_p)
    key, value = formulas.share_heads(key, query), formulas.share_heads(value, query)
    return formulas.attend(_weights(query, key, attn_mask, is_causal, scale), value)


@aten("_scaled_dot_product_flash_attention_for_cpu_backward", samples=_NO_DROPOUT)
def fused_attention_backward(
    grad_out: Tensor,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    out: Tensor,
    logsumexp: Tensor,
    dropout_p: Scalar,
    is_causal: bool,
    *,
    attn_mask: Tensor | None = None,
    scale: Scalar | None = None,
) -> tuple[Tensor, Tensor, Tensor]:
    _require_fused(query, key, value, attn_mask, dropout_p)
    require_same_floats(grad_out, query, out)
    require_float(logsumexp)
    require_shape(grad_out, query.shape, "the gradient")
    require_shape(out, query.shape, "the output")
    require_shape(logsumexp, query.shape[:-1], "logsumexp")
    keys, values = formulas.share_heads(key, query), formulas.share_heads(value, query)
    probabilities = _weights(query, keys, attn_mask, is_causal, scale) / v.unsqueeze(v.exp(logsumexp), -1)
    query_grad, key_grad, value_grad = formulas.attention_grads(
        grad_out, query, keys, values, out, probabilities, formulas.default_scale(query, scale)
    )
    return query_grad, formulas.share_heads_grad(key_grad, key), formulas.share_heads_grad(value_grad, value)
