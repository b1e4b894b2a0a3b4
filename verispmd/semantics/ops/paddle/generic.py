"""Names whose rules serve a whole class of ops. A proof knows of the function only what it acts on."""

from typing import Any

import numpy as np

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Tensor, Tensors
from verispmd.semantics.kernels.equivalents import check, torch
from verispmd.semantics.ops.declare import paddle_op


def _any_unary(x: Any) -> Any:
    return np.sin(x)


def _any_binary(x: Any, y: Any) -> Any:
    return np.maximum(x, y)


@paddle_op("elementwise_unary", kernel=torch.sin)
def elementwise_unary(x: Tensor) -> Tensor:
    v.note("the name stands for any pointwise op of one tensor, and is run as sin")
    return v.opaque(_any_unary, [x], [0], [], x.dtype)


@paddle_op("elementwise_binary", kernel=torch.maximum)
def elementwise_binary(x: Tensor, y: Tensor) -> Tensor:
    v.note("the name stands for any pointwise op of two tensors that broadcast, and is run as maximum")
    return v.opaque(_any_binary, [x, y], [0, 0], [], v.result_type(x, y))


def _any_function(*parts: Any) -> Any:
    return np.sin(parts[0] + sum(part.sum() for part in parts))


def _torch_on_wholes(ins: Any) -> Any:
    return (ins[0] + sum(x.sum() for x in ins)).sin()


def _torch_on_samples(ins: Any) -> Any:
    check(len({len(x) for x in ins}) == 1, "the tensors differ in their batch")
    total = sum(x[..., None].flatten(1).sum(1) for x in ins)
    return (ins[0].movedim(0, -1) + total).movedim(-1, 0).sin()


@paddle_op("replicated", kernel=_torch_on_wholes)
def replicated(ins: Tensors) -> Tensor:
    v.note("the name stands for any op whose one output has its first input's shape, and has no real kernel")
    v.require(len(ins) > 0, "there must be a tensor")
    return v.opaque(_any_function, ins, [x.ndim for x in ins], ins[0].shape, ins[0].dtype)


@paddle_op("default_", "default_data_parallel", kernel=_torch_on_samples)
def data_parallel(ins: Tensors) -> Tensor:
    v.note("the name stands for any op that acts on each sample of a batch alone, and has no real kernel")
    v.require(len(ins) > 0 and all(x.ndim > 0 for x in ins), "there must be tensors, each with a batch")
    for x in ins:
        v.require(x.shape[0] == ins[0].shape[0], "the tensors differ in their batch")
    return v.opaque(_any_function, ins, [x.ndim - 1 for x in ins], ins[0].shape[1:], ins[0].dtype)
