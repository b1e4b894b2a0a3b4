"""Calls to start the search from, where the shapes depend on each other too much to be guessed."""

from __future__ import annotations

from typing import Any

from verispmd.core.claim import Claim, TensorArg
from verispmd.core.layout import UNPLACED
from verispmd.semantics.kernels.paddle_kernels import LEGACY_NAMES
from verispmd.semantics.parameters import Parameter


def _floats(*shape: int) -> TensorArg:
    return TensorArg(shape, UNPLACED)


def _indices(*shape: int) -> TensorArg:
    return TensorArg(shape, UNPLACED, "int64")


_MATRIX, _IMAGE, _CHANNELS = _floats(4, 6), _floats(2, 4, 2, 2), _floats(4)
_CONVOLVED = [(_floats(2, 2, 4, 4), _floats(2, 2, 2, 2))]
_FORWARD_CALLS: dict[str, list[tuple[Any, ...]]] = {
    "batch_norm": [(_IMAGE, _CHANNELS, _CHANNELS, _CHANNELS, _CHANNELS)],
    "bmm": [(_floats(2, 3, 4), _floats(2, 4, 6))],
    "conv2d": _CONVOLVED,
    "conv2d_transpose": [(_floats(2, 2, 2, 2), _floats(2, 2, 2, 2))],
    "conv3d": [(_floats(2, 2, 2, 2, 4), _floats(2, 2, 1, 1, 2))],
    "cross_entropy_with_softmax": [(_MATRIX, _indices(4, 1)), (_MATRIX, _MATRIX, True)],
    "depthwise_conv2d": [(_floats(2, 2, 4, 4), _floats(2, 1, 2, 2), (1, 1), (0, 0), "EXPLICIT", 2)],
    "einsum": [
        ((_MATRIX, _floats(6, 2)), "ij,jk->ik"),
        ((_MATRIX,), "ij->i"),
        ((_floats(4, 4),), "ii->i"),
        ((_floats(4), _floats(6)), "i,j->ij"),
        ((_floats(2, 3, 4), _floats(2, 4, 2)), "bij,bjk->bik"),
    ],
    "expand": [(_floats(4, 1), (4, 6))],
    "expand_as": [(_floats(4, 1), None, (4, 6)), (_floats(4, 1), _MATRIX, (4, 6))],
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
    "put_along_axis": [(_MATRIX, _indices(2, 6), _floats(2, 6), 0, reduce) for reduce in ("assign", "add")],
    "scatter": [(_MATRIX, _indices(2), _floats(2, 6))],
    "scatter_nd_add": [(_MATRIX, _indices(2, 1), _floats(2, 6))],
    "take_along_axis": [(_MATRIX, _indices(2, 6), 0)],
}
_REGIONS = _floats(1, 2, 4, 4), _floats(2, 4), TensorArg((1,), UNPLACED, "int32", range=(2, 3))
_POOLING = 2, 2, 1.0, 2, False
_GROUPS = _floats(2, 2)
# These ops have no definition to tell a legal call, and their kernels check little. So each is asked this
# one call, and its answers can only be refuted, on the kernel.
_ONLY_CALLS: dict[str, tuple[Any, ...]] = {
    "batch_norm_grad": (
        _IMAGE, *[_CHANNELS] * 6, None, _IMAGE, 0.9, 1e-5, "NCHW", False, False, False,
    ),
    "group_norm_grad": (_IMAGE, _CHANNELS, _CHANNELS, _IMAGE, _GROUPS, _GROUPS, _IMAGE, 1e-5, 2, "NCHW"),
    "roi_align": (*_REGIONS, *_POOLING),
    "roi_align_grad": (*_REGIONS, _floats(2, 2, 2, 2), *_POOLING),
}  # fmt: skip


def examples_of(op: str) -> list[Claim]:
    name = op.removeprefix("paddle.")
    calls = (
        [_ONLY_CALLS[name]] if name in _ONLY_CALLS else _FORWARD_CALLS.get(LEGACY_NAMES.get(name, name), [])
    )
    return [Claim(op, (), args, ()) for args in calls]


def parameters_by_example(name: str) -> list[Parameter]:
    return [
        Parameter(
            f"argument{position}",
            "tensor" if value is None or isinstance(value, TensorArg) else "any",
            value is None,
        )
        for position, value in enumerate(_ONLY_CALLS.get(name, ()))
    ]
