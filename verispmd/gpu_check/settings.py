"""Where and how claims are run."""

from __future__ import annotations

from dataclasses import dataclass

from verispmd.core.errors import InputError, suggestion

DTYPES = ("float64", "float32", "tf32", "bfloat16", "float16")
MAX_STRATEGIES = 64  # of one rule
TIMEOUT = 60  # seconds for one claim, or one collective


@dataclass(frozen=True)
class Settings:
    device: str | None = "cpu"  # None takes CUDA if there is one
    dtype: str = "float64"  # what stands in for the claim's float32
    seed: int = 0
    realistic: bool = False  # whether a symbolic claim is also run at the sizes of a model
    max_elements: int | None = None  # what one run may hold on all devices; None suits the device

    def __post_init__(self) -> None:
        if self.dtype not in DTYPES:
            hint = suggestion(self.dtype, DTYPES) or f"; use one of {', '.join(DTYPES)}"
            raise InputError(f"unknown dtype {self.dtype[:40]!r}{hint}")
        if self.seed < 0:
            raise InputError("the seed cannot be negative")

    @property
    def storage(self) -> str:
        """TF32 is float32 with coarser products."""
        return "float32" if self.dtype == "tf32" else self.dtype

    @property
    def element_budget(self) -> int:
        return self.max_elements or (2**22 if self.device == "cpu" else 2**24)
