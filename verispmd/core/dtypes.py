"""Element types. Proofs tell only their kinds apart."""

from __future__ import annotations

from typing import Literal, TypeAlias

from verispmd.core.errors import InputError, suggestion

Kind: TypeAlias = Literal["bool", "int", "float"]

# In the order in which they promote.
KINDS: dict[str, Kind] = {
    "bool": "bool",
    "uint8": "int",
    "int8": "int",
    "int16": "int",
    "int32": "int",
    "int64": "int",
    "float16": "float",
    "bfloat16": "float",
    "float32": "float",
    "float64": "float",
}
_ALIASES = {
    "half": "float16",
    "float": "float32",
    "double": "float64",
    "short": "int16",
    "int": "int32",
    "long": "int64",
}


def parse_dtype(text: str) -> str:
    name = text.strip().lower().removeprefix("torch.").removeprefix("paddle.")
    name = _ALIASES.get(name, name)
    if name not in KINDS:
        raise InputError(f"unknown dtype {text[:40]!r}{suggestion(name, KINDS)}")
    return name
