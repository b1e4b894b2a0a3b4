"""The CUDA path: on a stand-in device wherever the tests run, and on a GPU where there is one."""

from collections import Counter

import pytest
import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves, tree_map_only

from tests.gpu_check.helpers import CLAIMS, claim, labelled, tensor
from verispmd.cli import main
from verispmd.formats.claim_json import claim_from_json
from verispmd.gpu_check.observe import observe
from verispmd.gpu_check.settings import DTYPES, Settings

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

    def __init__(self):
        super().__init__()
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
        result = function(*args, **kwargs)
        return result if waits else tree_map_only(torch.Tensor, Remote, result)


def on_accelerator(one, dtype="bfloat16"):
    with Accelerator() as accelerator:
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


def needs_gpus(count):
    return pytest.mark.skipif(f"torch.cuda.device_count() < {count}", reason=f"needs {count} CUDA device(s)")


@pytest.mark.gpu
@needs_gpus(1)
@pytest.mark.parametrize("dtype", DTYPES)
def test_every_verdict_agrees_on_cuda(dtype):
    files = [str(CLAIMS / name) for name in ("aten.jsonl", "reports.jsonl")]
    assert main(["gpu-check", *files, "--device", "cuda", "--dtype", dtype, "--quiet"]) in (0, 3)


@pytest.mark.gpu
@needs_gpus(2)
def test_every_verdict_agrees_on_nccl():
    assert main(["gpu-check", str(CLAIMS / "reports.jsonl"), "--device", "cuda", "--nproc", "2"]) in (0, 3)
