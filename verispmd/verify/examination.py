"""Puts questions to one rule, has the answers decided, and keeps what became of each."""

from __future__ import annotations

import functools
import random
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from verispmd.calls.bounds import Bounds
from verispmd.calls.drawing import CallSearch, LegalCall
from verispmd.calls.listing import Listing
from verispmd.calls.patterns import CallPattern
from verispmd.core.claim import Claim
from verispmd.core.layout import replicated
from verispmd.formats.claim_text import given_text
from verispmd.formats.one_line.claims import is_call_of, read_call
from verispmd.run import cache
from verispmd.run.pool import progress
from verispmd.verify.adapter import Adapter, Answer, Subject
from verispmd.verify.asking import Asker, Refusal, Reply
from verispmd.verify.causes import Failure
from verispmd.verify.judge import Goal, Judge, Judgement
from verispmd.verify.pattern_proofs import ProofCount


class Options(NamedTuple):
    bounds: Bounds = Bounds()
    calls: tuple[str, ...] = ()  # `OP(...)`, in place of the listed calls of that op
    seed: int = 0
    every_fault: bool = False  # whether to go on after a first one
    keep_proofs: bool = False
    jobs: int | None = 1  # for one rule


@dataclass
class Record:
    failures: list[Failure] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # each stands in the way of a proof
    sampled: dict[str, list[Any]] = field(default_factory=dict)  # what a proof covers only in part
    warnings: dict[str, str] = field(default_factory=dict)  # each with the first question that drew it
    # Of the paths of a rule that runs on symbols.
    runs: int = 0
    proofs: ProofCount = field(default_factory=ProofCount)
    followed: bool = False  # no test of a size was seen to escape the symbols
    # Of the questions without symbols.
    calls: list[LegalCall] = field(default_factory=list)
    sampled_calls: list[LegalCall] = field(default_factory=list)  # with too many layouts to ask them all
    asked: Counter[int] = field(default_factory=Counter)  # by the number of mesh axes
    beyond: Counter[str] = field(default_factory=Counter)  # those past the bounds, by what they exceed
    meshes: dict[tuple[object, ...], None] = field(default_factory=dict)
    declined: Counter[str] = field(default_factory=Counter)
    judgements: dict[Answer, Judgement] = field(default_factory=dict)
    first_replies: list[tuple[Claim, Answer]] = field(default_factory=list)  # on the plain call


class Examination:
    """Raises `InputError` or `Unsupported` if the op's parameters are not known."""

    def __init__(self, adapter: Adapter, subject: Subject, options: Options) -> None:
        self.adapter, self.subject, self.options = adapter, subject, options
        self.search = CallSearch(adapter.callee(subject), random.Random(subject.id))
        self.asker = Asker(adapter, subject)
        self.judge = Judge(adapter, subject, options.keep_proofs)
        self.record = Record()
        self.stage = 0

    def close(self) -> None:
        self.asker.close()

    @functools.cached_property
    def written(self) -> tuple[Claim, ...]:
        """The calls that the user says matter. Raises `InputError`."""
        parameters, rule = self.search.parameters, self.adapter.rule(self.subject)
        named = [line for line in self.options.calls if is_call_of(line, self.subject.op)]
        lines = named or (rule.calls if rule else ()) or self.adapter.written_calls(self.subject)
        return tuple(read_call(line, self.subject.op, parameters) for line in lines)

    @functools.cached_property
    def listing(self) -> Listing:
        return self.adapter.listing(self.subject, self.options.bounds, self.written)

    @property
    def is_done(self) -> bool:
        return bool(self.record.failures) and not self.options.every_fault

    def put(
        self,
        call: LegalCall,
        questions: Iterable[Claim | None],
        goal: Goal = "prove",
        pattern: CallPattern | None = None,
    ) -> list[tuple[Claim, Answer]]:
        """Asks, decides and records. Gives back the questions that were answered."""
        record, answered = self.record, []
        progress("asking the rule")
        chosen = []
        for question in filter(None, questions):
            if self.options.bounds.exhaustive or self.adapter.is_affordable(self.subject, question):
                chosen.append(question)
            elif len(question.mesh) == 1 and call not in record.sampled_calls:
                record.sampled_calls.append(call)
        for question, reply in self.asker.ask(chosen):
            record.asked[len(question.mesh)] += 1
            record.meshes[question.mesh] = None
            if isinstance(reply, Refusal):
                if reply.leaves_open:
                    record.doubts.append(reply.message)
                elif reply.reason is None:
                    record.declined[reply.message] += 1
            for answer in () if isinstance(reply, Refusal) else reply:
                answered.append((question, answer))
                record.judgements[answer] = self.judge(answer, call.outputs, goal, pattern)
                if warning := self.adapter.warning(question, answer):
                    record.warnings.setdefault(warning, f"given {given_text(question)} on {call.text}")
            record.failures += self._failures(call, question, reply, goal)
        return answered

    def failures_on(self, call: LegalCall, question: Claim) -> list[Failure]:
        """Asks one more question, off the record."""
        ((_, reply),) = self.asker.ask([question])
        return list(self._failures(call, question, reply, "try"))

    def confirmed_failure(self, question: Claim) -> Failure | None:
        """The failure that a path through the rule has foretold. Nothing else refutes a rule."""
        if (call := self.search.call_of(question)) is None:
            return None
        ((_, reply),) = self.asker.ask([question])
        goals: tuple[Goal, ...] = ("try", "refute")
        return next((found for goal in goals for found in self._failures(call, question, reply, goal)), None)

    def _failures(self, call: LegalCall, question: Claim, reply: Reply, goal: Goal) -> Iterator[Failure]:
        if isinstance(reply, Refusal):
            if reply.reason and self._is_defined(call):
                refuted = Judgement("refuted", reply.message, reply.reason)
                yield Failure(call, question, None, refuted, reply.place, self.stage)
            return
        for answer in reply:
            judgement = self.judge(answer, call.outputs, goal)
            if judgement.status == "refuted" and (judgement.counterexample or self._is_defined(call)):
                yield Failure(call, self._asked_for(question, answer), answer, judgement, stage=self.stage)

    def _asked_for(self, question: Claim, answer: Answer) -> Claim:
        """A table is not asked to choose, so a test of it starts from the layouts that the answer takes."""
        rule = self.adapter.rule(self.subject)
        if rule is None or rule.accepted is None or rule.reverse or self._has_other_answers(question, answer):
            return question
        return replace(answer.claim, outputs=())

    def _has_other_answers(self, question: Claim, answer: Answer) -> bool:
        """Whether the table depends on the layouts given, so that it would not offer the answer again."""
        ((_, reply),) = self.asker.ask([replace(answer.claim, outputs=())])
        return isinstance(reply, Refusal) or answer not in reply

    def _is_defined(self, call: LegalCall) -> bool:
        """A rule need not answer a call on which the unsharded op is defined for no input."""
        if self.adapter.rule(self.subject) is None:
            return True
        whole = replicated(1)
        claim = replace(call.claim, mesh=(2,))
        unsharded = claim.with_layouts(
            [whole] * len(claim.inputs), [whole if y else None for y in call.outputs]
        )
        return cache.decide(unsharded, conditions=False).verdict == "proved"
