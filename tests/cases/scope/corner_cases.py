"""Each bad_ rule is wrong, for the call that its comment names, and each good_ one is right."""

import torch

import verispmd
from verispmd import Layout

INF = float("inf")


def _same(mapping):
    return [Layout(dims_mapping=mapping)], [Layout(dims_mapping=mapping)]


@verispmd.rule("aten.constant_pad_nd.default")
def good_pad(x, pad, value=0):
    mapping = list(x.dims_mapping)
    for i in range(len(pad) // 2):
        if pad[2 * i] != 0 or pad[2 * i + 1] != 0:
            mapping[-1 - i] = -1
    return _same(mapping)


@verispmd.rule("aten.constant_pad_nd.default")
def bad_pad_forgets_right_margin(x, pad, value=0):  # wrong for pad=[0, 1]
    mapping = list(x.dims_mapping)
    for i in range(len(pad) // 2):
        if pad[2 * i] != 0:
            mapping[-1 - i] = -1
    return _same(mapping)


@verispmd.rule("paddle.cross_entropy_with_softmax")
def bad_soft_label_is_never_true(x, label, soft_label=False):
    mapping = list(x.dims_mapping)
    if mapping and not soft_label:  # with soft labels it leaves the classes sharded
        mapping[-1] = -1
    loss = mapping[:-1] + [-1] * bool(mapping)
    labels = mapping if soft_label else loss[: label.ndim]
    inputs = [Layout(dims_mapping=mapping), Layout(dims_mapping=labels)]
    return inputs, [Layout(dims_mapping=mapping), Layout(dims_mapping=loss)]


@torch.library.custom_op("demo::add_mask", mutates_args=())
def add_mask(scores: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
    return scores.masked_fill(mask, 0.0) if mask.dtype == torch.bool else scores + mask


verispmd.torch_op(add_mask)


def _partial_scores(scores, mask, keep):
    partial = {a: op for a, op in scores.partial.items() if op == "sum" and keep}
    whole = [Layout(dims_mapping=[-1] * scores.ndim, partial=partial), Layout(dims_mapping=[-1] * mask.ndim)]
    return whole, [Layout(dims_mapping=[-1] * max(scores.ndim, mask.ndim), partial=partial)]


@verispmd.rule("demo.add_mask")
def bad_forgets_additive_mask(scores, mask):  # wrong for a float mask
    return _partial_scores(scores, mask, scores.dtype == "float32")


@verispmd.rule("demo.add_mask")
def good_add_mask(scores, mask):
    return _partial_scores(scores, mask, scores.dtype == "float32" and mask.dtype == "bool")


@verispmd.rule("aten._to_copy.default")
def bad_cast_forgets_int32(x, *, dtype=None):  # wrong for dtype="int32"
    rounds = dtype in ("int64", "bool") or x.dtype != "float32"
    layout = Layout(dims_mapping=x.dims_mapping, partial={} if rounds else x.partial)
    return [layout], [layout]


@verispmd.rule("aten._to_copy.default")
def good_cast(x, *, dtype=None):
    keeps = "float" in x.dtype and "float" in (dtype or x.dtype)
    layout = Layout(dims_mapping=x.dims_mapping, partial=x.partial if keeps else {})
    return [layout], [layout]


@verispmd.rule("aten.clamp.default")
def bad_clamp_unbounded(x, min=None, max=None):  # wrong for clamp(P(sum), 0.0, inf)
    unbounded = max == INF and x.dtype == "float32"  # forgets min
    layout = Layout(dims_mapping=x.dims_mapping, partial=x.partial if unbounded else {})
    return [layout], [layout]


@verispmd.rule("aten.amax.default", split="even")
def bad_amax_keepdim_stays_sharded(x, dim=(), keepdim=False):
    reduced = {d % max(x.ndim, 1) for d in dim} or set(range(x.ndim))
    if keepdim:  # forgets to unshard the reduced dims
        return [Layout(dims_mapping=x.dims_mapping)], [Layout(dims_mapping=x.dims_mapping)]
    return [Layout(dims_mapping=[-1] * x.ndim)], [Layout(dims_mapping=[-1] * max(x.ndim - len(reduced), 0))]


@verispmd.rule("aten._softmax.default")
def bad_softmax_rank4(x, dim, half_to_float):  # "the last dim of [B,S,V]" written as 2
    mapping = list(x.dims_mapping)
    if mapping:
        mapping[min(dim % x.ndim, 2)] = -1
    return [Layout(dims_mapping=mapping)], [Layout(dims_mapping=mapping)]


@verispmd.rule("aten.sum.default")
def bad_sum_third_axis(x, dtype=None):  # written when the mesh was (dp, tp)
    if x.dtype != "float32" or dtype is not None:
        return [Layout(dims_mapping=[-1] * x.ndim)], [Layout(dims_mapping=[])]
    return [Layout(dims_mapping=x.dims_mapping)], [Layout(dims_mapping=[], partial={a: "sum" for a in (0, 1) if a in x.dims_mapping})]


@verispmd.rule("aten.sum.default")
def good_sum(x, dtype=None):
    if x.dtype != "float32" or dtype is not None:
        return [Layout(dims_mapping=[-1] * x.ndim)], [Layout(dims_mapping=[])]
    return [Layout(dims_mapping=x.dims_mapping)], [Layout(dims_mapping=[], partial={a: "sum" for a in x.dims_mapping if a != -1})]
