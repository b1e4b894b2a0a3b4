"""Tensors that traced code uses and that are none of its arguments."""

from __future__ import annotations

import functools
import gc
import math
import weakref
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch.utils.weak import WeakIdKeyDictionary

from verispmd.semantics import dsl as v
from verispmd.semantics import recording
from verispmd.semantics.op import Op
from verispmd.semantics.tensor import Tensor
from verispmd.semantics.tracing.program import Instruction
from verispmd.semantics.tracing.refusals import refuse
from verispmd.semantics.tracing.tensors import dtype_name

_MAX_CONSTANT_ENTRIES = 256
_unknowns = WeakIdKeyDictionary()  # so that all traces of an op give one tensor the same function
_buffers = WeakIdKeyDictionary()


def _is_buffer(tensor: Any) -> bool:
    """Only the module that holds it knows. Frozen objects are hidden from the collector's search."""
    if tensor not in _buffers:
        is_frozen = gc.get_freeze_count()
        gc.unfreeze()
        tables = [x for x in gc.get_referrers(tensor) if isinstance(x, dict)]
        holders = (
            x if isinstance(x, dict) else getattr(x, "__dict__", {}) for x in gc.get_referrers(*tables)
        )
        _buffers[tensor] = any(holder.get("_buffers") is table for holder in holders for table in tables)
        if is_frozen:
            gc.freeze()
    return bool(_buffers[tensor])


def may_change(tensor: Any) -> bool:
    is_marked = tensor.requires_grad or isinstance(tensor, torch.nn.Parameter | torch.nn.Buffer)
    return is_marked or _is_buffer(tensor)


def instruction(tensor: Any, is_literal: bool) -> Instruction:
    """A small constant is written out. A proof must hold for any value of a parameter or a buffer."""
    dtype = dtype_name(tensor.dtype)
    if tensor.numel() <= _MAX_CONSTANT_ENTRIES and (is_literal or not may_change(tensor)):
        return Instruction(_CONSTANT, {"entries": _entries(tensor), "dtype": dtype})
    if is_literal:
        refuse(f"it writes out a tensor of shape {list(tensor.shape)}")
    if tensor not in _unknowns:
        _unknowns[tensor] = v.Function("captured", functools.partial(_entry, weakref.ref(tensor)))
    with torch._C._DisableTorchDispatch(), torch._C.DisableTorchFunction():
        is_finite = tensor.is_meta or bool(tensor.data.isfinite().all())
    described = {"shape": tuple(tensor.shape), "dtype": dtype, "is_finite": is_finite}
    return Instruction(_UNKNOWN, {"entry": _unknowns[tensor], **described})


def _entries(tensor: Any) -> np.ndarray[Any, Any]:
    with torch._C._DisableTorchDispatch(), torch._C.DisableTorchFunction():
        return np.array(tensor.tolist()).reshape(tensor.shape)


def _entry(reference: weakref.ref[Any], position: Any) -> Any:
    """Trials take its present values, so that a counterexample fails on the real kernel."""
    tensor = reference()
    if tensor is None or not tensor.numel():
        return position * np.nan
    with torch._C._DisableTorchDispatch(), torch._C.DisableTorchFunction():
        places = torch.as_tensor(np.asarray(position, dtype=np.int64) % tensor.numel())
        return tensor.data.flatten()[places].double().numpy()


def _constant(entries: np.ndarray[Any, Any], dtype: str) -> Tensor:
    flat = entries.ravel().tolist() or [0]
    position, result = v.iota([entries.size]), v.full([entries.size], flat[0], dtype)
    for k, entry in enumerate(flat):
        if k and entry != flat[k - 1]:
            result = v.where(position < k, result, v.as_tensor(entry, dtype))
    return v.reshape(result, entries.shape)


def _unknown(entry: v.Function, shape: Sequence[int], dtype: str, is_finite: bool) -> Tensor:
    if not is_finite:
        recording.caveat("a tensor that it captures holds infinity or NaN, and counts as finite")
    return v.reshape(entry(v.iota([math.prod(shape)])), shape).to(dtype)


_CONSTANT, _UNKNOWN = Op("constant", _constant), Op("captured", _unknown)
