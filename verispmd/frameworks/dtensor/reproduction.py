"""Writes a finding as a test on gloo processes that needs nothing but torch."""

from __future__ import annotations

import itertools
import math
import re
import string
from collections.abc import Sequence
from importlib import resources
from typing import Any

import numpy as np
import torch

from verispmd.core.claim import Claim, Extent, TensorArg
from verispmd.core.dtypes import KINDS
from verispmd.core.layout import Layout
from verispmd.core.placement import REPLICATE, Placement
from verispmd.core.result import Counterexample, Nested, Reproduction
from verispmd.core.shards import devices, local_shape
from verispmd.formats.claim_text import given_text
from verispmd.frameworks.dtensor.kernels import overload_named, schema_parameters, written_inputs
from verispmd.frameworks.dtensor.norm_partial import norm_order, stacked
from verispmd.frameworks.dtensor.placements import MASK, layout_of, placements_of
from verispmd.semantics.tracing.schemas import has_cpu_kernel

_STRIDED_IMPORT = "from torch.distributed.tensor.placement_types import _StridedShard\n"
_NEEDS_A_GPU = (
    'from unittest import SkipTest\n\nraise SkipTest("the op has no CPU kernel: run this on NCCL")\n'
)
_LOADING = """
import runpy
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
RULES = RULE_FILE
sys.path.append(str(RULES.parent))
runpy.run_path(str(RULES))
"""


def reproduction(question: Claim, found: Counterexample | None, rule_file: str | None) -> Reproduction:
    """The counterexample has the layouts that the rule chose, and the question those it was given."""
    held = question.inputs if found is None else found.claim.inputs
    shards: Sequence[Any] = [None] * len(held) if found is None else found.shards
    inputs = [_input(*tensor, question) for tensor in zip(question.inputs, held, shards, strict=True)]
    imports = [_STRIDED_IMPORT] * any("_StridedShard" in text for text in inputs)
    imports += [_NEEDS_A_GPU] * (
        not has_cpu_kernel(overload_named(question.op)) and question.op.startswith("aten.")
    )
    template = resources.files(__package__).joinpath("reproduction.txt").read_text(encoding="utf-8")
    source = string.Template(template).substitute(
        op=question.op,
        name=re.sub(r"\W", "_", question.op.removeprefix("aten.").removesuffix(".default")),
        given=given_text(question),
        version=torch.__version__,
        imports="".join([*imports, _LOADING * bool(rule_file)]),
        mesh=question.mesh,
        inputs="\n".join(f"        {text}," for text in inputs),
        # A composite op reaches its own rule only there.
        decorator="@torch.inference_mode()\n" * overload_named(question.op)._can_decompose(),
        parameters=", ".join(f"x{position}" for position in range(len(inputs))),
        body=_body(question),
    )
    return Reproduction(source, rule_file)


def _body(question: Claim) -> str:
    """What an op that returns nothing writes to is its result."""
    overload, call = overload_named(question.op), f"torch.ops.{question.op}({_arguments(question)})"
    if overload._schema.returns:
        return f"return {call}"
    return f"{call}\n    return [{', '.join(f'x{k}' for k in written_inputs(question))}]"


def _input(given: TensorArg, held: TensorArg, shards: Sequence[Nested] | None, question: Claim) -> str:
    mesh = [size for size in question.mesh if isinstance(size, int)]
    shape = [size for size in held.shape if isinstance(size, int)]
    spread = held.layout.resolve(len(shape), len(mesh))
    shapes = [local_shape(shape, spread, mesh, device) for device in devices(mesh)]
    if shards is None:
        shards = [np.full(local, 1.0 if KINDS[held.dtype] == "float" else 0).tolist() for local in shapes]
    tensors = [_tensor(values, local, held.dtype) for values, local in zip(shards, shapes, strict=True)]
    # The shards of an index that DTensor masks are the whole index.
    layout = layout_of(tuple(REPLICATE if MASK in p else p for p in placements_of(held.layout)))
    if (order := norm_order(layout)) is None:
        text = _from_shards(layout, shape, tensors)
    else:  # the public way to a partial norm is a norm over a sharded dim
        stack = stacked(held, question)
        parts = _from_shards(stack.layout, stack.shape, [f"{tensor}[None]" for tensor in tensors])
        text = f"torch.linalg.vector_norm({parts}, {order:g}, dim=0)"
    if given.layout == layout:
        return text
    return f"distribute_tensor({text}.full_tensor(), mesh, {_placements(given.layout)}, src_data_rank=None)"


def _from_shards(layout: Layout, shape: Sequence[Extent], tensors: Sequence[str]) -> str:
    return f"from_shards(mesh, {_placements(layout)}, {list(shape)}, [{', '.join(tensors)}])"


def _placements(layout: Layout) -> str:
    return f"[{', '.join(map(_placement, placements_of(layout)))}]"


def _placement(placement: Placement) -> str:
    if placement.op is not None:
        return f'Partial("{"product" if placement.op == "prod" else placement.op}")'
    if placement.dim is None:
        return "Replicate()"
    if placement.pieces > 1:
        return f"_StridedShard({placement.dim}, split_factor={placement.pieces})"
    return f"Shard({placement.dim})"


def _tensor(values: Nested, shape: Sequence[int], dtype: str) -> str:
    if 0 in shape:
        return f"torch.empty({list(shape)}, dtype=torch.{dtype})"
    return f"torch.tensor({_literal(values)}, dtype=torch.{dtype})"


def _literal(value: Any) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_literal, value))}]"
    return f'float("{value}")' if isinstance(value, float) and not math.isfinite(value) else repr(value)


def _arguments(question: Claim) -> str:
    names = (f"x{position}" for position in itertools.count())
    dtypes = {
        key for k, p in enumerate(schema_parameters(question.op)) if p.kind == "dtype" for key in (k, p.name)
    }

    def text(key: int | str, value: Any) -> str:
        if isinstance(value, tuple):
            return f"[{', '.join(text(key, item) for item in value)}]"
        if isinstance(value, str) and key in dtypes:
            return f"torch.{value}"
        return next(names) if isinstance(value, TensorArg) else _literal(value)

    positional = [text(position, value) for position, value in enumerate(question.args)]
    return ", ".join([*positional, *(f"{name}={text(name, value)}" for name, value in question.kwargs)])
