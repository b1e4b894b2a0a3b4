"""Batch normalisation, forward and backward."""

from verispmd.semantics import dsl as v
from verispmd.semantics import recording
from verispmd.semantics.dsl import Scalar, Tensor
from verispmd.semantics.formulas import normalization as formulas
from verispmd.semantics.formulas import statistics
from verispmd.semantics.formulas.normalization import channel_affine
from verispmd.semantics.formulas.shapes import on_axis, plainly_zero, without
from verispmd.semantics.ops.aten.binding import (
    Flags,
    Gradients,
    Ignored,
    Pair,
    Triple,
    aten,
    masked,
    output_masks,
)
from verispmd.semantics.ops.aten.checks import (
    require_floats,
    require_parameters,
)


def _batch_axes(x: Tensor, *parameters: Tensor | None) -> tuple[int, ...]:
    v.require(x.ndim >= 2, "it needs a batch and channels")
    require_parameters(x, [x.shape[1]], *parameters)
    return without(range(x.ndim), 1)


def _running(x: Tensor, mean: Tensor | None, variance: Tensor | None, eps: Scalar) -> tuple[Tensor, Tensor]:
    if mean is None or variance is None:
        raise v.Rejected("evaluation needs running statistics")
    return on_axis(mean, 1, x.ndim), on_axis(formulas.inverse_deviation(variance, eps), 1, x.ndim)


def _moved(running: Tensor, batch: Tensor, momentum: Scalar) -> Tensor:
    old = v.narrow(running, 0, 0, batch.shape[0])
    new = (old + (batch - old) * momentum).to(running.dtype)
    return v.tabulate(running.shape, lambda i: v.where(i < new.shape[0], new.at(i), running.at(i)))


def _updated(x: Tensor, mean: Tensor, variance: Tensor, momentum: Scalar) -> Pair:
    """The running statistics after a step of training."""
    axes = _batch_axes(x)
    spread = statistics.variance(x, axes, 1, False)
    return _moved(mean, v.mean(x, axes), momentum), _moved(variance, spread, momentum)


@aten("native_batch_norm")
def native_batch_norm(
    input: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    running_mean: Tensor | None,
    running_var: Tensor | None,
    training: bool,
    momentum: Scalar,
    eps: Scalar,
) -> Triple:
    running = [running_mean, running_var]
    if training and input.ndim >= 2:  # the kernel then only writes to their first entries
        running = [None if x is None else v.narrow(x, 0, 0, input.shape[1]) for x in running]
    axes = _batch_axes(input, weight, bias, *running)
    v.require((running_mean is None) == (running_var is None), "both running statistics or neither")
    if training:
        v.require(input.numel > 0, "training needs an entry")
        if running_mean is not None and running_var is not None:
            new_mean, new_var = _updated(input, running_mean, running_var, momentum)
            recording.write(running_mean, new_mean)
            recording.write(running_var, new_var)
        normalized, mean, rstd = formulas.standardize(input, axes, eps)
        saved = v.reshape(mean, [input.shape[1]]), v.reshape(rstd, [input.shape[1]])
    else:
        mean, rstd = _running(input, running_mean, running_var, eps)
        normalized, saved = (input - mean) * rstd, (v.full([0], 0, input.dtype),) * 2
    return channel_affine(normalized, weight, bias).to(input.dtype), *saved


@aten("_native_batch_norm_legit")
def batch_norm_legit(
    input: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    running_mean: Tensor,
    running_var: Tensor,
    training: bool,
    momentum: Scalar,
    eps: Scalar,
) -> Triple:
    return native_batch_norm(input, weight, bias, running_mean, running_var, training, momentum, eps)


@aten("_native_batch_norm_legit_functional")
def batch_norm_functional(
    input: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    running_mean: Tensor,
    running_var: Tensor,
    training: bool,
    momentum: Scalar,
    eps: Scalar,
) -> tuple[Tensor, ...]:
    running = running_mean, running_var
    _batch_axes(input, weight, bias, *running)
    if not training:
        return *native_batch_norm(input, weight, bias, *running, False, momentum, eps), *running
    results = native_batch_norm(input, weight, bias, None, None, True, momentum, eps)
    return *results, *_updated(input, *running, momentum)


