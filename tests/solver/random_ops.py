"""Seeded random ops built from the primitives, with random layouts."""

import math
import random

import numpy as np

from verispmd.core import terms as t
from verispmd.core.claim import SPLITS, Claim, TensorArg
from verispmd.core.errors import Rejected, Unsupported
from verispmd.core.layout import Layout
from verispmd.core.placement import REPLICATE, partial, shard
from verispmd.semantics import dsl as v
from verispmd.semantics.call import Call
from verispmd.semantics.op import Op
from verispmd.semantics.parameters import Parameter
from verispmd.solver import feasible
from verispmd.solver.prover.goals import attempt
from verispmd.symbolic.paths import Unfollowable, explore


def _axis(x, k):
    v.require(x.ndim > 0, "no axis")
    return k % x.ndim


def _reduction(kind):
    return lambda x, y, k: v.reduce(kind, x, _axis(x, k), keepdim=k > 3)


def _merge_dims(x, y, k):
    v.require(x.ndim > 1, "no two dims")
    dim = k % (x.ndim - 1)
    return v.reshape(x, [*x.shape[:dim], x.shape[dim] * x.shape[dim + 1], *x.shape[dim + 2 :]])


def _flip(x, y, k):
    axis = _axis(x, k)
    last = x.shape[axis] - 1
    return v.tabulate(x.shape, lambda *i: x.at(*i[:axis], last - i[axis], *i[axis + 1 :]))


def _squeeze(x, y, k):
    axis = _axis(x, k)
    return v.select(x, axis, 0) if x.shape[axis] == 1 else x


def _scatter_add(x, y, k):
    v.require(x.ndim == 1 and y.ndim == 1, "no vectors")
    v.require(x.shape[0] == y.shape[0], "lengths differ")
    target = y.to("int64")
    return v.tabulate([2], lambda i: v.fold("sum", x.shape, lambda j: v.where(target.at(j) == i, x.at(j), 0)))


