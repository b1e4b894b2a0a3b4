"""Gradient ops that have no registered rule, of forward ops in the other modules."""

import math

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Axes, Axis, Index, Length, Mask, Scalar, Tensor
from verispmd.semantics.formulas import arrangement, indexing
from verispmd.semantics.formulas.shapes import replaced, require_shape, sum_to
from verispmd.semantics.kernels.equivalents import gradient_of, torch
from verispmd.semantics.ops.declare import ANY, paddle_op, zeros_if_empty
from verispmd.semantics.ops.library.arithmetic import Pair, unbroadcast
from verispmd.semantics.ops.library.reductions import spread
from verispmd.semantics.ops.paddle import binary, diagonals, pieces, products, reductions, rows
from verispmd.semantics.ops.paddle import indexing as lookups

_OFFSETS = {"offset": (0, 1, -1)}


def _zeros_like(x: Tensor) -> Tensor:
    return v.full(x.shape, 0, x.dtype)


@paddle_op("prod_grad")
@zeros_if_empty("x", "x")
def prod_grad(
    x: Tensor, out: Tensor, out_grad: Tensor, axis: Axes = (), keepdim: bool = False, reduce_all: bool = False
) -> Tensor:
    """The kernel divides by `x`, so a zero gets no gradient."""
    product, grad = (spread(y, x, None if reduce_all else axis, keepdim) for y in (out, out_grad))
    return grad * product / x


@paddle_op("frobenius_norm_grad")
@zeros_if_empty("x", "x")
def frobenius_norm_grad(
    x: Tensor, out: Tensor, out_grad: Tensor, axis: Axes = (), keepdim: bool = False, reduce_all: bool = False
) -> Tensor:
    norm, grad = (spread(y, x, None if reduce_all else axis, keepdim) for y in (out, out_grad))
    return grad * x / (norm + 1e-12)


@paddle_op("squared_l2_norm_grad", kernel=lambda x, out_grad: 2 * x * out_grad.reshape(()))
def squared_l2_norm_grad(x: Tensor, out_grad: Tensor) -> Tensor:
    return 2 * x * v.reshape(out_grad, [])


@paddle_op("dist_grad", samples={"p": (2.0, 1.0, 3.0, 0.0, math.inf, -math.inf)})
def dist_grad(x: Tensor, y: Tensor, out: Tensor, out_grad: Tensor, p: Scalar = 2.0) -> Pair:
    for scalar in (out, out_grad):
        require_shape(scalar, [], "out or out_grad")
    grad = reductions.p_norm_grad(x=x - y, out=out, out_grad=out_grad, porder=p, asvector=True)
    return unbroadcast(x, y, grad, 1, -1)


@paddle_op("cumprod_grad")
def cumprod_grad(
    x: Tensor, out: Tensor, out_grad: Tensor, dim: Axis, exclusive: bool = False, reverse: bool = False
) -> Tensor:
    """The factors before an entry come from `out`, and those after it from `x`."""
    for y in (out, out_grad):
        require_shape(y, rows.cumprod(x, dim).shape, "out or out_grad")
    if not x.ndim:
        return out_grad
    axis, skipped = v.normalize_axis(dim, x.ndim), int(exclusive)
    flipped = [axis] if reverse else []
    x, out, out_grad = (arrangement.flip(y, flipped) for y in (x, out, out_grad))

    def entry(*i: Tensor) -> Tensor:
        def term(last: Tensor) -> Tensor:
            def factor(k: Tensor) -> Tensor:
                return v.where((k > i[axis]) & (k <= last - skipped), x.at(*replaced(i, axis, k)), 1)

            later = out_grad.at(*replaced(i, axis, last)) * v.fold("prod", [x.shape[axis]], factor)
            return v.where(last - skipped >= i[axis], later, 0)

        earlier = (
            out.at(*i) if exclusive else v.where(i[axis] > 0, out.at(*replaced(i, axis, i[axis] - 1)), 1)
        )
        return earlier * v.fold("sum", [x.shape[axis]], term)

    return arrangement.flip(v.tabulate(x.shape, entry), flipped)


