"""Collects the distinct things that a rule does on one group of calls."""

from __future__ import annotations

import functools
import itertools
import random
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any

from verispmd.calls.sizes import feasible
from verispmd.core.claim import Claim, Extent, amended, placed_tensors
from verispmd.core.errors import IllFormed
from verispmd.rules.answers import Layouts, read_answer
from verispmd.rules.rule import Rule
from verispmd.symbolic.paths import Unfollowable
from verispmd.symbolic.tricks import follow_conversions
from verispmd.verify.paths.executor import Executor, Lost, Raised, RulePath, given_call
from verispmd.verify.paths.groups import Group, members

Outcome = Layouts | Raised | Lost  # nonsense counts as raising
_FIRST_BATCH, _PROBES = 400, 40


class Exploration:
    def __init__(self, rule: Rule, group: Group, mesh: Sequence[Extent], co_shard: bool) -> None:
        self.rule, self.group, self.mesh = rule, group, tuple(mesh)
        follow_conversions(rule.accepted or rule.function)
        self.executor = Executor(_runnable(rule), group, mesh, co_shard)
        self.cases: dict[Outcome, list[RulePath]] = {}
        self.runs = 0
        self._known: dict[Hashable, tuple[Outcome, dict[Hashable, int]]] = {}
        self._generator = random.Random(0)

    def exhaust(self, limit: float) -> int | None:
        """None if every case was run. If there are more than `limit`, it gives about how many there are."""
        runs, batch = self.executor.everywhere(), int(min(_FIRST_BATCH, limit + 1))
        while True:
            before = self.runs
            for returned in itertools.islice(runs, batch):
                self._record(returned)
            if self.runs - before < batch:
                return None
            if (estimate := max(self.sample(_PROBES), self.runs)) > limit:
                return estimate
            batch *= 2

    def sample(self, runs: int) -> int:
        """Runs cases at random, and tells about how many there are."""
        total = 0
        for _ in range(runs):
            returned, weight = self.executor.at_random(self._generator)
            self._record(returned)
            total += weight
        return total // runs

    def probe(self) -> tuple[list[Outcome], RulePath]:
        """One more case at random."""
        outcomes = self._record(self.executor.at_random(self._generator)[0])
        return outcomes, self._generator.choice(self.executor.cases)

    def answers(self) -> Iterator[tuple[Layouts, list[RulePath], int]]:
        """Each answer with its cases, once for the number of each pattern that gets it."""
        for outcome, cases in self.cases.items():
            if not isinstance(outcome, Raised | Lost):
                for number in members(functools.reduce(int.__or__, (case.patterns for case in cases))):
                    yield outcome, cases, number

    def calls(self, cases: Iterable[RulePath], pattern: int | None = None) -> Iterator[Claim]:
        """The calls of these cases, but for those whose conditions cannot hold."""
        for case in cases:
            for number in members(case.patterns if pattern is None else case.patterns & 1 << pattern):
                call = given_call(self.group, number, case, self.mesh, self.rule.split)
                if feasible(call.assume):
                    yield call

    def _record(self, returned: Any) -> list[Outcome]:
        self.runs += 1
        executor = self.executor
        several = self.rule.accepted is not None and type(returned) is list
        # Under a `split`, the given layouts put conditions on the sizes too.
        layouts = None if self.rule.split == "any" else tuple(executor.shardings)
        outcomes = []
        for one in returned if several else (returned,):
            outcome, covered = self._recognized(one)
            if (executor.state, layouts) not in covered:
                covered[executor.state, layouts] = executor.state.patterns
                for known, patterns in executor.state.parts.items():
                    seen = covered.get((known, layouts), 0)
                    if patterns & ~seen:
                        covered[known, layouts] = seen | patterns
                        self.cases.setdefault(outcome, []).append(executor.case(known, patterns & ~seen))
            outcomes.append(outcome)
        return outcomes

    def _recognized(self, returned: Any) -> tuple[Outcome, dict[Hashable, int]]:
        """What was returned, and the patterns for which it has been recorded in each state or part."""
        key = None
        if type(returned) is tuple and len(returned) == 2 and type(returned[0]) is type(returned[1]) is list:
            try:
                return self._known[key := (tuple(returned[0]), tuple(returned[1]))]
            except KeyError:
                pass
            except (TypeError, Unfollowable):
                key = None
        outcome = returned if type(returned) in (Raised, Lost) else self._read(returned)
        known = self._known.setdefault((outcome,), (outcome, {}))
        if key is not None:
            self._known[key] = known
        return known

    def _read(self, returned: Any) -> Outcome:
        pattern = self.group.patterns[0]
        try:
            layouts = read_answer(returned, pattern.claim, pattern.outputs)
            placed_tensors(amended(pattern.claim, mesh=self.mesh).with_layouts(*layouts), pattern.outputs)
        except IllFormed as error:
            return Raised(type(error).__name__)
        return layouts


def _runnable(rule: Rule) -> Callable[..., Any]:
    return rule.function if rule.accepted is None else functools.partial(_listed, rule.accepted)


def _listed(accepted: Callable[..., Any], /, *args: Any, **kwargs: Any) -> list[Any]:
    return list(accepted(*args, **kwargs))
