"""Boxes for object detection, as (left, top, right, bottom), and pooling over them."""

import math
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Index, Ints, Scalar, Tensor
from verispmd.semantics.formulas.arithmetic import ceil, clamp, round_half_away
from verispmd.semantics.formulas.arrangement import stack
from verispmd.semantics.formulas.shapes import require_shape
from verispmd.semantics.ops.declare import paddle_op
from verispmd.semantics.tensor import Operand

Pair = tuple[Tensor, Tensor]
_SAME_RATIO = 1e-6
_LEAST_EXTENT = 0.1
_MOST_SAMPLES = 10_000  # along one side of a bin
_BINS = {"pooled_height": (1, 2), "pooled_width": (1, 2), "spatial_scale": (1.0, 0.5)}


def _vector(numbers: Sequence[Operand], dtype: str) -> Tensor:
    return stack([v.as_tensor(number, dtype) for number in numbers], 0)


def _halves(boxes: Tensor) -> Pair:
    return v.narrow(boxes, -1, 0, 2), v.narrow(boxes, -1, 2, 2)


@paddle_op("box_coder", samples={"variance": [(), (0.5, 0.5, 0.25, 0.25)]})
def box_coder(
    prior_box: Tensor,
    prior_box_var: Tensor | None,
    target_box: Tensor,
    code_type: Literal["encode_center_size", "decode_center_size"] = "encode_center_size",
    box_normalized: bool = True,
    axis: Literal[0, 1] = 0,
    variance: Sequence[float] = (),
) -> Tensor:
    """Each target as offsets from each prior, or back. In decoding, the priors are repeated along `axis`."""
    v.require(prior_box.ndim == 2, "prior_box must have rank 2")
    require_shape(prior_box, (prior_box.shape[0], 4), "prior_box")
    v.require(
        len(variance) in ((0, 4) if prior_box_var is None else (0,)), "give four variances, or a tensor"
    )
    spread = _vector(variance or [1] * 4, prior_box.dtype) if prior_box_var is None else prior_box_var
    if prior_box_var is not None:
        require_shape(prior_box_var, prior_box.shape, "prior_box_var")
    encode, edge = code_type == "encode_center_size", int(not box_normalized)
    v.require(target_box.ndim == (2 if encode else 3), "target_box has the wrong rank")
    v.require(target_box.shape[-1] == 4, "a box has four entries")
    if not encode:
        v.require(target_box.shape[1 - axis] == prior_box.shape[0], "each box needs a prior")
        if axis == 1 and variance:
            raise v.Unsupported("decoding along axis 1 is not modelled with a list of variances")
        if axis == 1:
            prior_box, spread = v.unsqueeze(prior_box, -2), v.unsqueeze(spread, -2)
    low, high = _halves(prior_box)
    size = high - low + edge
    centre = low + size / 2
    if encode:
        low, high = _halves(v.unsqueeze(target_box, 1))
        return (
            v.concat([((low + high) / 2 - centre) / size, v.log(abs((high - low + edge) / size))], -1)
            / spread
        )
    shift, growth = _halves(target_box * spread)
    centre, size = centre + shift * size, v.exp(growth) * size
    return v.concat([centre - size / 2, centre + size / 2 - edge], -1)


def _prior_sizes(
    min_sizes: Sequence[float],
    max_sizes: Sequence[float],
    given: Sequence[float],
    flip: bool,
    squares_first: bool,
) -> list[tuple[float, float]]:
    """The width and height of each box about one centre."""
    ratios = [1.0]
    for ratio in given:
        if all(abs(ratio - known) >= _SAME_RATIO for known in ratios):
            ratios += [ratio, 1 / ratio] if flip else [ratio]
    sizes = []
    for k, least in enumerate(min_sizes):
        square, *oblongs = [(least * math.sqrt(ratio), least / math.sqrt(ratio)) for ratio in ratios]
        large = [(math.sqrt(least * max_sizes[k]),) * 2] if max_sizes else []
        sizes += [square, *large, *oblongs] if squares_first else [square, *oblongs, *large]
    return sizes


