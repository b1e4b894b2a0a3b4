"""Max and average pooling, fixed and adaptive, forward and backward."""

import math
from collections.abc import Sequence

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Index, Ints, Shape, Tensor
from verispmd.semantics.formulas import pooling
from verispmd.semantics.formulas.convolution import Sliding
from verispmd.semantics.formulas.indexing import require_in_range
from verispmd.semantics.formulas.pooling import Windows
from verispmd.semantics.formulas.shapes import require_shape
from verispmd.semantics.ops.aten.binding import Pair, Samples, aten
from verispmd.semantics.ops.aten.checks import (
    per_dim,
    require_float,
    require_index,
    require_number,
    require_rank,
    require_same_floats,
)
from verispmd.semantics.tensor import same_size

_SLIDING: Samples = {"kernel_size": [(2,), (3,)], "stride": [(), (1,)], "padding": [(0,), (1,)]}
_DILATED: Samples = {**_SLIDING, "dilation": [(1,), (2,)]}
_DIVIDED: Samples = {**_SLIDING, "divisor_override": [None, 3]}


def _require_images(x: Tensor, dims: int, filled: int) -> None:
    """Channels and `dims` pooled dims, perhaps in a batch. The last `filled` dims may not be empty."""
    require_rank(x, dims + 1, dims + 2)
    for length in x.shape[x.ndim - filled :]:
        v.require(length > 0, "a dim that must have entries is empty")


