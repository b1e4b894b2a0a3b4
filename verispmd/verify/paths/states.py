"""The path conditions that a run of a rule has come to, and how the next thing it reads forks them."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from functools import cached_property, reduce
from typing import Any, TypeAlias

from verispmd.calls.sizes import feasible
from verispmd.core import terms as t
from verispmd.core.terms import Term
from verispmd.verify.paths.groups import Group, members


@dataclass(eq=False)
class PathCondition:
    """The conditions on one path through a rule's tests of sizes."""

    conditions: tuple[Term, ...]
    depth: int = 0
    forks: dict[Term, list[tuple[bool, PathCondition]]] = field(default_factory=dict, repr=False)


Parts: TypeAlias = dict[
    PathCondition | None, int
]  # a bit for each pattern; None until a test depends on its sizes
Forks: TypeAlias = list[tuple[Any, "State"]]


class State:
    """The calls that a rule cannot have told apart yet, though their sizes may meet different conditions."""

    __slots__ = ("depth", "forks", "parts", "patterns")

    def __init__(self, parts: Parts) -> None:
        self.parts = parts
        self.patterns = reduce(int.__or__, parts.values())
        self.depth = max(path.depth if path else 0 for path in parts)
        self.forks: dict[Hashable, Forks] = {}  # by what is read


class States:
    """Those of one group. Each is made once, so that what follows from it is worked out once."""

    def __init__(self, group: Group) -> None:
        self._group = group
        self._made: dict[Hashable, State] = {}
        self._facts: dict[frozenset[Term], PathCondition] = {}
        self._spellings: dict[Hashable, list[tuple[Term, int]]] = {}
        self.start = self._of({None: group.everything})

    def _of(self, parts: Parts) -> State:
        key = frozenset(parts.items())
        if (known := self._made.get(key)) is None:
            known = self._made[key] = State(parts)
        return known

    def narrowed(self, state: State, choices: Iterable[tuple[Any, int]]) -> Forks:
        """One fork for each choice that leaves any of the patterns."""
        parts = state.parts.items()
        return [
            (choice, self._of({path: own & patterns for path, own in parts if own & patterns}))
            for choice, patterns in choices
            if patterns & state.patterns
        ]

    def tested(self, state: State, test: Hashable, condition_in: Callable[[int], Term]) -> Forks:
        """The two ways out of a test, which each pattern may spell in its own symbols."""
        if test not in self._spellings:
            self._spellings[test] = split_by(self._group.everything, condition_in)
        ways: tuple[Parts, Parts] = ({}, {})
        for condition, spelled_so in self._spellings[test]:
            if not spelled_so & state.patterns:
                continue
            for path, own in state.parts.items():
                if not (patterns := own & spelled_so):
                    continue
                for truth, known, subset in self._outcomes(condition, path, patterns):
                    ways[truth][known] = ways[truth].get(known, 0) | subset
        if not all(ways):
            return [(bool(ways[True]), state)]
        return [(truth, self._of(ways[truth])) for truth in (False, True)]

    def _outcomes(
        self, condition: Term, path: PathCondition | None, patterns: int
    ) -> list[tuple[bool, PathCondition | None, int]]:
        if condition.op == "const":
            return [(bool(condition.data), path, patterns)]
        starts = [(path, patterns)] if path else [(f, own & patterns) for f, own in self._premises]
        return [(*fork, own) for start, own in starts if own for fork in self._forks(start, condition)]

    @cached_property
    def _premises(self) -> list[tuple[PathCondition, int]]:
        return split_by(self._group.everything, lambda k: self._known(self._group.conditions(k), 0))

    def _known(self, conditions: tuple[Term, ...], depth: int) -> PathCondition:
        """The order in which a rule made its tests does not matter."""
        return self._facts.setdefault(frozenset(conditions), PathCondition(conditions, depth))

    def _forks(self, path: PathCondition, condition: Term) -> list[tuple[bool, PathCondition]]:
        if (forks := path.forks.get(condition)) is None:
            ways = [(False, (*path.conditions, t.not_(condition))), (True, (*path.conditions, condition))]
            ways = [way for way in ways if feasible(way[1])] or ways[:1]
            forks = path.forks[condition] = [
                (truth, self._known(conditions, path.depth + 1) if len(ways) > 1 else path)
                for truth, conditions in ways
            ]
        return forks


def split_by(patterns: int, feature: Callable[[int], Any]) -> list[tuple[Any, int]]:
    """Each value of the feature, with the patterns that have it."""
    parts: dict[Any, int] = {}
    for number in members(patterns):
        value = feature(number)
        parts[value] = parts.get(value, 0) | 1 << number
    return list(parts.items())