@paddle_op(
    "prior_box",
    samples={
        "min_sizes": [(2.0,)],
        "max_sizes": [(), (4.0,)],
        "aspect_ratios": [(1.0,), (2.0,)],
        "variances": [(0.5, 0.5, 0.25, 0.25)],
    },
)
def prior_box(
    input: Tensor,
    image: Tensor,
    min_sizes: Sequence[float],
    max_sizes: Sequence[float] = (),
    aspect_ratios: Sequence[float] = (1.0,),
    variances: Sequence[float] = (0.1, 0.1, 0.2, 0.2),
    flip: bool = True,
    clip: bool = True,
    step_w: Scalar = 0.0,
    step_h: Scalar = 0.0,
    offset: Scalar = 0.5,
    min_max_aspect_ratios_order: bool = False,
) -> Pair:
    """Boxes about each cell of `input`, and their variances. Only the tensors' shapes matter."""
    v.require(input.ndim == image.ndim == 4, "input and image must have rank 4")
    v.require(len(max_sizes) in (0, len(min_sizes)), "each min size needs a max size")
    v.require(all(a < b for a, b in zip(min_sizes, max_sizes, strict=False)), "a max size is not the larger")
    if not min_sizes or min(*min_sizes, *aspect_ratios, 1) <= 0 or len(variances) != 4:
        raise v.Unsupported("it is modelled with positive sizes and ratios, and four variances")
    sizes = _prior_sizes(min_sizes, max_sizes, aspect_ratios, flip, min_max_aspect_ratios_order)
    shape = (*input.shape[2:], len(sizes))
    if input.numel == 0 or image.numel == 0:
        return v.full((*shape, 4), 0, input.dtype), v.full((*shape, 4), 0, input.dtype)

    def side(k: int, direction: int) -> Tensor:
        extent = v.size(image, 3 - k)
        step = v.where((step_w == 0) | (step_h == 0), extent / input.shape[3 - k], (step_w, step_h)[k])
        reach = _vector([size[k] / 2 for size in sizes], input.dtype)
        return ((v.iota(shape, 1 - k) + offset) * step + direction * reach) / extent

    boxes = stack([side(k, direction) for direction in (-1, 1) for k in (0, 1)], -1).to(input.dtype)
    return clamp(boxes, 0, 1) if clip else boxes, v.broadcast_to(_vector(variances, input.dtype), boxes.shape)


