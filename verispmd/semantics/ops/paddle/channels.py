"""Ops that scale, shift or combine the channels of images, and the gradients of shuffling and padding."""

from typing import Literal

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Axis, Ints, Scalar, Tensor
from verispmd.semantics.formulas import arrangement
from verispmd.semantics.formulas.shapes import on_axis, replaced, require_shape, without
from verispmd.semantics.ops.declare import paddle_op
from verispmd.semantics.ops.paddle import images
from verispmd.semantics.ops.paddle.convolution import Format2d, Format3d
from verispmd.semantics.ops.paddle.images import _with_channels_first

Layout = Literal["NCHW", "NHWC", "AnyLayout"]
_GROUPS = {"groups": (2, 3)}
_SHIFTS = {"seg_num": (2, 1), "shift_ratio": (0.25, 0.375)}


@paddle_op("pixel_shuffle_grad", samples={"upscale_factor": (1, 2)})
def pixel_shuffle_grad(out_grad: Tensor, upscale_factor: int = 1, data_format: Format2d = "NCHW") -> Tensor:
    return images.pixel_unshuffle(out_grad, upscale_factor, data_format)


@paddle_op("pixel_unshuffle_grad", samples={"downscale_factor": (1, 2)})
def pixel_unshuffle_grad(
    out_grad: Tensor, downscale_factor: int = 1, data_format: Format2d = "NCHW"
) -> Tensor:
    return images.pixel_shuffle(out_grad, downscale_factor, data_format)


@paddle_op("channel_shuffle_grad", samples={"groups": (1, 2)})
def channel_shuffle_grad(out_grad: Tensor, groups: int, data_format: Format2d = "NCHW") -> Tensor:
    def unshuffled(grad: Tensor) -> Tensor:
        v.require(groups > 0 and grad.shape[1] % groups == 0, "the groups must divide the channels")
        members = grad.shape[1] // groups
        return arrangement.remap(
            grad,
            1,
            grad.shape[1],
            lambda c: c % v.max_size(members, 1) * groups + c // v.max_size(members, 1),
        )

    return _with_channels_first(unshuffled, out_grad, data_format)


def _of_four_bytes(x: Tensor) -> Tensor:
    if x.dtype != "float32":
        raise v.Unsupported("the kernel copies four bytes for each entry, so it is modelled for float32")
    return x


@paddle_op("shuffle_channel", samples={"group": (1, 2)})
def shuffle_channel(x: Tensor, group: int = 1) -> Tensor:
    return images.channel_shuffle(_of_four_bytes(x), group)


@paddle_op("shuffle_channel_grad", samples={"group": (1, 2)})
def shuffle_channel_grad(out_grad: Tensor, group: int = 1) -> Tensor:
    return channel_shuffle_grad(_of_four_bytes(out_grad), group)


@paddle_op("pad3d_grad", samples={"paddings": [(1, 0, 0, 1, 0, 0), (0, 0, 0, 0, 1, 1)]})
def pad3d_grad(
    x: Tensor,
    out_grad: Tensor,
    paddings: Ints,
    mode: Literal["constant", "reflect", "replicate", "circular"] = "constant",
    pad_value: Scalar = 0.0,
    data_format: Format3d = "NCDHW",
) -> Tensor:
    require_shape(out_grad, images.pad3d(x, paddings, mode, pad_value, data_format).shape, "out_grad")
    margins = list(zip(paddings[::2], paddings[1::2], strict=True))[::-1]

    def unpadded(grad: Tensor) -> Tensor:
        if mode == "constant":
            return arrangement.pad(grad, [(-before, -after) for before, after in margins])
        return arrangement.pad_edges_grad(grad, margins, mode)

    return _with_channels_first(unpadded, out_grad, data_format)


