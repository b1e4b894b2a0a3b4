"""Softmax and its logarithm, forward and backward."""

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Axis, Tensor
from verispmd.semantics.registry import op


@op("softmax")
def softmax(x: Tensor, axis: Axis = -1) -> Tensor:
    v.require(x.kind == "float", "softmax needs floats")
    return v.exp(x) / v.sum(v.exp(x), axis, keepdim=True)


@op("softmax_grad")
def softmax_grad(out: Tensor, out_grad: Tensor, axis: Axis = -1) -> Tensor:
    return (out_grad - v.sum(out_grad * out, axis, keepdim=True)) * out


@op("log_softmax")
def log_softmax(x: Tensor, axis: Axis = -1) -> Tensor:
    v.require(x.kind == "float", "log_softmax needs floats")
    return x - v.log(v.sum(v.exp(x), axis, keepdim=True))


@op("log_softmax_grad")
def log_softmax_grad(out: Tensor, out_grad: Tensor, axis: Axis = -1) -> Tensor:
    return out_grad - v.exp(out) * v.sum(out_grad, axis, keepdim=True)
