"""Lists the calls that a custom op is meant for.

The body of an op takes many calls by accident, since torch broadcasts and promotes. So a call is listed only
if the op's fake kernel predicts its outputs. Where several choices of ranks remain, the rule shows which of
them its author had in mind. Whatever is left out is named in `sampled`.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any

import torch
from torch.overrides import TorchFunctionMode

from verispmd.calls import instances
from verispmd.calls.arguments import DTYPES, Hints, TensorForm
from verispmd.calls.bounds import Bounds, highest_rank
from verispmd.calls.dead_ends import DeadEnds, Watch, Watched
from verispmd.calls.listing import Listing, TooMany, tensor_forms_in
from verispmd.calls.patterns import CallPattern, Program, trace_program
from verispmd.core import terms as t
from verispmd.core.claim import Claim, Extent, Outputs, leaves
from verispmd.core.dtypes import KINDS
from verispmd.core.errors import InputError, Rejected, Unsupported
from verispmd.core.terms import Term
from verispmd.formats.claim_text import call_text
from verispmd.semantics.call import output_tensors
from verispmd.semantics.op import Op
from verispmd.semantics.tensor import Tensor, as_tensor, require
from verispmd.semantics.tracing.cross_check import first_line
from verispmd.semantics.tracing.custom_ops import body_of, by_schema, fake_kernel
from verispmd.semantics.tracing.decompositions import reference_of
from verispmd.semantics.tracing.definition import plain_torch
from verispmd.semantics.tracing.overrides import UserCode
from verispmd.semantics.tracing.refusals import insisting
from verispmd.semantics.tracing.schemas import torch_arguments
from verispmd.semantics.tracing.symints import to_torch_number
from verispmd.semantics.tracing.tracer import Tracer
from verispmd.symbolic.numbers import Sym
from verispmd.symbolic.own_code import compares, mentions
from verispmd.symbolic.paths import Unfollowable

Family = list[CallPattern]
Outline = tuple[Sequence[Any], Sequence[int], Sequence[str]]  # how tensors are held, their ranks and dtypes
# For each call: whether the rule is right on a trial of it, and whether all its rows fit the call.
Trial = Callable[[Sequence[Claim]], list[tuple[bool, bool]]]

_MAX_DTYPE_CHOICES = 24


def check_outputs(outputs: Any, predicted: Any) -> None:
    """Raises as a kernel does, unless the fake kernel's outputs are like the real ones."""
    for real, fake in zip(leaves(outputs), leaves(predicted), strict=True):
        if isinstance(real, torch.Tensor):
            alike = real.dtype == fake.dtype and tuple(real.shape) == tuple(fake.shape)
            torch._check(alike, lambda: "its fake kernel predicts other outputs")


class _Touches(TorchFunctionMode):  # type: ignore[misc]
    """Notes which inputs the code looks at, so that a rejection rules out all calls that are like them."""

    def __init__(self) -> None:
        super().__init__()
        self.watched: dict[int, Watched] = {}

    def __torch_function__(self, func: Any, _types: Any, args: Any = (), kwargs: Any = None) -> Any:
        for value in leaves((args, [*(kwargs or {}).values()])):
            if id(value) in self.watched:
                self.watched[id(value)].seen()
        return func(*args, **(kwargs or {}))


def _outline_of(op: Op, overload: Any, fake: Callable[..., Any] | None) -> Op:
    """The op for listing alone. Its traces are not compared with the kernel, as those of a proof are."""
    body = body_of(overload)

    def definition(**arguments: Any) -> list[Tensor | None]:
        tracer, touches = Tracer(), _Touches()

        def leaf(value: Any) -> Any:
            if not isinstance(value, Tensor):
                return to_torch_number(value)
            stand_in = tracer.argument(value.unwatched() if isinstance(value, Watched) else value)
            if isinstance(value, Watched):
                touches.watched[id(stand_in)] = value
            return stand_in

        try:
            with plain_torch(), insisting(), tracer, torch._C._AutoDispatchBelowAutograd():
                given = torch_arguments(op.parameters, arguments, leaf)
                with UserCode(), touches:
                    predicted = fake and by_schema(overload, fake)(given)
                    result = by_schema(overload, body)(given)
                    if fake:
                        check_outputs(result, predicted)
                outputs, conditions = tracer.outline(result)
        except Unsupported:
            raise
        except Exception as error:
            raise Rejected(first_line(error)) from None
        for condition in conditions:
            require(as_tensor(Sym(condition)), "its sizes do not fit")
        return outputs

    return replace(op, definition=definition)


