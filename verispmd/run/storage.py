"""Values on disk, a file each. Runs can share the folder, and a damaged entry reads as absent."""

from __future__ import annotations

import contextlib
import dataclasses
import hashlib
import io
import os
import pickle
import sys
import zlib
from pathlib import Path
from typing import Any

import verispmd.core.result  # noqa: F401 (entries can only name classes that are already imported)
from verispmd.core.layout import Layout
from verispmd.core.placement import Placement
from verispmd.run.atomic import write_bytes

FOLDER_VARIABLE = "VERISPMD_CACHE_DIR"
ABSENT: Any = object()
_FORMAT = "v1"
_MAX_PER_BUCKET = 400  # in each of 256 buckets
_CONSTRUCTORS = {
    ("fractions", "Fraction"),
    ("verispmd.core.result", "Result"),
    ("verispmd.core.placement", "parse_placement"),
    ("verispmd.core.terms.nodes", "node"),
}


class _ValueUnpickler(pickle.Unpickler):
    """Builds plain data and verispmd's own immutable records. It imports nothing and calls nothing else."""

    def find_class(self, module: str, name: str) -> Any:
        found = getattr(sys.modules.get(module), name, None)
        if (module, name) in _CONSTRUCTORS or _is_record(found):
            return found
        raise pickle.UnpicklingError(f"{module}.{name} may not be stored")


def _is_record(found: Any) -> bool:
    if not isinstance(found, type) or not found.__module__.startswith("verispmd."):
        return False
    if dataclasses.is_dataclass(found):
        return bool(found.__dataclass_params__.frozen) and not hasattr(found, "__post_init__")  # type: ignore[attr-defined]
    return issubclass(found, tuple | Layout | Placement)


def folder() -> str:
    if chosen := os.environ.get(FOLDER_VARIABLE):
        return chosen
    return os.path.join(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "verispmd")


def _place(key: str) -> tuple[str, bytes]:
    digest = hashlib.sha256(key.encode("utf-8", "backslashreplace")).digest()
    name = digest.hex()
    return f"{folder()}/{_FORMAT}/{name[:2]}/{name[2:]}", digest


def load(key: str) -> Any:
    """The value stored under the key, or `ABSENT`."""
    path, digest = _place(key)
    try:
        with open(path, "rb", buffering=0) as file:
            content = file.readall()
        checksum, packed = content[:32], content[32:]
        if checksum != hashlib.sha256(digest + packed).digest():
            return ABSENT
        return _ValueUnpickler(io.BytesIO(zlib.decompress(packed))).load()
    except Exception:
        return ABSENT


def save(key: str, value: Any) -> None:
    """A folder that is full or cannot be written costs speed and nothing else."""
    path, digest = _place(key)
    packed = zlib.compress(pickle.dumps(value, protocol=5), 1)
    with contextlib.suppress(OSError):
        write_bytes(path, hashlib.sha256(digest + packed).digest() + packed)
        if digest[-1] % 64 == 0:
            _evict(Path(path).parent)


def _evict(bucket: Path) -> None:
    entries = list(bucket.iterdir())
    if len(entries) > _MAX_PER_BUCKET:
        entries.sort(key=lambda entry: entry.stat().st_mtime)
        for entry in entries[: len(entries) // 2]:
            entry.unlink()
