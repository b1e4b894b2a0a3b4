"""Layers with weights, and gradients of layers whose forward ops stand with their families."""

from typing import Literal

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Index, Ints, Scalar, Tensor
from verispmd.semantics.formulas import activations
from verispmd.semantics.formulas.arrangement import flatten, move_axes
from verispmd.semantics.formulas.contraction import einsum
from verispmd.semantics.formulas.shapes import require_shape, sum_to, without
from verispmd.semantics.ops.declare import paddle_op
from verispmd.semantics.ops.paddle import products
from verispmd.semantics.ops.paddle.activations import prelu
from verispmd.semantics.ops.paddle.convolution import Convolution, Format2d, Padding, _samples

_LONGEST_WAVE = 10000
_FIRST_CHILD = 3


@paddle_op("prelu_grad")
def prelu_grad(
    x: Tensor,
    alpha: Tensor,
    out_grad: Tensor,
    data_format: Format2d = "NCHW",
    mode: Literal["all", "channel", "element"] = "all",
) -> tuple[Tensor, Tensor]:
    require_shape(out_grad, x.shape, "out_grad")
    slope = -prelu(v.full(x.shape, -1, x.dtype), alpha, data_format, mode)
    channels = 1 if data_format == "NCHW" else x.ndim - 1
    shared = {"all": range(x.ndim), "channel": without(range(x.ndim), channels), "element": [0]}[mode]
    alpha_grad = v.sum(v.where(x > 0, 0, x * out_grad), shared)
    return v.where(x > 0, out_grad, slope * out_grad), v.reshape(alpha_grad, alpha.shape)


@paddle_op("linear_v2_grad")
def linear_v2_grad(
    input: Tensor, weight: Tensor, bias: Tensor, out_grad: Tensor, transpose_weight: bool = False
) -> tuple[Tensor, Tensor, Tensor]:
    require_shape(out_grad, products.linear_v2(input, weight, bias, transpose_weight).shape, "out_grad")
    input_grad, weight_grad = products.matmul_grad(input, weight, out_grad, False, transpose_weight)
    return input_grad, weight_grad, sum_to(out_grad, bias.shape)


def _require_bilinear(x: Tensor, y: Tensor, weight: Tensor) -> None:
    v.require(x.ndim == 2 and weight.ndim == 3, "x must have rank 2, and weight rank 3")
    require_shape(x, (x.shape[0], weight.shape[1]), "x")
    require_shape(y, (x.shape[0], weight.shape[2]), "y")


