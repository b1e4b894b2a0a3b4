"""Convolutions, forward and backward. Filters are always (out, in / groups, ...)."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Ints, Tensor
from verispmd.semantics.formulas.arrangement import move_axes
from verispmd.semantics.formulas.convolution import (
    Sliding,
    convolve,
    convolve_transposed,
    convolve_weight_grad,
)
from verispmd.semantics.formulas.shapes import ceil_divide, require_shape
from verispmd.semantics.ops.declare import paddle_op
from verispmd.semantics.tensor import Size

Pair = tuple[Tensor, Tensor]
Padding = Literal["EXPLICIT", "VALID", "SAME"]
Format2d = Literal["NCHW", "NHWC"]
Format3d = Literal["NCDHW", "NDHWC"]


def _samples(dims: int) -> dict[str, Sequence[Any]]:
    ones, zeros = (1,) * dims, (0,) * dims
    return {
        "strides": [ones, (*ones[1:], 2)],
        "paddings": [zeros, (1, *zeros[1:])],
        "dilations": [ones],
        "groups": [1, 2],
    }


class Convolution(NamedTuple):
    """The attributes that all of these kernels share."""

    dims: int
    strides: Sequence[int]
    paddings: Sequence[int]
    algorithm: Padding
    dilations: Sequence[int]
    groups: int
    data_format: str

    def channels_first(self, x: Tensor) -> Tensor:
        v.require(x.ndim == self.dims + 2, f"the tensors must have rank {self.dims + 2}")
        return move_axes(x, [-1], [1]) if self.data_format.endswith("C") else x

    def in_format(self, x: Tensor) -> Tensor:
        return move_axes(x, [1], [-1]) if self.data_format.endswith("C") else x

    def slidings(self, x: Tensor, filter: Tensor) -> list[Sliding]:
        """`x` has its channels first."""
        v.require(filter.ndim == x.ndim, "the filter must have the input's rank")
        v.require(
            len(self.strides) == len(self.dilations) == self.dims, "each dim needs a stride and a dilation"
        )
        v.require(len(self.paddings) in (self.dims, 2 * self.dims), "each dim needs one or two paddings")
        v.require(
            min(*self.strides, *self.dilations, self.groups) > 0, "strides, dilations and groups start at 1"
        )
        for size in filter.shape[2:]:
            v.require(size > 0, "the filter is empty")
        if self.algorithm == "SAME":
            return list(map(same_sliding, x.shape[2:], filter.shape[2:], self.strides))
        margins = fixed_margins(self.paddings, self.dims, self.algorithm)
        return list(map(Sliding, self.strides, *margins, self.dilations))

    def forward(self, x: Tensor, filter: Tensor) -> Tensor:
        out = self._convolved(x, filter)
        v.require(filter.shape[1] > 0, "without input channels, the kernel gives no output channels")
        return out

    def _convolved(self, x: Tensor, filter: Tensor) -> Tensor:
        x = self.channels_first(x)
        slidings = self.slidings(x, filter)
        v.require(filter.shape[0] > 0, "there is no filter")
        for sliding, length, kernel in zip(slidings, x.shape[2:], filter.shape[2:], strict=True):
            v.require(sliding.steps(length, kernel) > 0, "the filter is larger than the padded input")
        return self.in_format(convolve(x, filter, slidings, self.groups))

    def backward(self, x: Tensor, filter: Tensor, out_grad: Tensor) -> Pair:
        require_shape(out_grad, self._convolved(x, filter).shape, "out_grad")
        x, grad = self.channels_first(x), self.channels_first(out_grad)
        slidings = self.slidings(x, filter)
        x_grad = convolve_transposed(grad, filter, x.shape[2:], slidings, self.groups)
        return self.in_format(x_grad), convolve_weight_grad(grad, x, filter.shape, slidings, self.groups)

    def transposed(
        self, x: Tensor, filter: Tensor, extra: Sequence[int], output_size: Sequence[int]
    ) -> Tensor:
        if output_size or self.algorithm == "SAME":
            raise v.Unsupported("a transposed convolution is modelled without output_size and SAME padding")
        x = self.channels_first(x)
        slidings = self.slidings(x, filter)
        v.require(len(extra) in (0, self.dims), "each dim needs an output padding")
        lengths = []
        for sliding, steps, kernel, more in zip(
            slidings, x.shape[2:], filter.shape[2:], extra or [0] * self.dims, strict=True
        ):
            v.require(0 <= more < max(sliding.stride, sliding.dilation), "an output padding is out of range")
            lengths.append(sliding.covered(steps, kernel) + more)
            v.require((steps > 0) & (lengths[-1] > 0), "the input or the output is empty")
        return self.in_format(convolve_transposed(x, filter, lengths, slidings, self.groups))


def fixed_margins(paddings: Ints, dims: int, algorithm: Padding) -> tuple[Ints, Ints]:
    """Before and after each dim, from one or two paddings for each."""
    given = [0] * dims if algorithm == "VALID" else paddings
    return (given, given) if len(given) == dims else (given[::2], given[1::2])


def same_sliding(length: Size, kernel: Size, stride: int) -> Sliding:
    total = v.max_size((ceil_divide(length, stride) - 1) * stride + kernel - length, 0)
    return Sliding(stride, total // 2, total - total // 2)


@paddle_op("conv2d", samples=_samples(2))
def conv2d(
    input: Tensor,
    filter: Tensor,
    strides: Ints = (1, 1),
    paddings: Ints = (0, 0),
    padding_algorithm: Padding = "EXPLICIT",
    dilations: Ints = (1, 1),
    groups: int = 1,
    data_format: Format2d = "NCHW",
) -> Tensor:
    return Convolution(2, strides, paddings, padding_algorithm, dilations, groups, data_format).forward(
        input, filter
    )


@paddle_op("conv2d_grad", samples=_samples(2))
def conv2d_grad(
    input: Tensor,
    filter: Tensor,
    out_grad: Tensor,
    strides: Ints = (1, 1),
    paddings: Ints = (0, 0),
    padding_algorithm: Padding = "EXPLICIT",
    dilations: Ints = (1, 1),
    groups: int = 1,
    data_format: Format2d = "NCHW",
) -> Pair:
    convolution = Convolution(2, strides, paddings, padding_algorithm, dilations, groups, data_format)
    return convolution.backward(input, filter, out_grad)


def _declare(name: str, dims: int, formats: Any, channels_first: str) -> None:
    """These kernels take the groups before the dilations."""
    ones, zeros = (1,) * dims, (0,) * dims

    @paddle_op(name, samples=_samples(dims))
    def forward(
        input: Tensor,
        filter: Tensor,
        strides: Ints = ones,
        paddings: Ints = zeros,
        padding_algorithm: Padding = "EXPLICIT",
        groups: int = 1,
        dilations: Ints = ones,
        data_format: formats = channels_first,
    ) -> Tensor:
        convolution = Convolution(dims, strides, paddings, padding_algorithm, dilations, groups, data_format)
        return convolution.forward(input, filter)

    @paddle_op(f"{name}_grad", samples=_samples(dims))
    def backward(
        input: Tensor,
        filter: Tensor,
        out_grad: Tensor,
        strides: Ints = ones,
        paddings: Ints = zeros,
        padding_algorithm: Padding = "EXPLICIT",
        groups: int = 1,
        dilations: Ints = ones,
        data_format: formats = channels_first,
    ) -> Pair:
        convolution = Convolution(dims, strides, paddings, padding_algorithm, dilations, groups, data_format)
        return convolution.backward(input, filter, out_grad)


_declare("depthwise_conv2d", 2, Format2d, "NCHW")
_declare("conv3d", 3, Format3d, "NCDHW")

_TRANSPOSED_SAMPLES = _samples(2) | {"output_padding": [()], "output_size": [()]}


@paddle_op("conv2d_transpose", samples=_TRANSPOSED_SAMPLES)
def conv2d_transpose(
    input: Tensor,
    filter: Tensor,
    strides: Ints = (1, 1),
    paddings: Ints = (0, 0),
    output_padding: Ints = (),
    output_size: Ints = (),
    padding_algorithm: Padding = "EXPLICIT",
    groups: int = 1,
    dilations: Ints = (1, 1),
    data_format: Format2d = "NCHW",
) -> Tensor:
    convolution = Convolution(2, strides, paddings, padding_algorithm, dilations, groups, data_format)
    return convolution.transposed(input, filter, output_padding, output_size)


@paddle_op("conv2d_transpose_grad", samples=_TRANSPOSED_SAMPLES)
def conv2d_transpose_grad(
    input: Tensor,
    filter: Tensor,
    out_grad: Tensor,
    strides: Ints = (1, 1),
    paddings: Ints = (0, 0),
    output_padding: Ints = (),
    output_size: Ints = (),
    padding_algorithm: Padding = "EXPLICIT",
    groups: int = 1,
    dilations: Ints = (1, 1),
    data_format: Format2d = "NCHW",
) -> Pair:
    convolution = Convolution(2, strides, paddings, padding_algorithm, dilations, groups, data_format)
    require_shape(
        out_grad, convolution.transposed(input, filter, output_padding, output_size).shape, "out_grad"
    )
    x, grad = convolution.channels_first(input), convolution.channels_first(out_grad)
    slidings = convolution.slidings(x, filter)
    x_grad = convolution.in_format(convolve(grad, filter, slidings, groups))
    require_shape(x_grad, input.shape, "the input's gradient")
    return x_grad, convolve_weight_grad(x, grad, filter.shape, slidings, groups)