@paddle_op("logcumsumexp_grad", samples={"exclusive": (False,)})
@zeros_if_empty("x", "x")
def logcumsumexp_grad(
    x: Tensor,
    out: Tensor,
    out_grad: Tensor,
    axis: Axis = -1,
    flatten: bool = False,
    exclusive: bool = False,
    reverse: bool = False,
) -> Tensor:
    require_shape(out, rows.logcumsumexp(x, axis, flatten, exclusive).shape, "out")
    require_shape(out_grad, out.shape, "out_grad")
    return v.exp(x) * rows.cumsum_grad(x, out_grad * v.exp(-out), axis, flatten, False, reverse)


def _to_positions(x: Tensor, indices: Tensor, out_grad: Tensor, axis: int, keepdim: bool) -> Tensor:
    """The gradient of each row goes to the one position that `indices` holds for it."""
    positions, grad = (spread(y, x, [axis], keepdim) for y in (indices, out_grad))
    if not x.ndim:
        raise v.Unsupported("the kernel ignores out_grad for a tensor of rank 0")
    indexing.require_in_range(indices, x.shape[axis])
    return v.where(v.iota(x.shape, axis) == positions, grad, 0)


@paddle_op("kthvalue_grad", samples={"k": (1, 2)})
@zeros_if_empty("x", "x")
def kthvalue_grad(
    x: Tensor, indices: Index, out_grad: Tensor, k: Length = 1, axis: Axis = -1, keepdim: bool = False
) -> Tensor:
    return _to_positions(x, indices, out_grad, axis, keepdim)


@paddle_op("mode_grad")
@zeros_if_empty("x", "x")
def mode_grad(x: Tensor, indices: Index, out_grad: Tensor, axis: Axis = -1, keepdim: bool = False) -> Tensor:
    return _to_positions(x, indices, out_grad, axis, keepdim)


@paddle_op("lerp_grad")
def lerp_grad(x: Tensor, y: Tensor, weight: Tensor, out: Tensor, out_grad: Tensor) -> Pair:
    """The weight gets none."""
    for result in (out, out_grad):
        require_shape(result, binary.lerp(x, y, weight).shape, "out or out_grad")
    return sum_to(out_grad * (1 - weight), x.shape), sum_to(out_grad * weight, y.shape)


@paddle_op("remainder_grad", kernel=gradient_of(torch.remainder, 2))
def remainder_grad(x: Tensor, y: Tensor, out_grad: Tensor) -> Pair:
    return unbroadcast(x, y, out_grad, 1, -v.floor(x / y))


@paddle_op("masked_fill_grad")
def masked_fill_grad(x: Tensor, mask: Mask, value: Tensor, out_grad: Tensor) -> Pair:
    require_shape(out_grad, binary.masked_fill(x, mask, value).shape, "out_grad")
    if value.numel != 1:
        raise v.Unsupported("for more than one value, the kernel leaves parts of its gradient unwritten")
    return sum_to(v.where(mask, 0, out_grad), x.shape), sum_to(v.where(mask, out_grad, 0), value.shape)


@paddle_op("index_add_grad")
def index_add_grad(index: Index, add_value: Tensor, out_grad: Tensor, axis: Axis = 0) -> Pair:
    lookups.index_add(out_grad, index, add_value, axis)
    return out_grad, lookups.index_select(out_grad, index, axis)


@paddle_op("scatter_nd_add_grad")
def scatter_nd_add_grad(index: Index, updates: Tensor, out_grad: Tensor) -> Pair:
    updates_grad = lookups.gather_nd(out_grad, index)
    require_shape(updates, updates_grad.shape, "updates")
    return out_grad, updates_grad


