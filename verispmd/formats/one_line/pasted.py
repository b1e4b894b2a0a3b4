"""Respells a line that was pasted from a review, a log or a framework's printout as one would type it."""

from __future__ import annotations

import re
import unicodedata

_PLAIN = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'", "−": "-", "`": None})
_ARROWS = re.compile(r"[→⟶⇒⟹➔➜]|=>|-->|[–—]>")
_BULLET = re.compile(r"^(?:[-*+•‣◦>]|[0-9]{1,3}[.)])\s+")
_COMMENT = re.compile(r"\s(?:#|//).*")
_QUOTED = re.compile(r"""(["'])([^"']*->[^"']*)\1""")
# DTensor prints `Spec(f32[4, 8](S(1)))`, and in older releases `Spec(S(1) on (4, 8))`.
_PLACEMENTS = r"(?P<placements>(?:[^()]|\([^()]*\))*?)"
_SPEC = re.compile(rf"\bSpec\((?P<dtype>\w+)\[(?P<shape>[^][]*)\]\({_PLACEMENTS}\)\)")
_OLD_SPEC = re.compile(rf"\bSpec\((?P<dtype>)\(?{_PLACEMENTS}\)? on \((?P<shape>[^()]*)\)\)")
_PARTIAL_AXES = re.compile(r"(?i:partial)\s*\[([0-9, ]+)\]")
_SHORT_SHARD = re.compile(r"(?<![\w*+])S([0-9]+)(?![\w*+])")


def as_typed(text: str) -> str:
    text = "".join(c for c in text if unicodedata.category(c) != "Cf")  # zero-width spaces and the like
    text = _ARROWS.sub("->", text.translate(_PLAIN)).strip()
    text = _COMMENT.sub("", _BULLET.sub("", text)).strip()
    if quoted := _QUOTED.fullmatch(text):
        text = quoted[2]
    inputs, arrow, outputs = text.partition("->")
    for spec in (_SPEC, _OLD_SPEC):
        inputs = spec.sub(lambda match: f"{match['dtype']}[{match['shape']}] {_layout(match)}", inputs)
        outputs = spec.sub(_layout, outputs)
    text = _PARTIAL_AXES.sub(_pending_sums, inputs + arrow + outputs)
    return "".join(map(_with_shards, re.split(r"(\[[^][]*\])", text)))


def _layout(spec: re.Match[str]) -> str:
    return re.sub(r",(?![^()]*\))", " ", spec["placements"])


def _pending_sums(match: re.Match[str]) -> str:
    return " ".join(f"partial sum on {axis}" for axis in re.findall("[0-9]+", match[1]))


def _with_shards(part: str) -> str:
    """`S0` is `S(0)`, except in a shape, where it is a symbol."""
    is_shape = part.startswith("[") and not re.search(r"\b[RP]\b", part)
    return part if is_shape else _SHORT_SHARD.sub(r"S(\1)", part)
