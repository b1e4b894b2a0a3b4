"""The kernels that only a GPU has, and the grouped matrix product."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeAlias, TypeVar

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import DType, Scalar, Shape, Tensor
from verispmd.semantics.formulas import attention as formulas
from verispmd.semantics.formulas.arrangement import swap_axes
from verispmd.semantics.formulas.normalization import affine, rms_normalize_grad
from verispmd.semantics.formulas.shapes import require_shape
from verispmd.semantics.op import Op
from verispmd.semantics.ops.aten.binding import Flags, Gradients, aten, masked, output_masks
from verispmd.semantics.ops.aten.checks import (
    last_axes,
    require_float,
    require_parameters,
    require_rank,
    require_same_floats,
)
from verispmd.semantics.recording import note
from verispmd.semantics.registry import register

F = TypeVar("F", bound=Callable[..., Any])
Outputs: TypeAlias = tuple[Tensor | None, ...]  # with None for the generator's state and other bookkeeping

_ALIGNMENT, _PADDING = 16, 32  # in bytes of a row, and in entries of the efficient kernel's log-sum-exp
_BY_EQUIVALENT = "this GPU kernel is defined by its formula, which was tested against a CPU equivalent alone"
_ITEM_SIZES = {"float32": 4, "bfloat16": 2, "float16": 2}
_SAMPLES: dict[str, Sequence[Any]] = {
    "dropout_p": [0.0],
    "return_debug_mask": [False],
    "grad_input_mask": output_masks(4)[:1],
    "output_mask": output_masks(2),
    "out_dtype": ["float32", "bfloat16"],
    "max_q": [1],
    "max_k": [1],
}


def on_gpu(name: str) -> Callable[[F], F]:
    """Its kernel is the real one on a GPU, and an equivalent elsewhere."""

    def kernel(*args: Any, **kwargs: Any) -> Any:
        from verispmd.semantics.kernels import accelerated

        return accelerated.run(name, args, kwargs)

    def define(definition: F) -> F:
        op = Op(f"aten.{name}.default", definition, kernel=kernel)
        register(replace(op, samples={p.name: _SAMPLES[p.name] for p in op.parameters if p.name in _SAMPLES}))
        return definition

    return define


def _weights(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    bias: Tensor | None,
    dropout_p: Scalar,
    causal: Any,
    scale: Scalar | None,
) -> Tensor:
    """`causal` is None, or how many keys past its own position a query sees."""
    note(_BY_EQUIVALENT)
    require_same_floats(query, key, value, bias)
    for x in (query, key, value):
        require_rank(x, 4)
    require_shape(key, (query.shape[0], *key.shape[1:3], query.shape[3]), "the key")
    require_shape(value, (*key.shape[:3], value.shape[3]), "the value")
    for length in (*query.shape[1:], *value.shape[1:]):
        v.require(length > 0, "only the batch may be empty")
    if dropout_p != 0:
        raise v.Unsupported("dropout is random")
    bias = None if bias is None else v.broadcast_to(bias, (*query.shape[:3], key.shape[2]))
    mask = None if causal is None else formulas.causal_mask(query, key, causal)
    return formulas.exp_scores(
        query, formulas.share_heads(key, query), formulas.default_scale(query, scale), bias, mask
    )


def _gradients(
    grad: Tensor,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    out: Tensor,
    weights: Tensor,
    lse: Tensor,
    scale: Scalar | None,
) -> Gradients:
    """Of the query, the key, the value and the bias."""
    for x in (grad, out):
        require_shape(x, (*query.shape[:3], value.shape[3]), "the output or its gradient")
    require_shape(lse, query.shape[:3], "logsumexp")
    keys, values = formulas.share_heads(key, query), formulas.share_heads(value, query)
    shares = weights / v.unsqueeze(v.exp(lse), -1)
    of_query, of_keys, of_values = formulas.attention_grads(
        grad, query, keys, values, out, shares, formulas.default_scale(query, scale)
    )
    of_bias = shares * (grad @ swap_axes(values) - v.sum(grad * out, -1, keepdim=True))
    found = (
        of_query,
        formulas.share_heads_grad(of_keys, key),
        formulas.share_heads_grad(of_values, value),
        of_bias,
    )
    return tuple(x.to(query.dtype) for x in found)


def _from_the_last(query: Tensor, key: Tensor, is_causal: bool) -> Any:
    """Flash attention lets the last query see the last key."""
    require_rank(query, 4)
    require_rank(key, 4)
    return key.shape[2] - query.shape[2] if is_causal else None


@on_gpu("_scaled_dot_product_flash_attention")
def flash_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    dropout_p: Scalar = 0.0,
    is_causal: bool = False,
    return_debug_mask: bool = False,
    *,
    scale: Scalar | None = None,
) -> Outputs:
    require_shape(value, key.shape, "the value")
    weights = _weights(query, key, value, None, dropout_p, _from_the_last(query, key, is_causal), scale)
    out, lse = formulas.attend(weights, formulas.share_heads(value, query))
    return out, lse.to("float32"), *[None] * 7


@on_gpu("_scaled_dot_product_flash_attention_backward")
def flash_attention_backward(
    grad_out: Tensor,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    out: Tensor,
    logsumexp: Tensor,
    cum_seq_q: Tensor | None,
    cum_seq_k: Tensor | None,
    max_q: int,
    max_k: int,
    dropout_p: Scalar,
    is_causal: bool,
    philox_seed: Tensor | None,
    philox_offset: Tensor | None,
    *,
    scale: Scalar | None = None,
) -> Gradients:
    require_shape(value, key.shape, "the value")
    weights = _weights(query, key, value, None, dropout_p, _from_the_last(query, key, is_causal), scale)
    return _gradients(grad_out, query, key, value, out, weights, logsumexp, scale)[:3]


@on_gpu("_scaled_dot_product_efficient_attention")
def efficient_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_bias: Tensor | None,
    compute_log_sumexp: bool,
    dropout_p: Scalar = 0.0,
    is_causal: bool = False,
    *,
    scale: Scalar | None = None,
) -> Outputs:
    """The padding of its log-sum-exp counts as 0."""
    weights = _weights(query, key, value, attn_bias, dropout_p, 0 if is_causal else None, scale)
    v.require(query.shape[1] == key.shape[1], "the query and the key differ in their heads")
    out, lse = formulas.attend(weights, value)
    length = query.shape[2]
    padding = v.full((*lse.shape[:2], (length + _PADDING - 1) // _PADDING * _PADDING - length), 0, "float32")
    return out, v.concat([lse.to("float32"), padding], 2) if compute_log_sumexp else None, None, None


@on_gpu("_scaled_dot_product_efficient_attention_backward")
def efficient_attention_backward(
    grad_out_: Tensor,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_bias: Tensor | None,
    out: Tensor,
    logsumexp: Tensor,
    philox_seed: Tensor | None,
    philox_offset: Tensor | None,
    dropout_p: Scalar,
    grad_input_mask: Flags,
    is_causal: bool = False,
    *,
    scale: Scalar | None = None,
) -> Gradients:
    weights = _weights(query, key, value, attn_bias, dropout_p, 0 if is_causal else None, scale)
    v.require(query.shape[1] == key.shape[1], "the query and the key differ in their heads")
    v.require(len(grad_input_mask) == 4, "grad_input_mask must have 4 flags")
    require_rank(logsumexp, 3)
    v.require(logsumexp.shape[2] >= query.shape[2], "logsumexp is too short")
    lse = v.tabulate((*logsumexp.shape[:2], query.shape[2]), logsumexp.at)
    *found, of_bias = _gradients(grad_out_, query, key, value, out, weights, lse, scale)
    if attn_bias is None or not grad_input_mask[3]:
        return *found, None
    require_shape(attn_bias, weights.shape, "a bias that has a gradient")
    return *found, of_bias


@on_gpu("_scaled_dot_product_cudnn_attention")
def cudnn_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_bias: Tensor | None,
    compute_log_sumexp: bool,
    dropout_p: Scalar = 0.0,
    is_causal: bool = False,
    return_debug_mask: bool = False,
    *,
    scale: Scalar | None = None,
) -> Outputs:
    weights = _weights(query, key, value, attn_bias, dropout_p, 0 if is_causal else None, scale)
    out, lse = formulas.attend(weights, formulas.share_heads(value, query))
    return out, v.unsqueeze(lse, -1).to("float32") if compute_log_sumexp else None, *[None] * 7


@on_gpu("_scaled_dot_product_cudnn_attention_backward")
def cudnn_attention_backward(
    grad_out: Tensor,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    out: Tensor,
    logsumexp: Tensor,
    philox_seed: Tensor | None,
    philox_offset: Tensor | None,
    attn_bias: Tensor | None,
    cum_seq_q: Tensor | None,
    cum_seq_k: Tensor | None,
    max_q: int,
    max_k: int,
    dropout_p: Scalar,
    is_causal: bool,
    *,
    scale: Scalar | None = None,
) -> Gradients:
    weights = _weights(query, key, value, attn_bias, dropout_p, 0 if is_causal else None, scale)
    require_shape(logsumexp, (*query.shape[:3], 1), "logsumexp")
    return _gradients(
        grad_out, query, key, value, out, weights, v.reshape(logsumexp, query.shape[:3]), scale
    )[:3]


@on_gpu("_scaled_mm")
def scaled_mm(
    self: Tensor,
    mat2: Tensor,
    scale_a: Tensor,
    scale_b: Tensor,
    bias: Tensor | None = None,
    scale_result: Tensor | None = None,
    out_dtype: DType | None = None,
    use_fast_accum: bool = False,
) -> Tensor:
    """With one scale for each tensor, or one for each row of the first and each column of the second."""
    note(_BY_EQUIVALENT)
    for x in (self, mat2):
        require_float(x)
        require_rank(x, 2)
    v.require("float" in (out_dtype or self.dtype), "the result must hold floats")
    for size in mat2.shape:
        v.require(size % _ALIGNMENT == 0, "the sizes of the second matrix must be multiples of 16")
    if scale_result is not None or "float8" in (out_dtype or self.dtype):
        raise v.Unsupported("a result in float8 has no semantics")
    if scale_a.numel == 1 and scale_b.numel == 1:
        scale_a, scale_b = v.reshape(scale_a, ()), v.reshape(scale_b, ())
    else:
        require_shape(scale_a, (self.shape[0], 1), "the scale of the rows")
        require_shape(scale_b, (1, mat2.shape[1]), "the scale of the columns")
    product = self.to("float32") @ mat2.to("float32") * scale_a * scale_b
    if bias is not None:
        require_shape(bias, mat2.shape[1:], "the bias")
    return (product if bias is None else product + bias).to(out_dtype or self.dtype)


@on_gpu("_fused_rms_norm_backward")
def rms_norm_backward(
    grad_out: Tensor,
    input: Tensor,
    normalized_shape: Shape,
    rstd: Tensor,
    weight: Tensor | None,
    output_mask: Flags,
) -> Gradients:
    note(_BY_EQUIVALENT)
    axes = last_axes(input, normalized_shape)
    require_parameters(input, input.shape, grad_out)
    require_parameters(input, (*input.shape[: axes.start], *[1] * len(axes)), rstd)
    require_parameters(input, normalized_shape, weight)
    v.require(weight is not None or not any(output_mask[1:]), "an absent parameter has no gradient")
    normalized = input * rstd
    return masked(
        output_mask,
        lambda: rms_normalize_grad(affine(grad_out, weight), normalized, rstd, axes).to(input.dtype),
        lambda: v.sum(grad_out * normalized, range(axes.start)).to(input.dtype),
    )


@aten("_grouped_mm")
def grouped_mm(
    self: Tensor,
    mat2: Tensor,
    offs: Tensor | None = None,
    bias: Tensor | None = None,
    out_dtype: DType | None = None,
) -> Tensor:
    """`offs` has the end of each group, along the dim that a matrix shares with the other's batch."""
    require_same_floats(self, mat2)
    v.require(
        bias is None and out_dtype in (None, self.dtype), "the kernel takes no bias, and keeps the dtype"
    )
    v.require(self.dtype in _ITEM_SIZES, f"the kernel takes no {self.dtype}")
    for x in (self, mat2):
        require_rank(x, 2, 3)
        v.require(x.shape[-1] > 0, "a matrix has no columns")
        v.require(
            x.shape[-1] * _ITEM_SIZES[x.dtype] % _ALIGNMENT == 0, "a row must take a multiple of 16 bytes"
        )
    v.require(self.shape[-1] == mat2.shape[-2], "the matrices do not fit")
    v.require((offs is None) == (self.ndim == mat2.ndim == 3), "offs is given just if a matrix has two dims")
    if offs is None:
        v.require(self.shape[0] == mat2.shape[0], "the batches differ")
        return self @ mat2
    require_rank(offs, 1)
    v.require(offs.dtype == "int32", "offs must be int32")
    for x in (x for x in (self, mat2) if x.ndim == 3):
        v.require(x.shape[0] == offs.shape[0], "there must be one offset for each matrix")
    length = mat2.shape[1] if self.ndim == 3 else self.shape[mat2.ndim == 2]
    starts = v.tabulate(offs.shape, lambda g: v.where(g == 0, 0, offs.at(v.maximum(g - 1, 0))))
    if mat2.ndim != self.ndim:  # the kernel leaves what lies past the last group unset
        v.require(offs.shape[0] > 0, "there is no group")
        v.require(offs.at(offs.shape[0] - 1) == length, "the groups do not cover the dim")
    v.require((starts <= offs) & (offs <= length), "the offsets do not rise within the dim")
    member = v.tabulate((offs.shape[0], length), lambda g, i: (starts.at(g) <= i) & (i < offs.at(g))).to(
        self.dtype
    )
    if self.ndim == mat2.ndim:
        return (v.unsqueeze(member, 1) * self) @ mat2
    return v.sum(v.unsqueeze(member, 1 if self.ndim == 3 else 2) * (self @ mat2), 0)
