"""Finds the device, and names it and the software for reports."""

from __future__ import annotations

import os
import platform
import sys
from dataclasses import replace
from typing import Any

from verispmd.core.errors import InputError
from verispmd.core.version import VERSION
from verispmd.gpu_check.launch import Launch
from verispmd.gpu_check.settings import Settings
from verispmd.run import pool
from verispmd.run.pool import WorkerFailure, map_ordered


def _torch() -> Any:
    # Asking the driver whether there is a GPU would make CUDA unusable in forked workers.
    os.environ.setdefault("PYTORCH_NVML_BASED_CUDA_CHECK", "1")
    # Kernels warn of the very corner cases that are run here on purpose.
    os.environ.setdefault("TORCH_CPP_LOG_LEVEL", "ERROR")
    try:
        import torch
    except ImportError as error:
        raise InputError(f"gpu-check needs torch 2.11 or later ({error}); install verispmd[torch]") from None
    if torch.__version__ < (2, 11):
        raise InputError(f"gpu-check needs torch 2.11 or later, and this is {torch.__version__}")
    return torch


def with_device(settings: Settings, launch: Launch | None = None) -> Settings:
    """Settles on CUDA or the CPU. Raises `InputError` if what was asked for is not there."""
    torch, local_processes = _torch(), launch.on_this_machine if launch else 1
    if settings.device not in (None, "cpu", "cuda"):
        raise InputError(f"the device must be cuda or cpu, not {settings.device!r}")
    gpus = torch.cuda.device_count() if settings.device != "cpu" and torch.cuda.is_available() else 0
    if settings.device == "cuda" and not gpus:
        raise InputError(f"--device cuda was asked for, and torch {torch.__version__} finds no GPU")
    if settings.device is None and not gpus:
        print("verispmd: no GPU was found, so this runs on the CPU", file=sys.stderr)
    if 0 < gpus < local_processes:
        raise InputError(
            f"{local_processes} processes need a GPU each, and there are {gpus}; try --device cpu"
        )
    if settings.dtype == "tf32" and not gpus:
        print("verispmd: the CPU has no TF32, so this runs in float32", file=sys.stderr)
        settings = replace(settings, dtype="float32")
    return replace(settings, device="cuda" if gpus else "cpu")


def can_fork(settings: Settings) -> bool:
    """A process that has asked CUDA's driver anything leaves its children without CUDA."""
    if not pool.can_fork():
        return False
    if settings.device == "cpu":
        return True
    cuda = _torch().cuda
    return not cuda.is_initialized() and not isinstance(pool.in_child(cuda.init), WorkerFailure)


def environment(settings: Settings, processes: int | None) -> dict[str, Any]:
    """The fields that every report carries."""
    torch = _torch()
    versions = {"verispmd": VERSION, "torch": str(torch.__version__), "python": platform.python_version()}
    hardware: Any = platform.machine()
    if settings.device == "cuda":
        versions["cuda"] = str(torch.version.cuda)
        (hardware,) = map_ordered(torch.cuda.get_device_name, [0], jobs=1, trusted=not can_fork(settings))
        if isinstance(hardware, WorkerFailure):
            raise InputError(f"the GPU cannot be used: asking for its name {hardware.message}")
    fields = {"device": settings.device, "hardware": hardware, "dtype": settings.dtype, "seed": settings.seed}
    backend = {"processes": processes, "backend": backend_of(settings)} if processes else {}
    return fields | backend | {"versions": versions}


def backend_of(settings: Settings) -> str:
    return "nccl" if settings.device == "cuda" else "gloo"
