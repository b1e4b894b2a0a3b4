"""The few places in which DTensor needs a number where it could do with a symbol."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Iterator
from typing import Any
from unittest import mock

import torch
from torch.utils._pytree import tree_leaves, tree_map_only

from verispmd.programs import collectives
from verispmd.programs.functional import all_gather_single
from verispmd.programs.interception import replaced
from verispmd.programs.places import is_callers
from verispmd.semantics.tracing.refusals import refuse
from verispmd.semantics.tracing.symints import SYMBOLIC, from_torch_number
from verispmd.semantics.tracing.tracer import Tracer
from verispmd.symbolic.numbers import term_of


@contextlib.contextmanager
def dtensor_prepared() -> Iterator[None]:
    from torch.distributed.tensor import Shard, _collective_utils
    from torch.distributed.tensor._dtensor_spec import DTensorSpec, TensorMeta
    from torch.distributed.tensor._sharding_prop import ShardingPropagator

    cut, by_fake_tensors = Shard._shard_tensor, ShardingPropagator._propagate_tensor_meta_non_cached

    def result_shapes(self: Any, schema: Any) -> Any:
        """Fake tensors take only PyTorch's own symbols, so stand-ins of the whole shapes are used."""
        given = (schema.args_schema, schema.kwargs_schema)
        sizes = (n for x in tree_leaves(given) for n in (x.shape if isinstance(x, DTensorSpec) else [x]))
        if not any(isinstance(size, SYMBOLIC) for size in sizes):
            return by_fake_tensors(self, schema)
        with Tracer():
            args, kwargs = tree_map_only(
                DTensorSpec, lambda x: torch.zeros(x.shape, dtype=x.tensor_meta.dtype), given
            )
            result = schema.op(*args, **kwargs)
            return tree_map_only(torch.Tensor, lambda y: TensorMeta(y.shape, y.stride(), y.dtype), result)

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
        loss_parallel_for_good(),
        mock.patch.object(torch.SymInt, "__hash__", _hash),
        mock.patch.object(ShardingPropagator, "_propagate_tensor_meta_non_cached", result_shapes),
        mock.patch.object(Shard, "_shard_tensor", shard_tensor),
        replaced(_collective_utils, {"shard_dim_alltoall": all_to_all}),
    ):
        yield


def _hash(size: Any) -> int:
    """It serves DTensor's caches. In anyone else's table, a symbol would miss the number that it equals."""
    if is_callers(sys._getframe(1).f_code.co_filename):
        refuse("it looks up a size or a rank that is a symbol")
    return hash(term_of(from_torch_number(size)))


@contextlib.contextmanager
def loss_parallel_for_good() -> Iterator[None]:
    """A plan can enter `loss_parallel` only around the forward pass, and means it for the backward too."""
    from torch.distributed.tensor.parallel import loss

    try:
        with mock.patch.object(loss, "_disable_custom_loss_ops", lambda: None):
            yield
    finally:
        with contextlib.suppress(KeyError):
            loss._disable_custom_loss_ops()


def has_entered_loss_parallel() -> bool:
    if (module := sys.modules.get("torch.distributed.tensor")) is None:
        return False
    return torch.ops.aten.nll_loss_backward.default in module.DTensor._op_dispatcher._custom_op_handlers


def forget_decisions() -> None:
    """What DTensor decided for one rank, or on one way through the branches, need not hold for the next."""
    if "torch.distributed.tensor" in sys.modules:
        from torch.distributed.tensor import DTensor, _redistribute

        propagator = DTensor._op_dispatcher.sharding_propagator
        for cached in (propagator.propagate_op_sharding, propagator._propagate_tensor_meta_cached):
            cached.cache_clear()
        torch._C._clear_DTensor_sharding_propagator_cache()
        _redistribute._gen_transform_infos.cache_clear()
        _redistribute.clear_redistribute_planner_cache()


def _own_chunk(tensor: Any, dim: int, mesh: Any, mesh_dim: int) -> Any:
    length = tensor.shape[dim] // mesh.size(mesh_dim)
    return tensor.narrow(dim, mesh.get_local_rank(mesh_dim) * length, length).contiguous().clone()
