"""Explains a claim by proving a layout for each intermediate tensor of its op."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from verispmd.core.choices import placements_of
from verispmd.core.claim import Claim, input_distributions, leaves
from verispmd.core.errors import IllFormed, InputError, Rejected, Unsupported
from verispmd.core.layout import Layout
from verispmd.core.placement import REPLICATE, Placement, shard
from verispmd.core.result import Proof
from verispmd.semantics import recording
from verispmd.semantics.call import Call, bind_claim
from verispmd.semantics.movement import full
from verispmd.semantics.op import Op, Traced, input_name, placeholders
from verispmd.semantics.recording import Recording, Step
from verispmd.semantics.tensor import Tensor
from verispmd.solver.prover.formulas import feasible
from verispmd.solver.prover.goals import attempt
from verispmd.solver.prover.proving import proof_of
from verispmd.symbolic.paths import Unfollowable, explore


class DerivationStep(NamedTuple):
    name: str  # of the tensor that it makes; the op's inputs are x0, x1, ...
    primitive: str
    operands: tuple[str, ...]
    layout: str | None  # proved of this tensor, or None if no layout was
    lemma: str  # the step as a one-line claim, with the laws that its proof used


class Derivation(NamedTuple):
    steps: tuple[DerivationStep, ...]
    lost_at: DerivationStep | None = None  # of a claim that is not proved: the step where its layout is lost


_MAX_LAYOUTS_TRIED = 100
_ROUTINE_LAWS = ("ring", "chunk-bounds")


class _Reached(BaseException):
    """Ends a definition's run at the step that is asked for."""


class _StepsUpTo(list[Step]):
    def __init__(self, last: int) -> None:
        super().__init__()
        self._last = last

    def append(self, step: Step) -> None:
        super().append(step)
        if len(self) > self._last:
            raise _Reached


def _up_to(op: Op, last: int, output_count: int) -> Op:
    """The op cut short after a step. Where its outputs' shapes are passed to it, zeros stand in for them."""

    def definition(**arguments: Any) -> list[Tensor | None]:
        outer = recording.current.get() or Recording()
        record = Recording(outer.requirements, _StepsUpTo(last))
        stand_ins: list[Tensor | None] = []
        if output_count:
            stand_ins = [None if y is None else full(y.shape, 0.0) for y in op.trace(arguments).outputs]
        token = recording.current.set(record)
        try:
            op.definition(**arguments)
        except _Reached:
            return [*stand_ins, record.steps[-1].result]
        finally:
            recording.current.reset(token)
        raise Unsupported("a shard takes fewer steps")

    return replace(op, definition=definition, signature=op.parameters)


def _placements(tensor: Tensor, hints: Sequence[Placement]) -> list[Placement]:
    """The likeliest first: a tensor usually lies as one of its operands does."""
    partials = [placement for placement in placements_of(0, tensor.dtype) if placement.op]
    pieces = sorted({1, *(hint.pieces for hint in hints)})
    every = [*(shard(dim, k) for k in pieces for dim in range(tensor.ndim)), *partials]
    return [REPLICATE, *sorted(every, key=lambda placement: placement not in hints)]


def _provable_layout(call: Call, number: int, tensor: Tensor) -> tuple[Layout, Proof] | None:
    claim = call.claim
    kept = claim.outputs if call.op.shape_of and claim.localize else ()
    op, layouts = _up_to(call.op, number, len(kept)), input_distributions(claim)

    def proved(candidate: Claim) -> Proof | None:
        proof = proof_of(Call(op, candidate), thorough=False)
        return proof if isinstance(proof, Proof) else None

    def on_axis(axis: int) -> Iterator[Placement]:
        mine = [layout.placements[axis] for layout in layouts]
        options = _placements(tensor, mine)
        if len(claim.mesh) == 1 or kept:
            return iter(options)
        alone = replace(claim, mesh=claim.mesh[axis : axis + 1])
        inputs = [Layout(placements=[placement]) for placement in mine]
        found = (p for p in options if proved(alone.with_layouts(inputs, [Layout(placements=[p])])))
        return itertools.islice(found, 1)

    for placements in itertools.islice(
        itertools.product(*map(on_axis, range(len(claim.mesh)))), _MAX_LAYOUTS_TRIED
    ):
        layout = Layout(placements=placements)
        if (proof := proved(replace(claim, outputs=(*kept, layout)))) is not None:
            return layout, proof
    return None


def explain(claim: Claim) -> Derivation:
    """Empty for a claim that cannot be traced. Where the op branches on sizes, it follows the first."""
    try:
        call = bind_claim(claim)
        inputs = placeholders(call.claim.inputs)
        paths = explore(lambda: attempt(call, inputs), feasible, claim.assume)
        traced = next((whole for _, whole in paths if whole is not None), None)
        steps = () if traced is None else tuple(_steps(call, inputs, traced))
    except (InputError, IllFormed, Rejected, Unsupported, Unfollowable):
        return Derivation(())
    if not steps or isinstance(proof_of(call), Proof):
        return Derivation(steps)
    return Derivation(steps, next((step for step in steps if step.layout is None), steps[-1]))


def _steps(call: Call, inputs: Sequence[Tensor], traced: Traced) -> Iterator[DerivationStep]:
    names = {id(x): input_name(k) for k, x in enumerate(inputs)}
    layouts = {id(x): str(d.layout()) for x, d in zip(inputs, input_distributions(call.claim), strict=True)}
    for number, step in enumerate(traced.steps):
        if not isinstance(step.result, Tensor) or id(step.result) in names:
            continue
        found = _provable_layout(call, number, step.result)
        name = names[id(step.result)] = f"t{len(names) - len(inputs)}"
        layout = layouts[id(step.result)] = str(found[0]) if found else "?"
        given = [layouts[id(x)] for x in leaves(step.arguments) if id(x) in layouts]
        used = (
            [law for law in found[1].laws if law not in _ROUTINE_LAWS] if found and found[0].partial else []
        )
        laws = f", by {', '.join(used)}" if used else ""
        lemma = f"{step.primitive}: {', '.join(given)} -> {layout}{laws}" if found else ""
        operands = tuple(_operand_text(x, names) for x in step.arguments if not callable(x))
        yield DerivationStep(name, step.primitive, operands, layout if found else None, lemma)


def _operand_text(value: Any, names: dict[int, str]) -> str:
    if isinstance(value, tuple | list):
        return f"[{', '.join(_operand_text(item, names) for item in value)}]"
    return names.get(id(value)) or str(value)
