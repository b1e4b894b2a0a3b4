"""Traces each side of a statement to a list of steps, once for each way through its branches."""

from __future__ import annotations

import contextlib
import functools
import itertools
import sys
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, NamedTuple

import torch

from verispmd.core import terms as t
from verispmd.core.claim import Claim, TensorArg, leaves, map_leaves
from verispmd.core.errors import InputError, Unsupported
from verispmd.core.layout import Layout
from verispmd.core.terms import Term
from verispmd.kernel.lowering import lower
from verispmd.kernel.ranges import Ranges
from verispmd.kernel.steps import Steps
from verispmd.programs import functional
from verispmd.programs.dtensor import forget_decisions
from verispmd.programs.hazards import check_access, is_wrapper
from verispmd.programs.interception import may_move, on_the_cpu
from verispmd.programs.lockstep import described, unmodelled
from verispmd.programs.meshes import device_mesh
from verispmd.programs.places import Place, here, is_callers
from verispmd.programs.questions import asking, unwatched
from verispmd.programs.statement import Statement, Value
from verispmd.programs.world import Collective, Device
from verispmd.semantics.definedness import defined
from verispmd.semantics.evaluate import Evaluator
from verispmd.semantics.op import Arguments, Op, Traced, as_size, placeholder
from verispmd.semantics.surroundings import Question
from verispmd.semantics.tensor import SORTS, Tensor, axis_variables
from verispmd.semantics.tracing import tensors
from verispmd.semantics.tracing.overrides import UserCode, perhaps_copied
from verispmd.semantics.tracing.program import Instruction
from verispmd.semantics.tracing.refusals import insisting, refuse
from verispmd.semantics.tracing.regions import has_gaps
from verispmd.semantics.tracing.symints import expecting_no_broadcast, from_torch_number, to_torch_number
from verispmd.semantics.tracing.tracer import Tracer, is_about_sizes
from verispmd.solver.prover.geometry import Geometry, resolved
from verispmd.symbolic.numbers import Sym, term_of, wrap
from verispmd.symbolic.paths import Unfollowable

# Steps that no definition explains: an input, the start of a collective, and its result.
INPUT, POST, RESULT = (Op(name, tuple) for name in ("input", "post", "result"))
_ABOUT_STRIDES = (torch.Tensor.is_contiguous, torch.Tensor.stride, torch.Tensor.storage_offset)


class Step(NamedTuple):
    op: Op
    arguments: Arguments  # with a `Slot` for each tensor
    results: tuple[int, ...]  # the slots that it fills
    place: Place | None


class Trace(NamedTuple):
    steps: Sequence[Step]
    outputs: dict[str, tuple[int, Layout | None]]  # each one's slot
    shapes: dict[str, tuple[Term, ...]]
    requirements: Sequence[Term]  # those on sizes, and on inputs of integers
    conditions: tuple[Term, ...] = ()  # under which a device takes this way
    decomposed: Sequence[tuple[Any, Any]] = ()  # the calls that PyTorch's decompositions stood for
    questions: Sequence[Question] = ()
    extents: Mapping[str, tuple[tuple[Term, ...], Layout]] = {}  # as in `Value`
    strided: Sequence[str] = ()  # as in `Device`


class Failure(NamedTuple):
    """Why there is no trace. If the code itself `raised`, it may do so on real tensors too."""

    message: str
    raised: bool
    conditions: tuple[Term, ...] = ()


class _Extra(NamedTuple):
    first_slot: int
    results: int
    place: Place | None


