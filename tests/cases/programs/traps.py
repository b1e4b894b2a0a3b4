"""Code that is wrong only where a small run does not look, or right where one looks wrong.

The name of each begins with its verdict. A `good_sampled_` one must not be called complete.
"""

import dataclasses
import functools
import os

import torch
import torch.distributed as dist
import torch.distributed._functional_collectives as funcol
import torch.nn.functional as F
from torch import nn
from torch._utils import _flatten_dense_tensors, _unflatten_dense_tensors
from torch.distributed.device_mesh import DeviceMesh
from torch.distributed.tensor import DTensor, Replicate, Shard
from torch.distributed.tensor.parallel import ColwiseParallel, parallelize_module

from verispmd import plan, program

ROWS = "[n,k] S(0) -> R"


def summed(x, group=None):
    x = x.clone()
    dist.all_reduce(x, group=group)
    return x


def same(x):
    return x.clone()


def total(x):
    return x.sum(0)


def total_unless(is_wrong, x):
    return summed(x.sum(0) * (2 if is_wrong else 1))


# Writes that autograd does not count


def batch_norm(x, mean, variance):
    return F.batch_norm(x, mean, variance, training=True)


@program(batch_norm, "[4,2] R, [2] R, [2] R -> R on 2")
def bad_batch_norm_keeps_no_statistics(x, mean, variance):
    return batch_norm(x, None, None)


def descend(weight, grad):
    weight.data = weight.data - grad
    return grad.clone()


@program(descend, "[n] S(0), [n] S(0) -> S(0)")
def bad_update_ascends(weight, grad):
    return -descend(weight, -grad)


# Laws of sums


def looked_up(weight, ids):
    return F.embedding(ids, weight)


@program(looked_up, "[v,h] S(0), int64[t] R in [0,v] -> R if even")
def bad_only_the_first_node_looks_up(weight, ids):
    ids = ids - dist.get_rank() * weight.shape[0]
    is_own = (ids >= 0) & (ids < weight.shape[0]) & (torch.full((), dist.get_rank()) < 8)
    return summed(looked_up(weight, ids * is_own) * is_own[:, None])


# Symbols that are taken for numbers


@program(total, ROWS)
def unknown_size_in_a_table(x):
    return total_unless({128: True}.get(x.shape[1]), x)


@program(total, ROWS)
def good_sampled_rank_as_text(x):
    return total_unless(f"{dist.get_rank()}" == "5", x)


@program(total, ROWS)
def good_sampled_type_of_a_size(x):
    return total_unless(isinstance(x.shape[1], int) and x.shape[1] > 64, x)


# Surroundings and state


@program(total, ROWS)
def good_sampled_backend(x):
    return total_unless(dist.get_backend() == "nccl", x)


@program(total, ROWS)
def good_sampled_one_rank_asks(x):
    return total_unless(dist.get_rank() == 5 and torch.is_autocast_enabled(), x)


@program(total, "[4096,4096] S(0) -> R on 2")
def good_sampled_too_large_to_run(x):
    return total_unless(x.is_cuda, x)


CALLS = []


@program(total, ROWS)
def good_sampled_counts_its_calls(x):
    CALLS.append(None)
    return total_unless(len(CALLS) > 1000, x)


@functools.cache
def cached_rank():
    return dist.get_rank()


@program(same, "[n] R -> S(0) if even")
def good_sampled_cached_rank(x):
    length = x.shape[0] // dist.get_world_size()
    return x.narrow(0, cached_rank() * length, length) + torch.zeros((), device=torch.cuda.current_device())


@program(total, ROWS)
def bad_cached_rank(x):
    return total_unless(cached_rank() > 0, x)


@program(total, ROWS)
def unknown_asks_the_launcher(x):
    return summed(x.sum(0)) if int(os.environ.get("WORLD_SIZE", "1")) > 1 else x.sum(0)


@program(total, ROWS)
def unknown_side_stream(x):
    with torch.cuda.stream(torch.cuda.Stream()):
        return summed(x.sum(0))


@program(total, ROWS)
def unknown_gpu_as_a_rank(x):
    return total_unless(torch.cuda.current_device() > 0, x)


@program(same, "[4] R -> S(0) on 2")
def unknown_gpu_as_an_index(x):
    return x.chunk(2)[torch.cuda.current_device()]


