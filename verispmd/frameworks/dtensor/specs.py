"""What a `register_sharding` function gets in place of a tensor: DTensor's own spec, with sizes that may be
symbols. Whatever a stand-in cannot tell leaves the rule undecided, and is no fault of the rule.
"""

from __future__ import annotations

import math
from typing import Any, NoReturn

import torch
from torch.distributed.device_mesh import DeviceMesh
from torch.distributed.tensor._dtensor_spec import DTensorSpec, TensorMeta

from verispmd.core.errors import Unsupported
from verispmd.frameworks.dtensor.placements import to_torch
from verispmd.rules.rule import TensorSpec
from verispmd.semantics.tensor import Size
from verispmd.symbolic.tricks import Disguised


class _Shape(tuple[Size, ...], Disguised):
    """`torch.Size` holds only real integers."""

    @property  # type: ignore[misc]
    def __class__(self) -> Any:
        return torch.Size

    def numel(self) -> Size:
        return math.prod(self)

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return _Shape(found) if isinstance(index, slice) else found


class _Mesh(Disguised):
    def __init__(self, sizes: tuple[Size, ...]) -> None:
        self.shape, self.ndim = sizes, len(sizes)

    @property  # type: ignore[misc]
    def __class__(self) -> Any:
        return DeviceMesh

    def size(self, mesh_dim: int | None = None) -> Size:
        return math.prod(self.shape) if mesh_dim is None else self.shape[mesh_dim]

    def __eq__(self, other: object) -> bool:
        return type(other) is _Mesh  # all tensors of a call lie on one mesh

    def __hash__(self) -> int:
        return self.ndim

    def __getitem__(self, name: object) -> NoReturn:
        raise Unsupported("it looks up a mesh axis by name, and the proof is for meshes of any names")

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("__") or not (hasattr(DeviceMesh, name) or name in DeviceMesh.__annotations__):
            raise AttributeError(f"'DeviceMesh' object has no attribute {name!r}")
        raise Unsupported(f"it reads the mesh's {name}, and only its sizes can be followed")


class _Meta(Disguised):
    def __init__(self, spec: TensorSpec) -> None:
        self._spec, self.shape = spec, _Shape(spec.shape)

    @property  # type: ignore[misc]
    def __class__(self) -> Any:
        return TensorMeta

    def __eq__(self, other: Any) -> bool:
        """Tensors of one shape are taken to have the same strides, as contiguous ones do."""
        return isinstance(other, TensorMeta) and self.shape == other.shape and self.dtype == other.dtype

    def __hash__(self) -> int:
        return len(self.shape)

    def __getitem__(self, index: int) -> Any:
        return getattr(self, TensorMeta._fields[index])

    @property
    def dtype(self) -> Any:
        return getattr(torch, self._spec.dtype)

    @property
    def stride(self) -> NoReturn:
        raise Unsupported("it reads a tensor's strides, which a claim does not have")


class Spec(DTensorSpec):  # type: ignore[misc]
    """The placements and the dtype are settled only if the rule reads them."""

    def __init__(self, spec: TensorSpec) -> None:
        self.__dict__.update(_spec=spec, mesh=_Mesh(spec.mesh), tensor_meta=_Meta(spec), _hash=None)

    @property
    def placements(self) -> tuple[Any, ...]:
        return tuple(map(to_torch, self._spec.placements))

    @property
    def shard_order(self) -> Any:
        return DTensorSpec.compute_default_shard_order(self.placements)
