"""PyTorch's `_foreach` ops, as one call of the plain op for each position of their lists."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch

aten = torch.ops.aten

_PREFIX = "_foreach_"
# Where the plain op has another name, or takes an argument only by keyword.
_PLAIN: dict[str, Callable[..., Any]] = {
    "addcdiv": lambda x, a, b, value=1: aten.addcdiv(x, a, b, value=value),
    "addcmul": lambda x, a, b, value=1: aten.addcmul(x, a, b, value=value),
    "maximum": aten.clamp_min,
    "minimum": aten.clamp_max,
    "norm": lambda x, order=2, dtype=None: aten.linalg_vector_norm(x, order, dtype=dtype),
    "powsum": lambda x, order=2, dtype=None: aten.linalg__powsum(x, order, dtype=dtype),
}


def one_by_one(func: Any) -> Callable[..., Any] | None:
    name = func.overloadpacket.__name__
    if not name.startswith(_PREFIX) or func._schema.is_mutable:
        return None
    plain = _PLAIN.get(name.removeprefix(_PREFIX)) or getattr(aten, name.removeprefix(_PREFIX), None)
    # Here a tensor stands for a list of numbers, whose values a trace cannot follow.
    if plain is None or (name.startswith(f"{_PREFIX}addc") and func._overloadname == "Tensor"):
        return None

    def decomposition(*args: Any, **kwargs: Any) -> list[Any]:
        lengths = {len(arg) for arg in args if isinstance(arg, list | tuple)}
        torch._check(
            len(lengths) == 1 and 0 not in lengths, lambda: "the lists must have one positive length"
        )
        return [
            plain(*(arg[k] if isinstance(arg, list | tuple) else arg for arg in args), **kwargs)
            for k in range(min(lengths))
        ]

    return decomposition
