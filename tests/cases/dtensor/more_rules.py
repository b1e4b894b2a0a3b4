"""Custom ops whose bodies say little about their calls. Each bad_ rule is wrong, and each good_ one right."""

import torch
import torch.nn.functional as F
from torch import Tensor
from torch.distributed.tensor import Partial, Replicate, Shard
from torch.distributed.tensor.experimental import register_sharding
from torch.library import custom_op

import verispmd

R, S, P = Replicate(), Shard, Partial()


@custom_op("more::rope", mutates_args=())
def unchecked_rope(x: Tensor, cos: Tensor, sin: Tensor) -> Tensor:
    b, s, h, d = x.shape
    first, second = x.chunk(2, dim=-1)
    return x * cos.view(1, s, 1, d) + torch.cat((-second, first), dim=-1) * sin.view(1, s, 1, d)


unchecked_rope.register_fake(lambda x, cos, sin: torch.empty_like(x))


@register_sharding(torch.ops.more.rope.default)
def good_unchecked_rope(x, cos, sin):
    return [([R], [R, R, R]), ([S(0)], [S(0), R, R]), ([S(1)], [S(1), S(0), S(0)]), ([P], [P, R, R])]


@register_sharding(torch.ops.more.rope.default)
def bad_unchecked_rope(x, cos, sin):  # DTensor would drop the last row for tables of rank 1
    return [([R], [R, R, R]), ([S(0)], [S(0), R, R]), ([S(3)], [S(3), S(1), S(1)])]


@custom_op("more::bias_gelu", mutates_args=())
def bias_gelu(x: Tensor, bias: Tensor) -> Tensor:
    return F.gelu(x + bias)


bias_gelu.register_fake(lambda x, bias: torch.empty_like(x))


@register_sharding(torch.ops.more.bias_gelu.default)
def good_bias(x, bias):
    last = [([S(x.ndim - 1)], [S(x.ndim - 1), S(0)])] * bool(x.ndim)
    return [([R], [R, R]), *last] + [([S(d)], [S(d), R]) for d in range(x.ndim - 1)]


@register_sharding(torch.ops.more.bias_gelu.default)
def bad_bias_is_never_sharded(x, bias):  # right only for a bias without dims
    return [([R], [R, R])] + [([S(d)], [S(d), R]) for d in range(x.ndim)]


@register_sharding(torch.ops.more.bias_gelu.default)
def bad_bias_is_never_broadcast(x, bias):
    return [([R], [R, R])] + [([S(d)], [S(d), S(d)]) for d in range(x.ndim)]


@register_sharding(torch.ops.more.bias_gelu.default)
def bad_keeps_what_it_is_given(x, bias):
    return [([R], [R, R])] + [([p], [p, R]) for p in x.placements if p.is_partial("max")]


@register_sharding(torch.ops.more.bias_gelu.default)
def bad_forgets_an_input(x, bias):
    return [([R], [R])]


@register_sharding(torch.ops.more.bias_gelu.default)
def open_names_an_axis(x, bias):
    return [([R], [R, R])] if "tp" in x.mesh.mesh_dim_names else []


# An op with a CUDA kernel alone, and one whose CPU kernel leaves torch.
library = torch.library.Library("more", "FRAGMENT")
library.define("row_norm(Tensor x, float eps) -> Tensor")
library.impl("row_norm", lambda x, eps: x, "CUDA")
torch.library.register_fake("more::row_norm")(lambda x, eps: torch.empty_like(x))


@verispmd.torch_op("more.row_norm")
def row_norm_reference(x, eps):
    return x * torch.rsqrt(x.pow(2).mean(-1, keepdim=True) + eps)


@register_sharding(torch.ops.more.row_norm.default)
def good_cuda_only(x, eps):
    return [([R], [R, None])] + [([S(d)], [S(d), None]) for d in range(x.ndim - 1)]


@register_sharding(torch.ops.more.row_norm.default)
def bad_cuda_only(x, eps):
    return [([R], [R, None])] + [([S(d)], [S(d), None]) for d in range(x.ndim)]


