"""Runs a rule once for each case that it can tell apart.

A spec decides its layout, its dtype and its sizes only when the rule reads them, and each such decision is a
fork. What a deterministic function never reads cannot change its answer, so one run stands for all of that.
"""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, NamedTuple, NoReturn, SupportsIndex, TypeVar

from verispmd.core.claim import Extent
from verispmd.core.errors import Unsupported
from verispmd.core.layout import Distribution, Layout
from verispmd.core.symbolic import MAX_BRANCHES, Unfollowable
from verispmd.core.terms import Term
from verispmd.rules.rule import TensorSpec
from verispmd.rules.verification import given
from verispmd.rules.verification.given import Pending, Sharding
from verispmd.rules.verification.groups import Group, Slot
from verispmd.rules.verification.numbers import Comparison, Number, condition_of
from verispmd.rules.verification.situations import Facts, Forks, Situations, split_by
from verispmd.run.pool import progress

T = TypeVar("T")
SECONDS_PER_CALL = 8
UNSTEADY = "it does not behave the same when it is given the same call again"


class Case(NamedTuple):
    """Calls that one run stands for, and whose sizes meet the same conditions."""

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


class LazySpec(TensorSpec):
    def __init__(self, walk: Walk, number: int) -> None:
        self._walk, self._number = walk, number
        self.shape, self.mesh = walk.shapes[number], walk.mesh

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return TensorSpec

    def __reduce_ex__(self, protocol: SupportsIndex) -> tuple[Any, ...]:
        """A copy is as undecided as the spec."""
        return LazySpec, (self._walk, self._number), vars(self)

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
        self._situations = Situations(group)
        self._all_shardings = [given.shardings(len(shape), len(mesh), co_shard) for shape in group.shapes]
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
            return lambda: LazySpec(self, value.number)
        if type(value) is tuple:
            makers = [self._maker(item) for item in value]
            return lambda: [make() for make in makers]
        filled = self._filled(value)
        return lambda: filled

    def _reset(self) -> None:
        count = len(self.shapes)
        self._depth = 0
        self.situation = self._situations.start
        self._lost: str | None = None
        self.shardings: list[Sharding | None] = [None] * count
        self._pendings: list[Pending | None] = [None] * count

    def case(self, facts: Facts | None, patterns: int) -> Case:
        """One part of the present situation."""
        conditions = facts.conditions if facts else ()
        return Case(patterns, conditions, tuple(self.shardings), tuple(self._pendings))

    @property
    def cases(self) -> list[Case]:
        return [self.case(facts, patterns) for facts, patterns in self.situation.parts.items()]

    def everywhere(self) -> Iterator[Any]:
        """What each run returns, or a `Raised` or `Lost`. Until the next, `cases` tells for which calls."""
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
            self.watcher(self.cases[0])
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

    def _take(self, forks: Forks) -> Any:
        chosen, self.situation = self._choose(forks)
        if self.watcher:
            self.watcher(self.cases[0])
        return chosen

    def sharding(self, number: int) -> Sharding:
        if (chosen := self.shardings[number]) is None:
            chosen = self.shardings[number] = self._choose(self._all_shardings[number])
            if self.watcher:
                self.watcher(self.cases[0])
        return chosen

    def pending(self, number: int) -> Pending:
        if (chosen := self._pendings[number]) is None:
            sharding, situation = self.sharding(number), self.situation
            if (forks := situation.forks.get(key := ("pending", number, sharding))) is None:
                dtypes = self._dtypes(number)
                fitting = (
                    (pending, sum(patterns for dtype, patterns in dtypes if given.fits(pending, dtype)))
                    for pending in given.pendings(sharding, len(self.mesh))
                )
                forks = situation.forks[key] = self._situations.narrowed(situation, fitting)
            chosen, self.situation = self._choose(forks)
            self._pendings[number] = chosen
            if self.watcher:
                self.watcher(self.cases[0])
        return chosen

    def _dtypes(self, number: int) -> list[tuple[str, int]]:
        return split_by(self.situation.patterns, lambda pattern: self.group.tensors[pattern][number].dtype)

    def dtype(self, number: int) -> str:
        situation = self.situation
        if (forks := situation.forks.get(key := ("dtype", number))) is None:
            forks = situation.forks[key] = self._situations.narrowed(situation, self._dtypes(number))
        chosen: str = self._take(forks)
        return chosen

    def value_in(self, slot: int) -> Any:
        situation = self.situation
        if (forks := situation.forks.get(slot)) is None:
            values = split_by(situation.patterns, lambda pattern: self.group.value(pattern, slot))
            forks = situation.forks[slot] = self._situations.narrowed(situation, values)
        return self._take(forks)[0]

    def holds(self, condition: Term) -> bool:
        if condition.op == "const":
            return bool(condition.data)
        truth: bool = self._take(
            self.situation.forks.get(condition) or self._test(condition, lambda _: condition)
        )
        return truth

    def compares(self, comparison: Comparison) -> bool:
        """Unlike reading the values, this keeps together all patterns in which it comes out the same."""
        forks = self.situation.forks.get(comparison)
        if forks is None:
            forks = self._test(
                comparison, lambda pattern: condition_of(comparison, self.group.numbers[pattern])
            )
        truth: bool = forks[0][0] if len(forks) == 1 else self._take(forks)
        return truth

    def _test(self, key: Hashable, condition_in: Callable[[int], Term]) -> Forks:
        situation = self.situation
        if situation.depth >= MAX_BRANCHES:
            self.give_up(f"more than {MAX_BRANCHES} of its branches in a row depend on sizes")
        forks = situation.forks[key] = self._situations.tested(situation, key, condition_in)
        return forks

    def lose_track(self, why: str) -> None:
        self._lost = self._lost or why

    def give_up(self, why: str) -> NoReturn:
        """The run is lost even if the rule catches this."""
        self.lose_track(why)
        raise Unfollowable(why)
