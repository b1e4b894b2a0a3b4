"""Pooling that gives positions or norms, its inverse, and the gradients of pooling."""

import math
from collections.abc import Sequence
from typing import Any, Literal

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Index, Ints, Scalar, Tensor
from verispmd.semantics.formulas import pooling
from verispmd.semantics.formulas.arrangement import move_axes
from verispmd.semantics.formulas.indexing import require_in_range
from verispmd.semantics.formulas.pooling import Windows, _taps
from verispmd.semantics.formulas.shapes import flat_position, require_shape
from verispmd.semantics.ops.declare import paddle_op
from verispmd.semantics.ops.paddle.convolution import Format2d, Format3d, Padding
from verispmd.semantics.ops.paddle.images import _slidings, _windows, _with_channels_first
from verispmd.semantics.tensor import Size

Pair = tuple[Tensor, Tensor]


def _samples(dims: int) -> dict[str, Sequence[Any]]:
    ones, twos = (1,) * dims, (2,) * dims
    return {"kernel_size": [twos, (*ones[1:], 3)], "strides": [ones, twos], "paddings": [(0,) * dims, ones]}


def _windows_of(
    image: Tensor,
    kernel_size: Ints,
    strides: Ints,
    paddings: Ints,
    ceil_mode: bool,
    global_pooling: bool,
    adaptive: bool,
    exclusive: bool = True,
    algorithm: Padding = "EXPLICIT",
) -> list[Windows]:
    """With `adaptive`, `kernel_size` is the size of the output."""
    lengths = image.shape[2:]
    v.require(
        len(kernel_size) == len(lengths) and min(kernel_size) > 0, "each dim needs a positive kernel size"
    )
    v.require(len(strides) == len(lengths) and min(strides) > 0, "each dim needs a positive stride")
    if adaptive and global_pooling:
        raise v.Unsupported("pooling that is both global and adaptive is not modelled")
    if algorithm == "SAME" and (ceil_mode or not exclusive):
        raise v.Unsupported("SAME padding is modelled only when exclusive and without ceil_mode")
    if any(length == 0 for length in lengths):
        raise v.Unsupported("pooling an empty dim is not modelled")
    if global_pooling or adaptive:
        return list(map(pooling.adaptive_windows, lengths, kernel_size if adaptive else [1] * len(lengths)))
    slidings = _slidings(lengths, kernel_size, strides, paddings, algorithm)
    return [_windows(*dim, ceil_mode, exclusive) for dim in zip(lengths, kernel_size, slidings, strict=True)]


def _require_pooled(x: Tensor, image: Tensor, windows: Sequence[Windows], name: str) -> None:
    require_shape(x, (*image.shape[:2], *(w.total for w in windows)), name)


def _first_matches(image: Tensor, out: Tensor, windows: Sequence[Windows]) -> Tensor:
    """Where each window first holds its entry of `out`, or past the end if it does not."""
    lengths = image.shape[2:]

    def entry(n: Tensor, c: Tensor, *which: Tensor) -> Tensor:
        def candidate(*offsets: Tensor) -> Tensor:
            taps, held = _taps(windows, which, offsets)
            found = v.where(held, image.at(n, c, *taps) == out.at(n, c, *which), False)
            return v.where(found, flat_position(taps, lengths), math.prod(lengths))

        return v.fold("min", [w.width for w in windows], candidate)

    return v.tabulate(out.shape, entry)


