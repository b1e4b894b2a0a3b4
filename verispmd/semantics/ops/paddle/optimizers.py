"""One step of an optimizer. Each gives the new parameter and state, and last the absent master copy."""

from typing import Literal

from verispmd.semantics import dsl as v
from verispmd.semantics.dsl import Mask, Scalar, Tensor
from verispmd.semantics.formulas.shapes import require_shape
from verispmd.semantics.ops.declare import paddle_op

Step = tuple[Tensor | None, ...]

_PLAIN = {
    "multi_precision": (False,),
    "epsilon": (1e-6, 0.25),
    **dict.fromkeys(("mu", "rho", "decay", "beta1", "beta2"), (0.875, 0.5)),
}
_ADAM = _PLAIN | {"lazy_mode": (False,), "min_row_size_to_use_multithread": (1000,)}


def _require_state(param: Tensor, master_param: Tensor | None, multi_precision: bool, *state: Tensor) -> None:
    if master_param is not None or multi_precision:
        raise v.Unsupported("a master copy of the parameter is not modelled")
    v.require(param.dtype in ("float32", "float64"), "without a master copy, it needs float32 or float64")
    for x in state:
        v.require(x.dtype == param.dtype, "the gradient and the state must have the parameter's dtype")
        require_shape(x, param.shape, "the gradient or the state")


def _number(x: Tensor, param: Tensor) -> Tensor:
    """The entry of a tensor that has just one."""
    v.require(x.dtype == param.dtype, "a coefficient must have the parameter's dtype")
    return v.reshape(x, [])


def _decayed(average: Tensor, new: Tensor, decay: Scalar) -> Tensor:
    return average * decay + new * (1 - decay)


def _unless_skipped(skip_update: Tensor | None, old: Step, new: Step) -> Step:
    if skip_update is None:
        return new
    v.require(skip_update.kind == "bool", "skip_update must be a bool tensor")
    skip = v.reshape(skip_update, [])
    return tuple(
        None if before is None or after is None else v.where(skip, before, after)
        for before, after in zip(old, new, strict=True)
    )


@paddle_op("sgd", "sgd_", samples=_PLAIN)
def sgd(
    param: Tensor,
    learning_rate: Tensor,
    grad: Tensor,
    master_param: Tensor | None = None,
    multi_precision: bool = False,
) -> Step:
    _require_state(param, master_param, multi_precision, grad)
    return param - _number(learning_rate, param) * grad, None


@paddle_op("adamw", "adamw_", samples=_ADAM | {"lr_ratio": (1.0, 0.5), "coeff": (0.25,)})
def adamw(
    param: Tensor,
    grad: Tensor,
    learning_rate: Tensor,
    moment1: Tensor,
    moment2: Tensor,
    moment2_max: Tensor | None,
    beta1_pow: Tensor,
    beta2_pow: Tensor,
    master_param: Tensor | None = None,
    skip_update: Mask | None = None,
    beta1: Scalar = 0.9,
    beta2: Scalar = 0.999,
    epsilon: Scalar = 1e-8,
    lr_ratio: Scalar = 1.0,
    coeff: Scalar = 0.01,
    with_decay: bool = False,
    lazy_mode: bool = False,
    min_row_size_to_use_multithread: int = 1000,
    multi_precision: bool = False,
    use_global_beta_pow: bool = False,
    amsgrad: bool = False,
) -> Step:
    """On the CPU, `lr_ratio` scales only the decay. `lazy_mode` and the row size are for sparse gradients."""
    _require_state(param, master_param, multi_precision, grad, moment1, moment2)
    first, second = _decayed(moment1, grad, beta1), _decayed(moment2, grad * grad, beta2)
    largest, spread = moment2_max, second
    if amsgrad:
        if moment2_max is None:
            raise v.Rejected("amsgrad needs moment2_max")
        _require_state(param, master_param, multi_precision, moment2_max)
        largest = spread = v.maximum(moment2_max, second)
    elif moment2_max is not None:
        raise v.Unsupported("moment2_max is modelled only with amsgrad")
    rate, correction = _number(learning_rate, param), v.sqrt(1 - _number(beta2_pow, param))
    update = correction / (1 - _number(beta1_pow, param)) * first / (v.sqrt(spread) + epsilon * correction)
    decayed = param * (1 - rate * lr_ratio * coeff) if with_decay else param
    powers = (beta1_pow, beta2_pow) if use_global_beta_pow else (beta1_pow * beta1, beta2_pow * beta2)
    old = (param, moment1, moment2, moment2_max, beta1_pow, beta2_pow)
    return *_unless_skipped(
        skip_update, old, (decayed - rate * update, first, second, largest, *powers)
    ), None


