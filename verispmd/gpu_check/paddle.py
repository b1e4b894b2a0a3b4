"""Paddle's own kernels, presented as functions of torch tensors."""

from __future__ import annotations

import functools
import re
from collections.abc import Sequence
from typing import Any

import torch

from verispmd.core.claim import leaves, map_leaves
from verispmd.gpu_check.kernels import Function, Outputs
from verispmd.semantics.kernels.paddle_kernels import run_kernel
from verispmd.semantics.registry import definition_of


@functools.cache
def paddle_kernel(op_name: str) -> Function:
    """Paddle's own CPU kernel, as a function of torch tensors."""
    equivalent = getattr(definition_of(op_name), "kernel", None)

    def to_paddle(value: Any) -> Any:
        if isinstance(value, torch.dtype):
            return str(value).removeprefix("torch.")
        return value.numpy() if isinstance(value, torch.Tensor) else value

    def kernel(*args: Any, **kwargs: Any) -> Outputs:
        indices = list(filter(_holds_integers, leaves((args, list(kwargs.values())))))
        if op_name.endswith("_grad") and any((x < 0).any() for x in indices):
            raise IndexError("a negative index may make Paddle's gradient kernels write outside their memory")
        if indices and equivalent:
            _check_indices_by(equivalent, args, kwargs)
        named = {name: map_leaves(value, to_paddle) for name, value in kwargs.items()}
        arrays = run_kernel(op_name, map_leaves(args, to_paddle), named)
        return [None if array is None else torch.tensor(array) for array in arrays]

    return kernel


def _holds_integers(value: Any) -> bool:
    return isinstance(value, torch.Tensor) and value.dtype in (torch.int32, torch.int64)


def _check_indices_by(equivalent: Function, args: Sequence[Any], kwargs: dict[str, Any]) -> None:
    """Some of Paddle's kernels take a bad index on trust and write outside their memory. Torch's raise."""
    try:
        equivalent(*args, **kwargs)
    except Exception as error:
        if re.search(r"out of (range|bounds)|invalid index", str(error), re.IGNORECASE):
            raise
