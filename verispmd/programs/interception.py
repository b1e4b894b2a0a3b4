"""Points `torch.distributed` at our devices, so that code runs as it is written without any process group."""

from __future__ import annotations

import contextlib
import inspect
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NoReturn
from unittest import mock

import torch
import torch.distributed as dist
import torch.distributed._functional_collectives as funcol
import torch.distributed.distributed_c10d as c10d
from torch.distributed import device_mesh

from verispmd.core.errors import Unsupported
from verispmd.programs import collectives, functional, meshes
from verispmd.programs.places import here, is_callers
from verispmd.programs.world import Team, as_group, group_among, group_of, is_distributed, this_device
from verispmd.semantics.tracing.refusals import refuse
from verispmd.semantics.user_code import is_users_file

_NOT_MEMBER = dist.GroupMember.NON_GROUP_MEMBER


def _trampoline(*args: Any, **kwargs: Any) -> Any:
    replacement: Any = "the replacement"
    return replacement(*args, **kwargs)


@contextlib.contextmanager
def replaced(module: Any, replacements: Mapping[str, Callable[..., Any]]) -> Iterator[None]:
    """Changes the functions themselves, since code keeps them under other names from when it was imported."""
    code = _trampoline.__code__
    with contextlib.ExitStack() as stack:
        for name, replacement in replacements.items():
            if hasattr(module, name) and inspect.isfunction(
                function := inspect.unwrap(getattr(module, name))
            ):
                stack.callback(setattr, function, "__code__", function.__code__)
                constants = tuple(replacement if x == "the replacement" else x for x in code.co_consts)
                function.__code__ = code.replace(co_consts=constants, co_name=name)
        yield


def _new_group(
    ranks: Any = None, *_: Any, use_local_synchronization: bool = False, sort_ranks: bool = True, **__: Any
) -> Any:
    """All ranks must make the same groups in the same order, even those of which they are no members."""
    device, members = this_device(), None if ranks is None else tuple(sorted(map(int, ranks)))
    if not sort_ranks and ranks is not None:
        members = tuple(map(int, ranks))
    if not use_local_synchronization:
        collectives.meet(f"new_group({'' if members is None else list(members)})", None).wait()
        device.groups_made += 1
    if members is not None and int(group_of(None).rank()) not in members:
        return _NOT_MEMBER
    team = None if members is None else Team(ranks=members)
    return group_of(team, -1 if use_local_synchronization else device.groups_made)


def _new_subgroups(group_size: int, *_: Any, **__: Any) -> tuple[Any, list[Any]]:
    starts = range(0, int(group_of(None).size()), group_size)
    partition = [tuple(range(start, start + group_size)) for start in starts]
    return group_among(partition), [group_of(Team(ranks=ranks)) for ranks in partition]


def _for_members(function: Callable[..., Any]) -> Callable[..., Any]:
    """A rank outside the group does nothing."""
    signature = inspect.signature(function)

    def run(*args: Any, **kwargs: Any) -> Any:
        group = signature.bind(*args, **kwargs).arguments.get("group")
        return None if group is _NOT_MEMBER else function(*args, **kwargs)

    return run


def _refusing(what: str) -> Callable[..., NoReturn]:
    def refused(*_: Any, **__: Any) -> NoReturn:
        raise Unsupported(f"{what} has no semantics")

    return refused


_UNMODELLED = (
    "all_gather_object", "gather_object", "broadcast_object_list", "scatter_object_list", "send_object_list",
    "recv_object_list", "all_gather_coalesced", "init_process_group", "split_group", "monitored_barrier",
    "_coalescing_manager",
)  # fmt: skip
_QUERIES: dict[str, Callable[..., Any]] = {
    "is_initialized": is_distributed,
    "get_rank": lambda group=None: -1 if group is _NOT_MEMBER else as_group(group).rank(),
    "get_world_size": lambda group=None: -1 if group is _NOT_MEMBER else as_group(group).size(),
    "get_global_rank": lambda group, group_rank: as_group(group).global_rank(group_rank),
    "get_group_rank": lambda group, global_rank: as_group(group).place_of(global_rank),
    "get_process_group_ranks": lambda group: [
        *map(as_group(group).global_rank, range(as_group(group).size()))
    ],
    "get_backend": lambda group=None: "gloo",
    "_get_default_group": lambda: group_of(None),
    "_get_group_size_by_name": lambda group_name: int(as_group(group_name).size()),
    "new_group": _new_group,
    "new_subgroups": _new_subgroups,
    **{name: _refusing(f"torch.distributed.{name}") for name in _UNMODELLED},
}


_read_variable = type(os.environ).__getitem__


