"""Paddle, as the audit engine sees it."""

from __future__ import annotations

import contextlib
import ctypes
import itertools
import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from verispmd.calls.drawing import CallSearch
from verispmd.core.claim import Claim, Outputs
from verispmd.core.layout import Layout
from verispmd.core.placement import REPLICATE, Placement
from verispmd.core.result import Counterexample, Reproduction
from verispmd.frameworks.paddle import autograd, dropout, splits, swaps
from verispmd.frameworks.paddle.calling import Caller, PaddleError
from verispmd.frameworks.paddle.examples import examples_of, is_documented
from verispmd.frameworks.paddle.library import Library
from verispmd.frameworks.paddle.reproduction import reproduction
from verispmd.frameworks.paddle.rules import Rule, all_rules, parameters_of
from verispmd.gpu_check.paddle import paddle_kernel
from verispmd.semantics.call import bind_claim
from verispmd.semantics.formulas.shapes import replaced
from verispmd.semantics.kernels.paddle_kernels import NO_CPU_KERNEL, import_paddle
from verispmd.semantics.lookup import find_op
from verispmd.semantics.parameters import Parameter
from verispmd.semantics.registry import overloads
from verispmd.verify.adapter import Adapter, Answer, Declined, Model, Subject
from verispmd.verify.asking import Child, Corrupts
from verispmd.verify.questions import TWO_AXIS_MESH, Questions

NOT_EAGER = "eager mode does not call this function for the op"
FOREIGN_LAYOUTS = "saved outputs in layouts that the forward rule does not give them"
_GRADIENT_MOVES = "a gradient that autograd shards anew"
_FORWARD_CALLS_PER_GRADIENT = 48
_BUDGET = 800
_REVERSE_BUDGET = 1200  # the outputs' layouts multiply the questions on each call
_SMALL_BUDGET = 250  # for the one function that serves every pointwise op of one tensor
_MANY_TENSORS = ("flash_att", "fused_rotary")  # each call takes many questions, and optional ones matter
_M_PERTURB, _LITTER = -6, 0xB5  # glibc then fills new memory with what reads as a large number