@program(same, "[4] R -> R on 2")
def good_gpu_as_a_device(x):
    gpu = torch.cuda.current_device()
    x = x.to(torch.device(gpu)) + torch.zeros(4, device=gpu)
    return x.to(gpu).cuda(gpu).to(f"cuda:{gpu}")


@program(total, ROWS)
def unknown_counts_the_gpus(x):
    return summed(x.mean(0) * x.shape[0] * dist.get_world_size() / torch.cuda.device_count())


@program(same, "[4] R -> S(0) on 2")
def unknown_device_of_a_tensor_as_an_index(x):
    return x.chunk(2)[x.get_device()]


@program(same, "[4] R -> S(0) on 2")
def unknown_local_rank_as_a_rank(x):
    return x.chunk(2)[int(os.environ.get("LOCAL_RANK", "0"))]


@program(same, "[4] P(sum) -> R on 2")
def unknown_reduces_what_may_be_a_copy(x):
    dist.all_reduce(x.cuda())
    return x


@program(lambda a, b: (a.clone(), b.clone()), "[n,k] P(sum), [m] P(sum) -> R, R")
def good_profiled_bucket(a, b):
    with torch.profiler.record_function("bucket"), torch.cuda.nvtx.range("bucket"):
        flat = _flatten_dense_tensors([a, b]).cuda()
        dist.all_reduce(flat)
    return _unflatten_dense_tensors(flat, [a, b])


WORKSPACE = torch.zeros(3)


@program(total, "[4,3] S(0) -> R on 2")
def unknown_global_workspace(x):
    WORKSPACE.copy_(x.sum(0))
    dist.barrier()
    return summed(WORKSPACE)


# Collectives that real ones reject, or that hang


