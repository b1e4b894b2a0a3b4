"""First calls for ops whose arguments depend on each other too much to be guessed."""

from __future__ import annotations

import itertools
import math
import random
from dataclasses import replace
from typing import Any

from verispmd.calls.drawing import Callee, CallSearch, LegalCall
from verispmd.core.claim import Claim, TensorArg
from verispmd.core.layout import UNPLACED
from verispmd.semantics.tracing.out_variants import out_names

_TWINS_CALLS = 30
_PLAIN = {"float": 0.5, "number": 0.5, "bool": False, "int": 1}
_ON_MATRICES = ("linalg_householder_product", "linalg_lu_solve", "lu_unpack", "ormqr")
_FLOAT8 = "float8_e4m3fn"


def _tensor(*shape: int, dtype: str = "float32") -> TensorArg:
    return TensorArg(shape, UNPLACED, dtype)


def _attention(name: str, key_heads: int) -> dict[str, Any]:
    query, key = _tensor(2, 6, 2, 2), _tensor(2, key_heads, 2, 2)
    lse = _tensor(2, 6, *((32,) if "efficient" in name else (2, 1) if "cudnn" in name else (2,)))
    return {
        **dict.fromkeys(("query", "out", "grad_out", "grad_out_"), query),
        **dict.fromkeys(("key", "value"), key),
        **dict.fromkeys(("philox_seed", "philox_offset"), _tensor(dtype="int64")),
        "logsumexp": lse,
        "compute_log_sumexp": True,
        "dropout_p": 0.0,
        "grad_input_mask": (True,) * 4,
    }


def _optimizer(overload: Any) -> dict[str, Any]:
    kinds = {"List[Tensor]": (_tensor(2, 2),), "Tensor": _tensor()}
    found = {p.name: kinds[str(p.type)] for p in overload._schema.arguments if str(p.type) in kinds}
    return found | {"state_steps": (_tensor(),), "max_exp_avg_sqs": ()}


def _matrices(overload: Any) -> dict[str, Any]:
    """A batch of them, with a vector of pivots or of reflectors' scales for each."""
    names = (p.name for p in overload._schema.arguments if str(p.type) == "Tensor")
    vectors = dict.fromkeys(("pivots", "LU_pivots"), _tensor(4, 2, dtype="int32"))
    vectors |= dict.fromkeys(("tau", "input2"), _tensor(4, 2))
    return {name: vectors.get(name, _tensor(4, 2, 2)) for name in names}


def _sampler(dims: int) -> dict[str, Any]:
    points = (2, 1, 1)[:dims]
    return {
        "grad_output": _tensor(2, 2, *points),
        "input": _tensor(2, 2, *[2] * dims),
        "grid": _tensor(2, *points, dims),
        "interpolation_mode": 0,
        "padding_mode": 0,
        "output_mask": (True, True),
    }


def _intricate() -> dict[str, dict[str, Any]]:
    x, vector, volume = _tensor(4, 2), _tensor(2), _tensor(2, 2, 2, 2, 2)
    return {
        "_fused_rms_norm_backward": {
            **dict.fromkeys(("grad_out", "input"), x),
            "normalized_shape": (2,),
            "rstd": _tensor(4, 1),
            "weight": vector,
            "output_mask": (True, True),
        },
        "_reshape_alias": {"self": x, "size": (8,), "stride": (1,)},
        "_upsample_nearest_exact3d_backward": {
            "grad_output": volume,
            "output_size": (2, 2, 2),
            "input_size": (2, 2, 1, 1, 3),
        },
        "_weight_norm_interface": {"v": x, "g": _tensor(4, 1)},
        "affine_grid_generator": {"theta": _tensor(2, 2, 3), "size": (2, 1, 2, 2)},
        "as_strided": {"self": x, "size": (4, 2), "stride": (2, 1)},
        "batch_norm_backward": {
            **dict.fromkeys(("grad_out", "input"), x),
            **dict.fromkeys(("weight", "running_mean", "running_var", "save_mean", "save_var"), vector),
            "output_mask": (True,) * 3,
            "reserve": _tensor(0, dtype="uint8"),
        },
        "native_dropout": {"input": x, "train": True},
        "convolution_backward": {
            "grad_output": _tensor(2, 2, 2, 4),
            "input": _tensor(2, 2, 2, 4),
            "weight": _tensor(2, 2, 1, 1),
            "bias_sizes": (2,),
            **dict.fromkeys(("stride", "dilation"), (1, 1)),
            **dict.fromkeys(("padding", "output_padding"), (0, 0)),
            "output_mask": (True,) * 3,
        },
    }


