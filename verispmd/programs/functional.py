"""The functional collectives, on which DTensor runs. Their gradients stay PyTorch's own."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import torch
import torch.distributed._functional_collectives as funcol

from verispmd.core.claim import leaves
from verispmd.core.errors import Unsupported
from verispmd.programs import collectives
from verispmd.programs.hazards import RAW, release, use
from verispmd.programs.places import here
from verispmd.programs.world import Buffers, Collective, as_group, this_device

ops = torch.ops._c10d_functional
_ANY_SIZE = -1  # the ops take the group's size as a number, which a symbolic mesh does not have
_READ_LATE = ("all_gather_into_tensor", "reduce_scatter_tensor", "all_to_all_single")  # the others copy first


def _all_reduce(x: Any, op: str, group: Any) -> Any:
    return collectives.start("all_reduce", "reduce", group, x, collectives.reduction(op))[1]()


def _check_size(size: Any, group: Any) -> None:
    torch._check(size == _ANY_SIZE or size == as_group(group).size(), lambda: "the group has another size")


def _all_gather(x: Any, size: int, group: Any) -> Any:
    _check_size(size, group)
    rows = collectives.start("all_gather", "gather", group, x)[1]()
    return rows.reshape(rows.shape[0] * x.shape[0], *x.shape[1:]) if x.dim() else rows


def _reduce_scatter(x: Any, op: str, size: int, group: Any) -> Any:
    _check_size(size, group)
    output = x.new_empty(x.shape[0] // as_group(group).size(), *x.shape[1:])
    collectives.reduce_scatter_single(output, x.contiguous(), op, group)
    return output


def _all_to_all(x: Any, output_sizes: Sequence[Any], input_sizes: Sequence[Any], group: Any) -> Any:
    output = x.new_empty(sum(output_sizes) if output_sizes else x.shape[0], *x.shape[1:])
    collectives.all_to_all_single(output, x.contiguous(), output_sizes, input_sizes, group)
    return output


def _each(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda tensors, *args: [function(x, *args) for x in tensors]


_ANSWERS: dict[str, Callable[..., Any]] = {
    "wait_tensor": lambda x: _wait(x).clone(),
    "all_reduce": _all_reduce,
    "all_reduce_": lambda x, *args: x.copy_(_all_reduce(x, *args)),
    "all_gather_into_tensor": _all_gather,
    "reduce_scatter_tensor": _reduce_scatter,
    "all_to_all_single": _all_to_all,
    "broadcast": lambda x, root, group: collectives.start("broadcast", "root", group, x, root)[1](),
    "all_reduce_coalesced": _each(_all_reduce),
    "all_gather_into_tensor_coalesced": _each(_all_gather),
    "reduce_scatter_tensor_coalesced": _each(_reduce_scatter),
}


def is_collective(func: Any) -> bool:
    return func.namespace in ("_c10d_functional", "c10d", "_c10d_functional_autograd", "_dtensor")


def answer(func: Any, args: Sequence[Any]) -> Any:
    if func.namespace != "_c10d_functional" or func.overloadpacket.__name__ not in _ANSWERS:
        raise Unsupported(f"the collective {func} has no semantics")
    result = _ANSWERS[func.overloadpacket.__name__](*args)
    if func.overloadpacket.__name__ in _READ_LATE:
        this_device().unused.append((args[0], result))
    if func.overloadpacket.__name__ != "wait_tensor":
        group = as_group(args[-1])
        call = Collective(RAW, "gather", group.team, place=here(), group=group.number)
        this_device().in_flight += [Buffers(call, [], [y]) for y in leaves([result])]
    return result


def _name(group: Any, tag: str) -> str:
    resolved = (
        funcol._resolve_group(group, tag)
        if hasattr(funcol, "_resolve_group")
        else funcol._resolve_group_name(group, tag)
    )
    return as_group(resolved).group_name


def _wait(tensor: Any) -> Any:
    release(this_device(), tensor)
    use(this_device(), [tensor])
    return tensor


def waited(tensor: Any) -> Any:
    """In place of the wrapper that waits on first use."""
    release(this_device(), tensor)
    tensor.wait = lambda: _wait(tensor)
    return tensor


def all_gather_single(self: Any, gather_dim: int, group: Any, tag: str = "") -> Any:
    name = _name(group, tag)
    result, count = ops.all_gather_into_tensor(self, _ANY_SIZE, name), as_group(name).size()
    if self.dim() and (dim := gather_dim % self.dim()):
        shape = [count * size if k == dim else size for k, size in enumerate(self.shape)]
        # The real one has waited by now too, and is a plain tensor.
        return _wait(result).view(count, *self.shape).movedim(0, dim).reshape(shape).clone()
    return waited(result)


def reduce_scatter_single(self: Any, reduceOp: str, scatter_dim: int, group: Any, tag: str = "") -> Any:
    name = _name(group, tag)
    count, dim = as_group(name).size(), scatter_dim % self.dim()
    torch._check(self.shape[dim] % count == 0, lambda: "the scattered dim is no multiple of the group's size")
    if dim:
        rows = self.reshape(
            *self.shape[:dim], count, self.shape[dim] // count, *self.shape[dim + 1 :]
        ).movedim(dim, 0)
        self = rows.reshape(count * rows.shape[1], *rows.shape[2:])
    return waited(ops.reduce_scatter_tensor(self, reduceOp.lower(), _ANY_SIZE, name))


def all_to_all_single(
    self: Any, output_split_sizes: Any, input_split_sizes: Any, group: Any, tag: str = ""
) -> Any:
    return waited(
        ops.all_to_all_single(self, output_split_sizes or [], input_split_sizes or [], _name(group, tag))
    )


REPLACEMENTS: dict[str, Callable[..., Any]] = {
    "_maybe_wrap_tensor": waited,
    "wait_tensor": _wait,
    "all_gather_single": all_gather_single,
    "all_gather_tensor": all_gather_single,
    "reduce_scatter_single": reduce_scatter_single,
    "reduce_scatter_tensor": reduce_scatter_single,
    "all_to_all_single": all_to_all_single,
}