@paddle_op(
    "yolo_box",
    samples={"anchors": [(2, 3)], "class_num": [1], "downsample_ratio": [32], "iou_aware": [False]},
)
def yolo_box(
    x: Tensor,
    img_size: Index,
    anchors: Ints,
    class_num: int = 1,
    conf_thresh: Scalar = 0.01,
    downsample_ratio: int = 32,
    clip_bbox: bool = True,
    scale_x_y: Scalar = 1.0,
    iou_aware: bool = False,
    iou_aware_factor: Scalar = 0.5,
) -> Pair:
    """The box and the scores of each anchor at each cell, or zeros where the confidence is too low."""
    if iou_aware:
        raise v.Unsupported("it is modelled without iou_aware")
    v.require(x.ndim == 4 and img_size.dtype == "int32", "x must have rank 4, and img_size must be int32")
    v.require(len(anchors) > 0 and len(anchors) % 2 == 0, "each anchor needs a width and a height")
    v.require(class_num > 0, "there must be a class")
    batch, _, height, width = x.shape
    cells = (batch, len(anchors) // 2, height, width)
    require_shape(x, (batch, cells[1] * (5 + class_num), height, width), "x")
    require_shape(img_size, (batch, 2), "img_size")
    fields = v.transpose(v.reshape(x, (*cells[:2], 5 + class_num, height, width)), (0, 1, 3, 4, 2))
    confidence = v.sigmoid(v.narrow(fields, -1, 4, 1))

    def side(k: int, direction: int) -> Tensor:
        length, extent = x.shape[3 - k], v.reshape(v.select(img_size, 1, 1 - k), (batch, 1, 1, 1))
        within = (v.sigmoid(v.select(fields, -1, k)) - 0.5) * scale_x_y + 0.5
        anchor = v.reshape(_vector(anchors[k::2], x.dtype), (cells[1], 1, 1))
        size = v.exp(v.select(fields, -1, 2 + k)) * anchor / downsample_ratio
        edge = (v.iota(cells, 3 - k) + within + direction * size / 2) * extent / length
        if not clip_bbox:
            return edge
        return v.maximum(edge, 0) if direction < 0 else v.minimum(edge, extent - 1)

    def listed(values: Tensor) -> Tensor:
        kept = v.where(confidence < conf_thresh, 0, values)
        return v.reshape(kept, (batch, math.prod(cells[1:]), values.shape[-1]))

    boxes = stack([side(k, direction) for direction in (-1, 1) for k in (0, 1)], -1)
    return listed(boxes), listed(confidence * v.sigmoid(v.narrow(fields, -1, 5, class_num)))


def _image_of_each(x: Tensor, boxes: Tensor, boxes_num: Tensor | None, *positive: Scalar) -> Tensor:
    """`boxes_num` says how many of the boxes lie in each image."""
    if boxes_num is None:
        raise v.Rejected("without boxes_num, the kernel crashes")
    v.require(x.ndim == 4 and boxes.ndim == 2, "x must have rank 4, and boxes rank 2")
    for number in positive:
        v.require(number > 0, "the pooled sizes and the scale must be positive")
    v.require(boxes_num.dtype == "int32", "boxes_num must be int32")
    require_shape(boxes, (boxes.shape[0], 4), "boxes")
    require_shape(boxes_num, x.shape[:1], "boxes_num")
    v.require(boxes_num >= 0, "a count is negative")
    v.require(v.sum(boxes_num) == boxes.shape[0], "boxes_num must count all boxes")
    ends = v.scan("sum", boxes_num, 0)
    return v.tabulate(boxes.shape[:1], lambda box: v.fold("sum", x.shape[:1], lambda n: ends.at(n) <= box))


def _bin(start: Tensor, extent: Tensor, k: Tensor, bins: int, length: Operand) -> Pair:
    """Where bin k of a box begins and ends, in whole pixels of the image."""
    first, end = v.floor(start + k * extent / bins), ceil(start + (k + 1) * extent / bins)
    return clamp(first.to("int64"), 0, length), clamp(end.to("int64"), 0, length)


def _holds(rows: Pair, columns: Pair, i: Tensor, j: Tensor) -> Tensor:
    return (rows[0] <= i) & (i < rows[1]) & (columns[0] <= j) & (j < columns[1])


@paddle_op("roi_pool", samples=_BINS)
def roi_pool(
    x: Tensor,
    boxes: Tensor,
    boxes_num: Index | None,
    pooled_height: int = 1,
    pooled_width: int = 1,
    spatial_scale: Scalar = 1.0,
) -> Pair:
    """The max of each bin of each box and its position, or 0 and -1 for an empty bin."""
    image = _image_of_each(x, boxes, boxes_num, pooled_height, pooled_width, spatial_scale)
    corners, (height, width) = round_half_away(boxes * spatial_scale), x.shape[2:]
    if height == 0 or width == 0:
        raise v.Unsupported("pooling an empty image is not modelled")

    def best(box: Tensor, c: Tensor, row: Tensor, column: Tensor) -> Pair:
        left, top, right, bottom = (corners.at(box, k) for k in range(4))
        rows = _bin(top, v.maximum(bottom - top + 1, 1), row, pooled_height, height)
        columns = _bin(left, v.maximum(right - left + 1, 1), column, pooled_width, width)

        def pixel(i: Tensor, j: Tensor) -> Tensor:
            return x.at(
                image.at(box), c, clamp(i, rows[0], rows[1] - 1), clamp(j, columns[0], columns[1] - 1)
            )

        def candidate(i: Tensor, j: Tensor) -> Tensor:
            return v.where(_holds(rows, columns, i, j) & (pixel(i, j) == most), i * width + j, height * width)

        most, filled = v.fold("max", (height, width), pixel), _holds(rows, columns, rows[0], columns[0])
        return v.where(filled, most, 0), v.where(filled, v.fold("min", (height, width), candidate), -1)

    shape = (boxes.shape[0], x.shape[1], pooled_height, pooled_width)
    return v.tabulate(shape, lambda *i: best(*i)[0]), v.tabulate(shape, lambda *i: best(*i)[1])


@paddle_op("psroi_pool", samples=_BINS | {"output_channels": (2, 4)})
def psroi_pool(
    x: Tensor,
    boxes: Tensor,
    boxes_num: Index | None,
    pooled_height: int = 1,
    pooled_width: int = 1,
    output_channels: int = 1,
    spatial_scale: Scalar = 1.0,
) -> Tensor:
    """The mean of each bin of each box, from a channel of the bin's own."""
    image = _image_of_each(x, boxes, boxes_num, pooled_height, pooled_width, spatial_scale)
    v.require(output_channels > 1, "output_channels must be above 1")
    v.require(x.shape[1] == output_channels * pooled_height * pooled_width, "each bin needs its own channels")
    corners, (height, width) = round_half_away(boxes), x.shape[2:]

    def entry(box: Tensor, c: Tensor, row: Tensor, column: Tensor) -> Tensor:
        left, top, right, bottom = ((corners.at(box, k) + k // 2) * spatial_scale for k in range(4))
        rows = _bin(top, v.maximum(bottom - top, _LEAST_EXTENT), row, pooled_height, height)
        columns = _bin(left, v.maximum(right - left, _LEAST_EXTENT), column, pooled_width, width)
        channel = (c * pooled_height + row) * pooled_width + column

        def summand(i: Tensor, j: Tensor) -> Tensor:
            return v.where(_holds(rows, columns, i, j), x.at(image.at(box), channel, i, j), 0)

        area = (rows[1] - rows[0]) * (columns[1] - columns[0])
        return v.fold("sum", (height, width), summand) / v.maximum(area, 1)

    return v.tabulate((boxes.shape[0], output_channels, pooled_height, pooled_width), entry)


def _bin_weights(ends: Any, bins: int, length: int, sampling_ratio: int, widened: int) -> Any:
    """Along one side of a box, each pixel's mean share in the interpolated samples of each bin."""
    start, end = map(float, ends)
    step = (max(end - start, 1) if widened else end - start) / bins
    count = sampling_ratio if sampling_ratio > 0 else math.ceil(step)
    if not 0 < count <= _MOST_SAMPLES:
        raise v.Unspecified
    points = start + step * (np.arange(bins)[:, None, None] + (np.arange(count)[:, None] + 0.5) / count)
    shares = np.maximum(1 - abs(np.clip(points, 0, length - 1) - np.arange(length)), 0)
    return (shares * ((points >= -1) & (points <= length))).mean(1)


def _sample_weights(
    x: Tensor, corners: Tensor, bins: Sequence[int], sampling_ratio: int, widened: bool
) -> Pair:
    """Of the rows and of the columns, each as (box, bin, pixel). A `widened` box spans a pixel at least."""
    if x.shape[2] == 0 or x.shape[3] == 0:
        raise v.Unsupported("pooling an empty image is not modelled")

    def side(k: int) -> Tensor:
        ends = v.tabulate((corners.shape[0], 2), lambda box, end: corners.at(box, 2 * end + 1 - k))
        shape = (bins[k], x.shape[2 + k])
        return v.opaque(_bin_weights, [ends], [1], shape, x.dtype, (*shape, sampling_ratio, int(widened)))

    return side(0), side(1)


@paddle_op("roi_align", samples=_BINS | {"sampling_ratio": (2, -1)})
def roi_align(
    x: Tensor,
    boxes: Tensor,
    boxes_num: Index | None,
    pooled_height: int = 1,
    pooled_width: int = 1,
    spatial_scale: Scalar = 1.0,
    sampling_ratio: int = -1,
    aligned: bool = False,
) -> Tensor:
    """The mean of bilinear samples in each bin of each box."""
    bins = (pooled_height, pooled_width)
    image = _image_of_each(x, boxes, boxes_num, *bins, spatial_scale)
    rows, columns = _sample_weights(
        x, boxes * spatial_scale - 0.5 * aligned, bins, sampling_ratio, not aligned
    )

    def entry(box: Tensor, c: Tensor, row: Tensor, column: Tensor) -> Tensor:
        def summand(i: Tensor, j: Tensor) -> Tensor:
            return rows.at(box, row, i) * columns.at(box, column, j) * x.at(image.at(box), c, i, j)

        return v.fold("sum", x.shape[2:], summand)

    return v.tabulate((boxes.shape[0], x.shape[1], *bins), entry)


@paddle_op("roi_align_grad", samples=_BINS | {"sampling_ratio": (2, -1)})
def roi_align_grad(
    x: Tensor,
    boxes: Tensor,
    boxes_num: Index | None,
    out_grad: Tensor,
    pooled_height: int = 1,
    pooled_width: int = 1,
    spatial_scale: Scalar = 1.0,
    sampling_ratio: int = -1,
    aligned: bool = False,
) -> Tensor:
    """Of `x` alone. Unlike the forward kernel, the CPU's widens a small box even if it is `aligned`."""
    bins = (pooled_height, pooled_width)
    image = _image_of_each(x, boxes, boxes_num, *bins, spatial_scale)
    require_shape(out_grad, (boxes.shape[0], x.shape[1], *bins), "out_grad")
    rows, columns = _sample_weights(x, boxes * spatial_scale - 0.5 * aligned, bins, sampling_ratio, True)

    def entry(n: Tensor, c: Tensor, i: Tensor, j: Tensor) -> Tensor:
        def summand(box: Tensor, row: Tensor, column: Tensor) -> Tensor:
            share = rows.at(box, row, i) * columns.at(box, column, j) * out_grad.at(box, c, row, column)
            return v.where(image.at(box) == n, share, 0)

        return v.fold("sum", (boxes.shape[0], *bins), summand)

    return v.tabulate(x.shape, entry)
