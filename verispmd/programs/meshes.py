"""The `DeviceMesh` that a program is given."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch.distributed.device_mesh import DeviceMesh, init_device_mesh
from torch.utils._python_dispatch import _disable_current_modes

from verispmd.programs.world import Team, as_group, group_among, group_of, this_device
from verispmd.semantics.tracing.refusals import refuse


def device_mesh(names: tuple[str, ...] | None) -> Any:
    sizes = this_device().mesh
    if all(isinstance(size, int) for size in sizes):
        return init_device_mesh("cpu", sizes, mesh_dim_names=names)
    return _SymbolicMesh(tuple(range(len(sizes))), names)


class _SymbolicMesh(DeviceMesh):  # type: ignore[misc]
    """PyTorch's own needs numbers for the sizes, and so does DTensor."""

    def __init__(self, axes: tuple[int, ...], names: tuple[str, ...] | None) -> None:
        self._axes, self._mesh_dim_names, self._device_type = axes, names, "cpu"
        self._dim_group_names = [group_of(Team((axis,))).group_name for axis in axes]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        refuse("it needs the mesh's sizes as numbers")

    def __repr__(self) -> str:
        return f"DeviceMesh({self._mesh_dim_names})"

    def _dim(self, dim: int | str | None) -> int:
        if dim is None and self.ndim > 1:
            raise RuntimeError("a mesh of several dims needs to be told which is meant")
        return (self._mesh_dim_names or ()).index(dim) if isinstance(dim, str) else dim or 0

    @property
    def ndim(self) -> int:
        return len(self._axes)

    @property
    def shape(self) -> tuple[Any, ...]:
        return tuple(this_device().mesh[axis] for axis in self._axes)

    def size(self, mesh_dim: int | None = None) -> Any:
        return math.prod(self.shape) if mesh_dim is None else self.shape[mesh_dim]

    def get_group(self, mesh_dim: int | str | None = None) -> Any:
        return as_group(self._dim_group_names[self._dim(mesh_dim)])

    def get_coordinate(self) -> tuple[Any, ...]:
        return tuple(this_device().position[axis] for axis in self._axes)

    def __getitem__(self, names: str | tuple[str, ...]) -> _SymbolicMesh:
        names = (names,) if isinstance(names, str) else names
        return _SymbolicMesh(tuple(self._axes[self._dim(name)] for name in names), names)


def _group_names(layout: Any, rank_map: Any, *_: Any) -> list[str]:
    partitions = (_partition(layout, rank_map, dim) for dim in range(len(layout)))
    return [group.group_name for group in map(group_among, partitions) if group is not None]


def _partition(layout: Any, rank_map: Any, dim: int) -> Sequence[Sequence[int]]:
    ranks = layout.remap_to_tensor(rank_map).movedim(dim + 1, -1)
    return list(ranks.reshape(-1, ranks.shape[-1]).tolist())


def _coordinate(mesh: Any) -> tuple[Any, ...] | None:
    names = _group_names(mesh._layout, mesh._rank_map)
    return tuple(as_group(name).rank() for name in names) or None


def _untraced(function: Callable[..., Any]) -> Callable[..., Any]:
    """The tensors that list a mesh's ranks are real."""

    def run(*args: Any, **kwargs: Any) -> Any:
        with _disable_current_modes(), torch._C.DisableTorchFunction():
            return function(*args, **kwargs)

    return run


def _made(mesh: Any, device_type: str, *args: Any, **kwargs: Any) -> None:
    mesh._is_being_made = True
    _untraced(_initialise)(mesh, "cpu", *args, **kwargs)
    mesh._is_being_made = False


def _ranks(mesh: Any) -> Any:
    """Its constructor only counts them. Anyone else needs those of this very device's mesh."""
    every = mesh._layout.remap_to_tensor(mesh._rank_map)
    if getattr(mesh, "_is_being_made", False) or len(every) == 1:
        return every[0]
    return DeviceMesh._get_mesh_tensor_from_full_mesh(every, int(group_of(None).rank()))


def init_mesh(device_type: str, mesh_shape: Sequence[Any], *, mesh_dim_names: Any = None, **_: Any) -> Any:
    sizes = tuple(map(int, mesh_shape))
    ranks = _untraced(lambda: torch.arange(math.prod(sizes)).view(sizes))()
    return DeviceMesh(device_type, ranks, mesh_dim_names=mesh_dim_names)


_initialise = DeviceMesh.__init__
METHODS: dict[str, Any] = {
    "__init__": _made,
    "mesh": property(_untraced(_ranks)),
    "_setup_world_group_and_device": lambda mesh: None,
    "_init_process_groups": staticmethod(_group_names),
    "_compute_coordinate_on_dim": _coordinate,
}
