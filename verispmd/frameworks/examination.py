"""Asks one rule its questions, and keeps what became of each answer."""

from __future__ import annotations

import itertools
import random
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from verispmd.core.claim import Claim
from verispmd.frameworks.adapter import Answer, Framework, Subject
from verispmd.frameworks.asking import Asker, Refusal
from verispmd.frameworks.calls import CallSearch, LegalCall
from verispmd.frameworks.causes import Failure
from verispmd.frameworks.judging import Judge, Judgement
from verispmd.frameworks.questions import MESH, TWO_AXIS_MESH, Questions, Row, given_text
from verispmd.run.pool import progress

_CALL_EFFORT = 8  # finding a call takes about as long as this many questions
_QUESTIONS_PER_TWO_AXIS = 60  # of the budget, for each question in the two-axis sample
_QUESTIONS_PER_FOLLOWED_CALL = 130  # of the budget, for each call whose answers are followed up


class Scope(NamedTuple):
    exhaustive: bool = False
    seed: int = 0


@dataclass
class Record:
    calls: list[LegalCall] = field(default_factory=list)
    sampled_calls: list[LegalCall] = field(default_factory=list)  # with too many layouts to ask them all
    asked: Counter[int] = field(default_factory=Counter)  # questions, by the number of mesh axes
    meshes: dict[tuple[object, ...], None] = field(default_factory=dict)
    declined: Counter[str] = field(default_factory=Counter)
    judgements: dict[Answer, Judgement] = field(default_factory=dict)
    warnings: dict[str, str] = field(default_factory=dict)  # each with the first question that drew it
    failures: list[Failure] = field(default_factory=list)
    first_replies: list[tuple[Claim, Answer]] = field(default_factory=list)  # on the plain call


class Examination:
    def __init__(self, framework: Framework, subject: Subject, scope: Scope, asker: Asker) -> None:
        self.framework, self.subject, self._scope, self._asker = framework, subject, scope, asker
        self._rng = random.Random(f"{scope.seed} {subject.id}")
        self.search = CallSearch(framework, subject, random.Random(subject.id))
        self.judge = Judge(framework, subject)
        self.record = Record()
        self._promising: dict[Row, None] = {}  # rows that the rule has chosen, on any call
        self._has_partials = False

    def run(self) -> Record:
        record = self.record
        for call in self.search:
            record.calls.append(call)
            self._ask_one_axis(call)
            # Faults with partial layouts depend on scalars and dtypes, so such rules get more calls.
            budget = self.subject.budget * (2 if self._has_partials else 1)
            # The first call's questions come on top of the budget, which they alone might use up.
            asked = record.asked[1] - len(record.first_replies)
            if asked + _CALL_EFFORT * len(record.calls) + self.judge.effort >= budget:
                break
        if self._scope.exhaustive:
            self._ask_everything()
        elif record.calls:
            self._ask_two_axes()
        return record

    def _questions(self, call: LegalCall) -> Questions:
        return Questions(self.framework, call.claim, call.outputs if self.subject.reverse else ())

    def _ask_one_axis(self, call: LegalCall) -> None:
        questions = self._questions(call)
        is_first = len(self.record.calls) == 1
        limit = max(self.framework.layout_limit, self.subject.budget * is_first)
        is_sampled = questions.count > limit
        rows = questions.covering_rows(self._rng, self._promising) if is_sampled else [*questions.every_row()]
        replies = self._put(call, (questions.question(MESH, row) for row in rows))
        answers = list(dict.fromkeys(answer for _, answer in replies))
        chosen = list(filter(None, (questions.row_of(answer.claim) for answer in answers)))
        self._promising.update(dict.fromkeys(chosen))
        self._has_partials |= any(x and x.partial for answer in answers for x in answer.claim.outputs)
        if is_first:
            self.record.first_replies = replies
        if is_sampled:  # a fault is easiest to see where the rule moves nothing
            self.record.sampled_calls.append(call)
            self._put(call, (questions.question(MESH, row) for row in chosen if row not in rows))
        for mesh in questions.other_meshes() if answers else ():
            self._put(call, (questions.question(mesh, row) for row in questions.sharded_rows(chosen)))
        if len(self.record.calls) <= self.subject.budget // _QUESTIONS_PER_FOLLOWED_CALL:
            further = (self.framework.follow_ups(self.subject, answer) for answer in answers)
            self._put(call, dict.fromkeys(itertools.chain.from_iterable(further)))

    def _ask_two_axes(self) -> None:
        wanted = max(self.subject.budget // _QUESTIONS_PER_TWO_AXIS, 1)
        for call, question in itertools.islice(self._two_axis_sample(4 * wanted), wanted):
            self._put(call, [question])

    def _ask_everything(self) -> None:
        for call in self.record.calls:
            questions = self._questions(call)
            if call in self.record.sampled_calls:
                self._put(call, (questions.question(MESH, row) for row in questions.every_row()))
            for first in questions.every_row():
                pairs = ((first, second) for second in questions.every_row())
                self._put(call, (questions.question(TWO_AXIS_MESH, *rows) for rows in pairs))
        self.record.sampled_calls.clear()

    def _two_axis_sample(self, draws: int) -> Iterator[tuple[LegalCall, Claim]]:
        """Every other question is about the plain call."""
        calls, seen = self.record.calls, set()
        for number in range(draws):
            call = self._rng.choice(calls) if number % 2 else calls[0]
            questions = self._questions(call)
            rows = questions.draw_two_rows(self._rng, list(self._promising))
            if (question := questions.question(TWO_AXIS_MESH, *rows)) is not None and question not in seen:
                seen.add(question)
                yield call, question

    def _put(self, call: LegalCall, questions: Iterable[Claim | None]) -> list[tuple[Claim, Answer]]:
        """Asks, decides and records. Gives back the questions that were answered."""
        record, answered = self.record, []
        progress("asking the rule")
        for question, reply in self._asker.ask([question for question in questions if question is not None]):
            record.asked[len(question.mesh)] += 1
            record.meshes[question.mesh] = None
            if isinstance(reply, Answer):
                answered.append((question, reply))
                record.judgements[reply] = self.judge(reply, call.outputs)
                if warning := self.framework.warning(question, reply):
                    record.warnings.setdefault(warning, f"given {given_text(question)} on {call.text}")
            elif reply.reason is None:
                record.declined[reply.message] += 1
            if failure := self._failure(call, question, reply):
                record.failures.append(failure)
        return answered

    def failure_on(self, call: LegalCall, question: Claim) -> Failure | None:
        """Asks one more question, off the record."""
        ((_, reply),) = self._asker.ask([question])
        return self._failure(call, question, reply)

    def _failure(self, call: LegalCall, question: Claim, reply: Answer | Refusal) -> Failure | None:
        if isinstance(reply, Answer):
            judgement = self.judge(reply, call.outputs)
            return Failure(call, question, reply, judgement) if judgement.status == "refuted" else None
        if reply.reason is None:
            return None
        return Failure(call, question, None, Judgement("refuted", reply.message, reply.reason), reply.place)