@paddle_op("adam", "adam_", samples=_ADAM)
def adam(
    param: Tensor,
    grad: Tensor,
    learning_rate: Tensor,
    moment1: Tensor,
    moment2: Tensor,
    moment2_max: Tensor | None,
    beta1_pow: Tensor,
    beta2_pow: Tensor,
    master_param: Tensor | None = None,
    skip_update: Mask | None = None,
    beta1: Scalar = 0.9,
    beta2: Scalar = 0.999,
    epsilon: Scalar = 1e-8,
    lazy_mode: bool = False,
    min_row_size_to_use_multithread: int = 1000,
    multi_precision: bool = False,
    use_global_beta_pow: bool = False,
    amsgrad: bool = False,
) -> Step:
    state = (moment1, moment2, moment2_max, beta1_pow, beta2_pow, master_param, skip_update)
    return adamw(
        param,
        grad,
        learning_rate,
        *state,
        beta1,
        beta2,
        epsilon,
        multi_precision=multi_precision,
        use_global_beta_pow=use_global_beta_pow,
        amsgrad=amsgrad,
    )


@paddle_op("momentum_", samples=_PLAIN | {"rescale_grad": (1.0,)})
def momentum(
    param: Tensor,
    grad: Tensor,
    velocity: Tensor,
    learning_rate: Tensor,
    master_param: Tensor | None,
    mu: Scalar,
    use_nesterov: bool = False,
    regularization_method: Literal["", "l2_decay"] = "",
    regularization_coeff: Scalar = 0.0,
    multi_precision: bool = False,
    rescale_grad: Scalar = 1.0,
) -> Step:
    """The CPU kernel ignores `rescale_grad`."""
    _require_state(param, master_param, multi_precision, grad, velocity)
    if regularization_method:
        grad = grad + param * regularization_coeff
    velocity = velocity * mu + grad
    direction = grad + velocity * mu if use_nesterov else velocity
    return param - _number(learning_rate, param) * direction, velocity, None


@paddle_op("adagrad_", samples=_PLAIN)
def adagrad(
    param: Tensor,
    grad: Tensor,
    moment: Tensor,
    learning_rate: Tensor,
    master_param: Tensor | None = None,
    epsilon: Scalar = 1e-6,
    multi_precision: bool = False,
) -> Step:
    _require_state(param, master_param, multi_precision, grad, moment)
    moment = moment + grad * grad
    return param - _number(learning_rate, param) * grad / (v.sqrt(moment) + epsilon), moment, None


@paddle_op("adadelta_", samples=_PLAIN)
def adadelta(
    param: Tensor,
    grad: Tensor,
    avg_squared_grad: Tensor,
    avg_squared_update: Tensor,
    learning_rate: Tensor,
    master_param: Tensor | None = None,
    rho: Scalar = 0.95,
    epsilon: Scalar = 1e-6,
    multi_precision: bool = False,
) -> Step:
    _require_state(param, master_param, multi_precision, grad, avg_squared_grad, avg_squared_update)
    squared_grad = _decayed(avg_squared_grad, grad * grad, rho)
    update = v.sqrt(avg_squared_update + epsilon) / v.sqrt(squared_grad + epsilon) * grad
    squared_update = _decayed(avg_squared_update, update * update, rho)
    return param - _number(learning_rate, param) * update, squared_grad, squared_update, None


