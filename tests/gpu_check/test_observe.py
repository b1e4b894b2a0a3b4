import dataclasses

import pytest
import torch

import verispmd
from tests.gpu_check.helpers import claim, labelled, tensor
from verispmd.core.result import Counterexample
from verispmd.formats.claim_json import claim_from_json
from verispmd.gpu_check.observe import observe, replay
from verispmd.gpu_check.settings import Settings

LABELLED = [claim_from_json(each) for each in labelled("aten", "reports")]


def index(shape, *placements, **more):
    return tensor(shape, *placements, dtype="int64", **more)


@pytest.mark.parametrize("dtype", ["float64", "float32", "bfloat16"])
def test_every_valid_claim_matches(dtype):
    seen = {c.id: observe(c, Settings(dtype=dtype)) for c in LABELLED if c.expect == "valid"}
    assert {name: each.message for name, each in seen.items() if each.observed != "match"} == {}


def test_invalid_claims_mismatch_without_help_from_the_solver():
    seen = [observe(c) for c in LABELLED if c.expect == "invalid"]
    assert sum(each.observed == "mismatch" for each in seen) >= 0.99 * len(seen)
    found = [each.counterexample for each in seen if each.counterexample]
    assert len(found) > 600
    assert all(replay(each).observed == "mismatch" for each in found)


@pytest.mark.parametrize(
    ("op", "args", "output"),
    [
        ("aten.acosh.default", [tensor([4, 3], "S(0)")], "S(0)"),
        ("aten.atanh.default", [tensor([4, 3], "P(max)")], None),
        ("aten.logit.default", [tensor([4, 3], "S(1)")], "S(1)"),
        ("aten.binary_cross_entropy.default", [tensor([4], "S(0)"), tensor([4], "S(0)"), None, 2], "P(sum)"),
        ("aten.linalg_cholesky.default", [tensor([4, 3, 3], "S(0)")], "S(0)"),
        ("aten.remainder.Tensor", [index([6], "S(0)"), index([6], "S(0)")], "S(0)"),
        ("aten.take.default", [tensor([3, 2], "P(sum)"), index([4], "R")], "P(sum)"),
        ("aten.one_hot.default", [index([4], "S(0)"), 3], "S(0)"),
        ("aten.bucketize.Tensor", [tensor([5], "R"), tensor([6], "S(0)")], "P(sum)"),
        (
            "aten.masked_fill.Scalar",
            [tensor([4], "P(max)"), tensor([4], "R", dtype="bool"), "-inf"],
            "P(max)",
        ),
        ("aten.exp.default", [tensor([4], "P(sum)")], "P(prod)"),
        ("aten.new_zeros.default", [tensor([2], "R"), [5, 2]], "S(0)"),
        ("aten.empty_like.default", [tensor([5], "S(0)")], "S(0)"),
        ("aten.add_.Tensor", [tensor([5], "P(sum)"), tensor([5], "P(sum)")], "P(sum)"),
        ("aten.fft_fft.default", [tensor([4, 4], "P(sum)")], "P(sum)"),
        ("aten.masked_select.default", [tensor([6], "P(sum)"), tensor([6], "R", dtype="bool")], "P(sum)"),
        ("aten._to_sparse.default", [tensor([4, 2], "S(0)")], "S(0)"),
        ("aten.clone", [tensor([5], "P(prod)", dtype="int32")], "P(prod)"),
        ("aten.logical_not.default", [tensor([5], "P(any)", dtype="bool")], "P(all)"),
    ],
)
def test_inputs_are_those_on_which_the_op_is_defined(op, args, output):
    """Where no output is given, only the pieces leave the op's domain."""
    seen = observe(claim(op, [2], args, output or "P(max)"), Settings(dtype="float32"))
    assert (seen.observed, seen.reason) == (("match", None) if output else ("mismatch", "kernel")), (
        seen.message
    )


def test_an_index_without_a_range_covers_all_that_the_op_allows():
    seen = observe(
        claim("aten.index_select.default", [2], [tensor([6], "S(0)"), 0, index([2], "R")], "P(sum)")
    )
    assert seen.observed == "mismatch"
    assert max(seen.counterexample.shards[1][0]) >= 3


