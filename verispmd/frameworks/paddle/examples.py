"""Calls to start the search from, where the shapes depend on each other too much to be guessed."""

from __future__ import annotations

from typing import Any

from verispmd.core.claim import Claim, TensorArg, known_sizes
from verispmd.core.layout import UNPLACED
from verispmd.frameworks.paddle import dropout
from verispmd.semantics.call import bind_claim
from verispmd.semantics.kernels.paddle_kernels import GPU_ONLY, LEGACY_NAMES
from verispmd.semantics.parameters import Parameter


def _floats(*shape: int) -> TensorArg:
    return TensorArg(shape, UNPLACED)


def _indices(*shape: int) -> TensorArg:
    return TensorArg(shape, UNPLACED, "int64")


_MATRIX, _IMAGE, _CHANNELS = _floats(4, 6), _floats(2, 4, 2, 2), _floats(4)
_CONVOLVED = [(_floats(2, 2, 4, 4), _floats(2, 2, 2, 2))]
_ONE, _FLAG, _COUNT = _floats(1), TensorArg((1,), UNPLACED, "bool"), TensorArg((1,), UNPLACED, "int32")
_ADAM = [(_MATRIX, _MATRIX, _ONE, _MATRIX, _MATRIX, None, _ONE, _ONE)]
# The tensors of attention are (batch, positions, heads, features), and keys may have fewer heads.
# The first call is asked most, so it has all that a rule could overlook.
_HEADS, _FEWER_HEADS, _TABLE = _floats(2, 2, 6, 2), _floats(2, 2, 3, 2), _floats(1, 2, 1, 2)
_KEYS_AND_MASKS = [(_FEWER_HEADS, _floats(2, 6, 2, 2)), (_HEADS, None)]
_ATTENDED = [(_HEADS, k, k, None, mask) for k, mask in _KEYS_AND_MASKS]
_ROTATED = [
    ((_HEADS, _HEADS, None), (_TABLE, _TABLE, None)),
    ((_HEADS, _FEWER_HEADS, None), (_floats(2, 2), _floats(2, 2), _indices(2, 2))),
    ((_HEADS, None, None), (None, None, None)),
]
_LISTED = [((_MATRIX, _CHANNELS),)]
_COMBINED = [(_MATRIX, _floats(4, 2), TensorArg((4, 2), UNPLACED, "int32"))]
_FORWARD_CALLS: dict[str, list[tuple[Any, ...]]] = {
    "adam": _ADAM,
    "adamw": _ADAM,
    "batch_norm": [(_IMAGE, _CHANNELS, _CHANNELS, _CHANNELS, _CHANNELS)],
    "bmm": [(_floats(2, 3, 4), _floats(2, 4, 6))],
    "check_finite_and_unscale": [((_MATRIX, _CHANNELS), _ONE)],
    "conv2d": _CONVOLVED,
    "conv2d_transpose": [(_floats(2, 2, 2, 2), _floats(2, 2, 2, 2))],
    "conv3d": [(_floats(2, 2, 2, 2, 4), _floats(2, 2, 1, 1, 2))],
    "cross_entropy_with_softmax": [(_MATRIX, _indices(4, 1)), (_MATRIX, _MATRIX, True)],
    "default_": _LISTED,
    "default_data_parallel": _LISTED,
    "depthwise_conv2d": [(_floats(2, 2, 4, 4), _floats(2, 1, 2, 2), (1, 1), (0, 0), "EXPLICIT", 2)],
    "dropout": [(_MATRIX, None, 0.5, False, mode, 0, False) for mode in dropout.MODES],
    "dropout_grad": [(TensorArg((4, 6), UNPLACED, "uint8", (0, 2)), _MATRIX, 0.5, False, "upscale_in_train")],
    "einsum": [
        ((_MATRIX, _floats(6, 2)), "ij,jk->ik"),
        ((_MATRIX,), "ij->i"),
        ((_floats(4, 4),), "ii->i"),
        ((_floats(4), _floats(6)), "i,j->ij"),
        ((_floats(2, 3, 4), _floats(2, 4, 2)), "bij,bjk->bik"),
    ],
    "elementwise_binary": [(_MATRIX, _MATRIX), (_MATRIX, _floats(6))],
    "elementwise_unary": [(_MATRIX,)],
    "expand": [(_floats(4, 1), (4, 6))],
    "expand_as": [(_floats(4, 1), None, (4, 6)), (_floats(4, 1), _MATRIX, (4, 6))],
    "flash_attention": _ATTENDED,
    "flash_attn": _ATTENDED,
    "flash_attn_grad": [
        (_HEADS, k, k, _HEADS, _floats(2, 6, 2), None, mask, _HEADS) for k, mask in _KEYS_AND_MASKS
    ],
    "fused_gemm_epilogue": [(x, _floats(6, 2), _floats(2)) for x in (_MATRIX, _floats(2, 4, 6))],
    "fused_linear_param_grad_add": [
        (_floats(2, 4, 6), _floats(2, 4, 2), None, None),
        (_MATRIX, _floats(4, 2), _floats(6, 2), _floats(2)),
    ],
    "fused_rms_norm": [(_floats(2, 4, 6), _floats(6))],
    "fused_rms_norm_grad": [(_floats(2, 4, 6), _floats(6), _floats(2, 4), _floats(2, 4, 6))],
    "fused_rotary_position_embedding": [(*tensors, *angles) for tensors, angles in _ROTATED],
    "fused_rotary_position_embedding_grad": [(*angles, *tensors) for tensors, angles in _ROTATED],
    "gather_nd": [(_MATRIX, _indices(4, 1)), (_MATRIX, _indices(4, 2))],
    "group_norm": [(_IMAGE, _CHANNELS, _CHANNELS, 1e-5, 2)],
    "index_put": [
        (_MATRIX, (_indices(2),), _floats(2, 6)),
        (_MATRIX, (_indices(4), _indices(4)), _floats(4)),
    ],
    "instance_norm": [(_IMAGE, _CHANNELS, _CHANNELS)],
    "label_smooth": [(_MATRIX, _floats(1, 6), 0.1), (_MATRIX, None, 0.1)],
    "layer_norm": [(_MATRIX, _floats(6), _floats(6)), (_floats(2, 2, 4), _CHANNELS, _CHANNELS, 1e-5, 2)],
    "linear_v2": [(_MATRIX, _floats(6, 2), _floats(2))],
    "matmul": [
        (_MATRIX, _floats(6, 2)),
        (_floats(2, 4, 6), _floats(6, 2)),
        (_floats(1, 4, 6), _floats(2, 6, 2)),
    ],
    "moe_combine": _COMBINED,
    "moe_combine_auto": _COMBINED,
    "put_along_axis": [(_MATRIX, _indices(2, 6), _floats(2, 6), 0, reduce) for reduce in ("assign", "add")],
    "replicated": _LISTED,
    "roi_align": [(_floats(1, 2, 4, 4), _floats(2, 4), _COUNT, 2, 2, 1.0, 2, False)],
    "scatter": [(_MATRIX, _indices(2), _floats(2, 6))],
    "scatter_nd_add": [(_MATRIX, _indices(2, 1), _floats(2, 6))],
    "sgd": [(_MATRIX, _ONE, _MATRIX)],
    "take_along_axis": [(_MATRIX, _indices(2, 6), 0)],
    "update_loss_scaling": [((_MATRIX,), _FLAG, _ONE, _COUNT, _COUNT, 2, 1, 2.0, 0.5)],
}
_GROUPS = _floats(2, 2)
# These ops have no definition to tell a legal call, and their kernels check little. So each is asked this
# one call, and its answers can only be refuted, on the kernel.
_ONLY_CALLS: dict[str, tuple[Any, ...]] = {
    "batch_norm_grad": (
        _IMAGE, *[_CHANNELS] * 6, None, _IMAGE, 0.9, 1e-5, "NCHW", False, False, False,
    ),
    "group_norm_grad": (_IMAGE, _CHANNELS, _CHANNELS, _IMAGE, _GROUPS, _GROUPS, _IMAGE, 1e-5, 2, "NCHW"),
}  # fmt: skip


