"""The functions that users give to `register_sharding`: tables of strategies, which run on symbols."""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import torch
from torch._subclasses.fake_tensor import FakeTensorMode
from torch.distributed.tensor import Partial
from torch.utils._pytree import tree_map_only

from verispmd.calls import instances
from verispmd.calls.arguments import hints_from
from verispmd.calls.bounds import Bounds
from verispmd.calls.custom_ops import CustomOpListing, check_outputs
from verispmd.calls.listing import Listing
from verispmd.core import terms as t
from verispmd.core.claim import Claim, Outputs, input_distributions, known_sizes, leaves
from verispmd.core.errors import IllFormed, InputError, Rejected, Unsupported, counted
from verispmd.core.placement import Placement
from verispmd.core.result import Counterexample, Reproduction
from verispmd.core.terms import Term
from verispmd.frameworks.dtensor import catalogue, kernels
from verispmd.frameworks.dtensor.adapter import DTensorAdapter
from verispmd.frameworks.dtensor.pitfalls import pitfalls
from verispmd.frameworks.dtensor.placements import OwnPartial, from_torch
from verispmd.frameworks.dtensor.propagation import PROPAGATOR, is_in_place, rewrites_sizes
from verispmd.frameworks.dtensor.reproduction import reproduction
from verispmd.frameworks.dtensor.specs import Spec
from verispmd.frameworks.python import PythonRules
from verispmd.gpu_check.observe import observe
from verispmd.rules.answers import as_spec
from verispmd.rules.resolution.strategy import Strategy
from verispmd.rules.rule import Answer as Layouts
from verispmd.rules.rule import Rule, TensorSpec, location_of, made_of, register
from verispmd.rules.tables import every_answer
from verispmd.run.pool import WorkerFailure, in_child, progress
from verispmd.semantics.call import output_tensors
from verispmd.semantics.lookup import find_op
from verispmd.semantics.parameters import is_default
from verispmd.semantics.tracing.custom_ops import fake_kernel, is_custom
from verispmd.semantics.tracing.schemas import for_torch, has_cpu_kernel
from verispmd.verify.adapter import Answer, Declined, Model, Subject
from verispmd.verify.asking import SECONDS_PER_CALL, Asker, silenced

_MOST_ENTRIES_RUN = 1 << 20
_noted: set[tuple[Any, Any]] = set()


class Table:
    """Calls the user's function as DTensor does, and reads its rows."""

    def __init__(self, name: str, function: Callable[..., Any]) -> None:
        self.name, self.function = name, function
        self.__module__ = function.__module__  # so that its own code is told from that of libraries

    def __call__(self, *args: Any, outputs: Sequence[TensorSpec | None], **kwargs: Any) -> Iterator[Layouts]:
        inputs = [x for x in leaves((args, [*kwargs.values()])) if isinstance(x, TensorSpec)]
        rows = [row for row in self.rows(args, kwargs, len(inputs), outputs) if self.fits(row, inputs)]
        if not rows:
            raise IllFormed("none of its strategies fits the call, so DTensor has none to choose")
        return every_answer(rows, len(inputs[0].mesh))

    def rows(
        self, args: Sequence[Any], kwargs: dict[str, Any], inputs: int, outputs: Sequence[Any]
    ) -> list[Strategy]:
        parameters = {parameter.name: parameter for parameter in kernels.schema_parameters(self.name)}
        given = list(zip(parameters.values(), args, strict=False))
        # The dispatcher leaves out the last arguments if they have their defaults.
        while given and _has_default(*given[-1]):
            given.pop()
        named = {
            name: _given(parameters[name], x)
            for name, x in kwargs.items()
            if not _has_default(parameters[name], x)
        }
        returned = self.function(*itertools.starmap(_given, given), **named)
        return list(dict.fromkeys(self._row(row, inputs, outputs) for row in returned))

    def _row(self, row: Any, inputs: int, outputs: Sequence[Any]) -> Strategy:
        returns = len(kernels.overload_named(self.name)._schema.returns)
        if returns != len(outputs) and (returns or any(outputs)):
            raise Unsupported("the op returns a list of tensors, for which a row has a single placement")
        for_outputs, for_inputs = row
        joined = for_outputs + for_inputs
        of_outputs = [
            _placement(p) for p, y in zip(joined[:returns], outputs, strict=False) if y and p is not None
        ]
        of_inputs = [_placement(p) for p in joined[returns:] if p is not None]
        present = sum(y is not None for y in outputs)
        if (len(of_inputs), len(of_outputs)) != (inputs, present):
            tensors = f"{counted(present, 'output')} and {counted(inputs, 'input')}"
            raise IllFormed(f"the strategy {row} does not fit {tensors}")
        return Strategy(tuple(of_inputs), tuple(of_outputs))

    def fits(self, row: Strategy, inputs: Sequence[TensorSpec]) -> bool:
        """DTensor drops a row that shards a dim which an input lacks, or moves an in-place op's target."""
        if is_in_place(kernels.overload_named(self.name)) and row.outputs[:1] not in ((), row.inputs[:1]):
            return False
        return all(p.dim is None or p.dim < x.ndim for p, x in zip(row.inputs, inputs, strict=True))


