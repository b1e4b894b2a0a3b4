"""Finds an op by name."""

from __future__ import annotations

import functools
import importlib
import pkgutil
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from verispmd.core.errors import InputError, Unsupported, suggestion
from verispmd.semantics.op import Op, ShapeSource

F = TypeVar("F", bound=Callable[..., Any])

_FOLDERS = {"aten": "aten", "paddle": "paddle", "": "library"}
_ops: dict[str, Op] = {}


def register(new: Op) -> None:
    """A later definition of a name replaces the earlier, so a user's own op outranks a built-in one."""
    if not getattr(new.definition, "__module__", "").startswith("verispmd.semantics.ops."):
        _load(_namespace(new.name))
    _ops[new.name] = new


def op(
    *names: str,
    shape_of: Mapping[str, ShapeSource] | None = None,
    kernel: Callable[..., Any] | None = None,
    samples: Mapping[str, Sequence[Any]] | None = None,
) -> Callable[[F], F]:
    """Defines an op by a function of tensors that is written in the primitives.

    `shape_of` maps each argument that spells a shape to an output's number or an input's name. `kernel`
    is a torch function with the same arguments, for gpu-check. `samples` gives values for arguments that
    cannot be enumerated when a rule is proved.
    """
    if not names or not all(isinstance(name, str) for name in names):
        raise InputError('write @verispmd.op("name"), with the name of the op')

    def define(definition: F) -> F:
        for name in names:
            register(Op(name, definition, shape_of or {}, kernel, samples or {}))
        return definition

    return define


def _namespace(name: str) -> str:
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


def overloads(name: str) -> list[Op]:
    """The defined ops that a name can mean: itself, or for `aten.NAME` each overload."""
    _load(_namespace(name))
    if name in _ops:
        return [_ops[name]]
    if _namespace(name) != "aten":
        return []
    return [found for full, found in sorted(_ops.items()) if full.rpartition(".")[0] == name]


def find_op(name: str, args: Sequence[Any] | None = None, kwargs: Sequence[tuple[str, Any]] = ()) -> Op:
    """The op of this name that takes these arguments.

    Raises `InputError` if there is no such op, and `Unsupported` if it exists without semantics.
    """
    candidates = overloads(name)
    if len(candidates) == 1 and candidates[0].name == name:
        return candidates[0]
    fitting, complaints = [], []
    for candidate in candidates:
        try:
            if args is not None:
                candidate.bind(args, kwargs)
            fitting.append(candidate)
        except InputError as error:
            complaints.append(str(error))
    if fitting:
        return _preferred(name, fitting, arguments_given=args is not None)
    found = _undefined_op(name, args, kwargs)
    if found is not None:
        return found
    if complaints:
        raise InputError(f"no overload of {name} takes these arguments: {'; '.join(complaints)}")
    raise InputError(f"there is no op {name[:80]!r}{suggestion(name, defined_ops())}")


def _preferred(name: str, fitting: list[Op], arguments_given: bool) -> Op:
    """Overloads that take the same arguments, such as add.Tensor and add.Scalar, compute the same."""
    by_overload = {candidate.name.rpartition(".")[2]: candidate for candidate in fitting}
    if len(fitting) == 1 or arguments_given:
        return by_overload.get("default") or by_overload.get("Tensor") or fitting[0]
    raise InputError(f"{name} has several overloads; name one of {', '.join(c.name for c in fitting)}")


def _undefined_op(name: str, args: Sequence[Any] | None, kwargs: Sequence[tuple[str, Any]]) -> Op | None:
    """Asks the framework about a name that has no definition here. None means that there is no such op."""
    if "." not in name:
        return None
    raise Unsupported(f"{name} has no semantics")
