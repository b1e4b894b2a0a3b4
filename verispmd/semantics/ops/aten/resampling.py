"""Upsampling, forward and backward."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Scalar, Shape, Tensor
from verispmd.semantics.formulas.resampling import Mode, Resizing, resize, resize_grad
from verispmd.semantics.formulas.shapes import require_shape
from verispmd.semantics.op import Op
from verispmd.semantics.ops.aten.checks import require_float
from verispmd.semantics.parameters import Parameter
from verispmd.semantics.registry import register

Scales: TypeAlias = Sequence[Scalar | None]
_SCALE_NAMES = {1: ["scales"], 2: ["scales_h", "scales_w"], 3: ["scales_d", "scales_h", "scales_w"]}


def _resizings(
    mode: Mode, shape: Shape, output_size: Shape, align_corners: bool, scales: Scales
) -> list[Resizing]:
    v.require(len(shape) - 2 == len(output_size) == len(scales), "the sizes have the wrong number of dims")
    for length in (*shape[2:], *output_size):
        v.require(length > 0, "a resized dim is empty")
    resizings = []
    for length, new_length, scale in zip(shape[2:], output_size, scales, strict=True):
        if scale is not None and (scale <= 0 or length * scale == new_length):
            scale = None
        if scale is not None and (length == new_length or 2 * length == new_length):
            raise v.Unsupported("some kernels ignore a scale at these sizes, and others do not")
        resizings.append(Resizing(mode, length, new_length, align_corners, scale))
    return resizings


def _define(name: str, mode: Mode, dims: int) -> None:
    """The schemas differ in the names of their scales, and in whether they have `align_corners`."""

    def resizings(shape: Shape, output_size: Shape, options: dict[str, Any]) -> list[Resizing]:
        scales = [options.get(scale) for scale in _SCALE_NAMES[dims]]
        return _resizings(mode, shape, output_size, options.get("align_corners", False), scales)

    def forward(self: Tensor, output_size: Shape, **options: Any) -> Tensor:
        if self.dtype == "uint8":
            raise v.Unsupported("the rounding of uint8 images is not modelled")
        require_float(self)
        steps = resizings(self.shape, output_size, options)
        v.require(self.shape[1] > 0, "there must be a channel")
        return resize(self, steps)

    def backward(grad_output: Tensor, output_size: Shape, input_size: Shape, **options: Any) -> Tensor:
        require_float(grad_output)
        require_shape(grad_output, (*input_size[:2], *output_size), "the gradient")
        return resize_grad(grad_output, resizings(input_size, output_size, options))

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
