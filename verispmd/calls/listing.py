"""Every legal way to call an op within the bounds, apart from layouts."""

from __future__ import annotations

import contextlib
import itertools
import math
import random
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from verispmd.calls import arguments
from verispmd.calls.arguments import NUMBER, Context, Hints, TensorForm
from verispmd.calls.bounds import Bounds, highest_rank
from verispmd.calls.dead_ends import DeadEnds, Watch
from verispmd.calls.patterns import (
    MESH_SYMBOLS,
    CallPattern,
    Program,
    Shaping,
    open_tensor,
    shapings,
    trace_program,
    why_rejected,
)
from verispmd.calls.variants import computes_alike, retyped, with_general_forms, with_inferred_sizes
from verispmd.core import terms as t
from verispmd.core.claim import Claim, TensorArg, Value
from verispmd.core.errors import InputError, Unsupported
from verispmd.core.terms import Term
from verispmd.formats.claim_text import call_text
from verispmd.semantics.call import Call
from verispmd.semantics.op import Op
from verispmd.semantics.parameters import NO_DEFAULT, Parameter, default_of, is_default
from verispmd.semantics.registry import is_built_in, is_users_own
from verispmd.symbolic.paths import Unfollowable

_MAX_MIXED_DTYPES = 3  # with more tensors than this, at most one differs in kind from the others
# For three or more tensors at one choice of ranks, and the same for a rule that may read dtypes.
_MAX_SHAPES_TIMES_DTYPES, _MAX_IF_DTYPES_ARE_READ = 120, 450
_FIXED_SIZES = (1, 2, 3, 4)
_NO_HINTS = Hints()
_MAX_TRACES, _MAX_PATTERNS = 100_000, 40_000
_SHARES = 60  # of a budget, of which one choice of ranks and dtypes gets one


class TooMany(Exception):
    """The enumeration has used up its budget."""


