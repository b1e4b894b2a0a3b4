"""What the engine needs to know about a kind of rule: how to ask it, and how to read the answer.

Calls, questions and answers are all `Claim`s without symbols. A call has no layouts yet. A question has a
mesh, the layouts that the inputs arrive in and, for a reverse rule, those of the outputs. An answer has the
layouts that the rule chose.
"""

from __future__ import annotations

import functools
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from verispmd.calls.bounds import Bounds
from verispmd.calls.drawing import Callee
from verispmd.calls.listing import Listing
from verispmd.core.claim import Claim, Outputs, Split
from verispmd.core.errors import InputError, Rejected, Unsupported
from verispmd.core.layout import Layout
from verispmd.core.placement import Placement
from verispmd.core.result import Counterexample, Location, Reproduction, Result
from verispmd.rules.rule import Rule
from verispmd.semantics.call import output_tensors
from verispmd.semantics.lookup import find_op
from verispmd.semantics.parameters import Parameter
from verispmd.semantics.registry import definition_of


@dataclass(frozen=True)
class Subject:
    """One function that serves as a rule. An op may have several."""

    id: str  # unique within its adapter
    op: str  # as in a claim; a gradient rule is a rule of the gradient op
    function: str  # what the verdict is about, in the framework's words
    reverse: bool = False
    not_reached: str | None = None  # why it cannot be asked at all
    caveat: str | None = None  # a sentence for each of its findings, such as that eager mode never calls it
    budget: int = 1000  # about how many one-axis questions it is worth
    location: Location | None = None  # of a user's rule
    split: Split = "any"
    co_shard: bool = False  # whether it asks for several mesh axes on one dim


class Answer(NamedTuple):
    claim: Claim
    mechanism: str = ""  # how the framework runs it, if not as the same kernel on each shard
    rewritten: Claim | None = None  # the call that the devices make, if the framework substitutes another


class Model(NamedTuple):
    """The claim that is decided in place of an answer, and the way back from its counterexample."""

    claim: Claim
    restore: Callable[[Counterexample], Counterexample] = lambda counterexample: counterexample
    beyond_solver: str | None = None  # why it is only to be attacked on the real kernel


class Declined(Exception):
    """The rule refuses by design, or the question cannot be put to it. That is counted, and is no finding."""


class Adapter(ABC):
    name: str
    version: str
    build: str | None = None  # changes whenever any rule might; with None, results are never stored
    may_crash = False  # whether a rule can kill the process, so that it must be asked in a child
    has_kernels = True  # whether a counterexample counts only if the real kernel bears it out
    co_shard = True  # whether two mesh axes may shard one dim of an input, unasked
    layout_limit = 1000  # a call with more one-axis layouts than this gets a covering sample of them
    partial_ops: Sequence[str] = ("sum", "avg", "max", "min", "prod")
    effort = 0.0  # in questions: what its answers have cost so far, beyond one each

    @abstractmethod
    def subjects(self, name: str | None = None) -> list[Subject]:
        """Every rule, or those of the op that a user calls by this name."""

    @abstractmethod
    def ask(self, subject: Subject, question: Claim) -> list[Answer]:
        """Calls the rule. A table of strategies gives every answer that it offers, and other rules one.

        `Unsupported` leaves the rule undecided. Any other exception but `Declined` is a finding.
        """

    def is_affordable(self, subject: Subject, question: Claim) -> bool:
        """Otherwise it is left out of a sample, for it would take as long as all the rest."""
        return True

    def own_results(self, subject: Subject) -> list[Result] | None:
        """For code that runs its own collectives, and so is asked no questions."""
        return None

    def users_subjects(self) -> list[Subject]:
        """The rules that users' code has put among the shipped ones."""
        return []

    def rule(self, subject: Subject) -> Rule | None:
        """The rule as Python that can run on symbols. Without that, its sizes can only be sampled."""
        return None

    def turns(self, subject: Subject) -> Sequence[int]:
        """The numbers in the rule's source, which are the sizes at which it is likeliest to turn."""
        return ()

    def sources_of(self, subject: Subject) -> tuple[str, ...]:
        """The file that must be loaded to get a user's rule, and then any that it needs beside it."""
        return (subject.location.file,) if subject.location else ()

    def why_no_call(self, subject: Subject) -> str | None:
        """If more can be said than that none was found."""
        return None

    def reproduction(
        self, subject: Subject, question: Claim, found: Counterexample | None
    ) -> Reproduction | None:
        """A standalone test on the framework's public distributed API, if that reaches the rule.

        There is no counterexample if the rule raised, crashed or gave an ill-formed layout.
        """
        return None

    def model(self, subject: Subject, answer: Answer) -> Model:
        """Raises `Unsupported`, with the reason, if no claim says what the framework does."""
        if answer.rewritten is None:
            return Model(answer.claim)
        return Model(answer.rewritten, lambda counterexample: replace(counterexample, claim=answer.claim))

    def warning(self, question: Claim, answer: Answer) -> str | None:
        """A doubt about an answer that breaks no claim."""
        return None

    def remarks(self, subject: Subject) -> list[str]:
        """Such doubts about the rule as a whole."""
        return []

    def kernel(self, claim: Claim) -> Callable[..., Any] | None:
        """The real kernel of a model's op, if it is not the one that gpu-check would choose."""
        return None

    def listing(self, subject: Subject, bounds: Bounds, written: Sequence[Claim]) -> Listing:
        """The op's calls with symbols, or the user's own. A rule that is only sampled needs only some.

        Raises `InputError` or `Unsupported`."""
        return Listing(find_op(subject.op), bounds, written=written, budget=subject.budget // 2)

    def written_calls(self, subject: Subject) -> Sequence[str]:
        """Those that the op's own author gave."""
        op = definition_of(subject.op)
        return op.calls if op else ()

    def callee(self, subject: Subject) -> Callee:
        """Raises `Unsupported` or `InputError` if the op's parameters are not known."""
        return Callee(
            subject.op,
            self.parameters(subject),
            self.samples(subject),
            functools.partial(self.outputs, subject),
            functools.partial(self.examples, subject),
            functools.partial(self.costly_examples, subject),
        )

    def parameters(self, subject: Subject) -> Sequence[Parameter]:
        return find_op(subject.op).parameters

    def samples(self, subject: Subject) -> Mapping[str, Sequence[Any]]:
        """Values for the arguments that their types say too little about."""
        return find_op(subject.op).samples

    def examples(self, subject: Subject) -> Iterable[Claim]:
        """Legal calls to start from. Without any, a first call is guessed from the signature."""
        return ()

    def costly_examples(self, subject: Subject) -> Iterable[Claim]:
        """Legal calls that are slow to come by, and are asked for only if guessing fails."""
        return ()

    def outputs(self, subject: Subject, call: Claim) -> Outputs | None:
        """The shapes and dtypes that a call returns, or None if it is not legal."""
        try:
            return output_tensors(call)
        except (InputError, Rejected, Unsupported):
            return None

    def layout(self, placements: Sequence[Placement], rank: int) -> Layout:
        """A layout in the framework's own spelling."""
        return Layout(placements=placements)

    def follow_ups(self, subject: Subject, answer: Answer) -> Iterable[Claim]:
        """Further questions that an answer suggests, in placements that only this framework has."""
        return ()
