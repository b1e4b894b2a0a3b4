"""The calls that benchmarks/coverage.py makes claims about: common ATen ops, with sizes as symbols."""


def floats(shape):
    return {"shape": [int(size) if size.isdigit() else size for size in shape.split()], "placements": []}


def ints(shape, low=None, high=None):
    return floats(shape) | {"dtype": "int64"} | ({} if high is None else {"range": [low, high]})


def bools(shape):
    return floats(shape) | {"dtype": "bool"}


def each(names, *args, **kwargs):
    """A name without an overload means `default`."""
    full = (name if "." in name else f"{name}.default" for name in names.split())
    return [{"op": f"aten.{name}", "args": list(args), "kwargs": kwargs} for name in full]


V, M, T = floats("a"), floats("a b"), floats("a b c")
ROW, COLUMN, IMAGE, SCALAR = floats("b"), floats("a 1"), floats("a b 4 4"), floats("")
INTS, MASK = ints("a b"), bools("a b")

CALLS = {
    "unary": [
        *each("cos erf expm1 log1p log2 exp2 rsqrt square sign ceil round trunc frac atan asinh sinh", M),
        *each("hardswish hardsigmoid mish relu6 selu log_sigmoid deg2rad positive isfinite signbit", T),
        *each("leaky_relu softshrink hardshrink celu elu", M, 0.5),
        *each("hardtanh clip", M, -1.0, 2.0),
        *each("softplus logit nan_to_num sinc erfc relu_ neg_", M),
        *each("clamp_min clamp_max rsub.Scalar mul.Scalar div.Scalar add.Scalar fill.Scalar", M, -2.0),
        *each("pow.Tensor_Scalar remainder.Scalar fmod.Scalar le.Scalar ne.Scalar full_like", M, 3),
        *each("threshold", M, 0.5, 2.0),
        *each("gelu", M, approximate="tanh"),
        *each("bitwise_not neg sign", INTS),
        *each("logical_not", MASK),
        *each("_to_copy", INTS, dtype="float32"),
    ],
    "binary": [
        *each("fmax fmin atan2 hypot copysign.Tensor logaddexp xlogy.Tensor rsub.Tensor", M, M),
        *each("lt.Tensor ge.Tensor ne.Tensor true_divide.Tensor add_.Tensor mul_.Tensor copy", M, ROW),
        *each("sub.Tensor add.Tensor", T, floats("b 1"), alpha=-2),
        *each("clamp_min.Tensor heaviside multiply.Tensor", M, COLUMN),
        *each("logical_and logical_or logical_xor bitwise_and.Tensor bitwise_or.Tensor", MASK, MASK),
        *each("floor_divide remainder.Tensor mul.Tensor", INTS, ints("b", 1, 5)),
        *each("addcmul addcdiv", M, M, ROW, value=0.5),
        *each("lerp.Scalar", M, M, 0.25),
        *each("lerp.Tensor clamp.Tensor", M, M, M),
        *each("masked_fill.Tensor", M, bools("b"), SCALAR),
        *each("where.ScalarOther", MASK, M, 0.0),
    ],
    "backward": [
        *each("sigmoid_backward tanh_backward silu_backward gelu_backward hardswish_backward", M, M),
        *each("hardsigmoid_backward mish_backward", M, M),
        *each("hardtanh_backward", M, M, -1.0, 1.0),
        *each("leaky_relu_backward", M, M, 0.25, False),
        *each("softplus_backward", M, M, 1.0, 20.0),
        *each("elu_backward", M, 1.0, 1.0, 1.0, False, M),
        *each("native_dropout_backward", M, MASK, 2.0),
        *each("_log_softmax_backward_data", M, M, -1, "float32"),
        *each("mse_loss_backward", SCALAR, M, M, 1),
        *each("mse_loss_backward", M, M, M, 0),
        *each("select_backward", M, ["a", 3, "b"], 1, 2),
        *each("slice_backward", floats("a 2"), ["a", 6], 1, 1, 5, 2),
        *each("glu_backward", floats("a 2"), floats("a 4"), 1),
        *each(
            "native_layer_norm_backward",
            *(floats("a 4"), floats("a 4"), [4], COLUMN, COLUMN, floats("4"), floats("4"), [True] * 3),
        ),
    ],
    "reduction": [
        *each("sum.dim_IntList mean.dim amax amin logsumexp nansum", T, [0, -1], True),
        *each("var.dim std.dim var_mean.dim count_nonzero.dim_IntList", M, [1]),
        *each("min prod any all trace nansum argmin aminmax var", M),
        *each("min.dim argmin median.dim cumprod cummax cummin logcumsumexp argsort", M, 1),
        *each("all.dim", MASK, 0),
        *each("any.dims", bools("a b c"), [0, 2]),
        *each("sum.dim_IntList", INTS, [0]),
        *each("cumsum softmax.int log_softmax.int _safe_softmax", T, -2),
        *each("norm.ScalarOpt_dim", M, 1, [1]),
        *each("linalg_vector_norm", T, "inf", [-1]),
        *each("kthvalue", M, 2, 1),
        *each("topk", T, 2, 1, False),
        *each("dist", M, M),
    ],
    "contraction": [
        *each("matmul", T, floats("c d")),
        *each("matmul bmm", T, floats("a c d")),
        *each("mv matmul", M, ROW),
        *each("dot vdot inner", V, V),
        *each("outer", V, ROW),
        *each("addmv", V, M, ROW),
        *each("addr", M, V, ROW),
        *each("addmm", floats("c"), M, floats("b c"), beta=0.5, alpha=2),
        *each("baddbmm", floats("a b d"), T, floats("a c d")),
        *each("addbmm", floats("b d"), T, floats("a c d")),
        *each("linear", T, floats("d c"), floats("d")),
        *each("linear", M, floats("c b")),
        *each("einsum", "ij,kj->ik", [M, floats("c b")]),
        *each("tensordot", T, floats("c d"), [2], [0]),
        *each("linalg_vecdot cosine_similarity pairwise_distance", M, M),
        *each("linalg_cross", floats("a 3"), floats("a 3")),
        *each("kron", M, floats("2 2")),
    ],
    "movement": [
        *each("transpose.int swapaxes movedim.int", T, 0, -1),
        *each("reshape _unsafe_view view_copy", T, ["a*b", "c"]),
        *each("reshape", floats("a*b c"), ["a", "b", "c"]),
        *each("flatten.using_ints", T, 1),
        *each("unflatten.int", floats("a 2*b"), 1, ["b", 2]),
        *each("squeeze", floats("a 1 b")),
        *each("squeeze.dims", floats("a 1 b"), [0, 1]),
        *each("broadcast_to expand_copy", COLUMN, ["c", "a", "b"]),
        *each("expand_as", COLUMN, M),
        *each("new_zeros new_ones", M, ["b", "c"]),
        *each("alias detach contiguous triu diagonal diag_embed fliplr rot90 t_copy", M),
        *each("narrow", floats("a 6"), 1, 1, 3),
        *each("slice.Tensor", T, -1, 1, None, 2),
        *each("split.Tensor chunk tensor_split.sections", floats("a 6"), 2, 1),
        *each("split_with_sizes", floats("6 b"), [2, 4]),
        *each("unbind.int", floats("a 3"), 1),
        *each("cat", [M, floats("a c"), M], -1),
        *each("hstack vstack", [M, M]),
        *each("tile", M, [1, 2]),
        *each("repeat_interleave.self_int", M, 2, 0),
        *each("reflection_pad1d replication_pad1d pad", floats("a b 4"), [1, 2]),
        *each("unfold", floats("a 6"), 1, 2, 2),
        *each("slice_scatter", floats("a 6"), floats("a 2"), 1, 1, 3),
        *each("select_scatter", floats("a 3"), V, 1, 1),
        *each("diff", M),
        *each("pixel_shuffle", floats("a 4 b c"), 2),
    ],
    "indexing": [
        *each("index.Tensor", M, [ints("c", 0, "a")]),
        *each("index.Tensor", M, [None, ints("c", 0, "b")]),
        *each("index_put", M, [ints("c", 0, "a")], floats("c b"), True),
        *each("index_fill.int_Scalar", M, 1, ints("c", 0, "b"), 2.0),
        *each("index_select", T, -1, ints("d", 0, "c")),
        *each("scatter.value", M, 1, ints("a c", 0, "b"), 1.0),
        *each("scatter.src", M, 1, ints("a 1", 0, "b"), COLUMN),
        *each("scatter_reduce.two", M, 0, ints("c b", 0, "a"), floats("c b"), "amax"),
        *each("take_along_dim", M, ints("a c", 0, "b"), 1),
        *each("take", M, ints("c", 0, "a*b")),
        *each("one_hot", ints("a", 0, 4), 4),
        *each("embedding", M, ints("c d", 0, "a")),
    ],
    "network": [
        *each("layer_norm rms_norm", floats("a b 4"), [4], floats("4")),
        *each("group_norm", floats("a 4 b"), 2),
        *each("_native_batch_norm_legit_no_training", T, ROW, ROW, ROW, ROW, 0.1, 1e-5),
        *each("glu", floats("a 4")),
        *each("prelu", T, ROW),
        *each("dropout", M, 0.5, False),
        *each("l1_loss smooth_l1_loss huber_loss soft_margin_loss", M, M, 2),
        *each("l1_loss huber_loss kl_div", M, M, 0),
        *each("binary_cross_entropy_with_logits smooth_l1_loss", M, M),
        *each("nll_loss_forward", M, ints("a", 0, "b"), None, 2, -100),
        *each("cross_entropy_loss", M, ints("a", 0, "b"), None, 0),
        *each("conv1d", floats("a b 5"), floats("c b 3")),
        *each("convolution", IMAGE, floats("c b 3 3"), floats("c"), [1, 1], [1, 1], [1, 1], False, [0, 0], 1),
        *each("avg_pool2d max_pool2d max_pool2d_with_indices _adaptive_avg_pool2d", IMAGE, [2, 2]),
        *each("upsample_nearest2d", IMAGE, [8, 8]),
        *each("scaled_dot_product_attention", floats("a b c 4"), floats("a b d 4"), floats("a b d 4")),
    ],
}
