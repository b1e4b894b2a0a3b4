"""Writes one call of a built-in op's torch equivalent as plain ATen calls."""

from __future__ import annotations

from typing import Any

import numpy as np
import torch
from torch.utils._python_dispatch import TorchDispatchMode

from verispmd.core.claim import leaves, map_leaves
from verispmd.report.emit.kernel_calls import KernelArguments
from verispmd.report.emit.source import Code, call, dotted, literal
from verispmd.semantics.lookup import find_op


class _Recorder(TorchDispatchMode):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self.raised_in_torch = False
        self._names: dict[Any, Code] = {}  # tensors hash by identity

    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        return False  # which saves importing it

    def name(self, tensor: Any) -> Code:
        self._names[tensor] = name = Code(f"x{len(self._names)}")
        return name

    def written(self, value: Any) -> Any:
        if isinstance(value, torch.Tensor):
            return self._names.get(value) or call("tensor", [value.tolist(), Code(str(value.dtype))], {})
        if isinstance(value, torch.dtype | torch.layout | torch.memory_format):
            return Code(str(value))
        return str(value) if isinstance(value, torch.device) else value

    def __torch_dispatch__(self, function: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        named = {key: map_leaves(value, self.written) for key, value in (kwargs or {}).items()}
        text = call(dotted("torch.ops", str(function)), map_leaves(args, self.written), named, 4)
        try:
            result = function(*args, **(kwargs or {}))
        except Exception:
            self.lines.append(f"return {text}")
            self.raised_in_torch = True
            raise
        if isinstance(result, torch.Tensor):
            self.lines.append(f"{self._names.get(result) or self.name(result)} = {text}")
        elif isinstance(result, tuple | list):
            self.lines.append(
                f"{literal([Code('_') if x is None else self.name(x) for x in result])} = {text}"
            )
        return result


def recorded(one: KernelArguments) -> str:
    """The text of a function of the call's tensors, from the bracket after its name on."""
    recorder = _Recorder()
    parameters = []

    def to_torch(value: Any) -> Any:
        if isinstance(value, np.ndarray):
            value = torch.tensor(value)
            parameters.append(recorder.name(value))
        return getattr(torch, value.name) if isinstance(value, np.dtype) else value

    args = map_leaves(one.args, to_torch)
    kwargs = {name: map_leaves(value, to_torch) for name, value in one.kwargs.items()}
    kernel = find_op(one.op).kernel
    assert kernel is not None
    try:
        with recorder:
            result = kernel(*args, **kwargs)
        outputs = [recorder.written(x) for x in leaves(result)]
        recorder.lines.append(f"return {literal(outputs if len(outputs) > 1 else outputs[0])}")
    except Exception as error:
        if not recorder.raised_in_torch:
            recorder.lines.append(f"raise ValueError({literal(str(error))})")
    return f"({', '.join(parameters)}):\n" + "".join(f"    {line}\n" for line in recorder.lines)
