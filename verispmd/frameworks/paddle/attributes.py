"""Paddle's `TensorDistAttr` as a layout."""

from __future__ import annotations

import functools
import re
from typing import NamedTuple

from verispmd.core.layout import Layout

_MAPPING = re.compile(r"dim_mappings: \[(.*?)\], ")
_PARTIAL = re.compile(r"Partial\(dims:(-?\d+), (\w+)\)")


class Reply(NamedTuple):
    """The printed attributes that a rule returned, with lists flattened."""

    inputs: list[str]
    outputs: list[str]


@functools.lru_cache(maxsize=4096)
def layout_of(printed: str) -> Layout:
    """Only the printed form has the type of a partial, and every mesh axis of a dim."""
    mapping = _MAPPING.search(printed)
    if mapping is None:
        raise ValueError(f"cannot read the attribute {printed}")
    dims = [
        [int(axis) for axis in re.findall(r"-?\d+", axes)] for axes in re.findall(r"\[(.*?)\]", mapping[1])
    ]
    return Layout(dims_mapping=dims, partial={int(axis): op for axis, op in _PARTIAL.findall(printed)})
