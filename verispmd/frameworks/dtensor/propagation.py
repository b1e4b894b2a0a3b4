"""Asks DTensor's sharding propagator, in one process and without data."""

from __future__ import annotations

import contextlib
import functools
import logging
import math
import warnings
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import torch
from torch.distributed.device_mesh import DeviceMesh
from torch.distributed.tensor import DTensor
from torch.distributed.tensor._dtensor_spec import DTensorSpec, TensorMeta

from verispmd.core.claim import Claim, TensorArg, leaves, map_leaves
from verispmd.core.layout import UNPLACED, Layout
from verispmd.core.placement import REPLICATE, Placement, partial
from verispmd.frameworks.dtensor.kernels import (
    as_dispatched,
    described,
    meta_tensor,
    overload_named,
    written_inputs,
)
from verispmd.frameworks.dtensor.placements import (
    MASK,
    OwnPartial,
    from_torch,
    layout_of,
    placements_of,
    to_torch,
)
from verispmd.semantics.tracing.out_variants import out_names
from verispmd.verify.adapter import Answer, Declined

DISPATCHER = DTensor._op_dispatcher
PROPAGATOR = DISPATCHER.sharding_propagator

LOST_WRITE = "the write going to a resharded copy"
MASKED_LOOKUP = "a masked lookup"
# An in-place op cannot move its target, nor a view its base. DTensor says so, and no other answer exists.
_DELIBERATE = (
    "require placement changes",
    "without redistribution",
    "requires redistribution",
    "Please redistribute",
)
# DTensor drops each strategy that would have to move `out`, and then takes the `min` of none.
_NO_STRATEGY = ("min() ", "no valid sharding strategy")  # in torch 2.13 and 2.14
_SHAPES = "_propagate_tensor_meta_non_cached"


class Propagation:
    """Holds what the questions about one call have in common."""

    def __init__(self, call: Claim) -> None:
        self.call = call
        self._overload = overload_named(call.op)
        self._args, self._kwargs = as_dispatched(call)
        self._remembered: dict[tuple[Any, ...], Any] = {}
        PROPAGATOR.propagate_op_sharding.cache_clear()  # decompositions consult it, and its keys omit scalars

    @property
    def runs(self) -> int:
        """How often the op has run on meta tensors."""
        return len(self._remembered)

    def answers(self, question: Claim) -> list[Answer]:
        """The second, if there is one, speaks of the writes that go to resharded copies."""
        answer = self.answer(question)
        if self._overload._schema.returns or not lost_writes(question, answer.claim):
            return [answer]
        kept = [question.inputs[k].layout for k in written_inputs(question)]
        return [answer, Answer(replace(question, outputs=tuple(kept)), LOST_WRITE, answer.claim)]

    def answer(self, question: Claim) -> Answer:
        tensors = (_dtensor(x, question.mesh) for x in question.inputs)

        def fill(value: Any) -> Any:
            if isinstance(value, list):
                return [fill(item) for item in value]
            return next(tensors) if isinstance(value, torch.Tensor) else value

        args = tuple(map(fill, self._args))
        kwargs = {name: fill(value) for name, value in self._kwargs.items()}
        schema = DISPATCHER.unwrap_to_op_info(self._overload, args, kwargs).schema
        try:
            with (
                self._remembering(PROPAGATOR, _SHAPES),
                self._remembering(PROPAGATOR.decomp_strategy, "_propagate_through_decomp"),
                # As in a real call. Above autograd, a decomposition's composite ops would take other rules.
                torch._C._AutoDispatchBelowAutograd(),
                _quietly(),
            ):
                sharding = PROPAGATOR.propagate_op_sharding_non_cached(schema)
        except Exception as error:
            if error is self._remembered.get((_SHAPES,)):
                raise Declined("PyTorch cannot infer the shapes of its outputs") from None
            if "does not have a sharding strategy" in str(error):
                raise Declined("it has no rule, and its decomposition leads to none") from None
            if any(phrase in str(error) for phrase in _DELIBERATE):
                raise Declined("it would have to reshard a tensor that the result aliases") from None
            if any(phrase in str(error) for phrase in _NO_STRATEGY) and _has_distributed_out(question):
                raise Declined("none of its strategies gives the layout that `out` has") from None
            raise
        answer = self._read(question, sharding)
        partitioned_dtypes(question, answer)  # raises as DTensor would, for a partial that it cannot make
        return answer

    def _read(self, question: Claim, sharding: Any) -> Answer:
        moved = sharding.redistribute_schema if sharding.needs_redistribute else None
        inputs = [x.layout for x in question.inputs]
        if moved is not None:  # tensors passed by keyword are never moved
            specs = [spec for spec in leaves(moved.args_schema) if isinstance(spec, DTensorSpec)]
            inputs[: len(specs)] = map(_layout, specs)
        outputs = self._output_layouts(question, sharding.output_spec)
        if self._overload._schema.is_mutable and not self._overload._schema.returns:
            return self._written(question, inputs)
        mechanism = MASKED_LOOKUP if any(MASK in str(layout) for layout in inputs) else ""
        if is_in_place(self._overload) and _moves_data(question.inputs[0].layout, inputs[0]):
            inputs[0], mechanism = question.inputs[0].layout, LOST_WRITE
        claim = question.with_layouts(inputs, outputs)
        if moved is None or not sharding.use_val_from_redistribute_schema or rewrites_sizes(self._overload):
            return Answer(claim, mechanism)
        given = iter(claim.inputs)
        args = map_leaves(moved.args_schema, lambda v: next(given) if isinstance(v, DTensorSpec) else v)
        return Answer(claim, mechanism, replace(claim, op=str(moved.op), args=args, kwargs=()))

    def _written(self, question: Claim, inputs: list[Layout]) -> Answer:
        """Of an op that returns nothing. What it writes to keeps its placements, unless it is a copy."""
        pairs = ((question.inputs[k].layout, inputs[k]) for k in written_inputs(question))
        outputs = [moved if _moves_data(given, moved) else given for given, moved in pairs]
        return Answer(question.with_layouts(inputs, outputs))

    def _output_layouts(self, question: Claim, specs: Any) -> list[Layout | None]:
        if specs is not None:
            return [spec and _layout(spec) for spec in leaves(specs)]
        # Each rank returns its own Python value, apart from that of `equal`, which they combine.
        placement = partial("all") if self._overload is torch.ops.aten.equal.default else REPLICATE
        return [layout_of((placement,) * len(question.mesh))]

    @contextlib.contextmanager
    def _remembering(self, owner: Any, method: str) -> Iterator[None]:
        """Keeps the results of a slow method that depends on the call, but not on its schema's layouts."""
        compute = getattr(owner, method)

        def remembered(schema: Any, *others: Any) -> Any:
            key = (method, *others, *(() if schema.op is self._overload else _without_placements(schema)))
            if key not in self._remembered:
                try:
                    self._remembered[key] = compute(schema, *others)
                except Exception as error:
                    self._remembered[key] = error
            if isinstance(outcome := self._remembered[key], Exception):
                raise outcome.with_traceback(None)
            return outcome

        setattr(owner, method, remembered)
        try:
            yield
        finally:
            delattr(owner, method)


