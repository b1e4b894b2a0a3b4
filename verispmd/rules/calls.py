"""Every legal way to call an op within the bounds, apart from layouts."""

from __future__ import annotations

import itertools
from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from verispmd.core.claim import Claim, TensorArg, Value
from verispmd.core.errors import Unsupported
from verispmd.core.symbolic import Unfollowable
from verispmd.core.terms import Term
from verispmd.rules import arguments
from verispmd.rules.arguments import NUMBER, Context, Slot
from verispmd.rules.bounds import Bounds
from verispmd.rules.patterns import (
    MESH_SYMBOLS,
    CallPattern,
    Program,
    Shaping,
    open_tensor,
    shapings,
    trace_program,
    with_inferred_sizes,
)
from verispmd.semantics.op import Op
from verispmd.semantics.parameters import Parameter

__all__ = ["Bounds", "CallPattern", "Calls", "symbolic_calls"]

_MAX_MIXED_DTYPES = 3  # with more tensors than this, at most one differs in kind from the others


class Calls:
    """Yields patterns, lower ranks first. `sampled` and `gaps` then say what they leave out."""

    def __init__(self, op: Op, bounds: Bounds, fixed: Collection[str] = (), plain: bool = False) -> None:
        self.op, self.bounds, self.fixed, self.plain = op, bounds, fixed, plain
        self.sampled: dict[str, list[Any]] = {}  # by parameter: the legal values tried, or a description
        self.gaps: dict[str, None] = {}  # why calls that may be legal were left out
        self._concrete = {p.name for p in op.parameters if plain and p.kind in ("scalar", "operand")}
        self._meanings: dict[Hashable, int] = {}
        self._shapings: dict[Hashable, list[Shaping]] = {}

    def __iter__(self) -> Iterator[CallPattern]:
        return itertools.chain.from_iterable(self.families())

    def families(self) -> Iterator[list[CallPattern]]:
        """The patterns, by the ranks of their tensors."""
        forms = list(itertools.product(*map(self._forms, self.op.parameters)))
        for top in range(self.bounds.max_rank + 1):
            choices = [
                (ranks, form)
                for form in forms
                for ranks in itertools.product(range(top + 1), repeat=len(_slots(form)))
                if max(ranks, default=0) == top
            ]
            for ranks, form in sorted(choices, key=lambda choice: (sum(choice[0]), len(choice[0]))):
                if family := list(self._family(form, ranks)):
                    yield family

    def _forms(self, parameter: Parameter) -> list[Any]:
        """How a parameter may hold tensors. `NUMBER` stands for any value that holds none."""
        forms = None if parameter.name in self.fixed else arguments.tensor_forms(parameter, self.bounds)
        if parameter.kind == "indices":
            self.sampled[parameter.name] = ["integer tensors, never masks"]
        return forms or [NUMBER]

    def _family(self, form: Sequence[Any], ranks: Sequence[int]) -> Iterator[CallPattern]:
        for dtypes in self._dtypes(_slots(form)):
            tensors = [open_tensor(k, *kind) for k, kind in enumerate(zip(ranks, dtypes, strict=True))]
            context = Context(max(ranks, default=0), frozenset(dtypes), self.bounds, self.plain, wide=False)
            found = self._with_other_arguments(form, tensors, context)
            if any(self._names_new_dim(pattern.claim, context.rank) for pattern in found):
                found = self._with_other_arguments(form, tensors, context._replace(wide=True))
                self.sampled |= {p.name: ["up to 2 axes"] for p in self.op.parameters if p.kind == "axes"}
            yield from found

    def _dtypes(self, slots: Sequence[Slot]) -> Iterator[tuple[str, ...]]:
        free = [k for k, slot in enumerate(slots) if len(slot.dtypes) > 1]
        for dtypes in itertools.product(*(slot.dtypes for slot in slots)):
            chosen = [dtypes[k] for k in free]
            if len(free) <= _MAX_MIXED_DTYPES or max(map(chosen.count, chosen)) >= len(free) - 1:
                yield dtypes
            else:
                self.sampled["dtypes"] = ["at most one tensor differs in kind from the others"]

    def _names_new_dim(self, claim: Claim, rank: int) -> bool:
        lists = (
            v
            for p, v in zip(self.op.parameters, claim.args, strict=False)
            if p.kind == "axes" and v is not None
        )
        return any(isinstance(axes, tuple) and axes == (max(rank, 1),) for axes in lists)

    def _with_other_arguments(
        self, form: Sequence[Any], tensors: Sequence[TensorArg], context: Context
    ) -> list[CallPattern]:
        remaining = iter(tensors)
        options = [
            self._values(parameter, context) if shape is NUMBER else [_filled(shape, remaining)]
            for parameter, shape in zip(self.op.parameters, form, strict=True)
        ]
        return [found for values in itertools.product(*options) for found in self._legal(values, context)]

    def _values(self, parameter: Parameter, context: Context, symbolic: bool = True) -> list[Any]:
        if parameter.name in self.fixed:
            return [_frozen(parameter.default)]
        symbolic = symbolic and parameter.name not in self._concrete
        found = arguments.values(parameter, self.op.samples.get(parameter.name, ()), context, symbolic)
        if not found:
            self.gaps[f"no values are known for its argument {parameter.name!r}; give the op `samples`"] = (
                None
            )
        return found

    def _legal(
        self, values: Sequence[Any], context: Context, sampled: Collection[int] = ()
    ) -> list[CallPattern]:
        """The patterns with these arguments. Where the op cannot take a symbol, samples stand in for it."""
        claim = self._claim(values)
        try:
            program = trace_program(self.op, claim)
            found = list(self._patterns(claim, program)) if program.branches else []
        except (Unsupported, Unfollowable) as error:
            parameters = self.op.parameters
            symbolic = [k for k, value in enumerate(values) if _is_symbolic(value)]
            if not symbolic:
                self.gaps[str(error)] = None
                return []
            k = symbolic[-1]
            samples = [v for v in self._values(parameters[k], context, False) if _same_length(v, values[k])]
            calls = ([*values[:k], sample, *values[k + 1 :]] for sample in samples)
            return [found for call in calls for found in self._legal(call, context, [*sampled, k])]
        for k, (parameter, value) in enumerate(zip(self.op.parameters, values, strict=True)):
            listed = parameter.name in self.fixed or isinstance(value, TensorArg)
            symbolic_here = k not in sampled and parameter.name not in self._concrete
            if found and not listed and arguments.is_sampled(parameter, symbolic_here):
                self._note_sample(parameter.name, value)
        return found

    def _note_sample(self, name: str, value: Any) -> None:
        tried = self.sampled.setdefault(name, [])
        if value not in tried:
            tried.append(value)

    def _claim(self, values: Sequence[Value]) -> Claim:
        pairs = list(zip(self.op.parameters, values, strict=True))
        args = tuple(value for p, value in pairs if not p.keyword_only)
        kwargs = tuple((p.name, v) for p, v in pairs if p.keyword_only and not is_default(p, v))
        return Claim(self.op.name, MESH_SYMBOLS[:1], args, (), kwargs)

    def _patterns(self, claim: Claim, program: Program) -> Iterator[CallPattern]:
        ranks = tuple(len(x.shape) for x in claim.inputs)
        key = (ranks, tuple(value for value in claim.values if isinstance(value, Term)), program.branches)
        if key not in self._shapings:
            self._shapings[key] = shapings(self.op, claim, program)
        # A device's own shape replaces such an argument, so the trace does not tell what it computes.
        spelling = claim.key if self.op.shape_of else None
        computed = self._number((key, tuple(x.dtype for x in claim.inputs), program, spelling))
        shapes = [k for k, p in enumerate(self.op.parameters) if p.kind == "shape" and not p.keyword_only]
        for number, shaping in enumerate(self._shapings[key]):
            pattern = shaping.pattern(claim, program, self._number((computed, number)))
            yield pattern
            for position in shapes:
                if shaping.regrouped:
                    self._note_sample(self.op.parameters[position].name, "merges and splits of the dims")
                for respelled in () if self.plain else with_inferred_sizes(self.op, pattern, position):
                    yield replace(pattern, claim=respelled, meaning=self._number(respelled.key))

    def _number(self, meaning: Hashable) -> int:
        return self._meanings.setdefault(meaning, len(self._meanings))


