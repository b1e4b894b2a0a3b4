"""A claim: an op, its arguments, a mesh, and a layout for every tensor."""

from __future__ import annotations

import dataclasses
import functools
import math
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from verispmd.core import terms as t
from verispmd.core.errors import IllFormed
from verispmd.core.layout import UNPLACED, Distribution, Layout
from verispmd.core.terms import Term

Extent: TypeAlias = int | Term
Split: TypeAlias = Literal["any", "nonempty", "even"]
SPLITS: tuple[Split, ...] = ("any", "nonempty", "even")
_NESTED = (tuple, list)


@dataclass(frozen=True)
class TensorArg:
    """A tensor among a claim's arguments."""

    shape: tuple[Extent, ...]
    layout: Layout
    dtype: str = "float32"
    range: tuple[Extent, Extent] | None = None

    def __repr__(self) -> str:
        return f"TensorArg({self.shape}, {self.layout!r}, {self.dtype!r}, {self.range})"

    @property
    def is_impossible(self) -> bool:
        """Whether its range plainly leaves its entries no value, so that any claim would hold of it."""
        if self.range is None or 0 in self.shape:
            return False
        low, high = map(t.lift, self.range)
        return t.lt(low, high) is t.FALSE or (self.dtype == "uint8" and t.lt(t.ZERO, high) is t.FALSE)

    def to_json(self) -> dict[str, Any]:
        fields = {"shape": _to_json(self.shape), **self.layout.to_json()}
        if self.dtype != "float32":
            fields["dtype"] = self.dtype
        if self.range is not None:
            fields["range"] = _to_json(self.range)
        return fields


Value: TypeAlias = "TensorArg | Term | bool | int | float | str | tuple[Value, ...] | None"
Outputs: TypeAlias = tuple[TensorArg | None, ...]  # the shapes and dtypes that a call returns
Placed: TypeAlias = list[tuple[TensorArg, Distribution]]


def known_sizes(extents: Sequence[Extent]) -> tuple[int, ...]:
    """A shape, range or mesh of a claim without symbols."""
    sizes = tuple(size for size in extents if isinstance(size, int))
    if len(sizes) != len(extents):
        raise ValueError(f"{list(extents)} has symbols")
    return sizes


def map_leaves(value: Any, change: Callable[[Any], Any]) -> Any:
    """Changes everything inside nested tuples or lists, and gives tuples back."""
    if isinstance(value, _NESTED):
        return tuple([map_leaves(x, change) if isinstance(x, _NESTED) else change(x) for x in value])
    return change(value)


def leaves(value: Any) -> Iterator[Any]:
    for item in value if isinstance(value, _NESTED) else (value,):
        if isinstance(item, _NESTED):
            yield from leaves(item)
        else:
            yield item


