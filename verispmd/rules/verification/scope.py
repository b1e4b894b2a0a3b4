"""What a verdict on a rule covers, in words and as JSON."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from verispmd.rules.bounds import Bounds
from verispmd.rules.rule import Rule

_SHARDS = {
    "any": "uneven and empty shards included",
    "nonempty": "if no shard is empty",
    "even": "if shards are even",
}


def bounds_of(
    rule: Rule, bounds: Bounds, sampled: Mapping[str, Any], not_asked: Sequence[str]
) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "max_rank": bounds.max_rank,
        "max_mesh_axes": bounds.max_mesh_axes,
        "max_tensors": bounds.max_tensors,
        "co_shard": rule.co_shard or bounds.co_shard,
        "split": rule.split,
        "sampled": {name: _plain(values) for name, values in sampled.items()},
        "not_asked": list(not_asked),
    }
    return {name: value for name, value in fields.items() if value not in ({}, [])}


def _plain(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    finite = isinstance(value, float) and abs(value) < float("inf")
    return value if finite or isinstance(value, int | str | None) else str(value)


def scope_of(rule: Rule, fields: Mapping[str, Any]) -> str:
    axes = fields["max_mesh_axes"]
    text = (
        f"{rule.promise} for all tensor and mesh sizes, {_SHARDS[rule.split]}, "
        f"up to rank {fields['max_rank']} and {axes} mesh {'axis' if axes == 1 else 'axes'}"
    )
    if fields["co_shard"]:
        text += ", also with several axes on one dim"
    if sampled := fields.get("sampled"):
        text += f"; only sampled: {', '.join(sampled)}"
    if not_asked := fields.get("not_asked"):
        text += f"; never given {', '.join(not_asked)}, which the rule has no parameter for"
    return text
