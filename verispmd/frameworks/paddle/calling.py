"""Calls a rule by the route that suits it, and reads its reply as a claim."""

from __future__ import annotations

import contextlib
import functools
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from verispmd.core.claim import Claim, Outputs, known_sizes, leaves
from verispmd.core.errors import Unsupported
from verispmd.core.layout import Layout
from verispmd.frameworks.paddle import autograd, splits
from verispmd.frameworks.paddle.attributes import Reply, layout_of
from verispmd.frameworks.paddle.guard import Guard, Stray
from verispmd.frameworks.paddle.library import Library
from verispmd.frameworks.paddle.registry import call_registered
from verispmd.frameworks.paddle.rules import Rule, parameters_of
from verispmd.frameworks.paddle.shim import Shim, can_call
from verispmd.verify.adapter import Declined
from verispmd.verify.asking import Corrupts


class PaddleError(Exception):
    """Carries the sentence that matters out of Paddle's long error text.

    Baselines hold its name, and the names of the file and the function that raise it.
    """


class Caller:
    def __init__(self, library: Library, eager: Iterable[Rule]) -> None:
        self._library = library
        self._eager_functions = [rule.function for rule in eager if rule.function]
        self._guard: Guard | None = None
        with contextlib.suppress(Unsupported):
            self._guard = Guard(library)
        self.is_guarded = self._guard is not None

    @functools.cached_property
    def _shim(self) -> Shim | str:
        """Or why there is none."""
        try:
            return Shim(self._library, self._eager_functions)
        except Unsupported as error:
            return str(error)

    def prepare(self, rule: Rule) -> str | None:
        """Builds the shim if the rule needs it, so that no child has to. Gives what stands in the way."""
        assert rule.function is not None
        if self._guard and rule.library:
            self._guard.watch(rule.library[rule.function.symbol])
        if rule.registered_as is not None and not rule.library:
            if rule.eager and any(parameter.optional for parameter in parameters_of(rule.op)):
                _ = self._shim
            return None
        if not can_call(rule.function):
            return "the shim cannot pass one of the function's arguments"
        return self._shim if isinstance(self._shim, str) else None

    def answer(self, rule: Rule, question: Claim) -> Claim:
        """A stray write that needs no sharding is reported once, so that it hides no wrong answers."""
        answer, stray = self._answer(rule, question)
        if stray is not None:
            whole = splits.replicated(question)
            if question == whole or self._answer(rule, whole)[1] is None:
                raise Corrupts(stray.message)
        return answer

    def _answer(self, rule: Rule, question: Claim) -> tuple[Claim, Stray | None]:
        assert rule.function is not None
        outputs = autograd.outputs_of(question.without_layouts())
        inputs, given_outputs, attributes = rule.arguments(question, outputs if rule.takes_outputs else ())
        mesh = known_sizes(question.mesh)
        call: Callable[..., Reply]
        # The bindings pass an absent tensor as one of rank 0, which eager mode does not.
        if rule.registered_as is not None and not rule.library and not (rule.eager and None in inputs):
            call = functools.partial(call_registered, rule.registered_as, rule.method)
        elif isinstance(self._shim, str):
            raise Declined(self._shim)
        else:
            call = functools.partial(self._shim.call, library=rule.library)
        attempt = functools.partial(_reply, call, rule.function, mesh, [*inputs, *given_outputs], attributes)
        reply, stray = self._guard.call(attempt) if self._guard else (attempt(), None)
        if stray is not None and (isinstance(reply, str) or not stray.is_silent):
            raise Corrupts(stray.message)
        if isinstance(reply, str):
            raise PaddleError(reply)
        placed = _present(list(leaves(inputs)), reply.inputs, "inputs")
        return question.with_layouts(placed, _aligned(outputs, reply.outputs)), stray


def _reply(call: Callable[..., Reply], *args: Any) -> Reply | str:
    """Or what the rule threw."""
    try:
        return call(*args)
    except Declined:
        raise
    except Exception as error:
        return _gist(str(error))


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
