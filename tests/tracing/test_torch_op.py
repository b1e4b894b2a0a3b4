from pathlib import Path

import pytest
import torch

import verispmd
from tests.tracing.helpers import decide, verdict
from verispmd import InputError, solver
from verispmd.formats.claim_files import read_claims
from verispmd.gpu_check.observe import observe, replay
from verispmd.semantics import lookup, registry

EXAMPLES = Path(__file__).parents[2] / "examples"
TRANSFORMER_CLAIMS = [entry.claim for entry in read_claims(EXAMPLES / "transformer_claims.jsonl")]


@pytest.fixture
def transformer_ops(tmp_path):
    """A copy, since a file that has run once does not register its ops again."""
    copy = tmp_path / "blocks.py"
    copy.write_text((EXAMPLES / "transformer_ops.py").read_text())
    registry.load_ops(copy)


@pytest.mark.parametrize("claim", TRANSFORMER_CLAIMS, ids=lambda claim: claim.id)
def test_transformer_examples(claim, transformer_ops):
    result = solver.decide(claim, conditions=False)
    assert result.verdict == {"valid": "proved", "invalid": "refuted"}[claim.expect], result.message
    assert "traced" in result.message
    if claim.expect == "valid":
        assert observe(claim).observed == "match"
    else:
        assert replay(result.counterexample).observed == "mismatch"


def test_the_decorator_returns_the_function_which_is_the_kernel():
    def double(x):
        return 2 * x

    assert verispmd.torch_op("twice")(double) is double
    assert lookup.find_op("twice").kernel is double


def test_annotations_give_the_parameters_their_kinds():
    @verispmd.torch_op
    def pick(x: torch.Tensor, dim: int, index: verispmd.dsl.Index, bias: torch.Tensor | None = None, k=2.0):
        return x.index_select(dim, index) * k + (0 if bias is None else bias)

    kinds = {p.name: p.kind for p in lookup.find_op("pick_grad").parameters}
    assert list(kinds.items()) == [
        *[("x", "tensor"), ("index", "index"), ("bias", "tensor"), ("out_grad", "tensor")],
        *[("dim", "axis"), ("k", "scalar")],
    ]
    call = "pick_grad([a,b] R, int64[c] S(0), null, [c,b] S(0), 0)"
    assert decide(f"{call} -> P(sum), null, null").verdict == "proved"
    assert decide(f"{call} -> R, null, null").verdict == "refuted"


def test_each_output_has_its_own_gradient():
    def moments(x) -> tuple[torch.Tensor, torch.Tensor]:
        return x.sum(0), (x * x).sum(0)

    assert verdict(moments, "f([a,b] S(0)) -> P(sum), P(sum)") == "proved"
    assert verdict(moments, "f_grad([a,b] S(0), [b] R, [b] R) -> S(0)") == "proved"
    assert verdict(moments, "f_grad([a,b] R, [b] P(sum), [b] R) -> P(sum)") == "refuted"


def test_an_argument_that_spells_a_shape_is_localized():
    @verispmd.torch_op(shape_of={"shape": 0})
    def repeat_rows(x, shape: verispmd.dsl.Shape):
        return x.expand(shape)

    assert decide("repeat_rows([b] R, [a,b]) -> S(0)").verdict == "proved"
    assert decide("repeat_rows([b] R, [a,b]) -> S(0) localize=false").verdict == "refuted"
    assert decide("repeat_rows_grad([b] R, [a,b] S(0), [a,b]) -> P(sum)").verdict == "proved"


def test_a_custom_op_keeps_its_registered_gradient():
    @torch.library.custom_op("tracing_tests::rounded", mutates_args=())
    def rounded(x: torch.Tensor, scale: float = 1.0) -> torch.Tensor:
        return (x * scale).floor()

    # Its true gradient is zero, of which any layout would hold.
    rounded.register_autograd(lambda _, grad: (grad + 1, None))
    verispmd.torch_op(rounded)
    assert decide("tracing_tests.rounded([a] S(0), 2.0) -> S(0)").verdict == "proved"
    assert decide("tracing_tests.rounded([a] P(sum)) -> P(sum)").verdict == "refuted"
    assert decide("tracing_tests.rounded_grad([a] R, [a] P(avg)) -> P(avg)").verdict == "proved"
    assert decide("tracing_tests.rounded_grad([a] R, [a] P(sum)) -> P(sum)").verdict == "refuted"