class CustomOpListing(Listing):
    least_size, spells_multiples, same_dims = 1, True, True

    def __init__(
        self, op: Op, overload: Any, bounds: Bounds, hints: Hints, trial: Trial | None = None
    ) -> None:
        """Without a `trial`, every choice of ranks is listed."""
        self.fake = fake_kernel(overload)
        super().__init__(_outline_of(op, overload, self.fake), bounds, hints=hints)
        self._real, self._overload, self._trial = op, overload, trial
        code, short = body_of(overload), op.name.removesuffix(".default")
        self._tells_dtypes = hints.dtypes or any(
            mentions(code, name) for name in ("dtype", "is_floating_point")
        )
        self._turns_on_dtypes = compares(code, "dtype") or mentions(code, "is_floating_point")
        self._ranks: set[tuple[int, ...]] | None = None  # once it is known which are meant
        self._dtypes_meant: set[tuple[str, ...]] = set()
        self._reshaped: list[Claim] = []  # if the op reshapes an input, the calls that are meant
        if reference_of(overload) is None:
            self.advice = f'; give the op a reference with @verispmd.torch_op("{short}")'
        self._most_ones = 0  # of the sizes that one branch may need to be 1
        self.notes |= dict.fromkeys(filter(None, [getattr(op.definition, "remark", None)]))

    def outputs(self, call: Claim) -> Outputs | None:
        """None unless a call without symbols is one of those listed. Raises `Unsupported`."""
        try:
            outputs = output_tensors(call, self.op)
        except (InputError, Rejected):
            return None
        except Unfollowable as error:
            raise Unsupported(str(error)) from None
        ranks = tuple(len(x.shape) for x in call.inputs)
        is_meant = self._ranks is None or _has_ranks_like(ranks, self._ranks, self.max_rank)
        dtypes = tuple(x.dtype for x in call.inputs)
        is_typed = self._tells_dtypes or self._ranks is None or dtypes in self._dtypes_meant
        is_shaped = not self._reshaped or any(instances.is_instance(call, x) for x in self._reshaped)
        return outputs if is_meant and is_typed and is_shaped else None

    def _trace(self, claim: Claim, watch: Watch) -> Program:
        return trace_program(self.op, claim, watch.tensors, self._has_few_ones)

    def _has_few_ones(self, conditions: Sequence[Term]) -> bool:
        ones = sum(c.op == "eq" and c.args[1] is t.ONE for c in conditions)
        if ones > self._most_ones > 0:
            self.sampled["sizes of 1"] = ["one at a time, where the op treats them apart"]
        return ones <= self._most_ones

    def _listed(self) -> Iterator[Family]:
        try:
            found = self._plain_calls()
            if not found and self.fake is not None:  # it may be one that only FakeTensorMode can run
                self.op, self.fake = _outline_of(self._real, self._overload, None), None
                found = self._plain_calls()
            self._most_ones = 1
            meant = self._meant(sorted(self._with_meant_shapes(found), key=_oddness))
            if meant:
                self._ranks = {tuple(ranks) for _, ranks, _ in meant}
                self._dtypes_meant = {tuple(dtypes) for *_, dtypes in meant}
            for form, ranks, dtypes in meant:
                for others in self._other_dtypes(form, dtypes):
                    yield self._limited(self._with_dtypes(form, ranks, others, DeadEnds()))
            if meant and not (self.sampled or self.gaps) and (missed := self._missed_ranks(meant)):
                self.sampled["ranks"] = [f"not {list(missed)}, which needs other dtypes or a size of 1"]
        except TooMany:
            self.gaps["there are too many; name those that matter with --call"] = None

    def _plain_calls(self) -> list[tuple[Outline, Family]]:
        """At each choice of ranks, the calls in the plainest dtypes that the op takes at all."""
        found: list[tuple[Outline, Family]] = []
        for limit in range(self.max_rank, highest_rank(self.bounds) + 1):
            for form in itertools.product(*map(self._forms, self.op.parameters)):
                forms, dead_ends = tensor_forms_in(form), DeadEnds()
                choices = [r for r in itertools.product(range(limit + 1), repeat=len(forms)) if r]
                choices = [r for r in sorted(choices, key=sum) if limit == self.bounds.max_rank or limit in r]
                plain, before = _plainest_first(forms), len(found)
                for dtypes in _plainest_first(forms, [x for x in self.hints.dtype_words if x in KINDS]):
                    if len(found) > before and dtypes not in plain:
                        break
                    families = {r: self._with_dtypes(form, r, dtypes, dead_ends) for r in choices}
                    found += [((form, r, dtypes), family) for r, family in families.items() if family]
                    choices = [r for r in choices if not families[r]]
                    if any(families.values()) and not self._turns_on_dtypes:
                        break
            if found or self.gaps:
                self.max_rank = limit
                break
        if found and self.gaps:
            self.sampled["calls"], self.gaps = [f"not those for which {gap}" for gap in self.gaps], {}
        return found

    def _missed_ranks(self, meant: Sequence[Outline]) -> Sequence[int] | None:
        """Ranks that the op takes, though never in the plainest dtypes with every size free."""
        known = {(tuple(form), tuple(ranks)) for form, ranks, _ in meant}
        self._most_ones = 2
        try:
            for form in itertools.product(*map(self._forms, self.op.parameters)):
                count, dead_ends = len(forms := tensor_forms_in(form)), DeadEnds()
                mixes = [tuple(dtypes) for other, _, dtypes in meant if tuple(other) == form]
                mixes += _plainest_first(forms) if self._tells_dtypes else ()
                for dtypes in dict.fromkeys([*mixes, *((dtype,) * count for dtype in DTYPES)]):
                    for ranks in itertools.product(range(self.max_rank + 1), repeat=count):
                        is_new = ranks and (form, ranks) not in known
                        if is_new and self._with_dtypes(form, ranks, dtypes, dead_ends):
                            return ranks
            return None
        finally:  # these traces list nothing, so what they leave out is no gap
            self._most_ones, self.sampled, self.gaps = 1, {}, {}

    def _other_dtypes(self, form: Sequence[Any], plain: Sequence[str]) -> list[Sequence[str]]:
        if not self._tells_dtypes:
            self.sampled["dtypes"] = [f"{', '.join(plain)}, since neither the op nor the rule names one"]
            return [plain]
        every = self._dtypes((TensorForm(tuple(dict.fromkeys(self.classes.values()))),) * len(plain))
        return [plain, *(dtypes for dtypes in every if dtypes != tuple(plain))]

    def _limited(self, family: Family) -> Family:
        meant = set(map(_shapes, self._reshaped))
        return [pattern for pattern in family if not meant or _shapes(pattern.claim) in meant]

    def _with_meant_shapes(self, found: list[tuple[Outline, Family]]) -> list[tuple[Outline, Family]]:
        """A tensor that is only reshaped may have any shape with as many entries. The rule shows which."""

        def oddness(call: Claim) -> tuple[int, ...]:
            merged = {size for size in leaves(_shapes(call)) if isinstance(size, Term) and size.op == "mul"}
            return call.inputs[0].shape.count(1), len(merged), len(set(_shapes(call)))

        patterns = [pattern for _, family in found for pattern in family]
        if not any(pattern.regrouped for pattern in patterns):
            return found
        for rank in sorted({len(pattern.claim.inputs[0].shape) for pattern in patterns}):
            calls = [pattern.claim for pattern in patterns if len(pattern.claim.inputs[0].shape) == rank]
            calls = [call for call in calls if oddness(call) == min(map(oddness, calls))]
            tried = self._trial(calls) if self._trial else [(False, False)] * len(calls)
            self._reshaped += list(itertools.compress(calls, map(all, tried))) or calls[:1]
        self.sampled["shapes"] = list(map(call_text, self._reshaped))
        self.warnings = [
            "the op reshapes an input, and so takes shapes that the rule was not proved on; "
            "a torch._check in the op would rule them out"
        ]
        return [(outline, kept) for outline, family in found if (kept := self._limited(family))]

    def _meant(self, found: Sequence[tuple[Outline, Family]]) -> list[Outline]:
        """Leaves out ranks at which the rule fails, if it is written for others with the same first one."""
        calls = [family[0].claim for _, family in found]
        rivals = [
            [k for k, other in enumerate(calls) if k != own and _competes(other, call)]
            for own, call in enumerate(calls)
        ]
        tried = self._trial(calls) if self._trial and any(rivals) else [(True, True)] * len(calls)
        meant = []
        for (outline, _), call, others, (passes, _) in zip(found, calls, rivals, tried, strict=True):
            intended = [calls[k] for k in others if all(tried[k])]
            if not passes and intended and not any(_broadcasts(call, other) for other in intended):
                self.sampled.setdefault("ranks", []).append(f"not {list(outline[1])}")
                self.warnings = self.warnings or [
                    f"the op also takes {call_text(call)}, which the rule is not written for and was not "
                    "proved on; a torch._check in the op would rule such calls out"
                ]
            else:
                meant.append(outline)
        return meant


