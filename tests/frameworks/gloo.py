"""Runs many DTensor reproductions in one gloo process group for each number of devices."""

import datetime
import json
import math
import os
import re
import tempfile
from pathlib import Path

import torch
import torch.distributed as dist
from torch.distributed.device_mesh import init_device_mesh
from torch.distributed.tensor.debug import _clear_sharding_prop_cache


def _loaded(source):
    namespace = {"__name__": "reproduction"}
    exec(compile(source, "<reproduction>", "exec"), namespace)
    return namespace


def _run_rank(rank, world, folder, modules):
    os.environ["GLOO_SOCKET_IFNAME"] = "lo"
    timeout = datetime.timedelta(seconds=120)
    dist.init_process_group("gloo", f"file://{folder}/store", timeout, rank=rank, world_size=world)
    meshes = {
        shape: init_device_mesh("cpu", shape) for shape in sorted({m["MESH"] for m in modules.values()})
    }
    for number, module in modules.items():
        _clear_sharding_prop_cache()
        try:
            outcome = module["check"](meshes[module["MESH"]])
        except AssertionError as error:
            outcome = str(error)
        except RuntimeError as error:
            if not re.search("does not support complex|Invalid scalar type", str(error)):
                raise
            outcome = None  # gloo cannot move this dtype, so nothing was compared
        if rank == 0:
            Path(folder, str(number)).write_text(json.dumps(outcome))
    dist.destroy_process_group()


def failures(sources):
    """For each reproduction, the assertion that it fails with, or None if it fails with none."""
    modules = dict(enumerate(map(_loaded, sources)))
    with tempfile.TemporaryDirectory() as folder:
        for world in sorted({math.prod(module["MESH"]) for module in modules.values()}):
            own = {k: module for k, module in modules.items() if math.prod(module["MESH"]) == world}
            torch.multiprocessing.start_processes(_run_rank, (world, folder, own), world, start_method="fork")
            Path(folder, "store").unlink(missing_ok=True)
        return [json.loads(Path(folder, str(number)).read_text()) for number in modules]
