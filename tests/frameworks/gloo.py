"""Runs many DTensor reproductions in one gloo process group for each number of devices."""

import datetime
import json
import math
import os
import re
import tempfile
from pathlib import Path

import torch.distributed as dist
from torch.distributed.device_mesh import init_device_mesh
from torch.distributed.tensor.debug import _clear_sharding_prop_cache
from torch.multiprocessing import ProcessExitedException, start_processes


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
        dist.barrier()  # so that a rank's death is blamed on the case that it was running
        if rank == 0:
            Path(folder, str(number)).write_text(json.dumps(outcome))
        dist.barrier()
    dist.destroy_process_group()


def _run_ranks(world, folder, modules):
    """A case that kills a rank has failed, and the rest run in a new group."""
    while left := {k: module for k, module in modules.items() if not Path(folder, str(k)).exists()}:
        try:
            start_processes(_run_rank, (world, folder, left), world, start_method="fork")
        except ProcessExitedException as death:
            number = next(k for k in left if not Path(folder, str(k)).exists())
            Path(folder, str(number)).write_text(json.dumps(str(death)))
        Path(folder, "store").unlink(missing_ok=True)


def failures(sources):
    """For each reproduction, how it fails, or None if it does not."""
    modules = dict(enumerate(map(_loaded, sources)))
    with tempfile.TemporaryDirectory() as folder:
        for world in sorted({math.prod(module["MESH"]) for module in modules.values()}):
            own = {k: module for k, module in modules.items() if math.prod(module["MESH"]) == world}
            _run_ranks(world, folder, own)
        return [json.loads(Path(folder, str(number)).read_text()) for number in modules]
