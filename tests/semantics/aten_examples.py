"""Legal calls of the ops whose arguments are too intricate to be drawn at random.

Sizes differ where they may, so that a shrunk variant cuts one dim only. Gradient ops come from autograd.
"""

import collections
import functools
import itertools

import torch
from torch.nn import functional as F

from tests.semantics.aten_calls import calls_of

aten = torch.ops.aten


def real(*shape):
    return torch.randn(shape, dtype=torch.float64)


def chance(*shape):
    return torch.rand(shape, dtype=torch.float64)


def below(limit, *shape):
    return torch.randint(limit, shape)


def call(function, *args, **kwargs):
    return calls_of(function, args, kwargs)


def products():
    for product in (aten.addmm, aten.addmm_):
        yield call(product, real(2, 4), real(2, 3), real(3, 4), beta=2, alpha=-0.5)
    for product in (aten.baddbmm, aten.baddbmm_):
        yield call(product, real(5, 2, 4), real(5, 2, 3), real(5, 3, 4))
    for product in (aten.addmv, aten.addmv_):
        yield call(product, real(2), real(2, 3), real(3))
    yield call(aten.addbmm, real(2, 4), real(5, 2, 3), real(5, 3, 4))
    yield call(aten.addr, real(2, 3), real(2), real(3))
    for added, beta in itertools.product((real(), real(1)), (0, 2)):
        for rows, inner in ((2, 3), (0, 3), (2, 0)):  # on empty factors, kernels take shortcuts
            yield call(aten.addmv, added, real(rows, inner), real(inner), beta=beta)
            yield call(aten.addmm, added, real(rows, inner), real(inner, 4), beta=beta)
            yield call(aten.addr, added, real(rows), real(inner), beta=beta)
            for product, batch in itertools.product((aten.addbmm, aten.baddbmm), (0, 2)):
                yield call(product, added, real(batch, rows, inner), real(batch, inner, 4), beta=beta)
    yield call(aten.matmul, real(5, 2, 3), real(3, 4))
    yield call(aten.matmul, real(5, 2, 3), real(5, 3, 4))
    yield call(aten.linear, real(2, 3), real(4, 3), real(4))
    yield call(aten.linear, real(5, 2, 3), real(4, 3), real(4))
    yield call(aten.tensordot, real(2, 3, 4), real(4, 5, 3), [1, 2], [2, 0])
    yield call(aten.einsum, "...ij,...jk", [real(5, 2, 3), real(1, 3, 4)])
    yield call(aten.einsum, "iij,jk,k->ki", [real(2, 2, 3), real(3, 4), real(4)])
    yield call(aten.bilinear, real(5, 2), real(5, 3), real(4, 2, 3), real(4))
    yield call(aten._int_mm, below(4, 2, 3).to(torch.int8), below(4, 3, 5).to(torch.int8))
    yield call(aten.linalg_cross, real(2, 3), real(2, 3))


def movements():
    yield call(aten._reshape_alias, real(2, 6), (3, 4), (4, 1))
    yield call(aten._chunk_cat, [real(2, 3), real(2, 5, 4)], 1, 2)
    yield call(aten.select_scatter, real(2, 3, 4), real(2, 4), 1, -1)
    yield call(aten.slice_scatter, real(3, 5), real(3, 2), 1, 1, 5, 2)
    yield call(aten.diagonal_scatter, real(3, 4, 2), real(2, 3), 1)
    yield call(aten.unfold, real(3, 5), 1, 2, 2)
    yield call(aten.unflatten, real(5, 6), 1, [2, 3])
    yield call(aten.pixel_shuffle, real(3, 8, 2, 5), 2)
    yield call(aten.pixel_unshuffle, real(3, 5, 2, 4), 2)
    for split in (
        aten.split_with_sizes,
        aten.split_with_sizes_copy,
        aten.unsafe_split_with_sizes,
        aten.split,
    ):
        yield call(split, real(2, 4), [1, 3], 1)
    for dims in (1, 2, 3):
        for mode in ("reflect", "replicate", "circular"):
            yield call(aten.pad, real(2, 5, *(4, 2, 3)[-dims:]), (2, 1, 0, 1, 1, 0)[: 2 * dims], mode)
        for name in ("reflection", "replication"):  # shards without channels
            backward = getattr(aten, f"{name}_pad{dims}d_backward")
            yield call(backward, real(2, 0, *[5] * dims), real(2, 0, *[3] * dims), (1, 1) * dims)


