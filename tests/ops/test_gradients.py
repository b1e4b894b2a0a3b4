"""Each bare and Paddle gradient op against sympy's derivative of its forward op."""

import itertools
import random

import numpy as np
import pytest

from tests.ops.calls import BARE, PADDLE, attempt, backward_arguments, forward_cases
from tests.ops.derivatives import Point
from tests.ops.layer_calls import CALLS, Draw
from verispmd.core.claim import leaves
from verispmd.semantics import gradients
from verispmd.semantics.kernels.paddle_kernels import GPU_ONLY

# The first are compared with torch's autograd, and the weights of the last are opaque to sympy.
LEFT_OUT = {f"paddle.{name}" for name in (*GPU_ONLY, "roi_align_grad")}
GRADIENT_OPS = {
    name: op for name, op in (BARE | PADDLE).items() if gradients.forward_of(op) and name not in LEFT_OUT
}
MOST_ENTRIES = {"conv": 40, "layer_norm": 6, "instance_norm": 8}


def is_exact(name, named):
    """Where Paddle's gradient kernel is by design not the derivative."""
    if name in (
        "paddle.scatter_grad",
        "paddle.index_put_grad",
    ):  # an update that was overwritten gets one too
        index = next(leaves(named.get("index", named.get("indices"))))
        return named.get("accumulate") or not named.get("overwrite", True) or index.size == 1
    if name == "paddle.bilinear_grad":  # it gives a gradient for an absent bias
        return named["bias"] is not None
    return not named.get("soft_label")


def layer_cases(op):
    """For layers whose legal calls blind draws do not find."""
    if (call := CALLS.get(op.name.removeprefix("paddle."))) is not None:
        for seed in range(300):
            if not (draw := Draw(seed, empty=False)).ties:
                yield from filter(None, [attempt(op, call(draw), "plain")])


def telling_cases(name, rng):
    grad = GRADIENT_OPS[name]
    forward = gradients.forward_of(grad)
    limit = next((count for word, count in MOST_ENTRIES.items() if word in name), 12)
    for case in itertools.chain(
        *(forward_cases(forward, flavour, rng, smooth=True) for flavour in ("ones", "plain")),
        layer_cases(forward),
    ):
        named = {p.name: x for p, x in zip(forward.parameters, case.args, strict=True)}
        data = [
            x
            for p in forward.parameters
            if p.kind in ("tensor", "tensors", "operand") and (p.name, "softmax" in name) != ("label", True)
            for x in leaves(named[p.name])
        ]
        if not all(x is None or (isinstance(x, np.ndarray) and x.dtype.kind == "f") for x in data):
            continue
        if not 3 <= max(x.size for x in data if x is not None) <= limit or not is_exact(name, named):
            continue
        if all(x is None or (x.values.size and x.defined.all()) for x in case.outputs):
            backward = attempt(grad, backward_arguments(grad, case, rng, smooth=True), "plain")
            if backward:
                yield case, backward, data


def mismatches(name, point, backward, data):
    grad = GRADIENT_OPS[name]
    incoming, output = gradients.incoming_gradient(grad)
    out_grad = backward.args[[p.name for p in grad.parameters].index(incoming)]
    derived = dict(zip(map(id, point.arrays), point.gradients(output, out_grad), strict=True))
    expected = [None if x is None else derived[id(x)] for x in data]
    return [
        (computed and computed.values, wanted)
        for computed, wanted in zip(backward.outputs, expected, strict=False)
        if (computed is None) != (wanted is None)
        or (computed and not np.allclose(computed.values, wanted, rtol=1e-6, atol=1e-8))
    ]


@pytest.mark.parametrize("name", GRADIENT_OPS)
def test_a_gradient_op_is_the_derivative_of_its_forward_op(name):
    found = list(itertools.islice(telling_cases(name, random.Random(name)), 2))
    assert found
    for case, backward, data in found:
        point = Point(gradients.forward_of(GRADIENT_OPS[name]), case.args)
        assert mismatches(name, point, backward, data) == [], str(case)


def test_the_derivative_of_another_op_would_be_noticed():
    case, backward, data = next(telling_cases("tanh_grad", random.Random(0)))
    assert mismatches("tanh_grad", Point(BARE["sigmoid"], case.args), backward, data)
