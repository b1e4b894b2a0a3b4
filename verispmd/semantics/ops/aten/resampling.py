"""Upsampling, forward and backward."""

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Scalar, Shape, Tensor
from verispmd.semantics.formulas.arrangement import swap_axes
from verispmd.semantics.formulas.resampling import Mode, Resizing, resize, resize_grad
from verispmd.semantics.formulas.shapes import require_shape
from verispmd.semantics.op import Op
from verispmd.semantics.ops.aten.checks import require_float
from verispmd.semantics.parameters import Parameter
from verispmd.semantics.registry import register

Scales: TypeAlias = Sequence[Scalar | None]
Window: TypeAlias = Callable[[Tensor], Tensor]
_SCALE_NAMES = {1: ["scales"], 2: ["scales_h", "scales_w"], 3: ["scales_d", "scales_h", "scales_w"]}


def _scale_in_use(*_: float) -> float:
    """A proof holds whichever it is."""
    raise v.Unspecified


def _resizings(
    mode: Mode, shape: Shape, output_size: Shape, align_corners: bool, scales: Scales, antialias: bool
) -> list[Resizing]:
    v.require(len(shape) - 2 == len(output_size) == len(scales), "the sizes have the wrong number of dims")
    for length in (*shape[2:], *output_size):
        v.require(length > 0, "a resized dim is empty")
    resizings = []
    scale: Scalar | Tensor | None
    for length, new_length, scale in zip(shape[2:], output_size, scales, strict=True):
        if scale is not None and (scale <= 0 or length * scale == new_length):
            scale = None
        if not antialias and scale is not None and (length == new_length or 2 * length == new_length):
            v.note("some kernels ignore a scale at these sizes, and others do not")
            scale = v.opaque(_scale_in_use, [], [], (), "float64", [length, new_length, scale])
        resizings.append(Resizing(mode, length, new_length, align_corners, scale))
    return resizings


def _triangle(distance: Tensor) -> Tensor:
    return v.maximum(1 - distance, 0)


def _keys_cubic(distance: Tensor) -> Tensor:
    inner = (1.5 * distance - 2.5) * distance * distance + 1
    outer = ((2.5 - 0.5 * distance) * distance - 4) * distance + 2
    return v.where(distance < 1, inner, v.where(distance < 2, outer, 0))


def _lanczos(distance: Tensor) -> Tensor:
    angle = distance * math.pi
    lobes = 3 * v.sin(angle) * v.sin(angle / 3) / (angle * angle)
    return v.where(distance == 0, 1, v.where(distance < 3, lobes, 0))


def _smoothing(window: Window, resizing: Resizing) -> Tensor:
    """The weight of each old position in each new one. The window widens as the image shrinks."""
    _, length, new_length, align_corners, scale = resizing
    if align_corners:
        step = v.where(
            v.as_tensor(new_length) > 1, v.as_tensor(length - 1) / v.max_size(new_length - 1, 1), 0
        )
    else:
        step = v.as_tensor(length) / new_length if scale is None else 1 / v.as_tensor(scale)
    weights = v.tabulate(
        (new_length, length), lambda i, j: window(abs(j + 0.5 - step * (i + 0.5)) / v.maximum(step, 1))
    )
    total = v.sum(weights, [1], keepdim=True)
    return v.where(total == 0, weights, weights / total)


def _antialiased(window: Window, x: Tensor, resizings: Sequence[Resizing]) -> Tensor:
    """Unlike its gradient, it leaves a dim alone that keeps its length, whatever the scale."""
    if resizings[1].new_length == 1 and resizings[0].new_length != resizings[0].length:
        raise v.Unsupported("the CPU's kernel departs from its formula where the result is one column")
    steps = [r if r.scale is None or r.length != r.new_length else r._replace(scale=None) for r in resizings]
    if any(r.scale is not None and r.new_length > r.length * r.scale for r in steps):
        raise v.Unsupported("a scale that is too small for the new size makes the kernel read past the image")
    rows, columns = (_smoothing(window, resizing).to(x.dtype) for resizing in steps)
    return rows @ x @ swap_axes(columns)


def _antialiased_grad(window: Window, grad: Tensor, resizings: Sequence[Resizing]) -> Tensor:
    rows, columns = (_smoothing(window, resizing).to(grad.dtype) for resizing in resizings)
    return swap_axes(rows) @ grad @ columns


def _define(name: str, mode: Mode, dims: int, window: Window | None = None) -> None:
    """The schemas differ in the names of their scales, and in whether they have `align_corners`."""

    def resizings(shape: Shape, output_size: Shape, options: dict[str, Any]) -> list[Resizing]:
        scales = [options.get(scale) for scale in _SCALE_NAMES[dims]]
        return _resizings(mode, shape, output_size, options.get("align_corners", False), scales, bool(window))

    def forward(self: Tensor, output_size: Shape, **options: Any) -> Tensor:
        if self.dtype == "uint8":
            raise v.Unsupported("the rounding of uint8 images is not modelled")
        if window and self.kind != "float":
            raise v.Unsupported("the kernel takes other entries than floats only at some sizes")
        require_float(self)
        steps = resizings(self.shape, output_size, options)
        v.require(self.shape[1] > 0, "there must be a channel")
        return _antialiased(window, self, steps) if window else resize(self, steps)

    def backward(grad_output: Tensor, output_size: Shape, input_size: Shape, **options: Any) -> Tensor:
        require_float(grad_output)
        require_shape(grad_output, (*input_size[:2], *output_size), "the gradient")
        steps = resizings(input_size, output_size, options)
        return _antialiased_grad(window, grad_output, steps) if window else resize_grad(grad_output, steps)

    options = [Parameter(scale, "scalar", optional=True, default=None) for scale in _SCALE_NAMES[dims]]
    if "nearest" not in mode:
        options.insert(0, Parameter("align_corners", "bool"))
    size, old_size = Parameter("output_size", "shape"), Parameter("input_size", "shape")
    samples = {"output_size": [(4,) * dims, (3,) * dims], **dict.fromkeys(_SCALE_NAMES[dims], (None,))}
    signature = (Parameter("self", "tensor"), size, *options)
    register(Op(f"aten.{name}.default", forward, samples=samples, signature=signature))
    signature = (Parameter("grad_output", "tensor"), size, old_size, *options)
    register(
        Op(f"aten.{name}_backward.default", backward, {"input_size": 0}, samples=samples, signature=signature)
    )


for _dims in (1, 2, 3):
    _define(f"upsample_nearest{_dims}d", "nearest", _dims)
    _define(f"_upsample_nearest_exact{_dims}d", "nearest_exact", _dims)
_define("upsample_linear1d", "linear", 1)
_define("upsample_bilinear2d", "linear", 2)
_define("upsample_trilinear3d", "linear", 3)
_define("upsample_bicubic2d", "cubic", 2)
_define("_upsample_bilinear2d_aa", "linear", 2, _triangle)
_define("_upsample_bicubic2d_aa", "cubic", 2, _keys_cubic)
_define("_upsample_lanczos2d_aa", "cubic", 2, _lanczos)