def test_an_op_of_a_library_is_followed_into_its_python_kernel():
    with torch.library._scoped_library("tracing_library", "DEF") as library:
        library.define("row_sums(Tensor x) -> Tensor")
        library.impl("row_sums", lambda x: x.sum(1), "CPU")
        assert verdict(torch.ops.tracing_library.row_sums, "f([a,b] S(1)) -> P(sum)") == "proved"
        assert verdict(torch.ops.tracing_library.row_sums, "f([a,b] S(1)) -> R") == "refuted"


def test_an_autograd_function_keeps_its_backward():
    class ReversedGradient(torch.autograd.Function):
        forward = staticmethod(lambda _, x: x.clone())
        backward = staticmethod(lambda _, grad: grad.flip(0))

    assert verdict(lambda x: ReversedGradient.apply(x), "f([a] S(0)) -> S(0)") == "proved"
    assert verdict(lambda x: ReversedGradient.apply(x), "f_grad([a] S(0), [a] S(0)) -> S(0)") == "refuted"


def split_heads(x, wq, wk, wv, wo):
    q, k, v = ((x @ w).view(*x.shape[:2], -1, 4).transpose(1, 2) for w in (wq, wk, wv))
    heads = torch.nn.functional.scaled_dot_product_attention(q, k, v, is_causal=True)
    return heads.transpose(1, 2).contiguous().flatten(2) @ wo


def test_attention_with_its_projections_needs_whole_heads():
    def claim(width):
        return f"f([b,s,e] R, {f'[e,{width}] S(1), ' * 3}[{width},e] S(0)) -> P(sum) on [p]"

    assert verdict(split_heads, claim("4*h*p")) == "proved"
    assert verdict(split_heads, claim("4*h")) == "refuted"


@pytest.mark.parametrize(
    "product",
    [
        lambda x, w: torch.einsum("...h,fh->...f", x, w),
        lambda x, w: torch.nn.functional.linear(x, w),
        lambda x, w: (x.reshape(-1, x.shape[-1]).mm(w.t())).view(*x.shape[:-1], w.shape[0]),
    ],
)
def test_the_gradient_of_a_product_is_partial_over_what_it_sums(product):
    call = "f_grad([b,s,h] R, [f,h] S(0), [b,s,f] S(2))"
    assert verdict(product, f"{call} -> P(sum), S(0)") == "proved"
    assert verdict(product, f"{call} -> R, S(0)") == "refuted"


def test_small_constants_are_part_of_the_op():
    weights = torch.tensor([1.0, -1.0, 2.0])
    assert verdict(lambda x: x * weights, "f([a,3] P(sum)) -> P(sum)") == "proved"
    assert verdict(lambda x: x * weights, "f([a,3] P(max)) -> P(max)") == "refuted"
    assert verdict(lambda x: x * torch.tensor([1.0, 3.0, 2.0]), "f([a,3] P(max)) -> P(max)") == "proved"


def test_a_trace_is_reused_for_other_names_of_the_sizes():
    traces = []

    @verispmd.torch_op
    def shifted(x):
        traces.append(isinstance(x.shape[0], torch.SymInt))
        return x + 1

    assert decide("shifted([a] S(0)) -> S(0)").verdict == "proved"
    count = sum(traces)
    assert decide("shifted([n] S(0)) -> S(0) on [q]").verdict == "proved"
    assert sum(traces) == count > 0


def test_an_unknown_verdict_names_the_line():
    def sorted_out(x):
        return x[x > 0]

    verispmd.torch_op(sorted_out)
    result = decide("sorted_out([a] S(0)) -> S(0)")
    assert result.verdict == "unknown"
    assert f"test_torch_op.py:{sorted_out.__code__.co_firstlineno + 1}" in result.message


@pytest.mark.parametrize("given", [lambda x: x, torch.nn.ReLU(), torch.relu, 3])
def test_what_cannot_be_an_op_is_refused(given):
    with pytest.raises(InputError, match="torch_op"):
        verispmd.torch_op(given)