def _has_default(parameter: Any, value: Any) -> bool:
    default = parameter.default
    if isinstance(default, int | float) and isinstance(value, int | float):
        return bool(value == default)  # a symbol takes both ways here
    return is_default(parameter, tuple(value) if isinstance(value, list) else value)


def _given(parameter: Any, value: Any) -> Any:
    converted = for_torch(parameter, tuple(value) if type(value) is list else value, _spec)
    return tuple(converted) if parameter.kind in ("tensors", "indices") and converted else converted


def _spec(value: Any) -> Any:
    return Spec(value) if issubclass(type(value), TensorSpec) else value


def _placement(placement: Any) -> Placement:
    if not isinstance(placement, torch.distributed.tensor.Placement):
        raise IllFormed(f"a strategy holds {repr(placement)[:40]}, which is no placement")
    if getattr(placement, "dim", 0) < 0:
        raise IllFormed(f"a strategy holds {placement!r}, and DTensor raises for a negative dim")
    if type(placement) is Partial and placement.reduce_op in ("prod", "mean", "any", "all"):
        raise IllFormed(f"a strategy holds {placement!r}, and DTensor knows no reduction of that name")
    try:
        found = from_torch(placement)
    except Declined as error:
        raise Unsupported(str(error)) from None
    if isinstance(found, OwnPartial):
        raise Unsupported(f"it answers with the placement {placement!r}, which has no meaning for all sizes")
    return found


def _shardable(claim: Claim) -> list[Term]:
    """DTensor drops a strategy that cuts an input's dim into more shards than it has entries."""
    conditions = []
    for x, spread in zip(claim.inputs, input_distributions(claim), strict=True):
        for size, cuts in zip(x.shape, spread.cuts, strict=True):
            parts = t.product(t.lift(claim.mesh[cut.axis]) for cut in cuts)
            conditions += [t.le(t.mul(parts, t.const(cuts[-1].pieces)), t.lift(size))] if cuts else []
    return conditions


def note_rules() -> None:
    """Makes a `Rule` of each function that `register_sharding` has been given since the last time."""
    for overload, strategy in PROPAGATOR.op_strategy_funcs.items():
        function = catalogue.sharding_function(strategy)
        if function is not None and (overload, function) not in _noted:
            _noted.add((overload, function))
            table, name = (
                Table(str(overload), function),
                getattr(function, "__name__", type(function).__name__),
            )
            rule = Rule(
                name, table.name, function, co_shard=True, location=location_of(function), accepted=table
            )
            made_of.setdefault(function, []).append(
                register(replace(rule, requires=_shardable, framework="dtensor"))
            )


@functools.cache
def note_rules_as_they_come() -> None:
    """DTensor keeps one rule for an op, and a file may well hold several."""
    registering = PROPAGATOR.register_op_strategy

    def noting(*args: Any, **kwargs: Any) -> None:
        registering(*args, **kwargs)
        note_rules()

    PROPAGATOR.register_op_strategy = noting