# Each takes two earlier tensors and a number from 0 to 5.
LINEAR_STEPS = [
    lambda x, y, k: x + y,
    lambda x, y, k: x * 1 - y,
    lambda x, y, k: x * y,
    lambda x, y, k: x * (k - 2.5),
    lambda x, y, k: x + k,
    lambda x, y, k: x @ y,
    _reduction("sum"),
    _reduction("sum"),
    lambda x, y, k: v.sum(x),
    lambda x, y, k: v.mean(x, _axis(x, k), k > 3),
    lambda x, y, k: v.transpose(x, range(x.ndim - 1, -1, -1)),
    lambda x, y, k: v.where(y > 0, x, k // 4),
    lambda x, y, k: v.concat([x, y], _axis(x, k)),
    lambda x, y, k: v.scan("sum", x, _axis(x, k)),
    lambda x, y, k: v.slice(x, _axis(x, k), k % 2, (None, 2, -1)[k % 3], 1 + k // 4),
    lambda x, y, k: v.unsqueeze(x, k % (x.ndim + 1)),
    _merge_dims,
]
OTHER_STEPS = [
    lambda x, y, k: x / y,
    lambda x, y, k: x * x / x,
    lambda x, y, k: v.maximum(x, y),
    lambda x, y, k: v.minimum(x, k - 2),
    lambda x, y, k: (v.exp, v.log, v.sqrt, v.tanh, v.sin, v.sigmoid)[k](x),
    lambda x, y, k: abs(x * 1),
    lambda x, y, k: -(x * 1),
    lambda x, y, k: x > y,
    lambda x, y, k: x == k % 2,
    lambda x, y, k: x.to(("int64", "float32", "bool")[k % 3]),
    lambda x, y, k: x * 1 // (k - 2 or 4),
    lambda x, y, k: x * 1 % (k + 2),
    *map(_reduction, ("max", "max", "min", "prod", "any", "all")),
    lambda x, y, k: v.scan(("max", "prod")[k % 2], x, _axis(x, k)),
    lambda x, y, k: v.arg_reduce("max", x, _axis(x, k)),
    lambda x, y, k: x * v.size(y, _axis(y, k)),
    lambda x, y, k: x + v.iota(x.shape, _axis(x, k)),
    lambda x, y, k: v.full(x.shape, k // 2),
    lambda x, y, k: v.select(x, _axis(x, k), k % 3 - 1),
    lambda x, y, k: v.take(x, _axis(x, k), y.to("int64")),
    lambda x, y, k: v.where(y > 0, x, (-math.inf, math.inf)[k // 5]),
    lambda x, y, k: v.where(y > 0, v.log(y), x),
    lambda x, y, k: v.along(np.sort, x, _axis(x, k), x.shape[_axis(x, k)], x.dtype),
    _flip,
    _squeeze,
    _scatter_add,
]


def _random_op(rng, arity):
    steps = []
    for number in range(arity, arity + rng.randint(1, 4)):
        step = rng.choice(LINEAR_STEPS if rng.random() < 0.5 else OTHER_STEPS)
        first, second = (number - 1, rng.randrange(number)) if steps else (0, arity - 1)
        steps.append((step, *((first, second) if rng.random() < 0.8 else (second, first)), rng.randrange(6)))

    def definition(**inputs):
        values = list(inputs.values())
        for step, first, second, k in steps:
            values.append(step(values[first], values[second], k))
        return values[-1]

    return Op("random", definition, signature=tuple(Parameter(f"x{k}", "tensor") for k in range(arity)))


def placements(rank, dtype):
    ops = ("any", "all", "sum", "min") if dtype == "bool" else ("sum", "avg", "max", "min", "prod")
    return [REPLICATE, *map(shard, range(rank)), *map(partial, ops)]


def _random_column(rng, tensors):
    """Placements on one axis that often agree, as they must for a claim to hold."""
    size, op = rng.choice([n for x in tensors for n in x.shape] or [None]), rng.randrange(1, 6)
    mode, pieces = rng.random(), 2 if rng.random() < 0.1 else 1
    for x in tensors:
        options = placements(len(x.shape), x.dtype)
        if mode < 0.45 and size in x.shape:
            yield shard(x.shape.index(size), pieces)
        elif mode < 0.8:
            yield options[-min(op, 4) if x.dtype == "bool" else -op] if rng.random() < 0.65 else REPLICATE
        else:
            yield rng.choice(options)


def random_call(seed):
    """An op, a claim on it without outputs, and its output; or None if the op accepts no such inputs."""
    rng = random.Random(seed)
    op = _random_op(rng, arity := rng.randint(1, 2))
    symbolic = rng.random() < 0.75
    a, b = map(t.size_symbol, "ab") if symbolic else (rng.randint(1, 5), rng.choice((2, 4, 6)))
    shapes = [(a,), (a, b), (a, b), (b,), (b, a), (a, 1), (a, 2, b)]
    dtypes = ["float32"] * 5 + ["int64", "bool"]
    tensors = [TensorArg(rng.choice(shapes), Layout(placements=()), rng.choice(dtypes)) for _ in range(arity)]
    axes = rng.choice((1, 1, 2))
    mesh = tuple(map(t.size_symbol, "pq")) if symbolic else (rng.randint(2, 3), 2)
    claim = Claim("random", mesh[:axes], tuple(tensors), ())
    try:
        traces = [traced for _, traced in explore(lambda: attempt(Call(op, claim)), feasible) if traced]
    except (Rejected, Unsupported, Unfollowable):
        return None
    return (op, claim, traces[-1].outputs[0]) if traces else None


def random_claims(seed, count):
    """Claims on one random op. Each choice of input layouts is tried with several output layouts."""
    found = random_call(seed)
    if found is None:
        return
    (op, claim, output), rng = found, random.Random(seed)
    options = placements(output.ndim, output.dtype)
    for _ in range(count // 4):
        columns = [list(_random_column(rng, claim.inputs)) for _ in claim.mesh]
        inputs = [Layout(placements=row) for row in zip(*columns, strict=True)]
        split = rng.choice(SPLITS) if claim.symbols else "any"
        layouts = set()
        for _ in range(4):
            likely = [[p for p in column if p != "R" and (p.dim or 0) < output.ndim] for column in columns]
            row = [rng.choice(mine if mine and rng.random() < 0.55 else options) for mine in likely]
            layouts.add(Layout(placements=row))
        for layout in sorted(layouts, key=str):
            yield Call(
                op, Claim("random", claim.mesh, claim.with_layouts(inputs, ()).args, (layout,), split=split)
            )
