"""Pairs what the two sides return: by its keys where they have some, and else by position."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from torch.utils._pytree import tree_leaves

from verispmd.core.errors import Unsupported

_Path = tuple[Hashable, ...]


def _leaves(result: Any, path: _Path = ()) -> Iterator[tuple[_Path, Any]]:
    for position, leaf in enumerate(tree_leaves(result, lambda x: isinstance(x, Mapping))):
        if isinstance(leaf, Mapping):
            for key, value in leaf.items():
                yield from _leaves(value, (*path, position, key))
        elif is_dataclass(leaf):
            yield from _leaves([getattr(leaf, field.name) for field in fields(leaf)], (*path, position))
        else:
            yield (*path, position), leaf


class OutputOrder:
    """The reference is flattened first, and its order is that of the line's layouts."""

    def __init__(self) -> None:
        self._order: list[_Path] = []

    def of_reference(self, result: Any) -> list[Any]:
        found = dict(_leaves(result))
        self._order = list(found)
        return list(found.values())

    def of_ranks(self, result: Any) -> list[Any]:
        found = dict(_leaves(result))
        if found.keys() == set(self._order):
            return [found[path] for path in self._order]
        if (ours := _keys(found)) and (theirs := _keys(self._order)):
            raise Unsupported(f"its outputs have the keys {ours}, and the reference's {theirs}")
        return list(found.values())


def _keys(paths: Iterable[_Path]) -> list[str]:
    return sorted({key for path in paths for key in path if isinstance(key, str)})
