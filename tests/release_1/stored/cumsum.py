import verispmd
from verispmd import Layout


@verispmd.rule("aten.cumsum.default")
def cumsum(x, dim):
    mapping = [-1 if d == dim else axis for d, axis in enumerate(x.dims_mapping)]
    return [Layout(dims_mapping=mapping)], [Layout(dims_mapping=mapping)]


@verispmd.rule("aten.exp.default")
def exp(x):
    return [Layout(dims_mapping=x.dims_mapping)], [Layout(dims_mapping=x.dims_mapping)]
