"""The ops that have a definition, by name."""

from __future__ import annotations

import functools
import importlib
import importlib.util
import os
import pkgutil
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from verispmd.core.errors import InputError
from verispmd.semantics.op import Op, ShapeSource

F = TypeVar("F", bound=Callable[..., Any])

_FOLDERS = {"aten": "aten", "paddle": "paddle", "": "library"}

_ops: dict[str, Op] = {}
_user_ops: set[str] = set()
_derived: dict[str, Callable[[], Op]] = {}
_targets: list[str] = []


def register(new: Op) -> None:
    """A later definition of a name replaces the earlier, so a user's own op outranks a built-in one."""
    if not getattr(new.definition, "__module__", "").startswith("verispmd.semantics.ops."):
        _load(namespace_of(new.name))
        _user_ops.add(new.name)
    _ops[new.name] = new
    if (overload := f"{new.name}.default") in _derived:
        del _derived[overload], _ops[overload]


def register_derived(derive: Callable[[], Op]) -> None:
    """The overload of a torch.library op, which follows its body and the definition of its short name."""
    register(new := derive())
    _derived[new.name] = derive


def op(
    *names: str,
    shape_of: Mapping[str, ShapeSource] | None = None,
    kernel: Callable[..., Any] | None = None,
    samples: Mapping[str, Sequence[Any]] | None = None,
    gradient_of: str | None = None,
) -> Callable[[F], F]:
    """Defines an op by a function of tensors that is written in the primitives.

    `shape_of` maps each argument that spells a shape to an output's number or an input's name. `kernel`
    is a torch function with the same arguments, for gpu-check. `samples` gives values for arguments that
    cannot be enumerated when a rule is proved. A gradient op is checked against the derivative of the op that
    `gradient_of` names.
    """
    if not names or not all(isinstance(name, str) for name in names):
        raise InputError('write @verispmd.op("name"), with the name of the op')

    def define(definition: F) -> F:
        for name in names:
            register(Op(name, definition, shape_of or {}, kernel, samples or {}, gradient_of=gradient_of))
        return definition

    return define


def renew() -> None:
    """Drops all that is remembered of users' ops, whose globals may have changed. Caches key on an `Op`."""
    _ops.update({name: derive() for name, derive in _derived.items()})
    for name in _user_ops & _ops.keys():
        _ops[name] = replace(_ops[name])
        getattr(_ops[name].definition, "forget", lambda: None)()


def load_ops(target: str | os.PathLike[str]) -> None:
    """Runs a file or imports a module that defines ops. Raises `InputError`."""
    from verispmd.semantics import user_code

    text = os.fspath(target)
    user_code.load_module(text)
    place = os.path.abspath(text) if user_code.names_a_file(text) else text
    if place not in _targets:
        _targets.append(place)


def loaded_targets() -> tuple[str, ...]:
    """What another process must pass to `load_ops` to know the same ops."""
    return tuple(_targets)


def is_built_in(name: str) -> bool:
    """Whether no code of a user's has a part in the op's meaning. A traced op may rest on any ATen op."""
    if namespace_of(name) == "aten":
        return not any(namespace_of(other) == "aten" for other in _user_ops)
    is_in_a_library = "." in name and not namespace_of(name)  # as the short name of a torch.library op is
    return name not in _user_ops and not is_in_a_library


def is_users_own(name: str) -> bool:
    """Whether a user wrote the op. An ATen op is never one, even if it rests on a user's definition."""
    return not (is_built_in(name) or name.startswith("aten."))


def namespace_of(name: str) -> str:
    head, dot, _ = name.partition(".")
    return head if dot and head in _FOLDERS else ""


@functools.cache
def _load(namespace: str) -> None:
    package = importlib.import_module(f"verispmd.semantics.ops.{_FOLDERS[namespace]}")
    for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
        importlib.import_module(module.name)


def defined_ops() -> dict[str, Op]:
    """Every op that has a definition of its own, by name."""
    for namespace in _FOLDERS:
        _load(namespace)
    return dict(sorted(_ops.items()))


def definition_of(name: str) -> Op | None:
    """The op of exactly this name, if it has a definition of its own."""
    _load(namespace_of(name))
    return _ops.get(name)


def overloads(name: str) -> list[Op]:
    """The defined ops that a name can mean: itself, or for `aten.NAME` each overload."""
    if (exact := definition_of(name)) is not None:
        return [exact]
    if namespace_of(name) != "aten" or name.count(".") != 1:
        return []
    return [_ops[full] for full in sorted(full for full in _ops if full.startswith(f"{name}."))]


def is_derived(name: str) -> bool:
    return name in _derived


def may_be_torch_op(name: str) -> bool:
    """It answers without importing torch."""
    return not is_built_in(name) and "verispmd.semantics.tracing.definition" in sys.modules
