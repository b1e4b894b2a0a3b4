"""Convolution, forward and backward."""

from collections.abc import Sequence
from typing import Literal

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Ints, Length, Tensor
from verispmd.semantics.formulas import convolution as formulas
from verispmd.semantics.formulas.convolution import Sliding
from verispmd.semantics.formulas.shapes import on_axis, replaced, require_shape, without
from verispmd.semantics.ops.aten.binding import Flags, Gradients, Ignored, Samples, aten, masked, output_masks
from verispmd.semantics.ops.aten.checks import (
    per_dim,
    require_float,
    require_number,
    require_rank,
    require_same_dtype,
)

_STEPS: Samples = {"stride": [(1,), (2,)], "dilation": [(1,), (2,)], "groups": [1, 2]}
_SAMPLES: Samples = {**_STEPS, "padding": [(0,), (1,)]}
_TRANSPOSED_SAMPLES: Samples = {**_SAMPLES, "output_padding": [(0,), (1,)]}


def _slidings(weight: Tensor, stride: Ints, padding: Ints, dilation: Ints) -> list[Sliding]:
    require_rank(weight, 3, 4, 5)
    dims = weight.ndim - 2
    settings = (
        per_dim(stride, dims, "stride"),
        per_dim(padding, dims, "padding"),
        per_dim(dilation, dims, "dilation"),
    )
    v.require(min(*stride, *dilation) > 0 and min(padding) >= 0, "a stride, dilation or padding is too small")
    return [Sliding(s, p, p, d) for s, p, d in zip(*settings, strict=True)]


def _convolve(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    slidings: Sequence[Sliding],
    extra: Ints | None,
    groups: Length,
) -> Tensor:
    """With `extra`, the output padding, the convolution is transposed."""
    require_rank(x, weight.ndim)
    require_same_dtype(x, weight, bias)
    require_number(x)
    if groups <= 0:
        raise v.Rejected("there must be a group")
    v.require(weight.shape[0] >= groups, "each group needs a filter")
    empty, spatial = (
        (x.shape[0] == 0) | (x.shape[1] == 0),
        list(zip(slidings, x.shape[2:], weight.shape[2:], strict=True)),
    )
    for size in weight.shape:
        v.require((x.shape[1] == 0) | (size > 0), "the weight is empty")
    for length in x.shape[2:]:
        v.require(empty | (length > 0), "only the batch may be empty")
    if extra is None:
        for sliding, length, kernel in spatial:
            v.require(sliding.steps(length, kernel) > 0, "the kernel is larger than the padded input")
        result = formulas.convolve(x, weight, slidings, groups)
    else:
        lengths = []
        for (sliding, length, kernel), more in zip(
            spatial, per_dim(extra, len(spatial), "output_padding"), strict=True
        ):
            fits = more < max(sliding.stride, sliding.dilation)
            v.require(more >= 0 and empty | fits, "the output padding is out of range")
            lengths.append(sliding.covered(length, kernel) + more)
            v.require(empty | (lengths[-1] > 0), "the output would be empty")
        result = formulas.convolve_transposed(x, weight, lengths, slidings, groups)
    if bias is not None:
        require_shape(bias, [result.shape[1]], "the bias")
        result = result + on_axis(bias, 1, x.ndim)
    if x.shape[1] == 0:  # the kernel then gives no channels either
        return v.narrow(result, 1, 0, 0).to(x.dtype)
    return result.to(x.dtype)


@aten("convolution", samples=_TRANSPOSED_SAMPLES)
def convolution(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Ints,
    padding: Ints,
    dilation: Ints,
    transposed: bool,
    output_padding: Ints,
    groups: Length,
) -> Tensor:
    slidings = _slidings(weight, stride, padding, dilation)
    return _convolve(input, weight, bias, slidings, output_padding if transposed else None, groups)


