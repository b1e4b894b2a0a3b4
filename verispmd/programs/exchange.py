"""Matches the collectives of several ranks, and runs the ranks in turn until all end or all wait."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from verispmd.core.errors import Unsupported
from verispmd.programs.world import Collective


class Deadlock(Exception):
    """The ranks disagree on their collectives."""


@dataclass
class Meeting:
    """One collective, as its members post it."""

    members: Sequence[int]
    calls: dict[int, Collective] = field(default_factory=dict)
    tensors: dict[int, Any] = field(default_factory=dict)

    @property
    def is_complete(self) -> bool:
        return len(self.calls) == len(self.members)


class Exchange:
    def __init__(self) -> None:
        self._meetings: dict[Hashable, Meeting] = {}
        self._posted: Counter[Hashable] = Counter()

    def post(self, rank: int, call: Collective, tensor: Any, members: Sequence[int]) -> Meeting:
        """`members` are the ranks of the call's team. The sender of a message comes first in its meeting."""
        channel: Hashable = tuple(members), call.group
        if call.kind in ("send", "receive"):
            if not 0 <= call.detail < len(members):
                raise ValueError(f"the group has no rank {call.detail}")
            sender, receiver = (rank, members[call.detail])[:: 1 if call.kind == "send" else -1]
            channel = channel, sender, receiver, call.tag < 0  # those below 0 are ours
            # A rank may write to itself, so the receiver gets a number of its own.
            members, rank = (sender, ~receiver), rank if call.kind == "send" else ~rank
        self._posted[channel, rank] += 1
        meeting = self._meetings.setdefault((channel, self._posted[channel, rank]), Meeting(members))
        for other, theirs in meeting.calls.items() if members[-1] >= 0 else ():
            if (theirs.label, theirs.kind, theirs.detail) != (call.label, call.kind, call.detail):
                raise Deadlock(f"rank {other} calls {theirs}, where rank {rank} calls {call}")
        for theirs in (x for x in meeting.calls.values() if x.tag != call.tag):
            raise Unsupported(f"{theirs} and {call} differ in their tags, which gloo heeds and NCCL ignores")
        meeting.calls[rank], meeting.tensors[rank] = call, tensor
        return meeting

    def run(self, ranks: Sequence[Iterator[Meeting]]) -> None:
        """Each rank yields the meeting that it waits for. Raises `Deadlock`."""
        waiting: dict[int, Meeting | None] = dict.fromkeys(range(len(ranks)))
        while ready := [rank for rank, meeting in waiting.items() if meeting is None or meeting.is_complete]:
            for rank in ready:
                waiting[rank] = next(ranks[rank], None)
                if waiting[rank] is None:
                    del waiting[rank]
        stuck = [*filter(None, waiting.values()), *(x for x in self._meetings.values() if not x.is_complete)]
        if stuck:
            raise Deadlock(_described(stuck[0], waiting))


def _described(meeting: Meeting, waiting: dict[int, Meeting | None]) -> str:
    def rank(member: int) -> int:
        return ~member if member < 0 else member

    present, call = next(iter(meeting.calls.items()))
    absent = rank(next(member for member in meeting.members if member not in meeting.calls))
    text = f"rank {rank(present)} waits in {call} for rank {absent}"
    if (other := waiting.get(absent)) is None:
        return f"{text}, which never calls it"
    return f"{text}, which waits in {other.calls.get(absent) or other.calls[~absent]}"
