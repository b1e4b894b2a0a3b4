"""DTensor as the audit engine sees it."""

from __future__ import annotations

import functools
import hashlib
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch

from verispmd.calls.bounds import Bounds
from verispmd.calls.listing import Listing
from verispmd.core.claim import Claim, Outputs, TensorArg, leaves
from verispmd.core.dtypes import KINDS
from verispmd.core.errors import InputError, Rejected, Unsupported
from verispmd.core.layout import Layout
from verispmd.core.placement import Placement, shard
from verispmd.core.result import Counterexample, Reproduction, Result
from verispmd.frameworks.dtensor import catalogue, kernels
from verispmd.frameworks.dtensor.draws import draw_model
from verispmd.frameworks.dtensor.examples import calls_with_out, written_examples
from verispmd.frameworks.dtensor.mask_partial import mask_model
from verispmd.frameworks.dtensor.models import lost_write, unset_values, wrapped
from verispmd.frameworks.dtensor.norm_partial import norm_model
from verispmd.frameworks.dtensor.opinfo import sampled_calls
from verispmd.frameworks.dtensor.placements import NORM, OwnPartial, layout_of, placements_of
from verispmd.frameworks.dtensor.propagation import (
    LOST_WRITE,
    MASKED_LOOKUP,
    Propagation,
    lost_writes,
    partitioned_dtypes,
    rewrites_sizes,
    without_layouts,
)
from verispmd.frameworks.dtensor.reproduction import reproduction
from verispmd.gpu_check.preconditions import leaves_values_unset
from verispmd.semantics.call import output_tensors
from verispmd.semantics.lookup import find_op
from verispmd.semantics.registry import definition_of
from verispmd.semantics.tracing.decompositions import functional_form
from verispmd.semantics.tracing.out_variants import out_names, twin_of
from verispmd.verify.adapter import Adapter, Answer, Model, Subject

_PIECES = 2  # of the strided shards that rules are given
_RUNS_PER_QUESTION, _MAX_RUNS = 8, 130  # of a decomposition


