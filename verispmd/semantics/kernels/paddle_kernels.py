"""Paddle's own CPU kernels, called with a claim's arguments.

Some calls kill the process, even legal ones, so a caller that must survive makes them in a child.
"""

from __future__ import annotations

import functools
import importlib
import importlib.util
import operator
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from verispmd.core.claim import leaves
from verispmd.core.errors import Rejected, Unsupported
from verispmd.semantics.formulas.shapes import replaced
from verispmd.semantics.registry import overloads

# In the order of Paddle's ReduceType.
REDUCE_TYPES = ("sum", "max", "min", "prod", "avg", "any", "all")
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
# The kernel that runs for a name which is not its own. A generic rule has a real op to stand in for all.
_KERNEL_NAMES = {
    **{
        name: f"{name}_"
        for name in ("adam", "adamw", "check_finite_and_unscale", "sgd", "update_loss_scaling")
    },
    "elementwise_binary": "maximum",
    "elementwise_unary": "sin",
}
GPU_ONLY = (
    "flash_attention", "flash_attn", "flash_attn_grad", "fused_gemm_epilogue", "fused_linear_param_grad_add",
    "fused_rms_norm", "fused_rms_norm_grad", "fused_rotary_position_embedding",
    "fused_rotary_position_embedding_grad", "moe_combine", "moe_combine_auto",
)  # fmt: skip
# The rules for ops without one of their own. Each takes a list of inputs and a list of outputs.
FALLBACKS = ("default_", "default_data_parallel", "replicated")
# Only the torch equivalents that their definitions name can run these.
NO_CPU_KERNEL = (*GPU_ONLY, *FALLBACKS)

# Paddle's Python API makes the argument at this position an axis from 0 up, and the kernel relies on it.
_AXIS_FROM_ZERO = {
    "layer_norm": 4,
    "layer_norm_grad": 7,
    "put_along_axis": 3,
    "put_along_axis_grad": 5,
    "split": 2,
    "split_with_num": 2,
    "take_along_axis": 2,
    "take_along_axis_grad": 3,
}
# Eager mode keeps some outputs of these for the backward pass.
_KEEPING_OUTPUTS = (
    "group_norm",
    "gru_unit",
    "huber_loss",
    "instance_norm",
    "layer_norm",
    "roi_pool",
    "rrelu",
)
# No single call from Python gives exactly these kernels' outputs; `run_kernel` takes a detour.
INDIRECT = (
    "batch_norm", "concat_grad", "einsum", "expand_as", "multiply_grad", "pad_grad", "stack_grad",
    *_KEEPING_OUTPUTS, *NO_CPU_KERNEL,
)  # fmt: skip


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