class ShardingRules(PythonRules):
    name = "dtensor"
    has_kernels = True
    co_shard = True
    layout_limit = 1  # few tables read the layouts that they are given
    partial_ops = DTensorAdapter.partial_ops

    def __init__(self) -> None:
        super().__init__()
        self.version, self._shipped = str(torch.__version__), DTensorAdapter()
        self._custom_listings: dict[Subject, CustomOpListing] = {}
        self._outputs: dict[tuple[Subject, Claim], Outputs | None] = {}

    def obstacle(self, rule: Rule) -> str | None:
        overload = kernels.overload_named(rule.op)
        return catalogue.why_ignored(overload) or catalogue.unmodelled(overload)

    def subjects(self, name: str | None = None) -> list[Subject]:
        known = {subject.op: kernels.overload_named(subject.op) for subject in super().subjects()}
        ops = known if name is None else set(map(str, catalogue.overloads_named(name, known)))
        return [subject for subject in super().subjects() if subject.op in ops]

    def _localizes(self, op: str) -> bool:
        return rewrites_sizes(kernels.overload_named(op)) or not find_op(op).shape_of

    def ask(self, subject: Subject, question: Claim) -> list[Answer]:
        outputs = self.outputs(subject, question)
        return self.answers(subject, replace(question, localize=self._localizes(subject.op)), outputs)

    def model(self, subject: Subject, answer: Answer) -> Model:
        return self._shipped.model(subject, answer)

    def listing(self, subject: Subject, bounds: Bounds, written: Sequence[Claim]) -> Listing:
        op, overload, hints = (
            find_op(subject.op),
            kernels.overload_named(subject.op),
            hints_from(self.rule(subject).function, find_op(subject.op)),
        )
        if written or not is_custom(op):
            listing = Listing(op, bounds, hints=hints, written=written)
        else:
            trial = functools.partial(self._trial, subject)
            listing = self._custom_listings[subject] = CustomOpListing(op, overload, bounds, hints, trial)
        listing.localize = self._localizes(subject.op)
        return listing

    def _trial(self, subject: Subject, calls: Sequence[Claim]) -> list[tuple[bool, bool]]:
        def on_kernel(call: Claim) -> tuple[bool, bool]:
            progress("", SECONDS_PER_CALL)
            question = instances.plain(call)
            reply = None if question is None else Asker(self, subject).ask_here(question)
            if question is None or not isinstance(reply, list):
                return False, False
            offered = self._offered(subject, question)
            return all(observe(answer.claim).observed != "mismatch" for answer in reply), len(
                reply
            ) == offered

        outcome = in_child(lambda: list(map(on_kernel, calls)))
        return [(True, True)] * len(calls) if isinstance(outcome, WorkerFailure) else outcome

    def _offered(self, subject: Subject, question: Claim) -> int:
        """How many rows the rule has for a call, whether DTensor would drop them or not."""
        table, outputs = self.rule(subject).accepted, self.outputs(subject, question.without_layouts())
        assert isinstance(table, Table) and outputs is not None
        specs = question.map_values(lambda x: as_spec(x, question))
        with silenced():
            return len(table.rows(specs.args, dict(specs.kwargs), len(question.inputs), outputs))

    def outputs(self, subject: Subject, call: Claim) -> Outputs | None:
        overload = kernels.overload_named(subject.op)
        if overload.namespace == "aten":
            return super().outputs(subject, call) or self._shipped.outputs(subject, call)
        call, listing = call.without_layouts(), self._custom_listings.get(subject)
        if (subject, call) not in self._outputs:
            try:
                found = listing.outputs(call) if listing else output_tensors(call)
            except (InputError, Rejected):
                found = None
            except Unsupported:
                found = _outputs_by_kernel(call)
            self._outputs[subject, call] = found
        return self._outputs[subject, call]

    def samples(self, subject: Subject) -> Mapping[str, Sequence[Any]]:
        return self._shipped.samples(subject)

    def costly_examples(self, subject: Subject) -> Iterable[Claim]:
        return self._shipped.costly_examples(subject) if subject.op.startswith("aten.") else ()

    def remarks(self, subject: Subject) -> list[str]:
        return list(pitfalls(subject.op, self.rule(subject).function))

    def reproduction(
        self, subject: Subject, question: Claim, found: Counterexample | None
    ) -> Reproduction | None:
        """Only if the op runs on the CPU, and DTensor itself picks the failing row for these layouts."""
        overload, function = kernels.overload_named(subject.op), self.rule(subject).function
        if (
            not has_cpu_kernel(overload)
            or catalogue.sharding_function(PROPAGATOR.op_strategy_funcs[overload]) is not function
        ):
            return None
        if found is not None:
            picked = in_child(lambda: self._shipped.ask(subject, question)[0].claim.equation)
            if picked != found.claim.equation:
                return None
        return reproduction(question, found, next(iter(self.sources_of(subject)), None))


def _outputs_by_kernel(call: Claim) -> Outputs | None:
    """By the op's kernel or its reference, which its fake kernel must agree with."""
    kernel, fake = find_op(call.op).kernel, fake_kernel(kernels.overload_named(call.op))
    if kernel is None or any(math.prod(known_sizes(x.shape)) > _MOST_ENTRIES_RUN for x in call.inputs):
        return None

    def checked(*args: Any, **kwargs: Any) -> Any:
        result = kernel(*args, **kwargs)
        if fake is not None:
            with FakeTensorMode(allow_non_fake_inputs=True) as mode:
                faked = tree_map_only(torch.Tensor, mode.from_tensor, (args, kwargs))
                check_outputs(result, kernels.overload_named(call.op)(*faked[0], **faked[1]))
        return result

    return kernels.outputs_on_harmless_inputs(call, checked)
