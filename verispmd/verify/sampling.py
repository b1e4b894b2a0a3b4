"""Chooses the questions without symbols: for a rule that cannot run on symbols, and past the bounds."""

from __future__ import annotations

import itertools
import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from verispmd.calls import instances
from verispmd.calls.bounds import MESH_AXES_BEYOND, RANKS_BEYOND, highest_rank
from verispmd.calls.coverage import Coverage, is_within
from verispmd.calls.drawing import LegalCall
from verispmd.calls.patterns import CallPattern, trace_program
from verispmd.calls.variations import oddities
from verispmd.core import terms as t
from verispmd.core.claim import Claim, known_sizes
from verispmd.core.errors import Unsupported
from verispmd.semantics.op import Arguments
from verispmd.semantics.registry import is_users_own
from verispmd.symbolic.paths import Unfollowable
from verispmd.verify.adapter import Answer
from verispmd.verify.asking import Refusal
from verispmd.verify.examination import Examination
from verispmd.verify.judge import Goal
from verispmd.verify.questions import MESH, TWO_AXIS_MESH, Questions, Row

_DEVICES = t.size_symbol("mesh.0")
_CALL_EFFORT = 8  # finding a call takes about as long as this many questions
_QUESTIONS_PER_TWO_AXIS = 60  # of the budget, for each question in the two-axis sample
_QUESTIONS_PER_FOLLOWED_CALL = 130  # of the budget, for each call whose answers are followed up
_QUESTIONS_PER_PARENT = 100  # of the budget, for each call that those beyond the bounds are grown from
_QUESTIONS_PER_DRAW, _QUESTIONS_PER_ODD_PARENT = 100, 2000  # of the budget, for the check of the listing
_ROWS_COMPARED = 12
_HUGE = 1e30  # it stands for infinity unless the rule can tell them apart
_VISITS = 12  # of one listed call, each at other sizes
_MIXES_PER_VISIT = 6  # of rows, on several mesh axes
_ROWS_PER_VISIT = 40
_QUESTIONS_TO_A_TABLE = 2