def lookups():
    yield call(aten.embedding, real(5, 3), below(2, 4, 6), 1, True)
    yield call(aten.embedding_backward, real(4, 2, 3), below(5, 4, 2), 5, -1, False, False)
    yield call(aten.gather, real(4, 3, 5), 1, below(3, 4, 2, 5))
    yield call(aten.gather_backward, real(4, 2), real(4, 3), 1, below(3, 4, 2), False)
    yield call(aten.index_select, real(4, 3, 5), 1, below(3, 2))
    yield call(aten.index_select_backward, real(4, 2), [4, 3], 1, below(3, 2))
    yield call(aten.value_selecting_reduction_backward, real(4), 1, below(3, 4), [4, 3], False)
    for put in (aten.index_add, aten.index_add_, aten.index_copy, aten.index_copy_):
        yield call(put, real(4, 3), 1, below(3, 5), real(4, 5))
    for reduce in ("prod", "mean", "amax", "amin"):
        for put in (aten.index_reduce, aten.index_reduce_):
            yield call(put, real(4, 3), 1, below(3, 5), real(4, 5), reduce, include_self=reduce < "m")
    yield call(aten.scatter, real(4, 3), 1, below(3, 2, 5), real(6, 5))
    yield call(aten.index, real(4, 3, 5), [below(4, 2, 1), None, below(5, 6) - 2])
    yield call(aten.index_put, real(4, 3, 5), [None, below(3, 2, 6)], real(2, 6, 5))
    yield call(aten.index_put, real(4, 3), [real(4) > 0], real(), True)
    for put in (aten.put, aten.put_):
        yield call(put, real(4, 3), below(20, 2, 5) - 10, real(10), True)
    yield call(aten.searchsorted, real(2, 4).sort().values, real(2, 3))


def losses():
    for reduction in (0, 1, 2):
        for weight in (None, chance(3)):
            yield call(aten.nll_loss, real(4, 3), below(3, 4), weight, reduction, 1)
            yield call(aten.nll_loss2d, real(4, 3, 2, 5), below(3, 4, 2, 5), weight, reduction)
            yield call(aten.nll_loss_nd, real(4, 3, 2), below(3, 4, 2), weight, reduction)
            yield call(aten.cross_entropy_loss, real(4, 3), below(3, 4), weight, reduction, 1, 0.25)
            yield call(aten.cross_entropy_loss, real(4, 3), chance(4, 3), weight, reduction, -100, 0.25)
            yield call(aten.binary_cross_entropy, chance(4, 3), chance(4, 3), weight, reduction)


def normalizations():
    yield call(aten.var, real(0, 3), [0], correction=-1)
    yield call(aten.layer_norm, real(2, 3, 4), [3, 4], real(3, 4), real(3, 4))
    yield call(aten.layer_norm, real(2, 3, 4), [4])
    yield call(aten.rms_norm, real(2, 3, 4), [4], real(4))
    yield call(aten._fused_rms_norm, real(2, 3, 4), [4], real(4), 0.5)
    yield call(aten.group_norm, real(3, 4, 5), 2, real(4), real(4))
    for training in (True, False):
        arguments = (real(2, 3, 4), real(3), real(3), real(3), chance(3), training, 0.1, 1e-5)
        yield call(
            lambda x, w, b, m, s, *rest: aten.batch_norm(x, w, b, m.detach(), s.detach(), *rest),
            *arguments,
            False,
        )
        yield call(aten._native_batch_norm_legit, *arguments)
        yield call(aten._native_batch_norm_legit_functional, *arguments)
    yield call(aten.native_batch_norm, real(2, 3, 4), None, None, real(6), chance(6), True, 0.1, 1e-5)
    yield call(aten._native_batch_norm_legit, real(2, 3, 4), real(3), None, True, 0.1, 1e-5)
    for update in (aten._batch_norm_with_update, aten._batch_norm_with_update_functional):
        yield call(update, *arguments[:5], 0.1, 1e-5)
    saved, reserve = (real(3), chance(3), real(3), chance(3)), below(2, 1)
    for update in (True, False):
        x, grad, mask = real(2, 3, 4), real(2, 3, 4), [True] * 3
        yield call(aten.batch_norm_backward, grad, x, real(3), *saved, update, 1e-5, mask, reserve)
    yield call(aten._weight_norm_interface, real(2, 3, 4), real(2, 1, 1), 0)
    yield call(aten._weight_norm_interface, real(2, 3), real(1, 3), 1)
    yield call(aten._native_batch_norm_legit_no_training, *arguments[:5], 0.1, 1e-5)


