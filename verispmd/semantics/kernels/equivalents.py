"""What a built-in op needs to name its torch equivalent without importing torch."""

from __future__ import annotations

import functools
import importlib
import inspect
import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from verispmd.semantics.op import ShapeSource
from verispmd.semantics.registry import op

F = TypeVar("F", bound=Callable[..., Any])
Kernel = Callable[..., Any]


class _TorchName:
    """A dotted name in torch, looked up when it is called."""

    def __init__(self, *path: str) -> None:
        self._path = path

    def __getattr__(self, name: str) -> _TorchName:
        if name.startswith("__"):
            raise AttributeError(name)
        return _TorchName(*self._path, name)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return operator.attrgetter(".".join(self._path))(importlib.import_module("torch"))(*args, **kwargs)


torch: Any = _TorchName()
functional: Any = torch.nn.functional


def builtin(
    *names: str,
    kernel: Kernel | None = None,
    shape_of: Mapping[str, ShapeSource] | None = None,
    samples: Mapping[str, Sequence[Any]] | None = None,
) -> Callable[[F], F]:
    """Like `op`, but the kernel gets every argument by position, with the definition's defaults filled in."""

    def define(definition: F) -> F:
        complete = kernel and _with_defaults(kernel, definition)
        return op(*names, kernel=complete, shape_of=shape_of, samples=samples)(definition)

    return define


def _with_defaults(kernel: Kernel, definition: Callable[..., Any]) -> Kernel:
    def call(*args: Any, **kwargs: Any) -> Any:
        bound = inspect.signature(definition).bind(*args, **kwargs)
        bound.apply_defaults()
        return kernel(*bound.args)

    return call


def check(condition: bool, message: str) -> None:
    """Makes an equivalent as strict as its op, where torch would broadcast."""
    if not condition:
        raise ValueError(message)


class Guarded:
    """An ATen kernel behind a guard, which gets the arguments by name and may refuse or replace them."""

    def __init__(self, name: str, guard: Callable[[dict[str, Any]], None] = lambda _: None) -> None:
        self._name, self._guard = name, guard

    def of(self, name: str) -> Guarded:
        """Another overload behind the same check."""
        return Guarded(name, self._guard)

    @property
    def _opoverload(self) -> Any:
        """As on a `torch.library` op. Its schema tells callers what the kernel writes to."""
        return operator.attrgetter(self._name)(importlib.import_module("torch").ops)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        names = (argument.name for argument in self._opoverload._schema.arguments)
        arguments = dict(zip(names, args, strict=False)) | kwargs
        self._guard(arguments)
        return with_python_warnings(lambda: self._opoverload(**arguments))


def with_python_warnings(call: Callable[[], Any]) -> Any:
    """`torch.ops` prints a kernel's warnings past every filter. `Function.apply` makes them Python's."""
    results: list[Any] = []
    _runner().apply(lambda: results.append(call()))
    return results[0]


@functools.cache
def _runner() -> Any:
    base = importlib.import_module("torch").autograd.Function
    return type("Runner", (base,), {"forward": staticmethod(lambda _, call: call())})


def of_one_shape(kernel: Kernel) -> Kernel:
    def strict(*args: Any) -> Any:
        check(len({x.shape for x in args if torch.is_tensor(x)}) == 1, "the tensors differ in shape")
        return kernel(*args)

    return strict


def dtype_named(name: str) -> Any:
    return getattr(importlib.import_module("torch"), name)


def cast(x: Any, dtype: Any) -> Any:
    """`dtype` is None, a name or torch's own."""
    if isinstance(dtype, str):
        dtype = dtype_named(dtype)
    return x if dtype is None else x.to(dtype)


def pullback(forward: Kernel, inputs: Sequence[Any], out_grad: Any) -> tuple[Any, ...]:
    """By autograd, the gradient of each float tensor among the inputs, and None for each absent one."""
    leaves = [x.detach().requires_grad_() if _has_gradient(x) else x for x in inputs]
    with torch.enable_grad():
        out = forward(*leaves)
    wanted = [x for x in leaves if _has_gradient(x)]
    found = iter(torch.autograd.grad(out, wanted, out_grad, materialize_grads=True))
    return tuple(None if x is None else next(found) for x in leaves if x is None or _has_gradient(x))


def gradient_of(forward: Kernel, tensors: int) -> Kernel:
    """The kernel of a gradient op that takes the forward tensors, `out_grad`, then the other arguments."""

    def kernel(*args: Any) -> Any:
        grads = pullback(lambda *xs: forward(*xs, *args[tensors + 1 :]), args[:tensors], args[tensors])
        return grads[0] if len(grads) == 1 else grads

    return kernel


def shared_heads(x: Any, query: Any) -> Any:
    """Keys or values with a head for each of the query's. Heads are dim 1."""
    divides = x.shape[1] > 0 and query.shape[1] % x.shape[1] == 0
    torch._check(divides, lambda: "the key's heads must divide the query's")
    return x.repeat_interleave(query.shape[1] // x.shape[1], 1)


def attention_gradients(q: Any, k: Any, v: Any, out: Any, grad: Any, log_shares: Any, scale: float) -> Any:
    """Those of the query, the key, the value and the scores. Heads are dim 1."""
    shares = log_shares.exp().to(q.dtype)
    of_scores = shares * (grad @ shared_heads(v, q).mT - (grad * out).sum(-1, keepdim=True))
    by_head = of_scores.mT @ q * scale, shares.mT @ grad
    of_k, of_v = (x.unflatten(1, (k.shape[1], -1)).sum(2) for x in by_head)
    return of_scores @ shared_heads(k, q) * scale, of_k, of_v, of_scores


def _has_gradient(x: Any) -> bool:
    return bool(torch.is_tensor(x) and x.is_floating_point())
