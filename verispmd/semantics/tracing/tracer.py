"""Runs torch code on stand-ins, and records the calls of defined ops that it comes down to."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_map_only

from verispmd.core import terms as t
from verispmd.core.claim import leaves, map_leaves
from verispmd.core.errors import Rejected, Unsupported
from verispmd.semantics import dsl as v
from verispmd.semantics.op import Arguments, Op, Traced
from verispmd.semantics.parameters import NO_DEFAULT, TENSOR_KINDS
from verispmd.semantics.registry import definition_of
from verispmd.semantics.tensor import Tensor
from verispmd.semantics.tracing import captured
from verispmd.semantics.tracing.decompositions import (
    decompositions,
    functional_form,
    mutates,
    python_kernel,
    reference_of,
)
from verispmd.semantics.tracing.out_variants import out_names
from verispmd.semantics.tracing.overrides import UserCode
from verispmd.semantics.tracing.program import Instruction, Program, Slot
from verispmd.semantics.tracing.refusals import insisting, refuse
from verispmd.semantics.tracing.regions import may_overlap_in_part, repeats_entries
from verispmd.semantics.tracing.schemas import STORAGE_ARGUMENTS
from verispmd.semantics.tracing.side_effects import (
    gives_contiguous,
    hidden_views,
    update_running_statistics,
    views_in,
)
from verispmd.semantics.tracing.symints import from_torch_number, to_torch_number
from verispmd.semantics.tracing.tensors import QUERIES, StandIn, Value, dtype_name
from verispmd.symbolic.numbers import wrap
from verispmd.symbolic.paths import Unfollowable

aten = torch.ops.aten

_STORAGE_TYPES = (torch.device, torch.layout, torch.memory_format)


def is_about_sizes(term: t.Term) -> bool:
    return not any(part.op in ("read", "fold", "guard") for part in t.subterms(term))


def _share_hidden_views(func: Any, args: Sequence[Any], results: Sequence[Any]) -> None:
    for view, base in hidden_views(func, args, results):
        if isinstance(base, StandIn) and base.memory not in view.memory.family:
            view.memory.share(base.memory)


def _grouped(func: Any, args: Sequence[Any], results: Sequence[Any]) -> tuple[Any, ...]:
    """A list among several results, as a fused optimizer has, is as long as the argument at its place."""
    remaining = iter(results)
    return tuple(
        [next(remaining) for _ in args[k]] if isinstance(returned.type, torch.ListType) else next(remaining)
        for k, returned in enumerate(func._schema.returns)
    )


def _as_written(number: Any) -> Any:
    """PyTorch's `rms_norm` rounds its `eps` to float32, and so to another number than the user's."""
    if type(number) is not float or not 0 < number < 1:
        return number
    short = float(f"{number:.3g}")
    return short if float(np.float32(short)) == number else number


_NUMBER = Op("number", v.as_tensor)


class Tracer(TorchDispatchMode):  # type: ignore[misc]
    """While it is active, every torch op is answered by a definition or a decomposition, or refused."""

    max_instructions = 5000

    def __init__(self) -> None:
        super().__init__()
        self._instructions: list[Instruction] = []
        self._tensors: list[Tensor] = []
        self._requirements: list[t.Term] = []
        self._arguments_given: list[StandIn] = []
        self._expanding: list[Any] = []  # the ops being decomposed, innermost last

    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        return False  # or PyTorch imports its compiler, which takes seconds

    def argument(self, tensor: Tensor) -> StandIn:
        stand_in = self._stand_in(tensor)
        stand_in.is_argument = stand_in.memory.is_contiguous = True
        self._arguments_given.append(stand_in)
        return stand_in

    def _stand_in(self, tensor: Tensor) -> StandIn:
        self._tensors.append(tensor)
        return StandIn(Value(tensor, Slot(len(self._tensors) - 1)))

    def program(self, result: Any) -> Program:
        if not all(output is None or isinstance(output, torch.Tensor) for output in leaves(result)):
            refuse("it returns something other than tensors")
        outputs = tuple(None if x is None else self._value(x).slot for x in leaves(result))
        finals = tuple(self._value(x).slot for x in self._arguments_given)
        on_sizes = filter(is_about_sizes, self._requirements)
        dtypes = frozenset(tensor.dtype for tensor in self._tensors)
        kept = {id(x) for x in leaves(result)}
        rebound = tuple(k for k, x in enumerate(self._arguments_given) if x.is_rebound and id(x) not in kept)
        return Program(tuple(self._instructions), outputs, tuple(on_sizes), dtypes, finals, rebound=rebound)

    def outline(self, result: Any) -> tuple[list[Tensor | None], list[t.Term]]:
        """The outputs, and what the sizes must meet. Unlike a program, these hold for this run alone."""
        program = self.program(result)
        outputs = [None if slot is None else self._tensors[slot.number] for slot in program.outputs]
        return outputs, [*program.size_requirements]

    def __torch_dispatch__(self, func: Any, _types: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs = kwargs or {}
        if func.overloadpacket in QUERIES and isinstance(args[0], StandIn):
            return QUERIES[func.overloadpacket](*args)
        if func.overloadpacket in (aten.as_strided, aten.as_strided_):
            refuse("as_strided depends on how a tensor lies in memory")
        with self:
            result = self._answer(func, args, kwargs)
        if not any(returned.alias_info for returned in func._schema.returns):
            given = (x.memory.is_contiguous for x in leaves(args) if isinstance(x, StandIn))
            wanted = kwargs.get("memory_format") or torch.preserve_format
            kept = wanted == torch.preserve_format and gives_contiguous(func, all(given))
            for output in (y for y in leaves(result) if isinstance(y, StandIn)):
                output.memory.is_contiguous = kept or wanted == torch.contiguous_format
        return result

    def _answer(self, func: Any, args: Sequence[Any], kwargs: dict[str, Any]) -> Any:
        if func is aten._local_scalar_dense.default:
            return self._item(args[0])
        if func is aten.add.Scalar:
            args = args[0], _as_written(args[1]), *args[2:]
        if func is aten.lift_fresh.default:
            return StandIn(self._value(args[0], is_literal=True))
        if (functional := functional_form(func)) is not None:
            return self._mutate(func, functional, args, kwargs)
        defined = definition_of(str(func)) if func.namespace == "aten" and not mutates(func) else None
        if defined is None:
            return self._decompose(func, args, kwargs)
        return self._call_defined(func, defined, args, kwargs)

    def _value(self, tensor: Any, is_literal: bool = False) -> Value:
        if isinstance(tensor, StandIn):
            return tensor.memory.read()
        return self._value(self._record(*captured.instruction(tensor, is_literal))[0])

    def _item(self, tensor: Any) -> Any:
        held = self._value(tensor).tensor
        term = held.entry([t.ZERO] * held.ndim)
        if not is_about_sizes(term):
            refuse("it depends on the value of a tensor's entry, as with .item() or `if tensor:`")
        return to_torch_number(wrap(term))

    def _record(self, op: Op, arguments: Arguments) -> list[StandIn | None]:
        """Runs a defined op on arguments that hold a `Value` for each tensor."""
        if len(self._instructions) >= self.max_instructions:
            refuse(f"it takes more than {self.max_instructions} steps")

        def with_each(part: str) -> Arguments:
            return {
                name: map_leaves(given, lambda x: getattr(x, part) if isinstance(x, Value) else x)
                for name, given in arguments.items()
            }

        try:
            traced = self._trace(op, with_each("tensor"))
        except Unsupported as error:
            refuse(f"{op.name}: {error}")
        self._instructions.append(Instruction(op, with_each("slot")))
        self._requirements += [condition for condition, _ in traced.requirements]
        return [None if output is None else self._stand_in(output) for output in traced.outputs]

    def _trace(self, op: Op, arguments: Arguments) -> Traced:
        return op.trace(arguments)

    def _call_defined(self, func: Any, op: Op, args: Sequence[Any], kwargs: dict[str, Any]) -> Any:
        results = self._record(op, self._arguments(op, args, kwargs))
        returns = func._schema.returns
        if returns[0].alias_info is not None and isinstance(args[0], StandIn):
            for result, view in zip(results, views_in(func, args, results), strict=True):
                if result is not None:
                    result.memory.share(args[0].memory, *view)
        _share_hidden_views(func, args, results)
        update_running_statistics(func, args)
        if len(returns) > 1:
            return _grouped(func, args, results)
        return results if isinstance(returns[0].type, torch.ListType) else results[0]

    def _arguments(self, op: Op, args: Sequence[Any], kwargs: dict[str, Any]) -> Arguments:
        def convert(value: Any) -> Any:
            if isinstance(value, torch.Tensor):
                return self._value(value)
            if isinstance(value, complex):
                refuse("complex numbers have no semantics")
            if isinstance(value, torch.dtype):
                return dtype_name(value)
            return None if isinstance(value, _STORAGE_TYPES) else from_torch_number(value)

        parameters = {parameter.name: parameter for parameter in op.parameters}
        positional = [name for name, parameter in parameters.items() if not parameter.keyword_only]
        given = dict(zip(positional, args, strict=False))
        given |= {name: value for name, value in kwargs.items() if name not in STORAGE_ARGUMENTS}
        missing = [name for name, p in parameters.items() if p.default is NO_DEFAULT and name not in given]
        if len(args) > len(positional) or missing or not given.keys() <= parameters.keys():
            refuse(f"the definition of {op.name} does not take these arguments")
        arguments = {name: map_leaves(value, convert) for name, value in given.items()}
        for name, value in arguments.items():
            if parameters[name].kind in TENSOR_KINDS and not isinstance(value, Value | None):
                arguments[name] = self._value(self._record(_NUMBER, {"value": value})[0])
        return arguments

    def _mutate(self, func: Any, functional: Any, args: Sequence[Any], kwargs: dict[str, Any]) -> Any:
        outs = out_names(func)
        in_place = zip(func._schema.arguments, args, strict=False)
        written = [x for argument, x in in_place if argument.alias_info and argument.alias_info.is_write]
        targets = list(leaves([kwargs[name] for name in outs] or written))
        given = [x for x in leaves((args, [*kwargs.values()])) if isinstance(x, StandIn)]
        for target in (
            x for x in targets if isinstance(x, StandIn) and torch.Tag.inplace_view not in func.tags
        ):
            if any(may_overlap_in_part(target.memory, x.memory) for x in given):
                refuse(f"{func} reads memory that it writes, so its result depends on the kernel's order")
            if repeats_entries(target.memory):
                refuse(f"{func} writes to an expanded tensor")
        results = functional(*args, **{name: value for name, value in kwargs.items() if name not in outs})
        for target, result in zip(targets, leaves(results), strict=True):
            if not isinstance(target, StandIn):
                refuse(f"{func} writes to a tensor that is none of its arguments")
            if torch.Tag.inplace_view in func.tags:
                target.data = result
                continue
            if tuple(result.shape) != tuple(target.shape):
                if outs:
                    refuse(f"{func} would resize its output")
                raise Rejected(f"a result of shape {list(result.shape)} does not fit {list(target.shape)}")
            if not torch.can_cast(result.dtype, target.dtype):
                raise Rejected(f"a result of type {result.dtype} does not fit {target.dtype}")
            target.memory.write(self._value(result.to(target.dtype)))
        returned = len(func._schema.returns)
        return tuple(targets) if returned > 1 else targets[0] if returned else None

    def _decompose(self, func: Any, args: Sequence[Any], kwargs: dict[str, Any]) -> Any:
        if func.namespace not in ("aten", "prims") and (body := reference_of(func) or python_kernel(func)):
            with self._inside(func), UserCode():
                return body(*args, **kwargs)
        failure: BaseException | None = None
        for decomposition in decompositions(func) if self._expanding.count(func) < 2 else []:
            known = len(self._instructions), len(self._tensors), len(self._requirements)
            try:
                with self._inside(func), insisting():
                    result = decomposition(*args, **kwargs)
                if result is not NotImplemented:
                    return self._with_aliases(func, args, result)
            except (Unfollowable, Exception) as error:
                failure = failure or error
                if isinstance(error, Rejected) or mutates(func):
                    break
            del self._instructions[known[0] :], self._tensors[known[1] :], self._requirements[known[2] :]
        if isinstance(failure, Unfollowable):
            refuse(str(failure))
        if failure is not None:
            raise failure
        is_random = any(torch.Tag.nondeterministic_seeded in op.tags for op in (func, *self._expanding[-1:]))
        refuse(f"{func} {'is random' if is_random else 'has no definition and no decomposition'}")

    def _with_aliases(self, func: Any, args: Sequence[Any], result: Any) -> Any:
        """New stand-ins, which share memory with an argument if the schema or the decomposition says so."""
        returns = func._schema.returns
        if mutates(func) or not returns:
            return result
        inputs = [x for x in leaves(args) if isinstance(x, StandIn)]

        views = views_in(func, args, [y for y in leaves(result) if isinstance(y, torch.Tensor)])

        def renewed(output: Any) -> StandIn:
            view = next(views)
            family = output.memory.family if isinstance(output, StandIn) else []
            viewed = inputs if returns[0].alias_info else [x for x in inputs if x.memory in family]
            stand_in = StandIn(self._value(output))
            if viewed:
                stand_in.memory.share(viewed[0].memory, *view)
            return stand_in

        result = tree_map_only(torch.Tensor, renewed, result)
        _share_hidden_views(func, args, list(leaves(result)))
        return result

    @contextlib.contextmanager
    def _inside(self, func: Any) -> Iterator[None]:
        self._expanding.append(func)
        try:
            yield
        finally:
            self._expanding.pop()
