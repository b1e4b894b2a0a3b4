"""Seeded random calls of the bare and Paddle ops, on arrays, with empty and size-1 shapes among them."""

import random
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from verispmd.calls.values import new_tensor, values_for
from verispmd.core.claim import TensorArg, leaves, map_leaves
from verispmd.core.errors import InputError, Rejected, Unsupported
from verispmd.semantics import gradients
from verispmd.semantics.concrete import run
from verispmd.semantics.opaque import Unspecified
from verispmd.semantics.parameters import NO_DEFAULT, TENSOR_KINDS
from verispmd.semantics.registry import defined_ops

BARE = {
    name: op
    for name, op in defined_ops().items()
    if op.definition.__module__.startswith("verispmd.semantics.ops.library")
}
PADDLE = {name: op for name, op in defined_ops().items() if name.startswith("paddle.")}

_SIZES = {"plain": (2, 2, 3, 4), "ones": (1, 1, 2, 3), "empty": (0, 0, 2, 3)}
_TRIES = 1500


class Case(NamedTuple):
    args: list
    outputs: list  # of the definition
    flavour: str

    def __str__(self):
        return str(
            map_leaves(
                self.args, lambda x: f"{x.dtype}{x.shape} {x.tolist()}" if isinstance(x, np.ndarray) else x
            )
        )


def _related(shape, sizes, rng):
    options = [shape] * 4 + [shape[k:] for k in range(len(shape) + 1)] + [shape[:-1], shape[1:2], shape[:1]]
    options += [
        shape[::-1],
        (*shape[:-2], *shape[-2:][::-1]),
        (*shape[:-1], 1),
        (*shape[-1:], rng.choice(sizes)),
    ]
    options += [tuple(rng.choice([1, n]) for n in shape), (rng.choice(sizes), *shape[1:])]
    return rng.choice(options)


def draw_arguments(op, flavour, rng):
    """Arguments with `TensorArg`s for tensors. Most draws are not legal."""
    sizes = _SIZES[flavour]
    shape = tuple(
        rng.choice(sizes) for _ in range(rng.choice([5] if "3d" in op.name else [0, 1, 2, 2, 3, 3, 4]))
    )
    dtype = rng.choice(["float64"] * 4 + ["int64", "bool"])
    call = {}
    second = _related(shape, sizes, rng)

    def pick(position):
        if not call and not position:
            return shape
        return second if rng.random() < 0.6 else _related(shape, sizes, rng)

    for p in op.parameters:
        if p.kind in (*TENSOR_KINDS, "tensors", "indices"):
            count = rng.randint(1, 3) if p.kind not in TENSOR_KINDS else 1
            drawn = [new_tensor(p, pick(k), dtype) for k in range(count)]
            absent = p.optional and rng.random() < 0.3
            call[p.name] = None if absent else drawn[0] if p.kind in TENSOR_KINDS else tuple(drawn)
    for p in op.parameters:
        if p.name not in call:
            values = list(op.samples.get(p.name, ())) or values_for(p, call, {})
            if p.default is not NO_DEFAULT and (not values or rng.random() < 0.3):
                values = [p.default]
            value = rng.choice(values)
            is_float = p.kind == "scalar" and p.name not in op.samples
            call[p.name] = float(value) if is_float else value
            if isinstance(value, TensorArg):
                call[p.name] = replace(value, dtype=dtype)
    return [call[p.name] for p in op.parameters]


def fill(args, rng, smooth=False):
    """Arrays for the tensors: with ties and zeros, or if `smooth`, away from every kink."""
    numbers = np.random.default_rng(rng.getrandbits(32))
    low, high = rng.choice([(0, 1), (0, 2), (0, 2), (-2, 2), (1, 4), (-3, 4)])
    scale, shift = rng.choice([(2, 0), (0.45, 0.5), (1, 2.5)])
    ties = not smooth and rng.random() < 0.4

    def array(x):
        if not isinstance(x, TensorArg):
            return x
        if x.dtype.startswith("float"):
            values = (
                numbers.integers(-4, 5, x.shape) / 2
                if ties
                else numbers.uniform(-scale, scale, x.shape) + shift
            )
            return np.asarray(values, "float64")
        return np.asarray(numbers.integers(*((0, 2) if x.dtype == "bool" else (low, high)), x.shape), x.dtype)

    return list(map_leaves(args, array))