def symbolic_calls(op: Op, bounds: Bounds, *, fixed: Collection[str] = (), plain: bool = False) -> Calls:
    """The op's legal calls. Parameters named in `fixed` keep their defaults.

    With `plain`, each call comes in one spelling only, with no negative or unordered axes and no -1 in a
    shape, and scalars are samples and not symbols.
    """
    return Calls(op, bounds, fixed, plain)


def is_default(parameter: Parameter, value: Any) -> bool:
    default = _frozen(parameter.default)
    return type(value) is type(default) and bool(value == default)


def _frozen(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value


def _slots(form: Sequence[Any]) -> list[Slot]:
    parts = (part for item in form for part in ([item] if type(item) is not tuple else item))
    return [part for part in parts if isinstance(part, Slot)]


def _filled(shape: Any, tensors: Iterator[TensorArg]) -> Any:
    if type(shape) is tuple:
        return tuple(_filled(part, tensors) for part in shape)
    return shape and next(tensors)


def _is_symbolic(value: Any) -> bool:
    return any(isinstance(part, Term) for part in (value if isinstance(value, tuple) else [value]))


def _same_length(sample: Any, symbolic: Any) -> bool:
    return not isinstance(symbolic, tuple) or (isinstance(sample, tuple) and len(sample) == len(symbolic))
