"""Calls a registered rule through Paddle's Python bindings, as Paddle's own rule tests do."""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from verispmd.core.claim import TensorArg, leaves
from verispmd.core.layout import Layout
from verispmd.frameworks.paddle.attributes import Reply
from verispmd.frameworks.paddle.library import RuleFunction
from verispmd.semantics.kernels.paddle_kernels import REDUCE_TYPES, import_paddle, to_paddle
from verispmd.verify.adapter import Declined


def call_registered(
    name: str,
    method: str,
    function: RuleFunction,
    mesh: tuple[int, ...],
    tensors: Sequence[Any],
    attributes: Sequence[Any],
) -> Reply:
    """`method` is infer_forward or infer_backward."""
    specs = [
        [_spec(x, mesh) for x in slot] if isinstance(slot, tuple) else _spec(slot, mesh) for slot in tensors
    ]
    rule = _core().get_phi_spmd_rule(name)
    inputs, outputs = getattr(rule, method)(*specs, *map(_exactly, function.attribute_types, attributes))
    return Reply(list(map(str, leaves(inputs))), list(map(str, leaves(outputs))))


def _core() -> Any:
    return import_paddle().base.core


def _exactly(type_name: str, value: Any) -> Any:
    """The bindings convert nothing: 0 is no float, and 0.0 no integer."""
    if type_name in ("int", "long") and not float(value).is_integer():
        raise Declined("the rule takes only integers for one of the kernel's numbers")
    number = {"float": float, "double": float, "int": int, "long": int}.get(type_name)
    return number(value) if number else to_paddle(value)


def _spec(x: TensorArg | None, mesh: tuple[int, ...]) -> Any:
    return (
        _core().DistTensorSpec() if x is None else _core().DistTensorSpec(x.shape, _attribute(x.layout, mesh))
    )


@functools.lru_cache(maxsize=4096)
def _attribute(layout: Layout, mesh: tuple[int, ...]) -> Any:
    """Python can make only a partial sum itself. Any other is what the rule of a reduction answers."""
    mapping = list(layout.dims_mapping or ())
    others = {axis: op for axis, op in layout.partial.items() if op != "sum"}
    attribute = _core().TensorDistAttr()
    attribute.process_mesh = import_paddle().distributed.ProcessMesh(np.arange(math.prod(mesh)).reshape(mesh))
    attribute.dims_mapping = [*mapping, *others]
    if others:
        (op,) = set(others.values())
        spec = _core().DistTensorSpec([math.prod(mesh)] * (len(mapping) + len(others)), attribute)
        reduced = list(range(len(mapping), len(mapping) + len(others)))
        rule = _core().get_phi_spmd_rule("reduce_base")
        _, (attribute,) = rule.infer_forward(spec, reduced, False, REDUCE_TYPES.index(op))
    attribute._set_partial_dims([axis for axis in layout.partial if axis not in others])
    return attribute