def examples_of(op: str) -> list[Claim]:
    name = op.removeprefix("paddle.")
    calls = (
        [_ONLY_CALLS[name]] if name in _ONLY_CALLS else _FORWARD_CALLS.get(LEGACY_NAMES.get(name, name), [])
    )
    return [Claim(op, (), args, ()) for args in calls]


def is_documented(call: Claim) -> bool:
    """Some kernels take more than Paddle's Python API says that they do."""
    name = call.op.removeprefix("paddle.")
    if name in GPU_ONLY and any(0 in x.shape for x in call.inputs):
        return False
    if name == "fused_linear_param_grad_add":
        given = bind_claim(call).arguments
        return given.get("dbias") is None or given.get("has_bias", True)
    if name.startswith("flash_att"):
        return call.args[5 if name.endswith("_grad") else 3] is None  # the seed serves dropout alone
    if name.startswith("fused_rotary"):
        given = bind_claim(call).arguments
        q, sin = given.get("q") or given["out_q_grad"], given.get("sin")
        k = given.get("k") or given.get("out_k_grad") or q
        heads, groups = known_sizes((q.shape[2], k.shape[2]))
        if heads % groups:
            return False
        if sin is None or given.get("cos") is None:
            return all(given.get(table) is None for table in ("sin", "cos", "position_ids"))
        table = sin.shape[1::2] if len(sin.shape) == 4 else sin.shape
        return bool(table == (q.shape[0 if given.get("time_major") else 1], q.shape[3]))
    return True


def parameters_by_example(name: str) -> list[Parameter]:
    return [
        Parameter(
            f"argument{position}",
            "tensor" if value is None or isinstance(value, TensorArg) else "any",
            value is None,
        )
        for position, value in enumerate(_ONLY_CALLS.get(name, ()))
    ]
