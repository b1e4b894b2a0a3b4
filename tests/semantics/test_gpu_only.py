"""The ops that only a GPU has: each definition against its equivalent, and that against PyTorch's own."""

import numpy as np
import pytest
import torch
import torch.nn.functional as F

import verispmd
from verispmd.core.claim import leaves
from verispmd.semantics import concrete
from verispmd.semantics.registry import definition_of

KINDS = ("flash", "efficient", "cudnn")


def op(name):
    return definition_of(f"aten.{name}.default")


def both_ways(name, **arguments):
    """The equivalent's outputs, once the definition has given the same."""
    got = list(leaves(op(name).kernel(**arguments)))
    args = [arguments.get(p.name, p.default) for p in op(name).parameters if not p.keyword_only]
    defined = concrete.run(op(name), [x.numpy() if torch.is_tensor(x) else x for x in args])
    for ours, theirs in zip(defined, got, strict=True):
        assert (ours is None) == (theirs is None)
        if ours is not None:
            np.testing.assert_allclose(ours.values, theirs.numpy(), 1e-4, 1e-5)
    return got


@pytest.mark.parametrize("is_causal", [False, True])
@pytest.mark.parametrize("kind", KINDS)
def test_attention_and_its_gradients(kind, is_causal):
    torch.manual_seed(0)
    name, key_heads = f"_scaled_dot_product_{kind}_attention", 4 if kind == "efficient" else 2
    given = {x: torch.randn(2, 4 if x == "query" else key_heads, 3, 2) for x in ("query", "key", "value")}
    given |= {} if kind == "flash" else {"attn_bias": torch.randn(2, 4, 3, 3)}
    flags = {} if kind == "flash" else {"compute_log_sumexp": True}
    out, lse, *_ = both_ways(name, **given, **flags, is_causal=is_causal)

    leafs = [x.clone().requires_grad_() for x in given.values()]
    mask = torch.full((3, 3), -torch.inf).triu(1 if is_causal else 3) + sum(leafs[3:])
    expected = F.scaled_dot_product_attention(*leafs[:3], mask, enable_gqa=True)
    torch.testing.assert_close(out, expected)

    grad = torch.randn_like(out)
    rest = {"out": out, "logsumexp": lse, "dropout_p": 0.0, "is_causal": is_causal, "max_q": 3, "max_k": 3}
    rest |= {"grad_out": grad, "grad_out_": grad, "grad_input_mask": (True,) * 4}
    arguments = {p.name: (given | rest).get(p.name) for p in op(f"{name}_backward").parameters}
    gradients = both_ways(f"{name}_backward", **arguments)
    torch.testing.assert_close(gradients, torch.autograd.grad(expected, leafs, grad)[: len(gradients)])


@pytest.mark.parametrize("shape", [(4,), (3, 4)])
def test_the_gradients_of_rms_norm(shape):
    torch.manual_seed(0)
    x, weight, grad = torch.randn(2, 3, 4), torch.randn(shape), torch.randn(2, 3, 4)
    leafs = [x.clone().requires_grad_(), weight.clone().requires_grad_()]
    out, rstd = torch.ops.aten._fused_rms_norm(leafs[0], shape, leafs[1], 1e-5)
    given = {"grad_out": grad, "input": x, "normalized_shape": shape, "rstd": rstd.detach(), "weight": weight}
    gradients = both_ways("_fused_rms_norm_backward", **given, output_mask=(True, True))
    torch.testing.assert_close(gradients, torch.autograd.grad(out, leafs, grad))


@pytest.mark.parametrize("scales", [((), ()), ((2, 1), (1, 16))])
def test_a_scaled_product(scales):
    torch.manual_seed(0)
    a, b = (torch.randint(-3, 4, shape).float() for shape in ((2, 16), (16, 16)))
    scale_a, scale_b = (torch.rand(shape) + 1 for shape in scales)
    (got,) = both_ways("_scaled_mm", self=a, mat2=b, scale_a=scale_a, scale_b=scale_b, out_dtype="float32")
    torch.testing.assert_close(got, (a * scale_a) @ (b * scale_b))


@pytest.mark.parametrize(
    "shapes", [((2, 4, 4), (2, 4, 4)), ((8, 4), (2, 4, 4)), ((2, 4, 4), (4, 8)), ((4, 8), (8, 4))]
)
def test_a_grouped_product_against_its_kernel(shapes):
    torch.manual_seed(0)
    args = [
        *map(torch.randn, shapes),
        *[torch.tensor([4, 8], dtype=torch.int32)] * (len(sum(shapes, ())) < 6),
    ]
    (defined,) = concrete.run(op("_grouped_mm"), [x.numpy() for x in args])
    np.testing.assert_allclose(defined.values, torch._grouped_mm(*args), 1e-4, 1e-5)


@pytest.mark.gpu
@pytest.mark.skipif(not torch.cuda.is_available(), reason="it needs a GPU")
@pytest.mark.parametrize("kind", KINDS)
def test_the_equivalents_against_the_gpu_s_kernels(kind):
    kernel, flags = (
        op(f"_scaled_dot_product_{kind}_attention").kernel,
        [] if kind == "flash" else [None, True],
    )
    tensors = [torch.randn(2, 4, 64, 64).half() for _ in range(3)]
    real, ours = kernel(*(x.cuda() for x in tensors), *flags), kernel(*(x.float() for x in tensors), *flags)
    torch.testing.assert_close([x.float().cpu() for x in real[:2]], list(ours[:2]), atol=1e-2, rtol=1e-2)


@pytest.mark.parametrize(("layout", "verdict"), [("S(0)", "proved"), ("S(2)", "refuted")])
def test_a_verdict_says_what_the_definition_was_tested_against(layout, verdict):
    inputs, outputs = ", ".join([f"[b,h,t,d] {layout}"] * 3), ", ".join([layout] * 2 + ["None"] * 7)
    (result,) = verispmd.check(f"aten._scaled_dot_product_flash_attention({inputs}) -> {outputs}", jobs=1)
    assert result.verdict == verdict
    assert "CPU equivalent" in result.message


@pytest.mark.parametrize(("dim", "verdict"), [(0, "unknown"), (1, "refuted")])
def test_a_claim_on_complex_numbers_is_tried_on_the_kernel_and_never_proved(dim, verdict):
    (result,) = verispmd.check(
        f"aten._fft_c2c(complex64[2,4] S({dim}), [1], 0, True) -> S({dim}) on 2", jobs=1
    )
    assert result.verdict == verdict
