"""Element types. Proofs tell only their kinds apart."""

from __future__ import annotations

from typing import Literal, TypeAlias

from verispmd.core.errors import InputError, suggestion

Kind: TypeAlias = Literal["bool", "int", "float"]

COMPLEX = ("complex64", "complex128")


class _Kinds(dict[str, Kind]):
    """A complex dtype has no semantics, so it is not listed. A kernel can be given real values in it."""

    def __missing__(self, dtype: str) -> Kind:
        if dtype not in COMPLEX:
            raise KeyError(dtype)
        return "float"


# In the order in which they promote.
KINDS = _Kinds(
    {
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
)
_ALIASES = {
    "float8": "float8_e4m3fn",
    "half": "float16",
    "float": "float32",
    "double": "float64",
    "short": "int16",
    "int": "int32",
    "long": "int64",
    "cfloat": "complex64",
    "cdouble": "complex128",
    # As DTensor and XLA print them.
    "b8": "bool",
    "u8": "uint8",
    "bf16": "bfloat16",
    **{f"i{bits}": f"int{bits}" for bits in (8, 16, 32, 64)},
    **{f"f{bits}": f"float{bits}" for bits in (16, 32, 64)},
    **{f"fp{bits}": f"float{bits}" for bits in (16, 32, 64)},
}


def parse_dtype(text: str) -> str:
    name = text.strip().lower().removeprefix("torch.").removeprefix("paddle.")
    name = _ALIASES.get(name, name)
    if name not in KINDS and name not in COMPLEX:
        raise InputError(f"unknown dtype {text[:40]!r}{suggestion(name, KINDS)}")
    return name
