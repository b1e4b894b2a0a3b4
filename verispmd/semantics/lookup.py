"""Finds the op that a name and its arguments mean, asking the framework where none is defined."""

from __future__ import annotations

import importlib
import importlib.util
import sys
import warnings
from collections.abc import Iterable, Sequence
from typing import Any

from verispmd.core.errors import InputError, Unsupported, suggestion
from verispmd.semantics.op import Op
from verispmd.semantics.registry import defined_ops, namespace_of, overloads

_PACKAGES = {"aten": "torch", "paddle": "paddle"}


# Overloads whose parameters differ only within one of these groups compute the same.
_ROLES = {"operand": "tensor", "scalar": "tensor", "axes": "axis", "ints": "int"}


def all_overloads(name: str) -> list[Op]:
    """The defined ops that a name can mean, then the traced ones. Raises as `find_op` does."""
    defined = overloads(name)
    if defined and defined[0].name == name:
        return defined
    known = {op.name for op in defined}
    return defined + [other for other in _ask_framework(name, defined) if other.name not in known]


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
    namespace = namespace_of(name)
    if not namespace:
        if "." in name and "torch" in sys.modules:  # which whatever registered the op has imported
            from verispmd.semantics.tracing.custom_ops import custom_op

            if (custom := custom_op(name)) is not None:
                return [custom]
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
