"""Paddle, as the audit engine sees it."""

from __future__ import annotations

import contextlib
import functools
import itertools
import random
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from verispmd.core.claim import Claim, TensorArg, leaves
from verispmd.core.errors import Unsupported
from verispmd.core.layout import Layout
from verispmd.core.placement import Placement
from verispmd.core.result import Counterexample
from verispmd.frameworks.adapter import Answer, Declined, Framework, Model, Outputs, Subject
from verispmd.frameworks.asking import Child
from verispmd.frameworks.calls import CallSearch
from verispmd.frameworks.paddle import autograd, swaps
from verispmd.frameworks.paddle.attributes import Reply, layout_of
from verispmd.frameworks.paddle.examples import examples_of
from verispmd.frameworks.paddle.library import Library
from verispmd.frameworks.paddle.registry import call_registered
from verispmd.frameworks.paddle.reproduction import reproduction
from verispmd.frameworks.paddle.rules import Rule, all_rules, parameters_of
from verispmd.frameworks.paddle.shim import Shim, can_call
from verispmd.gpu_check.paddle import paddle_kernel
from verispmd.semantics import gradients
from verispmd.semantics.kernels.paddle_kernels import LEGACY_NAMES, import_paddle
from verispmd.semantics.parameters import Parameter
from verispmd.semantics.registry import find_op, overloads

NOT_EAGER = "eager mode does not call this function for the op"
FOREIGN_LAYOUTS = "saved outputs in layouts that the forward rule does not give them"
# Many rules take such a dim to be broadcast. Said apart, that cannot hide their other faults.
SHARDED_UNIT_DIM = "a dim of size 1 sharded"
_FORWARD_CALLS_PER_GRADIENT = 48


class PaddleError(Exception):
    """Carries the sentence that matters out of Paddle's long error text."""


class PaddleFramework(Framework):
    name = "paddle"
    may_crash = True
    co_shard = False  # only a few rules read a second mesh axis on one dim
    layout_limit = 150

    def __init__(self) -> None:
        self.version = import_paddle().version.full_version
        self._library = Library()
        self.build = self._library.build
        self._rules = {rule.id: rule for rule in all_rules(self._library)}
        self._eager = {rule.op: rule for rule in self._rules.values() if rule.eager}

    @functools.cached_property
    def _shim(self) -> Shim | str:
        """Or why there is none."""
        try:
            return Shim(self._library, (rule.function for rule in self._eager.values() if rule.function))
        except Unsupported as error:
            return str(error)

    def subjects(self, name: str | None = None) -> list[Subject]:
        """A forward op's name also selects the rules of its gradient op, and those under its legacy names."""
        wanted = name and name.removeprefix("paddle.")
        return [
            self._subject(rule)
            for rule in self._rules.values()
            if name is None
            or wanted
            in (rule.op, rule.op.removesuffix("_grad"), rule.registered_as, LEGACY_NAMES.get(rule.op))
        ]

    def _subject(self, rule: Rule) -> Subject:
        op, obstacle = f"paddle.{rule.op}", self._obstacle(rule)
        # A rule of one tensor and no attribute has little to be asked.
        simple = rule.function is not None and len(rule.function.types) <= 1 + rule.reverse + (
            "Grad" in rule.function.name
        )
        caveat = None if rule.eager else NOT_EAGER
        budget = 250 if simple else 800
        return Subject(rule.id, op, rule.description, rule.reverse, obstacle, caveat, budget)

    def _obstacle(self, rule: Rule) -> str | None:
        if not parameters_of(rule.op):
            return swaps.why_unmodelled(rule.op)
        if rule.function is None:
            return "the registry holds no function that the library exports"
        if not rule.fits_op():
            return "the function does not take the op's arguments"
        if rule.registered_as is not None:
            return None
        if not can_call(rule.function):
            return "the shim cannot pass one of the function's arguments"
        return self._shim if isinstance(self._shim, str) else None

    def layout(self, placements: Sequence[Placement], rank: int) -> Layout:
        spread = Layout(placements=placements).resolve(rank, len(placements))
        return Layout(dims_mapping=spread.dims_mapping, partial=spread.partial)

    def parameters(self, subject: Subject) -> Sequence[Parameter]:
        return parameters_of(subject.op.removeprefix("paddle."))

    def samples(self, subject: Subject) -> Mapping[str, Sequence[Any]]:
        return super().samples(subject) if overloads(subject.op) else {}

    def examples(self, subject: Subject) -> Iterable[Claim]:
        """Those of a gradient op are what autograd makes of its forward op's calls."""
        op = next(iter(overloads(subject.op)), None)
        if op is None or (forward := gradients.forward_of(op)) is None:
            return examples_of(subject.op)
        search = CallSearch(self, replace(subject, op=forward.name), random.Random(forward.name))
        calls = itertools.islice(search, _FORWARD_CALLS_PER_GRADIENT)
        return (autograd.gradient_call(op, call.claim, call.outputs) for call in calls if call.outputs)

    def outputs(self, subject: Subject, call: Claim) -> Outputs | None:
        """A kernel lets many calls pass that nothing in Paddle makes, and its rule need not answer those."""
        if not overloads(call.op):
            return autograd.outputs_of(call) if call in examples_of(call.op) else None
        outputs = super().outputs(subject, call)
        return outputs if outputs and self._is_made(subject, call, outputs) else None

    def _is_made(self, subject: Subject, call: Claim, outputs: Outputs) -> bool:
        if call.op.startswith("paddle.expand_as") and not call.op.endswith("_grad"):
            return call.args[1] is None or call.inputs[1].shape == call.args[2]
        forward = autograd.forward_call(call)
        if forward is None:
            return True
        made = super().outputs(subject, forward.claim)
        return (
            bool(made)
            and autograd.gradient_call(find_op(call.op), forward.claim, made or ()).without_layouts()
            == call.without_layouts()
        )

    def ask(self, subject: Subject, question: Claim) -> Answer:
        answer = self._answer(self._rules[subject.id], question)
        if not self._autograd_asks(question):
            return Answer(answer, FOREIGN_LAYOUTS)
        return Answer(answer, SHARDED_UNIT_DIM if _shards_a_unit_dim(question) else "")

    def _answer(self, rule: Rule, question: Claim) -> Claim:
        assert rule.function is not None
        outputs = autograd.outputs_of(question.without_layouts())
        inputs, given_outputs, attributes = rule.arguments(question, outputs if rule.reverse else ())
        mesh = autograd.known_sizes(question.mesh)
        if not all(_can_be_split(x, mesh) for x in leaves((inputs, given_outputs)) if x is not None):
            raise Declined("Paddle cannot split a dim so that a shard before the last is short")
        call: Callable[..., Reply]
        if rule.registered_as is not None:
            call = functools.partial(call_registered, rule.registered_as, rule.method)
        elif isinstance(self._shim, str):
            raise Declined(self._shim)
        else:
            call = self._shim.call
        try:
            reply = call(rule.function, mesh, [*inputs, *given_outputs], attributes)
        except Declined:
            raise
        except Exception as error:
            raise PaddleError(_gist(str(error))) from None
        return question.with_layouts(
            _present(list(leaves(inputs)), reply.inputs, "inputs"), _aligned(outputs, reply.outputs)
        )

    def _autograd_asks(self, question: Claim) -> bool:
        """Whether the outputs that a gradient op takes lie as eager mode's forward rule would leave them."""
        forward = autograd.forward_call(question)
        rule = forward and self._eager.get(forward.claim.op.removeprefix("paddle."))
        if forward is None or rule is None or not forward.saved:
            return True
        try:
            layouts = self._answer(rule, forward.claim).outputs
        except (Declined, PaddleError):
            return False
        return all(layouts[number] == x.layout for number, x in forward.saved.items())

    def model(self, subject: Subject, answer: Answer) -> Model:
        swaps.require_own_kernel(answer.claim, self._rules[subject.id].eager)
        return Model(answer.claim, beyond_solver=None if overloads(subject.op) else "the op has no semantics")

    def kernel(self, claim: Claim) -> Callable[..., Any]:
        return paddle_kernel(claim.op)

    def reproduction(self, subject: Subject, question: Claim, found: Counterexample | None) -> str | None:
        if not self._rules[subject.id].eager:
            return None
        with contextlib.closing(Child(self._autograd_asks)) as child:
            (reachable,) = child.map([question])
        return reproduction(question, found, self.version) if reachable is True else None


