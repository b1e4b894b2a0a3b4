"""How a generated test calls a kernel: ATen's, Paddle's, or the ATen calls of a torch equivalent."""

from __future__ import annotations

import contextlib
import importlib.util
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from verispmd.core.claim import leaves, map_leaves
from verispmd.core.dtypes import KINDS
from verispmd.core.errors import InputError, Unsupported
from verispmd.core.result import Result
from verispmd.report.emit.kernel_calls import KernelArguments
from verispmd.report.emit.source import Code, call, dotted
from verispmd.semantics import registry
from verispmd.semantics.call import bind_claim
from verispmd.semantics.kernels import paddle_kernels
from verispmd.semantics.writes import writes_of
from verispmd.symbolic.paths import Unfollowable

_CALL_INDENT = 8
_TORCH_CONSTANTS = ("preserve_format", "contiguous_format", "channels_last", "channels_last_3d", "strided")

_MOSTLY = 0.8
_FEW_ENTRIES = 24

_TORCH_TENSOR = """def tensor(values, dtype=torch.float64):
    return torch.tensor(values, dtype=dtype)"""
_TORCH_ASSERT = """def assert_equal(actual, expected):
    torch.testing.assert_close(actual, expected, rtol=1e-12, atol=1e-12, check_dtype=False)"""
_PADDLE_TENSOR = """def tensor(values, dtype="float64"):
    return paddle.to_tensor(np.array(values, dtype), place="cpu")"""
_PADDLE_ASSERT = """def assert_equal(actual, expected):
    assert np.shape(actual) == np.shape(expected)
    np.testing.assert_allclose(actual, expected, rtol=1e-12, atol=1e-12, equal_nan=False)"""
_PADDLE_KERNEL = """def kernel(*args):
    result = {}(*args)
    if not isinstance(result, (list, tuple)):
        return result.numpy()
    arrays = [x if x is None else x.numpy() for x in paddle.utils.flatten(result)]
    return arrays[0] if len(arrays) == 1 else arrays"""
_FILLED = """def filled(shape, value, others, index=()):
    \"\"\"Nested lists with one value everywhere but at the indices of `others`.\"\"\"
    if not shape:
        return others.get(index, value)
    return [filled(shape[1:], value, others, (*index, i)) for i in range(shape[0])]"""


# The functions that some calls need, and an expression for each call.
Written: TypeAlias = tuple[list[str], list[str]]


class Dialect(NamedTuple):
    kernel: str  # in words
    imports: str
    write: Callable[[Sequence[KernelArguments]], Written]
    reduced: Callable[[str, str], str]  # a list of pieces, by a partial op
    needs_trial: bool = False  # whether its kernel may differ from the op's definition on purpose


def dialects_for(result: Result) -> list[Dialect]:
    """In order of preference. There is none for a user's own op, or for one that writes to an argument."""
    op = registry.definition_of(result.op)
    with contextlib.suppress(InputError, Unsupported, Unfollowable):
        if result.counterexample and writes_of(bind_claim(result.counterexample.claim)).inputs:
            return []
    if result.op.startswith("aten."):
        return [ATEN] if op is None or op.kernel is None else []
    if op is None or not registry.is_built_in(op.name):
        return []
    equivalent = [EQUIVALENT] if op.kernel and importlib.util.find_spec("torch") else []
    if op.name.startswith("paddle.") and paddle_kernels.installed() and not _may_corrupt_memory(result):
        return [PADDLE, *equivalent]
    return equivalent


def _may_corrupt_memory(result: Result) -> bool:
    """Paddle's gradient kernels trust their indices, which the forward kernel has checked."""
    inputs = result.counterexample.claim.inputs if result.counterexample else ()
    return (
        result.reason == "kernel"
        and result.op.endswith("_grad")
        and any(KINDS[x.dtype] == "int" for x in inputs)
    )


def _numbers(array: Any) -> Any:
    """A counterexample at a claim's own sizes is large, and mostly one value."""
    values, counts = np.unique(array, return_counts=True)
    if array.size <= _FEW_ENTRIES or counts.max() < _MOSTLY * array.size:
        return array.tolist()
    common = values[counts.argmax()].item()
    others = {
        Code(tuple(index)): array[tuple(index)].item() for index in np.argwhere(array != common).tolist()
    }
    return call("filled", [array.shape, common, others], {}, _CALL_INDENT + 8)