def _variable(environment: Any, name: str) -> Any:
    """A launcher gives each rank its own. A local rank may well have a default, to name a GPU by."""
    is_launchers = name in ("RANK", "WORLD_SIZE") or (name == "LOCAL_RANK" and not _has_default())
    if is_launchers and is_distributed() and (place := here()) and is_users_file(place.file):
        raise Unsupported(f"it reads the launcher's {name} at {place}, and not torch.distributed's own")
    if name == "LOCAL_RANK" and is_distributed() and isinstance(rank := group_of(None).rank(), int):
        return str(rank)  # as on one node, so that a run that fails is one that can happen
    return _read_variable(environment, name)


def _has_default() -> bool:
    return sys._getframe(2).f_code.co_name in ("get", "__contains__")


@contextlib.contextmanager
def intercepted() -> Iterator[None]:
    of_members = {name: _for_members(function) for name, function in collectives.REPLACEMENTS.items()}
    with (
        replaced(c10d, of_members | _QUERIES),
        replaced(funcol, functional.REPLACEMENTS),
        replaced(device_mesh, {"init_device_mesh": meshes.init_mesh}),
        mock.patch.object(c10d._world, "_default_pg", group_of(None)),
        mock.patch.object(device_mesh, "_resolve_process_group", as_group),
        mock.patch.multiple(device_mesh.DeviceMesh, **meshes.METHODS),
        mock.patch.object(type(os.environ), "__getitem__", _variable),
        mock.patch.object(torch.cuda, "device_count", _device_count),
        replaced(torch.cuda.nvtx, dict.fromkeys(("range_push", "range_pop", "mark"), _nothing)),
        without_cuda(_OWN_GPU),
    ):
        yield


_count_gpus = torch.cuda.device_count


def _device_count() -> Any:
    if is_distributed() and is_callers(sys._getframe(1).f_code.co_filename):
        raise Unsupported(f"it asks at {here()} how many GPUs a node has, which the mesh does not say")
    return _count_gpus()


class _Gpu(torch.SymInt):  # type: ignore[misc]
    """A GPU's number, which only the launcher knows. Unlike an `int`, it notices every use of its value."""

    def __init__(self) -> None:
        pass

    @property
    def node(self) -> NoReturn:
        refuse("it computes with the number of its GPU, which need not be the rank")

    def __repr__(self) -> str:
        return "0"  # as in f"cuda:{device}"


_OWN_GPU = _Gpu()


def _nothing(*_: Any, **__: Any) -> None:
    pass


def _synchronize(*_: Any, **__: Any) -> None:
    if is_distributed():
        device = this_device()
        device.maybe_done += device.in_flight
        device.unused.clear()


def without_cuda(gpu: Any = 0) -> contextlib.AbstractContextManager[None]:
    """With `OnTheCpu`, it lets code that names CUDA run on a machine without it."""
    return replaced(
        torch.cuda,
        {
            "current_device": lambda: gpu,
            "synchronize": _synchronize,
            "set_device": _nothing,
            "_lazy_init": _nothing,
            "empty_cache": _nothing,
        },
    )


def _names_a_gpu(value: Any) -> bool:
    is_number = type(value) in (int, _Gpu)
    return str(value).startswith("cuda") if isinstance(value, str | torch.device) else is_number


def may_move(func: Any, args: Any, kwargs: dict[str, Any]) -> bool:
    """Whether a call names a device, and so copies a tensor or not by where that lies."""
    if func is not torch.Tensor.to:
        return func is torch.Tensor.cuda or func is torch.Tensor.cpu
    return any(isinstance(x, str) or _names_a_gpu(x) for x in (*args[1:2], kwargs.get("device")))


def on_the_cpu(func: Any, args: Any, kwargs: dict[str, Any]) -> tuple[Any, Any, dict[str, Any]]:
    """A torch call with the CPU wherever it names a GPU."""
    if func is torch.device and any(x is _OWN_GPU for x in (*args, *kwargs.values())):
        return func, ("cuda",), {}
    if func is torch._C._nn._parse_to and args and _names_a_gpu(args[0]):  # for a module's `to`
        args = ("cpu", *args[1:])
    if func is torch.Tensor.get_device and is_distributed():
        return (lambda: _OWN_GPU), (), {}
    if func is torch.Tensor.cuda:
        return (lambda x: x), args[:1], {}
    if func is torch.Tensor.to and len(args) > 1 and _names_a_gpu(args[1]):
        args = (args[0], "cpu", *args[2:])
    return func, args, kwargs | {"device": "cpu"} if _names_a_gpu(kwargs.get("device")) else kwargs


class OnTheCpu(torch.overrides.TorchFunctionMode):  # type: ignore[misc]
    def __torch_function__(self, func: Any, _types: Any, args: Any = (), kwargs: Any = None) -> Any:
        func, args, kwargs = on_the_cpu(func, args, kwargs or {})
        return func(*args, **kwargs)