def images(dims):
    def image():
        return real(2, 3, *(5, 4, 4)[:dims])

    def named(name):
        return getattr(F, name.format(dims))

    sizes, kernel = (3, 2, 4)[:dims], (2, 3, 2)[:dims]
    yield call(named("conv{}d"), image(), real(4, 3, *kernel), real(4), 2, 1)
    yield call(named("conv{}d"), image(), real(6, 1, *kernel), None, 1, "same", 2, 3)
    yield call(named("conv_transpose{}d"), image(), real(3, 2, *kernel), real(6), 2, 1, 1, 3)
    for return_indices in (False, True):
        yield call(named("max_pool{}d"), image(), 2, 2, 1, 2, ceil_mode=True, return_indices=return_indices)
    yield call(named("avg_pool{}d"), image(), 3, 2, 1, True, False)
    yield call(named("adaptive_avg_pool{}d"), image(), sizes)
    yield call(named("adaptive_max_pool{}d"), image(), sizes)
    smooth = [["linear"], ["bilinear", "bicubic"], ["trilinear"]][dims - 1]
    for mode in ("nearest", "nearest-exact", *smooth):
        corners = mode == "bilinear" if mode in smooth else None
        yield call(F.interpolate, image(), (7, 3, 2)[:dims], mode=mode, align_corners=corners)


def attention():
    for queries, keys, features in ((4, 5, 6), (0, 5, 6), (4, 0, 6), (4, 5, 0)):
        query, key, value = real(3, queries, 6), real(2, 3, keys, 6), real(2, 3, keys, features)
        yield call(F.scaled_dot_product_attention, query, key, value)
    yield call(F.scaled_dot_product_attention, real(1, 4, 0), real(2, 5, 0), real(2, 5, 3))
    yield call(F.scaled_dot_product_attention, real(1, 4, 6), real(0, 5, 6), real(1, 5, 3))
    for options in (
        {},
        {"is_causal": True},
        {"attn_mask": real(4, 5), "scale": 0.5},
        {"attn_mask": real(4, 5) > 0},
    ):
        yield call(
            F.scaled_dot_product_attention, real(2, 3, 4, 6), real(2, 3, 5, 6), real(2, 3, 5, 6), **options
        )
    yield call(
        F.scaled_dot_product_attention, real(3, 4, 5, 6), real(3, 2, 7, 6), real(3, 2, 7, 6), enable_gqa=True
    )
    yield call(F.scaled_dot_product_attention, real(2, 4, 6), real(2, 5, 6), real(2, 5, 3))


def matrices():
    positive = real(2, 3, 3) / 4 + 2 * torch.eye(3)
    yield call(aten.linalg_cholesky, positive)
    if hasattr(aten, "cholesky"):  # gone in torch 2.14
        yield call(aten.cholesky, positive, True)
    yield call(aten.linalg_solve, positive, real(2, 3, 4))
    yield call(aten.cholesky_solve, real(2, 3, 4), positive)
    for factorize in (aten._linalg_det, aten._linalg_slogdet, aten.linalg_ldl_factor_ex):
        yield call(factorize, real(2, 3, 3))
    for first, second in itertools.product((False, True), repeat=2):
        yield call(aten.linalg_cholesky_ex, positive, upper=first, check_errors=second)
        yield call(aten._linalg_solve_ex, real(2, 3, 3), real(2, 3, 3), left=first, check_errors=second)
        yield call(aten.triangular_solve, real(2, 3, 4), positive[0], first, second, first != second)
        yield call(aten.lu_unpack, *torch.linalg.lu_factor(real(2, 4, 3)), first, second)
        factors = torch.linalg.lu_factor(real(2, 3, 3))
        yield call(aten.linalg_lu_solve, *factors, real(2, 3, 3), left=first, adjoint=second)
        yield call(aten.ormqr, *torch.geqrf(real(2, 4, 3)), real(2, 4, 4), first, second)
    yield call(aten.lu_unpack, *torch.linalg.lu_factor(real(2, 3, 4)))
    yield call(aten.linalg_householder_product, *torch.geqrf(real(2, 4, 3)))


