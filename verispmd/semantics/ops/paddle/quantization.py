"""Simulated quantization, in which floats hold the integer levels, and dequantization."""

from typing import Literal

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Index, Ints, Scalar, Tensor, Tensors
from verispmd.semantics.formulas.arithmetic import clamp, round_half_away, round_half_even
from verispmd.semantics.formulas.shapes import on_axis, without
from verispmd.semantics.ops.declare import paddle_op
from verispmd.semantics.ops.paddle.single_precision import require_float32

Pair = tuple[Tensor, Tensor]
Rounding = Literal[0, 1]  # ties go to even, or away from zero
_BITS = {"bit_length": (8, 4)}
_NO_SCALE, _IN_ITS_PLACE = 1e-30, 1e-6
_SIGN_BIT = 128


def _top_level(bits: int) -> int:
    v.require(1 <= bits <= 16, "the number of bits must be from 1 to 16")
    return (1 << (bits - 1)) - 1


def _only_entry(x: Tensor) -> Tensor:
    return v.reshape(x, ())


def _quantized(x: Tensor, scale: Tensor, bits: int, rounding: Rounding, dequantize: bool) -> Tensor:
    top = _top_level(bits)
    step = top / v.where(scale <= _NO_SCALE, scale + _IN_ITS_PLACE, scale)
    if rounding == 0:
        level = clamp(round_half_even(x * step), -top - 1, top)
    else:
        level = round_half_away(v.where(x < -scale, -scale, v.minimum(x, scale)) * step)
    return level * scale / top if dequantize else level


def _declare(action: str, dequantize: bool) -> None:
    @paddle_op(f"fake_{action}_abs_max", samples=_BITS)
    def whole(x: Tensor, bit_length: int = 8, round_type: Rounding = 1) -> Pair:
        require_float32(x)
        scale = v.max(abs(x))
        return _quantized(x, scale, bit_length, round_type, dequantize), v.unsqueeze(scale, 0)

    @paddle_op(f"fake_{action}_moving_average_abs_max", samples=_BITS | {"is_test": (False,)})
    def moving_average(
        x: Tensor,
        in_scale: Tensor,
        in_accum: Tensor | None,
        in_state: Tensor | None,
        moving_rate: Scalar = 0.9,
        bit_length: int = 8,
        is_test: bool = False,
        round_type: Rounding = 1,
    ) -> tuple[Tensor, ...]:
        """The levels, then the new scale, state and accumulator."""
        if is_test:
            raise v.Unsupported("in test mode, the kernel leaves three outputs unwritten")
        if in_accum is None or in_state is None:
            raise v.Rejected("training needs in_accum and in_state")
        require_float32(x, in_accum, in_state)
        state = _only_entry(in_state) * moving_rate + 1
        accum = _only_entry(in_accum) * moving_rate + v.max(abs(x))
        out = _quantized(x, accum / state, bit_length, round_type, dequantize)
        return out, *(v.unsqueeze(number, 0) for number in (accum / state, state, accum))


_declare("quantize", False)
_declare("quantize_dequantize", True)


def _by_channel(x: Tensor, axis: int, bits: int, rounding: Rounding, dequantize: bool) -> Pair:
    require_float32(x)
    v.require(axis < x.ndim, "x has no such axis")
    v.require(x.shape[axis] > 0, "the kernel divides by the number of channels")
    scale = v.max(abs(x), without(range(x.ndim), axis))
    return _quantized(x, on_axis(scale, axis, x.ndim), bits, rounding, dequantize), scale


@paddle_op("fake_channel_wise_quantize_abs_max", samples=_BITS | {"is_test": (False,)})
def fake_channel_wise_quantize_abs_max(
    x: Tensor,
    bit_length: int = 8,
    round_type: Rounding = 1,
    quant_axis: Literal[0, 1] = 0,
    is_test: bool = False,
) -> Pair:
    if is_test:
        raise v.Unsupported("in test mode, the kernel reads its own output")
    return _by_channel(x, quant_axis, bit_length, round_type, False)


@paddle_op("fake_channel_wise_quantize_dequantize_abs_max", samples=_BITS)
def fake_channel_wise_quantize_dequantize_abs_max(
    x: Tensor, bit_length: int = 8, round_type: Rounding = 1, quant_axis: Literal[0, 1] = 0
) -> Pair:
    return _by_channel(x, quant_axis, bit_length, round_type, True)


@paddle_op("fake_dequantize_max_abs", samples={"max_range": (127.0,)})
def fake_dequantize_max_abs(x: Tensor, scale: Tensor, max_range: Scalar) -> Tensor:
    return x * _first_entry(scale) / max_range


def _first_entry(scale: Tensor) -> Tensor:
    """The kernel ignores the others."""
    if scale.numel == 0:
        raise v.Unsupported("an empty scale is not modelled")
    return scale.at(*[0] * scale.ndim)


@paddle_op(
    "fake_channel_wise_dequantize_max_abs", samples={"quant_bits": [(8,), (8, 4)], "x_num_col_dims": [1]}
)
def fake_channel_wise_dequantize_max_abs(
    x: Tensor,
    scales: Tensors,
    quant_bits: Ints = (8,),
    quant_axis: Literal[0, 1] = 0,
    x_num_col_dims: int = 1,
) -> Tensor:
    """With a second scale, for all entries, the channels are on axis 1."""
    if not 1 <= len(scales) <= min(2, len(quant_bits)) or x_num_col_dims != 1:
        raise v.Unsupported("it is modelled with one or two scales, bits for each, and x_num_col_dims of 1")
    axis = quant_axis if len(scales) == 1 else 1
    v.require(axis < x.ndim, "x has no such axis")
    if len(scales) == 1 and axis == 1:
        v.require((x.shape[0] > 0) & (x.shape[1] > 0), "the kernel divides by the first two sizes")
    out = x * on_axis(v.reshape(scales[0], [x.shape[axis]]), axis, x.ndim) / _top_level(quant_bits[0])
    return out if len(scales) == 1 else out * _only_entry(scales[1]) / _top_level(quant_bits[1])


@paddle_op("dequantize_abs_max", samples={"max_range": (127.0,)})
def dequantize_abs_max(x: Index, scale: Tensor, max_range: Scalar) -> Tensor:
    v.require(x.dtype in ("int8", "int16"), "x must be int8 or int16")
    require_float32(scale)
    return x * _first_entry(scale) / max_range


@paddle_op("dequantize_log")
def dequantize_log(x: Index, dict: Tensor) -> Tensor:
    """Seven bits choose a magnitude from `dict`, and the eighth is the sign."""
    v.require(x.dtype == "int8", "x must be int8")
    require_float32(dict)
    code = x.to("int64")
    magnitude = v.take(v.reshape(dict, [dict.numel]), 0, v.where(code < 0, code + _SIGN_BIT, code))
    return v.where(x < 0, -magnitude, magnitude)
