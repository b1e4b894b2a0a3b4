"""Runs traces by the ops' definitions at given sizes, in fractions or in floats."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from verispmd.core import terms as t
from verispmd.core.errors import Rejected
from verispmd.core.layout import Layout
from verispmd.core.terms import Term
from verispmd.programs.capture import Step, Trace
from verispmd.programs.cases import Case
from verispmd.programs.lanes import Lane, Ranks
from verispmd.programs.values import Given, Results
from verispmd.semantics.concrete import concrete_shape
from verispmd.semantics.definedness import defined, infinities
from verispmd.semantics.evaluate import Evaluator
from verispmd.semantics.numbers import Array, Floats
from verispmd.semantics.opaque import Unspecified
from verispmd.semantics.tensor import SORTS, Tensor, axis_variables


class _Arrays:
    def __init__(self, given: Given, numbers: Floats) -> None:
        self._given, self._numbers = given, numbers
        self._arrays: dict[str, Array] = {}

    def _named(self, array: Array, sort: t.Sort) -> Term:
        self._arrays[name := f"x{len(self._arrays)}"] = array
        return t.read(name, axis_variables(array.ndim - 1), sort)

    def read(self, lane: Lane, number: int, layout: Layout) -> Tensor:
        given, dtype = self._given, self._given.tensors[number].dtype
        device = lane.device and tuple(position.data for position in lane.device.values())
        array = given.shard(number, device, layout) if device else given.whole(number)
        blank = Tensor(np.shape(array), dtype, t.ZERO)
        return Tensor(
            blank.shape,
            dtype,
            self._named(self._numbers.convert(array, SORTS[blank.kind])[..., None], SORTS[blank.kind]),
        )

    def _evaluated(self, x: Tensor) -> list[Array]:
        evaluator = Evaluator(self._arrays, 1, self._numbers)
        found = evaluator.tensors([x.term, defined(x.term)], concrete_shape(x))
        if evaluator.unspecified[0]:
            raise Unspecified
        return found

    def keep(self, _lane: Lane, _step: Step, x: Tensor) -> Tensor:
        if infinities(x.term):  # which later definitions must see
            return x
        values, known = self._evaluated(x)
        term = self._named(values, x.term.sort)
        return Tensor(x.shape, x.dtype, term if known.all() else t.guard(self._named(known, "Bool"), term))

    def outputs(self, lane: Lane) -> dict[str, Array]:
        evaluator = Evaluator(self._arrays, 1, self._numbers)
        for condition, what in lane.requirements:
            if not evaluator.scalar(condition)[0]:
                raise Rejected(f"it is not so that {what}")
        found = {name: self._evaluated(lane.output(name)) for name in lane.trace.outputs}
        return {
            name: (x if known.all() else np.where(known, x, np.nan))[..., 0]
            for name, (x, known) in found.items()
        }


def evaluate(case: Case, values: Mapping[Term, Term], given: Given, numbers: Floats) -> Results:
    """`values` give the case's symbols the sizes of `given`. Raises `Unspecified` at a tie."""
    assert isinstance(case.whole, Trace)
    arrays, whole, ranks = _Arrays(given, numbers), Lane(case.whole, (), values), Ranks(case, values)
    for _ in whole.run(arrays.read, arrays.keep, None):
        pass
    ranks.run(arrays.read, arrays.keep)
    layouts = {name: layout for name, (_, layout) in ranks.lanes[0].trace.outputs.items() if layout}
    return Results(arrays.outputs(whole), list(map(arrays.outputs, ranks.lanes)), layouts)
