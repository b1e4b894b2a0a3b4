"""Seeded, adversarial inputs. They are drawn on the host, so that a seed means the same on any device.

Floats are multiples of a power of two wherever possible: their sums are then exact in float64, and the
pieces of a partial input combine to the very tensor that was drawn, ties and zeros included.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

Array: TypeAlias = np.ndarray[Any, Any]

_POOL_SIZE = 256
_WIDE = 64  # beyond this, a right claim can overflow even float64, in exp or prod
_FINE = np.round(np.random.default_rng(0).standard_normal(_POOL_SIZE) * 2**20) / 2**20

# One trial of each style, the most readable first: its floats, and its integers.
_STYLES: dict[str, tuple[Any, Any]] = {
    "small": ([-2, -1, 0, 1, 2, 3], [-2, -1, 0, 1, 2, 3]),
    "ties": ([-1, 0, 1], [-1, 0, 1]),
    "halves": (np.arange(-7, 8) / 2, range(-5, 6)),
    "sparse": ([0] * 10 + [1, -2], [0] * 10 + [1, -2]),
    "dense": ([1] * 10 + [0, -1], [1] * 10 + [0, -1]),
    "positive": ([0.25, 0.5, 1, 2, 3, 5], [1, 2, 3, 5]),
    "constants": ([-4, -3, -1, -0.5], [-4, -3, -2, -1]),
    "fine": (_FINE, range(-9, 10)),
    "scales": (np.round(_FINE * 2**10) * 2.0 ** np.resize(np.arange(-20, -1), _POOL_SIZE), range(-3, 4)),
    "large": (np.round(np.clip(_FINE, -2, 2) * 2**14), range(-3, 4)),
}
ALL_STYLES = tuple(_STYLES)
PROBING_STYLES = ("small", "ties", "halves")
ROUNDING_STYLES = ("fine", "scales", "large")
STYLES_WHEN_LARGE = ("small", "fine", "large")


class Pools(NamedTuple):
    """For each trial, the numbers that its entries are drawn from."""

    floats: Array
    integers: Array
    wide: Array  # per trial


@functools.lru_cache(maxsize=256)
def pools(styles: tuple[str, ...], constants: tuple[float, ...]) -> Pools:
    """The op's own constants are where its behaviour changes, so one trial lies around them."""
    near = [x for c in constants for x in (c - 1, c, c + 1, -c, 2 * c)]
    chosen = [_STYLES[style] for style in styles]
    if near and "constants" in styles:
        chosen[styles.index("constants")] = ([0, *near], [0, *(round(x) for x in near if abs(x) < 2**31)])
    floats = np.stack([np.resize(np.array(pool, dtype=float), _POOL_SIZE) for pool, _ in chosen])
    integers = np.stack([np.resize(np.array(pool, dtype=float), _POOL_SIZE) for _, pool in chosen])
    return Pools(floats, integers, np.abs(floats).max(1) > _WIDE)


def _nonzero(x: Array) -> Array:
    return np.where(x == 0, 1.0, x)


def _below_one(x: Array) -> Array:
    largest = np.abs(x).max(tuple(range(1, x.ndim)), keepdims=True, initial=1)
    return np.asarray(x / 2 ** np.ceil(np.log2(largest + 1)))


def _positive_definite(x: Array) -> Array:
    if x.ndim < 3 or x.shape[-1] != x.shape[-2]:
        return _nonzero(np.abs(x))
    return np.asarray(x @ x.swapaxes(-1, -2) + np.eye(x.shape[-1]))


# Each maps any numbers into a set on which some ops are defined. The widest come first.
SETS: dict[str, Callable[[Array], Array]] = {
    "any": lambda x: x,
    "nonzero": _nonzero,
    "nonnegative": np.abs,
    "positive": lambda x: _nonzero(np.abs(x)),
    "(-1, 1)": _below_one,
    "[0, 1]": lambda x: np.minimum(np.abs(x) / 2, 1),
    "(0, 1)": lambda x: _below_one(_nonzero(np.abs(x))),
    "above 1": lambda x: 1 + _nonzero(np.abs(x)),
    "positive definite": _positive_definite,
}
INTEGER_SETS = ("any", "nonzero", "nonnegative", "positive")


class Domain(NamedTuple):
    """Where the entries of one unsharded input lie."""

    kind: str  # float, int or bool
    within: str | tuple[int, int] = "any"  # one of SETS, or a half-open range
    distinct: bool = False
    sorted: bool = False
    ignored: int | None = None  # a value outside the range that the op takes too


