"""Writes a finding as a test on gloo processes that needs nothing but Paddle."""

from __future__ import annotations

import itertools
import math
import string
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib import resources
from typing import Any, NamedTuple

import numpy as np

from verispmd.core.claim import Claim, TensorArg, known_sizes, map_leaves
from verispmd.core.dtypes import KINDS
from verispmd.core.layout import Distribution
from verispmd.core.placement import Placement
from verispmd.core.result import Counterexample, Nested
from verispmd.core.shards import Device, devices, positions
from verispmd.core.splits import meets_split
from verispmd.frameworks.paddle.autograd import ForwardCall, forward_call, outputs_of
from verispmd.semantics.kernels.paddle_kernels import binding_call, kernel_call

_REDUCTIONS: dict[str, Any] = {"sum": np.sum, "avg": np.mean, "max": np.max, "min": np.min, "prod": np.prod}
_NEUTRAL = {"sum": 0, "prod": 1}


class Spread(NamedTuple):
    """A tensor's place on the mesh."""

    x: TensorArg
    mesh: tuple[int, ...]

    @property
    def shape(self) -> tuple[int, ...]:
        return known_sizes(self.x.shape)

    @property
    def distribution(self) -> Distribution:
        return self.x.layout.resolve(len(self.shape), len(self.mesh))

    def held_by(self, device: Device) -> tuple[Any, ...]:
        """Its part of an array that has the mesh's axes and then the tensor's."""
        dims = zip(self.shape, self.distribution.cuts, strict=True)
        runs = [positions(size, cuts, self.mesh, device) for size, cuts in dims]
        place = [k if axis in self.distribution.partial else 0 for axis, k in enumerate(device)]
        return (*place, *(slice(run[0], run[-1] + 1) if run else slice(0) for run in runs))

    def blank(self) -> Any:
        """Room for one whole term of a partial tensor at each place on its partial axes."""
        terms = [size if axis in self.distribution.partial else 1 for axis, size in enumerate(self.mesh)]
        return np.zeros((*terms, *self.shape), self.x.dtype)

    def terms_from(self, shards: Sequence[Nested]) -> Any:
        terms = self.blank()
        for device, shard in zip(devices(self.mesh), shards, strict=True):
            terms[self.held_by(device)] = np.reshape(shard, terms[self.held_by(device)].shape)
        return terms

    def arbitrary_terms(self, rng: np.random.Generator) -> Any:
        """Floats within every op's domain as far as can be, and zeros, which are valid indices."""
        terms = self.blank()
        return rng.integers(1, 32, terms.shape) / 64 if KINDS[self.x.dtype] == "float" else terms

    def terms_of(self, whole: Any) -> Any:
        terms = self.blank() + whole
        for axis, op in self.distribution.partial.items():
            if op in _NEUTRAL:
                np.moveaxis(terms, axis, 0)[1:] = _NEUTRAL[op]
        return terms

    def whole(self, terms: Any) -> Any:
        for axis in reversed(range(len(self.mesh))):
            terms = _REDUCTIONS[self.distribution.partial.get(axis, "max")](terms, axis)
        return np.asarray(terms, self.x.dtype)

    @property
    def can_be_built(self) -> bool:
        """`dtensor_from_local`, the only way to a partial tensor, takes all shards to be of one size."""
        dims = zip(self.shape, self.distribution.cuts, strict=True)
        return not self.distribution.partial or all(
            meets_split(n, cuts, self.mesh, "even") for n, cuts in dims
        )


