"""Runs a rule once for each case that it can tell apart.

A spec decides its layout, its dtype and its sizes only when the rule reads them, and each such decision is a
fork. What a deterministic function never reads cannot change its answer, so one run stands for all of that.
"""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, NoReturn, TypeVar

from verispmd.core import terms as t
from verispmd.core.claim import Extent, TensorArg
from verispmd.core.errors import Unsupported
from verispmd.core.layout import Distribution, Layout
from verispmd.core.symbolic import MAX_BRANCHES, Unfollowable
from verispmd.core.terms import Term
from verispmd.rules.rule import TensorSpec
from verispmd.rules.sizes import feasible
from verispmd.rules.verification import given
from verispmd.rules.verification.given import Pending, Sharding
from verispmd.rules.verification.groups import Group, Slot, members
from verispmd.rules.verification.numbers import Number
from verispmd.run.pool import progress

T = TypeVar("T")
SECONDS_PER_CALL = 8
UNSTEADY = "it does not behave the same when it is given the same call again"


@dataclass(eq=False)
class Facts:
    """The conditions on one path through a rule's tests of sizes."""

    conditions: tuple[Term, ...]
    depth: int = 0
    _forks: dict[Term, list[tuple[bool, Facts]]] = field(default_factory=dict, repr=False)

    def forks(self, condition: Term) -> list[tuple[bool, Facts]]:
        if (known := self._forks.get(condition)) is None:
            ways = [(False, (*self.conditions, t.not_(condition))), (True, (*self.conditions, condition))]
            ways = [way for way in ways if feasible(way[1])] or ways[:1]
            known = self._forks[condition] = [
                (truth, Facts(conditions, self.depth + 1) if len(ways) > 1 else self)
                for truth, conditions in ways
            ]
        return known


class Case(NamedTuple):
    """The calls that one run stands for."""

    patterns: int  # a bit for each pattern of the group
    conditions: tuple[Term, ...]
    shardings: tuple[Sharding | None, ...]  # per tensor; None if it was not read
    pendings: tuple[Pending | None, ...]


class Raised(NamedTuple):
    kind: str


class Lost(NamedTuple):
    """The run says nothing of any call."""

    why: str


class _lazy:
    """`functools.cached_property` without its lock, which costs more than the lookups here."""

    def __init__(self, compute: Callable[[Any], Any]) -> None:
        self._compute, self._name = compute, compute.__name__

    def __get__(self, spec: Any, owner: object = None) -> Any:
        value = spec.__dict__[self._name] = self._compute(spec)
        return value


class _LazySpec(TensorSpec):
    def __init__(self, walk: Walk, number: int) -> None:
        self._walk, self._number = walk, number
        self.shape, self.mesh = walk.shapes[number], walk.mesh

    @_lazy
    def dtype(self) -> str:
        return self._walk.dtype(self._number)

    @_lazy
    def dims_mapping(self) -> list[Any]:
        sharding = self._walk.sharding(self._number)
        return [list(a) if type(a) is tuple else a for a in sharding] if self._walk.co_shard else [*sharding]

    @_lazy
    def partial(self) -> dict[int, str]:
        return dict(self._walk.pending(self._number))

    @_lazy
    def layout(self) -> Layout:
        walk = self._walk
        return given.layout_of(walk.sharding(self._number), walk.pending(self._number), len(walk.mesh))

    @_lazy
    def distribution(self) -> Distribution:
        layout: Layout = self.layout
        return layout.resolve(len(self.shape), len(self._walk.mesh))

    @_lazy
    def placements(self) -> list[Any]:
        return [*(self.layout.placements or self.distribution.placements)]


