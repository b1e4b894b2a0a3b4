"""Calls of an ATen op that PyTorch's own test samples lead to, forward or backward."""

from __future__ import annotations

import contextlib
import functools
import itertools
import re
import warnings
from collections.abc import Iterator
from typing import Any

import torch
from torch.utils._python_dispatch import TorchDispatchMode

from verispmd.core.claim import Claim, leaves, map_leaves
from verispmd.core.dtypes import KINDS
from verispmd.frameworks.dtensor.kernels import described
from verispmd.semantics.tracing.schemas import STORAGE_ARGUMENTS

_MAX_OPINFOS, _MAX_SAMPLES = 3, 40
# Words in which the name of an ATen op differs from that of the function which calls it.
_DECORATION = re.compile(
    r"nn\.functional|native|backward|forward|_data|_ex$|with_indices|dense|legit|fused|[123]d$"
)


def sampled_calls(overload: Any) -> list[Claim]:
    """The smallest first."""
    recorder = _Recorder(overload)
    for info in _related_opinfos(overload):
        with (
            contextlib.suppress(Exception),
            warnings.catch_warnings(action="ignore"),
            torch.random.fork_rng([]),
        ):
            samples = info.sample_inputs("cpu", torch.float32, requires_grad=info.supports_autograd)
            for sample in itertools.islice(samples, _MAX_SAMPLES):
                with contextlib.suppress(Exception), recorder:
                    results = leaves(info.op(sample.input, *sample.args, **sample.kwargs))
                    torch.autograd.backward([y.sum() for y in results if y.requires_grad])
        if recorder.calls:
            break
    return sorted(recorder.calls, key=lambda call: sum(torch.Size(x.shape).numel() for x in call.inputs))


@functools.cache
def _opinfos() -> list[Any]:
    try:
        from torch.testing._internal.common_methods_invocations import op_db
    except ImportError:  # they need packages that torch does not install, such as expecttest
        return []
    return list(op_db)


def _stem(name: str) -> str:
    return re.sub(r"[._]", "", _DECORATION.sub("", _DECORATION.sub("", name).rstrip("_")))


def _related_opinfos(overload: Any) -> Iterator[Any]:
    """Those whose name has the same stem come first, and then those whose stem overlaps."""
    name = overload._schema.name.partition("::")[2]
    stem, dims = _stem(name), re.findall(r"[123]d", name)

    def closeness(info: Any) -> tuple[bool, bool, int]:
        own = _stem(info.name) + info.variant_test_name
        return _stem(info.name) != stem, any(d not in info.name for d in dims), abs(len(own) - len(stem))

    related = [
        info
        for info in _opinfos()
        if stem in _stem(info.name)
        or any(len(w) > 4 and w in stem for w in (_stem(info.name), info.variant_test_name))
    ]
    return itertools.islice(sorted(related, key=closeness), _MAX_OPINFOS)


class _Recorder(TorchDispatchMode):  # type: ignore[misc]
    def __init__(self, overload: Any) -> None:
        super().__init__()
        self._overload = overload
        self.calls: dict[Claim, None] = {}

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs = kwargs or {}
        if str(func) == str(self._overload).replace("_.", "."):  # an in-place op is called as its twin is
            named = tuple((k, map_leaves(v, _value)) for k, v in kwargs.items() if k not in STORAGE_ARGUMENTS)
            call = Claim(str(self._overload), (), map_leaves(args, _value), (), named)
            if all(x.dtype in KINDS for x in call.inputs):
                self.calls[call] = None
        return func(*args, **kwargs)


def _value(value: Any) -> Any:
    if isinstance(value, torch.dtype):
        return str(value).removeprefix("torch.")
    return described(value) if isinstance(value, torch.Tensor) else value