@custom_op("more::opaque", mutates_args=())
def opaque(x: Tensor) -> Tensor:
    return torch.from_numpy(x.numpy().cumsum(-1))


opaque.register_fake(torch.empty_like)


@register_sharding(torch.ops.more.opaque.default)
def open_opaque(x):
    return [([R], [R])] + [([S(d)], [S(d)]) for d in range(x.ndim - 1)]


@register_sharding(torch.ops.more.opaque.default)
def bad_opaque(x):
    return [([R], [R])] + [([S(d)], [S(d)]) for d in range(x.ndim)]


@custom_op("more::wide", mutates_args=())
def wide(x: Tensor) -> Tensor:
    torch._check(x.ndim == 6)
    return x.cumsum(5)


wide.register_fake(torch.empty_like)


@register_sharding(torch.ops.more.wide.default)
def open_without_a_call(x):
    return [([R], [R]), ([S(0)], [S(0)])]


@custom_op("more::picked", mutates_args=())
def picked(x: Tensor, target: Tensor) -> Tensor:
    torch._check(x.ndim == 2)
    if target.dtype == torch.long:
        torch._check(target.ndim == 1 and target.shape[0] == x.shape[0])
        return x.gather(1, target[:, None]).squeeze(1)
    torch._check(target.ndim == 2 and target.shape == x.shape)
    return (x * target).sum(1)


picked.register_fake(lambda x, target: x.new_empty(x.shape[0]))


@register_sharding(torch.ops.more.picked.default)
def bad_only_for_classes(x, target):
    return [([R], [R, R]), ([P], [S(1), S(1) if target.ndim == 2 else R])]


@custom_op("more::shifted_ints", mutates_args=())
def shifted_ints(x: Tensor) -> Tensor:
    return x + 1 if x.dtype == torch.int else x.clone()


shifted_ints.register_fake(torch.empty_like)


@register_sharding(torch.ops.more.shifted_ints.default)
def bad_only_in_int32(x):
    return [([R], [R]), ([P], [P])]


@register_sharding(torch.ops.more.bias_gelu.default)
def bad_where_the_metas_are_equal(x, bias):
    return [([R], [R, R])] + [([P], [P, P])] * (x.tensor_meta == bias.tensor_meta)


@register_sharding(torch.ops.more.bias_gelu.default)
def bad_on_a_real_shape(x, bias):
    return [([R], [R, R])] + [([P], [P, P])] * isinstance(x.shape, torch.Size)


@custom_op("more::mean_square", mutates_args=())
def mean_square(x: Tensor, hidden_dim: int) -> Tensor:
    torch._check(x.dtype == torch.bfloat16 and x.dim() == 2 and x.shape[1] == hidden_dim)
    return x * x.square().sum(1, keepdim=True) / hidden_dim


mean_square.register_fake(lambda x, hidden_dim: torch.empty_like(x))


@register_sharding(torch.ops.more.mean_square.default)
def good_where_a_dim_is_a_size(x, hidden_dim):
    return [([R], [R, None]), ([S(0)], [S(0), None])]


@register_sharding(torch.ops.more.mean_square.default)
def bad_where_a_dim_is_a_size(x, hidden_dim):
    return [([R], [R, None])] + [([S(1)], [S(1), None])] * (x.shape[1] >= 1024)


@custom_op("more::power_sum", mutates_args=())
def power_sum(x: Tensor, p: float) -> Tensor:
    torch._check(x.dim() == 1 and x.dtype == torch.float32)
    return x.abs().amax() if p == float("inf") else x.abs().sum()


power_sum.register_fake(lambda x, p: x.new_empty(()))


@register_sharding(torch.ops.more.power_sum.default)
def bad_where_the_op_tests_for_infinity(x, p):
    return [([R], [R, None]), ([P], [S(0), None])]


@custom_op("more::cast_back", mutates_args=())
def cast_back(x: Tensor, eps: float) -> Tensor:
    torch._check(x.dim() == 2)
    return (x.float() * torch.rsqrt(x.float().square().mean(1, keepdim=True) + eps)).to(x.dtype)


cast_back.register_fake(lambda x, eps: torch.empty_like(x))


