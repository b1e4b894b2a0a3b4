"""The tensor-parallel layers of megatron-core, as they are published."""

import torch.distributed as dist
import torch.nn.functional as F
from megatron.core import parallel_state
from megatron.core.tensor_parallel import mappings
from megatron.core.tensor_parallel.cross_entropy import vocab_parallel_cross_entropy

from verispmd import program



def loss(logits, target, smoothing):
    flat = F.cross_entropy(logits.flatten(0, 1), target.flatten(), reduction="none", label_smoothing=smoothing)
    return flat.view_as(target)


def parallel_loss(logits, target, smoothing):
    # In place of `initialize_model_parallel`, which needs a GPU.
    parallel_state._TENSOR_MODEL_PARALLEL_GROUP = dist.group.WORLD
    return vocab_parallel_cross_entropy(logits, target, smoothing)


LOSS = "[s,b,v] S(2), int64[s,b] R in [0,v], {} -> R if even"


@program(loss, LOSS.format(0.0), grads="S(2), None")
def good_cross_entropy(logits, target, smoothing):
    return parallel_loss(logits, target, smoothing)


@program(loss, "[s,b,2*v] S(2), int64[s,b] R in [0,2*v], 0.25 -> R on 2")
def bad_cross_entropy_with_label_smoothing(logits, target, smoothing):
    return parallel_loss(logits, target, smoothing)


def same(x):
    return x


@program(same, "[s,h] R -> R", grads="R", output_grads="P(sum)")
def good_copy(x):
    return mappings.copy_to_tensor_model_parallel_region(x, dist.group.WORLD)


@program(same, "[s,h] P(sum) -> R", grads="R")
def good_reduce(x):
    return mappings.reduce_from_tensor_model_parallel_region(x, dist.group.WORLD)


@program(same, "[s,h] R -> S(1) if even", grads="R")
def good_scatter(x):
    return mappings.scatter_to_tensor_model_parallel_region(x, dist.group.WORLD)


@program(same, "[s,h] S(1) -> R if even", grads="S(1)")
def good_gather(x):
    return mappings.gather_from_tensor_model_parallel_region(x, dist.group.WORLD)


@program(same, "[s,h] R -> S(0) if even", grads="R")
def good_scatter_the_sequence(x):
    return mappings.scatter_to_sequence_parallel_region(x, dist.group.WORLD)


@program(same, "[s,h] S(0) -> R if even", grads="S(0)", output_grads="P(sum)")
def good_gather_the_sequence(x):
    return mappings.gather_from_sequence_parallel_region(x, group=dist.group.WORLD)


@program(same, "[s,h] P(sum) -> S(0) if even", grads="R")
def good_reduce_scatter_the_sequence(x):
    return mappings.reduce_scatter_to_sequence_parallel_region(x, dist.group.WORLD)


@program(same, "[s,h] S(0) -> S(1) if even", grads="S(0)")
def good_all_to_all(x):
    return mappings.all_to_all_sp2hp(x, dist.group.WORLD)
