"""A definition's signature is its ATen schema, and it works on symbolic sizes."""

import numpy as np
import pytest

from tests.semantics.aten_calls import ATEN_OPS, overload
from tests.semantics.aten_trials import Trial
from verispmd.core import terms as t
from verispmd.core.claim import TensorArg, leaves, map_leaves
from verispmd.core.layout import Layout
from verispmd.semantics import concrete
from verispmd.semantics.op import placeholders, with_tensors
from verispmd.semantics.parameters import NO_DEFAULT, TENSOR_KINDS
from verispmd.symbolic.numbers import term_of
from verispmd.symbolic.paths import explore


def schema_of(name):
    def default(argument):
        if not argument.has_default_value():
            return NO_DEFAULT
        return map_leaves(argument.default_value, lambda x: x)

    return [
        (a.name, a.kwarg_only, default(a), "Tensor" in str(a.type)) for a in overload(name)._schema.arguments
    ]


def test_signatures_are_the_schemas():
    holds_tensors = (*TENSOR_KINDS, "operand", "tensors", "indices")
    for name, op in ATEN_OPS.items():
        ours = [(p.name, p.keyword_only, p.default, p.kind in holds_tensors) for p in op.parameters]
        assert ours == schema_of(name), name


def test_none_is_allowed_where_the_schema_allows_it():
    for name, op in ATEN_OPS.items():
        for parameter, argument in zip(op.parameters, overload(name)._schema.arguments, strict=True):
            if parameter.kind != "any":
                assert parameter.optional == str(argument.type).startswith("Optional"), (name, parameter.name)


def test_shapes_and_samples_name_parameters():
    for name, op in ATEN_OPS.items():
        assert {*op.shape_of, *op.samples} <= {parameter.name for parameter in op.parameters}, name


def test_an_argument_that_cannot_be_enumerated_has_a_default_or_samples():
    for name, op in ATEN_OPS.items():
        for p in op.parameters:
            if p.kind in ("any", "ints", "str"):
                assert p.default is not NO_DEFAULT or op.samples.get(p.name), (name, p.name)


def symbolic_shapes(op, sample):
    """The output shapes with every size from 2 up made a symbol, on the path that the sample takes."""
    values = {}

    def symbol(size):
        values[t.size_symbol(f"n{size}")] = t.const(size)
        return t.size_symbol(f"n{size}") if size > 1 else size

    def describe(x):
        if not isinstance(x, np.ndarray):
            return x
        return TensorArg(tuple(map(symbol, x.shape)), Layout(placements=()), x.dtype.name)

    def taken(conditions):
        return t.substitute(t.and_(*conditions), values) is t.TRUE

    args, kwargs = map_leaves(sample.args, describe), map_leaves(list(sample.kwargs.values()), describe)
    tensors = placeholders([x for x in leaves([args, kwargs]) if isinstance(x, TensorArg)])
    arguments = with_tensors(op.bind(args, list(zip(sample.kwargs, kwargs, strict=True))), tensors)
    [(_, traced)] = explore(lambda: op.trace(arguments), taken)
    return [
        None if x is None else tuple(t.substitute(term_of(n), values).data for n in x.shape)
        for x in traced.outputs
    ]


@pytest.mark.parametrize("family", sorted({op.definition.__module__ for op in ATEN_OPS.values()}))
def test_every_op_traces_with_symbolic_sizes(family):
    for name, op in ATEN_OPS.items():
        if op.definition.__module__ == family:
            sample = Trial(name).search(1)[0]
            expected = [x and x.values.shape for x in concrete.run(op, *sample)]
            assert symbolic_shapes(op, sample) == expected, f"{name}{sample}"