class Walk:
    """The runs of one function on one group of calls and one mesh."""

    def __init__(self, function: Callable[..., Any], group: Group, mesh: Sequence[Extent], co_shard: bool):
        self.function, self.group, self.co_shard = function, group, co_shard
        self.mesh = tuple(Number(self, size) if isinstance(size, Term) else size for size in mesh)
        self.shapes = [tuple(self._filled(size) for size in shape) for shape in group.shapes]
        self.watcher: Callable[[Case], None] | None = None  # hears of each decision, in case the run dies
        self.eager = False  # decide everything before the run, for a function that may keep state
        self._script: list[int] = []
        self._forks: list[Sequence[Any]] = []
        self._random: random.Random | None = None
        self._options: dict[Hashable, Any] = {}
        self._makers = [self._maker(value) for value in group.args]
        self._named_makers = [(name, self._maker(value)) for name, value in group.kwargs]
        self._reset()

    def __deepcopy__(self, memo: object) -> Walk:
        return self

    def _filled(self, value: Any) -> Any:
        return Number(self, value.number) if isinstance(value, Slot) else value

    def _maker(self, value: Any) -> Callable[[], Any]:
        """Specs and lists are made anew for each run, since the rule may change them."""
        if isinstance(value, Slot) and value.is_tensor:
            return lambda: _LazySpec(self, value.number)
        if type(value) is tuple:
            makers = [self._maker(item) for item in value]
            return lambda: [make() for make in makers]
        filled = self._filled(value)
        return lambda: filled

    def _reset(self) -> None:
        count = len(self.shapes)
        self._depth = 0
        self.patterns = self.group.everything
        self.facts: Facts | None = None
        self._lost: str | None = None
        self.shardings: list[Sharding | None] = [None] * count
        self._pendings: list[Pending | None] = [None] * count

    @property
    def case(self) -> Case:
        conditions = self.facts.conditions if self.facts else ()
        return Case(self.patterns, conditions, tuple(self.shardings), tuple(self._pendings))

    def everywhere(self) -> Iterator[Any]:
        """What each run returns, or a `Raised` or `Lost`. Until the next, `case` tells for which calls."""
        script: list[int] = []
        forks: list[Sequence[Any]] = []
        while True:
            self._script, self._forks, self._random = script, forks, None
            yield self._run()
            while script and script[-1] + 1 == len(forks[-1]):
                del script[-1], forks[-1]
            if not script:
                return
            script[-1] += 1

    def at_random(self, generator: random.Random) -> tuple[Any, int]:
        """One run, and a number whose mean over such runs is the number of all runs."""
        self._script, self._forks, self._random = [], [], generator
        return self._run(), math.prod(map(len, self._forks))

    def _run(self) -> Any:
        self._reset()
        if self.eager:
            for number in range(len(self.shapes)):
                self.pending(number), self.dtype(number)
        args = [make() for make in self._makers]
        kwargs = {name: make() for name, make in self._named_makers}
        progress("", SECONDS_PER_CALL)
        if self.watcher:
            self.watcher(self.case)
        try:
            returned = self.function(*args, **kwargs)
        except (Unfollowable, Unsupported) as error:
            returned = Lost(str(error))
        except (MemoryError, KeyboardInterrupt):
            raise
        except BaseException as error:
            return Raised(type(error).__name__)
        if self._depth < len(self._script) and not self._lost:
            self._lost = UNSTEADY
        return Lost(self._lost) if self._lost else returned

    def _choose(self, options: Sequence[T]) -> T:
        if len(options) == 1:
            return options[0]
        depth = self._depth
        self._depth = depth + 1
        if depth == len(self._script):
            self._script.append(self._random.randrange(len(options)) if self._random else 0)
            self._forks.append(options)
        elif depth > len(self._script) or self._forks[depth] is not options:
            self.give_up(UNSTEADY)
        return options[self._script[depth]]

    def _split_by(self, feature: Callable[[int], T]) -> list[tuple[T, int]]:
        parts: dict[T, int] = {}
        for number in members(self.patterns):
            value = feature(number)
            parts[value] = parts.get(value, 0) | 1 << number
        return list(parts.items())

    def _tensor(self, pattern: int, number: int) -> TensorArg:
        return self.group.tensors[pattern][number]

    def sharding(self, number: int) -> Sharding:
        if (chosen := self.shardings[number]) is None:
            if (options := self._options.get(number)) is None:
                options = [*given.shardings(len(self.shapes[number]), len(self.mesh), self.co_shard)]
                self._options[number] = options
            chosen = self.shardings[number] = self._choose(options)
            if self.watcher:
                self.watcher(self.case)
        return chosen

    def pending(self, number: int) -> Pending:
        if (chosen := self._pendings[number]) is None:
            key = (number, self.sharding(number), self.patterns)
            if (options := self._options.get(key)) is None:
                dtypes = self._dtypes(number)
                fitting = (
                    (pending, sum(patterns for dtype, patterns in dtypes if given.fits(pending, dtype)))
                    for pending in given.pendings(key[1], len(self.mesh))
                )
                options = self._options[key] = [option for option in fitting if option[1]]
            chosen, self.patterns = self._choose(options)
            self._pendings[number] = chosen
            if self.watcher:
                self.watcher(self.case)
        return chosen

    def _dtypes(self, number: int) -> list[tuple[str, int]]:
        key = ("dtype", number, self.patterns)
        if key not in self._options:
            self._options[key] = self._split_by(lambda pattern: self._tensor(pattern, number).dtype)
        options: list[tuple[str, int]] = self._options[key]
        return options

    def dtype(self, number: int) -> str:
        chosen, self.patterns = self._choose(self._dtypes(number))
        if self.watcher:
            self.watcher(self.case)
        return chosen

    def _decide_sizes(self) -> Facts:
        key = ("sizes", self.patterns)
        if (options := self._options.get(key)) is None:
            options = self._options[key] = [
                (self._options.setdefault(("facts", conditions), Facts(conditions)), patterns)
                for conditions, patterns in self._split_by(self.group.conditions)
            ]
        chosen: tuple[Facts, int] = self._choose(options)
        self.facts, self.patterns = chosen
        return chosen[0]

    def value_in(self, slot: int) -> Any:
        key = (slot, self.patterns)
        if (options := self._options.get(key)) is None:
            options = self._options[key] = self._split_by(lambda pattern: self.group.value(pattern, slot))
        (value, _), self.patterns = self._choose(options)
        if self.watcher:
            self.watcher(self.case)
        return value

    def holds(self, condition: Term) -> bool:
        if condition.op == "const":
            return bool(condition.data)
        facts = self.facts or self._decide_sizes()
        if facts.depth >= MAX_BRANCHES:
            self.give_up(f"more than {MAX_BRANCHES} of its branches in a row depend on sizes")
        truth, self.facts = self._choose(facts.forks(condition))
        if self.watcher:
            self.watcher(self.case)
        return truth

    def lose_track(self, why: str) -> None:
        self._lost = self._lost or why

    def give_up(self, why: str) -> NoReturn:
        """The run is lost even if the rule catches this."""
        self.lose_track(why)
        raise Unfollowable(why)