@dataclass(frozen=True, eq=False)
class Claim:
    """Two claims are equal when they say the same, whatever their `id`, `why`, `source` and `expect`."""

    op: str
    mesh: tuple[Extent, ...]
    args: tuple[Value, ...]
    outputs: tuple[Layout | None, ...]
    kwargs: tuple[tuple[str, Value], ...] = ()
    split: Split = "any"
    localize: bool = True
    id: str | None = None
    why: str | None = None
    source: str | None = None
    expect: Literal["valid", "invalid"] | None = None
    # Conditions on the symbols, such as a rule's branch. The file format has no place for them.
    assume: tuple[Term, ...] = ()

    @functools.cached_property
    def values(self) -> tuple[Value, ...]:
        """Every argument that is no list, positional ones first."""
        return tuple(leaves((self.args, [value for _, value in self.kwargs])))

    @functools.cached_property
    def inputs(self) -> tuple[TensorArg, ...]:
        return tuple(value for value in self.values if isinstance(value, TensorArg))

    @functools.cached_property
    def symbols(self) -> tuple[Term, ...]:
        """Sizes and scalars without a value, sorted by name."""
        sizes = [size for tensor in self.inputs for size in (*tensor.shape, *(tensor.range or ()))]
        terms = [x for x in (*self.mesh, *self.values, *sizes, *self.assume) if isinstance(x, Term)]
        return tuple(sorted({s for term in terms for s in t.variables(term)}, key=lambda s: s.data))

    @functools.cached_property
    def key(self) -> str:
        """Text that is equal for two claims only if they say the same; it tells 1 from 1.0 and True."""
        domains = [(symbol.data, symbol.sort, symbol.low) for symbol in self.symbols]
        said = (self.op, self.mesh, self.args, self.kwargs, self.outputs, self.split, self.localize)
        return repr((*said, self.assume, domains))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Claim) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    def map_values(self, change: Callable[[Value], Any]) -> Claim:
        """Changes every argument that is no list, in the order of `values`."""
        args = map_leaves(self.args, change)
        return amended(self, args=args, kwargs=tuple((k, map_leaves(v, change)) for k, v in self.kwargs))

    def with_inputs(self, inputs: Sequence[TensorArg]) -> Claim:
        remaining = iter(inputs)
        return self.map_values(lambda value: next(remaining) if isinstance(value, TensorArg) else value)

    def with_layouts(self, inputs: Sequence[Layout], outputs: Sequence[Layout | None]) -> Claim:
        pairs = zip(self.inputs, inputs, strict=True)
        moved = [TensorArg(old.shape, layout, old.dtype, old.range) for old, layout in pairs]
        return amended(self.with_inputs(moved), outputs=tuple(outputs))

    def without_layouts(self) -> Claim:
        """The call alone, as a key for what does not depend on the mesh."""

        def strip(value: Any) -> Any:
            is_tensor = type(value) is TensorArg
            return TensorArg(value.shape, UNPLACED, value.dtype, value.range) if is_tensor else value

        kwargs = tuple((name, map_leaves(value, strip)) for name, value in self.kwargs)
        return Claim(self.op, (), map_leaves(self.args, strip), (), kwargs, self.split, self.localize)

    @property
    def has_symbolic_mesh(self) -> bool:
        return any(isinstance(size, Term) for size in self.mesh)

    def at(self, values: Mapping[Term, Term | t.Number]) -> Claim:
        """The claim with numbers or other terms in place of symbols. Conditions that fail stay, as false."""
        terms = {symbol: t.lift(value) for symbol, value in values.items()}
        fill = functools.partial(_filled, terms)
        conditions = (t.substitute(condition, terms) for condition in self.assume)
        assume = tuple(condition for condition in conditions if condition is not t.TRUE)
        return amended(self.map_values(fill), mesh=map_leaves(self.mesh, fill), assume=assume)

    def to_json(self) -> dict[str, Any]:
        """The claim in the file format."""
        if self.assume:
            raise ValueError("a claim with conditions on its symbols cannot be written to a file")
        fields: dict[str, Any] = {} if self.id is None else {"id": self.id}
        fields |= {"op": self.op, "mesh": _to_json(self.mesh), "args": _to_json(self.args)}
        if self.kwargs:
            fields["kwargs"] = {name: _to_json(value) for name, value in self.kwargs}
        fields["outputs"] = [layout and layout.to_json() for layout in self.outputs]
        if self.symbols or self.split != "any":
            fields["split"] = self.split
        if not self.localize:
            fields["localize"] = False
        notes = {"expect": self.expect, "why": self.why, "source": self.source}
        return fields | {name: note for name, note in notes.items() if note is not None}

    @property
    def equation(self) -> str:
        """The layouts alone, as in `S(1), S(0) -> P(sum)`."""
        inputs = ", ".join(str(tensor.layout) for tensor in self.inputs)
        return f"{inputs} -> {', '.join(map(str, self.outputs))}".strip()


_FIELDS = [field.name for field in dataclasses.fields(Claim)]
_field_values = operator.attrgetter(*_FIELDS)


def amended(claim: Claim, **changes: Any) -> Claim:
    """`dataclasses.replace` without its checks, for hot loops. It is no method, since `Claim` is public."""
    changed = object.__new__(Claim)
    changed.__dict__.update(zip(_FIELDS, _field_values(claim), strict=True), **changes)
    return changed


def _filled(terms: Mapping[Term, Term], value: Any) -> Any:
    if isinstance(value, TensorArg):
        fill = functools.partial(_filled, terms)
        bounds = value.range and map_leaves(value.range, fill)
        return TensorArg(map_leaves(value.shape, fill), value.layout, value.dtype, bounds)
    if not isinstance(value, Term):
        return value
    term = terms.get(value, value) if value.op == "var" else t.substitute(value, terms)
    if term.op != "const":
        return term
    return float(term.data) if term.sort == "Real" else term.data


def _to_json(value: Any) -> Any:
    if isinstance(value, tuple | list):
        return [_to_json(item) for item in value]
    if isinstance(value, TensorArg):
        return value.to_json()
    if isinstance(value, Term) or (isinstance(value, float) and not math.isfinite(value)):
        return repr(value)
    return value


def placed_tensors(claim: Claim, outputs: Sequence[TensorArg | None]) -> Placed:
    """The inputs and then the outputs that have a layout, each with what that means. Raises `IllFormed`."""
    named = [(f"input {k}", x, x.layout) for k, x in enumerate(claim.inputs)]
    pairs = enumerate(zip(outputs, claim.outputs, strict=False))
    named += [(f"output {k}", y, layout) for k, (y, layout) in pairs if y and layout]
    placed = []
    for name, x, layout in named:
        try:
            placed.append((x, layout.resolve(len(x.shape), len(claim.mesh))))
        except IllFormed as error:
            raise IllFormed(f"the layout {layout} of {name} is ill-formed: {error}") from None
    return placed


def input_distributions(claim: Claim) -> list[Distribution]:
    """Raises `IllFormed`."""
    return [spread for _, spread in placed_tensors(claim, ())]