def api_arguments(op_name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> tuple[Any, ...]:
    """All arguments by position, as Paddle's Python API hands them on."""
    rest = list(kwargs.values())
    for op in overloads(op_name):
        rest = [kwargs.get(p.name, p.default) for p in op.parameters[len(args) :]]
    args = (*args, *rest)
    if (position := _AXIS_FROM_ZERO.get(op_name.removeprefix("paddle."))) and args[position] < 0:
        return replaced(args, position, args[position] + len(args[0].shape))
    return args


def kernel_call(op_name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> KernelCall:
    """The kernel that an op's name stands for, and the arguments in that kernel's order."""
    name = op_name.removeprefix("paddle.")
    name, args = LEGACY_NAMES.get(name, name), api_arguments(op_name, args, kwargs)
    call: Sequence[Any] = (name, *args)
    match call:
        case "sum" | "nansum", x, axis, keep_dim, dtype:
            return KernelCall(name, (x, axis, dtype, keep_dim))
        case "reduce_base", *rest, reduce_type:
            return kernel_call(f"paddle.{REDUCE_TYPES[reduce_type].replace('avg', 'mean')}", rest, {})
        case "squared_l2_norm", x, *_:
            return KernelCall(name, (x,))
        case "tril_triu", x, diagonal, lower:
            return KernelCall("tril" if lower else "triu", (x, diagonal))
    return KernelCall(_KERNEL_NAMES.get(name, name), args)


def binding_call(call: KernelCall) -> tuple[str, tuple[Any, ...]]:
    """The function in `paddle` that runs a kernel, and its arguments. A few are not the kernel's."""
    match call.name, *call.args:
        case "argmax" | "argmin", x, axis, keepdims, flatten, dtype:
            return call.name, (x, None if flatten else axis, keepdims, dtype)
        case "expand_as", x, None, []:
            return call.name, (x, x)
        case "full_like" | "ones_like" | "zeros_like", *_:
            return call.name, call.args
        case "logsumexp", x, axis, keepdims, reduce_all:
            return call.name, (x, [] if reduce_all else axis, keepdims)
    return f"_C_ops.{call.name}", call.args


def to_paddle(value: Any) -> Any:
    """An argument as Paddle's bindings take it."""
    paddle = import_paddle()
    if isinstance(value, np.ndarray):
        return paddle.to_tensor(value, place="cpu")
    if isinstance(value, tuple | list):
        return [to_paddle(item) for item in value]
    named = getattr(paddle, value, None) if isinstance(value, str) else None
    return named if isinstance(named, paddle.dtype) else value


def _with_statistics(name: str, *args: Any) -> list[Any]:
    """Eager mode keeps a normalisation's statistics to itself, and a static program does not."""
    paddle = import_paddle()
    arrays = {f"x{k}": x.numpy() for k, x in enumerate(args) if isinstance(x, paddle.Tensor)}
    with paddle.base.framework._dygraph_guard(None), paddle.static.program_guard(paddle.static.Program()):
        fed = {key: paddle.static.data(key, x.shape, x.dtype) for key, x in arrays.items()}
        out = getattr(paddle._C_ops, name)(*(fed.get(f"x{k}", x) for k, x in enumerate(args)))
        executor = paddle.static.Executor(paddle.CPUPlace())
        results = executor.run(feed=arrays, fetch_list=out.get_defining_op().results())
    return [paddle.to_tensor(result) for result in results]


def _by_autograd(forward: Callable[[list[Any]], Any], inputs: list[Any], out_grad: Any) -> Any:
    for x in inputs:
        x.stop_gradient = False
    return import_paddle().grad([forward(inputs)], inputs, [out_grad])


def _by_detour(name: str, args: Sequence[Any]) -> Any:
    ops = import_paddle()._C_ops
    call: Sequence[Any] = (name, *args)
    match call:
        case _ if name in NO_CPU_KERNEL:
            raise Unsupported(f"Paddle has no CPU kernel {name}")
        case _ if name in _KEEPING_OUTPUTS:
            return _with_statistics(name, *args)
        case "einsum", *_:
            return ops.einsum(*args)[0]
        case "batch_norm", *_:
            return [*ops.batch_norm(*args)[:-1], None]
        case "expand_as", x, _, target_shape:
            return _directly(name, (x, None, target_shape))  # the binding would go by the shape of y
        case "pad_grad", out_grad, paddings, value:
            shape = [n - sum(paddings[2 * dim : 2 * dim + 2]) for dim, n in enumerate(out_grad.shape)]
            return ops.pad_grad(import_paddle().empty(shape, out_grad.dtype), out_grad, paddings, value)
        # Python reaches these gradient kernels only through autograd.
        case "multiply_grad", x, y, out_grad, _:
            return _by_autograd(lambda pair: ops.multiply(*pair), [x, y], out_grad)
        case "concat_grad", parts, out_grad, axis:
            return _by_autograd(lambda xs: ops.concat(xs, axis), parts, out_grad)
        case "stack_grad", out_grad, axis:
            return _by_autograd(lambda xs: ops.stack(xs, axis), ops.unbind(out_grad, axis), out_grad)
    raise Rejected(f"{name} takes other arguments")


def _directly(name: str, args: Sequence[Any]) -> Any:
    if not hasattr(import_paddle()._C_ops, name):
        raise Unsupported(f"Paddle has no kernel {name} that Python can call")
    function, args = binding_call(KernelCall(name, tuple(args)))
    return operator.attrgetter(function)(import_paddle())(*args)


def _to_numpy(x: Any) -> Any:
    """The gradient of an absent input comes back as a tensor with nothing behind it."""
    return x.numpy() if x is not None and x.is_dense() else None


def run_kernel(op_name: str, args: Sequence[Any], kwargs: Mapping[str, Any] | None = None) -> list[Any]:
    """Arrays stand for tensors, and None for an absent output.

    Raises `Rejected` where Paddle raises, and `Unsupported` if it has no such kernel for the CPU.
    """
    name, ordered = kernel_call(op_name, args, kwargs or {})
    try:
        return [
            _to_numpy(x)
            for x in leaves((_by_detour if name in INDIRECT else _directly)(name, to_paddle(ordered)))
        ]
    except (Unsupported, TypeError, AttributeError):  # these say nothing of the kernel
        raise
    except Exception as error:
        raise Rejected(" ".join(str(error).split())[:300]) from None