def test_a_free_choice_among_ties_is_no_mismatch():
    calls = iter(range(10**6))

    def fickle_topk(x, k):
        if next(calls) % 2:
            return torch.topk(x, k)
        values, places = torch.topk(x.flip(-1), k)
        return values, x.shape[-1] - 1 - places

    rows = claim("aten.topk.default", [2], [tensor([4, 6], "S(0)"), 2], "S(0)", "S(0)")
    assert observe(rows, kernel=fickle_topk).observed == "match"


def test_a_documented_choice_among_ties_is_checked():
    def last_of_the_largest_on_shards(x, dim):
        return x.argmax(dim) if len(x) == 4 else x.shape[dim] - 1 - x.flip(dim).argmax(dim)

    rows = claim("aten.argmax.default", [2], [tensor([4, 6], "S(0)"), 1], "S(0)")
    assert observe(rows, kernel=last_of_the_largest_on_shards).observed == "mismatch"


def test_the_constants_of_an_op_are_among_its_inputs():
    assert (
        observe(claim("aten.clamp_max.default", [2], [tensor([4], "P(sum)"), 1e6], "P(sum)")).reason
        == "value"
    )


def test_random_ops_and_rejected_calls_are_skipped():
    assert "random" in observe(claim("aten.rand_like.default", [2], [tensor([4], "S(0)")], "S(0)")).message
    seen = observe(claim("aten.mm.default", [2], [tensor([2, 3], "R"), tensor([4, 2], "R")], "R"))
    assert (seen.observed, "rejects" in seen.message) == ("skipped", True)


def test_a_kernel_that_trusts_its_shapes_is_kept_from_reading_past_them():
    x, statistic, weight = tensor([4, 4], "R"), tensor([4, 1], "R"), tensor([4], "R")
    args = [tensor([4, 4], "S(0)"), x, [4], statistic, statistic, weight, weight, [True] * 3]
    seen = observe(claim("aten.native_layer_norm_backward.default", [2], args, "S(0)", "R", "R"))
    assert (seen.reason, "was not run" in seen.message) == ("kernel", True)


def test_a_layout_that_does_not_fit_the_real_output_is_ill_formed():
    assert observe(claim("aten.sum.default", [2], [tensor([4], "R")], "S(0)")).reason == "ill-formed"


@pytest.mark.parametrize(
    ("op", "holds_for", "fails_for"),
    [("aten.mean.default", "even", "nonempty"), ("aten.max.default", "nonempty", "any")],
)
def test_instances_follow_the_split(op, holds_for, fails_for):
    output = "P(avg)" if "mean" in op else "P(max)"
    seen = [
        observe(claim(op, ["p"], [tensor("ab", "S(0)")], output, split=s)) for s in (holds_for, fails_for)
    ]
    assert [each.observed for each in seen] == ["match", "mismatch"]


def test_a_symbolic_claim_meets_every_kind_of_shard_and_a_large_case():
    sizes = []
    rows = claim("aten.neg.default", ["p"], [tensor("ab", "S(0)")], "S(0)")
    seen = observe(rows, Settings(realistic=True), kernel=lambda x: sizes.append(x.numel()) or -x)
    assert "even, uneven, size-1, empty shards; realistic sizes" in seen.message
    assert max(sizes) >= 256 * 256


def test_a_seed_fixes_the_inputs():
    wrong = claim("aten.relu.default", [2], [tensor([8], "P(sum)")], "P(sum)")
    first, again, other = (observe(wrong, Settings(seed=seed)).counterexample.shards for seed in (1, 1, 2))
    assert first == again != other


def test_a_counterexample_shows_the_run():
    found = observe(claim("aten.cumsum.default", [2], [tensor([4], "S(0)"), 0], "S(0)")).counterexample
    whole = torch.tensor(found.shards[0][0] + found.shards[0][1])
    assert found.expected == [whole.cumsum(0).tolist()]
    assert found.combined == found.local_outputs[0][0] + found.local_outputs[1][0]
    assert (found.wrong, found.device) == ([(2,), (3,)], (1,))


