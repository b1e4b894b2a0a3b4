"""`_MaskPartial`: each device looks up the indices that fall in its part of a table, and gives 0 for others.

The helper ops take the numbers of the table's rows as one more tensor, sharded as the rows are. They are
decided for any such numbers, and so for 0, 1, 2, ... too.
"""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np
import torch

from verispmd.core.claim import Claim, TensorArg
from verispmd.core.errors import Unsupported
from verispmd.core.placement import REPLICATE, partial, shard
from verispmd.core.result import Counterexample
from verispmd.frameworks.dtensor.placements import MASK, layout_of, own_argument, placements_of
from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Index, Tensor
from verispmd.semantics.registry import op
from verispmd.verify.adapter import Model

_NO_ROW = "a masked index is replaced by 0, and this device's part of the table has no row 0"


def _embedding_kernel(table: Any, index: Any, rows: Any) -> Any:
    hits = index.unsqueeze(-1) == rows
    found = torch.ops.aten.embedding(table, (hits * torch.arange(len(rows))).sum(-1))
    return found.masked_fill(~hits.any(-1, keepdim=True), 0)


def _gather_kernel(table: Any, index: Any, rows: Any, dim: int) -> Any:
    hits = index.unsqueeze(-1) == rows
    found = torch.ops.aten.gather(table, dim, (hits * torch.arange(len(rows))).sum(-1))
    return found.masked_fill(~hits.any(-1), 0)


@op("dtensor.masked_embedding", kernel=_embedding_kernel)
def masked_embedding(table: Tensor, index: Index, rows: Index) -> Tensor:
    v.require(v.as_tensor(table.shape[0] > 0) | (index.numel == 0), _NO_ROW)
    hits = v.unsqueeze(v.unsqueeze(index, -1) == rows, -1)
    return v.sum(v.where(hits, table, 0), -2).to(table.dtype)


@op("dtensor.masked_gather", kernel=_gather_kernel)
def masked_gather(table: Tensor, index: Index, rows: Index, dim: int) -> Tensor:
    v.require(v.as_tensor(table.shape[dim] > 0) | (index.numel == 0), _NO_ROW)
    for axis, size in enumerate(index.shape):
        if axis != dim:
            table, rows = v.narrow(table, axis, 0, size), v.unsqueeze(rows, axis)
    return v.sum(v.where(index == rows, table, 0), dim, keepdim=True).to(table.dtype)


def mask_model(claim: Claim) -> Model:
    if claim.op not in ("aten.embedding.default", "aten.gather.default"):
        raise Unsupported(f"{MASK} is modelled for embedding and gather alone")
    table, index = claim.inputs
    dims = [own_argument(placement, MASK) for placement in placements_of(index.layout)]
    if len(masked := [int(dim) for dim in dims if dim is not None]) > 1:
        raise Unsupported(f"{MASK} on two mesh axes is not modelled")

    def on_masked_axis(layout: Any, new: Any, others: Any = None) -> Any:
        pairs = zip(placements_of(layout), dims, strict=True)
        return layout_of(tuple((others or old) if dim is None else new for old, dim in pairs))

    rows = TensorArg((table.shape[masked[0]],), on_masked_axis(index.layout, shard(0), REPLICATE), "int64")
    args: tuple[Any, ...] = (table, replace(index, layout=on_masked_axis(index.layout, REPLICATE)), rows)
    outputs = (on_masked_axis(claim.outputs[0], partial("sum")),)
    if claim.op == "aten.gather.default":
        helper = Claim("dtensor.masked_gather", claim.mesh, (*args, masked[0]), outputs)
    else:
        helper = Claim("dtensor.masked_embedding", claim.mesh, args, outputs)

    def restore(found: Counterexample) -> Counterexample:
        """The helper's indices mean nothing without its row numbers, and index 0 shows a missing row too."""
        indices = [np.zeros_like(held, dtype=int).tolist() for held in found.shards[1]]
        return Counterexample(claim, [found.shards[0], indices], device=found.device)

    return Model(helper, restore)