class _Recorder(Tracer):
    """Knows only the shape of what is computed from a tensor, so that a long program stays cheap."""

    max_instructions = 1_000_000

    def __init__(self, device: Device) -> None:
        super().__init__()
        self._device = device
        self._known: dict[Hashable, Traced] = {}
        self._extras: dict[int, _Extra] = {}  # by the number of the instruction
        self._forward: dict[int, Place | None] = {}  # by the sequence number of an autograd node
        self._place: Place | None = None
        self._depth = 0
        self.decomposed: dict[Hashable, tuple[Any, Any]] = {}

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if any(map(is_wrapper, types)):
            return NotImplemented
        with unwatched() if func.namespace == "aten" else contextlib.nullcontext():
            return self._dispatch(func, types, args, kwargs)

    def _dispatch(self, func: Any, types: Any, args: Any, kwargs: Any) -> Any:
        if torch._C._get_dispatch_mode(torch._C._TorchDispatchModeKey.FAKE) is not None:
            return func(*args, **kwargs or {})  # DTensor works out shapes so
        if func.namespace == "profiler":
            return func(*args, **kwargs or {})
        if not self._depth and func.overloadpacket not in tensors.QUERIES:
            self._place = self._locate()
            check_access(self._device, func, args, kwargs or {})
        self._depth += 1
        try:
            if not functional.is_collective(func):
                return super().__torch_dispatch__(func, types, args, kwargs)
            with self:
                return functional.answer(func, args)
        finally:
            self._depth -= 1

    def _locate(self) -> Place | None:
        place, node = here(), torch._C._current_autograd_node()
        if node is not None:
            forward = self._forward.get(node._sequence_nr())
            if place is None:
                return forward and forward._replace(is_backward=True)
            return place._replace(module=forward.module if forward else "")
        if self._device.modules:
            place = (place or Place("", 0))._replace(module=self._device.modules[-1])
        self._forward.setdefault(torch._C._autograd._get_sequence_nr() - 1, place)
        return place

    def _trace(self, op: Op, arguments: Arguments) -> Traced:
        key: Hashable = (op, *arguments, *map(_described, leaves(list(arguments.values()))))
        if (traced := self._known.get(key)) is None:
            traced = op.trace(arguments)
            outputs = tuple(y if y is None or _is_constant(y.term) else _unknown(y) for y in traced.outputs)
            traced = self._known[key] = traced._replace(outputs=outputs)
        self._note(sum(y is not None for y in traced.outputs))
        return traced

    def _note(self, count: int) -> None:
        self._extras[len(self._instructions)] = _Extra(len(self._tensors), count, self._place)

    def _decompose(self, func: Any, args: Sequence[Any], kwargs: dict[str, Any]) -> Any:
        if not self._expanding:
            call = map_leaves((args, [*kwargs.items()]), _as_argument)
            self.decomposed.setdefault((func, repr(call)), (func, call))
        return super()._decompose(func, args, kwargs)

    def _item(self, tensor: Any) -> Any:
        held = self._value(tensor).tensor
        term = held.entry([t.ZERO] * held.ndim)
        if _is_constant(term) and not t.variables(term):
            return Evaluator({}).scalar(term)[0].item()
        if _is_constant(term) and not is_about_sizes(term):  # such as a test on positions 0, 1, 2, ...
            steps = Steps(Ranges({}, {}), lambda *_: False)
            value = steps.naming.normal(lower(term), steps.ranges)
            if value.op == "const" and steps.open_part(defined(term), steps.ranges, ()) is t.TRUE:
                return wrap(value)
        return super()._item(tensor)

    def add(self, op: Op, arguments: Arguments, result: Tensor | None) -> Any:
        self._note(result is not None)
        self._instructions.append(Instruction(op, arguments))
        if result is None:
            return None
        stand_in = self._stand_in(result)
        stand_in.memory.is_contiguous = True
        return stand_in

    def held(self, tensor: Any) -> tensors.Value:
        return self._value(tensor)

    def trace(self, values: Sequence[Value]) -> Trace:
        held = {
            value.name: (self._value(value.tensor), value.layout)
            for value in values
            if value.tensor is not None
        }
        extras = map(self._extras.__getitem__, range(len(self._instructions)))
        steps = [
            Step(op, arguments, tuple(range(first, first + count)), place)
            for (op, arguments), (first, count, place) in zip(self._instructions, extras, strict=True)
        ]
        known = [
            x
            for x in dict.fromkeys(self._requirements)
            if not any(part.data == _UNKNOWN for part in t.subterms(x))
        ]
        return Trace(
            steps,
            {name: (value.slot.number, layout) for name, (value, layout) in held.items()},
            {name: tuple(map(term_of, value.tensor.shape)) for name, (value, _) in held.items()},
            known,
            decomposed=list(self.decomposed.values()),
            extents={
                value.name: (tuple(term_of(from_torch_number(n)) for n in value.extent[0]), value.extent[1])
                for value in values
                if value.extent
            },
        )


_UNKNOWN = "computed"