@paddle_op("repeat_interleave_grad", samples={"repeats": (1, 2), "output_size": (-1,)})
@zeros_if_empty("x", "x")
def repeat_interleave_grad(
    x: Tensor, out_grad: Tensor, repeats: int, axis: Axis, output_size: int = -1
) -> Tensor:
    require_shape(out_grad, pieces.repeat_interleave(x, repeats, axis, output_size).shape, "out_grad")
    after = v.normalize_axis(axis, x.ndim) + 1
    return v.sum(v.reshape(out_grad, (*x.shape[:after], repeats, *x.shape[after:])), after)


@paddle_op("flip_grad", kinds=ANY, kernel=torch.flip)
def flip_grad(out_grad: Tensor, axis: Axes) -> Tensor:
    v.require(out_grad.ndim > 0 or not axis, "a tensor of rank 0 has no axis")
    return arrangement.flip(out_grad, axis)


@paddle_op("diagonal_grad", kernel=gradient_of(torch.diagonal, 1), samples=_OFFSETS)
def diagonal_grad(x: Tensor, out_grad: Tensor, offset: int = 0, axis1: Axis = 0, axis2: Axis = 1) -> Tensor:
    return arrangement.set_diagonal(_zeros_like(x), out_grad, offset, axis1, axis2)


@paddle_op("diag_grad", kernel=gradient_of(torch.diag, 1), samples=_OFFSETS)
@zeros_if_empty("x", "x")
def diag_grad(x: Tensor, out_grad: Tensor, offset: int = 0) -> Tensor:
    require_shape(out_grad, diagonals.diag(x, offset).shape, "out_grad")
    return diagonal_grad(x, out_grad, offset) if x.ndim == 2 else diagonals.diagonal(out_grad, offset)


@paddle_op("trace_grad", samples=_OFFSETS)
@zeros_if_empty("x", "x")
def trace_grad(x: Tensor, out_grad: Tensor, offset: int = 0, axis1: Axis = 0, axis2: Axis = 1) -> Tensor:
    along_diagonal = spread(out_grad, diagonals.diagonal(x, offset, axis1, axis2), [-1], False)
    return diagonal_grad(x, along_diagonal, offset, axis1, axis2)


@paddle_op("kron_grad", kernel=gradient_of(torch.kron, 2))
def kron_grad(x: Tensor, y: Tensor, out_grad: Tensor) -> Pair:
    require_shape(out_grad, products.kron(x, y).shape, "out_grad")
    rank = out_grad.ndim
    outer, inner = (arrangement.tile(factor, [1] * rank) for factor in (x, y))

    def grad(block: tuple[Tensor, ...], within: tuple[Tensor, ...]) -> Tensor:
        return out_grad.at(*(i * size + j for i, size, j in zip(block, inner.shape, within, strict=True)))

    x_grad = v.tabulate(
        outer.shape, lambda *i: v.fold("sum", inner.shape, lambda *j: grad(i, j) * inner.at(*j))
    )
    y_grad = v.tabulate(
        inner.shape, lambda *j: v.fold("sum", outer.shape, lambda *i: grad(i, j) * outer.at(*i))
    )
    return v.reshape(x_grad, x.shape), v.reshape(y_grad, y.shape)


@paddle_op("cross_grad")
def cross_grad(x: Tensor, y: Tensor, out_grad: Tensor, axis: Axis = 9) -> Pair:
    return products.cross(y, out_grad, axis), products.cross(out_grad, x, axis)


@paddle_op("baddbmm_grad")
def baddbmm_grad(
    input: Tensor, x: Tensor, y: Tensor, out_grad: Tensor, alpha: Scalar = 1.0, beta: Scalar = 1.0
) -> tuple[Tensor, Tensor, Tensor]:
    """`alpha` comes before `beta` here, unlike in the forward op."""
    require_shape(out_grad, products.baddbmm(input, x, y).shape, "out_grad")
    if input.ndim == 2:
        raise v.Unsupported("the kernel gives an input of rank 2 a gradient of rank 3")
    return beta * sum_to(out_grad, input.shape), *products.bmm_grad(x, y, alpha * out_grad)
