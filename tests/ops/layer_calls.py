"""Well-formed random calls of Paddle's layers, whose shapes fit each other too closely for blind draws."""

import math
import random

import numpy as np

FORMATS = ("NCHW", "NHWC")


class Draw:
    """With `empty`, a size is often 0."""

    def __init__(self, seed, empty):
        self.rng, self.empty = random.Random(seed), empty
        self.numbers = np.random.default_rng(self.rng.getrandbits(32))
        self.ties = self.flag()

    def one(self, *options):
        return self.rng.choice(options)

    def flag(self):
        return self.one(False, True)

    def maybe(self, value):
        return self.one(None, value)

    def size(self, most=3):
        return 0 if self.empty and self.rng.random() < 0.25 else self.rng.randint(1, most)

    def sizes(self, count, most=3):
        return [self.size(most) for _ in range(count)]

    def shape(self, least_rank=0):
        return self.sizes(self.rng.randint(least_rank, 4))

    def ints(self, count, low, high):
        return [self.rng.randint(low, high) for _ in range(count)]

    def floats(self, *shape):
        return np.asarray(self.numbers.integers(-4, 5, shape) / 2) if self.ties else self.smooth(*shape)

    def smooth(self, *shape):
        return np.asarray(self.numbers.uniform(-2, 2, shape))

    def singles(self, *shape):
        return self.smooth(*shape).astype("float32")

    def indices(self, shape, count, dtype="int64"):
        return np.asarray(self.numbers.integers(0, max(count, 1), shape), dtype)

    def image(self, dims=2, data_format="NCHW", most=5, channels=None, batch=None):
        batch = self.size(2) if batch is None else batch
        channels, lengths = self.size(2) if channels is None else channels, self.sizes(dims, most)
        return self.floats(
            batch, *((*lengths, channels) if data_format.endswith("C") else (channels, *lengths))
        )


def interpolation(method, *all_dims):
    def call(d):
        dims, data_format = d.one(*all_dims), d.one(*FORMATS)
        sizes = [0] * (3 - dims) + d.ints(dims, 1, 5)
        scales = d.one([], [d.one(0.5, 1.0, 1.25, 2.0) for _ in range(dims)])
        x = d.image(dims, data_format, 4)
        return [x, None, None, None, data_format, *sizes, scales, method, d.flag(), d.one(0, 1)]

    return call


