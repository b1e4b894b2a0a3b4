"""Makes a case smaller when it does not fit in memory."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import torch

from verispmd.core.claim import Claim, TensorArg, known_sizes, leaves
from verispmd.gpu_check.execution import ShardedRun
from verispmd.gpu_check.instances import meets_claimed_split
from verispmd.gpu_check.kernels import Caller

_SURELY_SMALL = 256  # no op makes anything large of sizes and tensors below this
_MAX_SIZES_AT_ONCE = 6


def _sizes(claim: Claim) -> list[int]:
    written = leaves([(x.shape, x.range or ()) if isinstance(x, TensorArg) else x for x in claim.values])
    return sorted({n for n in written if type(n) is int and n > 1}, reverse=True)


def _output_shapes(case: ShardedRun) -> list[Any] | None:
    """From torch's shape functions, which allocate nothing. None if they cannot tell, or reject the call."""
    call = Caller(case.kernel, case.claim, torch.device("meta"), "float32", reference=True)
    try:
        outputs = call(
            [torch.empty(x.shape, dtype=call.dtype_of(x), device="meta") for x in case.claim.inputs]
        )
    except Exception:
        return None
    return [None if x is None else tuple(x.shape) for x in outputs]


def elements(case: ShardedRun) -> int:
    """How many numbers one trial puts on the whole mesh."""
    tensors = [
        (known_sizes(x.shape), layout) for x, layout in zip(case.claim.inputs, case.inputs, strict=True)
    ]
    largest = max([0, *_sizes(case.claim), *(math.prod(shape) for shape, _ in tensors)])
    if largest > _SURELY_SMALL and (shapes := _output_shapes(case)):
        tensors += [(x, layout) for x, layout in zip(shapes, case.outputs(shapes), strict=True) if layout]
    total = 0
    for shape, layout in tensors:
        shards = math.prod(case.mesh[cut.axis] for cuts in layout.cuts for cut in cuts)
        total += math.prod(shape) * (case.devices // shards)
    return total


def smaller(case: ShardedRun) -> ShardedRun | None:
    """The case with some sizes halved, such that the op still takes it and even shards stay even."""
    shapes = _output_shapes(case)
    before, split = elements(case), _strongest_split(case)
    for claim in _halved(case.claim):
        candidate = ShardedRun(claim, case.kernel)
        if shapes and len(_output_shapes(candidate) or ()) != len(shapes):
            continue
        if _strongest_split(candidate) >= split and elements(candidate) < before:
            return candidate
    return None


def _strongest_split(case: ShardedRun) -> int:
    tensors: list[Any] = [(x.shape, x.layout) for x in case.claim.inputs]
    tensors += zip(_output_shapes(case) or (), case.claim.outputs, strict=False)
    return sum(meets_claimed_split(replace(case.claim, split=s), tensors) for s in ("nonempty", "even"))


def _halved(claim: Claim) -> Iterator[Claim]:
    """Equal sizes stay equal, and others apart. Halving two at once keeps a product, as in a reshape."""
    dims = {size for x in claim.inputs for size in x.shape}
    # A small integer that is no dim is an axis, a stride or a mode.
    sizes = [n for n in _sizes(claim) if n > 3 and (n in dims or n > 16)][:_MAX_SIZES_AT_ONCE]
    for count in range(1, len(sizes) + 1):
        for chosen in itertools.combinations(sizes, count):
            for first in (2, 4)[:count]:  # a product of two halved sizes is a quarter
                changed = {n: -(-n // (first if n == chosen[0] else 2)) for n in chosen}
                if len({changed.get(n, n) for n in sizes}) == len(sizes):
                    yield _resized(claim, changed)


def _resized(claim: Claim, sizes: dict[int, int]) -> Claim:
    def change(value: Any) -> Any:
        if isinstance(value, TensorArg):
            bounds = value.range and (value.range[0], change(value.range[1]))
            return TensorArg(tuple(map(change, value.shape)), value.layout, value.dtype, bounds)
        return sizes.get(value, value) if type(value) is int else value

    return claim.map_values(change)
