"""The functions of `torch.distributed`, in terms of the few collectives that a `Device` knows."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from typing import Any

import torch
import torch.distributed as dist

from verispmd.core import terms as t
from verispmd.core.errors import Unsupported
from verispmd.programs.hazards import REAL, Race, check_start, overlap, queued_before
from verispmd.programs.places import here
from verispmd.programs.world import Buffers, Collective, Group, Kind, as_group, this_device
from verispmd.semantics.tracing.regions import has_gaps
from verispmd.semantics.tracing.symints import from_torch_number
from verispmd.semantics.tracing.tensors import StandIn
from verispmd.symbolic.numbers import term_of

_SUM = dist.ReduceOp.SUM
_REDUCTIONS = {"sum": "sum", "avg": "avg", "max": "max", "min": "min", "product": "prod"}
_UNEVEN = -1  # the tag of the messages that an uneven all-to-all becomes
_unrecorded = torch._C._AutoDispatchBelowADInplaceOrView  # a collective writes behind autograd's back


def reduction(op: Any) -> str:
    name = op if isinstance(op, str) else getattr(op, "op", op).name
    if name.lower() not in _REDUCTIONS:
        raise Unsupported(f"the reduction {name} has no semantics")
    return _REDUCTIONS[name.lower()]


def start(
    label: str,
    kind: Kind,
    group: Any,
    tensor: Any,
    detail: Any = None,
    tag: int = 0,
    as_it_lies: bool = False,
) -> tuple[Collective, Callable[[], Any]]:
    """With `as_it_lies`, the real one sends the tensor's memory, whatever its strides."""
    call = Collective(label, kind, as_group(group).team, detail, tag, here(), as_group(group).number)
    if tensor.dtype == torch.int16:
        raise Unsupported(f"{call} is given int16, which backends reject")
    is_real, device = type(tensor) in REAL, this_device()
    device.maybe_done += [
        x for x in queued_before(call, device.in_flight) if any(overlap(tensor, y) for y in x.written)
    ]
    with _unrecorded():
        sent = tensor.clone()
        is_dense = not is_real or tensor.is_contiguous() or sent.stride() == tensor.stride()
        if as_it_lies and (not is_dense or _has_gaps(tensor)):
            raise Unsupported(f"{call} is given a tensor with gaps in its memory, which backends mishandle")
        return call, device.post(call, sent.contiguous() if is_real and not as_it_lies else sent)


def _has_gaps(*tensors: Any) -> bool:
    """Of traced ones, for a slice may leave no gap at the sizes that are run. Doubts are noted."""
    doubtful = [x.memory for x in tensors if isinstance(x, StandIn) and not x.memory.is_contiguous]
    if doubtful:
        this_device().note_strided("collective", here())
    return any(map(has_gaps, doubtful))


def _check_contiguous(*tensors: Any) -> None:
    is_contiguous = all(x.is_contiguous() for x in tensors if type(x) in REAL) and not _has_gaps(*tensors)
    torch._check(is_contiguous, lambda: "a tensor is not contiguous")


class Work:
    """The handle of a collective. Until `wait`, its inputs must not change and its outputs are not there."""

    def __init__(
        self,
        started: tuple[Collective, Callable[[], Any]],
        read: Sequence[Any],
        written: Sequence[Any],
        parts: Callable[[Any], Sequence[Any]] = lambda result: [result],
    ) -> None:
        """`parts` cuts the result into a tensor for each buffer that is `written`."""
        self._buffers, self._result, self._parts = Buffers(started[0], read, written), started[1], parts
        check_start(this_device(), self._buffers)
        this_device().in_flight.append(self._buffers)

    def wait(self, timeout: Any = None) -> bool:
        device, call = this_device(), self._buffers.call
        is_done = not any(buffers is self._buffers for buffers in device.in_flight)
        if is_done and (call.kind in ("send", "receive") or call.label == "reduce_scatter"):
            raise Unsupported(f"{call} is waited for again, at which gloo hangs or writes its result anew")
        for place in [k for k, buffers in enumerate(device.in_flight) if buffers is self._buffers]:
            device.maybe_done += queued_before(self._buffers.call, device.in_flight[:place])
            del device.in_flight[place]
            with _unrecorded():
                result, written = self._result(), self._buffers.written
                for buffer, part in zip(written, self._parts(result) if written else (), strict=True):
                    buffer.copy_(part.reshape(buffer.shape))
        return True

    def is_completed(self) -> bool:
        raise Unsupported("whether a collective is completed depends on timing")

    def ended(self, async_op: bool) -> Work | None:
        return self if async_op or not self.wait() else None


