"""A user's rule with many cases: three tensors that broadcast, and a test of every size."""

import verispmd
from verispmd import Layout


@verispmd.rule("aten.where.self")
def where(condition, x, y):
    tensors = condition, x, y
    result = [-1] * max(tensor.ndim for tensor in tensors)
    for tensor in tensors:
        for dim, (size, axis) in enumerate(zip(tensor.shape, tensor.dims_mapping, strict=True), -tensor.ndim):
            if axis != -1 and axis not in result and result[dim] == -1 and size != 1:
                result[dim] = axis
    mappings = (
        [-1 if size == 1 else result[dim] for dim, size in enumerate(t.shape, -t.ndim)] for t in tensors
    )
    return [Layout(dims_mapping=mapping) for mapping in mappings], [Layout(dims_mapping=result)]
