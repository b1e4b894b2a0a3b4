"""Pooling, padding and shuffling of images, whose channels come first or last."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Ints, Scalar, Tensor
from verispmd.semantics.formulas import arrangement, pooling, shuffling
from verispmd.semantics.formulas.convolution import Sliding
from verispmd.semantics.formulas.pooling import Windows
from verispmd.semantics.ops.declare import NUMBERS, paddle_op
from verispmd.semantics.ops.paddle.convolution import Format2d, Format3d, Padding, fixed_margins, same_sliding
from verispmd.semantics.tensor import Size


def _with_channels_first(change: Callable[[Tensor], Tensor], x: Tensor, data_format: str) -> Tensor:
    v.require(x.ndim == len(data_format), f"x must have rank {len(data_format)}")
    if not data_format.endswith("C"):
        return change(x)
    return arrangement.move_axes(change(arrangement.move_axes(x, [-1], [1])), [1], [-1])


@paddle_op("pixel_shuffle", samples={"upscale_factor": (1, 2)})
def pixel_shuffle(x: Tensor, upscale_factor: int = 1, data_format: Format2d = "NCHW") -> Tensor:
    return _with_channels_first(lambda image: shuffling.pixel_shuffle(image, upscale_factor), x, data_format)


@paddle_op("pixel_unshuffle", samples={"downscale_factor": (1, 2)})
def pixel_unshuffle(x: Tensor, downscale_factor: int = 1, data_format: Format2d = "NCHW") -> Tensor:
    return _with_channels_first(
        lambda image: shuffling.pixel_unshuffle(image, downscale_factor), x, data_format
    )


@paddle_op("channel_shuffle", samples={"groups": (1, 2)})
def channel_shuffle(x: Tensor, groups: int, data_format: Format2d = "NCHW") -> Tensor:
    return _with_channels_first(lambda image: shuffling.channel_shuffle(image, groups), x, data_format)


@paddle_op("pad3d", kinds=NUMBERS, samples={"paddings": [(1, 0, 0, 1, 0, 0), (0, 0, 0, 0, 1, 1)]})
def pad3d(
    x: Tensor,
    paddings: Ints,
    mode: Literal["constant", "reflect", "replicate", "circular"] = "constant",
    pad_value: Scalar = 0.0,
    data_format: Format3d = "NCDHW",
) -> Tensor:
    """The paddings of the last dim come first."""
    v.require(len(paddings) == 6, "each dim needs two paddings")
    if min(paddings) < 0:
        raise v.Unsupported("negative padding is not modelled")
    margins = list(zip(paddings[::2], paddings[1::2], strict=True))[::-1]

    def padded(image: Tensor) -> Tensor:
        if mode == "constant":
            return arrangement.pad(image, margins, pad_value)
        for length, margin in zip(image.shape[2:], margins, strict=True):
            if length == 0:
                raise v.Unsupported("padding an empty dim with its own entries is not modelled")
            v.require(mode != "reflect" or max(margin) < length, "the padding is too wide")
        return arrangement.pad_edges(image, margins, mode)

    return _with_channels_first(padded, x, data_format)


def _slidings(
    lengths: Sequence[Size], kernel: Ints, strides: Ints, paddings: Ints, algorithm: Padding
) -> list[Sliding]:
    dims = len(lengths)
    v.require(len(paddings) in (dims, 2 * dims), "each dim needs one or two paddings")
    if algorithm == "SAME":
        return list(map(same_sliding, lengths, kernel, strides))
    margins = fixed_margins(paddings, dims, algorithm)
    if margins[0] != margins[1] or not all(
        0 <= margin < k for margin, k in zip(margins[0], kernel, strict=True)
    ):
        raise v.Unsupported("pooling is modelled with the same padding on both sides, less than the window")
    return list(map(Sliding, strides, *margins))


def _windows(length: Size, kernel: int, sliding: Sliding, ceil_mode: bool, exclusive: bool) -> Windows:
    missing = kernel - (length + sliding.before + sliding.after)
    if missing > 0 and not ceil_mode:  # the kernel divides towards zero, and clips the one window
        v.require(missing < 2 * sliding.stride, "the window is larger than the padded input")
        clipped = pooling.sliding_windows(length, kernel, sliding, True, not exclusive)
        return clipped._replace(total=int(bool(missing < sliding.stride)))
    windows = pooling.sliding_windows(length, kernel, sliding, ceil_mode, not exclusive)
    if ceil_mode and (
        missing >= sliding.stride or windows.total != sliding.steps(length + sliding.stride - 1, kernel)
    ):
        raise v.Unsupported("with ceil_mode, a window that holds too little of the input is not modelled")
    return windows


def _declare_pool(dims: int, formats: Any, channels_first: str) -> None:
    ones, zeros = (1,) * dims, (0,) * dims
    samples = {
        "kernel_size": [(2,) * dims, (*ones[1:], 3)],
        "strides": [ones, (2,) * dims],
        "paddings": [zeros, ones],
    }

    @paddle_op(f"pool{dims}d", samples=samples)
    def pool(
        x: Tensor,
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
        """With `adaptive`, `kernel_size` is the size of the output."""
        v.require(len(kernel_size) == dims and min(kernel_size) > 0, "each dim needs a positive kernel size")
        v.require(len(strides) == dims and min(strides) > 0, "each dim needs a positive stride")
        if adaptive and (global_pooling or pooling_type == "max"):
            raise v.Unsupported("only an average that is not global is modelled as adaptive")
        if padding_algorithm == "SAME" and (ceil_mode or not exclusive):
            raise v.Unsupported("SAME padding is modelled only when exclusive and without ceil_mode")

        def pooled(image: Tensor) -> Tensor:
            lengths = image.shape[2:]
            if any(length == 0 for length in lengths):
                raise v.Unsupported("pooling an empty dim is not modelled")
            if global_pooling or adaptive:
                windows = list(
                    map(pooling.adaptive_windows, lengths, ones if global_pooling else kernel_size)
                )
            else:
                slidings = _slidings(lengths, kernel_size, strides, paddings, padding_algorithm)
                along = zip(lengths, kernel_size, slidings, strict=True)
                windows = [_windows(*dim, ceil_mode, exclusive) for dim in along]
            if pooling_type == "max":
                return pooling.max_pool(image, windows)[0]
            return pooling.average_pool(image, windows)

        return _with_channels_first(pooled, x, data_format)


_declare_pool(2, Format2d, "NCHW")
_declare_pool(3, Format3d, "NCDHW")