def antialiasing():
    sizes = ((2, 9), (7, 3), (1, 4), (5, 1), (3, 4), (5, 2))
    for name, size, corners in itertools.product(("bilinear", "bicubic", "lanczos"), sizes, (False, True)):
        for scales in ((), (0.75, 1.5)):
            yield call(getattr(aten, f"_upsample_{name}2d_aa"), real(2, 3, 5, 4), size, corners, *scales)


def grids():
    """Points on quarters meet the edges and centres of pixels, where the gradients jump."""
    for mode, padding, corners in itertools.product(range(3), range(3), (False, True)):
        for grid in (real(2, 3, 2, 2), below(25, 2, 3, 2, 2).double() / 4 - 3):
            yield call(aten.grid_sampler_2d, real(2, 1, 4, 5), grid, mode, padding, corners)
        if mode < 2:
            grid = below(25, 2, 1, 3, 2, 3).double() / 4 - 3
            yield call(aten.grid_sampler_3d, real(2, 1, 1, 4, 5), grid, mode, padding, corners)


def optimizers():
    def tensors(make=real):
        return [make(2, 3), make(4)]

    def number(value):
        return torch.tensor(value, dtype=torch.float32)

    def step(name, rate):
        return getattr(getattr(aten, name), "tensor_lr" if torch.is_tensor(rate) else "default")

    scalings = [{}, *({"grad_scale": number(4), "found_inf": number(flag)} for flag in (0, 1))]
    for suffix, rate, flag, scaling in itertools.product(
        ("", "_"), (0.25, number(0.25)), (False, True), scalings
    ):
        common = {
            "lr": rate,
            "weight_decay": 0.5 * len(scaling),
            "maximize": flag == bool(scaling),
            **scaling,
        }
        for name in ("_fused_adam", "_fused_adamw"):
            states = tensors(), tensors(chance), tensors(chance) * flag, [number(1), number(3)]
            options = {"beta1": 0.75, "beta2": 0.5, "eps": 0.125, "amsgrad": flag}
            yield call(step(name + suffix, rate), tensors(), tensors(), *states, **options, **common)
        for momentum, first in ((0.0, False), (0.75, False), (0.75, True)):
            lists = tensors(), tensors(), tensors() * bool(momentum)
            options = {"momentum": momentum, "dampening": 0.25, "nesterov": flag, "is_first_step": first}
            yield call(step(f"_fused_sgd{suffix}", rate), *lists, **options, **common)
    for suffix in ("", "_"):
        unscale = getattr(aten, f"_amp_foreach_non_finite_check_and_unscale{suffix}")
        yield call(unscale, tensors(), number([0]), number(0.25))


def reinterpretations():
    for view in (aten.view.dtype, aten.view_copy.dtype):
        yield call(view, real(3, 4).float(), torch.int32)
        yield call(view, real(3, 2).float(), torch.int8)
        yield call(view, below(100, 3, 4).to(torch.int8), torch.int32)
        yield call(view, real(3, 4).float(), torch.float64)


@functools.cache
def examples():
    """By op name."""
    torch.manual_seed(0)
    found = collections.defaultdict(list)
    families = [products(), movements(), lookups(), losses(), normalizations(), attention(), matrices()]
    for family in (
        *families,
        *map(images, (1, 2, 3)),
        antialiasing(),
        grids(),
        optimizers(),
        reinterpretations(),
    ):
        for calls in family:
            for name, sample in calls:
                found[name].append(sample)
    return found
