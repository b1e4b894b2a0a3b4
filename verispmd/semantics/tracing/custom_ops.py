"""The ops that users register with `torch.library`, found by name: `ns.f` or `ns.f.default`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import torch

from verispmd.semantics.op import Arguments, Op
from verispmd.semantics.registry import definition_of, register_derived
from verispmd.semantics.tracing.decompositions import python_kernel, reference_of
from verispmd.semantics.tracing.definition import TracedDefinition
from verispmd.semantics.tracing.schemas import for_torch, has_cpu_kernel, overload_of, parameters_from_schema
from verispmd.semantics.tracing.torch_op import as_user_code, without_autograd

_LISTS_OF_FLOATS = ((2.0,), (2.0, 0.5), (0.5, -1.0, 0.0), ())


def custom_op(name: str) -> Op | None:
    """Defined by the reference that the user gave it, or else by its own body."""
    if (overload := overload_of(name)) is None:
        return None
    if definition_of(full := str(overload)) is None:
        short = full.removesuffix(".default")
        register_derived(
            lambda: _defined(overload_of(full) or overload, None if short == full else definition_of(short))
        )
    return definition_of(full)


def _defined(overload: Any, given: Op | None) -> Op:
    name, reference = str(overload), reference_of(overload)
    if given is not None and not isinstance(given.definition, TracedDefinition):
        return replace(given, name=name, kernel=given.kernel or overload)  # it is written in the primitives
    parameters = parameters_from_schema(overload)
    real = overload if reference is None or has_cpu_kernel(overload) else reference
    remark = f"{name} was traced from its torch code"
    if reference is not None:
        compared = (
            "was compared with its kernel" if real is overload else "is trusted, since it has no CPU kernel"
        )
        remark = f"{name} is defined by its reference {reference.__name__}, which {compared}"
    traced = without_autograd(as_user_code(by_schema(overload, body_of(overload))))
    definition = TracedDefinition(parameters, by_schema(overload, real), traced, remark)
    op = given or Op(name, definition)
    lists = {x.name: _LISTS_OF_FLOATS for x in overload._schema.arguments if "List[float]" in str(x.type)}
    samples = {**lists, **op.samples}
    return replace(op, name=name, definition=definition, kernel=real, signature=parameters, samples=samples)


def body_of(overload: Any) -> Callable[..., Any]:
    """What is traced. Past the dispatcher, a scalar may be a symbol."""
    return reference_of(overload) or python_kernel(overload) or overload


def by_schema(overload: Any, function: Callable[..., Any]) -> Callable[[Arguments], Any]:
    """Calls a function that takes the op's arguments in their order, under any names."""
    parameters = parameters_from_schema(overload)

    def call(arguments: Arguments) -> Any:
        values = {p.name: arguments.get(p.name, for_torch(p, p.default, lambda x: x)) for p in parameters}
        args = [values.pop(p.name) for p in parameters if not p.keyword_only]
        return function(*args, **values)

    return call


def fake_kernel(overload: Any) -> Callable[..., Any] | None:
    """What `register_fake` gave the op. It tells DTensor the shapes of the outputs."""
    if (defined := torch._library.custom_ops.OPDEFS.get(overload.name())) is not None:
        fake: Callable[..., Any] | None = defined._abstract_fn
        return fake
    kernel = torch._library.simple_registry.singleton.find(overload.name()).fake_impl.kernel
    return None if kernel is None else kernel.func


def is_custom(op: Op) -> bool:
    """Whether it is an overload of a `torch.library` op, and is defined by torch code."""
    is_overload = (
        op.name.count(".") == 2 and not op.name.startswith("aten.") and overload_of(op.name) is not None
    )
    return is_overload and isinstance(op.definition, TracedDefinition)