class Drawer:
    """Draws arrays of float64 whose first dim counts trials."""

    def __init__(self, random: np.random.Generator, pools: Pools) -> None:
        self._random, self._pools = random, pools
        self._trials = len(pools.wide)

    def _any(self, kind: str, shape: Sequence[int], copies: tuple[int, ...] = ()) -> Array:
        pool = self._pools.floats if kind == "float" else self._pools.integers
        rows = np.arange(self._trials).reshape(-1, *[1] * len(shape))
        numbers: Array = pool[rows, self._below(_POOL_SIZE, (*copies, self._trials, *shape))]
        return (numbers > 0).astype(float) if kind == "bool" else numbers

    def _below(self, limit: int, shape: Sequence[int]) -> Array:
        return (self._random.random(tuple(shape)) * limit).astype(np.int64)

    def whole(self, domain: Domain, shape: tuple[int, ...]) -> Array:
        if not isinstance(domain.within, str):
            numbers = self._in_range(domain, *domain.within, shape)
        elif domain.distinct and domain.kind != "bool":
            numbers = SETS[domain.within](self._distinct(shape, 0.5 if domain.kind == "float" else 1))
        else:
            numbers = SETS[domain.within](self._any(domain.kind, shape))
        return np.sort(numbers) if domain.sorted and shape else numbers

    def _order(self, count: int) -> Array:
        return self._random.random((self._trials, count)).argsort()

    def _distinct(self, shape: tuple[int, ...], step: float) -> Array:
        sizes = (1 + self._order(int(np.prod(shape)))).reshape(self._trials, *shape) * step
        return np.asarray(sizes * (2.0 * self._below(2, sizes.shape) - 1))

    def _in_range(self, domain: Domain, low: int, high: int, shape: tuple[int, ...]) -> Array:
        count, full = high - low, (self._trials, *shape)
        if domain.kind == "float":
            return low + self._below(4 * count, full) / 4
        if domain.distinct and math.prod(shape) <= count <= 2**20:
            return (low + self._order(count)[:, : math.prod(shape)].reshape(full)).astype(float)
        if domain.distinct and 0 < count <= 2**20:
            # A Latin square: no value occurs twice along a dim that has room for that.
            offsets = np.zeros(full, dtype=np.int64)
            for dim, size in enumerate(shape):
                order = self._order(count)[:, np.arange(size) % count]
                offsets += order.reshape(self._trials, *_along(dim, shape))
            return (low + offsets % count).astype(float)
        numbers = (low + self._below(count, full)).astype(float)
        if self._trials > 1:
            numbers[1] = low + (count - 1) * self._below(2, shape)  # the two ends, often repeated
        if domain.ignored is not None:
            numbers[::2][self._below(3, numbers[::2].shape) == 0] = domain.ignored
        return numbers

    def pieces(self, whole: Array, kind: str, reduction: str | None, count: int, divisor: int) -> Array:
        """`count` arrays that combine to `whole`. Only that is asked of them: they may leave its domain."""
        if reduction is None or count == 1 or (kind == "bool" and divisor > 1):
            return np.broadcast_to(whole, (count, *whole.shape))
        others = self._any(kind, whole.shape[1:], (count,))
        others[(others == 0) & (self._below(3, others.shape) == 0)] = 1  # so that zeros hide something
        # For each entry, one piece makes up for all the others.
        decides = np.arange(count).reshape(-1, *[1] * whole.ndim) == self._below(count, whole.shape)
        if reduction == "sum":
            others[decides] = 0
            return np.where(decides, whole * divisor - others.sum(0), others)
        if reduction == "prod":
            return self._factors(whole, others, decides, exact=kind == "int")
        if reduction in ("any", "all"):
            join = np.logical_and if reduction == "any" else np.logical_or
            return np.where(decides, whole != 0, join(whole, others)).astype(float)
        return np.where(decides, whole, whole + np.abs(others) * (1 if reduction == "min" else -1))

    def _factors(self, whole: Array, others: Array, decides: Array, exact: bool) -> Array:
        factors = np.array([-2, -1, 1, 2, 3] if exact else [-2, -1, 0.5, 1, 2, -0.5])
        others = np.where(whole == 0, others, factors[self._below(len(factors), others.shape)])
        rest = whole.copy()
        for piece, decider in zip(others, decides, strict=True):
            piece[decider | (exact & (rest % _nonzero(piece) != 0))] = 1
            rest /= _nonzero(piece)
        return np.where(decides, rest, others)


def _along(dim: int, shape: Sequence[int]) -> list[int]:
    return [size if other == dim else 1 for other, size in enumerate(shape)]
