"""What a rule's code suggests about the calls on which it may turn."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

_MAX_NUMBERS, _LARGEST = 3, 32  # samples multiply, and large ones are slow to prove


class Hints(NamedTuple):
    """They only ever add calls."""

    dtypes: bool = False  # it may read them
    infinities: bool = False  # it may test for them
    numbers: tuple[int, ...] = ()  # written in it

    @property
    def integers(self) -> list[int]:
        """Both sides of each threshold."""
        small = [n for n in self.numbers if n <= _LARGEST][:_MAX_NUMBERS]
        return [value for n in small for value in (n, n + 1)]

    def values(self, kind: str, sampled: bool) -> list[Any]:
        """Further values for a parameter of this kind."""
        integers = self.integers if sampled else []
        if kind in ("scalar", "operand"):
            return [*integers, *([-math.inf, math.inf] if self.infinities else [])]
        if kind == "ints":
            return [(n,) * length for n in integers for length in (1, 2)]
        return list(integers) if kind in ("int", "size") else []
