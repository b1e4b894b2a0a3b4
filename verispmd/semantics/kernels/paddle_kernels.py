"""Paddle's own CPU kernels, called with a claim's arguments.

Some calls kill the process, even legal ones, so a caller that must survive makes them in a child.
"""

from __future__ import annotations

import functools
import importlib
import importlib.util
import warnings
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from verispmd.core.claim import leaves
from verispmd.core.errors import Rejected, Unsupported
from verispmd.semantics.ops.paddle.reductions import REDUCE_TYPES
from verispmd.semantics.registry import overloads

# Rules are also registered under names that the ops had in the legacy static graph.
LEGACY_NAMES = {
    "elementwise_add": "add",
    "elementwise_div": "divide",
    "elementwise_mul": "multiply",
    "expand_as_v2": "expand_as",
    "lookup_table_v2": "embedding",
    "matmul_v2": "matmul",
    "reduce_max": "max",
    "reduce_sum": "sum",
    "reshape2": "reshape",
    "softmax_with_cross_entropy": "cross_entropy_with_softmax",
    "transpose2": "transpose",
    "unsqueeze2": "unsqueeze",
}


class KernelCall(NamedTuple):
    name: str  # in paddle._C_ops
    args: tuple[Any, ...]


def installed() -> bool:
    return importlib.util.find_spec("paddle") is not None


@functools.cache
def import_paddle() -> Any:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        paddle = importlib.import_module("paddle")
    # Its handler prints a C++ stack for every child that a kernel or a rule kills.
    paddle.disable_signal_handler()
    return paddle


def all_arguments(op_name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> tuple[Any, ...]:
    """By position, with the defaults of the op's definition if it has one."""
    for op in overloads(op_name):
        return (*args, *(kwargs.get(p.name, p.default) for p in op.parameters[len(args) :]))
    return (*args, *kwargs.values())


def kernel_call(op_name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> KernelCall:
    """The kernel that an op's name stands for, and the arguments in that kernel's order."""
    name = op_name.removeprefix("paddle.")
    name, args = LEGACY_NAMES.get(name, name), all_arguments(op_name, args, kwargs)
    match name, *args:
        case "sum" | "nansum", x, axis, keep_dim, dtype:
            return KernelCall(name, (x, axis, dtype, keep_dim))
        case "reduce_base", *rest, reduce_type:
            return kernel_call(f"paddle.{REDUCE_TYPES[reduce_type].replace('avg', 'mean')}", rest, {})
        case "squared_l2_norm", x, *_:
            return KernelCall(name, (x,))
        case "tril_triu", x, diagonal, lower:
            return KernelCall("tril" if lower else "triu", (x, diagonal))
    return KernelCall(name, args)


def to_paddle(value: Any) -> Any:
    """An argument as Paddle's bindings take it."""
    paddle = import_paddle()
    if isinstance(value, np.ndarray):
        return paddle.to_tensor(value, place="cpu")
    if isinstance(value, tuple | list):
        return [to_paddle(item) for item in value]
    named = getattr(paddle, value, None) if isinstance(value, str) else None
    return named if isinstance(named, paddle.dtype) else value


def run_kernel(op_name: str, args: Sequence[Any], kwargs: Mapping[str, Any] | None = None) -> list[Any]:
    """Arrays stand for tensors, and None for an absent output.

    Raises `Rejected` where Paddle raises, and `Unsupported` if it has no such kernel for the CPU.
    """
    paddle = import_paddle()
    name, ordered = kernel_call(op_name, args, kwargs or {})
    kernel = getattr(paddle._C_ops, name, None)
    if kernel is None:
        raise Unsupported(f"Paddle has no kernel {name} that Python can call")
    try:
        result = kernel(*to_paddle(ordered))
    except (ValueError, RuntimeError, IndexError, OSError, NotImplementedError, MemoryError) as error:
        raise Rejected(" ".join(str(error).split())[:300]) from None
    return [None if x is None or (not x._is_initialized() and x.size) else x.numpy() for x in leaves(result)]
