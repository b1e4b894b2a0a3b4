"""The few places in which DTensor needs a number for the rank, although its shards are even."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import Any
from unittest import mock

from verispmd.programs import collectives
from verispmd.programs.functional import all_gather_single
from verispmd.programs.interception import replaced


@contextlib.contextmanager
def dtensor_prepared() -> Iterator[None]:
    from torch.distributed.tensor import Shard, _collective_utils

    cut = Shard._shard_tensor

    def shard_tensor(self: Any, tensor: Any, mesh: Any, mesh_dim: int, src_data_rank: int | None = 0) -> Any:
        if tensor.shape[self.dim] % mesh.size(mesh_dim):
            return cut(self, tensor, mesh, mesh_dim, src_data_rank)
        if src_data_rank is not None:
            tensor = collectives.start("scatter", "root", mesh.get_group(mesh_dim), tensor, src_data_rank)[
                1
            ]()
        return _own_chunk(tensor, self.dim, mesh, mesh_dim)

    def all_to_all(input: Any, gather_dim: int, shard_dim: int, mesh: Any, mesh_dim: int) -> Any:
        return _own_chunk(all_gather_single(input, gather_dim, (mesh, mesh_dim)), shard_dim, mesh, mesh_dim)

    with (
        mock.patch.object(Shard, "_shard_tensor", shard_tensor),
        replaced(_collective_utils, {"shard_dim_alltoall": all_to_all}),
    ):
        yield


def _own_chunk(tensor: Any, dim: int, mesh: Any, mesh_dim: int) -> Any:
    length = tensor.shape[dim] // mesh.size(mesh_dim)
    return tensor.narrow(dim, mesh.get_local_rank(mesh_dim) * length, length).contiguous().clone()
