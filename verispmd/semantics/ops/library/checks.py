"""What many ops require of their arguments."""

from collections.abc import Sequence

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Tensor
from verispmd.semantics.tensor import Size


def require_floats(*tensors: Tensor | None) -> None:
    v.require(all(x is None or x.kind == "float" for x in tensors), "the op needs floats")


def require_shape(x: Tensor | None, shape: Sequence[Size], name: str) -> None:
    if x is not None:
        v.require(x.ndim == len(shape), f"{name} must have rank {len(shape)}")
        for have, want in zip(x.shape, shape, strict=True):
            v.require(have == want, f"{name} has the wrong shape")


def require_gradient_of(out: Tensor, out_grad: Tensor) -> None:
    require_floats(out, out_grad)
    require_shape(out_grad, out.shape, "out_grad")


def require_indices(index: Tensor, size: Size) -> None:
    v.require(index.kind == "int", "indices must be integers")
    v.require((index >= 0) & (index < size), "an index is out of range")