@contextlib.contextmanager
def _quietly() -> Iterator[None]:
    log = logging.getLogger("torch._subclasses.fake_tensor")
    was_disabled, log.disabled = log.disabled, True
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        log.disabled = was_disabled


def _without_placements(schema: Any) -> tuple[Any, str]:
    arguments = schema.args_schema, list(schema.kwargs_schema.items())
    return schema.op, repr(
        map_leaves(arguments, lambda x: x.tensor_meta if isinstance(x, DTensorSpec) else x)
    )


def partitioned_dtypes(question: Claim, answer: Answer) -> list[tuple[str, str]]:
    """For each input that is made partial, its dtype before and after."""
    found = []
    for given, moved in zip(question.inputs, answer.claim.inputs, strict=True):
        for axis, (old, new) in enumerate(
            zip(placements_of(given.layout), placements_of(moved.layout), strict=False)
        ):
            if new.op and old == REPLICATE and not isinstance(new, OwnPartial):
                found.append((given.dtype, _partitioned(given.dtype, new, question.mesh, axis)))
    return found


@functools.cache
def _partitioned(dtype: str, placement: Placement, mesh: tuple[int, ...], axis: int) -> str:
    whole = torch.ones((), dtype=getattr(torch, dtype))
    return described(to_torch(placement)._partition_value(whole, _mesh(mesh), axis)).dtype


def _moves_data(given: Layout, wanted: Layout) -> bool:
    """A replica is already a piece of its own average, max or min, so DTensor makes no copy for those."""
    steps = zip(placements_of(given), placements_of(wanted), strict=False)
    return any(
        old != new and not (old == REPLICATE and new.op in ("avg", "max", "min")) for old, new in steps
    )


def lost_writes(given: Claim, moved: Claim) -> list[int]:
    """The written inputs of which the kernel gets a copy."""
    return [k for k in written_inputs(given) if _moves_data(given.inputs[k].layout, moved.inputs[k].layout)]


def _has_distributed_out(question: Claim) -> bool:
    names = out_names(overload_named(question.op))
    outs = leaves([value for name, value in question.kwargs if name in names])
    return any(p != REPLICATE for x in outs if isinstance(x, TensorArg) for p in placements_of(x.layout))


def is_in_place(overload: Any) -> bool:
    return bool(overload._schema.name.endswith("_") and overload._schema.is_mutable)


def rewrites_sizes(overload: Any) -> bool:
    """Whether DTensor replaces the sizes among its arguments by each rank's own."""
    return (
        overload in PROPAGATOR.op_to_shape_and_stride_idx
        or overload in PROPAGATOR.op_to_scalar_shape_adjuster
    )


def without_layouts(question: Claim) -> Claim:
    return replace(question, mesh=()).with_layouts([UNPLACED] * len(question.inputs), ())


def _layout(spec: Any) -> Layout:
    return layout_of(tuple(map(from_torch, spec.placements)))


@functools.cache
def _mesh(sizes: tuple[int, ...]) -> Any:
    return DeviceMesh("cpu", torch.arange(math.prod(sizes)).reshape(sizes), _init_backend=False, _rank=0)


@functools.lru_cache(maxsize=4096)
def _dtensor(x: TensorArg, mesh: tuple[int, ...]) -> Any:
    """Only its spec is read, so the whole tensor can stand in for a shard."""
    whole = meta_tensor(x)
    placements = tuple(map(to_torch, placements_of(x.layout)))
    spec = DTensorSpec(_mesh(mesh), placements, TensorMeta(whole.shape, whole.stride(), whole.dtype))
    return DTensor(whole, spec, requires_grad=False)