class DTensorAdapter(Adapter):
    name = "dtensor"
    layout_limit = 100

    def __init__(self) -> None:
        self.version = str(torch.__version__)
        self._propagation: Propagation | None = None

    def __reduce__(self) -> tuple[object, ...]:
        return DTensorAdapter, ()

    @functools.cached_property
    def build(self) -> str | None:  # type: ignore[override]
        """A user's rule may read anything, and a decomposition may call it."""
        return None if catalogue.users_rules() else _build()

    def subjects(self, name: str | None = None) -> list[Subject]:
        known = catalogue.audited_overloads()
        overloads = known.values() if name is None else catalogue.overloads_named(name, known)
        subjects = list(map(catalogue.subject_of, overloads))
        return subjects + [catalogue.MASKED_EMBEDDING] * any(x.id == catalogue.EMBEDDING for x in subjects)

    def own_results(self, subject: Subject) -> list[Result] | None:
        is_masked = subject == catalogue.MASKED_EMBEDDING
        if subject.not_reached or not (
            is_masked or catalogue.has_handler(kernels.overload_named(subject.op))
        ):
            return None
        from verispmd.frameworks.dtensor.handlers import handler_questions, masked_lookups, program_results

        return program_results(
            subject, masked_lookups() if is_masked else handler_questions(self.callee(subject))
        )

    def users_subjects(self) -> list[Subject]:
        return catalogue.other_users_subjects()

    def samples(self, subject: Subject) -> Mapping[str, Sequence[Any]]:
        """A schema may say how long a list is, which an op's parameters do not."""
        arguments = kernels.overload_named(subject.op)._schema.arguments
        lists = {
            a.name: [(2,) * a.N, (1,) * a.N] for a in arguments if (a.N or 0) > 1 and "int" in str(a.type)
        }
        return {**lists, **super().samples(subject)}

    def examples(self, subject: Subject) -> Iterable[Claim]:
        """A gradient kernel trusts that its arguments come from the forward op, so guesses will not do."""
        overload = kernels.overload_named(subject.op)
        if twin := twin_of(overload):
            return calls_with_out(overload, self.callee(replace(subject, op=str(twin))))
        if examples := written_examples(overload):
            return examples
        is_unchecked = "backward" in subject.op and definition_of(subject.op) is None
        return self.costly_examples(subject) if is_unchecked else ()

    def costly_examples(self, subject: Subject) -> Iterable[Claim]:
        return sampled_calls(kernels.overload_named(subject.op))

    def outputs(self, subject: Subject, call: Claim) -> Outputs | None:
        """Some kernels check too little, so the op's definition or its meta kernel must agree first."""
        if twin := twin_of(kernels.overload_named(call.op)):
            return self._outputs_in_out(subject, call, twin)
        if call.op == "aten._local_scalar_dense.default" and set(call.inputs[0].shape) - {1}:
            return None  # `item` checks this before it calls the kernel
        if (kernel := catalogue.equivalent(kernels.overload_named(call.op))) is not None:
            return kernels.outputs_on_harmless_inputs(call, kernel) and super().outputs(subject, call)
        if definition_of(call.op) is not None and call.op.startswith("aten."):
            try:
                output_tensors(call)
            except (InputError, Rejected):
                return None
            except Unsupported:
                if "_aa" in call.op:  # on a scale that does not fit its sizes, the kernel reads stray memory
                    return None
        elif kernels.kernel_outputs(call, kernels.meta_tensor) is None and _has_meta_kernel(call.op):
            return None
        return kernels.outputs_on_harmless_inputs(call)

    def _outputs_in_out(self, subject: Subject, call: Claim, twin: Any) -> Outputs | None:
        """Only calls whose `out` has the shape and dtype of the result are asked."""
        names = out_names(kernels.overload_named(call.op))
        plain = replace(call, op=str(twin), kwargs=tuple(x for x in call.kwargs if x[0] not in names))
        given = tuple(leaves([dict(call.kwargs)[name] for name in names]))
        return kernels.outputs_on_harmless_inputs(call) if self.outputs(subject, plain) == given else None

    def listing(self, subject: Subject, bounds: Bounds, written: Sequence[Claim]) -> Listing:
        overload = kernels.overload_named(subject.op)
        if out_names(overload) and not written:
            raise Unsupported("a kernel resizes an `out` of any shape, so most listed calls would be idle")
        if not overload._schema.returns and definition_of(subject.op) is not None:
            raise Unsupported("a listed call does not count what the op writes to among its outputs")
        return super().listing(subject, bounds, written)

    def layout(self, placements: Sequence[Placement], rank: int) -> Layout:
        return layout_of(tuple(placements))

    def ask(self, subject: Subject, question: Claim) -> list[Answer]:
        call = without_layouts(question)
        if self._propagation is None or self._propagation.call != call:
            self._propagation = Propagation(call)
        localize = rewrites_sizes(kernels.overload_named(call.op)) or not find_op(call.op).shape_of
        before = self._propagation.runs
        try:
            return self._propagation.answers(replace(question, localize=localize))
        finally:
            self.effort += (self._propagation.runs - before) / _RUNS_PER_QUESTION

    def is_affordable(self, subject: Subject, question: Claim) -> bool:
        """DTensor runs a decomposition for every way to deal the given kinds of placement to the inputs."""
        if not catalogue.is_decomposed(kernels.overload_named(subject.op)):
            return True
        given = {p for x in question.inputs for p in placements_of(x.layout)}
        partials = sum(p.op is not None for p in given)
        shards = len({p.pieces for p in given if p.dim is not None})
        runs = math.prod(1 + partials + shards * len(x.shape) for x in question.inputs)
        return partials + shards == 1 or runs <= _MAX_RUNS

    def warning(self, question: Claim, answer: Answer) -> str | None:
        if all(old == new for old, new in partitioned_dtypes(question, answer)):
            return None
        return "it makes a replicated input partial by dividing it, which turns integers into floats"

    def follow_ups(self, subject: Subject, answer: Answer) -> Iterator[Claim]:
        """Where the rule takes a shard or a partial sum, it is offered a strided shard or a partial norm."""
        inputs = answer.claim.inputs
        if answer.mechanism:
            return
        for change in (_strided, _as_norm):
            if (changed := list(map(change, inputs))) != list(inputs):
                yield replace(answer.claim.with_inputs(changed), outputs=())

    def model(self, subject: Subject, answer: Answer) -> Model:
        claim, overload = answer.claim, kernels.overload_named(answer.claim.op)
        if why := catalogue.unmodelled(overload):
            raise Unsupported(why)
        if catalogue.is_tracked(overload):
            return draw_model(claim)
        if rewrites_sizes(overload) and not find_op(claim.op).shape_of:
            raise Unsupported(
                "DTensor gives each rank its own sizes, which the op's definition does not model"
            )
        if answer.mechanism == MASKED_LOOKUP:
            return mask_model(claim)
        has_norms = NORM in claim.equation
        if answer.mechanism == LOST_WRITE:
            if has_norms:
                raise Unsupported(f"{NORM} is not modelled together with {LOST_WRITE}")
            return lost_write(claim) if answer.rewritten is None else _unwritten(claim, answer.rewritten)
        plain = unset_values(claim) if leaves_values_unset(claim.op) else super().model(subject, answer)
        if not has_norms:
            return plain
        norms = norm_model(plain.claim)
        return norms._replace(restore=lambda found: plain.restore(norms.restore(found)))

    def kernel(self, claim: Claim) -> Callable[..., Any] | None:
        """Trials run in float64, which will not do for an op that reads bytes."""
        if claim.op not in ("aten.view.dtype", "aten.view_copy.dtype"):
            return None
        source, target = (getattr(torch, str(dtype)) for dtype in (claim.inputs[0].dtype, claim.values[1]))
        return lambda x, _: x.to(source).view(target)

    def reproduction(self, subject: Subject, question: Claim, found: Counterexample | None) -> Reproduction:
        return reproduction(question, found, None)