class Works(list[Work]):
    def wait(self, timeout: Any = None) -> bool:
        return all(work.wait() for work in self)

    def ended(self, async_op: bool) -> Works | None:
        return self if async_op or not self.wait() else None


def _place(group: Group, rank: Any, place: Any) -> Any:
    """A peer is given by its global rank, or by its place in the group."""
    place = place if place is not None else group.place_of(0 if rank is None else rank)
    if isinstance(place, int):
        torch._check(0 <= place < group.size(), lambda: f"the group has no rank {place}")
    return place


def _root(group: Group, rank: Any, place: Any) -> Any:
    """For a label, by which the ranks are matched. One term of the rank may stand for several roots."""
    root = _place(group, rank, place)
    if any(variable.data[0] == "%" for variable in t.variables(term_of(from_torch_number(root)))):
        root = int(root)
    torch._check(0 <= root < group.size(), lambda: f"the group has no rank {root}")
    return root


def _check_dtypes(tensor: Any, others: Sequence[Any] | None) -> None:
    torch._check(all(x.dtype == tensor.dtype for x in others or ()), lambda: "the tensors differ in dtype")


def _stacked(tensors: Sequence[Any], group: Any) -> Any:
    torch._check(len(tensors) == as_group(group).size(), lambda: "the list needs one tensor for each rank")
    with _unrecorded():
        return torch.stack(list(tensors))