@register_sharding(torch.ops.more.cast_back.default)
def good_although_a_nan_is_cast_to_an_integer(x, eps):
    return [([R], [R, None]), ([S(0)], [S(0), None])]


@register_sharding(torch.ops.more.cast_back.default)
def bad_although_a_nan_is_cast_to_an_integer(x, eps):
    return [([R], [R, None]), ([S(1)], [S(1), None])]


@custom_op("more::shifted_halves", mutates_args=())
def shifted_halves(x: Tensor) -> Tensor:
    return x - x.amax() if x.dtype == torch.float16 else x.clone()


shifted_halves.register_fake(torch.empty_like)


@register_sharding(torch.ops.more.shifted_halves.default)
def bad_only_in_float16(x):
    return [([R], [R])] + [([S(d)], [S(d)]) for d in range(x.ndim)]


@custom_op("more::bump_", mutates_args=("x",))
def bump_(x: Tensor) -> None:
    x.add_(1)


@register_sharding(torch.ops.more.bump_.default)
def good_without_an_output(x):
    return [([], [R])] + [([], [S(d)]) for d in range(x.ndim)]


@register_sharding(torch.ops.more.bump_.default)
def bad_without_an_output(x):
    return [([], [R]), ([], [P])]


@custom_op("more::signed", mutates_args=())
def signed(x: Tensor, *, negate: bool = False) -> Tensor:
    torch._check(x.dim() == 1)
    return -x if negate else x.clone()


signed.register_fake(lambda x, negate=False: torch.empty_like(x))


@register_sharding(torch.ops.more.signed.default)
def good_reads_a_keyword(x, negate=False):
    return [([R], [R])] + [([Partial("max")], [Partial("max")])] * (not negate)


@register_sharding(torch.ops.more.signed.default)
def bad_negative_dim(x, negate=False):
    return [([R], [R]), ([S(-1)], [S(-1)])]


@register_sharding(torch.ops.more.signed.default)
def bad_name_of_a_reduction(x, negate=False):
    return [([R], [R]), ([Partial("mean")], [Partial("mean")])]


@custom_op("more::accumulate", mutates_args=("total",))
def accumulate(x: Tensor, total: Tensor) -> None:
    torch._check(x.dim() == 1 and x.shape == total.shape)
    total.add_(x)


@register_sharding(torch.ops.more.accumulate.default)
def good_writes_to_its_second_argument(x, total):
    return [([], [R, R]), ([], [S(0), S(0)])]


@custom_op("more::prepended", mutates_args=())
def prepended(x: Tensor, value: torch.types.Number) -> Tensor:
    torch._check(x.dim() == 1 and x.dtype == torch.float32)
    out = torch.full((x.shape[0] + 1,), value)  # which holds integers if the value is one
    out[1:] = x
    return out.float()


prepended.register_fake(lambda x, value: x.new_empty(x.shape[0] + 1))


@register_sharding(torch.ops.more.prepended.default)
def bad_only_for_an_integer(x, value):
    return [([R], [R, None])] + [([P], [P, None])] * (value == 0)


@custom_op("more::samples", mutates_args=())
def samples(x: Tensor) -> Tensor:
    torch._check(x.dim() == 1)
    return x.float() - x.float().amax() if torch.iinfo(x.dtype).bits == 16 else x.float().clone()


samples.register_fake(lambda x: torch.empty_like(x, dtype=torch.float32))


@register_sharding(torch.ops.more.samples.default)
def bad_only_in_16_bits(x):
    return [([R], [R]), ([S(0)], [S(0)])]


@custom_op("more::affine", mutates_args=())
def affine(x: Tensor, terms: list[float]) -> Tensor:
    torch._check(x.dim() == 1)
    return x * terms[0] + sum(terms[1:])


affine.register_fake(lambda x, terms: torch.empty_like(x))


@register_sharding(torch.ops.more.affine.default)
def good_with_a_list_of_floats(x, terms):
    return [([R], [R, None]), ([S(0)], [S(0), None])]


@register_sharding(torch.ops.more.affine.default)
def bad_with_a_list_of_floats(x, terms):
    return [([R], [R, None]), ([P], [P, None])]
