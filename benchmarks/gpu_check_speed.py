"""Claims per second of gpu-check, beside PyTorch's `validate_aten_combination` on the same claims and device.

The claims are those of tests/claims/aten.jsonl that the peer can take: given sizes, one mesh axis, even
shards. Both run in this process on one thread, after a warm-up on other claims. Seconds are CPU time on the
CPU, and wall time on a GPU. The peer is spared the making of its inputs and of the unsharded result.
"""

import argparse
import json
import os
import time
import warnings
from pathlib import Path

os.environ.setdefault("TORCH_CPP_LOG_LEVEL", "ERROR")

import torch
import torch.distributed as dist
from torch.distributed._local_tensor import LocalTensorMode
from torch.distributed.device_mesh import init_device_mesh
from torch.distributed.tensor import Partial, Replicate, Shard
from torch.distributed.tensor._ops.strategy_validation import validate_aten_combination

from verispmd.core.claim import Claim, TensorArg
from verispmd.core.dtypes import KINDS
from verispmd.formats.claim_json import claim_from_json
from verispmd.gpu_check import domains
from verispmd.gpu_check.observe import observe
from verispmd.gpu_check.settings import Settings
from verispmd.semantics.tracing.aten import find_overload

CLAIMS = Path(__file__).parents[1] / "tests" / "claims" / "aten.jsonl"
DEVICES = 2
WARM_UP = 10
TARGET = 5


def shared_claims() -> list[Claim]:
    claims = map(claim_from_json, map(json.loads, CLAIMS.read_text().splitlines()))
    return [claim for claim in claims if str(claim.id).startswith("even-") and claim.mesh == (DEVICES,)]


def placement(layout):
    (only,) = layout.placements
    return Partial(only.op) if only.op else Replicate() if only.dim is None else Shard(only.dim)


def peer_call(claim: Claim, device: str):
    def real(value):
        if isinstance(value, tuple):
            return [real(item) for item in value]
        if not isinstance(value, TensorArg):
            return getattr(torch, value) if value in KINDS else value
        if KINDS[value.dtype] == "float":
            return torch.rand(value.shape, device=device) + 0.5
        return torch.randint(*(value.range or (0, 2)), value.shape, device=device).to(
            getattr(torch, value.dtype)
        )

    op, args = find_overload(claim.op), tuple(map(real, claim.args))
    kwargs = {name: real(value) for name, value in claim.kwargs}
    truth = op(*args, **kwargs)
    layouts = tuple(placement(x.layout) for x in claim.inputs), tuple(map(placement, claim.outputs))
    return op, args, kwargs, truth if isinstance(truth, torch.Tensor) else list(truth), layouts


def timed(holds, items, device: str) -> tuple[float, list[bool]]:
    clock = time.process_time if device == "cpu" else time.perf_counter
    for item in items[:WARM_UP]:
        holds(item)
    start = clock()
    answers = [holds(item) for item in items[WARM_UP:]]
    return clock() - start, answers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", choices=("cpu", "cuda"), default="cpu")
    device = parser.parse_args().device
    torch.set_num_threads(1)
    torch.manual_seed(0)
    warnings.simplefilter("ignore")
    claims = shared_claims()
    runs = {}
    for dtype in ("float64", "float32"):
        settings = Settings(device, dtype)
        domains.profile_of_call.cache_clear()  # or the second run would profit from the first
        runs[f"gpu-check, {dtype}"] = timed(
            lambda claim, settings=settings: observe(claim, settings).observed == "match", claims, device
        )
    calls = [peer_call(claim, device) for claim in claims]
    dist.init_process_group("fake", rank=0, world_size=DEVICES)
    with LocalTensorMode(frozenset(range(DEVICES))):
        mesh = init_device_mesh(device, (DEVICES,))
        peer = timed(lambda call: bool(validate_aten_combination(*call, DEVICES, mesh)[0]), calls, device)

    labels = [claim.expect == "valid" for claim in claims[WARM_UP:]]
    print(f"{len(labels)} claims on {device}, torch {torch.__version__}; the target is {TARGET}x")
    for name, (seconds, answers) in {"validate_aten_combination": peer, **runs}.items():
        agreeing = sum(answer == label for answer, label in zip(answers, labels, strict=True))
        rate = f"{len(labels) / seconds:7.0f} claims/s  {peer[0] / seconds:5.1f}x"
        print(f"{name:<27}{rate}  {agreeing} as labelled")


if __name__ == "__main__":
    main()
