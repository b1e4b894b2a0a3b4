"""Paddle's layers against the real kernels on well-formed calls: both compute the same, or both refuse."""

import numpy as np
import pytest

import verispmd
from tests.ops.calls import disagreement
from tests.ops.layer_calls import CALLS, Draw
from verispmd.core.claim import map_leaves
from verispmd.core.errors import Rejected, Unsupported
from verispmd.run.pool import WorkerFailure, map_ordered
from verispmd.semantics import gradients
from verispmd.semantics.concrete import run
from verispmd.semantics.kernels.paddle_kernels import import_paddle, run_kernel
from verispmd.semantics.registry import defined_ops

pytest.importorskip("paddle")

OPS = defined_ops()
# These are drawn only for the sake of their gradient ops.
TESTED_ELSEWHERE = {
    "bce_loss", "channel_shuffle", "kldiv_loss", "linear_v2", "nll_loss", "pad3d", "pixel_shuffle",
    "pixel_unshuffle", "pool2d", "pool3d", "prelu", "sigmoid_cross_entropy_with_logits",
}  # fmt: skip
NAMES = [
    name
    for forward in CALLS
    for name in (forward, f"{forward}_grad")
    if f"paddle.{name}" in OPS and name not in TESTED_ELSEWHERE
]
DRAWS = 12


def outputs_of(op, args):
    """None if the definition rejects the call."""
    try:
        return run(op, args)
    except Rejected:
        return None


def arguments(op, draw):
    """None for a gradient op whose forward call is refused."""
    forward = gradients.forward_of(op) or op
    args = map_leaves(
        CALLS[forward.name.removeprefix("paddle.")](draw),
        lambda x: np.asarray(x) if isinstance(x, np.generic) else x,
    )
    if forward is op:
        return args
    if (outputs := outputs_of(forward, args)) is None:
        return None
    saved = [np.array(x.values, x.dtype) for x in outputs]
    out_grad = draw.floats(*saved[0].shape).astype(saved[0].dtype)
    named = {p.name: x for p, x in zip(forward.parameters, args, strict=True)}
    return list(gradients.gradient_arguments(op, forward, named, saved, out_grad).values())


def compared(name, draws=DRAWS):
    """Each modelled call, whether the definition takes it, and how the kernel differs."""
    op, calls = OPS[f"paddle.{name}"], []
    for seed in range(draws):
        try:
            if args := arguments(op, Draw(f"{name}{seed}", empty=seed % 3 == 2)):
                calls.append((args, outputs_of(op, args)))
        except Unsupported as error:
            assert error.__cause__ is None, error
    import_paddle()
    results = map_ordered(
        lambda args: run_kernel(op.name, args), [args for args, _ in calls], jobs=1, timeout=60
    )
    for (args, outputs), result in zip(calls, results, strict=True):
        if isinstance(result, WorkerFailure):
            fault = outputs and f"the kernel {result.message}"
        else:
            empty = any(x is not None and not x.size for x in result)
            fault = disagreement(outputs, result, empty, 1e-4) if outputs else "the kernel takes it"
        yield map_leaves(args, lambda x: x.shape if isinstance(x, np.ndarray) else x), bool(outputs), fault


@pytest.mark.parametrize("name", NAMES)
def test_a_layer_agrees_with_its_kernel(name):
    found = list(compared(name))
    assert [(call, fault) for call, _, fault in found if fault] == []
    assert any(taken for _, taken, _ in found)


@pytest.mark.parametrize("label", ["[b,1] S(0)", "int64[b,1] S(0)", "float32[b,v] S(0), True"])
def test_cross_entropy_takes_hard_and_soft_labels(label):
    (result,) = verispmd.check(f"paddle.cross_entropy_with_softmax([b,v] S(0), {label}) -> S(0), S(0)")
    assert result.verdict == "proved"