def windows(d, dims):
    kernel = d.ints(dims, 1, 3)
    return kernel, d.ints(dims, 1, 3), [d.one(0, k // 2) for k in kernel]


def pool(dims, *kinds):
    def call(d):
        data_format = d.one(*(FORMATS if dims == 2 else ("NCDHW", "NDHWC")))
        whole, adaptive = d.one((False, False), (False, False), (True, False), (False, True))
        flags = d.flag(), d.flag(), data_format, d.one(*kinds), whole, adaptive
        return [
            d.image(dims, data_format),
            *windows(d, dims),
            *flags,
            d.one("EXPLICIT", "EXPLICIT", "VALID", "SAME"),
        ]

    return call


def max_pool(dims):
    modes = (False, False), (False, False), (True, False), (False, True)
    return lambda d: [d.image(dims), *windows(d, dims), *d.one(*modes), d.flag()]


def unpool(dims, data_format):
    def call(d):
        x, lengths = d.image(dims, most=2), d.ints(dims, 1, 3)
        indices = d.indices(x.shape, math.prod(lengths) + d.one(0, 0, 1), d.one("int32", "int64"))
        return [x, indices, *windows(d, dims), lengths, data_format]

    return call


def fractional_pool(dims):
    def call(d):
        x = d.floats(
            *d.sizes(2, 2), *(d.size() * d.one(2, 3) - d.one(0, d.empty is False) for _ in range(dims))
        )
        return [
            x,
            d.ints(dims, 1, 3),
            d.one([0] * dims, d.ints(dims, 1, 2)),
            d.rng.uniform(0.05, 0.95),
            d.flag(),
        ]

    return call


def patches(d):
    return (
        d.ints(2, 1, 3),
        d.one([1, 1], d.ints(2, 1, 3)),
        d.one([0] * 4, d.ints(4, 0, 2)),
        d.one([1, 1], d.ints(2, 1, 2)),
    )


def fold(d):
    lengths, (kernel, strides, paddings, dilations) = d.ints(2, 1, 5), patches(d)
    paddings = paddings[:2] * 2
    room = [lengths[k] + paddings[k] + paddings[k + 2] - dilations[k] * (kernel[k] - 1) - 1 for k in (0, 1)]
    count = math.prod(max(int(r / s) + 1, 0) for r, s in zip(room, strides, strict=True))
    return [
        d.floats(d.size(), d.size() * math.prod(kernel), count),
        lengths,
        kernel,
        strides,
        paddings,
        dilations,
    ]


def channel_shuffle(d):
    groups, data_format = d.one(1, 2, 3), d.one(*FORMATS)
    return [d.image(2, data_format, 2, groups * d.size()), groups, data_format]


def shuffle_channel(d):
    groups = d.one(1, 2, 3)
    return [d.image(most=2, channels=groups * d.size()).astype("float32"), groups]


def pixel_shuffle(d):
    r, data_format = d.one(1, 2), d.one(*FORMATS)
    return [d.image(2, data_format, 2, r * r * d.size()), r, data_format]


def pixel_unshuffle(d):
    r = d.one(1, 2)
    return [d.floats(d.size(), *(r * n for n in d.sizes(3, 2))), r, d.one(*FORMATS)]


def pad3d(d):
    data_format, mode = d.one("NCDHW", "NDHWC"), d.one("constant", "reflect", "replicate", "circular")
    return [d.image(3, data_format, 3), [d.one(0, 0, 1, 2) for _ in range(6)], mode, 0.5, data_format]


def temporal_shift(d):
    frames, data_format = d.one(1, 2, 3), d.one(*FORMATS)
    return [d.image(2, data_format, 2, d.size(6), frames * d.size()), frames, d.one(0.25, 0.375), data_format]


def affine_channel(d):
    shape, layout = d.shape(2), d.one(*FORMATS, "AnyLayout")
    channels = shape[1 if layout == "NCHW" else -1]
    return [d.floats(*shape), d.floats(channels), d.floats(channels), layout]


def maxout(d):
    groups, axis = d.one(1, 2, 2, 3), d.one(1, 3, -1)
    return [d.image(2, FORMATS[axis != 1], 2, groups * d.size()), groups, axis]


def prelu(d):
    shape, data_format, mode = d.shape(2), d.one(*FORMATS), d.one("all", "channel", "element")
    alpha = {"all": [1], "channel": [shape[1 if data_format == "NCHW" else -1]], "element": [1, *shape[1:]]}[
        mode
    ]
    return [d.floats(*shape), d.floats(*alpha), data_format, mode]


def linear(d):
    shape, columns, transposed = d.shape(1), d.size(), d.flag()
    weight = d.floats(shape[-1], columns)
    return [
        d.floats(*shape),
        weight.T.copy() if transposed else weight,
        d.floats(d.one(1, columns)),
        transposed,
    ]


def bilinear(d):
    batch, out, i, j = d.sizes(4)
    return [d.floats(batch, i), d.floats(batch, j), d.floats(out, i, j), d.maybe(d.floats(1, out))]


def transposed_convolution(dims):
    def call(d):
        groups, data_format, strides = d.one(1, 2), d.one(*FORMATS), d.ints(dims, 1, 2)
        channels, extra = groups * d.size(2), d.one([], [s - 1 for s in strides])
        tensors = d.image(dims, data_format, 3, channels), d.floats(channels, d.size(2), *d.ints(dims, 1, 3))
        algorithm = d.one("EXPLICIT", "VALID")
        return [
            *tensors,
            strides,
            d.ints(dims, 0, 1),
            extra,
            [],
            algorithm,
            groups,
            d.ints(dims, 1, 2),
            data_format,
        ]

    return call


def spectral_norm(d):
    shape, dim = d.shape(2), d.one(0, 1)
    rest = math.prod(shape[:dim] + shape[dim + 1 :])
    return [d.smooth(*shape), d.smooth(shape[dim]), d.smooth(rest), dim, d.one(0, 1, 2), d.one(1e-12, 0.5)]


def masked_softmax(d):
    batch, heads, *rest = d.sizes(4)
    return [d.floats(batch, heads, *rest), d.floats(batch, 1, *rest)]


def pair(*rest):
    def call(d):
        shape = d.shape()
        return [d.floats(*shape), d.floats(*shape), *(d.one(*options) for options in rest)]

    return call


def probabilities(d):
    x, label = pair()(d)
    return [np.asarray(abs(x) / 2), label]


def tdm_child(d):
    nodes, children = d.size(4), d.one(1, 2)
    tree = d.indices((nodes, 3 + children + d.one(0, 1)), nodes, d.one("int32", "int64"))
    return [d.indices(d.shape(), nodes + d.one(0, 0, 1)), tree, children, d.one("int32", "int64")]


def grid_sample(d):
    dims = d.one(2, 2, 3)
    x = d.image(dims, most=4)
    grid = d.floats(len(x), *d.sizes(dims), dims) * d.one(0.5, 1, 2)
    return [x, grid, d.one("bilinear", "nearest"), d.one("zeros", "border", "reflection"), d.flag()]


def affine_grid(d):
    dims = d.one(2, 3)
    return [d.floats(d.size(), dims, dims + 1), d.ints(2, 1, 3) + d.sizes(dims), d.flag()]


def deformable_conv(d):
    groups, moved, strides, paddings = d.one(1, 2), d.one(1, 2), d.ints(2, 1, 2), d.ints(2, 0, 1)
    kernel, dilations = d.ints(2, 1, 2), d.ints(2, 1, 2)
    x = d.image(channels=2 * d.size(2), batch=d.size(4))
    along = zip(x.shape[2:], paddings, dilations, kernel, strides, strict=True)
    steps = [max(int((n + 2 * p - gap * (k - 1) - 1) / s) + 1, 0) for n, p, gap, k, s in along]
    taps, weight = (
        moved * math.prod(kernel),
        d.floats(d.one(1, 2, 2) * d.size(2), x.shape[1] // groups, *kernel),
    )
    tensors = x, d.floats(len(x), 2 * taps, *steps), weight, d.maybe(d.floats(len(x), taps, *steps))
    return [*tensors, strides, paddings, dilations, moved, groups, d.one(1, 1, 2)]


CALLS = {
    "nearest_interp": interpolation("nearest", 2, 2, 3),
    "linear_interp": interpolation("linear", 1),
    "bilinear_interp": interpolation("bilinear", 2),
    "trilinear_interp": interpolation("trilinear", 3),
    "bicubic_interp": interpolation("bicubic", 2),
    "grid_sample": grid_sample,
    "affine_grid": affine_grid,
    "deformable_conv": deformable_conv,
    "pool2d": pool(2, "max", "avg"),
    "pool3d": pool(3, "max", "avg"),
    "lp_pool2d": lambda d: [*pool(2, "lp")(d), d.one(1.0, 2.0, 3.0)],
    "max_pool2d_with_index": max_pool(2),
    "max_pool3d_with_index": max_pool(3),
    "unpool": unpool(2, "NCHW"),
    "unpool3d": unpool(3, "NCDHW"),
    "fractional_max_pool2d": fractional_pool(2),
    "fractional_max_pool3d": fractional_pool(3),
    "unfold": lambda d: [d.image(), *patches(d)],
    "fold": fold,
    "pixel_shuffle": pixel_shuffle,
    "pixel_unshuffle": pixel_unshuffle,
    "channel_shuffle": channel_shuffle,
    "shuffle_channel": shuffle_channel,
    "pad3d": pad3d,
    "temporal_shift": temporal_shift,
    "affine_channel": affine_channel,
    "maxout": maxout,
    "prelu": prelu,
    "linear_v2": linear,
    "bilinear": bilinear,
    "conv3d_transpose": transposed_convolution(3),
    "depthwise_conv2d_transpose": transposed_convolution(2),
    "spectral_norm": spectral_norm,
    "fused_softmax_mask": masked_softmax,
    "add_position_encoding": lambda d: [d.floats(*d.sizes(2), d.size(6)), 0.5, d.one(1.0, -2.0)],
    "cvm": lambda d: [abs(d.floats(d.size(), 1 + d.size() + d.empty)), d.floats(d.size(), 2), d.flag()],
    "tdm_child": tdm_child,
    "bce_loss": probabilities,
    "kldiv_loss": pair(("mean", "sum", "batchmean", "none"), (False, True)),
    "sigmoid_cross_entropy_with_logits": pair([None], [False], (-100, 0, 1)),
}


def nll_loss(d):
    batch, classes, *rest = d.sizes(d.one(2, 4))
    tensors = d.floats(batch, classes, *rest), d.indices((batch, *rest), classes), d.maybe(d.smooth(classes))
    return [*tensors, d.one(-100, 0), d.one("mean", "sum", "none")]


def columns(*rest):
    def call(d):
        rows = d.size()
        return [abs(d.singles(rows, 1)) / d.one(1, 2), d.singles(rows, 1), *rest]

    return call


def gru_unit(d):
    batch, n = d.sizes(2)
    tensors = d.floats(batch, 3 * n), d.floats(batch, n), d.floats(n, 3 * n), d.maybe(d.floats(1, 3 * n))
    return [*tensors, *d.ints(2, 0, 3), d.flag()]


def levels(d, least_rank=0):
    return [d.singles(*d.shape(least_rank)) * np.float32(d.one(0, 1, 1, 1)), d.one(3, 8), d.one(0, 1)]


def moving_average(d):
    x, bits, rounding = levels(d)
    return [x, d.singles(1), d.singles(1), d.singles(1), 0.75, bits, False, rounding]


def channel_scales(d):
    shape, axis, count = d.shape(2), d.one(0, 1), d.one(1, 2)
    scales = [d.floats(shape[axis])] if count == 1 else [d.floats(shape[1]), d.floats(1)]
    return [d.floats(*shape), scales, [8, 4][:count], axis, 1]


def box_coder(d):
    rows, priors, axis, encode = d.size(), d.size(), d.one(0, 1), d.flag()
    shape = (rows, 4) if encode else (priors, rows, 4) if axis else (rows, priors, 4)
    spread, variance = d.one((None, []), (None, [0.5, 1.0, 0.25, 2.0]), (d.smooth(priors, 4), []))
    code = "encode_center_size" if encode else "decode_center_size"
    return [d.smooth(priors, 4), spread, d.smooth(*shape), code, d.flag(), axis, variance]


def prior_box(d):
    sizes = d.one(([1.0], []), ([1.0, 2.0], [3.0, 2.5]))
    lists = *sizes, d.one([], [1.0], [2.0, 0.5, 3.0]), [0.1, 0.2, 0.3, 0.4]
    steps = d.one(0.0, 1.5), d.one(0.0, 2.0)
    return [d.image(most=3), d.image(most=8), *lists, d.flag(), d.flag(), *steps, 0.25, d.flag()]


def yolo_box(d):
    count, classes = d.ints(2, 1, 2)
    x = d.image(most=3, channels=count * (5 + classes))
    sizes = d.indices((len(x), 2), 9, "int32")
    return [
        x,
        sizes,
        d.ints(2 * count, 1, 9),
        classes,
        0.3,
        d.one(2, 8),
        d.flag(),
        d.one(1.0, 1.5),
        False,
        0.5,
    ]


def regions(d, channels, *rest):
    x = d.image(channels=channels)
    counts = np.array(d.sizes(len(x), 2), "int32")
    return [x, d.floats(counts.sum(), 4) * 2 + 2, counts, *rest, d.one(1.0, 0.5)]


def position_sensitive(d):
    rows, columns, channels = *d.ints(2, 1, 2), d.one(2, 3)
    return regions(d, rows * columns * channels, rows, columns, channels)


def roi_align(d):
    """With `aligned`, a box that is upside down has no number of samples of its own."""
    x, boxes, *rest = regions(d, None, *d.ints(2, 1, 2))
    ratio, aligned = d.one(-1, 1, 2), d.flag()
    if aligned and ratio < 0:
        boxes[:, 2:] = boxes[:, :2] + abs(boxes[:, 2:]) + 0.5
    return [x, boxes, *rest, ratio, aligned]


def sgd(d):
    shape = d.shape()
    return [d.floats(*shape), d.floats(*d.one((), (1,))), d.floats(*shape), None, False]


def adam(decays):
    def call(d):
        shape, amsgrad = d.shape(), d.flag()
        moments = d.floats(*shape), abs(d.floats(*shape)), abs(d.floats(*shape)) if amsgrad else None
        powers = (abs(d.smooth(*d.one((1,), (1,), (), (1, 1)))) / 4 for _ in range(2))
        tensors = d.floats(*shape), d.floats(*shape), d.floats(1), *moments, *powers, None
        decay = [d.one(1.0, 0.5), 0.25, d.one(True, True, False)] * decays
        skip = d.one(None, np.array([False]), np.array([d.flag()]))
        return [*tensors, skip, 0.875, 0.75, 0.125, *decay, False, 1000, False, d.flag(), amsgrad]

    return call


def gradients(d):
    return [d.floats(*d.shape()) for _ in range(d.one(1, 2))]


def loss_scaling(d):
    shape = d.one((), (1,), (1, 1))
    counts = (d.indices(shape, 2, "int32") for _ in range(2))
    state = np.full(shape, d.flag()), d.floats(*shape) + 2, *counts
    return [gradients(d), *state, *d.ints(2, 1, 2), 2.0, 0.5, d.one(False, False, True)]


CALLS |= {
    "sgd": sgd,
    "sgd_": sgd,
    "adam": adam(False),
    "adam_": adam(False),
    "adamw": adam(True),
    "adamw_": adam(True),
    "check_finite_and_unscale": lambda d: [gradients(d), d.smooth(1)],
    "check_finite_and_unscale_": lambda d: [gradients(d), d.smooth()],
    "update_loss_scaling": loss_scaling,
    "update_loss_scaling_": loss_scaling,
    "roi_align": roi_align,
    "huber_loss": pair((1.0, 0.5, -1.0)),
    "nll_loss": nll_loss,
    "hinge_loss": columns(),
    "log_loss": columns(0.25),
    "rrelu": lambda d: [d.floats(*d.shape()), d.one(0.0, 0.25, 0.5), d.one(0.25, 0.5, 1.0, 1.5), True],
    "gru_unit": gru_unit,
    "im2sequence": lambda d: [d.image().astype("float32"), None, *patches(d)[:3], [1, 1]],
    "fake_quantize_abs_max": levels,
    "fake_quantize_dequantize_abs_max": levels,
    "fake_quantize_moving_average_abs_max": moving_average,
    "fake_quantize_dequantize_moving_average_abs_max": moving_average,
    "fake_channel_wise_quantize_abs_max": lambda d: [*levels(d, 1), d.one(0, 1), False],
    "fake_channel_wise_quantize_dequantize_abs_max": lambda d: [*levels(d, 1), d.one(0, 1)],
    "fake_dequantize_max_abs": lambda d: [d.floats(*d.shape()), d.floats(d.size()), 7.0],
    "fake_channel_wise_dequantize_max_abs": channel_scales,
    "dequantize_abs_max": lambda d: [
        d.indices(d.shape(), 99, d.one("int8", "int16")) - 50,
        d.singles(d.size()),
        7.0,
    ],
    "dequantize_log": lambda d: [d.indices(d.shape(), 256).astype("int8"), d.singles(128)],
    "box_coder": box_coder,
    "prior_box": prior_box,
    "yolo_box": yolo_box,
    "roi_pool": lambda d: regions(d, None, *d.ints(2, 1, 2)),
    "psroi_pool": position_sensitive,
}
