"""Seeded inputs for trying a claim: readable ones first, and adversarial pieces for partial tensors.

Every value is a small dyadic number, so that it is the same in every float type.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from verispmd.core import terms as t
from verispmd.core.claim import TensorArg
from verispmd.core.dtypes import KINDS
from verispmd.semantics.numbers import Array
from verispmd.semantics.op import Traced
from verispmd.solver.prover.partials import fold_kind

Random = Any  # numpy.random.Generator
_MAX_CONSTANTS = 12


def _among(*values: float) -> Callable[[Random, int], Array]:
    pool = np.array(values, dtype=float)
    return lambda random, count: pool[random.integers(len(pool), size=count)]


def _rising(_: Random, count: int) -> Array:
    """Distinct, and kept small enough for exp not to drown the least."""
    return np.arange(1.0, count + 1) / 2 ** max(math.ceil(math.log2(count / 8 + 1e-9)), 0)


_STYLES: tuple[Callable[[Random, int], Array], ...] = (
    lambda _, count: (np.arange(count) == 0).astype(float),
    _rising,
    _among(1, 2, 3),
    _among(-2, -1, 0, 1, 2),
    lambda random, count: random.permutation(_rising(random, count)),
    lambda random, count: random.permutation(_rising(random, count)) - 2.5,
    _among(0, 1),
    _among(0.25, 0.5, 0.75),
    _among(-2.5, -1.5, -0.5, 0.5, 1.5, 2.5),
    _among(-3, -2, -1),
    _among(-0.75, -0.25, 0, 0.25, 0.5),
    _among(0, 0, 0, 0, 0, 0, 1, -1),
    _among(2, 3, 5, 8),
    _among(1, 1, 1, 1, 1, 1, 1, 0),
    _among(-9, -6, -4, 4, 7, 10),
)
STYLE_COUNT = len(_STYLES) + 1  # the last draws from the op's own constants


class Hints(NamedTuple):
    """Numbers that the op itself makes interesting."""

    constants: tuple[float, ...]
    sizes: tuple[int, ...]  # what an index may have to stay below


def constants_in(traced: Traced) -> list[Any]:
    roots = [y.term for y in traced.outputs if y is not None] + [r.condition for r in traced.requirements]
    return sorted({p.data for p in t.subterms(*roots) if t.is_finite_const(p) and p.sort != "Bool"}, key=abs)


def hints_for(traced: Traced) -> Hints:
    constants = [x for x in constants_in(traced) if abs(x) < 2**20][-_MAX_CONSTANTS:]
    near = {sign * round(4 * x) / 4 + step for x in constants for sign in (1, -1) for step in (-1, 0, 1)}
    limits = t.subterms(*(r.condition for r in traced.requirements))
    sizes = {
        arg.data for p in limits if p.op == "le" for arg in p.args if arg.op == "const" and arg.sort == "Int"
    }
    return Hints(tuple(sorted(near | {0.0, 1.0})), tuple(sorted(n for n in sizes if 0 < n < 2**40)))


def draw(x: TensorArg, styles: Sequence[int], hints: Hints, random: Random) -> Array:
    """The tensor's values in one trial per style, with the trials on the last axis."""
    shape: Any = x.shape
    count, kind = math.prod(shape), KINDS[x.dtype]
    pools = (*_STYLES, _among(*hints.constants))
    values = np.stack([pools[style](random, count) for style in styles], axis=-1)
    if kind == "bool":
        values = np.floor(np.abs(values) * 2) % 3 != 0
    elif x.range is not None:
        low, high = map(int, x.range)  # type: ignore[arg-type]
        values = _into_range(values, low, high, kind == "int", random)
    elif kind == "int":
        values = np.ceil(values * np.where(np.all(values == np.floor(values), axis=0), 1, 4))
        if hints.sizes:
            # Most trials treat the tensor as indices, under each limit that the op checks in turn.
            limit = np.resize(hints.sizes, len(styles)) if len(styles) > 1 else hints.sizes[0]
            indices = _into_range(values, 0, limit, True, random)
            values = np.where(np.arange(len(styles)) % 7 == 6, values, indices)
    if kind == "int":
        values = (np.abs(values) if x.dtype == "uint8" else values).astype(np.int64)
    return values.reshape((*shape, len(styles)))


def _into_range(values: Array, low: int, high: Any, integers: bool, random: Random) -> Array:
    width = np.maximum(high - low, 1)
    if not integers:
        return np.where((values >= low) & (values < high), values, low + (values - low) % width)
    # Every other trial spreads over the range, since small indices alone would all hit the first shard.
    spread = np.floor(random.random(values.shape) * width)
    return low + np.where(np.arange(values.shape[-1]) % 2 == 1, spread, (np.ceil(values) - low) % width)


@lru_cache(maxsize=256)
def _noise(shape: tuple[int, ...], seed: int) -> Array:
    return np.random.default_rng(seed).integers(0, 120, size=shape)


def into_pieces(whole: Array, op: str, parts: int, unsigned: bool, seed: int) -> Array:
    """Pieces on a new first axis that combine to `whole`. The early trials get the plainest."""
    noise = _noise((parts + 1, *whole.shape), seed)
    keeps = np.arange(parts).reshape((-1,) + (1,) * whole.ndim) == noise[-1] % parts
    noise, trial = noise[:-1], np.arange(whole.shape[-1])
    kind, is_float = fold_kind(op, whole.dtype == bool), whole.dtype == float
    if kind in t.BOOLEAN_FOLDS:
        truth = whole != 0
        pieces = truth & (keeps | (noise % 3 == 0)) if kind == "any" else truth | (~keeps & (noise % 3 != 0))
        return pieces if whole.dtype == bool else (pieces * (1 + noise % 2)).astype(whole.dtype)
    if whole.dtype == bool:
        return np.broadcast_to(whole, noise.shape)
    if kind in t.ORDER_FOLDS:
        slack = np.where(keeps, 0, noise % 4 * np.where(trial % 4 == 3, 3, 1))
        slack = slack / np.where(trial % 3 == 2, 4, 1) if is_float else slack
        pieces = whole - slack if kind == "max" else whole + slack
        return np.maximum(pieces, 0) if unsigned else pieces
    if kind == "prod":
        pool = np.array([1, 2, -1, 0.5] if is_float else [1, 1, 1, 1] if unsigned else [1, -1, -1, 1])
        others = np.where(keeps, 1, pool[noise % 4])
        return np.where(keeps, whole / others.prod(axis=0), others).astype(whole.dtype)
    total = whole * parts if kind == "avg" else whole
    others = noise % (total // parts + 1) if unsigned else noise % 5 - np.where(trial < 3, 1, 2)
    if not unsigned:
        others = np.where(trial % 6 == 5, noise - 60, others)  # wide enough to leave a piece without ties
    others = np.where(keeps, 0, others / np.where(trial % 3 == 2, 2, 1) if is_float else others)
    return np.where(keeps, total - others.sum(axis=0), others)
