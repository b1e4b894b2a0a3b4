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
    "float8_e4m3fn": "float",
    "float8_e4m3fnuz": "float",
    "float8_e5m2": "float",
    "float8_e5m2fnuz": "float",
    "float16": "float",
    "bfloat16": "float",
    "float32": "float",
    "float64": "float",
}
_ALIASES = {
    "float8": "float8_e4m3fn",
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
