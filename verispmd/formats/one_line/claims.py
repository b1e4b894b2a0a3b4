"""Turns a line into a claim."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from verispmd.core.claim import Claim
from verispmd.core.errors import InputError, Unsupported, counted
from verispmd.core.layout import Layout
from verispmd.formats.claim_json import MAX_MESH_AXES, claim_from_json, op_name
from verispmd.formats.one_line import items as read
from verispmd.formats.one_line.arguments import Dealt, deal
from verispmd.formats.one_line.shapes import Gap, fill_gaps
from verispmd.formats.one_line.syntax import Item, Line, Word, parse_line
from verispmd.semantics import lookup, registry
from verispmd.semantics.call import bind_claim
from verispmd.semantics.op import Op
from verispmd.semantics.parameters import Parameter

_MESH_SYMBOLS = "pqrstuvw"
_UNLIKE_ATEN = {
    "torch": (),
    "torch.Tensor": ("where",),
    "torch.nn.functional": ("batch_norm", "embedding", "embedding_bag", "instance_norm", "unfold"),
}
_DTYPE_BY_KIND = {"index": "int64", "indices": "int64", "mask": "bool"}


class LineDefaults(NamedTuple):
    """For what a line does not say itself."""

    op: str | None = None
    mesh: str | None = None
    split: str | None = None


NO_DEFAULTS = LineDefaults()


def claim_from_line(text: str, defaults: LineDefaults = NO_DEFAULTS, outputs: bool = True) -> Claim:
    """Raises `InputError`, or `Unsupported` for an op without semantics. `outputs` requires the arrow."""
    line = parse_line(text)
    if line.outputs is None and outputs:
        raise InputError(
            "this is neither JSON nor a claim such as 'mm: S(1), S(0) -> P(sum)': it has no '->'"
        )
    name = line.op or defaults.op
    if name is None:
        raise InputError(
            "the claim names no op; write it first, as in 'mm: S(1), S(0) -> P(sum)', or use --op"
        )
    complaints, line = [], _ungrouped(line)
    for op in _candidates(name):
        try:
            claim = _claim_on(op, line, defaults)
        except InputError as error:
            complaints.append(str(error))
            continue
        if "aten" not in name and _reads_a_number_as_a_flag(op, line):  # in torch.var(x, 1), it is a dim
            for other in registry.overloads(op.name.rpartition(".")[0]):
                with contextlib.suppress(InputError):
                    if not _reads_a_number_as_a_flag(other, line):
                        return _claim_on(other, line, defaults)
        return claim
    raise InputError("; ".join(list(dict.fromkeys(complaints))[:3]))


def _candidates(written: str) -> Iterator[Op]:
    """A bare name means verispmd's own op, and failing that ATen's. Defined ops come before traced ones."""
    name = op_name(written)
    if name.startswith("torch."):
        name = _aten_name(name)
    names = [name] if name.startswith(("aten.", "paddle.")) else [name, f"aten.{name}"]
    defined = [op for spelling in names for op in sorted(registry.overloads(spelling), key=_plainest_first)]
    yield from defined
    if not defined:
        try:
            yield from sorted(lookup.all_overloads(names[-1]), key=_plainest_first)
        except (InputError, Unsupported):
            yield lookup.find_op(name)  # its complaint is about the name as it was written


def _aten_name(name: str) -> str:
    """That of the op behind one of torch's Python functions, if it takes the same arguments."""
    module, _, function = name.rpartition(".")
    if module in ("torch.linalg", "torch.special", "torch.fft"):
        return f"aten.{module.removeprefix('torch.')}_{function}"
    if module not in _UNLIKE_ATEN or function in _UNLIKE_ATEN[module]:
        raise InputError(f"{name} does not take the arguments of aten.{function}; name the ATen op")
    return f"aten.{function}"


def _plainest_first(op: Op) -> bool:
    return not op.name.endswith((".default", ".Tensor"))


def _ungrouped(line: Line) -> Line:
    """On one mesh axis, `(S(1), S(0)) -> P(sum)` has two inputs, and `R -> (R, R)` two outputs."""

    def members(side: Sequence[Item]) -> tuple[Item, ...] | None:
        group = read.lone_group(side[0]) if len(side) == 1 and read.has_placement(side[0]) else None
        return group.items if group else None

    def one_axis(side: Sequence[Item]) -> bool:
        return {count for item in side for count in read.placement_counts(item)} == {1}

    if (inputs := members(line.inputs)) and one_axis(line.outputs or ()):
        return line._replace(inputs=inputs)
    if (outputs := members(line.outputs or ())) and one_axis((*line.call, *line.inputs)):
        return line._replace(outputs=outputs)
    return line


def _dealt(op: Op, line: Line) -> Dealt:
    return deal(op, line.call, line.inputs) if line.call else deal(op, line.inputs, ())


def _reads_a_number_as_a_flag(op: Op, line: Line) -> bool:
    pairs = zip(op.parameters, _dealt(op, line).args, strict=False)
    return any(parameter.kind == "bool" and type(value) is int for parameter, value in pairs)


