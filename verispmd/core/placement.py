"""How a tensor lies along one mesh axis."""

from __future__ import annotations

import re
from functools import lru_cache

from verispmd.core.errors import InputError, suggestion

PARTIAL_OPS = ("sum", "avg", "max", "min", "prod", "any", "all")
_PARTIAL_ALIASES = {"mean": "avg", "product": "prod"}
_KINDS = {
    "r": "R",
    "replicate": "R",
    "s": "S",
    "shard": "S",
    "ss": "SS",
    "stridedshard": "SS",
    "_stridedshard": "SS",
    "_s": "SS",
    "p": "P",
    "partial": "P",
}
_KEYWORDS = re.compile(r"\b(?:dim|sf|split_factor|reduce_op|reduce_type)=|reducetype\.kred|['\"]")
_FACTOR_FIRST = re.compile(r"\(((?:sf|split_factor)=[^,]*),([^,]*)\)")


class Placement(str):
    """`R`, `S(d)`, `SS(d,k)` or `P(op)`. It is that string, with its parts as attributes."""

    __slots__ = ("dim", "op", "pieces")

    dim: int | None  # for S and SS
    pieces: int  # for SS, and otherwise 1
    op: str | None  # for P

    def __reduce__(self) -> tuple[object, ...]:
        return parse_placement, (str(self),)


@lru_cache(maxsize=4096)
def _placement(text: str, dim: int | None, pieces: int, op: str | None) -> Placement:
    placement = Placement(text)
    placement.dim, placement.pieces, placement.op = dim, pieces, op
    return placement


REPLICATE = _placement("R", None, 1, None)


def shard(dim: int, pieces: int = 1) -> Placement:
    return _placement(f"S({dim})" if pieces == 1 else f"SS({dim},{pieces})", dim, pieces, None)


def partial(op: str) -> Placement:
    return _placement(f"P({op})", None, 1, op)


def parse_partial_op(text: object) -> str:
    name = str(text).strip().lower()
    name = _PARTIAL_ALIASES.get(name, name)
    if name not in PARTIAL_OPS:
        hint = suggestion(name, PARTIAL_OPS) or f"; use one of {', '.join(PARTIAL_OPS)}"
        raise InputError(f"unknown partial op {str(text)[:40]!r}{hint}")
    return name


@lru_cache(maxsize=4096)
def parse_placement(text: str) -> Placement:
    """Reads our spelling and those that PyTorch and Paddle print, in any letter case and spacing."""
    plain = _FACTOR_FIRST.sub(r"(\2,\1)", "".join(text.split()).lower())
    plain = re.sub(r"^s(hard)?(?=\(.*(sf|split_factor)=)", "ss", re.sub(r"^s([0-9]+)$", r"s(\1)", plain))
    plain = _KEYWORDS.sub("", plain)
    match = re.fullmatch(r"(\w+)(?:\(([^()]*)\))?", plain)
    kind = _KINDS.get(match[1]) if match else None
    inside = (match[2] or "") if match else ""
    if kind == "R" and not inside:
        return REPLICATE
    if kind == "P":
        return partial(parse_partial_op(inside or "sum"))
    if kind == "S" and re.fullmatch(r"-?[0-9]{1,9}", inside):
        return shard(int(inside))
    if kind == "SS" and (numbers := re.fullmatch(r"(-?[0-9]{1,9}),([1-9][0-9]{0,8})", inside)):
        return shard(int(numbers[1]), int(numbers[2]))
    hint = suggestion(match[1].title(), ("Replicate", "Shard", "Partial")) if match and not kind else ""
    raise InputError(f"unknown placement {text[:40]!r}{hint or '; write R, S(d), SS(d,k) or P(op)'}")
