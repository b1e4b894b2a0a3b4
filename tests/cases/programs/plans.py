"""Plans in each of DTensor's styles. The name of each begins with its right verdict."""

import torch
import torch.distributed as dist
import torch.nn.functional as F
from torch import nn
from torch.distributed.fsdp import fully_shard
from torch.distributed.tensor import DTensor, Partial, Replicate, Shard, distribute_module, distribute_tensor
from torch.distributed.tensor.experimental import local_map
from torch.distributed.tensor.parallel import (
    ColwiseParallel,
    PrepareModuleOutput,
    RowwiseParallel,
    SequenceParallel,
    loss_parallel,
    parallelize_module,
)

from verispmd import plan


class Mlp(nn.Module):
    def __init__(self, dropout=0.0, width=12):
        super().__init__()
        self.norm, self.up, self.down = nn.LayerNorm(8), nn.Linear(8, width), nn.Linear(width, 8)
        self.dropout = nn.Dropout(dropout)

    def forward(self, x):
        return x + self.down(self.dropout(F.gelu(self.up(self.norm(x)))))


def tensor_parallel(model, mesh):
    return parallelize_module(model, mesh, {"up": ColwiseParallel(), "down": RowwiseParallel()})


@plan(Mlp, "[b,s,8] R -> R on 2")
def good_for_all_batches(model, mesh):
    return tensor_parallel(model, mesh)


@plan(lambda: Mlp(width=11), "[3,8] R -> R on 2")
def good_on_uneven_shards(model, mesh):
    styles = {"up": ColwiseParallel(use_local_output=False), "down": RowwiseParallel()}
    parallelize_module(model, mesh, styles)


GRID = "[4,3,8] (S(0),R) -> (S(0),R) on 2x2"


@plan(Mlp, GRID, names=("dp", "tp"), grads={"*": "(P(sum),R)"})
def good_data_by_tensor_parallel(model, mesh):
    tensor_parallel(model, mesh["tp"])


@plan(Mlp, GRID, names=("dp", "tp"))
def bad_nobody_sums_over_the_data_axis(model, mesh):
    tensor_parallel(model, mesh["tp"])


def summing(grad, group):
    grad = grad.clone()
    dist.all_reduce(grad, group=group)
    return grad


@plan(Mlp, "[b,8] S(0) -> S(0)")
def good_hooks_sum_the_gradients(model, mesh):
    for parameter in model.parameters():
        parameter.register_hook(lambda grad: summing(grad, mesh.get_group()))


@plan(Mlp, "[2,4,8] S(1) -> S(1) on 2")
def good_sequence_parallel(model, mesh):
    styles = {
        "norm": SequenceParallel(),
        "up": ColwiseParallel(input_layouts=Shard(1)),
        "down": RowwiseParallel(output_layouts=Shard(1)),
    }
    parallelize_module(model, mesh, styles)


@plan(Mlp, "[2,4,8] S(1) -> S(1) on 2")
def bad_norm_is_left_out_of_the_sequence_plan(model, mesh):
    styles = {"up": ColwiseParallel(input_layouts=Shard(1)), "down": RowwiseParallel(output_layouts=Shard(1))}
    parallelize_module(model, mesh, styles)


@plan(Mlp, "[3,8] R -> R on 2")
def good_by_distribute_tensor(model, mesh):
    def partition(name, module, mesh):
        for key, dim in {"up": {"weight": 0, "bias": 0}, "down": {"weight": 1}}.get(name, {}).items():
            setattr(module, key, nn.Parameter(distribute_tensor(getattr(module, key), mesh, [Shard(dim)])))

    def enter(_, inputs, mesh):
        return DTensor.from_local(inputs[0], mesh, [Replicate()])

    return distribute_module(model, mesh, partition, enter, lambda _, y, __: y.full_tensor())


def mapped(model, mesh, gradient):
    tensor_parallel(model, mesh)
    up = model.up
    shards = ([Replicate()], [Shard(0)], [Shard(0)])
    linear = local_map(F.linear, [Shard(1)], shards, ([gradient], *shards[1:]), mesh)
    up.forward = lambda x: linear(x, up.weight, up.bias)


@plan(Mlp, "[3,8] R -> R on 2")
def good_local_map(model, mesh):
    mapped(model, mesh, Partial())


@plan(Mlp, "[3,8] R -> R on 2")
def bad_local_map_calls_a_partial_gradient_replicated(model, mesh):
    mapped(model, mesh, Replicate())


@plan(Mlp, "[4,8] R -> R on 2", backward=False)
def bad_output_is_summed_twice(model, mesh):
    tensor_parallel(model, mesh)
    twice = PrepareModuleOutput(output_layouts=Partial(), desired_output_layouts=Replicate())
    parallelize_module(model.down, mesh, twice)


class Classifier(nn.Module):
    def __init__(self):
        super().__init__()
        self.head = nn.Linear(8, 12, bias=False)

    def forward(self, x, target):
        return F.cross_entropy(self.head(x), target)


@plan(Classifier, "[5,8] R, int64[5] R in [0,12] -> R on 2")
def good_loss_parallel(model, mesh):
    parallelize_module(model, mesh, {"head": ColwiseParallel(use_local_output=False)})
    model.forward = loss_parallel()(model.forward)


@plan(lambda: Mlp(dropout=0.5), "[3,8] R -> R on 2")
def unknown_dropout(model, mesh):
    tensor_parallel(model, mesh)


@plan(Mlp, "[4,8] S(0) -> S(0) on 2")
def unknown_fsdp(model, mesh):
    fully_shard(model, mesh=mesh)