class Sampler:
    """Budgets are counted in questions and proofs, and not in seconds, so no verdict depends on load."""

    def __init__(self, examination: Examination) -> None:
        self._examination, self._record = examination, examination.record
        self._adapter, self._subject = examination.adapter, examination.subject
        self._bounds = examination.options.bounds
        self._rng = random.Random(f"{examination.options.seed} {self._subject.id}")
        self._promising: dict[Row, None] = {}  # rows that the rule has chosen, on any call
        self._has_partials, self._visited, self._effort_before = False, 0, self._adapter.effort
        rule = self._adapter.rule(self._subject)
        self._is_table = rule is not None and rule.accepted is not None and not rule.reverse

    def _questions(self, call: LegalCall) -> Questions:
        co_shard = self._adapter.co_shard or self._subject.co_shard or self._bounds.co_shard
        outputs = call.outputs if self._subject.reverse else ()
        return Questions(self._adapter, call.claim, outputs, co_shard, self._subject.split)

    @property
    def _spent(self) -> int:
        record = self._record
        visits = _CALL_EFFORT * (len(record.calls) + self._visited)
        of_answers = int(self._adapter.effort - self._effort_before)
        return record.asked.total() + visits + self._examination.judge.effort + of_answers

    def ask_drawn_calls(self, budget: int) -> None:
        """Calls that are found by trial, which needs no semantics. They include tensors without entries."""
        record, start = self._record, self._spent
        for call in self._examination.search:
            if call.rank > highest_rank(self._bounds):
                continue
            record.calls.append(call)
            self._ask_one_axis(call, budget)
            # Faults with partial layouts depend on scalars and dtypes, so such rules get more calls.
            # The first call's questions come on top of the budget, which they alone might use up.
            spent = self._spent - start - len(record.first_replies) - record.asked[2]
            if spent >= budget * (2 if self._has_partials else 1):
                break
        if self._bounds.exhaustive:
            self._ask_everything()
        elif record.calls and self._bounds.max_mesh_axes > 1:
            wanted = max(budget // _QUESTIONS_PER_TWO_AXIS, 1)
            for call, question in itertools.islice(self._two_axis_sample(4 * wanted), wanted):
                self._examination.put(call, [question])

    def _ask_one_axis(self, call: LegalCall, budget: int) -> None:
        put, questions = self._examination.put, self._questions(call)
        is_first = len(self._record.calls) == 1
        is_sampled = questions.count > max(self._adapter.layout_limit, budget * is_first)
        rows = questions.covering_rows(self._rng, self._promising) if is_sampled else [*questions.every_row()]
        replies = put(call, (questions.question(MESH, row) for row in rows))
        answers = list(dict.fromkeys(answer for _, answer in replies))
        chosen = self._noted(questions, answers)
        self._has_partials |= any(x and x.partial for answer in answers for x in answer.claim.outputs)
        if is_first:
            self._record.first_replies = replies
        if is_sampled:  # a fault is easiest to see where the rule moves nothing
            self._record.sampled_calls.append(call)
            put(call, (questions.question(MESH, row) for row in chosen if row not in rows))
        for mesh in questions.other_meshes() if answers else ():
            put(call, (questions.question(mesh, row) for row in questions.sharded_rows(chosen)))
        if len(self._record.calls) <= budget // _QUESTIONS_PER_FOLLOWED_CALL:
            further = (self._adapter.follow_ups(self._subject, answer) for answer in answers)
            put(call, dict.fromkeys(itertools.chain.from_iterable(further)))

    def _noted(self, questions: Questions, answers: Sequence[Answer]) -> list[Row]:
        chosen = list(filter(None, (questions.row_of(answer.claim) for answer in answers)))
        self._promising.update(dict.fromkeys(chosen))
        return chosen

    def _ask_everything(self) -> None:
        put = self._examination.put
        for call in self._record.calls:
            questions = self._questions(call)
            if call in self._record.sampled_calls:
                put(call, (questions.question(MESH, row) for row in questions.every_row()))
            for first in questions.every_row() if self._bounds.max_mesh_axes > 1 else ():
                pairs = ((first, second) for second in questions.every_row())
                put(call, (questions.question(TWO_AXIS_MESH, *rows) for rows in pairs))
        self._record.sampled_calls.clear()

    def _two_axis_sample(self, draws: int) -> Iterator[tuple[LegalCall, Claim]]:
        """Every other question is about the plain call."""
        calls, seen = self._record.calls, set()
        for number in range(draws):
            call = self._rng.choice(calls) if number % 2 else calls[0]
            questions = self._questions(call)
            rows = questions.draw_rows(2, self._rng, list(self._promising))
            if (question := questions.question(TWO_AXIS_MESH, *rows)) is not None and question not in seen:
                seen.add(question)
                yield call, question

    def ask_listed_calls(self, families: Sequence[Sequence[CallPattern]], budget: int, goal: Goal) -> None:
        """Instances of the listed calls. Each choice of ranks has its turn, so that none is crowded out."""
        limit, seen = self._spent + budget, {call.claim for call in self._record.calls}
        turns = self._adapter.turns(self._subject)
        for visit in filter(None, itertools.chain(*itertools.zip_longest(*map(self._visits, families)))):
            if self._spent >= limit or self._examination.is_done:
                return
            pattern, is_first = visit
            instance = (
                instances.plain(pattern.claim)
                if is_first
                else instances.drawn(pattern.claim, turns, self._rng)
            )
            if instance is None or (call := self._examination.search.call_of(instance)) is None:
                limit -= _CALL_EFFORT
                continue
            is_new = call.claim not in seen
            seen.add(call.claim)
            self._record.calls += [call] * is_new
            axes = range(2, self._bounds.max_mesh_axes + 1)
            if (
                not self._visit(
                    call, known_sizes(instance.mesh)[0], axes, goal, pattern if pattern.is_traced else None
                )
                and is_new
            ):
                self._record.sampled_calls.append(call)

    def ask_written_calls(self, budget: int) -> None:
        """Instances of the user's calls of an op that has no semantics for symbols."""
        calls = (replace(call, mesh=(_DEVICES,)) for call in self._examination.written)
        self.ask_listed_calls([[CallPattern(call, (), is_traced=False)] for call in calls], budget, "prove")

    def _visits(self, family: Sequence[CallPattern]) -> Iterator[tuple[CallPattern, bool]]:
        """The plainest call first. In a large family, some calls get other sizes before all have had one."""
        shuffled = [family[0], *self._rng.sample(list(family[1:]), len(family) - 1)]
        for number in range(_VISITS):
            for position, pattern in enumerate(shuffled):
                yield pattern, number == 0 and position % 2 == 0

    def _visit(
        self, call: LegalCall, devices: int, axes: Sequence[int], goal: Goal, pattern: CallPattern | None
    ) -> bool:
        """Asks about one call on one mesh axis and on several. Tells whether it had every one-axis layout."""
        put, questions = self._examination.put, self._questions(call)
        self._visited += 1
        is_whole = questions.count <= _ROWS_PER_VISIT
        rows = [*questions.every_row()] if is_whole else questions.covering_rows(self._rng, self._promising)
        if self._is_table:  # it offers all its rows at once, and seldom looks at the layouts given
            rows, is_whole = self._rng.sample(rows, min(len(rows), _QUESTIONS_TO_A_TABLE)), False
        replies = put(call, (questions.question((devices,), row) for row in rows), goal, pattern)
        chosen = self._noted(questions, [answer for _, answer in replies])
        mixed = _QUESTIONS_TO_A_TABLE if self._is_table else _MIXES_PER_VISIT
        for count in axes:
            mesh = tuple(self._rng.sample([devices, *[2] * (count - 1)], count))
            mixes = (questions.draw_rows(count, self._rng, chosen) for _ in range(mixed))
            put(call, dict.fromkeys(questions.question(mesh, *mix) for mix in mixes), goal, pattern)
        return is_whole

    def ask_unlisted_calls(self, budget: int) -> None:
        """Holds the listing to calls that are drawn apart from it. One that it lacks is asked, and named."""
        examination, listing = self._examination, self._examination.listing
        coverage = Coverage(listing.op, listing, listing.classes)
        search, asked = examination.search, Counter[str]()
        drawn = list(itertools.islice(search, budget // _QUESTIONS_PER_DRAW + 2))

        def is_covered(call: LegalCall) -> bool:
            shapes = [x.shape for x in (*call.claim.inputs, *call.outputs) if x is not None]
            return is_within(call.arguments, shapes, listing.max_rank, self._bounds.max_tensors)

        parents = sorted(drawn, key=is_covered, reverse=True)[: budget // _QUESTIONS_PER_ODD_PARENT + 1]
        odd = (search.legal(x) for parent in parents for x in oddities(search.parameters, parent.arguments))
        for call in filter(is_covered, itertools.chain(drawn, filter(None, odd))):
            twin = coverage.twin(call.arguments)
            if any(type(x) is float and math.isinf(x) for x in call.claim.values):
                names = self._told_apart(call, twin) if coverage.unlisted(twin) else []
            else:
                names = coverage.unlisted(twin) or self._told_apart(call, twin)
                names = names or (["dtypes"] if self._computes_otherwise(call, twin) else [])
            if names and asked[names[0]] <= budget // _QUESTIONS_PER_DRAW and not examination.is_done:
                asked[names[0]] += 1
                self._visit(call, 2, [], "try", None)
                if not self._record.sampled.keys() & set(names):
                    self._record.sampled[names[0]] = [f"some are not listed, such as {call.text}"]

    def _computes_otherwise(self, call: LegalCall, twin: Arguments) -> bool:
        """Whether a user's op does other things in the call's dtypes than in those that stand for them."""
        op = self._examination.listing.op
        if not is_users_own(op.name) or twin == call.arguments:
            return False
        if (other := self._examination.search.legal(twin)) is None:
            return False
        try:
            first, second = (trace_program(op, one.claim) for one in (call, other))
        except (Unsupported, Unfollowable):
            return True
        return (first.branches, first.formulas) != (second.branches, second.formulas)

    def _told_apart(self, call: LegalCall, twin: Arguments) -> list[str]:
        """Whether the rule answers a call otherwise than the listed one that stands for it."""
        hints, parameters = self._examination.listing.hints, self._examination.search.parameters
        if not hints.truths and any(x.dtype != "bool" for x in call.claim.inputs):
            numbers = {p.name for p in parameters if p.kind in ("scalar", "operand")}
            twin = {k: int(x) if k in numbers and type(x) is bool else x for k, x in twin.items()}
        parameters = () if hints.types else parameters
        floats = {
            p.name for p in parameters if p.kind == "scalar" and call.claim.inputs[0].dtype == "float32"
        }
        twin = {k: float(x) if k in floats and type(x) is int else x for k, x in twin.items()}
        twin = {k: math.copysign(_HUGE, x) if x in (math.inf, -math.inf) else x for k, x in twin.items()}
        other = None if repr(twin) == repr(call.arguments) else self._examination.search.legal(twin)
        if other is None or not self._adapter.may_crash:  # a built-in rule reads no dtype but its kind
            return []
        rows = self._questions(call).covering_rows(self._rng, ())[:_ROWS_COMPARED]

        def replies(one: LegalCall) -> list[object]:
            questions = filter(None, (self._questions(one).question(MESH, row) for row in rows))
            return [
                isinstance(reply, Refusal) or [answer.claim.equation for answer in reply]
                for _, reply in self._examination.asker.ask(list(questions))
            ]

        if replies(call) == replies(other):
            return []
        changed = [name for name in twin if repr(twin[name]) != repr(call.arguments[name])]
        return changed if call.claim.inputs == other.claim.inputs else ["dtypes"]

    def ask_beyond_the_bounds(self, patterns: Sequence[CallPattern], budget: int) -> None:
        """Higher ranks and a third mesh axis. The answers are tried, and not proved."""
        examination, record = self._examination, self._record
        parents = self._parents(patterns, budget // _QUESTIONS_PER_PARENT + 1)
        highest = max((call.rank for call in parents), default=0)
        roomy = [call for call in parents if call.rank >= min(highest, self._bounds.max_rank)]
        rounds = {
            f"{MESH_AXES_BEYOND} mesh axes": (
                (call, [MESH_AXES_BEYOND]) for call in itertools.cycle(parents)
            ),
            **{
                f"rank {rank}": zip(examination.search.at_rank(rank, roomy, self._rng), itertools.repeat([2]))
                for rank in RANKS_BEYOND
                if not examination.written
            },
        }
        for name, visits in rounds.items():
            limit = self._spent + budget // len(rounds)
            for call, axes in itertools.islice(visits, budget):
                if self._spent >= limit or examination.is_done:
                    break
                before = record.asked.copy()
                self._visit(call, 2, axes, "try", None)
                record.beyond[name] += sum(
                    n for count, n in (record.asked - before).items() if count > 2 or axes == [2]
                )
        if not examination.written:
            self._ask_every_order(roomy)

    def _ask_every_order(self, parents: Sequence[LegalCall]) -> None:
        """Each way to permute or swap four dims, since models transpose heads and channels at that rank."""
        search, rank = self._examination.search, RANKS_BEYOND[0]
        by_kind: dict[str, list[Any]] = {
            "axis": [*range(rank)],
            "permutation": [*itertools.permutations(range(rank))],
        }
        options = {p.name: by_kind[p.kind] for p in search.parameters if p.kind in by_kind}
        if not rank < math.prod(map(len, options.values())) <= math.factorial(rank):
            return
        for parent in itertools.islice(search.at_rank(rank, parents, self._rng), 1):
            for values in itertools.product(*options.values()):
                call = search.legal(parent.arguments | dict(zip(options, values, strict=True)))
                if call is not None and not self._examination.is_done:
                    before = self._record.asked.total()
                    self._visit(call, 2, [], "try", None)
                    self._record.beyond[f"rank {rank}"] += self._record.asked.total() - before

    def _parents(self, patterns: Sequence[CallPattern], count: int) -> list[LegalCall]:
        """Calls at small sizes with room on every dim, since sizes of 1 hide most faults."""

        def oddness(claim: Claim) -> tuple[int, int]:
            shapes = [x.shape for x in claim.inputs]
            return -max(map(len, shapes), default=0), sum(size in (0, 1) for size in itertools.chain(*shapes))

        claims = [pattern.claim for pattern in patterns] + [call.claim for call in self._record.calls]
        # A counterexample should run on the CPU, which has few kernels for 16 bits.
        claims = [claim for claim in claims if all(x.dtype != "float16" for x in claim.inputs)] or claims
        self._rng.shuffle(claims)
        # Floats take every partial op, so every other call is on floats.
        floats = sorted(claims, key=lambda c: (oddness(c), sum(x.dtype != "float32" for x in c.inputs)))
        mixed = itertools.chain(*zip(floats, sorted(claims, key=oddness), claims, strict=True))
        small = (
            instances.plain(claim, (2, 4, 2)) if claim.symbols else claim for claim in dict.fromkeys(mixed)
        )
        calls = (
            self._examination.search.call_of(claim) for claim in itertools.islice(filter(None, small), count)
        )
        return list(filter(None, calls))
