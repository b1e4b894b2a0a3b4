"""Doubts about a proved rule that break no claim. They come from a sample of calls at fixed sizes."""

from __future__ import annotations

import contextlib
import random
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from verispmd.calls.patterns import CallPattern
from verispmd.core import choices
from verispmd.core.claim import Claim, Extent, TensorArg
from verispmd.core.layout import Distribution, Layout, Sharding
from verispmd.formats.claim_text import call_text
from verispmd.rules.answers import answer
from verispmd.rules.rule import Rule
from verispmd.run.pool import progress
from verispmd.semantics.call import bind_claim, output_tensors
from verispmd.semantics.lookup import find_op
from verispmd.semantics.parameters import NO_DEFAULT, default_of
from verispmd.verify.asking import SECONDS_PER_CALL

_PATTERNS, _LAYOUTS = 12, 16
_GRADIENT_NAMES = ("out_grad", "grad_output", "grad_out", "grad")
_OUTPUT_NAMES = ("out", "output", "result")


def warnings_on(rule: Rule, others: Sequence[Rule], patterns: Sequence[CallPattern]) -> tuple[str, ...]:
    """The first case of each kind. A forward rule is compared with its companions among `others`."""
    checks: list[tuple[Callable[[Rule, Claim], str | None], Rule]] = [(_unstable, rule), (_vacuous, rule)]
    if not rule.reverse:
        checks += [(_reverse_disagrees, other) for other in others if other.reverse and other.op == rule.op]
        checks += [(_gradient_disagrees, other) for other in others if _is_gradient(other, rule)]
    found = {}
    for call in _sample(rule, patterns):
        for number, (check, asked) in enumerate(checks):
            progress("", SECONDS_PER_CALL)
            # A companion that fails has its own verdict to say so.
            with contextlib.suppress(Exception, SystemExit):
                if (
                    number not in found
                    and asked.accepted is None
                    and (text := check(asked, answer(rule, call)))
                ):
                    found[number] = text
    return tuple(found[number] for number in sorted(found))


def _sample(rule: Rule, patterns: Sequence[CallPattern]) -> Iterator[Claim]:
    """Listing on sizes that every mesh here divides."""
    generator = random.Random(0)
    floats = [p for p in patterns if all(y is None or y.dtype == "float32" for y in p.outputs)] or patterns
    for number in sorted(generator.sample(range(len(floats)), min(len(floats), _PATTERNS))):
        pattern = floats[number]
        values = {s: 4 * (k + 1) if s.sort == "Int" else 0.5 for k, s in enumerate(pattern.claim.symbols)}
        for mesh in ((2,), (2, 2)):
            call = replace(pattern.claim.at(values), mesh=mesh)
            for _ in range(0 if call.assume else _LAYOUTS):
                layouts = [
                    _any_layout(x, len(mesh), generator) if x else None
                    for x in (*call.inputs, *pattern.outputs)
                ]
                count = len(call.inputs)
                inputs = [layout for layout in layouts[:count] if layout]
                yield call.with_layouts(inputs, layouts[count:] if rule.reverse else ())


def _any_layout(x: TensorArg, mesh_axes: int, generator: random.Random) -> Layout:
    shardings = choices.shardings(len(x.shape), mesh_axes, False)
    sharding = generator.choice([s for s in shardings if (1, True) not in _cut_sizes(x.shape, s)])
    pendings = [p for p in choices.partial_choices(sharding, mesh_axes) if choices.fits(p, x.dtype)]
    return choices.layout_of(sharding, generator.choice([(), generator.choice(pendings)]), mesh_axes)


def _cut_sizes(shape: Sequence[Extent], sharding: Sharding) -> list[tuple[Any, bool]]:
    return [(size, axes != -1) for size, axes in zip(shape, sharding, strict=True)]


def _tensors(claim: Claim) -> tuple[list[TensorArg], list[TensorArg]]:
    """The inputs, and the outputs that are present, in the claim's layouts."""
    pairs = zip(output_tensors(claim), claim.outputs, strict=False)
    return list(claim.inputs), [replace(y, layout=layout) for y, layout in pairs if y and layout]