class PaddleAdapter(Adapter):
    name = "paddle"
    may_crash = True
    co_shard = False  # only a few rules read a second mesh axis on one dim
    layout_limit = 150

    def __init__(self, library: Library, rules: Mapping[str, Rule]) -> None:
        """`rules` has each by the id of its subject."""
        self.version = import_paddle().version.full_version
        self._rules = rules
        self._eager = {rule.op: rule for rule in rules.values() if rule.eager and not rule.reverse}
        self._caller = Caller(library, (rule for rule in rules.values() if rule.eager or rule.library))
        self.build: str | None = library.build + " guarded" * self._caller.is_guarded

    def __reduce__(self) -> tuple[object, ...]:
        return shipped_rules, ()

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
        budget = _REVERSE_BUDGET if rule.reverse else _BUDGET
        if rule.function and rule.function.name.startswith("ElementwiseUnary"):
            budget = _SMALL_BUDGET
        if rule.op.startswith(_MANY_TENSORS):
            budget *= 2
        return Subject(
            rule.id, f"paddle.{rule.op}", rule.description, rule.reverse, self._obstacle(rule), caveat, budget
        )

    def _obstacle(self, rule: Rule) -> str | None:
        if not rule.parameters:
            return swaps.why_unmodelled(rule.op)
        if rule.function is None:
            return "the registry holds no function that the library exports"
        if not rule.fits_op():
            return "the function does not take the op's arguments"
        return self._caller.prepare(rule)

    def layout(self, placements: Sequence[Placement], rank: int) -> Layout:
        spread = Layout(placements=placements).resolve(rank, len(placements))
        return Layout(dims_mapping=spread.dims_mapping, partial=spread.partial)

    def parameters(self, subject: Subject) -> Sequence[Parameter]:
        return parameters_of(subject.op.removeprefix("paddle.")) or self._rules[subject.id].declared

    def samples(self, subject: Subject) -> Mapping[str, Sequence[Any]]:
        return super().samples(subject) if overloads(subject.op) else {}

    def examples(self, subject: Subject) -> Iterable[Claim]:
        """Those of a gradient op are what autograd makes of its forward op's calls."""
        op = next(iter(overloads(subject.op)), None)
        if op is None or (forward := autograd.forward_of(op)) is None:
            return examples_of(subject.op)
        search = CallSearch(self.callee(replace(subject, op=forward.name)), random.Random(forward.name))
        calls = itertools.islice(search, _FORWARD_CALLS_PER_GRADIENT)
        return (autograd.gradient_call(op, call.claim, call.outputs) for call in calls if call.outputs)

    def outputs(self, subject: Subject, call: Claim) -> Outputs | None:
        """A kernel lets many calls pass that nothing in Paddle makes, and its rule need not answer those."""
        if call.op == dropout.OP:
            return dropout.outputs(call)
        if not overloads(call.op):
            return autograd.outputs_of(call) if call in examples_of(call.op) else None
        outputs = super().outputs(subject, call)
        return outputs if outputs and self._is_made(subject, call) else None

    def _is_made(self, subject: Subject, call: Claim) -> bool:
        if call.op in ("paddle.expand_as", "paddle.expand_as_v2"):
            return bool(call.args[2]) if call.args[1] is None else call.inputs[1].shape == call.args[2]
        if (forward := autograd.forward_call(call)) is None:
            return is_documented(call)
        if not (outputs := super().outputs(subject, forward.claim)):
            return False
        made = autograd.gradient_call(find_op(call.op), forward.claim, outputs)
        return made.without_layouts() == call.without_layouts()

    def ask(self, subject: Subject, question: Claim) -> list[Answer]:
        """Naming what is unusual about a case keeps it from hiding the rule's plainer faults."""
        if not splits.can_be_split(question):
            raise Declined("Paddle cannot split a dim so that a shard before the last is short")
        answer = self._caller.answer(self._rules[subject.id], question)
        if not self._autograd_asks(question):
            return [Answer(answer, FOREIGN_LAYOUTS)]
        if splits.shards_a_unit_dim(question):
            return [Answer(answer, "a dim of size 1 sharded")]
        return [Answer(answer, _GRADIENT_MOVES * splits.gradient_changes_shards(question, answer))]

    def follow_ups(self, subject: Subject, answer: Answer) -> Iterable[Claim]:
        """Of the tensors that an answer splits together, each in turn split over another mesh axis.

        A rule has to resolve such a conflict, and the sample of two-axis layouts may hold none. A gradient
        rule is left out, since autograd reaches it only if the forward rule has resolved the same.
        """
        call = answer.claim.without_layouts()
        questions = Questions(self, call, autograd.outputs_of(call) if subject.reverse else ())
        row = questions.row_of(answer.claim) or ()
        split = [k for k, placement in enumerate(row) if placement.dim is not None]
        if len(split) < 2 or subject.op.endswith("_grad"):
            return
        for k in split:
            others, alone = replaced(row, k, REPLICATE), replaced((REPLICATE,) * len(row), k, row[k])
            if question := questions.question(TWO_AXIS_MESH, others, alone):
                yield question

    def _autograd_asks(self, question: Claim) -> bool:
        """Whether the outputs that a gradient op takes lie as eager mode's forward rule would leave them."""
        forward = autograd.forward_call(question)
        rule = forward and self._eager.get(forward.claim.op.removeprefix("paddle."))
        if forward is None or rule is None or not forward.saved:
            return True
        try:
            layouts = self._caller.answer(rule, forward.claim).outputs
        except (Corrupts, Declined, PaddleError):
            return False
        return all(layouts[number] == x.layout for number, x in forward.saved.items())

    def model(self, subject: Subject, answer: Answer) -> Model:
        if subject.op == dropout.OP:
            return dropout.model(answer.claim)
        swaps.require_own_kernel(answer.claim, self._rules[subject.id].eager)
        return Model(answer.claim, beyond_solver=None if overloads(subject.op) else "the op has no semantics")

    def remarks(self, subject: Subject) -> list[str]:
        """What the op's definition says of itself, such as that no real kernel was there to test it on."""
        calls = examples_of(subject.op)[:1] if overloads(subject.op) else []
        return [note for call in calls for note in bind_claim(call).trace().notes]

    def kernel(self, claim: Claim) -> Callable[..., Any] | None:
        """Some kernels read past a shard that is too short, and would be right whenever zeros lie there."""
        if not claim.op.startswith("paddle.") or claim.op.removeprefix("paddle.") in NO_CPU_KERNEL:
            return None  # which leaves its torch equivalent

        def on_a_littered_heap(*args: Any, **kwargs: Any) -> Any:
            ctypes.CDLL(None).mallopt(_M_PERTURB, _LITTER)
            return paddle_kernel(claim.op)(*args, **kwargs)

        return on_a_littered_heap

    def reproduction(
        self, subject: Subject, question: Claim, found: Counterexample | None
    ) -> Reproduction | None:
        if not self._rules[subject.id].eager or self._rules[subject.id].op in NO_CPU_KERNEL:
            return None
        if subject.op == dropout.OP:
            return None  # a test would compare two draws
        if found is not None and not splits.can_run_on_cpus(question, found.claim):
            return None
        with contextlib.closing(Child(self._is_reachable)) as child:
            (reachable,) = child.map([question])
        source = reproduction(question, found, self.version) if reachable is True else None
        return None if source is None else Reproduction(source)

    def _is_reachable(self, question: Claim) -> bool:
        """No gradient rule is called once the forward rule has raised."""
        forward = autograd.forward_call(question)
        if forward and (rule := self._eager.get(forward.claim.op.removeprefix("paddle."))):
            with contextlib.suppress(Declined):
                self._caller.answer(rule, forward.claim)
        return self._autograd_asks(question)


def shipped_rules() -> PaddleAdapter:
    library = Library()
    return PaddleAdapter(library, {rule.id: rule for rule in all_rules(library)})
