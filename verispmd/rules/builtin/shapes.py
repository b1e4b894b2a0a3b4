"""Rules of ops that move or pick entries without changing them, so that partials pass."""

import math
from collections.abc import Sequence
from typing import Any

from verispmd.rules.builtin.catalog import builtin, dims_of
from verispmd.rules.resolution.factors import Factors, Group, Shaped
from verispmd.rules.resolution.notation import UNNAMED, broadcast_dims, notation


def _moving(text: str, source: Group = 0, **more: Any) -> Factors:
    return Factors(text, linear=[source], increasing=[source], **more)


def _expanding(x: Shaped, shape: Sequence[Any]) -> tuple[list[str], list[str]]:
    lead = len(shape) - x.ndim
    dims, _, out = broadcast_dims(x.shape, [x.shape[k - lead] if n == -1 else n for k, n in enumerate(shape)])
    return dims, out


@builtin("expand")
def expand(x: Shaped, shape: Sequence[Any]) -> Factors:
    dims, out = _expanding(x, shape)
    return _moving(notation([dims], [out]))


@builtin("expand_grad")
def expand_grad(x: Shaped, out_grad: Shaped, shape: Sequence[Any]) -> Factors:
    dims, out = _expanding(x, shape)
    return Factors(
        notation([dims, out], [dims]), linear=[1], increasing=[1] if dims == out else [], unread=[0]
    )


@builtin("transpose")
def transpose(x: Shaped, perm: Sequence[int]) -> Factors:
    dims = dims_of(x)
    return _moving(notation([dims], [[dims[axis] for axis in perm]]))


@builtin("transpose_grad")
def transpose_grad(out_grad: Shaped, perm: Sequence[int]) -> Factors:
    dims = dims_of(out_grad)
    return _moving(notation([[dims[axis] for axis in perm]], [dims]))


def _regrouping(old: Sequence[Any], new: Sequence[Any]) -> tuple[list[str], list[str], dict[str, Any]]:
    """Two dims have one major factor if as many entries come before each. Also gives its size in `new`."""
    before, after, sizes = [UNNAMED] * len(old), [UNNAMED] * len(new), {}
    for i in (i for i, size in enumerate(old) if size != 1):
        for j in (j for j, size in enumerate(new) if size != 1):
            if math.prod(old[:i]) == math.prod(new[:j]):
                before[i] = after[j] = f"d{i}" if old[i] == new[j] else f"(d{i} {UNNAMED})"
                sizes[f"d{i}"] = new[j]
    return before, after, sizes


@builtin("reshape")
def reshape(x: Shaped, shape: Sequence[Any]) -> Factors:
    inferred = math.prod(x.shape) // (math.prod(n for n in shape if n != -1) or 1)
    dims, out, sizes = _regrouping(x.shape, [inferred if n == -1 else n for n in shape])
    return _moving(notation([dims], [out]), sizes=sizes)


@builtin("reshape_grad")
def reshape_grad(x: Shaped, out_grad: Shaped) -> Factors:
    dims, out, sizes = _regrouping(x.shape, out_grad.shape)
    return _moving(notation([dims, out], [dims]), 1, sizes=sizes, unread=[0])


@builtin("concat")
def concat(x: Sequence[Shaped], axis: int = 0) -> Factors:
    dims, parts = dims_of(x[0]), tuple(range(len(x)))
    return _moving(notation([dims] * len(x), [dims]), parts, replicated=[dims[axis]] if len(x) > 1 else [])


@builtin("concat_grad")
def concat_grad(x: Sequence[Shaped], out_grad: Shaped, axis: int = 0) -> Factors:
    dims, count = dims_of(out_grad), len(x)
    whole = [dims[axis]] if count > 1 else []
    return _moving(
        notation([dims] * (count + 1), [dims] * count), count, replicated=whole, unread=range(count)
    )


def _selecting(x: Shaped, axis: int) -> tuple[list[str], list[str]]:
    """Any device may ask for any position, so the axis stays whole. The index's dim takes its place."""
    dims, out = dims_of(x), dims_of(x)
    dims[axis], out[axis] = UNNAMED, "i"
    return dims, out


@builtin("index_select")
def index_select(x: Shaped, index: Shaped, axis: int = 0) -> Factors:
    dims, out = _selecting(x, axis)
    return _moving(notation([dims, ["i"]], [out]))


@builtin("index_select_grad")
def index_select_grad(x: Shaped, index: Shaped, out_grad: Shaped, axis: int = 0) -> Factors:
    dims, out = _selecting(x, axis)
    return Factors(notation([dims, ["i"], out], [dims]), linear=[2], unread=[0])


@builtin("embedding")
def embedding(x: Shaped, weight: Shaped) -> Factors:
    return _moving("..., v d -> ... d", 1, replicated="v")


@builtin("embedding_grad")
def embedding_grad(x: Shaped, weight: Shaped, out_grad: Shaped) -> Factors:
    one_token = [] if x.ndim else [2]  # several could hit one row, and would then be summed
    return Factors("..., v d, ... d -> v d", replicated="v", linear=[2], increasing=one_token, unread=[1])
