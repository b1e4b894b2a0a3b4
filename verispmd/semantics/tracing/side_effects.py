"""What some ops do to their arguments' memory, although their schemas do not say so."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any

import torch

from verispmd.core.claim import leaves

aten = torch.ops.aten

_MAY_RETURN_ITS_INPUT = {
    aten._unsafe_view, aten.alpha_dropout, aten.atleast_1d, aten.atleast_2d, aten.atleast_3d,
    aten.broadcast_tensors, aten.cartesian_prod, aten.conj_physical, aten.diff, aten.dropout, aten.einsum,
    aten.feature_alpha_dropout, aten.feature_dropout, aten.meshgrid, aten.sum_to_size, aten.type_as,
    aten.unsafe_chunk, aten.unsafe_split, aten.unsafe_split_with_sizes,
}  # fmt: skip


def hidden_views(func: Any, args: Sequence[Any], results: Sequence[Any]) -> Iterator[tuple[Any, Any]]:
    """Each result that may share memory with an argument, and that argument."""
    if func.overloadpacket not in _MAY_RETURN_ITS_INPUT:
        return
    inputs = [x for x in leaves(args[:2] if func is aten.einsum.default else args[0]) if torch.is_tensor(x)]
    if len(inputs) == 1:
        inputs *= len(results)
    if len(inputs) == len(results):
        yield from ((y, x) for y, x in zip(results, inputs, strict=True) if y.dtype == x.dtype)


def update_running_statistics(func: Any, args: Sequence[Any]) -> None:
    """Batch normalisation does this while training."""
    if func not in (aten.batch_norm.default, aten.native_batch_norm.default):
        return
    x, _, _, mean, variance, training, momentum = args[:7]
    if not training or mean is None or variance is None:
        return
    axes = [0, *range(2, x.dim())]
    for running, batch in ((mean, x.mean(axes)), (variance, x.var(axes))):
        part = running if running.shape[0] == x.shape[1] else running[: x.shape[1]]
        part.copy_((1 - momentum) * part + momentum * batch)


def views_in(func: Any, args: Sequence[Any], results: Sequence[Any]) -> Iterator[tuple[Any, ...]]:
    """For each result of an op that returns views: the op that gives it alone, and its arguments."""
    dim = args[2] if len(args) > 2 else 0
    if func.overloadpacket in (aten.split, aten.split_with_sizes, aten.chunk, aten.tensor_split):
        start = 0
        for result in results:
            yield aten.narrow.default, dim, start, result.shape[dim]
            start += result.shape[dim]
    elif func.overloadpacket is aten.unbind:
        yield from ((aten.select.int, args[1] if len(args) > 1 else 0, k) for k in range(len(results)))
    else:
        yield from [(func, *args[1:])] * len(results)


def gives_contiguous(func: Any, from_contiguous: bool) -> bool:
    """Of an op that makes new tensors. Most keep the order in which their inputs lie in memory."""
    name = func.overloadpacket.__name__
    if name in ("mm", "bmm", "addmm", "baddbmm", "matmul", "linear", "embedding"):
        # Autograd lays the gradient of a matrix out as the matrix lies.
        return not re.search("^(Mm|Addmm)Backward", type(torch._C._current_autograd_node()).__name__)
    return from_contiguous and not re.search("linalg|einsum|attention|solve|cholesky|fft|nonzero", name)
