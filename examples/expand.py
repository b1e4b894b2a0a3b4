"""Rules for expand and its gradient. They hold because each device is given its own shard's `shape`.

expand.jsonl has both directions with the global `shape` as well, where they fail.
"""

import verispmd
from verispmd import Layout


@verispmd.rule("expand")
def expand(x, shape):
    mapping = [-1 if size == 1 else axis for size, axis in zip(x.shape, x.dims_mapping, strict=True)]
    new_dims = [-1] * (len(shape) - len(mapping))
    return [Layout(dims_mapping=mapping)], [Layout(dims_mapping=new_dims + mapping)]


@verispmd.rule("expand_grad")
def expand_grad(x, out_grad, shape):
    """An axis that shards a broadcast dim leaves a partial sum."""
    given = out_grad.dims_mapping
    old_dims = given[len(given) - len(x.shape) :]
    mapping = [-1 if size == 1 else axis for size, axis in zip(x.shape, old_dims, strict=True)]
    summed = {axis: "sum" for axis in given if axis != -1 and axis not in mapping}
    inputs = [Layout(dims_mapping=mapping), Layout(dims_mapping=given)]
    return inputs, [Layout(dims_mapping=mapping, partial=summed)]