def _choices(overload: Any) -> list[dict[str, Any]]:
    """Values by the parameters' names."""
    name = overload.overloadpacket.__name__
    if name.startswith("_scaled_dot_product"):
        return [_attention(name, heads) for heads in (3, 6)]
    if name == "_grouped_mm":
        batch, matrix, ends = (
            _tensor(2, 16, 16, dtype="bfloat16"),
            _tensor(16, 16, dtype="bfloat16"),
            _tensor(2, dtype="int32"),
        )
        return [{"self": batch, "mat2": batch}, {"self": matrix, "mat2": matrix, "offs": ends}]
    if name == "_scaled_mm":
        factors = {
            "self": _tensor(2, 32, dtype=_FLOAT8),
            "mat2": _tensor(32, 32, dtype=_FLOAT8),
            "out_dtype": "float32",
        }
        return [
            factors | {"scale_a": a, "scale_b": b}
            for a, b in ((_tensor(), _tensor()), (_tensor(2, 1), _tensor(1, 32)))
        ]
    if name.startswith(("_fused_adam", "_fused_sgd", "_amp_foreach")):
        return [_optimizer(overload)]
    if name in _intricate():
        return [_intricate()[name]]
    if name == "float_power_":
        x = _tensor(4, 2, dtype="float64")
        return [{"self": x, "exponent": x if str(overload).endswith("Tensor") else 2.0}]
    if name in _ON_MATRICES:
        return [_matrices(overload)]
    if name.startswith("grid_sampler"):
        return [_sampler(int(name.split("_")[2][0]))]
    if not name.startswith("_foreach_"):
        return []
    lists = {"List[Tensor]": (_tensor(2, 2),), "List[number]": (0.5,), "Tensor": _tensor()}
    found = {p.name: lists[str(p.type)] for p in overload._schema.arguments if str(p.type) in lists}
    return [found | {"ord": math.inf, "scalars": _tensor(1) if "Tensor" in str(overload) else (0.5,)}]


def written_examples(overload: Any) -> list[Claim]:
    def value(p: Any, given: dict[str, Any]) -> Any:
        return given.get(p.name, p.default_value if p.has_default_value() else _PLAIN.get(str(p.type)))

    parameters = overload._schema.arguments
    return [
        Claim(
            str(overload),
            (),
            tuple(value(p, given) for p in parameters if not p.kwarg_only),
            (),
            tuple(
                (p.name, value(p, given)) for p in parameters if p.kwarg_only and not p.has_default_value()
            ),
        )
        for given in _choices(overload)
    ]


def calls_with_out(overload: Any, twin: Callee) -> list[Claim]:
    """The twin's calls. Those with new results come early, since no change of one argument leads to them."""
    calls = list(itertools.islice(CallSearch(twin, random.Random(twin.op)), _TWINS_CALLS))
    names = out_names(overload)

    def with_out(call: LegalCall) -> Claim:
        outs = call.outputs if overload._schema.returns else [call.outputs]
        return replace(
            call.claim, op=str(overload), kwargs=(*call.claim.kwargs, *zip(names, outs, strict=False))
        )

    others = sorted(calls[1:], key=lambda call: call.outputs == calls[0].outputs)
    return list(map(with_out, calls[:1] + others))
