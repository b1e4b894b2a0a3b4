"""Cutting images into the patches that a kernel slides over, and adding patches back up."""

from collections.abc import Sequence
from typing import NamedTuple

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Ints, Tensor
from verispmd.semantics.formulas.arrangement import pad
from verispmd.semantics.formulas.convolution import Sliding
from verispmd.semantics.formulas.shapes import all_of, flat_position, inside, require_shape, unflat_position
from verispmd.semantics.ops.declare import paddle_op
from verispmd.semantics.tensor import Size

_SAMPLES = {
    "kernel_sizes": [(2, 2), (1, 2)],
    "strides": [(1, 1), (1, 2)],
    "paddings": [(0, 0, 0, 0), (1, 0, 1, 0)],
    "dilations": [(1, 1)],
}
_FOLD_SAMPLES = _SAMPLES | {"output_sizes": [(2, 3), (3, 3), (3, 4)]}


class Patches(NamedTuple):
    """As columns, they have the shape (batch, channels * kernel entries, patches)."""

    lengths: Sequence[Size]
    kernel: Sequence[int]
    slidings: Sequence[Sliding]
    steps: Sequence[Size]

    def columns_shape(self, batch: Size, channels: Size) -> tuple[Size, ...]:
        return batch, channels * self.kernel[0] * self.kernel[1], self.steps[0] * self.steps[1]

    def cut(self, image: Tensor) -> Tensor:
        padded = pad(image, [(s.before, s.after) for s in self.slidings])

        def entry(n: Tensor, row: Tensor, patch: Tensor) -> Tensor:
            c, *offset = unflat_position(row, (image.shape[1], *self.kernel))
            along = zip(unflat_position(patch, self.steps), offset, self.slidings, strict=True)
            return padded.at(n, c, *(o * s.stride + k * s.dilation for o, k, s in along))

        return v.tabulate(self.columns_shape(*image.shape[:2]), entry)

    def added_up(self, columns: Tensor, batch: Size, channels: Size) -> Tensor:
        """The adjoint of `cut`."""
        require_shape(columns, self.columns_shape(batch, channels), "the columns")

        def entry(n: Tensor, c: Tensor, *position: Tensor) -> Tensor:
            def share(*offset: Tensor) -> Tensor:
                along = zip(position, offset, self.slidings, strict=True)
                starts = [(p + s.before - k * s.dilation, s.stride) for p, k, s in along]
                step = [start // stride for start, stride in starts]
                reached = all_of([start % stride == 0 for start, stride in starts]) & inside(step, self.steps)
                row = flat_position((c, *offset), (channels, *self.kernel))
                return v.where(reached, columns.at(n, row, flat_position(step, self.steps)), 0)

            return v.fold("sum", self.kernel, share)

        return v.tabulate((batch, channels, *self.lengths), entry)


def patches_of(
    lengths: Sequence[Size], kernel: Ints, strides: Ints, paddings: Ints, dilations: Ints
) -> Patches:
    """The paddings are those of the top, left, bottom and right."""
    v.require(len(lengths) == 2, "an image has rank 4")
    v.require(
        len(kernel) == len(strides) == len(dilations) == 2, "each dim needs a size, stride and dilation"
    )
    v.require(len(paddings) == 4, "each side needs a padding")
    v.require(min(*kernel, *strides, *dilations) > 0, "sizes, strides and dilations start at 1")
    if min(paddings) < 0:
        raise v.Unsupported("negative padding is not modelled")
    slidings = list(map(Sliding, strides, paddings[:2], paddings[2:], dilations))
    steps = []
    for sliding, length, size in zip(slidings, lengths, kernel, strict=True):
        # The kernel divides towards zero, so one patch may stick out of the padded image.
        room = length + sliding.before + sliding.after - sliding.span(size)
        v.require(room > -sliding.stride, "a patch is larger than the padded image")
        steps.append(
            sliding.steps(length, size) if sliding.stride == 1 else v.max_size(room, 0) // sliding.stride + 1
        )
    slidings = [s._replace(after=s.after + s.stride - 1) for s in slidings]
    return Patches(lengths, kernel, slidings, steps)


@paddle_op("unfold", samples=_SAMPLES)
def unfold(
    x: Tensor,
    kernel_sizes: Ints,
    strides: Ints = (1, 1),
    paddings: Ints = (0, 0, 0, 0),
    dilations: Ints = (1, 1),
) -> Tensor:
    return patches_of(x.shape[2:], kernel_sizes, strides, paddings, dilations).cut(x)


@paddle_op("unfold_grad", samples=_SAMPLES)
def unfold_grad(
    x: Tensor,
    out_grad: Tensor,
    kernel_sizes: Ints,
    strides: Ints = (1, 1),
    paddings: Ints = (0, 0, 0, 0),
    dilations: Ints = (1, 1),
) -> Tensor:
    return patches_of(x.shape[2:], kernel_sizes, strides, paddings, dilations).added_up(
        out_grad, *x.shape[:2]
    )


def _places(output_sizes: Ints, kernel: Ints, strides: Ints, paddings: Ints, dilations: Ints) -> Patches:
    if paddings[:2] != paddings[2:]:
        raise v.Unsupported("folding is modelled with the same padding on both sides")
    return patches_of(output_sizes, kernel, strides, paddings, dilations)


def _folded(x: Tensor, patches: Patches) -> Tensor:
    v.require(x.ndim == 3, "x must have rank 3")
    v.require((patches.lengths[0] > 0) & (patches.lengths[1] > 0), "the output sizes start at 1")
    if x.shape[1] == 0:
        raise v.Unsupported("the kernel fails on some inputs without channels")
    return patches.added_up(x, x.shape[0], x.shape[1] // (patches.kernel[0] * patches.kernel[1]))


@paddle_op("fold", samples=_FOLD_SAMPLES)
def fold(
    x: Tensor,
    output_sizes: Ints,
    kernel_sizes: Ints,
    strides: Ints = (1, 1),
    paddings: Ints = (0, 0, 0, 0),
    dilations: Ints = (1, 1),
) -> Tensor:
    return _folded(x, _places(output_sizes, kernel_sizes, strides, paddings, dilations))


@paddle_op("fold_grad", samples=_FOLD_SAMPLES)
def fold_grad(
    x: Tensor,
    out_grad: Tensor,
    output_sizes: Ints,
    kernel_sizes: Ints,
    strides: Ints = (1, 1),
    paddings: Ints = (0, 0, 0, 0),
    dilations: Ints = (1, 1),
) -> Tensor:
    patches = _places(output_sizes, kernel_sizes, strides, paddings, dilations)
    require_shape(out_grad, _folded(x, patches).shape, "out_grad")
    return patches.cut(out_grad)
