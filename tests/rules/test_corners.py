"""Rules and traced ops that are wrong in one corner, which no proof with the scope `complete` may miss."""

import functools
import math
import site

import numpy as np
import pytest

import verispmd
from tests.rules.authors import prove
from tests.tracing.conftest import own_ops  # noqa: F401 (a fixture)
from tests.tracing.helpers import decide
from verispmd import Bounds, Layout
from verispmd.calls.arguments import Hints
from verispmd.calls.listing import Listing
from verispmd.semantics.lookup import find_op

torch = pytest.importorskip("torch")

SMALL = Bounds(max_rank=1, max_mesh_axes=1)
CPU = torch.device("cpu")
calls = 0


def keeping(x, partial=False):
    layout = Layout(dims_mapping=x.dims_mapping, partial=x.partial if partial else {})
    return [layout], [layout]


def outcome(result):
    return result.scope or result.verdict


def test_calls_that_differ_only_in_a_write_share_no_proof():
    def f(x, flip: bool):
        y = x * 2
        x.copy_(x.flip(0) if flip else x * 3)
        return y

    verispmd.torch_op(f)
    assert outcome(prove("f", lambda x, flip: keeping(x), bounds=SMALL)) == "refuted"


def test_an_op_that_tells_dtypes_apart_without_naming_them():
    verispmd.torch_op(lambda x: x.flip(0) if x.element_size() == 2 else x * 2, name="f")
    assert outcome(prove("f", lambda x: keeping(x), bounds=SMALL)) == "refuted"


@pytest.mark.parametrize(
    ("corner", "expected"),
    [
        (lambda x, bound: isinstance(bound, bool) and x.dtype == "float32", "refuted"),
        (lambda x, bound: bound is True, "refuted"),
        (lambda x, bound: x.dtype[0] == "u" and x.ndim == 1 and x.shape[0] > 4096, "sampled"),
        (lambda x, bound: np.random.random() < 0, "unknown"),
    ],
)
def test_a_rule_that_tells_more_apart(corner, expected):
    result = prove("aten.clamp_min.default", lambda x, min: keeping(x, corner(x, min)), bounds=SMALL)
    assert outcome(result) == expected


def test_a_rule_that_compares_dtypes_gets_two_of_one_kind():
    def cast(x, *, dtype=None):
        widens = dtype is not None and dtype != x.dtype and "float" in dtype and "float" in x.dtype
        given, result = keeping(x)
        forgets = widens and x.ndim == 1 and x.shape[0] > 4096
        return given, [Layout(dims_mapping=[-1])] if forgets else result

    assert outcome(prove("aten._to_copy.default", cast, bounds=SMALL)) == "refuted"


def flips_several(x, dim=(-1,)):
    return x.flip(dim)


def takes_one_scale(x, scale: float):
    torch._check(x.dim() == 0 or math.log2(scale) == 6)
    return x * scale


@pytest.mark.parametrize(("function", "name"), [(flips_several, "dim"), (takes_one_scale, "scale")])
def test_an_argument_whose_legal_values_are_not_listed_is_named(function, name):
    verispmd.torch_op(function, name="f")
    listing = Listing(find_op("f"), SMALL)
    assert (bool(list(listing)), list(listing.sampled)) == (True, [name])


def with_one_row(x):
    if x.dim() == 2:
        torch._check(x.shape[0] == 1)


def with_integers(x):
    torch._check(x.dtype == (torch.int64 if x.dim() == 2 else torch.float32))


def with_no_matrix(x):
    torch._check(x.dim() < 2)


@pytest.mark.parametrize(
    ("check", "sampled"), [(with_one_row, ["ranks"]), (with_integers, ["ranks"]), (with_no_matrix, [])]
)
def test_ranks_that_a_custom_op_takes_only_in_a_corner_are_named(check, sampled):
    from verispmd.calls.custom_ops import CustomOpListing

    @torch.library.custom_op(f"corners::{check.__name__}", mutates_args=())
    def doubled(x: torch.Tensor) -> torch.Tensor:
        check(x)
        return x * 2

    overload = doubled._opoverload
    listing = CustomOpListing(find_op(str(overload)), overload, Bounds(max_rank=2), Hints(dtypes=True))
    assert (bool(list(listing)), list(listing.sampled)) == (True, sampled)


def on_a_gpu(x):
    device = x.device
    return device.type == "cuda"


def is_late(x):
    global calls
    calls += 1
    return calls > 10**6


@functools.cache
def has_a_gpu():
    return torch.cuda.is_available() and False


def is_long(x):
    long = x.shape[0] > 1024
    return long is True


def is_tuned(x):
    try:
        return x.shape[0] in {1024, 2048}
    except TypeError:
        return False


def written_in(file):
    return eval(compile("lambda x: x.is_cuda", file, "eval"), {"__name__": "library"})


def logs_its_size(x):
    print(f"{x.shape[0]}")


@pytest.mark.parametrize(
    ("asks", "scope"),
    [
        (on_a_gpu, "sampled"),
        (lambda x: x.device != CPU, "sampled"),
        (lambda x: torch.are_deterministic_algorithms_enabled(), "sampled"),
        (is_late, "sampled"),
        (lambda x: x.grad is not None, "sampled"),
        (lambda x: hasattr(x, "main_grad"), "sampled"),
        (lambda x: has_a_gpu(), "sampled"),
        (is_long, "sampled"),
        (is_tuned, "sampled"),
        (written_in("<stdin>"), "sampled"),
        (written_in(f"{site.getsitepackages()[0]}/library.py"), "sampled"),
        (lambda x: f"{x.shape[0]}" == "1024", "sampled"),
        (lambda x: x.device != x.neg().device, "complete"),
        (lambda x: (torch.arange(2, device=x.device) == 0) is None, "complete"),
        (logs_its_size, "complete"),
    ],
)
def test_a_branch_that_a_trace_cannot_follow_is_named(asks, scope):
    verispmd.torch_op(lambda x: x.relu() if asks(x) else x * 2, name="f")
    assert outcome(decide("f([n] P(sum)) -> P(sum)")) == scope
