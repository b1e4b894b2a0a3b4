"""Rules as their authors might write them."""

from verispmd import Bounds, Layout
from verispmd.proving import prove_rule
from verispmd.rules.rule import Rule, location_of

SOFTMAX = "aten._softmax.default"


def prove(op, function, max_rank=2, bounds=None, **options):
    rule = Rule(function.__name__, op, function, location=location_of(function), **options)
    return prove_rule(rule, bounds or Bounds(max_rank=max_rank), jobs=1)


def softmax_answer(x, dim, forget=False):
    """Right, unless it forgets to gather the normalised dim."""
    mapping = list(x.dims_mapping)
    if mapping and not forget:
        mapping[dim] = -1
    layout = Layout(dims_mapping=mapping)
    return [layout], [layout]


def softmax_that_forgets(when):
    def softmax(x, dim, half_to_float):
        return softmax_answer(x, dim, bool(x.shape) and when(x, dim))

    return softmax


def reduction_answer(x, dims, keepdim, op):
    rank = len(x.shape)
    reduced = {dim % rank for dim in dims} if dims and rank else set(range(rank))
    given = x.dims_mapping
    kept = [-1 if dim in reduced else axis for dim, axis in enumerate(given) if keepdim or dim not in reduced]
    pending = {given[dim]: op for dim in reduced if given[dim] != -1}
    return [Layout(dims_mapping=given)], [Layout(dims_mapping=kept, partial=pending)]


def broadcast_answer(operands, mind_ones=True):
    specs = [x for x in operands if hasattr(x, "shape")]
    rank = max(len(x.shape) for x in specs)
    merged = [-1] * rank
    for x in specs:
        for dim, (size, axis) in enumerate(zip(x.shape, x.dims_mapping, strict=True), rank - len(x.shape)):
            if merged[dim] == -1 and axis not in merged and not (mind_ones and size == 1):
                merged[dim] = axis
    inputs = [
        [
            -1 if mind_ones and size == 1 else axis
            for size, axis in zip(x.shape, merged[rank - len(x.shape) :], strict=True)
        ]
        for x in specs
    ]
    return [Layout(dims_mapping=mapping) for mapping in inputs], [Layout(dims_mapping=merged)]


def call_of(result):
    """The failing call's mesh, and its tensors' shapes and given layouts."""
    given = result.origin.given
    return given.mesh, [(x.shape, str(x.layout)) for x in given.inputs]
