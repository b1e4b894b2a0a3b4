"""Turns one parsed JSON object into a claim."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from verispmd.core import terms as t
from verispmd.core.claim import SPLITS, Claim, Extent, TensorArg, Value
from verispmd.core.dtypes import parse_dtype
from verispmd.core.errors import InputError, suggestion
from verispmd.core.layout import Layout
from verispmd.core.size_text import parse_size

T = TypeVar("T")

MAX_RANK = 16
MAX_MESH_AXES = 8
MAX_NESTING = 8
MAX_SIZE = 2**62

_LAYOUT_KEYS = ("placements", "dims_mapping", "partial")
_TENSOR_KEYS = ("shape", "dtype", "range", *_LAYOUT_KEYS)
_NOTE_KEYS = ("id", "why", "source")
_CLAIM_KEYS = ("op", "mesh", "args", "kwargs", "outputs", "split", "localize", "expect", *_NOTE_KEYS)
_NON_FINITE = {"inf", "+inf", "-inf", "nan"}


@contextmanager
def _inside(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def _fields(value: Any, allowed: Collection[str], required: Collection[str] = ()) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError(f"expected an object, not {repr(value)[:40]}")
    for key in value:
        if key not in allowed:
            raise InputError(f"unknown key {str(key)[:40]!r}{suggestion(str(key).lower(), allowed)}")
    for key in required:
        if key not in value:
            raise InputError(f"the key {key!r} is missing")
    return value


def _each(name: str, values: Any, read: Callable[[Any], T], limit: int | None = None) -> tuple[T, ...]:
    if not isinstance(values, list | tuple):
        raise InputError(f"{name} must be a list, not {repr(values)[:40]}")
    if limit is not None and len(values) > limit:
        raise InputError(f"{name} has {len(values)} entries, and the limit is {limit}")
    items = []
    for position, value in enumerate(values):
        with _inside(f"{name}[{position}]"):
            items.append(read(value))
    return tuple(items)


def _size(value: Any, least: int = 0) -> Extent:
    size = parse_size(value) if isinstance(value, str) else value
    if isinstance(size, float) and size.is_integer():
        size = int(size)
    if isinstance(size, t.Term):
        return size
    if type(size) is not int:
        raise InputError(f"a size is an integer or a string of symbols, not {repr(value)[:40]}")
    if (size, least) == (-1, 0):
        raise InputError('it must be at least 0; for a dynamic dim write a symbol, such as "b"')
    if not least <= size <= MAX_SIZE:
        raise InputError(f"it must be at least {least}" if size < least else "it is larger than 2**62")
    return size


def _layout(fields: dict[str, Any]) -> Layout:
    return Layout(**{key: fields[key] for key in _LAYOUT_KEYS if key in fields})


def _tensor(value: Any) -> TensorArg:
    fields = _fields(value, _TENSOR_KEYS, ("shape",))
    bounds = None
    if fields.get("range") is not None:
        ends = _each("range", fields["range"], lambda end: _size(end, -MAX_SIZE))
        if len(ends) != 2:
            raise InputError("range must be [low, high]")
        bounds = (ends[0], ends[1])
    shape = _each("shape", fields["shape"], _size, MAX_RANK)
    tensor = TensorArg(shape, _layout(fields), parse_dtype(str(fields.get("dtype", "float32"))), bounds)
    if tensor.is_impossible:
        raise InputError(f"no {tensor.dtype} lies in its range, which leaves out its upper end")
    return tensor


def _value(value: Any, depth: int = 0) -> Value:
    if isinstance(value, dict):
        return _tensor(value)
    if isinstance(value, list | tuple):
        if depth >= MAX_NESTING:
            raise InputError(f"lists may nest at most {MAX_NESTING} deep")
        return tuple(_value(item, depth + 1) for item in value)
    if isinstance(value, str) and value.lower() in _NON_FINITE:
        return float(value)
    if isinstance(value, str):
        return parse_size(value) if depth else value
    if value is None or isinstance(value, int | float):
        return value
    raise InputError(f"{repr(value)[:40]} is no JSON value")


def _choice(fields: dict[str, Any], key: str, options: Collection[str], default: str | None) -> Any:
    if fields.get(key) is None:
        return default
    value = str(fields[key]).strip().lower()
    if value not in options:
        hint = suggestion(value, options) or f"; use one of {', '.join(options)}"
        raise InputError(f"unknown {key} {value[:40]!r}{hint}")
    return value


def _symbol_or_text(value: Value, known: Collection[t.Term]) -> Value:
    """A lone string is a size only if the rest of the claim has its symbols: "mean" stays text."""
    if isinstance(value, str):
        try:
            size = parse_size(value)
        except InputError:
            return value
        if isinstance(size, t.Term) and all(symbol in known for symbol in t.variables(size)):
            return size
    return value


def op_name(written: str) -> str:
    return written.strip().removeprefix("torch.ops.").replace("::", ".")


def claim_from_json(value: Any) -> Claim:
    """Raises `InputError`, which names the place inside the claim."""
    fields = _fields(value, _CLAIM_KEYS, ("op", "mesh", "outputs"))
    if not isinstance(fields["op"], str):
        raise InputError("op must be a string")
    if not isinstance(fields.get("localize", True), bool):
        raise InputError("localize must be true or false")
    mesh = _each("mesh", fields["mesh"], lambda size: _size(size, 1), MAX_MESH_AXES)
    if not mesh:
        raise InputError("mesh needs at least one axis")
    named = fields.get("kwargs") or {}
    if not isinstance(named, dict):
        raise InputError("kwargs must be an object")
    kwargs = []
    for name, argument in named.items():
        with _inside(f"kwargs.{name}"):
            kwargs.append((name, _value(argument)))
    notes: dict[str, Any] = {key: str(fields[key]) for key in _NOTE_KEYS if fields.get(key) is not None}
    claim = Claim(
        op=op_name(fields["op"]),
        mesh=mesh,
        args=_each("args", fields.get("args", []), _value),
        kwargs=tuple(kwargs),
        outputs=_each(
            "outputs", fields["outputs"], lambda o: o if o is None else _layout(_fields(o, _LAYOUT_KEYS))
        ),
        split=_choice(fields, "split", SPLITS, "any"),
        localize=fields.get("localize", True),
        expect=_choice(fields, "expect", ("valid", "invalid"), None),
        **notes,
    )
    return claim.map_values(lambda argument: _symbol_or_text(argument, claim.symbols))