def like(computed):
    return TensorArg(computed.values.shape, None, computed.dtype)


def backward_arguments(grad, case, rng, smooth=False):
    """The gradient op's arguments as autograd would pass them after this forward call."""
    forward = gradients.forward_of(grad)
    outputs = [x and np.asarray(x.values, x.dtype) for x in case.outputs]
    (out_grad,) = fill([like(case.outputs[gradients.incoming_gradient(grad)[1]])], rng, smooth)
    if outputs[0] is not None and outputs[0].dtype == "float32":
        out_grad = out_grad.astype("float32")
    named = {p.name: value for p, value in zip(forward.parameters, case.args, strict=True)}
    return list(gradients.gradient_arguments(grad, forward, named, outputs, out_grad).values())


def attempt(op, args, flavour):
    try:
        return Case(args, run(op, args), flavour)
    except (InputError, Rejected, Unspecified):
        return None
    except Unsupported as error:
        if error.__cause__ is not None:  # a fault in the definition
            raise
        return None


def _has_flavour(args, flavour):
    sizes = {n for x in leaves(args) if isinstance(x, TensorArg) for n in x.shape}
    return flavour == "plain" or (0 if flavour == "empty" else 1) in sizes


def forward_cases(op, flavour, rng, smooth=False):
    for _ in range(_TRIES):
        args = draw_arguments(op, flavour, rng)
        if _has_flavour(args, flavour) and (case := attempt(op, fill(args, rng, smooth), flavour)):
            yield case


def _data(op, case):
    return leaves(
        [x for p, x in zip(op.parameters, case.args, strict=True) if p.kind in ("tensor", "tensors")]
    )


def _gradient_cases(op, flavour, rng):
    """A claim speaks of all values, so the saved outputs are drawn afresh half the time."""
    if (forward := gradients.forward_of(op)) is None:
        yield from forward_cases(op, flavour, rng)
        return
    for case in forward_cases(forward, flavour, rng):
        if not case.outputs or any(x is not None and x.dtype.kind != "f" for x in _data(forward, case)):
            continue
        args = backward_arguments(op, case, rng)
        if (rng.random() < 0.5 and op.name != "paddle.argsort_grad") or any(
            x and not x.defined.all() for x in case.outputs
        ):
            args = fill(
                map_leaves(
                    args, lambda x: TensorArg(x.shape, None, x.dtype.name) if isinstance(x, np.ndarray) else x
                ),
                rng,
            )
        if found := attempt(op, args, flavour):
            yield found


def cases(op, count):
    """Up to `count` legal calls of each flavour."""
    rng = random.Random(op.name)
    source = _gradient_cases if op.name.endswith("_grad") else forward_cases
    return [
        case for flavour in _SIZES for _, case in zip(range(count), source(op, flavour, rng), strict=False)
    ]


def disagreement(outputs, arrays, empty=False, tolerance=1e-5):
    """How a kernel's outputs differ from the definition's, or None."""
    if len(outputs) != len(arrays):
        return f"{len(arrays)} outputs, not {len(outputs)}"
    for number, (computed, array) in enumerate(zip(outputs, arrays, strict=True)):
        if computed is None or array is None:
            if computed is not array:
                return f"output {number} is absent on one side"
            continue
        if computed.values.shape != array.shape:
            return f"output {number} has shape {array.shape}, not {computed.values.shape}"
        if computed.values.dtype.kind != array.dtype.kind and not empty:
            return f"output {number} is of {array.dtype}, not {computed.dtype}"
        close = np.isclose(computed.values, array, rtol=tolerance, atol=tolerance)
        if not np.where(computed.defined, close, empty | ~np.isfinite(array)).all():
            ours = np.where(computed.defined, computed.values, np.nan)
            return f"output {number} is {array.tolist()}, not {ours.tolist()}"
    return None
