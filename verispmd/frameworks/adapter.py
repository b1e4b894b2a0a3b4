"""What the audit engine needs of a framework.

A framework is a folder beside this file, whose `load(rules)` returns a `Framework`. Calls, questions and
answers are all `Claim`s without symbols. A call has no layouts yet. A question has a mesh, the layouts that
the inputs arrive in and, for a reverse rule, those of the outputs. An answer has the layouts that the rule
chose.
"""

from __future__ import annotations

import importlib.util
import pkgutil
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from verispmd import frameworks
from verispmd.core.claim import Claim, TensorArg
from verispmd.core.errors import InputError, Rejected, Unsupported, suggestion
from verispmd.core.layout import Layout
from verispmd.core.placement import Placement
from verispmd.core.result import Counterexample, Location
from verispmd.semantics.call import bind_claim
from verispmd.semantics.concrete import concrete_shape
from verispmd.semantics.parameters import Parameter
from verispmd.semantics.registry import find_op

UNPLACED = Layout(placements=())
Outputs = tuple[TensorArg | None, ...]


@dataclass(frozen=True)
class Subject:
    """One function that the framework ships as a rule. An op may have several."""

    id: str  # unique within the framework
    op: str  # as in a claim; a gradient rule is a rule of the gradient op
    function: str  # what the verdict is about, in the framework's words
    reverse: bool = False
    not_reached: str | None = None  # why it cannot be asked at all
    caveat: str | None = None  # a sentence for each of its findings, such as that eager mode never calls it
    budget: int = 1000  # about how many one-axis questions it is worth
    location: Location | None = None  # of a user's rule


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


class Framework(ABC):
    name: str
    version: str
    build: str | None  # changes whenever any rule might; with None, results are never stored
    may_crash = False  # whether a rule can kill the process, so that it must be asked in a child
    co_shard = True  # whether two mesh axes may shard one dim of an input
    layout_limit = 1000  # a call with more one-axis layouts than this gets a covering sample of them
    partial_ops: Sequence[str] = ("sum", "avg", "max", "min", "prod")

    @abstractmethod
    def subjects(self, name: str | None = None) -> list[Subject]:
        """Every rule, or those of the op that a user calls by this name."""

    @abstractmethod
    def ask(self, subject: Subject, question: Claim) -> Answer:
        """Calls the rule. Any exception but `Declined` is a finding."""

    @abstractmethod
    def reproduction(self, subject: Subject, question: Claim, found: Counterexample | None) -> str | None:
        """A standalone test file on the public distributed API, if that reaches the rule.

        There is no counterexample if the rule raised, crashed or gave an ill-formed layout.
        """

    def model(self, subject: Subject, answer: Answer) -> Model:
        """Raises `Unsupported`, with the reason, if no claim says what the framework does."""
        if answer.rewritten is None:
            return Model(answer.claim)
        return Model(answer.rewritten, lambda counterexample: replace(counterexample, claim=answer.claim))

    def warning(self, question: Claim, answer: Answer) -> str | None:
        """A doubt about an answer that breaks no claim."""
        return None

    def kernel(self, claim: Claim) -> Callable[..., Any] | None:
        """The real kernel of a model's op, if it is not the one that gpu-check would choose."""
        return None

    def parameters(self, subject: Subject) -> Sequence[Parameter]:
        """Raises `Unsupported` or `InputError` if they are not known."""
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
            return traced_outputs(call)
        except (InputError, Rejected, Unsupported):
            return None

    def layout(self, placements: Sequence[Placement], rank: int) -> Layout:
        """A layout in the framework's own spelling."""
        return Layout(placements=placements)

    def follow_ups(self, subject: Subject, answer: Answer) -> Iterable[Claim]:
        """Further questions that an answer suggests, in placements that only this framework has."""
        return ()


def traced_outputs(call: Claim) -> Outputs:
    """What the op's definition returns. Raises `InputError`, `Rejected` or `Unsupported`."""
    outputs = bind_claim(call).trace().outputs
    return tuple(x if x is None else TensorArg(concrete_shape(x), UNPLACED, x.dtype) for x in outputs)


def framework_names() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(frameworks.__path__) if module.ispkg]


def load_framework(name: str, rules: Sequence[str] = ()) -> Framework:
    """Raises `InputError` if the framework is unknown, not installed, or of an unsupported version.

    `rules` are files or modules of the user's that register rules with the framework.
    """
    names = framework_names()
    if name not in names:
        hint = suggestion(name, names) or f"; use one of {', '.join(names)}"
        raise InputError(f"there is no framework {name[:40]!r}{hint}")
    if importlib.util.find_spec("torch") is None:
        raise InputError("an audit confirms its findings through PyTorch: install verispmd[torch]")
    framework: Framework = importlib.import_module(f"{frameworks.__name__}.{name}").load(rules)
    return framework