def reproduction(question: Claim, found: Counterexample | None, version: str) -> str | None:
    """A gradient op is reached through autograd, which computes the saved outputs itself."""
    mesh = known_sizes(question.mesh)
    backward = forward_call(question)
    if backward is None and question.op.endswith("_grad"):
        return None
    tensors = question.inputs if backward is None else (*backward.claim.inputs, backward.out_grad)
    spreads = [Spread(x, mesh) for x in tensors]
    if not all(spread.can_be_built for spread in spreads):
        return None
    known = {} if found is None else _known_terms(question, found, mesh, backward)
    rng = np.random.default_rng(0)
    terms = [next(known[s.x]) if s.x in known else s.arbitrary_terms(rng) for s in spreads]
    template = resources.files(__package__).joinpath("reproduction.txt").read_text(encoding="utf-8")
    return string.Template(template).substitute(
        op=question.op,
        name=question.op.removeprefix("paddle."),
        given=", ".join(str(x.layout) for x in question.inputs),
        version=version,
        mesh=list(mesh),
        inputs="\n".join(f"    {text}," for text in map(_input, spreads, terms)),
        parameters=", ".join(f"x{position}" for position in range(len(tensors))),
        body=f"    return {_expression(question)}" if backward is None else _backward(backward),
        outputs=sum(x is not None for x in outputs_of(question.without_layouts())),
    )


def _known_terms(
    question: Claim, found: Counterexample, mesh: tuple[int, ...], backward: ForwardCall | None
) -> dict[TensorArg, Iterator[Any]]:
    """The counterexample's values, in the layouts that the rule was given and not those that it chose.

    Its floats show nothing once autograd puts other values in place of the saved outputs.
    """
    known: dict[TensorArg, list[Any]] = {}
    for given, held, shards in zip(question.inputs, found.claim.inputs, found.shards, strict=True):
        if not (backward and backward.saved and KINDS[given.dtype] == "float"):
            chosen = Spread(held, mesh)
            terms = chosen.terms_from(shards)
            moved = given.layout != held.layout
            known.setdefault(given, []).append(
                Spread(given, mesh).terms_of(chosen.whole(terms)) if moved else terms
            )
    return {x: itertools.cycle(values) for x, values in known.items()}


def _input(spread: Spread, terms: Any) -> str:
    whole = spread.whole(terms)
    array = f"np.array({_literal(whole.tolist())}, {spread.x.dtype!r})"
    if not whole.size:
        array = f"np.zeros({list(whole.shape)}, {spread.x.dtype!r})"
    shards = [terms[spread.held_by(device)].tolist() for device in devices(spread.mesh)]
    placements = ", ".join(map(_placement, spread.distribution.placements))
    return f"({array}, [{placements}], {_literal(shards if spread.distribution.partial else None)})"


def _placement(placement: Placement) -> str:
    if placement.op is not None:
        return f"Partial(ReduceType.kRed{placement.op.title()})"
    return "Replicate()" if placement.dim is None else f"Shard({placement.dim})"


@dataclass(frozen=True)
class _Variable:
    position: int
    shape: tuple[Any, ...]


def _literal(value: Any) -> str:
    if isinstance(value, _Variable):
        return f"x{value.position}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_literal, value))}]"
    if isinstance(value, str) and value in KINDS:
        return f"paddle.{value}"
    return f'float("{value}")' if isinstance(value, float) and not math.isfinite(value) else repr(value)


def _expression(call: Claim) -> str:
    numbers = itertools.count()
    named = map_leaves(
        call.args, lambda x: _Variable(next(numbers), x.shape) if isinstance(x, TensorArg) else x
    )
    function, args = binding_call(kernel_call(call.op, named, dict(call.kwargs)))
    return f"paddle.{function}({', '.join(map(_literal, args))})"


def _backward(forward: ForwardCall) -> str:
    inputs = [f"x{k}" for k, x in enumerate(forward.claim.inputs) if KINDS[x.dtype] == "float"]
    lines = [
        *(f"{name}.stop_gradient = False" for name in inputs),
        f"out = {_expression(forward.claim)}",
        f"out = out[{forward.output}] if isinstance(out, (tuple, list)) else out",
        f"out.backward(x{len(forward.claim.inputs)})",
        f"return [{', '.join(f'{name}.grad' for name in inputs)}]",
    ]
    return "\n".join(f"    {line}" for line in lines)
