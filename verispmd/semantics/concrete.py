"""Runs an op's definition on NumPy arrays, as tests do to compare it with the real kernel."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from verispmd.core.claim import TensorArg, map_leaves
from verispmd.core.dtypes import KINDS
from verispmd.core.errors import Rejected
from verispmd.core.layout import UNPLACED
from verispmd.semantics.definedness import defined
from verispmd.semantics.evaluate import Evaluator
from verispmd.semantics.numbers import FLOATS, Array
from verispmd.semantics.op import Op, input_name, placeholders, with_tensors
from verispmd.semantics.opaque import Unspecified
from verispmd.semantics.tensor import SORTS, Tensor


class Computed(NamedTuple):
    values: Array  # float64, int64 or bool
    defined: Array  # where the definition gives the entry a value
    dtype: str


def concrete_shape(x: Tensor) -> tuple[int, ...]:
    return tuple(map(int, x.shape))


def run(op: Op, args: Sequence[Any], kwargs: Mapping[str, Any] | None = None) -> list[Computed | None]:
    """Every `numpy.ndarray` among the arguments is a tensor. Raises `Rejected` where the kernel raises."""
    arrays: dict[str, Array] = {}
    tensors: list[TensorArg] = []

    def describe(value: Any) -> Any:
        if not isinstance(value, np.ndarray):
            return value
        arrays[input_name(len(tensors))] = FLOATS.convert(value, SORTS[KINDS[value.dtype.name]])[..., None]
        tensors.append(TensorArg(value.shape, UNPLACED, value.dtype.name))
        return tensors[-1]

    bound = op.bind(
        map_leaves(args, describe), [(k, map_leaves(v, describe)) for k, v in (kwargs or {}).items()]
    )
    traced = op.trace(with_tensors(bound, placeholders(tensors)))
    evaluator = Evaluator(arrays)
    for condition, message in traced.requirements:
        if not evaluator.scalar(condition)[0]:
            raise Rejected(message)

    def compute(output: Tensor) -> Computed:
        values, known = evaluator.tensors([output.term, defined(output.term)], concrete_shape(output))
        return Computed(values[..., 0], known[..., 0], output.dtype)

    results = [None if output is None else compute(output) for output in traced.outputs]
    if evaluator.unspecified[0]:
        raise Unspecified(f"{op.name} may choose freely on these inputs")
    return results
