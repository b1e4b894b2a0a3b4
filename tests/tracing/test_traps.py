"""Each way in which a trace could say more than the code does, with a wrong claim that it would prove."""

import math

import pytest
import torch
from torch.fx.experimental import _config
from torch.fx.experimental.symbolic_shapes import guard_or_false, guard_or_true, statically_known_true

import verispmd
from tests.tracing.helpers import decide, verdict
from verispmd import solver
from verispmd.formats.one_line.claims import claim_from_line
from verispmd.semantics import dsl, registry
from verispmd.semantics.call import bind_claim
from verispmd.semantics.op import Op
from verispmd.symbolic.paths import explore


@pytest.mark.parametrize("shape", ["[6,4]", "[a,b]"])
def test_a_size_is_not_baked_in(shape):
    def mean(x):
        return x.sum(0) / x.shape[0]

    assert verdict(mean, f"f({shape} S(0)) -> P(sum) on [2] if even") == "refuted"
    assert verdict(mean, f"f({shape} S(0)) -> P(avg) on [2] if even") == "proved"


@pytest.mark.parametrize("scale", [lambda n: math.sqrt(n), lambda n: n**0.5, lambda n: 2.0 * n])
def test_equal_sizes_do_not_share_a_symbol(scale):
    def scaled(x):
        return x * scale(x.shape[1])

    assert verdict(scaled, "f([n,n] S(0)) -> S(0)") == "proved"
    assert verdict(scaled, "f([n,n] S(1)) -> S(1)") == "refuted"


@pytest.mark.parametrize("special", [0, 1])
def test_a_shard_may_have_size_0_or_1(special):
    def total(x):
        return x.sum(0) + (1 if x.shape[0] == special else 0)

    assert verdict(total, "f([2*n,4] S(0)) -> P(sum)") == "refuted"


def test_a_local_size_of_1_is_squeezed():
    assert verdict(lambda x: x.squeeze(), "f([2*n,4] S(0)) -> S(0) if even") == "refuted"
    assert verdict(lambda x: x.squeeze(), "f([4*n,4] S(0)) -> S(0) on [2] if even") == "proved"


def test_a_guard_that_only_large_sizes_fail_is_followed():
    def doubled_if_long(x):
        return x * 2 if x.shape[0] > 1000 else x

    assert verdict(doubled_if_long, "f([n] S(0)) -> S(0)") == "refuted"
    assert verdict(doubled_if_long, "f([1200] S(0)) -> S(0) on [2]") == "refuted"
    assert verdict(doubled_if_long, "f([4800] S(0)) -> S(0) on [2]") == "proved"


def test_a_guard_of_the_whole_tensor_need_not_hold_on_a_shard():
    assert verdict(lambda x: x.view(12), "f([6,2] S(0)) -> S(0) on [2]") == "refuted"
    assert verdict(lambda x: x[1:3], "f([n,2] S(0)) -> S(0)") == "refuted"


@pytest.mark.parametrize("guard", [guard_or_false, guard_or_true])
def test_guards_that_may_assume_their_answer_fork(guard):
    def doubled_if_long(x):
        return x * 2 if guard(x.shape[0] > 1000) else x

    with _config.patch(backed_size_oblivious=True):
        assert verdict(doubled_if_long, "f([n] S(0)) -> S(0)") == "refuted"


def test_a_shortcut_that_changes_the_meaning_is_noticed():
    def doubled_if_known_long(x):
        return x * 2 if statically_known_true(x.shape[0] > 3) else x

    assert verdict(doubled_if_known_long, "f([n] S(0)) -> S(0)") == "refuted"


def test_a_scalar_picks_its_own_branch():
    def shifted(x, beta=0.0):
        return x + beta if beta else x

    verispmd.torch_op(shifted)
    assert decide("shifted([n] P(sum), 0.0) -> P(sum)").verdict == "proved"
    assert decide("shifted([n] P(sum), 1.0) -> P(sum)").verdict == "refuted"


def flat_if_contiguous(x):
    return x if x.t().is_contiguous() else x.flip(0)