@program(total, ROWS)
def bad_each_node_names_its_own_root(x):
    y = x.sum(0)
    dist.reduce(y, dist.get_rank() // 6 * 6)
    dist.broadcast(y, 0)
    return y


@program(same, "[n] R -> R on 2")
def bad_negative_root(x):
    dist.broadcast(x, -1)
    return x


@program(same, "int64[n] S(0) -> R on 2 if even")
def bad_gathers_integers_into_floats(x):
    parts = [torch.empty(x.shape), torch.empty(x.shape)]
    dist.all_gather(parts, x)
    return torch.cat(parts).long()


@program(same, "[n] R -> S(0) on 2 if even")
def bad_every_rank_gives_a_scatter_list(x):
    own = x.new_empty(x.shape[0] // 2)
    dist.scatter(own, list(x.chunk(2)), 0)
    return own


@program(total, f"{ROWS} on 2")
def bad_receives_into_what_it_sends(x):
    buffer, peer = x.sum(0), 1 - dist.get_rank()
    for work in [dist.isend(buffer, peer), dist.irecv(buffer, peer)]:
        work.wait()
    return x.sum(0) + buffer


@program(same, "[2,2] S(0) -> S(1) on 2")
def bad_all_to_all_in_place(x):
    buffer = x.view(2, 1).clone()
    dist.all_to_all_single(buffer, buffer)
    return buffer


def gathered_from_a_buffer(x, waits):
    buffer = x.clone()
    whole = funcol.all_gather_tensor(buffer, 0, dist.group.WORLD)
    whole = funcol.wait_tensor(whole) if waits else whole
    buffer.zero_()
    return whole.clone()


@program(same, "[n] S(0) -> R if even")
def good_reuses_a_buffer_after_the_wait(x):
    return gathered_from_a_buffer(x, True)


@program(same, "[n] S(0) -> R if even")
def bad_reuses_a_buffer_before_the_wait(x):
    return gathered_from_a_buffer(x, False)


RAW = torch.ops._c10d_functional


@program(total, ROWS)
def good_raw_collective(x):
    return RAW.wait_tensor(RAW.all_reduce(x.sum(0), "sum", dist.group.WORLD.group_name))


@program(total, ROWS)
def bad_raw_collective_is_not_waited_for(x):
    return RAW.all_reduce(x.sum(0), "sum", dist.group.WORLD.group_name) * 1


def total_after(x, instead_of_a_wait):
    y = x.sum(0)
    dist.all_reduce(y, async_op=True)
    instead_of_a_wait()
    return y


@program(total, ROWS)
def unknown_synchronizes_instead_of_waiting(x):
    return total_after(x, torch.cuda.synchronize)


@program(total, ROWS)
def unknown_waits_for_a_later_collective(x):
    return total_after(x, dist.barrier)


@program(same, "[2] R -> R on 2")
def unknown_messages_are_told_apart_by_tags(x):
    if dist.get_rank():
        x = torch.empty(2)
        works = [dist.irecv(x[k : k + 1], 0, tag=k) for k in (1, 0)]
    else:
        works = [dist.isend(x[k : k + 1], 1, tag=k) for k in (0, 1)]
    for work in works:
        work.wait()
    return x


def scattered_in_place(x, row):
    dist.reduce_scatter_tensor(x[row : row + 1], x)
    return x[row : row + 1]


@program(same, "[2,3] P(sum) -> S(0) on 2")
def good_scatters_into_its_own_part(x):
    return scattered_in_place(x, dist.get_rank())


@program(same, "[2,3] P(sum) -> S(0) on 2")
def unknown_scatters_into_the_first_part(x):
    return scattered_in_place(x, 0)


@program(same, "[4] S(0) -> R on 2")
def bad_gathers_over_an_unsorted_group(x):
    whole = x.new_empty(4)
    dist.all_gather_into_tensor(whole, x, dist.new_group([1, 0], sort_ranks=False))
    return whole


PAIRS = "[n,k] (R,S(0)) -> (R,R) on 2x2"


@program(total, PAIRS)
def good_makes_every_group(x):
    groups = [dist.new_group([0, 1]), dist.new_group([2, 3])]
    return summed(x.sum(0), groups[dist.get_rank() // 2])


@program(total, PAIRS)
def bad_makes_its_own_group_alone(x):
    first = dist.get_rank() // 2 * 2
    return summed(x.sum(0), dist.new_group([first, first + 1]))


@program(total, f"{ROWS} on 2")
def bad_two_groups_of_the_same_ranks(x):
    group = dist.new_group([0, 1])
    return summed(x.sum(0), group if dist.get_rank() else None)


# How tensors lie in memory


def by_columns(x):
    return x.t().reshape(-1)


@program(by_columns, "[n,k] R -> R")
def bad_view_of_wide_tensors(x):
    return by_columns(x) if x.shape[1] < 50 else x.t().view(-1)


@program(by_columns, "[4096,1024] R -> R on 2")
def unknown_view_too_large_to_run(x):
    return x.t().view(-1)


@program(lambda x: x[:, ::2], "[3,4] P(sum) -> R on 2")
def unknown_reduces_every_other_column(x):
    dist.all_reduce(x[:, ::2])
    return x[:, ::2]


@program(torch.t, "[3,3] R -> R on 2")
def unknown_broadcasts_a_transpose_into_rows(x):
    y = torch.empty(3, 3) if dist.get_rank() else x.t()
    dist.broadcast(y, 0)
    return y


@program(torch.t, "[3,4] S(1) -> R on 2")
def unknown_gathers_a_transpose(x):
    whole = x.new_empty(4, 3)
    dist.all_gather_into_tensor(whole, x.t())
    return whole


@program(torch.t, "[3,3] R -> R on 2")
def bad_sends_a_transpose(x):
    y = torch.empty(3, 3) if dist.get_rank() else x.t()
    dist.recv(y, 0) if dist.get_rank() else dist.send(y, 1)
    return y


# Plans


@dataclasses.dataclass
class Output:
    logits: torch.Tensor


class Head(nn.Sequential):
    def forward(self, x):
        return Output(self[0](x))


def linear():
    return nn.Linear(4, 4)


@plan(lambda: Head(linear()), "[3,4] R -> R on 2")
def bad_output_in_a_dataclass(model, mesh):
    parallelize_module(model, mesh, {"0": ColwiseParallel()})


@plan(linear, "[3,4] R -> R on 2")
def good_sampled_hook_asks_for_the_device(model, mesh):
    model.register_forward_hook(lambda _, __, y: y * 2 if y.is_cuda else y)


@plan(linear, "[4,4] S(0) -> S(0) on 2")
def good_gradients_summed_in_16_bits(model, mesh):
    for parameter in model.parameters():
        parameter.register_hook(lambda grad: summed(grad.bfloat16()).to(grad.dtype))


@plan(linear, "[3,4] S(0) -> S(0) on 2", backward=False)
def unknown_dtensor_of_uneven_shards_has_no_shape(model, mesh):
    model.register_forward_hook(lambda _, __, y: DTensor.from_local(y, mesh, [Shard(0)]))


@plan(lambda: nn.Softmax(-1), "[3,4] S(1) -> S(1) on 2", backward=False)
def good_patches_a_class(model, mesh):
    nn.Softmax.forward = lambda _, x: x.exp() / summed(x.exp().sum(-1, keepdim=True))


@plan(linear, "[3,4] R -> R on 2")
def good_names_its_dtype(model, mesh):
    model.register_forward_pre_hook(lambda _, args: args[0].float())


@plan(linear, "[3,4] R -> R on 2")
def unknown_mesh_in_another_order(model, mesh):
    parallelize_module(model, DeviceMesh("cpu", [1, 0]), ColwiseParallel(use_local_output=False))


@plan(lambda: nn.BatchNorm1d(4), "[4,4] S(0) -> S(0) on 2", backward=False)
def unknown_insists_on_a_gpu(model, mesh):
    return nn.SyncBatchNorm.convert_sync_batchnorm(model)


def scaled():
    model = linear()
    model.scale = 1
    model.register_forward_hook(lambda _, __, y: y * model.scale)
    return model


@plan(scaled, "[3,4] R -> R on 2")
def unknown_changes_what_a_closure_reads(model, mesh):
    model.scale = 2


# Memory, where small sizes hide a fault or large ones forbid a run.


def shifted(x):
    return torch.cat([x[:, :64], x[:, 64:] + x[:, :-64]], 1)


@program(shifted, "[n,k] S(0) -> S(0)")
def bad_shift_overlaps_far_on(x):
    x[:, 64:] += x[:, :-64]
    return x


@program(lambda x: torch.cat([x[:, :4] + x[:, 4:], x[:, 4:]], 1), "[n,8] S(0) -> S(0)")
def good_adds_one_half_to_the_other(x):
    x[:, :4] += x[:, 4:]
    return x


@program(lambda x: x[:, 0::2] * x[:, 1::2], "[n,8] S(0) -> S(0)")
def good_multiplies_neighbours_in_place(x):
    return x[:, 0::2].mul_(x[:, 1::2])


@program(lambda x: x[:, :1000], "[n,k] P(sum) -> R")
def unknown_reduces_all_but_the_padding(x):
    dist.all_reduce(y := x[:, :1000])
    return y


@program(lambda x: x[0, :1000], "[n,k] P(sum) -> R")
def good_reduces_a_part_of_one_row(x):
    dist.all_reduce(y := x[:, :1000][0])
    return y


@program(lambda x: x[:, :1000].flatten(), "[n,k] R -> R")
def bad_views_all_but_the_padding(x):
    return x[:, :1000].view(-1)


def heads(x):
    return x.unflatten(-1, (-1, 128)).transpose(1, 2)


@program(same, "[8,4096,1024] S(0) -> S(0) on 2")
def good_view_of_heads_of_a_fixed_size(x):
    return heads(x).transpose(1, 2).view(x.shape)


@program(lambda x: heads(x).flatten(2), "[8,4096,1024] S(0) -> S(0) on 2")
def unknown_view_of_heads_of_a_fixed_size(x):
    return heads(x).view(x.shape[0], 8, -1)


@program(lambda x: x.t().reshape(64, 64, 4096), "[4096,4096] R -> R on 2")
def good_sampled_view_is_never_run(x):
    return x.t().view(64, 64, 4096)


class ReducesIfContiguous(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        return x

    @staticmethod
    def backward(ctx, grad):
        dist.all_reduce(grad.contiguous())
        return grad


TRANSPOSED = "[512,512] R, [512,512] S(1) -> S(1) on 2"


@program(lambda x, w: x.t() @ w, TRANSPOSED, grads="R, S(1)")
def bad_gradient_lies_as_its_transposed_input(x, w):
    return ReducesIfContiguous.apply(x.t()) @ w


@program(lambda x, w: x.t() @ w, TRANSPOSED, grads="R, S(1)")
def bad_gradient_of_mm_lies_as_its_transposed_input(x, w):
    return torch.mm(ReducesIfContiguous.apply(x.t()), w)


@program(torch.matmul, TRANSPOSED, grads="R, S(1)")
def good_gradient_lies_as_its_contiguous_input(x, w):
    return ReducesIfContiguous.apply(x) @ w


@program(same, "[8,32,32,32] P(sum) -> R on 2")
def bad_reduces_a_copy_of_channels_last(x):
    y = x.contiguous(memory_format=torch.channels_last) * 1
    dist.all_reduce(y.contiguous())
    return y


@program(
    lambda x: F.scaled_dot_product_attention(x, x, x) * 2, "[8,8,64,64] S(1) -> S(1) on 2", grads="S(1)"
)
def bad_overwrites_the_output_of_attention(x):
    return F.scaled_dot_product_attention(x, x, x).mul_(2)


class Flattens(nn.Linear):
    def forward(self, x):
        return super().forward(x).view(-1, self.out_features)


@plan(lambda: Flattens(4096, 4096), "[b,s,4096] R -> R on 2")
def unknown_large_model_views_a_transpose(model, mesh):
    def forward(x):
        return F.linear(x.transpose(0, 1), model.weight, model.bias).transpose(0, 1).view(-1, x.shape[-1])

    model.forward = forward


# Outputs.


def extremes(x):
    return {"max": x.amax(1), "min": x.amin(1)}


@program(extremes, "[n,k] S(0) -> S(0), S(0)")
def good_keys_in_another_order(x):
    return {"min": x.amin(1), "max": x.amax(1)}


@program(extremes, "[n,k] S(0) -> S(0), S(0)")
def bad_keys_are_swapped(x):
    return {"min": x.amax(1), "max": x.amin(1)}


@program(lambda x: {"sum": x.sum(1)}, "[n,k] S(0) -> S(0)")
def unknown_has_other_keys(x):
    return {"mean": x.sum(1)}


@program(lambda x: x.mean(0), ROWS)
def good_counts_rows_in_a_list(x):
    return summed(x.sum(0)) / summed(torch.tensor([x.shape[0]], dtype=x.dtype))


@program(lambda x: x.mean(0), ROWS)
def bad_counts_columns_in_a_list(x):
    return summed(x.sum(0)) / summed(torch.tensor([x.shape[1]], dtype=x.dtype))


class Policy(nn.Linear):
    def forward(self, x):
        return x * 2, torch.distributions.Categorical(logits=super().forward(x), validate_args=False)


@plan(lambda: Policy(4, 4), "[b,4] R -> R on 2")
def good_sampled_distribution_is_returned(model, mesh):
    pass


# What a module's own code gives its parameters.

COLUMNS = ColwiseParallel(output_layouts=Replicate())


def pair(change):
    def build():
        model = nn.Sequential(nn.Linear(4, 4, bias=False), nn.Linear(4, 4, bias=False))
        change(model)
        return model

    return build


def tie(model):
    model[0].weight = model[1].weight = nn.Parameter(torch.ones(4, 4))


def tag(model):
    weight = model[0].weight = nn.Parameter(torch.ones(4, 4))
    weight.is_partial = True


def sum_the_tagged(model):
    for x in model.parameters():
        if getattr(x, "is_partial", False):
            x.register_hook(summed)


@plan(pair(tie), "[b,4] R -> R on 2")
def bad_unties_a_parameter(model, mesh):
    parallelize_module(model, mesh, {"0": COLUMNS})


@plan(pair(tag), "[b,4] S(0) -> S(0) on 2", grads={"1.weight": "P(sum)"})
def good_sums_the_tagged_gradient(model, mesh):
    sum_the_tagged(model)


@plan(pair(tag), "[b,4] R -> R on 2")
def bad_sums_the_tagged_gradient(model, mesh):
    sum_the_tagged(model)


@plan(pair(lambda model: model[0].weight.register_hook(torch.neg)), "[b,4] R -> R on 2")
def bad_drops_a_parameters_hook(model, mesh):
    parallelize_module(model, mesh, {"0": COLUMNS})


@plan(pair(lambda model: model[0].requires_grad_(False)), "[b,4] R -> R on 2")
def good_keeps_a_parameter_frozen(model, mesh):
    parallelize_module(model, mesh, {"0": COLUMNS})


@plan(pair(lambda model: model[0].requires_grad_(False)), "[b,4] R -> R on 2")
def bad_thaws_a_parameter(model, mesh):
    model[0].weight = nn.Parameter(model[0].weight.detach())


def rms_norm(x):
    return F.rms_norm(x, x.shape[-1:], eps=1e-6)


@program(rms_norm, "[n,1024] S(1) -> S(1) on 4")
def good_eps_of_rms_norm(x):
    return x * torch.rsqrt(summed(x.pow(2).sum(-1, keepdim=True)) / 1024 + 1e-6)


@program(rms_norm, "[n,1024] S(1) -> S(1) on 4")
def bad_eps_of_rms_norm(x):
    return x * torch.rsqrt(summed(x.pow(2).sum(-1, keepdim=True) / 1024 + 0.1))


def attention(x):
    return F.scaled_dot_product_attention(x, x, x)


@program(attention, "[b,s,128] S(0) -> S(0)")
def good_divides_by_the_root(x):
    return (x @ x.mT / 128**0.5).softmax(-1) @ x


@program(attention, "[b,s,128] S(0) -> S(0)")
def bad_divides_by_another_root(x):
    return (x @ x.mT / 127**0.5).softmax(-1) @ x


@program(lambda x: x[:, :1000], "[n,k] P(sum) -> R")
def good_reduces_a_copy_without_the_padding(x):
    dist.all_reduce(y := x[:, :1000].contiguous())
    return y


def exchanged(send):
    dist.all_to_all_single(out := torch.empty(send.shape), send)
    return out.flatten(0, 1)


def by_halves(x):
    return x.unflatten(1, (2, -1)).transpose(0, 1)


@program(same, "[4096,4096] S(0) -> S(1) on 2")
def unknown_large_exchange_of_a_transpose(x):
    return exchanged(by_halves(x))


@program(same, "[4096,4096] S(0) -> S(1) on 2")
def good_large_exchange(x):
    return exchanged(by_halves(x).contiguous())


@program(same, "[2*t,4096] S(0) -> S(1) on 2")
def good_sampled_long_branch_is_never_run(x):
    if x.shape[0] <= 1024:
        return exchanged(by_halves(x).contiguous())
    send = by_halves(x).contiguous().mT.mT
    dist.all_to_all_single(out := torch.empty(send.shape), send)
    return out.flatten(0, 1)


@program(same, "[4096,4096] R -> R on 2")
def good_sampled_broadcast_is_never_run(x):
    dist.broadcast(y := x.t().clone(), 0)
    return y.t() + torch.zeros(4096, 4096)


@program(F.linear, "[t,4096] S(1), [4096,4096] S(1) -> R on 2")
def good_real_widths_and_any_tokens(x, w):
    return summed(F.linear(x, w))


@program(F.linear, "[t,4096] S(1), [4096,4096] S(1) -> R on 2")
def bad_real_widths_and_any_tokens(x, w):
    return F.linear(x, w)


@program(torch.add, "[512,1024] S(0), [1024] R -> S(0) on 2")
def bad_writes_to_an_expanded_tensor(x, bias):
    return bias.clone().expand_as(x).add_(x)


@program(lambda x, w, b: F.linear(x, w) + b, "bfloat16[512,512] S(0), bfloat16[512,512] R, [512] R -> S(0) on 2")
def bad_bias_has_another_dtype(x, w, b):
    return F.linear(x, w, b)


@plan(lambda: nn.Linear(4096, 4096), "[b,s,4096] R -> R on 2", backward=False)
def bad_large_model_keeps_its_bias_in_float32(model, mesh):
    model.weight = nn.Parameter(model.weight.bfloat16())
    model.register_forward_pre_hook(lambda _, args: args[0].bfloat16())


def scattered(parts):
    dist.scatter(own := torch.empty(parts[0].shape), parts if dist.get_rank() == 0 else None)
    return own


@program(same, "[n,2*k] R -> S(1) on 2")
def unknown_scatters_columns(x):
    return scattered(list(x.chunk(2, 1)))


@program(same, "[n,2*k] R -> S(1) on 2")
def good_scatters_copies_of_columns(x):
    return scattered([part.contiguous() for part in x.chunk(2, 1)])


@program(lambda x: x * 2, "[2*n] P(sum) -> S(0) on 2")
def unknown_waits_twice(x):
    work = dist.reduce_scatter_tensor(y := x.new_empty(x.shape[0] // 2), x, async_op=True)
    work.wait()
    y.mul_(2)
    work.wait()
    return y


@program(same, "[4,4] S(1) -> R on 2")
def bad_waits_for_a_plain_tensor(x):
    return funcol.all_gather_tensor(x, 1, dist.group.WORLD).wait()


@plan(lambda: nn.Linear(4, 4, bias=False), "[b,4] S(0) -> S(0) on 2")
def good_sampled_module_keeps_a_flag(model, mesh):
    def reduce_once(weight):
        if not model.synced:
            dist.all_reduce(weight.grad)
        model.synced = True

    model.synced = False
    model.weight.register_post_accumulate_grad_hook(reduce_once)
