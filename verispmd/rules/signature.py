"""Fits an op's arguments to the parameters that a rule's function has."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from verispmd.core.claim import Claim
from verispmd.semantics.op import Op
from verispmd.semantics.parameters import NO_DEFAULT, Parameter, default_of, is_default

_POSITIONAL = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)
_COLLECTING = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)


def _bound_by_position(op: Op, places: Sequence[inspect.Parameter]) -> int:
    """How many of a function's first parameters are. The rest have the names that the op gives them.

    A function may call the op's first arguments anything, even what the op calls another of them.
    """
    names, own = [p.name for p in op.parameters], [p.name for p in places]
    required = {p.name for p in op.parameters if p.default is NO_DEFAULT}
    for count, place in enumerate(places):
        rest = set(own[count:])
        is_elsewhere = place.name in names[count + 1 :] and place.kind is not place.POSITIONAL_ONLY
        if is_elsewhere and rest <= set(names[count:]) and required & set(names[count:]) <= rest:
            return count
    return len(places)


class Signature:
    """A function may lack the op's optional parameters, or insist on them."""

    def __init__(self, op: Op, function: Callable[..., Any], takes_outputs: bool) -> None:
        self.op, self.takes_outputs = op, takes_outputs
        own = list(inspect.signature(function).parameters.values())
        if takes_outputs:
            own = [p for p in own if p.name != "outputs"]
        rest = {p.kind: p for p in own if p.kind in _COLLECTING}
        places = [p for p in own if p.kind in _POSITIONAL]
        names = {p.name for p in op.parameters if p.keyword_only}
        while places and places[-1].name in names:
            places.pop()
        places = places[: _bound_by_position(op, places)]
        named = {p.name: p for p in own if p not in places and p.kind not in _COLLECTING}
        # By the op's name for it: the function's parameter that receives an argument.
        self._receivers: dict[str, inspect.Parameter] = {}
        self._by_position: set[str] = set()
        for number, parameter in enumerate(op.parameters):
            place = places[number] if number < len(places) else None
            if not parameter.keyword_only:
                place = place or rest.get(inspect.Parameter.VAR_POSITIONAL)
            elif place and (parameter.name in named or place.default is not NO_DEFAULT):
                place = None
            if receiver := place or named.get(parameter.name) or rest.get(inspect.Parameter.VAR_KEYWORD):
                self._receivers[parameter.name] = receiver
            if place or not (receiver or parameter.keyword_only):
                self._by_position.add(parameter.name)
        self.lacking = [
            p.name for p in op.parameters if p.name not in self._receivers and p.default is not NO_DEFAULT
        ]

    def _may_be_left_out(self, parameter: Parameter) -> bool:
        receiver = self._receivers.get(parameter.name)
        if parameter.default is NO_DEFAULT or receiver is None:
            return parameter.name in self.lacking
        return receiver.kind in _COLLECTING or receiver.default is not NO_DEFAULT

    def _shows_if_left_out(self, parameter: Parameter) -> bool:
        receiver = self._receivers.get(parameter.name)
        return receiver is not None and not is_default(parameter, receiver.default)

    def spellings(self, claim: Claim) -> Iterator[Claim]:
        """A call with its defaults written out, then without them wherever the function can tell."""
        values = self._named(claim)
        keywords = [p for p in self.op.parameters if p.keyword_only and p.name not in self.lacking]
        written = tuple((p.name, values.get(p.name, default_of(p))) for p in keywords)
        spare = [
            p.name
            for p, (_, value) in zip(keywords, written, strict=True)
            if is_default(p, value) and self._may_be_left_out(p) and self._shows_if_left_out(p)
        ]
        omissions = dict.fromkeys([(), *((name,) for name in spare), tuple(spare)])
        counts = [len(claim.args)]
        for count in reversed(range(len(claim.args))):
            parameter = self.op.parameters[count]
            if not (is_default(parameter, claim.args[count]) and self._may_be_left_out(parameter)):
                break
            if self._shows_if_left_out(parameter):
                counts.append(count)
        for count in counts:
            for omitted in omissions:
                kwargs = tuple(pair for pair in written if pair[0] not in omitted)
                same = count == len(claim.args) and kwargs == claim.kwargs
                yield claim if same else replace(claim, args=claim.args[:count], kwargs=kwargs)

    def _named(self, claim: Claim) -> dict[str, Any]:
        return dict(zip((p.name for p in self.op.parameters), claim.args, strict=False)) | dict(claim.kwargs)

    def arguments(self, claim: Claim) -> tuple[list[Any], dict[str, Any]]:
        """What the function is called with, still as a claim holds it."""
        values = self._named(claim)
        args: list[Any] = []
        kwargs: dict[str, Any] = {}
        for number, parameter in enumerate(self.op.parameters):
            name = parameter.name
            if name in self.lacking or (name not in values and self._may_be_left_out(parameter)):
                continue
            value = values.get(name, default_of(parameter))
            if name in self._by_position and len(args) == number:
                args.append(value)
            else:
                kwargs[name] = value
        return args, kwargs
