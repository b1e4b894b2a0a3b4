"""The CUDA path: on a stand-in device wherever the tests run, and on a GPU where there is one."""

from collections import Counter

import pytest
import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves, tree_map_only

import verispmd
from tests.gpu_check.helpers import CLAIMS, claim, labelled, tensor
from verispmd.formats.claim_json import claim_from_json
from verispmd.formats.one_line.claims import claim_from_line
from verispmd.gpu_check.observe import observe
from verispmd.gpu_check.settings import DTYPES, Settings
from verispmd.gpu_check.trials import _tf32

VERDICTS = CLAIMS.parents[1] / "benchmarks" / "verdicts.jsonl"
META, CPU = torch.device("meta"), torch.device("cpu")


class Remote(torch.Tensor):
    """A meta tensor whose values only `Accelerator` can reach."""

    __torch_function__ = torch._C._disabled_torch_function_impl

    def __new__(cls, held):
        remote = cls._make_wrapper_subclass(cls, held.shape, held.stride(), dtype=held.dtype, device=META)
        remote.held = held
        return remote

    @classmethod
    def __torch_dispatch__(cls, *_):
        raise AssertionError("a remote tensor outlived its accelerator")


class Accelerator(TorchDispatchMode):
    """Computes on meta tensors as a GPU would: never together with CPU tensors. It counts what it does."""

    def __init__(self, kernels):
        """`kernels` replace the CPU's, by the op's name."""
        super().__init__()
        self.kernels = kernels
        self.calls, self.strays = Counter(), []

    @classmethod
    def _should_skip_dynamo(cls):
        return False

    def __torch_dispatch__(self, function, types, args=(), kwargs=None):
        kwargs = kwargs or {}
        given = tree_leaves((args, kwargs))
        tensors = [x for x in given if isinstance(x, torch.Tensor)]
        remote = any(isinstance(x, Remote) for x in tensors)
        target = next((x for x in given if isinstance(x, torch.device)), None)
        if not remote and target != META:
            return function(*args, **kwargs)
        if remote and any(not isinstance(x, Remote) and x.ndim for x in tensors):
            self.strays.append(function)
        waits = target == CPU or function.__name__.startswith(("item", "is_nonzero", "_local_scalar"))
        self.calls["waits" if waits else str(function)] += 1
        args, kwargs = tree_map_only(torch.device, lambda _: CPU, (args, kwargs))
        args, kwargs = tree_map_only(Remote, lambda x: x.held, (args, kwargs))
        result = self.kernels.get(str(function), function)(*args, **kwargs)
        return result if waits else tree_map_only(torch.Tensor, Remote, result)


def on_accelerator(one, dtype="bfloat16", kernels=None):
    with Accelerator(kernels or {}) as accelerator:
        return observe(one, Settings("meta", dtype)), accelerator


def test_no_tensor_strays_to_the_cpu():
    factory = claim("aten.arange.default", [2], [4], "R", expect="valid")
    for one in [factory, *map(claim_from_json, labelled("reports")[::3])]:
        seen, accelerator = on_accelerator(one)
        assert accelerator.strays == []
        assert seen.observed == ("match" if one.expect == "valid" else "mismatch"), seen.message
        assert seen.observed == "mismatch" or accelerator.calls[one.op] > 0


def test_the_waits_for_the_device_do_not_grow_with_the_mesh():
    args = [tensor([8, 8], "S(0)", "S(1)"), tensor([8, 8], "R", "S(0)")]
    small, large = (
        on_accelerator(claim("aten.mm.default", [n, n], args, ("S(0)", "P(sum)"))) for n in (2, 8)
    )
    assert small[0].observed == large[0].observed == "match"
    assert large[1].calls["aten.mm.default"] > 64
    assert small[1].calls["waits"] == large[1].calls["waits"] <= 4


def test_an_index_out_of_bounds_never_reaches_the_device():
    args = [tensor([4], "S(0)"), 0, tensor([4], "R", dtype="int64", range=[0, 4])]
    seen, accelerator = on_accelerator(claim("aten.index_select.default", [2], args, "P(sum)"))
    assert (seen.reason, accelerator.calls["aten.index_select.default"]) == ("kernel", 0)


def spying(op, seen):
    def kernel(*args, **kwargs):
        seen.append(args)
        return op(*args, **kwargs)

    return {str(op): kernel}


def test_a_large_case_is_rehearsed_too():
    args = [tensor([2**18], "S(0)"), 0, tensor([2**18], "R", dtype="int64", range=[0, 2**18])]
    seen, _ = on_accelerator(claim("aten.index_select.default", [2], args, "P(sum)"))
    assert (seen.reason, "run on the CPU" in seen.notes[-1]) == ("kernel", True)


def test_a_trial_that_raised_on_the_host_is_not_run_on_the_device():
    args = [tensor([4], "R"), 0, tensor([2], "S(0)", dtype="int64", range=[0, 5])]
    calls = []
    kernels = spying(torch.ops.aten.index_select.default, calls)
    seen, _ = on_accelerator(claim("aten.index_select.default", [2], args, "S(0)"), kernels=kernels)
    assert seen.observed == "match"
    assert max(int(index.max()) for _, _, index in calls) < 4


def test_after_a_shape_fault_no_other_shard_is_run_on_the_device():
    args = [tensor([3], "S(0)"), 0, tensor([4], "R", dtype="int64", range=[0, 2])]
    seen, accelerator = on_accelerator(claim("aten.index_select.default", [2], args, "S(0)"))
    assert (seen.reason, accelerator.calls["aten.index_select.default"]) == ("shape", 0)


