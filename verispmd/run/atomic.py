"""Writes a file so that a reader finds either the old content or all of the new."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path

from verispmd.core.errors import InputError


def write_bytes(path: str | os.PathLike[str], content: bytes) -> None:
    """Creates missing folders, and keeps the permissions of a file that it replaces."""
    target = Path(path)
    if target.exists() and not target.is_file():
        # Renaming over a pipe or a device such as /dev/stdout would destroy it.
        target.write_bytes(content)
        return
    if target.is_symlink():
        target = target.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        draft.write_bytes(content)
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise


def write_text(path: str | os.PathLike[str], text: str) -> None:
    write_bytes(path, text.encode("utf-8", "backslashreplace"))


def refuse_foreign(path: str | os.PathLike[str], is_ours: Callable[[bytes], object], kind: str) -> None:
    """Raises `InputError` unless the file may be replaced: it is missing, empty, or what we wrote."""
    if os.path.isfile(path) and (content := Path(path).read_bytes()).strip() and not is_ours(content):
        raise InputError(f"{path} is not {kind} that verispmd wrote, so it is not overwritten")
