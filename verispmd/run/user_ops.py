"""Loads the files and modules that define a user's ops, and remembers them for workers on other machines."""

from __future__ import annotations

import os
from collections.abc import Iterable

loaded: list[str] = []


def load(targets: Iterable[str | os.PathLike[str]]) -> None:
    for target in map(os.fspath, targets):
        from verispmd.semantics.registry import load_ops

        load_ops(target)
        place = os.path.abspath(target) if os.path.exists(target) else target
        if place not in loaded:
            loaded.append(place)