def _unwritten(claim: Claim, moved: Claim) -> Model:
    """An op that returns nothing wrote to copies of some tensors, whose own shards are as they were."""
    functional = functional_form(kernels.overload_named(claim.op))
    if functional is None:
        raise Unsupported(f"{LOST_WRITE} is modelled only for an op with a functional form")
    lost, written = lost_writes(claim, moved), kernels.written_inputs(claim)

    def wrapper(function: Callable[..., Any], arguments: dict[str, Any], on_device: bool) -> Any:
        if on_device:
            tensors = [x for x in leaves(list(arguments.values())) if hasattr(x, "shape")]
            return [tensors[k] for k in lost]
        return [y for k, y in zip(written, leaves(function(**arguments)), strict=True) if k in lost]

    of_lost = replace(claim, op=str(functional), outputs=tuple(claim.inputs[k].layout for k in lost))
    helper = wrapped(of_lost, f"lost_write_{'_'.join(map(str, lost))}", wrapper, wrapper)
    return Model(helper, lambda found: replace(found, claim=claim))


def _strided(x: TensorArg) -> TensorArg:
    (placement,) = placements_of(x.layout)
    size = dict(enumerate(x.shape)).get(placement.dim or 0)
    if placement.dim is None or not isinstance(size, int) or size < 2 * _PIECES or size % _PIECES:
        return x
    return replace(x, layout=layout_of((shard(placement.dim, _PIECES),)))


def _as_norm(x: TensorArg) -> TensorArg:
    if placements_of(x.layout) != ("P(sum)",) or KINDS[x.dtype] != "float":
        return x
    return replace(x, layout=layout_of((OwnPartial(f"{NORM}(2)"),)))


def _has_meta_kernel(name: str) -> bool:
    overload = kernels.overload_named(name)
    tags = (torch.Tag.data_dependent_output, torch.Tag.dynamic_output_shape)
    return overload.namespace == "aten" and not any(tag in overload.tags for tag in tags)


def _build() -> str:
    """Any edit of torch's Python code or rebuild of its libraries changes it."""
    root = Path(torch.__file__).parent
    files = sorted([*root.rglob("*.py"), *root.glob("lib/*")])
    stamps = [(str(file), (status := file.stat()).st_size, status.st_mtime_ns) for file in files]
    return hashlib.sha256(repr((torch.__version__, torch.version.git_version, stamps)).encode()).hexdigest()


def check_private_api() -> None:
    """Raises unless the tables are there and a question gets an answer, which also warms up children."""
    catalogue.subject_of(torch.ops.aten.alias.default)
    rewrites_sizes(torch.ops.aten.view.default)
    question = Claim("aten.alias.default", (2,), (TensorArg((4,), Layout(placements=["R"])),), ())
    Propagation(without_layouts(question)).answer(question)