@paddle_op("adamax_", samples=_PLAIN)
def adamax(
    param: Tensor,
    grad: Tensor,
    learning_rate: Tensor,
    moment: Tensor,
    inf_norm: Tensor,
    beta1_pow: Tensor,
    master_param: Tensor | None = None,
    beta1: Scalar = 0.9,
    beta2: Scalar = 0.999,
    epsilon: Scalar = 1e-8,
    multi_precision: bool = False,
) -> Step:
    _require_state(param, master_param, multi_precision, grad, moment, inf_norm)
    moment, inf_norm = _decayed(moment, grad, beta1), v.maximum(abs(grad), inf_norm * beta2 + epsilon)
    rate = _number(learning_rate, param) / (1 - _number(beta1_pow, param))
    return param - rate * moment / inf_norm, moment, inf_norm, None


@paddle_op("rmsprop_", samples=_PLAIN)
def rmsprop(
    param: Tensor,
    mean_square: Tensor,
    grad: Tensor,
    moment: Tensor,
    learning_rate: Tensor,
    mean_grad: Tensor | None = None,
    master_param: Tensor | None = None,
    epsilon: Scalar = 1e-10,
    decay: Scalar = 0.9,
    momentum: Scalar = 0.0,
    centered: bool = False,
    multi_precision: bool = False,
) -> Step:
    _require_state(param, master_param, multi_precision, grad, mean_square, moment)
    mean_square = spread = _decayed(mean_square, grad * grad, decay)
    if centered:
        if mean_grad is None:
            raise v.Rejected("centered needs mean_grad")
        _require_state(param, master_param, multi_precision, mean_grad)
        mean_grad = _decayed(mean_grad, grad, decay)
        spread = mean_square - mean_grad * mean_grad
    moment = moment * momentum + _number(learning_rate, param) * grad / v.sqrt(spread + epsilon)
    return param - moment, moment, mean_square, mean_grad, None


@paddle_op("lamb_", samples=_PLAIN | {"weight_decay": (0.5, 0.0)})
def lamb(
    param: Tensor,
    grad: Tensor,
    learning_rate: Tensor,
    moment1: Tensor,
    moment2: Tensor,
    beta1_pow: Tensor,
    beta2_pow: Tensor,
    master_param: Tensor | None,
    skip_update: Mask | None,
    weight_decay: Scalar,
    beta1: Scalar = 0.9,
    beta2: Scalar = 0.999,
    epsilon: Scalar = 1e-6,
    always_adapt: bool = False,
    multi_precision: bool = False,
) -> Step:
    """The powers of the betas advance with the first entry, so an empty parameter leaves them."""
    _require_state(param, master_param, multi_precision, grad, moment1, moment2)
    first, second = _decayed(moment1, grad, beta1), _decayed(moment2, grad * grad, beta2)
    scale = v.sqrt(second / (1 - _number(beta2_pow, param))) + epsilon
    update = first / (1 - _number(beta1_pow, param)) / scale + param * weight_decay
    rate = _number(learning_rate, param)
    if always_adapt or weight_decay > 0:
        param_norm, update_norm = (v.sqrt(v.sum(x * x)) for x in (param, update))
        rate = v.where((param_norm > 0) & (update_norm > 0), rate * param_norm / update_norm, rate)
    powers = (v.where(v.size(param) > 0, x * beta, x) for x, beta in ((beta1_pow, beta1), (beta2_pow, beta2)))
    new = (param - rate * update, first, second, *powers)
    return *_unless_skipped(skip_update, (param, moment1, moment2, beta1_pow, beta2_pow), new), None


@paddle_op("rprop_", samples=_PLAIN)
def rprop(
    param: Tensor,
    grad: Tensor,
    prev: Tensor,
    learning_rate: Tensor,
    master_param: Tensor | None,
    learning_rate_range: Tensor,
    etas: Tensor,
    multi_precision: bool = False,
) -> Step:
    """Each entry has a rate of its own, which grows while its gradient keeps its sign."""
    _require_state(param, master_param, multi_precision, grad, prev, learning_rate)
    for pair in (learning_rate_range, etas):
        require_shape(pair, [2], "a pair of coefficients")
    low, high, shrink, grow = (
        _number(v.select(pair, 0, k), param) for pair in (learning_rate_range, etas) for k in (0, 1)
    )
    agreement = grad * prev
    rate = learning_rate * v.where(agreement > 0, grow, v.where(agreement < 0, shrink, 1))
    rate, grad = v.where(rate > high, high, v.maximum(rate, low)), v.where(agreement < 0, 0, grad)
    return param - v.sign(grad) * rate, grad, rate, None


