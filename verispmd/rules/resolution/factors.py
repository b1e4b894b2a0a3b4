"""An op's signature in factor notation, and the one-axis strategies that follow from it."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, TypeAlias

from verispmd.core.claim import Split
from verispmd.core.dtypes import KINDS, Kind
from verispmd.core.errors import InputError, suggestion
from verispmd.core.placement import REPLICATE, Placement, parse_partial_op, partial, shard
from verispmd.rules.resolution.notation import UNNAMED, Notation, Operand, fitted, parse_notation
from verispmd.rules.resolution.strategy import Strategy, parse_strategy
from verispmd.rules.resolution.strategy_set import StrategySet

Group: TypeAlias = int | tuple[int, ...]  # an input, or several that are partial together
# Groups that pass a partial to every output, or each with the outputs that it reaches.
Passing: TypeAlias = Sequence[Group] | Mapping[Any, Sequence[int]]

_PASSES = {
    "linear": {"sum": "sum", "avg": "avg"},
    "affine": {"avg": "avg"},
    "increasing": {"max": "max", "min": "min"},
    "decreasing": {"max": "min", "min": "max"},
}
_REDUCTION_NEEDS: dict[str, Split] = {"avg": "even", "max": "nonempty", "min": "nonempty"}


@dataclass(frozen=True)
class Shaped:
    """All that an op's factors may depend on in a tensor."""

    shape: tuple[Any, ...]
    dtype: str

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def kind(self) -> Kind:
        return KINDS[self.dtype]


