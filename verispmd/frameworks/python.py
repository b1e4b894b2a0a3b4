"""Rules that are written in Python against verispmd's own API. They can run on symbols."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Sequence

from verispmd.calls.arguments import Hints, hints_from
from verispmd.calls.bounds import Bounds, highest_rank
from verispmd.calls.listing import Listing
from verispmd.core import terms as t
from verispmd.core.claim import Claim, Outputs
from verispmd.core.errors import InputError, Unsupported
from verispmd.core.placement import PARTIAL_OPS
from verispmd.rules.answers import claims_made, signature_for
from verispmd.rules.rule import Rule
from verispmd.semantics.call import bind_claim, output_tensors
from verispmd.semantics.lookup import find_op
from verispmd.semantics.op import Op
from verispmd.semantics.parameters import is_default
from verispmd.symbolic.own_code import sizes_in
from verispmd.verify.adapter import Adapter, Answer, Subject
from verispmd.verify.asking import silenced

_BUDGET = 8000
_BUILT_IN_BUDGET = 120  # they are many, and the resolver's theorem holds at every rank


class PythonRules(Adapter):
    name, version = "python", ""
    has_kernels = False  # proving needs no framework
    co_shard = False
    layout_limit = 100
    partial_ops: Sequence[str] = PARTIAL_OPS

    def __init__(self, *, built_in: bool = False) -> None:
        self.may_crash, self.build = not built_in, "built in" if built_in else None
        self._rules: dict[Subject, tuple[Rule, str | None]] = {}

    def add(self, rule: Rule, source: str | None = None) -> Subject:
        """`source` is the file that makes the rule, whose function may be written in another."""
        budget = _BUDGET if self.may_crash else _BUILT_IN_BUDGET
        op, name = rule.op, f"{rule.op} by {rule.name}"
        with contextlib.suppress(InputError, Unsupported):  # its verdict says so
            op = find_op(rule.op).name
        taken = sum(other.name == rule.name and other.op == rule.op for other, _ in self._rules.values())
        subject = Subject(
            name + f" #{taken + 1}" * bool(taken),
            op,
            rule.name,
            rule.reverse,
            not_reached=self.obstacle(rule),
            budget=budget,
            location=rule.location,
            split=rule.split,
            co_shard=rule.co_shard,
        )
        self._rules[subject] = rule, source
        return subject

    def obstacle(self, rule: Rule) -> str | None:
        """Why a rule cannot be asked at all."""
        return None

    def subjects(self, name: str | None = None) -> list[Subject]:
        return [subject for subject in self._rules if name in (None, subject.op)]

    def rule(self, subject: Subject) -> Rule:
        return self._rules[subject][0]

    def sources_of(self, subject: Subject) -> tuple[str, ...]:
        source = self._rules[subject][1]
        return (source,) if source else super().sources_of(subject)

    def turns(self, subject: Subject) -> Sequence[int]:
        rule = self.rule(subject)
        return sizes_in(rule.accepted or rule.function)

    def ask(self, subject: Subject, question: Claim) -> list[Answer]:
        return self.answers(subject, question, None)

    def answers(self, subject: Subject, question: Claim, outputs: Outputs | None) -> list[Answer]:
        rule = self.rule(subject)
        with silenced():
            claims = claims_made(rule, question, outputs or output_tensors(question))
        return [Answer(claim) for claim in claims if not (rule.requires and t.FALSE in rule.requires(claim))]

    def listing(self, subject: Subject, bounds: Bounds, written: Sequence[Claim]) -> Listing:
        rule, op = self.rule(subject), find_op(subject.op)
        hints = Hints() if rule.answers else hints_from(rule.accepted or rule.function, op)
        lacking = tuple(signature_for(rule, op).lacking)
        return _listing(op, bounds, highest_rank(bounds), lacking, hints, tuple(written))

    def outputs(self, subject: Subject, call: Claim) -> Outputs | None:
        """An argument that the rule has no parameter for keeps its default."""
        if (outputs := super().outputs(subject, call)) is None:
            return None
        bound = bind_claim(call)
        lacking = signature_for(self.rule(subject), bound.op).lacking
        given = (p for p in bound.op.parameters if p.name in lacking and p.name in bound.arguments)
        return outputs if all(is_default(p, bound.arguments[p.name]) for p in given) else None


@functools.lru_cache(maxsize=2)  # an op's forward and reverse rule share one
def _listing(
    op: Op,
    bounds: Bounds,
    _highest_rank: int,
    lacking: tuple[str, ...],
    hints: Hints,
    written: tuple[Claim, ...],
) -> Listing:
    return Listing(op, bounds, lacking, hints=hints, written=written)
