"""Ops that a user gives as torch code, with their gradients from autograd."""

from __future__ import annotations

import functools
import inspect
import operator
import types
import typing
import weakref
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import torch

from verispmd.core.claim import leaves, map_leaves
from verispmd.core.errors import InputError
from verispmd.semantics.op import Arguments, Op, ShapeSource, written
from verispmd.semantics.parameters import TENSOR_KINDS, Axis, DType, Parameter, parameters_of
from verispmd.semantics.registry import definition_of, is_built_in, register
from verispmd.semantics.tensor import Tensor
from verispmd.semantics.tracing.cross_check import Kernel
from verispmd.semantics.tracing.definition import TracedDefinition
from verispmd.semantics.tracing.overrides import UserCode
from verispmd.semantics.tracing.schemas import has_cpu_kernel, overload_of, parameters_from_schema

_HOLDS_TENSORS = (*TENSOR_KINDS, "tensors", "indices")
_from_autograd: weakref.WeakSet[Any] = weakref.WeakSet()  # only these make way for a newer gradient


def torch_op(
    function: Any = None,
    /,
    *,
    name: str | None = None,
    shape_of: Mapping[str, ShapeSource] | None = None,
    samples: Mapping[str, Sequence[Any]] | None = None,
    calls: Sequence[str] = (),
    gradient_of: str | None = None,
) -> Any:
    """Defines the ops NAME and NAME_grad by a torch function or a `torch.library` op, and returns it.

    Write `@torch_op`, `@torch_op("name")` or `torch_op(torch.ops.mylib.f)`. NAME_grad takes the tensors,
    then each output's gradient, then the other arguments, and returns each tensor's gradient.
    `shape_of`, `samples` and `gradient_of` are as for `op`. `calls` holds for every rule of the op.
    Under the name of a `torch.library` op, the function is that op's reference semantics.
    """
    if function is None or isinstance(function, str):
        return functools.partial(
            torch_op,
            name=function or name,
            shape_of=shape_of,
            samples=samples,
            calls=calls,
            gradient_of=gradient_of,
        )
    own_name, parameters, output_count = _interface(function)
    name = name or own_name
    if not all(part.isidentifier() for part in name.split(".")):
        raise InputError(f'{name!r} cannot name an op; write @verispmd.torch_op("name")')

    forward, traced_forward = _or_the_op(function, name, has_cpu_kernel), as_user_code(_by_name(function))
    remark = f"{name} was traced from its torch code"
    definition = TracedDefinition(parameters, forward, without_autograd(traced_forward), remark)
    op = Op(name, definition, shape_of or {}, function, samples or {}, parameters, written(calls))
    register(replace(op, gradient_of=gradient_of))

    grads = ["out_grad"] if output_count == 1 else [f"out_grad{k}" for k in range(output_count)]
    tensors = [parameter for parameter in parameters if parameter.kind in _HOLDS_TENSORS]
    signature = (
        *(parameter._replace(keyword_only=False) for parameter in tensors),
        *(Parameter(grad, "tensor") for grad in grads),
        *(parameter for parameter in parameters if parameter not in tensors),
    )
    differentiated = _or_the_op(function, name, _has_autograd)
    backward, traced_backward = (
        _backward(f, tensors, grads) for f in (differentiated, as_user_code(differentiated))
    )
    definition = TracedDefinition(signature, backward, traced_backward, f"{remark} and autograd")
    grad_shapes = _shapes_of_gradient(shape_of or {}, grads)
    own = None if is_built_in(f"{name}_grad") else definition_of(f"{name}_grad")
    if own is not None and own.definition not in _from_autograd:
        return function
    _from_autograd.add(definition)
    register(
        Op(
            f"{name}_grad",
            definition,
            grad_shapes,
            _positional(backward, signature),
            samples or {},
            signature,
        )
    )
    return function


def _by_name(function: Callable[..., Any]) -> Kernel:
    return lambda arguments: function(**arguments)


def _or_the_op(function: Any, name: str, is_usable: Callable[[Any], bool]) -> Kernel:
    """Calls the `torch.library` op that the function is a reference for, which may be registered later."""

    def run(arguments: Arguments) -> Any:
        is_reference = inspect.isfunction(function) and not name.startswith("aten.")
        overload = overload_of(name) if is_reference else None
        if overload is None or not is_usable(overload):
            return function(**arguments)
        bound = inspect.signature(function).bind(**arguments)
        bound.apply_defaults()
        names = (argument.name for argument in overload._schema.arguments)
        return overload(**dict(zip(names, bound.arguments.values(), strict=False)))

    return run


def _has_autograd(overload: Any) -> bool:
    defined = torch._library.custom_ops.OPDEFS.get(overload.name())
    return getattr(defined, "_backward_fn", None) is not None