def written_through_a_copy(x):
    y = x.flip(0)
    y.t().contiguous().copy_(x.t())
    return y


def written_through_reshape(x):
    y = x.flip(0)
    y.t().reshape(-1).zero_()
    return y


def with_a_fallback(x):
    try:
        return x.flip(0) if x.abs().sum().item() > 1e6 else x
    except Exception:
        return x


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (flat_if_contiguous, "contiguous"),
        (lambda x: x.t().as_strided(x.shape, (1, 1)), "as_strided"),
        (lambda x: x * x.t().stride(0), "stride"),
        (written_through_a_copy, "share its memory"),
        (written_through_reshape, "share its memory"),
        (with_a_fallback, ".item()"),
        (lambda x: x + torch.rand_like(x), "random"),
        (lambda x: torch.nn.functional.dropout(x, 0.5), "random"),
        (lambda x: x + torch.empty_like(x), "kernel"),
    ],
)
def test_what_cannot_be_followed_is_unknown(function, cause):
    verispmd.torch_op(function, name="f")
    result = decide("f([a,b] S(0)) -> S(0)")
    assert result.verdict == "unknown"
    assert cause in result.message


def test_a_write_through_a_slice_reaches_the_tensor():
    def first_row_cleared(x):
        y = x.clone()
        y[:1] = 0
        return y

    assert verdict(first_row_cleared, "f([a,b] S(0)) -> S(0)") == "refuted"
    assert verdict(first_row_cleared, "f([a,b] S(1)) -> S(1)") == "proved"


def test_an_error_that_only_symbols_cause_is_no_rejection():
    def picky(x):
        if not isinstance(x.shape[0], int):
            raise ValueError("a size must be an int")
        return x.flip(0) if x.shape[0] > 1000 else x

    assert verdict(picky, "f([n] S(0)) -> S(0)") == "unknown"
    assert verdict(picky, "f([6] S(0)) -> S(0) on [2]") == "proved"


def test_a_function_that_raises_on_a_shard_is_refuted():
    def pairs(x):
        assert x.shape[0] % 2 == 0, "the length is odd"
        return x + 1

    verispmd.torch_op(pairs)
    result = decide("pairs([6] S(0)) -> S(0) on [2]")
    assert (result.verdict, result.reason) == ("refuted", "kernel")
    assert "the length is odd" in result.message
    assert decide("pairs([4*n] S(0)) -> S(0) on [2] if even").verdict == "proved"


def kernel_unlike_its_trace(on_real_tensors):
    return lambda x: on_real_tensors(x) if type(x) is torch.Tensor else x + 1


def test_a_kernel_that_rejects_empty_shards_outranks_its_trace():
    def real(x):
        torch._check(x.shape[0] > 0)
        return x + 1

    assert verdict(kernel_unlike_its_trace(real), "f([a,b] S(0)) -> S(0)") == "refuted"
    assert verdict(kernel_unlike_its_trace(real), "f([a,b] S(0)) -> S(0) if nonempty") == "proved"


@pytest.mark.parametrize("real", [lambda x: x.flip(0) + 1, lambda x: (x + 1).double(), lambda x: x + len(x)])
def test_a_trace_that_differs_from_the_kernel_proves_nothing(real):
    assert verdict(kernel_unlike_its_trace(real), "f([a,b] S(0)) -> S(0)") == "unknown"


def test_a_rejection_that_the_kernel_does_not_share_refutes_nothing():
    def fussy_negation(x: dsl.Tensor):
        if x.shape[0] == 0:
            raise dsl.Rejected("it is empty")
        return -x

    registry.register(Op("aten.neg.default", fussy_negation))
    assert verdict(lambda x: -x, "f([a] S(0)) -> S(0)") == "unknown"


def test_a_kept_trace_leaves_no_branch_out():
    def stepped(x):
        rows, columns = x.shape
        return x * (2 if rows > 1000 else 1) * (3 if columns > 1000 else 1)

    verispmd.torch_op(stepped)
    call = bind_claim(claim_from_line("stepped([a,b] R) -> R"))
    for _ in range(2):
        formulas = {repr(traced.outputs[0].term) for _, traced in explore(call.trace, solver.feasible)}
        assert len(formulas) == 4


