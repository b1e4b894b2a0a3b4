"""Dropout, with its mask as an input that is sharded as `x` is."""

from __future__ import annotations

from dataclasses import replace

from verispmd.core.claim import Claim, Outputs, TensorArg
from verispmd.core.layout import Layout
from verispmd.frameworks import draws
from verispmd.semantics.parameters import Parameter
from verispmd.verify.adapter import Model

OP = "paddle.dropout"
MODES = ("upscale_in_train", "downgrade_in_infer")
PARAMETERS = (
    Parameter("x", "tensor"),
    Parameter("seed_tensor", "tensor", optional=True),
    Parameter("p", "scalar"),
    Parameter("is_test", "bool"),
    Parameter("mode", "str"),
    Parameter("seed", "int"),
    Parameter("fix_seed", "bool"),
)


def outputs(call: Claim) -> Outputs | None:
    """None if the call is not legal. Eager mode keeps the mask to itself, so the kernel cannot tell."""
    match call.values:
        case TensorArg(dtype="float32" | "float64") as x, None, float(p), _, mode, *_:
            if 0 <= p <= 1 and mode in MODES:
                return x, replace(x, dtype="uint8")
    return None


def model(claim: Claim) -> Model:
    (x,), (p, is_test, mode) = claim.inputs, claim.values[2:5]
    assert isinstance(p, float)
    sharding = x.layout.resolve(len(x.shape), len(claim.mesh)).dims_mapping
    kept = TensorArg(x.shape, Layout(dims_mapping=sharding), "uint8", (1 if is_test else 0, 2))
    if mode == "upscale_in_train":
        return draws.model("dropout", claim, x, kept, 1.0 if is_test or p == 1 else 1 / (1 - p))
    return draws.model("dropout", claim, x, kept, 1 - p if is_test else 1.0)
