"""The device that the running code believes itself to be, and its process groups."""

from __future__ import annotations

import contextlib
import itertools
import math
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
import torch.distributed as dist

from verispmd.programs.places import Place

Kind = Literal["reduce", "gather", "exchange", "root", "send", "receive"]
_own = threading.local()


class Team(NamedTuple):
    """The devices that differ only along some mesh axes, or else a list of ranks."""

    axes: tuple[int, ...] = ()
    ranks: tuple[int, ...] | None = None

    def members(self, mesh: Sequence[int], device: Sequence[int]) -> tuple[int, ...]:
        if self.ranks is not None:
            return self.ranks
        choices = itertools.product(*(range(mesh[axis]) for axis in self.axes))
        return tuple(rank_of(mesh, moved(device, self.axes, choice)) for choice in choices)


def rank_of(mesh: Sequence[Any], device: Sequence[Any]) -> Any:
    rank = 0
    for size, position in zip(mesh, device, strict=True):
        rank = rank * size + position
    return rank


def moved(device: Sequence[Any], axes: Sequence[int], positions: Sequence[Any]) -> list[Any]:
    changed = dict(zip(axes, positions, strict=True))
    return [changed.get(axis, position) for axis, position in enumerate(device)]


def unravelled(index: Any, sizes: Sequence[Any]) -> list[Any]:
    positions = []
    for size in reversed(sizes[1:]):
        index, position = index // size, index % size
        positions.append(position)
    return [index, *reversed(positions)][: len(sizes)]


class Collective(NamedTuple):
    """Every collective of `torch.distributed` comes down to one of these.

    `reduce` combines the members' tensors, `gather` stacks them, and `exchange` stacks the row that each has
    for this member. `root` and `receive` give one member's tensor.
    """

    label: str  # what the user called
    kind: Kind
    team: Team
    detail: Any = None  # the reduction, or the root's or the peer's place in the team
    tag: int = 0
    place: Place | None = None
    group: int = 0  # tells groups of one team apart

    def __str__(self) -> str:
        about = {"reduce": f"({self.detail})", "root": f" from {self.detail}"}.get(self.kind, "")
        return f"{self.label}{about}" + (f" at {self.place}" if self.place else "")


class Buffers(NamedTuple):
    """Those of a collective that has not been waited for."""

    call: Collective
    read: Sequence[Any]
    written: Sequence[Any]


class Device:
    """Sizes and positions are integers, or PyTorch's symbols for them."""

    def __init__(self, mesh: Sequence[Any], position: Sequence[Any]) -> None:
        self.mesh, self.position = tuple(mesh), tuple(position)
        self.in_flight: list[Buffers] = []
        self.maybe_done: list[Buffers] = []  # those that NCCL has ended without a wait, and gloo has not
        self.unused: list[tuple[Any, Any]] = []  # inputs and results of functional collectives
        self.modules: list[str] = []  # those whose forward is running
        self.groups_made = 0
        self.strided: dict[str, None] = {}  # the calls that need strides which a trace cannot vouch for

    def note_strided(self, kind: str, place: object) -> None:
        self.strided[f"the {kind} at {place}" if place else f"a {kind}"] = None

    def post(self, call: Collective, tensor: Any) -> Callable[[], Any]:
        """Starts a collective, and gives the function that waits for its result."""
        raise NotImplementedError

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        outer, _own.device = getattr(_own, "device", None), self
        try:
            yield
        finally:
            _own.device = outer


def this_device() -> Device:
    device: Device | None = getattr(_own, "device", None)
    if device is None:
        raise RuntimeError("the reference runs on one device, and must not use torch.distributed")
    return device


def is_distributed() -> bool:
    return getattr(_own, "device", None) is not None


class Group(dist.ProcessGroup):  # type: ignore[misc]
    """One object serves every device, as the user's code may keep it in a global."""

    def __init__(self, team: Team | None, number: int) -> None:
        """None stands for the whole mesh. Those that `new_group` makes have a number that is not 0."""
        super().__init__(0, 1)
        self._team, self.number = team, number

    @property
    def team(self) -> Team:
        return self._team or Team(tuple(range(len(this_device().mesh))))

    @property
    def group_name(self) -> str:
        return repr((self._team, self.number))

    def size(self) -> Any:
        axes, ranks = self.team
        return math.prod(this_device().mesh[axis] for axis in axes) if ranks is None else len(ranks)

    def rank(self) -> Any:
        device = this_device()
        return self.place_of(rank_of(device.mesh, device.position), device.position)

    def place_of(self, rank: Any, position: Sequence[Any] | None = None) -> Any:
        """In the group, of the device with this global rank."""
        (axes, ranks), mesh = self.team, this_device().mesh
        if ranks is not None:
            return ranks.index(int(rank))
        if axes == tuple(range(len(mesh))):
            return rank
        if position is None:
            position = unravelled(rank, mesh)
            if any(
                position[axis] != own for axis, own in enumerate(this_device().position) if axis not in axes
            ):
                raise ValueError(f"the global rank {rank} is not part of the group")
        return rank_of([mesh[axis] for axis in axes], [position[axis] for axis in axes])

    def global_rank(self, place: Any) -> Any:
        (axes, ranks), device = self.team, this_device()
        if ranks is not None:
            return ranks[place]
        positions = unravelled(place, [device.mesh[axis] for axis in axes])
        return rank_of(device.mesh, moved(device.position, axes, positions))


_groups: dict[str, Group] = {}


def group_of(team: Team | None, number: int = 0) -> Group:
    if (name := repr((team, number))) not in _groups:
        _groups[name] = Group(team, number)
    return _groups[name]


def as_group(group: Any) -> Group:
    """Of a group, its name, or None."""
    return group_of(None) if group is None else _groups[group] if isinstance(group, str) else group


def group_among(partition: Sequence[Sequence[int]]) -> Group | None:
    """This device's, of some lists of ranks. Lists that run along mesh axes need no number for its rank."""
    device = this_device()
    mesh = tuple(map(int, device.mesh))
    for count in range(len(mesh) + 1):
        for axes in itertools.permutations(range(len(mesh)), count):
            if {Team(axes).members(mesh, at) for at in np.ndindex(mesh)} == set(map(tuple, partition)):
                return group_of(Team(axes))
    rank = int(rank_of(mesh, device.position))
    return next((group_of(Team(ranks=tuple(ranks))) for ranks in partition if rank in ranks), None)
