"""Finds an op in PyTorch's dispatcher, and reads its parameters from its schema."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import torch

from verispmd.core.dtypes import KINDS
from verispmd.semantics.op import Arguments, Shapes, ShapeSource
from verispmd.semantics.parameters import NO_DEFAULT, Parameter

# They say where and how a tensor is stored, which has no bearing on its values.
STORAGE_ARGUMENTS = ("layout", "device", "pin_memory", "memory_format", "non_blocking")

_KINDS = {
    "Tensor": "tensor",
    "List[Tensor]": "tensors",
    "List[Optional[Tensor]]": "indices",
    "number": "scalar",
    "float": "scalar",
    "int": "int",
    "List[int]": "ints",
    "bool": "bool",
    "str": "str",
    "ScalarType": "dtype",
}
_INDEX_NAMES = ("index", "indices", "offsets")
_SHAPE_NAMES = ("size", "shape", "input_size", "input_sizes", "self_size")


def parameters_from_schema(overload: Any) -> tuple[Parameter, ...]:
    schema = overload._schema
    takes_numbers = torch._C._should_allow_numbers_as_tensors(schema.name.partition("::")[2])
    return tuple(_parameter(schema, argument, takes_numbers) for argument in schema.arguments)


def _parameter(schema: Any, argument: Any, takes_numbers: bool) -> Parameter:
    name, held = argument.name, argument.real_type
    optional = isinstance(held, torch.OptionalType)
    kind = _KINDS.get(str(held.getElementType() if optional else held), "any")
    if kind == "tensor":
        kind = _tensor_kind(name, takes_numbers and name == "other")
    elif kind in ("int", "ints"):
        kind = _integer_kind(schema, name, listed=kind == "ints")
    default = argument.default_value if argument.has_default_value() else NO_DEFAULT
    if _says_how_to_store(argument):
        kind, optional, default = "any", True, None
    elif kind == "dtype" and isinstance(default, int):
        # The schema holds a number for it. ATen's kernels take None to mean the same.
        default = None if schema.name.startswith("aten::") else _dtype_numbered(default)
    elif isinstance(default, list):
        default = tuple(default)
    return Parameter(name, kind, optional, default, argument.kwarg_only, guessed=kind in ("index", "mask"))


def _says_how_to_store(argument: Any) -> bool:
    """A user's op may mean anything by a `layout` that is a string."""
    held = str(argument.real_type)
    is_plain = held.removeprefix("Optional[").rstrip("]") in ("str", "int", "float", "Tensor")
    return argument.name in STORAGE_ARGUMENTS and argument.kwarg_only and not is_plain


def _dtype_numbered(number: int) -> str | None:
    numbers = {torch.ops.prim.dtype(torch.empty(0, dtype=getattr(torch, name))): name for name in KINDS}
    return numbers.get(number)


def _tensor_kind(name: str, may_be_number: bool) -> str:
    if name in ("mask", "condition"):
        return "mask"
    return "index" if name in _INDEX_NAMES else "operand" if may_be_number else "tensor"


def _integer_kind(schema: Any, name: str, listed: bool) -> str:
    if name.rstrip("012") in ("dim", "dims", "axis", "dimension", "source", "destination"):
        return "axes" if listed else "axis"
    if name.endswith("_dim") and not listed:
        return "axis"
    spelled = str(schema).partition(" -> ")[0].replace("(", ", ", 1).split(", ")
    symbolic = any(
        part.startswith("SymInt") and part.rstrip(")").split("=")[0].endswith(f" {name}") for part in spelled
    )
    if symbolic or name in _SHAPE_NAMES:
        return "shape" if listed else "size"
    return "ints" if listed else "int"


def call_by_schema(overload: Any, arguments: Arguments) -> Any:
    return overload(
        **{name: value for name, value in arguments.items() if not _is_storage_keyword(overload, name)}
    )


def _is_storage_keyword(overload: Any, name: str) -> bool:
    return name in STORAGE_ARGUMENTS and any(
        a.name == name and _says_how_to_store(a) for a in overload._schema.arguments
    )


def shape_sources(overload: Any) -> Mapping[str, ShapeSource]:
    """The arguments that spell a tensor's shape, and so reach each device as that tensor's local shape."""
    lists = [p.name for p in parameters_from_schema(overload) if p.kind in ("shape", "ints")]
    if overload._schema.name == "aten::unflatten":
        return {"sizes": _unflattened_sizes}
    if overload._schema.name == "aten::as_strided_scatter":
        return {"size": "src"}
    return {name: 0 for name in lists if name in _SHAPE_NAMES}


def _unflattened_sizes(arguments: Arguments, outputs: Shapes) -> Any:
    first = arguments["dim"] % len(arguments["self"].shape)
    return tuple((outputs[0] or ())[first : first + len(arguments["sizes"])])


def for_torch(parameter: Parameter, value: Any, leaf: Callable[[Any], Any]) -> Any:
    """An argument as torch takes it: a dtype for its name, a list for a tuple, and `leaf` of all else."""
    if isinstance(value, tuple):
        return [for_torch(parameter, item, leaf) for item in value]
    return getattr(torch, value) if parameter.kind == "dtype" and isinstance(value, str) else leaf(value)


def torch_arguments(
    parameters: Sequence[Parameter], arguments: Arguments, leaf: Callable[[Any], Any]
) -> Arguments:
    by_name = {parameter.name: parameter for parameter in parameters}
    return {name: for_torch(by_name[name], value, leaf) for name, value in arguments.items()}


def overload_of(name: str) -> Any:
    """None if the dispatcher knows no such op."""
    parts = name.replace("::", ".").split(".")
    if len(parts) not in (2, 3) or not all(part.isidentifier() for part in parts):
        return None
    found = functools.reduce(
        lambda owner, part: getattr(owner, part, None), [*parts, "default"][:3], torch.ops
    )
    return found if isinstance(found, torch._ops.OpOverload) else None


def has_cpu_kernel(overload: Any) -> bool:
    return bool(torch._C._dispatch_has_computed_kernel_for_dispatch_key(overload.name(), "CPU"))
