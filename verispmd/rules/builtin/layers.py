"""Rules of softmax, the losses and the norms: ops that need each row whole."""

from typing import Any

from verispmd.rules.builtin.catalog import builtin, dims_of
from verispmd.rules.builtin.pointwise import scale
from verispmd.rules.resolution.factors import Factors, Shaped
from verispmd.rules.resolution.notation import notation


@builtin("softmax", "log_softmax")
def softmax(x: Shaped, axis: int = -1) -> Factors:
    dims = dims_of(x)
    return Factors(notation([dims], [dims]), replicated=dims and [dims[axis]])


@builtin("softmax_grad", "log_softmax_grad")
def softmax_grad(out: Shaped, out_grad: Shaped, axis: int = -1) -> Factors:
    dims = dims_of(out)
    return Factors(notation([dims, dims], [dims]), replicated=dims and [dims[axis]], linear=[1])


@builtin("label_smooth")
def label_smooth(label: Shaped, prior_dist: Shaped | None = None, epsilon: Any = 0.1) -> Factors:
    if prior_dist is None:  # the kernel then divides by the number of classes that it sees
        return Factors("... c, c -> ... c", replicated="c", affine=[0])
    return Factors(
        f"... c, {'1 c' if prior_dist.ndim == 2 else 'c'} -> ... c", linear=[(0, 1)], affine=[0, 1]
    )


@builtin("label_smooth_grad")
def label_smooth_grad(out_grad: Shaped, epsilon: Any = 0.1) -> Factors:
    return scale(out_grad, 1 - epsilon)


@builtin("cross_entropy")
def cross_entropy(logits: Shaped, label: Shaped) -> Factors:
    return Factors("... c, ... -> ...", replicated="c")


@builtin("cross_entropy_grad")
def cross_entropy_grad(logits: Shaped, label: Shaped, out_grad: Shaped) -> Factors:
    return Factors("... c, ..., ... -> ... c", replicated="c", linear=[2])


@builtin("rms_norm")
def rms_norm(x: Shaped, weight: Shaped | None = None, epsilon: Any = 1e-5) -> Factors:
    return Factors("... n, n -> ... n", replicated="n", linear=[1])


@builtin("rms_norm_grad")
def rms_norm_grad(x: Shaped, weight: Shaped | None, out_grad: Shaped, epsilon: Any = 1e-5) -> Factors:
    return Factors(
        f"... n, n, ... n -> ... n, {'n' if weight else None}", replicated="n", linear={1: [0], 2: [0, 1]}
    )


@builtin("layer_norm")
def layer_norm(
    x: Shaped, weight: Shaped | None = None, bias: Shaped | None = None, epsilon: Any = 1e-5
) -> Factors:
    summands = [(1, 2)] if weight else []
    return Factors("... n, n, n -> ... n", replicated="n", linear=summands, affine=[1, 2], increasing=[2])


@builtin("layer_norm_grad")
def layer_norm_grad(
    x: Shaped, weight: Shaped | None, bias: Shaped | None, out_grad: Shaped, epsilon: Any = 1e-5
) -> Factors:
    return Factors(
        f"... n, n, n, ... n -> ... n, {'n' if weight else None}, {'n' if bias else None}",
        replicated="n",
        # Averages would pass as well, but Z3 is slow to show it.
        also=["R, R, R, P(sum) -> P(sum), P(sum), P(sum)", "R, P(sum), R, R -> P(sum), R, R"],
        unread=[2],
    )
