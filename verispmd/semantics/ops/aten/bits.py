"""Ops on how numbers are stored. The prover knows only which entries each result depends on."""

import importlib.util
import re
from typing import Any

import numpy as np

from verispmd.core.dtypes import KINDS
from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import DType, Tensor
from verispmd.semantics.kernels.equivalents import Guarded, cast, check, dtype_named, torch
from verispmd.semantics.op import Op
from verispmd.semantics.ops.aten.binding import Pair, aten
from verispmd.semantics.ops.aten.checks import require_float
from verispmd.semantics.registry import register

_DTYPES = tuple(KINDS)
_IN_NUMPY = {dtype for dtype in KINDS if not dtype.startswith(("bfloat", "float8"))}
_SAMPLES = {"dtype": ["int32", "float32", "float16", "float64"]}


def _width(dtype: str) -> int:
    bits = re.search(r"\d+", dtype)
    return int(bits[0]) if bits else 8


def _reinterpreted(entries: Any, source: float, target: float) -> Any:
    old, new = _DTYPES[int(source)], _DTYPES[int(target)]
    if old in _IN_NUMPY:
        raw = np.array(entries).astype(old).view("uint8")
    else:
        raw = cast(torch.tensor(np.array(entries)), old).view(dtype_named("uint8")).numpy()
    if new == "bool":
        return np.where(raw < 2, raw, np.nan)
    if new not in _IN_NUMPY:
        return torch.tensor(raw).view(dtype_named(new)).double().numpy()
    read = raw.view(new)
    if new == "int64" and any(float(n) != n for n in read.tolist()):
        raise v.Unspecified  # an opaque function's results pass through float64
    return read


def view_as_dtype(self: Tensor, dtype: DType) -> Tensor:
    """Bytes that spell no finite float, or no bool, leave an entry undefined."""
    if dtype == self.dtype:
        return self
    if dtype not in KINDS:
        raise v.Unsupported("complex numbers have no semantics")
    if not {self.dtype, dtype} <= _IN_NUMPY and importlib.util.find_spec("torch") is None:
        raise v.Unsupported("the bytes of bfloat16 and float8 are known only with torch")
    old, new = _width(self.dtype), _width(dtype)
    taken, given = max(new // old, 1), max(old // new, 1)  # of the entries that share their bytes

    def from_entries(entries: Tensor) -> Tensor:
        codes = [_DTYPES.index(self.dtype), _DTYPES.index(dtype)]
        return v.opaque(_reinterpreted, [entries], [1], [given], dtype, codes, total=KINDS[dtype] == "int")

    if old == new:
        return v.select(from_entries(v.unsqueeze(self, -1)), -1, 0)
    v.require(self.ndim > 0, "a tensor of rank 0 cannot change its entries' width")
    *rows, length = self.shape
    v.require(length % taken == 0, f"the last dim must be a multiple of {taken}")
    if taken > 1 and rows:
        v.require(length > 0, f"the stride of an empty row is 1, and no multiple of {taken}")
    groups = v.tabulate((*rows, length // taken, taken), lambda *i: self.at(*i[:-2], i[-2] * taken + i[-1]))
    read = from_entries(groups)
    return v.tabulate(
        (*rows, length // taken * given), lambda *i: read.at(*i[:-1], i[-1] // given, i[-1] % given)
    )


def _guard(arguments: dict[str, Any]) -> None:
    dtypes = {str(arguments["self"].dtype), str(arguments["dtype"])}
    is_faithful = len(dtypes) == 1 or "torch.float64" not in dtypes
    check(is_faithful, "float64 stands in for every float here, and has other bytes")


for _name in ("aten.view.dtype", "aten.view_copy.dtype"):
    register(Op(_name, view_as_dtype, {}, Guarded(_name, _guard), _SAMPLES))


def _frexp(x: Any, part: int) -> Any:
    return np.frexp(x)[int(part)]


@aten("frexp.Tensor")
def frexp(self: Tensor) -> Pair:
    require_float(self)
    return v.opaque(_frexp, [self], [0], [], self.dtype, [0]), v.opaque(_frexp, [self], [0], [], "int32", [1])


def _next_after(x: Any, towards: Any, dtype: int) -> Any:
    return np.nextafter(*(np.asarray(y).astype(_DTYPES[int(dtype)]) for y in (x, towards)))


@aten("nextafter", in_place=True)
def nextafter(self: Tensor, other: Tensor) -> Tensor:
    require_float(self, other)
    dtype = v.result_type(self, other)
    if dtype not in _IN_NUMPY:
        raise v.Unsupported(f"the steps of {dtype} are not modelled")
    return v.opaque(_next_after, [self, other], [0, 0], [], dtype, [_DTYPES.index(dtype)])