@aten("_batch_norm_with_update")
def batch_norm_with_update(
    input: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    running_mean: Tensor,
    running_var: Tensor,
    momentum: Scalar,
    eps: Scalar,
) -> tuple[Tensor, ...]:
    """The last output is cuDNN's scratch space, which is empty on a CPU."""
    results = native_batch_norm(input, weight, bias, running_mean, running_var, True, momentum, eps)
    return *results, v.full([0], 0, "uint8")


@aten("_batch_norm_with_update_functional")
def batch_norm_with_update_functional(
    input: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    running_mean: Tensor,
    running_var: Tensor,
    momentum: Scalar,
    eps: Scalar,
) -> tuple[Tensor, ...]:
    results = batch_norm_functional(input, weight, bias, running_mean, running_var, True, momentum, eps)
    return *results[:3], v.full([0], 0, "uint8"), *results[3:]


@aten("_native_batch_norm_legit.no_stats")
def batch_norm_no_stats(
    input: Tensor, weight: Tensor | None, bias: Tensor | None, training: bool, momentum: Scalar, eps: Scalar
) -> Triple:
    return native_batch_norm(input, weight, bias, None, None, training, momentum, eps)


@aten("_native_batch_norm_legit_no_training")
def batch_norm_no_training(
    input: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    running_mean: Tensor,
    running_var: Tensor,
    momentum: Scalar,
    eps: Scalar,
) -> Triple:
    return native_batch_norm(input, weight, bias, running_mean, running_var, False, momentum, eps)


@aten("batch_norm", samples={"cudnn_enabled": [False]})
def batch_norm(
    input: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    running_mean: Tensor | None,
    running_var: Tensor | None,
    training: bool,
    momentum: Scalar,
    eps: Scalar,
    cudnn_enabled: Ignored,
) -> Tensor:
    if input.ndim and plainly_zero(input.numel):
        for parameter in (weight, bias):
            v.require(parameter is None or parameter.numel > 0, "the kernel reads a parameter's first entry")
        return input
    _batch_axes(input, running_mean, running_var)  # which the native kernel does not check
    return native_batch_norm(input, weight, bias, running_mean, running_var, training, momentum, eps)[0]


@aten("native_batch_norm_backward", samples={"output_mask": output_masks(3)})
def native_batch_norm_backward(
    grad_out: Tensor,
    input: Tensor,
    weight: Tensor | None,
    running_mean: Tensor | None,
    running_var: Tensor | None,
    save_mean: Tensor | None,
    save_invstd: Tensor | None,
    train: bool,
    eps: Scalar,
    output_mask: Flags,
) -> Gradients:
    axes = _batch_axes(input, weight, *((save_mean, save_invstd) if train else (running_mean, running_var)))
    require_floats(running_mean, running_var, save_mean, save_invstd)
    require_parameters(input, input.shape, grad_out)
    v.require(input.numel > 0, "the kernel divides by the number of entries")
    if not train:
        mean, rstd = _running(input, running_mean, running_var, eps)
    elif save_mean is None or save_invstd is None:
        raise v.Rejected("training needs the saved statistics")
    else:
        mean, rstd = on_axis(save_mean, 1, input.ndim), on_axis(save_invstd, 1, input.ndim)
    normalized, grad = (input - mean) * rstd, channel_affine(grad_out, weight)
    return masked(
        output_mask,
        lambda: formulas.standardize_grad(grad, normalized, rstd, axes) if train else grad * rstd,
        lambda: v.sum(grad_out * normalized, axes),
        lambda: v.sum(grad_out, axes),
    )


@aten("batch_norm_backward", samples={"output_mask": output_masks(3)})
def batch_norm_backward(
    grad_out: Tensor,
    input: Tensor,
    weight: Tensor,
    running_mean: Tensor | None,
    running_var: Tensor | None,
    save_mean: Tensor | None,
    save_var: Tensor | None,
    update: bool,
    eps: Scalar,
    output_mask: Flags,
    reserve: Tensor,
) -> Gradients:
    """Despite its name, `save_var` is the inverse deviation."""
    saved = running_mean, running_var, save_mean, save_var
    return native_batch_norm_backward(grad_out, input, weight, *saved, update, eps, output_mask)