def as_user_code(kernel: Kernel) -> Kernel:
    def run(arguments: Arguments) -> Any:
        with UserCode():
            return kernel(arguments)

    return run


def _interface(function: Any) -> tuple[str, tuple[Parameter, ...], int]:
    """The name, the parameters and the number of outputs."""
    if isinstance(function, torch._ops.OpOverloadPacket):
        function = function.default
    overload = getattr(function, "_opoverload", function)
    if isinstance(overload, torch._ops.OpOverload):
        return (
            overload._schema.name.replace("::", "."),
            parameters_from_schema(overload),
            len(overload._schema.returns),
        )
    if not inspect.isroutine(function) or inspect.isbuiltin(function):
        raise InputError(f"torch_op needs a Python function or a torch.library op, not {repr(function)[:60]}")
    hints = typing.get_type_hints(function, include_extras=True)
    returned = hints.pop("return", None)
    count = len(typing.get_args(returned)) if typing.get_origin(returned) is tuple else 1

    def twin() -> None:
        """Has the function's signature, with our types in place of torch's."""

    twin.__signature__ = inspect.signature(function)  # type: ignore[attr-defined]
    twin.__annotations__ = {parameter: _our_type(hint) for parameter, hint in hints.items()}
    twin.__annotations__ |= {parameter: Axis for parameter in ("dim", "axis") if hints.get(parameter) is int}
    return function.__name__, parameters_of(twin), count


def _our_type(hint: Any) -> Any:
    origin, parts = typing.get_origin(hint), typing.get_args(hint)
    if origin in (typing.Union, types.UnionType):
        return functools.reduce(operator.or_, map(_our_type, parts))
    if origin in (list, Sequence) and parts == (torch.Tensor,):
        return list[Tensor]
    return Tensor if hint is torch.Tensor else DType if hint is torch.dtype else hint


def without_autograd(forward: Kernel) -> Kernel:
    """Composite ops then reach the tracer whole, and keep the definitions that they have."""

    def run(arguments: Arguments) -> Any:
        with torch._C._AutoDispatchBelowAutograd():
            return forward(arguments)

    return run


def _backward(forward: Kernel, tensors: Sequence[Parameter], grads: Sequence[str]) -> Kernel:
    """A tensor that is absent or holds no floats gets None."""

    def differentiable(x: Any) -> bool:
        return isinstance(x, torch.Tensor) and x.is_floating_point()

    def backward(arguments: Arguments) -> tuple[Any, ...]:
        given = {name: value for name, value in arguments.items() if name not in grads}
        for name in (parameter.name for parameter in tensors if parameter.name in given):
            tracked = map_leaves(
                given[name], lambda x: x.detach().requires_grad_() if differentiable(x) else x
            )
            given[name] = list(tracked) if isinstance(tracked, tuple) else tracked
        inputs = list(leaves([given.get(parameter.name) for parameter in tensors]))
        with torch.enable_grad(), torch.autograd._force_original_view_tracking(True):
            outputs = list(leaves(forward(given)))
        if len(outputs) != len(grads):
            raise TypeError(f"it has {len(outputs)} outputs, so annotate its result as a tuple of as many")
        pairs = [
            (y, arguments[grad])
            for y, grad in zip(outputs, grads, strict=True)
            if y is not None and y.requires_grad
        ]
        for y, grad in pairs:
            torch._check(
                tuple(y.shape) == tuple(grad.shape), lambda: "a gradient must have its output's shape"
            )
        wanted = list(filter(differentiable, inputs))
        ys, seeds = [y for y, _ in pairs], [grad for _, grad in pairs]
        found = iter(
            torch.autograd.grad(ys, wanted, seeds, allow_unused=True) if ys else [None] * len(wanted)
        )
        return tuple(_or_zeros(next(found), x) if differentiable(x) else None for x in inputs)

    return backward


def _or_zeros(grad: Any, x: Any) -> Any:
    return torch.zeros_like(x) if grad is None else grad


def _positional(kernel: Kernel, signature: Sequence[Parameter]) -> Callable[..., Any]:
    names = [parameter.name for parameter in signature]
    return lambda *args, **kwargs: kernel(dict(zip(names, args, strict=False)) | kwargs)


def _shapes_of_gradient(shape_of: Mapping[str, ShapeSource], grads: Sequence[str]) -> dict[str, ShapeSource]:
    """An output's shape is here that of the gradient given for it."""

    def translated(source: ShapeSource) -> ShapeSource:
        if callable(source):
            return lambda arguments, _: source(arguments, [arguments[grad].shape for grad in grads])
        return source if isinstance(source, str) else grads[source]

    return {name: translated(source) for name, source in shape_of.items()}
