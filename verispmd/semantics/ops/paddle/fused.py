"""The fused ops that only a GPU has. `v` is the name of a tensor here, as in Paddle."""

import functools
import math
from collections.abc import Callable
from typing import Any, Literal, TypeVar

from verispmd.semantics import dsl
from verispmd.semantics.dsl import Index, Scalar, Tensor
from verispmd.semantics.formulas import activations, attention
from verispmd.semantics.formulas.arrangement import swap_axes
from verispmd.semantics.formulas.normalization import rms_normalize, rms_normalize_grad
from verispmd.semantics.formulas.shapes import replaced, require_shape
from verispmd.semantics.kernels import paddle_equivalents as equivalents
from verispmd.semantics.kernels.equivalents import Kernel
from verispmd.semantics.ops.declare import paddle_op

F = TypeVar("F", bound=Callable[..., Any])
Outputs = tuple[Tensor | None, ...]  # with None for the generator's state and other bookkeeping
Pair = tuple[Tensor, Tensor]

_NO_DROPOUT = {"dropout": (0.0,)}
_BASE = {"rotary_emb_base": (10000.0,)}
_EPSILON = {"epsilon": (1e-5,)}
_ALIGNED_COLUMNS = {"none": 1, "gelu": 8, "relu": 128}


def on_gpu(*names: str, kernel: Kernel, **options: Any) -> Callable[[F], F]:
    """Every verdict on the op says that its real kernel was never run."""

    def define(definition: F) -> F:
        @functools.wraps(definition)
        def noted(**arguments: Any) -> Any:
            dsl.note("this op's formula was compared with a CPU equivalent, and not with the GPU kernel")
            return definition(**arguments)

        paddle_op(*names, kernel=kernel, **options)(noted)
        return definition

    return define


def _widened(x: Tensor) -> Tensor:
    """Statistics and accumulators have at least single precision."""
    return x if x.dtype == "float64" else x.to("float32")


def _is_empty(x: Tensor) -> bool:
    """The kernels of attention and RoPE then return before they check anything."""
    return any(size == 0 for size in x.shape)


def _zeros_like(x: Tensor) -> Tensor:
    return dsl.full(x.shape, 0, x.dtype)


def _heads_first(x: Tensor) -> Tensor:
    """Paddle has the positions before the heads, and the formulas have them after."""
    dsl.require(x.ndim == 4, "the tensors of attention must have rank 4")
    return swap_axes(x, 1, 2)


def _weights(q: Tensor, k: Tensor, v: Tensor, mask: Tensor | None, dropout: Scalar, causal: bool) -> Tensor:
    """With their heads first. The last query sees the last key."""
    require_shape(k, (q.shape[0], *k.shape[1:3], q.shape[3]), "k")
    require_shape(v, (*k.shape[:3], v.shape[3]), "v")
    if v.shape[3] != q.shape[3]:
        raise dsl.Unsupported("values with their own number of features are not modelled")
    if dropout != 0:
        raise dsl.Unsupported("dropout is random")
    if mask is not None:
        if causal:
            raise dsl.Unsupported("a mask beside causal is not modelled")
        dsl.require(mask.ndim == 4, "attn_mask must have rank 4")
        require_shape(mask, (q.shape[0], *mask.shape[1:3], k.shape[2]), "attn_mask")
        mask = dsl.broadcast_to(mask, (*q.shape[:3], k.shape[2]))
    seen = attention.causal_mask(q, k, k.shape[2] - q.shape[2]) if causal else None
    return attention.exp_scores(q, attention.share_heads(k, q), attention.default_scale(q, None), mask, seen)


