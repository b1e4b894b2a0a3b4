"""Loss scaling, for training in mixed precision."""

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Index, Mask, Scalar, Tensor, Tensors
from verispmd.semantics.formulas.arithmetic import known_finite
from verispmd.semantics.ops.declare import paddle_op


def _require_gradients(xs: Tensors, scale: Tensor) -> None:
    v.require(len(xs) > 0, "there must be a tensor")
    if scale.dtype not in ("float32", "float64") or any(x.dtype != scale.dtype for x in xs):
        raise v.Unsupported("it is modelled for tensors that are all float32 or all float64")


@paddle_op("check_finite_and_unscale", "check_finite_and_unscale_")
def check_finite_and_unscale(x: Tensors, scale: Tensor) -> tuple[Tensor, ...]:
    """Each tensor over the scale, and whether any entry was not finite."""
    _require_gradients(x, scale)
    return *(known_finite(part) / v.reshape(scale, []) for part in x), v.full([1], False, "bool")


@paddle_op(
    "update_loss_scaling",
    "update_loss_scaling_",
    samples={
        "incr_every_n_steps": (2, 1),
        "decr_every_n_nan_or_inf": (1, 2),
        "incr_ratio": (2.0,),
        "decr_ratio": (0.5,),
    },
)
def update_loss_scaling(
    x: Tensors,
    found_infinite: Mask,
    prev_loss_scaling: Tensor,
    in_good_steps: Index,
    in_bad_steps: Index,
    incr_every_n_steps: int,
    decr_every_n_nan_or_inf: int,
    incr_ratio: Scalar,
    decr_ratio: Scalar,
    stop_update: bool = False,
) -> tuple[Tensor, ...]:
    """The tensors, zeroed after an overflow; the new scale; and the counts of good and of bad steps."""
    _require_gradients(x, prev_loss_scaling)
    v.require(found_infinite.kind == "bool", "found_infinite must be a bool tensor")
    v.require(in_good_steps.dtype == in_bad_steps.dtype == "int32", "the counts of steps must be int32")
    found, scale, good, bad = (
        v.reshape(number, [1]) for number in (found_infinite, prev_loss_scaling, in_good_steps, in_bad_steps)
    )
    kept = (v.where(v.reshape(found, []), 0, part) for part in x)
    if stop_update:
        return *kept, scale, good, bad
    grows, shrinks = ~found & (good + 1 == incr_every_n_steps), found & (bad + 1 == decr_every_n_nan_or_inf)
    scale = v.where(grows, scale * incr_ratio, v.where(shrinks, v.maximum(scale * decr_ratio, 1), scale))
    return *kept, scale, v.where(found | grows, 0, good + 1), v.where(~found | shrinks, 0, bad + 1)