@aten(
    "convolution_backward",
    samples={**_TRANSPOSED_SAMPLES, "bias_sizes": [None], "output_mask": output_masks(3)},
)
def convolution_backward(
    grad_output: Tensor,
    input: Tensor,
    weight: Tensor,
    bias_sizes: Ignored,
    stride: Ints,
    padding: Ints,
    dilation: Ints,
    transposed: bool,
    output_padding: Ints,
    groups: Length,
    output_mask: Flags,
) -> Gradients:
    require_float(input)
    require_same_dtype(grad_output, input)
    output = convolution(input, weight, None, stride, padding, dilation, transposed, output_padding, groups)
    channels = weight.shape[1] * groups if transposed else weight.shape[0]
    require_shape(grad_output, replaced(output.shape, 1, channels), "the gradient")
    slidings = _slidings(weight, stride, padding, dilation)

    def input_grad() -> Tensor:
        if not transposed:
            return formulas.convolve_transposed(grad_output, weight, input.shape[2:], slidings, groups)
        return v.tabulate(input.shape, formulas.convolve(grad_output, weight, slidings, groups).at)

    short, long = (input, grad_output) if transposed else (grad_output, input)
    bias_grad = v.sum(grad_output, without(range(input.ndim), 1))
    return masked(
        output_mask,
        input_grad,
        lambda: formulas.convolve_weight_grad(short, long, weight.shape, slidings, groups),
        lambda: v.where(input.shape[1] > 0, bias_grad, 0),
    )


def _define_fixed_rank(dims: int) -> None:
    ones, zeros = (1,) * dims, (0,) * dims

    def convolve(
        x: Tensor,
        weight: Tensor,
        bias: Tensor | None,
        slidings: Sequence[Sliding],
        extra: Ints | None,
        groups: Length,
    ) -> Tensor:
        require_rank(x, dims + 1, dims + 2)
        require_rank(weight, dims + 2)
        if x.ndim == dims + 2:
            return _convolve(x, weight, bias, slidings, extra, groups)
        return v.select(_convolve(v.unsqueeze(x, 0), weight, bias, slidings, extra, groups), 0, 0)

    @aten(f"conv{dims}d", samples=_SAMPLES)
    def conv(
        input: Tensor,
        weight: Tensor,
        bias: Tensor | None = None,
        stride: Ints = ones,
        padding: Ints = zeros,
        dilation: Ints = ones,
        groups: Length = 1,
    ) -> Tensor:
        return convolve(input, weight, bias, _slidings(weight, stride, padding, dilation), None, groups)

    @aten(f"conv{dims}d.padding", samples=_STEPS)
    def conv_named_padding(
        input: Tensor,
        weight: Tensor,
        bias: Tensor | None = None,
        stride: Ints = ones,
        padding: Literal["valid", "same"] = "valid",
        dilation: Ints = ones,
        groups: Length = 1,
    ) -> Tensor:
        slidings = _slidings(weight, stride, zeros, dilation)
        if padding == "same":
            v.require(max(stride) == 1, "same padding needs a stride of 1")
            v.require(weight.numel > 0, "the weight is empty")
            spans = [s.span(kernel) for s, kernel in zip(slidings, weight.shape[2:], strict=True)]
            slidings = [
                s._replace(before=(span - 1) // 2, after=span // 2)
                for s, span in zip(slidings, spans, strict=True)
            ]
        return convolve(input, weight, bias, slidings, None, groups)

    @aten("conv_transpose1d" if dims == 1 else f"conv_transpose{dims}d.input", samples=_TRANSPOSED_SAMPLES)
    def conv_transpose(
        input: Tensor,
        weight: Tensor,
        bias: Tensor | None = None,
        stride: Ints = ones,
        padding: Ints = zeros,
        output_padding: Ints = zeros,
        groups: Length = 1,
        dilation: Ints = ones,
    ) -> Tensor:
        slidings = _slidings(weight, stride, padding, dilation)
        return convolve(input, weight, bias, slidings, output_padding, groups)


for _dims in (1, 2, 3):
    _define_fixed_rank(_dims)