@functools.lru_cache(maxsize=1024)
def _is_constant(term: Term) -> bool:
    parts = list(t.subterms(term))
    return len(parts) < 200 and not any(part.op == "read" and part.data[0] in "xc" for part in parts)


def _unknown(x: Tensor) -> Tensor:
    return Tensor(x.shape, x.dtype, t.read(_UNKNOWN, axis_variables(x.ndim), SORTS[x.kind]))


def _described(value: Any) -> Hashable:
    if isinstance(value, Tensor):
        return tuple(map(term_of, value.shape)), value.dtype, value.term
    return (
        value.term
        if isinstance(value, Sym)
        else (type(value), value)
        if isinstance(value, Hashable)
        else object()
    )


def _as_argument(value: Any) -> Any:
    if isinstance(value, torch.Tensor):
        return TensorArg(
            map_leaves(tuple(value.shape), _as_argument),
            Layout(placements=["R"]),
            tensors.dtype_name(value.dtype),
        )
    value = from_torch_number(value)
    return value.term if isinstance(value, Sym) else value


def _is_known(question: Any, x: Any) -> bool:
    """A stand-in's strides are wrong where a symbol is 1."""
    is_exact = question is not torch.Tensor.stride or all(isinstance(n, int) for n in x.shape[1:])
    return bool(x.memory.is_contiguous and is_exact)


def _flattened(parts: Sequence[Any]) -> Any:
    return parts[0].reshape(-1) if len(parts) == 1 else torch.cat([x.reshape(-1) for x in parts])


def _unflattened(flat: Any, parts: Sequence[Any]) -> tuple[Any, ...]:
    ends = itertools.accumulate(x.numel() for x in parts)
    return tuple(
        flat.narrow(0, end - x.numel(), x.numel()).view(x.shape) for x, end in zip(parts, ends, strict=True)
    )


# PyTorch's own need numbers for the sizes.
_BUCKETS = {
    torch._C._nn.flatten_dense_tensors: _flattened,
    torch._C._nn.unflatten_dense_tensors: _unflattened,
}


class _Code(UserCode):
    def __init__(self, device: Device) -> None:
        super().__init__()
        self._device = device

    def _note_view(self, x: Any) -> None:
        x = getattr(x, "_local_tensor", x)
        if isinstance(x, tensors.StandIn) and not x.memory.is_contiguous:
            has_gaps(x.memory)  # which forks, so that sizes with gaps get a run of their own
            self._device.note_strided("view", here())

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if func in (torch.Tensor.view, torch.Tensor.view_as) and args[-1] is not args[0]:
            self._note_view(args[0])
        moves = may_move(func, args, kwargs or {}) and isinstance(args[0], tensors.StandIn)
        func, args, kwargs = on_the_cpu(_BUCKETS.get(func, func), args, kwargs or {})
        if moves:
            moved = func(*args, **kwargs)
            return perhaps_copied(moved, moved.memory.is_contiguous) if moved is args[0] else moved
        if func is torch.sym_ite:  # which takes only PyTorch's own symbols
            return to_torch_number(wrap(t.ite(*(term_of(from_torch_number(x)) for x in args))))
        if func is torch.Tensor.__getitem__ and isinstance(args[1], torch.SymInt):  # C++ would want its value
            return args[0].select(0, args[1])
        if any(is_wrapper(type(x)) for x in leaves(args)):  # DTensor must see the ops that it has rules for
            with unwatched():
                return func(*args, **kwargs)
        asks_strides = func in _ABOUT_STRIDES and isinstance(args[0], tensors.StandIn)
        if asks_strides and (_is_known(func, args[0]) or not is_callers(sys._getframe(1).f_code.co_filename)):
            return func(*args, **kwargs)
        return super().__torch_function__(func, types, args, kwargs)


