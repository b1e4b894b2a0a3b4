"""A sharding rule, and what it is told about each tensor."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

from verispmd.core.claim import SPLITS, Claim, Split
from verispmd.core.errors import InputError, suggestion
from verispmd.core.layout import Distribution, Layout
from verispmd.core.result import Location
from verispmd.formats import claim_json
from verispmd.semantics.op import written

if TYPE_CHECKING:
    from verispmd.calls.bounds import Bounds
    from verispmd.calls.patterns import CallPattern
    from verispmd.core.placement import Placement
    from verispmd.core.terms import Term
    from verispmd.semantics.tensor import Size

# The layouts that the inputs are moved to, and those of the outputs.
Answer: TypeAlias = tuple[Sequence[Layout], Sequence[Layout | None]]


class TensorSpec:
    """What a rule gets in place of a tensor. Its lists and its dict are its own, and free to change."""

    def __init__(self, shape: Sequence[Size], layout: Layout, mesh: Sequence[Size], dtype: str = "float32"):
        self.shape = tuple(shape)
        self.layout = layout
        self.mesh = tuple(mesh)
        self.dtype = dtype

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @cached_property
    def distribution(self) -> Distribution:
        return self.layout.resolve(len(self.shape), len(self.mesh))

    @cached_property
    def placements(self) -> list[Placement]:
        """One string per mesh axis, such as "S(0)". Each also has `dim` and `op`, which may be None."""
        return list(self.distribution.placements)

    @cached_property
    def dims_mapping(self) -> list[Any]:
        """For each dim its mesh axis, or -1, or a list of axes with the outermost first."""
        return [list(axes) if isinstance(axes, tuple) else axes for axes in self.distribution.dims_mapping]

    @cached_property
    def partial(self) -> dict[int, str]:
        return self.distribution.partial

    def __repr__(self) -> str:
        return f"TensorSpec({self.dtype}{list(self.shape)} as {self.layout} on mesh {list(self.mesh)})"


@dataclass(frozen=True, eq=False)
class Rule:
    """Calling a rule calls its function."""

    name: str
    op: str
    function: Callable[..., Any]
    split: Split = "any"
    reverse: bool = False
    co_shard: bool = False
    location: Location | None = None
    # Claims that together imply every answer to a pattern's calls. If they are proved, it is not asked.
    answers: Callable[[CallPattern, Bounds], Iterable[Claim]] | None = None
    # For a rule that is stated as a set: takes the op's arguments and `outputs=`, and lists its answers.
    accepted: Callable[..., Iterable[Answer]] | None = None
    promise: str = "holds"  # what a proof says of it
    calls: tuple[str, ...] = ()  # those that matter, in place of all that the op accepts
    # What the sizes meet wherever the framework takes an answer. Elsewhere the answer is dropped.
    requires: Callable[[Claim], Iterable[Term]] | None = None
    framework: str | None = None  # whose API it is written against, if not verispmd's
    declaration: Any = None  # of a program or a plan, which is found as a rule is

    def __post_init__(self) -> None:
        if not isinstance(self.op, str):
            raise InputError('write @verispmd.rule("name"), with the name of the op')
        if self.split not in SPLITS:
            hint = suggestion(str(self.split), SPLITS) or f"; use one of {', '.join(SPLITS)}"
            raise InputError(f"unknown split {self.split!r}{hint}")

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.function(*args, **kwargs)


def location_of(definition: Any) -> Location | None:
    """Where a function or class is written."""
    try:
        definition = inspect.unwrap(definition)
        if (code := getattr(definition, "__code__", None)) is not None:
            return Location(code.co_filename, code.co_firstlineno)
        return Location(inspect.getfile(definition), inspect.getsourcelines(definition)[1])
    except (OSError, TypeError):
        return None


def op_name(op: object) -> str:
    """An op's name as claims spell it, from that name or from the `torch.ops` object."""
    if not isinstance(op, str) and not type(op).__module__.startswith("torch"):
        raise InputError('write @verispmd.rule("name"), with the name of the op')
    return claim_json.op_name(str(getattr(op, "_opoverload", op)))


# Every rule in the order of definition. A file's rules are found here, so that one whose name is
# reused, or that a loop makes, is still proved.
defined: list[Rule] = []
made_of: dict[object, list[Rule]] = {}  # for a class that states several rules, and stays a class


def register(new: Rule) -> Rule:
    defined.append(new)
    return new


def rule(
    op: str, *, split: Split = "any", reverse: bool = False, co_shard: bool = False, calls: Sequence[str] = ()
) -> Callable[[Callable[..., Any]], Rule]:
    """Makes a function the sharding rule of an op.

    It gets the op's arguments with a `TensorSpec` for each tensor, and returns the layouts that the inputs
    must be moved to and the layouts of the outputs. `split` is what it may assume of every sharded dim.
    With `reverse` it also gets `outputs=`. With `co_shard` it is also given several axes on one dim.
    `calls`, such as "[m,k], [k,n]", are proved in place of all that the op accepts.
    """
    name = op_name(op)

    def define(function: Callable[..., Any]) -> Rule:
        if isinstance(function, Rule):
            function = function.function
        if not callable(function):
            raise InputError(f"a rule is a function, not {repr(function)[:40]}")
        title = getattr(function, "__name__", name)
        return register(
            Rule(title, name, function, split, reverse, co_shard, location_of(function), calls=written(calls))
        )

    return define