def test_a_gradient_is_summed_where_a_size_turns_out_to_be_1():
    def scaled(x, w):
        return x * w

    assert verdict(scaled, "f_grad([a,b] S(0), [a,b] S(0), [a,b] S(0)) -> S(0), S(0)") == "proved"
    assert verdict(scaled, "f_grad([a,2*b] S(1), [a,1] R, [a,2*b] S(1)) -> S(1), P(sum)") == "proved"
    assert verdict(scaled, "f_grad([2*a,b] R, [c,b] R, [2*a,b] P(sum)) -> P(sum), P(sum)") == "proved"
    assert verdict(scaled, "f_grad([a,b] R, [c,b] R, [a,b] P(max)) -> P(max), P(max)") == "refuted"


def test_the_gradient_of_an_expansion_covers_a_size_that_may_be_1():
    def stretched(x, like):
        return x.expand_as(like)

    call = "f_grad([c,b] R, [2,a,b] R, [2,a,b] {0}) -> {0}, R"
    assert verdict(stretched, call.format("P(sum)")) == "proved"
    assert verdict(stretched, "f_grad([c] R, [a] R, [a] P(max)) -> P(max), R") == "refuted"


def masked_by_a_finite_number(x):
    return x.masked_fill(x < 0, torch.finfo(x.dtype).min).softmax(-1)


def quantized(x):
    return (x / (x.abs().amax(-1, keepdim=True).clamp(min=1e-5) / 127)).round()


@pytest.mark.parametrize("function", [masked_by_a_finite_number, quantized])
def test_rounding_in_the_kernel_does_not_discredit_a_trace(function):
    assert verdict(function, "f([a,b] S(0)) -> S(0)") == "proved"


@pytest.mark.parametrize(
    "function",
    [
        lambda x: torch.nn.functional.one_hot(x.argmax(-1), x.shape[1]) * x,
        lambda x: torch.linspace(0, 1, x.shape[1]) * x,
        lambda x: x / torch.tensor(x.shape[1], dtype=x.dtype),
    ],
)
def test_a_factory_takes_a_symbolic_size(function):
    assert verdict(function, "f([a,b] S(0)) -> S(0)") == "proved"
    assert verdict(function, "f([a,b] S(1)) -> S(1)") == "refuted"


@pytest.mark.parametrize(
    "view",
    [
        lambda x: torch.nn.functional.dropout(x, training=False),
        lambda x: torch.nn.functional.dropout1d(x, training=False),
        lambda x: x.type_as(x),
        lambda x: x.sum_to_size(x.shape),
        lambda x: torch.einsum("ij->ji", x),
        lambda x: torch.broadcast_tensors(x[0], x)[1],
        lambda x: x.unsafe_split(1)[0],
    ],
)
def test_a_write_through_a_view_that_no_schema_declares_is_not_lost(view):
    def overwritten(x):
        y = x.clone()
        view(y).add_(1)
        return y

    assert verdict(overwritten, "f([2,4096] P(sum)) -> P(sum) on 2") == "unknown"


def test_batch_norm_updates_its_running_statistics():
    def running_mean(x, mean, variance):
        torch.nn.functional.batch_norm(x, mean, variance, training=True, momentum=1e-3)
        return mean

    assert verdict(running_mean, "f([4,3] S(0), [3] R, [3] R) -> R on 2") == "refuted"
    assert verdict(running_mean, "f([4,3] S(0), [3] R, [3] R) -> P(avg) on 2") == "refuted"  # by the variance
    assert verdict(running_mean, "f([4,4] S(1), [4] S(0), [4] S(0)) -> S(0) on 2") == "proved"


def test_the_logsumexp_of_a_masked_row_is_minus_infinity():
    def masked_total(x):
        return x.masked_fill(x < 0, -torch.inf).logsumexp(-1).exp()

    assert verdict(masked_total, "f([4,4] S(0)) -> S(0) on 2") == "proved"