@paddle_op("bilinear")
def bilinear(x: Tensor, y: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    _require_bilinear(x, y, weight)
    if x.shape[1] == 0:
        raise v.Unsupported("if x has no columns, the kernel reads memory that it never wrote")
    out = einsum("bi,oij,bj->bo", [x, weight, y])
    if bias is None:
        return out
    require_shape(bias, (1, weight.shape[0]), "bias")
    return out + bias


@paddle_op("bilinear_grad")
def bilinear_grad(
    x: Tensor, y: Tensor, weight: Tensor, out_grad: Tensor
) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    _require_bilinear(x, y, weight)
    require_shape(out_grad, (x.shape[0], weight.shape[0]), "out_grad")
    return (
        einsum("bo,oij,bj->bi", [out_grad, weight, y]),
        einsum("bo,oij,bi->bj", [out_grad, weight, x]),
        einsum("bo,bi,bj->oij", [out_grad, x, y]),
        v.sum(out_grad, 0, keepdim=True),
    )


def _declare_transposed(name: str, dims: int) -> None:
    """The data format says only whether the channels come first or last, whatever the rank."""
    ones, zeros = (1,) * dims, (0,) * dims

    @paddle_op(name, samples=_samples(dims) | {"output_padding": [()], "output_size": [()]})
    def transposed(
        x: Tensor,
        filter: Tensor,
        strides: Ints = ones,
        paddings: Ints = zeros,
        output_padding: Ints = (),
        output_size: Ints = (),
        padding_algorithm: Padding = "EXPLICIT",
        groups: int = 1,
        dilations: Ints = ones,
        data_format: Format2d = "NCHW",
    ) -> Tensor:
        convolution = Convolution(dims, strides, paddings, padding_algorithm, dilations, groups, data_format)
        image = convolution.channels_first(x)
        along = zip(convolution.slidings(image, filter), image.shape[2:], filter.shape[2:], strict=True)
        if any(steps == 0 or sliding.covered(steps, size) <= 0 for sliding, steps, size in along):
            raise v.Unsupported("an empty input or output is not modelled")
        return convolution.transposed(x, filter, output_padding, output_size)


_declare_transposed("conv3d_transpose", 3)
_declare_transposed("depthwise_conv2d_transpose", 2)


def _spectral_norm(weight: Tensor, left: Tensor, right: Tensor, dim: int, rounds: int, eps: Scalar) -> Tensor:
    v.require(
        2 <= weight.ndim <= 5 and rounds >= 0, "weight needs a rank from 2 to 5, and power_iters starts at 0"
    )
    if weight.numel == 0:
        raise v.Unsupported("the kernel crashes on some empty weights")
    matrix = flatten(move_axes(weight, [dim], [0]), 1)
    require_shape(left, matrix.shape[:1], "u")
    require_shape(right, matrix.shape[1:], "v")

    def unit(vector: Tensor) -> Tensor:
        return vector / (v.sqrt(v.sum(vector * vector)) + eps)

    for _ in range(rounds):
        right = unit(left @ matrix)
        left = unit(matrix @ right)
    return weight / (left @ (matrix @ right))


@paddle_op("spectral_norm", samples={"power_iters": (1, 0), "eps": (1e-12,)})
def spectral_norm(
    weight: Tensor, u: Tensor, v: Tensor, dim: Literal[0, 1] = 0, power_iters: int = 1, eps: Scalar = 1e-12
) -> Tensor:
    """The weight over its largest singular value, as power iteration from `u` and `v` estimates it."""
    return _spectral_norm(weight, u, v, dim, power_iters, eps)


@paddle_op("fused_softmax_mask")
def fused_softmax_mask(x: Tensor, mask: Tensor) -> Tensor:
    v.require(x.ndim == 4, "x must have rank 4")
    require_shape(mask, (x.shape[0], 1, *x.shape[2:]), "mask")
    return activations.softmax(x + mask, -1)


@paddle_op("fused_softmax_mask_grad")
def fused_softmax_mask_grad(out: Tensor, out_grad: Tensor) -> Tensor:
    v.require(out.ndim == 4, "out must have rank 4")
    require_shape(out_grad, out.shape, "out_grad")
    return activations.softmax_grad(out_grad, out, -1)


@paddle_op("add_position_encoding")
def add_position_encoding(x: Tensor, alpha: Scalar = 1.0, beta: Scalar = 1.0) -> Tensor:
    """Sines of the position go to the first half of the features, and cosines to the second."""
    v.require(x.ndim == 3, "x must have rank 3")
    v.require(x.shape[2] % 2 == 0, "the number of features must be even")
    half = x.shape[2] // 2

    def encoding(position: Tensor, k: Tensor) -> Tensor:
        exponent = v.where(half > 1, v.where(k < half, k, k - half) / (half - 1), 1)
        angle = position / v.power(_LONGEST_WAVE, exponent)
        return v.where(k < half, v.sin(angle), v.cos(angle))

    return x * alpha + v.tabulate(x.shape[1:], encoding).to(x.dtype) * beta


@paddle_op("cvm")
def cvm(x: Tensor, cvm: Tensor, use_cvm: bool = True) -> Tensor:
    """The first two columns count shows and clicks. Only the gradient reads the tensor `cvm`."""
    v.require(x.ndim == 2, "x must have rank 2")
    v.require((x.shape[0] > 0) & (x.shape[1] >= 2), "x needs a row and two columns")
    rest = v.narrow(x, 1, 2, x.shape[1] - 2)
    if not use_cvm:
        return rest
    shows, clicks = (v.log(v.narrow(x, 1, k, 1) + 1) for k in (0, 1))
    return v.concat([shows, clicks - shows, rest], 1)


@paddle_op("tdm_child", samples={"child_nums": (1, 2)})
def tdm_child(
    x: Index, tree_info: Index, child_nums: int, dtype: Literal["int32", "int64"] = "int32"
) -> tuple[Tensor, Tensor]:
    """Each node's children, and which hold an item. A node's row is (item, layer, parent, children)."""
    v.require(
        tree_info.ndim == 2 and child_nums > 0, "tree_info must have rank 2, and child_nums starts at 1"
    )
    v.require(tree_info.shape[1] >= _FIRST_CHILD + child_nums, "tree_info has too few columns")
    listed = v.take(v.narrow(tree_info, 1, _FIRST_CHILD, child_nums), 0, x)
    is_parent = (v.unsqueeze(x, -1) != 0) & (v.narrow(listed, -1, 0, 1) != 0)
    children = v.where(is_parent, listed, 0)
    return children.to(dtype), (is_parent & (v.take(v.select(tree_info, 1, 0), 0, children) != 0)).to(dtype)
