"""Calls to compare on: drawn from an op's parameters, and varied as sharding varies them."""

import numpy as np

from tests.semantics.comparison import Sample
from verispmd.core.claim import map_leaves
from verispmd.semantics.parameters import NO_DEFAULT

_NUMBERS = [0, 1, 2, -1, 3, 0.5, -1.5, 2.0, 0.25]


def floats(rng, shape):
    """Mostly distinct, but at times with ties and zeros, or inside the narrow domains of some functions."""
    style = rng.integers(4)
    if style == 0:
        return np.asarray(rng.integers(-6, 7, shape) / 2)
    return np.asarray(rng.uniform(0.05, 0.95, shape) if style == 1 else rng.normal(0, 2, shape))


def of_kind(rng, shape, dtype):
    if dtype == "float64":
        return floats(rng, shape)
    return np.asarray(rng.integers(0, 2, shape) > 0 if dtype == "bool" else rng.integers(-3, 5, shape))


def pick(rng, options):
    return options[rng.integers(len(options))]


def draw(op, rng):
    """A call that has a fair chance to be legal: its tensors tend to share a shape and a dtype."""
    rank = pick(rng, [0, 1, 1, 2, 2, 2, 3, 3, 4])
    shape = tuple(rng.integers(2, 5, rank).tolist()) if rng.integers(2) else (pick(rng, [2, 3, 4]),) * rank
    dtype = pick(rng, ["float64"] * 4 + ["int64", "bool"])

    def some_shape():
        return pick(rng, [shape] * 5 + [shape[1:], shape[-1:], (), shape[::-1]])

    def axis():
        return int(rng.integers(-max(rank, 1), max(rank, 1)))

    def index():
        return np.asarray(rng.integers(0, min(shape, default=1), some_shape()))

    def tensor():
        return of_kind(rng, some_shape(), dtype)

    makers = {
        "tensor": tensor,
        "index": index,
        "mask": lambda: of_kind(rng, some_shape(), "bool"),
        "tensors": lambda: tuple(tensor() for _ in range(rng.integers(1, 4))),
        "indices": lambda: pick(
            rng, [(index(),), (None, index()), (index(), index()), (index(), None, index())]
        ),
        "operand": lambda: pick(rng, [tensor(), tensor(), pick(rng, _NUMBERS)]),
        "scalar": lambda: pick(rng, _NUMBERS),
        "axis": axis,
        "axes": lambda: tuple(axis() for _ in range(rng.integers(3))),
        "permutation": lambda: tuple(rng.permutation(rank).tolist()),
        "shape": lambda: pick(rng, [some_shape(), (-1,), (2, *shape), (*shape[:1], -1)]),
        "size": lambda: int(rng.integers(-1, 5)),
        "int": lambda: int(rng.integers(-1, 4)),
        "bool": lambda: bool(rng.integers(2)),
        "dtype": lambda: pick(rng, ["float64", "int64", "bool"]),
    }

    def value(parameter):
        if parameter.name in op.samples:
            return pick(rng, op.samples[parameter.name])
        if parameter.kind == "any" or (parameter.default is not NO_DEFAULT and not rng.integers(3)):
            return None if parameter.default is NO_DEFAULT else parameter.default
        if parameter.optional and not rng.integers(3):
            return None
        return pick(rng, parameter.choices) if parameter.choices else makers[parameter.kind]()

    args = tuple(value(p) for p in op.parameters if not p.keyword_only)
    return Sample(args, {p.name: value(p) for p in op.parameters if p.keyword_only})


def _cut(x, axes, size):
    return np.asarray(x[tuple(slice(size) if axis in axes else slice(None) for axis in range(x.ndim))])


def _with_sizes(op, sample, old, new):
    """The arguments that spell a shape follow the tensors, as they do on a device."""
    spelled = {*op.shape_of, "normalized_shape"}
    args = (
        map_leaves(x, lambda n: new if n == old else n) if parameter.name in spelled else x
        for parameter, x in zip(op.parameters, sample.args, strict=False)
    )
    return Sample(tuple(args), sample.kwargs)


def shrunk(op, sample):
    """What shards look like: dims of size 0 and 1, in every tensor that has the dim or in one alone."""
    for old in sorted({n for x in sample.arrays for n in x.shape}):
        for new in {0, 1, old - 1} - {old, -1}:
            cut = sample.changed(
                lambda _, x, old=old, new=new: _cut(x, np.flatnonzero(np.equal(x.shape, old)), new)
            )
            yield _with_sizes(op, cut, old, new)
    for position, array in enumerate(sample.arrays):
        for axis, old in enumerate(array.shape):
            for new in {0, 1, old - 1} - {old, -1}:
                yield _with_array(sample, position, _cut(array, [axis], new))


def _with_array(sample, position, array):
    return sample.changed(lambda k, x: array if k == position else x)


def retyped(sample):
    """Other kinds of dtype, for all float tensors or for one tensor, and indices that are out of range."""
    for dtype in ("int64", "bool"):
        yield sample.changed(lambda _, x, dtype=dtype: x.astype(dtype) if x.dtype.kind == "f" else x)
    for position, array in enumerate(sample.arrays):
        for dtype in ("float64", "int64", "bool"):
            if array.dtype != dtype:
                yield _with_array(sample, position, array.astype(dtype))
        if array.dtype.kind == "i":
            yield from (_with_array(sample, position, np.asarray(array + shift)) for shift in (-2, 3))


def variants(op, sample, rng, count):
    """A choice of both. Kernels skip their dtype checks on empty tensors, so those are never retyped."""
    found = [*shrunk(op, sample), *(retyped(sample) if all(x.size for x in sample.arrays) else ())]
    return [found[k] for k in rng.permutation(len(found))[:count]]