def _sliding(
    x: Tensor,
    dims: int,
    kernel_size: Ints,
    stride: Ints,
    padding: Ints,
    dilation: Ints,
    ceil_mode: bool,
    count_padding: bool = True,
) -> list[Windows]:
    _require_images(x, dims, dims + 1)
    windows = []
    for length, kernel, step, margin, gap in zip(
        x.shape[-dims:],
        per_dim(kernel_size, dims, "kernel_size"),
        per_dim(stride or kernel_size, dims, "stride"),
        per_dim(padding, dims, "padding"),
        per_dim(dilation, dims, "dilation"),
        strict=True,
    ):
        v.require(min(kernel, step, gap) > 0, "a kernel size, stride or dilation is too small")
        v.require(0 <= margin <= kernel // 2, "the padding must be at most half the kernel")
        sliding = Sliding(step, margin, margin, gap)
        windows.append(pooling.sliding_windows(length, kernel, sliding, ceil_mode, count_padding))
        v.require(windows[-1].total > 0, "the output would be empty")
    return windows


def _require_pooled(y: Tensor, x: Tensor, windows: Sequence[Windows], name: str) -> None:
    require_shape(y, (*x.shape[: -len(windows)], *(w.total for w in windows)), name)


def _unpool(values: Tensor, indices: Tensor, lengths: Shape, accumulate: bool) -> Tensor:
    require_float(values)
    require_index(indices, ["int64"])
    require_shape(indices, values.shape, "the indices")
    require_in_range(indices, math.prod(lengths))
    return pooling.unpool(values, indices, lengths, accumulate)


def _define_max_pool(dims: int) -> None:
    zeros, ones = (0,) * dims, (1,) * dims

    @aten(f"max_pool{dims}d_with_indices", samples=_DILATED)
    def with_indices(
        self: Tensor, kernel_size: Ints, stride: Ints = (), padding: Ints = zeros, dilation: Ints = ones,
        ceil_mode: bool = False,
    ) -> Pair:  # fmt: skip
        require_number(self)
        return pooling.max_pool(self, _sliding(self, dims, kernel_size, stride, padding, dilation, ceil_mode))

    @aten(f"max_pool{dims}d", samples=_DILATED)
    def values(
        self: Tensor, kernel_size: Ints, stride: Ints = (), padding: Ints = zeros, dilation: Ints = ones,
        ceil_mode: bool = False,
    ) -> Tensor:  # fmt: skip
        if dims == 1:
            require_float(self)
        return with_indices(self, kernel_size, stride, padding, dilation, ceil_mode)[0]

    def backward(
        grad_output: Tensor, self: Tensor, kernel_size: Ints, stride: Ints, padding: Ints, dilation: Ints,
        ceil_mode: bool, indices: Index,
    ) -> Tensor:  # fmt: skip
        require_same_floats(grad_output, self)
        windows = _sliding(self, dims, kernel_size, stride, padding, dilation, ceil_mode)
        _require_pooled(grad_output, self, windows, "the gradient")
        return _unpool(grad_output, indices, self.shape[-dims:], accumulate=True)

    if dims > 1:
        aten(f"max_pool{dims}d_with_indices_backward", samples=_DILATED)(backward)


def _averaging(
    x: Tensor, dims: int, kernel_size: Ints, stride: Ints, padding: Ints, ceil_mode: bool, count_padding: bool
) -> list[Windows]:
    windows = _sliding(x, dims, kernel_size, stride, padding, [1], ceil_mode, count_padding)
    for length, w in zip(x.shape[-dims:], windows, strict=True):
        v.require(dims < 3 or length >= w.width, "the kernel is larger than the input")
    return windows


def _average(x: Tensor, windows: Sequence[Windows], divisor: int | None = None) -> Tensor:
    v.require(x.kind == "float" or x.dtype == "int64", f"the kernel is not implemented for {x.dtype}")
    v.require(divisor != 0, "the divisor is zero")
    return pooling.average_pool(x, windows, divisor).to(x.dtype)


@aten("avg_pool1d", samples=_SLIDING)
def avg_pool1d(
    self: Tensor, kernel_size: Ints, stride: Ints = (), padding: Ints = (0,), ceil_mode: bool = False,
    count_include_pad: bool = True,
) -> Tensor:  # fmt: skip
    return _average(self, _averaging(self, 1, kernel_size, stride, padding, ceil_mode, count_include_pad))


def _define_average_pool(dims: int) -> None:
    @aten(f"avg_pool{dims}d", samples=_DIVIDED)
    def forward(
        self: Tensor, kernel_size: Ints, stride: Ints = (), padding: Ints = (0,) * dims,
        ceil_mode: bool = False, count_include_pad: bool = True, divisor_override: int | None = None,
    ) -> Tensor:  # fmt: skip
        windows = _averaging(self, dims, kernel_size, stride, padding, ceil_mode, count_include_pad)
        return _average(self, windows, divisor_override)

    @aten(f"avg_pool{dims}d_backward", samples=_DIVIDED)
    def backward(
        grad_output: Tensor, self: Tensor, kernel_size: Ints, stride: Ints, padding: Ints,
        ceil_mode: bool, count_include_pad: bool, divisor_override: int | None,
    ) -> Tensor:  # fmt: skip
        require_same_floats(grad_output, self)
        v.require(divisor_override != 0, "the divisor is zero")
        windows = _averaging(self, dims, kernel_size, stride, padding, ceil_mode, count_include_pad)
        _require_pooled(grad_output, self, windows, "the gradient")
        return pooling.average_pool_grad(grad_output, self.shape, windows, divisor_override)


def _adaptive(x: Tensor, dims: int, output_size: Shape, filled: int) -> list[Windows]:
    _require_images(x, dims, filled)
    v.require(len(output_size) == dims, f"output_size must have {dims} entries")
    return [pooling.adaptive_windows(*sizes) for sizes in zip(x.shape[-dims:], output_size, strict=True)]


def _define_adaptive_pools(dims: int) -> None:
    samples = {"output_size": [(1,) * dims, (2,) * dims]}
    # The kernels for volumes allow no empty dim but the first.
    filled = (lambda x: x.ndim - 1) if dims == 3 else (lambda x: dims)

    def average(self: Tensor, output_size: Shape) -> Tensor:
        require_float(self)
        windows = _adaptive(self, dims, output_size, filled(self))
        if all(same_size(size, 1) for size in output_size):  # as a mean it is easier to prove
            return v.mean(self, range(-dims, 0), keepdim=True)
        return pooling.average_pool(self, windows)

    @aten(f"adaptive_avg_pool{dims}d", samples=samples)
    def average_or_mean(self: Tensor, output_size: Shape) -> Tensor:
        if tuple(output_size) != (1,) * dims:
            return average(self, output_size)
        require_float(self)
        v.require(self.ndim in (2, 3) if dims == 1 else self.ndim >= dims, "the input has the wrong rank")
        return v.mean(self, range(-dims, 0), keepdim=True)

    @aten(f"adaptive_max_pool{dims}d", samples=samples)
    def maximum(self: Tensor, output_size: Shape) -> Pair:
        require_float(self)
        sizes = per_dim(output_size, dims, "output_size")
        return pooling.max_pool(self, _adaptive(self, dims, sizes, self.ndim - 1))

    def average_backward(grad_output: Tensor, self: Tensor) -> Tensor:
        require_same_floats(grad_output, self)
        _require_images(grad_output, dims, grad_output.ndim - 1)
        windows = _adaptive(self, dims, grad_output.shape[-dims:], dims)
        _require_pooled(grad_output, self, windows, "the gradient")
        return pooling.average_pool_grad(grad_output, self.shape, windows)

    def maximum_backward(grad_output: Tensor, self: Tensor, indices: Index) -> Tensor:
        require_same_floats(grad_output, self)
        _require_images(grad_output, dims, grad_output.ndim - 1)
        _require_pooled(
            grad_output, self, _adaptive(self, dims, grad_output.shape[-dims:], dims), "the gradient"
        )
        return _unpool(grad_output, indices, self.shape[-dims:], accumulate=True)

    def max_unpool(self: Tensor, indices: Index, output_size: Shape) -> Tensor:
        _require_images(self, dims, self.ndim - 1)
        v.require(len(output_size) == dims, f"output_size must have {dims} entries")
        return _unpool(self, indices, output_size, accumulate=False)

    if dims > 1:
        aten(f"_adaptive_avg_pool{dims}d", samples=samples)(average)
        aten(f"_adaptive_avg_pool{dims}d_backward")(average_backward)
        aten(f"adaptive_max_pool{dims}d_backward")(maximum_backward)
    if dims == 2:
        aten("max_unpool2d", samples={"output_size": [(2, 2)]})(max_unpool)


for _dims in (1, 2, 3):
    _define_max_pool(_dims)
    _define_adaptive_pools(_dims)
_define_average_pool(2)
_define_average_pool(3)