def _with_helpers(helpers: list[str], kernels: Iterable[str], calls: Iterable[str]) -> Written:
    expressions = list(calls)
    return [*[_FILLED] * any("filled(" in text for text in expressions), *helpers, *kernels], expressions


def _torch_value(value: Any) -> Any:
    if isinstance(value, np.dtype):
        return Code(f"torch.{value.name}")
    if isinstance(value, np.ndarray):
        dtype = [] if value.dtype == np.float64 else [_torch_value(value.dtype)]
        if not value.size:
            return call("torch.empty", [value.shape], {"dtype": _torch_value(value.dtype)})
        return call("tensor", [_numbers(value), *dtype], {}, _CALL_INDENT + 4)
    return Code(f"torch.{value}") if isinstance(value, str) and value in _TORCH_CONSTANTS else value


def _torch_reduced(pieces: str, op: str) -> str:
    return f"torch.stack({pieces}).{'a' + op if op in ('max', 'min') else op}(0)"


def _write_aten(calls: Sequence[KernelArguments]) -> Written:
    def written(one: KernelArguments) -> str:
        kwargs = {name: map_leaves(value, _torch_value) for name, value in one.kwargs.items()}
        return call("kernel", map_leaves(one.args, _torch_value), kwargs, _CALL_INDENT)

    kernel = (
        "def kernel(*args, **kwargs):\n"
        f"    result = {dotted('torch.ops', calls[0].op)}(*args, **kwargs)\n"
        "    return result[0] if isinstance(result, list) and len(result) == 1 else result"
    )
    return _with_helpers([_TORCH_TENSOR, _TORCH_ASSERT], [kernel], map(written, calls))


def _write_equivalent(calls: Sequence[KernelArguments]) -> Written:
    """A recording holds the sizes that the function read, so devices may need functions of their own."""
    from verispmd.report.emit.recording import recorded

    names: dict[str, str] = {}
    expressions = []
    for one in calls:
        name = names.setdefault(recorded(one), f"local_kernel_{len(names)}" if names else "kernel")
        tensors = [x for x in leaves((one.args, list(one.kwargs.values()))) if isinstance(x, np.ndarray)]
        expressions.append(call(name, map(_torch_value, tensors), {}, _CALL_INDENT))
    kernels = [f"def {name}{text}" for text, name in names.items()]
    return _with_helpers([_TORCH_TENSOR, _TORCH_ASSERT], kernels, expressions)


def _paddle_value(value: Any) -> Any:
    if isinstance(value, np.dtype) or (isinstance(value, str) and value in KINDS):
        return Code(f"paddle.{value}")
    if isinstance(value, np.ndarray):
        dtype = [] if value.dtype == np.float64 else [value.dtype.name]
        numbers = _numbers(value) if value.size else call("np.empty", [value.shape], {})
        return call("tensor", [numbers, *dtype], {}, _CALL_INDENT + 4)
    return value


def _write_paddle(calls: Sequence[KernelArguments]) -> Written:
    kernel_calls = [paddle_kernels.kernel_call(*one) for one in calls]
    if kernel_calls[0].name in paddle_kernels.INDIRECT:
        raise Unsupported("no single call of Paddle's gives this op's outputs")
    functions, arguments = zip(*map(paddle_kernels.binding_call, kernel_calls), strict=True)
    kernel = _PADDLE_KERNEL.format(dotted("paddle", functions[0]))
    expressions = [call("kernel", map_leaves(args, _paddle_value), {}, _CALL_INDENT) for args in arguments]
    return _with_helpers([_PADDLE_TENSOR, _PADDLE_ASSERT], [kernel], expressions)


def _numpy_reduced(pieces: str, op: str) -> str:
    return f"np.stack({pieces}).{op}(0)"


ATEN = Dialect("PyTorch's kernel", "import torch", _write_aten, _torch_reduced)
EQUIVALENT = Dialect("the op's torch equivalent", "import torch", _write_equivalent, _torch_reduced, True)
PADDLE = Dialect("Paddle's kernel", "import numpy as np\nimport paddle", _write_paddle, _numpy_reduced, True)