@on_gpu(
    "flash_attn", "flash_attention", kernel=equivalents.flash_attn, samples=_NO_DROPOUT | {"rng_name": [""]}
)
def flash_attn(
    q: Tensor,
    k: Tensor,
    v: Tensor,
    fixed_seed_offset: Index | None = None,
    attn_mask: Tensor | None = None,
    dropout: Scalar = 0.0,
    causal: bool = False,
    return_softmax: bool = False,
    is_test: bool = False,
    rng_name: str = "",
) -> Outputs:
    """On (batch, positions, heads, features). Output 2 is the log-sum-exp, as (batch, heads, positions)."""
    q, k, v = map(_heads_first, (q, k, v))
    if any(map(_is_empty, (q, k, v))):
        out, lse = dsl.full((*q.shape[:3], v.shape[3]), 0, q.dtype), dsl.full(q.shape[:3], 0, q.dtype)
        return _heads_first(out), None, _widened(lse), None
    weights = _weights(q, k, v, attn_mask, 0 if is_test else dropout, causal)
    dsl.require(not return_softmax, "return_softmax needs dropout")
    out, lse = attention.attend(weights, attention.share_heads(v, q))
    return _heads_first(out), None, _widened(lse), None


@on_gpu("flash_attn_grad", kernel=equivalents.flash_attn_grad, samples=_NO_DROPOUT)
def flash_attn_grad(
    q: Tensor,
    k: Tensor,
    v: Tensor,
    out: Tensor,
    softmax_lse: Tensor,
    seed_offset: Index | None,
    attn_mask: Tensor | None,
    out_grad: Tensor,
    dropout: Scalar = 0.0,
    causal: bool = False,
) -> Outputs:
    q, k, v, out, out_grad = map(_heads_first, (q, k, v, out, out_grad))
    if any(map(_is_empty, (q, k, v))):
        return tuple(_heads_first(_zeros_like(x)) for x in (q, k, v))
    weights = _weights(q, k, v, attn_mask, dropout, causal)
    require_shape(out, q.shape, "out")
    require_shape(out_grad, q.shape, "out_grad")
    require_shape(softmax_lse, q.shape[:3], "softmax_lse")
    shares = weights / dsl.unsqueeze(dsl.exp(softmax_lse), -1)
    keys, values = attention.share_heads(k, q), attention.share_heads(v, q)
    scale = attention.default_scale(q, None)
    of_q, of_keys, of_values = attention.attention_grads(out_grad, q, keys, values, out, shares, scale)
    grads = of_q, attention.share_heads_grad(of_keys, k), attention.share_heads_grad(of_values, v)
    return tuple(_heads_first(grad).to(q.dtype) for grad in grads)