def _plainest_first(forms: Sequence[TensorForm], named: Sequence[str] = ()) -> list[tuple[str, ...]]:
    """What the parameters' names suggest, then as many floats as can be, and last the `named` dtypes."""
    suggested = tuple(form.dtypes[0] for form in forms)
    every = itertools.product(DTYPES, repeat=len(forms))
    ordered = sorted(every, key=lambda dtypes: (-dtypes.count("float32"), dtypes.count("bool")))
    plain = [suggested, *ordered[:_MAX_DTYPE_CHOICES]]
    swaps = [{KINDS[dtype]: dtype} for dtype in named]
    swaps.append({KINDS[dtype]: dtype for dtype in named})
    alike = (tuple(swap.get(KINDS[dtype], dtype) for dtype in dtypes) for swap in swaps for dtypes in plain)
    return list(dict.fromkeys([*plain, *alike]))


def _oddness(found: tuple[Outline, Family]) -> tuple[int, ...]:
    """A counterexample convinces most on a call whose sizes need no coincidence."""
    (_, ranks, _), family = found
    return ranks[0], len(family[0].claim.assume), sum(abs(rank - ranks[0]) for rank in ranks)


def _competes(other: Claim, call: Claim) -> bool:
    """Whether the rule could be written for `other` and not for `call`. Tensors without dims show nothing."""
    has_its_dtypes = [x.dtype for x in other.inputs] == [x.dtype for x in call.inputs]
    alike = has_its_dtypes and all(x.shape for x in other.inputs)
    is_as_plain = len(other.assume) <= len(call.assume) or not call.inputs[0].shape
    return alike and is_as_plain and len(call.inputs[0].shape) in (0, len(other.inputs[0].shape))