def raising(error):
    def kernel(*args, **kwargs):
        raise error

    return kernel


def test_a_lost_device_is_not_taken_for_a_kernel_that_raises():
    kernels = {"aten.exp.default": raising(torch.AcceleratorError("device-side assert triggered"))}
    with pytest.raises(torch.AcceleratorError):
        on_accelerator(claim("aten.exp.default", [2], [tensor([4], "S(0)")], "S(0)"), kernels=kernels)


def test_a_kernel_that_only_the_device_lacks_is_skipped_for_that():
    args = [tensor([4, 4], layout, dtype="int64") for layout in ("S(0)", "R")]
    kernels = {"aten.mm.default": raising(NotImplementedError("not implemented for 'Long'"))}
    seen, _ = on_accelerator(claim("aten.mm.default", [2], args, "S(0)"), kernels=kernels)
    assert (seen.observed, "not implemented for 'Long'" in seen.message) == ("skipped", True)


@verispmd.torch_op
def written_rows(x: torch.Tensor, rows: torch.Tensor, new: torch.Tensor):
    return x.index_copy(0, rows, new)


@pytest.mark.parametrize(
    ("line", "op", "places"),
    [
        (
            "aten.scatter.src([a,b] S(0), 1, int64[a,c] S(0), [a,c] S(0)) -> S(0)",
            torch.ops.aten.scatter.src,
            lambda args: args[2].tolist(),
        ),
        (
            "aten.index_put([6,4] S(1), [int64[2,3] R], [2,3,4] S(2)) -> S(1) on 2",
            torch.ops.aten.index_put.default,
            lambda args: [(args[1][0] % 6).flatten().tolist()],
        ),
        (
            "written_rows([6,4] S(1), int64[5] R, [5,4] S(1)) -> S(1) on 2",
            torch.ops.aten.index_copy.default,
            lambda args: [args[2].tolist()],
        ),
    ],
    ids=["scatter", "index_put", "traced"],
)
def test_no_two_writes_race_on_the_device(line, op, places):
    calls = []
    seen, _ = on_accelerator(claim_from_line(line), kernels=spying(op, calls))
    assert seen.observed == "match", seen.message
    assert calls and all(len(set(row)) == len(row) for args in calls for row in places(args))


@torch.library.custom_op("devices::twice", mutates_args=(), device_types="cuda")
def twice(x: torch.Tensor) -> torch.Tensor:
    return x + x


@verispmd.torch_op("devices.twice")
def twice_reference(x: torch.Tensor):
    return 2 * x


@pytest.mark.parametrize(("factor", "observed"), [(2, "match"), (3, "mismatch")])
def test_a_cuda_only_kernel_is_held_to_its_reference(factor, observed):
    kernels = {"devices.twice.default": lambda x: x * factor}
    seen, accelerator = on_accelerator(
        claim_from_line("devices.twice([4] S(0)) -> S(0) on 2"), kernels=kernels
    )
    assert (seen.observed, accelerator.calls["devices.twice.default"] > 0) == (observed, True)


def test_without_its_device_only_the_reference_is_said_to_run():
    seen = observe(claim_from_line("devices.twice([4] S(0)) -> S(0) on 2"), Settings("cpu", "float32"))
    assert (seen.observed, "only the op's reference was run" in seen.notes[0]) == ("match", True)


@pytest.mark.parametrize(("buffer", "observed"), [("S(1)", "match"), ("R", "mismatch")])
def test_an_output_that_differs_by_device_is_compared_on_the_host(buffer, observed):
    kernels = {"aten.log_sigmoid_forward.default": lambda x: (x.sigmoid().log(), x.new_empty(0))}
    one = claim("aten.log_sigmoid_forward.default", [2], [tensor([2, 4], "S(1)")], "S(1)", buffer)
    assert on_accelerator(one, "float64", kernels)[0].observed == observed


@pytest.mark.parametrize("enabled", [False, True])
def test_the_older_tf32_flags_can_be_read_at_any_time(enabled, monkeypatch):
    monkeypatch.setattr(torch.backends.m, "__allow_nonbracketed_mutation_flag", False)

    def flags():
        return torch.backends.cuda.matmul.allow_tf32, torch.backends.cudnn.allow_tf32

    before = flags()
    with _tf32(enabled):
        assert flags() == (enabled, enabled)
    assert flags() == before


def test_what_is_drawn_for_a_gpu_fits_a_host_thread():
    assert Settings("cuda").element_budget * 8 <= 128 << 20


def needs_gpus(count):
    return pytest.mark.skipif(f"torch.cuda.device_count() < {count}", reason=f"needs {count} CUDA device(s)")


def assert_agrees_on_cuda(verispmd_cli, *words):
    """The verdicts are exported ones, since a machine with a GPU may lack the solver."""
    run = verispmd_cli("gpu-check", VERDICTS, "--device", "cuda", "--json", *words)
    assert run.status == 0, run.err
    assert Counter(result["observed"] for result in run.results)["skipped"] <= len(run.results) // 20


@pytest.mark.gpu
@needs_gpus(1)
@pytest.mark.parametrize("dtype", DTYPES)
def test_every_verdict_agrees_on_cuda(verispmd_cli, dtype):
    assert_agrees_on_cuda(verispmd_cli, "--dtype", dtype)


@pytest.mark.gpu
@needs_gpus(2)
def test_every_verdict_agrees_on_nccl(verispmd_cli):
    assert_agrees_on_cuda(verispmd_cli, "--nproc", 2)