@dataclass(frozen=True)
class Factors:
    """Which dims of an op's tensors are one factor, and which partials pass through the op.

    Sharding a factor shards every dim that has it. An input without it is replicated, and an output
    without it is partial: a sum, unless `reduced` names another op. Inputs and outputs are numbered from 0,
    absent ones too.
    """

    notation: str
    _: KW_ONLY
    reduced: Mapping[str, str] = field(default_factory=dict)
    replicated: str | Sequence[str] = ()  # factors that every device needs whole
    sizes: Mapping[str, Any] = field(default_factory=dict)  # of factors that only compound dims have
    linear: Passing = ()  # sum and avg pass
    affine: Passing = ()  # avg passes
    increasing: Passing = ()  # max and min pass
    decreasing: Passing = ()  # max becomes min, and min max
    unread: Sequence[int] = ()  # inputs of which only the shape matters, and which may stay partial
    also: Sequence[str] = ()  # further strategies, as in "S(1), S(0), P(sum) -> P(sum)"

    def __post_init__(self) -> None:
        written = parse_notation(self.notation)
        names = {name for dims in (*written.inputs, *written.outputs) for dim in dims or () for name in dim}
        for name in (*self.reduced, *self._replicated, *self.sizes):
            if name not in names:
                raise InputError(
                    f"the notation {self.notation!r} has no factor {name!r}{suggestion(name, names)}"
                )
        groups = [(self.unread, ()), *(group for how in _PASSES for group in self._groups(how))]
        for inputs, outputs in groups:
            for side, numbers, count in (
                ("input", inputs, written.inputs),
                ("output", outputs, written.outputs),
            ):
                if beyond := [k for k in numbers if k not in range(len(count))]:
                    raise InputError(f"the notation {self.notation!r} has no {side} number {beyond[0]!r}")

    @property
    def _replicated(self) -> Sequence[str]:
        return self.replicated.split() if isinstance(self.replicated, str) else self.replicated

    def _groups(self, how: str) -> Iterator[tuple[Sequence[int], Sequence[int]]]:
        passing = getattr(self, how)
        every_output = range(len(parse_notation(self.notation).outputs))
        for group in passing:
            outputs = passing[group] if isinstance(passing, Mapping) else every_output
            yield (group,) if isinstance(group, int) else group, outputs

    def applied_to(self, tensors: Sequence[Shaped | None]) -> StrategySet:
        dims = fitted(self.notation, [x.shape if x else None for x in tensors])
        strategies: dict[Strategy, None] = {}
        for full in (*self._sharding(dims), *self._passing(dims), *self._listed(dims)):
            if any(full.inputs[number].op for number in self.unread):
                raise InputError(f"an unread input of {self.notation!r} cannot pass a partial on")
            inputs, outputs = _present(full.inputs, dims.inputs), _present(full.outputs, dims.outputs)
            if (full.factor or set(inputs) - {REPLICATE}) and all(map(_can_pass, full.inputs, tensors)):
                strategies[full._replace(inputs=inputs, outputs=outputs)] = None
        present = [number for number, x in enumerate(tensors) if x]
        conditional = (s.factor for s in strategies if s.factor and s.split != "any")
        return StrategySet(
            tuple(strategies),
            tuple(x.ndim for x in tensors if x),
            tuple(None if y is None else len(y) for y in dims.outputs),
            {factor: self._sizes(factor, dims, tensors) for factor in conditional},
            tuple(present.index(number) for number in self.unread if number in present),
        )

    def _sharding(self, dims: Notation) -> Iterator[Strategy]:
        every_dim = [dim for operand in (*dims.inputs, *dims.outputs) for dim in operand or ()]
        # Sharding any but the major factor of a dim would take a strided shard.
        whole = {UNNAMED, *self._replicated, *(name for dim in every_dim for name in dim[1:])}
        for factor in dict.fromkeys(dim[0] for dim in every_dim if dim[0] not in whole):
            reduction = parse_partial_op(self.reduced.get(factor, "sum"))
            compound = any(dim[0] == factor and len(dim) > 1 for dim in every_dim)
            yield Strategy(
                tuple(_placement(factor, x) or REPLICATE for x in dims.inputs),
                tuple(_placement(factor, y) or partial(reduction) for y in dims.outputs),
                factor,
                "even" if compound else _REDUCTION_NEEDS.get(reduction, "any"),
            )

    def _passing(self, dims: Notation) -> Iterator[Strategy]:
        for how, ops in _PASSES.items():
            for inputs, outputs in self._groups(how):
                for before, after in ops.items():
                    yield Strategy(
                        tuple(partial(before) if k in inputs else REPLICATE for k in range(len(dims.inputs))),
                        tuple(
                            partial(after) if k in outputs else REPLICATE for k in range(len(dims.outputs))
                        ),
                    )

    def _listed(self, dims: Notation) -> Iterator[Strategy]:
        factors: list[str] = []
        for text in self.also:
            inputs, outputs = parse_strategy(text)
            if (len(inputs), len(outputs)) != (len(dims.inputs), len(dims.outputs)):
                raise InputError(
                    f"the strategy {text!r} needs one placement for each tensor of {self.notation!r}"
                )
            placements, sharded = [], set()
            for placement, operand in zip((*inputs, *outputs), (*dims.inputs, *dims.outputs), strict=True):
                if placement.dim is not None and operand is not None:
                    if placement.pieces > 1 or not -len(operand) <= placement.dim < len(operand):
                        raise InputError(
                            f"in {text!r}, {placement} is no plain shard of a tensor of rank {len(operand)}"
                        )
                    placement = shard(placement.dim % len(operand))
                    sharded.add(operand[placement.dim or 0][0])
                placements.append(placement)
            factors += sharded
            if len(sharded) > 1 or not sharded <= set(self._replicated) or len(set(factors)) < len(factors):
                raise InputError(
                    f"{text!r} may shard only one factor, which is `replicated` and has no other strategy"
                )
            yield Strategy(
                tuple(placements[: len(inputs)]), tuple(placements[len(inputs) :]), min(sharded, default=None)
            )

    def _sizes(self, factor: str, dims: Notation, tensors: Sequence[Shaped | None]) -> list[Any]:
        """The size of the factor, and of each input's dim that it leads."""
        sized = [
            pair
            for x, own in zip(tensors, dims.inputs, strict=True)
            if x
            for pair in zip(own or (), x.shape, strict=True)
        ]
        known = {dim[0]: size for dim, size in sized if len(dim) == 1 and dim[0] != UNNAMED} | dict(
            self.sizes
        )
        led = [(dim, size) for dim, size in sized if dim[0] == factor]
        for dim, size in led:
            if factor not in known and all(name in known for name in dim[1:]):
                known[factor] = size // math.prod(known[name] for name in dim[1:])
        if factor not in known:
            raise InputError(
                f"no input of {self.notation!r} tells the size of {factor!r}; give it in `sizes`"
            )
        return [known[factor], *(size for _, size in led)]


def _can_pass(placement: Placement, x: Shaped | None) -> bool:
    """A sum of bools is their `any`, and an average of integers need not be one."""
    return x is None or {"sum": x.kind != "bool", "avg": x.kind == "float"}.get(placement.op or "", True)


def _placement(factor: str, dims: Operand) -> Placement | None:
    return next((shard(number) for number, dim in enumerate(dims or ()) if dim[0] == factor), None)


def _present(placements: Sequence[Placement], operands: Sequence[Operand]) -> tuple[Placement, ...]:
    return tuple(p for p, dims in zip(placements, operands, strict=True) if dims is not None)
