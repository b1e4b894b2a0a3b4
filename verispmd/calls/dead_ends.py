"""Skips calls that an op is sure to reject, because it rejected others without seeing how they differ."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Any

from verispmd.core.claim import TensorArg
from verispmd.semantics.op import placeholders
from verispmd.semantics.tensor import Tensor


class Watch:
    """An op's inputs, which note whose ranks and dtypes its definition looks at."""

    def __init__(self, arguments: Sequence[TensorArg]) -> None:
        self.arguments = arguments
        self.ranks_seen: set[int] = set()
        self.dtypes_seen: set[int] = set()
        self.tensors = [Watched(self, number, x) for number, x in enumerate(placeholders(arguments))]


class Watched(Tensor):
    __slots__ = ("_dtypes_seen", "_number", "_ranks_seen", "_tensor")

    def __init__(self, watch: Watch, number: int, tensor: Tensor) -> None:
        self._number, self._tensor = number, tensor
        self._ranks_seen, self._dtypes_seen = watch.ranks_seen, watch.dtypes_seen

    def unwatched(self) -> Tensor:
        """For a definition that can tell better when it looks, and then calls `seen`."""
        return self._tensor

    def seen(self) -> None:
        self._ranks_seen.add(self._number)
        self._dtypes_seen.add(self._number)

    @property
    def shape(self) -> Any:  # type: ignore[override]
        self._ranks_seen.add(self._number)
        return self._tensor.shape

    @property
    def dtype(self) -> str:  # type: ignore[override]
        self._dtypes_seen.add(self._number)
        return self._tensor.dtype

    @property
    def term(self) -> Any:  # type: ignore[override]
        self.seen()
        return self._tensor.term


class DeadEnds:
    """`others` must tell apart the sets of values that the op's other arguments run through."""

    def __init__(self) -> None:
        self._known: dict[tuple[tuple[int, ...], tuple[int, ...]], set[Hashable]] = {}

    def add(self, watch: Watch, ranks: Sequence[int], dtypes: Sequence[str], others: Hashable) -> None:
        seen = tuple(sorted(watch.ranks_seen)), tuple(sorted(watch.dtypes_seen))
        self._known.setdefault(seen, set()).add(_as_seen(seen, ranks, dtypes, others))

    def rule_out(self, ranks: Sequence[int], dtypes: Sequence[str], others: Hashable) -> bool:
        return any(_as_seen(seen, ranks, dtypes, others) in known for seen, known in self._known.items())


def _as_seen(
    seen: tuple[Sequence[int], Sequence[int]], ranks: Sequence[int], dtypes: Sequence[str], others: Hashable
) -> Hashable:
    return *map(ranks.__getitem__, seen[0]), *map(dtypes.__getitem__, seen[1]), others