class _Side(Device):
    """The inputs of one side, and for the sharded side its collectives."""

    def __init__(
        self,
        claim: Claim,
        gradients: dict[int, TensorArg],
        geometry: Geometry | None,
        position: Sequence[Term],
    ) -> None:
        mesh = [to_torch_number(as_size(size)) for size in claim.mesh]
        super().__init__(mesh, [to_torch_number(wrap(place)) for place in position])
        self._claim, self._gradients, self._geometry = claim, gradients, geometry
        self._position, self._posted = dict(enumerate(position)), 0
        self.recorder = _Recorder(self)

    def _input(self, number: int, x: TensorArg, layout: Layout) -> Any:
        shape = [t.lift(size) for size in x.shape]
        if self._geometry is not None:
            dims = zip(shape, layout.resolve(len(shape), len(self.mesh)).cuts, strict=True)
            shape = [resolved(self._geometry.shard(size, cuts, self._position).length) for size, cuts in dims]
        tensor = placeholder(number, list(map(wrap, shape)), x.dtype)
        arguments = {"number": number, "layout": layout}
        return self.recorder.add(INPUT, arguments, tensor if tensor.kind == "int" else _unknown(tensor))

    def tensor(self, number: int) -> Any:
        return self._input(number, x := self._claim.inputs[number], x.layout)

    def gradient(self, number: int, output: Any, layout: Layout) -> Any:
        number += len(self._claim.inputs)
        if self._geometry is None:
            whole = _as_argument(output)
            self._gradients[number] = TensorArg(whole.shape, layout, whole.dtype)
        return self._input(number, self._gradients[number], layout).to(output.dtype)

    def post(self, call: Collective, tensor: Any) -> Callable[[], Any]:
        held, number = self.recorder.held(tensor), self._posted
        self._posted += 1
        detail = from_torch_number(call.detail)
        call = call._replace(detail=detail.term if isinstance(detail, Sym) else detail)
        self.recorder.add(POST, {"call": call, "tensor": held.slot, "number": number}, None)
        shape = held.tensor.shape
        if call.kind == "gather":
            axes, ranks = call.team
            shape = (
                len(ranks) if ranks else wrap(t.product(t.lift(self._claim.mesh[a]) for a in axes)),
                *shape,
            )
        result = _unknown(Tensor(shape, held.tensor.dtype, t.ZERO))
        return lambda: self.recorder.add(RESULT, {"number": number, "tensor": held.slot}, result)


def _attempt(side: _Side, run: Callable[[], Sequence[Value]], is_sharded: bool) -> Trace | Failure:
    try:
        with (
            insisting(),
            side.recorder,
            _Code(side),
            side.running() if is_sharded else contextlib.nullcontext(),
        ):
            values = run()
            if side.in_flight:
                refuse(f"{side.in_flight[0].call} is never waited for")
            return side.recorder.trace(values)._replace(strided=list(side.strided))
    except InputError:
        raise
    except Exception as error:
        what = unmodelled(error)
        if what or isinstance(error, Unsupported):
            return Failure(f"{what} has no semantics" if what else str(error), False)
        return Failure(described(error), True)
    except Unfollowable as error:
        what = unmodelled(error)
        return Failure(f"{what} has no semantics" if what else described(error).partition(": ")[2], False)


def _traced(statement: Statement, attempt: Callable[[], Trace | Failure]) -> Trace | Failure:
    def once() -> Trace | Failure:
        with statement.state.holding():
            outcome, questions = asking(attempt, statement.is_model, statement.is_op)
        return outcome._replace(questions=questions) if isinstance(outcome, Trace) else outcome

    with expecting_no_broadcast():
        outcome = once()
    return once() if isinstance(outcome, Failure) and "gradient" in outcome.message.lower() else outcome


def trace_whole(statement: Statement, claim: Claim, gradients: dict[int, TensorArg]) -> Trace | Failure:
    """It fills `gradients` with those that arrive for the outputs."""

    def attempt() -> Trace | Failure:
        side = _Side(claim, gradients, None, ())
        return _attempt(side, lambda: statement.whole(claim, side), False)

    return _traced(statement, attempt)


def trace_device(
    statement: Statement,
    claim: Claim,
    gradients: dict[int, TensorArg],
    geometry: Geometry,
    position: Sequence[Term],
    names: Any,
) -> Trace | Failure:
    """Of the outputs and gradients with these names."""

    def attempt() -> Trace | Failure:
        forget_decisions()
        side = _Side(claim, gradients, geometry, position)
        mesh = functools.cache(lambda: device_mesh(statement.names))
        return _attempt(
            side, lambda: [x for x in statement.local(claim, side, mesh) if x.name in names], True
        )

    return _traced(statement, attempt)