def _broadcasts(call: Claim, other: Claim) -> bool:
    """Whether it is the other call without some leading dims. Such calls are made all the time."""
    pairs = list(zip(call.inputs, other.inputs, strict=True))
    tails = all(x.shape == y.shape[len(y.shape) - len(x.shape) :] for x, y in pairs)
    return tails and pairs[0][0].shape == pairs[0][1].shape and set(call.assume) <= set(other.assume)


def _has_ranks_like(ranks: tuple[int, ...], meant: Collection[tuple[int, ...]], highest: int) -> bool:
    """Past the highest rank listed, a call goes on as listed ones do from the rank before to that one."""
    extra = max(ranks, default=0) - highest
    if extra <= 0:
        return ranks in meant
    steps = itertools.product((0, 1), repeat=len(ranks))

    def lowered(step: Sequence[int], times: int) -> tuple[int, ...]:
        return tuple(rank - times * grows for rank, grows in zip(ranks, step, strict=True))

    if any(lowered(step, extra) in meant and lowered(step, extra + 1) in meant for step in steps):
        return True
    return len(meant) == 1 and lowered([1] * len(ranks), extra) in meant


def _shapes(call: Claim) -> tuple[tuple[Extent, ...], ...]:
    return tuple(x.shape for x in call.inputs)