def test_replay_runs_the_given_shards_and_no_others():
    wrong = claim("aten.relu.default", [2], [tensor([1], "P(sum)")], "P(sum)")
    assert replay(Counterexample(wrong, [[[1.0], [-1e-9]]])).observed == "mismatch"
    assert replay(Counterexample(wrong, [[[1.0], [2.0]]])).observed == "match"
    assert "does not fit" in replay(Counterexample(wrong, [[[1.0, 2.0], [2.0]]])).message
    copies = claim("aten.relu.default", [2], [tensor([1], "R")], "R")
    assert "replicas" in replay(Counterexample(copies, [[[1.0], [2.0]]])).message


def test_a_dtype_that_the_kernel_lacks_is_noted():
    seen = observe(
        claim("aten.linalg_inv.default", [2], [tensor([2, 3, 3], "S(0)")], "S(0)"), Settings(dtype="float16")
    )
    assert (seen.observed, seen.notes) == ("match", ("the kernel rejects float16, so only float64 was run",))


def test_an_overflow_is_told_apart_from_a_wrong_claim():
    summed = claim("aten.sum.dim_IntList", [2], [tensor([16, 64], "S(0)"), [0]], "P(sum)")
    seen = {dtype: observe(summed, Settings(dtype=dtype)) for dtype in ("float16", "float32")}
    assert [(each.observed, each.hazard) for each in seen.values()] == [
        ("match", "overflows"),
        ("match", None),
    ]


def test_lost_accuracy_is_judged_by_the_unsharded_kernels_own_error():
    rows = claim("aten.clone.default", [2], [tensor([4, 8], "S(0)")], "S(0)")

    def coarse(only_on_shards):
        def kernel(x):
            rounds = x.dtype == torch.float32 and not (only_on_shards and len(x) == 4)
            return x.bfloat16().float() if rounds else x

        return observe(rows, Settings(dtype="float32"), kernel=kernel)

    assert (coarse(False).observed, coarse(False).hazard) == ("match", None)
    assert (coarse(True).observed, coarse(True).hazard) == ("match", "loses-accuracy")


def test_a_small_error_does_not_hide_in_a_coarse_dtype():
    rows = claim("aten.clone.default", [2], [tensor([4], "S(0)")], "S(0)")
    seen = observe(rows, Settings(dtype="bfloat16"), kernel=lambda x: x * (1 + 1e-5 * len(x)))
    assert seen.observed == "mismatch"


def test_a_kernel_that_rounds_to_float32_inside_raises_no_alarm():
    contraction = claim("aten.mm.default", [2], [tensor([4, 6], "S(1)"), tensor([6, 4], "S(0)")], "P(sum)")
    assert observe(contraction, kernel=lambda a, b: (a.float() @ b.float()).to(a.dtype)).observed == "match"


def test_model_sizes_are_shrunk_and_the_report_says_so():
    args = [tensor([131072, 16384], "S(0)"), [131072, 128, 128]]
    seen = observe(claim("aten.view.default", [8], args, "S(0)"), Settings(max_elements=2**20))
    assert seen.observed == "match"
    assert "was shrunk" in seen.notes[0]


def test_running_out_of_memory_shrinks_the_case():
    def kernel(x):
        if x.numel() > 100:
            raise torch.OutOfMemoryError("CUDA out of memory")
        return -x

    rows = claim("aten.neg.default", [2], [tensor([64, 8], "S(0)")], "S(0)")
    seen = observe(rows, kernel=kernel)
    assert seen.observed == "match"
    assert seen.notes == ("it ran out of memory, and was shrunk to inputs [16, 4] on mesh [2]",)
    wrong = dataclasses.replace(rows, outputs=claim("neg", [2], [], "S(1)").outputs)
    assert observe(wrong, kernel=kernel).observed == "skipped"


@verispmd.torch_op
def single_square(x: torch.Tensor):
    torch._check(x.dtype == torch.float32)
    return x * x


@pytest.mark.parametrize(("layout", "observed"), [("S(0)", "match"), ("P(sum)", "mismatch")])
def test_an_op_that_insists_on_float32_is_run_in_it(layout, observed):
    seen = observe(claim("single_square", ["p"], [tensor(["n"], layout)], layout))
    assert (seen.observed, "rejects float64" in seen.notes[0]) == (observed, True)
