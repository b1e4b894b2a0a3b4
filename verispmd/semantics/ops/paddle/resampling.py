"""Resizing images."""

import itertools
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Index, Tensor, Tensors
from verispmd.semantics.formulas.arrangement import move_axes
from verispmd.semantics.formulas.resampling import Mode, Resizing, resize, resize_grad
from verispmd.semantics.formulas.shapes import require_shape
from verispmd.semantics.ops.declare import paddle_op
from verispmd.semantics.ops.paddle.convolution import Format2d
from verispmd.semantics.tensor import Operand, Size

Taps = list[tuple[Tensor, Operand]]


def _taps_around(source: Tensor, resizing: Resizing) -> Taps:
    return Resizing(resizing.mode, resizing.length, resizing.new_length, scale=1).taps(source)


class _FromTheCorner(Resizing):
    """With align_mode 1, a pixel stands at its corner and not at its centre."""

    def taps(self, i: Tensor) -> Taps:
        return _taps_around(i / self._stretch(), self)


class _Collapsed(Resizing):
    """For a new length of 1, some kernels take the ratio of the lengths to be 0."""

    def taps(self, i: Tensor) -> Taps:
        return _taps_around(v.as_tensor(-0.5), self)


class _NearestAligned(Resizing):
    def taps(self, i: Tensor) -> Taps:
        span = v.max_size(self.new_length - 1, 1)
        return [((2 * i * (self.length - 1) + span) // (2 * span), 1)]


class _Interpolation(NamedTuple):
    mode: Mode
    data_format: str
    sizes: Sequence[int]
    scales: Sequence[float]
    align_corners: bool
    align_mode: int
    collapses: bool

    def channels_first(self, x: Tensor) -> Tensor:
        v.require(x.ndim == len(self.sizes) + 2, f"the tensors must have rank {len(self.sizes) + 2}")
        return x if self.data_format == "NCHW" else move_axes(x, [-1], [1])

    def in_format(self, x: Tensor) -> Tensor:
        return x if self.data_format == "NCHW" else move_axes(x, [1], [-1])

    def resizings(self, image: Tensor) -> list[Resizing]:
        lengths = image.shape[2:]
        scales = [Fraction(str(scale)) for scale in self.scales]
        if scales and len(scales) != len(lengths):
            raise v.Unsupported("it is modelled with no scale, or one for each dim")
        sizes = [n * s.numerator // s.denominator for n, s in zip(lengths, scales, strict=False)]
        if any(length <= 0 for length in (*lengths, *(sizes or self.sizes))):
            raise v.Unsupported("resizing from or to an empty dim is not modelled")
        if scales and all(old == new for old, new in zip(lengths, sizes, strict=True)):
            scales = []  # the kernel copies
        return list(
            itertools.starmap(self._resizing, itertools.zip_longest(lengths, sizes or self.sizes, scales))
        )

    def _resizing(self, length: Size, new_length: Size, scale: Fraction | None) -> Resizing:
        kind = Resizing
        if self.mode == "nearest":
            kind = _NearestAligned if self.align_corners else Resizing
        elif self.align_corners:
            kind = Resizing
        elif self.mode == "linear" and self.align_mode == 1:
            kind = _FromTheCorner
        elif self.collapses and new_length == 1:
            kind = _Collapsed
        return kind(self.mode, length, new_length, self.align_corners, scale)


def _declare_interpolation(name: str, mode: Mode, method: Any, ranks: Sequence[int]) -> None:
    """The data format says only whether the channels come first or last, whatever the rank."""
    dims = ranks[0] - 2
    samples = {
        "out_size": [None],
        "size_tensor": [None],
        "scale_tensor": [None],
        "out_d": [2] if 5 in ranks else [0],
        "out_h": [2, 3] if dims > 1 else [0],
        "out_w": [4, 3],
        "scale": [(), (2.0,) * dims],
    }

    def sizes_for(x: Tensor, sizes: Sequence[int], *tensors: object) -> Sequence[int]:
        if any(tensor is not None for tensor in tensors):
            raise v.Unsupported("the shape of its output depends on the entries of a tensor")
        if x.ndim not in ranks:
            raise v.Unsupported(f"it is modelled at rank {' or '.join(map(str, ranks))}")
        return sizes[5 - x.ndim :]

    @paddle_op(f"{name}_interp", samples=samples)
    def forward(
        x: Tensor,
        out_size: Index | None = None,
        size_tensor: Tensors | None = None,
        scale_tensor: Tensor | None = None,
        data_format: Format2d = "NCHW",
        out_d: int = 0,
        out_h: int = 0,
        out_w: int = 0,
        scale: Sequence[float] = (),
        interp_method: method = name,
        align_corners: bool = True,
        align_mode: Literal[0, 1] = 1,
    ) -> Tensor:
        sizes = sizes_for(x, (out_d, out_h, out_w), out_size, size_tensor, scale_tensor)
        how = _Interpolation(mode, data_format, sizes, scale, align_corners, align_mode, dims == 2)
        for length in x.shape[2:]:
            v.require(length > 0, "whatever the format, only the first two dims may be empty")
        image = how.channels_first(x)
        return how.in_format(resize(image, how.resizings(image)))

    @paddle_op(f"{name}_interp_grad", samples=samples)
    def backward(
        x: Tensor,
        out_size: Index | None,
        size_tensor: Tensors | None,
        scale_tensor: Tensor | None,
        out_grad: Tensor,
        data_format: Format2d = "NCHW",
        out_d: int = 0,
        out_h: int = 0,
        out_w: int = 0,
        scale: Sequence[float] = (),
        interp_method: method = name,
        align_corners: bool = True,
        align_mode: Literal[0, 1] = 1,
    ) -> Tensor:
        sizes = sizes_for(x, (out_d, out_h, out_w), out_size, size_tensor, scale_tensor)
        how = _Interpolation(mode, data_format, sizes, scale, align_corners, align_mode, dims <= 2)
        image, grad = how.channels_first(x), how.channels_first(out_grad)
        resizings = how.resizings(image)
        require_shape(grad, (*image.shape[:2], *(r.new_length for r in resizings)), "out_grad")
        return how.in_format(resize_grad(grad, resizings))


_declare_interpolation("nearest", "nearest", Literal["nearest"], [4, 5])
_declare_interpolation("linear", "linear", Literal["linear"], [3])
_declare_interpolation("bilinear", "linear", Literal["bilinear"], [4])
_declare_interpolation("trilinear", "linear", Literal["trilinear"], [5])
_declare_interpolation("bicubic", "cubic", Literal["bicubic"], [4])
