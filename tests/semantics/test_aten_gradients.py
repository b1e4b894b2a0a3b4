"""Each gradient op's definition against sympy's derivative of the forward op's definition.

Autograd only wires the two together: every gradient op that it calls is answered by our definition.
"""

import numpy as np
import pytest
import torch
from torch.utils._python_dispatch import TorchDispatchMode

from tests.ops.derivatives import Point
from tests.semantics.aten_calls import ATEN_OPS, overload, plain
from verispmd.core.claim import leaves, map_leaves
from verispmd.semantics import concrete

RNG = np.random.default_rng(0)


def real(*shape):
    return RNG.normal(0, 2, shape)


def chance(*shape):
    return RNG.uniform(0.1, 0.9, shape)


def below(limit, *shape):
    return RNG.integers(0, limit, shape)


def image(dims):
    return real(1, 1, *(3, 2, 2)[:dims])


def pools(dims):
    pool, sizes = f"pool{dims}d", (2,) * dims
    yield f"max_{pool}_with_indices", image(dims), sizes, (1,), (1,)
    yield f"avg_{pool}", image(dims), sizes, (1,), (1,), False, False
    yield f"_adaptive_avg_{pool}", image(dims), sizes
    yield f"adaptive_max_{pool}", image(dims), sizes


def resizings(dims):
    sizes = (4, 3, 1)[:dims]
    yield f"upsample_nearest{dims}d", image(dims), sizes
    yield f"_upsample_nearest_exact{dims}d", image(dims), sizes
    yield f"upsample_{['linear1d', 'bilinear2d', 'trilinear3d'][dims - 1]}", image(dims), sizes, dims == 2
    for mode in ("reflection", "replication"):
        yield f"{mode}_pad{dims}d", image(dims), (1, 0) * dims


SMOOTH = "sigmoid tanh gelu silu mish hardsigmoid hardswish hardtanh leaky_relu elu softplus relu"
FORWARD = [
    *(
        (name, real(6))
        for name in (*SMOOTH.split(), "hardshrink", "softshrink", "log_sigmoid_forward", "glu")
    ),
    *((f"{name}_loss", real(2, 2), real(2, 2)) for name in ("mse", "smooth_l1", "huber")),
    *(call for dims in (2, 3) for call in pools(dims)),
    *(call for dims in (1, 2, 3) for call in resizings(dims)),
    ("upsample_bicubic2d", image(2), (4, 3), False),
    ("logit", chance(3)),
    ("_prelu_kernel", real(4), real(4)),
    ("_softmax", real(2, 3), 1, False),
    ("_log_softmax", real(2, 3), 0, False),
    ("select.int", real(2, 3), 1, -1),
    ("slice.Tensor", real(5), 0, 1, 4, 2),
    ("diagonal", real(2, 3), 1),
    ("unfold", real(4), 0, 2, 1),
    ("embedding", real(3, 2), below(3, 4)),
    ("soft_margin_loss", real(3), below(2, 3) * 2 - 1),
    ("binary_cross_entropy", chance(3), chance(3)),
    ("nll_loss_forward", real(4, 3), below(3, 4), None, 1, 0),
    ("nll_loss2d_forward", real(2, 3, 1, 2), below(3, 2, 1, 2), None, 1, -100),
    ("native_layer_norm", real(2, 3), (3,), real(3), real(3), 0.5),
    ("native_group_norm", real(1, 4, 2), real(4), real(4), 1, 4, 2, 2, 0.5),
    ("native_batch_norm", real(3, 2), real(2), real(2), None, None, True, 0.1, 0.5),
    ("convolution", real(1, 2, 4), real(2, 1, 2), real(2), (2,), (1,), (1,), False, (0,), 2),
    ("convolution", real(1, 2, 2), real(2, 1, 2), real(1), (2,), (1,), (1,), True, (1,), 1),
    ("_scaled_dot_product_flash_attention_for_cpu", real(1, 2, 2, 2), real(1, 1, 2, 2), real(1, 1, 2, 2)),
    *((f"_upsample_{name}2d_aa", image(2), (2, 3), False) for name in ("bilinear", "bicubic", "lanczos")),
    *(("grid_sampler_2d", image(2), real(1, 2, 1, 2) / 3, 0, padding, False) for padding in range(3)),
    ("grid_sampler_3d", image(3), real(1, 1, 1, 1, 3) / 4, 0, 0, True),
]
# Autograd never calls these as such. They only pass their arguments on to an op that is no gradient op.
COMPOSITE = {"embedding", "gather", "index_select", "value_selecting_reduction", "native_dropout"}


class OurGradients(TorchDispatchMode):
    def __init__(self):
        super().__init__()
        self.used = set()

    def __torch_dispatch__(self, func, types, args=(), kwargs=None):
        kwargs = kwargs or {}
        if "backward" not in str(func):
            return func(*args, **kwargs)
        self.used.add(str(func))
        ours = concrete.run(
            ATEN_OPS[str(func)], map_leaves(args, plain), {k: plain(x) for k, x in kwargs.items()}
        )
        grads = [x and torch.tensor(x.values) for x in ours]
        return tuple(grads) if len(grads) > 1 else grads[0]


def differentiate(name, args):
    """The gradient of each float argument for a random output gradient, that gradient, and the ops used."""

    def tensor(x):
        return torch.tensor(x, requires_grad=x.dtype.kind == "f") if isinstance(x, np.ndarray) else x

    tensors = map_leaves(args, tensor)
    output = next(leaves([overload(name)(*tensors)]))
    out_grad = np.random.default_rng(1).normal(size=output.shape)
    with OurGradients() as mode:
        output.backward(torch.tensor(out_grad))
    return [x.grad for x in leaves(tensors) if isinstance(x, torch.Tensor)], out_grad, mode.used


def full_name(name):
    return f"aten.{name}" if "." in name else f"aten.{name}.default"


@pytest.mark.parametrize("call", FORWARD, ids=lambda call: call[0])
def test_gradient_is_the_derivative(call):
    name, args = full_name(call[0]), call[1:]
    grads, out_grad, used = differentiate(name, args)
    assert used
    for grad, derivative in zip(grads, Point(ATEN_OPS[name], args).gradients(0, out_grad), strict=True):
        if grad is not None:
            np.testing.assert_allclose(grad.numpy(), derivative, rtol=1e-6, atol=1e-9)


def test_every_gradient_op_is_covered():
    used = set().union(*(differentiate(full_name(name), args)[2] for name, *args in FORWARD))
    used.add("aten.batch_norm_backward.default")  # it shares the formula of native_batch_norm_backward
    expected = {name for name in ATEN_OPS if "backward" in name}
    assert expected - used == {f"aten.{name}_backward.default" for name in COMPOSITE}
