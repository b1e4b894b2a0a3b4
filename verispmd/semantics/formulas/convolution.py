"""Convolution in any number of dims. Inputs are (batch, channels, ...), weights (out, in / groups, ...)."""

from collections.abc import Sequence
from typing import NamedTuple

from verispmd.semantics import dsl as v
from verispmd.semantics.formulas.arrangement import pad
from verispmd.semantics.formulas.shapes import all_of, inside
from verispmd.semantics.tensor import Size, Tensor


class Sliding(NamedTuple):
    """How a kernel moves along one axis."""

    stride: int = 1
    before: Size = 0
    after: Size = 0
    dilation: int = 1

    def span(self, kernel: Size) -> Size:
        return self.dilation * (kernel - 1) + 1

    def steps(self, length: Size, kernel: Size) -> Size:
        """The length of the output."""
        return (length + self.before + self.after - self.span(kernel)) // self.stride + 1

    def covered(self, steps: Size, kernel: Size) -> Size:
        """The shortest input that gives an output of this length."""
        return (steps - 1) * self.stride + self.span(kernel) - self.before - self.after


def _padded(x: Tensor, slidings: Sequence[Sliding]) -> Tensor:
    return pad(x, [(s.before, s.after) for s in slidings])


def _taps(steps: Sequence[Tensor], offsets: Sequence[Tensor], slidings: Sequence[Sliding]) -> list[Tensor]:
    return [o * s.stride + k * s.dilation for o, k, s in zip(steps, offsets, slidings, strict=True)]


def _in_same_group(channel: Tensor, channels: Size, member: Tensor, members: Size, groups: Size) -> Tensor:
    """The other side's channel that is this member of the group that `channel` belongs to."""
    return member if groups == 1 else channel // (channels // groups) * members + member


def convolve(x: Tensor, weight: Tensor, slidings: Sequence[Sliding], groups: Size = 1) -> Tensor:
    outputs, members, *kernel = weight.shape
    v.require(x.shape[1] == members * groups, "the input's channels do not match the weight's")
    v.require(outputs % groups == 0, "the groups do not divide the output's channels")
    steps = [s.steps(n, k) for s, n, k in zip(slidings, x.shape[2:], kernel, strict=True)]
    padded = _padded(x, slidings)

    def entry(n: Tensor, out: Tensor, *step: Tensor) -> Tensor:
        def product(member: Tensor, *offset: Tensor) -> Tensor:
            channel = _in_same_group(out, outputs, member, members, groups)
            return padded.at(n, channel, *_taps(step, offset, slidings)) * weight.at(out, member, *offset)

        return v.fold("sum", (members, *kernel), product)

    return v.tabulate((x.shape[0], outputs, *steps), entry)


def convolve_transposed(
    x: Tensor, weight: Tensor, lengths: Sequence[Size], slidings: Sequence[Sliding], groups: Size = 1
) -> Tensor:
    """The adjoint of `convolve` for an input of these spatial lengths, and so also its input's gradient."""
    inputs, members, *kernel = weight.shape
    v.require(x.shape[1] == inputs, "the input's channels do not match the weight's")
    v.require(inputs % groups == 0, "the groups do not divide the input's channels")

    def entry(n: Tensor, out: Tensor, *position: Tensor) -> Tensor:
        def product(member: Tensor, *offset: Tensor) -> Tensor:
            channel = _in_same_group(out, members * groups, member, inputs // groups, groups)
            starts = [
                p + s.before - k * s.dilation for p, k, s in zip(position, offset, slidings, strict=True)
            ]
            step = [start // s.stride for start, s in zip(starts, slidings, strict=True)]
            aligned = all_of([start % s.stride == 0 for start, s in zip(starts, slidings, strict=True)])
            reached = v.where(aligned & inside(step, x.shape[2:]), x.at(n, channel, *step), 0)
            return reached * weight.at(channel, out if groups == 1 else out % members, *offset)

        return v.fold("sum", (inputs // groups, *kernel), product)

    return v.tabulate((x.shape[0], members * groups, *lengths), entry)


def convolve_weight_grad(
    grad: Tensor, x: Tensor, weight_shape: Sequence[Size], slidings: Sequence[Sliding], groups: Size = 1
) -> Tensor:
    padded = _padded(x, slidings)

    def entry(out: Tensor, member: Tensor, *offset: Tensor) -> Tensor:
        channel = _in_same_group(out, weight_shape[0], member, weight_shape[1], groups)
        return v.fold(
            "sum",
            (grad.shape[0], *grad.shape[2:]),
            lambda n, *step: grad.at(n, out, *step) * padded.at(n, channel, *_taps(step, offset, slidings)),
        )

    return v.tabulate(weight_shape, entry)