def _shifted(x: Tensor, frames: int, ratio: Scalar, data_format: str, step: int) -> Tensor:
    """One share of the channels reads `step` frames back, and the next share as far ahead."""
    v.require(frames > 0, "a clip needs a frame")
    v.require((ratio > 0) & (2 * ratio < 1), "shift_ratio must lie between 0 and 0.5")

    def shifted(image: Tensor) -> Tensor:
        v.require(image.shape[0] % frames == 0, "the batch must hold whole clips")
        share = v.size(image, 1) * ratio

        def entry(n: Tensor, c: Tensor, *pixel: Tensor) -> Tensor:
            def frame(offset: int) -> Tensor:
                time = n % frames + offset
                return v.where((time >= 0) & (time < frames), image.at(n + offset, c, *pixel), 0)

            return v.where(
                c + 1 <= share, frame(-step), v.where(c + 1 <= 2 * share, frame(step), image.at(n, c, *pixel))
            )

        return v.tabulate(image.shape, entry)

    return _with_channels_first(shifted, x, data_format)


@paddle_op("temporal_shift", samples=_SHIFTS)
def temporal_shift(
    x: Tensor, seg_num: int, shift_ratio: Scalar = 0.25, data_format: Format2d = "NCHW"
) -> Tensor:
    return _shifted(x, seg_num, shift_ratio, data_format, 1)


@paddle_op("temporal_shift_grad", samples=_SHIFTS)
def temporal_shift_grad(
    out_grad: Tensor, seg_num: int, shift_ratio: Scalar = 0.25, data_format: Format2d = "NCHW"
) -> Tensor:
    return _shifted(out_grad, seg_num, shift_ratio, data_format, -1)


def _channel_axis(x: Tensor, scale: Tensor, bias: Tensor, data_layout: Layout) -> int:
    v.require(x.ndim >= 2, "x needs a batch and channels")
    axis = 1 if data_layout == "NCHW" else x.ndim - 1
    v.require((x.shape[0] > 0) & (x.shape[axis] > 0), "the kernel divides by the batch and the channels")
    require_shape(scale, [x.shape[axis]], "scale")
    require_shape(bias, [x.shape[axis]], "bias")
    return axis


@paddle_op("affine_channel")
def affine_channel(x: Tensor, scale: Tensor, bias: Tensor, data_layout: Layout = "AnyLayout") -> Tensor:
    axis = _channel_axis(x, scale, bias, data_layout)
    return x * on_axis(scale, axis, x.ndim) + on_axis(bias, axis, x.ndim)


@paddle_op("affine_channel_grad")
def affine_channel_grad(
    x: Tensor, scale: Tensor, bias: Tensor, out_grad: Tensor, data_layout: Layout = "AnyLayout"
) -> tuple[Tensor, Tensor, Tensor]:
    axis = _channel_axis(x, scale, bias, data_layout)
    require_shape(out_grad, x.shape, "out_grad")
    others = without(range(x.ndim), axis)
    return out_grad * on_axis(scale, axis, x.ndim), v.sum(out_grad * x, others), v.sum(out_grad, others)


@paddle_op("maxout", samples=_GROUPS)
def maxout(x: Tensor, groups: int, axis: Axis = 1) -> Tensor:
    """The max of each run of `groups` channels."""
    v.require(x.ndim == 4 and axis in (1, 3, -1), "x must have rank 4, with its channels on axis 1 or 3")
    axis = v.normalize_axis(axis, 4)
    v.require(groups > 1 and x.shape[axis] % groups == 0, "groups must be above 1 and divide the channels")
    return v.tabulate(
        replaced(x.shape, axis, x.shape[axis] // groups),
        lambda *i: v.fold("max", [groups], lambda k: x.at(*replaced(i, axis, i[axis] * groups + k))),
    )


@paddle_op("maxout_grad", samples=_GROUPS)
def maxout_grad(x: Tensor, out: Tensor, out_grad: Tensor, groups: int, axis: Axis = 1) -> Tensor:
    """The first channel of a run that equals `out` gets the gradient."""
    require_shape(out, maxout(x, groups, axis).shape, "out")
    require_shape(out_grad, out.shape, "out_grad")
    axis = v.normalize_axis(axis, 4)

    def entry(*i: Tensor) -> Tensor:
        run = replaced(i, axis, i[axis] // groups)

        def candidate(k: Tensor) -> Tensor:
            return v.where(x.at(*replaced(i, axis, run[axis] * groups + k)) == out.at(*run), k, groups)

        return v.where(v.fold("min", [groups], candidate) == i[axis] % groups, out_grad.at(*run), 0)

    return v.tabulate(x.shape, entry)
