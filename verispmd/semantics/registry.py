"""Finds an op by name."""

from __future__ import annotations

import functools
import importlib
import importlib.util
import os
import pkgutil
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from verispmd.core.errors import InputError, Unsupported, suggestion
from verispmd.semantics.op import Op, ShapeSource

F = TypeVar("F", bound=Callable[..., Any])

_FOLDERS = {"aten": "aten", "paddle": "paddle", "": "library"}
_PACKAGES = {"aten": "torch", "paddle": "paddle"}
# Overloads whose parameters differ only within one of these groups compute the same.
_ROLES = {"operand": "tensor", "scalar": "tensor", "axes": "axis", "ints": "int"}

_ops: dict[str, Op] = {}
_user_ops: set[str] = set()
_targets: list[str] = []


def register(new: Op) -> None:
    """A later definition of a name replaces the earlier, so a user's own op outranks a built-in one."""
    if not getattr(new.definition, "__module__", "").startswith("verispmd.semantics.ops."):
        _load(_namespace(new.name))
        _user_ops.add(new.name)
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
    if _namespace(name) == "aten":
        return not any(_namespace(other) == "aten" for other in _user_ops)
    return name not in _user_ops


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


def definition_of(name: str) -> Op | None:
    """The op of exactly this name, if it has a definition of its own."""
    _load(_namespace(name))
    return _ops.get(name)


def overloads(name: str) -> list[Op]:
    """The defined ops that a name can mean: itself, or for `aten.NAME` each overload."""
    if (exact := definition_of(name)) is not None:
        return [exact]
    if _namespace(name) != "aten":
        return []
    return [found for full, found in sorted(_ops.items()) if full.rpartition(".")[0] == name]


def all_overloads(name: str) -> list[Op]:
    """The defined ops that a name can mean, then the traced ones. Raises as `find_op` does."""
    defined = overloads(name)
    if defined and defined[0].name == name:
        return defined
    return defined + [other for other in _ask_framework(name, defined) if other.name not in _ops]


def find_op(name: str, args: Sequence[Any] | None = None, kwargs: Sequence[tuple[str, Any]] = ()) -> Op:
    """The op of this name that takes these arguments.

    Raises `InputError` if there is no such op, and `Unsupported` if it exists without semantics.
    """
    candidates = overloads(name)
    if not _fitting(candidates, args, kwargs):
        candidates = all_overloads(name)
    if len(candidates) == 1:
        return candidates[0]
    if args is None:
        raise InputError(f"{name} has several overloads; name one of {_names(candidates)}")
    if fitting := _fitting(candidates, args, kwargs):
        return _preferred(name, fitting, args, kwargs)
    complaints = "; ".join(str(_complaint(candidate, args, kwargs)) for candidate in candidates)
    raise InputError(f"no overload of {name} takes these arguments: {complaints}")


def _complaint(candidate: Op, args: Sequence[Any], kwargs: Sequence[tuple[str, Any]]) -> InputError | None:
    try:
        candidate.bind(args, kwargs)
    except InputError as error:
        return error
    return None


def _fitting(candidates: list[Op], args: Sequence[Any] | None, kwargs: Sequence[tuple[str, Any]]) -> list[Op]:
    return [each for each in candidates if args is None or not _complaint(each, args, kwargs)]


def _preferred(name: str, fitting: list[Op], args: Sequence[Any], kwargs: Sequence[tuple[str, Any]]) -> Op:
    """add.Tensor and add.Scalar read `x, 2` alike, but var.dim and var.default do not read `x, 1` alike."""

    def reading(candidate: Op) -> tuple[str, ...]:
        kinds = {parameter.name: parameter.kind for parameter in candidate.parameters}
        return tuple(_ROLES.get(kinds[given], kinds[given]) for given in candidate.bind(args, kwargs))

    if len(set(map(reading, fitting))) > 1:
        raise InputError(f"these arguments fit several overloads of {name}; name one of {_names(fitting)}")
    by_overload = {candidate.name.rpartition(".")[2]: candidate for candidate in fitting}
    return by_overload.get("default") or by_overload.get("Tensor") or fitting[0]


def _names(candidates: list[Op]) -> str:
    return ", ".join(candidate.name for candidate in candidates)


def _ask_framework(name: str, defined: list[Op]) -> list[Op]:
    """The traced ops that a name can mean. Only this imports a framework."""
    namespace = _namespace(name)
    if not namespace:
        if meant := [op.name for prefix in _PACKAGES for op in overloads(f"{prefix}.{name}")[:1]]:
            raise InputError(f"there is no op {name!r}; did you mean {' or '.join(map(repr, meant))}?")
        raise _no_such_op(name, defined_ops())
    package = _PACKAGES[namespace]
    if importlib.util.find_spec(package) is None:
        if defined:
            return []
        if any(_is_mistyped(name, known) for known in defined_ops()):
            raise _no_such_op(name, defined_ops())
        hint = suggestion(name, defined_ops())
        raise Unsupported(f"{name} has no definition, and {package} is not installed to look it up{hint}")
    if namespace == "paddle":
        raise _undefined_paddle_op(name)

    from verispmd.semantics.tracing import aten

    traced = aten.traced_overloads(name)
    if not traced and not defined:
        raise _no_such_op(name, aten.names_like(name))
    return traced


def _no_such_op(name: str, known: Iterable[str]) -> InputError:
    return InputError(f"there is no op {name[:80]!r}{suggestion(name, known)}")


def _is_mistyped(name: str, known: str) -> bool:
    """Real ops differ by single letters, so only letters that are swapped or in the wrong case tell."""
    spellings = (known, known.rpartition(".")[0])
    return any(sorted(name.lower()) == sorted(spelling.lower()) for spelling in spellings)


def _undefined_paddle_op(name: str) -> InputError | Unsupported:
    with warnings.catch_warnings(action="ignore"):
        import paddle

    core, short = paddle.base.core, name.removeprefix("paddle.")
    known = {*dir(paddle._C_ops), *core._get_all_register_op_kernels("all")}
    if short in known or (short.isidentifier() and core.contains_spmd_rule(short)):
        return Unsupported(f"{name} has no semantics; define it with @verispmd.op and pass --ops")
    return _no_such_op(name, [*defined_ops(), *(f"paddle.{other}" for other in known)])
