"""What ATen kernels ask of their inputs without checking it, so that no trial run could find it out."""

from __future__ import annotations

import functools
import math
import re
from collections.abc import Mapping
from typing import Any

_SORTED = {"bucketize": "boundaries", "searchsorted": "sorted_sequence"}
_OVERWRITES = re.compile(r"aten\._?(scatter_?\.src|(unsafe_)?index_put|index_copy|put_?\.|max_unpool)")
_POOL_GRADIENT = re.compile(r"max_pool([23])d(_with_indices)?_backward")
_FREE_TIES = re.compile(r"\b(sort|argsort|topk|kthvalue|median|nanmedian|mode)\b")
_UNINITIALIZED = re.compile(r"aten\.(new_)?empty")
_INDEX_NAMES = re.compile(r"ind(ex|ices)|target|label|sorter|(^|_)ids$")


def must_be_sorted(op: str, argument: str) -> bool:
    return _SORTED.get(op.removeprefix("aten.").partition(".")[0]) == argument


def may_overwrite(function_name: str) -> bool:
    return bool(
        re.fullmatch(r"(scatter|index_put|index_copy|put)_?|__setitem__", function_name.partition(".")[0])
    )


def must_not_repeat(op: str, arguments: Mapping[str, Any]) -> bool:
    """Which of two writes to one place wins is left open."""
    return bool(_OVERWRITES.match(op)) and not arguments.get("accumulate")


@functools.cache
def trusts_indices(op: str) -> bool:
    return op.startswith("aten.") and bool("embedding_dense_backward" in op or _POOL_GRADIENT.search(op))


def index_limit(op: str, arguments: Mapping[str, Any]) -> int:
    """The bound on `indices` of a kernel that trusts them, and would write outside its memory."""
    pool = _POOL_GRADIENT.search(op)
    return int(math.prod(arguments["self"].shape[-int(pool[1]) :]) if pool else arguments["num_weights"])


def breaks_ties_freely(function_name: str) -> bool:
    return "stable" not in function_name and bool(_FREE_TIES.search(function_name))


def leaves_values_unset(op: str) -> bool:
    return bool(_UNINITIALIZED.match(op))


def host_only_outputs(op: str, arguments: Mapping[str, Any]) -> tuple[int, ...]:
    """Scratch outputs that an accelerator's kernel fills otherwise than the CPU's, or leaves empty."""
    if op.startswith("aten.log_sigmoid_forward"):
        return (1,)
    is_batch_norm = re.match(r"aten\._?(native_batch_norm|batch_norm_no_update)", op)
    return (1, 2) if is_batch_norm and "backward" not in op and not arguments.get("training") else ()


def names_an_index(argument: str) -> bool:
    return bool(_INDEX_NAMES.search(argument))