class Listing:
    """Yields patterns, lower ranks first. `sampled` and `gaps` then say what they leave out.

    Parameters named in `fixed` keep their defaults. With `plain`, each call comes in one spelling only, with
    no negative or unordered axes and no -1 in a shape, and scalars are samples and not symbols.
    `written` calls take the place of all others. With a `budget` of traces, only a sample is listed.
    """

    least_size = 0  # at which the op is traced
    spells_multiples = same_dims = False  # as for `shapings`
    advice = ""  # on how to close a gap

    def __init__(
        self,
        op: Op,
        bounds: Bounds,
        fixed: Collection[str] = (),
        plain: bool = False,
        hints: Hints = _NO_HINTS,
        written: Sequence[Claim] = (),
        budget: int | None = None,
    ) -> None:
        self.localize = True  # as in a claim
        self.warnings: list[str] = []
        self.written, self._budget, self._rng = written, budget, random.Random(0)
        self.max_rank = int(bounds.max_rank)  # which rises if the op takes no call up to it
        self._breadth = _MAX_IF_DTYPES_ARE_READ if hints.dtypes else _MAX_SHAPES_TIMES_DTYPES
        hints = hints._replace(dtype_words=(*hints.dtype_words, *(() if plain else op.dtypes)))
        self.classes = arguments.dtype_classes(hints.dtype_words)  # each dtype, and the one listed for it
        self.hints, self._fixed_sizes = hints, sorted({*_FIXED_SIZES, *hints.integers})
        self.op, self.bounds, self.fixed, self.plain = op, bounds, fixed, plain
        self.sampled: dict[str, list[Any]] = {}  # by parameter: the legal values tried, or a description
        if hints.widths:
            self.sampled["dtypes"] = list(dict.fromkeys(self.classes.values()))
        elif getattr(op.definition, "truncates", False):
            self.sampled["dtypes"] = ["only float tensors, though the kernel takes integers and truncates"]
        elif hints.dtypes and op.name.startswith("paddle.") and (kinds := _kinds_of(op)):
            # Paddle's kernels take many dtypes by casting them, and the definitions leave those out.
            self.sampled["dtypes"] = [f"only {' and '.join(kinds)} tensors"]
        self.gaps: dict[str, None] = {}  # why calls that may be legal were left out
        self.rank_0_gaps: dict[str, None] = {}  # the same for calls whose tensors have no dims to shard
        self.notes: dict[str, None] = {}  # the remarks of the op's definition
        self._concrete = {p.name for p in op.parameters if plain and p.kind in ("scalar", "operand")}
        self._has_scalars = any(p.kind in ("scalar", "operand") for p in op.parameters)
        self._unsupported = self._traces = self._count = 0
        self._meanings: dict[Hashable, int] = {}
        self._shapings: dict[Hashable, list[Shaping]] = {}
        self._options: dict[Hashable, list[Any]] = {}
        self._families: list[list[CallPattern]] | None = None

    def __iter__(self) -> Iterator[CallPattern]:
        return itertools.chain.from_iterable(self.families())

    def families(self) -> Iterator[list[CallPattern]]:
        """The patterns, by the ranks of their tensors."""
        if self._families is not None:
            yield from self._families
            return
        found = []
        self._traces = self._count = 0
        for family in filter(None, map(self._as_written, self.written) if self.written else self._listed()):
            found.append(family)
            yield family
        self._families = found
        if found and not (self.written or is_built_in(self.op.name)):
            self._note_absent([pattern.claim for family in found for pattern in family])

    def _note_absent(self, calls: Sequence[Claim]) -> None:
        """A parameter that defaults to None is taken for a tensor, unless it is annotated."""
        for p in self.op.parameters:
            is_open = p.kind == "tensor" and p.optional and p.name not in self.fixed
            if is_open and all(Call(self.op, call).arguments.get(p.name) is None for call in calls):
                self._note_sample(p.name, "only None, since the op takes no tensor there; annotate its type")

    def _as_written(self, call: Claim) -> list[CallPattern]:
        # The user's symbols may have the names of those of the mesh.
        renamed = call.at(
            {symbol: t.var(f"{symbol.data}.0", symbol.sort, symbol.low) for symbol in call.symbols}
        )
        given = Call(self.op, renamed).arguments
        claim = self._claim([given.get(p.name, default_of(p)) for p in self.op.parameters])
        try:
            patterns = list(self._patterns(claim, trace_program(self.op, claim)))
        except (Unsupported, Unfollowable) as error:
            self.gaps[str(error)] = None
            return []
        if not patterns:
            raise InputError(
                f"{self.op.name} rejects the call {call_text(call)}: {why_rejected(self.op, claim)}"
            )
        return patterns

    def _listed(self) -> Iterator[list[CallPattern]]:
        for top in range(highest_rank(self.bounds) + 1):
            if top > self.max_rank:
                if self._count or self.gaps:
                    return
                self.max_rank = top
            for form, ranks, dead_ends in self._outlines(top):
                try:
                    yield self._family(form, ranks, dead_ends)
                except TooMany:
                    self.gaps[f"there are too many at rank {top}; lower --max-rank, or pass --exhaustive"] = (
                        None
                    )
                    return

    def _outlines(self, top: int) -> list[tuple[Sequence[Any], Sequence[int], DeadEnds]]:
        forms = itertools.product(*map(self._forms, self.op.parameters))
        outlines: list[tuple[Sequence[Any], Sequence[int], DeadEnds]] = [
            (form, ranks, dead_ends)
            for form, dead_ends in ((form, DeadEnds()) for form in forms)
            for ranks in itertools.product(range(top + 1), repeat=len(tensor_forms_in(form)))
            if max(ranks, default=0) == top
        ]
        return sorted(outlines, key=lambda outline: (sum(outline[1]), len(outline[1])))

    def _forms(self, parameter: Parameter) -> list[Any]:
        """How a parameter may hold tensors. `NUMBER` stands for any value that holds none."""
        dtypes = list(dict.fromkeys(self.classes.values()))
        forms = (
            None if parameter.name in self.fixed else arguments.tensor_forms(parameter, self.bounds, dtypes)
        )
        if parameter.kind == "indices":
            self.sampled[parameter.name] = ["integer tensors, never masks"]
        return forms or [NUMBER]

    def _family(self, form: Sequence[Any], ranks: Sequence[int], dead_ends: DeadEnds) -> list[CallPattern]:
        family: list[CallPattern] = []
        choices = self._dtypes(tuple(tensor_forms_in(form)))
        for number, dtypes in enumerate(choices):
            found = self._with_dtypes(form, ranks, dtypes, dead_ends)
            broad = len({pattern.claim.inputs for pattern in found}) * len(choices) > self._breadth
            if broad and not family and len(ranks) > 2 and len(choices) > 3 and not self.bounds.exhaustive:
                return found + self._sample_of_dtypes(found, choices[number + 1 :])
            family += found
        return family

    def _sample_of_dtypes(
        self, found: list[CallPattern], others: Sequence[Sequence[str]]
    ) -> list[CallPattern]:
        """The most general shapes in every choice of dtypes, and a few of the other shapes in each."""
        general = [pattern for pattern in found if pattern.claim.inputs == found[0].claim.inputs]
        rest, generator, sample = found[len(general) :], random.Random(0), []
        for dtypes in others:
            for pattern in general + generator.sample(rest, min(len(rest), 1)):
                with contextlib.suppress(Unsupported, Unfollowable):
                    if (other := retyped(self.op, pattern, dtypes)) is not None:
                        sample.append(replace(other, meaning=self._number(other.claim.key)))
                        self._note_sample("dtypes", "each mix of kinds, but not in every way to broadcast")
        return sample

    def _dtypes(self, slots: tuple[TensorForm, ...]) -> list[tuple[str, ...]]:
        if slots not in self._options:
            free = [k for k, slot in enumerate(slots) if len(slot.dtypes) > 1]
            choices = list(itertools.product(*(slot.dtypes for slot in slots)))
            if len(free) > _MAX_MIXED_DTYPES and not self.bounds.exhaustive:
                kinds = ([dtypes[k] for k in free] for dtypes in choices)
                choices = list(
                    itertools.compress(choices, [max(map(k.count, k)) >= len(k) - 1 for k in kinds])
                )
                self._note_sample("dtypes", "at most one tensor differs in kind from the others")
            self._options[slots] = choices
        return self._options[slots]

    def _with_dtypes(
        self, form: Sequence[Any], ranks: Sequence[int], dtypes: Sequence[str], dead_ends: DeadEnds
    ) -> list[CallPattern]:
        kinds = frozenset(dtypes if self._has_scalars else ())
        if dead_ends.rule_out(ranks, dtypes, kinds):
            return []
        tensors = [
            open_tensor(k, *kind, self.least_size) for k, kind in enumerate(zip(ranks, dtypes, strict=True))
        ]
        watch, gaps = Watch(tensors), self._unsupported
        context = Context(max(ranks, default=0), kinds, self.bounds, self.plain)
        found = self._with_other_arguments(form, watch, context)
        if not found and gaps == self._unsupported:
            dead_ends.add(watch, ranks, dtypes, kinds)
        names = [parameter.name for parameter in self.op.parameters if parameter.kind == "axes"]
        lists = (
            Call(self.op, pattern.claim).arguments.get(name) or () for name in names for pattern in found
        )
        wider = arguments.widened(context, lists)
        if names and found and (wider.wide or not self.plain):
            found = self._with_other_arguments(form, watch, wider)
            for name in names if wider.wide else ():
                self._note_sample(name, "up to 2 axes")
        return with_general_forms(self.op, found) if self._has_scalars else found

    def _with_other_arguments(self, form: Sequence[Any], watch: Watch, context: Context) -> list[CallPattern]:
        remaining = iter(watch.arguments)
        options = [
            self._values(parameter, context) if shape is NUMBER else [_filled(shape, remaining)]
            for parameter, shape in zip(self.op.parameters, form, strict=True)
        ]
        calls: Iterable[Sequence[Any]] = itertools.product(*options)
        if self._budget and math.prod(map(len, options)) > (share := self._budget // _SHARES + 1):
            calls = [next(iter(calls)), *([*map(self._rng.choice, options)] for _ in range(share))]
        return [found for values in calls for found in self._legal(values, watch, context)]

    def _values(self, parameter: Parameter, context: Context, symbolic: bool = True) -> list[Any]:
        if parameter.name in self.fixed:
            return [default_of(parameter)]
        symbolic = symbolic and parameter.name not in self._concrete
        key = (parameter.name, context, symbolic)
        if key not in self._options:
            samples = self.op.samples.get(parameter.name, ())
            if parameter.kind == "shape" and not (self.plain or parameter.name in self.op.shape_of):
                parameter = parameter._replace(kind="amounts")
            self._options[key] = arguments.values(parameter, samples, context, symbolic, self.hints)
            if self._may_be_no_axis(parameter):
                self._options[key] += arguments.past_the_axes(context, self.hints)
            if not (is_built_in(self.op.name) or _takes_its_default(parameter)):
                self._note_sample(parameter.name, f"never its default, {parameter.default}")
            elif not is_built_in(self.op.name) and arguments.is_ignored_flag(parameter):
                self._note_sample(parameter.name, "true and false, though it may take more")
        if not (found := self._options[key]):
            self.gaps[f"its argument {parameter.name!r} needs `samples`"] = None
        return found

    def _legal(
        self, values: Sequence[Any], watch: Watch, context: Context, sampled: Collection[int] = ()
    ) -> list[CallPattern]:
        """The patterns with these arguments. Where the op cannot take a symbol, samples stand in for it."""
        too_many = self._traces > (self._budget or _MAX_TRACES) or self._count > _MAX_PATTERNS
        if too_many and (self._budget or not self.bounds.exhaustive):
            raise TooMany
        self._traces += 1
        claim = self._claim(values)
        try:
            program = self._trace(claim, watch)
            found = list(self._patterns(claim, program)) if program.branches else []
        except (Unsupported, Unfollowable) as error:
            parameters = self.op.parameters
            symbolic = [k for k, value in enumerate(values) if _is_symbolic(value)]
            if symbolic:
                k = symbolic[-1]
                samples = self._values(parameters[k], context, symbolic=False)
                calls = ([*values[:k], v, *values[k + 1 :]] for v in samples if _same_length(v, values[k]))
                found = [p for call in calls for p in self._legal(call, watch, context, [*sampled, k])]
                if not (found or is_built_in(self.op.name)):  # other values may be legal all the same
                    self.sampled.setdefault(parameters[k].name, [])
                return found
            found = self._with_a_fixed_dim(claim, error)
        self._count += len(found)
        for k, (parameter, value) in enumerate(zip(self.op.parameters, values, strict=True)):
            listed = parameter.name in self.fixed or isinstance(value, TensorArg)
            symbolic_here = k not in sampled and parameter.name not in self._concrete
            if found and not listed and arguments.is_sampled(parameter, symbolic_here):
                self._note_sample(parameter.name, value)
            elif found and self._may_be_longer(parameter, value, context):
                self._note_sample(parameter.name, f"lists of up to {context.most_amounts} entries")
            elif (
                found
                and self._may_be_no_axis(parameter)
                and value in arguments.past_the_axes(context, self.hints)
            ):
                self._note_sample(parameter.name, value)
        return found

    def _may_be_no_axis(self, parameter: Parameter) -> bool:
        """A user's `dim` may be a size, or an axis of a tensor that the op makes on the way."""
        return parameter.kind == "axis" and is_users_own(self.op.name) and not self.plain

    def _may_be_longer(self, parameter: Parameter, value: Any, context: Context) -> bool:
        """Whether a user's op took the longest list of amounts that is listed."""
        is_amounts = parameter.kind == "shape" and parameter.name not in self.op.shape_of
        is_longest = isinstance(value, tuple) and len(value) >= context.most_amounts
        return is_amounts and is_longest and not is_built_in(self.op.name)

    def _trace(self, claim: Claim, watch: Watch) -> Program:
        return trace_program(self.op, claim, watch.tensors)

    def _with_a_fixed_dim(self, claim: Claim, obstacle: BaseException) -> list[CallPattern]:
        """Some ops need the value of a size, as unbind does for the number of its outputs."""
        self._unsupported += 1
        for size in (size for x in claim.inputs for size in x.shape if isinstance(size, Term)):
            with contextlib.suppress(Unsupported, Unfollowable):
                fixed = (claim.at({size: length}) for length in self._fixed_sizes)
                found = [p for call in fixed for p in self._patterns(call, trace_program(self.op, call))]
                self.sampled["the size of one dim"] = list(self._fixed_sizes)
                return found
        (self.gaps if any(x.shape for x in claim.inputs) else self.rank_0_gaps)[str(obstacle)] = None
        return []

    def _note_sample(self, name: str, value: Any) -> None:
        tried = self.sampled.setdefault(name, [])
        if value not in tried:
            tried.append(value)

    def _claim(self, values: Sequence[Value]) -> Claim:
        pairs = list(zip(self.op.parameters, values, strict=True))
        args = tuple(value for p, value in pairs if not p.keyword_only)
        kwargs = tuple((p.name, v) for p, v in pairs if p.keyword_only and not is_default(p, v))
        return Claim(self.op.name, MESH_SYMBOLS[:1], args, (), kwargs, localize=self.localize)

    def _patterns(self, claim: Claim, program: Program) -> Iterator[CallPattern]:
        self.notes |= dict.fromkeys(program.notes)
        shapes = tuple(x.shape for x in claim.inputs)
        key = (shapes, tuple(value for value in claim.values if isinstance(value, Term)), program.branches)
        if key not in self._shapings:
            self._shapings[key] = shapings(
                self.op, claim, program, self.spells_multiples or bool(self.written), self.same_dims
            )
        # The trace does not tell what a device computes if its own shape replaces an argument, or if its
        # sizes may lie outside those that were traced.
        spelling = claim.key if self.op.shape_of or self.least_size or self.written else None
        computed = self._number((key, tuple(x.dtype for x in claim.inputs), program, spelling))
        positions = [
            k
            for k, p in enumerate(self.op.parameters)
            if p.name in self.op.shape_of and p.kind == "shape" and not p.keyword_only
        ]
        for number, shaping in enumerate(self._shapings[key]):
            pattern = shaping.pattern(claim, program, self._number((computed, number)))
            yield pattern
            for position in positions:
                if shaping.regrouped:
                    self._note_sample(self.op.parameters[position].name, "merges and splits of the dims")
                for respelled in () if self.plain else with_inferred_sizes(self.op, pattern, position):
                    alike = computes_alike(self.op, position, pattern.claim, respelled)
                    meaning = pattern.meaning if alike else self._number(respelled.key)
                    yield replace(pattern, claim=respelled, meaning=meaning)

    def _number(self, meaning: Hashable) -> int:
        return self._meanings.setdefault(meaning, len(self._meanings))


def _kinds_of(op: Op) -> Sequence[str]:
    """Those of the tensors that a typed op takes, unless it takes all."""
    return getattr(op.definition, "kinds", ())


def _takes_its_default(parameter: Parameter) -> bool:
    """Otherwise its kind was guessed wrong, as from the name in `dim=(0, 1)`."""
    try:
        if parameter.default is not NO_DEFAULT:
            parameter.accept(default_of(parameter))
    except InputError:
        return False
    return True


def tensor_forms_in(form: Sequence[Any]) -> list[TensorForm]:
    parts = (part for item in form for part in ([item] if type(item) is not tuple else item))
    return [part for part in parts if isinstance(part, TensorForm)]


def _filled(shape: Any, tensors: Iterator[TensorArg]) -> Any:
    if type(shape) is tuple:
        return tuple(_filled(part, tensors) for part in shape)
    return shape and next(tensors)


def _is_symbolic(value: Any) -> bool:
    return any(isinstance(part, Term) for part in (value if isinstance(value, tuple) else [value]))


def _same_length(sample: Any, symbolic: Any) -> bool:
    return not isinstance(symbolic, tuple) or (isinstance(sample, tuple) and len(sample) == len(symbolic))
