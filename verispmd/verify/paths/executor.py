"""Runs a rule once for each case that it can tell apart.

A spec decides its layout, its dtype and its sizes only when the rule reads them, and each such decision is a
fork. What a deterministic function never reads cannot change its answer, so one run stands for all of that.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, NoReturn, SupportsIndex, TypeVar

from verispmd.calls.sizes import conjuncts
from verispmd.core import choices
from verispmd.core.choices import Partials
from verispmd.core.claim import Claim, Extent, Split
from verispmd.core.errors import Unsupported
from verispmd.core.layout import Distribution, Layout, Sharding
from verispmd.core.splits import split_conditions
from verispmd.core.terms import Term
from verispmd.rules.rule import TensorSpec
from verispmd.run.pool import progress
from verispmd.symbolic.paths import MAX_BRANCHES, Explorer, Unfollowable
from verispmd.symbolic.rule_numbers import Comparison, Number, condition_of
from verispmd.symbolic.tricks import Disguised, call_followed
from verispmd.verify.asking import SECONDS_PER_CALL
from verispmd.verify.paths.groups import Group, Hole
from verispmd.verify.paths.states import Forks, PathCondition, States, split_by

T = TypeVar("T")
UNSTEADY = "it does not behave the same when it is given the same call again"


class RulePath(NamedTuple):
    """Calls that one run stands for, and whose sizes meet the same conditions."""

    patterns: int  # a bit for each pattern of the group
    conditions: tuple[Term, ...]
    shardings: tuple[Sharding | None, ...]  # per tensor; None if it was not read
    partial_choices: tuple[Partials | None, ...]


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


class LazySpec(TensorSpec, Disguised):
    def __init__(self, executor: Executor, number: int) -> None:
        self._executor, self._number = executor, number
        self.shape, self.mesh = executor.shapes[number], executor.mesh

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return TensorSpec

    def __reduce_ex__(self, protocol: SupportsIndex) -> tuple[Any, ...]:
        """A copy is as undecided as the spec."""
        return LazySpec, (self._executor, self._number), vars(self)

    @_lazy
    def dtype(self) -> str:
        return self._executor.dtype(self._number)

    @_lazy
    def dims_mapping(self) -> list[Any]:
        sharding = self._executor.sharding(self._number)
        return (
            [list(a) if type(a) is tuple else a for a in sharding] if self._executor.co_shard else [*sharding]
        )

    @_lazy
    def partial(self) -> dict[int, str]:
        return dict(self._executor.partials(self._number))

    @_lazy
    def layout(self) -> Layout:
        executor = self._executor
        return choices.layout_of(
            executor.sharding(self._number), executor.partials(self._number), len(executor.mesh)
        )

    @_lazy
    def distribution(self) -> Distribution:
        layout: Layout = self.layout
        return layout.resolve(len(self.shape), len(self._executor.mesh))

    @_lazy
    def placements(self) -> list[Any]:
        return [*(self.layout.placements or self.distribution.placements)]


class Executor:
    """The runs of one function on one group of calls and one mesh."""

    def __init__(self, function: Callable[..., Any], group: Group, mesh: Sequence[Extent], co_shard: bool):
        self.function, self.group, self.co_shard = function, group, co_shard
        self.mesh = tuple(Number(self, size) if isinstance(size, Term) else size for size in mesh)
        self.shapes = [tuple(self._filled(size) for size in shape) for shape in group.shapes]
        self.watcher: Callable[[RulePath], None] | None = None  # hears of each decision, in case the run dies
        self._explorer = Explorer()
        self._states = States(group)
        self._all_shardings = [choices.shardings(len(shape), len(mesh), co_shard) for shape in group.shapes]
        self._makers = [self._maker(value) for value in group.args]
        self._named_makers = [(name, self._maker(value)) for name, value in group.kwargs]
        self._reset()

    def __deepcopy__(self, memo: object) -> Executor:
        return self

    def _filled(self, value: Any) -> Any:
        return Number(self, value.number) if isinstance(value, Hole) else value

    def _maker(self, value: Any) -> Callable[[], Any]:
        """Specs and lists are made anew for each run, since the rule may change them."""
        if isinstance(value, Hole) and value.is_tensor:
            return lambda: LazySpec(self, value.number)
        if type(value) is tuple:
            makers = [self._maker(item) for item in value]
            return lambda: [make() for make in makers]
        filled = self._filled(value)
        return lambda: filled

    def _reset(self) -> None:
        count = len(self.shapes)
        self.state = self._states.start
        self._lost: str | None = None
        self.shardings: list[Sharding | None] = [None] * count
        self._partials: list[Partials | None] = [None] * count

    def case(self, known: PathCondition | None, patterns: int) -> RulePath:
        """One part of the present state."""
        conditions = known.conditions if known else ()
        return RulePath(patterns, conditions, tuple(self.shardings), tuple(self._partials))

    @property
    def cases(self) -> list[RulePath]:
        return [self.case(known, patterns) for known, patterns in self.state.parts.items()]

    def everywhere(self) -> Iterator[Any]:
        """What each run returns, or a `Raised` or `Lost`. Until the next, `cases` tells for which calls."""
        explorer = Explorer()
        yield self._run(explorer)
        while explorer.advance():
            yield self._run(explorer)

    def at_random(self, generator: random.Random) -> tuple[Any, int]:
        """One run, and a number whose mean over such runs is the number of all runs."""
        explorer = Explorer(generator)
        return self._run(explorer), explorer.weight

    def _run(self, explorer: Explorer) -> Any:
        self._reset()
        self._explorer = explorer
        args = [make() for make in self._makers]
        kwargs = {name: make() for name, make in self._named_makers}
        progress("", SECONDS_PER_CALL)
        if self.watcher:
            self.watcher(self.cases[0])
        try:
            returned = call_followed(self.function, args, kwargs)
        except (Unfollowable, Unsupported) as error:
            returned = Lost(str(error))
        except (MemoryError, KeyboardInterrupt):
            raise
        except BaseException as error:
            return Raised(type(error).__name__)
        if explorer.recorded is not None and not self._lost:
            self._lost = UNSTEADY
        return Lost(self._lost) if self._lost else returned

    def _choose(self, options: Sequence[T]) -> T:
        if len(options) == 1:
            return options[0]
        if (self._explorer.recorded or options) is not options:
            self.give_up(UNSTEADY)
        return self._explorer.choose(options)

    def _take(self, forks: Forks) -> Any:
        chosen, self.state = self._choose(forks)
        if self.watcher:
            self.watcher(self.cases[0])
        return chosen

    def sharding(self, number: int) -> Sharding:
        if (chosen := self.shardings[number]) is None:
            chosen = self.shardings[number] = self._choose(self._all_shardings[number])
            if self.watcher:
                self.watcher(self.cases[0])
        return chosen

    def partials(self, number: int) -> Partials:
        if (chosen := self._partials[number]) is None:
            sharding, state = self.sharding(number), self.state
            if (forks := state.forks.get(key := ("partials", number, sharding))) is None:
                dtypes = self._dtypes(number)
                fitting = (
                    (partials, sum(patterns for dtype, patterns in dtypes if choices.fits(partials, dtype)))
                    for partials in choices.partial_choices(sharding, len(self.mesh))
                )
                forks = state.forks[key] = self._states.narrowed(state, fitting)
            chosen, self.state = self._choose(forks)
            self._partials[number] = chosen
            if self.watcher:
                self.watcher(self.cases[0])
        return chosen

    def _dtypes(self, number: int) -> list[tuple[str, int]]:
        return split_by(self.state.patterns, lambda pattern: self.group.tensors[pattern][number].dtype)

    def dtype(self, number: int) -> str:
        state = self.state
        if (forks := state.forks.get(key := ("dtype", number))) is None:
            forks = state.forks[key] = self._states.narrowed(state, self._dtypes(number))
        chosen: str = self._take(forks)
        return chosen

    def value_in(self, slot: int) -> Any:
        state = self.state
        if (forks := state.forks.get(slot)) is None:
            values = split_by(state.patterns, lambda pattern: self.group.value(pattern, slot))
            forks = state.forks[slot] = self._states.narrowed(state, values)
        return self._take(forks)[0]

    def holds(self, condition: Term) -> bool:
        if condition.op == "const":
            return bool(condition.data)
        truth: bool = self._take(
            self.state.forks.get(condition) or self._test(condition, lambda _: condition)
        )
        return truth

    def compares(self, comparison: Comparison) -> bool:
        """Unlike reading the values, this keeps together all patterns in which it comes out the same."""
        forks = self.state.forks.get(comparison)
        if forks is None:
            forks = self._test(
                comparison, lambda pattern: condition_of(comparison, self.group.numbers[pattern])
            )
        truth: bool = forks[0][0] if len(forks) == 1 else self._take(forks)
        return truth

    def _test(self, key: Hashable, condition_in: Callable[[int], Term]) -> Forks:
        state = self.state
        if state.depth >= MAX_BRANCHES:
            self.give_up(f"more than {MAX_BRANCHES} of its branches in a row depend on sizes")
        forks = state.forks[key] = self._states.tested(state, key, condition_in)
        return forks

    def lose_track(self, why: str) -> None:
        self._lost = self._lost or why

    def give_up(self, why: str) -> NoReturn:
        """The run is lost even if the rule catches this."""
        self.lose_track(why)
        raise Unfollowable(why)


def given_call(group: Group, pattern: int, case: RulePath, mesh: Sequence[Extent], split: Split) -> Claim:
    """A pattern in the layouts of a case, and under all its conditions. What was not read is replicated."""
    claim, tensors = group.patterns[pattern].claim, group.tensors[pattern]
    conditions = [*group.conditions(pattern), *case.conditions]
    layouts: list[Layout] = []
    for tensor, read, partials in zip(tensors, case.shardings, case.partial_choices, strict=True):
        sharding = read or (-1,) * len(tensor.shape)
        layouts.append(choices.layout_of(sharding, partials or (), len(mesh)))
        conditions += split_conditions(tensor.shape, sharding, mesh, split)
    count = len(claim.inputs)
    rest = iter(layouts[count:])
    outputs = [next(rest) if y else None for y in group.patterns[pattern].outputs] if layouts[count:] else []
    call = claim.with_layouts(layouts[:count], outputs)
    return replace(call, mesh=tuple(mesh), split=split, assume=conjuncts(conditions))
