"""Padding with a constant or with the tensor's own entries."""

from typing import Literal

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Scalar, Shape, Tensor
from verispmd.semantics.formulas import arrangement
from verispmd.semantics.formulas.arrangement import EdgeMode, Margins
from verispmd.semantics.formulas.shapes import require_shape
from verispmd.semantics.ops.aten.binding import aten
from verispmd.semantics.ops.aten.checks import entry_of, require_number, require_rank, require_same_floats

_PADS = {"pad": [(0, 0), (1, 1), (1, 0), (-1, 0), (1, -1), (0, 0, 1, 2), (1, 1, 1, 1)]}


def _margins(pad: Shape) -> Margins:
    """PyTorch lists the last dim first."""
    v.require(len(pad) % 2 == 0, "each dim needs two margins")
    return list(zip(pad[::2], pad[1::2], strict=True))[::-1]


@aten("constant_pad_nd", samples=_PADS)
def constant_pad(self: Tensor, pad: Shape, value: Scalar = 0) -> Tensor:
    margins = _margins(pad)
    for length, (before, after) in zip(reversed(self.shape), reversed(margins), strict=False):
        v.require(length + v.min_size(before, 0) + v.min_size(after, 0) >= 0, "more is cut than there is")
    return arrangement.pad(self, margins, entry_of(self, value))


def _pad_edges(x: Tensor, padding: Shape, dims: int, mode: EdgeMode) -> Tensor:
    require_rank(x, dims + 1, dims + 2)
    v.require(len(padding) == 2 * dims, f"the padding must have {2 * dims} entries")
    margins = _margins(padding)
    if mode != "circular":
        require_number(x)
        for length in x.shape[-dims - 1 :]:
            v.require(length > 0, "only the batch may be empty")
    for length, (before, after) in zip(x.shape[-dims:], margins, strict=True):
        widest = v.max_size(before, after)
        v.require(mode == "replicate" or widest <= length - (mode == "reflect"), "the padding is too wide")
        v.require(length + before + after >= 0, "more is cut than there is")
        if mode == "circular" and (before < 0 or after < 0):
            raise v.Unsupported("negative circular padding is not modelled")
    padded = arrangement.pad_edges(x, margins, mode)
    v.require(mode == "circular" or sum(padded.shape[-dims:]) > 0, "every padded dim would be empty")
    return padded


def _define_edge_padding(name: str, mode: EdgeMode, dims: int) -> None:
    samples = {"padding": [(1, 1) * dims, (0, 2) + (0, 0) * (dims - 1), (0, 0) * (dims - 1) + (1, 0)]}

    @aten(f"{name}_pad{dims}d", samples=samples)
    def forward(self: Tensor, padding: Shape) -> Tensor:
        return _pad_edges(self, padding, dims, mode)

    @aten(f"{name}_pad{dims}d_backward", samples=samples)
    def backward(grad_output: Tensor, self: Tensor, padding: Shape) -> Tensor:
        require_same_floats(grad_output, self)
        require_rank(self, dims + 1, dims + 2)
        # Unlike the forward kernels, all but one of these take a tensor without channels.
        channels = self.shape[-dims - 1] if (mode, dims) == ("replicate", 3) else 1
        padded = forward(v.full((channels, *self.shape[-dims:]), 0.0), padding)
        require_shape(grad_output, (*self.shape[:-dims], *padded.shape[1:]), "the gradient")
        return arrangement.pad_edges_grad(grad_output, _margins(padding), mode)


for _dims in (1, 2, 3):
    _define_edge_padding("reflection", "reflect", _dims)
    _define_edge_padding("replication", "replicate", _dims)


@aten("pad", samples={"pad": [pad for pad in _PADS["pad"] if min(pad) >= 0]})
def pad(
    self: Tensor,
    pad: Shape,
    mode: Literal["constant", "reflect", "replicate", "circular"] = "constant",
    value: Scalar | None = None,
) -> Tensor:
    if mode == "constant":
        return constant_pad(self, pad, 0 if value is None else value)
    v.require(value is None or value == 0, "only constant padding takes a value")
    v.require(len(pad) in (2, 4, 6), "one, two or three dims can be padded")
    return _pad_edges(self, pad, len(pad) // 2, mode)