def _shards_a_unit_dim(question: Claim) -> bool:
    outputs = zip(autograd.outputs_of(question.without_layouts()), question.outputs, strict=False)
    placed = [*((x, x.layout) for x in question.inputs), *outputs]
    return any(
        size == 1 and axis != -1
        for x, layout in placed
        if x and layout
        for size, axis in zip(x.shape, layout.dims_mapping or (), strict=True)
    )


def _can_be_split(x: TensorArg, mesh: Sequence[int]) -> bool:
    """Paddle gives all devices but the last a full chunk, and raises if that is more than there is."""
    for size, axis in zip(x.shape, x.layout.dims_mapping or (), strict=True):
        if (
            isinstance(size, int)
            and isinstance(axis, int)
            and axis >= 0
            and -(-size // mesh[axis]) * (mesh[axis] - 1) > size
        ):
            return False
    return True


def _present(slots: Sequence[Any], printed: Sequence[str], what: str) -> list[Layout]:
    """A rule may answer for an absent tensor or leave it out."""
    if len(printed) == len(slots):
        printed = [text for slot, text in zip(slots, printed, strict=True) if slot is not None]
    count = sum(slot is not None for slot in slots)
    if len(printed) != count:
        raise PaddleError(f"it answers with {len(printed)} layouts for {count} {what}")
    return list(map(layout_of, printed))


def _aligned(outputs: Outputs, printed: Sequence[str]) -> list[Layout | None]:
    """Beyond the op's outputs, a rule may answer for caches that only the gradient op reads."""
    layouts = iter(_present(outputs, printed[: len(outputs)], "outputs"))
    return [None if x is None else next(layouts) for x in outputs]


def _gist(text: str) -> str:
    summary = text.rpartition("Error Message Summary:\n----------------------")[2]
    return " ".join(re.sub(r"\[Hint:.*|\(at /.*", "", summary, flags=re.DOTALL).split())