@paddle_op("asgd_", samples=_PLAIN)
def asgd(
    param: Tensor,
    grad: Tensor,
    learning_rate: Tensor,
    d: Tensor,
    y: Tensor,
    n: Tensor,
    master_param: Tensor | None = None,
    multi_precision: bool = False,
) -> Step:
    """`d` is the sum of the last `n` gradients, and `y` the one that drops out."""
    _require_state(param, master_param, multi_precision, grad, d, y)
    d = d - y + grad
    return param - _number(learning_rate, param) / _number(n, param) * d, d, grad, None


@paddle_op("nadam_", samples=_PLAIN | {"momentum_decay": (0.004, 0.5)})
def nadam(
    param: Tensor,
    grad: Tensor,
    learning_rate: Tensor,
    momentum_decay_pow: Tensor,
    beta2_pow: Tensor,
    mu_product: Tensor,
    moment1: Tensor,
    moment2: Tensor,
    master_param: Tensor | None = None,
    beta1: Scalar = 0.9,
    beta2: Scalar = 0.999,
    epsilon: Scalar = 1e-8,
    momentum_decay: Scalar = 0.004,
    multi_precision: bool = False,
) -> Step:
    """The powers and the product are kept for each entry."""
    state = (momentum_decay_pow, beta2_pow, mu_product, moment1, moment2)
    _require_state(param, master_param, multi_precision, grad, *state)
    decay_pow, beta2_pow = momentum_decay_pow * 0.96, beta2_pow * beta2
    mu, next_mu = ((1 - x**momentum_decay / 2) * beta1 for x in (decay_pow, decay_pow * 0.96))
    mu_product = mu_product * mu
    moment1, moment2 = _decayed(moment1, grad, beta1), _decayed(moment2, grad * grad, beta2)
    direction = next_mu * moment1 / (1 - mu_product * next_mu) + (1 - mu) * grad / (1 - mu_product)
    update = direction / (v.sqrt(moment2 / (1 - beta2_pow)) + epsilon)
    param = param - _number(learning_rate, param) * update
    return param, decay_pow, beta2_pow, mu_product, moment1, moment2, None


@paddle_op("radam_", samples={**_PLAIN, "rho": ()})
def radam(
    param: Tensor,
    grad: Tensor,
    learning_rate: Tensor,
    beta1_pow: Tensor,
    beta2_pow: Tensor,
    rho: Tensor,
    moment1: Tensor,
    moment2: Tensor,
    master_param: Tensor | None = None,
    beta1: Scalar = 0.9,
    beta2: Scalar = 0.999,
    epsilon: Scalar = 1e-8,
    multi_precision: bool = False,
) -> Step:
    """`rho` is kept for each entry, but the CPU kernel rectifies them all by the first."""
    _require_state(param, master_param, multi_precision, grad, beta1_pow, beta2_pow, rho, moment1, moment2)
    v.require(param.numel > 0, "the kernel reads the first entry of rho")
    beta1_pow, beta2_pow = beta1_pow * beta1, beta2_pow * beta2
    rho = (rho * (beta2 - beta2_pow) + beta2_pow) / (1 - beta2_pow)
    moment1, moment2 = _decayed(moment1, grad, beta1), _decayed(moment2, grad * grad, beta2)
    limit = 2 / v.as_tensor(1 - beta2, param.dtype) - 1
    length = limit - 2 * rho.at(*[0] * rho.ndim)
    rectifier = v.sqrt((length - 4) * (length - 2) * limit / ((limit - 4) * (limit - 2) * length))
    scale = v.where(length > 5, rectifier * v.sqrt(1 - beta2_pow) / (v.sqrt(moment2) + epsilon), 1)
    param = param - _number(learning_rate, param) * moment1 / (1 - beta1_pow) * scale
    return param, beta1_pow, beta2_pow, rho, moment1, moment2, None