def _rows(tensor: Any, group: Any) -> Any:
    """With one row for each member."""
    count = as_group(group).size()
    torch._check(tensor.shape[0] % count == 0, lambda: "the first dim is no multiple of the group's size")
    with _unrecorded():
        return tensor.reshape(count, tensor.shape[0] // count, *tensor.shape[1:])


def _own_row(group: Group) -> Callable[[Any], Sequence[Any]]:
    return lambda rows: [rows.select(0, group.rank())]


def _check_fit(part: Any, whole: Any, count: Any) -> None:
    torch._check(part.dtype == whole.dtype, lambda: "the input and the output differ in dtype")
    torch._check(part.numel() * count == whole.numel(), lambda: "the input does not fit the output")


def _check_memory(label: str, group: Any, *tensors: Any) -> None:
    """Of a buffer, or of a part and its whole. NCCL is stricter than gloo."""
    real = [x for x in tensors if type(x) in REAL]
    is_dense = all(x.is_contiguous() or x.is_contiguous(memory_format=torch.channels_last) for x in real)
    if not is_dense or _has_gaps(*tensors):
        raise Unsupported(f"{label} at {here()} gets a tensor that is not contiguous, which NCCL rejects")
    if len(real) < len(tensors):
        return
    part, whole = tensors[0], tensors[-1]
    own = whole.storage_offset() + as_group(group).rank() * part.numel()
    if part is not whole and overlap(part, whole) and part.storage_offset() != own:
        raise Unsupported(f"{label} at {here()} works in place, but not on the rank's own part")


def all_reduce(tensor: Any, op: Any = _SUM, group: Any = None, async_op: bool = False) -> Any:
    _check_memory("all_reduce", group, tensor)
    started = start("all_reduce", "reduce", group, tensor, reduction(op), as_it_lies=True)
    return Work(started, [], [tensor]).ended(async_op)


def all_reduce_coalesced(tensors: Any, op: Any = _SUM, group: Any = None, async_op: bool = False) -> Any:
    _check_dtypes(tensors[0], tensors)
    return Works(all_reduce(tensor, op, group, True) for tensor in tensors).ended(async_op)


def reduce(
    tensor: Any,
    dst: Any = None,
    op: Any = _SUM,
    group: Any = None,
    async_op: bool = False,
    group_dst: Any = None,
) -> Any:
    """What the other members' tensors hold afterwards is left open."""
    group = as_group(group)
    root = _root(group, dst, group_dst)
    _check_memory("reduce", group, tensor)

    def parts(result: Any) -> list[Any]:
        return [result if group.rank() == root else torch.full_like(result, torch.nan, dtype=torch.float32)]

    started = start(f"reduce to {root}", "reduce", group, tensor, reduction(op), as_it_lies=True)
    return Work(started, [], [tensor], parts).ended(async_op)


def all_gather_single(
    output_tensor: Any, input_tensor: Any, group: Any = None, async_op: bool = False
) -> Any:
    _check_fit(input_tensor, output_tensor, as_group(group).size())
    _check_memory("all_gather", group, input_tensor, output_tensor)
    return Work(start("all_gather", "gather", group, input_tensor), [input_tensor], [output_tensor]).ended(
        async_op
    )


def all_gather(tensor_list: Any, tensor: Any, group: Any = None, async_op: bool = False) -> Any:
    torch._check(
        len(tensor_list) == as_group(group).size(), lambda: "the list needs one tensor for each rank"
    )
    _check_dtypes(tensor, tensor_list)
    _check_memory("all_gather", group, tensor)
    if any(x.numel() != tensor.numel() for x in tensor_list):  # which NCCL allows
        with _unrecorded():
            tensor = tensor.clone() if any(overlap(x, tensor) for x in tensor_list) else tensor
        return all_to_all(tensor_list, [tensor] * len(tensor_list), group, async_op)
    return Work(start("all_gather", "gather", group, tensor), [tensor], tensor_list, torch.unbind).ended(
        async_op
    )


def gather(
    tensor: Any,
    gather_list: Any = None,
    dst: Any = None,
    group: Any = None,
    async_op: bool = False,
    group_dst: Any = None,
) -> Any:
    group = as_group(group)
    root = _root(group, dst, group_dst)
    torch._check(bool(group.rank() == root) == bool(gather_list), lambda: "only the root gives a gather_list")
    _check_dtypes(tensor, gather_list)
    started = start(f"gather to {root}", "gather", group, tensor)
    return Work(started, [tensor], gather_list or [], torch.unbind).ended(async_op)


def reduce_scatter_single(
    output: Any, input: Any, op: Any = _SUM, group: Any = None, async_op: bool = False
) -> Any:
    group = as_group(group)
    _check_fit(output, input, group.size())
    _check_memory("reduce_scatter", group, output, input)
    started = start("reduce_scatter", "reduce", group, _rows(input, group), reduction(op))
    return Work(started, [input], [output], _own_row(group)).ended(async_op)


def reduce_scatter(
    output: Any, input_list: Any, op: Any = _SUM, group: Any = None, async_op: bool = False
) -> Any:
    group = as_group(group)
    _check_dtypes(output, input_list)
    if any(x.shape != output.shape for x in input_list):
        raise Unsupported("a reduce_scatter of tensors that differ in shape has no semantics")
    started = start("reduce_scatter", "reduce", group, _stacked(input_list, group), reduction(op))
    return Work(started, input_list, [output], _own_row(group)).ended(async_op)


def all_to_all_single(
    output: Any,
    input: Any,
    output_split_sizes: Any = None,
    input_split_sizes: Any = None,
    group: Any = None,
    async_op: bool = False,
) -> Any:
    _check_contiguous(output, input)
    if output_split_sizes or input_split_sizes:
        count = int(as_group(group).size())
        outputs, inputs = (
            _pieces(x, sizes or [x.shape[0] // count] * count)
            for x, sizes in ((output, output_split_sizes), (input, input_split_sizes))
        )
        return all_to_all(outputs, inputs, group, async_op)
    _check_fit(input, output, 1)
    if overlap(input, output):
        raise Race(f"the all_to_all at {here()} writes to the buffer that it reads")
    return Work(start("all_to_all", "exchange", group, _rows(input, group)), [input], [output]).ended(
        async_op
    )


def _pieces(tensor: Any, sizes: Sequence[Any]) -> list[Any]:
    torch._check(sum(sizes) == tensor.shape[0], lambda: "the split sizes do not add up to the first dim")
    with _unrecorded():
        return [
            tensor.narrow(0, end - n, n) for n, end in zip(sizes, itertools.accumulate(sizes), strict=True)
        ]


def all_to_all(
    output_tensor_list: Any, input_tensor_list: Any, group: Any = None, async_op: bool = False
) -> Any:
    """As messages, since one rank cannot know that the others' tensors are of one size."""
    count = as_group(group).size()
    torch._check(
        len(output_tensor_list) == len(input_tensor_list) == count, lambda: "each rank needs a tensor"
    )
    sends = [isend(x, None, group, _UNEVEN, peer) for peer, x in enumerate(input_tensor_list)]
    receives = [irecv(x, None, group, _UNEVEN, peer) for peer, x in enumerate(output_tensor_list)]
    return Works([*sends, *receives]).ended(async_op)


def broadcast(
    tensor: Any, src: Any = None, group: Any = None, async_op: bool = False, group_src: Any = None
) -> Any:
    root = _place(as_group(group), src, group_src)
    return Work(start("broadcast", "root", group, tensor, root, as_it_lies=True), [], [tensor]).ended(
        async_op
    )


def scatter(
    tensor: Any,
    scatter_list: Any = None,
    src: Any = None,
    group: Any = None,
    async_op: bool = False,
    group_src: Any = None,
) -> Any:
    group = as_group(group)
    root = _place(group, src, group_src)
    torch._check(bool(group.rank() == root) == bool(scatter_list), lambda: "only the root gives a list")
    _check_dtypes(tensor, scatter_list)
    for buffer in (tensor, *(scatter_list or ())):
        _check_memory("scatter", group, buffer)
    rows = _stacked(scatter_list, group) if scatter_list else tensor.new_empty(group.size(), *tensor.shape)
    started = start("scatter", "root", group, rows, root)
    return Work(started, scatter_list or [], [tensor], _own_row(group)).ended(async_op)


def meet(label: str, group: Any) -> Work:
    return Work(start(label, "gather", group, torch.zeros((), dtype=torch.float32)), [], [])


def barrier(group: Any = None, async_op: bool = False, *_: Any, **__: Any) -> Any:
    return meet("barrier", group).ended(async_op)


def isend(tensor: Any, dst: Any = None, group: Any = None, tag: int = 0, group_dst: Any = None) -> Work:
    if tag != _UNEVEN:
        _check_contiguous(tensor)
    return Work(
        start("send", "send", group, tensor, _place(as_group(group), dst, group_dst), tag), [tensor], []
    )


def irecv(tensor: Any, src: Any = None, group: Any = None, tag: int = 0, group_src: Any = None) -> Work:
    if src is None and group_src is None:
        raise Unsupported("which rank a recv from any source hears depends on timing")
    if tag != _UNEVEN:
        _check_contiguous(tensor)
    return Work(
        start("recv", "receive", group, tensor, _place(as_group(group), src, group_src), tag), [], [tensor]
    )


def send(*args: Any, **kwargs: Any) -> None:
    isend(*args, **kwargs).wait()


def recv(tensor: Any, src: Any = None, group: Any = None, tag: int = 0, group_src: Any = None) -> Any:
    irecv(tensor, src, group, tag, group_src).wait()
    return as_group(group).global_rank(group_src) if src is None else src


def batch_isend_irecv(p2p_op_list: Sequence[Any]) -> list[Work]:
    return [x.op(x.tensor, None, x.group, x.tag, x.group_peer) for x in p2p_op_list]


REPLACEMENTS: dict[str, Callable[..., Any]] = {
    **{
        function.__name__: function
        for function in (
            all_reduce, all_reduce_coalesced, reduce, all_gather_single, all_gather, gather,
            reduce_scatter_single, reduce_scatter, all_to_all_single, all_to_all, broadcast, scatter, barrier,
            isend, irecv, send, recv, batch_isend_irecv,
        )
    },
    "all_gather_into_tensor": all_gather_single,
    "_all_gather_base": all_gather_single,
    "reduce_scatter_tensor": reduce_scatter_single,
    "_reduce_scatter_base": reduce_scatter_single,
}  # fmt: skip
