"""Notices a kernel that writes twice to one place. On a GPU either write may win."""

from __future__ import annotations

from typing import Any

import torch
from torch.utils._python_dispatch import TorchDispatchMode

from verispmd.gpu_check.observation import CannotRun


class RepeatedWrite(CannotRun):
    """Its inputs make the kernel's result a matter of chance."""


class RefuseRaces(TorchDispatchMode):  # type: ignore[misc]
    """Raises `RepeatedWrite` in place of such a write."""

    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        return False  # or the first use imports all of dynamo

    def __torch_dispatch__(self, function: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        counts = _write_counts(function, args, kwargs or {})
        if counts is not None and counts.numel() and counts.max() > 1:
            raise RepeatedWrite("an index occurs twice, and on a GPU either write may win")
        return function(*args, **(kwargs or {}))


def _write_counts(function: Any, args: Any, kwargs: Any) -> Any:
    """For each entry of the target, by the accumulating twin of the op. None for other ops."""
    name = (
        function._schema.name.removeprefix("aten::").strip("_").removeprefix("unsafe_").removesuffix("_impl")
    )
    if name not in ("scatter", "index_put", "index_copy", "put"):
        return None
    given = dict(zip((argument.name for argument in function._schema.arguments), args, strict=False)) | kwargs
    if given.get("accumulate") or "reduce" in given:
        return None
    zeros = torch.zeros(given["self"].shape)
    if name == "index_put":
        return torch.ops.aten.index_put(zeros, given["indices"], torch.ones(()), True)
    if name == "index_copy":
        return zeros.index_add(given["dim"], given["index"], torch.ones(given["source"].shape))
    ones = torch.ones(given["index"].shape)
    if name == "put":
        return zeros.put(given["index"], ones, True)
    return zeros.scatter_add(given["dim"], given["index"], ones) if "src" in given else None
