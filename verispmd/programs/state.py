"""What the user's code keeps between calls, in globals, closures and caches.

Real ranks are processes, and each has its own. Ours share one, so each run gets the state as it was at first.
"""

from __future__ import annotations

import contextlib
import copy
import functools
import operator
from collections.abc import Iterable, Iterator
from types import CellType, FunctionType, ModuleType
from typing import Any

import torch

from verispmd.semantics.user_code import is_users_file
from verispmd.symbolic.own_code import functions_of

Contents = list[dict[Any, Any]]  # of each holder
_CACHE = type(functools.cache(len))
_MOST_HOLDERS = _MOST_ITEMS = 5000
_MOST_ENTRIES = 1 << 22


class State:
    def __init__(self, roots: Iterable[object] = (), patchable: Iterable[object] = ()) -> None:
        """`patchable` are classes and globals of libraries. A change to them is undone, and not reported."""
        self.changed: str | None = None  # the name of something that a run has changed
        self._holders: list[tuple[str, Any]] = []
        functions = [f for root in roots for f in functions_of(root) if is_users_file(f.__code__.co_filename)]
        self._modules = {f.__module__ for f in functions}
        pending: list[tuple[str, Any]] = [(f.__name__, f) for f in functions]
        seen = set()
        for name, value in pending:
            if id(value) not in seen and len(self._holders) < _MOST_HOLDERS:
                seen.add(id(value))
                pending += self._within(name, value)
        self._own = len(self._holders)
        self._holders += {id(x): ("", x) for x in patchable if id(x) not in seen}.values()
        self._first = self.taken()

    def _within(self, name: str, value: Any) -> list[tuple[str, Any]]:
        kind = type(value)
        if kind is FunctionType and value.__module__ in self._modules:
            cells = zip(value.__code__.co_freevars, value.__closure__ or (), strict=True)
            return [("", value.__globals__), (name, value.__dict__), (name, value.__defaults__), *cells]
        if kind is tuple:
            return [(name, x) for x in value]
        is_container = issubclass(kind, dict | list | set) and len(value) <= _MOST_ITEMS
        if is_container or kind is CellType or (issubclass(kind, type) and value.__module__ in self._modules):
            self._holders.append((name, value))
            return [(name or str(key), x) for key, x in _contents(value).items()]
        is_users = kind.__module__ in (*self._modules, "types", "argparse") and kind is not ModuleType
        return [(name, vars(value))] if is_users and hasattr(value, "__dict__") else []

    def taken(self) -> Contents:
        return [_contents(holder) for _, holder in self._holders]

    def initial(self) -> Contents:
        """As a new process has it, with empty caches and buffers of its own."""
        copies: dict[int, Any] = {}

        def own(x: Any) -> Any:
            if type(x) is _CACHE:
                return copies.setdefault(id(x), functools.lru_cache(**x.cache_parameters())(x.__wrapped__))
            is_buffer = type(x) is torch.Tensor and not x.requires_grad and x.numel() <= _MOST_ENTRIES
            return copy.deepcopy(x, copies) if is_buffer else x

        return [{key: own(x) for key, x in held.items()} for held in self._first]

    @contextlib.contextmanager
    def holding(self, contents: Contents | None = None) -> Iterator[None]:
        """Lets the code see these contents, or else the initial ones, and notes in them what it changes."""
        contents, outer = contents or self.initial(), self.taken()
        self._put(contents)
        try:
            yield
        finally:
            left = self.taken()
            for (name, _), old, new in zip(self._holders[: self._own], contents, left, strict=False):
                for key in (key for key in old | new if key not in old or new.get(key, old) is not old[key]):
                    self.changed = self.changed or name or str(key)
            contents[:] = left
            self._put(outer)

    def _put(self, contents: Contents) -> None:
        for (_, holder), wanted in zip(self._holders, contents, strict=True):
            held = _contents(holder)
            if held.keys() != wanted.keys() or any(map(operator.is_not, held.values(), wanted.values())):
                _fill(holder, held, wanted)


def _contents(holder: Any) -> dict[Any, Any]:
    if isinstance(holder, CellType):
        with contextlib.suppress(ValueError):
            return {0: holder.cell_contents}
        return {}
    if isinstance(holder, list):
        return dict(enumerate(holder))
    if isinstance(holder, set):
        return {x: x for x in holder}
    pairs = vars(holder) if isinstance(holder, type) else holder
    return {key: x for key, x in pairs.items() if not (isinstance(key, str) and key.startswith("__"))}


def _fill(holder: Any, held: dict[Any, Any], wanted: dict[Any, Any]) -> None:
    if isinstance(holder, CellType):
        if wanted:
            holder.cell_contents = wanted[0]
    elif isinstance(holder, list):
        holder[:] = wanted.values()
    elif isinstance(holder, set):
        holder.clear()
        holder.update(wanted)
    else:
        is_class = isinstance(holder, type)
        for key in held.keys() - wanted.keys():
            (delattr if is_class else operator.delitem)(holder, key)
        for key, x in wanted.items():
            if key not in held or held[key] is not x:
                (setattr if is_class else operator.setitem)(holder, key, x)