def _meaning(claim: Claim) -> list[list[Distribution]]:
    return [[x.layout.resolve(len(x.shape), len(claim.mesh)) for x in side] for side in _tensors(claim)]


def _shown(claim: Claim) -> str:
    inputs, outputs = (", ".join(str(x.layout()) for x in side) for side in _meaning(claim))
    return f"{inputs} -> {outputs}"


def _place(claim: Claim) -> str:
    return f"on {call_text(claim)}"


def _unstable(rule: Rule, answered: Claim) -> str | None:
    again = answer(rule, answered)
    if _meaning(again) == _meaning(answered):
        return None
    own = f"{_shown(answered)} {_place(answered)}"
    return f"it is not stable: given its own answer {own}, it says {_shown(again)}"


def _vacuous(rule: Rule, answered: Claim) -> str | None:
    tensors = [x for side in _tensors(answered) for x in side]
    laid = [x for side in _meaning(answered) for x in side]
    cut = (_cut_sizes(x.shape, layout.dims_mapping) for x, layout in zip(tensors, laid, strict=True))
    if rule.split == "any" or not any((1, True) in sizes for sizes in cut):
        return None
    return (
        f"its answer {_shown(answered)} {_place(answered)} shards a dim of size 1, "
        f"which is never {rule.split} on two devices, so the proof says nothing of it"
    )


def _reverse_disagrees(reverse: Rule, answered: Claim) -> str | None:
    """Only where the outputs show how every mesh axis is used."""
    inputs, outputs = _meaning(answered)
    shown = {cut.axis for y in outputs for cuts in y.cuts for cut in cuts}
    if any(p != "R" and axis not in shown for x in inputs + outputs for axis, p in enumerate(x.placements)):
        return None
    back = answer(reverse, answered)
    if _meaning(back) == [inputs, outputs]:
        return None
    return f"it answers {_shown(answered)} {_place(answered)}, which {reverse.name} changes to {_shown(back)}"


def _is_gradient(other: Rule, forward: Rule) -> bool:
    def stem(op: str) -> str:
        return ".".join(op.split(".")[:2]) if op.startswith("aten.") else op

    pattern = re.escape(stem(forward.op)) + "_(grad|backward|backward_data)"
    return not other.reverse and re.fullmatch(pattern, stem(other.op)) is not None


def _gradient_call(op: str, answered: Claim) -> Claim:
    """The backward call that follows a forward one, matched by the names of the parameters."""
    forward, output = bind_claim(answered), _tensors(answered)[1][0]
    laid = output.layout.resolve(len(output.shape), len(answered.mesh))
    known = {p.name: default_of(p) for p in forward.op.parameters} | forward.arguments
    known |= dict.fromkeys(
        (*_OUTPUT_NAMES, *_GRADIENT_NAMES), replace(output, layout=Layout(dims_mapping=laid.dims_mapping))
    )
    args = [
        known.get(p.name, output.dtype if p.kind == "dtype" and p.default is NO_DEFAULT else default_of(p))
        for p in find_op(op).parameters
        if not p.keyword_only
    ]
    return Claim(op, answered.mesh, tuple(args), ())


def _gradient_disagrees(gradient: Rule, answered: Claim) -> str | None:
    if any(x.partial for x in _meaning(answered)[0]):
        return None
    call = _gradient_call(gradient.op, answered)
    back = answer(gradient, call)
    held = [x.layout.resolve(len(x.shape), len(call.mesh)) for x in call.inputs]
    inputs, outputs = _meaning(back)
    floats = [
        pair
        for pair in zip(answered.inputs, _meaning(answered)[0], strict=True)
        if pair[0].dtype == "float32"
    ]
    pairs = zip(floats, _tensors(back)[1], outputs, strict=False)
    if inputs == held and all(x.shape != y.shape or a.cuts == b.cuts for (x, a), y, b in pairs):
        return None
    return (
        f"it answers {_shown(answered)} {_place(answered)}, but on those layouts "
        f"{gradient.name} reshards: it answers {_shown(back)}"
    )
