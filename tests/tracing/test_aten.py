"""ATen ops without a definition, against their kernels on PyTorch's own samples."""

import itertools
from dataclasses import replace

import pytest
import torch

from tests.semantics.aten_calls import calls_of
from tests.semantics.comparison import compare, torch_kernel
from tests.tracing.helpers import decide
from verispmd.core import terms as t
from verispmd.core.claim import map_leaves
from verispmd.semantics import registry
from verispmd.semantics.tensor import Tensor, require
from verispmd.semantics.tracing import aten
from verispmd.symbolic.numbers import Sym, term_of, wrap
from verispmd.symbolic.paths import explore

LOSSES = ("cosine_embedding", "hinge_embedding", "margin_ranking", "poisson_nll", "triplet_margin")
OPINFOS = [
    *("atleast_3d", "block_diag", "cartesian_prod", "column_stack", "cross", "cumulative_trapezoid"),
    *("diagflat", "dist", "dsplit", "dstack", "fliplr", "flipud", "hsplit", "inner", "mH", "renorm"),
    *("trapezoid", "unsafe_chunk", "vsplit", "linalg.diagonal", "linalg.vander", "linalg.vecdot"),
    "nn.functional.pairwise_distance",
    *(f"nn.functional.{name}_loss" for name in LOSSES),
]


@pytest.fixture(scope="module")
def opinfos():
    from torch.testing._internal.common_methods_invocations import op_db

    return {info.name: info for info in op_db}


def with_symbolic_sizes(op):
    """The op, traced with a symbol for each size and only then given the sizes."""

    def definition(**arguments):
        values = {}

        def opened(x):
            if not isinstance(x, Tensor):
                return x
            symbols = {n: t.var(f"n{n}", "Int", 0) for n in x.shape}
            values.update({symbol: t.const(n) for n, symbol in symbols.items()})
            return Tensor([Sym(symbols[n]) for n in x.shape], x.dtype, x.term)

        def closed(value):
            return t.substitute(term_of(value), values)

        symbolic = {name: map_leaves(value, opened) for name, value in arguments.items()}
        _, traced = next(explore(lambda: op.trace(symbolic), lambda tests: closed(tests[-1]) is t.TRUE))
        for condition, message in traced.requirements:
            require(Tensor((), "bool", closed(condition)), message)
        return [Tensor([wrap(closed(n)) for n in y.shape], y.dtype, closed(y.term)) for y in traced.outputs]

    return replace(op, definition=definition)


@pytest.mark.parametrize("name", OPINFOS)
def test_a_trace_computes_what_the_kernel_does(name, opinfos):
    info, packet = opinfos[name], name.removeprefix("nn.functional.").replace(".", "_")
    wanted = {op.name for op in aten.traced_overloads(f"aten.{packet}")}
    torch.manual_seed(0)
    samples = list(itertools.islice(info.sample_inputs("cpu", torch.float64), 24))
    outcomes = set()
    for sample in samples[:: 1 + len(samples) // 6]:
        for full_name, call in calls_of(info.op, (sample.input, *sample.args), sample.kwargs, wanted):
            op, kernel = aten.traced_op(full_name), torch_kernel(aten.find_overload(full_name))
            outcomes.add(("concrete", compare(op, call, kernel)))
            outcomes.add(("symbolic", compare(with_symbolic_sizes(op), call, kernel)))
    assert {("concrete", "values"), ("symbolic", "values")} <= outcomes


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("aten.linalg_vecdot([a,b] S(1), [a,b] S(1)) -> P(sum)", "proved"),
        ("aten.linalg_vecdot([a,b] S(1), [a,b] S(1)) -> R", "refuted"),
        ("aten.pairwise_distance([a,b] S(0), [a,b] S(0)) -> S(0)", "proved"),
        ("aten.pairwise_distance([a,b] S(1), [a,b] S(1)) -> P(sum)", "refuted"),
        ("aten.trapezoid.dx([a,b] S(0)) -> S(0)", "proved"),
        ("aten.trapezoid.dx([a,b] S(1)) -> P(sum)", "refuted"),
        ("aten.hsplit.int([2*n] P(sum), 2) -> P(sum), P(sum)", "proved"),
        ("aten.hsplit.int([2*n] S(0), 2) -> S(0), S(0)", "refuted"),
        ("aten.fliplr([131072,16384] S(0)) -> S(0) on [1024]", "proved"),
        ("aten.fliplr([a] S(0)) -> S(0)", "error"),
        ("aten.addr_([a,b] S(0), [a] S(0), [b] R) -> S(0)", "proved"),
        ("aten.addr_([b] R, [a] S(0), [b] R) -> S(0)", "error"),
        ("aten._foreach_add.List([[a] S(0), [b] P(sum)], [[a] S(0), [b] P(sum)]) -> S(0), P(sum)", "proved"),
        ("aten._foreach_add.Scalar([[a] P(sum)], 1) -> P(sum)", "refuted"),
        ("aten._foreach_add.List([[a] R, [b] R], [[a] R]) -> R, R", "error"),
        ("aten._foreach_addcmul.ScalarList([[a] P(sum)], [[a] R], [[a] P(sum)], [2]) -> P(sum)", "proved"),
        ("aten._foreach_norm.Scalar([[a] S(0)], 1) -> P(sum)", "proved"),
        ("aten.bernoulli.default([a] S(0)) -> S(0)", "unknown"),
        ("aten.empty_like([a] S(0)) -> S(0)", "unknown"),
    ],
)
def test_verdicts_on_traced_ops(line, verdict):
    result = decide(line)
    assert registry.definition_of(result.claim.op) is None
    assert result.verdict == verdict, result.message
    assert "traced" in result.message or verdict in ("error", "unknown")


def test_the_schema_gives_the_signature_and_the_shape_arguments():
    op = aten.traced_op("aten.slice_backward.default")
    kinds = [parameter.kind for parameter in op.parameters]
    assert kinds == ["tensor", "shape", "axis", "size", "size", "size"]
    assert op.shape_of == {"input_sizes": 0}