def _declare_pool_grad(dims: int, formats: Any, channels_first: str) -> None:
    ones, zeros = (1,) * dims, (0,) * dims

    @paddle_op(f"pool{dims}d_grad", samples=_samples(dims))
    def pool_grad(
        x: Tensor,
        out: Tensor,
        out_grad: Tensor,
        kernel_size: Ints,
        strides: Ints = ones,
        paddings: Ints = zeros,
        ceil_mode: bool = False,
        exclusive: bool = True,
        data_format: formats = channels_first,
        pooling_type: Literal["max", "avg"] = "max",
        global_pooling: bool = False,
        adaptive: bool = False,
        padding_algorithm: Padding = "EXPLICIT",
    ) -> Tensor:
        if adaptive and pooling_type == "max":
            raise v.Unsupported("only an average is modelled as adaptive")
        require_shape(out, out_grad.shape, "out")
        v.require(out.ndim == x.ndim, "out must have the rank of x")

        def spread(image: Tensor) -> Tensor:
            pooled, grad = (
                y if data_format == channels_first else move_axes(y, [-1], [1]) for y in (out, out_grad)
            )
            windows = _windows_of(
                image,
                kernel_size,
                strides,
                paddings,
                ceil_mode,
                global_pooling,
                adaptive,
                exclusive,
                padding_algorithm,
            )
            _require_pooled(grad, image, windows, "out_grad")
            if pooling_type == "avg":
                return pooling.average_pool_grad(grad, image.shape, windows)
            return pooling.unpool(
                grad, _first_matches(image, pooled, windows), image.shape[2:], accumulate=True
            )

        return _with_channels_first(spread, x, data_format)


_declare_pool_grad(2, Format2d, "NCHW")
_declare_pool_grad(3, Format3d, "NCDHW")


@paddle_op("lp_pool2d", samples=_samples(2) | {"norm_type": (2.0, 1.0, 4.0)})
def lp_pool2d(
    x: Tensor,
    kernel_size: Ints,
    strides: Ints = (1, 1),
    paddings: Ints = (0, 0),
    ceil_mode: bool = False,
    exclusive: bool = True,
    data_format: Format2d = "NCHW",
    pooling_type: Literal["lp"] = "lp",
    global_pooling: bool = False,
    adaptive: bool = False,
    padding_algorithm: Padding = "EXPLICIT",
    norm_type: Scalar = 2.0,
) -> Tensor:
    """The kernel takes no absolute values."""

    def pooled(image: Tensor) -> Tensor:
        windows = _windows_of(
            image,
            kernel_size,
            strides,
            paddings,
            ceil_mode,
            global_pooling,
            adaptive,
            exclusive,
            padding_algorithm,
        )
        return pooling.average_pool(image**norm_type, windows, divisor=1) ** (1 / v.as_tensor(norm_type))

    return _with_channels_first(pooled, x, data_format)


def _declare_max_pool(dims: int) -> None:
    ones, zeros = (1,) * dims, (0,) * dims

    def windows_of(
        x: Tensor, kernel_size: Ints, strides: Ints, paddings: Ints, *flags: bool
    ) -> list[Windows]:
        v.require(x.ndim == dims + 2, f"x must have rank {dims + 2}")
        v.require(len(paddings) == dims, "each dim needs one padding")
        global_pooling, adaptive, ceil_mode = flags
        return _windows_of(x, kernel_size, strides, paddings, ceil_mode, global_pooling, adaptive)

    @paddle_op(f"max_pool{dims}d_with_index", samples=_samples(dims))
    def forward(
        x: Tensor,
        kernel_size: Ints,
        strides: Ints = ones,
        paddings: Ints = zeros,
        global_pooling: bool = False,
        adaptive: bool = False,
        ceil_mode: bool = False,
    ) -> Pair:
        windows = windows_of(x, kernel_size, strides, paddings, global_pooling, adaptive, ceil_mode)
        out, positions = pooling.max_pool(x, windows)
        return out, positions.to("int32")

    @paddle_op(f"max_pool{dims}d_with_index_grad", samples=_samples(dims))
    def backward(
        x: Tensor,
        indices: Index,
        out_grad: Tensor,
        kernel_size: Ints,
        strides: Ints = ones,
        paddings: Ints = zeros,
        global_pooling: bool = False,
        adaptive: bool = False,
        ceil_mode: bool = False,
    ) -> Tensor:
        """The kernel goes by `indices` alone."""
        v.require(x.ndim == out_grad.ndim == dims + 2, f"the tensors must have rank {dims + 2}")
        v.require(indices.dtype == "int32", "the indices must be int32")
        require_shape(out_grad, (*x.shape[:2], *out_grad.shape[2:]), "out_grad")
        return _unpooled(out_grad, indices, x.shape[2:], accumulate=True)