def _claim_on(op: Op, line: Line, defaults: LineDefaults) -> Claim:
    dealt = _dealt(op, line)
    outputs = [read.layout_fields(item) for item in line.outputs or ()]
    gaps = []
    for parameter, tensor in dealt.tensors:
        untyped = "dtype" not in tensor and parameter.kind not in _DTYPE_BY_KIND
        gaps.append(Gap("shape" not in tensor, untyped and "shape" not in tensor))
        tensor.setdefault("shape", [])
        tensor.setdefault("dtype", _DTYPE_BY_KIND.get(parameter.kind, "float32"))
    dynamic = _name_dynamic_dims([tensor for _, tensor in dealt.tensors])
    layouts = [*(tensor for _, tensor in dealt.tensors), *outputs]
    fields: read.Fields = {"op": op.name, "args": dealt.args, "kwargs": dealt.kwargs, "outputs": outputs}
    fields |= {"split": defaults.split, "mesh": _mesh(line, defaults, layouts)}
    fields |= {name: read.atom_value(atom) for name, atom in line.clauses.items() if name != "mesh"}
    return fill_gaps(op, bind_claim(claim_from_json(fields), op).claim, gaps, dynamic)


def _name_dynamic_dims(tensors: Sequence[read.Fields]) -> list[str]:
    """Paddle prints -1 for a size that is not known yet. Each becomes a symbol."""
    names: list[str] = []
    for shape in (tensor["shape"] for tensor in tensors):
        for dim in [dim for dim, size in enumerate(shape) if size == -1]:
            shape[dim] = f"dynamic{len(names)}"
            names.append(shape[dim])
    return names


def _mesh(line: Line, defaults: LineDefaults, layouts: Sequence[read.Fields | None]) -> list[Any]:
    counts = {len(layout["placements"]) for layout in layouts if layout and "placements" in layout}
    if len(counts) > 1:
        raise InputError("every layout needs one placement per mesh axis, as in (S(0),R), (R,R) -> (S(0),R)")
    if "mesh" in line.clauses:
        sizes = read.mesh_sizes(line.clauses["mesh"])
    elif defaults.mesh is not None:
        sizes = [
            size for part in re.findall(r"[^][(), ]+", defaults.mesh) for size in read.mesh_sizes(Word(part))
        ]
    else:
        axes = max([1, *map(read.axes_named, layouts)])
        return list(_MESH_SYMBOLS[: min(axes, MAX_MESH_AXES)])
    if counts - {len(sizes)}:
        raise InputError(
            f"the mesh has {len(sizes)} axes, and the layouts have placements for {counts.pop()}"
        )
    return sizes


def is_call_of(text: str, op: str) -> bool:
    """Whether `OP(...)` names this op, with or without its namespace and its overload."""
    name = parse_line(text).op
    if name is None:
        raise InputError(f"the call {text[:60]!r} names no op; write it as in 'aten.mm([m,k], [k,n])'")
    return f".{op_name(name).removesuffix('.default')}." in f".{op}."


def read_call(text: str, op: str, parameters: Sequence[Parameter]) -> Claim:
    """The arguments of a call with their shapes and no layouts, after the op's name or alone."""
    try:
        line = parse_line(text)
        if line.outputs is not None or line.clauses:
            raise InputError("a call has no layouts, outputs or mesh")
        callee = Op(op, tuple, signature=tuple(parameters))
        dealt = deal(callee, (*line.call, *line.inputs), (), placed=False)
        for parameter, tensor in dealt.tensors:
            if "shape" not in tensor:
                raise InputError(f"{parameter.name} needs a shape, such as [m,k]")
            tensor.setdefault("dtype", _DTYPE_BY_KIND.get(parameter.kind, "float32"))
            tensor["placements"] = ["R"]
        fields = {"op": op, "args": dealt.args, "kwargs": dealt.kwargs, "outputs": [], "mesh": [1]}
        return bind_claim(claim_from_json(fields), callee).claim
    except InputError as error:
        raise InputError(f"the call {text[:80]!r} of {op}: {error}") from None


def read_program_line(text: str, name: str) -> Claim:
    """A claim without an op. Its arguments are whatever the line lists."""
    line = _ungrouped(parse_line(text))
    if line.outputs is None:
        raise InputError("it has no '->'")
    items = (*line.call, *line.inputs)
    parameters = (
        Parameter(x.name or f"argument {k}", "any", keyword_only=bool(x.name)) for k, x in enumerate(items)
    )
    op = Op("program", tuple, signature=tuple(parameters))
    for parameter, tensor in deal(op, items, ()).tensors:
        if "shape" not in tensor:
            raise InputError(f"{parameter.name} needs a shape, as in [m,k] S(0)")
    claim = _claim_on(op, line._replace(call=(), inputs=items), NO_DEFAULTS)
    sizes = {symbol.data: symbol for symbol in claim.symbols}
    return replace(claim.map_values(lambda x: sizes.get(x, x) if isinstance(x, str) else x), op=name)


def read_layouts(text: str | Sequence[str | None], axes: int) -> tuple[Layout | None, ...]:
    """Such as "S(1), None, R"."""
    written = text if isinstance(text, str) else ", ".join(map(str, text))
    outputs = [read.layout_fields(item) for item in parse_line(f"R -> {written}").outputs or ()]
    layouts = claim_from_json({"op": "program", "mesh": [2] * axes, "args": [], "outputs": outputs}).outputs
    if any(x and x.placements is not None and len(x.placements) != axes for x in layouts):
        raise InputError(f"each layout needs {counted(axes, 'placement')}")
    return layouts
