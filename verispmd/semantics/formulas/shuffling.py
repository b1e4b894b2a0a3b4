"""Shuffling the channels of images, among themselves or with pixels."""

from verispmd.semantics import dsl as v
from verispmd.semantics.formulas.arrangement import remap
from verispmd.semantics.tensor import Tensor


def pixel_shuffle(image: Tensor, r: int) -> Tensor:
    """Each run of r * r channels becomes a block of r by r pixels."""
    v.require(image.ndim >= 3 and r > 0, "it needs three dims and a positive factor")
    *batch, channels, height, width = image.shape
    v.require(channels % (r * r) == 0, "the factor's square must divide the channels")

    def entry(*i: Tensor) -> Tensor:
        *lead, c, y, x = i
        return image.at(*lead, (c * r + y % r) * r + x % r, y // r, x // r)

    return v.tabulate((*batch, channels // (r * r), height * r, width * r), entry)


def pixel_unshuffle(image: Tensor, r: int) -> Tensor:
    v.require(image.ndim >= 3 and r > 0, "it needs three dims and a positive factor")
    *batch, channels, height, width = image.shape
    v.require((height % r == 0) & (width % r == 0), "the factor must divide the height and the width")

    def entry(*i: Tensor) -> Tensor:
        *lead, c, y, x = i
        return image.at(*lead, c // (r * r), y * r + c // r % r, x * r + c % r)

    return v.tabulate((*batch, channels * r * r, height // r, width // r), entry)


def channel_shuffle(image: Tensor, groups: int) -> Tensor:
    v.require(image.ndim >= 3 and groups > 0, "it needs three dims and a group")
    channels = image.shape[1]
    v.require(channels % groups == 0, "the groups must divide the channels")
    return remap(image, 1, channels, lambda c: c % groups * (channels // groups) + c // groups)
