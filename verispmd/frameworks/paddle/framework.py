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

from verispmd.core.claim import Claim, leaves
from verispmd.core.errors import Unsupported
from verispmd.core.layout import Layout
from verispmd.core.placement import Placement
from verispmd.core.result import Counterexample
from verispmd.frameworks.adapter import Answer, Declined, Framework, Model, Outputs, Subject
from verispmd.frameworks.asking import Child
from verispmd.frameworks.calls import CallSearch
from verispmd.frameworks.paddle import autograd, splits, swaps
from verispmd.frameworks.paddle.attributes import Reply, layout_of
from verispmd.frameworks.paddle.examples import examples_of
from verispmd.frameworks.paddle.library import Library
from verispmd.frameworks.paddle.registry import call_registered
from verispmd.frameworks.paddle.reproduction import reproduction
from verispmd.frameworks.paddle.rules import Rule, all_rules, parameters_of
from verispmd.frameworks.paddle.shim import Shim, can_call
from verispmd.gpu_check.paddle import paddle_kernel
from verispmd.semantics import gradients
from verispmd.semantics.kernels.paddle_kernels import import_paddle
from verispmd.semantics.parameters import Parameter
from verispmd.semantics.registry import find_op, overloads

NOT_EAGER = "eager mode does not call this function for the op"
FOREIGN_LAYOUTS = "saved outputs in layouts that the forward rule does not give them"
_FORWARD_CALLS_PER_GRADIENT = 48
_BUDGET = 800
_SMALL_BUDGET = 250  # for the one function that serves every pointwise op of one tensor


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
        rules = self._rules.values()
        return [
            self._subject(rule)
            for rule in rules
            if name is None or name.removeprefix("paddle.") in rule.names
        ]

    def _subject(self, rule: Rule) -> Subject:
        caveat = None if rule.eager else NOT_EAGER
        budget = (
            _SMALL_BUDGET if rule.function and rule.function.name.startswith("ElementwiseUnary") else _BUDGET
        )
        return Subject(
            rule.id, f"paddle.{rule.op}", rule.description, rule.reverse, self._obstacle(rule), caveat, budget
        )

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
        return outputs if outputs and self._is_made(subject, call) else None

    def _is_made(self, subject: Subject, call: Claim) -> bool:
        if call.op in ("paddle.expand_as", "paddle.expand_as_v2"):
            return bool(call.args[2]) if call.args[1] is None else call.inputs[1].shape == call.args[2]
        if (forward := autograd.forward_call(call)) is None:
            return True
        if not (outputs := super().outputs(subject, forward.claim)):
            return False
        made = autograd.gradient_call(find_op(call.op), forward.claim, outputs)
        return made.without_layouts() == call.without_layouts()

    def ask(self, subject: Subject, question: Claim) -> Answer:
        """Naming what is unusual about a case keeps it from hiding the rule's plainer faults."""
        if not splits.can_be_split(question):
            raise Declined("Paddle cannot split a dim so that a shard before the last is short")
        answer = self._answer(self._rules[subject.id], question)
        if not self._autograd_asks(question):
            return Answer(answer, FOREIGN_LAYOUTS)
        if splits.shards_a_unit_dim(question):
            return Answer(answer, "a dim of size 1 sharded")
        return Answer(
            answer, "an all-to-all to follow" if splits.gradient_changes_dims(question, answer) else ""
        )

    def _answer(self, rule: Rule, question: Claim) -> Claim:
        assert rule.function is not None
        outputs = autograd.outputs_of(question.without_layouts())
        inputs, given_outputs, attributes = rule.arguments(question, outputs if rule.reverse else ())
        mesh = autograd.known_sizes(question.mesh)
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
