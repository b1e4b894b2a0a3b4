"""Runs a function once for each way through its choices, by replaying them."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import TypeAlias, TypeVar

from verispmd.core import terms as t
from verispmd.core.terms import Term

T = TypeVar("T")
Feasible: TypeAlias = Callable[[Sequence[Term]], bool]

MAX_BRANCHES = 64
MAX_PATHS = 2000


class Unfollowable(BaseException):
    """A symbol was used in a way that needs its value. `except Exception` must not swallow this."""


class Explorer:
    """The choices of one run. The next run repeats them, up to the last that has an option left."""

    def __init__(self, generator: random.Random | None = None) -> None:
        """With a `generator`, each new choice is drawn. Otherwise the first option comes first."""
        self._generator = generator
        self._taken: list[int] = []
        self._forks: list[Sequence[object]] = []
        self._depth = 0

    @property
    def recorded(self) -> Sequence[object] | None:
        """The options of the next choice, if this run is repeating an earlier one."""
        return self._forks[self._depth] if self._depth < len(self._forks) else None

    def choose(self, options: Sequence[T]) -> T:
        depth = self._depth
        self._depth = depth + 1
        if depth == len(self._taken):
            self._taken.append(self._generator.randrange(len(options)) if self._generator else 0)
            self._forks.append(options)
        return options[self._taken[depth]]

    def advance(self) -> bool:
        """Gets ready for the next run, and tells whether there is one."""
        taken, forks, self._depth = self._taken, self._forks, 0
        while taken and taken[-1] + 1 == len(forks[-1]):
            del taken[-1], forks[-1]
        if taken:
            taken[-1] += 1
        return bool(taken)

    @property
    def weight(self) -> int:
        """Over runs that are drawn at random, its mean is the number of all runs."""
        return math.prod(map(len, self._forks))


@dataclass
class Path:
    """One way through a function's tests of symbols."""

    feasible: Feasible
    explorer: Explorer = field(repr=False)
    conditions: list[Term]  # what was given, then each branch taken
    printed: bool = False  # a symbol was turned into text, which no branch can follow
    branches: int = 0

    def branch(self, condition: Term) -> bool:
        opposite = t.not_(condition)
        if condition is t.TRUE or condition in self.conditions:
            return True
        if opposite is t.TRUE or opposite in self.conditions:
            return False
        if self.branches >= MAX_BRANCHES:
            raise Unfollowable(f"more than {MAX_BRANCHES} branches depend on sizes, the last on {condition}")
        self.branches += 1
        choice = bool(self.explorer.choose(self.explorer.recorded or self._ways(condition, opposite)))
        self.conditions.append(condition if choice else opposite)
        return choice

    def _ways(self, condition: Term, opposite: Term) -> tuple[bool, ...]:
        if not self.feasible([*self.conditions, condition]):
            return (False,)
        return (True, False) if self.feasible([*self.conditions, opposite]) else (True,)


current_path: ContextVar[Path | None] = ContextVar("path", default=None)


def explore(run: Callable[[], T], feasible: Feasible, given: Sequence[Term] = ()) -> Iterator[tuple[Path, T]]:
    """Calls `run` once for each way through its tests of symbols.

    `feasible` may say no only of conditions that cannot hold together. The paths then cover `given`.
    """
    explorer = Explorer()
    for _ in range(MAX_PATHS):
        path = Path(feasible, explorer, list(given))
        token = current_path.set(path)
        try:
            result = run()
        finally:
            current_path.reset(token)
        yield path, result
        if not explorer.advance():
            return
    raise Unfollowable(f"more than {MAX_PATHS} paths depend on sizes")
