"""The ways in which reading or running a claim can fail."""

from __future__ import annotations

from collections.abc import Iterable


class InputError(ValueError):
    """Something that the user wrote cannot be used. The message names the cause."""


class IllFormed(Exception):
    """A layout does not fit its tensor and mesh."""


class Rejected(Exception):
    """The op's kernel raises on these arguments."""


class Unsupported(Exception):
    """The op may well accept these arguments, but verispmd has no semantics for them."""


def suggestion(name: str, valid: Iterable[str]) -> str:
    """A clause that names the nearest valid spelling, or nothing if none is near."""
    import difflib

    nearest = difflib.get_close_matches(name[:200], list(valid), n=1, cutoff=0.6)
    return f"; did you mean {nearest[0]!r}?" if nearest else ""


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