def _turns(q: Tensor, sin: Tensor | None, cos: Tensor | None, ids: Tensor | None, base: Scalar) -> Pair:
    """The sine and cosine at each (batch, position, feature). Tables may leave out the last features."""
    positions = dsl.iota(q.shape[:2], 1) if ids is None else ids
    require_shape(positions, q.shape[:2], "position_ids")
    if sin is None or cos is None:
        exponents = dsl.tabulate(q.shape[3:], lambda i: i // 2 * 2 / q.shape[3])
        angles = dsl.unsqueeze(positions, -1) / dsl.power(base, exponents)
        return dsl.sin(angles), dsl.cos(angles)
    require_shape(cos, sin.shape, "cos")
    dsl.require(sin.ndim in (2, 4), "sin and cos must have rank 2 or 4")
    if sin.ndim == 4:
        require_shape(sin, (1, sin.shape[1], 1, sin.shape[3]), "sin")
        sin, cos = (dsl.select(dsl.select(table, 2, 0), 0, 0) for table in (sin, cos))
    dsl.require((sin.shape[1] % 2 == 0) & (sin.shape[1] <= q.shape[3]), "the tables have the wrong width")
    return dsl.take(sin, 0, positions), dsl.take(cos, 0, positions)


def _rotated(x: Tensor, sin: Tensor, cos: Tensor, neighbours: bool, adjoint: bool) -> Tensor:
    """A feature turns with its neighbour, or else with its like in the other half."""
    width = sin.shape[2]

    def entry(batch: Tensor, position: Tensor, head: Tensor, i: Tensor) -> Tensor:
        leads = i % 2 == 0 if neighbours else i < width // 2
        distance = 1 if neighbours else width // 2
        partner = dsl.where(leads, i + distance, i - distance)
        own, other = x.at(batch, position, head, i), x.at(batch, position, head, partner)
        across = -sin.at(batch, position, partner) if adjoint else sin.at(batch, position, i)
        return own * cos.at(batch, position, i) + dsl.where(leads, -other, other) * across

    turned = dsl.tabulate(replaced(x.shape, 3, width), entry).to(x.dtype)
    if width == x.shape[3]:
        return turned
    return dsl.concat([turned, dsl.narrow(x, 3, width, x.shape[3] - width)], 3)


def _rope(
    q: Tensor,
    k: Tensor | None,
    v: Tensor | None,
    turns: Callable[[Tensor], Pair],
    neighbours: bool,
    time_major: bool,
    adjoint: bool,
) -> Outputs:
    def batch_first(x: Tensor) -> Tensor:
        return swap_axes(x, 0, 1) if time_major else x

    given = [x for x in (q, k, v) if x is not None]
    dsl.require(all(x.ndim == 4 for x in given), "q, k and v must have rank 4")
    if _is_empty(q):
        if not all(map(_is_empty, given)):
            raise dsl.Unsupported("if q is empty, the kernel leaves its other outputs unwritten")
        return q, k, v
    for x in given:
        require_shape(x, replaced(q.shape, 2, x.shape[2]), "k or v")
    dsl.require(q.shape[3] % 2 == 0, "the number of features must be even")
    if v is not None and k is not None and k.shape[2] != v.shape[2]:
        raise dsl.Unsupported("it is modelled for a k and a v with the same number of heads")
    if v is not None and v.shape[2] != q.shape[2] and (v.shape[2] == 0 or q.shape[2] % v.shape[2] != 0):
        raise dsl.Unsupported("it is modelled for a v whose heads divide those of q")
    sin, cos = turns(batch_first(q))
    return tuple(
        None if x is None else batch_first(_rotated(batch_first(x), sin, cos, neighbours, adjoint))
        for x in (q, k, v)
    )


@on_gpu("fused_rotary_position_embedding", kernel=equivalents.rope, samples=_BASE)
def fused_rotary_position_embedding(
    q: Tensor,
    k: Tensor | None = None,
    v: Tensor | None = None,
    sin: Tensor | None = None,
    cos: Tensor | None = None,
    position_ids: Index | None = None,
    use_neox_rotary_style: bool = True,
    time_major: bool = False,
    rotary_emb_base: Scalar = 10000.0,
) -> Outputs:
    """Unlike other libraries, Paddle calls it the NeoX style when neighbours turn together."""
    turns = functools.partial(_turns, sin=sin, cos=cos, ids=position_ids, base=rotary_emb_base)
    return _rope(q, k, v, turns, use_neox_rotary_style, time_major, adjoint=False)


@on_gpu("fused_rotary_position_embedding_grad", kernel=equivalents.rope_grad, samples=_BASE)
def fused_rotary_position_embedding_grad(
    sin: Tensor | None,
    cos: Tensor | None,
    position_ids: Index | None,
    out_q_grad: Tensor,
    out_k_grad: Tensor | None = None,
    out_v_grad: Tensor | None = None,
    use_neox_rotary_style: bool = True,
    time_major: bool = False,
    rotary_emb_base: Scalar = 10000.0,
) -> Outputs:
    turns = functools.partial(_turns, sin=sin, cos=cos, ids=position_ids, base=rotary_emb_base)
    return _rope(out_q_grad, out_k_grad, out_v_grad, turns, use_neox_rotary_style, time_major, adjoint=True)


@on_gpu("fused_rms_norm", kernel=equivalents.rms_norm, samples=_EPSILON)
def fused_rms_norm(x: Tensor, scale: Tensor, epsilon: Scalar = 1e-5) -> Pair:
    """The output and each row's inverse root mean square. It is the rule's op, not the one in `incubate`."""
    dsl.require(x.ndim > 0, "x needs a dim")
    require_shape(scale, x.shape[-1:], "scale")
    unit, invvar = rms_normalize(x, [-1], epsilon)
    return unit * scale, _widened(dsl.select(invvar, -1, 0))


@on_gpu("fused_rms_norm_grad", kernel=equivalents.rms_norm_grad, samples=_EPSILON)
def fused_rms_norm_grad(
    x: Tensor, scale: Tensor, invvar: Tensor, out_grad: Tensor, epsilon: Scalar = 1e-5
) -> Pair:
    require_shape(invvar, fused_rms_norm(x, scale, epsilon)[1].shape, "invvar")
    require_shape(out_grad, x.shape, "out_grad")
    rstd = dsl.unsqueeze(invvar, -1).to(x.dtype)
    unit = x * rstd
    return rms_normalize_grad(out_grad * scale, unit, rstd, [-1]), dsl.sum(out_grad * unit, range(x.ndim - 1))


@on_gpu("fused_gemm_epilogue", kernel=equivalents.gemm_epilogue)
def fused_gemm_epilogue(
    x: Tensor,
    y: Tensor,
    bias: Tensor,
    trans_x: bool = False,
    trans_y: bool = False,
    activation: Literal["none", "gelu", "relu"] = "none",
) -> Outputs:
    """With gelu it also gives the activation's input. The bits that relu keeps count as bookkeeping."""
    dsl.require(x.ndim >= 2 and y.ndim == 2, "x needs two dims or more, and y two")
    if trans_x and x.ndim > 2:
        raise dsl.Unsupported("transposing an x with a batch is not modelled")
    product = (swap_axes(x) if trans_x else x) @ (swap_axes(y) if trans_y else y)
    require_shape(bias, product.shape[-1:], "bias")
    alignment = _ALIGNED_COLUMNS[activation]
    dsl.require(
        bias.shape[0] % alignment == 0, f"with {activation}, the columns must be a multiple of {alignment}"
    )
    linear = product + bias
    if activation == "gelu":
        return activations.gelu(linear, approximate=True), linear
    return activations.relu(linear) if activation == "relu" else linear, None


@on_gpu("fused_linear_param_grad_add", kernel=equivalents.linear_param_grad_add)
def fused_linear_param_grad_add(
    x: Tensor,
    dout: Tensor,
    dweight: Tensor | None = None,
    dbias: Tensor | None = None,
    multi_precision: bool = True,
    has_bias: bool = True,
) -> Outputs:
    """The gradients of a linear layer's weight and bias, added to earlier ones."""
    dsl.require(x.ndim >= 2 and dout.ndim >= 2, "x and dout need two dims or more")
    rows = x.shape[:-1]
    if x.ndim != dout.ndim or any(a != b for a, b in zip(rows, dout.shape, strict=False)):
        dsl.require(math.prod(rows) == math.prod(dout.shape[:-1]), "x and dout differ in their rows")
        dout = dsl.reshape(dout, (*rows, dout.shape[-1]))

    def added(new: Tensor, old: Tensor | None) -> Tensor:
        new = _widened(new) if multi_precision else new
        if old is None:
            return new
        require_shape(old, new.shape, "an earlier gradient")
        return new + old

    of_weight = dsl.sum(dsl.unsqueeze(x, -1) * dsl.unsqueeze(dout, -2), range(len(rows)))
    return added(of_weight, dweight), added(dsl.sum(dout, range(len(rows))), dbias) if has_bias else None


@on_gpu("moe_combine", "moe_combine_auto", kernel=equivalents.moe_combine)
def moe_combine(x: Tensor, combine_weights: Tensor, scatter_index: Index) -> Tensor:
    """For each token, the weighted sum of the rows that its experts gave."""
    dsl.require(x.ndim == combine_weights.ndim == 2, "x and combine_weights must have rank 2")
    require_shape(scatter_index, combine_weights.shape, "scatter_index")
    return dsl.sum(dsl.take(x, 0, scatter_index) * dsl.unsqueeze(combine_weights, -1), 1)
