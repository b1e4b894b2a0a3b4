"""Parallel code in the idioms that people use. The name of each begins with its verdict."""

import math

import torch
import torch.distributed as dist
import torch.distributed._functional_collectives as funcol
import torch.distributed.nn.functional as distnn
import torch.nn.functional as F

from verispmd import program

MAX = dist.ReduceOp.MAX


def summed(x, op=dist.ReduceOp.SUM, group=None):
    x = x.clone()
    dist.all_reduce(x, op, group)
    return x


def gathered(x, dim=0, group=None):
    parts = [torch.empty_like(x) for _ in range(dist.get_world_size(group))]
    dist.all_gather(parts, x.contiguous(), group)
    return torch.cat(parts, dim)


class Sum(torch.autograd.Function):
    """Of pieces that every rank goes on with in its own way."""

    @staticmethod
    def forward(ctx, x):
        return summed(x)

    @staticmethod
    def backward(ctx, grad):
        return summed(grad)


class GatherColumns(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        return gathered(x, -1)

    @staticmethod
    def backward(ctx, grad):
        return grad.chunk(dist.get_world_size(), -1)[dist.get_rank()].contiguous()


@program(F.linear, "[t,k] R, [n,k] S(0) -> R if even", grads="P(sum), S(0)")
def good_column_linear_that_gathers(x, weight):
    return GatherColumns.apply(F.linear(x, weight))


@program(F.linear, "[t,k] R, [n,k] S(0) -> R if even")
def bad_column_linear_gathers_along_the_rows(x, weight):
    y = F.linear(x, weight)
    out = torch.empty(y.shape[0], y.shape[1] * dist.get_world_size(), device=torch.cuda.current_device())
    dist.all_gather_into_tensor(out.view(-1), y.reshape(-1))
    return out


class Overlapped(torch.autograd.Function):
    """A sequence-parallel linear layer, whose backward scatters while it multiplies."""

    @staticmethod
    def forward(ctx, x, weight, waits):
        whole = torch.empty(x.shape[0] * dist.get_world_size(), *x.shape[1:], dtype=x.dtype, device="cuda")
        dist.all_gather_into_tensor(whole, x)
        ctx.save_for_backward(whole, weight)
        ctx.shape, ctx.waits = x.shape, waits
        return whole @ weight.t()

    @staticmethod
    def backward(ctx, grad):
        whole, weight = ctx.saved_tensors
        own = grad.new_empty(ctx.shape)
        work = dist.reduce_scatter_tensor(own, grad @ weight, async_op=True)
        weight_grad = grad.reshape(-1, grad.shape[-1]).t() @ whole.reshape(-1, whole.shape[-1])
        if not ctx.waits:
            own = own * 1
        work.wait()
        return own, weight_grad, None


SEQUENCE = "[s,b,h] S(0), [n,h] S(0) -> S(2) if even"


@program(F.linear, SEQUENCE, grads="S(0), S(0)")
def good_overlapped_linear(x, weight):
    return Overlapped.apply(x, weight, True)


@program(F.linear, SEQUENCE, grads="S(0), S(0)")
def bad_overlapped_linear_reads_too_early(x, weight):
    return Overlapped.apply(x, weight, False)


@program(F.linear, SEQUENCE, grads="S(0), S(0)")
def good_functional_gather(x, weight):
    return F.linear(funcol.all_gather_tensor_autograd(x, 0, dist.group.WORLD), weight)


@program(F.linear, "[t,k] S(1), [n,k] S(1) -> S(0) if even", grads="S(1), S(1)")
def good_functional_scatter(x, weight):
    return funcol.reduce_scatter_tensor_autograd(F.linear(x, weight), "sum", 0, dist.group.WORLD)


ROW = "[t,k] S(1), [n,k] S(1), [n] R -> R"


@program(F.linear, ROW)
def good_bias_on_rank_0(x, weight, bias):
    return summed(F.linear(x, weight, bias if dist.get_rank() == 0 else None))


@program(F.linear, ROW)
def bad_bias_on_every_rank_but_0(x, weight, bias):
    return summed(F.linear(x, weight, bias if dist.get_rank() != 0 else None))


@program(F.linear, ROW)
def good_share_of_the_bias(x, weight, bias):
    return summed(F.linear(x, weight, bias / dist.get_world_size()))


@program(F.linear, ROW)
def good_reduce_and_broadcast(x, weight, bias):
    y = torch.empty(x.shape[0], weight.shape[0])
    torch.mm(x, weight.T, out=y)
    dist.reduce(y, 0)
    dist.broadcast(y, 0)
    return y.add_(bias)


@program(F.linear, ROW)
def bad_reduce_alone(x, weight, bias):
    y = F.linear(x, weight)
    dist.reduce(y, 0)
    return y + bias


@program(F.linear, ROW)
def bad_only_past_five_ranks(x, weight, bias):
    return summed(F.linear(x, weight) * (2 if dist.get_rank() == 5 else 1)) + bias


@program(F.linear, ROW)
def bad_only_for_wide_layers(x, weight, bias):
    y = summed(F.linear(x, weight))
    return y if weight.shape[0] == 37 else y + bias


@program(F.linear, ROW)
def bad_ranks_differ_in_the_reduction(x, weight, bias):
    return summed(F.linear(x, weight), MAX if dist.get_rank() else dist.ReduceOp.SUM) + bias


@program(F.linear, ROW, grads="S(1), S(1), R")
def bad_gradient_is_summed_twice(x, weight, bias):
    return distnn.all_reduce(F.linear(x, weight)) + bias


@program(F.linear, ROW, grads="S(1), S(1), P(sum)", output_grads="P(sum)")
def good_gradient_arrives_partial(x, weight, bias):
    return distnn.all_reduce(F.linear(x, weight)) + bias


def rms_norm(x, weight):
    return x * torch.rsqrt(x.pow(2).mean(-1, keepdim=True) + 1e-6) * weight


@program(rms_norm, "[t,h] S(1), [h] S(0) -> S(1) if even", grads="S(1), S(0)")
def good_rms_norm(x, weight):
    squares = Sum.apply(x.pow(2).mean(-1, keepdim=True)) / dist.get_world_size()
    return x * torch.rsqrt(squares + 1e-6) * weight


@program(rms_norm, "[t,h] S(1), [h] S(0) -> S(1) if nonempty")
def bad_rms_norm_on_uneven_shards(x, weight):
    return x * torch.rsqrt(summed(x.pow(2).mean(-1, keepdim=True), dist.ReduceOp.AVG) + 1e-6) * weight


def batch_norm(x):
    return F.batch_norm(x, None, None, training=True)


@program(batch_norm, "[n,c] S(0) -> S(0)")
def good_sync_batch_norm(x):
    count = summed(torch.tensor(x.shape[0], dtype=x.dtype))
    mean = summed(x.sum(0)) / count
    return (x - mean) / torch.sqrt(summed((x - mean).square().sum(0)) / count + 1e-5)


@program(lambda x: F.layer_norm(x, x.shape[-1:]), "[t,h] S(1) -> S(1) if even")
def unknown_layer_norm_by_moments(x):
    """It is right, but no law says that the difference under the root is not negative."""
    moments = summed(torch.stack([x.sum(-1), (x * x).sum(-1)])) / (x.shape[-1] * dist.get_world_size())
    mean, squares = moments[0, :, None], moments[1, :, None]
    return (x - mean) * torch.rsqrt(squares - mean * mean + 1e-5)


@program(lambda x: x.var(0, correction=0), "[n,c] S(0) -> R if even")
def bad_mean_of_variances(x):
    return summed(x.var(0, correction=0)) / dist.get_world_size()


@program(lambda x: x.var(0, correction=0), "[n,c] S(0) -> R if even")
def good_pooled_variance(x):
    size, own = dist.get_world_size(), x.mean(0)
    return summed(x.var(0, correction=0) + (own - summed(own) / size) ** 2) / size


def clipped(sharded, whole):
    scale = (1 / (torch.sqrt(sharded.norm() ** 2 + whole.norm() ** 2) + 1e-6)).clamp(max=1)
    return sharded * scale, whole * scale


@program(clipped, "[m,n] S(0), [k] R -> S(0), R")
def good_gradient_clipping(sharded, whole):
    total = summed(sharded.square().sum()) + whole.square().sum()
    scale = torch.clamp(1 / (total**0.5 + 1e-6), max=1)
    return sharded * scale, whole * scale


@program(clipped, "[m,n] S(0), [k] R -> S(0), R")
def bad_gradient_clipping_counts_replicas(sharded, whole):
    scale = torch.clamp(1 / (summed(sharded.square().sum() + whole.square().sum()) ** 0.5 + 1e-6), max=1)
    return sharded * scale, whole * scale


def attention(q, k, v):
    return torch.softmax(q @ k.mT / math.sqrt(q.shape[-1]), -1) @ v


@program(attention, "[t,d] R, [s,d] S(0), [s,d] S(0) -> R if nonempty")
def good_split_keys(q, k, v):
    own = torch.logsumexp(q @ k.mT / math.sqrt(q.shape[-1]), -1, keepdim=True)
    weight = (own - summed(own, MAX)).exp()
    return summed(attention(q, k, v) * weight) / summed(weight)


@program(attention, "[t,d] S(0), [t,d] S(0), [t,d] S(0) -> S(0) if even", grads="S(0), S(0), S(0)")
def good_gathered_keys(q, k, v):
    k, v = (funcol.all_gather_tensor_autograd(x, 0, dist.group.WORLD) for x in (k, v))
    return attention(q, k, v)


def causal(q, k, v):
    return F.scaled_dot_product_attention(q, k, v, is_causal=True)


QKV = "[b,h,t,d] S(2), [b,h,t,d] S(2), [b,h,t,d] S(2) -> S(2) if even"


@program(causal, QKV)
def good_causal_mask_with_its_offset(q, k, v):
    k, v = (funcol.all_gather_tensor(x, 2, dist.group.WORLD) for x in (k, v))
    rows = torch.arange(q.shape[2]) + dist.get_rank() * q.shape[2]
    return F.scaled_dot_product_attention(q, k, v, rows[:, None] >= torch.arange(k.shape[2]))


@program(causal, QKV)
def bad_causal_mask_without_its_offset(q, k, v):
    return causal(q, gathered(k, 2), gathered(v, 2))


@program(lambda x: x.cumsum(0), "[n] S(0) -> S(0) if even")
def good_prefix_sum(x):
    totals = x.new_empty(dist.get_world_size())
    dist.all_gather_into_tensor(totals, x.sum(0, keepdim=True))
    return x.cumsum(0) + totals[: dist.get_rank()].sum()


def from_the_left(x):
    rank, size, got = dist.get_rank(), dist.get_world_size(), torch.zeros_like(x)
    works = [dist.isend(x.contiguous(), rank + 1)] if rank + 1 < size else []
    works += [dist.irecv(got, rank - 1)] if rank else []
    for work in works:
        work.wait()
    return got


@program(lambda x: x + F.pad(x, (1, 0))[:-1], "[n] S(0) -> S(0) on 3 if even")
def good_halo(x):
    return x + torch.cat([from_the_left(x[-1:]), x[:-1]])


@program(lambda x: x.roll(x.shape[0] // 2), "[2*n] S(0) -> S(0) on 2")
def bad_both_receive_first(x):
    got = torch.empty_like(x)
    dist.recv(got, 1 - dist.get_rank())
    dist.send(x, 1 - dist.get_rank())
    return got


@program(lambda x: x, "[m,n] S(0) -> S(1) if even")
def good_reshard(x):
    size = dist.get_world_size()
    sent = x.view(x.shape[0], size, -1).transpose(0, 1).contiguous()
    got = torch.empty_like(sent)
    dist.all_to_all_single(got, sent)
    return got.flatten(0, 1)


@program(lambda x: x.argmax(-1), "[t,v] S(1) -> R if even")
def bad_argmax_without_its_offset(x):
    best, place = x.max(-1)
    return summed(torch.where(best == summed(best, MAX), place, 0), MAX)


def contrastive(a, b):
    return F.cross_entropy(a @ b.T, torch.arange(a.shape[0]))


@program(contrastive, "[n,d] S(0), [n,d] S(0) -> P(avg) if even")
def good_contrastive_loss(a, b):
    return F.cross_entropy(a @ gathered(b).T, torch.arange(a.shape[0]) + dist.get_rank() * a.shape[0])


@program(contrastive, "[n,d] S(0), [n,d] S(0) -> P(sum) if even", grads="S(0), S(0)")
def bad_contrastive_loss_detaches_its_keys(a, b):
    labels = torch.arange(a.shape[0]) + dist.get_rank() * a.shape[0]
    return F.cross_entropy(a @ gathered(b.detach()).T, labels) / dist.get_world_size()


@program(F.cross_entropy, "[t,v] S(0), int64[t] S(0) in [-100,v] -> P(sum)", grads="S(0), None")
def good_data_parallel_loss(logits, target):
    return F.cross_entropy(logits, target, reduction="sum") / summed((target != -100).sum())


@program(lambda w, g: w - 0.5 * g, "[n] R, [n] P(avg) -> R if even")
def good_sharded_update(w, g):
    own = funcol.reduce_scatter_tensor(F.pad(g, (0, -g.shape[0] % dist.get_world_size())), "avg", 0, dist.group.WORLD)
    return w - 0.5 * funcol.all_gather_tensor(own, 0, dist.group.WORLD)[: w.shape[0]]


@program(torch.mm, "[m,k] (S(0),S(1)), [k,n] (S(0),S(1)) -> (S(0),S(1)) if even", names=("rows", "columns"))
def good_two_dimensional_product(a, b, mesh):
    return funcol.all_gather_tensor(a, 1, mesh["columns"]) @ funcol.all_gather_tensor(b, 0, mesh["rows"])


@program(lambda x: x.logsumexp(-1), "[t,v] S(1) -> R if nonempty")
def good_logsumexp(x):
    top = summed(x.detach().amax(-1), MAX)
    return summed((x - top[:, None]).exp().sum(-1)).log() + top


@program(lambda x: x / x.abs().max().clamp(min=1e-3), "[m,n] S(0) -> S(0) if nonempty")
def good_scale_by_the_greatest(x):
    return x / summed(x.abs().max(), MAX).clamp(min=1e-3)


def bucket(a, b):
    flat = torch.cat([a.flatten(), b.flatten()])
    dist.all_reduce(flat)
    return flat[: a.numel()].view_as(a), flat[a.numel() :].view_as(b)


@program(lambda a, b: (a, b), "[m,n] P(sum), [k] P(sum) -> R, R")
def good_bucket(a, b):
    return bucket(a, b)
