"""Matrix products and the layers made of them, forward and backward."""

from typing import Any

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Tensor
from verispmd.semantics.formulas.arrangement import swap_axes
from verispmd.semantics.formulas.shapes import require_shape, sum_to
from verispmd.semantics.kernels.equivalents import builtin, check, functional, gradient_of
from verispmd.semantics.ops.declare import typed_op
from verispmd.semantics.ops.library.softmax import softmax_grad


def transposed(x: Tensor, wanted: bool = True) -> Tensor:
    """With its last two dims swapped. A vector stays as it is."""
    return swap_axes(x) if wanted and x.ndim > 1 else x


def torch_matmul(x: Any, y: Any, trans_x: bool, trans_y: bool) -> Any:
    return (x.mT if trans_x and x.ndim > 1 else x) @ (y.mT if trans_y and y.ndim > 1 else y)


@builtin("matmul", kernel=torch_matmul)
def matmul(x: Tensor, y: Tensor, trans_x: bool = False, trans_y: bool = False) -> Tensor:
    v.require(x.dtype == y.dtype and x.kind != "bool", "matmul needs numbers of one dtype")
    return transposed(x, trans_x) @ transposed(y, trans_y)


@typed_op("matmul_grad", kernel=gradient_of(torch_matmul, 2))
def matmul_grad(
    x: Tensor, y: Tensor, out_grad: Tensor, trans_x: bool = False, trans_y: bool = False
) -> tuple[Tensor, Tensor]:
    require_shape(out_grad, matmul(x, y, trans_x, trans_y).shape, "out_grad")
    a, b, g = transposed(x, trans_x), transposed(y, trans_y), out_grad
    if y.ndim == 1:
        b, g = v.unsqueeze(b, 1), v.unsqueeze(g, -1)
    if x.ndim == 1:
        a, g = v.unsqueeze(a, 0), v.unsqueeze(g, -2)
    a_grad, b_grad = sum_to(g @ transposed(b), a.shape), sum_to(transposed(a) @ g, b.shape)
    return (
        v.select(a_grad, 0, 0) if x.ndim == 1 else transposed(a_grad, trans_x),
        v.select(b_grad, 1, 0) if y.ndim == 1 else transposed(b_grad, trans_y),
    )


def _torch_linear(x: Any, weight: Any, bias: Any) -> Any:
    check(bias is None or bias.shape == weight.shape[1:], "bias has the wrong shape")
    return functional.linear(x, weight.mT, bias)


@typed_op("linear", kernel=_torch_linear)
def linear(x: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """`weight` is [in, out], and `bias` [out]."""
    v.require(weight.ndim == 2, "weight must have rank 2")
    if bias is None:
        return matmul(x, weight)
    require_shape(bias, weight.shape[1:], "bias")
    return matmul(x, weight) + bias


@typed_op("linear_grad", kernel=gradient_of(_torch_linear, 3))
def linear_grad(
    x: Tensor, weight: Tensor, bias: Tensor | None, out_grad: Tensor
) -> tuple[Tensor, Tensor, Tensor | None]:
    require_shape(out_grad, linear(x, weight, bias).shape, "out_grad")
    return *matmul_grad(x, weight, out_grad), None if bias is None else v.sum(out_grad, range(x.ndim - 1))


def _torch_attention(query: Any, key: Any, value: Any, causal: bool) -> Any:
    check(min(query.ndim, key.ndim) >= 2, "query and key need two dims")
    check(query.shape[:-2] == key.shape[:-2] and key.shape[:-1] == value.shape[:-1], "the shapes differ")
    scores = query @ key.mT / query.shape[-1] ** 0.5
    if causal:
        scores = scores + scores.new_full(scores.shape[-2:], float("-inf")).triu(1)
    return scores.softmax(-1) @ value


def _attention_weights(query: Tensor, key: Tensor, value: Tensor, causal: bool) -> Tensor:
    v.require(query.ndim == key.ndim == value.ndim >= 2, "query, key and value need one rank of 2 or more")
    require_shape(key, (*query.shape[:-2], key.shape[-2], query.shape[-1]), "key")
    require_shape(value, (*key.shape[:-1], value.shape[-1]), "value")
    weights = v.exp(matmul(query, key, trans_y=True) / v.sqrt(v.size(query, -1)))
    if causal:
        weights = v.where(v.iota(weights.shape, -1) <= v.iota(weights.shape, -2), weights, 0)
    return weights / v.sum(weights, -1, keepdim=True)


@typed_op("attention", kernel=_torch_attention)
def attention(query: Tensor, key: Tensor, value: Tensor, causal: bool = False) -> Tensor:
    """[..., L, E], [..., S, E] and [..., S, F] give [..., L, F]."""
    return matmul(_attention_weights(query, key, value, causal), value)


@typed_op("attention_grad", kernel=gradient_of(_torch_attention, 3))
def attention_grad(
    query: Tensor, key: Tensor, value: Tensor, out_grad: Tensor, causal: bool = False
) -> tuple[Tensor, Tensor, Tensor]:
    weights = _attention_weights(query, key, value, causal)
    require_shape(out_grad, matmul(weights, value).shape, "out_grad")
    scores_grad = softmax_grad(weights, out_grad @ transposed(value)) / v.sqrt(v.size(query, -1))
    return scores_grad @ key, transposed(scores_grad) @ query, transposed(weights) @ out_grad