def _unpooled(x: Tensor, indices: Tensor, lengths: Sequence[Size], accumulate: bool) -> Tensor:
    require_shape(indices, x.shape, "indices")
    require_in_range(indices, math.prod(lengths))
    return pooling.unpool(x, indices, lengths, accumulate)


def _declare_unpool(name: str, dims: int, formats: Any, channels_first: str) -> None:
    twos, zeros = (2,) * dims, (0,) * dims
    samples = {"ksize": [twos], "strides": [twos], "paddings": [zeros], "output_size": [(*twos[1:], 4)]}

    @paddle_op(name, samples=samples)
    def unpool(
        x: Tensor,
        indices: Index,
        ksize: Ints,
        strides: Ints,
        paddings: Ints,
        output_size: Ints,
        data_format: formats = channels_first,
    ) -> Tensor:
        """Of the lists, only `output_size` matters."""
        v.require(x.ndim == dims + 2, f"x must have rank {dims + 2}")
        if not len(ksize) == len(output_size) == dims or min(output_size) <= 0:
            raise v.Unsupported("it is modelled with a kernel size and a positive output size for each dim")
        return _unpooled(x, indices, output_size, accumulate=False)


_declare_max_pool(2)
_declare_max_pool(3)
_declare_unpool("unpool", 2, Literal["NCHW"], "NCHW")
_declare_unpool("unpool3d", 3, Literal["NCDHW"], "NCDHW")


def _fractional_windows(length: Size, total: int, kernel: int, u: Scalar) -> Windows:
    """Without a kernel size, each window ends where the next begins."""
    if length < total + max(kernel - 1, 0):
        raise v.Unsupported("an output that does not fit into the input is not modelled")
    if kernel and total == 1:
        raise v.Unsupported("the kernel divides by zero for one window of a given size")
    pitch, phase = v.as_tensor(length - kernel) / (total - bool(kernel)), v.as_tensor(u)
    if not kernel:
        base = length // total
        phase = phase * v.minimum((base + 2) / pitch - 1, (length + 1 - base) / pitch - (total - 1))

    def first(o: Tensor) -> Tensor:
        return ((o + phase) * pitch).to("int64") - (phase * pitch).to("int64")

    def end(o: Tensor) -> Tensor:
        return v.minimum(first(o) + kernel if kernel else first(o + 1), length)

    return Windows(total, kernel or length, first, end, lambda o: end(o) - first(o))


def _declare_fractional_pool(dims: int) -> None:
    twos, zeros = (2,) * dims, (0,) * dims
    samples = {"output_size": [twos], "kernel_size": [zeros, twos], "random_u": [0.3125]}

    @paddle_op(f"fractional_max_pool{dims}d", samples=samples)
    def fractional_max_pool(
        x: Tensor,
        output_size: Ints,
        kernel_size: Ints = zeros,
        random_u: Scalar = 0.0,
        return_mask: bool = True,
    ) -> Pair:
        v.require(x.ndim == dims + 2 and len(output_size) == dims, "each pooled dim needs an output size")
        if random_u == 0:
            raise v.Unsupported("it is random unless random_u is given")
        if len(kernel_size) != dims or min(kernel_size) < 0 or min(output_size) <= 0:
            raise v.Unsupported("it is modelled with a kernel size and a positive output size for each dim")
        v.require((random_u > 0) & (random_u < 1), "random_u must lie between 0 and 1")
        along = zip(x.shape[2:], output_size, kernel_size, strict=True)
        out, positions = pooling.max_pool(x, [_fractional_windows(*dim, random_u) for dim in along])
        return out, positions.to("int32")


_declare_fractional_pool(2)
_declare_fractional_pool(3)
